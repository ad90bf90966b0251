//! A CRD's schema as JSON Schema.
//!
//! The server prunes nulls and fills in defaults before it validates, and JSON Schema sees the file as it is written.
//! Where the two can't be made to agree, the export lets more through: it never refuses what the server accepts.

use serde_json::{Map, Value, json};
use text::json::ValueExt;

use crate::definitions::Version;

/// Of the formats that both know, these mean the same.
const SHARED_FORMATS: [&str; 2] = ["date", "ipv6"];

pub fn export(version: &Version) -> Value {
    let mut root = version.schema().clone();
    root["x-kubernetes-embedded-resource"] = true.into();
    let mut schema = structure(&root);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["properties"]["apiVersion"]["const"] = version.api_version().into();
    schema["properties"]["kind"]["const"] = version.kind().into();
    if version.has_status_subresource() {
        // The server drops the status that a manifest has, which generators write with its fields empty.
        schema["properties"]["status"] = only_names(&schema["properties"]["status"]);
    }
    schema
}

/// A node that says which fields exist.
fn structure(node: &Value) -> Value {
    let mut out = assertions(node, node);
    for (name, property) in node["properties"].entries() {
        let converted = structure(property);
        let may_be_pruned = !is_required(name, node, node);
        out["properties"][name] = if may_be_pruned { allow_null(converted) } else { converted };
    }
    if node["items"].is_object() {
        let items = structure(&node["items"]);
        out["items"] = if node["items"]["default"].is_null() { items } else { allow_null(items) };
    }
    match &node["additionalProperties"] {
        values @ Value::Object(_) => out["additionalProperties"] = allow_null(structure(values)),
        Value::Null if node["type"] == "object" && node["x-kubernetes-preserve-unknown-fields"] != true => {
            out["additionalProperties"] = false.into();
        }
        _ => {}
    }
    if node["x-kubernetes-int-or-string"] == true {
        out["type"] = json!(["integer", "string"]);
    }
    if node["x-kubernetes-embedded-resource"] == true {
        add_identity(&mut out);
    }
    if node["nullable"] == true { allow_null(out) } else { out }
}

/// A node under `allOf` or its like, which only adds conditions to `shape`.
fn condition(node: &Value, shape: &Value) -> Value {
    let mut out = assertions(node, shape);
    for (name, property) in node["properties"].entries() {
        out["properties"][name] = condition(property, &shape["properties"][name]);
    }
    if node["items"].is_object() {
        out["items"] = condition(&node["items"], &shape["items"]);
    }
    out
}

/// The keywords of `node` that are about the value itself. `shape` is the structural node that it applies to.
fn assertions(node: &Value, shape: &Value) -> Value {
    let conditions = |list: &Value| list.items().iter().map(|item| condition(item, shape)).collect::<Value>();
    let mut out = Map::new();
    let mut loosened = None;
    for (keyword, value) in node.entries() {
        let (keyword, value) = match keyword.as_str() {
            "properties" => ("properties", json!({})),
            "additionalProperties" if value.is_boolean() => ("additionalProperties", value.clone()),
            "allOf" | "anyOf" => (keyword.as_str(), conditions(value)),
            // These refuse what a condition lets through, so a condition that lets more through can't stand in them.
            "oneOf" if value.items().iter().all(|item| is_exact(item, shape)) => ("oneOf", conditions(value)),
            "oneOf" => {
                loosened = Some(json!({ "anyOf": conditions(value) }));
                continue;
            }
            "not" if is_exact(value, shape) => ("not", condition(value, shape)),
            "minimum" if node["exclusiveMinimum"] == true => ("exclusiveMinimum", value.clone()),
            "maximum" if node["exclusiveMaximum"] == true => ("exclusiveMaximum", value.clone()),
            "x-kubernetes-list-type" if value == "set" => ("uniqueItems", true.into()),
            "required" => ("required", value.texts().filter(|name| is_required(name, node, shape)).collect()),
            "example" => ("examples", json!([value])),
            "format" if !SHARED_FORMATS.contains(&value.text()) => continue,
            "minProperties" if has_defaults(shape) => continue,
            "not" | "items" | "additionalProperties" => continue,
            "exclusiveMinimum" | "exclusiveMaximum" | "nullable" | "externalDocs" | "uniqueItems" => continue,
            keyword if keyword.starts_with("x-kubernetes-") => continue,
            keyword => (keyword, value.clone()),
        };
        out.insert(keyword.into(), value);
    }
    if let (Some(loosened), Some(all)) = (loosened, out.entry("allOf").or_insert(json!([])).as_array_mut()) {
        all.push(loosened);
    }
    out.retain(|keyword, value| keyword != "allOf" || !value.items().is_empty());
    out.into()
}

