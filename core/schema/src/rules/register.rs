//! The rules of a CRD that is being written: they must compile, and must not cost too much.
//!
//! Mirrors `apiextensions-apiserver/pkg/apis/apiextensions/validation`: the CEL part of
//! `ValidateCustomResourceDefinitionOpenAPISchema`.

use serde_json::Value;

use super::compile::{CompiledRule, Expression, NO_TYPE, Problem, compile_all};
use super::{Rules, rule_path};
use crate::check::{GoType, go_struct};
use crate::{ListType, MapType, Rule, Schema, Type};
use api::{BadValue, Cause, ErrorType, FieldError, Path, RuleField, Segment};
use cel::MAX_REQUEST_BYTES;
use text::go::quote;
use text::json::{self, ValueExt};

pub const RULE_COST_LIMIT: u64 = 10_000_000;
pub const SCHEMA_COST_LIMIT: u64 = 100_000_000;

/// What an update of a CRD finds, and so need not meet the demands on what is new. The default is that of a creation.
#[derive(Clone, Copy, Default)]
pub struct Stored<'a> {
    /// Then only the limit on the rules' total cost holds.
    pub is_same_schema: bool,
    /// The schemas of all its versions.
    pub schemas: &'a [&'a Value],
}

impl Stored<'_> {
    /// `findPreexistingExpressions`: it counts wherever it stood.
    fn has(&self, rule: &Rule) -> bool {
        let has = |field, text: &str| {
            text.is_empty() || self.schemas.iter().any(|schema| holds(schema, field, text))
        };
        has("rule", &rule.rule) && has("messageExpression", &rule.message_expression)
    }
}

/// Whether a rule at or below a node has that text in a field.
fn holds(schema: &Value, field: &str, text: &str) -> bool {
    let properties = schema["properties"].entries().map(|(_, property)| property);
    let mut below =
        properties.chain(["items", "additionalProperties"].into_iter().filter_map(|key| schema.get(key)));
    schema["x-kubernetes-validations"].items().iter().any(|rule| rule[field] == text)
        || below.any(|below| holds(below, field, text))
}

/// One rule, compiled.
pub struct Estimate<'a> {
    pub schema: &'a Schema,
    /// Its place in `x-kubernetes-validations`.
    pub index: usize,
    /// How many values at this node one object can hold.
    pub cardinality: u64,
    /// None if the node has no type.
    pub compiled: Option<CompiledRule>,
    /// It has none because its parent is neither a list nor a map.
    is_stray: bool,
    /// The outermost node above in which old values can't be told.
    uncorrelatable: Option<&'a Schema>,
}

impl Estimate<'_> {
    /// What the rule counts for against the limits.
    pub fn cost(&self) -> u64 {
        let rule = self.compiled.as_ref().and_then(|compiled| compiled.rule.as_ref().ok());
        rule.map_or(0, |rule| rule.estimated_cost.saturating_mul(self.cardinality))
    }

    fn at(&self, field: &str) -> Path {
        Path(vec![Segment::Field(rule_path(self.schema, self.index, field))])
    }
}

/// Every rule of a schema, those of a node after those below it.
pub fn estimates(root: &Schema) -> Vec<Estimate<'_>> {
    estimates_after(root, Stored::default())
}

fn estimates_after<'a>(root: &'a Schema, stored: Stored) -> Vec<Estimate<'a>> {
    let mut estimates = Vec::new();
    collect(&Rules::new(root), root, Some(1), None, stored, &mut estimates);
    estimates
}

/// The faults of a schema's rules, but for the nodes at or below which the schema itself has one.
pub fn check(root: &Schema, stored: Stored, is_faulty: &dyn Fn(&Schema) -> bool) -> Vec<FieldError> {
    let mut checker =
        Checker { limits_each: !stored.is_same_schema, errors: Vec::new(), total: 0, costliest: Vec::new() };
    for estimate in estimates_after(root, stored).iter().filter(|estimate| !is_faulty(estimate.schema)) {
        checker.rule(estimate);
    }
    if checker.total > SCHEMA_COST_LIMIT {
        for (_, path) in checker.costliest {
            checker.errors.push(FieldError::forbidden(path, Cause::AddsToTotalCost));
        }
        let cause = Cause::OverBudget { field: None, cost: checker.total, limit: SCHEMA_COST_LIMIT };
        checker.errors.push(FieldError::forbidden(root.at(""), cause));
    }
    checker.errors
}

