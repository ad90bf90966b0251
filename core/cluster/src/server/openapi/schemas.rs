//! The schemas of an OpenAPI document: a CRD's own, or one made from the model of a Go type.
//!
//! Mirrors `BuildOpenAPIV3` of `k8s.io/apiextensions-apiserver/pkg/controller/openapi/builder`.

use serde_json::Value;

use crate::kinds::{Resource, crd};
use api::Release;
use schema::typed::{META, Ownership, Struct, Type};
use text::json::{self, ValueExt, object};

/// A line is `Type.field` or `Type`, and then the text. `*` stands for any kind.
const DESCRIPTIONS: &str = include_str!("descriptions.txt");
const INT_OR_STRING: &str = r#"[{"type":"integer"},{"type":"string"}]"#;

#[derive(Default)]
pub struct Schemas {
    named: Value,
    /// The prefix of the names of the current kind's types, for those that don't have their own.
    package: String,
    release: Release,
}

/// What a field of a built-in type is for or, if `field` is empty, the type.
pub fn description(type_name: &str, field: &str) -> Option<&'static str> {
    let key = [type_name, if field.is_empty() { "" } else { "." }, field, " "].concat();
    DESCRIPTIONS.lines().find_map(|line| line.strip_prefix(&key))
}

pub fn reference(name: &str) -> Value {
    object([("$ref", ["#/components/schemas/", name].concat().into())])
}

pub fn group_version_kind(resource: &Resource, kind: &str) -> Value {
    object([
        ("group", resource.group.as_str().into()),
        ("kind", kind.into()),
        ("version", resource.version.as_str().into()),
    ])
}

impl Schemas {
    pub fn new(release: Release) -> Self {
        Self { release, ..Self::default() }
    }

    /// Adds a kind and its list, and returns the name of the kind's schema.
    pub fn add_kind(&mut self, resource: &Resource) -> String {
        let labels: Vec<&str> = resource.group.rsplit('.').collect();
        self.package = match resource.strategy.model() {
            Some(Type::Struct(model)) if !model.package.is_empty() => model.package.into(),
            _ => format!("{}.{}", labels.join("."), resource.version),
        };
        let mut schema =
            match (resource.strategy.copy_of_definition(), resource.strategy.model().map(Type::underlying)) {
                (Some(version), _) => self.custom(&version),
                (_, Some(Type::Struct(model))) => self.structure(model),
                _ => typed("object"),
            };
        self.add_meta(&mut schema, "*");
        let name = [&*self.package, &resource.kind].join(".");
        let mut list = typed("object");
        list.slot("properties").set("items", object([("type", "array".into()), ("items", reference(&name))]));
        for (suffix, mut schema, kind) in [("", schema, &resource.kind), ("List", list, &resource.list_kind)]
        {
            schema.set("x-kubernetes-group-version-kind", vec![group_version_kind(resource, kind)]);
            self.named.set(&[&name, suffix].concat(), schema);
        }
        name
    }

    pub fn finish(self) -> Value {
        self.named
    }

    fn custom(&mut self, version: &Value) -> Value {
        let mut schema = crd::schema_of(version).clone();
        self.publish(&mut schema);
        if let Some(fields) = version.get("selectableFields") {
            let field = |field: &Value| {
                object([("fieldPath", field["jsonPath"].text().trim_start_matches('.').into())])
            };
            schema.set("x-kubernetes-selectable-fields", fields.items().iter().map(field).collect::<Value>());
        }
        schema
    }

