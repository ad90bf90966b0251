//! Resource quantities such as `500m` and `1.5Gi`, with Kubernetes' rounding and canonical form.
//!
//! Mirrors `ParseQuantity` and `Quantity.CanonicalizeBytes` in k8s.io/apimachinery/pkg/api/resource.

use std::cmp::Ordering;
use std::fmt;

use super::scan::{is_digits, split_digits, split_while};

const BAD_FORM: &str =
    "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
const BAD_NUMBER: &str = "unable to parse numeric part of quantity";
const BAD_SUFFIX: &str = "unable to parse quantity's suffix";

/// From 10⁻⁹, in steps of 10³.
const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const NANO: i64 = -9;
/// The digits that are kept: they leave room for a sum in 128 bits.
const PRECISION: usize = 37;

/// The number `digits` × 10^`exponent`. Quantities are equal if their numbers are.
#[derive(Clone, Debug, Default)]
pub struct Quantity {
    digits: i128,
    exponent: i64,
    format: Format,
    /// Kubernetes holds this one as a big decimal, and then never calls it an integer.
    big: bool,
    /// The text as given, where Kubernetes takes it for canonical.
    spelling: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Format {
    #[default]
    Decimal,
    Binary,
    Exponent,
}

impl Quantity {
    /// The error is Kubernetes' message.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (whole, rest) = split_digits(unsigned);
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let power = split_while(suffix, |c| "eEinumkKMGTP".contains(c)).1;
        if text.is_empty() || !is_digits(power.strip_prefix(['+', '-']).unwrap_or(power)) {
            return Err(BAD_FORM);
        }
        let (format, power) = read_suffix(suffix).ok_or(BAD_SUFFIX)?;
        let no_digits = whole.is_empty() && fraction.is_empty();
        let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty()).unwrap_or("0");
        let written = format!("{whole}{fraction}");
        let (bits, exponent) = if format == Format::Binary { (power, 0) } else { (0, power) };
        let exponent = exponent - fraction.len() as i64;

        let big = match format {
            Format::Binary => !fraction.is_empty() || whole.len() as i64 + bits * 3 / 10 > 14,
            _ => written.len() > 18 || exponent < NANO,
        };
        if big && no_digits {
            return Err(BAD_NUMBER);
        }
        let (digits, exponent) = round_up(&doubled(&written, bits), exponent);
        let canonical = match format {
            Format::Binary => (digits >> bits) % 8 != 0,
            _ => exponent % 3 == 0 && !written.ends_with("000") && !written.starts_with('0'),
        };
        let spelling = (canonical && !big).then(|| text.into());
        let mut quantity = Self { digits, exponent, format, big, spelling };
        if format == Format::Binary && quantity > Self::from_int(i64::MAX) {
            (quantity.digits, quantity.exponent) = (i64::MAX.into(), 0);
        } else if big && let Some(digits) = quantity.digits_at(NANO) {
            (quantity.digits, quantity.exponent) = (digits, NANO);
        }
        Ok(if text.starts_with('-') { Self { digits: -quantity.digits, ..quantity } } else { quantity })
    }

    pub fn from_int(value: i64) -> Self {
        Self { digits: value.into(), ..Self::default() }
    }

    /// -1, 0 or 1.
    pub fn sign(&self) -> i64 {
        self.digits.signum() as i64
    }

    /// Kubernetes' `AsInt64`, which looks at the representation: `1000m` and `1.5Gi` give `None`.
    pub fn as_int64(&self) -> Option<i64> {
        if self.big { None } else { self.digits_at(0)?.try_into().ok() }
    }

    /// Kubernetes' `AsApproximateFloat64`.
    pub fn as_f64(&self) -> f64 {
        let power = super::go::parse_float(&format!("1e{}", self.exponent.abs())).unwrap_or(f64::INFINITY);
        self.digits as f64 * if self.exponent < 0 { 1.0 / power } else { power }
    }

    /// The sum, in the format of `self` unless that is zero.
    pub fn add(&self, other: &Self) -> Self {
        let format = if self.digits == 0 { other.format } else { self.format };
        let (coarse, fine) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let (digits, exponent) = match coarse.digits_at(fine.exponent) {
            _ if other.digits == 0 => (self.digits, self.exponent),
            _ if self.digits == 0 => (other.digits, other.exponent),
            Some(digits) => (digits.saturating_add(fine.digits), fine.exponent),
            None => (coarse.digits, coarse.exponent),
        };
        let big = self.big || other.big || i64::try_from(digits).is_err();
        Self { digits, exponent, format, big, spelling: None }
    }

    pub fn sub(&self, other: &Self) -> Self {
        self.add(&Self { digits: other.digits.saturating_neg(), ..other.clone() })
    }

    /// Rounded away from zero to a thousandth, as the amounts of a container are.
    pub fn to_milli(&self) -> Self {
        let finer = u32::try_from(-3 - self.exponent).ok().and_then(|places| 10_i128.checked_pow(places));
        match finer.filter(|divisor| self.digits % divisor != 0) {
            Some(divisor) => Self {
                digits: self.digits / divisor + self.digits.signum(),
                exponent: -3,
                spelling: None,
                ..*self
            },
            None => self.clone(),
        }
    }

    /// The digits for a finer exponent, if they fit.
    fn digits_at(&self, exponent: i64) -> Option<i128> {
        let shift = u32::try_from(self.exponent - exponent).ok()?;
        if self.digits == 0 { Some(0) } else { self.digits.checked_mul(10_i128.checked_pow(shift)?) }
    }
}

