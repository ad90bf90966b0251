//! Compares what a lesson's command does to the stored objects with what the reader has done to them.

use std::collections::BTreeSet;
use std::sync::Arc;

use api::Meta;
use cluster::store::{Key, Store};
use messages::lesson::{Missing, ObjectName};
use serde_json::Value;
use text::json::{self, ValueExt};

use super::requests::Request;

/// They differ between two ways to the same object.
const BOOKKEEPING: [&str; 5] = ["creationTimestamp", "generation", "managedFields", "resourceVersion", "uid"];
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const LONGEST_VALUE_BYTES: usize = 120;
/// How much of a long value is shown before the place where it differs.
const LEAD_BYTES: usize = 30;

/// A lasting change to one object. `Null` stands for no object.
pub(super) struct Change {
    key: Key,
    old: Value,
    new: Value,
    name: ObjectName,
    uid: String,
    keeps_status: bool,
    /// The field manager that the command names, and its operation.
    manager: Option<(String, Value)>,
}

/// What the `requests` changed. What controllers made of that is left out, as it follows by itself.
pub(super) fn changes(before: &Store, after: &Store, requests: &[Request]) -> Vec<Change> {
    let keys: BTreeSet<&Key> = before.iter().chain(after.iter()).map(|(key, _)| key).collect();
    let mut changes = Vec::new();
    for key in keys {
        let (old, new) = (before.get(key), after.get(key));
        if old.zip(new).is_some_and(|(old, new)| Arc::ptr_eq(old, new)) {
            continue;
        }
        let Some(object) = new.or(old) else { continue };
        let write = requests.iter().rfind(|request| request.writes(key, old.is_none()));
        // That the children stay is the whole point of `--cascade=orphan`.
        let is_orphaned =
            old.zip(new).is_some_and(|(old, new)| old.meta("ownerReferences") != new.meta("ownerReferences"));
        let has_made_up_name = old.is_none() && !object.meta("generateName").is_null();
        if (write.is_none() && !is_orphaned) || has_made_up_name {
            continue;
        }
        let keeps_status = write.is_some_and(|write| write.subresource == "status");
        let manager =
            write.map(|write| &write.field_manager).filter(|manager| !manager.starts_with("kubectl"));
        let change = Change {
            key: key.clone(),
            old: essence(old, keeps_status),
            new: essence(new, keeps_status),
            name: ObjectName {
                kind: object["kind"].text().into(),
                namespace: key.namespace().into(),
                name: key.name().into(),
            },
            uid: object.uid().into(),
            keeps_status,
            manager: manager
                .and_then(|manager| Some((manager.clone(), operations(new?, manager).next()?.clone()))),
        };
        if change.old != change.new || change.manager.is_some() {
            changes.push(change);
        }
    }
    changes
}

impl Change {
    /// `earlier` is the reader's store before the attempt that led to `store`.
    pub fn missing_from(&self, store: &Store, earlier: &Store) -> Option<Missing> {
        let object = self.name.clone();
        let Some(stored) = store.get(&self.key) else {
            return (!self.new.is_null()).then_some(Missing::Object(object));
        };
        // An object that only a rehearsal has made has another UID than the reader's, deleted or not.
        if self.new.is_null() && stored.uid() != self.uid && earlier.get(&self.key).is_some() {
            // It was deleted, and another has taken its name.
            return None;
        }
        let found = essence(Some(stored), self.keeps_status);
        let is_deleted = |object: &Value| object.is_null() || !object.meta("deletionTimestamp").is_null();
        if self.new.is_null() || (is_deleted(&self.new) && !is_deleted(&found)) {
            return Some(Missing::Deletion(object));
        }
        if let Some(Difference { path, wanted, found }) = first_difference("", &self.old, &self.new, &found) {
            let [wanted, found] = excerpts([wanted, found]);
            let path = path.trim_start_matches('.').into();
            return Some(Missing::Field { object, path, wanted, found });
        }
        let (manager, operation) = self.manager.as_ref()?;
        let is_managed = operations(stored, manager).any(|other| other == operation);
        (!is_managed).then(|| Missing::Manager {
            object,
            manager: manager.clone(),
            server_side: operation == "Apply",
        })
    }
}

