//! What the page draws of a request. The stages are also those of the engine's traces.

use serde::{Deserialize, Serialize};

/// One request in outline or, without steps, an ending of kubectl's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RequestSummary {
    /// That of the trace. An ending of kubectl's own has that of the request before it, or 0.
    pub id: u64,
    /// The program that asked: `kubectl`, or a controller's name.
    pub client: String,
    pub sender: Sender,
    pub method: String,
    pub path: String,
    pub verb: String,
    /// The plural name, with any subresource. Empty for discovery and other such paths.
    pub resource: String,
    /// The stages that were reached, in order.
    pub steps: Vec<StepSummary>,
    pub ending: Ending,
    /// The REST paths that the write made appear, and those that it took away.
    pub served: Vec<String>,
    pub unserved: Vec<String>,
    /// Whether this is why its command failed. A missing object that is then created is not.
    pub is_failure: bool,
    /// Whether it stands for its command line, so that the page turns to it.
    pub is_decisive: bool,
}

impl RequestSummary {
    /// The step that refused the request.
    pub fn refusal(&self) -> Option<&StepSummary> {
        self.steps.iter().find(|step| step.outcome == Outcome::Refused)
    }

    /// The last step of a stage.
    pub fn step(&self, stage: Stage) -> Option<&StepSummary> {
        self.steps.iter().rfind(|step| step.stage == stage)
    }

    /// Whether the server accepted it, and it changed the cluster.
    pub fn has_written(&self) -> bool {
        self.step(Stage::Store).is_some_and(|step| step.outcome == Outcome::Changed)
    }
}

/// On whose behalf a request was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sender {
    /// The requests that a command line makes without waiting have the same number.
    Command { number: u64 },
    /// The requests of one reconcile have the same number. `prompted_by` is the `id` of the user's request that
    /// set it off, be it through other reconciles and timers.
    Reconcile { number: u64, trigger: String, prompted_by: Option<u64> },
}

impl Default for Sender {
    fn default() -> Self {
        Self::Command { number: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Accepted {
        status: u16,
    },
    /// `reason` is that of the `Status`, such as `Invalid`.
    Refused {
        status: u16,
        reason: String,
    },
    /// kubectl failed with this text, though the server refused nothing that it needed. The summary's `verb` is `watch`
    /// if it failed in one.
    ClientError {
        message: String,
    },
    /// kubectl succeeded, though the server refused what it asked: it had allowed for a missing object.
    ClientSuccess,
    /// kubectl succeeded without any request.
    ClientOnly,
}

impl Default for Ending {
    fn default() -> Self {
        Self::Accepted { status: 200 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepSummary {
    pub stage: Stage,
    pub outcome: Outcome,
    /// A few words for the diagram.
    pub label: String,
    /// A sentence or two: the reason for a refusal, the rule that allowed, the key in etcd.
    pub detail: String,
}

/// The stages of a request, in the order in which the real server takes a write through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    /// Who is asking.
    Authenticate,
    /// RBAC, with its check that nobody grants more than they have.
    Authorize,
    /// Finds the resource and the verb, and reads the request's options.
    Route,
    /// Reads or patches the object, prunes it, defaults it and tracks field owners.
    Decode,
    /// The namespace's lifecycle, built-in admission and mutating webhooks.
    Mutate,
    /// Metadata, the schema and its CEL rules.
    Validate,
    /// Policies, validating webhooks and quota.
    Admit,
    /// Between the request's version and the stored one.
    Convert,
    /// etcd, with its checks of existence, resource version and preconditions.
    Store,
    /// Watches and controllers.
    Notify,
}

/// How a stage ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Passed,
    /// The stage altered the object or, for `Store` and `Notify`, the cluster.
    Changed,
    Refused,
}
