//! What happened to one request, stage by stage.
//!
//! The page draws only the outline of a trace, and the inspector asks for the rest. So the fields that serde skips
//! never leave the engine.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

/// The path of one request through the server.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// Counts the cluster's requests from 1.
    pub id: u64,
    /// Milliseconds since the Unix epoch, on the cluster's clock.
    pub time: i64,
    /// The program that asked: `kubectl`, or a controller's name.
    pub client: String,
    /// Why a controller asked, such as the watch event that woke it. Empty for other clients.
    pub cause: String,
    pub user: String,
    pub method: String,
    pub path: String,
    /// The verb that RBAC sees. It is the lower-case method for a path that names no resource.
    pub verb: String,
    /// The plural name, with any subresource. Empty for discovery and other such paths.
    pub resource: String,
    /// The stages that were reached, in order.
    pub steps: Vec<Step>,
    pub status: u16,
    /// The `reason` of a refusal, such as `Invalid`.
    pub reason: String,
    /// The bodies are kept only by a cluster that was asked for snapshots.
    #[serde(skip)]
    pub request_body: Option<String>,
    #[serde(skip)]
    pub response_body: Option<String>,
    /// The stored object that the request found, and the CRD of its kind as it was then. Like the
    /// bodies they need snapshots.
    #[serde(skip)]
    pub old_object: Option<Arc<Value>>,
    #[serde(skip)]
    pub definition: Option<Arc<Value>>,
}

impl Trace {
    /// The step that refused the request.
    pub fn refusal(&self) -> Option<&Step> {
        self.steps.iter().find(|step| step.outcome == Outcome::Refused)
    }

    /// The last step of a stage.
    pub fn step(&self, stage: Stage) -> Option<&Step> {
        self.steps.iter().rfind(|step| step.stage == stage)
    }

    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.steps.iter().flat_map(|step| &step.notes)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub stage: Stage,
    pub outcome: Outcome,
    /// A few words for the diagram.
    pub summary: String,
    /// A sentence or two: the reason for a refusal, the rule that allowed, the key in etcd.
    pub detail: String,
    #[serde(serialize_with = "only_rest_paths")]
    pub notes: Vec<Note>,
    /// The object as the stage left it, if the cluster keeps snapshots.
    #[serde(skip)]
    pub object: Option<Arc<Value>>,
}

fn only_rest_paths<S: Serializer>(notes: &[Note], serializer: S) -> Result<S::Ok, S::Error> {
    let mut paths: Vec<&Note> = notes.iter().collect();
    paths.retain(|note| matches!(note.kind, NoteKind::Served | NoteKind::Unserved));
    paths.serialize(serializer)
}

/// The stages of a request, in the real server's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    Authenticate,
    Authorize,
    Route,
    Decode,
    Mutate,
    Validate,
    Admit,
    Convert,
    Store,
    Notify,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Passed,
    /// The stage altered the object or, for `Store` and `Notify`, the cluster.
    Changed,
    Refused,
}

/// One thing that a stage saw or did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub kind: NoteKind,
    /// The field of the object, such as `spec.ports[0].name`, or the name of what the note is about.
    pub path: String,
    /// The keyword that caused it, from `openAPIV3Schema` down: `properties[spec].maximum`.
    #[serde(skip)]
    pub schema_path: String,
    #[serde(skip)]
    pub text: String,
    /// What the kind calls for: a default's value, a rule's cost, a webhook's review.
    #[serde(skip)]
    pub data: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoteKind {
    /// A field error; `text` is the server's.
    Error,
    /// An error that ratcheting forgave.
    Ratcheted,
    /// A branch of a failed `anyOf` or `oneOf`; `text` holds its errors, one a line, and is empty if it passed.
    Branch,
    Warning,
    Pruned,
    /// `data` is the value.
    Defaulted,
    /// For the four rule kinds, `data` holds `rule` and `cost`, and with snapshots `self` and `oldSelf`.
    RulePassed,
    RuleFailed,
    RuleErrored,
    /// `text` says why the rule did not run.
    RuleSkipped,
    /// Whether a policy matched, why, and what it decided.
    Policy,
    /// `data` holds the `request` and `response` reviews.
    Webhook,
    Quota,
    /// The step of a JSON patch that failed; `data` is its index.
    PatchStep,
    /// A REST path that the write made appear.
    Served,
    /// A REST path that the write took away.
    Unserved,
}

impl Note {
    pub fn new(kind: NoteKind, path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { kind, path: path.into(), schema_path: String::new(), text: text.into(), data: Value::Null }
    }

    #[must_use]
    pub fn with_schema_path(self, schema_path: impl Into<String>) -> Self {
        Self { schema_path: schema_path.into(), ..self }
    }

    #[must_use]
    pub fn with_data(self, data: Value) -> Self {
        Self { data, ..self }
    }
}
