// The values that web/src/editors/values.rs makes, and what the editor needs from the page.
import type { Text } from "@codemirror/state";

export interface Position {
  line: number;
  column: number;
}

export interface Span {
  start: Position;
  end: Position;
}

export interface Fix {
  title: string;
  file: string;
  edits: { span: Span; text: string }[];
}

export interface Mark {
  span: Span;
  kind: "Error" | "Warning" | "Pruned" | "Note";
  label: string;
  message: string;
  server: string;
  links: { file: string; line: number }[];
  fixes: Fix[];
}

export interface Ghost {
  after_line: number;
  text: string;
  label: string;
}

export interface Annotations {
  marks: Mark[];
  ghosts: Ghost[];
  /** Lines that an error in the other editor links to. */
  linked: number[];
}

export interface Suggestions {
  start: Position;
  items: { label: string; insert: string; detail: string; description: string }[];
}

export interface Hover {
  span: Span;
  title: string;
  text: string;
}

/** Implemented in web/src/editors/codemirror.rs. */
export interface Host {
  changed(file: string, text: string): void;
  save(): void;
  apply(file: string): void;
  reveal(file: string, line: number): void;
  fix(file: string, edits: Fix["edits"]): void;
  suggest(file: string, line: number, column: number): Promise<Suggestions | null>;
  hover(file: string, line: number, column: number): Promise<Hover | null>;
}

/** Clamps, because the engine may have seen an older text. */
export function offset(doc: Text, { line, column }: Position): number {
  if (line > doc.lines) return doc.length;
  const { from, to } = doc.line(Math.max(line, 1));
  return Math.min(from + column, to);
}

export function range(doc: Text, span: Span): { from: number; to: number } {
  const from = offset(doc, span.start);
  return { from, to: Math.max(from, offset(doc, span.end)) };
}

export function position(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number, column: offset - line.from };
}
