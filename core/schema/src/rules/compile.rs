//! Compiles and evaluates expressions at one node of a schema.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema/cel`: `Compile`.

use std::sync::Arc;

use api::{Cause, Release, RuleField};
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
    pub cause: Cause,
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
        Self::new(node.release, &shape::of(node, role), optional_old_self)
    }

    pub(super) fn new(release: Release, shape: &Arc<Shape>, optional_old_self: Option<bool>) -> Option<Self> {
        let ty = shape.declared_type(SELF_TYPE)?;
        let has_optional_old_self = optional_old_self == Some(true);
        let old = if has_optional_old_self { Type::optional(ty.clone()) } else { ty.clone() };
        let environment = Environment::kubernetes(release).variable("self", ty).variable("oldSelf", old);
        Some(Self { shape: shape.clone(), environment, has_optional_old_self })
    }

    /// Compiles an expression of any type.
    pub fn compile(&self, source: &str) -> Result<Expression, Problem> {
        self.prepare(self.check(source, RuleField::Rule)?, RuleField::Rule)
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
        let compiled = self.compile_field(&rule.rule, RuleField::Rule);
        let mut message = None;
        if compiled.is_ok() && !rule.message_expression.is_empty() {
            message = Some(self.compile_field(&rule.message_expression, RuleField::MessageExpression));
        }
        CompiledRule { rule: compiled, message }
    }

    fn compile_field(&self, source: &str, field: RuleField) -> Result<Expression, Problem> {
        let checked = self.check(source, field)?;
        let (wanted, complaint) = match field {
            RuleField::Rule => (Type::Bool, "cel expression must evaluate to a bool"),
            RuleField::MessageExpression => (Type::String, "messageExpression must evaluate to a string"),
        };
        if *checked.result_type() != wanted {
            return Err(Problem { cause: complaint.into(), uses_old_self: false });
        }
        self.prepare(checked, field)
    }

    fn check(&self, source: &str, field: RuleField) -> Result<Checked, Problem> {
        self.environment
            .check(source)
            .map_err(|issues| Problem { cause: Cause::RuleSyntax { field, issues }, uses_old_self: false })
    }

    fn prepare(&self, checked: Checked, field: RuleField) -> Result<Expression, Problem> {
        let estimated_cost = checked.estimated_cost(&self.shape);
        let uses_old_self = checked.mentions("oldSelf");
        match checked.into_program() {
            Ok(program) => Ok(Expression { program, estimated_cost, uses_old_self }),
            Err(error) => {
                let subject = if field == RuleField::Rule { "program" } else { field.name() };
                Err(Problem {
                    cause: Cause::Other(format!("{subject} instantiation failed: {error}")),
                    uses_old_self,
                })
            }
        }
    }
}

impl CompiledRule {
    fn is_sound(&self) -> bool {
        self.rule.is_ok() && self.message.as_ref().is_none_or(Result::is_ok)
    }

    pub fn uses_old_self(&self) -> bool {
        self.rule.as_ref().map_or_else(|problem| problem.uses_old_self, |rule| rule.uses_old_self)
    }
}

/// Each rule of a node, or nothing if the node has no type. One that `is_stored` may use more libraries than a new one.
pub fn compile_all(
    schema: &Schema,
    shape: Option<&Arc<Shape>>,
    is_stored: &dyn Fn(&Rule) -> bool,
) -> Vec<CompiledRule> {
    let compile = |rule: &Rule| {
        let compile_for =
            |release| Some(Scope::new(release, shape?, rule.optional_old_self)?.compile_rule(rule));
        let as_new = compile_for(schema.release)?;
        if as_new.is_sound() || !is_stored(rule) {
            return Some(as_new);
        }
        compile_for(schema.release.for_libraries_of_stored_rules())
            .filter(CompiledRule::is_sound)
            .or(Some(as_new))
    };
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
