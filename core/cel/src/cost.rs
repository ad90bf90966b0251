//! How functions are charged for, and the charge for a call that has been made.
//!
//! Mirrors `costTracker.costCall` in github.com/google/cel-go/interpreter, and `CostEstimator.CallCost` in
//! k8s.io/apiserver/pkg/cel/library.

use super::value::{Opaque, Outcome, Val};

pub const LIST_LITERAL: u64 = 10;
pub const MAP_LITERAL: u64 = 30;
pub const MESSAGE_LITERAL: u64 = 40;
pub const AUTHORIZATION: u64 = 350_000;
pub const PER_CHARACTER: f64 = 0.1;
const PER_PATTERN_CHARACTER: f64 = 0.25;

/// The formula for a function. `estimate` has each one's counterpart for sizes that are not known yet.
#[derive(Clone, Copy, PartialEq)]
pub enum Cost {
    Unit,
    /// `dyn`: a unit, and the result is as large as the argument.
    Identity,
    Authorization,
    /// The shorter side's length.
    Comparison,
    /// The same, but for the values of libraries.
    Equality,
    Concatenation,
    ListConcatenation,
    /// The length of the list after `in`.
    Membership,
    /// The first argument's length.
    Scan,
    /// The same, with a result whose size follows from it.
    Transform(Yields),
    TwoScans,
    /// Estimated by the prefix or suffix, but charged by the string.
    Affix,
    /// Estimated and charged by the prefix or suffix.
    ShortAffix,
    Contains,
    Matches,
    Find,
    Replace,
    Split,
    Join,
    /// Every item of a list, or every byte of a string.
    Traversal,
    /// Each pair of items of two lists, so many times.
    Pairs(u8),
    /// Comparing addresses, at this price, and parsing the argument if it is a string.
    Network(u8),
    Validate,
    Selector,
    /// The length of the list that is read or built. Only the extended environment has these.
    Length,
    /// A new list, and the work on its items.
    Builds(Building),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Building {
    Slice,
    Range,
    Reverse,
    Flatten,
    Distinct,
    Sort,
    SortTexts,
}

impl Building {
    pub const BASE: u64 = LIST_LITERAL + 1;

    /// What comparing each item with each costs, a pair.
    pub fn per_pair(of_texts: bool) -> f64 {
        if of_texts { 2.0 + PER_CHARACTER } else { 2.0 }
    }

    fn of_call(self, args: &[Val], result: &Outcome) -> u64 {
        let (count, factor) = match (self, args) {
            (Self::Flatten, [list, Val::Int(depth)]) => (size(list), *depth as f64),
            (Self::Flatten, [list]) => (size(list), 1.0),
            (Self::Distinct | Self::Sort | Self::SortTexts, [.., Val::List(keys)]) => {
                let of_texts = matches!(keys.get(0), Some(Ok(Val::String(_) | Val::Bytes(_))));
                ((keys.len() as u64).saturating_pow(2), Self::per_pair(of_texts))
            }
            _ => (result.as_ref().map_or(1, size), 1.0),
        };
        ((count as f64 * factor) as u64).saturating_add(Self::BASE)
    }
}

/// How long a function's result is, given its first argument.
#[derive(Clone, Copy, PartialEq)]
pub enum Yields {
    Same,
    Encoded,
    Decoded,
    Quoted,
}

impl Cost {
    pub fn of_call(self, args: &[Val], result: &Outcome) -> u64 {
        let length = |index: usize| args.get(index).map_or(1, size);
        let result_length = || result.as_ref().map_or(1, size);
        match self {
            Self::Unit | Self::Identity | Self::ListConcatenation => 1,
            Self::Authorization => AUTHORIZATION,
            Self::Comparison | Self::Equality => scaled(length(0).min(length(1)), PER_CHARACTER),
            Self::Concatenation => scaled(length(0) + length(1), PER_CHARACTER),
            Self::Membership => length(1),
            Self::Scan | Self::Transform(_) | Self::Affix => scaled(length(0), PER_CHARACTER),
            Self::ShortAffix => scaled(length(1), PER_CHARACTER),
            Self::TwoScans | Self::Replace | Self::Split => scaled(length(0) * 2, PER_CHARACTER),
            Self::Contains => scaled(length(0), PER_CHARACTER) * scaled(length(1), PER_CHARACTER),
            Self::Matches | Self::Find => matching(length(0), length(1)),
            Self::Join => scaled(result_length() * 2, PER_CHARACTER),
            Self::Traversal => args.first().map_or(0, traversal),
            Self::Pairs(times) => 1 + length(0) * length(1) * u64::from(times),
            Self::Network(estimated) => {
                let prefix = match args.first().and_then(Val::as_opaque) {
                    Some(Opaque::Cidr(cidr)) => u64::from(cidr.bits).div_ceil(8),
                    _ => 1,
                };
                let masking = if estimated > 4 { scaled(prefix, PER_CHARACTER) + 1 } else { 0 };
                let parsing = args.get(1).and_then(Val::size).map_or(0, |size| scaled(size, PER_CHARACTER));
                scaled(prefix * 2, PER_CHARACTER) + masking + parsing
            }
            Self::Validate => match args.first().and_then(Val::as_opaque) {
                Some(Opaque::Format(format)) => matching(length(1), format.pattern_length),
                _ => 1,
            },
            Self::Selector => selector(length(1)),
            Self::Length => LIST_LITERAL + length(0).max(result_length()),
            Self::Builds(building) => building.of_call(args, result),
        }
    }
}

/// Rounds up. The product is a float, as on a cluster, where it can land just above a whole number.
pub fn scaled(size: u64, factor: f64) -> u64 {
    (size as f64 * factor).ceil() as u64
}

pub fn matching(text: u64, pattern: u64) -> u64 {
    scaled(text.saturating_add(1), PER_CHARACTER).saturating_mul(scaled(pattern, PER_PATTERN_CHARACTER))
}

pub fn selector(length: u64) -> u64 {
    scaled(length.div_ceil(2), 50.0).saturating_add(LIST_LITERAL + scaled(length, PER_CHARACTER))
}

fn size(value: &Val) -> u64 {
    match (value, value.as_opaque()) {
        (Val::Optional(Some(inner)), _) => size(inner),
        (_, Some(Opaque::Pattern(_, length))) => *length,
        _ => value.size().unwrap_or(1),
    }
}

fn traversal(value: &Val) -> u64 {
    match value {
        Val::String(text) => (text.len() as f64 * PER_CHARACTER) as u64,
        Val::Bytes(bytes) => (bytes.len() as f64 * PER_CHARACTER) as u64,
        Val::List(list) => list.iter().map(|item| item.map_or(1, |item| traversal(&item))).sum(),
        Val::Map(map) => {
            map.entries().flatten().map(|(key, value)| traversal(&key) + traversal(&value)).sum()
        }
        _ => 1,
    }
}
