// The scratchpad's field for one CEL expression. The page drives it from web/src/inspector/expression.rs.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import { say } from "../words";
import { expressionColours } from "./colours";
import { completion } from "./completion";
import { phrases } from "./phrases";
import type { ExpressionCursor, Suggestions } from "./values.generated";

export class ExpressionEditor {
  readonly #view: EditorView;

  constructor(
    parent: HTMLElement,
    text: string,
    changed: (expression: string) => void,
    suggest: (cursor: ExpressionCursor) => Promise<Suggestions | null>,
  ) {
    const extensions = [
      expressionColours,
      completion((at) => suggest({ expression: this.#view.state.doc.toString(), at })),
      closeBrackets(),
      history(),
      phrases,
      placeholder("self"),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...closeBracketsKeymap,
        ...standardKeymap,
        ...historyKeymap,
      ]),
      // The inspector is a size container, within which a fixed tooltip would be clipped.
      tooltips({ parent: document.querySelector<HTMLElement>("main") ?? undefined }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of(() => ({ "aria-label": say("code-expression"), tabindex: "0" })),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) changed(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions });
  }

  destroy() {
    this.#view.destroy();
  }
}
