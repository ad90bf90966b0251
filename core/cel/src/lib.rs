//! CEL as Kubernetes runs it: parse, check, estimate the cost, fold constants, evaluate.
//!
//! Nothing here knows schemas or requests. A [`Shape`] says how to read some JSON, and [`Bindings`]
//! supply the variables.
//!
//! Mirrors `MustBaseEnvSet` in k8s.io/apiserver/pkg/cel/environment, which says what each release offers, and
//! `Env.Compile` in github.com/google/cel-go/cel.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod ast;
mod check;
mod compare;
mod cost;
pub mod declared;
mod estimate;
mod eval;
mod extent;
mod fold;
mod infer;
mod library;
mod lint;
pub mod patch_types;
mod prove;
mod shape;
mod syntax;
#[cfg(test)]
mod tests;
mod types;
mod value;
mod view;

use std::fmt;
use std::sync::Arc;

use api::Release;

pub use self::library::authorizer::{self, Access};
pub use self::library::zones::offset as time_zone_offset;
pub use self::prove::{Domain, Member};
pub use self::shape::{Kind, ListKind, MAX_REQUEST_BYTES, Shape, escape};
pub use self::syntax::{MAX_HEIGHT, is_identifier};
pub use self::types::Type;
pub use self::value::{Error, Opaque, Val};
pub use api::Issues;

/// The most that one evaluation may cost.
pub const CALL_COST_LIMIT: u64 = 1_000_000;
/// The most that all the rules of an object, or all the validations of a binding, may cost.
pub const COST_BUDGET: u64 = 10_000_000;

/// The functions and variables that expressions may use.
#[derive(Clone)]
pub struct Environment {
    dialect: Dialect,
    variables: Vec<(Arc<str>, Type)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Kubernetes(Release),
    Mutation(Release),
    Extended,
}

impl Dialect {
    /// The release whose syntax and libraries it has.
    fn release(self) -> Release {
        match self {
            Self::Kubernetes(release) | Self::Mutation(release) => release,
            Self::Extended => Release::DEFAULT,
        }
    }
}

impl Environment {
    /// Exactly what a release offers to a new rule or policy.
    pub fn kubernetes(release: Release) -> Self {
        Self { dialect: Dialect::Kubernetes(release), variables: Vec::new() }
    }

    /// For operators and webhooks: also `cel.bind`, literals of mixed types, and `library::extras`.
    pub fn extended() -> Self {
        Self { dialect: Dialect::Extended, variables: Vec::new() }
    }

    /// For a policy's mutation: the same variables, with [`patch_types`] and `jsonpatch.escapeKey`.
    #[must_use]
    pub fn with_patch_types(self) -> Self {
        Self { dialect: Dialect::Mutation(self.release()), ..self }
    }

    pub fn release(&self) -> Release {
        self.dialect.release()
    }

    #[must_use]
    pub fn variable(mut self, name: &str, ty: Type) -> Self {
        self.variables.insert(0, (name.into(), ty));
        self
    }

    /// Parses, checks and prepares an expression.
    pub fn compile(&self, source: &str) -> Result<Program, CompileError> {
        self.check(source).map_err(CompileError::Issues)?.into_program().map_err(CompileError::Constant)
    }

    /// The first half of `compile`, for those who look at the type or the cost.
    pub fn check(&self, source: &str) -> Result<Checked, Issues> {
        let checked = syntax::parse(source, self.dialect).and_then(|mut expr| {
            let mentioned = check::check(&mut expr, self)?;
            lint::lint(&mut expr, self.dialect)?;
            Ok(Checked { expr, mentioned, release: self.release() })
        });
        checked.map_err(|issues| Issues::new(source, issues))
    }

    /// The names of the functions and macros, for completion: those called on a value of type
    /// `receiver`, or the global ones.
    pub fn functions(&self, receiver: Option<&Type>) -> Vec<String> {
        library::offered(self.dialect, receiver)
    }
}

pub enum CompileError {
    Issues(Issues),
    /// A constant part fails, such as `int('x')` or a pattern.
    Constant(Error),
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Issues(issues) => write!(f, "compilation failed: {issues}"),
            Self::Constant(error) => write!(f, "program instantiation failed: {error}"),
        }
    }
}

/// An expression whose types are in order.
pub struct Checked {
    expr: ast::Expr,
    mentioned: Vec<Arc<str>>,
    release: Release,
}

impl Checked {
    pub fn result_type(&self) -> &Type {
        &self.expr.ty
    }

    pub fn mentions(&self, variable: &str) -> bool {
        self.mentioned.iter().any(|name| &**name == variable)
    }

    /// The most that evaluating can cost, by Kubernetes' reckoning, if the variables have this shape.
    pub fn estimated_cost(&self, shape: &Shape) -> u64 {
        estimate::estimate(&self.expr, shape, self.release)
    }

    pub fn into_program(mut self) -> Result<Program, Error> {
        fold::fold(&mut self.expr)?;
        Ok(Program(self.expr))
    }
}

pub struct Program(ast::Expr);

pub struct Evaluation<'a> {
    pub result: Result<Val<'a>, Error>,
    pub cost: u64,
}

impl Program {
    pub fn result_type(&self) -> &Type {
        &self.0.ty
    }

    /// How deep evaluating recurses. One that is started from within another must keep to `MAX_HEIGHT` with it.
    pub fn height(&self) -> usize {
        self.0.height.nodes.into()
    }

    pub fn evaluate<'a>(&self, bindings: &dyn Bindings<'a>) -> Evaluation<'a> {
        eval::evaluate(&self.0, bindings)
    }
}

/// What an evaluation can ask of its surroundings.
pub trait Bindings<'a> {
    fn variable(&self, name: &str) -> Option<Result<Val<'a>, Error>>;

    /// A member of [`Opaque::Lazy`].
    fn lazy(&self, _name: &str) -> Option<Result<Val<'a>, Error>> {
        None
    }

    /// All of those members.
    fn lazy_members(&self) -> Result<Vec<Val<'a>>, Error> {
        Ok(Vec::new())
    }

    /// Whether an access is allowed, and why.
    fn authorize(&self, _access: &Access) -> (bool, String) {
        (false, String::new())
    }
}

/// Bindings that are only variables. Reading one that holds an error gives that error.
pub struct Variables<'v, 'a>(pub &'v [(&'v str, Result<Val<'a>, Error>)]);

impl<'a> Bindings<'a> for Variables<'_, 'a> {
    fn variable(&self, name: &str) -> Option<Result<Val<'a>, Error>> {
        self.0.iter().find(|variable| variable.0 == name).map(|variable| variable.1.clone())
    }
}
