//! `/openapi/v2`: the schemas of version 3, without what Swagger 2.0 can't say. It lists no paths.
//!
//! Mirrors `k8s.io/apiextensions-apiserver/pkg/controller/openapi/v2`: `ToStructuralOpenAPIV2`.

use serde_json::Value;

use super::schemas::Schemas;
use crate::kinds::ResourceRef;
use text::json::{ValueExt, object};

pub fn document(release: api::Release, resources: impl Iterator<Item = ResourceRef>) -> Value {
    let mut schemas = Schemas::new(release);
    for resource in resources {
        schemas.add_kind(&resource);
    }
    let mut definitions = schemas.finish();
    for (name, schema) in definitions.as_object_mut().into_iter().flatten() {
        simplify(schema);
        if name.ends_with(".intstr.IntOrString") || name.ends_with(".resource.Quantity") {
            schema.set("type", "string");
        }
    }
    object([
        ("swagger", "2.0".into()),
        ("info", object([("title", "Kubernetes".into()), ("version", release.to_string().into())])),
        ("paths", object([])),
        ("definitions", definitions),
    ])
}

fn simplify(schema: &mut Value) {
    let reference = schema["$ref"].as_str().or(schema["allOf"][0]["$ref"].as_str());
    if let Some(reference) = reference.map(|path| path.replace("/components/schemas/", "/definitions/")) {
        schema.set("$ref", reference);
    }
    for junctor in ["allOf", "anyOf", "oneOf", "not"] {
        schema.remove(junctor);
    }
    // A client would refuse a null, or a field that the schema doesn't name.
    let is_nullable = schema.remove("nullable").is_some_and(|nullable| nullable == true);
    if is_nullable || schema["x-kubernetes-preserve-unknown-fields"] == true {
        schema.remove("properties");
        schema.remove("items");
        if is_nullable || matches!(schema["type"].text(), "array" | "object") {
            schema.remove("type");
        }
    }
    let may_be_null = |name: &&str| schema["properties"][name]["nullable"] == true;
    let required: Vec<String> =
        schema["required"].texts().filter(|name| !may_be_null(name)).map(String::from).collect();
    if schema.remove("required").is_some() && !required.is_empty() {
        schema.set("required", required);
    }
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => {
                for property in properties.values_mut() {
                    simplify(property);
                }
            }
            ("items" | "additionalProperties", child) => simplify(child),
            _ => {}
        }
    }
}
