// Generated from Rust types by `UPDATE=1 cargo test typescript`. Do not edit.

/**
 * What came of a drop or a choice of files.
 */
export type Reading = { 
/**
 * Paths and texts.
 */
files: Array<[string, string]>, overLimit: Array<string>, unreadable: Array<string>, };
