//! The Store and Notify stages: reading and writing etcd.
//!
//! Mirrors `apiserver/pkg/storage/etcd3`: `Create`, `GuaranteedUpdate` and `Delete`.

use std::sync::Arc;

use api::trace::EventType;
use serde_json::Value;

use super::convert::Reading;
use super::route::Target;
use super::unreadable::Unreadable;
use super::{Call, Server};
use crate::admission::webhook::Webhooks;
use crate::kinds::{Registry, crd, defined_by};
use crate::store::Key;
use api::{Fact, GroupResource, Meta, Outcome, Stage, Status};
use text::json;

/// etcd takes 1.5 MiB a request, of which its own framing needs a little.
const MAX_OBJECT_BYTES: usize = 1_572_750;
/// Beyond this the etcd client refuses before etcd can.
const MAX_MESSAGE_BYTES: usize = 2_097_152;

impl Call<'_> {
    /// The object that the path names, in the path's version.
    pub(super) fn load(&mut self, target: &Target) -> Result<Option<Arc<Value>>, Status> {
        self.enter(Stage::Store);
        if let Some(stored) = self.server.store.get(&target.key()) {
            let found = self.server.read_as(&target.resource, stored, &mut self.reading).map_err(|refusal| {
                let unreadable = Unreadable::new(&target.key(), stored, &refusal);
                match self.info.verb.as_str() {
                    _ if !self.server.release().names_unreadable_objects() => refusal,
                    "update" | "patch" => unreadable.in_write(),
                    _ => unreadable.in_read(),
                }
            });
            self.found = Some(found?);
            self.server.line.require_conversions()?;
        }
        Ok(self.found.clone())
    }

    /// Takes a request for one object from the Store stage to the end.
    pub(super) fn read(&mut self, target: &Target) -> Result<Arc<Value>, Status> {
        let object = self.load(target)?.ok_or_else(|| target.not_found())?;
        let key = target.key();
        self.pass(Fact::Read { key: key.etcd_key() });
        if let Some(stored) = self.server.store.get(&key).cloned() {
            self.snapshot(&stored);
        }
        self.finish_reading(Some(&object));
        Ok(object)
    }

    /// Stores a new object, and returns it as a read would.
    pub(super) fn insert(&mut self, target: &Target, object: Value) -> Result<Arc<Value>, Status> {
        self.enter(Stage::Store);
        if !matches!(object.resource_version(), "" | "0") && !target.options.dry_run {
            return Err(Status::unknown("resourceVersion should not be set on objects to be created".into()));
        }
        let resource = target.resource.group_resource();
        let Some(existing) = self.server.store.get(&Key::of(&target.resource.stored_as(), &object)) else {
            return self.save(target, object);
        };
        let mut refusal = Status::already_exists(&resource, object.name());
        if existing.is_terminating() {
            refusal.message.insert_str(0, "object is being deleted: ");
        }
        Err(refusal)
    }

    /// Stores an object unless that would change nothing, and returns it as a read would.
    pub(super) fn save(&mut self, target: &Target, mut object: Value) -> Result<Arc<Value>, Status> {
        let resource = &target.resource;
        self.enter(Stage::Convert);
        self.server.line.require_conversions()?;
        let storage = resource.sibling(&resource.storage_version).unwrap_or(resource);
        self.server.convert(&mut object, resource, storage, &mut self.notes)?;
        // What has just passed validation can be read again, unless it must be converted back.
        if self.discards_result(target) && storage.version == resource.version {
            return Ok(Arc::new(object));
        }
        resource.strategy.convert_to_stored(&mut object);
        json::settle_numbers(&mut object);
        self.leave(if storage.version == resource.version { Outcome::Passed } else { Outcome::Changed });
        self.snapshot(&object);

        self.enter(Stage::Store);
        let key = Key::of(&resource.stored_as(), &object);
        let stored = if target.options.dry_run {
            self.pass(Fact::DryRun);
            Arc::new(object)
        } else if self.server.store.get(&key).is_some_and(|stored| **stored == object) {
            self.pass(Fact::Unchanged);
            Arc::new(object)
        } else {
            fit_in_etcd(&mut object)?;
            self.commit(key, Some(object)).unwrap_or_default()
        };
        self.reading = Reading::new(self.server.detail);
        self.server.read_as(resource, &stored, &mut self.reading)
    }

    pub(super) fn remove(&mut self, target: &Target, key: &Key) {
        self.enter(Stage::Store);
        if target.options.dry_run {
            self.pass(Fact::DryRun);
        } else {
            self.commit(key.clone(), None);
        }
    }

    fn commit(&mut self, key: Key, object: Option<Value>) -> Option<Arc<Value>> {
        let event = match (self.server.store.get(&key), &object) {
            (_, None) => EventType::Deleted,
            (None, _) => EventType::Added,
            _ => EventType::Modified,
        };
        self.record(Fact::Stored { key: key.etcd_key(), event });
        let subject = object.as_ref().or(self.server.store.get(&key).map(Arc::as_ref));
        let defined = subject.filter(|_| is_crd(&key.resource)).map(defined_by);
        let before = routes(&self.server.registry, defined.as_ref());
        let written = key.clone();
        let old = self.server.store.get(&key).cloned();
        let stored = self.server.put(key, object);
        let after = routes(&self.server.registry, defined.as_ref());
        for path in after.iter().filter(|path| !before.contains(path)) {
            self.record(Fact::Served { path: path.clone() });
        }
        for path in before.iter().filter(|path| !after.contains(path)) {
            self.record(Fact::Unserved { path: path.clone() });
        }
        self.leave(Outcome::Changed);
        if let Some(stored) = &stored {
            self.snapshot(stored);
        }
        self.enter(Stage::Notify);
        self.record(Fact::Notified { event, revision: self.server.store.revision() });
        self.leave(Outcome::Changed);
        self.server.aggregate_after(&written, old.as_deref());
        stored
    }
}

