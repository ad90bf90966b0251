//! The two admission stages: Mutate before validation, and Admit after it.
//!
//! Mirrors the calls of `Admit` and `Validate` in `apiserver/pkg/endpoints/handlers`: `createHandler` and its
//! like, and `dedupOwnerReferencesAndAddWarning`.

use std::sync::Arc;

use serde_json::Value;

use super::route::Target;
use super::{Call, Plugin, Server, Settings};
use crate::admission::matching::Objects;
use crate::admission::policy::PolicyReinvocation;
use crate::admission::webhook::WebhookReinvocation;
use crate::admission::{Attributes, Operation, lifecycle, plugins, quota};
use crate::kinds::{Registry, Resource, ResourceRef};
use crate::outbound::Line;
use crate::store::Store;
use api::{Meta, Notes, Outcome, Stage, Status, UserInfo};
use text::json::ValueExt;
use text::time::Time;

impl Call<'_> {
    pub(super) fn mutate(
        &mut self,
        target: &Target,
        mut object: Option<&mut Value>,
        old: Option<&Value>,
    ) -> Result<(), Status> {
        self.enter(Stage::Mutate);
        lifecycle::admit(
            &attributes(target, &self.user, self.server.now, object.as_deref(), old),
            self.server,
        )?;
        if let Some(object) = object.as_deref_mut() {
            self.run_plugins(target, object, old)?;
            self.drop_repeated_owners(object);
        }
        let mut policies = PolicyReinvocation::default();
        let mut webhooks = WebhookReinvocation::default();

        let by_policies = self.run_policies(target, object.as_deref(), old, &mut policies)?;
        let by_webhooks =
            self.run_webhooks(target, by_policies.as_ref().or(object.as_deref()), old, &mut webhooks)?;
        let Some((mut mutated, object)) = by_webhooks.or(by_policies).zip(object) else {
            self.leave(Outcome::Passed);
            return Ok(());
        };

        // After a mutation there is one more pass, as in `reinvoker.Admit`, so that earlier steps see its result.
        let after_first_pass = mutated.clone();
        self.run_plugins(target, &mut mutated, old)?;
        mutated = self.run_policies(target, Some(&mutated), old, &mut policies)?.unwrap_or(mutated);
        if mutated != after_first_pass {
            webhooks.object_changed();
        }
        mutated = self.run_webhooks(target, Some(&mutated), old, &mut webhooks)?.unwrap_or(mutated);

        if mutated == *object {
            self.leave(Outcome::Passed);
        } else {
            *object = mutated;
            self.leave(Outcome::Changed);
            self.snapshot(object);
        }
        Ok(())
    }

    fn run_plugins(&self, target: &Target, object: &mut Value, old: Option<&Value>) -> Result<(), Status> {
        if !target.subresource.is_empty() {
            return Ok(());
        }
        target.resource.strategy.admit(object, &self.server.write(target, old))
    }

    fn run_policies(
        &mut self,
        target: &Target,
        object: Option<&Value>,
        old: Option<&Value>,
        reinvocation: &mut PolicyReinvocation,
    ) -> Result<Option<Value>, Status> {
        if !self.server.settings.runs(Plugin::MutatingAdmissionPolicy) {
            return Ok(None);
        }
        let attributes = attributes(target, &self.user, self.server.now, object, old);
        self.server.mutating_policies.mutate(&attributes, reinvocation, self.server, &mut self.notes)
    }

    fn run_webhooks(
        &mut self,
        target: &Target,
        object: Option<&Value>,
        old: Option<&Value>,
        reinvocation: &mut WebhookReinvocation,
    ) -> Result<Option<Value>, Status> {
        let attributes = attributes(target, &self.user, self.server.now, object, old);
        self.server.webhooks.mutate(&attributes, reinvocation, self.server, &mut self.notes)
    }

    pub(super) fn admit(
        &mut self,
        target: &Target,
        object: Option<&Value>,
        old: Option<&Value>,
    ) -> Result<(), Status> {
        self.enter(Stage::Admit);
        let attributes = attributes(target, &self.user, self.server.now, object, old);
        plugins::validate(&attributes, self.server, &mut self.notes)?;
        if self.server.settings.runs(Plugin::ValidatingAdmissionPolicy) {
            self.server.policies.admit(&attributes, self.server, &mut self.notes)?;
        }
        self.server.webhooks.validate(&attributes, self.server, &mut self.notes)?;
        if self.server.settings.runs(Plugin::ResourceQuota) {
            quota::admit(&attributes, &self.server.store, &mut self.notes)?;
        }
        self.leave(Outcome::Passed);
        Ok(())
    }

    fn drop_repeated_owners(&mut self, object: &mut Value) {
        if object.owners().len() < 2 {
            return;
        }
        let mut seen = std::collections::BTreeSet::new();
        let is_first = |owner: &&Value| seen.insert(text::json::to_string(owner));
        let (kept, repeated): (Vec<&Value>, Vec<&Value>) = object.owners().iter().partition(is_first);
        if !repeated.is_empty() {
            let uids = repeated.iter().map(|owner| owner["uid"].text()).collect::<Vec<_>>().join(", ");
            self.notes.warn(format!(
                ".metadata.ownerReferences contains duplicate entries; API server dedups owner references in 1.20+, and may reject such requests as early as 1.24; please fix your requests; duplicate UID(s) observed: {uids}"
            ));
            object.set_meta("ownerReferences", kept.into_iter().cloned().collect::<Value>());
        }
    }
}

impl Objects for Server {
    fn store(&self) -> &Store {
        &self.store
    }

    fn registry(&self) -> &Registry {
        &self.registry
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn line(&self) -> &Line {
        &self.line
    }

    fn served(&self, resource: &ResourceRef, stored: &Arc<Value>) -> Result<Arc<Value>, Status> {
        self.served_form(resource, stored)
    }

    fn converted(&self, object: &Value, from: &Resource, to: &Resource) -> Result<Value, Status> {
        let mut object = object.clone();
        self.convert(&mut object, from, to, &mut Notes::default())?;
        Ok(object)
    }
}

fn attributes<'a>(
    target: &'a Target,
    user: &'a UserInfo,
    now: Time,
    object: Option<&'a Value>,
    old: Option<&'a Value>,
) -> Attributes<'a> {
    let subject = old.or(object).unwrap_or(&Value::Null);
    let is_namespace = target.resource.is("", "namespaces");
    Attributes {
        operation: match (object, old) {
            (None, _) => Operation::Delete,
            (_, None) => Operation::Create,
            _ => Operation::Update,
        },
        resource: &target.resource,
        subresource: &target.subresource,
        namespace: if is_namespace { subject.name() } else { &target.namespace },
        name: subject.name(),
        object,
        old,
        user,
        dry_run: target.options.dry_run,
        options: &target.options.json,
        now,
    }
}
