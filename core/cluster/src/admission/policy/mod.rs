//! Enforces ValidatingAdmissionPolicies through their bindings. `mutating` applies the other kind.
//!
//! Mirrors `apiserver/pkg/admission/plugin/policy/validating`: `dispatcher.Dispatch`.

mod author;
mod mutating;
mod mutation;
mod params;
mod stored;
mod verdict;

use std::sync::Arc;

use api::trace::{Mismatch, PolicyOutcome};
use serde_json::Value;

pub use self::author::check_author;
pub use self::mutating::{MutatingPolicies, PolicyReinvocation};
use self::stored::{Binding, Policy, Stored};
use self::verdict::{Compiled, Failure, Verdict};
use super::Attributes;
use super::evaluation::Inputs;
use super::matching::{self, Objects, Versioned};
use crate::kinds::Resource;
use crate::kinds::policy::spec::{FailurePolicy, ValidationAction};
use crate::kinds::policy::{BINDING, GROUP, POLICIES_AND_BINDINGS, POLICY};
use crate::store::{Key, Store};
use api::{Fact, Meta, Notes, Status, StatusCause};
use text::json::{self, ValueExt};

const FAILURE_ANNOTATION: &str = "validation.policy.admission.k8s.io/validation_failure";

#[derive(Clone, Default)]
pub struct Policies(Stored<Compiled>);

impl Policies {
    /// Follows a change to a stored object, which may be a policy or a binding.
    pub fn follow(&mut self, key: &Key, old: Option<&Value>, new: Option<&Arc<Value>>) {
        if key.is(GROUP, POLICY.plural) {
            self.0.follow_policy(key, new);
        } else if key.is(GROUP, BINDING.plural) {
            self.0.follow_binding(old, new);
        }
    }

    /// Every policy has its say, for the warnings and the audit log. The first denial is the answer.
    pub fn admit(
        &self,
        request: &Attributes,
        objects: &dyn Objects,
        notes: &mut Notes,
    ) -> Result<(), Status> {
        if is_exempt(request.resource) {
            return Ok(());
        }
        let (mut denial, mut audited) = (None, Vec::new());
        for policy in self.0.policies() {
            let (denial, audited) = (&mut denial, &mut audited);
            Enforcement { policy, request, objects, notes, denial, audited, annotations: Vec::new() }
                .run(&self.0);
        }
        audited.truncate(objects.registry().release().most_audited_failures());
        if !audited.is_empty() {
            annotate(notes, FAILURE_ANNOTATION, format!("[{}]", audited.join(",")));
        }
        denial.map_or(Ok(()), Err)
    }
}

/// One policy at work on one request.
struct Enforcement<'a> {
    policy: &'a Policy<Compiled>,
    request: &'a Attributes<'a>,
    objects: &'a dyn Objects,
    notes: &'a mut Notes,
    denial: &'a mut Option<Status>,
    /// The failures of all policies for the audit log, each as JSON.
    audited: &'a mut Vec<String>,
    annotations: Vec<(String, String)>,
}

