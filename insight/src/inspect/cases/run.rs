//! Tries one case in one version, with the requests that kubectl would make.

use serde_json::Value;

use super::marks::Case;
use crate::inspect::bench::as_written;
use crate::inspect::definitions::Version;
use crate::trial::{Effect, Trial, Verdict};
use api::Meta;
use text::json::ValueExt;

pub struct Write {
    pub action: Action,
    pub object: Value,
    /// Whether it writes the object that the case then updates.
    pub is_preparation: bool,
    /// `None` if an earlier write was refused.
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Create,
    Replace,
    ReplaceStatus,
}

/// The writes of a case, tried on a copy of the bench. There are none if the case is not for this version.
pub fn run(bench: &Trial, version: &Version, case: &Case) -> Vec<Write> {
    let (mut bench, mut writes) = (bench.clone(), plan(version, case));
    let Some(resource) = writes.first().and_then(|first| bench.resource_of(&first.object)) else {
        return Vec::new();
    };
    if !case.manifest.value.namespace().is_empty() {
        let mut namespace = Value::Null;
        namespace.set_meta("name", case.manifest.value.namespace());
        bench.write("POST", "/api/v1/namespaces", &namespace, Effect::Store);
    }
    for write in &mut writes {
        let mut object = write.object.clone();
        if let Some(live) = bench.live(&resource, &object) {
            object.set_meta("resourceVersion", live.resource_version());
        }
        let (method, name, subresource) = match write.action {
            Action::Create => ("POST", "", ""),
            Action::Replace => ("PUT", object.name(), ""),
            Action::ReplaceStatus => ("PUT", object.name(), "/status"),
        };
        let path = bench.path_of(&resource, &object, name) + subresource;
        if write.verdict.insert(bench.write(method, &path, &object, Effect::Store)).refusal.is_some() {
            break;
        }
    }
    writes
}

/// Where `status` is a subresource, an object that has one takes a second write.
fn plan(version: &Version, case: &Case) -> Vec<Write> {
    let mut writes = Vec::new();
    if !case.versions.is_empty() && !case.versions.contains(&version.short_name()) {
        return writes;
    }
    for (manifest, is_preparation) in [(case.before.as_ref(), true), (Some(&case.manifest), false)] {
        let Some(manifest) = manifest else { continue };
        let mut object = as_written(&manifest.value);
        object.set("apiVersion", version.api_version());
        if let ("", Some(prefix)) = (object.name(), object.meta("generateName").as_str()) {
            object.set_meta("name", [prefix, "case"].concat());
        }
        let action = if writes.is_empty() { Action::Create } else { Action::Replace };
        let mut add =
            |action| writes.push(Write { action, object: object.clone(), is_preparation, verdict: None });
        add(action);
        if version.value["subresources"]["status"].is_object() && object.get("status").is_some() {
            add(Action::ReplaceStatus);
        }
    }
    writes
}
