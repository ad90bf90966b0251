// YAML editing: colours, indentation and the usual keys. The colours themselves are in styles/editor.css.
import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, indentOnInput, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), class: "yaml-key" },
  { tag: [tags.string, tags.special(tags.string)], class: "yaml-string" },
  { tag: [tags.comment, tags.meta], class: "yaml-comment" },
  { tag: [tags.labelName, tags.typeName], class: "yaml-constant" },
]);

const CONSTANT = /^(true|false|null|~|[-+]?\d[\d_]*(\.\d*)?([eE][-+]?\d+)?)$/;
const constant = Decoration.mark({ class: "yaml-constant" });

/** The grammar gives all plain scalars one tag, so numbers and booleans are told apart here. */
const constants = EditorView.decorations.of((view) => {
  const builder = new RangeSetBuilder<Decoration>();
  syntaxTree(view.state).iterate({
    ...view.viewport,
    enter({ name, from, to }) {
      if (name === "Literal" && CONSTANT.test(view.state.sliceDoc(from, to))) builder.add(from, to, constant);
      return name !== "Key";
    },
  });
  return builder.finish();
});

export const yamlEditing: Extension = [
  lineNumbers(),
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
  history(),
  indentOnInput(),
  yaml(),
  syntaxHighlighting(colours),
  constants,
  keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
];
