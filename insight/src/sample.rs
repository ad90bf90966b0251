//! Writes an object from a CRD's schema.

use messages::query::Fullness;
use serde_json::Value;

use super::manifest;
use super::source::{File, Source};
use super::trial::{Effect, Trial};
use super::workspace::Workspace;
use api::{Cause, compare_versions};
use cluster::Cluster;
use schema::{Schema, Type};
use text::json::{self, ValueExt};
use text::yaml;

/// A schema may ask for any size, and nested sizes multiply. Beyond this many values, the sample is left too small.
const MAX_VALUES: usize = 10_000;
const MAX_LENGTH: usize = 1_000;

/// The YAML of an object of a kind that the file `name` defines, in its preferred version.
pub fn new_object(
    cluster: &Cluster,
    files: &[File],
    name: &str,
    kind: &str,
    fullness: Fullness,
) -> Option<String> {
    let workspace = Workspace::new(Trial::new(cluster), files, &[name]);
    let mut specs = workspace.definitions.iter().map(|definition| &definition.manifest().value["spec"]);
    let group = specs.find(|spec| spec["names"]["kind"] == kind)?["group"].text();
    let versions =
        workspace.trial.cluster.registry().in_group(group).filter(|resource| resource.kind == kind);
    sample(
        &workspace.trial.cluster,
        &versions.min_by(|a, b| compare_versions(&a.version, &b.version))?.api_version(),
        kind,
        fullness,
    )
}

/// The YAML of an object of a custom kind. Whatever the server would still refuse is marked with a comment.
pub fn sample(cluster: &Cluster, api_version: &str, kind: &str, fullness: Fullness) -> Option<String> {
    let resource = &cluster.registry().find_kind(api_version, kind)?;
    let schema = resource.strategy.schema()?;
    let mut sampler = Sampler { fullness, budget: MAX_VALUES };
    let mut object = sampler.value(schema, 0);
    if let Some(spec) = schema.property("spec").filter(|_| object.get("spec").is_none()) {
        object.set("spec", sampler.value(spec, 0));
    }
    if resource.has_status {
        object.remove("status");
    }
    let constrained = schema.property("metadata").and_then(|metadata| metadata.property("name"));
    let usual =
        || only_name(schema).map_or_else(|| ["my-", &resource.singular].concat(), String::from).into();
    let name = constrained.map_or_else(usual, minimal_value);
    object.set("apiVersion", resource.api_version());
    object.set("kind", resource.kind.as_str());
    object.set("metadata", json::object([("name", name)]));

    let verdict = Trial::new(cluster).apply(resource, &object, None, Effect::DryRun);
    let text = yaml::to_string(&object).ok()?;
    let manifest = manifest::all_in(&Source::new("", &text)).pop()?;
    let mut remarks = vec![String::new(); manifest.source.lines().len()];
    for error in verdict.trace.errors() {
        if error.cause != Cause::RulesNotChecked {
            let head = manifest.head_of(&error.field()).start;
            let line = manifest.source.slice(manifest.source.line_at(head));
            let indent = " ".repeat(line.len() - line.trim_start().len());
            let why = match error.detail().as_str() {
                "" => "a field is missing".into(),
                why => why.replace('\n', " "),
            };
            remarks[manifest.source.line_number(head) as usize - 1] +=
                &format!("{indent}# Not valid yet: {why}\n");
        }
    }
    let mut marked = String::new();
    for (remark, line) in remarks.iter().zip(text.lines()) {
        marked += &[remark, line, "\n"].concat();
    }
    Some(marked)
}

/// The name that a rule demands of a kind that has only one object.
fn only_name(root: &Schema) -> Option<&str> {
    root.rules
        .iter()
        .find_map(|rule| rule.rule.strip_prefix("self.metadata.name == ")?.split(['\'', '"']).nth(1))
}

pub fn minimal_value(schema: &Schema) -> Value {
    Sampler { fullness: Fullness::Minimal, budget: MAX_VALUES }.value(schema, 0)
}

struct Sampler {
    fullness: Fullness,
    budget: usize,
}

