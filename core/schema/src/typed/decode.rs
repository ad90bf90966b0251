//! What a trip through a Go struct does to a JSON value.
//!
//! Mirrors `sigs.k8s.io/json`: `UnmarshalStrict`, followed by `encoding/json`'s `Marshal`.

use std::fmt::Write;

use api::{Fact, Notes};
use serde_json::{Map, Value};

use super::{Field, Omit, Struct, Type};
use text::quantity::Quantity;
use text::time::Civil;
use text::timestamp::{FIRST_SECOND, RFC3339, RFC3339_MICRO, Timestamp};
use text::{base64, go, json};

#[derive(Debug)]
pub struct DecodeError {
    /// Go's message, such as `json: cannot unmarshal number into Go struct field …`.
    pub message: String,
    /// Where the value stands, as in `spec.versions[0].served`.
    pub path: String,
    /// The message after a strategic merge patch, which fills the struct without going through JSON.
    pub from_unstructured: String,
    /// The JSON type that the value should have, if it has another.
    pub wanted: Option<&'static str>,
}

impl DecodeError {
    fn new(message: String, path: &str) -> Self {
        Self { from_unstructured: message.clone(), message, path: path.into(), wanted: None }
    }

    /// Notes the error of a value that stands at `prefix`, and gives its message.
    pub fn note(self, prefix: &str, notes: &mut Notes) -> String {
        let path = format!("{prefix}.{}", self.path).trim_matches('.').to_owned();
        notes.add(|| Fact::Undecodable { path, wanted: self.wanted, message: self.message.clone() });
        self.message
    }
}

impl Type {
    /// Makes `value` what the server holds after decoding it: without unknown and empty fields, with zero
    /// values and defaults. Returns the paths of the unknown fields. After an error `value` is of no use.
    pub fn decode(&self, value: &mut Value) -> Result<Vec<String>, DecodeError> {
        let mut decoder = Decoder::default();
        decoder.value(self, value);
        decoder.fatal.or(decoder.first_mismatch).map_or(Ok(decoder.unknown), Err)
    }

    /// The JSON form of Go's zero value, without defaults.
    pub fn zero(&self) -> Value {
        match self {
            Type::Named(named) => named.target().zero(),
            Type::String => "".into(),
            Type::Bool => false.into(),
            Type::Int32 | Type::Int64 | Type::Float64 | Type::IntOrString => 0.into(),
            Type::Quantity => "0".into(),
            Type::Struct(model) => {
                let written = model.fields.iter().filter(|field| !field.omits(&Value::Null));
                json::map_of(&mut written.map(|field| (field.name.into(), field.of.zero()))).into()
            }
            _ => Value::Null,
        }
    }

    /// What a trip through protobuf, in which etcd holds the built-in kinds, does: an empty list becomes none.
    pub fn forget_empty_lists(&self, value: &mut Value) {
        match (self.underlying(), &mut *value) {
            (Type::List(_), Value::Array(items)) if items.is_empty() => *value = Value::Null,
            (Type::List(of), Value::Array(items)) => {
                for item in items {
                    of.forget_empty_lists(item);
                }
            }
            (Type::Struct(model), Value::Object(members)) => {
                for (name, member) in members {
                    if let Some(field) = model.field(name) {
                        field.of.forget_empty_lists(member);
                    }
                }
            }
            _ => {}
        }
    }

    fn is_zero(&self, value: &Value) -> bool {
        match (self, value) {
            (_, Value::Null) => true,
            (Type::Pointer(_) | Type::Any, _) => false,
            (_, Value::Bool(value)) => !value,
            (_, Value::Number(number)) => number.as_f64() == Some(0.0),
            (_, Value::String(text)) => text.is_empty(),
            (_, Value::Array(items)) => items.is_empty(),
            (_, Value::Object(members)) => members.is_empty(),
        }
    }

    /// `omitempty` never leaves out a struct.
    fn is_go_struct(&self) -> bool {
        match self {
            Type::Named(named) => named.target().is_go_struct(),
            other => matches!(
                other,
                Type::Struct(_) | Type::Time | Type::MicroTime | Type::Quantity | Type::IntOrString
            ),
        }
    }
}

impl Field {
    fn omits(&self, value: &Value) -> bool {
        match self.omit {
            Omit::Never => false,
            Omit::Empty => !self.of.is_go_struct() && self.of.is_zero(value),
            Omit::Zero => self.of.is_zero(value),
        }
    }
}

