//! Numbers as Go's `strconv` reads them, with its errors.

use std::num::{IntErrorKind, ParseIntError};

use super::go;

pub fn atoi(text: &str) -> Result<i64, String> {
    text.parse().map_err(|error| refusal("Atoi", text, &error))
}

pub fn parse_int(text: &str) -> Result<i64, String> {
    text.parse().map_err(|error| refusal("ParseInt", text, &error))
}

pub fn parse_uint(text: &str) -> Result<u64, String> {
    // Rust reads a plus sign, and Go does not.
    let digits = if text.starts_with('+') { "+" } else { text };
    digits.parse().map_err(|error| refusal("ParseUint", text, &error))
}

/// An `int64` or a `uint64` whose prefix gives its base: `0x1f`, `0o17`, `017`, `0b1`.
pub fn parse_prefixed(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o" | "0O", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ if unsigned.starts_with('0') => (8, unsigned),
        _ => (10, unsigned),
    };
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    let value = if text.starts_with('-') { -magnitude } else { magnitude };
    (unsigned.len() == text.len() || i64::try_from(value).is_ok()).then_some(value)
}

fn refusal(function: &str, text: &str, error: &ParseIntError) -> String {
    let problem = match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => "value out of range",
        _ => "invalid syntax",
    };
    format!("strconv.{function}: parsing {}: {problem}", go::quote(text))
}

/// Also `1_000` and `0x1p4`. A number out of range is refused, unlike the word for infinity.
pub fn parse_float_literal(text: &str) -> Option<f64> {
    let text = text.to_ascii_lowercase();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let radix = if unsigned.starts_with("0x") { 16 } else { 10 };
    let mut plain = String::new();
    for (index, part) in unsigned.split('_').enumerate() {
        let is_digit = |c: char| c.is_digit(radix);
        if index > 0 && !(part.starts_with(is_digit) && (plain.ends_with(is_digit) || plain == "0x")) {
            return None;
        }
        plain += part;
    }
    let magnitude = match plain.as_bytes() {
        b"inf" | b"infinity" => f64::INFINITY,
        b"nan" if text.len() == 3 => f64::NAN,
        [b'0', b'x', ..] => hexadecimal(&plain[2..]).filter(|number| number.is_finite())?,
        [b'0'..=b'9' | b'.', ..] => go::parse_float(&plain).filter(|number| number.is_finite())?,
        _ => return None,
    };
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}

fn hexadecimal(text: &str) -> Option<f64> {
    let (mantissa, exponent) = text.split_once('p')?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut number = None;
    for digit in [whole, fraction].concat().chars() {
        number = Some(number.unwrap_or(0.0) * 16.0 + f64::from(digit.to_digit(16)?));
    }
    let exponent =
        exponent.parse::<i64>().ok()?.saturating_sub(4 * fraction.len() as i64).clamp(-2000, 2000) as i32;
    // In two steps, since the power alone may be out of range.
    Some(number? * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2))
}
