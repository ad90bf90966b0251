// Makes the typed changes that join or split lines: a key over a selection of several, and several lines from a
// phone's clipboard, dictation or an input method.
//
// Left to do that itself, Chrome moves labels and ghost lines about, and CodeMirror reads them back as text.
import type { Extension } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";

const typedLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    const { state } = view;
    if (inputType !== "insertText" || !data || !cancelable || state.readOnly) return false;
    if (data.includes("\n")) {
      view.dispatch(state.replaceSelection(data), { scrollIntoView: true, userEvent: "input.paste" });
      return true;
    }
    // The key itself is left to the browser: just after a click, CodeMirror may lose the cursor of a change of ours.
    const { from, to } = state.selection.main;
    if (to > state.doc.lineAt(from).to)
      view.dispatch(state.replaceSelection(""), { userEvent: "input.type" });
    return false;
  },
});

/** An input method's change can't be cancelled. So it is noted beforehand, and takes the place of what is read back. */
class Composition {
  /** What has been composed so far. */
  text = "";
  announced: { from: number; to: number; insert: string } | undefined;

  announce(view: EditorView, insert: string) {
    const { from: start, to } = view.state.selection.main;
    const from = Math.max(start - this.text.length, 0);
    const endsAtCursor = view.state.sliceDoc(from, start) === this.text;
    if (insert.includes("\n") && endsAtCursor) this.announced = { from, to, insert };
    this.text = insert;
  }

  carryOut(view: EditorView): boolean {
    const changes = this.announced;
    if (!changes) return false;
    this.announced = undefined;
    const anchor = changes.from + view.state.toText(changes.insert).length;
    view.dispatch({ changes, selection: { anchor }, scrollIntoView: true, userEvent: "input.type.compose" });
    return true;
  }
}

const composedLines = ViewPlugin.define(() => new Composition(), {
  eventObservers: {
    compositionstart() {
      this.text = "";
    },
    beforeinput({ inputType, data }, view) {
      this.announced = undefined;
      if (inputType === "insertCompositionText") this.announce(view, data ?? "");
    },
  },
  provide: (plugin) => EditorView.inputHandler.of((view) => view.plugin(plugin)?.carryOut(view) ?? false),
});

export const insertLines: Extension = [typedLines, composedLines];
