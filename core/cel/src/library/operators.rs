//! Operators, `size`, and the functions of optionals.
//!
//! Mirrors `Functions` in github.com/google/cel-go/common/stdlib, and `OptionalTypes` in
//! github.com/google/cel-go/cel.

use super::convert::{SECOND, timestamp};
use super::{Args, Function, function, global, method};
use crate::compare::{concatenate, contains, equal, order};
use crate::cost::Cost::*;
use crate::declared::*;
use crate::value::{Error, Outcome, Val};
use crate::view::Map;
use text::timestamp::{FIRST_SECOND, Timestamp};

pub static FUNCTIONS: [Function; 27] = [
    function(&["_+_"], &[global(&[T, T], T)], Concatenation, arithmetic).for_each_type(&[BYTES, STRING]),
    function(&["_+_"], &[global(&[list_of(&A), list_of(&A)], list_of(&A))], ListConcatenation, arithmetic),
    function(&["_+_"], &[global(&[T, DURATION], T), global(&[DURATION, T], T)], Unit, arithmetic)
        .for_each_type(&[DURATION, TIMESTAMP]),
    function(&["_-_"], &[global(&[T, DURATION], T), global(&[T, T], DURATION)], Unit, arithmetic)
        .for_each_type(&[DURATION, TIMESTAMP]),
    function(&["_+_", "_-_", "_*_", "_/_"], &[global(&[T, T], T)], Unit, arithmetic)
        .for_each_type(&[DOUBLE, INT, UINT]),
    function(&["_%_"], &[global(&[T, T], T)], Unit, arithmetic).for_each_type(&[INT, UINT]),
    function(&["-_"], &[global(&[T], T)], Unit, negate).for_each_type(&[DOUBLE, INT]),
    function(&["!_"], &[global(&[BOOL], BOOL)], Unit, |args| match args.value(0)? {
        Val::Bool(value) => Ok((!value).into()),
        _ => Err(Error::NoOverload),
    }),
    function(&["_==_"], &[global(&[A, A], BOOL)], Equality, |args| {
        Ok(equal(args.value(0)?, args.value(1)?)?.into())
    }),
    function(&["_!=_"], &[global(&[A, A], BOOL)], Comparison, |args| {
        Ok((equal(args.value(0)?, args.value(1)?) != Ok(true)).into())
    }),
    function(
        &["_<_", "_<=_", "_>_", "_>=_"],
        &[
            global(&[BOOL, BOOL], BOOL),
            global(&[TIMESTAMP, TIMESTAMP], BOOL),
            global(&[DURATION, DURATION], BOOL),
            global(&[T, INT], BOOL),
            global(&[T, UINT], BOOL),
            global(&[T, DOUBLE], BOOL),
        ],
        Unit,
        relation,
    )
    .for_each_type(&[INT, UINT, DOUBLE]),
    function(&["_<_", "_<=_", "_>_", "_>=_"], &[global(&[T, T], BOOL)], Comparison, relation)
        .for_each_type(&[STRING, BYTES]),
    function(&["@in"], &[global(&[A, list_of(&A)], BOOL)], Membership, membership),
    function(&["@in"], &[global(&[A, map_of(&A, &B)], BOOL)], Unit, membership),
    function(&["size"], &[global(&[T], INT), method(T, &[], INT)], Unit, |args| {
        args.value(0)?.size().map(|size| Val::Int(size as i64)).ok_or_else(|| args.unsupported())
    })
    .for_each_type(&[BYTES, list_of(&A), map_of(&A, &B), STRING]),
    function(&["optional.of", "optional.ofNonZeroValue"], &[global(&[A], optional_of(&A))], Unit, |args| {
        let is_kept = args.name == "optional.of" || !is_zero(args.value(0)?);
        Ok(Val::optional(is_kept.then_some(args.value(0)?.clone())))
    }),
    function(&["optional.none"], &[global(&[], optional_of(&A))], Unit, |_| Ok(Val::Optional(None))),
    function(&["hasValue"], &[method(optional_of(&A), &[], BOOL)], Unit, |args| {
        Ok(content(args.value(0)?)?.is_some().into())
    }),
    function(&["value"], &[method(optional_of(&A), &[], A)], Unit, |args| {
        content(args.value(0)?)?.ok_or_else(|| "optional.none() dereference".into())
    }),
    function(&["optional.unwrap"], &[global(&[list_of(&optional_of(&A))], list_of(&A))], Unit, unwrap_all)
        .only_if(api::Release::has_optional_list_functions),
    function(&["unwrapOpt"], &[method(list_of(&optional_of(&A)), &[], list_of(&A))], Unit, unwrap_all)
        .only_if(api::Release::has_optional_list_functions),
    // The interpreter does the rest itself, as they don't evaluate all of their arguments.
    function(&["or"], &[method(optional_of(&A), &[optional_of(&A)], optional_of(&A))], Unit, built_in),
    function(&["orValue"], &[method(optional_of(&A), &[A], A)], Unit, built_in),
    function(&["_?_:_"], &[global(&[BOOL, A, A], A)], Unit, built_in),
    function(
        &["_[_]"],
        &[
            global(&[list_of(&A), INT], A),
            global(&[map_of(&A, &B), A], B),
            global(&[optional_of(&list_of(&A)), INT], optional_of(&A)),
            global(&[optional_of(&map_of(&A, &B)), A], optional_of(&B)),
        ],
        Unit,
        built_in,
    ),
    function(
        &["_[?_]"],
        &[
            global(&[list_of(&A), INT], optional_of(&A)),
            global(&[optional_of(&list_of(&A)), INT], optional_of(&A)),
            global(&[map_of(&A, &B), A], optional_of(&B)),
            global(&[optional_of(&map_of(&A, &B)), A], optional_of(&B)),
        ],
        Unit,
        built_in,
    ),
    function(
        &["cel.@mapInsert"],
        &[global(&[map_of(&A, &B), map_of(&A, &B)], map_of(&A, &B))],
        Unit,
        built_in,
    ),
];

fn built_in<'a>(_: &Args<'_, 'a>) -> Outcome<'a> {
    Err(Error::NoOverload)
}

fn arithmetic<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let operator = args.name.as_bytes().get(1).copied().unwrap_or_default();
    let left = args.value(0)?;
    let right = args.value(1)?;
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
            let total = integers(nanos(time), operator, span.into())?;
            let second = i128::from(SECOND);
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
