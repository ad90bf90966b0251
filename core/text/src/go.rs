//! Strings, numbers and values as Go's `fmt` and `strconv` print them.

use std::fmt::Write;

use serde_json::{Number, Value};

use super::literal;

/// `%q`.
pub fn quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for c in text.chars() {
        escape(&mut out, c, '"');
    }
    out.push('"');
    out
}

/// `%q` of a rune.
pub fn quote_char(c: char) -> String {
    let mut out = String::from('\'');
    escape(&mut out, c, '\'');
    out.push('\'');
    out
}

/// `%#U`: `U+007C '|'`.
pub fn code_point(c: char) -> String {
    let shown = if is_print(c) { format!(" '{c}'") } else { String::new() };
    format!("U+{:04X}{shown}", u32::from(c))
}

/// `%q` of a `[]string`.
pub fn quote_list<S: AsRef<str>>(items: &[S]) -> String {
    format!("[{}]", quote_joined(items, " "))
}

pub fn quote_joined<S: AsRef<str>>(items: &[S], separator: &str) -> String {
    items.iter().map(|item| quote(item.as_ref())).collect::<Vec<_>>().join(separator)
}

fn escape(out: &mut String, c: char, delimiter: char) {
    let letter = match literal::control_letter(c) {
        Some(letter) => letter,
        _ if c == '\\' || c == delimiter => c,
        _ if is_print(c) => return out.push(c),
        _ => {
            let _ = match u32::from(c) {
                code @ ..0x80 => write!(out, "\\x{code:02x}"),
                code @ ..0x10000 => write!(out, "\\u{code:04x}"),
                code => write!(out, "\\U{code:08x}"),
            };
            return;
        }
    };
    out.extend(['\\', letter]);
}

/// Whether a character is a letter, mark, number, punctuation, symbol or the ASCII space.
pub fn is_print(c: char) -> bool {
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    // Rust draws the same line when it escapes a string, as long as the character is not the first.
    String::from_iter(['a', c]).escape_debug().nth(1) == Some(c)
}

/// `%x` of bytes.
pub fn hex(bytes: &[u8]) -> String {
    let mut out = String::new();
    for byte in bytes.iter() {
        let _ = write!(out, "{byte:02x}");
    }
    out
}

/// `%v` or `%g` of a `float64`.
pub fn float(value: f64) -> String {
    shortest(value, -4..6)
}

/// The shortest digits that read back as `value`, with an exponent unless that is within `plain`.
pub(super) fn shortest(value: f64, plain: std::ops::Range<i32>) -> String {
    if value.is_infinite() {
        return if value > 0.0 { "+Inf" } else { "-Inf" }.into();
    }
    let scientific = format!("{value:e}");
    let Some((mantissa, exponent)) = scientific.split_once('e') else { return scientific };
    let exponent: i32 = exponent.parse().unwrap_or_default();
    if plain.contains(&exponent) { value.to_string() } else { format!("{mantissa}e{exponent:+03}") }
}

/// `%v` of an `int64` or a `float64`.
pub fn number(number: &Number) -> String {
    match number.as_i64() {
        Some(integer) => integer.to_string(),
        None => float(number.as_f64().unwrap_or_default()),
    }
}

/// `%v` of decoded JSON: `map[a:[1 2] b:<nil>]`.
pub fn value(json: &Value) -> String {
    match json {
        Value::Null => "<nil>".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(n) => number(n),
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(value).collect::<Vec<_>>().join(" ")),
        Value::Object(map) => {
            let entries: Vec<_> = map.iter().map(|(key, item)| format!("{key}:{}", value(item))).collect();
            format!("map[{}]", entries.join(" "))
        }
    }
}

/// `%T` of decoded JSON.
pub fn type_name(json: &Value) -> &'static str {
    match json {
        Value::Null => "<nil>",
        Value::Bool(_) => "bool",
        Value::Number(n) if n.is_i64() => "int64",
        Value::Number(_) => "float64",
        Value::String(_) => "string",
        Value::Array(_) => "[]interface {}",
        Value::Object(_) => "map[string]interface {}",
    }
}

/// `strconv.ParseBool`.
pub fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// A decimal number. What is too large is infinite.
pub fn parse_float(text: &str) -> Option<f64> {
    text.parse().ok()
}

/// An `int64` if the text is one, and else a `float64`.
pub fn parse_number(text: &str) -> Option<Value> {
    text.parse::<i64>().ok().map(Value::from).or_else(|| parse_float(text).map(Value::from))
}

/// Several errors as one, as Kubernetes joins them: repeats dropped, in brackets if more than one.
pub fn aggregate(messages: &[String]) -> String {
    let mut seen = std::collections::BTreeSet::new();
    let distinct: Vec<&str> = messages.iter().map(String::as_str).filter(|m| seen.insert(*m)).collect();
    match distinct[..] {
        [only] => only.into(),
        _ => format!("[{}]", distinct.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_only_what_is_not_printable() {
        assert_eq!(quote("a\"\\\n\0\u{7f}"), r#""a\"\\\n\x00\x7f""#);
        assert_eq!(quote("한e\u{301}😀\u{a0}\u{200b}\u{3000}"), "\"한e\u{301}😀\\u00a0\\u200b\\u3000\"");
        assert_eq!(quote_char('\''), r"'\''");
    }

    #[test]
    fn floats_take_an_exponent_where_go_does() {
        for (number, text) in [(0.5, "0.5"), (100000.0, "100000"), (1e6, "1e+06"), (0.00001, "1e-05")] {
            assert_eq!(float(number), text);
        }
    }
}
