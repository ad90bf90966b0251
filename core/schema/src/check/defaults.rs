//! Checks that each default is a value that the server would accept in its place.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema/defaulting`: `ValidateDefaults`.

use serde_json::Value;

use crate::embedded::{self, META_FIELDS};
use crate::validate::validate_default;
use crate::{Schema, Trail, prune, rules};
use api::{Cause, FieldError, Path};
use cel::COST_BUDGET;
use text::go;
use text::json::{self, ValueExt};

pub fn check(root: &Schema) -> Vec<FieldError> {
    let mut checker = Checker { root, errors: Vec::new(), budget: COST_BUDGET };
    checker.node(root, None);
    checker.errors
}

struct Checker<'a> {
    root: &'a Schema,
    errors: Vec<FieldError>,
    /// What is left for the rules that judge the defaults.
    budget: u64,
}

impl Checker<'_> {
    /// Inside the meta fields of a resource, `meta` leads from that resource to `schema`.
    fn node(&mut self, schema: &Schema, meta: Option<&Trail>) {
        if !schema.holds.defaults || self.budget == 0 {
            return;
        }
        let is_resource = schema.embedded_resource || std::ptr::eq(schema, self.root);
        let meta = meta.filter(|_| !is_resource);
        if let Some(default) = &schema.default {
            let mut default = default.clone();
            let mut errors = match meta {
                Some(trail) => Vec::from_iter(meta_problem(&default, schema, trail)),
                None => self.shape_problems(&mut default, schema),
            };
            if errors.is_empty() {
                errors = validate_default(&default, schema);
            }
            if errors.is_empty() && schema.holds.rules {
                errors = rules::check_default(schema, &default, &mut self.budget);
            }
            self.errors.append(&mut errors);
        }
        if let Some(items) = &schema.items {
            self.node(items, meta.map(|trail| Trail::Index(trail, 0)).as_ref());
        }
        for (name, property) in &schema.properties {
            let parent =
                if is_resource && META_FIELDS.contains(&name.as_str()) { Some(&Trail::ROOT) } else { meta };
            self.node(property, parent.map(|trail| Trail::Field(trail, name)).as_ref());
        }
    }

    /// Reports unknown fields, which don't stop the other checks, and returns the faults of embedded resources.
    fn shape_problems(&mut self, default: &mut Value, schema: &Schema) -> Vec<FieldError> {
        let path = schema.at("default");
        if prune::prune_part(&mut default.clone(), schema) {
            self.errors.push(FieldError::invalid(
                path.clone(),
                default.clone(),
                Cause::UnknownFieldsInDefault,
            ));
        }
        if let Err(error) = embedded::coerce(default, schema, &Trail::Start(&path)) {
            return vec![*error];
        }
        let mut errors = embedded::validate(default, schema, &Trail::Start(&path));
        if std::ptr::eq(schema, self.root) && !schema.embedded_resource && default.is_object() {
            errors.append(&mut embedded::validate_resource(default, &path, schema.release));
        }
        errors
    }
}

/// Tries a default in an otherwise valid resource.
fn meta_problem(default: &Value, schema: &Schema, trail: &Trail) -> Option<FieldError> {
    let mut resource = surround(default.clone(), trail);
    for (name, filler) in [("apiVersion", "validation/v1"), ("kind", "Validation")] {
        if resource.get(name).is_none() {
            resource.set(name, filler);
        }
    }
    let problems: Vec<String> = match embedded::coerce_resource(&mut resource, &Trail::ROOT) {
        Err(error) => vec![error.to_string()],
        Ok(_) => embedded::validate_resource(&resource, &Path::ROOT, schema.release)
            .iter()
            .map(FieldError::to_string)
            .collect(),
    };
    let why = || format!("must result in valid metadata: {}", go::aggregate(&problems));
    (!problems.is_empty()).then(|| FieldError::invalid(schema.at("default"), default.clone(), &why()))
}

fn surround(value: Value, trail: &Trail) -> Value {
    match *trail {
        Trail::Start(_) => value,
        Trail::Field(parent, name) | Trail::Key(parent, name) => {
            surround(json::object([(name, value)]), parent)
        }
        Trail::Index(parent, _) => surround(Value::Array(vec![value]), parent),
    }
}
