//! PATCH, in its four media types.
//!
//! Mirrors `apiserver/pkg/endpoints/handlers`: `PatchResource`.

use serde_json::Value;

use super::options::FieldValidation;
use super::route::{Target, generic};
use super::{Call, decode};
use crate::kinds::Resource;
use crate::patch;
use api::{Fact, FieldError, Meta, Path, Response, Stage, Status, media};
use schema::embedded::decode_metadata;
use text::json::{self, Document, ValueExt};
use text::{go, yaml};

impl<'a> Call<'a> {
    pub(super) fn patch(&mut self, target: &Target) -> Result<Response, Status> {
        let (body, media_type) = self.patch_body(target)?;
        if self.server.release().has_reworded_request_errors() {
            check_syntax(body, media_type)?;
        }
        let old = self.load(target)?;
        let may_create = media_type == media::APPLY_PATCH && target.subresource.is_empty();
        if old.is_none() && !may_create {
            return Err(target.not_found());
        }
        let mut object = match old.as_deref() {
            Some(old) if media_type != media::APPLY_PATCH => {
                let mut object = self.patched(target, &target.resource, old)?;
                self.server.track_owners(target, Some(old), &mut object);
                object
            }
            old => {
                let configuration = self.apply_configuration()?;
                self.applied(target, old, &configuration)?
            }
        };
        if old.is_none() && !object.uid().is_empty() {
            let why = format!(
                "uid mismatch: the provided object specified uid {}, and no existing object was found",
                object.uid()
            );
            return Err(Status::conflict(&target.resource.group_resource(), &target.name, &why));
        }
        decode::place_named(target, &mut object)?;
        self.decoded(&object);
        let (code, stored) = match old {
            Some(old) => (200, self.update_object(target, object, &old)?),
            None => {
                self.authorize_create()?;
                object.remove_meta("resourceVersion");
                (201, self.create_object(target, object)?)
            }
        };
        self.respond(code, target, &stored)
    }

    /// Applies a JSON, merge or strategic merge patch to `old`, an object of `resource`.
    pub(super) fn patched(
        &mut self,
        target: &Target,
        resource: &Resource,
        old: &Value,
    ) -> Result<Value, Status> {
        let (body, media_type) = self.patch_body(target)?;
        let strategic = resource.strategy.model().filter(|_| media_type == media::STRATEGIC_MERGE_PATCH);
        let unreadable = |why: String| {
            Status::bad_request(if strategic.is_some() {
                why
            } else {
                format!("error decoding patch: {why}")
            })
        };
        let Document { value: patch, mut duplicates } =
            json::parse_document(body).map_err(|e| unreadable(e.to_string()))?;
        if media_type == media::JSON_PATCH {
            duplicates.clear();
        } else if patch.is_null() && strategic.is_none() {
            return Err(Status::bad_request("Invalid JSON Patch".into()));
        } else if !patch.is_object() {
            let found = json::kind_name(&patch);
            return Err(unreadable(format!(
                "json: cannot unmarshal {found} into Go value of type map[string]interface {{}}"
            )));
        }
        let apply = |call: &mut Self| {
            let mut patched = if media_type == media::JSON_PATCH {
                call.json_patch(target, old, &patch)?
            } else {
                old.clone()
            };
            match strategic {
                Some(model) => patch::strategic::apply(&mut patched, &patch, model)?,
                None if media_type == media::MERGE_PATCH => patch::merge::apply(&mut patched, &patch),
                None => {}
            }
            Ok::<_, Status>(patched)
        };
        let mut object = apply(self)?;
        let decoded = decode::identify(&mut object, resource, &|object| json::to_string(object))
            .and_then(|()| self.fit(target, resource, &mut object, &duplicates));
        let Err(why) = decoded else { return Ok(object) };

        // A refusal quotes the object as it was before decoding.
        let mut patched = apply(self)?;
        let shown = match resource.strategy.model() {
            _ if strategic.is_some() => go::value(&patch),
            Some(model) => model.encode_patched(&patched, old),
            None => json::to_string(&patched),
        };
        let why = match strategic.map(|model| model.decode(&mut patched)) {
            Some(Err(mistyped)) => mistyped.from_unstructured,
            _ => why,
        };
        let says_why = |fact: &Fact| {
            matches!(fact, Fact::Undecodable { .. } | Fact::UnknownField { .. } | Fact::DuplicateField { .. })
        };
        if !self.notes.facts.iter().any(says_why) {
            self.notes.add(|| Fact::Undecodable { path: String::new(), wanted: None, message: why.clone() });
        }
        Err(Status::invalid("", "", "", &[FieldError::invalid(Path::new("patch"), shown, &why)]))
    }

