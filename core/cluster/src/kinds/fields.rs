//! Reading and filling the fields of an object of a known kind.

use serde_json::Value;

use crate::patch::merge;
use text::json::{self, ValueExt};

/// The field at a dotted path, or null.
pub fn get<'a>(object: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(object, |parent, name| &parent[name])
}

/// The integer at a dotted path, or 0.
pub fn count(object: &Value, path: &str) -> i64 {
    get(object, path).as_i64().unwrap_or(0)
}

/// The items of the list at a dotted path.
pub fn items_mut<'a>(object: &'a mut Value, path: &str) -> &'a mut [Value] {
    let list = path.split('.').try_fold(object, |parent, name| parent.get_mut(name));
    list.and_then(Value::as_array_mut).map_or(&mut [], |items| items)
}

/// Appends to the list in `field`, which may be missing.
pub fn push(object: &mut Value, field: &str, item: Value) {
    match object.slot(field) {
        Value::Array(items) => items.push(item),
        other => *other = Value::Array(vec![item]),
    }
}

/// Adds what `object` lacks of `defaults`, a JSON text.
pub fn fill(object: &mut Value, defaults: &str) {
    let mut filled = json::parse(defaults).unwrap_or_default();
    merge::apply(&mut filled, object);
    *object = filled;
}

pub fn or_none(text: &str) -> Value {
    if text.is_empty() { "<none>" } else { text }.into()
}

/// One field of each item, with commas.
pub fn join(items: &Value, field: &str) -> String {
    items.items().iter().map(|item| item[field].text()).collect::<Vec<_>>().join(",")
}

/// The status of the condition of that type: `True`, `False`, `Unknown`, or empty.
pub fn condition_status<'a>(object: &'a Value, type_name: &str) -> &'a str {
    let found =
        object["status"]["conditions"].items().iter().find(|condition| condition["type"] == type_name);
    found.map_or("", |condition| condition["status"].text())
}

/// Labels as `a=1,b=2`, or `<none>`.
pub fn pairs(labels: &Value, separator: &str) -> String {
    let pairs: Vec<String> = labels.entries().map(|(key, value)| format!("{key}={}", value.text())).collect();
    if pairs.is_empty() { "<none>".into() } else { pairs.join(separator) }
}
