//! Evaluates the expressions of a policy, or the match conditions of a webhook, on a request.
//!
//! Mirrors `condition.ForInput` of `apiserver/pkg/admission/plugin/cel`, and `matcher.Match` of
//! `apiserver/pkg/admission/plugin/webhook/matchconditions`.

use std::cell::{Cell, OnceCell};

use serde_json::Value;

use super::matching::{Objects, Versioned};
use crate::kinds::policy::expression::{Compiled, Compiler, Purpose};
use crate::kinds::policy::spec::NamedExpression;
use crate::rbac::{self, Action};
use crate::store::Store;
use api::Release;
use cel::{Access, Bindings, Error, Opaque, Val, authorizer};
use text::go;

const MATCH_CONDITIONS_BUDGET: u64 = 2_500_000;
const OUT_OF_BUDGET: &str =
    "validation failed due to running out of cost budget, no further validation rules will be run";

pub struct Expression {
    /// That of a variable or a match condition, or the key of an annotation.
    pub name: String,
    pub source: String,
    pub compiled: Compiled,
}

impl Expression {
    pub fn new(name: &str, source: &str, compiled: Compiled) -> Self {
        Self { name: name.into(), source: source.into(), compiled }
    }

    pub fn compile(name: &str, source: &str, purpose: Purpose, compiler: &Compiler) -> Self {
        Self::new(name, source, compiler.compile(source, purpose))
    }

    /// Declares a policy's variables to `compiler`.
    pub fn variables(variables: &[NamedExpression], compiler: &mut Compiler) -> Vec<Self> {
        let compiled = variables.iter().zip(compiler.declare(variables));
        compiled
            .map(|(variable, compiled)| Self::new(&variable.name, &variable.expression, compiled))
            .collect()
    }

    pub fn match_conditions(conditions: &[NamedExpression], compiler: &Compiler) -> Vec<Self> {
        conditions
            .iter()
            .map(|NamedExpression { name, expression }| {
                Self::compile(name, expression, Purpose::Condition, compiler)
            })
            .collect()
    }
}

/// What expressions see beside the request.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub request: &'a Versioned<'a>,
    /// For the authorizer. Messages and annotations have none.
    pub store: Option<&'a Store>,
    pub release: Release,
    pub params: Option<&'a Value>,
    pub namespace: Option<&'a Value>,
    pub variables: &'a [Expression],
}

/// Why an expression has no value.
pub struct Fault {
    pub message: String,
    /// The absent field or key that it read, if that is why.
    pub missing_key: Option<String>,
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self { message, missing_key: None }
    }
}

pub enum Conditions<'e> {
    Hold,
    /// The name of one that is false. That counts for more than another's error.
    Fail(&'e str),
    Error(String),
}

impl<'a> Inputs<'a> {
    pub fn new(request: &'a Versioned<'a>, objects: &'a dyn Objects) -> Self {
        let release = objects.registry().release();
        Self { request, store: Some(objects.store()), release, params: None, namespace: None, variables: &[] }
    }

    pub fn match_conditions(self, conditions: &[Expression]) -> Conditions<'_> {
        let mut budget = MATCH_CONDITIONS_BUDGET;
        let results = match (Self { namespace: None, ..self }).evaluate(conditions, &mut budget) {
            Ok(results) => results,
            Err(error) => return Conditions::Error(error),
        };
        let failed =
            conditions.iter().zip(&results).find(|(_, result)| matches!(result, Ok(Val::Bool(false))));
        let errors: Vec<String> =
            results.iter().filter_map(|result| Some(result.as_ref().err()?.message.clone())).collect();
        match failed {
            Some((condition, _)) => Conditions::Fail(&condition.name),
            None if errors.is_empty() => Conditions::Hold,
            None => Conditions::Error(go::aggregate(&errors)),
        }
    }

    /// The value or the error of each expression, or one error if the budget runs out.
    pub fn evaluate(
        self,
        expressions: &[Expression],
        budget: &mut u64,
    ) -> Result<Vec<Result<Val<'a>, Fault>>, String> {
        let values = self.variables.iter().map(|_| OnceCell::new()).collect();
        let activation = Activation { inputs: self, values, cost: Cell::new(0), height: Cell::new(0) };
        let mut results = Vec::new();
        for Expression { source, compiled, .. } in expressions {
            results.push(match compiled {
                Ok(program) => activation.run(program).map_err(|error| Fault {
                    message: format!("expression '{source}' resulted in error: {error}"),
                    missing_key: if let Error::NoSuchKey(key) = error { Some(key.into()) } else { None },
                }),
                Err(refusal) => Err(format!("compilation error: {}", refusal.message).into()),
            });
            *budget = budget.checked_sub(activation.cost.take()).ok_or(OUT_OF_BUDGET)?;
        }
        Ok(results)
    }
}

