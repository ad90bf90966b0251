// Draws the analysis over the text: underlines, labels at line ends, ghost text and linked lines.
import { type EditorState, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { element } from "./dom";
import { type Annotations, type Ghost, type Mark, offset, range } from "./types";

const GRAVITY: Mark["kind"][] = ["Error", "Warning", "Pruned", "Note"];

const LABEL_GAP_PX = 12;

export const annotate = StateEffect.define<Annotations>();

/** Marks follow the text through edits until the next analysis replaces them. */
export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const fresh = transaction.effects.findLast((effect) => effect.is(annotate));
    return fresh ? decorate(transaction.newDoc, fresh.value) : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The label of a long line sticks to the pane's edge, where it must not hide the cursor. */
export const roomForLabel = [
  EditorView.scrollMargins.of((view) => {
    const label = labelAtCursor(view);
    return label ? { right: label.width + LABEL_GAP_PX } : null;
  }),
  EditorView.updateListener.of(({ view, startState, state }) => {
    if (!view.hasFocus || startState.field(marks) === state.field(marks)) return;
    const [label, cursor] = [labelAtCursor(view), view.coordsAtPos(state.selection.main.head, -1)];
    if (label && cursor && cursor.right > label.left && cursor.right < label.right + LABEL_GAP_PX) {
      view.scrollDOM.scrollLeft += cursor.right - label.left + LABEL_GAP_PX;
    }
  }),
];

function labelAtCursor(view: EditorView): DOMRect | undefined {
  const { node } = view.domAtPos(view.state.selection.main.head);
  const line = (node instanceof Element ? node : node.parentElement)?.closest(".cm-line");
  return line?.querySelector(".label")?.getBoundingClientRect();
}

export interface PlacedMark {
  from: number;
  to: number;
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

function decorate(doc: Text, annotations: Annotations): DecorationSet {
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
    const [gravest] = labelled.sort((a, b) => GRAVITY.indexOf(a.kind) - GRAVITY.indexOf(b.kind));
    if (!gravest) continue;
    const text = labelled.length > 1 ? `${gravest.label} (+${labelled.length - 1})` : gravest.label;
    ranges.push(
      Decoration.widget({ widget: new Label(gravest.kind, text), side: 1 }).range(doc.line(line).to),
    );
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

/** An empty span still needs a character to underline and to point at. */
function visibleRange(doc: Text, mark: Mark): { from: number; to: number } {
  const { from, to } = range(doc, mark.span);
  if (from < to) return { from, to };
  const line = doc.lineAt(from);
  if (from < line.to) return { from, to: line.to };
  return { from: line.length ? line.from : Math.max(from - 1, 0), to };
}

class Label extends WidgetType {
  constructor(
    readonly kind: Mark["kind"],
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
