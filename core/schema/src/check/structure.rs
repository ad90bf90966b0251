//! Whether a schema is structural: its shape is stated once, outside the junctors.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema`: `ValidateStructural` and
//! `validateStructuralCompleteness`.

use std::collections::BTreeMap;

use super::must_be;
use crate::{Additional, Schema, Type};
use api::{Cause, FieldError, Level};

pub fn check(root: &Schema) -> Vec<FieldError> {
    let mut checker = Checker { errors: Vec::new() };
    checker.node(root, Level::Root);
    for branch in root.junctors() {
        checker.check_declared(branch, root);
    }
    // The server sorts these errors by their text.
    let mut by_text = BTreeMap::new();
    for (index, error) in checker.errors.iter().enumerate() {
        by_text.insert(error.to_string(), index);
    }
    by_text.values().map(|&index| checker.errors[index].clone()).collect()
}

struct Checker {
    errors: Vec<FieldError>,
}

impl Checker {
    fn node(&mut self, schema: &Schema, level: Level) {
        self.check_type(schema, level);
        if level == Level::Root || schema.embedded_resource {
            self.check_resource(schema, level);
        }
        for (keyword, is_set) in [
            ("x-kubernetes-preserve-unknown-fields", schema.preserve_unknown_fields),
            ("x-kubernetes-embedded-resource", schema.embedded_resource),
        ] {
            if is_set && schema.int_or_string {
                self.errors.push(FieldError::invalid(
                    schema.at(keyword),
                    true,
                    "must be false if x-kubernetes-int-or-string is true",
                ));
            }
        }
        self.check_pattern(schema);

        // The two usual spellings of int-or-string may name types in a junctor.
        let any_of = if is_int_or_string(&schema.any_of) { &[][..] } else { &schema.any_of };
        for branch in any_of.iter().chain(&schema.one_of).chain(schema.not.as_deref()) {
            self.branch(branch, &branch.any_of);
        }
        for (index, branch) in schema.all_of.iter().enumerate() {
            self.branch(
                branch,
                if index == 0 && is_int_or_string(&branch.any_of) { &[] } else { &branch.any_of },
            );
        }

        if let Some(items) = &schema.items {
            self.node(items, Level::Item);
        }
        let fields = schema.properties.iter().map(|(_, property)| property).chain(schema.values());
        for field in fields {
            self.node(field, Level::Field);
        }
    }

    fn check_type(&mut self, schema: &Schema, level: Level) {
        let found = schema.kind.name();
        if schema.kind == Type::Array && schema.items.is_none() {
            self.errors.push(FieldError::required(schema.at("items"), "must be specified"));
        }
        if schema.embedded_resource && schema.kind != Type::Object {
            self.errors.push(must_be(
                schema,
                "type",
                found,
                "must be object if x-kubernetes-embedded-resource is true",
            ));
        } else if found.is_empty() && !schema.int_or_string && !schema.preserve_unknown_fields {
            self.errors.push(FieldError::required(schema.at("type"), Cause::Untyped(level)));
        }
        if level == Level::Root && !matches!(schema.kind, Type::Object | Type::Unspecified) {
            self.errors.push(FieldError::invalid(schema.at("type"), found, "must be object at the root"));
        }
    }

    fn check_resource(&mut self, schema: &Schema, level: Level) {
        if schema.has_additional_properties() && level == Level::Root {
            self.forbid(schema, "additionalProperties", "must not be used at the root");
        }
        if schema.has_additional_properties() && schema.embedded_resource {
            self.forbid(
                schema,
                "additionalProperties",
                "must not be used if x-kubernetes-embedded-resource is set",
            );
        }
        for (name, wanted) in [("kind", "string"), ("apiVersion", "string"), ("metadata", "object")] {
            if let Some(field) = schema.property(name).filter(|field| field.kind.name() != wanted) {
                self.errors.push(FieldError::invalid(
                    field.at("type"),
                    field.kind.name(),
                    &["must be ", wanted].concat(),
                ));
            }
        }
        if let Some(metadata) = schema
            .property("metadata")
            .filter(|metadata| level == Level::Root && restricts_metadata(metadata))
        {
            self.forbid(
                metadata,
                "",
                "must not specify anything other than name and generateName, but \
                metadata is implicitly specified",
            );
        }
        if schema.embedded_resource && !schema.preserve_unknown_fields && schema.properties.is_empty() {
            let why = "must not be empty if x-kubernetes-embedded-resource is true without \
                x-kubernetes-preserve-unknown-fields";
            self.errors.push(FieldError::required(schema.at("properties"), why));
        }
    }

