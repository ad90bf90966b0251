//! A snapshot of a cluster, on which objects are tried as kubectl would send them.

use std::sync::Arc;

use serde_json::Value;

use api::{Detail, Meta, Request, Status, Trace, media, meta};
use cluster::kinds::ResourceRef;
use cluster::patch::{merge, strategic};
use cluster::{Cluster, Pace};
use text::json::{self, ValueExt};

#[derive(Clone)]
pub struct Trial {
    pub cluster: Cluster,
    /// At first unknown fields are dropped, so that the rest is judged.
    pub field_validation: &'static str,
    /// Whether objects stand for the whole of the stored one, as the text of a `kubectl edit` does.
    pub is_edit: bool,
    /// That of the objects that name none.
    pub namespace: String,
}

/// What the server said to a write.
pub struct Verdict {
    pub refusal: Option<Status>,

    /// As the response has them.
    pub warnings: Vec<String>,
    pub trace: Arc<Trace>,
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
        Self { cluster, field_validation: "Ignore", is_edit: false, namespace: "default".into() }
    }

    pub fn resource_of(&self, object: &Value) -> Option<ResourceRef> {
        self.cluster.registry().find_kind(object["apiVersion"].text(), object["kind"].text())
    }

    pub fn path_of(&self, resource: &ResourceRef, object: &Value, name: &str) -> String {
        resource.path(if object.namespace().is_empty() { &self.namespace } else { object.namespace() }, name)
    }

    /// The object of that name, as the server gives it now.
    pub fn live(&mut self, resource: &ResourceRef, object: &Value) -> Option<Value> {
        if object.name().is_empty() {
            return None;
        }
        let response =
            self.cluster.request(&Request::new("GET", &self.path_of(resource, object, object.name())));
        response.is_success().then(|| response.json())
    }

    /// Creates the object, or updates the one that is there.
    pub fn apply(
        &mut self,
        resource: &ResourceRef,
        object: &Value,
        live: Option<&Value>,
        effect: Effect,
    ) -> Verdict {
        match live {
            // kubectl sends only what was changed, so a newer resource version doesn't stop an edit.
            Some(live) if self.is_edit => {
                let mut whole = object.clone();
                whole.set_meta("resourceVersion", live.resource_version());
                self.write("PUT", &self.path_of(resource, object, object.name()), &whole, effect)
            }
            Some(live) => {
                let (media_type, patch) = patch_for(resource, object, live);
                let request = Request::new("PATCH", &self.path_of(resource, object, object.name()));
                self.send(request.with_json(media_type, &patch), effect)
            }
            None if object.resource_version().is_empty() => {
                self.write("POST", &self.path_of(resource, object, ""), object, effect)
            }
            None => {
                let mut fresh = object.clone();
                fresh.remove_meta("resourceVersion");
                self.apply(resource, &fresh, None, effect)
            }
        }
    }

    pub fn write(&mut self, method: &str, path: &str, object: &Value, effect: Effect) -> Verdict {
        self.send(Request::new(method, path).with_json(media::JSON, object), effect)
    }

    pub fn send(&mut self, request: Request, effect: Effect) -> Verdict {
        let request = request.with_query("fieldValidation", self.field_validation);
        let request = if effect == Effect::DryRun { request.with_query("dryRun", "All") } else { request };
        let (response, trace) = self.cluster.traced_request(&request, None);
        let refusal =
            (!response.is_success()).then(|| Status::from_json(&response.json()).unwrap_or_default());
        Verdict { refusal, warnings: response.warnings(), trace }
    }
}

impl Verdict {
    /// The field errors that ratcheting let through, as the server words them.
    pub fn forgiven(&self) -> Vec<String> {
        self.trace.ratcheted().map(ToString::to_string).collect()
    }

    /// Why the write was refused: each field error, or else the whole message.
    pub fn reasons(&self) -> Vec<String> {
        let mut errors: Vec<String> = self.trace.errors().map(ToString::to_string).collect();
        if let Some(refusal) = &self.refusal
            && errors.is_empty()
        {
            errors.push(refusal.message.clone());
        }
        errors
    }
}

/// A file from `kubectl get -o yaml` has an earlier copy of itself in it, which `kubectl apply` replaces.
pub fn without_last_applied(object: &Value) -> Value {
    let mut object = object.clone();
    if let Some(annotations) = object.pointer_mut("/metadata/annotations") {
        annotations.remove(meta::LAST_APPLIED);
    }
    object
}

/// Whether `object` is what `kubectl apply` last sent for `live`.
pub fn was_last_applied(object: &Value, live: &Value) -> bool {
    let (mut sent, object) = (last_applied(live), without_last_applied(object));
    for added in ["annotations", "namespace"] {
        if object.meta(added).is_null() && sent.meta(added).entries().next().is_none() {
            sent.remove_meta(added);
        }
    }
    sent == object
}

/// Whether `kubectl apply` would find nothing to send, so that the server has no say.
pub fn has_empty_patch(resource: &ResourceRef, object: &Value, live: &Value) -> bool {
    was_last_applied(object, live)
        && patch_for(resource, &last_applied(live), live).1.entries().next().is_none()
}

/// What `kubectl apply` last sent for this object, or null.
pub fn last_applied(live: &Value) -> Value {
    json::parse(live.meta("annotations")[meta::LAST_APPLIED].text()).unwrap_or_default()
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
