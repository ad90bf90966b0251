//! Calls the admission and conversion webhooks. Their services are Webhook objects, unless the host
//! [takes their calls](crate::outbound).
//!
//! Mirrors `Dispatch` of `apiserver/pkg/admission/plugin/webhook/mutating` and of `…/validating`.

mod conversion;
mod response;
mod service;

use std::sync::Arc;

use api::trace::{Mismatch, WebhookOutcome};
use rpds::RedBlackTreeMapSync;
use serde_json::Value;

use self::service::{Failure, Reviewed, Service};
use super::Attributes;
use super::evaluation::{Conditions, Expression, Inputs};
use super::matching::{self, Objects, Versioned};
use super::plugins::Plugin;
use crate::kinds::builtin::webhooks::{MUTATING, VALIDATING};
use crate::kinds::playground::{self, webhook::WEBHOOK};
use crate::kinds::policy::expression::Compiler;
use crate::kinds::policy::spec::{
    FailurePolicy, MatchResources, ReinvocationPolicy, Webhook, WebhookConfiguration,
};
use crate::kinds::read::read;
use crate::kinds::{Resource, policy};
use crate::outbound::Purpose;
use crate::patch;
use crate::store::{Key, Store};
use api::{Fact, Notes, Release, Status};
use text::go;
use text::json::ValueExt;

/// The stored configurations and services, compiled.
#[derive(Clone, Default)]
pub struct Webhooks {
    /// In the order of the calls: by the name of the configuration, then as listed there.
    mutating: RedBlackTreeMapSync<Key, Vec<Hook>>,
    validating: RedBlackTreeMapSync<Key, Vec<Hook>>,
    services: RedBlackTreeMapSync<Key, Service>,
}

struct Hook {
    plugin: Plugin,
    entry: Webhook,
    criteria: MatchResources,
    conditions: Vec<Expression>,
}

/// What came of offering a request to a webhook.
struct Answer<'a> {
    /// The version that it saw, and the object in that version.
    version: &'a Resource,
    object: Option<Value>,
    patch: Vec<Value>,
}

/// Which mutating webhooks are called in the second pass over a request.
#[derive(Default)]
pub struct WebhookReinvocation {
    is_second_pass: bool,
    /// Those that have been called, and ask to be called again if the object changes.
    willing: Vec<usize>,
    due: Vec<usize>,
}

impl WebhookReinvocation {
    pub fn object_changed(&mut self) {
        self.due.append(&mut self.willing);
    }
}

impl Webhooks {
    pub fn depend_on(key: &Key) -> bool {
        key.is(playground::GROUP, WEBHOOK.plural)
            || [MUTATING.plural, VALIDATING.plural].iter().any(|plural| key.is(policy::GROUP, plural))
    }

    /// Whether no admission webhook is configured.
    pub fn is_empty(&self) -> bool {
        self.mutating.is_empty() && self.validating.is_empty()
    }

    /// Follows a change to a stored configuration or service.
    pub fn follow(&mut self, key: &Key, new: Option<&Arc<Value>>, release: Release) {
        if key.is(playground::GROUP, WEBHOOK.plural) {
            match new {
                Some(object) => self.services.insert_mut(key.clone(), Service::compile(object)),
                None => drop(self.services.remove_mut(key)),
            }
            return;
        }
        let (hooks, plugin) = if key.is(policy::GROUP, MUTATING.plural) {
            (&mut self.mutating, Plugin::MutatingAdmissionWebhook)
        } else {
            (&mut self.validating, Plugin::ValidatingAdmissionWebhook)
        };
        let Some(object) = new else {
            hooks.remove_mut(key);
            return;
        };
        let hook = |entry: Webhook| Hook {
            plugin,
            criteria: entry.match_resources(),
            conditions: Expression::match_conditions(&entry.match_conditions, &Compiler::new(release, false)),
            entry,
        };
        hooks.insert_mut(
            key.clone(),
            read::<WebhookConfiguration>(object).webhooks.into_iter().map(hook).collect(),
        );
    }

    /// One pass: calls the mutating webhooks one after another. Returns the object if it was changed.
    pub fn mutate(
        &self,
        request: &Attributes,
        reinvocation: &mut WebhookReinvocation,
        objects: &dyn Objects,
        notes: &mut Notes,
    ) -> Result<Option<Value>, Status> {
        let mut changed: Option<Value> = None;
        for (index, hook) in self.mutating.values().flatten().enumerate() {
            if reinvocation.is_second_pass && !reinvocation.due.contains(&index) {
                continue;
            }
            let request = Attributes { object: changed.as_ref().or(request.object), ..*request };
            let Some(answer) = self.offer(hook, &request, objects, notes)? else { continue };
            if let Some(object) =
                hook.patched(answer, &request, objects)?.filter(|object| Some(object) != request.object)
            {
                changed = Some(object);
                notes.add(|| Fact::Mutated { webhook: hook.name().into() });
                reinvocation.object_changed();
            }
            if hook.entry.reinvocation_policy == ReinvocationPolicy::IfNeeded {
                reinvocation.willing.push(index);
            }
        }
        reinvocation.is_second_pass = true;
        Ok(changed)
    }

    /// Every validating webhook is called, as they would be at once. The first refusal is the answer.
    pub fn validate(
        &self,
        request: &Attributes,
        objects: &dyn Objects,
        notes: &mut Notes,
    ) -> Result<(), Status> {
        let mut verdict = Ok(());
        for hook in self.validating.values().flatten() {
            verdict = verdict.and(self.offer(hook, request, objects, notes).map(drop));
        }
        verdict
    }

