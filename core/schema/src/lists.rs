//! Finds duplicates in lists of type `set` and `map`.
//!
//! Mirrors `apiextensions-apiserver/pkg/apiserver/schema/listtype`: `ValidateListSetsAndMaps`.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use super::{ListType, Schema, Trail};
use api::{Cause, FieldError};
use text::json::{self, ValueExt};

pub fn validate_lists(object: &Value, schema: &Schema) -> Vec<FieldError> {
    let mut errors = Vec::new();
    schema.walk_values(object, &Trail::ROOT, |holds| holds.keyed_lists, &mut |list, value, trail| {
        if !matches!(list.list_type, Some(ListType::Set | ListType::Map)) {
            return;
        }
        let mut report = |error: FieldError| {
            errors.push(error.with_schema_path(list.keyword_path("x-kubernetes-list-type")))
        };
        let items = value.items();
        let is_unkeyable =
            |item: &Value| list.list_type == Some(ListType::Map) && !item.is_object() && !item.is_null();
        if let Some((index, item)) = items.iter().enumerate().find(|(_, item)| is_unkeyable(item)) {
            let why = "must be an object for an array of list-type map";
            return report(FieldError::invalid(trail.path().index(index), item.clone(), why));
        }
        for index in duplicates(list, items) {
            let error = FieldError::duplicate(trail.path().index(index), identity(list, &items[index]));
            report(FieldError {
                cause: Cause::RepeatedItem { by_keys: list.list_type == Some(ListType::Map) },
                ..error
            });
        }
    });
    errors
}

/// The index of the second occurrence of each item that has one.
fn duplicates(list: &Schema, items: &[Value]) -> Vec<usize> {
    if items.len() < 2 {
        return Vec::new();
    }
    let mut hashes: Vec<(u64, usize)> = items.iter().map(|item| identity_hash(list, item)).zip(0..).collect();
    hashes.sort_unstable();
    let mut repeated = Vec::new();
    for run in hashes.chunk_by(|a, b| a.0 == b.0) {
        if let &[(_, first), (_, second), ..] = run
            && identity(list, &items[first]) == identity(list, &items[second])
        {
            repeated.push(second);
        }
    }
    repeated.sort_unstable();
    repeated
}

fn identity(list: &Schema, item: &Value) -> Value {
    if list.list_map_keys.is_empty() {
        return item.clone();
    }
    let mut keys = json::object([]);
    for name in &list.list_map_keys {
        keys.copy_field(name, item);
    }
    keys
}

fn identity_hash(list: &Schema, item: &Value) -> u64 {
    let mut hasher = DefaultHasher::new();
    if list.list_map_keys.is_empty() {
        item.hash(&mut hasher);
    }
    for name in &list.list_map_keys {
        item.get(name).hash(&mut hasher);
    }
    hasher.finish()
}
