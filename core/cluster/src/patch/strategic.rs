//! Strategic merge patches: merge patches that know which lists of a built-in kind merge, and by what key.
//!
//! Mirrors `StrategicMergeMapPatch` and `CreateThreeWayMergePatch` of
//! `k8s.io/apimachinery/pkg/util/strategicpatch`.

use serde_json::{Map, Value};

use super::merge::{removals, without_nulls};
use api::Status;
use schema::typed::{Field, Type};
use text::{go, json};

const DIRECTIVE: &str = "$patch";
const RETAIN_KEYS: &str = "$retainKeys";
const DELETE_FROM: &str = "$deleteFromPrimitiveList/";
const SET_ORDER: &str = "$setElementOrder/";

#[derive(Debug, PartialEq)]
pub enum Error {
    /// A directive has the wrong form, which the server calls a bad request.
    Malformed(&'static str),
    Other(String),
}

/// After an error `target` is of no use.
pub fn apply(target: &mut Value, patch: &Value, model: &Type) -> Result<(), Error> {
    match (target, patch) {
        (Value::Object(members), Value::Object(changes)) => merge_objects(members, changes, model),
        _ => Err(Error::Malformed("invalid JSON document")),
    }
}

fn merge_objects(
    members: &mut Map<String, Value>,
    changes: &Map<String, Value>,
    model: &Type,
) -> Result<(), Error> {
    if let Some(directive) = changes.get(DIRECTIVE) {
        *members = match directive.as_str() {
            Some("replace") => changes.clone(),
            Some("delete") => Map::new(),
            _ => return Err(unknown_directive(directive, &changes.clone().into())),
        };
        members.remove(DIRECTIVE);
        return Ok(());
    }
    if let Some(retained) = changes.get(RETAIN_KEYS) {
        let malformed = || Error::Malformed("invalid patch format of retainKeys");
        let retained = retained.as_array().ok_or_else(malformed)?;
        let is_retained = |key: &String| retained.iter().any(|name| name == key);
        if changes.iter().any(|(key, change)| !change.is_null() && !key.starts_with('$') && !is_retained(key))
        {
            return Err(malformed());
        }
        members.retain(|key, _| is_retained(key));
    }
    for (key, order) in changes.iter().filter_map(|(key, order)| Some((key.strip_prefix(SET_ORDER)?, order)))
    {
        let order =
            order.as_array().ok_or(Error::Malformed("invalid patch format of setElementOrder list"))?;
        let items = members.get(key).and_then(Value::as_array);
        let patch = changes.get(key).and_then(Value::as_array);
        if items.is_some() || patch.is_some() {
            let list = List::of(model.field(key));
            let items = items.map_or(&[][..], |items| items);
            let patch = patch.map_or(&[][..], |patch| patch);
            list.check_order(patch, order)?;
            let merged = list.merge(items, patch)?;
            // Kubernetes deletes and appends in place, so what it takes for the former order has the new items too.
            let before = merged[..items.len().min(merged.len())].to_vec();
            members.insert(key.into(), list.arrange(merged, order, &before).into());
        }
    }
    for (key, change) in changes {
        if let Some(key) = key.strip_prefix(DELETE_FROM) {
            if let (Some(Value::Array(items)), Value::Array(unwanted)) = (members.get_mut(key), change) {
                items.retain(|item| !unwanted.contains(item));
            }
        } else if !(key == RETAIN_KEYS || key.starts_with(SET_ORDER) || is_ordered(key, changes)) {
            merge_member(members, key, change, model)?;
        }
    }
    Ok(())
}

fn is_ordered(key: &str, changes: &Map<String, Value>) -> bool {
    changes[key].is_array() && changes.contains_key(&format!("{SET_ORDER}{key}"))
}

fn merge_member(
    members: &mut Map<String, Value>,
    key: &str,
    change: &Value,
    model: &Type,
) -> Result<(), Error> {
    match (members.get_mut(key), change) {
        (Some(Value::Object(inner)), Value::Object(changes)) => {
            merge_objects(inner, changes, member_type(model, key))?
        }
        (Some(Value::Array(items)), Value::Array(patch)) => {
            let list = List::of(model.field(key));
            *items = list.arrange(list.merge(items, patch)?, patch, items);
        }
        _ => match without_directives(without_nulls(change)) {
            Value::Null => drop(members.remove(key)),
            fresh => drop(members.insert(key.into(), fresh)),
        },
    }
    Ok(())
}

/// Where there is nothing to act on, whatever carries a directive is dropped.
fn without_directives(value: Value) -> Value {
    let is_plain = |value: &Value| value.get(DIRECTIVE).is_none();
    match value {
        _ if !is_plain(&value) => Value::Null,
        Value::Object(members) => {
            let plain = members.into_iter().filter(|(_, member)| is_plain(member));
            json::map_of(&mut plain.map(|(key, member)| (key, without_directives(member)))).into()
        }
        Value::Array(items) => items.into_iter().filter(is_plain).map(without_directives).collect(),
        other => other,
    }
}

fn member_type<'a>(model: &'a Type, key: &str) -> &'a Type {
    match model.underlying() {
        Type::Map(of) => of,
        _ => model.field(key).map_or(&Type::Any, |field| &field.of),
    }
}

