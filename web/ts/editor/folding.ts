// Folds blocks from the gutter or by key, and all descriptions at once.
import {
  codeFolding,
  ensureSyntaxTree,
  foldEffect,
  foldGutter,
  foldKeymap,
  syntaxTree,
} from "@codemirror/language";
import type { EditorState, Extension, StateEffect } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";
import { say } from "../words";
import { element } from "./dom";
import type { Stretch } from "./positions";
import { isScalar, keyOf, valueIn } from "./tree";

/** CodeMirror parses a long file in the background, and may not have reached its end. */
const LONGEST_PARSE_MS = 10_000;

const SUMMARY_LENGTH = 36;

export const foldDescriptions: Command = (view) => {
  const { state } = view;
  const { doc } = state;
  const effects: StateEffect<Stretch>[] = [];
  const tree = ensureSyntaxTree(state, doc.length, LONGEST_PARSE_MS) ?? syntaxTree(state);
  tree.iterate({
    enter({ name, node }) {
      const value = name === "Pair" && keyOf(doc, node) === "description" ? valueIn(node) : null;
      // A field may be called `description` too, and then its value is a schema.
      if (!value || !(isScalar(value) || value.name === "BlockLiteral")) return;
      const length = doc.sliceString(value.from, value.to).trimEnd().length;
      effects.push(foldEffect.of({ from: value.from, to: value.from + length }));
    },
  });
  // The line at the top stays there, however much is folded above it.
  view.dispatch({ effects: [...effects, view.scrollSnapshot()] });
  return true;
};

/** The first words of a folded text. A folded block begins with a line break, and has none. */
function summary(state: EditorState, { from, to }: Stretch): string {
  const text = state.sliceDoc(from, to);
  if (text.startsWith("\n")) return "";
  const words = text
    .replace(/^[|>][-+\d]*|^["']/, "")
    .trim()
    .split(/\s+/);
  const whole = words.join(" ");
  return whole.length > SUMMARY_LENGTH ? whole.slice(0, SUMMARY_LENGTH).replace(/ \S*$/, "") : whole;
}

export const folding: Extension = [
  codeFolding({
    preparePlaceholder: summary,
    placeholderDOM(_view, unfold, summary: string) {
      const placeholder = element("span", "folded", `${summary || " "}…`);
      placeholder.title = say("code-unfold");
      placeholder.addEventListener("click", unfold);
      return placeholder;
    },
  }),
  foldGutter({ markerDOM: (isOpen) => element("span", isOpen ? "fold" : "unfold") }),
  keymap.of(foldKeymap),
];
