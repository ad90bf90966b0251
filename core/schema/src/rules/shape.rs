//! A schema as CEL sees it, with the largest sizes that the cost estimator reckons with.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema/cel/model`: `SchemaDeclType`.

use std::sync::Arc;

use serde_json::Value;

use crate::{ListType, Schema, Type, format};
use cel::{Kind, ListKind, MAX_REQUEST_BYTES, Shape, Val};
use text::base64;
use text::timestamp::{DATE, LOCAL, RFC3339, Timestamp};

/// What is left of a request for the contents of one string, list or map.
const ROOM: u64 = MAX_REQUEST_BYTES - 2;
const MAX_NAME: i64 = 253;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// An object that has `apiVersion`, `kind` and a name, whether or not its schema says so.
    Resource,
    Field,
}

impl Role {
    pub fn of(schema: &Schema) -> Self {
        if schema.embedded_resource { Self::Resource } else { Self::Field }
    }
}

pub fn of(schema: &Schema, role: Role) -> Arc<Shape> {
    let limit = |limit: Option<i64>| limit.map(|limit| limit.max(0).cast_unsigned());
    // A character can take four bytes.
    let max_bytes = limit(schema.max_length).map(|length| length.wrapping_mul(4));
    let (kind, max_size, min_json_size) = match (&schema.kind, element_of(schema)) {
        _ if schema.int_or_string => {
            let max_bytes = max_bytes.filter(|_| schema.release.bounds_int_or_string_by_max_length());
            (Kind::IntOrString, max_bytes.unwrap_or(ROOM), 1)
        }
        (Type::Boolean, _) => (Kind::Bool, 0, 4),
        (Type::Integer, _) => (Kind::Int, 0, 1),
        (Type::Number, _) => (Kind::Double, 0, 1),
        (Type::String, _) => match schema.format.as_str() {
            "byte" => (Kind::Formatted(cel::Type::Bytes, bytes), limit(schema.max_length).unwrap_or(ROOM), 2),
            "duration" => (Kind::Formatted(cel::Type::Duration, duration), 32, 3),
            "date" => (Kind::Formatted(cel::Type::Timestamp, date), 12, 12),
            "date-time" => (Kind::Formatted(cel::Type::Timestamp, date_time), 32, 21),
            _ => (Kind::String, max_bytes.or_else(|| longest(&schema.enumeration)).unwrap_or(ROOM), 2),
        },
        (Type::Array, Some(items)) => {
            let items = of(items, Role::of(items));
            let count = limit(schema.max_items).unwrap_or(ROOM / (items.min_json_size + 1));
            (Kind::List(items, list_kind(schema)), count, 2)
        }
        (Type::Object, Some(values)) => {
            let values = of(values, Role::of(values));
            let count = limit(schema.max_properties).unwrap_or(ROOM / (values.min_json_size + 6));
            (Kind::Map(values), count, 2)
        }
        (Type::Object, None) => object(schema, role),
        _ => (Kind::Untyped, 0, 0),
    };
    Arc::new(Shape { kind, nullable: schema.nullable, max_size, min_json_size })
}

/// The fields of a resource whose type is called `name`, as expressions name them.
pub fn field_types(root: &Schema, name: &str) -> Vec<(String, cel::Type)> {
    match of(root, Role::Resource).declared_type(name) {
        Some(cel::Type::Object(object)) => object.typed_fields(),
        _ => Vec::new(),
    }
}

/// Whether expressions can name a value of this schema. The rules below one that they can't never run.
pub fn has_type(schema: &Schema) -> bool {
    schema.int_or_string || schema.kind != Type::Unspecified && element_of(schema).is_none_or(has_type)
}

/// The server lets `items` stand on an object, and `additionalProperties` on a list, to no effect.
fn element_of(schema: &Schema) -> Option<&Schema> {
    match schema.kind {
        Type::Array => schema.items.as_deref(),
        Type::Object => schema.values(),
        _ => None,
    }
}

