//! Go's `fmt.Sprintf`, for the verbs that suit JSON.

use std::borrow::Cow;

use serde_json::Value;

use super::Data;
use crate::go;
use crate::jsonpath::append;

const MAX_WIDTH: usize = 1000;

pub fn type_name(value: &Data<'_>) -> &'static str {
    match value {
        Cow::Owned(number) if number.is_i64() => "int",
        _ => go::type_name(value),
    }
}

struct Directive<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    verb: char,
}

pub fn printf(mut format: &str, args: &[Data<'_>]) -> Result<String, String> {
    let mut out = String::new();
    let mut args = args.iter();
    while let Some((text, after)) = format.split_once('%') {
        out.push_str(text);
        let sized = after.trim_start_matches(['-', '+', '#', ' ', '0']);
        let mut rest = sized.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit()).chars();
        let mut sizes = sized[..sized.len() - rest.as_str().len()]
            .split('.')
            .map(|n| n.parse().unwrap_or(0).min(MAX_WIDTH));
        let flags = &after[..after.len() - sized.len()];
        let width = sizes.next().unwrap_or(0);
        let precision = sizes.next();
        match rest.next() {
            None => out.push_str("%!(NOVERB)"),
            Some('%') => out.push('%'),
            Some(verb) => match args.next() {
                Some(arg) => Directive { flags, width, precision, verb }.write(arg, &mut out)?,
                None => out += &format!("%!{verb}(MISSING)"),
            },
        }
        format = rest.as_str();
    }
    out.push_str(format);
    let extra: Vec<String> = args.map(typed).collect();
    Ok(if extra.is_empty() { out } else { format!("{out}%!(EXTRA {})", extra.join(", ")) })
}

fn typed(value: &Data<'_>) -> String {
    if value.is_null() { go::value(value) } else { format!("{}={}", type_name(value), go::value(value)) }
}

impl Directive<'_> {
    /// The verb applies to each part of a list or map.
    fn write(&self, value: &Data<'_>, out: &mut String) -> Result<(), String> {
        let space = |index| if index == 0 { "" } else { " " };
        match &**value {
            Value::Array(items) if self.verb != 'T' => {
                out.push('[');
                for (index, item) in items.iter().enumerate() {
                    out.push_str(space(index));
                    self.write(&Cow::Borrowed(item), out)?;
                }
                append(out, "]")
            }
            Value::Object(map) if self.verb != 'T' => {
                out.push_str("map[");
                for (index, (key, member)) in map.iter().enumerate() {
                    out.push_str(space(index));
                    self.write(&Cow::Owned(key.as_str().into()), out)?;
                    out.push(':');
                    self.write(&Cow::Borrowed(member), out)?;
                }
                append(out, "]")
            }
            _ => append(out, &self.format(value)),
        }
    }

    fn format(&self, value: &Data<'_>) -> String {
        let text = match (self.verb, &**value) {
            ('T', _) => type_name(value).into(),
            ('s' | 'v', Value::String(text)) => {
                text.chars().take(self.precision.unwrap_or(usize::MAX)).collect()
            }
            ('q', Value::String(text)) => go::quote(text),
            ('x', Value::String(text)) => go::hex(text.as_bytes()),
            ('v', _) | ('t', Value::Bool(_)) => go::value(value),
            ('d', Value::Number(number)) if number.is_i64() => go::number(number),
            ('g', Value::Number(number)) if number.is_f64() => go::number(number),
            ('x', Value::Number(number)) if number.is_u64() => {
                format!("{:x}", number.as_u64().unwrap_or_default())
            }
            ('f', Value::Number(number)) if number.is_f64() => {
                format!("{:.*}", self.precision.unwrap_or(6), number.as_f64().unwrap_or_default())
            }
            (verb, _) => return format!("%!{verb}({})", typed(value)),
        };
        let missing = self.width.saturating_sub(text.chars().count());
        if self.flags.contains('-') {
            return text + &" ".repeat(missing);
        }
        match text.strip_prefix('-').filter(|_| value.is_number()) {
            _ if !self.flags.contains('0') => " ".repeat(missing) + &text,
            Some(digits) => format!("-{}{digits}", "0".repeat(missing)),
            None => "0".repeat(missing) + &text,
        }
    }
}
