//! What a controller has of the cluster during one reconcile.

use std::sync::Arc;

use serde_json::Value;

use super::errand::Courier;
use crate::server::{Origin, Server};
use crate::store::Key;
use api::{Meta, Request, Response, Status, media};
use text::json;

pub struct Client<'a> {
    server: &'a mut Server,
    origin: Origin<'a>,
    requeue_after: Option<i64>,
    pub(super) courier: Courier,
}

impl<'a> Client<'a> {
    pub(super) fn new(server: &'a mut Server, origin: Origin<'a>) -> Self {
        Self { server, origin, requeue_after: None, courier: Courier::default() }
    }

    /// For the store, the registry and the clock.
    pub fn server(&self) -> &Server {
        self.server
    }

    /// An object as it is stored.
    pub fn cached(&self, key: &Key) -> Option<Arc<Value>> {
        self.server.store.get(key).cloned()
    }

    /// Sends a request as the controller manager, unless it has a `User-Agent` or impersonates.
    pub fn send(&mut self, request: Request) -> Result<Response, Status> {
        let request = request.with_header("User-Agent", "kube-controller-manager/v1.34.3");
        let Some(response) = self.courier.send(request, self.server, self.origin) else {
            return Err(Status::unknown("the reconcile waits for a webhook".into()));
        };
        if response.is_success() {
            return Ok(response);
        }
        let plain = || Status::new(response.status, "", response.body.trim_end().into());
        Err(Status::from_json(&response.json()).unwrap_or_else(plain))
    }

    /// A request for the object or, with a key that has no name, for the collection.
    pub fn request(&self, method: &str, key: &Key, subresource: &str) -> Result<Request, Status> {
        let resource = self.server.registry.any_version(&key.resource);
        let path = resource
            .ok_or_else(|| Status::not_found(&key.resource, key.name()))?
            .path(key.namespace(), key.name());
        let separator = if subresource.is_empty() { "" } else { "/" };
        Ok(Request::new(method, &[&path, separator, subresource].concat()))
    }

    pub fn create(&mut self, collection: &Key, object: &Value) -> Result<(), Status> {
        self.send(self.request("POST", collection, "")?.with_json(media::JSON, object)).map(drop)
    }

    pub fn update(&mut self, key: &Key, subresource: &str, object: &Value) -> Result<(), Status> {
        self.send(self.request("PUT", key, subresource)?.with_json(media::JSON, object)).map(drop)
    }

    pub fn merge_patch(&mut self, key: &Key, subresource: &str, patch: &Value) -> Result<(), Status> {
        self.send(self.request("PATCH", key, subresource)?.with_json(media::MERGE_PATCH, patch)).map(drop)
    }

    /// Deletes an object, or a collection, with a `propagationPolicy`.
    pub fn delete(&mut self, key: &Key, policy: &str) -> Result<(), Status> {
        let request = self.request("DELETE", key, "")?.with_header("Accept", media::METADATA);
        self.send(request.with_query("propagationPolicy", policy)).map(drop)
    }

    /// Takes an object out of the store, without a request.
    pub fn erase(&mut self, key: &Key) {
        self.server.store.delete(key);
    }

    /// Keeps those items of the list `field` in the object's metadata that `keep` accepts.
    pub fn retain_in_metadata(
        &mut self,
        key: &Key,
        field: &str,
        keep: &dyn Fn(&Value) -> bool,
    ) -> Result<(), Status> {
        let Some(object) = self.cached(key) else { return Ok(()) };
        let all = json::ValueExt::items(object.meta(field));
        let kept: Vec<Value> = all.iter().filter(|item| keep(item)).cloned().collect();
        if kept.len() == all.len() {
            return Ok(());
        }
        let mut patch = Value::Null;
        patch.set_meta(field, Some(kept).filter(|kept| !kept.is_empty()));
        self.merge_patch(key, "", &patch)
    }

    /// Adds a line to the log of the operator with that UID.
    pub fn log(&mut self, uid: &str, line: String) {
        if !self.courier.is_stopped() {
            self.server.log(uid, line);
        }
    }

    /// Asks for another reconcile of this item in so many milliseconds. The earliest wish counts.
    pub fn requeue_after(&mut self, millis: i64) {
        self.requeue_after = Some(self.requeue_after.map_or(millis, |earlier| earlier.min(millis)).max(1));
    }

    pub(super) fn requeue_delay(&self) -> Option<i64> {
        self.requeue_after
    }
}
