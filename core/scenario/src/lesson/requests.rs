//! What kubectl asked the server, reduced to what stays the same however the command was typed.

use api::{Query, Trace};
use cluster::Cluster;
use cluster::store::Key;
use serde_json::Value;
use text::json;

#[derive(Clone, Debug)]
pub(super) struct Request {
    pub action: Action,
    /// Such as `/apis/example.com/v1`.
    api: String,
    /// The plural.
    pub resource: String,
    pub subresource: String,
    /// Empty for all, and for a resource of the whole cluster.
    namespace: String,
    /// Empty for a collection.
    name: String,
    is_dry_run: bool,
    has_selector: bool,
    pub field_manager: String,
    user: String,
    pub status: u16,
    /// The `message` of a refusal.
    pub refusal: String,
    /// What a review, such as that of `kubectl auth can-i`, asked.
    review: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Read,
    Watch,
    Create,
    Update,
    Delete,
}

/// kubectl's requests for resources since the one with this id. The cluster must keep snapshots.
pub(super) fn after(traced: u64, cluster: &Cluster) -> Vec<Request> {
    let traces =
        cluster.traces_after(traced).filter(|trace| trace.client == "kubectl" && !trace.resource.is_empty());
    traces.map(|trace| Request::of(trace)).collect()
}

impl Request {
    fn of(trace: &Trace) -> Self {
        let (path, query) = trace.path.split_once('?').unwrap_or((&trace.path, ""));
        let query = Query::parse(query);
        let (resource, subresource) = trace.resource.split_once('/').unwrap_or((&trace.resource, ""));
        let segments: Vec<&str> = path.split('/').collect();
        let (api, rest) =
            segments.split_at(segments.len().min(if path.starts_with("/api/") { 3 } else { 4 }));
        let (namespace, rest) = match rest {
            ["namespaces", namespace, rest @ ..] if resource != "namespaces" => (*namespace, rest),
            _ => ("", rest),
        };
        let is_review = resource.ends_with("reviews");
        let body = trace.response_body.as_deref().filter(|_| is_review || trace.status >= 400);
        let body = body.and_then(|body| json::parse(body).ok()).unwrap_or_default();
        Self {
            action: match trace.verb.as_str() {
                "get" | "list" => Action::Read,
                "watch" => Action::Watch,
                "create" => Action::Create,
                "delete" | "deletecollection" => Action::Delete,
                _ => Action::Update,
            },
            api: api.join("/"),
            resource: resource.into(),
            subresource: subresource.into(),
            namespace: namespace.into(),
            name: rest.get(1).copied().unwrap_or_default().into(),
            is_dry_run: !query.get("dryRun").is_empty(),
            has_selector: !query.get("labelSelector").is_empty() || !query.get("fieldSelector").is_empty(),
            field_manager: query.get("fieldManager").into(),
            user: trace.user.clone(),
            status: trace.status,
            refusal: body["message"].as_str().unwrap_or_default().into(),
            review: body["spec"].clone(),
        }
    }

    pub fn is_refused(&self) -> bool {
        self.status >= 400
    }

    pub fn is_write(&self) -> bool {
        !matches!(self.action, Action::Read | Action::Watch)
    }

    /// Whether it is a question, such as that of `kubectl auth can-i`, that the server answered.
    pub fn is_review(&self) -> bool {
        !self.review.is_null()
    }

    /// Whether it is for all objects of a resource, and this one is among them.
    pub fn spans(&self, key: &Key) -> bool {
        self.name.is_empty()
            && self.resource == key.resource.resource
            && (self.namespace.is_empty() || self.namespace == key.namespace())
    }

    /// Whether it can have written this object. A creation has no name in its path.
    pub fn writes(&self, key: &Key, is_new: bool) -> bool {
        match self.action {
            Action::Read | Action::Watch => false,
            Action::Create if self.name.is_empty() => is_new && self.spans(key),
            _ => self.spans(key) || (self.resource == key.resource.resource && self.name == key.name()),
        }
    }

    /// Whether both go to one resource and, if they are reviews, ask the same.
    pub fn has_subject_of(&self, other: &Self) -> bool {
        self.resource == other.resource && self.review == other.review
    }

    /// Whether it is a try at `wanted`, whatever the answers. A write that went through is worth a word in any case.
    pub fn repeats(&self, wanted: &Self) -> bool {
        let is_same_question = (self.action, &self.user, &self.name, self.has_selector)
            == (wanted.action, &wanted.user, &wanted.name, wanted.has_selector);
        self.has_subject_of(wanted)
            && (is_same_question || (self.is_write() && wanted.is_write() && !self.is_review()))
    }

    /// Whether it failed only because what it would create is there, or what it would delete is gone.
    pub fn was_needless(&self) -> bool {
        matches!((self.action, self.status), (Action::Create, 409) | (Action::Delete, 404))
    }

    /// Whether this request does at least what `wanted` does, with the same answer.
    pub fn covers(&self, wanted: &Self) -> bool {
        let is_same_action = match (self.action, wanted.action) {
            (Action::Create | Action::Update, Action::Create | Action::Update) => true,
            (own, wanted) => own == wanted,
        };
        let is_within = |own: &str, wanted: &str| own == wanted || own.is_empty() || wanted.is_empty();
        // A stored object is the same through `scale`, but what is read there is not.
        let is_same_view = wanted.is_write() || self.subresource == wanted.subresource;
        // kubectl watches one object through a selector.
        let selects_enough = self.has_selector || !wanted.has_selector || wanted.action == Action::Watch;
        is_same_action
            && is_same_view
            && selects_enough
            && (&self.api, &self.resource, &self.user) == (&wanted.api, &wanted.resource, &wanted.user)
            && is_within(&self.namespace, &wanted.namespace)
            && is_within(&self.name, &wanted.name)
            && self.review == wanted.review
            && if wanted.is_refused() {
                self.status == wanted.status
            } else {
                !self.is_refused() && self.is_dry_run == wanted.is_dry_run
            }
    }
}
