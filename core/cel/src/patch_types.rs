//! The types that a mutation can build: `JSONPatch`, and `Object` with any path after it.
//!
//! Mirrors `DynamicTypeResolver` in k8s.io/apiserver/pkg/cel/mutation.

use std::sync::Arc;

use super::declared::{DYN, Declared, STRING};
use super::types::{Fields, Object, Type};
use super::value::{Error, Val};
use text::go;

const OBJECT: &str = "Object";
const JSON_PATCH: &str = "JSONPatch";

pub fn json_patch() -> Type {
    Declared::Object(JSON_PATCH, &[("op", STRING), ("from", STRING), ("path", STRING), ("value", DYN)])
        .to_type()
}

/// The type of a whole apply configuration.
pub fn object() -> Type {
    open(OBJECT)
}

pub(super) fn named(name: &str) -> Option<Type> {
    match name.split('.').next() {
        Some(OBJECT) => Some(open(name)),
        _ => (name == JSON_PATCH).then(json_patch),
    }
}

/// A value of type `dyn` passes the checker, so a `JSONPatch` checks its texts when it is built.
pub(super) fn check_field(message: &str, field: &str, value: &Val) -> Result<(), Error> {
    if message != JSON_PATCH || field == "value" || value.as_str().is_some() {
        return Ok(());
    }
    Err(format!("unexpected type {} for JSONPatchType '{field}' field", go::type_name(&value.to_json()?))
        .into())
}

/// An `Object` type knows no schema, so it has every field.
fn open(name: &str) -> Type {
    Type::Object(Arc::new(Object { name: name.into(), fields: Fields::Any }))
}
