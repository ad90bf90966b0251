//! Values as markers write them. The reader is `Argument.Parse` in `sigs.k8s.io/controller-tools/pkg/markers`.

use serde_json::Value;
use text::json::{self, ValueExt};

/// A Go string literal.
pub fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            '\n' => literal += "\\n",
            '\t' => literal += "\\t",
            // In the comment of a type, gofmt turns two of these in a row into a typographic quote.
            '\'' | '`' if literal.ends_with(character) => {
                literal += &format!("\\x{:02x}", u32::from(character))
            }
            _ if is_invisible(character) => literal += &format!("\\u{:04x}", u32::from(character)),
            _ => literal.push(character),
        }
    }
    literal + "\""
}

/// A raw literal if it can be one, so that a pattern keeps its single backslashes.
pub fn raw(text: &str) -> String {
    if text.is_empty() || text.contains('`') || text.contains("''") || text.contains(is_invisible) {
        quoted(text)
    } else {
        format!("`{text}`")
    }
}

/// Without quotes, if it then still reads as a string.
pub fn word(text: &str) -> String {
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric())
        && !matches!(text, "true" | "false");
    if is_word { text.into() } else { quoted(text) }
}

/// `None` for a list, an object or null.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(word(text)),
        Value::Bool(_) | Value::Number(_) => Some(json::to_string(value)),
        _ => None,
    }
}

/// A value in the notation with braces, where that is certain to be read as the same value.
pub fn braced(value: &Value) -> Option<String> {
    let member = |value: &Value| value.as_str().map(quoted).or_else(|| scalar(value));
    let members: Option<Vec<String>> = match value {
        // The first item decides the type of all.
        Value::Array(items) if items.iter().all(Value::is_string) || items.iter().all(Value::is_i64) => {
            items.iter().map(member).collect()
        }
        Value::Object(_) => {
            value.entries().map(|(key, value)| Some(format!("{}:{}", word(key), member(value)?))).collect()
        }
        _ => return member(value),
    };
    Some(format!("{{{}}}", members?.join(",")))
}

/// `name="value"` for each of the object's keys that has an argument, with commas between them.
pub fn arguments(object: &Value, names_by_key: &[(&str, &str)]) -> String {
    let argument = |(key, name): &(&str, &str)| match &object[key] {
        Value::String(text) => Some(format!("{name}={}", quoted(text))),
        other => Some(format!("{name}={}", scalar(other)?)),
    };
    names_by_key.iter().filter_map(argument).collect::<Vec<_>>().join(",")
}

/// JSON that may stand in a Go comment, and has no pair of quotes that gofmt would rewrite.
pub fn json_text(value: &Value) -> String {
    json::to_string(value).replace('\u{feff}', "\\ufeff").replace("''", "'\\u0027").replace("``", "`\\u0060")
}

fn is_invisible(character: char) -> bool {
    character.is_control() || matches!(character, '\u{feff}' | '\u{2028}' | '\u{2029}')
}
