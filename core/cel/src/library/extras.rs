//! What only operators and webhooks have. Kubernetes refuses all of these in a rule.

use super::lists::ordered_items;
use super::{Args, Function, function, global, method};
use crate::compare::key_order;
use crate::cost::Cost::*;
use crate::declared::*;
use crate::extent::Extent;
use crate::value::{Error, Outcome, Val};
use crate::view::Entries;
use text::base64;

pub static FUNCTIONS: [Function; 8] = [
    function(&["base64.encode"], &[global(&[T], STRING)], Scan, |args| match args.value(0)? {
        Val::Bytes(bytes) => Ok(base64::encode(bytes).into()),
        _ => Ok(base64::encode(args.text(0)?.as_bytes()).into()),
    })
    .for_each_type(&[BYTES, STRING]),
    function(&["base64.decode"], &[global(&[STRING], BYTES)], Scan, |args| {
        Ok(Val::Bytes(base64::decode(args.text(0)?)?.into()))
    }),
    function(
        &["merge"],
        &[method(map_of(&DYN, &DYN), &[map_of(&DYN, &DYN)], map_of(&DYN, &DYN))],
        Length,
        |args| Ok(merged(args.values)?.finish()),
    ),
    function(&["without"], &[method(map_of(&A, &B), &[A], map_of(&A, &B))], Length, |args| {
        let mut entries = merged(std::slice::from_ref(args.value(0)?))?;
        entries.remove(args.value(1)?);
        Ok(entries.finish())
    }),
    function(&["lists.range"], &[global(&[INT], list_of(&INT))], Length, |args| {
        let count = args.int(0)?.max(0);
        Extent::of_items(count.cast_unsigned()).check()?;
        Ok(Val::list((0..count).map(Val::Int).collect()))
    }),
    function(&["sort"], &[method(list_of(&A), &[], list_of(&A))], Length, |args| {
        Ok(Val::list(sorted(ordered_items(args)?)))
    }),
    function(&["slice"], &[method(list_of(&A), &[INT, INT], list_of(&A))], Length, slice),
    function(&["flatten"], &[method(list_of(&list_of(&A)), &[], list_of(&A))], Length, |args| {
        let mut items = Vec::new();
        for item in args.list(0)?.iter() {
            match item? {
                Val::List(inner) => items.append(&mut inner.to_vec()?),
                other => items.push(other),
            }
        }
        Ok(Val::list(items))
    }),
];

fn merged<'a>(maps: &[Val<'a>]) -> Result<Entries<'a>, Error> {
    let mut entries = Entries::default();
    for map in maps {
        let Val::Map(map) = map else { return Err(Error::WrongArguments) };
        for (key, value) in map.entries().flatten() {
            entries.insert(key, value);
        }
    }
    Ok(entries)
}

/// The standard sort may panic here: among large integers and doubles, the order is not transitive.
fn sorted(mut items: Vec<Val>) -> Vec<Val> {
    if items.len() < 2 {
        return items;
    }
    let mut right = sorted(items.split_off(items.len() / 2)).into_iter().peekable();
    let mut all = Vec::new();
    for item in sorted(items) {
        while let Some(less) = right.next_if(|other| key_order(other, &item).is_lt()) {
            all.push(less);
        }
        all.push(item);
    }
    all.extend(right);
    all
}

fn slice<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let items = args.list(0)?.to_vec()?;
    let start = args.int(1)?;
    let end = args.int(2)?;
    let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    let part = range.and_then(|(start, end)| items.get(start..end));
    Ok(Val::list(
        part.ok_or_else(|| format!("cannot slice({start}, {end}) of {} items", items.len()))?.to_vec(),
    ))
}