impl Enforcement<'_> {
    #[inline(never)]
    fn run(mut self, all: &Stored<Compiled>) {
        let Policy { name, spec, .. } = self.policy;
        let objects = self.objects;
        let matched = match matching::matches(&spec.match_constraints, self.request, objects) {
            Ok(matched) => matched,
            Err(why) => return self.note(None, PolicyOutcome::Unmatched(why)),
        };
        let bindings = all.bindings_of(name);
        if bindings.is_empty() {
            return self.note(None, PolicyOutcome::Unbound);
        }
        let param_kind = match params::kind(spec, objects) {
            Ok(param_kind) => param_kind,
            Err(why) => return self.misconfigured(None, &why),
        };
        let versioned = Versioned::new(self.request, matched, objects);
        for binding in bindings {
            if let Err(why) = matching::matches(&binding.spec.match_resources, self.request, objects) {
                self.note(Some(binding), PolicyOutcome::Unmatched(why));
                continue;
            }
            match (
                params::collect(param_kind.as_ref(), binding.spec.param_ref.as_ref(), self.request, objects),
                &versioned,
            ) {
                (Err(why), _) => self.misconfigured(Some(binding), &why),
                (Ok(params), _) if params.is_empty() => self.note(Some(binding), PolicyOutcome::NoParams),
                (_, Err(status)) => self.misconfigured(
                    Some(binding),
                    &format!("failed to convert object version: {}", status.message),
                ),
                (Ok(params), Ok(versioned)) => {
                    for params in &params {
                        self.apply(binding, versioned, params.as_deref());
                    }
                }
            }
        }
        for (key, _) in &self.annotations {
            let values: Vec<&str> =
                self.annotations.iter().filter(|other| other.0 == *key).map(|other| &*other.1).collect();
            annotate(self.notes, &format!("{name}/{key}"), values.join(", "));
        }
    }

    fn apply(&mut self, binding: &Binding, request: &Versioned, params: Option<&Value>) {
        let spec = &self.policy.spec;
        let store = self.objects.store();
        let namespace = namespace_object(self.request, store);
        let inputs = Inputs { params, namespace: namespace.as_ref(), ..Inputs::new(request, self.objects) };
        let release = self.objects.registry().release().for_stored_expressions();
        match self.policy.compiled.get_or_init(|| Compiled::new(spec, release)).validate(spec, inputs) {
            Verdict::Unmatched(name) => {
                self.note(Some(binding), PolicyOutcome::Unmatched(Mismatch::Condition(name.into())))
            }
            Verdict::Evaluated { failures, annotations } => {
                if failures.is_empty() {
                    let params = params.map(|params| params.name().into());
                    self.note(Some(binding), PolicyOutcome::Passed { params });
                }
                for failure in &failures {
                    if let Some(key) = &failure.fault.missing_key {
                        self.notes
                            .add(|| Fact::NoSuchKey { policy: self.policy.name.clone(), key: key.clone() });
                    }
                    self.act(binding, failure);
                }
                for (key, value) in annotations {
                    match value {
                        Ok(value) if self.annotations.contains(&(key.to_owned(), value.clone())) => {}
                        Ok(value) => self.annotations.push((key.to_owned(), value)),
                        Err(why) => self.fail(Some(binding), &why),
                    }
                }
            }
        }
    }

    /// Does what the binding's `validationActions` say.
    fn act(&mut self, binding: &Binding, failure: &Failure) {
        let policy = &self.policy.name;
        let actions = &binding.spec.validation_actions;
        let message = &failure.fault.message;
        if failure.reason.is_none() && self.ignores(Some(binding), message) {
            return;
        }
        for action in actions {
            match action {
                ValidationAction::Deny => {
                    self.deny(Some(binding), failure.reason.unwrap_or("Invalid"), message)
                }
                ValidationAction::Warn => {
                    self.note(Some(binding), PolicyOutcome::Warned { message: message.clone() });
                    let names =
                        format!("ValidatingAdmissionPolicy '{policy}' with binding '{}'", binding.name);
                    self.notes.warn(format!("Validation failed for {names}: {message}"));
                }
                ValidationAction::Audit => {
                    self.note(Some(binding), PolicyOutcome::Audited { message: message.clone() });
                    let [message, policy, binding] =
                        [message, policy, &binding.name].map(|text| json::to_string(&text.as_str().into()));
                    let index = failure.index;
                    let actions = json::to_string(&actions.iter().map(|action| action.as_str()).collect());
                    self.audited.push(format!(
                        r#"{{"message":{message},"policy":{policy},"binding":{binding},"expressionIndex":{index},"validationActions":{actions}}}"#
                    ));
                }
            }
        }
    }

    fn misconfigured(&mut self, binding: Option<&Binding>, why: &str) {
        self.fail(
            binding,
            &format!("failed to configure {}: {why}", if binding.is_some() { "binding" } else { "policy" }),
        );
    }

    /// An error that denies whatever the binding's actions are.
    fn fail(&mut self, binding: Option<&Binding>, message: &str) {
        if !self.ignores(binding, message) {
            self.deny(binding, "Invalid", message);
        }
    }

    fn ignores(&mut self, binding: Option<&Binding>, error: &str) -> bool {
        let ignores = self.policy.spec.failure_policy == FailurePolicy::Ignore;
        if ignores {
            self.note(binding, PolicyOutcome::ErrorIgnored { message: error.into() });
        }
        ignores
    }

    fn deny(&mut self, binding: Option<&Binding>, reason: &str, message: &str) {
        self.note(binding, PolicyOutcome::Denied { message: message.into() });
        let through = binding.map(|binding| format!(" with binding '{}'", binding.name)).unwrap_or_default();
        let message =
            format!("ValidatingAdmissionPolicy '{}'{through} denied request: {message}", self.policy.name);
        let code = match reason {
            "Forbidden" => 403,
            "RequestEntityTooLarge" => 413,
            _ => 422,
        };
        let status = self.request.forbidden(&message).with_causes(vec![StatusCause {
            message,
            reason: String::new(),
            field: String::new(),
        }]);
        self.denial.get_or_insert(Status { code, reason: reason.into(), ..status });
    }

    fn note(&mut self, binding: Option<&Binding>, outcome: PolicyOutcome) {
        self.notes.add(|| Fact::Policy {
            name: self.policy.name.clone(),
            binding: binding.map(|binding| binding.name.clone()),
            outcome,
        });
    }
}

/// The first value of an audit annotation stays.
fn annotate(notes: &mut Notes, key: &str, value: String) {
    if notes.annotations.iter().all(|annotation| annotation.0 != key) {
        notes.annotations.push((key.to_owned(), value));
    }
}

/// Otherwise a broken policy could never be removed, or could lock everybody out.
fn is_exempt(resource: &Resource) -> bool {
    let mut kinds = POLICIES_AND_BINDINGS.iter().flat_map(|(policy, binding)| [policy, binding]);
    resource.conventions.review || kinds.any(|kind| resource.is(GROUP, kind.plural))
}

/// The request's namespace as expressions see it.
fn namespace_object(request: &Attributes, store: &Store) -> Option<Value> {
    let stored =
        store.find("", "namespaces", "", request.namespace).filter(|_| request.resource.is_namespaced())?;
    let mut namespace = Value::Null;
    for field in ["metadata", "spec", "status"] {
        namespace.copy_field(field, stored);
    }
    for field in ["managedFields", "ownerReferences"] {
        namespace.remove_meta(field);
    }
    Some(namespace)
}
