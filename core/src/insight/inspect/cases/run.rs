//! Tries one case in one version, with the requests that kubectl would make.

use serde_json::Value;

use super::super::bench::{Bench, Reply, as_written};
use super::super::definitions::Version;
use super::marks::Case;
use crate::api::{Meta, Note};
use crate::insight::trial::path_of;
use crate::text::json::ValueExt;

/// The writes of a case, up to the first that is refused.
pub struct Run {
    pub attempts: Vec<Attempt>,
}

pub struct Attempt {
    /// Whether it writes the object that the case then updates.
    pub is_preparation: bool,
    pub reply: Reply,
}

pub struct Write {
    pub action: Action,
    pub object: Value,
    pub is_preparation: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Create,
    Replace,
    ReplaceStatus,
}

impl Run {
    /// `None` if the case is not for this version.
    pub fn new(bench: &Bench, version: &Version, case: &Case) -> Option<Self> {
        let (resource, writes) = (bench.resource(version)?, writes(version, case)?);
        let (mut bench, mut attempts) = (bench.clone(), Vec::<Attempt>::new());
        if !case.manifest.value.namespace().is_empty() {
            bench.add_namespace(case.manifest.value.namespace());
        }
        for Write { action, mut object, is_preparation } in writes {
            match attempts.last() {
                Some(last) if !last.reply.is_success => break,
                Some(last) => object.set_meta("resourceVersion", last.reply.body.resource_version()),
                None => {}
            }
            let (method, path) = match action {
                Action::Create => ("POST", path_of(&resource, &object, "")),
                Action::Replace => ("PUT", path_of(&resource, &object, object.name())),
                Action::ReplaceStatus => ("PUT", path_of(&resource, &object, object.name()) + "/status"),
            };
            attempts.push(Attempt { is_preparation, reply: bench.send(method, &path, &object) });
        }
        Some(Self { attempts })
    }

    /// The notes of the case itself.
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.attempts
            .iter()
            .filter(|attempt| !attempt.is_preparation)
            .flat_map(|attempt| attempt.reply.trace.notes())
    }
}

/// Where `status` is a subresource, an object that has one takes a second write.
pub fn writes(version: &Version, case: &Case) -> Option<Vec<Write>> {
    if !case.versions.is_empty() && !case.versions.contains(&version.value()["name"].text()) {
        return None;
    }
    let mut writes = Vec::new();
    for (manifest, is_preparation) in
        case.before.iter().map(|before| (before, true)).chain([(&case.manifest, false)])
    {
        let mut object = as_written(&manifest.value);
        object.set("apiVersion", version.api_version());
        if let ("", Some(prefix)) = (object.name(), object.meta("generateName").as_str()) {
            object.set_meta("name", [prefix, "case"].concat());
        }
        let action = if writes.is_empty() { Action::Create } else { Action::Replace };
        let has_status =
            version.value()["subresources"]["status"].is_object() && object.get("status").is_some();
        let actions = [action].into_iter().chain(has_status.then_some(Action::ReplaceStatus));
        writes.extend(actions.map(|action| Write { action, object: object.clone(), is_preparation }));
    }
    Some(writes)
}
