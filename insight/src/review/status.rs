//! `spec`, `status` and conditions.

use serde_json::json;
use text::json::ValueExt;
use words::say;

use super::{Check, Findings, Repair};
use crate::schema_tree::{Field, Version};

/// The fields of `metav1.Condition`, but for the optional `observedGeneration`.
const CONDITION_FIELDS: [&str; 5] = ["type", "status", "reason", "message", "lastTransitionTime"];

/// With the status subresource, the server allows only these at the top of an object's schema.
const ROOT_KEYWORDS: [&str; 9] = [
    "description",
    "example",
    "externalDocs",
    "properties",
    "required",
    "title",
    "type",
    "x-kubernetes-preserve-unknown-fields",
    "x-kubernetes-validations",
];

pub fn check(found: &mut Findings, version: Version, root: &Field) {
    let Some(status) = root.property("status") else { return };
    if version.entry.value["subresources"]["status"].is_null() {
        let message = say!("advice-status-subresource");
        found.add(Check::StatusSubresource, "status", status.schema, message).repair =
            enable_subresource(version, root, &status);
    }
    if root.property("spec").is_some() {
        for field in root.properties() {
            if !field.is_standard() && !matches!(field.name(), Some("spec" | "status")) {
                let message = say!("advice-top-level-field", path = field.path);
                found.add(Check::TopLevelFields, &field.path, field.schema, message);
            }
        }
    }
    match (status.property("conditions"), status.property("phase")) {
        (Some(conditions), _) => check_conditions(found, &conditions),
        (None, Some(phase)) => {
            let message = say!("advice-phase");
            found.add(Check::Phase, &phase.path, phase.schema, message);
        }
        (None, None) => {}
    }
}

fn enable_subresource(version: Version, root: &Field, status: &Field) -> Option<Repair> {
    let title = say!("repair-subresource");
    let is_allowed =
        root.schema.value.entries().all(|(keyword, _)| ROOT_KEYWORDS.contains(&keyword.as_str()));
    // A create would lose its status, and then be refused for lacking one.
    if status.is_required() || !is_allowed {
        return None;
    }
    match version.entry.get("subresources") {
        Some(subresources) => Repair::add(&title, subresources, &[("status", json!({}))]),
        None => Repair::add(&title, version.entry, &[("subresources", json!({ "status": {} }))]),
    }
}

fn check_conditions(found: &mut Findings, conditions: &Field) {
    let mut add = |at: &Field, message: String, repair| {
        found.add(Check::Conditions, &at.path, at.schema, message).repair = repair;
    };
    let Some(condition) = conditions.items().filter(Field::has_properties) else {
        return add(conditions, say!("advice-conditions-shape"), None);
    };
    if conditions.keyword("x-kubernetes-list-type") != "map" {
        let message = say!("advice-conditions-key");
        add(conditions, message, key_by_type(conditions, &condition));
    }
    let missing: Vec<_> =
        CONDITION_FIELDS.into_iter().filter(|name| condition.property(name).is_none()).collect();
    if !missing.is_empty() {
        add(&condition, say!("advice-condition-fields", fields = missing.join("`, `")), None);
    }
    for field in ["type", "status"].into_iter().filter_map(|name| condition.property(name)) {
        if !field.is_required() && !field.has("default") {
            add(&field, say!("advice-not-required", path = field.path), None);
        }
    }
    if let Some(status) = condition.property("status") {
        let is_standard = |choice| matches!(choice, "True" | "False" | "Unknown");
        if !status.is_of_type("string") || !status.keyword("enum").texts().all(is_standard) {
            add(&status, say!("advice-condition-status"), None);
        }
    }
}

fn key_by_type(conditions: &Field, condition: &Field) -> Option<Repair> {
    let key = condition.property("type")?;
    let can_be_key = key.is_required() && key.is_of_type("string") && !key.has("nullable");
    if !can_be_key || condition.has("nullable") {
        return None;
    }
    let entries = [("x-kubernetes-list-type", json!("map")), ("x-kubernetes-list-map-keys", json!(["type"]))];
    Repair::add(&say!("repair-conditions-key"), conditions.schema, &entries)
}
