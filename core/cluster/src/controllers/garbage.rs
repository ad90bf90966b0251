//! The garbage collector: dependents follow their owners, in the background, in the foreground, or not at all.
//!
//! Mirrors `attemptToDeleteItem` of `k8s.io/kubernetes/pkg/controller/garbagecollector`.

use std::sync::Arc;

use serde_json::Value;

use super::{Client, Controller, Item, Queue};
use crate::server::Server;
use crate::store::{Change, Key, Store};
use api::meta::{FOREGROUND_FINALIZER, ORPHAN_FINALIZER};
use api::{Meta, Status};
use text::json::ValueExt;

#[derive(Clone)]
pub struct GarbageCollector;

/// What an owner reference leads to.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Alive,
    /// Being deleted in the foreground.
    Waiting,
    Gone,
    /// Of a kind that isn't served, or in a namespace that the dependent can't name.
    Unknown,
}

impl Controller for GarbageCollector {
    fn name(&self) -> &'static str {
        "garbage-collector"
    }

    fn wake(&mut self, change: &Change, server: &Server, queue: &mut Queue) {
        let object = change.object();
        // Dependents come first, as upstream: an owner that has lost its foreground finalizer keeps them.
        if change.new.is_none() || is_waiting(object) {
            for (key, _) in server.store.dependents(object.uid()) {
                queue.add(key.clone());
            }
        }
        if change.new.is_some() && (!object.owners().is_empty() || object.is_terminating()) {
            queue.add(change.key.clone());
        }
        for reference in change.old.iter().flat_map(|old| old.owners()) {
            if let Some((key, _)) =
                look_up(server, reference, object).filter(|(_, owner)| owner.is_some_and(is_waiting))
            {
                queue.add(key);
            }
        }
    }

    fn reconcile(&mut self, Item { key, .. }: &Item, client: &mut Client) -> Result<(), Status> {
        let Some(object) = client.cached(key) else { return Ok(()) };
        if !object.is_terminating() {
            return follow_owners(key, &object, client);
        }
        if object.has_finalizer(ORPHAN_FINALIZER) {
            for (dependent, _) in dependents(&client.server().store, &object) {
                client.retain_in_metadata(&dependent, "ownerReferences", &|owner| {
                    owner["uid"] != object.uid()
                })?;
            }
            return client.retain_in_metadata(key, "finalizers", &|name| name != ORPHAN_FINALIZER);
        }
        let blocks = |dependent: &Value| {
            dependent
                .owners()
                .iter()
                .any(|owner| owner["uid"] == object.uid() && owner["blockOwnerDeletion"] == true)
        };
        if is_waiting(&object)
            && !client.server().store.dependents(object.uid()).any(|(_, dependent)| blocks(dependent))
        {
            return client.retain_in_metadata(key, "finalizers", &|name| name != FOREGROUND_FINALIZER);
        }
        Ok(())
    }
}

/// Deletes an object that no living owner keeps, or else drops its references to the others.
fn follow_owners(key: &Key, object: &Value, client: &mut Client) -> Result<(), Status> {
    let state = |reference: &Value| match look_up(client.server(), reference, object) {
        None => Owner::Unknown,
        Some((_, None)) => Owner::Gone,
        Some((_, Some(owner))) if is_waiting(owner) => Owner::Waiting,
        Some(_) => Owner::Alive,
    };
    let states: Vec<Owner> = object.owners().iter().map(state).collect();
    if states.contains(&Owner::Unknown) {
        // Its CRD may yet come.
        client.requeue_after(30_000);
        return Ok(());
    }
    if states.contains(&Owner::Alive) || states.is_empty() {
        let is_alive = |reference: &Value| {
            object.owners().iter().zip(&states).any(|(r, s)| r == reference && *s == Owner::Alive)
        };
        return client.retain_in_metadata(key, "ownerReferences", &is_alive);
    }

    let own = dependents(&client.server().store, object);
    let policy = if states.contains(&Owner::Waiting) && !own.is_empty() {
        if own.iter().any(|(_, dependent)| is_waiting(dependent)) {
            unblock_owners(key, object, client)?;
        }
        "Foreground"
    } else if object.has_finalizer(ORPHAN_FINALIZER) {
        "Orphan"
    } else if object.has_finalizer(FOREGROUND_FINALIZER) {
        "Foreground"
    } else {
        "Background"
    };
    client.delete(key, policy)
}

/// Breaks a cycle of objects that would each wait for the other.
fn unblock_owners(key: &Key, object: &Value, client: &mut Client) -> Result<(), Status> {
    let mut owners = object.owners().to_vec();
    owners
        .iter_mut()
        .filter(|owner| owner["blockOwnerDeletion"] == true)
        .for_each(|owner| owner.set("blockOwnerDeletion", false));
    let mut patch = Value::Null;
    patch.set_meta("ownerReferences", owners);
    client.merge_patch(key, "", &patch)
}

/// Where a reference points, and the owner if it is there with the right UID.
fn look_up<'a>(server: &'a Server, reference: &Value, dependent: &Value) -> Option<(Key, Option<&'a Value>)> {
    let resource = server.registry.find_kind(reference["apiVersion"].text(), reference["kind"].text())?;
    let namespace = if resource.is_namespaced() {
        Some(dependent.namespace()).filter(|name| !name.is_empty())?
    } else {
        ""
    };
    let key = Key::new(&resource.stored_as(), namespace, reference["name"].text());
    let owner = server.store.get(&key).map(Arc::as_ref).filter(|owner| reference["uid"] == owner.uid());
    Some((key, owner))
}

fn dependents(store: &Store, owner: &Value) -> Vec<(Key, Arc<Value>)> {
    store.dependents(owner.uid()).map(|(key, object)| (key.clone(), object.clone())).collect()
}

fn is_waiting(object: &Value) -> bool {
    object.is_terminating() && object.has_finalizer(FOREGROUND_FINALIZER)
}
