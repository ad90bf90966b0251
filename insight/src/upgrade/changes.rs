//! The differences between two editions of a CRD that can break a client or an object.

use serde_json::Value;

use super::Change;
use crate::manifest::Manifest;
use crate::{paths, words};
use cluster::kinds::crd;
use schema::Schema;
use text::json::{self, ValueExt};

const LOWER_BOUNDS: [&str; 4] = ["minimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS: [&str; 4] = ["maximum", "maxLength", "maxItems", "maxProperties"];
/// Keywords that may refuse more whenever they are added or changed.
const CONSTRAINTS: [&str; 10] = [
    "pattern",
    "format",
    "multipleOf",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "x-kubernetes-embedded-resource",
];
/// Keywords whose every change alters what happens to a value, and how.
const BEHAVIOURS: [(&str, &str); 4] = [
    ("default", "objects without the field read differently"),
    ("x-kubernetes-list-type", "items are merged and told apart differently"),
    ("x-kubernetes-list-map-keys", "items are merged and told apart differently"),
    ("x-kubernetes-map-type", "server-side apply merges it differently"),
];

pub fn between(old: &Value, manifest: &Manifest) -> Vec<Change> {
    let new = &mut manifest.value.clone();
    if crd::TYPES.get(crd::KIND).decode(new).is_err() {
        return Vec::new();
    }
    json::settle_numbers(new);
    let mut comparison = Comparison { old, new, manifest, version: "", changes: Vec::new() };
    for field in ["shortNames", "categories"] {
        for name in dropped(&old["spec"]["names"][field], &new["spec"]["names"][field]) {
            comparison.report("spec.names", format!("`{}` is no longer in `{field}`.", name.text()));
        }
    }
    for (old_index, was) in crd::versions(old).iter().enumerate() {
        if was["served"] != true {
            continue;
        }
        comparison.version = was["name"].text();
        let Some(index) =
            crd::versions(new).iter().position(|is| is["name"] == was["name"] && is["served"] == true)
        else {
            comparison.report("spec.versions", "The version is no longer served.".into());
            continue;
        };
        let (is, path) = (&crd::versions(new)[index], format!("spec.versions[{index}]"));
        for name in ["status", "scale"] {
            let before = &was["subresources"][name];
            if *before != is["subresources"][name] && (name == "status" || !before.is_null()) {
                comparison.report(
                    &[&path, ".subresources"].concat(),
                    format!("The `{name}` subresource changes, and with it how clients must write."),
                );
            }
        }
        for field in dropped(&was["selectableFields"], &is["selectableFields"]) {
            comparison.report(
                &[&path, ".selectableFields"].concat(),
                format!("`{}` can no longer be selected by.", field["jsonPath"].text()),
            );
        }
        comparison.node(&paths::schema_in(old, old_index), &paths::schema_in(new, index));
    }
    comparison.changes
}

struct Comparison<'a> {
    old: &'a Value,
    new: &'a Value,
    manifest: &'a Manifest<'a>,
    version: &'a str,
    changes: Vec<Change>,
}

impl Comparison<'_> {
    fn node(&mut self, old: &Schema, new: &Schema) {
        let (was, is) = (paths::lookup(self.old, &old.path), paths::lookup(self.new, &new.path));
        if was == is {
            return;
        }
        let is_wider = matches!((old.kind.name(), new.kind.name()), ("integer", "number"))
            || (new.int_or_string && matches!(old.kind.name(), "integer" | "string"))
            || (new.kind.name().is_empty() && new.preserve_unknown_fields);
        if (old.kind != new.kind || old.int_or_string != new.int_or_string) && !is_wider {
            return self.report(
                &new.keyword_path("type"),
                format!("The type changes from `{}` to `{}`.", words::type_of(old), words::type_of(new)),
            );
        }
        self.keywords(was, is, new);
        for name in &new.required {
            if !old.requires(name) && new.property(name).is_none_or(|field| field.default.is_none()) {
                self.report(&new.keyword_path("required"), format!("`{name}` becomes required."));
            }
        }
        for (index, rule) in new.rules.iter().enumerate() {
            if old.rules.iter().all(|known| known.rule != rule.rule) {
                let path = new.keyword_path(&format!("x-kubernetes-validations[{index}]"));
                self.report(&path, format!("The rule `{}` is new.", rule.rule.trim()));
            }
        }
        for &(step, old) in &paths::named_children(old) {
            match if step == "[]" { new.items.as_deref() } else { new.field(step) } {
                Some(counterpart) => self.node(old, counterpart),
                None if new.preserve_unknown_fields => {}
                None => self.report(&new.path, format!("`{step}` is removed, so its values are pruned.")),
            }
        }
    }

    fn keywords(&mut self, was: &Value, is: &Value, new: &Schema) {
        for (keyword, value) in is.entries() {
            let (keyword, before) = (keyword.as_str(), &was[keyword]);
            let is_stricter = CONSTRAINTS.contains(&keyword)
                && (keyword != "format" || new.known_format.is_some())
                || LOWER_BOUNDS.contains(&keyword) && before.as_f64() < value.as_f64()
                || UPPER_BOUNDS.contains(&keyword)
                    && before.as_f64().is_none_or(|before| Some(before) > value.as_f64())
                || keyword == "enum" && (before.is_null() || dropped(before, value).next().is_some());
            if is_stricter && before != value {
                self.report(
                    &new.keyword_path(keyword),
                    format!("{}, which may refuse values that passed.", shift(keyword, before, value)),
                );
            }
        }
        for (keyword, effect) in BEHAVIOURS {
            let implied = |value: &'_ Value| match keyword {
                "x-kubernetes-list-type" => value.is_null() || value == "atomic",
                "x-kubernetes-map-type" => value.is_null() || value == "granular",
                _ => false,
            };
            if was[keyword] != is[keyword] && !(implied(&was[keyword]) && implied(&is[keyword])) {
                self.report(
                    &new.keyword_path(keyword),
                    format!("{}, so {effect}.", shift(keyword, &was[keyword], &is[keyword])),
                );
            }
        }
        for (keyword, effect) in [
            ("nullable", "nulls are dropped"),
            ("x-kubernetes-preserve-unknown-fields", "unknown fields are pruned"),
        ] {
            if was[keyword] == true && is[keyword] != true {
                self.report(&new.path, format!("`{keyword}` is removed, so {effect}."));
            }
        }
    }

    fn report(&mut self, path: &str, text: String) {
        let field = if path.contains("openAPIV3Schema") { paths::field_of(path) } else { String::new() };
        let (version, location) = (self.version.into(), self.manifest.location(path));
        self.changes.push(Change { version, field, text, location });
    }
}

fn shift(keyword: &str, was: &Value, is: &Value) -> String {
    match (words::listed(was), words::listed(is)) {
        (_, to) if was.is_null() => format!("`{keyword}: {to}` is new"),
        (from, _) if is.is_null() => format!("`{keyword}: {from}` is removed"),
        (from, to) => format!("`{keyword}` changes from `{from}` to `{to}`"),
    }
}

fn dropped<'v>(was: &'v Value, is: &'v Value) -> impl Iterator<Item = &'v Value> {
    was.items().iter().filter(|item| !is.items().contains(item))
}
