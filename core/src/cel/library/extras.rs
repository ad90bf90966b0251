//! What only operators and webhooks have. Kubernetes refuses all of these in a rule.

use super::lists::ordered_items;
use super::{Args, Function, function};
use crate::cel::compare::key_order;
use crate::cel::cost::Cost::*;
use crate::cel::cost::Yields;
use crate::cel::eval::{MAX_VALUES, too_large};
use crate::cel::value::{Error, Outcome, Val};
use crate::cel::view::Entries;
use crate::text::base64;

pub static FUNCTIONS: [Function; 8] = [
    function("base64.encode", "(T) string for bytes string", Scan(Yields::Unknown), |args| {
        match args.value(0)? {
            Val::Bytes(bytes) => Ok(base64::encode(bytes).into()),
            _ => Ok(base64::encode(args.text(0)?.as_bytes()).into()),
        }
    }),
    function("base64.decode", "(string) bytes", Scan(Yields::Unknown), |args| {
        Ok(Val::Bytes(base64::decode(args.text(0)?)?.into()))
    }),
    function("merge", "map(dyn, dyn).(map(dyn, dyn)) map(dyn, dyn)", Length, |args| {
        let mut entries = entries(args, 0)?;
        let Val::Map(other) = args.value(1)? else { return Err(Error::WrongArguments) };
        other.entries().flatten().for_each(|(key, value)| _ = entries.insert(key, value));
        Ok(entries.finish())
    }),
    function("without", "map(A, B).(A) map(A, B)", Length, |args| {
        let mut entries = entries(args, 0)?;
        entries.remove(args.value(1)?);
        Ok(entries.finish())
    }),
    function("lists.range", "(int) list(int)", Length, |args| match args.int(0)? {
        count if count > MAX_VALUES as i64 => Err(too_large()),
        count => Ok(Val::list((0..count).map(Val::Int).collect())),
    }),
    function("sort", "list(A).() list(A)", Length, |args| {
        let mut sorted: Vec<Val> = Vec::new();
        for item in ordered_items(args)? {
            sorted.insert(sorted.partition_point(|earlier| key_order(earlier, &item).is_le()), item);
        }
        Ok(Val::list(sorted))
    }),
    function("slice", "list(A).(int, int) list(A)", Length, slice),
    function("flatten", "list(list(A)).() list(A)", Length, |args| {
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

fn entries<'a>(args: &Args<'_, 'a>, index: usize) -> Result<Entries<'a>, Error> {
    let Val::Map(map) = args.value(index)? else { return Err(Error::WrongArguments) };
    let mut entries = Entries::default();
    map.entries().flatten().for_each(|(key, value)| _ = entries.insert(key, value));
    Ok(entries)
}

fn slice<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let (items, start, end) = (args.list(0)?.to_vec()?, args.int(1)?, args.int(2)?);
    let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    let part = range.and_then(|(start, end)| items.get(start..end));
    Ok(Val::list(
        part.ok_or_else(|| format!("cannot slice({start}, {end}) of {} items", items.len()))?.to_vec(),
    ))
}
