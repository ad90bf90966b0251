//! Plain words for schemas and for the errors that they raise.

use serde_json::Value;

use api::{Bound, Cause, ErrorType, FieldError, Junctor, names};
use schema::{Format, Schema, Type};
use text::json;
use text::{distance, yaml};
use words::say;

/// A few words for the end of a line, and the whole sentence.
pub struct Wording {
    pub label: String,
    pub message: String,
}

const MAX_NAME_BYTES: usize = 253;

/// The keywords that [`limits`] lists, in order.
const LIMITS: [&str; 19] = [
    "maximum",
    "minimum",
    "exclusiveMaximum",
    "exclusiveMinimum",
    "multipleOf",
    "maxLength",
    "minLength",
    "maxItems",
    "minItems",
    "maxProperties",
    "minProperties",
    "pattern",
    "format",
    "enum",
    "x-kubernetes-list-type",
    "default",
    "nullable",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-preserve-unknown-fields",
];

/// Says what an error in an object means. `value` is what the object has in the error's field.
pub fn error(error: &FieldError, value: &Value) -> Wording {
    let path = error.field();
    let subject = if path.is_empty() { say!("error-whole-object") } else { format!("`{path}`") };
    error_in(&subject, error, value)
}

/// As [`error`], with the field called `subject`.
pub fn error_in(subject: &str, error: &FieldError, value: &Value) -> Wording {
    let (path, detail) = (error.field(), error.detail());
    let (label, message) = match &error.cause {
        _ if error.kind == ErrorType::Required && detail.is_empty() => {
            let name = path.rsplit('.').next().unwrap_or_default();
            (say!("error-required-label", name), say!("error-required", subject))
        }
        Cause::WrongType { wanted, .. } if !wanted.is_empty() => {
            let wanted = type_phrase(wanted);
            let found = type_phrase(kind_of(value));
            (say!("error-type-label", wanted), say!("error-type-found", subject, wanted, found))
        }
        Cause::WrongFormat { format, .. } => {
            let message = match Format::named(format).map(Format::example) {
                Some(example) => say!("error-format-example", subject, format, example),
                None => say!("error-format", subject, format),
            };
            (say!("error-format-label", format), message)
        }
        Cause::Bound { keyword, limit, .. } => bound(subject, *keyword, limit),
        Cause::Pattern { pattern, .. } => {
            (say!("error-pattern-label"), say!("error-pattern", subject, pattern))
        }
        Cause::NotAmong(choices) if !choices.is_empty() => {
            let choices = listed(&choices.as_slice().into());
            (say!("error-enum-label", choices), say!("error-enum", subject, choices))
        }
        Cause::RepeatedItem { by_keys } => {
            let list_type = if *by_keys { "map" } else { "set" };
            (say!("error-duplicate-label"), say!("error-duplicate", subject, list_type))
        }
        Cause::Junctor { keyword, .. } => {
            (say!("error-junctor-label", keyword = keyword.keyword()), junctor(subject, *keyword))
        }
        Cause::NoSuchKey { key, .. } => {
            (say!("error-no-such-key-label", key), say!("error-no-such-key", subject, key))
        }
        _ if mended_name(error, value).is_some() => (say!("error-name-label"), say!("error-name", subject)),
        _ => {
            let detail = if detail.is_empty() { error.body() } else { detail };
            let message = say!("error-other", subject, detail);
            (detail, message)
        }
    };
    Wording { label: brief(&label), message }
}

/// If `error` is about the characters of a name that must be a DNS subdomain: the nearest name that is one.
pub fn mended_name(error: &FieldError, value: &Value) -> Option<String> {
    let name = value.as_str().filter(|_| error.field() == "metadata.name")?;
    if name.len() > MAX_NAME_BYTES || !names::dns1123_subdomain(name).contains(&error.detail()) {
        return None;
    }
    let label = |part: &str| {
        let words = part.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        Some(Vec::from_iter(words).join("-").to_lowercase()).filter(|label| !label.is_empty())
    };
    Some(Vec::from_iter(name.split('.').filter_map(label)).join(".")).filter(|name| !name.is_empty())
}

