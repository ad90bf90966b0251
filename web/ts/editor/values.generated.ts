// Generated from Rust types by `UPDATE=1 cargo test typescript`. Do not edit.

/**
 * What an editor tells the page.
 */
export type EditorEvent = { "type": "Changed", file: string, text: string, } | { "type": "Moved", file: string, line: number, } | { "type": "Leaving" } | { "type": "Apply", file: string, } | { "type": "Reveal", file: string, line: number, } | { "type": "Fix", fix: Fix, };

/**
 * A place that an editor asks about.
 */
export type FileCursor = { file: string, at: Position, };

/**
 * A place in the scratchpad's expression.
 */
export type ExpressionCursor = { expression: string, at: Position, };

/**
 * What an editor draws over its file.
 */
export type Annotations = { marks: Array<Mark>, ghosts: Array<Ghost>, 
/**
 * The lines that an error in either editor links to.
 */
linked: Array<number>, };

/**
 * A remark on a stretch of text.
 */
export type Mark = { span: Span, kind: MarkKind, 
/**
 * A few words for the end of the line: "at most 10", "cost 5".
 */
label: string, 
/**
 * The whole explanation in plain words. Backticks enclose code.
 */
message: string, 
/**
 * What the server or kubectl prints for it. It may be empty.
 */
server: string, 
/**
 * Other lines that take part, such as the keyword of the CRD that refused a value.
 */
links: Array<Location>, fixes: Array<Fix>, 
/**
 * The address of what explains more, relative to the site or not.
 */
help: string, };

export type MarkKind = "Error" | "Warning" | "Pruned" | "Note";

/**
 * Lines that the server will add to an object.
 */
export type Ghost = { after_line: number, 
/**
 * YAML, indented for its place, without a last newline.
 */
text: string, label: string, };

/**
 * A change that removes a mark's cause.
 */
export type Fix = { title: string, 
/**
 * The file to change, which need not be the mark's.
 */
file: string, 
/**
 * They don't overlap, and all their spans refer to the text before the fix.
 */
edits: Array<Edit>, 
/**
 * What the page does after the edits, of which there may be none.
 */
sequel: Sequel | null, };

export type Edit = { span: Span, text: string, };

export type Sequel = { "AddFile": NewFile } | { "WriteDefinition": { api_version: string, kind: string, } };

export type NewFile = { 
/**
 * Its name without `.yaml`, unless that is taken.
 */
stem: string, text: string, };

/**
 * What may replace the text from `start` to the cursor. The editor filters by what is typed.
 */
export type Suggestions = { start: Position, items: Array<Suggestion>, };

export type Suggestion = { label: string, insert: string, 
/**
 * The type, and whether the field is required.
 */
detail: string, description: string, };

export type Hover = { span: Span, title: string, 
/**
 * Plain lines. Backticks enclose code.
 */
text: string, };

export type Location = { file: string, line: number, };

export type Span = { start: Position, end: Position, };

/**
 * Lines count from 1; columns count UTF-16 code units from 0. LF, CRLF and CR end a line.
 */
export type Position = { line: number, column: number, };
