//! Kubernetes' quantities.

use super::{Args, Function, function};
use crate::cost::Cost::*;
use crate::value::{Error, Opaque, Outcome, Val};
use text::quantity::Quantity;

pub static FUNCTIONS: [Function; 9] = [
    function("quantity", "(string) kubernetes.Quantity", Scan, |args| {
        Ok(Opaque::Quantity(Quantity::parse(args.text(0)?)?).into())
    }),
    function("isQuantity", "(string) bool", Scan, |args| Ok(Quantity::parse(args.text(0)?).is_ok().into())),
    function("sign", "(kubernetes.Quantity) int", Unit, |args| Ok(Val::Int(quantity(args, 0)?.sign()))),
    function("isGreaterThan isLessThan", "T.(T) bool for kubernetes.Quantity", Unit, compare),
    function("compareTo", "T.(T) int for kubernetes.Quantity", Unit, compare),
    function("asApproximateFloat", "kubernetes.Quantity.() double", Unit, |args| {
        Ok(Val::Double(quantity(args, 0)?.as_f64()))
    }),
    function("asInteger", "kubernetes.Quantity.() int", Unit, |args| {
        Ok(Val::Int(quantity(args, 0)?.as_int64().ok_or("cannot convert value to integer")?))
    }),
    function("isInteger", "kubernetes.Quantity.() bool", Unit, |args| {
        Ok(quantity(args, 0)?.as_int64().is_some().into())
    }),
    function("add sub", "T.(T) T; T.(int) T for kubernetes.Quantity", Unit, |args| {
        let number = args.int(1).map(Quantity::from_int);
        let (left, right) = (quantity(args, 0)?, number.as_ref().or_else(|_| quantity(args, 1))?);
        Ok(Opaque::Quantity(if args.name == "add" { left.add(right) } else { left.sub(right) }).into())
    }),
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