fn unknown_directive(directive: &Value, object: &Value) -> Error {
    Error::Other(format!("unknown patch type: {} in map: {}", go::value(directive), go::value(object)))
}

/// How the items of one list are told apart.
struct List<'a> {
    /// `None` if the list is replaced whole; empty if its items are scalars.
    key: Option<&'a str>,
    item: &'a Type,
}

impl<'a> List<'a> {
    fn of(field: Option<&'a Field>) -> Self {
        let item = match field.map(|field| field.of.underlying()) {
            Some(Type::List(item)) => item,
            _ => &Type::Any,
        };
        Self { key: field.and_then(|field| field.merge_key), item }
    }

    fn identity<'v>(&self, item: &'v Value) -> Result<&'v Value, Error> {
        match self.key {
            Some(key) if !key.is_empty() && item.is_object() => item.get(key).ok_or_else(|| {
                Error::Other(format!("map: {} does not contain declared merge key: {key}", go::value(item)))
            }),
            _ => Ok(item),
        }
    }

    fn position(&self, items: &[Value], wanted: &Value) -> Option<usize> {
        let wanted = self.identity(wanted).ok()?;
        items.iter().position(|item| self.identity(item).is_ok_and(|identity| identity == wanted))
    }

    fn find<'v>(&self, items: &'v [Value], wanted: &Value) -> Option<&'v Value> {
        items.get(self.position(items, wanted)?)
    }

    fn merge(&self, items: &[Value], patch: &[Value]) -> Result<Vec<Value>, Error> {
        if self.key.is_none() {
            return Ok(patch.to_vec());
        }
        let mut merged = items.to_vec();
        let changes = || patch.iter().filter(|change| change.get(DIRECTIVE).is_none());
        for (directive, change) in patch.iter().filter_map(|change| Some((change.get(DIRECTIVE)?, change))) {
            match directive.as_str() {
                Some("replace") => return Ok(changes().cloned().collect()),
                Some("delete") => {
                    let unwanted = self.identity(change)?;
                    merged.retain(|item| self.identity(item) != Ok(unwanted));
                }
                Some("merge") => {
                    return Err(Error::Other("merging lists cannot yet be specified in the patch".into()));
                }
                _ => return Err(unknown_directive(directive, change)),
            }
        }
        for change in changes() {
            self.identity(change)?;
            match (self.position(&merged, change).map(|index| &mut merged[index]), change) {
                (Some(Value::Object(members)), Value::Object(changes)) => {
                    merge_objects(members, changes, self.item)?
                }
                (Some(_), _) => {}
                (None, _) => merged.push(change.clone()),
            }
        }
        Ok(merged)
    }

    fn check_order(&self, patch: &[Value], order: &[Value]) -> Result<(), Error> {
        let mut rest = order.iter();
        let mut changes = patch.iter().filter(|change| change.get(DIRECTIVE).is_none());
        if order.is_empty()
            || changes.all(|change| rest.any(|next| self.identity(next) == self.identity(change)))
        {
            return Ok(());
        }
        let [patch, order] = [patch, order].map(|list| go::value(&list.into()));
        Err(Error::Other(format!(
            "The order in patch list:\n{patch}\n doesn't match $setElementOrder list:\n{order}\n"
        )))
    }

    /// Puts the items that `order` names in that order. The others stay ahead of a named item only where
    /// they were so in `before`.
    fn arrange(&self, merged: Vec<Value>, order: &[Value], before: &[Value]) -> Vec<Value> {
        if self.key.is_none() {
            return merged;
        }
        let rank = |item: &Value| self.position(order, item);
        let (mut named, others): (Vec<_>, Vec<_>) = merged.into_iter().partition(|item| rank(item).is_some());
        named.sort_by_cached_key(rank);
        let mut others = others.into_iter().peekable();
        let mut arranged = Vec::new();
        for item in named {
            let place = self.position(before, &item);
            let was_ahead =
                |other: &Value| self.position(before, other).zip(place).is_some_and(|(a, b)| a < b);
            arranged.extend(std::iter::from_fn(|| others.next_if(was_ahead)));
            arranged.push(item);
        }
        arranged.extend(others);
        arranged
    }
}

/// The patch that turns `original` into `modified`.
pub fn two_way(original: &Value, modified: &Value, model: &Type) -> Result<Value, Error> {
    three_way(original, modified, original, model)
}

/// The patch of `kubectl apply`: it sets what `current` lacks of `modified`, and removes what `modified`
/// has dropped since `original` (null if there is none).
pub fn three_way(original: &Value, modified: &Value, current: &Value, model: &Type) -> Result<Value, Error> {
    Sides { original, modified, current }.object_patch(model, None).map(Value::Object)
}

