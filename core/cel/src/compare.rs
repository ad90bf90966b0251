//! Equality and order. Lists of type `set` and `map` are equal in any order, and `+` merges them.
//!
//! Mirrors `Equal` and `Add` of `unstructuredSetList` and `unstructuredMapList` in k8s.io/apiserver/pkg/cel/common.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::shape::{Kind, ListKind, Shape, escape};
use super::value::{Error, Opaque, Val};
use super::view::{List, Map};
use text::json;

/// `==`. The left side decides how, and one that has a schema refuses a value of another kind.
pub fn equal(left: &Val, right: &Val) -> Result<bool, Error> {
    match (left, right) {
        (Val::Null, _) | (_, Val::Null) => Ok(matches!((left, right), (Val::Null, Val::Null))),
        (Val::String(left), Val::String(right)) => Ok(**left == **right),
        (Val::Type(left), Val::Type(right)) => Ok(left == right),
        (Val::Optional(Some(left)), Val::Optional(Some(right))) => equal(left, right),
        (Val::Optional(None), Val::Optional(None)) => Ok(true),
        (Val::List(left), Val::List(right)) => Ok(left.len() == right.len() && equal_lists(left, right)?),
        (Val::Map(left), Val::Map(right)) => Ok(left.len() == right.len() && equal_maps(left, right)?),
        (Val::Opaque(l), Val::Opaque(r)) if left.type_name() == right.type_name() => Ok(match (&**l, &**r) {
            (Opaque::Quantity(left), Opaque::Quantity(right)) => left == right,
            (Opaque::Semver(left), Opaque::Semver(right)) => left.precedence(right).is_eq(),
            _ => left.to_string() == right.to_string(),
        }),
        (Val::List(list), _) if list.shape().is_some() => Err(Error::NoOverload),
        (Val::Map(Map::Json(_, Some(_))) | Val::Opaque(_), _) => Err(Error::NoOverload),
        _ => Ok(order(left, right) == Ok(Ordering::Equal)),
    }
}

/// `<` and its kin.
pub fn order(left: &Val, right: &Val) -> Result<Ordering, Error> {
    let doubles =
        |left: f64, right: f64| left.partial_cmp(&right).ok_or_else(|| "NaN values cannot be ordered".into());
    match (left, right) {
        (Val::Bool(left), Val::Bool(right)) => Ok(left.cmp(right)),
        (Val::String(left), Val::String(right)) => Ok((**left).cmp(right)),
        (Val::Bytes(left), Val::Bytes(right)) => Ok(left.cmp(right)),
        (Val::Duration(left), Val::Duration(right)) => Ok(left.cmp(right)),
        (Val::Timestamp(l), Val::Timestamp(r)) => Ok((l.seconds, l.nanos).cmp(&(r.seconds, r.nanos))),
        (Val::Double(left), Val::Double(right)) => doubles(*left, *right),
        (Val::Double(left), _) => doubles(*left, integer(right)? as f64),
        (_, Val::Double(right)) => doubles(integer(left)? as f64, *right),
        _ => Ok(integer(left)?.cmp(&integer(right)?)),
    }
}

fn integer(value: &Val) -> Result<i128, Error> {
    match value {
        Val::Int(value) => Ok((*value).into()),
        Val::Uint(value) => Ok((*value).into()),
        _ => Err(Error::NoOverload),
    }
}

/// An order over all values, for the keys of a map. Numbers of different types can be the same key.
pub fn key_order(left: &Val, right: &Val) -> Ordering {
    let family = |value: &Val| match value {
        Val::Double(number) if number.is_nan() => "NaN",
        Val::Int(_) | Val::Uint(_) | Val::Double(_) => "number",
        _ => value.type_name(),
    };
    order(left, right).unwrap_or_else(|_| {
        family(left).cmp(family(right)).then_with(|| left.to_string().cmp(&right.to_string()))
    })
}

/// `in` for a list.
pub fn contains(list: &List, wanted: &Val) -> Result<bool, Error> {
    let mut result = Ok(false);
    for item in list.iter() {
        match item.and_then(|item| equal(&item, wanted)) {
            Ok(true) => return Ok(true),
            Err(error) if result.is_ok() && list.shape().is_some() => result = Err(error),
            _ => {}
        }
    }
    result
}

/// `+` for lists: a set gains the items that it lacks, and a map list replaces those with the same keys.
pub fn concatenate<'a>(left: &List<'a>, right: &List<'a>) -> Result<List<'a>, Error> {
    let mut items = left.to_vec()?;
    let reading =
        if matches!(list_kind(left), ListKind::ExactMap(_)) { Keys::AsRead } else { Keys::AsWritten };
    let mut positions = index(left, reading)?;
    for item in right.iter() {
        let item = item?;
        match identity(list_kind(left), &item, reading)?
            .map(|identity| (positions.get(&identity).copied(), identity))
        {
            Some((Some(position), _)) => items[position] = item,
            Some((None, identity)) if matches!(list_kind(left), ListKind::Set | ListKind::ScalarSet) => {
                positions.insert(identity, items.len());
                items.push(item);
            }
            _ => items.push(item),
        }
    }
    Ok(List::shaped(items, left.shape()))
}

