//! Kubernetes' functions on lists, and those that take lists for sets.
//!
//! Mirrors `Lists` in k8s.io/apiserver/pkg/cel/library, and `Sets` in github.com/google/cel-go/ext.

use std::cmp::Ordering;

use super::operators::{calculate, is_ordered};
use super::{Args, Function, function, global, method};
use crate::compare::{contains, equal, order};
use crate::cost::Cost::*;
use crate::declared::*;
use crate::value::{Error, Outcome, Val};
use crate::view::List;

pub static FUNCTIONS: [Function; 10] = [
    function(&["isSorted"], &[method(list_of(&T), &[], BOOL)], Traversal, |args| {
        let items = ordered_items(args)?;
        Ok(items.is_sorted_by(|a, b| order(a, b) != Ok(Ordering::Greater)).into())
    })
    .for_each_type(&[INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES]),
    function(&["min", "max"], &[method(list_of(&T), &[], T)], Traversal, extreme)
        .for_each_type(&[INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES]),
    function(&["sum"], &[method(list_of(&INT), &[], INT)], Traversal, |args| sum(args, Val::Int(0))),
    function(&["sum"], &[method(list_of(&UINT), &[], UINT)], Traversal, |args| sum(args, Val::Uint(0))),
    function(&["sum"], &[method(list_of(&DOUBLE), &[], DOUBLE)], Traversal, |args| {
        sum(args, Val::Double(0.0))
    }),
    function(&["sum"], &[method(list_of(&DURATION), &[], DURATION)], Traversal, |args| {
        sum(args, Val::Duration(0))
    }),
    function(&["indexOf", "lastIndexOf"], &[method(list_of(&A), &[A], INT)], Traversal, index_of),
    function(&["first", "last"], &[method(list_of(&A), &[], optional_of(&A))], Unit, |args| {
        let list = args.list(0)?;
        let index = if args.name == "first" { 0 } else { list.len().saturating_sub(1) };
        Ok(Val::optional(list.get(index).transpose()?))
    })
    .only_if(api::Release::has_optional_list_functions),
    function(
        &["sets.contains", "sets.intersects"],
        &[global(&[list_of(&A), list_of(&A)], BOOL)],
        Pairs(1),
        sets,
    ),
    function(&["sets.equivalent"], &[global(&[list_of(&A), list_of(&A)], BOOL)], Pairs(2), sets),
];

/// The first item picks the overload.
pub fn ordered_items<'a>(args: &Args<'_, 'a>) -> Result<Vec<Val<'a>>, Error> {
    let items = args.list(0)?.to_vec()?;
    match items.iter().position(|item| !is_ordered(item)) {
        None => Ok(items),
        Some(0) => Err(Error::WrongArguments),
        Some(_) => Err(Error::NoOverload),
    }
}

fn extreme<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let beaten = Ok(if args.name == "min" { Ordering::Greater } else { Ordering::Less });
    let best = ordered_items(args)?
        .into_iter()
        .reduce(|best, next| if order(&best, &next) == beaten { next } else { best });
    best.ok_or_else(|| format!("{} called on empty list", args.name).into())
}

fn sum<'a>(args: &Args<'_, 'a>, zero: Val<'a>) -> Outcome<'a> {
    let items = args.list(0)?.to_vec()?;
    if items.first().is_some_and(|first| first.type_name() != zero.type_name()) {
        return Err(Error::WrongArguments);
    }
    items.iter().try_fold(zero, |total, item| calculate(&total, b'+', item))
}

fn index_of<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let list = args.list(0)?;
    let wanted = args.value(1)?;
    let is_wanted =
        |index: &usize| matches!(list.get(*index), Some(Ok(item)) if equal(&item, wanted) == Ok(true));
    let found = if args.name == "indexOf" {
        (0..list.len()).find(is_wanted)
    } else {
        (0..list.len()).rfind(is_wanted)
    };
    Ok(Val::Int(found.map_or(-1, |index| index as i64)))
}

fn sets<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let left = args.list(0)?;
    let right = args.list(1)?;
    Ok(Val::Bool(match args.name {
        "sets.contains" => includes(left, right)?,
        "sets.equivalent" => includes(left, right)? && includes(right, left)?,
        _ => left.iter().flatten().any(|item| contains(right, &item) == Ok(true)),
    }))
}

fn includes(whole: &List, part: &List) -> Result<bool, Error> {
    part.iter().try_fold(true, |so_far, item| Ok(so_far && contains(whole, &item?)?))
}