#[derive(Default)]
struct Decoder {
    path: String,
    /// The struct whose field is being read, and the field names that lead there: Go's idea of a path.
    go_struct: &'static str,
    go_fields: Vec<&'static str>,
    /// Types that decode themselves hide their insides: this is Go's place at the outermost of them.
    opaque_from: Option<(&'static str, usize)>,
    unknown: Vec<String>,
    /// Go reads on after a mismatch, but stops at an error of a type that decodes itself.
    first_mismatch: Option<DecodeError>,
    fatal: Option<DecodeError>,
}

impl Decoder {
    fn value(&mut self, declared: &Type, value: &mut Value) {
        let of = declared.underlying();
        if value.is_null() {
            if matches!(declared, Type::Pointer(_)) {
                return;
            }
            *value = if matches!(of, Type::Struct(_)) { Map::new().into() } else { of.zero() };
        }
        match (of, &mut *value) {
            (Type::Any, _) | (_, Value::Null) | (Type::Bool, Value::Bool(_)) => {}
            (Type::String | Type::IntOrString, Value::String(_)) => {}
            (Type::Struct(model), Value::Object(members)) => self.fields(model, members),
            (Type::Map(of), Value::Object(members)) => {
                for (key, member) in members {
                    let parent = self.enter(key);
                    self.value(of, member);
                    self.path.truncate(parent);
                }
            }
            (Type::List(of), Value::Array(items)) => {
                let parent = self.path.len();
                for (index, item) in items.iter_mut().enumerate() {
                    let _ = write!(self.path, "[{index}]");
                    self.value(of, item);
                    self.path.truncate(parent);
                }
            }
            (Type::Union(both), _) => self.union(both, value),
            _ => self.scalar(declared, value),
        }
    }

    fn fields(&mut self, model: &Struct, members: &mut Map<String, Value>) {
        members.retain(|key, member| {
            let parent = self.enter(key);
            let keep = match model.field(key) {
                Some(field) => self.field(model, field, member),
                None => {
                    if self.opaque_from.is_none() {
                        self.unknown.push(self.path.clone());
                    }
                    false
                }
            };
            self.path.truncate(parent);
            keep
        });
        for field in &model.fields {
            if (field.default.is_some() || !field.omits(&Value::Null)) && !members.contains_key(field.name) {
                let mut member = Value::Null;
                if self.field(model, field, &mut member) {
                    members.insert(field.name.into(), member);
                }
            }
        }
    }

    /// Returns whether the field is written.
    fn field(&mut self, model: &Struct, field: &Field, value: &mut Value) -> bool {
        if let Some(default) = field.default.as_ref().filter(|_| field.of.is_zero(value)) {
            *value = default.clone();
        }
        let outer = std::mem::replace(&mut self.go_struct, model.name);
        let depth = self.go_fields.len();
        if !field.inlined_in.is_empty() {
            self.go_fields.push(field.inlined_in);
        }
        self.go_fields.push(field.name);
        self.value(&field.of, value);
        self.go_fields.truncate(depth);
        self.go_struct = outer;
        !field.omits(value)
    }

    fn union(&mut self, [object, other]: &[Type; 2], value: &mut Value) {
        let outer = self.opaque_from;
        self.opaque_from = outer.or(Some((self.go_struct, self.go_fields.len())));
        match (other, &*value) {
            (_, Value::Object(_)) => self.value(object, value),
            (Type::Bool, Value::Bool(_)) => {}
            (Type::Bool, _) => self.abort("boolean or JSON schema expected".into()),
            (_, Value::Array(items)) if !items.is_empty() => self.value(other, value),
            _ => *value = Value::Null,
        }
        self.opaque_from = outer;
    }

