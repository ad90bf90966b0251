//! Compiles and evaluates expressions at one node of a schema.

use std::sync::Arc;

use serde_json::Value;

use super::shape::{self, Role};
use crate::{Rule, Schema};
use cel::{Checked, Environment, Evaluation, Program, Shape, Type, Val, Variables};

pub const NO_TYPE: &str = "failed to convert to declType for CEL validation rules";

/// The real server names the type of `self` after the clock's nanoseconds.
const SELF_TYPE: &str = "selfType0";

/// What an expression sees at a node: `self` and `oldSelf`.
pub struct Scope {
    shape: Arc<Shape>,
    pub environment: Environment,
    has_optional_old_self: bool,
}

pub struct Expression {
    pub program: Program,
    pub estimated_cost: u64,
    pub uses_old_self: bool,
}

/// Why an expression is refused.
pub struct Problem {
    /// The server's text.
    pub message: String,
    uses_old_self: bool,
}

pub struct CompiledRule {
    pub rule: Result<Expression, Problem>,
    /// Compiled only if the rule could be.
    pub message: Option<Result<Expression, Problem>>,
}

impl Scope {
    /// The scope of a rule at `node`, which is `root` or below it. None if no rule can stand there.
    pub fn at(root: &Schema, node: &Schema, optional_old_self: Option<bool>) -> Option<Self> {
        let role = if std::ptr::eq(root, node) { Role::Resource } else { Role::of(node) };
        Self::new(&shape::of(node, role), optional_old_self)
    }

    pub(super) fn new(shape: &Arc<Shape>, optional_old_self: Option<bool>) -> Option<Self> {
        let ty = shape.declared_type(SELF_TYPE)?;
        let has_optional_old_self = optional_old_self == Some(true);
        let old = if has_optional_old_self { Type::optional(ty.clone()) } else { ty.clone() };
        let environment = Environment::kubernetes().variable("self", ty).variable("oldSelf", old);
        Some(Self { shape: shape.clone(), environment, has_optional_old_self })
    }

    /// Compiles an expression of any type.
    pub fn compile(&self, source: &str) -> Result<Expression, Problem> {
        self.prepare(self.check(source, "")?, "program")
    }

    pub fn evaluate<'a>(
        &'a self,
        expression: &Expression,
        new: &'a Value,
        old: Option<&'a Value>,
    ) -> Evaluation<'a> {
        evaluate(expression, &self.shape, new, old, Some(self.has_optional_old_self))
    }

    pub(super) fn compile_rule(&self, rule: &Rule) -> CompiledRule {
        let typed = |checked: Checked, ty, complaint: &str| match *checked.result_type() == ty {
            true => Ok(checked),
            false => Err(Problem { message: complaint.into(), uses_old_self: false }),
        };
        let compiled = self.check(&rule.rule, "").and_then(|checked| {
            self.prepare(typed(checked, Type::Bool, "cel expression must evaluate to a bool")?, "program")
        });
        let message = (compiled.is_ok() && !rule.message_expression.is_empty()).then(|| {
            let checked = self.check(&rule.message_expression, "messageExpression ")?;
            self.prepare(
                typed(checked, Type::String, "messageExpression must evaluate to a string")?,
                "messageExpression",
            )
        });
        CompiledRule { rule: compiled, message }
    }

    fn check(&self, source: &str, subject: &str) -> Result<Checked, Problem> {
        self.environment.check(source).map_err(|issues| Problem {
            message: format!("{subject}compilation failed: {issues}"),
            uses_old_self: false,
        })
    }

    fn prepare(&self, checked: Checked, subject: &str) -> Result<Expression, Problem> {
        let (estimated_cost, uses_old_self) =
            (checked.estimated_cost(&self.shape), checked.mentions("oldSelf"));
        match checked.into_program() {
            Ok(program) => Ok(Expression { program, estimated_cost, uses_old_self }),
            Err(error) => {
                Err(Problem { message: format!("{subject} instantiation failed: {error}"), uses_old_self })
            }
        }
    }
}

impl CompiledRule {
    pub fn uses_old_self(&self) -> bool {
        self.rule.as_ref().map_or_else(|problem| problem.uses_old_self, |rule| rule.uses_old_self)
    }
}

/// Each rule of a node, or nothing if the node has no type.
pub fn compile_all(schema: &Schema, shape: Option<&Arc<Shape>>) -> Vec<CompiledRule> {
    let compile = |rule: &Rule| Some(Scope::new(shape?, rule.optional_old_self)?.compile_rule(rule));
    schema.rules.iter().filter_map(compile).collect()
}

pub fn evaluate<'a>(
    expression: &Expression,
    shape: &'a Shape,
    new: &'a Value,
    old: Option<&'a Value>,
    optional_old_self: Option<bool>,
) -> Evaluation<'a> {
    let old = old.filter(|_| expression.uses_old_self).map(|old| Val::read(old, shape));
    let old = if optional_old_self == Some(true) { Some(old.transpose().map(Val::optional)) } else { old };
    let count = 1 + usize::from(old.is_some());
    let variables = [("self", Val::read(new, shape)), ("oldSelf", old.unwrap_or(Ok(Val::Null)))];
    expression.program.evaluate(&Variables(&variables[..count]))
}