fn object(schema: &Schema, role: Role) -> (Kind, u64, u64) {
    let mut fields: Vec<_> = schema
        .properties
        .iter()
        .map(|(name, property)| (name.clone(), of(property, Role::of(property))))
        .collect();
    if role == Role::Resource && !declares_identity(schema) {
        let shape = |kind, max_size| Arc::new(Shape { kind, nullable: false, max_size, min_json_size: 2 });
        let string = shape(Kind::String, ROOM);
        let names = [("generateName", MAX_NAME - 1), ("name", MAX_NAME)]
            .map(|(name, most)| (name.to_owned(), shape(Kind::String, name_size(schema, name, most))));
        for (name, shape) in [
            ("apiVersion", string.clone()),
            ("kind", string),
            ("metadata", shape(Kind::Object(names.into()), 0)),
        ] {
            fields.retain(|field| field.0 != name);
            fields.insert(fields.partition_point(|field| *field.0 < *name), (name.to_owned(), shape));
        }
    }
    let is_needed = |name: &str| {
        schema.requires(name) && schema.property(name).is_none_or(|field| field.default.is_none())
    };
    let needed = fields.iter().filter(|(name, shape)| is_needed(name) && shape.has_type());
    let min_json_size =
        needed.map(|(name, shape)| name.len() as u64 + shape.min_json_size + 4).sum::<u64>() + 2;
    (Kind::Object(fields), 0, min_json_size)
}

/// The bytes of a field of `metadata` that has at most so many characters.
fn name_size(resource: &Schema, field: &str, most: i64) -> u64 {
    if !resource.release.bounds_names_in_cost_estimates() {
        return ROOM;
    }
    let declared = resource.property("metadata").and_then(|metadata| metadata.property(field)?.max_length);
    declared.unwrap_or(most).clamp(0, most).cast_unsigned() * 4
}

/// Unless a resource declares all four fields of its identity, they are replaced with the usual ones.
fn declares_identity(schema: &Schema) -> bool {
    let has_strings = |schema: &Schema, names: [&str; 2]| {
        names.iter().all(|name| schema.property(name).is_some_and(|field| field.kind == Type::String))
    };
    has_strings(schema, ["apiVersion", "kind"])
        && schema.property("metadata").is_some_and(|metadata| has_strings(metadata, ["name", "generateName"]))
}

fn longest(choices: &[Value]) -> Option<u64> {
    choices.iter().map(|choice| choice.as_str().map_or(0, str::len) as u64).max()
}

fn list_kind(schema: &Schema) -> ListKind {
    match schema.list_type {
        Some(ListType::Set) if schema.release.compares_list_items_as_read() => ListKind::ScalarSet,
        Some(ListType::Set) => ListKind::Set,
        Some(ListType::Map) if schema.release.compares_list_items_as_read() => {
            ListKind::ExactMap(schema.list_map_keys.clone())
        }
        Some(ListType::Map) => ListKind::Map(schema.list_map_keys.clone()),
        Some(_) if schema.list_type_name != "atomic" => ListKind::Unsupported(schema.list_type_name.clone()),
        _ => ListKind::Atomic,
    }
}

/// Here, unlike in the check of the format, the alphabet is that of URLs.
fn bytes(text: &str) -> Result<Val<'static>, String> {
    let bytes = base64::decode_in(text, base64::URL)
        .map_err(|error| format!("Invalid byte formatted string {text}: {error}"))?;
    Ok(Val::Bytes(bytes.into()))
}

fn duration(text: &str) -> Result<Val<'static>, String> {
    let nanos = format::parse_duration(text);
    nanos
        .map(Val::Duration)
        .ok_or_else(|| format!("Invalid duration {text}: unable to parse {text} as duration"))
}

fn date(text: &str) -> Result<Val<'static>, String> {
    let time = Timestamp::parse(text, DATE);
    time.map(Val::Timestamp).map_err(|why| format!("Invalid date formatted string {text}: {why}"))
}

/// The zone may be left out, and nothing at all is the start of 1970.
fn date_time(text: &str) -> Result<Val<'static>, String> {
    let time = match text {
        "" => Ok(Timestamp::default()),
        _ => Timestamp::parse(text, RFC3339).or_else(|_| Timestamp::parse(text, LOCAL)),
    };
    time.map(Val::Timestamp).map_err(|why| format!("Invalid date-time formatted string {text}: {why}"))
}
