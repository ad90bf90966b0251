//! JSON merge patches (RFC 7386): applying one, and computing one.
//!
//! Mirrors `MergePatch` of `gopkg.in/evanphx/json-patch.v4`, and `CreateThreeWayJSONMergePatch` of
//! `k8s.io/apimachinery/pkg/util/jsonmergepatch`.

use serde_json::{Map, Value};

use text::json::map_of;

pub fn apply(target: &mut Value, patch: &Value) {
    match (target, patch) {
        (Value::Object(members), Value::Object(changes)) => {
            for (key, change) in changes {
                if change.is_null() {
                    members.remove(key);
                } else {
                    apply(members.entry(key).or_insert(Value::Null), change);
                }
            }
        }
        (target @ Value::Object(_), _) => *target = patch.clone(),
        (target, _) => *target = without_nulls(patch),
    }
}

/// Unlike the RFC, Kubernetes also drops the null members of objects inside lists.
pub(super) fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Object(members) => {
            let present = members.iter().filter(|(_, member)| !member.is_null());
            map_of(&mut present.map(|(key, member)| (key.clone(), without_nulls(member)))).into()
        }
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        other => other.clone(),
    }
}

/// The patch that turns `original` into `modified`.
pub fn two_way(original: &Value, modified: &Value) -> Value {
    let (Value::Object(before), Value::Object(after)) = (original, modified) else { return modified.clone() };
    let mut patch = removals(original, after);
    for (key, wanted) in after {
        match before.get(key) {
            Some(present) if present == wanted => {}
            present => drop(patch.insert(key.clone(), two_way(present.unwrap_or(&Value::Null), wanted))),
        }
    }
    patch.into()
}

/// The patch of `kubectl apply`: it sets what `current` lacks of `modified`, and removes what `modified`
/// has dropped since `original` (null if there is none).
pub fn three_way(original: &Value, modified: &Value, current: &Value) -> Value {
    let Value::Object(after) = modified else { return modified.clone() };
    let mut patch = removals(original, after);
    for (key, wanted) in after {
        let present = current.get(key);
        let change = match wanted {
            Value::Null => (original.get(key) != Some(wanted)).then_some(Value::Null),
            Value::Object(members) => {
                let change = three_way(&original[key], wanted, &current[key]);
                let creates = members.is_empty() && !present.is_some_and(Value::is_object);
                (creates || change.as_object().is_some_and(|change| !change.is_empty())).then_some(change)
            }
            _ => (present != Some(wanted)).then(|| wanted.clone()),
        };
        patch.extend(change.map(|change| (key.clone(), change)));
    }
    patch.into()
}

/// A null for each member of `original` that `modified` lacks.
pub(super) fn removals(original: &Value, modified: &Map<String, Value>) -> Map<String, Value> {
    let keys = original.as_object().into_iter().flat_map(Map::keys);
    map_of(&mut keys.filter(|key| !modified.contains_key(*key)).map(|key| (key.clone(), Value::Null)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_two_way_patch_leads_from_one_to_the_other() {
        let mut from = json!({"a": {"b": 1, "c": [1]}, "d": 1});
        let to = json!({"a": {"c": [2]}, "e": {}});
        let patch = two_way(&from, &to);
        assert_eq!(patch, json!({"a": {"b": null, "c": [2]}, "d": null, "e": {}}));
        apply(&mut from, &patch);
        assert_eq!(from, to);
    }

    #[test]
    fn a_three_way_patch_leaves_the_fields_of_others() {
        let current = json!({"spec": {"mine": 2, "dropped": 1, "theirs": 1}});
        let patch =
            three_way(&json!({"spec": {"mine": 1, "dropped": 1}}), &json!({"spec": {"mine": 1}}), &current);
        assert_eq!(patch, json!({"spec": {"mine": 1, "dropped": null}}));
    }
}