    fn scalar(&mut self, declared: &Type, value: &mut Value) {
        let of = declared.underlying();
        match (of, &*value) {
            (Type::Int32 | Type::Int64 | Type::IntOrString, Value::Number(number)) => {
                let whole =
                    number.as_i64().filter(|n| matches!(of, Type::Int64) || i32::try_from(*n).is_ok());
                if whole.is_none() {
                    self.mismatch(&format!("number {}", json::to_string(value)), value, declared);
                }
            }
            (Type::Float64, Value::Number(number)) => {
                let float = number.as_f64().unwrap_or_default();
                *value = if float.fract() == 0.0 && float.abs() < 9e18 {
                    (float as i64).into()
                } else {
                    float.into()
                };
            }
            (Type::Bytes, Value::String(text)) => match base64::decode(text) {
                Ok(bytes) => *value = base64::encode(&bytes).into(),
                Err(message) => self.remember(message),
            },
            (Type::Time | Type::MicroTime, Value::String(text)) => match normal_time(of, text) {
                Ok(normal) => *value = normal,
                Err(message) => self.abort(message),
            },
            (Type::Quantity, _) => {
                let text = value.as_str().map_or_else(|| json::to_string(value), Into::into);
                match Quantity::parse(text.trim()) {
                    Ok(quantity) => *value = quantity.to_string().into(),
                    Err(message) => self.abort(message.into()),
                }
            }
            _ => self.mismatch(json::kind_name(value), value, declared),
        }
    }

    fn mismatch(&mut self, found: &str, value: &Value, declared: &Type) {
        let (go_struct, depth) = self.opaque_from.unwrap_or((self.go_struct, self.go_fields.len()));
        let place = match self.go_fields.get(..depth) {
            None | Some([]) => "value".into(),
            Some(names) => {
                format!(
                    "struct field {}.{}",
                    go_struct.rsplit('.').next().unwrap_or_default(),
                    names.join(".")
                )
            }
        };
        let wanted = declared.go_name();
        let message = format!(
            "json: cannot unmarshal {found} into Go {place} of type {}",
            wanted.trim_start_matches('*')
        );
        let error = DecodeError { wanted: json_type(declared), ..DecodeError::new(message, &self.path) };
        if self.opaque_from.is_some()
            || matches!(declared.underlying(), Type::Time | Type::MicroTime | Type::IntOrString)
        {
            self.fatal.get_or_insert(error);
        } else if self.first_mismatch.is_none() {
            self.first_mismatch =
                Some(DecodeError { from_unstructured: conversion_error(value, declared), ..error });
        }
    }

    fn remember(&mut self, message: String) {
        self.first_mismatch.get_or_insert_with(|| DecodeError::new(message, &self.path));
    }

    fn abort(&mut self, message: String) {
        self.fatal.get_or_insert_with(|| DecodeError::new(message, &self.path));
    }

    /// Appends to the path, and returns its former length.
    fn enter(&mut self, key: &str) -> usize {
        let parent = self.path.len();
        if parent > 0 {
            self.path.push('.');
        }
        self.path.push_str(key);
        parent
    }
}

fn json_type(declared: &Type) -> Option<&'static str> {
    match declared.underlying() {
        Type::String | Type::Bytes | Type::Time | Type::MicroTime => Some("string"),
        Type::Bool => Some("boolean"),
        Type::Int32 | Type::Int64 => Some("integer"),
        Type::Float64 => Some("number"),
        Type::List(_) => Some("array"),
        Type::Map(_) | Type::Struct(_) => Some("object"),
        _ => None,
    }
}

fn conversion_error(found: &Value, declared: &Type) -> String {
    let kind = match found {
        Value::Array(_) => "slice",
        Value::Object(_) => "map",
        scalar => go::type_name(scalar),
    };
    match (declared.underlying(), kind) {
        (Type::Struct(_), _) => format!("cannot restore struct from: {kind}"),
        (Type::Map(_), _) => format!("cannot restore map from {kind}"),
        (Type::List(_) | Type::Bytes, _) => format!("cannot restore slice from {kind}"),
        (Type::String, "int64") | (Type::Int32 | Type::Int64, "float64") => {
            format!("cannot convert {kind} to {}", declared.go_name().trim_start_matches('*'))
        }
        (other, _) => format!("unrecognized type: {}", other.go_name()),
    }
}

/// The time in UTC, as precise as its type; or the complaint of Go's `time.Parse`.
fn normal_time(of: &Type, text: &str) -> Result<Value, String> {
    let is_micro = matches!(of, Type::MicroTime);
    let Timestamp { seconds, nanos, .. } =
        Timestamp::parse(text, if is_micro { RFC3339_MICRO } else { RFC3339 })?;
    if (seconds, nanos) == (FIRST_SECOND, 0) {
        return Ok(Value::Null);
    }
    let fraction = if is_micro { format!(".{:06}", nanos / 1000) } else { String::new() };
    Ok(format!("{}{fraction}Z", Civil::from_unix(seconds)).into())
}
