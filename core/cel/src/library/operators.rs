//! Operators, `size`, and the functions of optionals.

use super::convert::{SECOND, timestamp};
use super::{Args, Function, function};
use crate::compare::{concatenate, contains, equal, order};
use crate::cost::Cost::*;
use crate::value::{Error, Outcome, Val};
use crate::view::Map;
use text::timestamp::{FIRST_SECOND, Timestamp};

const ORDERED: &str = "(bool, bool) bool; (timestamp, timestamp) bool; (duration, duration) bool; \
    (T, int) bool; (T, uint) bool; (T, double) bool for int uint double";

pub static FUNCTIONS: [Function; 27] = [
    function("_+_", "(T, T) T for bytes string", Concatenation, arithmetic),
    function("_+_", "(list(A), list(A)) list(A)", ListConcatenation, arithmetic),
    function("_+_", "(T, duration) T; (duration, T) T for duration timestamp", Unit, arithmetic),
    function("_-_", "(T, duration) T; (T, T) duration for duration timestamp", Unit, arithmetic),
    function("_+_ _-_ _*_ _/_", "(T, T) T for double int uint", Unit, arithmetic),
    function("_%_", "(T, T) T for int uint", Unit, arithmetic),
    function("-_", "(T) T for double int", Unit, negate),
    function("!_", "(bool) bool", Unit, |args| match args.value(0)? {
        Val::Bool(value) => Ok((!value).into()),
        _ => Err(Error::NoOverload),
    }),
    function("_==_", "(A, A) bool", Equality, |args| Ok(equal(args.value(0)?, args.value(1)?)?.into())),
    function("_!=_", "(A, A) bool", Comparison, |args| {
        Ok((equal(args.value(0)?, args.value(1)?) != Ok(true)).into())
    }),
    function("_<_ _<=_ _>_ _>=_", ORDERED, Unit, relation),
    function("_<_ _<=_ _>_ _>=_", "(T, T) bool for string bytes", Comparison, relation),
    function("@in", "(A, list(A)) bool", Membership, membership),
    function("@in", "(A, map(A, B)) bool", Unit, membership),
    function("size", "(T) int; T.() int for bytes list(A) map(A,B) string", Unit, |args| {
        args.value(0)?.size().map(|size| Val::Int(size as i64)).ok_or_else(|| args.unsupported())
    }),
    function("optional.of optional.ofNonZeroValue", "(A) optional(A)", Unit, |args| {
        let is_kept = args.name == "optional.of" || !is_zero(args.value(0)?);
        Ok(Val::optional(is_kept.then_some(args.value(0)?.clone())))
    }),
    function("optional.none", "() optional(A)", Unit, |_| Ok(Val::Optional(None))),
    function("hasValue", "optional(A).() bool", Unit, |args| Ok(content(args.value(0)?)?.is_some().into())),
    function("value", "optional(A).() A", Unit, |args| {
        content(args.value(0)?)?.ok_or_else(|| "optional.none() dereference".into())
    }),
    function("optional.unwrap", "(list(optional(A))) list(A)", Unit, unwrap_all),
    function("unwrapOpt", "list(optional(A)).() list(A)", Unit, unwrap_all),
    // The interpreter does the rest itself, as they don't evaluate all of their arguments.
    function("or", "optional(A).(optional(A)) optional(A)", Unit, built_in),
    function("orValue", "optional(A).(A) A", Unit, built_in),
    function("_?_:_", "(bool, A, A) A", Unit, built_in),
    function(
        "_[_]",
        "(list(A), int) A; (map(A, B), A) B; (optional(list(A)), int) optional(A); (optional(map(A, B)), A) optional(B)",
        Unit,
        built_in,
    ),
    function(
        "_[?_]",
        "(list(A), int) optional(A); (optional(list(A)), int) optional(A); \
         (map(A, B), A) optional(B); (optional(map(A, B)), A) optional(B)",
        Unit,
        built_in,
    ),
    function("cel.@mapInsert", "(map(A, B), map(A, B)) map(A, B)", Unit, built_in),
];

fn built_in<'a>(_: &Args<'_, 'a>) -> Outcome<'a> {
    Err(Error::NoOverload)
}

fn arithmetic<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let operator = args.name.as_bytes().get(1).copied().unwrap_or_default();
    let (left, right) = (args.value(0)?, args.value(1)?);
    let is_supported = match left {
        Val::Int(_) | Val::Uint(_) => true,
        Val::Double(_) => operator != b'%',
        Val::Bytes(_) | Val::List(_) => operator == b'+',
        _ => false,
    };
    calculate(left, operator, right).map_err(|error| match error {
        Error::NoOverload if !is_supported => args.unsupported(),
        error => error,
    })
}

