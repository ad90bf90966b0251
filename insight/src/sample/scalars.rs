//! Strings and numbers that fit a node's keywords.

use serde_json::Value;

use super::clues::Clues;
use schema::{Schema, Type};
use text::json;
use text::regex::Regex;

pub const WORD: &str = "example";
const MAX_LENGTH: usize = 1_000;
/// What the functions of Kubernetes' CEL libraries accept, and what patterns often ask for.
const COMMON_STRINGS: [&str; 14] = [
    WORD,
    "example.com",
    "https://example.com",
    "https://example.com/example",
    "192.0.2.1",
    "192.0.2.0/24",
    "2001:db8::1",
    "2001:db8::/64",
    "/example",
    "example.com/example",
    "1h",
    "1Gi",
    "1",
    "1.0.0",
];

/// The values of the node's `enum`, be that inside an `allOf`.
pub fn choices(node: &Schema) -> &[Value] {
    let mut enumerations = std::iter::once(node).chain(&node.all_of).map(|node| &node.enumeration);
    enumerations.find(|values| !values.is_empty()).map_or(&[], Vec::as_slice)
}

pub fn string(node: &Schema, variant: usize) -> String {
    let (least, most) = lengths(node);
    let mut plain = match (node.known_format, variant) {
        (Some(format), _) => format.example().into(),
        (None, 0) => WORD.chars().cycle().take(least.max(WORD.len()).min(most)).collect(),
        (None, _) => format!("v{variant}"),
    };
    plain.extend(std::iter::repeat_n('x', least.saturating_sub(plain.len())));
    let Some(Ok(regex)) = node.pattern.as_ref().map(|pattern| &pattern.regex) else { return plain };
    let fits = |text: &String| (least..=most).contains(&text.chars().count()) && regex.is_match(text);
    if fits(&plain) {
        return plain;
    }
    matches_of(regex, least, variant).find(fits).unwrap_or(plain)
}

pub fn number(node: &Schema, variant: usize) -> Value {
    let low = node.minimum.unwrap_or(f64::MIN);
    let high = node.maximum.unwrap_or(f64::MAX);
    let step = node.multiple_of.filter(|step| *step > 0.0).unwrap_or(1.0);
    let near = (1.0_f64.max(low).min(high) / step).ceil() * step;
    let fits = |value: &f64| {
        (low..=high).contains(value)
            && !(node.exclusive_minimum && *value == low)
            && !(node.exclusive_maximum && *value == high)
    };
    let candidates = [near + variant as f64 * step, near + step, near - step, low.midpoint(high)];
    settled(candidates.into_iter().find(fits).unwrap_or(near))
}

/// The values worth trying in place of one that fails. Not all of them fit the node.
pub fn alternatives(node: &Schema, clues: &Clues) -> Vec<Value> {
    if !choices(node).is_empty() {
        return choices(node).to_vec();
    }
    let mut values = Vec::new();
    if node.kind == Type::Boolean {
        values.extend([true, false].map(Value::from));
    }
    if matches!(node.kind, Type::Integer | Type::Number) || node.int_or_string {
        for number in clues.numbers.iter().chain(&[1.0]).chain(&node.minimum).chain(&node.maximum) {
            values.extend([*number, number + 1.0, number - 1.0].map(settled));
        }
        if let (Type::Number, Some(low), Some(high)) = (&node.kind, clues.numbers.first(), node.maximum) {
            values.push(settled(low.midpoint(high)));
        }
    }
    if node.kind == Type::String || node.int_or_string {
        values.extend(other_strings(node, clues).into_iter().map(Value::from));
    }
    values
}

pub fn other_strings(node: &Schema, clues: &Clues) -> Vec<String> {
    let mut strings = vec![string(node, 0)];
    let (least, _) = lengths(node);
    for pattern in &clues.patterns {
        if let Ok(regex) = Regex::new(pattern) {
            strings.extend(matches_of(&regex, least, 0));
        }
    }
    strings.extend(clues.strings.iter().filter(|text| !text.is_empty()).cloned());
    strings.extend(COMMON_STRINGS.map(String::from));
    strings.push(string(node, 1));
    // For `startsWith`, `endsWith` and `size`.
    for text in &clues.strings {
        strings.extend([format!("{text}{WORD}"), format!("{WORD}{text}")]);
    }
    for length in &clues.numbers {
        strings.push(WORD.chars().cycle().take((*length as usize).min(MAX_LENGTH)).collect());
    }
    strings
}

/// Texts that a pattern is likely to match, some of them `least` characters long.
fn matches_of(regex: &Regex, least: usize, variant: usize) -> impl Iterator<Item = String> {
    let repeats = [1 + variant, 0, 3, least / 2, least.saturating_sub(2), least];
    repeats.into_iter().map(|repeat| regex.example(repeat))
}

fn lengths(node: &Schema) -> (usize, usize) {
    let bound = |limit: Option<i64>, fallback| {
        limit.and_then(|limit| usize::try_from(limit).ok()).unwrap_or(fallback).min(MAX_LENGTH)
    };
    (bound(node.min_length, 0), bound(node.max_length, MAX_LENGTH))
}

fn settled(number: f64) -> Value {
    let mut value = number.into();
    json::settle_numbers(&mut value);
    value
}
