// Offers what the engine suggests.
import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  selectedCompletion,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { offset, position } from "./positions";
import type { Position, Suggestions } from "./values.generated";

/** For plain text. A request from the file shown before may still end here, and throws if completion is absent. */
export const noCompletion: Extension = autocompletion({ override: [] });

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
    Prec.highest(keymap.of([{ key: "Enter", run: dropUnwantedSuggestion }])),
    autocompletion({ override: [source], icons: false }),
  ];
}

/**
 * Enter ends the line, unless the suggestion finishes the word or was chosen. Accepting a word that is already whole
 * would swallow the key, and a loose match would turn a new kind `Pet` into `PodTemplate`.
 */
function dropUnwantedSuggestion(view: EditorView): false {
  const { state } = view;
  const insert = selectedCompletion(state)?.apply;
  if (typeof insert !== "string") return false;
  const { head } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(head).from, head);
  const word = before.match(/[\w-]*$/)?.[0] ?? "";
  const isLoose = selectedCompletionIndex(state) === 0 && !insert.toLowerCase().includes(word.toLowerCase());
  if (before.endsWith(insert) || isLoose) closeCompletion(view);
  return false;
}
