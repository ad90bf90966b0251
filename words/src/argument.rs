//! The values that a message takes.

use fluent_bundle::FluentValue;

/// Fluent's numbers are `f64`s, which would round a larger integer, such as the estimated cost of a rule.
const LARGEST_EXACT: u128 = 1 << f64::MANTISSA_DIGITS;

/// An integer selects a plural form, a `bool` the variant `[true]` or `[false]`, and a text the variant of its name.
pub trait Argument {
    fn to_fluent(&self) -> FluentValue<'_>;
}

impl Argument for str {
    fn to_fluent(&self) -> FluentValue<'_> {
        self.into()
    }
}

impl Argument for bool {
    fn to_fluent(&self) -> FluentValue<'_> {
        FluentValue::from(if *self { "true" } else { "false" })
    }
}

macro_rules! integers {
    ($($integer:ty),+) => {$(
        impl Argument for $integer {
            fn to_fluent(&self) -> FluentValue<'_> {
                let is_exact = (*self as i128).unsigned_abs() <= LARGEST_EXACT;
                if is_exact { (*self).into() } else { self.to_string().into() }
            }
        }
    )+};
}

integers!(u8, u16, u32, u64, usize, i32, i64);
