//! Watches. A watch is a cursor into the store's changes, so a slow one holds nobody up.
//!
//! Mirrors `apiserver/pkg/endpoints/handlers`: `serveWatchHandler`.

use std::sync::Arc;

use serde_json::Value;

use super::convert::Reading;
use super::encode::{Encoder, Headers};
use super::list::Filter;
use super::list_options::{self, ListOptions, Purpose};
use super::route::Target;
use super::{Call, Server};
use crate::kinds::ResourceRef;
use crate::store::{Change, Expired};
use api::{Fact, Meta, Response, Stage, Status, media};
use text::json;
use text::time::Time;

/// An open watch. Polling it gives the events that have happened since the last poll.
#[derive(Clone)]
pub struct Watch {
    resource: ResourceRef,
    namespace: String,
    filter: Filter,
    encoder: Encoder,
    /// The last revision that was looked at.
    revision: u64,
    events: Vec<String>,
    deadline: Option<Time>,
    next_bookmark: Option<Time>,
    closed: bool,
}

const BOOKMARK_INTERVAL_MS: i64 = 60_000;

impl Call<'_> {
    pub(super) fn open_watch(&mut self, target: &Target) -> Result<Response, Status> {
        let (query, now) = (self.info.query.clone(), self.server.now);
        let options = ListOptions::parse(&query, Purpose::Watch)?;
        let from = list_options::start_version(&query)?;
        let initial_events = query.flag("sendInitialEvents");
        let timeout = Some(options.timeout_seconds).filter(|&seconds| seconds > 0);
        let mut watch = Watch {
            resource: target.resource.clone(),
            namespace: target.namespace.clone(),
            filter: Filter::parse(&self.info, target, self.server.release())?,
            encoder: Encoder::negotiate(self.request, &query)?,
            revision: from.unwrap_or(self.server.store.revision()),
            events: Vec::new(),
            deadline: timeout.map(|seconds| now.plus(seconds.saturating_mul(1000))),
            next_bookmark: (query.flag("allowWatchBookmarks") == Some(true))
                .then(|| now.plus(BOOKMARK_INTERVAL_MS)),
            closed: false,
        };
        if initial_events.unwrap_or(from.is_none()) {
            watch.send_current_state(self.server, &mut self.reading)?;
        }
        if initial_events == Some(true) && watch.next_bookmark.is_some() {
            watch.bookmark(Some(json::object([("k8s.io/initial-events-end", "true".into())])), now);
        }
        self.enter(Stage::Notify);
        self.pass(Fact::Watching { revision: watch.revision });
        self.watch = Some(watch);
        Ok(Response::new(200, media::JSON, String::new()))
    }
}

impl Watch {
    /// Whether it has ended: by its timeout, by an error event, or because its CRD changed.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub(crate) fn deadline(&self) -> Option<Time> {
        self.deadline
    }

    /// The new events, each a line of JSON.
    pub(crate) fn poll(&mut self, server: &Server) -> Vec<String> {
        if !self.closed {
            if let Err(status) = self.catch_up(server) {
                self.events.push(format!(r#"{{"type":"ERROR","object":{}}}"#, status.encode()));
                self.closed = true;
            } else if self.next_bookmark.is_some_and(|due| due <= server.now) {
                self.next_bookmark = Some(server.now.plus(BOOKMARK_INTERVAL_MS));
                self.bookmark(None, server.now);
            }
            let resource = &self.resource;
            let current = server.registry.get(&resource.group, &resource.version, &resource.plural);
            self.closed |= current.is_none_or(|current| !current.is_same_definition(resource));
            self.closed |= self.deadline.is_some_and(|deadline| deadline <= server.now);
        }
        std::mem::take(&mut self.events)
    }

    fn send_current_state(&mut self, server: &Server, reading: &mut Reading) -> Result<(), Status> {
        self.revision = server.store.revision();
        let resource = self.resource.clone();
        for stored in server.store.list(&resource.group, &resource.plural, &self.namespace) {
            if let Some(object) = self.seen(server, Some(stored), reading)? {
                self.send("ADDED", &object, server.now);
            }
        }
        Ok(())
    }

    fn catch_up(&mut self, server: &Server) -> Result<(), Status> {
        let too_old = |Expired { oldest }| {
            Status::new(410, "Expired", format!("too old resource version: {} ({oldest})", self.revision))
        };
        for change in server.store.changes_after(self.revision).map_err(too_old)? {
            self.revision = change.revision;
            let key = &change.key;
            if self.resource.stores_under(&key.resource)
                && (self.namespace.is_empty() || self.namespace == key.namespace())
            {
                self.report(server, change)?;
            }
        }
        Ok(())
    }

    /// An object that enters or leaves the selection counts as added or deleted.
    fn report(&mut self, server: &Server, change: &Change) -> Result<(), Status> {
        let old = self.seen(server, change.old.as_ref(), &mut Reading::default())?;
        let new = self.seen(server, change.new.as_ref(), &mut Reading::default())?;
        match (old, new) {
            (None, None) => {}
            (None, Some(new)) => self.send("ADDED", &new, server.now),
            (Some(_), Some(new)) => self.send("MODIFIED", &new, server.now),
            (Some(old), None) => {
                let mut last = Arc::unwrap_or_clone(old);
                last.set_meta("resourceVersion", change.revision.to_string());
                self.send("DELETED", &last, server.now);
            }
        }
        Ok(())
    }

    /// A stored object as this watch sees it, if it does.
    fn seen(
        &self,
        server: &Server,
        stored: Option<&Arc<Value>>,
        reading: &mut Reading,
    ) -> Result<Option<Arc<Value>>, Status> {
        let Some(stored) = stored.filter(|stored| self.filter.may_match(stored)) else { return Ok(None) };
        let object = server.read_as(&self.resource, stored, reading)?;
        Ok(Some(object).filter(|object| self.filter.matches(&self.resource, object)))
    }

    fn bookmark(&mut self, annotations: Option<Value>, now: Time) {
        let mut object = json::object([
            ("apiVersion", self.resource.api_version().into()),
            ("kind", self.resource.kind.as_str().into()),
        ]);
        object.set_meta("resourceVersion", self.revision.to_string());
        if let Some(annotations) = annotations {
            object.set_meta("annotations", annotations);
        }
        self.send("BOOKMARK", &object, now);
    }

    fn send(&mut self, event_type: &str, object: &Value, now: Time) {
        let object = self.encoder.object(&self.resource, object, now);
        self.encoder.headers = Headers::AlreadySent;
        self.events.push(format!(r#"{{"type":"{event_type}","object":{object}}}"#));
    }
}