/// The format, and the power of two or of ten.
fn read_suffix(suffix: &str) -> Option<(Format, i64)> {
    let position = |table: &[&str]| table.iter().position(|known| *known == suffix).map(|at| at as i64);
    (position(&DECIMAL_SUFFIXES).map(|at| (Format::Decimal, NANO + at * 3)))
        .or_else(|| position(&BINARY_SUFFIXES).map(|at| (Format::Binary, at * 10)))
        .or_else(|| {
            Some((Format::Exponent, (suffix.strip_prefix(['e', 'E'])?.parse::<i64>().ok()? as i32).into()))
        })
}

/// The decimal digits of `written` × 2^`bits`, least significant first.
fn doubled(written: &str, bits: i64) -> Vec<u8> {
    let mut carry = 0_u128;
    let mut input = written.trim_start_matches('0').bytes().rev();
    let mut digits = Vec::new();
    loop {
        match input.next() {
            Some(digit) => carry += u128::from(digit - b'0') << bits,
            None if carry == 0 => return digits,
            None => {}
        }
        digits.push((carry % 10) as u8);
        carry /= 10;
    }
}

/// Drops the digits that are finer than a billionth or than our precision, rounding away from zero.
fn round_up(digits: &[u8], exponent: i64) -> (i128, i64) {
    let excess = (NANO - exponent).max(digits.len().saturating_sub(PRECISION) as i64).max(0);
    let (dropped, kept) =
        digits.split_at(usize::try_from(excess).map_or(digits.len(), |n| n.min(digits.len())));
    let value = kept.iter().rev().fold(0, |value, digit| value * 10 + i128::from(*digit));
    (value + i128::from(dropped.iter().any(|digit| *digit != 0)), exponent + excess)
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(spelling) = &self.spelling {
            return f.write_str(spelling);
        }
        if self.digits == 0 {
            return f.write_str("0");
        }
        let mut digits = self.digits;
        let mut exponent = self.exponent;
        while digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        let whole = Self { digits, exponent, ..Self::default() }.digits_at(0);
        if let Some(mut whole) =
            whole.filter(|whole| self.format == Format::Binary && whole.unsigned_abs() >= 1024)
        {
            let mut step = 0;
            while whole % 1024 == 0 {
                (whole, step) = (whole / 1024, step + 1);
            }
            return write!(f, "{whole}{}", BINARY_SUFFIXES.get(step).unwrap_or(&""));
        }
        let zeros = exponent.rem_euclid(3);
        write!(f, "{digits}{}", "0".repeat(zeros as usize))?;
        match (self.format, exponent - zeros) {
            (_, 0) => Ok(()),
            (Format::Exponent, exponent) => write!(f, "e{exponent}"),
            (_, exponent) => {
                f.write_str(DECIMAL_SUFFIXES.get(((exponent - NANO) / 3) as usize).unwrap_or(&""))
            }
        }
    }
}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        match (self.digits_at(exponent), other.digits_at(exponent)) {
            (Some(own), Some(theirs)) => own.cmp(&theirs),
            (None, _) => self.digits.cmp(&0),
            (_, None) => 0.cmp(&other.digits),
        }
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Quantity {}

#[cfg(test)]
mod tests {
    use super::*;

    fn quantity(text: &str) -> Quantity {
        Quantity::parse(text).unwrap()
    }

    #[test]
    fn canonical_forms() {
        for (text, canonical) in [
            ("0.5", "500m"),
            ("1000m", "1"),
            ("1.5Gi", "1536Mi"),
            ("1024Mi", "1Gi"),
            ("0.5Ki", "512"),
            ("12e6", "12e6"),
            ("1e4", "10e3"),
            ("2000", "2k"),
            ("0.0000000001", "1n"),
            ("-1.5", "-1500m"),
            ("9Ei", "9223372036854775807"),
        ] {
            assert_eq!(quantity(text).to_string(), canonical, "{text}");
        }
    }

    #[test]
    fn refusals() {
        for (text, error) in [("", BAD_FORM), ("1GB", BAD_FORM), ("1.2.3", BAD_FORM), ("1K", BAD_SUFFIX)] {
            assert_eq!(Quantity::parse(text), Err(error), "{text}");
        }
    }

    #[test]
    fn arithmetic() {
        assert_eq!(quantity("1Gi").add(&quantity("512Mi")).to_string(), "1536Mi");
        assert_eq!(quantity("1").sub(&quantity("250m")).to_string(), "750m");
        assert!(quantity("1Gi") > quantity("1G") && quantity("1e100") > quantity("1n"));
        assert_eq!((quantity("2k").as_int64(), quantity("1000m").as_int64()), (Some(2000), None));
    }
}
