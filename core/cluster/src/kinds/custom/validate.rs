//! All checks of a custom resource, in the server's order.
//!
//! Mirrors `apiextensions-apiserver/pkg/registry/customresource`: `customResourceValidator`, and `Validate`
//! and `ValidateUpdate` of `customResourceStrategy` and `statusStrategy`.

use api::trace::WarningSubject;
use serde_json::Value;

use crate::kinds::{ScalePaths, Write};
use api::{Fact, FieldError, Meta, Notes, Path, Segment, meta, names};
use schema::{Schema, Trail, embedded};
use text::go;
use text::json::ValueExt;

pub fn object(object: &Value, schema: &Schema, write: &Write, notes: &mut Notes) -> Vec<FieldError> {
    let mut errors = type_meta(object, write);
    if errors.is_empty() {
        errors = keywords(object, schema, write, notes);
        errors.extend(write.resource.scale.iter().flat_map(|paths| scale(object, paths, write)));
    }
    if write.subresource != "status" {
        errors.append(&mut embedded::validate(object, schema, &Trail::ROOT));
    }
    // One duplicate anywhere in the old object lets any number of them through.
    let mut duplicates = schema::validate_lists(object, schema);
    if !duplicates.is_empty() && write.old.is_some_and(|old| !schema::validate_lists(old, schema).is_empty())
    {
        for error in duplicates.drain(..) {
            notes.add(|| Fact::Ratcheted(error.into()));
        }
    }
    errors.append(&mut duplicates);
    errors
}

pub fn warn_of_finalizers(object: &Value, old: Option<&Value>, notes: &mut Notes) {
    let is_standard =
        |name: &str| [meta::ORPHAN_FINALIZER, meta::FOREGROUND_FINALIZER, "kubernetes"].contains(&name);
    for name in object.meta("finalizers").texts() {
        if !name.contains('/') && !is_standard(name) && !old.is_some_and(|old| old.has_finalizer(name)) {
            notes.warn_about(
                WarningSubject::Field("metadata.finalizers".into()),
                format!(
                    "metadata.finalizers: {}: prefer a domain-qualified finalizer name {}to avoid \
                    accidental conflicts with other finalizer writers",
                    go::quote(name),
                    if name.contains('.') { "including a path (/) " } else { "" },
                ),
            );
        }
    }
}

fn type_meta(object: &Value, write: &Write) -> Vec<FieldError> {
    let wanted = [("kind", &write.resource.kind), ("apiVersion", &write.resource.api_version())];
    let wrong = wanted.into_iter().filter(|(field, wanted)| object[field].text() != *wanted);
    wrong
        .map(|(field, wanted)| {
            FieldError::invalid(Path::new(field), object[field].text(), &format!("must be {wanted}"))
        })
        .collect()
}

fn keywords(object: &Value, schema: &Schema, write: &Write, notes: &mut Notes) -> Vec<FieldError> {
    if write.subresource == "status" {
        let Some((status, schema)) = object.get("status").zip(schema.property("status")) else {
            return Vec::new();
        };
        return schema::validate(
            status,
            write.old.and_then(|old| old.get("status")),
            schema,
            &Path::new("status"),
            notes,
        );
    }
    let mut errors = match write.old {
        None => meta::validate(
            &object["metadata"],
            names::dns1123_subdomain,
            &Path::new("metadata"),
            write.release,
        ),
        Some(_) => Vec::new(),
    };
    errors.append(&mut schema::validate(object, write.old, schema, &Path::ROOT, notes));
    errors
}

/// What the `scale` subresource would read must be fit for it.
fn scale(object: &Value, paths: &ScalePaths, write: &Write) -> Vec<FieldError> {
    let mut errors = Vec::new();
    let mut refuse = |path: &str, value: Value, why: &str| {
        errors.push(FieldError::invalid(Path(vec![Segment::Field(path.into())]), value, why))
    };
    let spec_replicas = (write.subresource != "status").then_some(&paths.spec_replicas);
    for path in spec_replicas.into_iter().chain([&paths.status_replicas]) {
        match nested(object, path, "int64").map(|count| count.as_i64().unwrap_or_default()) {
            Err(why) => refuse(path, 0.into(), &why),
            Ok(count) if count < 0 => refuse(path, count.into(), "should be a non-negative integer"),
            Ok(count) if count > i32::MAX.into() => {
                refuse(path, count.into(), "should be less than or equal to 2147483647")
            }
            Ok(_) => {}
        }
    }
    if let Some(path) = &paths.label_selector
        && let Err(why) = nested(object, path, "string")
    {
        refuse(path, "".into(), &why);
    }
    errors
}

/// The value at a path such as `.spec.replicas`, or null if it is missing. It must have the Go type `wanted`.
fn nested<'a>(object: &'a Value, path: &str, wanted: &str) -> Result<&'a Value, String> {
    let mismatch = |end: usize, value: &Value, wanted: &str| {
        let path = path.get(..end).unwrap_or(path);
        format!(
            "{path} accessor error: {} is of the type {}, expected {wanted}",
            go::value(value),
            go::type_name(value)
        )
    };
    let (mut value, mut end) = (object, 0);
    for name in path.split('.').skip(1) {
        end += 1 + name.len();
        value = match value.get(name) {
            Some(field) => field,
            None if value.is_object() || value.is_null() => return Ok(&Value::Null),
            None => return Err(mismatch(end, value, "map[string]interface{}")),
        };
    }
    if go::type_name(value) == wanted { Ok(value) } else { Err(mismatch(end, value, wanted)) }
}
