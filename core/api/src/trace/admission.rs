//! The decisions of RBAC, policies and webhooks.

use serde_json::Value;

/// What RBAC decided, and on what grounds.
#[derive(Clone, Debug, PartialEq)]
pub enum Access {
    /// The user is in `system:masters`, for whom no role is consulted.
    Privileged,
    /// This rule allows the action.
    Allowed(Grant),
    /// No rule allows it. This one comes nearest.
    Nearest { grant: Grant, lacks: Vec<Gap> },
    /// This rule would allow it, but is bound in another namespace.
    OtherNamespace(Grant),
    /// None of the user's rules is about `target`, a resource or a path.
    NoRule { user: String, target: String },
}

/// A rule that reaches a user, in the notation of Kubernetes' messages.
#[derive(Clone, Debug, PartialEq)]
pub struct Grant {
    /// Such as `{APIGroups:[""], Resources:["pods"], Verbs:["get"]}`.
    pub rule: String,
    /// Such as `RoleBinding "dev/default" of Role "reader" to User "ada"`.
    pub source: String,
}

/// What a rule would have to list in order to allow an action.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    Verb(String),
    ApiGroup(String),
    Resource(String),
    ResourceName(String),
    Url(String),
}

/// Why a policy, a binding or a webhook is not about a request.
#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// No rule names this operation on this resource.
    NoRule,
    /// `excludeResourceRules` names it.
    Excluded,
    /// `namespaceSelector` does not select its namespace.
    NamespaceSelector,
    /// `objectSelector` selects neither the object nor its old self.
    ObjectSelector,
    /// The match condition of this name is false.
    Condition(String),
}

/// What an admission policy did. Each `message` is the policy's own, or Kubernetes' text of an error.
#[derive(Clone, Debug, PartialEq)]
pub enum PolicyOutcome {
    /// No binding names it.
    Unbound,
    Unmatched(Mismatch),
    /// The binding found no params, and allows that.
    NoParams,
    /// Every validation passed, with the params of this name if there are any.
    Passed {
        params: Option<String>,
    },
    Denied {
        message: String,
    },
    Warned {
        message: String,
    },
    Audited {
        message: String,
    },
    /// There was an error, and `failurePolicy` is `Ignore`.
    ErrorIgnored {
        message: String,
    },
}

/// What came of one of the `mutations` of a MutatingAdmissionPolicy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MutationOutcome {
    Changed,
    Unchanged,
    /// A `test` in its JSON patch found another value, so the whole patch was dropped.
    TestFailed,
}

/// What came of a webhook. Each `message` is Kubernetes' text of an error.
#[derive(Clone, Debug, PartialEq)]
pub enum WebhookOutcome {
    Unmatched(Mismatch),
    Allowed,
    AllowedWithPatch,
    Denied,
    Converted,
    /// It answered that it can't convert the object.
    NotConverted,
    /// It gave no answer.
    CallFailed {
        message: String,
    },
    /// The call failed because the webhook is a program, and no Webhook object stands in for it.
    NoStandIn,
    /// No Webhook object stands in for it, and the cluster is set to skip such webhooks.
    Skipped,
    /// There was an error, and `failurePolicy` is `Ignore`.
    ErrorIgnored {
        message: String,
    },
}

/// The AdmissionReview or ConversionReview that went to a webhook, and the one that came back.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub request: Value,
    /// `None` if the call failed.
    pub response: Option<Value>,
}
