//! The audit log, at the `Metadata` level.
//!
//! Mirrors `apiserver/pkg/endpoints/filters`: `WithAudit`.

use std::mem::take;
use std::sync::Arc;

use serde_json::Value;

use super::Call;
use super::request_info::RequestInfo;
use api::{Status, UserInfo};
use text::json::{self, ValueExt};
use text::time::Time;

/// What an event is made from. Few are ever read, so the JSON is built on demand.
pub struct Record {
    id: String,
    time: Time,
    uri: String,
    user_agent: String,
    info: RequestInfo,
    user: UserInfo,
    status: Status,
    annotations: Vec<(String, String)>,
}

impl Call<'_> {
    /// Discovery is left out, as audit policies usually do: kubectl asks for it with every command.
    pub(super) fn audit(&mut self, code: u16, refusal: Option<&Status>) {
        if self.info.resource.is_empty() && refusal.is_none() {
            return;
        }
        let (reason, message) = refusal.map_or(("", ""), |status| (&status.reason, &status.message));
        let record = Record {
            id: self.server.random.uid(),
            time: self.server.now,
            uri: self.request.path.clone(),
            user_agent: self.request.header("User-Agent").into(),
            info: self.info.clone(),
            user: self.user.clone(),
            status: Status::new(code, reason, message[..message.floor_char_boundary(4096)].into()),
            annotations: take(&mut self.notes.annotations),
        };
        let bytes = record.size();
        self.server.audit.push(Arc::new(record), bytes);
    }
}

impl Record {
    fn size(&self) -> usize {
        let annotations: usize = self.annotations.iter().map(|(key, value)| key.len() + value.len()).sum();
        let user = self.user.name.len() + self.user.groups.iter().map(String::len).sum::<usize>();
        // `info` holds the parts of the URI once more.
        size_of::<Self>()
            + 2 * self.uri.len()
            + self.user_agent.len()
            + user
            + self.status.message.len()
            + annotations
    }

    pub fn event(&self) -> Value {
        let Self { info, status, .. } = self;
        let time = self.time.micro();
        let stage =
            if info.verb == "watch" && status.code < 400 { "ResponseStarted" } else { "ResponseComplete" };
        let mut event = texts(&[
            ("kind", "Event"),
            ("apiVersion", "audit.k8s.io/v1"),
            ("level", "Metadata"),
            ("auditID", &self.id),
            ("stage", stage),
            ("requestURI", &self.uri),
            ("verb", &info.verb),
            ("userAgent", &self.user_agent),
            ("requestReceivedTimestamp", &time),
            ("stageTimestamp", &time),
        ]);
        event.set("user", UserInfo::admin().to_json());
        if self.user != UserInfo::admin() {
            event.set("impersonatedUser", self.user.to_json());
        }
        event.set("sourceIPs", ["127.0.0.1"]);
        if !info.resource.is_empty() {
            let reference = texts(&[
                ("resource", &info.resource),
                ("namespace", &info.namespace),
                ("name", &info.name),
                ("apiGroup", &info.group),
                ("apiVersion", &info.version),
                ("subresource", &info.subresource),
            ]);
            event.set("objectRef", reference);
        }
        let verdict = if status.code < 400 { "" } else { "Failure" };
        let mut response =
            texts(&[("status", verdict), ("reason", &status.reason), ("message", &status.message)]);
        response.set("metadata", json::object([]));
        response.set("code", status.code);
        event.set("responseStatus", response);
        for (key, value) in self.annotations.iter() {
            event.slot("annotations").set(key, value.as_str());
        }
        event
    }
}

/// An object of the fields that are not empty.
fn texts(fields: &[(&str, &str)]) -> Value {
    let mut object = json::object([]);
    for (key, text) in fields.iter().filter(|(_, text)| !text.is_empty()) {
        object.set(key, *text);
    }
    object
}