/// The label and the message.
fn bound(subject: &str, keyword: Bound, limit: &Value) -> (String, String) {
    let count = limit.as_i64().unwrap_or_default();
    let limit = listed(limit);
    match keyword {
        Bound::Maximum => (say!("error-maximum-label", limit), say!("error-maximum", subject, limit)),
        Bound::Minimum => (say!("error-minimum-label", limit), say!("error-minimum", subject, limit)),
        Bound::ExclusiveMaximum => (say!("error-below-label", limit), say!("error-below", subject, limit)),
        Bound::ExclusiveMinimum => (say!("error-above-label", limit), say!("error-above", subject, limit)),
        Bound::MultipleOf => (say!("error-multiple-label", limit), say!("error-multiple", subject, limit)),
        Bound::MaxLength => (say!("error-max-length-label", count), say!("error-max-length", subject, count)),
        Bound::MaxBytes => (say!("error-max-bytes-label", count), say!("error-max-bytes", subject, count)),
        Bound::MinLength => (say!("error-min-length-label", count), say!("error-min-length", subject, count)),
        Bound::MaxItems => (say!("error-max-items-label", count), say!("error-max-items", subject, count)),
        Bound::MinItems => (say!("error-min-items-label", count), say!("error-min-items", subject, count)),
        Bound::MaxProperties => {
            (say!("error-max-entries-label", count), say!("error-max-entries", subject, count))
        }
        Bound::MinProperties => {
            (say!("error-min-entries-label", count), say!("error-min-entries", subject, count))
        }
    }
}

fn junctor(subject: &str, keyword: Junctor) -> String {
    match keyword {
        Junctor::AnyOf => say!("error-any-of", subject),
        Junctor::OneOf => say!("error-one-of", subject),
        Junctor::AllOf => say!("error-all-of", subject),
        Junctor::Not => say!("error-not", subject),
    }
}

/// One sentence after another. Not every language has a space between them.
pub fn sentences(first: &str, second: &str) -> String {
    say!("two-sentences", first, second)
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

/// The one candidate that `word` is most likely a slip for.
pub fn closest<'c>(word: &str, candidates: &[&'c str]) -> Option<&'c str> {
    let plain = |text: &str| text.to_lowercase().replace(['-', '_'], "");
    let (word, mut best) = (plain(word), (usize::MAX, ""));
    for candidate in candidates {
        let other = plain(candidate);
        if other.len().abs_diff(word.len()) <= 2 {
            let slips = if is_swap(&word, &other) { 1 } else { distance::edits(&word, &other) };
            best = best.min((slips, candidate));
        }
    }
    (best.0 <= ((word.len() + 1) / 3).min(2)).then_some(best.1)
}

/// Whether two neighbouring letters have changed places, which is one slip but two edits.
fn is_swap(one: &str, other: &str) -> bool {
    let same = one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    match (&one.as_bytes()[same..], &other.as_bytes()[same..]) {
        ([a, b, rest @ ..], [c, d, other_rest @ ..]) => (a, b, rest) == (d, c, other_rest),
        _ => false,
    }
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

/// A type's name for the reader. Only one has words of ours: the others are a schema's keywords.
pub fn shown_type(name: &str) -> String {
    name.replace("integer or string", &say!("type-name-int-or-string"))
}

/// A node's constraints and default, each as `keyword: value`.
pub fn limits(source: &Value) -> Vec<String> {
    let mut limits = Vec::new();
    for keyword in LIMITS {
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

/// A type of JSON Schema, as it stands in a sentence.
pub fn type_phrase(kind: &str) -> String {
    match kind {
        "boolean" => say!("type-boolean"),
        "integer" => say!("type-integer"),
        "integer,string" => say!("type-int-or-string"),
        "number" => say!("type-number"),
        "string" => say!("type-string"),
        "array" => say!("type-array"),
        "object" => say!("type-object"),
        other => other.into(),
    }
}