/// `bound` is how many values the lists and maps above allow, if they all have limits.
fn collect<'a>(
    rules: &Rules,
    schema: &'a Schema,
    bound: Option<u64>,
    uncorrelatable: Option<&'a Schema>,
    stored: Stored,
    estimates: &mut Vec<Estimate<'a>>,
) {
    let count = match schema.kind {
        Type::Array => schema.max_items,
        Type::Object if schema.has_additional_properties() => schema.max_properties,
        _ => Some(1),
    };
    let below = bound.zip(count).map(|(bound, count)| bound.saturating_mul(count.max(0).cast_unsigned()));
    for (_, property, rules) in rules.properties(schema) {
        let is_unknown = schema.map_type == Some(MapType::Unsupported);
        collect(rules, property, below, uncorrelatable.or(is_unknown.then_some(schema)), stored, estimates);
    }
    if let Some((values, rules)) = rules.values(schema) {
        collect(rules, values, below, uncorrelatable, stored, estimates);
    }
    if let Some((items, rules)) = rules.items(schema) {
        let is_unkeyed = schema.list_type != Some(ListType::Map);
        collect(rules, items, below, uncorrelatable.or(is_unkeyed.then_some(schema)), stored, estimates);
    }
    let shape = rules.shape.as_ref();
    let cardinality = bound.unwrap_or(MAX_REQUEST_BYTES / (shape.map_or(0, |shape| shape.min_json_size) + 1));
    let mut compiled = compile_all(schema, shape, &|rule| stored.has(rule)).into_iter();
    let is_stray = shape.is_none();
    let estimate =
        |index| Estimate { schema, index, cardinality, compiled: compiled.next(), is_stray, uncorrelatable };
    estimates.extend((0..schema.rules.len()).map(estimate));
}

struct Checker {
    limits_each: bool,
    errors: Vec<FieldError>,
    total: u64,
    /// The four costliest expressions among those that take a hundredth of the schema's limit.
    costliest: Vec<(u64, Path)>,
}

impl Checker {
    fn rule(&mut self, estimate: &Estimate) {
        let rule = &estimate.schema.rules[estimate.index];
        let Some(compiled) = &estimate.compiled else {
            if estimate.index == 0 {
                let why = "internal error: failed to construct type information for x-kubernetes-validations rules: \
                    unable to convert structural schema to CEL declarations";
                let why = if estimate.is_stray { NO_TYPE } else { why };
                let path = estimate.schema.at("x-kubernetes-validations");
                self.errors.push(FieldError::new(ErrorType::Internal, path, BadValue::Omitted, why.into()));
            }
            return;
        };
        self.expression(estimate, RuleField::Rule, &compiled.rule, estimate.cardinality);
        if let Some(message) = &compiled.message {
            self.expression(estimate, RuleField::MessageExpression, message, 1);
        }
        match (compiled.uses_old_self(), estimate.uncorrelatable, rule.optional_old_self) {
            (true, Some(outer), _) => {
                let cause = Cause::Uncorrelatable { within: outer.path.to_string() };
                self.errors.push(FieldError::invalid(estimate.at("rule"), rule.rule.as_str(), cause));
            }
            (false, _, Some(flag)) => {
                let why = "may not be set if oldSelf is not used in rule";
                self.errors.push(FieldError::invalid(estimate.at("optionalOldSelf"), flag, why));
            }
            _ => {}
        }
    }

    fn expression(
        &mut self,
        estimate: &Estimate,
        field: RuleField,
        compiled: &Result<Expression, Problem>,
        times: u64,
    ) {
        let path = || estimate.at(field.name());
        let cost = match compiled {
            Ok(expression) => expression.estimated_cost.saturating_mul(times),
            Err(problem) => {
                let rule = &estimate.schema.rules[estimate.index];
                let as_json = estimate.schema.release.quotes_structs_as_json();
                let rule = if as_json { shown(rule) } else { shown_in_go_syntax(rule) };
                return self.errors.push(FieldError::invalid(path(), rule, problem.cause.clone()));
            }
        };
        if cost > RULE_COST_LIMIT && self.limits_each {
            let cause = Cause::OverBudget { field: Some(field), cost, limit: RULE_COST_LIMIT };
            self.errors.push(FieldError::forbidden(path(), cause));
        }
        self.total = self.total.saturating_add(cost);
        if cost >= SCHEMA_COST_LIMIT / 100 {
            let rank = self.costliest.partition_point(|(other, _)| *other >= cost);
            self.costliest.insert(rank, (cost, path()));
            self.costliest.truncate(4);
        }
    }
}

fn shown(rule: &Rule) -> BadValue {
    let source = json::object([
        ("rule", rule.rule.as_str().into()),
        ("message", rule.message.as_str().into()),
        ("messageExpression", rule.message_expression.as_str().into()),
        ("reason", rule.reason.as_deref().into()),
        ("fieldPath", rule.field_path.as_str().into()),
        ("optionalOldSelf", rule.optional_old_self.into()),
    ]);
    go_struct(&source, &GoType::RULE)
}

/// As `%#v` prints it, which gives only the address of what is optional.
fn shown_in_go_syntax(rule: &Rule) -> BadValue {
    let pointer = |is_set: bool| if is_set { "0xc000000000" } else { "nil" };
    BadValue::Verbatim(format!(
        "apiextensions.ValidationRule{{Rule:{}, Message:{}, MessageExpression:{}, \
         Reason:(*apiextensions.FieldValueErrorReason)({}), FieldPath:{}, OptionalOldSelf:(*bool)({})}}",
        quote(&rule.rule),
        quote(&rule.message),
        quote(&rule.message_expression),
        pointer(rule.reason.is_some()),
        quote(&rule.field_path),
        pointer(rule.optional_old_self.is_some()),
    ))
}
