// YAML editing: colours, indentation and the usual keys. The colours themselves are in styles/editor.css.
import { acceptCompletion } from "@codemirror/autocomplete";
import {
  history,
  historyKeymap,
  indentWithTab,
  moveLineDown,
  moveLineUp,
  standardKeymap,
  toggleComment,
} from "@codemirror/commands";
import { EditorState, type Extension, RangeSetBuilder } from "@codemirror/state";
import {
  type Command,
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { isText, nextIndent, type Token, tokens } from "./tokens";

/** How far above a line the start of its block text is looked for. */
const LOOK_BACK = 60;

const colours = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const builder = new RangeSetBuilder<Decoration>();
  const first = Math.max(doc.lineAt(viewport.from).number - LOOK_BACK, 1);
  const texts = [...doc.iterLines(first, doc.lineAt(viewport.to).number + 1)];
  texts.forEach((text, index) => {
    const start = doc.line(first + index).from;
    if (start + text.length < viewport.from) return;
    const found: Token[] = isText(text, texts.slice(Math.max(index - LOOK_BACK, 0), index).reverse())
      ? [{ from: 0, to: text.length, kind: "string" }]
      : tokens(text);
    for (const { from, to, kind } of found) {
      builder.add(start + from, start + to, Decoration.mark({ class: `yaml-${kind}` }));
    }
  });
  return builder.finish();
});

const newLine: Command = (view) => {
  const { doc, selection, readOnly } = view.state;
  if (readOnly) return false;
  const { from } = selection.main;
  const indent = " ".repeat(nextIndent(doc.sliceString(doc.lineAt(from).from, from)));
  view.dispatch(view.state.replaceSelection(`\n${indent}`), { scrollIntoView: true, userEvent: "input" });
  return true;
};

export const yamlEditing: Extension = [
  lineNumbers(),
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
  history(),
  colours,
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
  keymap.of([
    { key: "Enter", run: newLine },
    { key: "Tab", run: acceptCompletion },
    { key: "Mod-/", run: toggleComment },
    { key: "Alt-ArrowUp", run: moveLineUp },
    { key: "Alt-ArrowDown", run: moveLineDown },
    indentWithTab,
    ...standardKeymap,
    ...historyKeymap,
  ]),
];
