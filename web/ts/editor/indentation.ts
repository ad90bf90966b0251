// Indents as the user types. It reads lines and not the syntax tree, because half-typed YAML has no sound tree.
import { syntaxTree } from "@codemirror/language";
import type { Extension, Text } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";

const STEP = 2;

const OPENS_BLOCK = /:\s*(#.*)?$/;
const OPENS_TEXT = /(^|[-:] +)[|>][-+\d]*\s*(#.*)?$/;
const ITEM = /^ *-( |$)/;
const SCALAR_ITEM = /^ *- +(?!.*:( |$))\S|^ *- +[{[]/;

function indentOf(line: string): number {
  return line.search(/\S|$/);
}

/** The column of a line's key, after the dashes of lists. */
function keyColumn(line: string): number {
  return line.match(/^ *(- +)*/)?.[0].length ?? 0;
}

/** The indentation for the line after this text. */
function nextIndent(before: string): number {
  if (OPENS_BLOCK.test(before) || OPENS_TEXT.test(before)) return keyColumn(before) + STEP;
  return SCALAR_ITEM.test(before) ? indentOf(before) : keyColumn(before);
}

/** The lines that hold more than a comment, from a line's neighbour to the top (-1) or to the end (1). */
function* linesFrom(doc: Text, start: number, direction: -1 | 1): Generator<string, undefined> {
  for (let number = start + direction; number >= 1 && number <= doc.lines; number += direction) {
    const { text } = doc.line(number);
    if (/^\s*[^\s#]/.test(text)) yield text;
  }
}

/** How far the list nearest to a line has its dashes from its key. kubectl and controller-gen write 0. */
function listIndent(doc: Text, line: number): number {
  for (const direction of [-1, 1] as const) {
    let previous = "";
    for (const text of linesFrom(doc, line, direction)) {
      const [upper, lower] = direction < 0 ? [text, previous] : [previous, text];
      if (OPENS_BLOCK.test(upper) && ITEM.test(lower) && indentOf(lower) >= keyColumn(upper)) {
        return indentOf(lower) - keyColumn(upper);
      }
      previous = text;
    }
  }
  return STEP;
}

/** Where a dash belongs that was typed at a column. One that the user indented stays there. */
function dashColumn(doc: Text, line: number, column: number): number {
  const previous = linesFrom(doc, line, -1).next().value ?? "";
  if (column !== nextIndent(previous) || SCALAR_ITEM.test(previous)) return column;
  if (OPENS_BLOCK.test(previous)) return keyColumn(previous) + listIndent(doc, line);

  // No dash can stand among the keys of a mapping, so it begins the next item of the list around them.
  let depth = column;
  for (const text of linesFrom(doc, line, -1)) {
    if (depth === 0) break;
    if (indentOf(text) >= depth) continue;
    if (ITEM.test(text)) return indentOf(text);
    depth = indentOf(text);
  }
  return column;
}

const alignDash = EditorView.inputHandler.of((view, from, to, typed) => {
  const { state } = view;
  const line = state.doc.lineAt(from);
  if (typed !== " " || state.readOnly || !/^ *-$/.test(state.sliceDoc(line.from, from))) return false;
  if (syntaxTree(state).resolveInner(from, -1).name === "BlockLiteralContent") return false;
  const insert = `${" ".repeat(dashColumn(state.doc, line.number, from - line.from - 1))}- `;
  view.dispatch({
    changes: { from: line.from, to, insert },
    selection: { anchor: line.from + insert.length },
    userEvent: "input.type",
  });
  return true;
});

const newLine: Command = (view) => {
  const { doc, selection, readOnly } = view.state;
  if (readOnly) return false;
  const { from } = selection.main;
  const indent = " ".repeat(nextIndent(doc.sliceString(doc.lineAt(from).from, from)));
  view.dispatch(view.state.replaceSelection(`\n${indent}`), { scrollIntoView: true, userEvent: "input" });
  return true;
};

export const yamlIndentation: Extension = [alignDash, keymap.of([{ key: "Enter", run: newLine }])];
