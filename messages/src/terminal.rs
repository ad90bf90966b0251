//! What a terminal's running command tells the page.

use serde::{Deserialize, Serialize};

/// Something that happened in one terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub terminal: u32,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum EventKind {
    Stdout(String),
    Stderr(String),
    /// `clear` was run.
    Clear,
    /// The command waits for this text to be edited.
    Edit {
        name: String,
        text: String,
    },
    /// The command waits for the body of this URL.
    Fetch {
        url: String,
    },
    FileRead {
        name: String,
    },
    FileWritten {
        name: String,
        text: String,
    },
    FileRemoved {
        name: String,
    },
    /// The cluster was replaced by a fresh one.
    Reset,
    /// The command line ended; `directory` is where the next one starts.
    Exit {
        code: i32,
        directory: String,
    },
}

/// What Tab offers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completion {
    /// Where the word that a candidate replaces starts, in UTF-16 units.
    pub start: usize,
    pub candidates: Vec<String>,
}
