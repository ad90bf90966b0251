//! Conversions between types.

use super::{Args, Function, function};
use crate::cel::cost::Cost::*;
use crate::cel::cost::Yields;
use crate::cel::value::{Error, Opaque, Outcome, Timestamp, Val};
use crate::text::time::{self, Civil};
use crate::text::{duration, go};

pub const SECOND: i64 = 1_000_000_000;
/// The start of the year 1.
pub const FIRST_SECOND: i64 = -62_135_596_800;
/// The end of the year 9999.
const LAST_SECOND: i64 = 253_402_300_799;

pub static FUNCTIONS: [Function; 12] = [
    function("type", "(A) type(A)", Unit, |args| Ok(Val::Type(args.value(0)?.type_name()))),
    function("dyn", "(A) dyn", Identity, |args| args.value(0).cloned()),
    function("bool", "(T) bool for bool string", Unit, to_bool),
    function("bytes", "(bytes) bytes", Unit, to_bytes),
    function("bytes", "(string) bytes", Scan(Yields::Encoded), to_bytes),
    function("double", "(T) double for double int string uint", Unit, to_double),
    function("duration", "(T) duration for duration int string", Unit, to_duration),
    function("int", "(T) int for int double duration string timestamp uint", Unit, to_int),
    function(
        "string",
        "(T) string for string bool double duration int timestamp uint net.IP net.CIDR",
        Unit,
        to_string,
    ),
    function("string", "(bytes) string", Scan(Yields::Decoded), to_string),
    function("timestamp", "(T) timestamp for timestamp int string", Unit, to_timestamp),
    function("uint", "(T) uint for uint double int string", Unit, to_uint),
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
        value => {
            let text = args.text(0)?;
            // A number out of range is refused, unlike the word for infinity; NaN takes no sign.
            let is_meant = |number: &f64| match number.is_nan() {
                true => text.len() == 3,
                false => number.is_finite() || !text.contains(|c: char| c.is_ascii_digit()),
            };
            go::parse_float(text).filter(is_meant).ok_or_else(|| unconvertible(value, "double"))?
        }
    }))
}

fn to_duration<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let nanos = match args.value(0)? {
        Val::Duration(nanos) => Some(*nanos),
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
        value => {
            let text = args.text(0)?;
            Some(
                text.parse()
                    .ok()
                    .filter(|_| !text.starts_with('+'))
                    .ok_or_else(|| unconvertible(value, "uint"))?,
            )
        }
    };
    number.map(Val::Uint).ok_or_else(|| "unsigned integer overflow".into())
}

fn to_string<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    match args.value(0)? {
        same @ Val::String(_) => Ok(same.clone()),
        Val::Bytes(bytes) if str::from_utf8(bytes).is_err() => {
            Err("invalid UTF-8 in bytes, cannot convert to string".into())
        }
        value if super::operators::is_ordered(value) => Ok(value.to_string().into()),
        value if matches!(args.opaque(0)?, Opaque::Ip(_) | Opaque::Cidr(_)) => Ok(value.to_string().into()),
        _ => Err(Error::WrongArguments),
    }
}

fn to_timestamp<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    timestamp(match args.value(0)? {
        Val::Timestamp(time) => *time,
        Val::Int(seconds) => Timestamp { seconds: *seconds, nanos: 0, offset: 0 },
        value => Timestamp::parse(args.text(0)?)
            .ok_or_else(|| unconvertible(value, "google.protobuf.Timestamp"))?,
    })
}

impl Timestamp {
    /// Reads RFC 3339.
    pub fn parse(text: &str) -> Option<Self> {
        let (seconds, nanos) = time::parse_rfc3339(text)?;
        let (local, _) = time::parse_rfc3339(&[text.get(..19)?, "Z"].concat())?;
        Some(Self { seconds, nanos, offset: (local - seconds) as i32 })
    }
}

pub fn timestamp<'a>(time: Timestamp) -> Outcome<'a> {
    if (FIRST_SECOND..=LAST_SECOND).contains(&time.seconds) {
        Ok(Val::Timestamp(time))
    } else {
        Err("timestamp overflow".into())
    }
}

pub fn timestamp_text(time: Timestamp) -> String {
    let fraction = format!(".{:09}", time.nanos);
    let minutes = time.offset.abs() / 60;
    let zone = match time.offset {
        0 => "Z".to_owned(),
        offset => format!("{}{:02}:{:02}", if offset < 0 { '-' } else { '+' }, minutes / 60, minutes % 60),
    };
    let local = Civil::from_unix(time.seconds + i64::from(time.offset));
    format!("{local}{}{zone}", fraction.trim_end_matches('0').trim_end_matches('.'))
}

/// A duration in hours, minutes or seconds, rounded as Go rounds it.
pub fn in_units(nanos: i64, unit: i64) -> f64 {
    (nanos / unit) as f64 + (nanos % unit) as f64 / unit as f64
}
