//! JSON as `kubectl -o yaml` prints it: block style, natural key order, long lines folded.
//!
//! Mirrors `JSONToYAML` in sigs.k8s.io/yaml, and the emitter of go.yaml.in/yaml/v2.

use std::borrow::Cow;
use std::cmp::Ordering;

use serde_json::{Map, Number, Value};

use super::{Error, scalar};
use crate::go;

/// A line is folded at the first space after this column.
const WIDTH: usize = 80;
/// A longer key is introduced by `?`.
const MAX_SIMPLE_KEY: usize = 128;

/// Fails on the characters that Go's JSON leaves unescaped and its YAML reader then refuses.
pub fn to_string(value: &Value) -> Result<String, Error> {
    write(value, Writer::default())
}

/// The same with the one loss that Kubernetes' programs have: U+0085 becomes a space.
pub fn to_string_lossy(value: &Value) -> Result<String, Error> {
    write(value, Writer { folds_next_lines: true, ..Writer::default() })
}

fn write(value: &Value, mut writer: Writer) -> Result<String, Error> {
    writer.node(value, 0);
    writer.new_line(0);
    if writer.unreadable { Err(Error::yaml("control characters are not allowed", 0)) } else { Ok(writer.out) }
}

#[derive(Default)]
struct Writer {
    out: String,
    column: usize,
    unreadable: bool,
    folds_next_lines: bool,
}

enum Style {
    Plain,
    Single,
    Double,
    Literal,
}

impl Writer {
    /// Writes `value` from the current column on; its further lines start at `indent`.
    fn node(&mut self, value: &Value, indent: usize) {
        match value {
            Value::Object(map) if !map.is_empty() => {
                for (index, (key, value)) in in_natural_order(map).into_iter().enumerate() {
                    if index > 0 {
                        self.new_line(indent);
                    }
                    self.entry(key, value, indent);
                }
            }
            Value::Array(items) if !items.is_empty() => {
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        self.new_line(indent);
                    }
                    self.text("- ");
                    self.node(item, indent + 2);
                }
            }
            Value::Object(_) => self.text("{}"),
            Value::Array(_) => self.text("[]"),
            Value::String(text) => self.string(text, Some(indent.max(2))),
            Value::Number(number) => self.text(&number_text(number)),
            Value::Bool(value) => self.text(if *value { "true" } else { "false" }),
            Value::Null => self.text("null"),
        }
    }

    fn entry(&mut self, key: &str, value: &Value, indent: usize) {
        if key.len() > MAX_SIMPLE_KEY || key.contains(is_break) {
            self.text("? ");
            self.string(key, Some(indent + 2));
            self.new_line(indent);
            self.text(": ");
            return self.node(value, indent + 2);
        }
        self.string(key, None);
        self.put(':');
        let inner = if value.as_array().is_some() { indent } else { indent + 2 };
        match value {
            Value::Object(map) if !map.is_empty() => self.new_line(inner),
            Value::Array(items) if !items.is_empty() => self.new_line(inner),
            _ => self.put(' '),
        }
        self.node(value, inner);
    }

    /// Without an `indent`, the string stays on one line.
    fn string(&mut self, text: &str, indent: Option<usize>) {
        self.unreadable |=
            text.contains(|c| matches!(c, '\x7f'..='\u{84}' | '\u{86}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}'));
        let text = &*if self.folds_next_lines { without_next_lines(text) } else { text.into() };
        match style(text) {
            Style::Plain => self.folded(text, indent),
            Style::Single => self.folded(&format!("'{}'", text.replace('\'', "''")), indent),
            Style::Double => self.double_quoted(text, indent),
            Style::Literal => self.literal(text, indent.unwrap_or(2)),
        }
    }

    /// Folds at a space that stands alone and is not next to an enclosing quote.
    fn folded(&mut self, text: &str, indent: Option<usize>) {
        let inside = if text.starts_with('\'') { 2..text.len() - 2 } else { 0..text.len() };
        let is_space = |at: usize| text.as_bytes().get(at) == Some(&b' ');
        for (at, c) in text.char_indices() {
            let may_fold =
                c == ' ' && inside.contains(&at) && !is_space(at.wrapping_sub(1)) && !is_space(at + 1);
            if self.column == 0 && at > 0 && at + 1 < text.len() && !is_break(c) {
                self.new_line(indent.unwrap_or(2));
            }
            match indent {
                _ if is_break(c) => self.line_break(c),
                Some(indent) if may_fold && self.column > WIDTH => self.new_line(indent),
                _ => self.put(c),
            }
        }
    }

    fn double_quoted(&mut self, text: &str, indent: Option<usize>) {
        let is_space = |at: usize| text.as_bytes().get(at) == Some(&b' ');
        // Go's emitter looks for a byte order mark at the start of the text, whichever character it is at.
        let escapes_all = text.starts_with('\u{feff}');
        self.put('"');
        for (at, c) in text.char_indices() {
            let may_fold = !escapes_all && c == ' ' && at > 0 && at + 1 < text.len() && !is_space(at - 1);
            match indent {
                Some(indent) if may_fold && self.column > WIDTH => {
                    self.new_line(indent);
                    if is_space(at + 1) {
                        self.put('\\');
                    }
                }
                _ if !escapes_all && is_printable(c) && !is_break(c) && !matches!(c, '"' | '\\') => {
                    self.put(c)
                }
                _ => self.text(&escape(c)),
            }
        }
        self.put('"');
    }

    fn literal(&mut self, text: &str, indent: usize) {
        self.text(if text.starts_with(|c| c == ' ' || is_break(c)) { "|2" } else { "|" });
        match text.strip_suffix(is_break) {
            None => self.put('-'),
            Some(body) if body.is_empty() || body.ends_with(is_break) => self.put('+'),
            Some(_) => {}
        }
        self.line_break('\n');
        for line in text.split_inclusive(is_break) {
            if !line.starts_with(is_break) {
                self.new_line(indent);
            }
            self.out.push_str(line);
            self.column = usize::from(!line.ends_with(is_break));
        }
    }

    fn line_break(&mut self, c: char) {
        self.out.push(c);
        self.column = 0;
    }

    fn new_line(&mut self, indent: usize) {
        if self.column > 0 {
            self.out.push('\n');
        }
        self.out.extend(std::iter::repeat_n(' ', indent));
        self.column = indent;
    }

    fn text(&mut self, text: &str) {
        for c in text.chars() {
            self.put(c);
        }
    }

    fn put(&mut self, c: char) {
        self.out.push(c);
        self.column += 1;
    }
}

