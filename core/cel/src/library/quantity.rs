//! Kubernetes' quantities.
//!
//! Mirrors `Quantity` in k8s.io/apiserver/pkg/cel/library.

use super::{Args, Function, function, global, method};
use crate::cost::Cost::*;
use crate::declared::*;
use crate::value::{Error, Opaque, Outcome, Val};
use text::quantity::Quantity;

pub static FUNCTIONS: [Function; 9] = [
    function(&["quantity"], &[global(&[STRING], QUANTITY)], Scan, |args| {
        Ok(Opaque::Quantity(Quantity::parse(args.text(0)?)?).into())
    }),
    function(&["isQuantity"], &[global(&[STRING], BOOL)], Scan, |args| {
        Ok(Quantity::parse(args.text(0)?).is_ok().into())
    }),
    function(&["sign"], &[global(&[QUANTITY], INT)], Unit, |args| Ok(Val::Int(quantity(args, 0)?.sign()))),
    function(&["isGreaterThan", "isLessThan"], &[method(QUANTITY, &[QUANTITY], BOOL)], Unit, compare),
    function(&["compareTo"], &[method(QUANTITY, &[QUANTITY], INT)], Unit, compare),
    function(&["asApproximateFloat"], &[method(QUANTITY, &[], DOUBLE)], Unit, |args| {
        Ok(Val::Double(quantity(args, 0)?.as_f64()))
    }),
    function(&["asInteger"], &[method(QUANTITY, &[], INT)], Unit, |args| {
        Ok(Val::Int(quantity(args, 0)?.as_int64().ok_or("cannot convert value to integer")?))
    }),
    function(&["isInteger"], &[method(QUANTITY, &[], BOOL)], Unit, |args| {
        Ok(quantity(args, 0)?.as_int64().is_some().into())
    }),
    function(
        &["add", "sub"],
        &[method(QUANTITY, &[QUANTITY], QUANTITY), method(QUANTITY, &[INT], QUANTITY)],
        Unit,
        |args| {
            let number = args.int(1).map(Quantity::from_int);
            let left = quantity(args, 0)?;
            let right = number.as_ref().or_else(|_| quantity(args, 1))?;
            Ok(Opaque::Quantity(if args.name == "add" { left.add(right) } else { left.sub(right) }).into())
        },
    ),
];

fn quantity<'r>(args: &Args<'r, '_>, index: usize) -> Result<&'r Quantity, Error> {
    if let Opaque::Quantity(quantity) = args.opaque(index)? {
        Ok(quantity)
    } else {
        Err(Error::WrongArguments)
    }
}

fn compare<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    args.comparison(quantity(args, 0)?.cmp(quantity(args, 1)?))
}
