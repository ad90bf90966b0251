//! Conversions between types.
//!
//! Mirrors the `ConvertToType` methods in github.com/google/cel-go/common/types.

use super::{Args, Function, function, global};
use crate::cost::Cost::*;
use crate::cost::Yields;
use crate::declared::*;
use crate::value::{Error, Opaque, Outcome, Val};
use text::timestamp::{FIRST_SECOND, RFC3339, Timestamp};
use text::{duration, go, strconv};

pub const INVALID_UTF8: &str = "invalid UTF-8 in bytes, cannot convert to string";
pub const SECOND: i64 = 1_000_000_000;
/// The end of the year 9999.
const LAST_SECOND: i64 = 253_402_300_799;

pub static FUNCTIONS: [Function; 13] = [
    function(&["type"], &[global(&[A], type_of(&A))], Unit, |args| Ok(Val::Type(args.value(0)?.type_name()))),
    function(&["dyn"], &[global(&[A], DYN)], Identity, |args| args.value(0).cloned()),
    function(&["bool"], &[global(&[T], BOOL)], Unit, to_bool).for_each_type(&[BOOL, STRING]),
    function(&["bytes"], &[global(&[BYTES], BYTES)], Unit, to_bytes),
    function(&["bytes"], &[global(&[STRING], BYTES)], Transform(Yields::Encoded), to_bytes),
    function(&["double"], &[global(&[T], DOUBLE)], Unit, to_double)
        .for_each_type(&[DOUBLE, INT, STRING, UINT]),
    function(&["duration"], &[global(&[T], DURATION)], Unit, to_duration)
        .for_each_type(&[DURATION, INT, STRING])
        .only_if(|release| !release.has_cel_go_29()),
    function(&["duration"], &[global(&[T], DURATION)], Unit, to_duration)
        .for_each_type(&[DURATION, STRING])
        .only_if(api::Release::has_cel_go_29),
    function(&["int"], &[global(&[T], INT)], Unit, to_int)
        .for_each_type(&[INT, DOUBLE, DURATION, STRING, TIMESTAMP, UINT]),
    function(&["string"], &[global(&[T], STRING)], Unit, to_string)
        .for_each_type(&[STRING, BOOL, DOUBLE, DURATION, INT, TIMESTAMP, UINT, IP, CIDR]),
    function(&["string"], &[global(&[BYTES], STRING)], Transform(Yields::Decoded), to_string),
    function(&["timestamp"], &[global(&[T], TIMESTAMP)], Unit, to_timestamp)
        .for_each_type(&[TIMESTAMP, INT, STRING]),
    function(&["uint"], &[global(&[T], UINT)], Unit, to_uint).for_each_type(&[UINT, DOUBLE, INT, STRING]),
];

fn unconvertible(value: &Val, to: &str) -> Error {
    format!("type conversion error from '{}' to '{to}'", value.type_name()).into()
}

fn to_bool<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    match args.value(0)? {
        same @ Val::Bool(_) => Ok(same.clone()),
        value => go::parse_bool(args.text(0)?).map(Val::Bool).ok_or_else(|| unconvertible(value, "bool")),
    }
}

fn to_bytes<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    match args.value(0)? {
        same @ Val::Bytes(_) => Ok(same.clone()),
        _ => Ok(Val::Bytes(args.text(0)?.as_bytes().into())),
    }
}

fn to_double<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    Ok(Val::Double(match args.value(0)? {
        Val::Double(number) => *number,
        Val::Int(number) => *number as f64,
        Val::Uint(number) => *number as f64,
        value => strconv::parse_float_literal(args.text(0)?).ok_or_else(|| unconvertible(value, "double"))?,
    }))
}

fn to_duration<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let nanos = match args.value(0)? {
        Val::Duration(nanos) => Some(*nanos),
        Val::Int(_) if args.release.has_cel_go_29() => return Err(Error::WrongArguments),
        // Declared, but not implemented, on a cluster too.
        Val::Int(_) => None,
        _ => duration::parse(args.text(0)?).ok(),
    };
    nanos.map(Val::Duration).ok_or(unconvertible(args.value(0)?, "google.protobuf.Duration"))
}

fn to_int<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let number = match args.value(0)? {
        Val::Int(number) | Val::Duration(number) => Some(*number),
        Val::Uint(number) => i64::try_from(*number).ok(),
        Val::Double(number) => (number.abs() < i64::MAX as f64).then_some(*number as i64),
        Val::Timestamp(time) => Some(time.seconds),
        value => Some(args.text(0)?.parse().map_err(|_| unconvertible(value, "int"))?),
    };
    number.map(Val::Int).ok_or_else(|| "integer overflow".into())
}

fn to_uint<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let number = match args.value(0)? {
        Val::Uint(number) => Some(*number),
        Val::Int(number) => u64::try_from(*number).ok(),
        Val::Double(number) => (0.0..u64::MAX as f64).contains(number).then_some(*number as u64),
        value => Some(strconv::parse_uint(args.text(0)?).map_err(|_| unconvertible(value, "uint"))?),
    };
    number.map(Val::Uint).ok_or_else(|| "unsigned integer overflow".into())
}

fn to_string<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    match args.value(0)? {
        same @ Val::String(_) => Ok(same.clone()),
        Val::Bytes(bytes) if str::from_utf8(bytes).is_err() => Err(INVALID_UTF8.into()),
        value if super::operators::is_ordered(value) => Ok(value.to_string().into()),
        value if matches!(args.opaque(0)?, Opaque::Ip(_) | Opaque::Cidr(_)) => Ok(value.to_string().into()),
        _ => Err(Error::WrongArguments),
    }
}

fn to_timestamp<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    timestamp(match args.value(0)? {
        Val::Timestamp(time) => *time,
        Val::Int(seconds) => Timestamp { seconds: *seconds, nanos: 0, offset: 0 },
        value => Timestamp::parse(args.text(0)?, RFC3339)
            .map_err(|_| unconvertible(value, "google.protobuf.Timestamp"))?,
    })
}

pub fn timestamp<'a>(time: Timestamp) -> Outcome<'a> {
    if (FIRST_SECOND..=LAST_SECOND).contains(&time.seconds) {
        Ok(Val::Timestamp(time))
    } else {
        Err("timestamp overflow".into())
    }
}

/// A duration in hours, minutes or seconds, rounded as Go rounds it.
pub fn in_units(nanos: i64, unit: i64) -> f64 {
    (nanos / unit) as f64 + (nanos % unit) as f64 / unit as f64
}
