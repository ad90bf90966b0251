//! Plain words for schemas and for the errors that they raise.

use serde_json::Value;

use super::paths::lookup;
use api::Note;
use schema::{Format, Schema, Type};
use text::json::{self, ValueExt};
use text::{distance, yaml};

/// A few words for the end of a line, and the whole sentence.
pub struct Wording {
    pub label: String,
    pub message: String,
}

/// For each keyword, the label and what is said of the field. `{}` is the keyword's value.
const PHRASES: [(&str, &str, &str); 15] = [
    ("maximum", "at most {}", "may be at most {}"),
    ("minimum", "at least {}", "must be at least {}"),
    ("exclusiveMaximum", "below {}", "must be below {}"),
    ("exclusiveMinimum", "above {}", "must be above {}"),
    ("multipleOf", "a multiple of {}", "must be a multiple of {}"),
    ("maxLength", "at most {} characters", "may have at most {} characters"),
    ("minLength", "at least {} characters", "must have at least {} characters"),
    ("maxItems", "at most {} items", "may have at most {} items"),
    ("minItems", "at least {} items", "must have at least {} items"),
    ("maxProperties", "at most {} entries", "may have at most {} entries"),
    ("minProperties", "at least {} entries", "must have at least {} entries"),
    ("pattern", "does not match the pattern", "must match the pattern `{}`"),
    ("format", "not a valid {}", "must have the format `{}`"),
    ("enum", "one of {}", "must be one of {}"),
    ("x-kubernetes-list-type", "duplicate", "repeats an earlier item, in a list of type `{}`"),
];

const JUNCTORS: [(&str, &str); 4] = [
    ("anyOf", "must fit at least one of the alternatives"),
    ("oneOf", "must fit exactly one of the alternatives"),
    ("allOf", "must fit all of the constraints"),
    ("not", "has a form that the schema excludes"),
];

/// Says what an error means. `schema` is the `openAPIV3Schema` that raised it, and `value` what stands at `path`.
pub fn error(note: &Note, path: &str, value: &Value, schema: &Value) -> Wording {
    let subject = if path.is_empty() { "The object".into() } else { format!("`{path}`") };
    let (node, mut keyword) = note.schema_path.rsplit_once('.').unwrap_or(("", &note.schema_path));
    let node = lookup(schema, node);
    let argument = &node[keyword];
    for (bound, exclusive) in [("maximum", "exclusiveMaximum"), ("minimum", "exclusiveMinimum")] {
        if keyword == bound && node[exclusive] == true {
            keyword = exclusive;
        }
    }
    let (label, predicate) = if note.text.starts_with("Required value")
        && (keyword == "required" || detail(&note.text).is_empty())
    {
        (format!("needs {}", path.rsplit('.').next().unwrap_or_default()), "is required".into())
    } else if keyword == "type" {
        let wanted = argument.as_str().map_or("an integer or a string", article);
        (format!("must be {wanted}"), format!("must be {wanted}, but is {}", article(kind_of(value))))
    } else if let Some((_, label, predicate)) = PHRASES.iter().find(|(known, ..)| *known == keyword) {
        let example = Format::named(argument.text()).filter(|_| keyword == "format");
        let example = example.map(|format| format!(", such as `{}`", format.example())).unwrap_or_default();
        (label.replace("{}", &listed(argument)), predicate.replace("{}", &listed(argument)) + &example)
    } else if let Some((_, predicate)) = JUNCTORS.iter().find(|(known, _)| *known == keyword) {
        (format!("fails {keyword}"), format!("{predicate} (`{keyword}`)"))
    } else {
        let detail = detail(&note.text);
        let detail = if detail.is_empty() { &note.text } else { detail };
        return Wording { label: brief(detail), message: format!("{subject}: {detail}") };
    };
    Wording { label: brief(&label), message: format!("{subject} {predicate}.") }
}

/// The explanation at the end of a field error, past its type and the value that it quotes.
pub fn detail(body: &str) -> &str {
    let (kind, rest) = body.split_once(": ").unwrap_or((body, ""));
    if matches!(kind, "Required value" | "Forbidden" | "Too long" | "Internal error") {
        return rest;
    }
    let quoted = json::parse_prefix(rest).ok().and_then(|(_, length)| rest.get(length..));
    quoted.map_or(rest, |after| after.trim_start_matches([':', ' ']))
}

/// The start of a text, short enough for the end of a line.
pub fn brief(text: &str) -> String {
    const MAX_CHARS: usize = 48;
    let line = text.lines().next().unwrap_or_default();
    match line.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => [line.split_at(end).0.trim_end(), "…"].concat(),
        None => line.into(),
    }
}

/// A value as a person would write it, or the items of a list with commas between them.
pub fn listed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(listed).collect::<Vec<_>>().join(", "),
        _ => json::to_string(value),
    }
}

/// A string as YAML, in quotes.
pub fn quoted(text: &str) -> String {
    json::to_string(&text.into())
}

/// A value as YAML on one line, fit for a flow collection too.
pub fn inline(value: &Value) -> String {
    let is_word = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c))
    };
    match value {
        Value::String(text) if is_word(text) && yaml::parse(text).is_ok_and(|read| read == *value) => {
            text.clone()
        }
        _ => json::to_string(value),
    }
}

/// `1 rule`, `2 rules`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The one candidate that `word` is most likely a slip for.
pub fn closest<'c>(word: &str, candidates: &[&'c str]) -> Option<&'c str> {
    let plain = |text: &str| text.to_lowercase().replace(['-', '_'], "");
    let (word, mut best) = (plain(word), (usize::MAX, ""));
    for candidate in candidates {
        let other = plain(candidate);
        if other.len().abs_diff(word.len()) <= 2 {
            best = best.min((distance::edits(&word, &other), candidate));
        }
    }
    (best.0 <= ((word.len() + 1) / 3).min(2)).then_some(best.1)
}

/// A type as `kubectl explain` would name it: `[]string`, `map[string]integer`.
pub fn type_of(schema: &Schema) -> String {
    match (&schema.items, schema.values()) {
        _ if schema.int_or_string => "integer or string".into(),
        (Some(items), _) => ["[]", &type_of(items)].concat(),
        (_, Some(values)) => ["map[string]", &type_of(values)].concat(),
        _ if schema.kind == Type::Unspecified => "any".into(),
        _ => schema.kind.name().into(),
    }
}

/// A node's constraints and default, each as `keyword: value`.
pub fn limits(source: &Value) -> Vec<String> {
    let others =
        ["default", "nullable", "x-kubernetes-list-map-keys", "x-kubernetes-preserve-unknown-fields"];
    let mut limits = Vec::new();
    for keyword in PHRASES.iter().map(|(keyword, ..)| *keyword).chain(others) {
        if let Some(value) = source.get(keyword) {
            let shown = if keyword == "default" { json::to_string(value) } else { listed(value) };
            limits.push(format!("{keyword}: {shown}"));
        }
    }
    limits
}

fn kind_of(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_i64() => "integer",
        _ => json::kind_name(value),
    }
}

pub fn article(kind: &str) -> &str {
    match kind {
        "boolean" => "true or false",
        "integer" => "an integer",
        "number" => "a number",
        "string" => "a string",
        "array" => "a list",
        "object" => "an object",
        other => other,
    }
}
