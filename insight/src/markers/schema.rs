//! The markers for the keywords of a schema's node.

use messages::authoring::MarkerGroup;
use serde_json::{Value, json};
use text::json::ValueExt;
use words::say;

use super::{marker, syntax};
use crate::schema_tree::{Field, Role, Written};

const VALIDATION: &str = "kubebuilder:validation:";
const ITEM_VALIDATION: &str = "kubebuilder:validation:items:";

/// Each is the name of its marker too, with a capital.
const BOUNDS: [&str; 12] = [
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "uniqueItems",
    "minProperties",
    "maxProperties",
];
const RULE: [(&str, &str); 6] = [
    ("rule", "rule"),
    ("message", "message"),
    ("messageExpression", "messageExpression"),
    ("reason", "reason"),
    ("fieldPath", "fieldPath"),
    ("optionalOldSelf", "optionalOldSelf"),
];

pub fn add_markers(on_field: &mut MarkerGroup, on_type: &mut MarkerGroup, field: &Field) {
    let is_property = field.name().is_some();
    if is_property {
        let mut presence = marker(if field.is_required() { "required" } else { "optional" }, field.schema);
        presence.lines.1 = presence.lines.0;
        on_field.markers.push(presence);
    }
    for (keyword, written) in field.schema.entries() {
        // controller-gen checks a marker against the type, and cannot see a named one from the field.
        let group = if is_property && !is_struct(field) { &mut *on_field } else { &mut *on_type };
        match keyword {
            _ if comes_from_go(field, keyword) => {}
            "default" | "nullable" | "example" | "title" if is_property => {
                add_field_marker(on_field, field, keyword, written);
            }
            _ if !acts_on(field, keyword) => {
                group.notes.push(say!("markers-refused", keyword));
            }
            _ if field.role == Role::Item && is_scalar(field) && is_validation(field, keyword) => {}
            _ => add_keyword(group, VALIDATION, field, keyword, written),
        }
    }
    // Scalars in a list need no type of their own.
    if let Some(item) = field.items().filter(is_scalar) {
        let group = if is_property { on_field } else { on_type };
        for (keyword, written) in item.schema.entries() {
            if is_validation(&item, keyword) && !comes_from_go(&item, keyword) {
                add_keyword(group, ITEM_VALIDATION, &item, keyword, written);
            }
        }
    }
}

fn is_struct(field: &Field) -> bool {
    field.is_of_type("object") && field.map_values().is_none()
}

fn is_scalar(field: &Field) -> bool {
    matches!(field.keyword("type").text(), "string" | "integer" | "number" | "boolean")
}

fn is_validation(field: &Field, keyword: &str) -> bool {
    acts_on(field, keyword)
        && field.schema.get(keyword).is_some_and(|written| validations(keyword, written).is_some())
}

fn acts_on(field: &Field, keyword: &str) -> bool {
    match keyword {
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => {
            let is_fraction = field.keyword(keyword).as_f64().is_some_and(|number| number.fract() != 0.0);
            field.is_of_type("number") || (field.is_of_type("integer") && !is_fraction)
        }
        "minLength" | "maxLength" | "pattern" => {
            field.is_of_type("string") || field.has("x-kubernetes-int-or-string")
        }
        "minItems" | "maxItems" | "uniqueItems" => field.is_of_type("array"),
        "minProperties" | "maxProperties" => field.is_of_type("object"),
        _ => true,
    }
}

/// Whether the Go type or its comment says it, or it says nothing.
fn comes_from_go(field: &Field, keyword: &str) -> bool {
    let value = field.keyword(keyword);
    match keyword {
        "type" | "properties" | "required" | "description" => true,
        "items" => field.is_of_type("array"),
        "additionalProperties" => field.map_values().is_some(),
        "format" => field.is_of_type("integer") && matches!(value.text(), "int32" | "int64"),
        "anyOf" => *value == json!([{ "type": "integer" }, { "type": "string" }]),
        "default" | "example" => false,
        _ => *value == false || value.as_array().is_some_and(Vec::is_empty),
    }
}

/// These markers exist for fields only.
fn add_field_marker(group: &mut MarkerGroup, field: &Field, keyword: &str, written: Written) {
    let value = written.value;
    // `{}` stands for an empty list only where the field is known to be one.
    let is_ambiguous = *value == json!([]) && !(keyword == "default" && field.is_of_type("array"));
    let text = match (keyword, syntax::braced(value).filter(|_| !is_ambiguous)) {
        ("nullable", _) => "nullable".into(),
        (_, Some(argument)) => format!("kubebuilder:{keyword}={argument}"),
        ("default", None) => format!("default={}", syntax::json_text(value)),
        (_, None) => return add_note(group, keyword),
    };
    group.markers.push(marker(&text, written));
}

fn add_keyword(group: &mut MarkerGroup, prefix: &str, field: &Field, keyword: &str, written: Written) {
    if let Some(validations) = validations(keyword, written) {
        let with_prefix = |(text, source): (String, Written)| marker(&format!("{prefix}{text}"), source);
        return group.markers.extend(validations.into_iter().map(with_prefix));
    }
    let word = |value: &Value| syntax::word(value.text());
    let texts = match keyword {
        "x-kubernetes-preserve-unknown-fields" => vec!["kubebuilder:pruning:PreserveUnknownFields".into()],
        "x-kubernetes-list-type" => vec![format!("listType={}", word(written.value))],
        "x-kubernetes-list-map-keys" => {
            written.value.items().iter().map(|key| format!("listMapKey={}", word(key))).collect()
        }
        "x-kubernetes-map-type" if is_struct(field) => vec![format!("structType={}", word(written.value))],
        "x-kubernetes-map-type" => vec![format!("mapType={}", word(written.value))],
        _ => return add_note(group, keyword),
    };
    group.markers.extend(texts.iter().map(|text| marker(text, written)));
}

/// What follows `kubebuilder:validation:`, for a keyword that has such markers.
fn validations<'m>(keyword: &str, written: Written<'m>) -> Option<Vec<(String, Written<'m>)>> {
    let value = written.value;
    let text = match keyword {
        "x-kubernetes-validations" => {
            let rule =
                |rule: Written<'m>| (format!("XValidation:{}", syntax::arguments(rule.value, &RULE)), rule);
            return Some(written.items().into_iter().map(rule).collect());
        }
        "pattern" => format!("Pattern={}", syntax::raw(value.text())),
        "format" => format!("Format={}", syntax::word(value.text())),
        "enum" => {
            let choices: Option<Vec<String>> = value.items().iter().map(syntax::scalar).collect();
            format!("Enum={}", choices?.join(";"))
        }
        "x-kubernetes-int-or-string" => "XIntOrString".into(),
        "x-kubernetes-embedded-resource" => "XEmbeddedResource".into(),
        // controller-gen reads a bound as a float, which would round it.
        _ if value.as_i64().is_some_and(|bound| bound as f64 as i128 != i128::from(bound)) => return None,
        _ if BOUNDS.contains(&keyword) => {
            let (initial, rest) = keyword.split_at(1);
            format!("{}{rest}={}", initial.to_uppercase(), syntax::scalar(value)?)
        }
        _ => return None,
    };
    Some(vec![(text, written)])
}

fn add_note(group: &mut MarkerGroup, keyword: &str) {
    group.notes.push(say!("markers-none", keyword));
}
