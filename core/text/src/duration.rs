//! Durations as Go writes them: `90s`, `1h30m`, `-1.5ms`.
//!
//! Mirrors `ParseDuration` and `Duration.String` in time.

use super::go;
use super::scan::{split_digits, split_while};

/// Nanoseconds, or Go's complaint.
pub fn parse(text: &str) -> Result<i64, String> {
    let complain = |problem: &str| format!("time: {problem} duration {}", go::quote(text));
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Ok(0);
    }
    let mut total: i128 = 0;
    loop {
        let (whole, after) = split_digits(rest);
        let (fraction, after) = after.strip_prefix('.').map_or(("", after), split_digits);
        if whole.is_empty() && fraction.is_empty() {
            return Err(complain("invalid"));
        }
        let unit;
        (unit, rest) = split_while(after, |c| c != '.' && !c.is_ascii_digit());
        let unit: i64 = match unit {
            "ns" => 1,
            "us" | "µs" | "μs" => 1_000,
            "ms" => 1_000_000,
            "s" => 1_000_000_000,
            "m" => 60_000_000_000,
            "h" => 3_600_000_000_000,
            "" => return Err(complain("missing unit in")),
            unknown => return Err(complain(&format!("unknown unit {} in", go::quote(unknown)))),
        };
        let whole =
            if whole.is_empty() { 0 } else { whole.parse::<u64>().map_err(|_| complain("invalid"))? };
        let fraction = fraction.get(..18).unwrap_or(fraction);
        let share =
            go::parse_float(fraction).unwrap_or(0.0) * (unit as f64 / 10_f64.powi(fraction.len() as i32));
        total += i128::from(whole) * i128::from(unit) + i128::from(share as i64);
        let signed = i64::try_from(if text.starts_with('-') { -total } else { total })
            .map_err(|_| complain("invalid"))?;
        if rest.is_empty() {
            return Ok(signed);
        }
    }
}

#[test]
fn reads_as_go_does() {
    assert_eq!(parse("1h30m"), Ok(5_400_000_000_000));
    assert_eq!(parse("-1.5ms"), Ok(-1_500_000));
    assert_eq!(parse("5"), Err(r#"time: missing unit in duration "5""#.into()));
    assert_eq!(parse("1d"), Err(r#"time: unknown unit "d" in duration "1d""#.into()));
    assert_eq!(parse("2562048h"), Err(r#"time: invalid duration "2562048h""#.into()));
}
