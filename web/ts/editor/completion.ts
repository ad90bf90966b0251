// Offers what the engine suggests.
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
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
  return autocompletion({ override: [source], icons: false });
}
