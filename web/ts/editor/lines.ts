// Inserts several lines that come as if they were typed: from a phone's clipboard, dictation or an input method.
//
// Left to split the line itself, Chrome moves labels and ghost lines about, and CodeMirror reads them back as text.
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** What an input method is about to do. It can't be cancelled, so it takes the place of what is read back. */
const announced = new WeakMap<EditorView, { from: number; to: number; insert: string }>();

const intercept = EditorView.domEventHandlers({
  beforeinput(event, view) {
    const { inputType, data } = event;
    announced.delete(view);
    if (!data?.includes("\n") || view.state.readOnly) return false;
    if (inputType === "insertText" && event.cancelable) {
      view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input.paste" });
      return true;
    }
    const [range] = event.getTargetRanges();
    if (inputType === "insertCompositionText" && range) {
      const from = view.posAtDOM(range.startContainer, range.startOffset);
      announced.set(view, { from, to: view.posAtDOM(range.endContainer, range.endOffset), insert: data });
    }
    return false;
  },
});

const insertAnnounced = EditorView.inputHandler.of((view) => {
  const changes = announced.get(view);
  if (!changes) return false;
  announced.delete(view);
  const anchor = changes.from + view.state.toText(changes.insert).length;
  view.dispatch({ changes, selection: { anchor }, scrollIntoView: true, userEvent: "input.type.compose" });
  return true;
});

export const insertLines: Extension = [intercept, insertAnnounced];
