//! Compiles the expressions of policies, and the match conditions of webhooks.
//!
//! Mirrors `apiserver/pkg/admission/plugin/cel`: `CompositedCompiler` and `compiler.CompileCELExpression`.

use super::spec::{NamedExpression, PatchType};
use api::{ErrorType, Release};
use cel::{Environment, Program, Type, authorizer, patch_types};

/// What an expression is for, which decides its type and what it can see.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Condition,
    Message,
    Annotation,
    Variable,
    Mutation(PatchType),
}

#[derive(Clone)]
pub struct Refusal {
    pub kind: ErrorType,
    pub message: String,
}

pub type Compiled = Result<Program, Refusal>;

/// The variables that the expressions of one policy share.
pub struct Compiler {
    environment: Environment,
    /// The latest first. None if the policy declares no variables.
    variables: Option<Vec<(String, Type)>>,
}

impl Compiler {
    /// `object` is dynamic, as are the `params` of a policy that has a `paramKind`.
    pub fn new(release: Release, has_params: bool) -> Self {
        Self::typed(release, Type::Dyn, has_params.then_some(Type::Dyn))
    }

    pub fn typed(release: Release, object: Type, params: Option<Type>) -> Self {
        let environment = Environment::kubernetes(release)
            .variable("object", object.clone())
            .variable("oldObject", object)
            .variable("request", super::variables::ADMISSION_REQUEST.to_type())
            .variable("namespaceObject", super::variables::NAMESPACE.to_type());
        let environment =
            params.into_iter().fold(environment, |environment, ty| environment.variable("params", ty));
        Self { environment, variables: None }
    }

    /// A mutating policy has `variables` even if it declares none.
    pub fn with_variables(self) -> Self {
        Self { variables: Some(Vec::new()), ..self }
    }

    /// Compiles a policy's `variables`, each of which sees those before it, as all later expressions do.
    pub fn declare(&mut self, variables: &[NamedExpression]) -> Vec<Compiled> {
        let mut compiled = Vec::new();
        for variable in variables {
            self.variables.get_or_insert_default();
            let program = self.compile(&variable.expression, Purpose::Variable);
            let ty = program.as_ref().map_or(Type::Dyn, |program| program.result_type().plain());
            self.variables.get_or_insert_default().insert(0, (variable.name.clone(), ty));
            compiled.push(program);
        }
        compiled
    }

    pub fn environment(&self, purpose: Purpose) -> Environment {
        let mut environment = self.environment.clone();
        if let Some(variables) = &self.variables {
            environment =
                environment.variable("variables", Type::object("kubernetes.variables", variables.clone()));
        }
        if let Purpose::Mutation(_) = purpose {
            environment = environment.with_patch_types();
        }
        match purpose {
            Purpose::Message => environment,
            _ => environment
                .variable("authorizer", Type::Library(authorizer::AUTHORIZER))
                .variable("authorizer.requestResource", Type::Library(authorizer::RESOURCE_CHECK)),
        }
    }

    pub fn compile(&self, source: &str, purpose: Purpose) -> Compiled {
        let invalid = |message| Refusal { kind: ErrorType::Invalid, message };
        let checked = self
            .environment(purpose)
            .check(source)
            .map_err(|issues| invalid(format!("compilation failed: {issues}")))?;
        let wanted = purpose.result_types();
        if !wanted.is_empty() && !wanted.contains(checked.result_type()) {
            let wanted = match &wanted.iter().map(Type::declaration).collect::<Vec<_>>()[..] {
                [one] => one.clone(),
                several => format!("one of [{}]", several.join(" ")),
            };
            if !self.environment.release().names_wrong_result_type() {
                return Err(invalid(format!("must evaluate to {wanted}")));
            }
            return Err(invalid(format!(
                "must evaluate to {wanted} but got {}",
                checked.result_type().declaration()
            )));
        }
        checked.into_program().map_err(|error| Refusal {
            kind: ErrorType::Internal,
            message: format!("program instantiation failed: {error}"),
        })
    }
}

impl Purpose {
    /// Empty if any type will do.
    fn result_types(self) -> Vec<Type> {
        match self {
            Self::Condition => vec![Type::Bool],
            Self::Message => vec![Type::String],
            Self::Annotation => vec![Type::String, Type::Null],
            Self::Variable => Vec::new(),
            Self::Mutation(PatchType::ApplyConfiguration) => vec![patch_types::object()],
            Self::Mutation(PatchType::JsonPatch) => vec![Type::list(patch_types::json_patch())],
        }
    }
}