    fn check_pattern(&mut self, schema: &Schema) {
        if let Some(pattern) = &schema.pattern
            && let Err(error) = &pattern.regex
        {
            let cause = Cause::PatternSyntax { error: error.to_string(), fragment: error.fragment.clone() };
            self.errors.push(FieldError::invalid(schema.at("pattern"), pattern.source.as_str(), cause));
        }
    }

    /// A node inside a junctor may only constrain values.
    fn branch(&mut self, schema: &Schema, any_of: &[Schema]) {
        let has_values = matches!(schema.additional_properties, Additional::Allowed | Additional::Schema(_));
        for (is_set, keyword, wanted) in [
            (schema.kind != Type::Unspecified, "type", "empty"),
            (has_values, "additionalProperties", "undefined"),
            (schema.default.is_some(), "default", "undefined"),
            (!schema.title.is_empty(), "title", "empty"),
            (!schema.description.is_empty(), "description", "empty"),
            (schema.nullable, "nullable", "false"),
            (schema.preserve_unknown_fields, "x-kubernetes-preserve-unknown-fields", "false"),
            (schema.embedded_resource, "x-kubernetes-embedded-resource", "false"),
            (schema.int_or_string, "x-kubernetes-int-or-string", "false"),
            (!schema.list_map_keys.is_empty(), "x-kubernetes-list-map-keys", "empty"),
            (schema.list_type.is_some(), "x-kubernetes-list-type", "undefined"),
            (schema.map_type.is_some(), "x-kubernetes-map-type", "undefined"),
            (!schema.rules.is_empty(), "x-kubernetes-validations", "empty"),
        ] {
            if is_set {
                self.forbid(schema, keyword, Cause::NotStructural { must_be: wanted });
            }
        }
        if let Some(metadata) = schema.property("metadata") {
            self.forbid(metadata, "", "must not be specified in a nested context");
        }
        self.check_pattern(schema);
        let junctors = any_of.iter().chain(&schema.all_of).chain(&schema.one_of).chain(schema.not.as_deref());
        for inner in junctors
            .chain(schema.items.as_deref())
            .chain(schema.properties.iter().map(|(_, property)| property))
        {
            self.branch(inner, &inner.any_of);
        }
    }

    /// What a junctor at the root mentions must be declared outside it. The server asks this of no other junctor.
    fn check_declared(&mut self, branch: &Schema, declared: &Schema) {
        for inner in branch.junctors() {
            self.check_declared(inner, declared);
        }
        let items = branch.items.as_deref().map(|items| (items, declared.items.as_deref(), "items".into()));
        let properties = branch
            .properties
            .iter()
            .map(|(name, property)| (property, declared.property(name), format!("properties[{name}]")));
        for (mentioned, counterpart, keyword) in items.into_iter().chain(properties) {
            match counterpart {
                Some(counterpart) => self.check_declared(mentioned, counterpart),
                None => self.errors.push(FieldError::required(
                    declared.at(&keyword),
                    &format!("because it is defined in {}", mentioned.path),
                )),
            }
        }
    }

    fn forbid(&mut self, schema: &Schema, keyword: &str, cause: impl Into<Cause>) {
        self.errors.push(FieldError::forbidden(schema.at(keyword), cause));
    }
}

fn is_int_or_string(any_of: &[Schema]) -> bool {
    any_of.iter().map(|branch| (&branch.kind, branch.keywords)).eq([(&Type::Integer, 1), (&Type::String, 1)])
}

fn restricts_metadata(metadata: &Schema) -> bool {
    let allowed =
        [metadata.kind != Type::Unspecified, metadata.default.is_some(), !metadata.properties.is_empty()];
    metadata.keywords > allowed.into_iter().map(usize::from).sum()
        || metadata.properties.iter().any(|(name, _)| name != "name" && name != "generateName")
}
