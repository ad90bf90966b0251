// Offers what the engine suggests.
import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { offset, position } from "./positions";
import type { Position, Suggestions } from "./values.generated";

export function completion(suggest: (at: Position) => Promise<Suggestions | null>): Extension {
  async function source(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\w.]$/)) return null;
    const { doc } = context.state;
    const found = await suggest(position(doc, context.pos));
    if (!found) return null;
    const options = found.items.map(({ label, insert, detail, description }) => ({
      label,
      detail,
      apply: insert,
      info: description || undefined,
      // A field is what a dot is most often typed for.
      boost: insert.endsWith("(") ? -1 : 0,
    }));
    return { from: offset(doc, found.start), options, validFor: /^[\w-]*$/ };
  }
  return [
    Prec.highest(keymap.of([{ key: "Enter", run: dropWrittenSuggestion }])),
    autocompletion({ override: [source], icons: false }),
  ];
}

/** Enter after a word that was typed in full ends the line. Accepting the same word would swallow the key. */
function dropWrittenSuggestion(view: EditorView): false {
  const insert = selectedCompletion(view.state)?.apply;
  const { head } = view.state.selection.main;
  const before = view.state.sliceDoc(view.state.doc.lineAt(head).from, head);
  if (typeof insert === "string" && before.endsWith(insert)) closeCompletion(view);
  return false;
}
