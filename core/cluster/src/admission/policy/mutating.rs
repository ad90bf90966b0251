//! Applies MutatingAdmissionPolicies through their bindings.
//!
//! Mirrors `policyDispatcher.Dispatch` of `apiserver/pkg/admission/plugin/policy/generic`, and
//! `dispatchInvocations` of `…/policy/mutating`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use api::trace::{Mismatch, MutationOutcome, PolicyOutcome};
use serde_json::Value;

use super::mutation::{self, Failure, Patched};
use super::stored::{self, Binding, Stored};
use super::{is_exempt, namespace_object, params};
use crate::admission::Attributes;
use crate::admission::evaluation::{Conditions, Expression, Inputs};
use crate::admission::matching::{self, Objects, Versioned};
use crate::kinds::Resource;
use crate::kinds::builtin::reviews::SCALE;
use crate::kinds::policy::expression::{Compiler, Purpose};
use crate::kinds::policy::spec::{BindingSpec, FailurePolicy, PolicySpec, ReinvocationPolicy};
use crate::kinds::policy::{GROUP, MUTATING_BINDING, MUTATING_POLICY};
use crate::store::Key;
use api::{Fact, Meta, Notes, Release, Status, StatusCause};
use text::go;

#[derive(Clone, Default)]
pub struct MutatingPolicies(Stored<Compiled>);

type Policy = stored::Policy<Compiled>;

struct Compiled {
    conditions: Vec<Expression>,
    variables: Vec<Expression>,
    mutations: Vec<Expression>,
}

/// A policy, through one binding and with one object as its params.
struct Invocation<'a> {
    policy: &'a Policy,
    binding: &'a Binding,
    params: Option<Arc<Value>>,
    /// The version of the resource that the policy matched.
    version: &'a Resource,
}

/// What the first pass over a request leaves for the second.
#[derive(Default)]
pub struct PolicyReinvocation {
    is_second_pass: bool,
    /// The invocations that ran and ask to run again: a binding's name, and the UID of the params.
    willing: BTreeSet<(String, String)>,
}

impl MutatingPolicies {
    /// Follows a change to a stored object, which may be a policy or a binding.
    pub fn follow(&mut self, key: &Key, old: Option<&Value>, new: Option<&Arc<Value>>) {
        if key.is(GROUP, MUTATING_POLICY.plural) {
            self.0.follow_policy(key, new);
        } else if key.is(GROUP, MUTATING_BINDING.plural) {
            self.0.follow_binding(old, new);
        }
    }

    /// One pass over a request. Returns the object if any mutation ran, even one that changed nothing, since that
    /// too makes the real server pass over the request again.
    pub fn mutate(
        &self,
        request: &Attributes,
        reinvocation: &mut PolicyReinvocation,
        objects: &dyn Objects,
        notes: &mut Notes,
    ) -> Result<Option<Value>, Status> {
        if request.object.is_none() || is_exempt(request.resource) {
            return Ok(None);
        }
        let mut pass = Pass { request, objects, notes, reinvocation, mutated: None, denials: Vec::new() };
        let mut invocations = Vec::new();
        for policy in self.0.policies() {
            invocations.extend(pass.invocations(policy, &self.0));
        }
        for invocation in &invocations {
            pass.invoke(invocation)?;
        }
        pass.reinvocation.is_second_pass = true;
        pass.finish()
    }
}

impl Compiled {
    fn new(spec: &PolicySpec, release: Release) -> Self {
        let mut compiler = Compiler::new(release, spec.param_kind.is_some()).with_variables();
        let variables = Expression::variables(&spec.variables, &mut compiler);
        let conditions = Expression::match_conditions(&spec.match_conditions, &compiler);
        let mut mutations = Vec::new();
        for mutation in &spec.mutations {
            let purpose = Purpose::Mutation(mutation.patch_type);
            mutations.push(Expression::compile("", mutation.expression(), purpose, &compiler));
        }
        Self { conditions, variables, mutations }
    }
}

/// All policies at work on one request, once.
struct Pass<'a> {
    request: &'a Attributes<'a>,
    objects: &'a dyn Objects,
    notes: &'a mut Notes,
    reinvocation: &'a mut PolicyReinvocation,
    /// The object so far, in the request's version.
    mutated: Option<Value>,
    denials: Vec<Denial>,
}

struct Denial {
    reason: &'static str,
    message: String,
}