#[inline(never)]
fn equal_lists(left: &List, right: &List) -> Result<bool, Error> {
    let is_exact = matches!(list_kind(left), ListKind::ExactMap(_));
    let reading = if is_exact && matches!(left, List::Built(..)) { Keys::AsRead } else { Keys::AsWritten };
    let positions = index(left, reading)?;
    if matches!(list_kind(left), ListKind::ScalarSet) {
        let mut theirs = BTreeSet::new();
        for item in right.iter() {
            theirs.extend(identity(&ListKind::ScalarSet, &item?, reading)?);
        }
        return Ok(positions.keys().eq(&theirs));
    }
    let mut met = BTreeSet::new();
    for (position, theirs) in right.iter().enumerate() {
        let theirs = theirs?;
        let position = identity(list_kind(left), &theirs, reading)?
            .map_or(Some(position), |id| positions.get(&id).copied());
        let Some(ours) = position.and_then(|position| left.get(position)) else { return Ok(false) };
        if !part_equal(&ours?, &theirs, left.shape())? {
            return Ok(false);
        }
        if is_exact {
            met.extend(position);
        }
    }
    Ok(!is_exact || met.len() == positions.len())
}

#[inline(never)]
fn equal_maps(left: &Map, right: &Map) -> Result<bool, Error> {
    let Map::Json(fields, Some(shape)) = left else {
        for (key, ours) in left.entries().flatten() {
            let Some(theirs) = right.get(&key) else { return Ok(false) };
            if !part_equal(&ours, &theirs?, None)? {
                return Ok(false);
            }
        }
        return Ok(true);
    };
    for (name, json) in *fields {
        let is_same = match (shape.property(name).or(shape.element()), right) {
            (Some(_), _) => match (left.field(name), right.field(name)) {
                (Some(ours), Some(theirs)) => equal(&ours?, &theirs?)?,
                (ours, theirs) => ours.is_none() && theirs.is_none(),
            },
            // Preserved fields count only if both sides have them.
            (None, Map::Json(theirs, Some(_))) => theirs.get(name).is_none_or(|theirs| theirs == json),
            (None, _) => return Err(Error::NoOverload),
        };
        if !is_same {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A container without a schema takes parts that can't be compared for equal.
fn part_equal(ours: &Val, theirs: &Val, container: Option<&Shape>) -> Result<bool, Error> {
    equal(ours, theirs).or_else(|error| if container.is_some() { Err(error) } else { Ok(true) })
}

fn list_kind<'a>(list: &List<'a>) -> &'a ListKind {
    match list.shape() {
        Some(Shape { kind: Kind::List(_, kind), .. }) => kind,
        _ => &ListKind::Atomic,
    }
}

/// How the keys of a map list's item are found.
#[derive(Clone, Copy, PartialEq)]
enum Keys {
    /// In its JSON, under their escaped names. So a key that needs escaping is never found.
    AsWritten,
    AsRead,
}

/// The position of each identity. As on a cluster, items are indexed as they are written but looked
/// up as they are read, so that a set of dates equals nothing, unless it is a `ScalarSet`.
fn index(list: &List, reading: Keys) -> Result<BTreeMap<String, usize>, Error> {
    let mut positions = BTreeMap::new();
    let written = match list {
        List::Json(items, _)
            if reading == Keys::AsWritten && !matches!(list_kind(list), ListKind::ScalarSet) =>
        {
            &List::Json(items, None)
        }
        _ => list,
    };
    for (position, item) in written.iter().enumerate() {
        let Some(identity) = identity(list_kind(list), &item?, reading)? else { break };
        positions.insert(identity, position);
    }
    Ok(positions)
}

/// What tells an item from the others, unless that is its position.
fn identity(kind: &ListKind, item: &Val, reading: Keys) -> Result<Option<String>, Error> {
    let unhashable =
        |name| Err(format!("internal error: runtime error: hash of unhashable type {name}").into());
    match (kind, item) {
        (ListKind::Atomic, _) => Ok(None),
        (ListKind::Set, Val::Map(_)) => unhashable("map[string]interface {}"),
        (ListKind::Set, Val::List(_)) => unhashable("[]interface {}"),
        (ListKind::Set, Val::Bytes(_)) => unhashable("[]uint8"),
        (ListKind::ScalarSet, Val::Map(_) | Val::List(_)) => {
            Err("listSet operations are only supported on lists of scalar values".into())
        }
        (ListKind::ExactMap(keys), Val::Map(item)) if reading == Keys::AsRead => {
            let part = |key: &String| match item.get(&escape(key).as_deref().unwrap_or(key).into()) {
                Some(Ok(value)) => format!("{} {:?},", value.type_name(), value.to_string()),
                _ => ",".into(),
            };
            Ok(Some(keys.iter().map(part).collect()))
        }
        (ListKind::Map(keys) | ListKind::ExactMap(keys), Val::Map(Map::Json(fields, _))) => {
            let part =
                |key: &String| fields.get(escape(key).as_deref().unwrap_or(key)).unwrap_or(&Value::Null);
            Ok(Some(keys.iter().map(|key| json::to_string(part(key)) + ",").collect()))
        }
        _ => Ok(Some(format!("{} {item}", item.type_name()))),
    }
}