/// Whether the exported condition holds for just the files for which the server's does.
fn is_exact(node: &Value, shape: &Value) -> bool {
    let has_default = |name: &str| !shape["properties"][name]["default"].is_null();
    node.entries().all(|(keyword, value)| match keyword.as_str() {
        "format" => SHARED_FORMATS.contains(&value.text()),
        "required" => !value.texts().any(has_default),
        "properties" => value
            .entries()
            .all(|(name, inner)| !has_default(name) && is_exact(inner, &shape["properties"][name])),
        "minProperties" | "maxProperties" => !has_defaults(shape),
        "items" => is_exact(value, &shape["items"]),
        "not" => is_exact(value, shape),
        "allOf" | "anyOf" | "oneOf" => value.items().iter().all(|item| is_exact(item, shape)),
        _ => true,
    })
}

fn is_required(name: &str, node: &Value, shape: &Value) -> bool {
    node["required"].texts().any(|required| required == name)
        && shape["properties"][name]["default"].is_null()
}

fn has_defaults(shape: &Value) -> bool {
    shape["properties"].entries().any(|(_, property)| !property["default"].is_null())
}

/// An exported node without its conditions on values: it still completes and checks the names of fields.
fn only_names(schema: &Value) -> Value {
    let mut out = json!({});
    for (keyword, value) in schema.entries() {
        out[keyword] = match keyword.as_str() {
            "properties" => value.entries().map(|(name, property)| (name, only_names(property))).collect(),
            "items" | "additionalProperties" if value.is_object() => only_names(value),
            "additionalProperties" | "description" => value.clone(),
            _ => continue,
        };
    }
    out
}

/// A resource has these three fields whatever its schema says, and all of the usual metadata.
fn add_identity(schema: &mut Value) {
    let mut required = schema["required"].items().to_vec();
    for field in ["apiVersion", "kind"] {
        schema["properties"][field]["type"] = "string".into();
        if !required.contains(&field.into()) {
            required.push(field.into());
        }
    }
    schema["required"] = required.into();
    schema["properties"]["metadata"]["type"] = "object".into();
    schema["properties"]["metadata"]["additionalProperties"] = true.into();
}

fn allow_null(mut schema: Value) -> Value {
    match schema.get_mut("type") {
        Some(Value::Array(types)) if types.contains(&"null".into()) => return schema,
        Some(Value::Array(types)) => types.push("null".into()),
        Some(only) => *only = json!([only, "null"]),
        None => {}
    }
    if let Some(Value::Array(choices)) = schema.get_mut("enum")
        && !choices.contains(&Value::Null)
    {
        choices.push(Value::Null);
    }
    // Null would meet every branch of a `oneOf`, or what `not` forbids.
    let mut conditions = Map::new();
    for keyword in ["allOf", "anyOf", "oneOf", "not"] {
        conditions.extend(schema.remove(keyword).map(|value| (keyword.into(), value)));
    }
    if !conditions.is_empty() {
        schema["anyOf"] = json!([{ "type": "null" }, conditions]);
    }
    schema
}
