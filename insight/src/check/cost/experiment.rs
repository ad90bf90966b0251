//! Finds the limits with which some expressions fit their budget, by estimating them again under other limits.

use serde_json::Value;

use crate::paths;
use api::RuleField;
use schema::rules::{self, RULE_COST_LIMIT, SCHEMA_COST_LIMIT};
use schema::{Additional, Schema, Trail, Type};
use text::json::ValueExt;

/// No request holds more items or characters.
const MAX_SCALE: i64 = 3 << 20;
/// Where limits are set together, a string gets this many characters for each item that a list gets.
const CHARACTERS_PER_ITEM: i64 = 8;
/// Below this many items, lowering the limits that are written is tried too.
const USEFUL_SCALE: i64 = 8;
const MAX_SUSPECTS: usize = 64;

/// A `rule` or a `messageExpression` that compiles.
pub struct Expression<'s> {
    node: &'s Schema,
    index: usize,
    pub field: RuleField,
    /// What it counts for against the budgets.
    pub cost: u64,
    /// How many evaluations that is for.
    pub times: u64,
}

#[derive(Clone, Copy)]
pub enum Goal<'e> {
    /// This expression fits the budget of one.
    One(&'e Expression<'e>),
    /// The schema fits its budget.
    Total,
}

/// A string, list or map whose size goes into a cost.
#[derive(Clone)]
pub struct Culprit {
    pub path: String,
    pub keyword: &'static str,
    pub written: Option<i64>,
    /// The limit that fits.
    pub limit: i64,
}

struct Suspect {
    culprit: Culprit,
    /// The least limit that agrees with the node's other keywords, and with the defaults.
    floor: i64,
    /// Whether the experiment gives it a limit of its own.
    is_limited: bool,
}

pub fn expressions(root: &Schema) -> Vec<Expression<'_>> {
    let mut expressions = Vec::new();
    for estimate in rules::estimates(root) {
        let Some(compiled) = estimate.compiled.as_ref().filter(|compiled| compiled.rule.is_ok()) else {
            continue;
        };
        let (node, index) = (estimate.schema, estimate.index);
        let times = estimate.cardinality;
        expressions.push(Expression { node, index, field: RuleField::Rule, cost: estimate.cost(), times });
        if let Some(Ok(message)) = &compiled.message {
            let field = RuleField::MessageExpression;
            expressions.push(Expression { node, index, field, cost: message.estimated_cost, times: 1 });
        }
    }
    expressions
}

pub fn total<'e>(expressions: impl IntoIterator<Item = &'e Expression<'e>>) -> u64 {
    expressions.into_iter().fold(0, |sum, expression| sum.saturating_add(expression.cost))
}

/// The fields that need limits, and the largest that fit. `all` are the expressions of the version as it is.
pub fn culprits(definition: &Value, version: usize, goal: Goal, all: &[Expression]) -> Option<Vec<Culprit>> {
    let mut studied: Vec<&Expression> = match goal {
        Goal::One(expression) => vec![expression],
        Goal::Total => all.iter().collect(),
    };
    // The cheap ones are taken as they are, as far as they leave most of the budget.
    studied.sort_by_key(|expression| std::cmp::Reverse(expression.cost));
    let mut rest = 0;
    while let [_, .., cheapest] = studied.as_slice()
        && cheapest.cost < SCHEMA_COST_LIMIT / 10 - rest
    {
        rest += cheapest.cost;
        studied.pop();
    }
    let schema = paths::schema_in(definition, version);
    let mut experiment = Experiment::new(schema, &studied, SCHEMA_COST_LIMIT - rest);
    let culprits = experiment.run()?;

    // A limit can raise an estimate too: Kubernetes multiplies the limits of nested lists, however large.
    let mut limited = paths::schema_in(definition, version);
    set_limits(&mut limited, &|path| {
        culprits.iter().find(|culprit| culprit.path == path).map(|culprit| Some(culprit.limit))
    });
    let after = expressions(&limited);
    let is_worse = |before: u64, after: u64, budget: u64| after > budget && before <= budget;
    let does_harm = is_worse(total(all), total(&after), SCHEMA_COST_LIMIT)
        || all.iter().zip(&after).any(|(before, after)| is_worse(before.cost, after.cost, RULE_COST_LIMIT));
    (!does_harm).then_some(culprits)
}

impl Expression<'_> {
    pub fn path(&self) -> String {
        rules::rule_path(self.node, self.index, self.field.name())
    }

    /// Whether the size of the values at `path` may go into the cost.
    fn may_depend_on(&self, path: &str) -> bool {
        let rule = &self.node.rules[self.index];
        let source = if self.field == RuleField::Rule { &rule.rule } else { &rule.message_expression };
        let is_named = |name: &str| {
            cel::escape(name).is_none_or(|escaped| source.contains(&*escaped)) || source.contains(name)
        };
        let below = path.strip_prefix(&*self.node.path).map(paths::field_of);
        self.node.path.starts_with(path)
            || below.is_some_and(|field| field.split(['.', '[', ']', '*']).all(is_named))
    }
}

/// A schema with only some of its rules, in which limits are tried.
struct Experiment {
    schema: Schema,
    suspects: Vec<Suspect>,
    budget: u64,
}

