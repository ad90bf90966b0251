//! The server's refusals.
//!
//! Mirrors `apimachinery/pkg/api/errors`: `NewInvalid` and the other constructors.

use std::fmt;

use serde_json::Value;

use super::{FieldError, GroupResource, Response, media, qualified};
use text::go::{self, quote};
use text::json::{self, ValueExt, Writer};

/// A `Status` of `meta/v1`. It displays as its message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub code: u16,
    pub reason: String,
    pub message: String,
    pub details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    pub name: String,
    pub group: String,
    pub kind: String,
    pub uid: String,
    pub causes: Vec<StatusCause>,
    pub retry_after_seconds: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatusCause {
    pub reason: String,
    pub message: String,
    pub field: String,
}

impl Status {
    pub fn new(code: u16, reason: &str, message: String) -> Self {
        Self { code, reason: reason.into(), message, details: None }
    }

    pub fn bad_request(message: String) -> Self {
        Self::new(400, "BadRequest", message)
    }

    pub fn forbidden(resource: &GroupResource, name: &str, why: &str) -> Self {
        let message = match (resource.resource.as_str(), name) {
            ("", _) => format!("forbidden: {why}"),
            (_, "") => format!("{resource} is forbidden: {why}"),
            _ => format!("{resource} {} is forbidden: {why}", quote(name)),
        };
        Self::new(403, "Forbidden", message).about(resource, name)
    }

    pub fn not_found(resource: &GroupResource, name: &str) -> Self {
        Self::new(404, "NotFound", format!("{resource} {} not found", quote(name))).about(resource, name)
    }

    pub fn already_exists(resource: &GroupResource, name: &str) -> Self {
        let message = format!("{resource} {} already exists", quote(name));
        Self::new(409, "AlreadyExists", message).about(resource, name)
    }

    pub fn conflict(resource: &GroupResource, name: &str, why: &str) -> Self {
        let message = format!("Operation cannot be fulfilled on {resource} {}: {why}", quote(name));
        Self::new(409, "Conflict", message).about(resource, name)
    }

    pub fn too_large(why: &str) -> Self {
        Self::new(413, "RequestEntityTooLarge", format!("Request entity too large: {why}"))
    }

    pub fn invalid(group: &str, kind: &str, name: &str, errors: &[FieldError]) -> Self {
        let cause = |error: &FieldError| StatusCause {
            reason: error.kind.reason().into(),
            message: error.body(),
            field: error.path.to_string(),
        };
        let causes: Vec<StatusCause> = errors.iter().map(cause).collect();
        let texts: Vec<String> = causes.iter().map(|c| [&c.field, ": ", &c.message].concat()).collect();
        let message =
            format!("{} {} is invalid: {}", qualified(kind, group), quote(name), go::aggregate(&texts));
        Self::new(422, "Invalid", message).about(&GroupResource::new(group, kind), name).with_causes(causes)
    }

    pub fn internal(why: &str) -> Self {
        Self::new(500, "InternalError", format!("Internal error occurred: {why}"))
            .with_causes(vec![StatusCause { message: why.into(), ..StatusCause::default() }])
    }

    /// An error that the server has no reason for: a plain Go error that reached the handler.
    pub fn unknown(message: String) -> Self {
        Self::new(500, "", message)
    }

    #[must_use]
    pub fn about(mut self, resource: &GroupResource, name: &str) -> Self {
        let details = self.details.get_or_insert_default();
        details.name = name.into();
        details.group.clone_from(&resource.group);
        details.kind.clone_from(&resource.resource);
        self
    }

    #[must_use]
    pub fn with_causes(mut self, causes: Vec<StatusCause>) -> Self {
        self.details.get_or_insert_default().causes = causes;
        self
    }

    pub fn causes(&self) -> &[StatusCause] {
        self.details.as_ref().map_or(&[], |details| &details.causes)
    }

    /// Reads a `Status` object. Any other kind is `None`.
    pub fn from_json(status: &Value) -> Option<Self> {
        let text = |object: &Value, key: &str| String::from(object[key].text());
        let cause = |c: &Value| StatusCause {
            reason: text(c, "reason"),
            message: text(c, "message"),
            field: text(c, "field"),
        };
        let details = status.get("details").map(|details| Details {
            name: text(details, "name"),
            group: text(details, "group"),
            kind: text(details, "kind"),
            uid: text(details, "uid"),
            causes: details["causes"].items().iter().map(cause).collect(),
            retry_after_seconds: u32::try_from(details["retryAfterSeconds"].as_u64().unwrap_or(0))
                .unwrap_or(0),
        });
        (status["kind"] == "Status").then(|| Self {
            code: status["code"].as_u64().and_then(|code| code.try_into().ok()).unwrap_or_default(),
            reason: text(status, "reason"),
            message: text(status, "message"),
            details: details.map(Box::new),
        })
    }

    /// The JSON text, in the real server's order. A code below 400 makes it a `Success`.
    pub fn encode(&self) -> String {
        fn fields(w: &mut Writer, fields: &[(&str, &str)]) {
            for (key, text) in fields {
                if !text.is_empty() {
                    w.key(key).string(text);
                }
            }
        }
        let failed = self.code >= 400;
        let mut writer = Writer::default();
        writer.object(&mut |w| {
            fields(w, &[("kind", "Status"), ("apiVersion", "v1")]);
            w.key("metadata").raw("{}");
            w.key("status").string(if failed { "Failure" } else { "Success" });
            fields(w, &[("message", &self.message), ("reason", &self.reason)]);
            if let Some(Details { name, group, kind, uid, causes, retry_after_seconds }) =
                self.details.as_deref()
            {
                w.key("details").object(&mut |w| {
                    fields(w, &[("name", name), ("group", group), ("kind", kind), ("uid", uid)]);
                    if !causes.is_empty() {
                        w.key("causes").array(&mut |w| {
                            for StatusCause { reason, message, field } in causes {
                                let cause = [("reason", &**reason), ("message", message), ("field", field)];
                                w.item().object(&mut |w| fields(w, &cause));
                            }
                        });
                    }
                    if *retry_after_seconds > 0 {
                        w.key("retryAfterSeconds").value(&(*retry_after_seconds).into());
                    }
                });
            }
            if failed {
                w.key("code").value(&self.code.into());
            }
        });
        writer.finish()
    }

    pub fn to_json(&self) -> Value {
        json::parse(&self.encode()).unwrap_or_default()
    }

    pub fn response(&self) -> Response {
        let mut response = Response::new(self.code, media::JSON, self.encode() + "\n");
        if let Some(details) = self.details.as_ref().filter(|details| details.retry_after_seconds > 0) {
            response.headers.push(("Retry-After".into(), details.retry_after_seconds.to_string()));
        }
        response
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
