//! A snapshot of a cluster, on which objects are tried as `kubectl apply` would send them.

use serde_json::Value;

use crate::api::{Detail, Meta, Note, NoteKind, Request, Response, Status, media, meta};
use crate::cluster::{Cluster, Pace};
use crate::kinds::ResourceRef;
use crate::patch::{merge, strategic};
use crate::text::json::{self, ValueExt};

#[derive(Clone)]
pub struct Trial {
    pub cluster: Cluster,
}

/// What the server said to a write.
pub struct Verdict {
    pub refusal: Option<Status>,
    pub notes: Vec<Note>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    DryRun,
    Store,
}

impl Trial {
    pub fn new(cluster: &Cluster) -> Self {
        let mut cluster = cluster.clone();
        cluster.set_detail(Detail::Notes);
        cluster.hold(Pace::Free);
        Self { cluster }
    }

    pub fn resource_of(&self, object: &Value) -> Option<ResourceRef> {
        self.cluster.registry().find_kind(object["apiVersion"].text(), object["kind"].text())
    }

    /// The object of that name, as the server gives it now.
    pub fn live(&mut self, resource: &ResourceRef, object: &Value) -> Option<Value> {
        let request = Request::new("GET", &path_of(resource, object, object.name()));
        let response =
            Some(object.name()).filter(|name| !name.is_empty()).map(|_| self.cluster.request(&request));
        response.filter(Response::is_success).map(|response| response.json())
    }

    /// Creates the object, or patches the one that is there. Unknown fields are dropped, so that the rest is judged.
    pub fn apply(
        &mut self,
        resource: &ResourceRef,
        object: &Value,
        live: Option<&Value>,
        effect: Effect,
    ) -> Verdict {
        let request = match live {
            Some(live) => {
                let (media_type, patch) = patch_for(resource, object, live);
                Request::new("PATCH", &path_of(resource, object, object.name())).with_json(media_type, &patch)
            }
            None if object.resource_version().is_empty() => {
                Request::new("POST", &path_of(resource, object, "")).with_json(media::JSON, object)
            }
            None => {
                let mut fresh = object.clone();
                fresh.remove_meta("resourceVersion");
                return self.apply(resource, &fresh, None, effect);
            }
        };
        self.send(request, effect)
    }

    pub fn send(&mut self, request: Request, effect: Effect) -> Verdict {
        let request = request.with_query("fieldValidation", "Ignore");
        let request = if effect == Effect::DryRun { request.with_query("dryRun", "All") } else { request };
        let before = self.cluster.last_trace_id();
        let response = self.cluster.request(&request);
        let own = self
            .cluster
            .traces_after(before)
            .find(|trace| trace.cause.is_empty() && trace.method == request.method);
        Verdict {
            refusal: if response.is_success() { None } else { Status::from_json(&response.json()) },
            notes: own.map(|trace| trace.notes().cloned().collect()).unwrap_or_default(),
            warnings: response.warnings(),
        }
    }
}

impl Verdict {
    pub fn notes_of(&self, kind: NoteKind) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| note.kind == kind)
    }

    /// Why the write was refused: each field error as the server words it, or else the whole message.
    pub fn reasons(&self) -> Vec<String> {
        let errors: Vec<String> = self.notes_of(NoteKind::Error).map(server_text).collect();
        if errors.is_empty() {
            Vec::from_iter(self.refusal.as_ref().map(|status| status.message.clone()))
        } else {
            errors
        }
    }
}

pub fn server_text(error: &Note) -> String {
    format!("{}: {}", if error.path.is_empty() { "<nil>" } else { &error.path }, error.text)
}

/// What `kubectl apply` last sent for this object, or null.
pub fn last_applied(live: &Value) -> Value {
    json::parse(live.meta("annotations")[meta::LAST_APPLIED].text()).unwrap_or_default()
}

pub fn path_of(resource: &ResourceRef, object: &Value, name: &str) -> String {
    resource.path(if object.namespace().is_empty() { "default" } else { object.namespace() }, name)
}

fn patch_for(resource: &ResourceRef, object: &Value, live: &Value) -> (&'static str, Value) {
    let mut original = last_applied(live);
    // kubectl always sends annotations, so it never asks to remove them all.
    if object.meta("annotations").is_null() {
        original.remove_meta("annotations");
    }
    match resource.strategy.model().map(|model| strategic::three_way(&original, object, live, model)) {
        Some(Ok(patch)) => (media::STRATEGIC_MERGE_PATCH, patch),
        _ => (media::MERGE_PATCH, merge::three_way(&original, object, live)),
    }
}