/// Two values as JSON. Long ones are cut, and never so that they look the same.
fn excerpts(values: [&Value; 2]) -> [Option<String>; 2] {
    let texts = values.map(|value| (!value.is_null()).then(|| json::to_string(value)));
    let [first, second] = texts.each_ref().map(|text| text.as_deref().unwrap_or_default());
    let same = first.bytes().zip(second.bytes()).take_while(|(first, second)| first == second).count();
    let is_early = same + LEAD_BYTES < LONGEST_VALUE_BYTES;
    let start = if is_early { 0 } else { first.floor_char_boundary(same - LEAD_BYTES) };
    let dots = |is_cut| if is_cut { "…" } else { "" };
    texts.map(|text| {
        let text = text?;
        let end = text.floor_char_boundary(start + LONGEST_VALUE_BYTES);
        Some(format!("{}{}{}", dots(start > 0), &text[start..end], dots(end < text.len())))
    })
}

fn operations<'a>(object: &'a Value, manager: &'a str) -> impl Iterator<Item = &'a Value> {
    let entries = object.meta("managedFields").as_array().into_iter().flatten();
    entries.filter(move |entry| entry["manager"] == manager).map(|entry| &entry["operation"])
}

fn essence(object: Option<&Arc<Value>>, keeps_status: bool) -> Value {
    let Some(mut fields) = object.and_then(|object| object.as_object()).cloned() else { return Value::Null };
    if !keeps_status {
        fields.remove("status");
    }
    if let Some(Value::Object(metadata)) = fields.get_mut("metadata") {
        metadata.retain(|key, _| !BOOKKEEPING.contains(&key.as_str()));
        if let Some(time) = metadata.get_mut("deletionTimestamp") {
            *time = true.into();
        }
        if let Some(Value::Object(annotations)) = metadata.get_mut("annotations") {
            annotations.remove(LAST_APPLIED);
            if annotations.is_empty() {
                metadata.remove("annotations");
            }
        }
    }
    fields.into()
}

struct Difference<'a> {
    path: String,
    wanted: &'a Value,
    found: &'a Value,
}

/// Looks only where `new` differs from `old`, so the reader's own additions do no harm.
fn first_difference<'a>(path: &str, old: &Value, new: &'a Value, found: &'a Value) -> Option<Difference<'a>> {
    match (new, found) {
        _ if old == new || new == found => None,
        (Value::Object(fields), Value::Object(_)) => {
            let removed = old.as_object().into_iter().flat_map(|fields| fields.keys());
            let mut keys = fields.keys().chain(removed);
            keys.find_map(|key| first_difference(&format!("{path}.{key}"), &old[key], &new[key], &found[key]))
        }
        (Value::Array(items), Value::Array(found_items)) if items.len() == found_items.len() => {
            let mut pairs = items.iter().zip(found_items).enumerate();
            pairs.find_map(|(index, (item, found))| {
                // An item that has merely moved is new in its place.
                let is_in_place = old.as_array().is_some_and(|old| old.len() == items.len());
                let old = if is_in_place { &old[index] } else { &Value::Null };
                first_difference(&format!("{path}[{index}]"), old, item, found)
            })
        }
        _ => Some(Difference { path: path.into(), wanted: new, found }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_values_are_shown_where_they_differ() {
        for letter in ["a", "é", "語"] {
            for length in 0..200 {
                let value =
                    |middle| Value::from(format!("{}{middle}{}", letter.repeat(length), letter.repeat(200)));
                let [wanted, found] = excerpts([&value("X"), &value("Y")]).map(Option::unwrap);
                assert!(wanted.contains('X') && found.contains('Y'), "{wanted} {found}");
                assert!(wanted.len() <= LONGEST_VALUE_BYTES + 2 * "…".len());
            }
        }
        assert_eq!(excerpts([&Value::from(3), &Value::Null]), [Some("3".into()), None]);
    }
}
