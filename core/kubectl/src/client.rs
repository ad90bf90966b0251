//! Requests to the server: paths, impersonation, warnings, and answers turned into values or errors.
//!
//! Mirrors `k8s.io/client-go/rest`, `Request.Do`.

use serde_json::Value;

use crate::Kubectl;
use crate::discovery::Resource;
use crate::error::{Error, Result};
use crate::flags;
use crate::host::Events;
use crate::kubeconfig::ADMINISTRATOR_TOKEN;
use api::{Request, Response, Status, media, names, percent_encode};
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
        let request = self.identified(request)?;
        let events = self.host.watch(request.clone());
        self.log_exchange(
            &request,
            events.as_ref().err().unwrap_or(&Response::new(200, media::JSON, String::new())),
        );
        events.map_err(|response| refusal(&response, "GET", ""))
    }

    fn exchange(&self, request: Request, subject: &str) -> Result<Response> {
        let request = self.identified(request)?;
        let response = self.host.request(request.clone());
        self.log_exchange(&request, &response);
        for warning in response.warnings() {
            self.warn_once(&warning);
        }
        if response.is_success() { Ok(response) } else { Err(refusal(&response, &request.method, subject)) }
    }

    fn identified(&self, request: Request) -> Result<Request> {
        let mut request =
            request.with_header("User-Agent", &format!("kubectl/{}", self.release().git_version()));
        request.headers.append(&mut self.credentials()?);
        Ok(request)
    }

    /// The headers that say who asks, and in whose name.
    pub fn credentials(&self) -> Result<Vec<(String, String)>> {
        let mut headers = Vec::new();
        let token = self.token()?;
        if token != ADMINISTRATOR_TOKEN {
            headers.push(("Authorization".into(), format!("Bearer {token}")));
        }
        let extras: Vec<_> =
            self.flags.list(flags::AS_USER_EXTRA).iter().filter_map(|extra| extra.split_once('=')).collect();
        if !self.flags.has(flags::AS)
            && (self.flags.has(flags::AS_UID) || self.flags.given(flags::AS_GROUP) || !extras.is_empty())
        {
            bail!(
                "requesting uid, groups or user-extra for {} without impersonating a user",
                self.user_name()
            );
        }
        for (header, flag) in [("Impersonate-User", flags::AS), ("Impersonate-Uid", flags::AS_UID)] {
            if self.flags.has(flag) {
                headers.push((header.into(), self.flags.string(flag).into()));
            }
        }
        for group in self.flags.list(flags::AS_GROUP).iter().filter(|group| !group.is_empty()) {
            headers.push(("Impersonate-Group".into(), group.clone()));
        }
        for (key, value) in extras {
            headers.push((format!("Impersonate-Extra-{}", percent_encode(key)), value.into()));
        }
        Ok(headers)
    }

    fn user_name(&self) -> &str {
        match &self.context {
            Some(context) if !self.flags.has(flags::USER) => &context.user,
            _ => self.flags.string(flags::USER),
        }
    }

    fn token(&self) -> Result<String> {
        match self.host.home().borrow().config.users.get(self.user_name()) {
            None if self.flags.has(flags::USER) => {
                bail!("auth info {} does not exist", go::quote(self.user_name()))
            }
            _ if self.flags.has(flags::TOKEN) => Ok(self.flags.string(flags::TOKEN).into()),
            Some(user) if !user.token.is_empty() => Ok(user.token.clone()),
            // kubectl asks for a password, and finds no one to answer.
            _ => {
                self.out("Please enter Username: ");
                bail!("EOF")
            }
        }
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
        503 => ("ServiceUnavailable", "the server is currently unable to handle the request".into()),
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
