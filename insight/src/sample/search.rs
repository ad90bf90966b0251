//! Changes a value that its node refuses, one field at a time, until the node accepts it.

use std::collections::{BTreeMap, BTreeSet};

use messages::query::Fullness;
use serde_json::Value;

use super::clues::Clues;
use super::draw::{Drawn, Sampler};
use super::scalars;
use api::{Notes, Path, Segment, names};
use schema::embedded::META_FIELDS;
use schema::rules::{Expression, Scope};
use schema::{Schema, Trail, Type};
use text::json::{self, ValueExt};

/// How many values are tried at one node.
const MAX_ATTEMPTS: usize = 1_500;
/// How many bytes of JSON are tried for one sample.
const MAX_EFFORT: usize = 8 << 20;
/// How many absent fields, one inside the other, a single change may add.
const MAX_NEW_DEPTH: usize = 3;

#[derive(Default)]
pub struct Search {
    /// The rules that a create runs, by the path of their node, each with its index there.
    rules: BTreeMap<Box<str>, Vec<(usize, Scope, Expression)>>,
    /// The values that changes have added, by the path of their node.
    additions: BTreeMap<(Box<str>, usize), Value>,
    effort: usize,
}

#[derive(Clone)]
struct Attempt {
    value: Value,
    /// Each keyword or rule that fails, and where.
    faults: Vec<String>,
    clues: Clues,
}

/// A change of one place. Without a `value`, it takes the field or item out.
struct Change {
    path: Path,
    value: Option<Value>,
}

impl Sampler<'_> {
    /// Returns `value` if it is valid, or else the value with the fewest faults that the search finds.
    pub(super) fn mend(&mut self, node: &Schema, value: Value) -> Drawn {
        let mut best = self.attempt(node, value);
        let mut seen = BTreeSet::new();
        // The fewest faults first, then those that are not the faults of the attempt before.
        let mut queue = BTreeMap::new();
        let mut next = Some(best.clone()).filter(|first| !first.faults.is_empty());
        while let Some(current) = next {
            for change in self.changes(node, &current.value, &current.clues, MAX_NEW_DEPTH) {
                if seen.len() >= MAX_ATTEMPTS || self.search.effort >= MAX_EFFORT {
                    return Drawn { value: best.value, is_valid: false };
                }
                let candidate = change.apply_to(&current.value);
                let written = json::to_string(&candidate);
                self.search.effort += written.len();
                if !seen.insert(written) {
                    continue;
                }
                let attempt = self.attempt(node, candidate);
                let is_best = attempt.faults.len() < best.faults.len();
                if is_best {
                    best = attempt.clone();
                }
                queue.insert((attempt.faults.len(), attempt.faults == current.faults, seen.len()), attempt);
                if is_best {
                    break;
                }
            }
            next = queue.pop_first().map(|(_, attempt)| attempt).filter(|_| !best.faults.is_empty());
        }
        Drawn { is_valid: best.faults.is_empty(), value: best.value }
    }

    /// Does to a value what a create would.
    fn attempt(&mut self, node: &Schema, value: Value) -> Attempt {
        let mut defaulted = value.clone();
        schema::default(&mut defaulted, node, &mut Notes::default());
        if self.skips(node, "status") {
            defaulted.remove("status");
        }
        let mut attempt = Attempt { value, faults: Vec::new(), clues: Clues::default() };
        let mut errors = schema::validate(&defaulted, None, node, &Path::ROOT, &mut Notes::default());
        errors.append(&mut schema::validate_lists(&defaulted, node));
        for error in &errors {
            attempt.faults.push(format!("{} {}", error.field(), error.schema_path));
            attempt.clues.add_path(&error.field());
        }
        if !errors.is_empty() {
            attempt.clues.add_junctors(node);
            for key in &node.list_map_keys {
                attempt.clues.add_path(key);
            }
        }
        node.walk_values(&defaulted, &Trail::ROOT, |holds| holds.rules, &mut |inner, value, trail| {
            for (index, scope, expression) in self.search.rules_of(self.root, inner) {
                if !scope.evaluate(expression, value, None).result.is_ok_and(|result| result.is_true()) {
                    attempt.faults.push(format!("{} {index}", trail.dotted()));
                    attempt.clues.add_path(&trail.dotted());
                    attempt.clues.add_expression(&inner.rules[*index].rule);
                }
            }
        });
        attempt
    }

    /// The changes that the clues suggest, those that remove something last.
    fn changes(&mut self, node: &Schema, value: &Value, clues: &Clues, depth: usize) -> Vec<Change> {
        let mut changes = match node.kind {
            Type::Array => self.list_changes(node, value, clues, depth),
            Type::Object => self.object_changes(node, value, clues, depth),
            _ => {
                let mut values = scalars::alternatives(node, clues);
                values.retain(|other| other != value && fits(node, other));
                values.into_iter().map(|value| Change { path: Path::ROOT, value: Some(value) }).collect()
            }
        };
        if std::ptr::eq(node, self.root) && clues.mentions("metadata") {
            changes.splice(..0, new_names(node, value, clues));
        }
        changes.sort_by_key(|change| change.value.is_none());
        changes
    }

    fn object_changes(&mut self, node: &Schema, object: &Value, clues: &Clues, depth: usize) -> Vec<Change> {
        let mut changes = Vec::new();
        let is_resource =
            node.embedded_resource || object.get("apiVersion").is_some() && std::ptr::eq(node, self.root);
        let is_counted = node.min_properties.or(node.max_properties).is_some();
        for (name, field) in &node.properties {
            let is_fixed = self.skips(node, name) || is_resource && META_FIELDS.contains(&name.as_str());
            if is_fixed || !(is_counted || clues.mentions(name)) {
                continue;
            }
            let step = Segment::Field(name.clone());
            match object.get(name) {
                Some(value) => changes.append(&mut self.changes_at(&step, field, value, clues, depth)),
                None => changes.append(&mut self.additions_at(&step, field, 0, clues, depth)),
            }
            // An object without its spec may be valid, but is no sample.
            let is_spec = is_resource && name == "spec";
            if object.get(name).is_some() && !node.requires(name) && !is_spec {
                changes.push(Change::at(&step, None));
            }
        }
        if let Some(values) = node.values() {
            for (key, value) in object.entries() {
                let step = Segment::Field(key.clone());
                changes.append(&mut self.changes_at(&step, values, value, clues, depth));
                changes.push(Change::at(&step, None));
            }
            let fresh = format!("key{}", object.entries().count() + 1);
            for key in clues.strings.iter().chain([&fresh]).filter(|key| object.get(key).is_none()) {
                changes.append(&mut self.additions_at(
                    &Segment::Field(key.clone()),
                    values,
                    0,
                    clues,
                    depth.min(1),
                ));
            }
        }
        changes
    }

    fn list_changes(&mut self, node: &Schema, list: &Value, clues: &Clues, depth: usize) -> Vec<Change> {
        let Some(items) = &node.items else { return Vec::new() };
        let length = list.items().len();
        let mut changes = Vec::new();
        if let Some(last) = list.items().last() {
            let step = Segment::Index(length - 1);
            changes = self.changes_at(&step, items, last, clues, depth);
            changes.push(Change::at(&step, None));
        }
        if node.max_items.is_none_or(|most| most > length as i64) {
            changes.append(&mut self.additions_at(&Segment::Index(length), items, length, clues, depth));
        }
        changes
    }

    fn changes_at(
        &mut self,
        step: &Segment,
        node: &Schema,
        value: &Value,
        clues: &Clues,
        depth: usize,
    ) -> Vec<Change> {
        let mut changes = self.changes(node, value, clues, depth);
        for change in &mut changes {
            change.path.0.insert(0, step.clone());
        }
        changes
    }

    /// A minimal value for an empty place, and each change of that.
    fn additions_at(
        &mut self,
        step: &Segment,
        node: &Schema,
        variant: usize,
        clues: &Clues,
        depth: usize,
    ) -> Vec<Change> {
        let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
        let key = (node.path.clone(), variant);
        let value = self.search.additions.get(&key).cloned().unwrap_or_else(|| {
            let fullness = std::mem::replace(&mut self.fullness, Fullness::Minimal);
            let value = self.draw(node, variant).value;
            self.fullness = fullness;
            self.search.additions.insert(key, value.clone());
            value
        });
        let mut additions = vec![Change::at(step, Some(value.clone()))];
        for change in self.changes(node, &value, clues, depth) {
            additions.push(Change::at(step, Some(change.apply_to(&value))));
        }
        additions
    }
}

