//! Watches. A watch is a cursor into the store's changes, so a slow one holds nobody up.
//!
//! Mirrors `apiserver/pkg/endpoints/handlers`: `serveWatchHandler`.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::Value;

use super::convert::Reading;
use super::encode::{Encoder, Headers};
use super::list::Filter;
use super::list_options::{self, ListOptions, Purpose};
use super::route::Target;
use super::{Call, Server};
use crate::kinds::ResourceRef;
use crate::store::{Change, Cursor, Expired};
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
    cursor: Arc<Cursor>,
    /// Encoded, and not yet handed over.
    events: VecDeque<String>,
    event_bytes: usize,
    deadline: Option<Time>,
    next_bookmark: Option<Time>,
    closed: bool,
}

const BOOKMARK_INTERVAL_MS: i64 = 60_000;
/// One poll ends with the event that reaches this size.
const BATCH_BYTES: usize = 1 << 20;

impl Call<'_> {
    pub(super) fn open_watch(&mut self, target: &Target) -> Result<Response, Status> {
        let (query, now) = (self.info.query.clone(), self.server.now);
        let options = ListOptions::parse(&query, Purpose::Watch)?;
        let from = list_options::start_version(&query)?;
        let initial_events = query.flag("sendInitialEvents");
        let timeout = Some(options.timeout_seconds).filter(|&seconds| seconds > 0);
        let filter = self.filter(target)?;
        let store = &self.server.store;
        let mut watch = Watch {
            resource: target.resource.clone(),
            namespace: target.namespace.clone(),
            filter,
            encoder: Encoder::negotiate(self.request, &query)?,
            cursor: store.cursor(target.resource.stored_as(), from.unwrap_or(store.revision())),
            events: VecDeque::new(),
            event_bytes: 0,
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
        self.pass(Fact::Watching { revision: watch.cursor.revision });
        self.watch = Some(watch);
        Ok(Response::new(200, media::JSON, String::new()))
    }
}

impl Watch {
    /// Whether it has ended: by its timeout, by an error event, or because its CRD changed.
    pub fn is_closed(&self) -> bool {
        self.closed && self.events.is_empty()
    }

    pub(crate) fn is_converted_by_webhook(&self) -> bool {
        self.resource.strategy.conversion().is_some_and(|conversion| conversion.is_by_webhook())
    }

    pub(crate) fn deadline(&self) -> Option<Time> {
        self.deadline
    }

    /// The next batch of events, each a line of JSON. It is empty once the watch has caught up.
    pub(crate) fn poll(&mut self, server: &Server) -> Vec<String> {
        if !self.closed && !self.has_full_batch() {
            self.refill(server);
        }
        let mut batch = Vec::new();
        let mut bytes = 0;
        while bytes < BATCH_BYTES
            && let Some(event) = self.events.pop_front()
        {
            bytes += event.len();
            batch.push(event);
        }
        self.event_bytes -= bytes;
        batch
    }

    /// All events that there are so far.
    pub(crate) fn drain(&mut self, server: &Server) -> Vec<String> {
        let batches = std::iter::repeat_with(|| self.poll(server));
        batches.take_while(|batch| !batch.is_empty()).flatten().collect()
    }

    fn refill(&mut self, server: &Server) {
        if let Err(status) = self.catch_up(server) {
            self.enqueue(format!(r#"{{"type":"ERROR","object":{}}}"#, status.encode()));
            self.closed = true;
            return;
        }
        if self.cursor.revision < server.store.revision() {
            return;
        }
        if self.next_bookmark.is_some_and(|due| due <= server.now) {
            self.next_bookmark = Some(server.now.plus(BOOKMARK_INTERVAL_MS));
            self.bookmark(None, server.now);
        }
        let resource = &self.resource;
        let current = server.registry.get(&resource.group, &resource.version, &resource.plural);
        self.closed |= current.is_none_or(|current| !current.is_same_definition(resource));
        self.closed |= self.deadline.is_some_and(|deadline| deadline <= server.now);
    }

    fn has_full_batch(&self) -> bool {
        self.event_bytes >= BATCH_BYTES
    }

    fn move_to(&mut self, revision: u64, server: &Server) {
        if revision != self.cursor.revision {
            self.cursor = server.store.cursor(self.cursor.resource.clone(), revision);
        }
    }

    fn send_current_state(&mut self, server: &Server, reading: &mut Reading) -> Result<(), Status> {
        self.move_to(server.store.revision(), server);
        let resource = self.resource.clone();
        for stored in server.store.list(&resource.group, &resource.plural, &self.namespace) {
            if let Some(object) = self.seen(server, Some(stored), reading)? {
                self.send("ADDED", &object, server.now);
            }
        }
        Ok(())
    }

    /// Encodes the changes after the cursor, until there is a full batch.
    fn catch_up(&mut self, server: &Server) -> Result<(), Status> {
        let start = self.cursor.clone();
        let too_old = |Expired { oldest }| {
            Status::new(410, "Expired", format!("too old resource version: {} ({oldest})", start.revision))
        };
        let mut reached = server.store.revision().max(start.revision);
        for change in server.store.changes_after(&start.resource, start.revision).map_err(too_old)? {
            if self.namespace.is_empty() || self.namespace == change.key.namespace() {
                self.report(server, change)?;
            }
            if self.has_full_batch() {
                reached = change.revision;
                break;
            }
        }
        self.move_to(reached, server);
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
        object.set_meta("resourceVersion", self.cursor.revision.to_string());
        if let Some(annotations) = annotations {
            object.set_meta("annotations", annotations);
        }
        self.send("BOOKMARK", &object, now);
    }

    fn send(&mut self, event_type: &str, object: &Value, now: Time) {
        let object = self.encoder.object(&self.resource, object, now);
        self.encoder.headers = Headers::AlreadySent;
        self.enqueue(format!(r#"{{"type":"{event_type}","object":{object}}}"#));
    }

    fn enqueue(&mut self, event: String) {
        self.event_bytes += event.len();
        self.events.push_back(event);
    }
}