#[derive(Clone, Copy)]
struct Sides<'a> {
    original: &'a Value,
    modified: &'a Value,
    current: &'a Value,
}

impl Sides<'_> {
    fn object_patch(self, model: &Type, holder: Option<&Field>) -> Result<Map<String, Value>, Error> {
        let Value::Object(wanted) = self.modified else { return Ok(Map::new()) };
        let mut patch = removals(self.original, wanted);
        for (key, modified) in wanted {
            let inner = Sides { original: &self.original[key], modified, current: &self.current[key] };
            let field = model.field(key);
            match (self.current.get(key), modified) {
                (Some(Value::Object(_)), Value::Object(_)) => {
                    let changes = inner.object_patch(member_type(model, key), field)?;
                    patch.extend((!changes.is_empty()).then(|| (key.clone(), changes.into())));
                }
                (Some(Value::Array(items)), Value::Array(_))
                    if !items.is_empty() && List::of(field).key.is_some() =>
                {
                    inner.list_patch(key, field, &mut patch)?;
                }
                (present, _) if present == Some(modified) => {}
                _ => drop(patch.insert(key.clone(), modified.clone())),
            }
        }
        if holder.is_some_and(|field| field.retain_keys) {
            let retained: Vec<_> = wanted.keys().filter(|key| !wanted[*key].is_null()).cloned().collect();
            let is_settled = patch.is_empty() && removals(self.current, wanted).is_empty();
            if !retained.is_empty() && !is_settled {
                patch.insert(RETAIN_KEYS.into(), retained.into());
            }
        }
        Ok(patch)
    }

    fn list_patch(
        self,
        name: &str,
        field: Option<&Field>,
        patch: &mut Map<String, Value>,
    ) -> Result<(), Error> {
        let list = List::of(field);
        let key = list.key.unwrap_or_default();
        let [original, modified, current] = [self.original, self.modified, self.current]
            .map(|side| side.as_array().map_or(&[][..], |items| items));
        let reference = |item: &Value| -> Result<Value, Error> {
            let identity = list.identity(item)?.clone();
            Ok(if key.is_empty() { identity } else { json::object([(key, identity)]) })
        };

        let mut changes = Vec::new();
        for item in modified {
            let Some(present) = list.find(current, item) else {
                changes.push(item.clone());
                continue;
            };
            let original = list.find(original, item).unwrap_or(&Value::Null);
            let mut change =
                Sides { original, modified: item, current: present }.object_patch(list.item, field)?;
            if !change.is_empty() {
                change.insert(key.into(), list.identity(item)?.clone());
                changes.push(change.into());
            }
        }
        let dropped = original.iter().filter(|item| list.position(modified, item).is_none());
        let mut dropped: Vec<Value> = dropped.map(reference).collect::<Result<_, _>>()?;
        dropped.sort_by_cached_key(json::to_string);

        let order: Vec<Value> = modified.iter().map(reference).collect::<Result<_, _>>()?;
        let in_order = current.iter().map(|item| reference(item).ok()).eq(order.iter().cloned().map(Some));
        let is_settled = in_order && changes.is_empty() && dropped.is_empty();
        if !order.is_empty() && !is_settled {
            patch.insert(format!("{SET_ORDER}{name}"), order.into());
        }
        if key.is_empty() && !dropped.is_empty() {
            patch.insert(format!("{DELETE_FROM}{name}"), dropped.into());
        } else {
            for members in dropped.iter_mut().filter_map(Value::as_object_mut) {
                members.insert(DIRECTIVE.into(), "delete".into());
            }
            changes.append(&mut dropped);
        }
        patch.extend((!changes.is_empty()).then(|| (name.into(), changes.into())));
        Ok(())
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::Malformed(message) => Status::bad_request(message.into()),
            Error::Other(message) => Status::unknown(message),
        }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Error::Malformed(message) => message,
            Error::Other(message) => message,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use schema::typed::META;
    use serde_json::json;

    #[test]
    fn a_three_way_patch_keeps_the_items_of_others() {
        let model = META.get("ObjectMeta");
        let original = json!({"finalizers": ["a", "b"], "ownerReferences": [{"uid": "1"}, {"uid": "2"}]});
        let modified = json!({"finalizers": ["c", "a"], "ownerReferences": [{"uid": "2", "name": "n"}]});
        let mut current = json!({"finalizers": ["a", "b", "x"], "ownerReferences": [{"uid": "9"}, {"uid": "1"}, {"uid": "2"}]});
        let patch = three_way(&original, &modified, &current, model).unwrap();
        apply(&mut current, &patch, model).unwrap();
        let owners = json!([{"uid": "9"}, {"uid": "2", "name": "n"}]);
        assert_eq!(current, json!({"finalizers": ["c", "a", "x"], "ownerReferences": owners}));
    }
}
