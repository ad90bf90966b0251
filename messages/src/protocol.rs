//! The conversation between the page and its worker: one [`Message`], then one answer.
//!
//! Both are postcard bytes, whose code is far smaller than JSON's. They carry no type, so the asker must
//! expect exactly the type that is named here. An optional answer that is absent has no bytes.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::editor::Position;
use crate::inspect::Question;
use crate::terminal::Event;
use crate::trace::Trace;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// Answered by an [`Update`].
    Input(Input),
    /// Answered by the type that the query names.
    Query(Query),
}

/// Changes the engine. The same inputs in the same order always give the same state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// Replaces the cluster, the files and the terminals.
    Start(Start),
    WriteFile {
        name: String,
        text: String,
    },
    RemoveFile {
        name: String,
    },
    Run {
        terminal: u32,
        line: String,
    },
    Interrupt {
        terminal: u32,
    },
    /// Skips time until the running command ends, asks for something, or can only be interrupted.
    Finish {
        terminal: u32,
    },
    CloseTerminal {
        terminal: u32,
    },
    /// `None` gives up the edit.
    AnswerEdit {
        terminal: u32,
        text: Option<String>,
    },
    AnswerFetch {
        terminal: u32,
        body: Result<String, String>,
    },
    Advance {
        ms: u32,
    },
    /// `None` is the administrator.
    ActAs {
        user: Option<String>,
    },
    Undo,
    /// From now on, controllers wait for `StepReconcile`.
    HoldReconciles,
    StepReconcile,
    ReleaseReconciles,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub now_ms: i64,
    pub seed: u32,
    pub node: bool,
    pub warm_cache: bool,
    /// An earlier answer to [`Query::Export`].
    pub objects: Option<String>,
}

/// Changes nothing, so it may be dropped or repeated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    /// A [`Completion`](crate::terminal::Completion) of the line up to the cursor.
    CompleteCommand { terminal: u32, line: String },
    /// All stored objects, as a `String` that [`Start`] takes.
    Export,
    /// Whether the command, run on a copy, prints these lines of a scenario; a `bool`.
    Passes { line: String, expected: Vec<String> },
    /// The scenario with the output that a fresh cluster gives, as an optional `String`.
    Play { scenario: String },
    /// A [`FileReport`](crate::editor::FileReport) for each of these files.
    Check { files: Vec<String>, edits: Edits },
    /// Optional [`Suggestions`](crate::editor::Suggestions).
    Suggest { file: String, at: Position, edits: Edits },
    /// An optional [`Hover`](crate::editor::Hover).
    Hover { file: String, at: Position, edits: Edits },
    /// The YAML of an object of a kind that the file defines, as an optional `String`.
    NewObject { file: String, kind: String, fullness: Fullness },
    /// An [`Answer`](crate::inspect::Answer). The `shown` files count before the others.
    Inspect { question: Question, shown: Vec<String> },
}

/// The name and the text of each tab that a `kubectl edit` waits for. Only the query sees them as files.
pub type Edits = Vec<(String, String)>;

/// Which fields a new object has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fullness {
    Minimal,
    Full,
}

/// What an input led to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Update {
    pub events: Vec<Event>,
    pub traces: Vec<Arc<Trace>>,
    /// Messages about loops that were stopped because they never settled.
    pub alerts: Vec<String>,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub now_ms: i64,
    /// Rises with every write to the store.
    pub revision: u64,
    pub can_undo: bool,
    /// How many reconciles wait, while they are held.
    pub held_reconciles: Option<usize>,
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
