//! Plain words for schemas and for the errors that they raise.

use serde_json::Value;

use api::{Bound, Cause, ErrorType, FieldError, Junctor};
use schema::{Format, Schema, Type};
use text::json;
use text::{distance, yaml};

/// A few words for the end of a line, and the whole sentence.
pub struct Wording {
    pub label: String,
    pub message: String,
}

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

impl Wording {
    fn new(label: &str, message: String) -> Self {
        Self { label: brief(label), message }
    }
}

/// Says what an error in an object means. `value` is what the object has in the error's field.
pub fn error(error: &FieldError, value: &Value) -> Wording {
    let path = error.field();
    let subject = if path.is_empty() { "The object".into() } else { format!("`{path}`") };
    let detail = error.detail();
    match &error.cause {
        _ if error.kind == ErrorType::Required && detail.is_empty() => {
            let name = path.rsplit('.').next().unwrap_or_default();
            Wording::new(&format!("needs {name}"), format!("{subject} is required."))
        }
        Cause::WrongType { wanted, .. } if !wanted.is_empty() => {
            let wanted = article(wanted);
            let found = article(kind_of(value));
            Wording::new(&format!("must be {wanted}"), format!("{subject} must be {wanted}, but is {found}."))
        }
        Cause::WrongFormat { format, .. } => {
            let message = match Format::named(format).map(Format::example) {
                Some(example) => format!("{subject} must have the format `{format}`, such as `{example}`."),
                None => format!("{subject} must have the format `{format}`."),
            };
            Wording::new(&format!("not a valid {format}"), message)
        }
        Cause::Bound { keyword, limit, .. } => bound(&subject, *keyword, &listed(limit)),
        Cause::Pattern { pattern, .. } => Wording::new(
            "does not match the pattern",
            format!("{subject} must match the pattern `{pattern}`."),
        ),
        Cause::NotAmong(choices) if !choices.is_empty() => {
            let choices = listed(&choices.as_slice().into());
            Wording::new(&format!("one of {choices}"), format!("{subject} must be one of {choices}."))
        }
        Cause::RepeatedItem { by_keys } => {
            let list_type = if *by_keys { "map" } else { "set" };
            Wording::new(
                "duplicate",
                format!("{subject} repeats an earlier item, in a list of type `{list_type}`."),
            )
        }
        Cause::Junctor { keyword, .. } => junctor(&subject, *keyword),
        _ => {
            let detail = if detail.is_empty() { error.body() } else { detail };
            Wording::new(&detail, format!("{subject}: {detail}"))
        }
    }
}

fn bound(subject: &str, keyword: Bound, limit: &str) -> Wording {
    let (label, message) = match keyword {
        Bound::Maximum => (format!("at most {limit}"), format!("{subject} may be at most {limit}.")),
        Bound::Minimum => (format!("at least {limit}"), format!("{subject} must be at least {limit}.")),
        Bound::ExclusiveMaximum => (format!("below {limit}"), format!("{subject} must be below {limit}.")),
        Bound::ExclusiveMinimum => (format!("above {limit}"), format!("{subject} must be above {limit}.")),
        Bound::MultipleOf => {
            (format!("a multiple of {limit}"), format!("{subject} must be a multiple of {limit}."))
        }
        Bound::MaxLength => {
            (format!("at most {limit} characters"), format!("{subject} may have at most {limit} characters."))
        }
        Bound::MaxBytes => {
            (format!("at most {limit} bytes"), format!("{subject} may have at most {limit} bytes."))
        }
        Bound::MinLength => (
            format!("at least {limit} characters"),
            format!("{subject} must have at least {limit} characters."),
        ),
        Bound::MaxItems => {
            (format!("at most {limit} items"), format!("{subject} may have at most {limit} items."))
        }
        Bound::MinItems => {
            (format!("at least {limit} items"), format!("{subject} must have at least {limit} items."))
        }
        Bound::MaxProperties => {
            (format!("at most {limit} entries"), format!("{subject} may have at most {limit} entries."))
        }
        Bound::MinProperties => {
            (format!("at least {limit} entries"), format!("{subject} must have at least {limit} entries."))
        }
    };
    Wording::new(&label, message)
}

fn junctor(subject: &str, keyword: Junctor) -> Wording {
    let message = match keyword {
        Junctor::AnyOf => format!("{subject} must fit at least one of the alternatives (`anyOf`)."),
        Junctor::OneOf => format!("{subject} must fit exactly one of the alternatives (`oneOf`)."),
        Junctor::AllOf => format!("{subject} must fit all of the constraints (`allOf`)."),
        Junctor::Not => format!("{subject} has a form that the schema excludes (`not`)."),
    };
    Wording::new(&format!("fails {}", keyword.keyword()), message)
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

pub fn article(kind: &str) -> &str {
    match kind {
        "boolean" => "true or false",
        "integer" => "an integer",
        "integer,string" => "an integer or a string",
        "number" => "a number",
        "string" => "a string",
        "array" => "a list",
        "object" => "an object",
        other => other,
    }
}
