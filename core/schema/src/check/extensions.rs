//! Checks list types, map types and the fields of rules against the node that they stand on.
//!
//! Mirrors `apiextensions-apiserver/pkg/apis/apiextensions/validation`: the `x-kubernetes-` part of
//! `ValidateCustomResourceDefinitionOpenAPISchema`, and `validateMapListKeysMapSet`.

use serde_json::Value;

use super::keywords::{Report, unsupported};
use super::{go_struct, must_be};
use crate::{ListType, MapType, Notation, Rule, Schema, Type};
use api::{Cause, FieldError};
use text::json::ValueExt;

const LIST_TYPE: &str = "x-kubernetes-list-type";
const LIST_MAP_KEYS: &str = "x-kubernetes-list-map-keys";
const MAP_TYPE: &str = "x-kubernetes-map-type";

impl Report {
    pub(super) fn check_map_type(&mut self, source: &Value, schema: &Schema) {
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

    pub(super) fn check_list_type(&mut self, source: &Value, schema: &Schema) {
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
                go_struct(&source["items"], &super::GoType::PropsOrArray),
                why,
            ));
        };
        let item_type = Value::from(items.kind.name());
        let keys = &source[LIST_MAP_KEYS];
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
                    if is_object && matches!(key.kind, Type::Array | Type::Object) {
                        self.invalid(
                            key,
                            "type",
                            &item_type,
                            "must be a scalar type if parent array's x-kubernetes-list-type is map",
                        );
                    }
                    if key.default.is_none() && !items.requires(name) {
                        self.errors.push(FieldError::required(key.at("default"), Cause::OptionalMapKey));
                    }
                    if key.nullable {
                        let why = "this property is in x-kubernetes-list-map-keys, so it cannot be nullable";
                        self.forbid(key, "nullable", why);
                    }
                }
            }
            if is_object && schema.list_map_keys.iter().take(index).any(|earlier| earlier == name) {
                self.invalid(schema, LIST_MAP_KEYS, keys, "must not contain duplicate entries");
            }
        }
    }

    /// What can be said of a rule without compiling it.
    pub(super) fn check_rule(&mut self, rule: &Rule, index: usize, source: &Value, schema: &Schema) {
        const BLANK: &str = "must be non-empty if specified";
        const BROKEN: &str = "must not contain line breaks";
        let at = |field: &str| schema.at("x-kubernetes-validations").index(index).child(field);
        let is_blank = |text: &str| !text.is_empty() && text.trim().is_empty();
        let has_breaks = |text: &str| text.contains(['\n', '\r']);
        let invalid = |field: &str, value: &str, why: &str| {
            let named = format!("{field} {why}");
            let why = if schema.release.omits_field_names_from_details() { why } else { &named };
            FieldError::invalid(at(field), value, why)
        };
        let Rule { message, field_path, .. } = rule;
        let errors = &mut self.errors;
        if rule.rule.trim().is_empty() {
            errors.push(FieldError::required(at("rule"), "rule is not specified"));
        } else if is_blank(message) || has_breaks(message.trim()) {
            errors.push(invalid("message", message, if is_blank(message) { BLANK } else { BROKEN }));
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
                errors.push(invalid("fieldPath", field_path, why));
            }
        }
    }

    fn check_choice(&mut self, source: &Value, schema: &Schema, keyword: &str, choices: &[&str]) {
        if let Some(choice) = source[keyword].as_str().filter(|choice| !choices.contains(choice)) {
            self.errors.push(FieldError::not_supported(schema.at(keyword), choice, choices));
        }
    }
}
