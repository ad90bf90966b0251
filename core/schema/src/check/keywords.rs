//! Checks each node's keywords for what a CRD may not use.
//!
//! Mirrors `apiextensions-apiserver/pkg/apis/apiextensions/validation`:
//! `ValidateCustomResourceDefinitionOpenAPISchema` and `specStandardValidatorV3`.

use serde_json::Value;

use crate::embedded::META_FIELDS;
use crate::{Additional, Schema, Type};
use api::{Cause, FieldError};
use text::json::ValueExt;

const UNSUPPORTED: [&str; 6] =
    ["id", "additionalItems", "patternProperties", "definitions", "dependencies", "$ref"];
const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

#[derive(Default)]
pub struct Report {
    pub errors: Vec<FieldError>,
    /// The paths of the nodes that have an error in or below them.
    faulty: std::collections::BTreeSet<String>,
}

#[derive(Clone, Copy, Default)]
struct Context<'a> {
    is_nested: bool,
    inside_meta: bool,
    /// Where the node is, if that forbids defaults.
    no_defaults: Option<&'a str>,
}

pub fn check(source: &Value, schema: &Schema) -> Report {
    let mut report = Report::default();
    report.node(source, schema, Context::default());
    report
}

/// Why the server can't even build a structural schema from this one.
pub fn unsupported(source: &Value) -> Option<String> {
    let is_set = |keyword: &str| {
        source.get(keyword).is_some_and(|value| value != "" && !is_empty_dependencies(keyword, value))
    };
    if let Some(keyword) = ["$schema"].iter().chain(&UNSUPPORTED).find(|keyword| is_set(keyword)) {
        return Some(format!("OpenAPIV3Schema '{}' is not supported", keyword.replace("$s", "s")));
    } else if source[PRESERVE] == false {
        return Some(format!("internal error: '{PRESERVE}' must be true or undefined"));
    } else if source["items"].is_array() {
        return Some("OpenAPIV3Schema 'items' must be a schema, but is an array".into());
    }
    source.entries().find_map(|(keyword, value)| match keyword.as_str() {
        "items" | "additionalProperties" | "not" => unsupported(value),
        "allOf" | "anyOf" | "oneOf" => value.items().iter().find_map(unsupported),
        "properties" => value.entries().find_map(|(_, property)| unsupported(property)),
        _ => None,
    })
}

fn is_empty_dependencies(keyword: &str, value: &Value) -> bool {
    keyword == "dependencies" && value.entries().next().is_none()
}

impl Report {
    /// Whether a node or one below it has an error, which keeps its rules from being compiled.
    pub fn is_faulty(&self, schema: &Schema) -> bool {
        self.faulty.contains(&*schema.path)
    }

    fn node(&mut self, source: &Value, schema: &Schema, context: Context) {
        let earlier = self.errors.len();
        self.check_keywords(source, schema, context);
        self.children(source, schema, context);
        self.check_map_type(source, schema);
        self.check_list_type(source, schema);
        for (index, rule) in schema.rules.iter().enumerate() {
            self.check_rule(rule, index, source, schema);
        }
        if self.errors.len() > earlier {
            self.faulty.insert(schema.path.to_string());
        }
    }

    fn children(&mut self, source: &Value, schema: &Schema, context: Context) {
        let nested = Context { is_nested: true, ..context };
        if let Some(values) = schema.values() {
            let place =
                context.inside_meta.then_some("inside additionalProperties applying to object metadata");
            self.node(
                &source["additionalProperties"],
                values,
                Context { no_defaults: place.or(context.no_defaults), ..nested },
            );
        }
        for ((name, property), (_, source)) in schema.properties.iter().zip(source["properties"].entries()) {
            let is_meta =
                META_FIELDS.contains(&name.as_str()) && (!context.is_nested || schema.embedded_resource);
            let top_level = (is_meta && !context.is_nested).then(|| format!("in top-level {name}"));
            let no_defaults = top_level.as_deref().or(context.no_defaults);
            self.node(
                source,
                property,
                Context { inside_meta: is_meta || context.inside_meta, no_defaults, ..nested },
            );
        }
        for (keyword, branches) in
            [("allOf", &schema.all_of), ("oneOf", &schema.one_of), ("anyOf", &schema.any_of)]
        {
            for (source, branch) in source[keyword].items().iter().zip(branches) {
                self.node(source, branch, nested);
            }
        }
        for (keyword, child) in [("not", &schema.not), ("items", &schema.items)] {
            if let Some(child) = child {
                self.node(&source[keyword], child, nested);
            }
        }
        for keyword in ["definitions", "dependencies"] {
            for (name, source) in source[keyword].entries() {
                self.stray(source, &schema.keyword_path(&format!("{keyword}[{name}]")), nested);
            }
        }
        for (index, source) in source["items"].items().iter().enumerate() {
            self.stray(source, &schema.keyword_path(&format!("items[{index}]")), nested);
        }
    }

    /// A schema under an unsupported keyword is checked all the same.
    #[inline(never)]
    fn stray(&mut self, source: &Value, path: &str, context: Context) {
        self.node(source, &Schema::compile(source, path), context);
    }

    fn check_keywords(&mut self, source: &Value, schema: &Schema, context: Context) {
        if let Type::Unsupported(name) = &schema.kind {
            let types = ["array", "boolean", "integer", "number", "object", "string"];
            self.errors.push(FieldError::not_supported(schema.at("type"), &**name, &types));
        }
        if let Some(place) = context.no_defaults.filter(|_| schema.default.is_some()) {
            self.forbid(schema, "default", &["must not be set ", place].concat());
        }
        for keyword in UNSUPPORTED.into_iter().filter(|keyword| source.get(keyword).is_some()) {
            self.forbid(schema, keyword, Cause::UnsupportedKeyword(keyword));
        }
        let restricts_others =
            matches!(schema.additional_properties, Additional::Forbidden | Additional::Schema(_));
        if schema.kind.name() == "null" {
            self.forbid(schema, "type", "type cannot be set to null, use nullable as an alternative");
        }
        if source["items"].is_array() {
            self.forbid(schema, "items", "items must be a schema object and not an array");
        }
        if context.inside_meta && schema.embedded_resource {
            self.forbid(schema, "x-kubernetes-embedded-resource", "must not be used inside of resource meta");
        }
        if source["uniqueItems"] == true {
            self.forbid(schema, "uniqueItems", Cause::UniqueItems);
        }
        if restricts_others && !schema.properties.is_empty() {
            self.forbid(schema, "additionalProperties", Cause::PropertiesAndValues);
        }
        if source[PRESERVE] == false {
            self.invalid(schema, PRESERVE, &false.into(), "must be true or undefined");
        }
    }

    pub(super) fn forbid(&mut self, schema: &Schema, keyword: &str, cause: impl Into<Cause>) {
        self.errors.push(FieldError::forbidden(schema.at(keyword), cause));
    }

    pub(super) fn require(&mut self, schema: &Schema, keyword: &str, why: &str) {
        self.errors.push(FieldError::required(schema.at(keyword), why));
    }

    pub(super) fn invalid(&mut self, schema: &Schema, keyword: &str, value: &Value, why: &str) {
        self.errors.push(FieldError::invalid(schema.at(keyword), value.clone(), why));
    }
}
