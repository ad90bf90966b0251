//! The differences between two editions of one version's schema.

use serde_json::Value;

use super::Severity;
use super::changes::{Comparison, dropped};
use super::old_values::OldValues;
use crate::{paths, wording};
use schema::embedded::META_FIELDS;
use schema::{Schema, Type};
use text::json::ValueExt;
use words::say;

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

pub fn compare(comparison: &mut Comparison, old: &Schema, new: &Schema) {
    node(comparison, OldValues { old, new, root: new });
}

/// The node below `parent` that a step of [`paths::named_children`] leads to.
pub fn counterpart<'s>(parent: &'s Schema, step: &str) -> Option<&'s Schema> {
    if step == "[]" { parent.items.as_deref() } else { parent.field(step) }
}

fn node(comparison: &mut Comparison, nodes: OldValues) {
    let OldValues { old, new, root } = nodes;
    let was = paths::lookup(comparison.old.json, &old.path);
    let is = paths::lookup(comparison.new.json, &new.path);
    if was == is {
        return;
    }
    if (old.kind != new.kind || old.int_or_string != new.int_or_string) && !is_wider(old, new) {
        let (from, to) = (wording::type_of(old), wording::type_of(new));
        let text = say!("change-type", from, to);
        return comparison.report(&new.keyword_path("type"), Severity::Error, "type", &to, &text);
    }
    constraints(comparison, was, is, new);
    behaviours(comparison, was, is, new);
    for name in &new.required {
        if !old.requires(name) && new.property(name).is_none_or(|field| field.default.is_none()) {
            let text = say!("change-required", name);
            comparison.report(&new.keyword_path("required"), Severity::Error, "required", name, &text);
        }
    }
    rules(comparison, nodes);
    let is_resource = new.embedded_resource || std::ptr::eq(new, root);
    for (step, old) in paths::named_children(old) {
        match counterpart(new, step) {
            Some(new) => node(comparison, OldValues { old, new, root }),
            None if new.preserve_unknown_fields || (is_resource && META_FIELDS.contains(&step)) => {}
            None => {
                let text = say!("change-field-removed", step);
                comparison.report(&new.path, Severity::Error, "field-removed", step, &text);
            }
        }
    }
    for (step, added) in paths::named_children(new) {
        // `metadata` was there all along, and may now have limits on the name.
        let was_free = if is_resource && META_FIELDS.contains(&step) {
            !added.properties.is_empty() || !added.enumeration.is_empty() || !added.rules.is_empty()
        } else {
            old.preserve_unknown_fields
        };
        if was_free && counterpart(old, step).is_none() {
            let text = say!("change-field-declared");
            comparison.report(&added.path, Severity::Warning, "field-declared", "", &text);
        }
    }
}

fn is_wider(old: &Schema, new: &Schema) -> bool {
    (old.kind == Type::Integer && new.kind == Type::Number)
        || (new.int_or_string && matches!(old.kind, Type::Integer | Type::String))
        || (new.kind == Type::Unspecified && new.preserve_unknown_fields && !new.int_or_string)
}

fn rules(comparison: &mut Comparison, nodes: OldValues) {
    for (index, rule) in nodes.new.rules.iter().enumerate() {
        let is_known = nodes.old.rules.iter().any(|known| {
            let is_optional = |rule: &schema::Rule| rule.optional_old_self == Some(true);
            known.rule.trim() == rule.rule.trim() && is_optional(known) == is_optional(rule)
        });
        if is_known {
            continue;
        }
        let path = nodes.new.keyword_path(&format!("x-kubernetes-validations[{index}]"));
        let source = rule.rule.trim();
        if nodes.all_pass(rule) {
            let text = say!("change-harmless-rule", source);
            comparison.report(&path, Severity::Note, "rule", source, &text);
        } else {
            comparison.report(&path, Severity::Warning, "rule", source, &say!("change-rule", source));
        }
    }
}

/// The keywords that refuse values.
fn constraints(comparison: &mut Comparison, was: &Value, is: &Value, new: &Schema) {
    for (keyword, value) in is.entries() {
        let before = &was[keyword];
        let severity = match keyword.as_str() {
            _ if before == value => continue,
            "minimum" if before.as_f64() < value.as_f64() => Severity::Error,
            "minLength" | "minItems" | "minProperties" if before.as_i64().or(Some(0)) < value.as_i64() => {
                Severity::Error
            }
            "maximum" | "maxLength" | "maxItems" | "maxProperties"
                if before.is_null() || before.as_f64() > value.as_f64() =>
            {
                Severity::Error
            }
            "enum" if before.is_null() || dropped(before.items(), value.items()).next().is_some() => {
                Severity::Error
            }
            // These can't be compared, so the new one may as well be the looser.
            "format" if new.known_format.is_some() => Severity::Warning,
            "pattern"
            | "multipleOf"
            | "exclusiveMinimum"
            | "exclusiveMaximum"
            | "allOf"
            | "anyOf"
            | "oneOf"
            | "not"
            | "x-kubernetes-embedded-resource" => Severity::Warning,
            _ => continue,
        };
        let to = wording::listed(value);
        let text = if before.is_null() {
            say!("change-constraint-added", keyword, to)
        } else {
            let from = wording::listed(before);
            say!("change-constraint", keyword, from, to)
        };
        comparison.report(&new.keyword_path(keyword), severity, keyword, &to, &text);
    }
}

/// The keywords whose every change alters what happens to a value. `effect` selects a variant of the messages.
fn behaviours(comparison: &mut Comparison, was: &Value, is: &Value, new: &Schema) {
    for (keyword, implied, effect) in [
        ("default", None, "reading"),
        ("x-kubernetes-list-type", Some("atomic"), "items"),
        ("x-kubernetes-list-map-keys", None, "items"),
        ("x-kubernetes-map-type", Some("granular"), "applying"),
    ] {
        let is_implied = |value: &Value| value.is_null() || (implied.is_some() && value.as_str() == implied);
        let (before, now) = (&was[keyword], &is[keyword]);
        if before == now || (is_implied(before) && is_implied(now)) {
            continue;
        }
        let (from, to) = (wording::listed(before), wording::listed(now));
        let text = match (before, now) {
            (Value::Null, _) => say!("change-behaviour-added", keyword, to, effect),
            (_, Value::Null) => say!("change-behaviour-removed", keyword, from, effect),
            _ => say!("change-behaviour", keyword, from, to, effect),
        };
        comparison.report(&new.keyword_path(keyword), Severity::Warning, keyword, &to, &text);
    }
    for (keyword, text) in
        [("nullable", say!("change-not-nullable")), (PRESERVE, say!("change-not-preserved"))]
    {
        if was[keyword] == true && is[keyword] != true {
            comparison.report(&new.path, Severity::Error, keyword, "false", &text);
        }
    }
}