    /// Spells out what Kubernetes' extensions imply.
    fn publish(&mut self, schema: &mut Value) {
        for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
            match (keyword.as_str(), value) {
                ("properties", Value::Object(properties)) => {
                    properties.values_mut().for_each(|property| self.publish(property))
                }
                ("items" | "additionalProperties", child) => self.publish(child),
                _ => {}
            }
        }
        if !self.release.publishes_examples() {
            schema.remove("example");
            schema.remove("externalDocs");
        }
        if schema["x-kubernetes-int-or-string"] == true
            && schema["anyOf"].is_null()
            && schema["allOf"].is_null()
        {
            schema.set("anyOf", json::parse(INT_OR_STRING).unwrap_or_default());
        }
        if schema["x-kubernetes-embedded-resource"] == true {
            self.add_meta(schema, "Embedded");
            let others = schema["required"].texts().filter(|name| !matches!(*name, "kind" | "apiVersion"));
            let required: Value = others.chain(["kind", "apiVersion"]).collect();
            schema.set("required", required);
        }
    }

    fn add_meta(&mut self, schema: &mut Value, owner: &str) {
        for (field, of) in
            [("apiVersion", &Type::String), ("kind", &Type::String), ("metadata", META.get("ObjectMeta"))]
        {
            let property = self.described(of, description(owner, field).or_else(|| description("*", field)));
            schema.slot("properties").set(field, property);
        }
    }

    fn described(&mut self, of: &Type, description: Option<&str>) -> Value {
        let mut schema = self.of_type(of);
        if let Some(description) = description {
            // Beside `$ref`, other keywords are ignored.
            if schema.get("$ref").is_some() {
                schema = object([("allOf", vec![schema].into())]);
            }
            schema.set("description", description);
        }
        schema
    }

    fn of_type(&mut self, of: &Type) -> Value {
        let (kind, keyword, value) = match of {
            Type::Named(named) if matches!(named.target(), Type::Any) => {
                let name = match named.name {
                    "FieldsV1" => "io.k8s.apimachinery.pkg.apis.meta.v1.FieldsV1".into(),
                    "runtime.RawExtension" => "io.k8s.apimachinery.pkg.runtime.RawExtension".into(),
                    name => [&self.package, name].join("."),
                };
                return self.named(&name, &mut |schemas| schemas.of_type(named.target()));
            }
            Type::Named(named) => {
                let mut schema = self.of_type(named.target());
                let choices = named.choices();
                if !choices.is_empty() {
                    schema.set("enum", choices);
                }
                return schema;
            }
            Type::Pointer(inner) => return self.of_type(inner),
            Type::Struct(model) => {
                let package = if model.package.is_empty() { &self.package } else { model.package };
                return self.named(&[package, model.name].join("."), &mut |schemas| schemas.structure(model));
            }
            // A schema with either type would have clients refuse the other.
            Type::Union(_) => return object([]),
            Type::String => return typed("string"),
            Type::Bool => return typed("boolean"),
            Type::IntOrString => {
                let either = json::parse(INT_OR_STRING).unwrap_or_default();
                let schema = object([("format", "int-or-string".into()), ("oneOf", either)]);
                return self
                    .named("io.k8s.apimachinery.pkg.util.intstr.IntOrString", &mut |_| schema.clone());
            }
            Type::Quantity => {
                let schema = object([("oneOf", vec![typed("string"), typed("number")].into())]);
                return self.named("io.k8s.apimachinery.pkg.api.resource.Quantity", &mut |_| schema.clone());
            }
            Type::Int32 => ("integer", "format", "int32".into()),
            Type::Int64 => ("integer", "format", "int64".into()),
            Type::Float64 => ("number", "format", "double".into()),
            Type::Bytes => ("string", "format", "byte".into()),
            Type::Time | Type::MicroTime => ("string", "format", "date-time".into()),
            Type::List(item) => ("array", "items", self.of_type(item)),
            Type::Map(value) => ("object", "additionalProperties", self.of_type(value)),
            Type::Any => return object([("x-kubernetes-preserve-unknown-fields", true.into())]),
        };
        object([("type", kind.into()), (keyword, value)])
    }

    fn named(&mut self, name: &str, build: &mut dyn FnMut(&mut Self) -> Value) -> Value {
        if self.named.get(name).is_none() {
            // The name is taken first, as a type may contain itself.
            self.named.slot(name);
            let schema = build(self);
            self.named.set(name, schema);
        }
        reference(name)
    }

    fn structure(&mut self, model: &Struct) -> Value {
        let mut schema = typed("object");
        for field in &model.fields {
            let mut property = self.described(&field.of, description(model.name, field.name));
            match &field.ownership {
                Ownership::Set => property.set("x-kubernetes-list-type", "set"),
                Ownership::Keys(keys) => {
                    property.set("x-kubernetes-list-type", "map");
                    property.set("x-kubernetes-list-map-keys", keys.iter().copied().collect::<Value>());
                }
                Ownership::Usual | Ownership::Atomic => {}
            }
            schema.slot("properties").set(field.name, property);
        }
        let required: Vec<_> =
            model.fields.iter().filter(|field| field.required).map(|field| field.name).collect();
        if !required.is_empty() {
            schema.set("required", required);
        }
        if let Some(description) = description(model.name, "") {
            schema.set("description", description);
        }
        schema
    }
}

fn typed(name: &str) -> Value {
    object([("type", name.into())])
}
