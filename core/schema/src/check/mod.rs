//! Validates a schema itself, when its CRD is written.
//!
//! Mirrors `apiextensions-apiserver/pkg/apis/apiextensions/validation`:
//! `validateCustomResourceDefinitionValidation`.

mod defaults;
mod extensions;
mod go_struct;
mod keywords;
mod structure;

pub use go_struct::{GoType, go_struct};
use serde_json::Value;

use super::Schema;
use super::rules::{self, Stored};
use api::{FieldError, Path, Release};

/// Checks the decoded `openAPIV3Schema` that stands at `path` in its CRD.
pub fn check(source: &Value, path: &str, stored: Stored, release: Release) -> (Schema, Vec<FieldError>) {
    let schema = Schema::compile_for(release, source, path);
    let mut errors = Vec::new();
    if schema.nullable {
        errors.push(FieldError::forbidden(schema.at("nullable"), "nullable cannot be true at the root"));
    }
    // Each stage runs only on a schema that has passed those before it.
    let unsupported = keywords::unsupported(source);
    let mut problems = if unsupported.is_none() { structure::check(&schema) } else { Vec::new() };
    if unsupported.is_none() && problems.is_empty() {
        problems = defaults::check(&schema);
    }
    let is_sound = unsupported.is_none() && problems.is_empty();
    errors.append(&mut problems);

    let mut keywords = keywords::check(source, &schema);
    errors.append(&mut keywords.errors);
    if is_sound {
        errors.append(&mut rules::check(&schema, stored, &|node| keywords.is_faulty(node)));
    }
    if let Some(why) = unsupported.filter(|_| errors.is_empty()) {
        errors.push(FieldError::invalid(schema.at(""), "", &why));
    }
    (schema, errors)
}

/// Checks what the root of a schema may say if its kind has a status subresource.
pub fn check_root_for_status(source: &Value, path: &str) -> Option<FieldError> {
    const ALLOWED: [&str; 22] = [
        "Description",
        "Type",
        "Format",
        "Title",
        "Maximum",
        "ExclusiveMaximum",
        "Minimum",
        "ExclusiveMinimum",
        "MaxLength",
        "MinLength",
        "Pattern",
        "MaxItems",
        "MinItems",
        "UniqueItems",
        "MultipleOf",
        "Required",
        "Items",
        "Properties",
        "ExternalDocs",
        "Example",
        "XPreserveUnknownFields",
        "XValidations",
    ];
    let path = Path::new(path);
    let mut present = go_struct::PROPS.iter().filter(|field| source.get(field.key).is_some());
    present.find_map(|field| match field.name {
        "Type" if source["type"] != "object" => {
            let why = "only \"object\" is allowed as the type at the root of the schema if the status \
                subresource is enabled";
            Some(FieldError::invalid(path.child("type"), source["type"].clone(), why))
        }
        name if !ALLOWED.contains(&name) => {
            let why = format!(
                "only [{}] fields are allowed at the root of the schema if the status subresource is enabled",
                ALLOWED.join(" ")
            );
            Some(FieldError::invalid(path.clone(), go_struct(source, &GoType::Props), &why))
        }
        _ => None,
    })
}

/// Says that a keyword must have a certain value: `Required` if it is absent, or else `Invalid`.
fn must_be(schema: &Schema, keyword: &str, found: &str, why: &str) -> FieldError {
    match found {
        "" => FieldError::required(schema.at(keyword), why),
        _ => FieldError::invalid(schema.at(keyword), found, why),
    }
}
