//! Warns of what a CRD's schemas ask in vain, unless they did so before.
//!
//! Mirrors `WarningsOnCreate` and `WarningsOnUpdate` of `apiextensions-apiserver/pkg/registry/customresourcedefinition`.

use serde_json::Value;

use super::schema_of;
use api::trace::WarningSubject;
use api::{Notes, Release};
use schema::{Format, format};
use text::go;
use text::json::ValueExt;

pub fn warn(versions: &[Value], old_versions: &[Value], release: Release, notes: &mut Notes) {
    let new = nodes(versions, release);
    let old = nodes(old_versions, release);
    let mut known: Vec<&str> = old.iter().filter_map(|node| ignored_format(node, release)).collect();
    for format in new.iter().filter_map(|node| ignored_format(node, release)) {
        if !known.contains(&format) {
            known.push(format);
            notes.warn_about(
                WarningSubject::UnrecognizedFormat,
                format!("unrecognized format {}", go::quote(format)),
            );
        }
    }
    if !release.warns_of_sets_of_composites() {
        return;
    }
    for item_type in ["array", "object"] {
        let is_set =
            |node: &&Value| node["x-kubernetes-list-type"] == "set" && node["items"]["type"] == item_type;
        if new.iter().any(is_set) && !old.iter().any(is_set) {
            let text = format!(
                "x-kubernetes-list-type: set for items of type \"{item_type}\" is not supported by server-side apply or \
                 CEL validation rules"
            );
            notes.warn_about(WarningSubject::Request, text);
        }
    }
}

fn ignored_format(node: &Value, release: Release) -> Option<&str> {
    let name = node["format"].as_str().filter(|name| !name.is_empty())?;
    let is_ignored = match node["type"].text() {
        type_name if type_name != "string" && !release.checks_ranges_of_number_formats() => false,
        "string" | "" => !Format::named(name).is_some_and(|format| format.is_enforced(release)),
        type_name => !format::is_for_numbers(type_name, name),
    };
    is_ignored.then_some(name)
}

/// Every node of the versions' schemas, parents first.
fn nodes(versions: &[Value], release: Release) -> Vec<&Value> {
    fn collect<'a>(node: &'a Value, in_junctors: bool, all: &mut Vec<&'a Value>) {
        all.push(node);
        for (keyword, value) in node.entries() {
            let children = match keyword.as_str() {
                "items" | "additionalProperties" => vec![value],
                "properties" => value.entries().map(|(_, property)| property).collect(),
                "not" if in_junctors => vec![value],
                "allOf" | "anyOf" | "oneOf" if in_junctors => value.items().iter().collect(),
                _ => continue,
            };
            for child in children {
                collect(child, in_junctors, all);
            }
        }
    }
    let mut all = Vec::new();
    for version in versions {
        // Only the formats of strings counted before, and a junctor has no `type`.
        collect(schema_of(version), release.checks_ranges_of_number_formats(), &mut all);
    }
    all
}
