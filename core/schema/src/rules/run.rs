//! Runs the rules on an object, within a budget, and says in the trace what became of each.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema/cel`: `Validator.Validate`.

use std::cell::OnceCell;

use api::trace::{RuleOutcome, RuleRun, SkipReason, WarningSubject};
use serde_json::Value;

use super::compile::{CompiledRule, Expression, NO_TYPE, compile_all, evaluate};
use super::shape::{self, Role, has_type};
use super::{Rules, rule_path};
use crate::{Correlated, CorrelatedItems, Notation, Rule, Schema, Trail, Type};
use api::{BadValue, Cause, Detail, ErrorType, Fact, FieldError, Notes, Path};
use cel::{COST_BUDGET, Error, Shape, Val};
use text::go;
use text::json::ValueExt;

const MAX_MESSAGE_BYTES: usize = 5 * 1024;
const NO_FURTHER: &str = "no further validation rules will be run";

impl Rules {
    /// Adds to the errors that the schema has found in an object. Some of those keep all rules from running.
    pub fn validate(
        &self,
        schema: &Schema,
        new: &Value,
        old: Option<&Value>,
        errors: &mut Vec<FieldError>,
        notes: &mut Notes,
    ) {
        use ErrorType::{NotSupported, Required, TooLong, TooMany, TypeInvalid};
        if !schema.holds.rules {
            return;
        }
        let mut halted = None;
        if errors
            .iter()
            .any(|error| matches!(error.kind, NotSupported | Required | TooLong | TooMany | TypeInvalid))
        {
            errors.push(FieldError::invalid(Path::ROOT, Value::Null, Cause::RulesNotChecked));
            halted = Some(SkipReason::BlockingErrors);
        }
        let anchor = old.map(|old| Anchor::new(Correlated { new, old, schema }));
        let place = Place {
            schema,
            new,
            old,
            trail: &Trail::ROOT,
            ratchet: anchor.as_ref().map_or(Ratchet::Never, Ratchet::Root),
        };
        Run { budget: COST_BUDGET, halted, errors, notes }.node(self, &place);
    }
}

/// Tries the rules on a schema's default: as an update that keeps it, and then as a create.
pub fn check_default(schema: &Schema, default: &Value, budget: &mut u64) -> Vec<FieldError> {
    let role = Role::of(schema);
    let shape = has_type(schema).then(|| shape::of(schema, role));
    let rules = Rules::at(schema, role, shape.as_ref());
    let path = schema.at("default");
    let (mut errors, allowed) = (Vec::new(), *budget);
    for old in [Some(default), None] {
        let mut run =
            Run { budget: allowed, halted: None, errors: &mut errors, notes: &mut Notes::default() };
        run.node(
            &rules,
            &Place { schema, new: default, old, trail: &Trail::Start(&path), ratchet: Ratchet::Never },
        );
        *budget = run.budget.min(*budget);
        if !errors.is_empty() {
            break;
        }
    }
    errors
}

struct Place<'a> {
    schema: &'a Schema,
    new: &'a Value,
    old: Option<&'a Value>,
    trail: &'a Trail<'a>,
    ratchet: Ratchet<'a>,
}

/// The value whose being unchanged forgives a failure here.
#[derive(Clone, Copy)]
enum Ratchet<'a> {
    Never,
    Root(&'a Anchor<'a>),
    Itself(&'a Anchor<'a>),
    /// The nearest that has an old self.
    Ancestor(&'a Anchor<'a>),
}

struct Anchor<'a> {
    pair: Correlated<'a>,
    is_unchanged: OnceCell<bool>,
}

impl<'a> Anchor<'a> {
    fn new(pair: Correlated<'a>) -> Self {
        Self { pair, is_unchanged: OnceCell::new() }
    }
}

impl Ratchet<'_> {
    fn forgives(self) -> bool {
        match self {
            Self::Never => false,
            Self::Root(anchor) | Self::Itself(anchor) | Self::Ancestor(anchor) => {
                *anchor.is_unchanged.get_or_init(|| anchor.pair.is_unchanged())
            }
        }
    }
}

struct Run<'r> {
    budget: u64,
    /// Why no more rules run. The walk then goes on only to say so in the trace.
    halted: Option<SkipReason>,
    errors: &'r mut Vec<FieldError>,
    notes: &'r mut Notes,
}

