//! The apply configuration of a mutating policy: a merge by the schema's list and map types, with no owners.
//!
//! Mirrors `ApplyStructuredMergeDiff` of `apiserver/pkg/admission/plugin/policy/mutating/patch`.

use serde_json::Value;

use super::shape::{Duplicates, Shape};
use super::values;

/// `configuration` laid over `object`, or Kubernetes' reason why it can't be.
pub fn merge_configuration(shape: Shape, object: &Value, configuration: &Value) -> Result<Value, String> {
    if let Some(problems) = shape.misfits(configuration, Duplicates::Refused) {
        return Err(format!("failed to convert patch object to typed object: {problems}"));
    }
    let mut atomics = Vec::new();
    find_atomics(shape, configuration, "", &mut atomics);
    if !atomics.is_empty() {
        let paths = atomics.join(", ");
        return Err(format!(
            "invalid ApplyConfiguration: may not mutate atomic arrays, maps or structs: {paths}"
        ));
    }
    if let Some(problems) = shape.misfits(object, Duplicates::Allowed) {
        return Err(format!("failed to convert original object to typed object: {problems}"));
    }
    Ok(values::merge(shape, object, configuration))
}

/// Setting one of these would drop what it holds now. Only fields that the schema names are looked into.
fn find_atomics(shape: Shape, value: &Value, path: &str, atomics: &mut Vec<String>) {
    if (value.is_object() || value.is_array()) && !shape.divides(value) {
        atomics.push(path.into());
    }
    match value {
        Value::Object(members) => {
            for (key, member) in members {
                if let (shape, true) = shape.at(&format!("f:{key}")) {
                    find_atomics(shape, member, &format!("{path}.{key}"), atomics);
                }
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                find_atomics(shape.item(), item, &format!("{path}[{index}]"), atomics);
            }
        }
        _ => {}
    }
}
