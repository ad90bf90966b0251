//! Values seen as sets of fields: listing, comparing, merging and removing their parts.
//!
//! Mirrors `ToFieldSet`, `Compare`, `Merge` and `RemoveItems` of `sigs.k8s.io/structured-merge-diff/v6/typed`.

use std::collections::BTreeMap;

use serde_json::Value;

use super::set::FieldSet;
use super::shape::{Part, Shape};
use text::json::map_of;

/// The fields that one owns by applying `value`.
pub(super) fn fields(shape: Shape, value: &Value) -> FieldSet {
    let mut set = FieldSet::default();
    set.member = !shape.divides(value) || value.as_object().is_some_and(|members| members.is_empty());
    for part in shape.parts(value) {
        let mut inner = fields(part.shape, part.value);
        inner.member |= !part.declared;
        set.add(part.step, inner);
    }
    set
}

#[derive(Default)]
pub(super) struct Changes {
    /// Added or modified.
    pub written: FieldSet,
    pub removed: FieldSet,
}

pub(super) fn compare(shape: Shape, old: Option<&Value>, new: Option<&Value>) -> Changes {
    let mut changes = Changes::default();
    if old == new {
        return changes;
    }
    if let (None, Some(new)) = (old, new) {
        return Changes { written: everything(shape, new), ..changes };
    }
    let [before, after] = [old, new].map(|side| side.map(|value| shape.parts(value)).unwrap_or_default());
    let is_whole = |side: Option<&Value>| side.is_some_and(|value| !value.is_null() && !shape.divides(value));
    changes.removed.member = new.is_none();
    changes.written.member =
        new.is_some() && (is_whole(old) || is_whole(new) || (before.is_empty() && after.is_empty()));

    let (before_at, after_at) = (positions(&before), positions(&after));
    let only_before = before_at.iter().filter(|(step, _)| !after_at.contains_key(*step));
    for (step, _) in after_at.iter().chain(only_before) {
        let old = values(&before, &before_at, step);
        let new = values(&after, &after_at, step);
        let shape = shape.at(step).0;
        let [one_old, one_new] = [&old, &new].map(|side| side.first().copied().filter(|_| side.len() == 1));
        let mut inner = compare(shape, one_old, one_new);
        // Items that share a key are owned together, as one value.
        inner.written.member |= new.len() > 1 && old != new;
        inner.removed.member |= old.len() > 1 && new.len() <= 1;
        changes.written.add((*step).into(), inner.written);
        changes.removed.add((*step).into(), inner.removed);
    }
    changes
}

/// A new value with all that is in it. Items that share a key are owned together, as one value.
fn everything(shape: Shape, value: &Value) -> FieldSet {
    let mut set = FieldSet::MEMBER;
    for part in shape.parts(value) {
        let is_repeated = set.child(&part.step).is_some();
        set.put(part.step, if is_repeated { FieldSet::MEMBER } else { everything(part.shape, part.value) });
    }
    set
}

type Positions<'p> = BTreeMap<&'p str, Vec<usize>>;

fn positions<'p>(parts: &'p [Part]) -> Positions<'p> {
    let mut positions = Positions::new();
    for (index, part) in parts.iter().enumerate() {
        positions.entry(&part.step).or_default().push(index);
    }
    positions
}

fn values<'v>(parts: &[Part<'_, 'v>], positions: &Positions, step: &str) -> Vec<&'v Value> {
    positions.get(step).into_iter().flatten().map(|index| parts[*index].value).collect()
}

/// `applied` laid over `live`.
pub(super) fn merge(shape: Shape, live: &Value, applied: &Value) -> Value {
    let (theirs, ours) = (shape.parts(live), shape.parts(applied));
    if theirs.is_empty()
        || !(applied.is_null() || (shape.divides(applied) && live.is_array() == applied.is_array()))
    {
        return applied.clone();
    }
    let (theirs_at, ours_at) = (positions(&theirs), positions(&ours));
    let merged = |part: &Part| match values(&theirs, &theirs_at, &part.step)[..] {
        [live] => merge(part.shape, live, part.value),
        _ => part.value.clone(),
    };

    // The applied items come in their order. The others keep their place ahead of the next shared item.
    let mut rest = theirs.iter();
    let mut out = Vec::new();
    let mut pending = Vec::new();
    let is_foreign = |part: &&Part| !ours_at.contains_key(part.step.as_str());
    let kept = |part: &Part| (part.step.clone(), part.value.clone());
    for part in &ours {
        pending.push((part.step.clone(), merged(part)));
        if theirs_at.contains_key(part.step.as_str()) {
            out.extend(
                rest.by_ref().take_while(|other| other.step != part.step).filter(is_foreign).map(kept),
            );
            out.append(&mut pending);
        }
    }
    out.extend(rest.filter(is_foreign).map(kept));
    out.append(&mut pending);
    assemble(live, out)
}

/// `value` without the members of `unwanted`. What loses all of its parts becomes null.
pub(super) fn without(shape: Shape, value: &Value, unwanted: &FieldSet) -> Value {
    if !shape.divides(value) {
        return value.clone();
    }
    let keep = |part: Part| match unwanted.child(&part.step) {
        None => Some((part.step, part.value.clone())),
        Some(inner) => (!inner.member).then(|| (part.step, without(part.shape, part.value, inner))),
    };
    let kept: Vec<_> = shape.parts(value).into_iter().filter_map(keep).collect();
    if kept.is_empty() { Value::Null } else { assemble(value, kept) }
}

/// A list or an object, as `like` is, of the given steps and values.
fn assemble(like: &Value, parts: Vec<(String, Value)>) -> Value {
    if like.is_array() {
        parts.into_iter().map(|(_, value)| value).collect()
    } else {
        map_of(&mut parts.into_iter().map(|(mut step, value)| (step.split_off(2), value))).into()
    }
}
