//! Checks the parts of a version that point into its objects: `scale`, printer columns and selectable fields.

use std::collections::BTreeSet;

use serde_json::Value;

use api::{Cause, FieldError, Path, Segment};
use schema::{Notation, Schema, Type};
use text::json::ValueExt;

const MAX_SELECTABLE_FIELDS: usize = 8;

pub fn check_scale(scale: &Value, path: &Path, errors: &mut Vec<FieldError>) {
    let fields: [(&str, &[&str], &str); 3] = [
        ("specReplicasPath", &[".spec."], ".spec"),
        ("statusReplicasPath", &[".status."], ".status"),
        ("labelSelectorPath", &[".spec.", ".status."], "either .spec or .status"),
    ];
    for (field, roots, phrase) in fields.into_iter().filter(|_| !scale.is_null()) {
        let text = scale[field].text();
        if !(text.is_empty() && field == "labelSelectorPath") {
            let is_astray = !roots.iter().any(|root| text.starts_with(root));
            let astray = || {
                FieldError::invalid(
                    path.child(field),
                    text,
                    &["should be a json path under ", phrase].concat(),
                )
            };
            errors.extend(simple_path(text, path.child(field)).or_else(|| is_astray.then(astray)));
        }
    }
}

pub fn check_column(column: &Value, path: &Path, errors: &mut Vec<FieldError>) {
    if column["name"].text().is_empty() {
        errors.push(FieldError::required(path.child("name"), ""));
    }
    for (field, allowed) in [
        ("type", "boolean,date,integer,number,string"),
        ("format", "byte,date,date-time,double,float,int32,int64,password"),
    ] {
        let why = ["must be one of ", allowed].concat();
        match column[field].as_str() {
            Some("") => errors.push(FieldError::required(path.child(field), &why)),
            Some(text) if allowed.split(',').all(|known| known != text) => {
                errors.push(FieldError::invalid(path.child(field), text, &why))
            }
            _ => {}
        }
    }
    errors.extend(simple_path(column["jsonPath"].text(), path.child("JSONPath")));
}

fn simple_path(text: &str, path: Path) -> Option<FieldError> {
    match text {
        "" => Some(FieldError::required(path, "")),
        _ => (!text.starts_with('.')).then(|| FieldError::invalid(path, text, Cause::NotSimpleJsonPath)),
    }
}

pub fn check_selectable_fields(fields: &[Value], schema: &Schema, path: &Path, errors: &mut Vec<FieldError>) {
    let mut seen = BTreeSet::new();
    for (index, field) in fields.iter().enumerate() {
        let (text, path) = (field["jsonPath"].text(), path.index(index).child("jsonPath"));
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