impl Sampler {
    /// Values with different `variant`s differ where the schema lets them, for lists of unique items.
    fn value(&mut self, schema: &Schema, variant: usize) -> Value {
        self.budget = self.budget.saturating_sub(1);
        let is_leaf = !matches!(schema.kind, Type::Object | Type::Array);
        if let Some(default) = schema
            .default
            .as_ref()
            .filter(|_| variant == 0 && (is_leaf || self.fullness == Fullness::Minimal))
        {
            return default.clone();
        }
        let enumeration =
            schema.all_of.iter().map(|node| &node.enumeration).find(|values| !values.is_empty());
        let enumeration = Some(&schema.enumeration).filter(|values| !values.is_empty()).or(enumeration);
        if let Some(values) = enumeration {
            return values[variant % values.len()].clone();
        }
        match schema.kind {
            Type::Array => {
                let count = self.count(schema.min_items, schema.max_items);
                let Some(items) = &schema.items else { return Value::Array(Vec::new()) };
                Value::Array((0..count).map(|index| self.value(items, index)).collect())
            }
            Type::String => string(schema, variant).into(),
            Type::Boolean => variant.is_multiple_of(2).into(),
            Type::Integer | Type::Number => number(schema, variant),
            _ if schema.int_or_string => number(schema, variant),
            _ => self.object(schema, variant),
        }
    }

    fn object(&mut self, schema: &Schema, variant: usize) -> Value {
        // The first alternative is taken, and what only the others of a `oneOf` ask for is left out.
        let mut chosen: Vec<&Schema> = schema.all_of.iter().collect();
        chosen.extend(schema.any_of.first());
        chosen.extend(schema.one_of.first());
        let is_needed =
            |name: &str| schema.requires(name) || chosen.iter().any(|branch| branch.requires(name));
        let is_rival = |name: &str| {
            schema.one_of.iter().any(|branch| branch.requires(name))
                || schema.not.as_ref().is_some_and(|not| not.requires(name))
        };
        let mut object = json::object([]);
        let mut wanted =
            self.count(schema.min_properties, schema.max_properties).saturating_sub(schema.required.len());
        for (name, field) in &schema.properties {
            let is_welcome = (self.fullness == Fullness::Full || wanted > 0) && !is_rival(name);
            if self.budget > 0 && (is_needed(name) || is_welcome) {
                wanted = wanted.saturating_sub(usize::from(!is_needed(name)));
                let narrowed = chosen.iter().find_map(|branch| branch.property(name)?.enumeration.first());
                object.set(name, narrowed.cloned().unwrap_or_else(|| self.value(field, variant)));
            }
        }
        if let Some(values) = schema.values() {
            schema.required.iter().for_each(|name| object.set(name, self.value(values, 0)));
            (0..wanted).for_each(|index| object.set(&format!("key{}", index + 1), self.value(values, 0)));
        }
        if schema.embedded_resource {
            for (field, fallback) in [("apiVersion", "v1"), ("kind", "ConfigMap")] {
                if object[field].text().is_empty() || object[field] == "example" {
                    object.set(field, fallback);
                }
            }
        }
        object
    }

    fn count(&self, min: Option<i64>, max: Option<i64>) -> usize {
        let count = min
            .unwrap_or_default()
            .max((self.fullness == Fullness::Full).into())
            .min(max.unwrap_or(i64::MAX));
        usize::try_from(count).unwrap_or_default().min(self.budget)
    }
}

fn string(schema: &Schema, variant: usize) -> String {
    let bound = |limit: Option<i64>, fallback| {
        limit.and_then(|limit| usize::try_from(limit).ok()).unwrap_or(fallback).min(MAX_LENGTH)
    };
    let (min, max) = (bound(schema.min_length, 0), bound(schema.max_length, MAX_LENGTH));
    let mut plain = match (schema.known_format, variant) {
        (Some(format), _) => format.example().into(),
        (None, 0) => "example".chars().cycle().take(min.max(7).min(max)).collect(),
        (None, _) => format!("v{variant}"),
    };
    plain.extend(std::iter::repeat_n('x', min.saturating_sub(plain.len())));
    let Some(Ok(regex)) = schema.pattern.as_ref().map(|pattern| &pattern.regex) else { return plain };
    let fits = |text: &str| (min..=max).contains(&text.chars().count()) && regex.is_match(text);
    if fits(&plain) {
        return plain;
    }
    let repeats = [1 + variant, 0, min / 2, min.saturating_sub(2), min];
    repeats.iter().map(|repeat| regex.example(*repeat)).find(|text| fits(text)).unwrap_or(plain)
}

fn number(schema: &Schema, variant: usize) -> Value {
    let (low, high) = (schema.minimum.unwrap_or(f64::MIN), schema.maximum.unwrap_or(f64::MAX));
    let step = schema.multiple_of.filter(|step| *step > 0.0).unwrap_or(1.0);
    let near = (1.0_f64.max(low).min(high) / step).ceil() * step;
    let fits = |value: &f64| {
        (low..=high).contains(value)
            && !(schema.exclusive_minimum && *value == low)
            && !(schema.exclusive_maximum && *value == high)
    };
    let candidates = [near + variant as f64 * step, near + step, near - step, low.midpoint(high)];
    let mut value = candidates.into_iter().find(fits).unwrap_or(near).into();
    json::settle_numbers(&mut value);
    value
}