impl Experiment {
    fn new(mut schema: Schema, studied: &[&Expression], budget: u64) -> Self {
        let mut suspects = Vec::new();
        let floors = sizes_in_defaults(&schema);
        visit(&mut schema, &mut |node| {
            node.holds.rules = studied.iter().any(|expression| expression.node.path.starts_with(&*node.path));
            for (index, rule) in node.rules.iter_mut().enumerate() {
                let is_studied = |field| {
                    studied.iter().any(|other| {
                        other.node.path == node.path && other.index == index && other.field == field
                    })
                };
                if !is_studied(RuleField::Rule) {
                    rule.rule = "true".into();
                }
                if !is_studied(RuleField::MessageExpression) {
                    rule.message_expression.clear();
                }
            }
            node.rules.retain(|rule| rule.rule != "true" || !rule.message_expression.is_empty());
            if studied.iter().any(|expression| expression.may_depend_on(&node.path)) {
                suspects.extend(Suspect::at(node, &floors));
            }
        });
        suspects.truncate(MAX_SUSPECTS);
        Self { schema, suspects, budget }
    }

    fn run(&mut self) -> Option<Vec<Culprit>> {
        // The blame falls on the fields without a limit, unless they would have to be tiny.
        for suspect in &mut self.suspects {
            suspect.is_limited = suspect.culprit.written.is_none();
        }
        let mut scale = self.largest_scale();
        if scale.is_none_or(|scale| scale < USEFUL_SCALE * CHARACTERS_PER_ITEM) {
            for suspect in &mut self.suspects {
                suspect.is_limited = true;
            }
            scale = self.largest_scale();
        }
        // A field is cleared if the others can do with nearly the same limits.
        let nearly = scale? - scale? / 16;
        for index in 0..self.suspects.len() {
            if self.suspects[index].is_limited {
                self.suspects[index].is_limited = false;
                self.suspects[index].is_limited = !self.fits(nearly);
            }
        }
        let scale = self.largest_scale()?;
        let limited = self.suspects.iter().filter(|suspect| suspect.is_limited);
        let culprits: Vec<_> = limited
            .map(|suspect| Culprit { limit: suspect.limit(scale), ..suspect.culprit.clone() })
            .collect();
        (!culprits.is_empty()).then_some(culprits)
    }

    fn largest_scale(&mut self) -> Option<i64> {
        if !self.fits(1) {
            return None;
        }
        let mut fitting = 1;
        let mut failing = MAX_SCALE * CHARACTERS_PER_ITEM;
        while failing - fitting > 1 {
            let middle = i64::midpoint(fitting, failing);
            if self.fits(middle) { fitting = middle } else { failing = middle }
        }
        Some(fitting)
    }

    fn fits(&mut self, scale: i64) -> bool {
        set_limits(&mut self.schema, &|path| {
            let suspect = self.suspects.iter().find(|suspect| suspect.culprit.path == path)?;
            Some(if suspect.is_limited { Some(suspect.limit(scale)) } else { suspect.culprit.written })
        });
        let costs = expressions(&self.schema);
        total(&costs) <= self.budget && costs.iter().all(|expression| expression.cost <= RULE_COST_LIMIT)
    }
}

impl Suspect {
    fn at(node: &mut Schema, floors: &[(String, usize)]) -> Option<Self> {
        // The longest of its values bounds an enum, and a `maxLength` would count instead of that.
        if node.kind == Type::String && !node.enumeration.is_empty() && node.max_length.is_none() {
            return None;
        }
        let path = node.path.to_string();
        let given = floors.iter().filter(|(other, _)| *other == path).map(|(_, size)| *size);
        let given =
            given.chain(node.enumeration.iter().map(size_of)).chain([node.required.len(), 1]).max()?;
        let least = node.min_length.max(node.min_items).max(node.min_properties).unwrap_or_default();
        let floor = least.max(i64::try_from(given).ok()?);
        let (keyword, written) = limit_of(node)?;
        Some(Self {
            culprit: Culprit { path, keyword, written: *written, limit: floor },
            floor,
            is_limited: true,
        })
    }

    /// `scale` is in characters.
    fn limit(&self, scale: i64) -> i64 {
        let limit = if self.culprit.keyword == "maxLength" { scale } else { scale / CHARACTERS_PER_ITEM };
        limit.max(self.floor).min(self.culprit.written.unwrap_or(MAX_SCALE))
    }
}

/// The size of each value in each default, with the path of its node.
fn sizes_in_defaults(root: &Schema) -> Vec<(String, usize)> {
    let mut sizes = Vec::new();
    root.walk(&mut |node| {
        if let Some(default) = &node.default {
            node.walk_values(default, &Trail::ROOT, |_| true, &mut |inner, value, _| {
                sizes.push((inner.path.to_string(), size_of(value)));
            });
        }
    });
    sizes
}

fn size_of(value: &Value) -> usize {
    value.text().chars().count() + value.items().len() + value.entries().count()
}

/// `wanted` gives the limit for a node's path, or `None` to leave it.
fn set_limits(schema: &mut Schema, wanted: &dyn Fn(&str) -> Option<Option<i64>>) {
    visit(schema, &mut |node| {
        if let Some(wanted) = wanted(&node.path)
            && let Some((_, limit)) = limit_of(node)
        {
            *limit = wanted;
        }
    });
}

fn limit_of(schema: &mut Schema) -> Option<(&'static str, &mut Option<i64>)> {
    match schema.kind {
        Type::Array => Some(("maxItems", &mut schema.max_items)),
        Type::Object if schema.has_additional_properties() => {
            Some(("maxProperties", &mut schema.max_properties))
        }
        _ => (schema.kind == Type::String || schema.int_or_string)
            .then_some(("maxLength", &mut schema.max_length)),
    }
}

fn visit(schema: &mut Schema, change: &mut dyn FnMut(&mut Schema)) {
    change(schema);
    for (_, property) in &mut schema.properties {
        visit(property, change);
    }
    if let Some(items) = &mut schema.items {
        visit(items, change);
    }
    if let Additional::Schema(values) = &mut schema.additional_properties {
        visit(values, change);
    }
}
