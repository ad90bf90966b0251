//! What the page can ask the engine. A query changes nothing, so it may be dropped or repeated.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::editor::{FileReport, Hover as HoverCard, Position, Suggestions};
use crate::inspect::{self, Question};
use crate::terminal::Completion;

/// A question, with the type of its answer. Both ends of the worker's channel are held to that type.
pub trait Query: Into<AnyQuery> + Clone + PartialEq + 'static {
    type Answer: Serialize + DeserializeOwned + 'static;
}

macro_rules! queries {
    ($($query:ident => $answer:ty,)*) => {
        /// A query on its way to the worker.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum AnyQuery {
            $($query($query),)*
        }

        $(impl Query for $query {
            type Answer = $answer;
        }

        impl From<$query> for AnyQuery {
            fn from(query: $query) -> Self {
                Self::$query(query)
            }
        })*
    };
}

queries! {
    Check => Vec<FileReport>,
    CompleteCommand => Completion,
    Export => String,
    Hover => HoverCard,
    Inspect => inspect::Answer,
    NewObject => String,
    Passes => bool,
    Play => String,
    Suggest => Suggestions,
}

/// The marks for each of these files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub files: Vec<String>,
    pub edits: Edits,
}

/// What Tab offers for a command line up to the cursor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompleteCommand {
    pub terminal: u32,
    pub line: String,
}

/// All stored objects, in the form that [`Start`](crate::protocol::Start) takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Export;

/// What there is to say about the text under the pointer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hover {
    pub file: String,
    pub at: Position,
    pub edits: Edits,
}

/// A question of the inspector. The `shown` files count before the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspect {
    pub question: Question,
    pub shown: Vec<String>,
}

/// The YAML of an object of a kind that the file defines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewObject {
    pub file: String,
    pub kind: String,
    pub fullness: Fullness,
}

/// Whether the command, run on a copy, prints these lines of a scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passes {
    pub line: String,
    pub expected: Vec<String>,
}

/// The scenario with the output that a fresh cluster gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub scenario: String,
}

/// What could be typed at the cursor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggest {
    pub file: String,
    pub at: Position,
    pub edits: Edits,
}

/// The name and the text of each tab that a `kubectl edit` waits for. Only the query sees them as files.
pub type Edits = Vec<(String, String)>;

/// Which fields a new object has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fullness {
    Minimal,
    Full,
}
