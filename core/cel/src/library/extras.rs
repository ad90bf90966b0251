//! What only operators and webhooks have. Kubernetes 1.34 refuses all of these in a rule.

use super::list_extensions::{flatten, in_order_of_keys, slice};
use super::lists::ordered_items;
use super::{Function, function, global, method};
use crate::cost::Cost::*;
use crate::declared::*;
use crate::extent::Extent;
use crate::value::{Error, Val};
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
        let items = ordered_items(args)?;
        Ok(in_order_of_keys(items.clone(), items))
    }),
    function(&["slice"], &[method(list_of(&A), &[INT, INT], list_of(&A))], Length, slice),
    function(&["flatten"], &[method(list_of(&list_of(&A)), &[], list_of(&A))], Length, flatten),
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
