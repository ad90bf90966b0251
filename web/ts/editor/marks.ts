// Draws the analysis over the text: underlines, labels at line ends, ghost text and linked lines.
import {
  type EditorState,
  type Line,
  type Range,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { element } from "./dom";
import { offset, range, type Stretch } from "./positions";
import type { Annotations, Ghost, Mark, MarkKind } from "./values.generated";

const GRAVITY: MarkKind[] = ["Error", "Warning", "Pruned", "Note"];

/** What a label's margin and padding take, in characters. */
const LABEL_FRAME = 4;
const SQUARE_COLUMNS = 1.7;

/** `columns` is how many characters of a line are in view. */
type Drawing = Annotations & { columns: number };

export const annotate = StateEffect.define<Drawing>();

/** Marks follow the text through edits until the next analysis replaces them. */
export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const fresh = transaction.effects.findLast((effect) => effect.is(annotate));
    return fresh ? decorate(transaction.newDoc, fresh.value) : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function columnsInView(view: EditorView): number {
  return (view.scrollDOM.clientWidth - view.contentDOM.offsetLeft) / view.defaultCharacterWidth;
}

export interface PlacedMark extends Stretch {
  mark: Mark;
}

/** The marks that touch a range, in the order of the text. */
export function marksBetween(state: EditorState, start: number, end: number): PlacedMark[] {
  const found: PlacedMark[] = [];
  state.field(marks).between(start, end, (from, to, { spec }) => {
    if (spec.mark) found.push({ from, to, mark: spec.mark });
  });
  return found.sort((a, b) => a.from - b.from);
}

export function byGravity(a: Mark, b: Mark): number {
  return GRAVITY.indexOf(a.kind) - GRAVITY.indexOf(b.kind) || Number(isAside(a)) - Number(isAside(b));
}

/** A note that no server refuses anything for, such as a cost. Its label may be out of view. */
function isAside(mark: Mark): boolean {
  return mark.kind === "Note" && !mark.server;
}

function decorate(doc: Text, annotations: Drawing): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  const byLine = new Map<number, Mark[]>();
  for (const mark of annotations.marks) {
    const { from, to } = visibleRange(doc, mark);
    const className = `mark mark-${mark.kind.toLowerCase()}`;
    if (from < to) ranges.push(Decoration.mark({ class: className, mark }).range(from, to));
    const line = doc.lineAt(from).number;
    byLine.set(line, [...(byLine.get(line) ?? []), mark]);
  }
  for (const [line, marks] of byLine) {
    const labelled = marks.filter((mark) => mark.label);
    const [gravest, ...others] = labelled.sort(byGravity);
    if (!gravest) continue;
    const problems = others.filter(({ kind }) => kind !== "Note").length;
    const label = new Label(gravest.kind, problems ? `${gravest.label} (+${problems})` : gravest.label);
    const columns = isAside(gravest) ? Number.POSITIVE_INFINITY : annotations.columns;
    ranges.push(placeLabel(label, doc.line(line), columns));
  }
  for (const ghost of annotations.ghosts) {
    const end = offset(doc, { line: ghost.after_line, column: doc.length });
    ranges.push(Decoration.widget({ widget: new GhostLines(ghost), block: true, side: 2 }).range(end));
  }
  for (const line of new Set(annotations.linked)) {
    if (line >= 1 && line <= doc.lines) ranges.push(LINKED.range(doc.line(line).from));
  }
  return Decoration.set(ranges, true);
}

const LINKED = Decoration.line({ class: "linked" });

/** A label that would be out of view at the end of its line gets a row below it. */
function placeLabel(label: Label, line: Line, columns: number): Range<Decoration> {
  const width = columnsOf(label.text) + LABEL_FRAME;
  if (columnsOf(line.text) + width <= columns) {
    return Decoration.widget({ widget: label, side: 1 }).range(line.to);
  }
  const indent = Math.max(Math.min(line.text.search(/\S|$/), Math.floor(columns - width)), 0);
  return Decoration.widget({ widget: new LabelRow(label, indent), block: true, side: 1 }).range(line.to);
}

/** Chinese, Japanese and Korean characters are square, and so wider than a column. */
function columnsOf(text: string): number {
  const square = text.match(/[\u2e80-\ud7af\uff01-\uff60]/g)?.length ?? 0;
  return text.length + square * (SQUARE_COLUMNS - 1);
}

/** An empty span still needs a character to underline and to point at. */
function visibleRange(doc: Text, mark: Mark): Stretch {
  const { from, to } = range(doc, mark.span);
  if (from < to) return { from, to };
  const line = doc.lineAt(from);
  if (from < line.to) return { from, to: line.to };
  return { from: line.length ? line.from : Math.max(from - 1, 0), to };
}

class Label extends WidgetType {
  constructor(
    readonly kind: MarkKind,
    readonly text: string,
  ) {
    super();
  }

  eq(other: Label) {
    return other.kind === this.kind && other.text === this.text;
  }

  toDOM() {
    return element("span", `label label-${this.kind.toLowerCase()}`, this.text);
  }

  ignoreEvent() {
    return false;
  }
}

class LabelRow extends WidgetType {
  constructor(
    readonly label: Label,
    readonly indent: number,
  ) {
    super();
  }

  eq(other: LabelRow) {
    return other.label.eq(this.label) && other.indent === this.indent;
  }

  toDOM() {
    return element("div", "label-row", " ".repeat(this.indent), this.label.toDOM());
  }

  ignoreEvent() {
    return false;
  }
}

class GhostLines extends WidgetType {
  constructor(readonly ghost: Ghost) {
    super();
  }

  eq({ ghost }: GhostLines) {
    return ghost.text === this.ghost.text && ghost.label === this.ghost.label;
  }

  toDOM() {
    return element("div", "ghost", this.ghost.text, element("span", "label", this.ghost.label));
  }
}
