//! What happened to one request, stage by stage. A trace holds facts and Kubernetes' own texts, and no others.

mod admission;
mod fact;

use std::sync::Arc;

pub use messages::trace::{Outcome, Stage};
use serde_json::Value;

pub use self::admission::{
    Access, Gap, Grant, Mismatch, MutationOutcome, PolicyOutcome, Review, WebhookOutcome,
};
pub use self::fact::{EventType, Fact, PruneReason, RuleOutcome, RuleRun, SkipReason};
pub use crate::cause::{Bound, Branch, Cause, Junctor, Level, RuleField};
pub use crate::field_error::{BadValue, ErrorType, FieldError};
pub use crate::issue::{Excerpt, Issue, IssueKind, Issues, Position};
pub use crate::path::{Path, Segment};

/// The way of one request through the server.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// Counts the cluster's requests from 1.
    pub id: u64,
    /// Milliseconds since the Unix epoch, on the cluster's clock.
    pub time_ms: i64,
    /// The program that asked: `kubectl`, or a controller's name.
    pub client: String,
    /// The files that kubectl had read when it asked.
    pub files: Arc<Vec<String>>,
    /// Why a controller asked. `None` for other clients.
    pub reconcile: Option<Reconcile>,
    /// Who asked, after impersonation.
    pub user: String,
    /// The HTTP method.
    pub method: String,
    /// With its query.
    pub path: String,
    /// The verb that RBAC sees. It is the lower-case method for a path that names no resource.
    pub verb: String,
    /// The API group that the path names.
    pub group: String,
    /// The version that the path names.
    pub version: String,
    /// The plural name, with any subresource. Empty for discovery and other such paths.
    pub resource: String,
    /// The stages that were reached, in order. A read passes `Store`, `Decode` and then `Convert`.
    pub steps: Vec<Step>,
    /// The HTTP status code.
    pub status: u16,
    /// The `reason` of a refusal, such as `Invalid`.
    pub reason: String,
    /// The `message` of a refusal.
    pub message: String,
    /// What the response warned of, each once.
    pub warnings: Vec<Warning>,
    /// The bodies are kept only by a cluster that was asked for snapshots, and only up to 256 KiB.
    pub request_body: Option<String>,
    /// See `request_body`.
    pub response_body: Option<String>,
    /// The stored object that the request found, if the cluster keeps snapshots.
    pub old_object: Option<Arc<Value>>,
    /// The CRD of the resource as it was then, if the cluster keeps snapshots.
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

    /// The facts of all steps, in order.
    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.steps.iter().flat_map(|step| &step.facts)
    }

    /// The field errors for which the request was refused.
    pub fn errors(&self) -> impl Iterator<Item = &FieldError> {
        self.facts().filter_map(|fact| match fact {
            Fact::Invalid(error) => Some(&**error),
            _ => None,
        })
    }

    /// The field errors that ratcheting let through.
    pub fn ratcheted(&self) -> impl Iterator<Item = &FieldError> {
        self.facts().filter_map(|fact| match fact {
            Fact::Ratcheted(error) => Some(&**error),
            _ => None,
        })
    }

    /// What became of each CEL rule of the schema.
    pub fn rules(&self) -> impl Iterator<Item = &RuleRun> {
        self.facts().filter_map(|fact| match fact {
            Fact::Rule(run) => Some(&**run),
            _ => None,
        })
    }
}

/// What one stage did with a request.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    pub stage: Stage,
    pub outcome: Outcome,
    pub facts: Vec<Fact>,
    /// The object as the stage left it, if the cluster keeps snapshots.
    pub object: Option<Arc<Value>>,
}

impl Step {
    /// A step without a snapshot.
    pub fn new(stage: Stage, outcome: Outcome, facts: Vec<Fact>) -> Self {
        Self { stage, outcome, facts, object: None }
    }
}

/// A `Warning` header.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// Kubernetes' text, or a webhook's.
    pub text: String,
    pub subject: WarningSubject,
}

/// What a warning is about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WarningSubject {
    /// No field in particular.
    Request,
    /// The field at this path.
    Field(String),
    /// The field at this path, which was dropped because the kind does not have it.
    UnknownField(String),
    /// A `format` in a CRD that the server ignores.
    UnrecognizedFormat,
    /// A rule's failure, which is also a [`Fact::Ratcheted`].
    Ratcheted,
}

/// One pass of a controller over one object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reconcile {
    /// Counts the cluster's reconciles. The requests of one have the same number.
    pub number: u64,
    pub trigger: Trigger,
    /// The `id` of the request, by a client that is no controller, which set it off, be it through other
    /// reconciles and timers.
    pub prompted_by: Option<u64>,
}

/// What woke a controller.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Trigger {
    /// A watch event about the object `name`.
    Event { event: EventType, resource: String, name: String },
    /// An earlier reconcile asked for this one.
    #[default]
    Timer,
    /// An earlier reconcile failed.
    Retry,
}
