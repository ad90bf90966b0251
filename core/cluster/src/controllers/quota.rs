//! Keeps the status of each ResourceQuota current.
//!
//! Mirrors `syncResourceQuota` of `k8s.io/kubernetes/pkg/controller/resourcequota`.

use super::{Client, Controller, Item, Queue};
use crate::admission::quota::counted_resource;
use crate::server::Server;
use crate::store::{Change, Key};
use api::{GroupResource, Status};
use text::json::{self, ValueExt};

#[derive(Clone)]
pub struct QuotaCounter;

impl Controller for QuotaCounter {
    fn name(&self) -> &'static str {
        "resourcequota-controller"
    }

    fn wake(&mut self, change: &Change, server: &Server, queue: &mut Queue) {
        let namespace = change.key.namespace();
        let alters_a_count = change.old.is_none() || change.new.is_none();
        if !namespace.is_empty() && (alters_a_count || change.key.is("", "resourcequotas")) {
            for quota in server.store.list("", "resourcequotas", namespace) {
                queue.add(Key::of(&GroupResource::new("", "resourcequotas"), quota));
            }
        }
    }

    fn reconcile(&mut self, Item { key, .. }: &Item, client: &mut Client) -> Result<(), Status> {
        let Some(quota) = client.cached(key) else { return Ok(()) };
        let mut status = json::object([]);
        for (entry, hard) in quota["spec"]["hard"].entries() {
            let count =
                |counted: GroupResource| client.server().store.census(&counted, key.namespace()).objects;
            status.slot("hard").set(entry, hard.clone());
            status.slot("used").set(entry, counted_resource(entry).map_or(0, count).to_string());
        }
        if status == quota["status"] {
            return Ok(());
        }
        let mut quota = (*quota).clone();
        quota.set("status", status);
        client.update(key, "status", &quota)
    }
}
