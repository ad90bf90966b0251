//! The `apiVersion`, `kind` and `metadata` of resources that are embedded in an object.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema/objectmeta`: `CoerceWithOptions` and `Validate`.

use serde_json::Value;

use super::typed::META;
use super::{Schema, Trail};
use api::{FieldError, Path, Release, meta, names};
use text::json::{self, ValueExt};

pub const META_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// Fits `metadata` to Go's `ObjectMeta`, and returns the paths of the unknown fields in it.
pub fn decode_metadata(metadata: &mut Value) -> Result<Vec<String>, String> {
    META.get("ObjectMeta").decode(metadata).map_err(|error| error.message)
}

/// Decodes the metadata of each embedded resource, and returns the paths of the unknown fields in it.
pub fn coerce(value: &mut Value, schema: &Schema, trail: &Trail) -> Result<Vec<String>, Box<FieldError>> {
    let mut outcome = Ok(Vec::new());
    each_resource(value, schema, trail, &mut |resource, trail| {
        if let Ok(unknown) = &mut outcome {
            match coerce_resource(resource, trail) {
                Ok(mut more) => unknown.append(&mut more),
                Err(error) => outcome = Err(error),
            }
        }
    });
    outcome
}

/// Drops the meta fields that don't decode, which a stored object has if it is older than its schema.
pub fn repair(object: &mut Value, schema: &Schema) {
    each_resource(object, schema, &Trail::ROOT, &mut |resource, _| {
        let Value::Object(fields) = resource else { return };
        fields.retain(|name, value| match (name.as_str(), value) {
            ("metadata", Value::Object(metadata)) => {
                metadata.retain(|name, value| {
                    decode_metadata(&mut json::object([(name, value.clone())])).is_ok()
                });
                true
            }
            ("metadata", _) => false,
            (name, value) => value.is_string() || !META_FIELDS.contains(&name),
        });
    });
}

fn each_resource(
    value: &mut Value,
    schema: &Schema,
    trail: &Trail,
    visit: &mut dyn FnMut(&mut Value, &Trail),
) {
    if !schema.holds.embedded_resources {
        return;
    }
    if schema.embedded_resource {
        visit(value, trail);
    }
    match (value, &schema.items) {
        (Value::Object(fields), _) => {
            for (name, value) in fields {
                if let Some((field, trail)) = schema.enter(name, trail) {
                    each_resource(value, field, &trail, visit);
                }
            }
        }
        (Value::Array(items), Some(item_schema)) => {
            for (index, item) in items.iter_mut().enumerate() {
                each_resource(item, item_schema, &Trail::Index(trail, index), visit);
            }
        }
        _ => {}
    }
}

pub fn coerce_resource(resource: &mut Value, trail: &Trail) -> Result<Vec<String>, Box<FieldError>> {
    let invalid =
        |name, value: Value, why: &str| Box::new(FieldError::invalid(trail.path().child(name), value, why));
    for name in ["apiVersion", "kind"] {
        if let Some(value) = resource.get(name).filter(|value| !value.is_string()) {
            return Err(invalid(name, value.clone(), "must be a string"));
        }
    }
    let Some(metadata) = resource.get_mut("metadata") else { return Ok(Vec::new()) };
    let written = metadata.clone();
    let unknown = decode_metadata(metadata).map_err(|why| invalid("metadata", written, &why))?;
    Ok(unknown.iter().map(|field| format!("{}.{field}", trail.path().child("metadata"))).collect())
}

/// Checks each embedded resource. After a server-side apply they have not been coerced.
pub fn validate(value: &Value, schema: &Schema, trail: &Trail) -> Vec<FieldError> {
    let mut errors = Vec::new();
    schema.walk_values(value, trail, |holds| holds.embedded_resources, &mut |schema, value, trail| {
        if schema.embedded_resource && value.is_object() {
            let keyword = schema.keyword_path("x-kubernetes-embedded-resource");
            let found = validate_resource(value, &trail.path(), schema.release);
            errors.extend(found.into_iter().map(|error| error.with_schema_path(keyword.clone())));
        }
    });
    errors
}

pub fn validate_resource(resource: &Value, path: &Path, release: Release) -> Vec<FieldError> {
    let mut errors = Vec::new();
    for name in ["apiVersion", "kind"] {
        let path = path.child(name);
        let problem = match resource.get(name).map(Value::as_str) {
            None => {
                errors.push(FieldError::required(path, ""));
                continue;
            }
            Some(None) => Some("must be a string".into()),
            Some(Some("")) => Some("must not be empty".into()),
            Some(Some(text)) if name == "kind" => kind_problem(text),
            Some(Some(text)) => {
                (text.matches('/').count() > 1).then(|| format!("unexpected GroupVersion string: {text}"))
            }
        };
        errors.extend(problem.map(|problem| FieldError::invalid(path, resource[name].clone(), &problem)));
    }
    if let Some(written) = resource.get("metadata") {
        let (path, mut metadata) = (path.child("metadata"), written.clone());
        if let Err(why) = decode_metadata(&mut metadata) {
            errors.push(FieldError::invalid(path, written.clone(), &why));
            return errors;
        }
        // An embedded resource needs no name.
        let is_about_no_name =
            |error: &FieldError| metadata["name"].text().is_empty() && error.path == path.child("name");
        errors.extend(
            meta::validate(&metadata, names::path_segment, &path, release)
                .into_iter()
                .filter(|error| !is_about_no_name(error)),
        );
    }
    errors
}

/// What is wrong with the name of a kind.
pub fn kind_problem(kind: &str) -> Option<String> {
    let problems = names::dns1035_label(&kind.to_lowercase());
    (!problems.is_empty())
        .then(|| format!("may have mixed case, but should otherwise match: {}", problems.join(",")))
}
