//! PUT, and the part of an update that PATCH and `scale` share with it.
//!
//! Mirrors `UpdateResource` of `apiserver/pkg/endpoints/handlers`, `BeforeUpdate` of
//! `apiserver/pkg/registry/rest` and `Store.Update` of `apiserver/pkg/registry/generic/registry`.

use std::sync::Arc;

use serde_json::Value;

use super::route::Target;
use super::{Call, decode, delete};
use crate::kinds::Generation;
use crate::patch::keep_times_if_unchanged;
use api::{FieldError, Meta, Path, Response, Stage, Status};
use text::json::ValueExt;
use text::strconv;

impl Call<'_> {
    pub(super) fn replace(&mut self, target: &Target) -> Result<Response, Status> {
        let mut object = self.decode_body(target, &target.resource)?;
        decode::place_named(target, &mut object)?;
        self.decoded(&object);
        let old = self.load(target)?;
        if !object.uid().is_empty() {
            check_uid(target, object.uid(), old.as_deref().map_or("", Meta::uid))?;
        }
        self.server.track_owners(target, old.as_deref(), &mut object);
        let (code, stored) = match old {
            Some(old) => (200, self.update_object(target, object, &old)?),
            None if target.resource.conventions.create_on_update && target.subresource.is_empty() => {
                self.authorize_create()?;
                object.remove_meta("resourceVersion");
                (201, self.create_object(target, object)?)
            }
            None => return Err(target.not_found()),
        };
        self.respond(code, target, &stored)
    }

    /// Takes a changed object from the Mutate stage to the end.
    pub(super) fn update_object(
        &mut self,
        target: &Target,
        mut object: Value,
        old: &Value,
    ) -> Result<Arc<Value>, Status> {
        self.mutate(target, Some(&mut object), Some(old))?;
        let object = self.prepare_update(target, object, old)?;
        self.validate(target, &object, Some(old))?;
        self.admit(target, Some(&object), Some(old))?;
        self.finish_update(target, object, old)
    }

    /// Checks the resource version, and puts back what this write path may not change.
    pub(super) fn prepare_update(
        &mut self,
        target: &Target,
        mut object: Value,
        old: &Value,
    ) -> Result<Value, Status> {
        self.enter(Stage::Store);
        check_resource_version(target, &object, old)?;
        if target.subresource == "status" {
            keep_all_but_status(target, &mut object, old);
        } else if target.resource.has_status && target.subresource != "approval" {
            object.copy_field("status", old);
        }
        keep_system_fields(object.slot("metadata"), &old["metadata"]);
        target.resource.strategy.prepare(&mut object, &self.server.write(target, Some(old)));
        if target.subresource != "status" && changes_generation(target, &object, old) {
            object.set_meta(
                "generation",
                old.meta("generation").as_i64().unwrap_or_default().saturating_add(1),
            );
        }
        keep_times_if_unchanged(old, &mut object);
        Ok(object)
    }

    /// Stores the object or, if it has just lost its last finalizer, lets its deletion go through.
    pub(super) fn finish_update(
        &mut self,
        target: &Target,
        object: Value,
        old: &Value,
    ) -> Result<Arc<Value>, Status> {
        if old.is_terminating() && !delete::is_held(&target.resource, &object) {
            self.remove(target, &target.key());
            return Ok(Arc::new(object));
        }
        self.save(target, object)
    }
}

/// The UID in the body of a PUT is a precondition.
pub fn check_uid(target: &Target, expected: &str, found: &str) -> Result<(), Status> {
    if expected == found {
        return Ok(());
    }
    let why = format!(
        "StorageError: invalid object, Code: 4, Key: {}, ResourceVersion: 0, AdditionalErrorMsg: Precondition failed: UID in precondition: {expected}, UID in object meta: {found}",
        target.key().etcd_key()
    );
    Err(Status::conflict(&target.resource.group_resource(), &target.name, &why))
}

fn check_resource_version(target: &Target, object: &Value, old: &Value) -> Result<(), Status> {
    let resource = &target.resource;
    match object.resource_version() {
        "" | "0" if resource.conventions.unconditional_update => Ok(()),
        "" | "0" => {
            let error = FieldError::invalid(
                Path::new("metadata.resourceVersion"),
                0,
                "must be specified for an update",
            );
            Err(Status::invalid(&resource.group, &resource.plural, &target.name, &[error]))
        }
        version if version == old.resource_version() => Ok(()),
        version => {
            strconv::parse_uint(version).map_err(Status::unknown)?;
            let why =
                "the object has been modified; please apply your changes to the latest version and try again";
            Err(Status::conflict(&resource.group_resource(), &target.name, why))
        }
    }
}

/// A built-in kind's status path may change metadata too.
fn keep_all_but_status(target: &Target, object: &mut Value, old: &Value) {
    let is_writable = |field: &str| field == "status" || field == "metadata";
    if let Value::Object(fields) = object {
        fields.retain(|field, value| is_writable(field) || old.get(field) == Some(value));
    }
    for (field, value) in old.entries().filter(|(field, _)| !is_writable(field)) {
        if object.get(field).is_none() {
            object.set(field, value.clone());
        }
    }
    if target.resource.conventions.custom {
        let written = std::mem::replace(object.slot("metadata"), old["metadata"].clone());
        object.slot("metadata").copy_field("managedFields", &written);
    }
}

/// What a client can't change is put back silently; what it may only repeat is put back if it was left out.
fn keep_system_fields(metadata: &mut Value, old: &Value) {
    for field in ["generation", "creationTimestamp", "resourceVersion", "selfLink"] {
        metadata.copy_field(field, old);
    }
    if !old["deletionTimestamp"].is_null() {
        metadata.copy_field("deletionTimestamp", old);
    }
    for field in ["uid", "deletionGracePeriodSeconds"] {
        if metadata[field].is_null() {
            metadata.copy_field(field, old);
        }
    }
}

fn changes_generation(target: &Target, object: &Value, old: &Value) -> bool {
    match target.resource.conventions.generation {
        Generation::Untracked => false,
        Generation::ContentOrAnnotations if object.meta("annotations") != old.meta("annotations") => true,
        _ => {
            let is_content = |(key, _): &(&String, &Value)| *key != "metadata";
            object.entries().filter(is_content).ne(old.entries().filter(is_content))
        }
    }
}
