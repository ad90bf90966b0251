//! Pairs the values of an update with their old selves, for ratcheting and transition rules.
//!
//! Mirrors `apiserver/pkg/cel/common`: `CorrelatedObject`.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{ListType, Schema};
use text::json;

/// A value that the old object has too, at a place where the schema can tell that it is the same one.
#[derive(Clone, Copy)]
pub struct Correlated<'a> {
    pub new: &'a Value,
    pub old: &'a Value,
    pub schema: &'a Schema,
}

/// The old items of a list of type `map`, by key.
pub struct CorrelatedItems<'a> {
    list: &'a Schema,
    old: BTreeMap<String, usize>,
    old_items: &'a [Value],
}

impl<'a> Correlated<'a> {
    pub fn field(self, name: &str) -> Option<Self> {
        Some(Self { new: self.new.get(name)?, old: self.old.get(name)?, schema: self.schema.field(name)? })
    }

    /// Only the items of a list of type `map` have old selves.
    pub fn items(self) -> Option<CorrelatedItems<'a>> {
        CorrelatedItems::new(self.schema, self.old)
    }

    /// Whether the update leaves the value as it was. The order of a `map` list doesn't count,
    /// and a field that the schema doesn't describe always counts as changed.
    pub fn is_unchanged(self) -> bool {
        let unchanged = |pair: Option<Self>| pair.is_some_and(Self::is_unchanged);
        match (self.new, self.old) {
            (Value::Object(new), Value::Object(old)) => {
                new.len() == old.len() && new.keys().all(|name| unchanged(self.field(name)))
            }
            (Value::Array(new), Value::Array(old)) if new.len() == old.len() => match self.items() {
                Some(items) => new.iter().all(|item| unchanged(items.correlate(item))),
                None => new == old,
            },
            (new, old) => new == old,
        }
    }
}

impl<'a> CorrelatedItems<'a> {
    pub fn new(list: &'a Schema, old: &'a Value) -> Option<Self> {
        let old_items = old.as_array().filter(|_| list.list_type == Some(ListType::Map))?;
        let mut old = BTreeMap::new();
        for (index, item) in old_items.iter().enumerate() {
            if let Some(key) = key_of(list, item) {
                old.entry(key).or_insert(index);
            }
        }
        Some(Self { list, old, old_items })
    }

    pub fn correlate(&self, new: &'a Value) -> Option<Correlated<'a>> {
        let old = self.old_items.get(*self.old.get(&key_of(self.list, new)?)?)?;
        Some(Correlated { new, old, schema: self.list.items.as_deref()? })
    }
}

fn key_of(list: &Schema, item: &Value) -> Option<String> {
    let mut key = String::new();
    for name in &list.list_map_keys {
        let part = item.get(name).filter(|part| part.is_string() || part.is_number() || part.is_boolean())?;
        key += &json::to_string(part);
        key.push(',');
    }
    Some(key)
}