impl Run<'_> {
    fn node(&mut self, rules: &Rules, place: &Place) {
        let Place { schema, new, old, trail, .. } = *place;
        if self.halted.is_some() && self.notes.detail < Detail::Notes {
            return;
        }
        if new.is_null() {
            for index in 0..schema.rules.len() {
                self.skip(place, index, SkipReason::FieldAbsent);
            }
            return;
        }
        if !schema.rules.is_empty() {
            self.own_rules(rules, place);
        }
        for (name, property, rules) in rules.properties(schema).filter(|(_, property, _)| has_type(property))
        {
            // A conversion changes these two, so that they may only seem unchanged.
            let is_type_meta =
                matches!(place.ratchet, Ratchet::Root(_)) && matches!(name, "apiVersion" | "kind");
            let ratchet = if is_type_meta { Ratchet::Never } else { place.ratchet };
            let old = old.and_then(|old| old.get(name));
            self.child(
                rules,
                Place { schema: property, new: &new[name], old, trail: &Trail::Field(trail, name), ratchet },
            );
        }
        if let Some((values, rules)) = rules.values(schema) {
            for (key, new) in new.entries() {
                let old = old.and_then(|old| old.get(key));
                self.child(
                    rules,
                    Place { schema: values, new, old, trail: &Trail::Key(trail, key), ..*place },
                );
            }
        }
        let Some((items, rules)) = rules.items(schema) else { return };
        let old_items = old.and_then(|old| CorrelatedItems::new(schema, old));
        for (index, new) in new.items().iter().enumerate() {
            let old = old_items.as_ref().and_then(|items| items.correlate(new)).map(|pair| pair.old);
            self.child(
                rules,
                Place { schema: items, new, old, trail: &Trail::Index(trail, index), ..*place },
            );
        }
    }

    /// Goes down to a place that still has its parent's ratchet.
    fn child(&mut self, rules: &Rules, place: Place) {
        let anchor =
            place.old.map(|old| Anchor::new(Correlated { new: place.new, old, schema: place.schema }));
        let ratchet = match place.ratchet {
            Ratchet::Root(parent) | Ratchet::Itself(parent) => {
                anchor.as_ref().map_or(Ratchet::Ancestor(parent), Ratchet::Itself)
            }
            unchanged => unchanged,
        };
        self.node(rules, &Place { old: place.old.filter(|old| !old.is_null()), ratchet, ..place });
    }

    fn own_rules(&mut self, rules: &Rules, place: &Place) {
        let compiled =
            rules.compiled.get_or_init(|| compile_all(place.schema, rules.shape.as_ref(), &|_| true));
        let Some(shape) = rules.shape.as_ref().filter(|_| !compiled.is_empty()) else {
            return self.refuse(place, 0, &format!("rule compiler initialization error: {NO_TYPE}"));
        };
        if self.budget == 0 && self.halted.is_none() {
            self.out_of_budget(place, 0);
        }
        // A message can see `oldSelf` only if one of the node's rules does.
        let seen_old = place.old.filter(|_| compiled.iter().any(CompiledRule::uses_old_self));
        for (index, (compiled, rule)) in compiled.iter().zip(&place.schema.rules).enumerate() {
            match (self.halted, &compiled.rule) {
                (Some(why), _) => self.skip(place, index, why),
                // Only a default meets such a rule, which is refused on its own account.
                _ if rule.rule.trim().is_empty() => {}
                (_, Err(problem)) => {
                    self.refuse(place, index, &format!("rule compile error: {}", problem.cause))
                }
                _ if compiled.uses_old_self()
                    && place.old.is_none()
                    && rule.optional_old_self != Some(true) =>
                {
                    self.skip(place, index, SkipReason::NoOldValue);
                }
                (_, Ok(expression)) => {
                    let message = compiled.message.as_ref().and_then(|message| message.as_ref().ok());
                    self.rule(&Place { old: seen_old, ..*place }, index, shape, expression, message);
                }
            }
        }
    }

    fn rule(
        &mut self,
        place: &Place,
        index: usize,
        shape: &Shape,
        expression: &Expression,
        message: Option<&Expression>,
    ) {
        let rule = &place.schema.rules[index];
        let evaluation = evaluate(expression, shape, place.new, place.old, rule.optional_old_self);
        let cost = evaluation.cost;
        if !self.spend(cost) {
            self.note(place, index, cost, RuleOutcome::OutOfBudget);
            return self.out_of_budget(place, index);
        }
        let name = if rule.message.is_empty() { &rule.rule } else { &rule.message }.trim();
        let error = match evaluation.result {
            Ok(result) if result.is_true() => return self.note(place, index, cost, RuleOutcome::Passed),
            Ok(_) => {
                let error = self.failure(place, rule, message.map(|message| (message, shape)));
                return self.fail(
                    place,
                    index,
                    cost,
                    error,
                    !expression.uses_old_self && place.ratchet.forgives(),
                );
            }
            Err(error) => error,
        };
        self.note(place, index, cost, RuleOutcome::Errored { message: error.to_string() });
        if let Error::NoSuchKey(key) = error {
            return self.refuse(place, index, Cause::NoSuchKey { key: key.into(), rule: name.into() });
        }
        let error = error.to_string();
        // Upstream tells these errors apart by how their text begins, so one that a rule's input spells counts too.
        let why = if error == Error::CostLimit.to_string() {
            self.halted = Some(SkipReason::RuleCostLimit);
            format!("'{error}': {NO_FURTHER} due to call cost exceeds limit for rule: {name}")
        } else if error.starts_with("no such overload") {
            format!(
                "'{error}': call arguments did not match a supported operator, function or macro signature for rule: {name}"
            )
        } else {
            format!("{error} evaluating rule: {name}")
        };
        self.refuse(place, index, &why);
    }

    /// The error for a rule that is false.
    fn failure(&mut self, place: &Place, rule: &Rule, message: Option<(&Expression, &Shape)>) -> FieldError {
        let mut path = place.trail.path();
        if let Ok((field, _)) = place.schema.field_path(&rule.field_path, Notation::DotsAndBrackets)
            && !field.is_root()
        {
            path = path.child(&field.to_string());
        }
        let computed = message.map_or(Ok(None), |(message, shape)| self.message(place, rule, shape, message));
        let text = match computed {
            Ok(Some(text)) => text,
            Ok(None) if rule.message.is_empty() => format!("failed rule: {}", rule.rule.trim()),
            Ok(None) => rule.message.trim().to_owned(),
            Err(why) => {
                self.halted = Some(SkipReason::MessageCostLimit);
                return FieldError::invalid(path, place.schema.kind.name(), &why);
            }
        };
        let value: BadValue = match place.schema.kind {
            _ if !place.schema.release.quotes_values_of_failed_rules() => place.schema.kind.name().into(),
            Type::Object | Type::Array => BadValue::Omitted,
            _ => place.new.clone().into(),
        };
        let cause = Cause::RuleFailed { message: text };
        match rule.reason.as_deref() {
            Some("FieldValueForbidden") => FieldError::forbidden(path, cause),
            Some("FieldValueRequired") => FieldError::required(path, cause),
            Some("FieldValueDuplicate") => FieldError::duplicate(path, value),
            _ => FieldError::invalid(path, value, cause),
        }
    }

    /// What `messageExpression` gives, if that is fit to be a message. An error ends the validation.
    fn message(
        &mut self,
        place: &Place,
        rule: &Rule,
        shape: &Shape,
        message: &Expression,
    ) -> Result<Option<String>, String> {
        let evaluation = evaluate(message, shape, place.new, place.old, None);
        match evaluation.result {
            _ if !self.spend(evaluation.cost) => Err(format!(
                "messageExpression evaluation failed due to running out of cost budget, {NO_FURTHER}"
            )),
            Err(Error::CostLimit) => Err(format!(
                "{NO_FURTHER} due to call cost exceeds limit for messageExpression: {}",
                go::quote(&rule.message_expression)
            )),
            result => Ok(result.ok().as_ref().and_then(computed_message)),
        }
    }

    fn fail(&mut self, place: &Place, index: usize, cost: u64, error: FieldError, is_forgiven: bool) {
        let error = error.with_schema_path(rule_path(place.schema, index, "rule"));
        self.note(place, index, cost, RuleOutcome::Failed { message: error.detail() });
        if is_forgiven {
            self.notes.warn_about(WarningSubject::Ratcheted, error.to_string());
            self.notes.add(|| Fact::Ratcheted(error.into()));
            self.notes.firm_warnings = self.notes.warnings.len();
        } else {
            self.errors.push(error);
        }
    }

    fn spend(&mut self, cost: u64) -> bool {
        let is_covered = cost <= self.budget;
        self.budget = self.budget.saturating_sub(cost);
        is_covered
    }

    fn out_of_budget(&mut self, place: &Place, index: usize) {
        self.halted = Some(SkipReason::BudgetSpent);
        self.refuse(
            place,
            index,
            &format!("validation failed due to running out of cost budget, {NO_FURTHER}"),
        );
    }

    fn refuse(&mut self, place: &Place, index: usize, why: impl Into<Cause>) {
        let error = FieldError::invalid(place.trail.path(), BadValue::from(place.schema.kind.name()), why);
        self.errors.push(error.with_schema_path(rule_path(place.schema, index, "rule")));
    }

    fn skip(&mut self, place: &Place, index: usize, reason: SkipReason) {
        self.note(place, index, 0, RuleOutcome::Skipped(reason));
    }

    fn note(&mut self, place: &Place, index: usize, cost: u64, outcome: RuleOutcome) {
        let keeps_values =
            self.notes.detail == Detail::Snapshots && !matches!(outcome, RuleOutcome::Skipped(_));
        self.notes.add(|| {
            Fact::Rule(Box::new(RuleRun {
                path: place.trail.path().to_field(),
                schema_path: rule_path(place.schema, index, "rule"),
                rule: place.schema.rules[index].rule.clone(),
                cost,
                outcome,
                value: keeps_values.then(|| place.new.clone()),
                old_value: place.old.filter(|_| keeps_values).cloned(),
            }))
        });
    }
}

/// The result of a `messageExpression`, if it can stand as a message.
pub fn computed_message(result: &Val) -> Option<String> {
    let text = result.as_str()?.trim();
    (!text.is_empty() && text.len() <= MAX_MESSAGE_BYTES && !text.contains('\n')).then(|| text.to_owned())
}
