//! The parts of timestamps and durations.
//!
//! Mirrors the accessors of `Timestamp` and `Duration` in github.com/google/cel-go/common/types.

use super::convert::{SECOND, in_units};
use super::{Args, Function, function, method, zones};
use crate::cost::Cost::Unit;
use crate::declared::*;
use crate::value::{Error, Outcome, Val};
use text::strconv::atoi;
use text::time::Civil;

pub static FUNCTIONS: [Function; 2] = [
    function(
        &[
            "getFullYear",
            "getMonth",
            "getDayOfYear",
            "getDayOfMonth",
            "getDate",
            "getDayOfWeek",
            "getHours",
            "getMinutes",
            "getSeconds",
            "getMilliseconds",
        ],
        &[method(TIMESTAMP, &[], INT), method(TIMESTAMP, &[STRING], INT)],
        Unit,
        timestamp_part,
    ),
    function(
        &["getHours", "getMinutes", "getSeconds", "getMilliseconds"],
        &[method(DURATION, &[], INT)],
        Unit,
        duration_total,
    ),
];

fn timestamp_part<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let Val::Timestamp(time) = args.value(0)? else { return Err(Error::WrongArguments) };
    let offset = if args.values.len() > 1 { zone_offset(args.text(1)?, time.seconds)? } else { 0 };
    let local = Civil::from_unix(time.seconds + offset);
    Ok(Val::Int(match args.name {
        "getFullYear" => local.year,
        "getMonth" => local.month - 1,
        "getDayOfYear" => (local.to_unix() - Civil { month: 1, day: 1, ..local }.to_unix()) / 86_400,
        "getDayOfMonth" => local.day - 1,
        "getDate" => local.day,
        "getDayOfWeek" => local.weekday(),
        "getHours" => local.hour,
        "getMinutes" => local.minute,
        "getSeconds" => local.second,
        _ => (time.nanos / 1_000_000).into(),
    }))
}

fn duration_total<'a>(args: &Args<'_, 'a>) -> Outcome<'a> {
    let &Val::Duration(nanos) = args.value(0)? else { return Err(Error::WrongArguments) };
    Ok(Val::Int(match args.name {
        "getHours" => in_units(nanos, 3600 * SECOND) as i64,
        "getMinutes" => in_units(nanos, 60 * SECOND) as i64,
        "getSeconds" => in_units(nanos, SECOND) as i64,
        _ => nanos / 1_000_000,
    }))
}

/// Seconds east of UTC, in a zone such as `Europe/Paris` or `-08:00`.
fn zone_offset(zone: &str, seconds: i64) -> Result<i64, String> {
    match zone.split_once(':') {
        Some((hours, minutes)) => {
            let hours = atoi(hours)?;
            let minutes = atoi(minutes)?;
            let minutes = if zone.starts_with('-') { minutes.wrapping_neg() } else { minutes };
            Ok(hours.wrapping_mul(60).wrapping_add(minutes).wrapping_mul(60 * SECOND) / SECOND)
        }
        None if zone.is_empty() || zone == "Local" => Ok(0),
        None if zone.contains("..") || zone.starts_with(['/', '\\']) => {
            Err("time: invalid location name".into())
        }
        None if zones::is_region(zone) => Err("is a directory".into()),
        None => zones::offset(zone, seconds).ok_or_else(|| format!("unknown time zone {zone}")),
    }
}
