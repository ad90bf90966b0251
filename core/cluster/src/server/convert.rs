//! The Convert stage: between the version that a client speaks and the one that is stored.

use std::sync::Arc;

use serde_json::Value;

use super::Server;
use crate::kinds::{Resource, ResourceRef};
use api::{Notes, Status, split_api_version};
use schema::embedded;
use text::json::ValueExt;

impl Server {
    /// A stored object as `resource` serves it. The CRD may have changed since the write, so the
    /// object is pruned and defaulted again, in the version that it is stored in.
    pub fn served_form(
        &self,
        resource: &ResourceRef,
        stored: Arc<Value>,
        notes: &mut Notes,
    ) -> Result<Arc<Value>, Status> {
        if !resource.conventions.custom {
            return Ok(stored);
        }
        let api_version = stored["apiVersion"].text();
        let stored_as = resource.sibling(split_api_version(api_version).1).ok_or_else(|| {
            Status::unknown(format!("request to convert CR from an invalid group/version: {api_version}"))
        })?;
        let mut object = Arc::unwrap_or_clone(stored);
        if object["kind"] != *resource.kind {
            object.set("kind", resource.kind.as_str());
        }
        prune(stored_as, &mut object)?;
        stored_as.strategy.default(&mut object, &mut Notes::default());
        self.convert(&mut object, stored_as, resource, notes)?;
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
        if from.version == to.version {
            return Ok(());
        }
        self.webhooks.convert(object, to, &self.store, self.now, notes)?;
        object.set("apiVersion", to.api_version());
        to.strategy.decode(object, notes).map(drop).map_err(Status::unknown)
    }
}

fn prune(resource: &Resource, object: &mut Value) -> Result<(), Status> {
    resource.strategy.schema().into_iter().for_each(|schema| embedded::repair(object, schema));
    resource.strategy.decode(object, &mut Notes::default()).map(drop).map_err(Status::unknown)
}
