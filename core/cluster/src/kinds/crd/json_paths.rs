//! Checks the parts of a version that point into its objects: `scale`, printer columns and selectable fields.
//!
//! Mirrors `apiextensions-apiserver/pkg/apis/apiextensions/validation`:
//! `ValidateCustomResourceDefinitionSubresources`, `ValidateCustomResourceColumnDefinition` and
//! `ValidateCustomResourceSelectableFields`.

use std::collections::BTreeSet;

use api::{Cause, FieldError, Path, Segment};
use schema::{Notation, Schema, Type};

use super::definition::{ColumnDefinition, ScaleSubresource, SelectableField};

const MAX_SELECTABLE_FIELDS: usize = 8;
const COLUMN_TYPES: [&str; 5] = ["boolean", "date", "integer", "number", "string"];
const COLUMN_FORMATS: [&str; 8] =
    ["byte", "date", "date-time", "double", "float", "int32", "int64", "password"];

pub fn check_scale(scale: &ScaleSubresource, path: &Path, errors: &mut Vec<FieldError>) {
    let mut check = |field: &str, text: &str, roots: &[&str], why: &str| {
        if let Some(error) = simple_path(text, path.child(field)) {
            errors.push(error);
        } else if !roots.iter().any(|root| text.starts_with(root)) {
            errors.push(FieldError::invalid(path.child(field), text, why));
        }
    };
    check("specReplicasPath", &scale.spec_replicas_path, &[".spec."], "should be a json path under .spec");
    check(
        "statusReplicasPath",
        &scale.status_replicas_path,
        &[".status."],
        "should be a json path under .status",
    );
    if !scale.label_selector_path.is_empty() {
        let why = "should be a json path under either .spec or .status";
        check("labelSelectorPath", &scale.label_selector_path, &[".spec.", ".status."], why);
    }
}

pub fn check_column(column: &ColumnDefinition, path: &Path, errors: &mut Vec<FieldError>) {
    let among = Cause::UnknownColumnKeyword;
    if column.name.is_empty() {
        errors.push(FieldError::required(path.child("name"), ""));
    }
    match column.type_name.as_str() {
        "" => errors.push(FieldError::required(path.child("type"), among(&COLUMN_TYPES))),
        known if COLUMN_TYPES.contains(&known) => {}
        other => errors.push(FieldError::invalid(path.child("type"), other, among(&COLUMN_TYPES))),
    }
    let format = column.format.as_str();
    if !format.is_empty() && !COLUMN_FORMATS.contains(&format) {
        errors.push(FieldError::invalid(path.child("format"), format, among(&COLUMN_FORMATS)));
    }
    errors.extend(simple_path(&column.json_path, path.child("JSONPath")));
}

fn simple_path(text: &str, path: Path) -> Option<FieldError> {
    match text {
        "" => Some(FieldError::required(path, "")),
        _ => (!text.starts_with('.')).then(|| FieldError::invalid(path, text, Cause::NotSimpleJsonPath)),
    }
}

pub fn check_selectable_fields(
    fields: &[SelectableField],
    schema: &Schema,
    path: &Path,
    errors: &mut Vec<FieldError>,
) {
    let mut seen = BTreeSet::new();
    for (index, field) in fields.iter().enumerate() {
        let text = field.json_path.as_str();
        let path = path.index(index).child("jsonPath");
        let mut refuse = |why: &str| errors.push(FieldError::invalid(path.clone(), text, why));
        match schema.field_path(text, Notation::Dots) {
            _ if text.is_empty() => errors.push(FieldError::required(path, "")),
            Err(why) => refuse(&format!("is an invalid path: {why}")),
            Ok((target, found)) => {
                if matches!(target.0.first(), Some(Segment::Field(name)) if name == "metadata") {
                    refuse("must not point to fields in metadata");
                }
                if !found
                    .is_some_and(|found| matches!(found.kind, Type::String | Type::Boolean | Type::Integer))
                {
                    refuse(
                        "must point to a field of type string, boolean or integer. Enum string fields \
                            and strings with formats are allowed.",
                    );
                }
                if !seen.insert(text) {
                    errors.push(FieldError::duplicate(path, text));
                }
            }
        }
    }
    if seen.len() > MAX_SELECTABLE_FIELDS {
        errors.push(FieldError::too_many(path.clone(), seen.len(), MAX_SELECTABLE_FIELDS as i64));
    }
}
