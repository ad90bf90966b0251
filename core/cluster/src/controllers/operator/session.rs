//! An operator's connection to the API, and its log.

use serde_json::Value;

use crate::controllers::Client;
use crate::kinds::ResourceRef;
use crate::kinds::playground::operator::Operator;
use api::{Meta, Request, Status, UserInfo, media};
use text::go;
use text::json::ValueExt;

pub struct Session<'s, 'c> {
    pub client: &'s mut Client<'c>,
    pub operator: &'s Operator,
    /// The object that the log's lines are about, as in `Website default/blog`.
    pub subject: String,
}

impl<'s, 'c> Session<'s, 'c> {
    pub fn new(client: &'s mut Client<'c>, operator: &'s Operator) -> Self {
        Self { client, operator, subject: String::new() }
    }

    pub fn watch(&mut self) -> Result<(), Status> {
        let Operator { namespace, service_account, api_version, kind, watch_namespace, .. } = self.operator;
        if self.client.server().store.find("", "serviceaccounts", namespace, service_account).is_none() {
            return Err(Status::unknown(format!(
                "cannot start: serviceaccount {} not found",
                go::quote(service_account)
            )));
        }
        let failed = |status: Status| Status::unknown(format!("failed to watch {kind}: {status}"));
        let list =
            Request::new("GET", &self.resource(api_version, kind).map_err(failed)?.path(watch_namespace, ""));
        let found = self.send(list.clone().with_header("Accept", media::METADATA)).map_err(failed)?;
        self.send(list.with_query("watch", "true").with_query("resourceVersion", found.resource_version()))
            .map_err(failed)?;
        self.info(&format!("watching {kind} ({api_version}) as {}", self.user()));
        Ok(())
    }

    pub fn resource(&self, api_version: &str, kind: &str) -> Result<ResourceRef, Status> {
        let unknown = || {
            Status::unknown(format!(
                "no matches for kind {} in version {}",
                go::quote(kind),
                go::quote(api_version)
            ))
        };
        self.client.server().registry.find_kind(api_version, kind).ok_or_else(unknown)
    }

    /// The object, or `None` if there is none.
    pub fn get(&mut self, path: &str) -> Result<Option<Value>, Status> {
        match self.send(Request::new("GET", path)) {
            Err(status) if status.code == 404 => Ok(None),
            other => other.map(Some),
        }
    }

    /// Sends a request as the service account, and returns the body.
    pub fn send(&mut self, request: Request) -> Result<Value, Status> {
        let request = request
            .with_header("User-Agent", &self.operator.name)
            .with_header("Impersonate-User", &self.user());
        let response = self.client.send(request)?;
        for warning in response.warnings().iter() {
            self.log("WARN ", warning);
        }
        Ok(response.json())
    }

    pub fn info(&mut self, text: &str) {
        self.log("INFO ", text);
    }

    pub fn error(&mut self, text: &str) {
        self.log("ERROR", text);
    }

    fn log(&mut self, level: &str, text: &str) {
        let separator = if self.subject.is_empty() { "" } else { ": " };
        let line = format!("{} {level} {}{separator}{text}", self.client.server().now, self.subject);
        self.client.log(&self.operator.uid, line);
    }

    fn user(&self) -> String {
        UserInfo::service_account_name(&self.operator.namespace, &self.operator.service_account)
    }
}

/// An object as the log names it: `Deployment blog`.
pub fn title(object: &Value) -> String {
    [object["kind"].text(), object.name()].join(" ")
}
