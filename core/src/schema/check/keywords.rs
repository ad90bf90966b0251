//! Checks each node's keywords for what a CRD may not use, and for extensions that contradict each other.

use serde_json::Value;

use super::{go_struct, must_be};
use crate::api::FieldError;
use crate::schema::embedded::META_FIELDS;
use crate::schema::{Additional, ListType, MapType, Notation, Rule, Schema, Type};
use crate::text::json::ValueExt;

const UNSUPPORTED: [&str; 6] =
    ["id", "additionalItems", "patternProperties", "definitions", "dependencies", "$ref"];
const LIST_TYPE: &str = "x-kubernetes-list-type";
const LIST_MAP_KEYS: &str = "x-kubernetes-list-map-keys";
const MAP_TYPE: &str = "x-kubernetes-map-type";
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
            source[keyword]
                .items()
                .iter()
                .zip(branches)
                .for_each(|(source, branch)| self.node(source, branch, nested));
        }
        for (keyword, child) in [("not", &schema.not), ("items", &schema.items)] {
            child.iter().for_each(|child| self.node(&source[keyword], child, nested));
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
            self.forbid(schema, keyword, &[keyword, " is not supported"].concat());
        }
        let restricts_others =
            matches!(schema.additional_properties, Additional::Forbidden | Additional::Schema(_));
        for (is_wrong, keyword, why) in [
            (
                schema.kind.name() == "null",
                "type",
                "type cannot be set to null, use nullable as an alternative",
            ),
            (source["items"].is_array(), "items", "items must be a schema object and not an array"),
            (
                context.inside_meta && schema.embedded_resource,
                "x-kubernetes-embedded-resource",
                "must not be used inside of resource meta",
            ),
            (
                source["uniqueItems"] == true,
                "uniqueItems",
                "uniqueItems cannot be set to true since the runtime complexity becomes quadratic",
            ),
            (
                restricts_others && !schema.properties.is_empty(),
                "additionalProperties",
                "additionalProperties and properties are mutual exclusive",
            ),
        ] {
            if is_wrong {
                self.forbid(schema, keyword, why);
            }
        }
        if source[PRESERVE] == false {
            self.invalid(schema, PRESERVE, &false.into(), "must be true or undefined");
        }
    }

    fn check_map_type(&mut self, source: &Value, schema: &Schema) {
        if schema.map_type.is_some() && schema.kind != Type::Object {
            self.errors.push(must_be(
                schema,
                "type",
                schema.kind.name(),
                "must be object if x-kubernetes-map-type is specified",
            ));
        }
        self.check_choice(source, schema, MAP_TYPE, &["atomic", "granular"]);
    }

    fn check_list_type(&mut self, source: &Value, schema: &Schema) {
        if schema.list_type.is_some() && schema.kind != Type::Array {
            self.errors.push(must_be(
                schema,
                "type",
                schema.kind.name(),
                "must be array if x-kubernetes-list-type is specified",
            ));
        } else if let (Some(ListType::Set), Some(items)) = (schema.list_type, &schema.items) {
            // Both errors quote the list type of the items.
            let quoted = &source["items"][LIST_TYPE];
            let why = "must be atomic as item of a list with x-kubernetes-list-type=set";
            match items.kind {
                Type::Array if quoted.is_string() && quoted != "atomic" => {
                    self.invalid(items, LIST_TYPE, quoted, why)
                }
                Type::Object if items.map_type != Some(MapType::Atomic) => {
                    self.invalid(items, MAP_TYPE, quoted, why)
                }
                _ => {}
            }
        }
        self.check_choice(source, schema, LIST_TYPE, &["atomic", "set", "map"]);
        if schema.list_type == Some(ListType::Map) {
            self.check_list_map(source, schema);
        } else if !schema.list_map_keys.is_empty() {
            let why = "must be map if x-kubernetes-list-map-keys is non-empty";
            self.errors.push(must_be(schema, LIST_TYPE, source[LIST_TYPE].text(), why));
        }
        if let (Some(ListType::Set | ListType::Map), Some(items)) = (schema.list_type, &schema.items)
            && items.nullable
        {
            self.forbid(
                items,
                "nullable",
                &["cannot be nullable when x-kubernetes-list-type is ", source[LIST_TYPE].text()].concat(),
            );
        }
    }

    fn check_list_map(&mut self, source: &Value, schema: &Schema) {
        if schema.list_map_keys.is_empty() {
            self.require(schema, LIST_MAP_KEYS, "must not be empty if x-kubernetes-list-type is map");
        }
        let Some(items) = &schema.items else {
            if source["items"].is_null() {
                return self.require(schema, "items", "must have a schema if x-kubernetes-list-type is map");
            }
            let why = "must only have a single schema if x-kubernetes-list-type is map";
            return self.errors.push(FieldError::invalid(
                schema.at("items"),
                go_struct(&source["items"], "OrArray"),
                why,
            ));
        };
        let (item_type, keys) = (Value::from(items.kind.name()), &source[LIST_MAP_KEYS]);
        let is_object = items.kind == Type::Object;
        if !is_object {
            self.invalid(
                items,
                "type",
                &item_type,
                "must be object if parent array's x-kubernetes-list-type is map",
            );
        }
        for (index, name) in schema.list_map_keys.iter().enumerate() {
            match items.property(name) {
                None if is_object => {
                    self.invalid(schema, LIST_MAP_KEYS, keys, "entries must all be names of item properties")
                }
                None => {}
                Some(key) => {
                    const AS_KEY: &str = "this property is in x-kubernetes-list-map-keys, so it ";
                    if is_object && matches!(key.kind, Type::Array | Type::Object) {
                        self.invalid(
                            key,
                            "type",
                            &item_type,
                            "must be a scalar type if parent array's x-kubernetes-list-type is map",
                        );
                    }
                    if key.default.is_none() && !items.requires(name) {
                        self.require(
                            key,
                            "default",
                            &[AS_KEY, "must have a default or be a required property"].concat(),
                        );
                    }
                    if key.nullable {
                        self.forbid(key, "nullable", &[AS_KEY, "cannot be nullable"].concat());
                    }
                }
            }
            if is_object && schema.list_map_keys.iter().take(index).any(|earlier| earlier == name) {
                self.invalid(schema, LIST_MAP_KEYS, keys, "must not contain duplicate entries");
            }
        }
    }

    /// What can be said of a rule without compiling it.
    fn check_rule(&mut self, rule: &Rule, index: usize, source: &Value, schema: &Schema) {
        const BLANK: &str = "must be non-empty if specified";
        const BROKEN: &str = "must not contain line breaks";
        let at = |field: &str| schema.at("x-kubernetes-validations").index(index).child(field);
        let is_blank = |text: &str| !text.is_empty() && text.trim().is_empty();
        let has_breaks = |text: &str| text.contains(['\n', '\r']);
        let Rule { message, field_path, .. } = rule;
        let errors = &mut self.errors;
        if rule.rule.trim().is_empty() {
            errors.push(FieldError::required(at("rule"), "rule is not specified"));
        } else if is_blank(message) || has_breaks(message.trim()) {
            errors.push(FieldError::invalid(
                at("message"),
                message.as_str(),
                if is_blank(message) { BLANK } else { BROKEN },
            ));
        } else if has_breaks(rule.rule.trim()) && message.is_empty() {
            errors.push(FieldError::required(
                at("message"),
                "message must be specified if rule contains line breaks",
            ));
        }
        if is_blank(&rule.message_expression) {
            errors.push(FieldError::required(
                at("messageExpression"),
                "messageExpression must be non-empty if specified",
            ));
        }
        let reasons =
            ["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"];
        if let Some(reason) = rule.reason.as_deref().filter(|reason| !reasons.contains(reason)) {
            errors.push(FieldError::not_supported(at("reason"), reason, &reasons));
        }
        let is_astray = schema.field_path(field_path, Notation::DotsAndBrackets).is_err()
            && unsupported(source).is_none();
        for (is_wrong, why) in [
            (is_blank(field_path), BLANK),
            (has_breaks(field_path), BROKEN),
            (is_astray, "must be a valid path"),
        ] {
            if is_wrong {
                errors.push(FieldError::invalid(at("fieldPath"), field_path.as_str(), why));
            }
        }
    }

    fn check_choice(&mut self, source: &Value, schema: &Schema, keyword: &str, choices: &[&str]) {
        if let Some(choice) = source[keyword].as_str().filter(|choice| !choices.contains(choice)) {
            self.errors.push(FieldError::not_supported(schema.at(keyword), choice, choices));
        }
    }

    fn forbid(&mut self, schema: &Schema, keyword: &str, why: &str) {
        self.errors.push(FieldError::forbidden(schema.at(keyword), why));
    }

    fn require(&mut self, schema: &Schema, keyword: &str, why: &str) {
        self.errors.push(FieldError::required(schema.at(keyword), why));
    }

    fn invalid(&mut self, schema: &Schema, keyword: &str, value: &Value, why: &str) {
        self.errors.push(FieldError::invalid(schema.at(keyword), value.clone(), why));
    }
}
