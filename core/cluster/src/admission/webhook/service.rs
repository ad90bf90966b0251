//! Where a review goes: from a `clientConfig` to a handler of a Webhook object, with the errors of HTTP.
//!
//! Mirrors the errors of `apiserver/pkg/util/webhook`: `ClientManager.HookClient`.

use api::trace::{Review, WebhookOutcome};
use serde_json::Value;

use super::Webhooks;
use crate::kinds::crd::definition::{ClientConfig, ServiceReference};
use crate::kinds::digest::hash;
use crate::kinds::playground::webhook::{self, Handler};
use crate::store::Store;
use api::{Fact, Meta, Notes};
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
    pub api_version: &'a str,
    pub kind: &'a str,
    pub caller: &'a str,
    pub client: &'a ClientConfig,
    pub timeout: i64,
}

type Serve<'a> = dyn Fn(&Handler, &Value) -> Result<Value, String> + 'a;

impl Webhooks {
    /// Sends the `request` of a review and returns its `response`. The trace gets both reviews.
    pub(super) fn call(
        &self,
        review: &Reviewed,
        mut request: Value,
        store: &Store,
        notes: &mut Notes,
        serve: &Serve,
    ) -> Result<Value, String> {
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|part| hash(&format!("{part}{}{}", store.revision(), review.caller)));
        request.set(
            "uid",
            format!("{a:08x}-{:04x}-4{:03x}-8{:03x}-{:04x}{d:08x}", b >> 16, b & 0xfff, c >> 20, c & 0xffff),
        );
        let response = self.handler(review, store).and_then(|handler| {
            serve(handler, &request).map_err(|why| {
                format!("an error on the server ({}) has prevented the request from succeeding", quote(&why))
            })
        });
        notes.add(|| {
            let whole = |part: &str, body: &Value| {
                object([
                    ("apiVersion", review.api_version.into()),
                    ("kind", review.kind.into()),
                    (part, body.clone()),
                ])
            };
            let outcome = match &response {
                Ok(response) => outcome(response),
                Err(why) => WebhookOutcome::CallFailed { message: why.clone() },
            };
            let exchanged = Review {
                request: whole("request", &request),
                response: response.as_ref().ok().map(|response| whole("response", response)),
            };
            Fact::Webhook { name: review.caller.into(), outcome, review: Some(exchanged.into()) }
        });
        response
    }

    /// Whether a real cluster would have something to call where this one has nothing: a URL, or a Service
    /// without a Webhook object.
    pub(super) fn lacks_stand_in(&self, client: &ClientConfig, store: &Store) -> bool {
        let Some(ServiceReference { namespace, name, .. }) = &client.service else { return true };
        self.service(namespace, name).is_none() && store.find("", "services", namespace, name).is_some()
    }

    fn service(&self, namespace: &str, name: &str) -> Option<&Service> {
        self.services.iter().find(|known| known.namespace == namespace && known.name == name)
    }

    fn handler(&self, review: &Reviewed, store: &Store) -> Result<&Handler, String> {
        let failed = |url: &str, why: &str| {
            format!("Post {}: {why}", quote(&format!("{url}?timeout={}s", review.timeout)))
        };
        let Some(ServiceReference { namespace, name, path, port }) = &review.client.service else {
            let why = "the playground never contacts a URL; name a Webhook object in clientConfig.service";
            return Err(failed(review.client.url.as_deref().unwrap_or_default(), why));
        };
        let path = path.as_deref().unwrap_or("/");
        let Some(found) = self.service(namespace, name) else {
            let why = match store.find("", "services", namespace, name) {
                Some(_) => format!("no endpoints available for service {}", quote(name)),
                None => format!("service {} not found", quote(name)),
            };
            return Err(failed(&format!("https://{name}.{namespace}.svc:{port}{path}"), &why));
        };
        found
            .handlers
            .iter()
            .find(|handler| handler.path == path)
            .ok_or_else(|| "the server could not find the requested resource".into())
    }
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