impl Search {
    fn rules_of(&mut self, root: &Schema, node: &Schema) -> &[(usize, Scope, Expression)] {
        self.rules.entry(node.path.clone()).or_insert_with(|| {
            let mut compiled = Vec::new();
            for (index, rule) in node.rules.iter().enumerate() {
                if let Some(scope) = Scope::at(root, node, rule.optional_old_self)
                    && let Ok(expression) = scope.compile(&rule.rule)
                    && (!expression.uses_old_self || rule.optional_old_self == Some(true))
                {
                    compiled.push((index, scope, expression));
                }
            }
            compiled
        })
    }
}

impl Change {
    fn at(step: &Segment, value: Option<Value>) -> Self {
        Self { path: Path(vec![step.clone()]), value }
    }

    fn apply_to(self, whole: &Value) -> Value {
        let Some((last, parents)) = self.path.0.split_last() else { return self.value.unwrap_or_default() };
        let mut changed = whole.clone();
        let parent = parents.iter().try_fold(&mut changed, |value, step| match step {
            Segment::Field(name) | Segment::Key(name) => value.get_mut(name),
            Segment::Index(index) => value.get_mut(index),
        });
        match (parent, last, self.value) {
            // Only the last item is ever changed, or the one after it.
            (Some(Value::Array(items)), Segment::Index(index), value) => {
                items.truncate(*index);
                items.extend(value);
            }
            (Some(object), Segment::Field(name), Some(value)) => object.set(name, value),
            (Some(object), Segment::Field(name), None) => drop(object.remove(name)),
            _ => {}
        }
        changed
    }
}

fn fits(node: &Schema, value: &Value) -> bool {
    schema::validate(value, None, node, &Path::ROOT, &mut Notes::default()).is_empty()
}

/// Other names for the object. A rule may tie the name to a field of the spec.
fn new_names(root: &Schema, object: &Value, clues: &Clues) -> Vec<Change> {
    let unconstrained = Schema::default();
    let node =
        root.property("metadata").and_then(|metadata| metadata.property("name")).unwrap_or(&unconstrained);
    let mut candidates = scalars::other_strings(node, clues);
    candidates.extend(scalars::choices(node).iter().map(|choice| choice.text().into()));
    candidates.extend(object["spec"].entries().map(|(_, value)| value.text().into()));
    candidates.retain(|name| names::dns1123_subdomain(name).is_empty());
    candidates
        .into_iter()
        .map(|name| Change { path: Path::new("metadata.name"), value: Some(name.into()) })
        .collect()
}