struct Activation<'a> {
    inputs: Inputs<'a>,
    /// A variable is computed when it is first used.
    values: Vec<OnceCell<Result<Val<'a>, Error>>>,
    cost: Cell<u64>,
    /// That of all the programs that are running, each inside the one before.
    height: Cell<usize>,
}

impl<'a> Activation<'a> {
    fn run(&self, program: &cel::Program) -> Result<Val<'a>, Error> {
        const CALL_HEIGHT: usize = 4;
        let outer = self.height.get();
        if outer > 0 && outer + program.height() > cel::MAX_HEIGHT.into() {
            return Err("variables are nested too deeply".into());
        }
        if self.cost.get() > cel::COST_BUDGET {
            return Err(Error::CostLimit);
        }
        self.height.set(outer + program.height() + CALL_HEIGHT);
        let evaluation = program.evaluate(self);
        self.height.set(outer);
        self.cost.set(self.cost.get().saturating_add(evaluation.cost));
        evaluation.result
    }
}

impl<'a> Bindings<'a> for Activation<'a> {
    fn variable(&self, name: &str) -> Option<Result<Val<'a>, Error>> {
        let Inputs { request, params, namespace, store, .. } = self.inputs;
        let json = match name {
            "object" => request.object.as_deref(),
            "oldObject" => request.old.as_deref(),
            "request" => Some(&request.request),
            "params" => params,
            "namespaceObject" => namespace,
            "variables" => return Some(Ok(Opaque::Lazy(self.values.len()).into())),
            "authorizer" => {
                return store.map(|_| Ok(authorizer::value(authorizer::AUTHORIZER, Access::default())));
            }
            _ => return store.map(|_| Ok(authorizer::value(authorizer::RESOURCE_CHECK, requested(request)))),
        };
        Some(Ok(json.map_or(Val::Null, Val::from)))
    }

    fn lazy(&self, name: &str) -> Option<Result<Val<'a>, Error>> {
        let (variable, value) =
            self.inputs.variables.iter().zip(&self.values).rfind(|(variable, _)| variable.name == name)?;
        if value.get().is_none() {
            let result = variable
                .compiled
                .as_ref()
                .map_err(|refusal| refusal.message.as_str().into())
                .and_then(|program| self.run(program));
            let failure =
                |error| format!("composited variable {} fails to evaluate: {error}", go::quote(name)).into();
            // A variable that reaches itself through `dyn` has been set, to the error of going too deep.
            let _ = value.set(result.map_err(failure));
        }
        value.get().cloned()
    }

    fn lazy_members(&self) -> Result<Vec<Val<'a>>, Error> {
        self.inputs.variables.iter().filter_map(|variable| self.lazy(&variable.name)).collect()
    }

    fn authorize(&self, access: &Access) -> (bool, String) {
        let Access { user, verb, path, group, resource, subresource, namespace, name } = access;
        let user = user.as_ref().unwrap_or(self.inputs.request.attributes.user);
        let action = Action { verb, group, resource, subresource, namespace, name, path };
        let decision = self.inputs.store.map(|store| rbac::decide(store, user, &action, self.inputs.release));
        decision.map(|decision| (decision.allowed, decision.reason)).unwrap_or_default()
    }
}

fn requested(request: &Versioned) -> Access {
    let attributes = request.attributes;
    Access {
        group: attributes.resource.group.clone(),
        resource: attributes.resource.plural.clone(),
        subresource: attributes.subresource.into(),
        namespace: attributes.namespace.into(),
        name: attributes.name.into(),
        ..Access::default()
    }
}