    pub(super) fn apply_configuration(&mut self) -> Result<Value, Status> {
        let (body, _) = self.body()?;
        // JSON is YAML, and quicker to read, but YAML has no surrogate pairs.
        let as_json = json::parse(body).ok().filter(|_| !body.contains("\\ud") && !body.contains("\\uD"));
        let read = as_json.map_or_else(|| yaml::parse(body), Ok);
        let what = if self.server.release().has_reworded_request_errors() { "patch" } else { "YAML" };
        read.map_err(|error| {
            Status::bad_request(format!("error decoding {what}: error converting YAML to JSON: {error}"))
        })
    }

    /// Merges a server-side apply into `old`.
    pub(super) fn applied(
        &mut self,
        target: &Target,
        old: Option<&Value>,
        configuration: &Value,
    ) -> Result<Value, Status> {
        self.enter(Stage::Decode);
        let resource = &target.resource;
        let merged = self.server.merge_applied(target, old, configuration).map_err(|(stage, refusal)| {
            self.enter(stage);
            refusal
        })?;
        let mut object = merged.clone();
        match resource.strategy.decode(&mut object, &mut self.notes) {
            Ok(_) if resource.conventions.custom => keep_nulls(&merged, &mut object),
            Ok(_) => {}
            // An embedded resource that does not decode is left for validation to refuse.
            Err(_) if resource.conventions.custom && decode_metadata(object.slot("metadata")).is_ok() => {
                object = merged;
            }
            Err(why) => return Err(Status::unknown(why)),
        }
        resource.strategy.default(&mut object, &mut self.notes);
        Ok(object)
    }

    pub(super) fn patch_body(&mut self, target: &Target) -> Result<(&'a str, &'a str), Status> {
        let (body, media_type) = self.body()?;
        let accepted = [media::JSON_PATCH, media::MERGE_PATCH, media::APPLY_PATCH];
        match (accepted.contains(&media_type), target.resource.conventions.custom) {
            (false, true) => Err(decode::unsupported_media_type(&accepted)),
            (false, false) if media_type != media::STRATEGIC_MERGE_PATCH => {
                Err(generic(415, "UnsupportedMediaType", "415: Unsupported Media Type"))
            }
            _ => Ok((body, media_type)),
        }
    }

    fn json_patch(&mut self, target: &Target, old: &Value, patch: &Value) -> Result<Value, Status> {
        let unknown = patch::json::check(patch)
            .map_err(|why| Status::bad_request(format!("error decoding patch: {why}")))?;
        let (steps, limit) = (patch.items(), patch::json::MAX_OPERATIONS);
        if steps.len() > limit {
            let why =
                format!("The allowed maximum operations in a JSON patch is {limit}, got {}", steps.len());
            return Err(Status::too_large(&why));
        }
        if target.options.field_validation == FieldValidation::Warn {
            for path in &unknown {
                self.notes.warn(format!("json patch unknown field {}", go::quote(path)));
            }
        }
        patch::json::apply_as_spelled(old, steps, &self.request.body).map_err(|failure| {
            let pointer = steps.get(failure.index).map_or("", |step| step["path"].text()).into();
            self.record(Fact::PatchFailed { index: failure.index, pointer, message: failure.reason });
            generic(422, "Invalid", "the server rejected our request due to an error in our request")
        })
    }
}

/// `validateAndTranscodePatch`, which reads a patch for the audit log before its object is looked up.
fn check_syntax(body: &str, media_type: &str) -> Result<(), Status> {
    let problem = match media_type {
        // What starts as JSON does is taken for JSON, unread.
        media::APPLY_PATCH if body.trim_start().starts_with('{') => None,
        media::APPLY_PATCH => yaml::parse(body).err().map(|error| format!("error encoding patch: {error}")),
        _ => json::parse(body).err().map(|_| "invalid JSON patch".into()),
    };
    problem.map_or(Ok(()), |why| Err(Status::bad_request(why)))
}

/// An apply does not prune a custom resource's nulls, so validation meets them: those that were sent, and
/// those that stand for a map which has lost its last entry.
fn keep_nulls(merged: &Value, pruned: &mut Value) {
    let is_resource = merged["apiVersion"].is_string() && merged["kind"].is_string();
    for (key, member) in merged.entries().filter(|(key, _)| !is_resource || *key != "metadata") {
        match pruned.get_mut(key) {
            Some(kept) => keep_nulls(member, kept),
            None if member.is_null() => pruned.set(key, Value::Null),
            None => {}
        }
    }
    for (item, kept) in merged.items().iter().zip(pruned.as_array_mut().into_iter().flatten()) {
        keep_nulls(item, kept);
    }
}
