//! Values that may be of any size.

use text::json::ValueExt;
use words::say;

use super::{Check, Findings};
use crate::schema_tree::Field;

/// The formats that no long string has.
const SHORT_FORMATS: [&str; 15] = [
    "cidr",
    "date",
    "date-time",
    "datetime",
    "duration",
    "hostname",
    "ipv4",
    "ipv6",
    "k8s-long-name",
    "k8s-short-name",
    "mac",
    "uuid",
    "uuid3",
    "uuid4",
    "uuid5",
];

pub fn check(found: &mut Findings, field: &Field) {
    let path = &field.path;
    let lacks = |keyword: &str| say!("advice-lacks", path, keyword);
    let (check, message) = match field.keyword("type").text() {
        _ if field.has("enum") || path.is_empty() => return,
        "string" if !is_bounded_string(field) => (Check::UnboundedStrings, lacks("maxLength")),
        "array" if !field.has("maxItems") && !is_set_of_choices(field) => {
            (Check::UnboundedLists, lacks("maxItems"))
        }
        "object" if field.map_values().is_some() && !field.has("maxProperties") => {
            (Check::UnboundedMaps, lacks("maxProperties"))
        }
        // What a controller counts has no limit that its author could name.
        "integer" | "number" if !path.starts_with("status.") && !has_rules(field) => {
            let message = match (field.has("minimum"), field.has("maximum")) {
                (true, true) => return,
                // Its type holds it to a size that every language can work with.
                (true, false) if field.keyword("format") == "int32" => return,
                (true, false) => lacks("maximum"),
                (false, true) => lacks("minimum"),
                (false, false) => say!("advice-no-bounds", path),
            };
            (Check::UnboundedNumbers, message)
        }
        _ => return,
    };
    found.add(check, path, field.schema, message);
}

fn has_rules(field: &Field) -> bool {
    field.has("x-kubernetes-validations")
}

fn is_bounded_string(field: &Field) -> bool {
    let alternatives = [field.keyword("oneOf").items(), field.keyword("anyOf").items()].concat();
    field.has("maxLength")
        || SHORT_FORMATS.contains(&field.keyword("format").text())
        || is_bounded_pattern(field.keyword("pattern").text())
        || (!alternatives.is_empty()
            && alternatives.iter().all(|schema| SHORT_FORMATS.contains(&schema["format"].text())))
}

fn is_set_of_choices(list: &Field) -> bool {
    list.keyword("x-kubernetes-list-type") == "set" && !list.keyword("items")["enum"].is_null()
}

/// Whether each alternative is anchored at both ends, and repeats nothing without limit.
fn is_bounded_pattern(pattern: &str) -> bool {
    // The pattern without its escapes and classes.
    let (mut outline, mut in_class, mut depth) = (String::new(), false, 0);
    let mut characters = pattern.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => {
                characters.next();
                outline.push('.');
            }
            '[' => in_class = true,
            ']' => in_class = false,
            _ if in_class => {}
            '(' => depth += 1,
            ')' => depth -= 1,
            '|' if depth > 0 => {}
            _ => outline.push(character),
        }
    }
    !outline.contains(['*', '+'])
        && !outline.contains(",}")
        && outline.split('|').all(|alternative| alternative.starts_with('^') && alternative.ends_with('$'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_bounds_a_string_only_if_it_is_anchored_and_finite() {
        for pattern in [r"^([0-9]{1,5}(h|m|s|ms)){1,4}$", r"^$|^[+*]\+$", "^(a|b)$"] {
            assert!(is_bounded_pattern(pattern), "{pattern}");
        }
        for pattern in ["", "^[a-z]+$", "^a{2,}$", "^a|b$", "[a-z]{3}", r"^a\$"] {
            assert!(!is_bounded_pattern(pattern), "{pattern}");
        }
    }
}
