//! Calls the admission and conversion webhooks. Their services are Webhook objects, so no call leaves the cluster.
//!
//! Mirrors `Dispatch` of `apiserver/pkg/admission/plugin/webhook/mutating` and of `…/validating`.

mod conversion;
mod service;

use std::sync::Arc;

use api::trace::{Mismatch, WebhookOutcome};
use serde_json::Value;

use self::service::{Reviewed, Service};
use super::Attributes;
use super::evaluation::{Conditions, Expression, Inputs};
use super::matching::{self, Objects, Versioned};
use crate::kinds::builtin::webhooks::{MUTATING, VALIDATING};
use crate::kinds::playground::{self, webhook::WEBHOOK};
use crate::kinds::policy::expression::Compiler;
use crate::kinds::policy::spec::{
    FailurePolicy, MatchResources, ReinvocationPolicy, Webhook, WebhookConfiguration,
};
use crate::kinds::read::read;
use crate::kinds::{Resource, policy};
use crate::patch;
use crate::store::{Key, Store};
use api::{Fact, Notes, Release, Status};
use text::json::{self, ValueExt};
use text::{base64, go};

/// The stored configurations and services, compiled.
#[derive(Clone, Default)]
pub struct Webhooks {
    /// In the order of the calls: by the name of the configuration, then as listed there.
    mutating: Arc<[Hook]>,
    validating: Arc<[Hook]>,
    services: Arc<[Service]>,
}

struct Hook {
    entry: Webhook,
    criteria: MatchResources,
    conditions: Vec<Expression>,
}

/// What came of offering a request to a webhook.
struct Answer<'a> {
    /// The version that it saw, and the object in that version.
    version: &'a Resource,
    object: Option<Value>,
    patch: Value,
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

    pub fn compile(store: &Store, release: Release) -> Self {
        let hook = |entry: Webhook| Hook {
            criteria: entry.match_resources(),
            conditions: Expression::match_conditions(&entry.match_conditions, &Compiler::new(release, false)),
            entry,
        };
        let hooks = |plural| {
            let mut hooks = Vec::new();
            for stored in store.list(policy::GROUP, plural, "") {
                hooks.extend(read::<WebhookConfiguration>(stored).webhooks.into_iter().map(hook));
            }
            hooks.into()
        };
        let services = store
            .list(playground::GROUP, WEBHOOK.plural, "")
            .map(|stored| Service::compile(stored))
            .collect();
        Self { mutating: hooks(MUTATING.plural), validating: hooks(VALIDATING.plural), services }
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
        for (index, hook) in self.mutating.iter().enumerate() {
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
        for hook in self.validating.iter() {
            verdict =
                verdict.and(self.offer(hook, request, objects, notes).and_then(|answer| match answer {
                    Some(answer) if !answer.patch.is_null() => hook.failure(
                        "received invalid webhook response: validating webhook may not return response.patch",
                        notes,
                    ),
                    _ => Ok(()),
                }));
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
        // Otherwise a broken webhook could never be removed.
        if request.resource.group == policy::GROUP {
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
        match Inputs::new(&versioned, objects.store()).match_conditions(&hook.conditions) {
            Conditions::Hold => {}
            Conditions::Fail(name) => {
                return skip(WebhookOutcome::Unmatched(Mismatch::Condition(name.into())));
            }
            Conditions::Error(why) if hook.may_be_ignored() => {
                return skip(WebhookOutcome::ErrorIgnored { message: why });
            }
            Conditions::Error(why) => return Err(request.forbidden(&why)),
        }

        let lacks_stand_in = self.lacks_stand_in(&hook.entry.client_config, objects.store());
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
            api_version: "admission.k8s.io/v1",
            kind: "AdmissionReview",
            caller: hook.name(),
            client: &hook.entry.client_config,
            timeout: hook.entry.timeout_seconds,
        };
        let response = match self
            .call(&review, asked, objects.store(), notes, &|handler, asked| handler.admit(asked, request.now))
        {
            Ok(response) => response,
            Err(why) => {
                if lacks_stand_in && !hook.may_be_ignored() {
                    hook.note(notes, WebhookOutcome::NoStandIn);
                }
                return hook.failure(&format!("failed to call webhook: {why}"), notes).map(|()| None);
            }
        };
        for warning in response["warnings"].texts() {
            notes.warn(warning.into());
        }
        if let Some(mut refusal) = Status::from_json(&response["status"]) {
            refusal.message = format!(
                "admission webhook {} denied the request: {}",
                go::quote(hook.name()),
                refusal.message
            );
            return Err(refusal);
        }
        let patch = base64::decode(response["patch"].text())
            .ok()
            .and_then(|bytes| json::parse(str::from_utf8(&bytes).ok()?).ok());
        Ok(Some(Answer { version, object, patch: patch.unwrap_or_default() }))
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
        if answer.patch.is_null() {
            return Ok(None);
        }
        let object = answer.object.ok_or_else(|| {
            let name = go::quote(self.name());
            Status::internal(&format!("admission webhook {name} attempted to modify the object, which is not supported for this operation"))
        })?;
        let mut object = patch::json::apply(&object, answer.patch.items())
            .map_err(|step| Status::internal(&step.reason))?;
        if request.subresource == "scale" {
            return Ok(Some(object));
        }
        let strategy = &answer.version.strategy;
        strategy.decode(&mut object, &mut Notes::default()).map_err(|why| Status::internal(&why))?;
        strategy.default(&mut object, &mut Notes::default());
        objects.converted(&object, answer.version, request.resource).map(Some)
    }
}