impl Server {
    /// Writes or deletes an object, past all checks, and brings what is derived from it up to date.
    pub(super) fn put(&mut self, key: Key, object: Option<Value>) -> Option<Arc<Value>> {
        let old = self.store.get(&key).cloned();
        let new = object.map(|object| self.store.put(key.clone(), object));
        if new.is_none() {
            self.store.delete(&key);
        }
        self.refresh_for(&key, old.as_deref(), new.as_ref());
        new
    }

    /// Brings up to date what is compiled from an object that has changed.
    pub(super) fn refresh_for(&mut self, key: &Key, old: Option<&Value>, new: Option<&Arc<Value>>) {
        if is_crd(&key.resource) {
            self.registry.update(old, new);
        }
        self.policies.follow(key, old, new);
        self.mutating_policies.follow(key, old, new);
        if Webhooks::depend_on(key) {
            self.webhooks.follow(key, new, self.registry.release());
        }
    }
}

fn is_crd(resource: &GroupResource) -> bool {
    resource.group == crd::GROUP
}

/// Each path at which a resource is served.
fn routes(registry: &Registry, resource: Option<&GroupResource>) -> Vec<String> {
    let served = resource.into_iter().flat_map(|resource| registry.versions(resource)).filter(|v| v.served);
    served.map(|version| version.path("{namespace}", "")).collect()
}

/// An object that is too large gets a second chance without its `managedFields`.
fn fit_in_etcd(object: &mut Value) -> Result<(), Status> {
    if json::length_bound(object) <= MAX_OBJECT_BYTES || json::to_string(object).len() <= MAX_OBJECT_BYTES {
        return Ok(());
    }
    object.remove_meta("managedFields");
    let size = json::to_string(object).len();
    if size > MAX_MESSAGE_BYTES {
        return Err(Status::unknown(format!(
            "rpc error: code = ResourceExhausted desc = trying to send message larger than max ({size} vs. {MAX_MESSAGE_BYTES})"
        )));
    }
    if size > MAX_OBJECT_BYTES {
        return Err(Status::unknown("etcdserver: request is too large".into()));
    }
    Ok(())
}
