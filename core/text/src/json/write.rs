//! The JSON writer: Go's escapes and number forms.
//!
//! Mirrors `Marshal` in encoding/json.

use std::fmt::Write as _;

use serde_json::Value;

use crate::go;

pub fn to_string(value: &Value) -> String {
    let mut writer = Writer::default();
    writer.value(value);
    writer.finish()
}

pub fn to_string_indented(value: &Value, indent: &'static str) -> String {
    let mut writer = Writer::indented(indent);
    writer.value(value);
    writer.finish()
}

/// A length that [`to_string`] can't exceed, found without looking into strings.
pub fn length_bound(value: &Value) -> usize {
    const LONGEST_ESCAPE: usize = 6;
    const LONGEST_NUMBER: usize = 26;
    let quoted = |text: &str| LONGEST_ESCAPE * text.len() + 3;
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => 3 + items.iter().map(length_bound).sum::<usize>(),
        Value::Object(map) => {
            3 + map.iter().map(|(key, item)| quoted(key) + length_bound(item)).sum::<usize>()
        }
        _ => LONGEST_NUMBER,
    }
}

/// Writes JSON piece by piece, for documents whose keys come in a Go struct's order.
#[derive(Default)]
pub struct Writer {
    out: String,
    indent: &'static str,
    depth: usize,
    /// Whether the open array or object holds something yet.
    filled: bool,
}

impl Writer {
    pub fn indented(indent: &'static str) -> Self {
        Self { indent, ..Self::default() }
    }

    pub fn finish(self) -> String {
        self.out
    }

    pub fn value(&mut self, value: &Value) {
        match value {
            Value::Null => self.raw("null"),
            Value::Bool(flag) => self.raw(if *flag { "true" } else { "false" }),
            Value::Number(number) => match number.as_i64() {
                Some(integer) => drop(write!(self.out, "{integer}")),
                None => self.float(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => self.string(text),
            Value::Array(items) => self.array(&mut |w| items.iter().for_each(|item| w.item().value(item))),
            Value::Object(map) => self.object(&mut |w| map.iter().for_each(|(k, item)| w.key(k).value(item))),
        }
    }

    /// Writes `value` with the keys named in `order` first, at every depth. It suits documents
    /// whose structs agree on the order of the names that they share.
    pub fn ordered(&mut self, value: &Value, order: &[&str]) {
        match value {
            Value::Array(items) => self.array(&mut |w| items.iter().for_each(|i| w.item().ordered(i, order))),
            Value::Object(map) => self.object(&mut |w| {
                let named = order.iter().filter_map(|key| map.get_key_value(*key));
                let others = map.iter().filter(|(key, _)| !order.contains(&key.as_str()));
                for (key, item) in named.chain(others) {
                    w.key(key).ordered(item, order);
                }
            }),
            _ => self.value(value),
        }
    }

    pub fn object(&mut self, fields: &mut dyn FnMut(&mut Self)) {
        self.nest('{', fields, '}');
    }

    pub fn array(&mut self, items: &mut dyn FnMut(&mut Self)) {
        self.nest('[', items, ']');
    }

    /// Starts a field of the open object.
    pub fn key(&mut self, key: &str) -> &mut Self {
        self.item().string(key);
        self.raw(if self.indent.is_empty() { ":" } else { ": " });
        self
    }

    /// Starts an item of the open array.
    pub fn item(&mut self) -> &mut Self {
        if std::mem::replace(&mut self.filled, true) {
            self.out.push(',');
        }
        self.new_line();
        self
    }

    /// Adds text that is JSON already.
    pub fn raw(&mut self, json: &str) {
        self.out.push_str(json);
    }

    pub fn string(&mut self, text: &str) {
        self.out.push('"');
        let mut rest = text;
        // 0xe2 starts U+2028 and U+2029.
        while let Some(special) =
            rest.bytes().position(|b| matches!(b, ..0x20 | b'"' | b'\\' | b'<' | b'>' | b'&' | 0xe2))
        {
            self.out.push_str(&rest[..special]);
            let mut chars = rest[special..].chars();
            self.escaped(chars.next().unwrap_or_default());
            rest = chars.as_str();
        }
        self.out.push_str(rest);
        self.out.push('"');
    }

    fn escaped(&mut self, c: char) {
        match c {
            '"' | '\\' => self.out.extend(['\\', c]),
            '\n' => self.raw("\\n"),
            '\r' => self.raw("\\r"),
            '\t' => self.raw("\\t"),
            '\x08' => self.raw("\\b"),
            '\x0c' => self.raw("\\f"),
            ..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                let _ = write!(self.out, "\\u{:04x}", u32::from(c));
            }
            _ => self.out.push(c),
        }
    }

    fn float(&mut self, value: f64) {
        self.raw(&go::shortest(value, -6..21).replace("e-0", "e-"));
    }

    fn nest(&mut self, open: char, content: &mut dyn FnMut(&mut Self), close: char) {
        self.out.push(open);
        self.depth += 1;
        self.filled = false;
        content(self);
        self.depth -= 1;
        if std::mem::replace(&mut self.filled, true) {
            self.new_line();
        }
        self.out.push(close);
    }

    fn new_line(&mut self) {
        if !self.indent.is_empty() {
            self.out.push('\n');
            self.out.extend(std::iter::repeat_n(self.indent, self.depth));
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn writes_as_go_does() {
        let value = json!({"b": [1.0, 1e21, 1e-7, 1234567.5], "a": "<&>\u{2028}é"});
        assert_eq!(to_string(&value), r#"{"a":"\u003c\u0026\u003e\u2028é","b":[1,1e+21,1e-7,1234567.5]}"#);
        let nested = json!({"a": [], "b": [{}, 1]});
        assert_eq!(to_string_indented(&nested, " "), "{\n \"a\": [],\n \"b\": [\n  {},\n  1\n ]\n}");
    }
}
