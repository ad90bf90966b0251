//! An Event lasts for an hour after its last write, as under etcd's lease.

use super::{Client, Controller, Item, Queue};
use crate::server::Server;
use crate::store::Change;
use api::{Meta, Status};
use text::json::ValueExt;
use text::time::Time;

const TTL_MS: i64 = 3_600_000;

#[derive(Clone)]
pub struct EventExpiry;

impl Controller for EventExpiry {
    fn name(&self) -> &'static str {
        "event-ttl"
    }

    fn wake(&mut self, change: &Change, _: &Server, queue: &mut Queue) {
        if change.key.is("", "events") {
            queue.add(change.key.clone());
        }
    }

    fn reconcile(&mut self, Item { key, .. }: &Item, client: &mut Client) -> Result<(), Status> {
        let Some(event) = client.cached(key) else { return Ok(()) };
        let writes = event.meta("managedFields").items().iter().map(|entry| &entry["time"]);
        let last =
            writes.chain([event.meta("creationTimestamp")]).filter_map(|time| Time::parse(time.text())).max();
        match last.unwrap_or_default().plus(TTL_MS).0 - client.server().now.0 {
            ..=0 => client.erase(key),
            left => client.requeue_after(left),
        }
        Ok(())
    }
}
