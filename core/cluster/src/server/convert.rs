//! The Convert stage: between the version that a client speaks and the one that is stored.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver`: `schemaCoercingDecoder` and `schemaCoercingConverter`.

use std::mem::take;
use std::sync::Arc;

use serde_json::Value;

use super::{Call, Server};
use crate::kinds::{Resource, ResourceRef};
use crate::store::Key;
use api::{Detail, Fact, Notes, Outcome, Stage, Status, split_api_version};
use schema::embedded;
use text::json::ValueExt;

/// What became of stored objects on their way to a client.
#[derive(Default)]
pub struct Reading {
    decoding: Notes,
    conversion: Notes,
    /// The first object after pruning and defaulting, if the cluster keeps snapshots.
    decoded: Option<Value>,
    /// Whether any object was of a custom kind. Others are served as they are stored.
    is_custom: bool,
    is_converted: bool,
    /// The stage that could not go on, and the key in etcd of the object that it had.
    failure: Option<(Stage, String)>,
}

impl Reading {
    pub fn new(detail: Detail) -> Self {
        Self { decoding: Notes::new(detail), conversion: Notes::new(detail), ..Self::default() }
    }
}

impl Call<'_> {
    /// Adds the steps that follow the Store stage of a read. `served` is the result, if that is one object.
    pub(super) fn finish_reading(&mut self, served: Option<&Value>) {
        let reading = take(&mut self.reading);
        if !reading.is_custom {
            return;
        }
        self.enter(Stage::Decode);
        self.notes.facts = distinct(reading.decoding.facts);
        self.leave(if self.notes.facts.is_empty() { Outcome::Passed } else { Outcome::Changed });
        if let (Some(decoded), Some(_)) = (&reading.decoded, served) {
            self.snapshot(decoded);
        }
        self.enter(Stage::Convert);
        self.notes.facts = distinct(reading.conversion.facts);
        self.leave(if reading.is_converted { Outcome::Changed } else { Outcome::Passed });
        if let Some(served) = served {
            self.snapshot(served);
        }
    }

    /// If the request is refused because a stored object can't be served, enters the stage that could not.
    pub(super) fn enter_failed_reading(&mut self) {
        let Some((stage, key)) = self.reading.failure.take() else { return };
        if !self.has_passed(Stage::Store) {
            self.enter(Stage::Store);
            self.pass(Fact::Read { key });
        }
        self.enter(stage);
        self.notes.facts = distinct(take(&mut self.reading.conversion.facts));
    }
}

impl Server {
    /// A stored object as `resource` serves it.
    pub fn served_form(&self, resource: &ResourceRef, stored: &Arc<Value>) -> Result<Arc<Value>, Status> {
        self.read_as(resource, stored, &mut Reading::default())
    }

    /// As [`Self::served_form`], for the trace. The CRD may have changed since the write, so the object is pruned and
    /// defaulted again, in the version that it is stored in.
    pub(super) fn read_as(
        &self,
        resource: &ResourceRef,
        stored: &Arc<Value>,
        reading: &mut Reading,
    ) -> Result<Arc<Value>, Status> {
        if resource.strategy.storage().is_some() {
            let mut object = Value::clone(stored);
            resource.strategy.convert_from_stored(&mut object);
            return Ok(Arc::new(object));
        }
        if !resource.conventions.custom {
            return Ok(stored.clone());
        }
        reading.is_custom = true;
        let failure = |stage| Some((stage, Key::of(&resource.group_resource(), stored).etcd_key()));
        let api_version = stored["apiVersion"].text();
        let Some(stored_as) = resource.sibling(split_api_version(api_version).1) else {
            reading.failure = failure(Stage::Convert);
            return Err(Status::unknown(format!(
                "request to convert CR from an invalid group/version: {api_version}"
            )));
        };
        let mut object = Value::clone(stored);
        if object["kind"] != *resource.kind {
            object.set("kind", resource.kind.as_str());
        }
        if let Some(schema) = stored_as.strategy.schema() {
            embedded::repair(&mut object, schema);
        }
        if let Err(why) = stored_as.strategy.decode(&mut object, &mut reading.decoding) {
            reading.failure = failure(Stage::Decode);
            return Err(Status::unknown(why));
        }
        stored_as.strategy.default(&mut object, &mut reading.decoding);
        if reading.decoding.detail == Detail::Snapshots && reading.decoded.is_none() {
            reading.decoded = Some(object.clone());
        }
        reading.is_converted |= stored_as.version != resource.version;
        if let Err(refusal) = self.convert(&mut object, stored_as, resource, &mut reading.conversion) {
            if self.line.lacks_conversion() {
                // This try will be undone. It goes on with a placeholder, to ask for a whole list's conversions at once.
                return Ok(stored.clone());
            }
            reading.failure = failure(Stage::Convert);
            return Err(refusal);
        }
        Ok(Arc::new(object))
    }

    /// Converts an object, and prunes what the new version has no field for.
    pub fn convert(
        &self,
        object: &mut Value,
        from: &Resource,
        to: &Resource,
        notes: &mut Notes,
    ) -> Result<(), Status> {
        self.change_version(object, from, to, notes)?;
        if to.conventions.custom && from.version != to.version {
            to.strategy.decode(object, notes).map_err(Status::unknown)?;
        }
        Ok(())
    }

    pub(super) fn change_version(
        &self,
        object: &mut Value,
        from: &Resource,
        to: &Resource,
        notes: &mut Notes,
    ) -> Result<(), Status> {
        if from.version == to.version {
            return Ok(());
        }
        if !to.conventions.custom {
            from.strategy.convert_to_stored(object);
            to.strategy.convert_from_stored(object);
            return Ok(());
        }
        self.webhooks.convert(object, to, self, self.now, notes)?;
        object.set("apiVersion", to.api_version());
        notes.add(|| Fact::Converted { from: from.version.clone(), to: to.version.clone() });
        Ok(())
    }
}

/// The objects of a list mostly meet the same fate.
fn distinct(facts: Vec<Fact>) -> Vec<Fact> {
    let mut kept = Vec::new();
    for fact in facts {
        if !kept.contains(&fact) {
            kept.push(fact);
        }
    }
    kept
}