impl<'a> Pass<'a> {
    /// Rules and selectors see the object as it was before any policy of this pass.
    fn invocations(&mut self, policy: &'a Policy, all: &'a Stored<Compiled>) -> Vec<Invocation<'a>> {
        let mut invocations = Vec::new();
        let version = match matching::matches(&policy.spec.match_constraints, self.request, self.objects) {
            Ok(version) => version,
            Err(why) => {
                self.note(policy, None, PolicyOutcome::Unmatched(why));
                return invocations;
            }
        };
        let bindings = all.bindings_of(&policy.name);
        if bindings.is_empty() {
            self.note(policy, None, PolicyOutcome::Unbound);
            return invocations;
        }
        let param_kind = match params::kind(&policy.spec, self.objects) {
            Ok(param_kind) => param_kind,
            Err(why) => {
                self.fail(policy, None, "Forbidden", format!("failed to configure policy: {why}"));
                return invocations;
            }
        };
        for binding in bindings {
            let BindingSpec { match_resources, param_ref, .. } = &binding.spec;
            if let Err(why) = matching::matches(match_resources, self.request, self.objects) {
                self.note(policy, Some(binding), PolicyOutcome::Unmatched(why));
                continue;
            }
            match params::collect(param_kind.as_ref(), param_ref.as_ref(), self.request, self.objects) {
                Ok(all) if all.is_empty() => self.note(policy, Some(binding), PolicyOutcome::NoParams),
                Ok(all) => {
                    invocations.extend(all.into_iter().map(|params| Invocation {
                        policy,
                        binding,
                        params,
                        version,
                    }));
                }
                Err(why) => {
                    self.fail(
                        policy,
                        Some(binding),
                        "Forbidden",
                        format!("failed to configure binding: {why}"),
                    );
                }
            }
        }
        invocations
    }

    #[inline(never)]
    fn invoke(&mut self, invocation: &Invocation) -> Result<(), Status> {
        let Invocation { policy, binding, params, version } = invocation;
        let objects = self.objects;
        let compiled =
            policy.compiled.get_or_init(|| Compiled::new(&policy.spec, objects.registry().release()));
        let before = self.mutated.clone();
        let request = Attributes { object: before.as_ref().or(self.request.object), ..*self.request };
        let mut versioned = Versioned::new(&request, version, objects)?;
        let namespace = namespace_object(&request, objects.store());

        match invocation.inputs(compiled, &versioned, None, objects).match_conditions(&compiled.conditions) {
            Conditions::Hold => {}
            Conditions::Fail(name) => {
                self.note(policy, Some(binding), PolicyOutcome::Unmatched(Mismatch::Condition(name.into())));
                return Ok(());
            }
            Conditions::Error(why) => {
                self.fail(policy, Some(binding), "Invalid", why);
                return Ok(());
            }
        }
        let key = (binding.name.clone(), params.as_deref().map_or("", Meta::uid).to_owned());
        if self.reinvocation.is_second_pass && !self.reinvocation.willing.contains(&key) {
            return Ok(());
        }
        if policy.spec.reinvocation_policy == ReinvocationPolicy::IfNeeded {
            self.reinvocation.willing.insert(key);
        }

        let scale = (request.subresource == "scale").then(|| SCALE.resource(objects.registry().release()));
        let kind = scale.as_ref().unwrap_or(version);
        let mut has_run = false;
        for (index, (mutation, expression)) in
            policy.spec.mutations.iter().zip(&compiled.mutations).enumerate()
        {
            let Some(object) = versioned.object.as_deref() else { break };
            let inputs = invocation.inputs(compiled, &versioned, namespace.as_ref(), objects);
            let outcome = match mutation::patch(mutation.patch_type, expression, inputs, object, kind) {
                Ok(Patched::TestFailed) => MutationOutcome::TestFailed,
                Ok(Patched::Object(patched)) if patched == *object => MutationOutcome::Unchanged,
                Ok(Patched::Object(patched)) => {
                    versioned.object = Some(Cow::Owned(patched));
                    MutationOutcome::Changed
                }
                Err(Failure::Server(status)) => return Err(status),
                Err(Failure::Policy(why)) => {
                    self.fail(policy, Some(binding), "Invalid", why);
                    continue;
                }
            };
            has_run = true;
            self.notes.add(|| Fact::Mutation {
                policy: policy.name.clone(),
                binding: binding.name.clone(),
                index,
                outcome,
            });
        }
        self.mutated = match versioned.object.filter(|_| has_run) {
            Some(object) if scale.is_none() => Some(objects.converted(&object, version, request.resource)?),
            Some(object) => Some(object.into_owned()),
            None => return Ok(()),
        };
        Ok(())
    }

    /// An error, which denies the request unless the policy ignores its failures.
    fn fail(&mut self, policy: &Policy, binding: Option<&Binding>, reason: &'static str, message: String) {
        if policy.spec.failure_policy == FailurePolicy::Ignore {
            return self.note(policy, binding, PolicyOutcome::ErrorIgnored { message });
        }
        let culprit = match binding {
            Some(binding) => format!("'{}' with binding '{}'", policy.name, binding.name),
            None => go::quote(&policy.name),
        };
        self.denials.push(Denial { reason, message: format!("policy {culprit} denied request: {message}") });
        self.note(policy, binding, PolicyOutcome::Denied { message });
    }

    fn note(&mut self, policy: &Policy, binding: Option<&Binding>, outcome: PolicyOutcome) {
        let is_repeated =
            matches!(outcome, PolicyOutcome::Unbound | PolicyOutcome::Unmatched(_) | PolicyOutcome::NoParams);
        if !(is_repeated && self.reinvocation.is_second_pass) {
            self.notes.add(|| Fact::Policy {
                name: policy.name.clone(),
                binding: binding.map(|binding| binding.name.clone()),
                outcome,
            });
        }
    }

    /// The first denial gives the message and the reason. All are among the causes.
    fn finish(self) -> Result<Option<Value>, Status> {
        let Some(Denial { reason, message }) = self.denials.first() else { return Ok(self.mutated) };
        let cause = |denial: &Denial| StatusCause {
            message: denial.message.clone(),
            reason: String::new(),
            field: String::new(),
        };
        let status = self.request.forbidden(message).with_causes(self.denials.iter().map(cause).collect());
        Err(Status { reason: (*reason).into(), message: message.clone(), ..status })
    }
}

impl Invocation<'_> {
    fn inputs<'i>(
        &'i self,
        compiled: &'i Compiled,
        request: &'i Versioned<'i>,
        namespace: Option<&'i Value>,
        objects: &'i dyn Objects,
    ) -> Inputs<'i> {
        let params = self.params.as_deref();
        Inputs { params, namespace, variables: &compiled.variables, ..Inputs::new(request, objects) }
    }
}
