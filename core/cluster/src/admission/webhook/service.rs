//! Where a review goes: from a `clientConfig` to the host, or to a handler of a Webhook object, with the errors of HTTP.
//!
//! Mirrors the errors of `apiserver/pkg/util/webhook`: `ClientManager.HookClient`.

use api::trace::{Review, WebhookOutcome};
use serde_json::Value;

use super::Webhooks;
use super::response::{self, Answered, REVIEW_VERSIONS};
use crate::admission::matching::Objects;
use crate::kinds::crd::client_config::ca_bundle_problem;
use crate::kinds::crd::definition::{ClientConfig, ServiceReference};
use crate::kinds::digest::hash;
use crate::kinds::playground::webhook::{self, Handler};
use crate::outbound::{CallError, Purpose};
use crate::store::Store;
use api::{Fact, Meta, Notes, Status};
use text::go::quote;
use text::json::{ValueExt, object};

pub struct Service {
    namespace: String,
    name: String,
    handlers: Vec<Handler>,
}

impl Service {
    pub fn compile(object: &Value) -> Self {
        Self {
            namespace: object.namespace().into(),
            name: object.name().into(),
            handlers: webhook::compile(object),
        }
    }
}

/// The kind of review, and who sends it where.
pub struct Reviewed<'a> {
    pub purpose: Purpose,
    /// Those that the webhook understands, the preferred one first.
    pub versions: &'a [String],
    pub caller: &'a str,
    pub client: &'a ClientConfig,
    pub timeout: u64,
}

pub enum Failure {
    /// The `caBundle` can't be read.
    NoClient(String),
    Call(String),
    /// The host has yet to make the call, or has given up. No failure policy ignores that.
    Unanswered(Status),
}

type Serve<'a> = dyn Fn(&Handler, &Value) -> Result<Value, String> + 'a;

impl Reviewed<'_> {
    fn envelope(&self, version: &str, part: &str, body: Value) -> Value {
        let (group, kind) = match self.purpose {
            Purpose::Admission => ("admission.k8s.io", "AdmissionReview"),
            Purpose::Conversion => ("apiextensions.k8s.io", "ConversionReview"),
        };
        object([("apiVersion", api::api_version(group, version).into()), ("kind", kind.into()), (part, body)])
    }

    fn failed_post(&self, why: &str) -> String {
        format!("Post {}: {why}", quote(&self.client.address(self.timeout)))
    }
}

impl Webhooks {
    /// Sends the `request` of a review. The trace gets it, and the review that comes back.
    pub(super) fn call(
        &self,
        review: &Reviewed,
        request: Value,
        objects: &dyn Objects,
        notes: &mut Notes,
        serve: &Serve,
    ) -> Result<Answered, Failure> {
        let (sent, received) = if objects.line().reaches(review.client) {
            call_out(review, request, objects)
        } else {
            self.call_stand_in(review, request, objects.store(), serve)
        };
        let outcome = match &received {
            Ok(received) => outcome(&received["response"]),
            Err(Failure::NoClient(why) | Failure::Call(why)) => {
                WebhookOutcome::CallFailed { message: why.clone() }
            }
            Err(Failure::Unanswered(status)) => {
                WebhookOutcome::CallFailed { message: status.message.clone() }
            }
        };
        notes.add(|| {
            let exchanged = Review { request: sent.clone(), response: received.as_ref().ok().cloned() };
            Fact::Webhook { name: review.caller.into(), outcome, review: Some(exchanged.into()) }
        });
        Ok(Answered { sent, received: received? })
    }

    fn call_stand_in(
        &self,
        review: &Reviewed,
        mut request: Value,
        store: &Store,
        serve: &Serve,
    ) -> (Value, Result<Value, Failure>) {
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|part| hash(&format!("{part}{}{}", store.revision(), review.caller)));
        request.set(
            "uid",
            format!("{a:08x}-{:04x}-4{:03x}-8{:03x}-{:04x}{d:08x}", b >> 16, b & 0xfff, c >> 20, c & 0xffff),
        );
        if let Some(why) = ca_bundle_problem(review.client) {
            return (review.envelope("v1", "request", request), Err(Failure::NoClient(why)));
        }
        let response = self
            .handler(review, store)
            .and_then(|handler| serve(handler, &request).map_err(|why| response::http_error(500, &why)));
        let received = response.map(|response| review.envelope("v1", "response", response));
        (review.envelope("v1", "request", request), received.map_err(Failure::Call))
    }

    /// Whether a real cluster would have something to call where this one has nothing: a URL, or a Service
    /// without a Webhook object.
    pub(super) fn lacks_stand_in(&self, client: &ClientConfig, objects: &dyn Objects) -> bool {
        if objects.line().names(client) {
            return false;
        }
        let Some(ServiceReference { namespace, name, .. }) = &client.service else { return true };
        self.service(namespace, name).is_none()
            && objects.store().find("", "services", namespace, name).is_some()
    }

    fn service(&self, namespace: &str, name: &str) -> Option<&Service> {
        self.services.values().find(|known| known.namespace == namespace && known.name == name)
    }

    fn handler(&self, review: &Reviewed, store: &Store) -> Result<&Handler, String> {
        let Some(ServiceReference { namespace, name, path, .. }) = &review.client.service else {
            let why = "the playground never contacts a URL; name a Webhook object in clientConfig.service";
            return Err(review.failed_post(why));
        };
        let path = path.as_deref().unwrap_or("/");
        let Some(found) = self.service(namespace, name) else {
            let why = match store.find("", "services", namespace, name) {
                Some(_) => format!("no endpoints available for service {}", quote(name)),
                None => format!("service {} not found", quote(name)),
            };
            return Err(review.failed_post(&why));
        };
        found
            .handlers
            .iter()
            .find(|handler| handler.path == path)
            .ok_or_else(|| response::http_error(404, ""))
    }
}

fn call_out(review: &Reviewed, request: Value, objects: &dyn Objects) -> (Value, Result<Value, Failure>) {
    let version = review.versions.iter().find(|version| REVIEW_VERSIONS.contains(&version.as_str()));
    let mut sent = review.envelope(version.map_or("v1", String::as_str), "request", request);
    let received =
        match objects.line().ask(review.purpose, review.caller, review.client, review.timeout, &mut sent) {
            Ok(Ok(response)) => response::decode(&response, &sent).map_err(Failure::Call),
            Ok(Err(CallError::Client(why))) => Err(Failure::NoClient(why)),
            Ok(Err(CallError::Transport(why))) => Err(Failure::Call(review.failed_post(&why))),
            Err(status) => Err(Failure::Unanswered(status)),
        };
    (sent, received)
}

fn outcome(response: &Value) -> WebhookOutcome {
    match (response["allowed"].as_bool(), response["result"]["status"].text()) {
        (Some(true), _) if response["patch"].is_null() => WebhookOutcome::Allowed,
        (Some(true), _) => WebhookOutcome::AllowedWithPatch,
        (Some(false), _) => WebhookOutcome::Denied,
        (None, "Success") => WebhookOutcome::Converted,
        (None, _) => WebhookOutcome::NotConverted,
    }
}
