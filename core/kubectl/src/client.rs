//! Requests to the server: paths, impersonation, warnings, and answers turned into values or errors.

use serde_json::Value;

use super::Kubectl;
use super::discovery::Resource;
use super::error::{Error, Result};
use super::host::Events;
use api::{Request, Response, Status, names, percent_encode};
use text::{go, json};

impl Kubectl<'_> {
    /// The decoded body of a successful answer.
    pub fn send(&self, request: Request) -> Result<Value> {
        self.send_about(request, "")
    }

    /// `subject`, such as `pods web`, names what was asked for should the refusal not be a `Status`.
    pub fn send_about(&self, request: Request, subject: &str) -> Result<Value> {
        json::parse(&self.exchange(request, subject)?.body).map_err(|error| error!("{error}"))
    }

    /// A successful answer as it came.
    pub fn send_raw(&self, request: Request) -> Result<Response> {
        self.exchange(request, "")
    }

    pub fn watch(&self, request: Request) -> Result<Events<'_>> {
        self.host.watch(self.identified(request)?).map_err(|response| refusal(&response, "GET", ""))
    }

    fn exchange(&self, request: Request, subject: &str) -> Result<Response> {
        let method = request.method.clone();
        let response = self.host.request(self.identified(request)?);
        for warning in response.warnings() {
            self.warn_once(&warning);
        }
        if response.is_success() { Ok(response) } else { Err(refusal(&response, &method, subject)) }
    }

    fn identified(&self, request: Request) -> Result<Request> {
        let mut request = request.with_header("User-Agent", &format!("kubectl/{}", super::version::CLIENT));
        let (user, uid, groups) =
            (self.flags.string("as"), self.flags.string("as-uid"), self.flags.list("as-group"));
        if user.is_empty() && (!uid.is_empty() || !groups.is_empty()) {
            let user = self.context.as_ref().map_or("", |context| &context.user);
            bail!("requesting uid, groups or user-extra for {user} without impersonating a user");
        }
        let mut add = |header: &str, value: &str| {
            if !value.is_empty() {
                request.headers.push((header.into(), value.into()));
            }
        };
        add("Impersonate-User", user);
        add("Impersonate-Uid", uid);
        groups.iter().for_each(|group| add("Impersonate-Group", group));
        Ok(request)
    }
}

impl Resource {
    /// The path of the collection; across all namespaces if `namespace` is empty.
    pub fn path(&self, namespace: &str) -> Result<String> {
        let scope = if self.namespaced { scope(namespace)? } else { String::new() };
        Ok(format!("{}{scope}/{}", self.group_path(), self.plural))
    }

    /// `/apis/apps/v1`, or `/api/v1`
    pub fn group_path(&self) -> String {
        format!("/{}/{}", if self.group.is_empty() { "api" } else { "apis" }, self.api_version())
    }
}

/// The part of a path that names a namespace, or nothing for all of them.
pub fn scope(namespace: &str) -> Result<String> {
    if namespace.is_empty() {
        return Ok(String::new());
    }
    Ok(format!("/namespaces/{}", segment("namespace", namespace)?))
}

/// Checks that `name` can be one segment of a path, and escapes it.
pub fn segment(what: &str, name: &str) -> Result<String> {
    match names::path_segment(name).as_slice() {
        _ if name.is_empty() => Err(error!("{what} may not be empty")),
        [] => Ok(percent_encode(name)),
        problems => Err(error!("invalid {what} {}: [{}]", go::quote(name), problems.join(" "))),
    }
}

fn refusal(response: &Response, method: &str, subject: &str) -> Error {
    if let Some(status) = json::parse(&response.body).ok().as_ref().and_then(Status::from_json) {
        return status.into();
    }
    let (reason, message) = match response.status {
        400 => ("BadRequest", "the server rejected our request for an unknown reason".into()),
        404 => ("NotFound", "the server could not find the requested resource".into()),
        405 => ("MethodNotAllowed", "the server does not allow this method on the requested resource".into()),
        _ => {
            let body = go::quote(response.body.trim());
            (
                "InternalError",
                format!("an error on the server ({body}) has prevented the request from succeeding"),
            )
        }
    };
    let message =
        if subject.is_empty() { message } else { format!("{message} ({} {subject})", method.to_lowercase()) };
    Status::new(response.status, reason, message).into()
}