pub fn calculate<'a>(left: &Val<'a>, operator: u8, right: &Val<'a>) -> Outcome<'a> {
    let signed = |result: i128| i64::try_from(result).map_err(|_| Error::from("integer overflow"));
    Ok(match (left, operator, right) {
        (Val::Int(i64::MIN), b'%', Val::Int(-1)) => return Err("integer overflow".into()),
        (&Val::Int(left), _, &Val::Int(right)) => {
            Val::Int(signed(integers(left.into(), operator, right.into())?)?)
        }
        (&Val::Uint(left), _, &Val::Uint(right)) => Val::Uint(
            integers(left.into(), operator, right.into())?.try_into().or(Err("unsigned integer overflow"))?,
        ),
        (Val::Double(left), b'+', Val::Double(right)) => Val::Double(left + right),
        (Val::Double(left), b'-', Val::Double(right)) => Val::Double(left - right),
        (Val::Double(left), b'*', Val::Double(right)) => Val::Double(left * right),
        (Val::Double(left), b'/', Val::Double(right)) => Val::Double(left / right),
        (Val::String(left), b'+', Val::String(right)) => [&**left, &**right].concat().into(),
        (Val::Bytes(left), b'+', Val::Bytes(right)) => Val::Bytes([&**left, &**right].concat().into()),
        (Val::List(left), b'+', Val::List(right)) => Val::List(concatenate(left, right)?),
        (&Val::Duration(left), b'+' | b'-', &Val::Duration(right)) => {
            Val::Duration(signed(integers(left.into(), operator, right.into())?)?)
        }
        (&Val::Timestamp(time), b'+' | b'-', &Val::Duration(span))
        | (&Val::Duration(span), b'+', &Val::Timestamp(time)) => {
            let (total, second) = (integers(nanos(time), operator, span.into())?, i128::from(SECOND));
            timestamp(Timestamp {
                seconds: total.div_euclid(second) as i64,
                nanos: total.rem_euclid(second) as u32,
                ..time
            })?
        }
        (&Val::Timestamp(left), b'-', &Val::Timestamp(right)) => {
            Val::Duration(signed(nanos(left) - nanos(right))?)
        }
        _ => return Err(Error::NoOverload),
    })
}

fn integers(left: i128, operator: u8, right: i128) -> Result<i128, Error> {
    match operator {
        b'+' => Ok(left + right),
        b'-' => Ok(left - right),
        b'*' => Ok(left.saturating_mul(right)),
        b'/' => left.checked_div(right).ok_or_else(|| "division by zero".into()),
        _ => left.checked_rem(right).ok_or_else(|| "modulus by zero".into()),
    }
}

fn nanos(time: Timestamp) -> i128 {
    i128::from(time.seconds) * i128::from(SECOND) + i128::from(time.nanos)
}

fn negate<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    match args.value(0)? {
        Val::Double(value) => Ok(Val::Double(-value)),
        value @ Val::Int(_) => calculate(&Val::Int(0), b'-', value),
        value @ Val::Duration(_) => calculate(&Val::Duration(0), b'-', value),
        Val::Bool(_) => Err(Error::NoOverload),
        _ => Err(args.unsupported()),
    }
}

pub fn is_ordered(value: &Val) -> bool {
    !matches!(
        value,
        Val::Null | Val::Type(_) | Val::Optional(_) | Val::List(_) | Val::Map(_) | Val::Opaque(_)
    )
}

fn relation<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    if !is_ordered(args.value(0)?) {
        return Err(args.unsupported());
    }
    let order = order(args.value(0)?, args.value(1)?)?;
    Ok(Val::Bool(match args.name {
        "_<_" => order.is_lt(),
        "_<=_" => order.is_le(),
        "_>_" => order.is_gt(),
        _ => order.is_ge(),
    }))
}

fn membership<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    match args.value(1)? {
        Val::List(list) => Ok(contains(list, args.value(0)?)?.into()),
        Val::Map(map) => Ok(map.get(args.value(0)?).transpose()?.is_some().into()),
        _ => Err(Error::NoOverload),
    }
}

fn content<'a>(optional: &Val<'a>) -> Result<Option<Val<'a>>, Error> {
    if let Val::Optional(content) = optional {
        Ok(content.as_deref().cloned())
    } else {
        Err(Error::WrongArguments)
    }
}

fn unwrap_all<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let mut values = Vec::new();
    for item in args.list(0)?.iter() {
        values.extend(content(&item?)?);
    }
    Ok(Val::list(values))
}

/// Lists and maps that have a schema are never zero.
fn is_zero(value: &Val) -> bool {
    match value {
        Val::Null | Val::Bool(false) | Val::Int(0) | Val::Uint(0) | Val::Duration(0) => true,
        Val::Double(value) => *value == 0.0,
        Val::Timestamp(time) => (time.seconds, time.nanos) == (FIRST_SECOND, 0),
        Val::List(list) if list.shape().is_some() => false,
        Val::Map(Map::Json(_, Some(_))) => false,
        _ => value.size() == Some(0),
    }
}
