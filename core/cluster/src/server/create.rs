//! POST.
//!
//! Mirrors `createHandler` of `apiserver/pkg/endpoints/handlers`, `BeforeCreate` of
//! `apiserver/pkg/registry/rest` and `Store.Create` of `apiserver/pkg/registry/generic/registry`.

use std::sync::Arc;

use serde_json::Value;

use super::route::Target;
use super::{Call, decode};
use crate::kinds::{Generation, policy};
use api::{Meta, Response, Status};
use text::json::ValueExt;

const IDENTITY_FIELDS: [&str; 3] = ["uid", "creationTimestamp", "selfLink"];
const DELETION_FIELDS: [&str; 2] = ["deletionTimestamp", "deletionGracePeriodSeconds"];

impl Call<'_> {
    pub(super) fn create(&mut self, target: &Target) -> Result<Response, Status> {
        let mut object = self.decode_body(target, &target.resource)?;
        decode::place(target, &mut object)?;
        wipe(&mut object, &IDENTITY_FIELDS);
        wipe(&mut object, &DELETION_FIELDS);
        if self.can_owners_matter(target, &object) {
            self.server.track_owners(target, None, &mut object);
        }
        self.decoded(&object);
        let created = self.create_object(target, object)?;
        self.respond(201, target, &created)
    }

    /// A verdict depends on `managedFields` only if the client has sent some, or a policy or a webhook reads them.
    fn can_owners_matter(&self, target: &Target, object: &Value) -> bool {
        !self.discards_result(target)
            || !object.meta("managedFields").is_null()
            || self.server.store.has_group(policy::GROUP)
    }

    /// Takes a new object from the Mutate stage to the end.
    pub(super) fn create_object(&mut self, target: &Target, mut object: Value) -> Result<Arc<Value>, Status> {
        // A POST has lost all of them already.
        wipe(&mut object, &IDENTITY_FIELDS);
        if self.server.release().wipes_system_fields_on_every_create() {
            wipe(&mut object, &DELETION_FIELDS);
        }
        self.mutate(target, Some(&mut object), None)?;

        let resource = &target.resource;
        object.set_meta("uid", self.server.random.uid());
        object.set_meta("creationTimestamp", self.server.now.to_string());
        if object.name().is_empty() && !object.meta("generateName").text().is_empty() {
            let name = self.generate_name(target, object.meta("generateName").text());
            object.set_meta("name", name);
        }
        if resource.has_status && !resource.conventions.creates_with_status {
            object.remove("status");
        }
        if resource.conventions.generation != Generation::Untracked {
            object.set_meta("generation", 1);
        }
        resource.strategy.prepare(&mut object, &self.server.write(target, None));

        self.validate(target, &object, None)?;
        self.admit(target, Some(&object), None)?;
        self.insert(target, object)
    }

    fn generate_name(&mut self, target: &Target, prefix: &str) -> String {
        const ATTEMPTS: usize = 8;
        let (server, resource) = (&mut *self.server, &target.resource);
        let mut candidates = (0..ATTEMPTS).map(|_| server.random.name(prefix));
        let is_free = |name: &String| {
            server.store.find(&resource.group, &resource.plural, &target.namespace, name).is_none()
        };
        candidates.find(is_free).unwrap_or_default()
    }
}

fn wipe(object: &mut Value, fields: &[&str]) {
    for field in fields {
        object.remove_meta(field);
    }
}
