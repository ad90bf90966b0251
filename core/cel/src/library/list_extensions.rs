//! `sort`, `distinct`, `slice` and the other functions that build a list.
//!
//! Mirrors version 3 of `Lists` in github.com/google/cel-go/ext.

use super::operators::is_ordered;
use super::{Args, Function, function, global, method};
use crate::CALL_COST_LIMIT;
use crate::compare::{equal, key_order};
use crate::cost::Building;
use crate::cost::Cost::Builds;
use crate::declared::*;
use crate::value::{Error, Outcome, Val};
use crate::view::List;

/// What the macro `sortBy` calls, on the list and the key of each item.
pub const SORT_BY_KEYS: &str = "@sortByAssociatedKeys";

const SCALARS: &[Declared] = &[INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP];
const TEXTS: &[Declared] = &[STRING, BYTES];
const SORT: &[super::Declaration] = &[method(list_of(&T), &[], list_of(&T))];
const SORT_BY: &[super::Declaration] = &[method(list_of(&A), &[list_of(&T)], list_of(&A))];

pub static FUNCTIONS: [Function; 9] = [
    function(&["slice"], &[method(list_of(&A), &[INT, INT], list_of(&A))], Builds(Building::Slice), slice),
    function(
        &["flatten"],
        &[method(list_of(&list_of(&A)), &[], list_of(&A)), method(list_of(&DYN), &[INT], list_of(&DYN))],
        Builds(Building::Flatten),
        flatten,
    ),
    function(&["sort"], SORT, Builds(Building::Sort), sort).for_each_type(SCALARS),
    function(&["sort"], SORT, Builds(Building::SortTexts), sort).for_each_type(TEXTS),
    function(&[SORT_BY_KEYS], SORT_BY, Builds(Building::Sort), sort).for_each_type(SCALARS),
    function(&[SORT_BY_KEYS], SORT_BY, Builds(Building::SortTexts), sort).for_each_type(TEXTS),
    function(&["lists.range"], &[global(&[INT], list_of(&INT))], Builds(Building::Range), range),
    function(&["reverse"], &[method(list_of(&A), &[], list_of(&A))], Builds(Building::Reverse), |args| {
        Ok(Val::list(args.list(0)?.to_vec()?.into_iter().rev().collect()))
    }),
    function(&["distinct"], &[method(list_of(&A), &[], list_of(&A))], Builds(Building::Distinct), distinct),
];

pub(super) fn slice<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let items = args.list(0)?.to_vec()?;
    let start = args.int(1)?;
    let end = args.int(2)?;
    let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    if let Some(part) = range.and_then(|(start, end)| items.get(start..end)) {
        return Ok(Val::list(part.to_vec()));
    }
    let why = if start < 0 || end < 0 {
        "negative indexes not supported".into()
    } else if start > end {
        "start index must be less than or equal to end index".into()
    } else {
        format!("list is length {}", items.len())
    };
    Err(format!("cannot slice({start}, {end}), {why}").into())
}

pub(super) fn flatten<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    fn gather<'a>(list: &List<'a>, depth: i64, items: &mut Vec<Val<'a>>) -> Result<(), Error> {
        for item in list.iter() {
            match item? {
                Val::List(inner) if depth > 0 => gather(&inner, depth - 1, items)?,
                other => items.push(other),
            }
        }
        Ok(())
    }
    let list = args.list(0)?;
    let depth = args.optional_int(1)?.unwrap_or(1);
    if depth < 0 {
        return Err("level must be non-negative".into());
    }
    let mut items = Vec::new();
    gather(list, depth, &mut items)?;
    Ok(Val::list(items))
}

fn range<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    const MOST: i64 = 1_000_000;
    let count = args.int(0)?;
    let is_checked = args.release.has_cel_go_29();
    if is_checked && count < 0 {
        Err(format!("lists.range: size must be non-negative, got {count}").into())
    } else if is_checked && count > MOST {
        Err(format!("lists.range: size {count} exceeds maximum allowed ({MOST})").into())
    } else if count > CALL_COST_LIMIT.cast_signed() {
        Err(Error::CostLimit)
    } else {
        Ok(Val::list((0..count).map(Val::Int).collect()))
    }
}

fn distinct<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let mut kept: Vec<Val> = Vec::new();
    for item in args.list(0)?.to_vec()? {
        if !kept.iter().any(|earlier| equal(&item, earlier) == Ok(true)) {
            kept.push(item);
        }
    }
    Ok(Val::list(kept))
}

/// The last argument holds the keys, which for `sort` are the items themselves.
fn sort<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let items = args.list(0)?.to_vec()?;
    let keys = args.list(args.values.len() - 1)?.to_vec()?;
    match keys.first() {
        Some(first) if !is_ordered(first) => Err("list elements must be comparable".into()),
        Some(first) if keys.iter().any(|key| key.type_name() != first.type_name()) => {
            Err("list elements must have the same type".into())
        }
        _ => Ok(in_order_of_keys(keys, items)),
    }
}

pub(super) fn in_order_of_keys<'a>(keys: Vec<Val<'a>>, items: Vec<Val<'a>>) -> Val<'a> {
    Val::list(sorted(keys.into_iter().zip(items).collect()).into_iter().map(|(_, item)| item).collect())
}

/// The standard sort may panic here: among large integers and doubles, the order is not transitive.
fn sorted<'a>(mut pairs: Vec<(Val<'a>, Val<'a>)>) -> Vec<(Val<'a>, Val<'a>)> {
    if pairs.len() < 2 {
        return pairs;
    }
    let mut right = sorted(pairs.split_off(pairs.len() / 2)).into_iter().peekable();
    let mut all = Vec::new();
    for pair in sorted(pairs) {
        while let Some(less) = right.next_if(|other| key_order(&other.0, &pair.0).is_lt()) {
            all.push(less);
        }
        all.push(pair);
    }
    all.extend(right);
    all
}
