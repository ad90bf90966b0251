//! Times as people write them, read as Go's `time.Parse` reads them, with its errors.

use std::fmt;

use super::go::quote;
use super::scan::split_digits;
use super::time::{Civil, days_in_month};

/// The start of the year 1, which is Go's zero time.
pub const FIRST_SECOND: i64 = -62_135_596_800;

pub const DATE: &str = "2006-01-02";
pub const LOCAL: &str = "2006-01-02T15:04:05";
pub const RFC3339: &str = "2006-01-02T15:04:05Z07:00";
pub const RFC3339_MICRO: &str = "2006-01-02T15:04:05.000000Z07:00";

const HOUR: &str = "15";
const MICROS: &str = ".000000";
const ZONE: &str = "Z07:00";

/// The numbers of a layout: the sign before each, its pattern, its name, and its least and greatest value.
const NUMBERS: [(&str, &str, &str, i64, i64); 6] = [
    ("", "2006", "year", 0, 9999),
    ("-", "01", "month", 1, 12),
    ("-", "02", "day", 0, 99),
    ("T", HOUR, "hour", 0, 23),
    (":", "04", "minute", 0, 59),
    (":", "05", "second", 0, 59),
];

/// It displays as RFC 3339, in its own zone and with as many decimals as it needs.
#[derive(Clone, Copy, Default)]
pub struct Timestamp {
    /// Since the Unix epoch.
    pub seconds: i64,
    pub nanos: u32,
    /// The zone in which it was written, in seconds east of UTC.
    pub offset: i32,
}

enum Problem<'a> {
    /// The rest of the text, and the part of the layout that it does not start with.
    Mismatch(&'a str, &'static str),
    OutOfRange(&'static str),
    Extra(&'a str),
}

impl Timestamp {
    /// `layout` is one of this module's.
    pub fn parse(text: &str, layout: &str) -> Result<Self, String> {
        read(text, layout).map_err(|problem| {
            let problem = match problem {
                Problem::Mismatch(rest, part) => {
                    format!(" as \"{layout}\": cannot parse {} as \"{part}\"", quote(rest))
                }
                Problem::OutOfRange(name) => format!(": {name} out of range"),
                Problem::Extra(rest) => format!(": extra text: {}", quote(rest)),
            };
            format!("parsing time {}{problem}", quote(text))
        })
    }
}

fn read<'a>(mut rest: &'a str, layout: &str) -> Result<Timestamp, Problem<'a>> {
    let mut numbers = [0; 6];
    let wanted = if layout == DATE { &NUMBERS[..3] } else { &NUMBERS };
    for (number, &(sign, pattern, name, least, greatest)) in numbers.iter_mut().zip(wanted) {
        rest = rest.strip_prefix(sign).ok_or(Problem::Mismatch(rest, sign))?;
        let width = if pattern == HOUR && split_digits(rest).0.len() == 1 { 1 } else { pattern.len() };
        (*number, rest) = digits(rest, width).ok_or(Problem::Mismatch(rest, pattern))?;
        if !(least..=greatest).contains(number) {
            return Err(Problem::OutOfRange(name));
        }
    }
    let mut nanos = 0;
    let mut offset = 0;
    let decimals = rest.strip_prefix(['.', ',']).unwrap_or_default();
    if layout == RFC3339_MICRO {
        let micros;
        (micros, rest) = digits(decimals, 6).ok_or(Problem::Mismatch(rest, MICROS))?;
        nanos = micros as u32 * 1000;
    } else if let (fraction, after) = split_digits(decimals)
        && !fraction.is_empty()
        && layout != DATE
    {
        (nanos, rest) = (format!("{fraction:0<9.9}").parse().unwrap_or(0), after);
    }
    if layout.ends_with(ZONE) {
        (offset, rest) = zone(rest)?;
    }
    let [year, month, day, hour, minute, second] = numbers;
    if !rest.is_empty() {
        return Err(Problem::Extra(rest));
    }
    if !(1..=days_in_month(year, month)).contains(&day) {
        return Err(Problem::OutOfRange("day"));
    }
    let local = Civil { year, month, day, hour, minute, second }.to_unix();
    Ok(Timestamp { seconds: local - offset, nanos, offset: offset as i32 })
}

fn zone(text: &str) -> Result<(i64, &str), Problem<'_>> {
    if let Some(rest) = text.strip_prefix('Z') {
        return Ok((0, rest));
    }
    let hours = text.strip_prefix(['+', '-']).and_then(|rest| digits(rest, 2));
    let both = hours.and_then(|(hours, rest)| Some((hours, digits(rest.strip_prefix(':')?, 2)?)));
    match both.ok_or(Problem::Mismatch(text, ZONE))? {
        (_, (61.., _)) => Err(Problem::OutOfRange("time zone offset minute")),
        (25.., _) => Err(Problem::OutOfRange("time zone offset hour")),
        (hours, (minutes, rest)) => {
            Ok(((hours * 60 + minutes) * if text.starts_with('-') { -60 } else { 60 }, rest))
        }
    }
}

/// The number in the first `width` characters, which must be digits, and the rest.
fn digits(text: &str, width: usize) -> Option<(i64, &str)> {
    Some((split_digits(text).0.get(..width)?.parse().ok()?, text.get(width..)?))
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let local = Civil::from_unix(self.seconds + i64::from(self.offset));
        let fraction = format!(".{:09}", self.nanos);
        write!(f, "{local}{}", fraction.trim_end_matches('0').trim_end_matches('.'))?;
        let minutes = self.offset.abs() / 60;
        match self.offset {
            0 => f.write_str("Z"),
            offset => {
                write!(f, "{}{:02}:{:02}", if offset < 0 { '-' } else { '+' }, minutes / 60, minutes % 60)
            }
        }
    }
}
