//! The types that fields have, and what a schema leaves unsaid about them.

use serde_json::json;
use text::json::ValueExt;
use words::say;

use super::{Check, Findings, Repair};
use crate::schema_tree::{Field, Role};

pub fn check(found: &mut Findings, field: &Field) {
    let path = &field.path;
    match field.keyword("type").text() {
        "number" => {
            found.add(Check::Floats, path, field.schema, say!("advice-float", path));
        }
        "integer" => check_integer_format(found, field),
        "array" => check_list_type(found, field),
        _ => {}
    }
    if field.map_values().is_some_and(|values| values.has_properties()) {
        found.add(Check::MapsOfObjects, path, field.schema, say!("advice-map-of-objects", path));
    }
    if let Some(nullable) = field.schema.get("nullable").filter(|nullable| nullable.value == true) {
        found.add(Check::Nullable, path, nullable, say!("advice-nullable", path));
    }
    // A list's key must be required or have a default, and is often given both.
    if field.role != Role::Item {
        check_required_defaults(found, field);
    }
    check_rule_messages(found, field);
    check_description(found, field);
}

fn check_integer_format(found: &mut Findings, field: &Field) {
    if matches!(field.keyword("format").text(), "int32" | "int64") || field.has("enum") {
        return;
    }
    let fits = |bound| field.keyword(bound).as_i64().is_some_and(|bound| i32::try_from(bound).is_ok());
    // Either way, the field takes the same numbers as before.
    let format = if fits("minimum") && fits("maximum") { "int32" } else { "int64" };
    let message = say!("advice-integer-format", path = field.path);
    found.add(Check::IntegerFormat, &field.path, field.schema, message).repair = Repair::add(
        &say!("fix-add", entry = format!("format: {format}")),
        field.schema,
        &[("format", json!(format))],
    );
}

fn check_list_type(found: &mut Findings, list: &Field) {
    let path = &list.path;
    // Conditions have a check of their own.
    if list.has("x-kubernetes-list-type") || path == "status.conditions" {
        return;
    }
    let is_named = list.items().and_then(|item| item.property("name")).is_some_and(|name| name.is_required());
    let message = if is_named {
        say!("advice-named-list", path)
    } else {
        say!("advice-lacks", path, keyword = "x-kubernetes-list-type")
    };
    found.add(Check::ListType, path, list.schema, message).repair =
        Repair::add(&say!("repair-atomic"), list.schema, &[("x-kubernetes-list-type", json!("atomic"))]);
}

fn check_required_defaults(found: &mut Findings, object: &Field) {
    for (index, name) in object.keyword("required").items().iter().enumerate() {
        if let Some(field) = object.property(name.text()).filter(|field| field.has("default")) {
            let message = say!("advice-required-default", path = field.path);
            found.add(Check::RequiredDefault, &field.path, field.schema, message).repair =
                Repair::remove_item(&say!("repair-optional"), object.schema, "required", index);
        }
    }
}

fn check_rule_messages(found: &mut Findings, field: &Field) {
    for rule in field.schema.items_of("x-kubernetes-validations") {
        if rule.get("message").or(rule.get("messageExpression")).is_none() {
            let text = rule.value["rule"].text().split_whitespace().collect::<Vec<_>>().join(" ");
            let message = match field.path.as_str() {
                "" => say!("advice-kind-rule-message", text),
                path => say!("advice-rule-message", text, path),
            };
            found.add(Check::RuleMessages, &field.path, rule.get("rule").unwrap_or(rule), message);
        }
    }
}

fn check_description(found: &mut Findings, field: &Field) {
    let is_described = |field: &Field| !field.keyword("description").text().trim().is_empty();
    let message = match field.role {
        _ if is_described(field) || field.element().is_some_and(|element| is_described(&element)) => return,
        Role::Root => say!("advice-kind-description"),
        // These two mean the same in every kind.
        Role::Property { .. } if matches!(field.path.as_str(), "spec" | "status") => return,
        Role::Property { .. } => say!("advice-description", path = field.path),
        Role::Item | Role::MapValue => return,
    };
    found.add(Check::Descriptions, &field.path, field.schema, message);
}
