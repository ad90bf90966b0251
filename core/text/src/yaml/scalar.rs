//! What a scalar means under YAML 1.1, as Go reads it.
//!
//! Mirrors `resolve` in go.yaml.in/yaml/v2.

use crate::{base64, go, time};

const CORE_TAGS: &str = "tag:yaml.org,2002:";

/// A scalar as it is written, with escapes and line folding undone.
pub struct Scalar {
    pub text: String,
    pub tag: Option<String>,
    /// Neither quoted nor a block.
    pub plain: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Resolved {
    Null,
    Bool(bool),
    /// Within the range of `i64` or of `u64`.
    Int(i128),
    Float(f64),
    String(String),
}

impl Scalar {
    /// The value, or why the text does not suit its tag.
    pub fn resolve(&self) -> Result<Resolved, String> {
        let string = || Resolved::String(self.text.clone());
        let tag = match self.tag.as_deref() {
            None if self.plain => return Ok(implicit(&self.text).unwrap_or_else(string)),
            tag => tag.and_then(|tag| tag.strip_prefix(CORE_TAGS)),
        };
        match tag {
            Some("binary") => match base64::decode(&self.text) {
                Ok(bytes) => Ok(Resolved::String(String::from_utf8_lossy(&bytes).into_owned())),
                Err(_) => Err("!!binary value contains invalid base64 data".into()),
            },
            Some("timestamp") if is_timestamp(&self.text) => Ok(string()),
            Some(tag @ ("null" | "bool" | "int" | "float" | "timestamp")) => {
                match implicit(&self.text).unwrap_or_else(string) {
                    Resolved::Int(int) if tag == "float" => Ok(Resolved::Float(int as f64)),
                    value if value.tag() == tag => Ok(value),
                    value => Err(format!("cannot decode !!{} `{}` as a !!{tag}", value.tag(), self.text)),
                }
            }
            _ => Ok(string()),
        }
    }

    pub(super) fn is_merge_key(&self) -> bool {
        self.text == "<<"
            && self.tag.as_ref().map_or(self.plain, |tag| tag.strip_prefix(CORE_TAGS) == Some("merge"))
    }
}

impl Resolved {
    fn tag(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::String(_) => "str",
        }
    }

    pub(super) fn into_key(self) -> Option<String> {
        match self {
            Self::Null => None,
            Self::Bool(value) => Some(value.to_string()),
            Self::Int(int) => i64::try_from(int).ok().map(|int| int.to_string()),
            Self::Float(float) => Some(match float as f32 {
                f32::INFINITY => ".inf".into(),
                f32::NEG_INFINITY => "-.inf".into(),
                single if single.is_nan() => ".nan".into(),
                // Keys keep the digits of a 32-bit float.
                single => go::float(go::parse_float(&single.to_string()).unwrap_or(float)),
            }),
            Self::String(text) => Some(text),
        }
    }
}

/// Whether `text`, written without quotes, would be taken for something other than a string.
pub fn looks_typed(text: &str) -> bool {
    implicit(text).is_some() || is_timestamp(text) || is_sexagesimal(text)
}

/// The value of a plain scalar that is not a string.
fn implicit(text: &str) -> Option<Resolved> {
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Resolved::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Resolved::Bool(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Resolved::Bool(false)
        }
        ".nan" | ".NaN" | ".NAN" => Resolved::Float(f64::NAN),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Resolved::Float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Resolved::Float(f64::NEG_INFINITY),
        _ if text.starts_with('.') => float(&text.replace('_', ""))?,
        _ if text.starts_with(|c: char| c.is_ascii_digit() || c == '+' || c == '-') => {
            let number = text.replace('_', "");
            integer(&number).or_else(|| float(&number))?
        }
        _ => return None,
    })
}

fn integer(text: &str) -> Option<Resolved> {
    crate::strconv::parse_prefixed(text).map(Resolved::Int)
}

fn float(text: &str) -> Option<Resolved> {
    go::parse_float(text).filter(|float| float.is_finite()).map(Resolved::Float)
}

/// A date, alone or with a time; the time has a zone if and only if a `T` introduces it.
fn is_timestamp(text: &str) -> bool {
    let (date, rest) = text.split_at(text.find(['T', 't', ' ']).unwrap_or(text.len()));
    let Some([year, month, day]) = fields(date, '-', [4..=4, 1..=2, 1..=2]) else { return false };
    let clock = match rest.split_at_checked(1) {
        None => Some("0:0:0"),
        Some((" ", clock)) => Some(clock.trim_start_matches(' ')),
        Some((_, zoned)) => zoned.strip_suffix('Z').or_else(|| {
            let (clock, zone) = zoned.split_once(['+', '-'])?;
            fields(zone, ':', [2..=2, 2..=2])
                .filter(|[hours, minutes]| *hours <= 24 && *minutes <= 60)
                .map(|_| clock)
        }),
    };
    let is_clock = |clock: &str| {
        let (clock, fraction) = clock.split_once(['.', ',']).unwrap_or((clock, "0"));
        let time = fields(clock, ':', [1..=2, 1..=2, 1..=2]);
        is_digits(fraction)
            && time.is_some_and(|[hour, minute, second]| hour < 24 && minute < 60 && second < 60)
    };
    (1..=12).contains(&month)
        && (1..=time::days_in_month(year, month)).contains(&day)
        && clock.is_some_and(is_clock)
}

fn fields<const N: usize>(
    text: &str,
    separator: char,
    widths: [std::ops::RangeInclusive<usize>; N],
) -> Option<[i64; N]> {
    let mut parts = text.split(separator);
    let mut numbers = [0; N];
    for (number, width) in numbers.iter_mut().zip(widths) {
        *number = parts.next().filter(|part| width.contains(&part.len()) && is_digits(part))?.parse().ok()?;
    }
    parts.next().is_none().then_some(numbers)
}

/// Base 60, such as `12:30`. Go reads it as a string, but quotes it for the sake of other readers.
fn is_sexagesimal(text: &str) -> bool {
    let is_grouped = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let Some((first, places)) = whole.split_once(':') else { return false };
    first.starts_with(|c: char| c.is_ascii_digit())
        && is_grouped(first)
        && is_grouped(fraction)
        && places
            .split(':')
            .all(|place| matches!(place.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
