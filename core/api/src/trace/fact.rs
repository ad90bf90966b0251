//! The things that a stage can see or do.

use serde_json::Value;

use super::{Access, FieldError, MutationOutcome, PolicyOutcome, Review, WebhookOutcome};

/// One thing that a stage saw or did.
///
/// A `path` is a field of the object, such as `spec.ports[0].name`, and is empty for the whole object. A
/// `schema_path` leads from `openAPIV3Schema` down, such as `properties[spec].default`, and is empty for a
/// built-in kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fact {
    /// The administrator acts as another user, who is in these groups.
    Impersonated { user: String, groups: Vec<String> },
    /// RBAC's decision: about the request, or about the question that an access review asks.
    Access(Box<Access>),
    /// The path asks what the server offers.
    Discovery,
    /// The path leads to this kind.
    Routed { kind: String, api_version: String, is_custom: bool },
    /// Nothing serves the resource that the path names.
    NoSuchResource,
    /// The kind lacks the subresource that the path names.
    NoSuchSubresource { kind: String, subresource: String },
    /// A field selector names a field by which the kind can't be selected.
    UnselectableField { field: String },

    /// A field was dropped.
    Pruned { path: String, schema_path: String, reason: PruneReason },
    /// A field got its default.
    Defaulted { path: String, schema_path: String, value: Value },
    /// Strict field validation refused a field that the kind does not have.
    UnknownField { path: String, schema_path: String },
    /// Strict field validation refused a key that the body has twice.
    DuplicateField { path: String },
    /// The body does not fit the kind's Go type. The message is Go's, and `wanted` the JSON type of the
    /// field, if the value has another.
    Undecodable { path: String, wanted: Option<&'static str>, message: String },
    /// An operation of a JSON patch failed. `index` counts from 0, and `pointer` is its `path`.
    PatchFailed { index: usize, pointer: String, message: String },

    /// A field error, for which the request is refused.
    Invalid(Box<FieldError>),
    /// A field error in what an update leaves unchanged, which is let through.
    Ratcheted(Box<FieldError>),
    /// A CEL rule of the schema ran, or was skipped.
    Rule(Box<RuleRun>),
    /// The request is a review, which is answered and never stored.
    Reviewed,

    /// What an admission policy did, through one of its bindings or before any.
    Policy { name: String, binding: Option<String>, outcome: PolicyOutcome },
    /// A validation of this policy read a field or a map's key that is absent.
    NoSuchKey { policy: String, key: String },
    /// A mutation of a MutatingAdmissionPolicy ran. `index` counts from 0.
    Mutation { policy: String, binding: String, index: usize, outcome: MutationOutcome },
    /// What an admission webhook did, or the conversion webhook of the CRD `name`.
    Webhook { name: String, outcome: WebhookOutcome, review: Option<Box<Review>> },
    /// The patch of this mutating webhook changed the object.
    Mutated { webhook: String },
    /// A ResourceQuota counts the object under `entry`. `used` does not include it.
    Quota { name: String, entry: String, used: String, hard: String },

    /// An object was converted between two versions.
    Converted { from: String, to: String },
    /// The object with this key in etcd was read.
    Read { key: String },
    /// So many objects below this key in etcd were listed.
    Listed { prefix: String, count: usize },
    /// The object with this key in etcd was written or deleted.
    Stored { key: String, event: EventType },
    /// Nothing was written, because the object is as it was.
    Unchanged,
    /// Nothing was written, because the request is a dry run.
    DryRun,
    /// The write made the server serve this REST path.
    Served { path: String },
    /// The write took this REST path away.
    Unserved { path: String },
    /// Watches and controllers were told of the write.
    Notified { event: EventType, revision: u64 },
    /// A watch was opened, for the changes after this revision.
    Watching { revision: u64 },
}

/// Why a field was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PruneReason {
    /// The schema does not have it.
    UnknownField,
    /// It is null, and neither `nullable` nor defaulted.
    Null,
}

/// The `type` of a watch event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventType {
    Added,
    Modified,
    Deleted,
}

impl EventType {
    /// As a watch spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Added => "ADDED",
            Self::Modified => "MODIFIED",
            Self::Deleted => "DELETED",
        }
    }
}

/// One entry of `x-kubernetes-validations` at one field of an object.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleRun {
    /// The field that is `self`.
    pub path: String,
    /// Such as `properties[spec].x-kubernetes-validations[0].rule`.
    pub schema_path: String,
    /// The expression.
    pub rule: String,
    /// What evaluating it cost.
    pub cost: u64,
    pub outcome: RuleOutcome,
    /// `self`, if the rule ran and the cluster keeps snapshots.
    pub value: Option<Value>,
    /// `oldSelf`, if there also was one.
    pub old_value: Option<Value>,
}

/// What came of a rule.
#[derive(Clone, Debug, PartialEq)]
pub enum RuleOutcome {
    Passed,
    /// It is false.
    Failed {
        message: String,
    },
    /// It ended in this error of CEL's.
    Errored {
        message: String,
    },
    /// It used up what was left of the object's budget.
    OutOfBudget,
    Skipped(SkipReason),
}

/// Why a rule did not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipReason {
    /// Its field is absent or null.
    FieldAbsent,
    /// It uses `oldSelf`, and the field has no old value.
    NoOldValue,
    /// The object has an error of type, size, enum or a required field.
    BlockingErrors,
    /// An earlier rule passed the cost limit of one call.
    RuleCostLimit,
    /// An earlier `messageExpression` passed a cost limit.
    MessageCostLimit,
    /// The rules before it used up the object's budget.
    BudgetSpent,
}
