//! JSON as Kubernetes reads and writes it: Go's error texts, and numbers that are `int64` or `float64`.

mod read;
mod write;

pub use read::{Document, Error, MAX_DEPTH, parse, parse_document, parse_prefix, parse_verbatim};
use serde_json::{Map, Value};
pub use write::{Writer, length_bound, to_string, to_string_indented};

/// Lenient access to decoded JSON: what is missing, or of another type, reads as empty.
pub trait ValueExt {
    /// The string, or `""`.
    fn text(&self) -> &str;
    /// The array's items, or none.
    fn items(&self) -> &[Value];
    /// The strings among the array's items.
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(Value::as_str)
    }
    /// The object's entries, or none.
    fn entries(&self) -> impl Iterator<Item = (&String, &Value)>;
    /// The field `key`, added as null if it is missing. A value that is no object becomes one.
    fn slot(&mut self, key: &str) -> &mut Value;
    fn set(&mut self, key: &str, value: impl Into<Value>) {
        *self.slot(key) = value.into();
    }
    fn remove(&mut self, key: &str) -> Option<Value>;
    /// Makes the field `key` what it is in `source`, absent included.
    fn copy_field(&mut self, key: &str, source: &Value) {
        match source.get(key) {
            Some(value) => *self.slot(key) = value.clone(),
            None => drop(self.remove(key)),
        }
    }
}

impl ValueExt for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn entries(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.as_object().into_iter().flatten()
    }

    fn slot(&mut self, key: &str) -> &mut Value {
        if !self.is_object() {
            *self = Value::Object(Map::new());
        }
        &mut self[key]
    }

    fn remove(&mut self, key: &str) -> Option<Value> {
        self.as_object_mut()?.remove(key)
    }
}

/// Builds an object, in far less code than `json!` expands to.
pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    fn build(fields: &mut [(&str, Value)]) -> Value {
        let mut map = Map::new();
        for (key, value) in fields {
            map.insert((*key).into(), value.take());
        }
        Value::Object(map)
    }
    build(&mut { fields })
}

/// Collects members. `collect` would bring a sort of its own for each kind of iterator.
pub fn map_of(members: &mut dyn Iterator<Item = (String, Value)>) -> Map<String, Value> {
    let mut map = Map::new();
    for (key, value) in members {
        map.insert(key, value);
    }
    map
}

/// About how many bytes of memory a value holds, on a 64-bit machine. It is the same number on all others.
pub fn heap_size(value: &Value) -> usize {
    const SLOT: usize = 32;
    const ALLOCATION: usize = 16;
    // A node of a map has room for eleven members, however few it holds. Those of a large map are about half full.
    const NODE: usize = 640;
    match value {
        Value::String(text) => ALLOCATION + text.len(),
        Value::Array(items) => items.iter().map(|item| SLOT + heap_size(item)).sum(),
        Value::Object(map) => {
            let nodes = if map.len() <= 11 { map.len().min(1) } else { 1 + map.len() / 6 };
            NODE * nodes
                + map.iter().map(|(key, item)| ALLOCATION + key.len() + heap_size(item)).sum::<usize>()
        }
        _ => 0,
    }
}

/// What Go's decoder calls a value that it can't use.
pub fn kind_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// Does what writing and reading again would: a whole `float64` comes back as an `int64`.
pub fn settle_numbers(value: &mut Value) {
    match value {
        Value::Number(number) if !number.is_i64() => {
            if let Ok(settled) = parse(&to_string(value)) {
                *value = settled;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(settle_numbers),
        Value::Object(map) => map.values_mut().for_each(settle_numbers),
        _ => {}
    }
}
