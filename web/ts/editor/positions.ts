// Between the engine's lines and columns and CodeMirror's offsets.
import type { Text } from "@codemirror/state";
import type { Position, Span } from "./values.generated";

export interface Stretch {
  from: number;
  to: number;
}

/** Clamps, because the engine may have seen an older text. */
export function offset(doc: Text, { line, column }: Position): number {
  if (line > doc.lines) return doc.length;
  const { from, to } = doc.line(Math.max(line, 1));
  return Math.min(from + column, to);
}

export function range(doc: Text, span: Span): Stretch {
  const from = offset(doc, span.start);
  return { from, to: Math.max(from, offset(doc, span.end)) };
}

export function position(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number, column: offset - line.from };
}