    /// `None` if the webhook is not about the request, or if it failed and may be ignored.
    fn offer<'a>(
        &self,
        hook: &Hook,
        request: &Attributes<'a>,
        objects: &'a dyn Objects,
        notes: &mut Notes,
    ) -> Result<Option<Answer<'a>>, Status> {
        if !objects.settings().runs(hook.plugin) {
            return Ok(None);
        }
        // Otherwise a broken webhook could never be removed.
        if request.resource.group == policy::GROUP {
            return Ok(None);
        }
        if request.resource.conventions.review && objects.registry().release().keeps_reviews_from_webhooks() {
            return Ok(None);
        }
        let mut skip = |outcome| {
            hook.note(notes, outcome);
            Ok(None)
        };
        let version = match matching::matches(&hook.criteria, request, objects) {
            Ok(version) => version,
            Err(why) => return skip(WebhookOutcome::Unmatched(why)),
        };
        let versioned = Versioned::new(request, version, objects)
            .map_err(|status| Status::internal(&Status::internal(&status.message).message))?;
        match Inputs::new(&versioned, objects).match_conditions(&hook.conditions) {
            Conditions::Hold => {}
            Conditions::Fail(name) => {
                return skip(WebhookOutcome::Unmatched(Mismatch::Condition(name.into())));
            }
            Conditions::Error(why) if hook.may_be_ignored() => {
                return skip(WebhookOutcome::ErrorIgnored { message: why });
            }
            Conditions::Error(why) => return Err(request.forbidden(&why)),
        }

        let lacks_stand_in = self.lacks_stand_in(&hook.entry.client_config, objects);
        if lacks_stand_in && skips_webhooks(objects.store()) {
            notes
                .warn(format!("skipped webhook {}, which the playground cannot run", go::quote(hook.name())));
            hook.note(notes, WebhookOutcome::Skipped);
            return Ok(None);
        }

        let object = versioned.object.as_deref().cloned();
        let mut asked = versioned.request;
        asked.set("object", object.clone());
        asked.set("oldObject", versioned.old.as_deref().cloned());
        let review = Reviewed {
            purpose: Purpose::Admission,
            versions: &hook.entry.admission_review_versions,
            caller: hook.name(),
            client: &hook.entry.client_config,
            timeout: hook.entry.timeout_seconds,
        };
        let called =
            self.call(&review, asked, objects, notes, &|handler, asked| handler.admit(asked, request.now));
        let response = match called {
            Ok(answered) => answered
                .into_admission_response(hook.plugin == Plugin::MutatingAdmissionWebhook)
                .map_err(|why| format!("received invalid webhook response: {why}")),
            Err(Failure::Unanswered(status)) => return Err(status),
            Err(Failure::NoClient(why)) => Err(format!("could not get REST client: {why}")),
            Err(Failure::Call(why)) => {
                if lacks_stand_in && !hook.may_be_ignored() {
                    hook.note(notes, WebhookOutcome::NoStandIn);
                }
                Err(format!("failed to call webhook: {why}"))
            }
        };
        let patch = match response {
            Ok(response) => {
                hook.heed(&response, notes)?;
                response::patch(&response)
            }
            Err(why) => Err(why),
        };
        match patch {
            Ok(patch) => Ok(Some(Answer { version, object, patch })),
            Err(why) => hook.failure(&why, notes).map(|()| None),
        }
    }
}

/// The option is an object's annotation, so that it is saved, shared and undone with the rest of the cluster.
fn skips_webhooks(store: &Store) -> bool {
    let namespace = store.find("", "namespaces", "", "kube-system");
    namespace.is_some_and(|namespace| {
        namespace["metadata"]["annotations"]["crd-playground.local/skip-webhooks"] == "true"
    })
}

impl Hook {
    fn name(&self) -> &str {
        &self.entry.name
    }

    fn may_be_ignored(&self) -> bool {
        self.entry.failure_policy == FailurePolicy::Ignore
    }

    fn note(&self, notes: &mut Notes, outcome: WebhookOutcome) {
        notes.add(|| Fact::Webhook { name: self.name().into(), outcome, review: None });
    }

    /// Passes on a response's warnings and audit annotations, and its refusal.
    fn heed(&self, response: &Value, notes: &mut Notes) -> Result<(), Status> {
        for (key, value) in response["auditAnnotations"].entries() {
            notes.annotations.push((format!("{}/{key}", self.name()), value.text().into()));
        }
        for warning in response["warnings"].texts() {
            notes.warn(warning.into());
        }
        if response["allowed"] != true {
            return Err(response::denial(self.name(), &response["status"]));
        }
        Ok(())
    }

    fn failure(&self, why: &str, notes: &mut Notes) -> Result<(), Status> {
        if !self.may_be_ignored() {
            return Err(Status::internal(&format!(
                "failed calling webhook {}: {why}",
                go::quote(self.name())
            )));
        }
        self.note(notes, WebhookOutcome::ErrorIgnored { message: why.into() });
        Ok(())
    }

    /// The object after the answer's patch, defaulted and in the request's version.
    fn patched(
        &self,
        answer: Answer,
        request: &Attributes,
        objects: &dyn Objects,
    ) -> Result<Option<Value>, Status> {
        if answer.patch.is_empty() {
            return Ok(None);
        }
        let object = answer.object.ok_or_else(|| {
            let name = go::quote(self.name());
            Status::internal(&format!("admission webhook {name} attempted to modify the object, which is not supported for this operation"))
        })?;
        let mut object =
            patch::json::apply(&object, &answer.patch).map_err(|step| Status::internal(&step.reason))?;
        if request.subresource == "scale" {
            return Ok(Some(object));
        }
        let strategy = &answer.version.strategy;
        strategy.decode(&mut object, &mut Notes::default()).map_err(|why| Status::internal(&why))?;
        strategy.default(&mut object, &mut Notes::default());
        objects.converted(&object, answer.version, request.resource).map(Some)
    }
}
