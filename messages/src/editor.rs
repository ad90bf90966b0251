//! What the editors draw over a file: marks, ghost text, completions and hovers.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// All that the analysis has to say about one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct FileReport {
    pub name: String,
    pub marks: Vec<Mark>,
    pub ghosts: Vec<Ghost>,
    /// Whether the cluster already holds what the file says.
    pub applied: bool,
    /// The kinds that the file's CRDs define.
    pub kinds: Vec<String>,
}

/// A remark on a stretch of text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Mark {
    pub span: Span,
    pub kind: MarkKind,
    /// A few words for the end of the line: "at most 10", "cost 5".
    pub label: String,
    /// The whole explanation in plain words. Backticks enclose code.
    pub message: String,
    /// What the server or kubectl prints for it. It may be empty.
    pub server: String,
    /// Other lines that take part, such as the keyword of the CRD that refused a value.
    pub links: Vec<Location>,
    pub fixes: Vec<Fix>,
    /// The address of what explains more, relative to the site or not.
    pub help: String,
}

impl Mark {
    /// Of the fields that the server would drop, kubectl has it refuse the unknown ones.
    pub fn fails_apply(&self) -> bool {
        self.kind == MarkKind::Error || (self.kind == MarkKind::Pruned && !self.server.is_empty())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub enum MarkKind {
    /// Applying the file fails.
    Error,
    /// Applying succeeds, but probably not as meant.
    Warning,
    /// The server drops this field.
    Pruned,
    /// Information, such as a rule's cost.
    Note,
}

/// Lines that the server will add to an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Ghost {
    pub after_line: u32,
    /// YAML, indented for its place, without a last newline.
    pub text: String,
    pub label: String,
}

/// A change that removes a mark's cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Fix {
    pub title: String,
    /// The file to change, which need not be the mark's.
    pub file: String,
    /// They don't overlap, and all their spans refer to the text before the fix.
    pub edits: Vec<Edit>,
    /// What the page does after the edits, of which there may be none.
    pub sequel: Option<Sequel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub enum Sequel {
    AddFile(NewFile),
    /// Adds the file that the query [`NewDefinition`](crate::query::NewDefinition) gives.
    WriteDefinition {
        api_version: String,
        kind: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct NewFile {
    /// Its name without `.yaml`, unless that is taken.
    pub stem: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// What may replace the text from `start` to the cursor. The editor filters by what is typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Suggestions {
    pub start: Position,
    pub items: Vec<Suggestion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Suggestion {
    pub label: String,
    pub insert: String,
    /// The type, and whether the field is required.
    pub detail: String,
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Hover {
    pub span: Span,
    pub title: String,
    /// Plain lines. Backticks enclose code.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Location {
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Span {
    pub start: Position,
    pub end: Position,
}

/// Lines count from 1; columns count UTF-16 code units from 0. LF, CRLF and CR end a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}