/// Go's JSON leaves U+0085 unescaped, and its YAML reader then folds it as it does any break in a quoted text.
fn without_next_lines(text: &str) -> Cow<'_, str> {
    let mut folded = String::new();
    let mut rest = text;
    while let Some((line, after)) = rest.split_once('\u{85}') {
        rest = after.trim_start_matches([' ', '\u{85}']);
        let empty_lines = after[..after.len() - rest.len()].matches('\u{85}').count();
        folded.extend([
            line.trim_end_matches(' '),
            &if empty_lines == 0 { " ".into() } else { "\n".repeat(empty_lines) },
        ]);
    }
    if folded.is_empty() { text.into() } else { (folded + rest).into() }
}

fn style(text: &str) -> Style {
    let has_pair =
        |is_pair: fn(char, char) -> bool| text.chars().zip(text.chars().skip(1)).any(|(a, b)| is_pair(a, b));
    if !text.chars().all(is_printable) || scalar::looks_typed(text) {
        Style::Double
    } else if text.contains(is_break) {
        match text.contains('\n') {
            _ if has_pair(|a, b| a == ' ' && is_break(b)) => Style::Double,
            true if !text.ends_with(' ') => Style::Literal,
            false if !has_pair(|a, b| is_break(a) && b == ' ') => Style::Single,
            _ => Style::Double,
        }
    } else if text.starts_with(|c| " #,[]{}&*!|>'\"%@`".contains(c))
        || text.ends_with([' ', ':'])
        || matches!(text, "-" | "?")
        || ["---", "...", "- ", "? "].iter().any(|indicator| text.starts_with(indicator))
        || text.contains(": ")
        || text.contains(" #")
    {
        Style::Single
    } else {
        Style::Plain
    }
}

fn is_printable(c: char) -> bool {
    matches!(c, '\n' | ' '..='~' | '\u{a0}'..='\u{fffd}') && c != '\u{feff}'
}

fn is_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn escape(c: char) -> String {
    let mut named = "\0\x07\x08\t\n\x0b\x0c\r\x1b\"\\\u{85}\u{a0}\u{2028}\u{2029}"
        .chars()
        .zip("0abtnvfre\"\\N_LP".chars());
    match (named.find(|(known, _)| *known == c), u32::from(c)) {
        (Some((_, name)), _) => format!("\\{name}"),
        (None, code @ ..=0xff) => format!("\\x{code:02X}"),
        (None, code @ ..=0xffff) => format!("\\u{code:04X}"),
        (None, code) => format!("\\U{code:08X}"),
    }
}

/// kubectl prints YAML by way of JSON text, in which a whole float has become an integer.
fn number_text(number: &Number) -> String {
    let Some(float) = number.as_f64().filter(|_| number.is_f64()) else { return go::number(number) };
    match float.to_string() {
        digits if digits == "-0" => "0".into(),
        digits if digits.parse::<i64>().is_ok() || digits.parse::<u64>().is_ok() => digits,
        _ => go::float(float),
    }
}

/// Inserts rather than sorts, because Go's comparison is not a total order.
fn in_natural_order(map: &Map<String, Value>) -> Vec<(&String, &Value)> {
    let mut entries: Vec<(&String, &Value)> = Vec::with_capacity(map.len());
    for entry in map {
        entries.insert(entries.partition_point(|other| compare(other.0, entry.0).is_lt()), entry);
    }
    entries
}

/// At the first difference, other characters come before numbers, and numbers, by value, before letters.
fn compare(a: &str, b: &str) -> Ordering {
    let Some(((at, x), y)) = a.char_indices().zip(b.chars()).find(|((_, x), y)| x != y) else {
        return a.len().cmp(&b.len());
    };
    if x.is_alphabetic() || y.is_alphabetic() {
        return (x.is_alphabetic(), x).cmp(&(y.is_alphabetic(), y));
    }
    let before = a.bytes().take(at).rev().take_while(u8::is_ascii_digit).any(|digit| digit != b'0');
    let carried = i64::from(before && (x == '0' || y == '0'));
    let number = |text: &str| {
        let digits = text.bytes().skip(at).take_while(u8::is_ascii_digit);
        digits.fold((carried, 0), |(sum, count), digit| {
            (sum.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')), count + 1)
        })
    };
    (number(a), x).cmp(&(number(b), y))
}
