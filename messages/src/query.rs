//! What the page can ask the engine. A query changes nothing, so it may be dropped or repeated.

use formats::Release;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::authoring::{self, CheckResult, MarkerGroup, ReferenceFormat};
use crate::editor::{FileReport, Fix, Hover as HoverCard, Location, NewFile, Position, Suggestions};
use crate::inspect::{self, Place, Question, RuleRefusal};
pub use crate::lesson::{Assess, Proofread};
use crate::lesson::{Proof, Verdict};
use crate::project::{ApplyOrder, Match, Outline, Overview, TrialProgress, UnappliedDefinition};
pub use crate::sharing::Reproduce;
use crate::sharing::Reproduction;
use crate::terminal::Completion;
use crate::trace::RequestSummary;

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
    AddRule => Result<Fix, RuleRefusal>,
    Assess => Verdict,
    ChangedMarkers => Option<Vec<MarkerGroup>>,
    Check => Vec<FileReport>,
    CompleteCommand => Completion,
    Export => String,
    FilesOfCases => Vec<String>,
    Find => Vec<Match>,
    FindField => Location,
    FirstReleaseFor => Release,
    Hover => HoverCard,
    Inspect => inspect::Answer,
    Markers => Vec<MarkerGroup>,
    MissingDefinition => UnappliedDefinition,
    NewDefinition => Result<NewFile, String>,
    NewObject => String,
    OrderToApply => ApplyOrder,
    Outlines => (String, Vec<Outline>),
    Passes => bool,
    Places => Vec<Place>,
    Proofread => Proof,
    Reference => Vec<authoring::Reference>,
    ReferenceDocument => String,
    Reproduce => Reproduction,
    Review => Vec<CheckResult>,
    Reword => Vec<RequestSummary>,
    Suggest => Suggestions,
    SuggestInExpression => Suggestions,
    Survey => Overview,
    TryReleases => TrialProgress,
}

/// The edit that makes an expression a rule at a [`Place`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AddRule {
    pub schema: String,
    pub id: String,
    pub expression: String,
}

/// The kubebuilder markers that differ between an earlier text of a file and the file.
/// The answer is `None` while no CRD can be read in the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedMarkers {
    pub file: String,
    pub before: String,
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

/// Which of these files, and which fields of their CRDs, have a name like the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Find {
    pub text: String,
    pub files: Vec<String>,
}

/// The first later release whose kubectl can run a command line at which the present one has failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstReleaseFor {
    pub line: String,
    pub directory: String,
    /// `None` is the administrator.
    pub user: Option<String>,
}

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

/// Where a CRD declares a field. The `shown` files are searched first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindField {
    pub field: String,
    pub shown: Vec<String>,
}

/// The kubebuilder markers for the CRDs in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Markers {
    pub file: String,
}

/// A CRD for all the objects of this group and kind in the files, or why there can be none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewDefinition {
    pub api_version: String,
    pub kind: String,
}

/// The YAML of an object of a kind that the file defines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewObject {
    pub file: String,
    pub kind: String,
    pub fullness: Fullness,
}

/// A CRD in a file that these files' objects need, and that the cluster lacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissingDefinition {
    pub files: Vec<String>,
    /// The files in the editors, whose CRDs count before the others.
    pub shown: Vec<String>,
}

/// Those of these files that hold cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FilesOfCases {
    pub files: Vec<String>,
}

/// The order in which these files must be applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrderToApply {
    pub files: Vec<String>,
}

/// The first of these files that has a CRD, and the fields of its versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlines {
    pub shown: Vec<String>,
}

/// Whether the command, run on a copy, prints these lines of a scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passes {
    pub line: String,
    pub expected: Vec<String>,
}

/// The nodes of one of the [`Schemas`](inspect::Choices::Schemas).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Places {
    pub schema: String,
}

/// The reference of the CRDs in a file, for the page to draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub file: String,
}

/// The same reference, as the text of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReferenceDocument {
    pub file: String,
    pub format: ReferenceFormat,
}

/// What each check of the review finds in a file. The answer is empty if no CRD can be read in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub file: String,
}

/// Those of these requests that the engine still has, with their steps in the present language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reword {
    pub ids: Vec<u64>,
}

/// What could be typed at the cursor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggest {
    pub file: String,
    pub at: Position,
    pub edits: Edits,
}

/// What could be typed at the cursor of the scratchpad's expression.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SuggestInExpression {
    pub schema: String,
    pub id: String,
    pub expression: String,
    pub at: Position,
}

/// How many problems each of these files has. A large project takes several such queries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub files: Vec<String>,
    pub shown: Vec<String>,
}

/// Tries the CRDs and policies of these files on some more releases. [`Check`] then has marks for the answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TryReleases {
    pub files: Vec<String>,
}

/// The name and the text of each tab that a `kubectl edit` waits for. Only the query sees them as files.
pub type Edits = Vec<(String, String)>;

/// Which fields a new object has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fullness {
    Minimal,
    Full,
}
