//! The conversation between the page and its worker: one [`Message`], then one answer.
//!
//! Both cross as postcard bytes.

use std::sync::Arc;

use formats::Release;
use formats::scenario::Reopening;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::query::AnyQuery;
use crate::terminal::Event;
use crate::trace::RequestSummary;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// Answered by an [`Update`].
    Input(Input),
    /// Answered by an `Option` of the query's [`Answer`](crate::query::Query::Answer).
    Query(AnyQuery),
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
    /// Plays the reload that a scenario holds.
    Reopen(Reopening),
    /// Another browser tab has changed the cluster.
    Merge(Merge),
    /// From now on, controllers wait for `StepReconcile`.
    HoldReconciles,
    StepReconcile,
    ReleaseReconciles,
    /// Until the next start, what this release or a later one would refuse is marked as a warning.
    SupportSince {
        oldest: Option<Release>,
    },
    /// Our sentences are in this language from now on, also after a start. `catalogue` is its Fluent text.
    Speak {
        language: String,
        catalogue: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub release: Release,
    pub now_ms: i64,
    pub seed: u32,
    pub node: bool,
    pub warm_cache: bool,
    /// An earlier answer to [`Export`](crate::query::Export).
    pub objects: Option<String>,
    /// The revision of the store that held the `objects`, if it is known.
    pub revision: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Merge {
    pub objects: ObjectChanges,
    /// The other tab's clock. This one's is moved ahead to it.
    pub now_ms: i64,
}

/// The key of each stored object that has changed, with its JSON unless it was deleted.
pub type ObjectChanges = Vec<(String, Option<String>)>;

impl Input {
    /// The terminal whose command the input starts or lets go on.
    pub fn terminal(&self) -> Option<u32> {
        match self {
            Self::Run { terminal, .. }
            | Self::Finish { terminal }
            | Self::AnswerEdit { terminal, .. }
            | Self::AnswerFetch { terminal, .. } => Some(*terminal),
            _ => None,
        }
    }
}

/// What an input led to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Update {
    pub events: Vec<Event>,
    pub traces: Vec<Arc<RequestSummary>>,
    pub alerts: Vec<StoppedLoop>,
    /// After a start, all objects.
    pub objects: ObjectChanges,
    /// How many objects of a start were of a kind that nothing defines.
    pub left_out: usize,
    pub status: Status,
}

/// A controller that was stopped because it never settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoppedLoop {
    pub controller: String,
    /// The resource and the name of the object that it was reconciling.
    pub resource: String,
    pub name: String,
    pub limit: ReconcileLimit,
}

/// Which number of reconciles was reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ReconcileLimit {
    OfOneObject(u32),
    OfAllControllers(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub now_ms: i64,
    /// Rises with every write to the store.
    pub revision: u64,
    pub can_undo: bool,
    pub has_operator: bool,
    /// How many reconciles wait, while they are held.
    pub held_reconciles: Option<usize>,
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
