//! The server can't validate a `List`, so kubectl checks its items against OpenAPI v2, and refuses it whole.
//!
//! Mirrors `validateList` of `k8s.io/kubectl/pkg/validation`, and `k8s.io/kube-openapi/pkg/util/proto/validation`.

use serde_json::Value;

use crate::Kubectl;
use api::{Request, media, split_api_version};
use text::go::{self, quote};
use text::json::ValueExt;

/// An item of an unknown kind passes.
pub fn check(k: &Kubectl, items: &[Value]) -> Result<(), String> {
    let Ok(document) = k.send(Request::new("GET", "/openapi/v2").with_header("Accept", media::JSON)) else {
        return Ok(());
    };
    let mut validation = Validation { definitions: &document["definitions"], problems: Vec::new() };
    for item in items {
        let (group, version) = split_api_version(item["apiVersion"].text());
        let is_kind =
            |gvk: &Value| gvk["group"] == group && gvk["version"] == version && gvk["kind"] == item["kind"];
        let mut definitions = validation.definitions.entries();
        if let Some((name, schema)) = definitions
            .find(|(_, schema)| schema["x-kubernetes-group-version-kind"].items().iter().any(is_kind))
        {
            validation.visit(item, item["kind"].text(), schema, name);
        }
    }
    if validation.problems.is_empty() { Ok(()) } else { Err(go::aggregate(&validation.problems)) }
}

struct Validation<'a> {
    definitions: &'a Value,
    problems: Vec<String>,
}

impl Validation<'_> {
    fn visit(&mut self, value: &Value, path: &str, schema: &Value, schema_path: &str) {
        if let Some(name) = schema["$ref"].text().strip_prefix("#/definitions/") {
            return self.visit(value, path, &self.definitions[name], name);
        }
        let has_fields = schema["properties"].is_object();
        match (if has_fields { "object" } else { schema["type"].text() }, value) {
            ("object", Value::Object(_)) if has_fields => self.visit_fields(value, path, schema, schema_path),
            ("object", Value::Object(map)) => {
                for (key, member) in map {
                    let path = format!("{path}.{key}");
                    if member.is_null() {
                        self.problems.push(nil(&path));
                    } else {
                        self.visit(member, &path, &schema["additionalProperties"], schema_path);
                    }
                }
            }
            ("array", Value::Array(items)) => {
                for (index, item) in items.iter().enumerate() {
                    let item_path = format!("{path}[{index}]");
                    if item.is_null() {
                        self.refuse(path, &nil(&item_path));
                    } else {
                        self.visit(item, &item_path, &schema["items"], schema_path);
                    }
                }
            }
            ("", _)
            | ("boolean", Value::Bool(_))
            | ("integer" | "number", Value::Number(_))
            | ("string", Value::String(_) | Value::Number(_) | Value::Bool(_)) => {}
            (expected, _) => {
                let found = quote(type_of(value));
                let expected = quote(if expected == "object" { "map" } else { expected });
                self.refuse(
                    path,
                    &format!("invalid type for {schema_path}: got {found}, expected {expected}"),
                );
            }
        }
    }

    fn visit_fields(&mut self, object: &Value, path: &str, schema: &Value, schema_path: &str) {
        for (key, member) in object.entries().filter(|(_, member)| !member.is_null()) {
            match schema["properties"].get(key) {
                Some(field) => {
                    self.visit(member, &format!("{path}.{key}"), field, &format!("{schema_path}.{key}"))
                }
                None => self.refuse(path, &format!("unknown field {} in {schema_path}", quote(key))),
            }
        }
        for key in schema["required"].texts().filter(|key| object[key].is_null()) {
            self.refuse(path, &format!("missing required field {} in {schema_path}", quote(key)));
        }
    }

    fn refuse(&mut self, path: &str, why: &str) {
        self.problems.push(format!("ValidationError({path}): {why}"));
    }
}

fn nil(path: &str) -> String {
    format!("unknown object type \"nil\" in {path}")
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "nil",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_i64() => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "map",
    }
}
