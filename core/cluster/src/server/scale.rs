//! The `scale` subresource: a small view of an object, with a write path of its own.
//!
//! Mirrors `apiextensions-apiserver/pkg/registry/customresource`: `ScaleREST`.

use serde_json::Value;

use super::route::Target;
use super::{Call, decode, update};
use crate::kinds::ScalePaths;
use crate::kinds::builtin::reviews;
use crate::kinds::fields::pairs;
use crate::patch;
use api::{FieldError, Meta, Path, Response, Stage, Status, media, selector};
use text::go::quote;
use text::json::{self, ValueExt};

impl Call<'_> {
    pub(super) fn get_scale(&mut self, target: &Target) -> Result<Response, Status> {
        let object = self.read(target)?;
        let paths = paths(target)?;
        if target.resource.conventions.custom && at(&object, &paths.spec_replicas).is_null() {
            self.enter(Stage::Convert);
            return Err(Status::internal(&format!(
                "the spec replicas field {} does not exist",
                quote(&paths.spec_replicas)
            )));
        }
        self.respond_as(200, reviews::scale(), &scale_of(&object, paths))
    }

    pub(super) fn write_scale(&mut self, target: &Target) -> Result<Response, Status> {
        let paths = paths(target)?;
        let media_type = if self.info.verb == "patch" { self.patch_body(target)?.1 } else { "" };
        let old = self.load(target)?.ok_or_else(|| target.not_found())?;
        let old_scale = scale_of(&old, paths);
        let mut scale = match media_type {
            "" => self.decode_scale(target)?,
            media::APPLY_PATCH => self.apply_configuration()?,
            _ => {
                let mut owned = old_scale.clone();
                let owners = owners(&old, &paths.spec_replicas);
                if !owners.is_empty() {
                    owned.set_meta("managedFields", owners);
                }
                let mut patched = self.patched(target, reviews::scale(), &owned)?;
                patched.remove_meta("managedFields");
                patched
            }
        };
        if media_type == media::APPLY_PATCH {
            patch::check_type(&scale, "autoscaling/v1", "Scale")?;
            // It is merged into the old Scale, which has the name.
            if scale.name().is_empty() {
                scale.set_meta("name", old.name());
            }
        }
        decode::place_named(target, &mut scale)?;
        if media_type.is_empty() && !scale.uid().is_empty() {
            update::check_uid(target, scale.uid(), old.uid())?;
        }
        self.decoded(&scale);
        self.mutate(target, Some(&mut scale), Some(&old_scale))?;

        let replicas = scale["spec"]["replicas"].as_i64().unwrap_or_default();
        if replicas < 0 && !target.resource.conventions.custom {
            let error = FieldError::invalid(
                Path::new("spec.replicas"),
                replicas,
                "must be greater than or equal to 0",
            );
            return Err(self.invalid("autoscaling", "Scale", &target.name, &[error]));
        }
        let with_replicas = |mut object: Value| {
            *slot(&mut object, &paths.spec_replicas) = replicas.into();
            object
        };
        let mut object = if media_type == media::APPLY_PATCH {
            let mut identity =
                json::object([("apiVersion", old["apiVersion"].clone()), ("kind", old["kind"].clone())]);
            identity.set_meta("name", old.name());
            self.applied(target, Some(&old), &with_replicas(identity))?
        } else {
            let mut object = with_replicas(Value::clone(&old));
            // The Scale has only the managers of the replicas, and an update of what has none is not tracked.
            if object != *old && !owners(&old, &paths.spec_replicas).is_empty() {
                // A Scale omits zero, so scaling to it leaves the replicas without an owner.
                if let (0, Some((parent, name))) = (replicas, paths.spec_replicas.rsplit_once('.')) {
                    slot(&mut object, parent).remove(name);
                }
                self.server.track_owners(target, Some(&old), &mut object);
            }
            with_replicas(object)
        };
        if !scale.resource_version().is_empty() {
            object.set_meta("resourceVersion", scale.resource_version());
        }

        let object = self.prepare_update(target, object, &old)?;
        self.validate(target, &object, Some(&old))?;
        self.admit(target, Some(&scale_of(&object, paths)), Some(&old_scale))?;
        let stored = self.finish_update(target, object, &old)?;
        self.respond_as(200, reviews::scale(), &scale_of(&stored, paths))
    }

    /// To word why a body is no Scale, the server looks that type up, which for a custom resource fails in turn.
    fn decode_scale(&mut self, target: &Target) -> Result<Value, Status> {
        self.decode_body(target, reviews::scale()).map_err(|refusal| {
            if refusal.code != 400 || !target.resource.conventions.custom {
                return refusal;
            }
            let scheme = self.server.release().scheme_of_custom_resources();
            Status::bad_request(format!(
                "no kind is registered for the type v1.Scale in scheme {}",
                quote(scheme)
            ))
        })
    }
}

fn paths(target: &Target) -> Result<&ScalePaths, Status> {
    target.resource.scale.as_ref().ok_or_else(|| target.not_found())
}

fn scale_of(object: &Value, paths: &ScalePaths) -> Value {
    let replicas = |path: &str| at(object, path).as_i64().unwrap_or_default() as i32;
    let mut scale = json::object([
        ("apiVersion", "autoscaling/v1".into()),
        ("kind", "Scale".into()),
        ("spec", json::object([])),
    ]);
    for field in ["name", "namespace", "uid", "resourceVersion", "creationTimestamp"] {
        scale.slot("metadata").copy_field(field, &object["metadata"]);
    }
    if replicas(&paths.spec_replicas) != 0 {
        scale.slot("spec").set("replicas", replicas(&paths.spec_replicas));
    }
    scale.slot("status").set("replicas", replicas(&paths.status_replicas));
    let selector = match paths.label_selector.as_deref().map(|path| at(object, path)) {
        // A ReplicationController's selector is only labels.
        Some(labels @ Value::Object(_)) if object["kind"] == "ReplicationController" => pairs(labels, ","),
        Some(structured @ Value::Object(_)) => selector::LabelSelector::from_json(structured).to_string(),
        text => text.map_or("", Value::text).into(),
    };
    if !selector.is_empty() {
        scale.slot("status").set("selector", selector);
    }
    scale
}

/// The entries of `managedFields` that own the replicas at `path`, as a Scale has them: `ScaleHandler.ToSubresource`.
fn owners(object: &Value, path: &str) -> Vec<Value> {
    let mut owners = Vec::new();
    for entry in object.meta("managedFields").items() {
        if fields(path).fold(&entry["fieldsV1"], |set, field| &set[["f:", field].concat()]).is_object() {
            let mut owner = entry.clone();
            owner.set("apiVersion", "autoscaling/v1");
            owner.set(
                "fieldsV1",
                json::object([("f:spec", json::object([("f:replicas", json::object([]))]))]),
            );
            owners.push(owner);
        }
    }
    owners
}

fn at<'a>(object: &'a Value, path: &str) -> &'a Value {
    fields(path).fold(object, |parent, field| &parent[field])
}

fn slot<'a>(object: &'a mut Value, path: &str) -> &'a mut Value {
    fields(path).fold(object, |parent, field| parent.slot(field))
}

/// The path comes from a CRD, so it may be longer than any object is deep.
fn fields(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').skip(1).take(json::MAX_DEPTH)
}
