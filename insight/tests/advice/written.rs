//! Writes YAML in the many styles that people have.

use serde_json::Value;
use text::json::ValueExt;

use crate::generate::Generator;

/// A string that begins with this is written as it stands, without quotes.
const RAW: &str = "\u{1}";

pub fn raw(text: &str) -> Value {
    format!("{RAW}{text}").into()
}

pub fn yaml(generator: &mut Generator, value: &Value) -> String {
    let step = generator.pick(&[2, 2, 4]);
    let mut writer = Writer { step, has_braces: generator.0.bool(), generator, out: String::new() };
    writer.mapping(value, 0);
    let text = writer.out[1..].to_owned() + writer.generator.pick(&["", "\n", "\n"]);
    if writer.generator.one_in(4) { text.replace('\n', "\r\n") } else { text }
}

struct Writer<'g> {
    generator: &'g mut Generator,
    step: usize,
    /// Whether small collections may be in flow style.
    has_braces: bool,
    out: String,
}

impl Writer<'_> {
    fn mapping(&mut self, value: &Value, indent: usize) {
        let mut entries: Vec<_> = value.entries().collect();
        self.generator.0.shuffle(&mut entries);
        for (key, value) in entries {
            if !self.out.ends_with("- ") {
                if self.generator.one_in(12) {
                    self.out += &format!("\n{:indent$}# é", "");
                }
                self.out += &format!("\n{:indent$}", "");
            }
            self.out += &format!("{}:", scalar(&key.as_str().into()));
            self.value(value, indent);
        }
    }

    fn value(&mut self, value: &Value, indent: usize) {
        let inline = flow(value);
        let is_leaf = value.entries().next().is_none() && value.items().is_empty();
        let may_flow = self.has_braces && inline.len() < 120 && !value.to_string().contains("\\u0001");
        if is_leaf || may_flow && self.generator.0.bool() {
            self.out += format!(" {inline}").trim_end();
        } else if value.is_object() {
            self.mapping(value, indent + self.step);
        } else {
            let indent = indent + self.generator.pick(&[0, self.step]);
            for item in value.items() {
                self.out += &format!("\n{:indent$}- ", "");
                if item.is_object() { self.mapping(item, indent + 2) } else { self.out += &flow(item) }
            }
        }
    }
}

fn flow(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let entry = |(key, value): (&String, &Value)| {
                format!("{}: {}", scalar(&key.as_str().into()), flow(value))
            };
            format!("{{{}}}", fields.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        _ => scalar(value),
    }
}

fn scalar(value: &Value) -> String {
    let is_plain = |text: &str| {
        text.chars().all(|c| c.is_ascii_alphanumeric() || "-./".contains(c))
            && text::yaml::parse(text).is_ok_and(|read| read == *value)
    };
    match value.as_str() {
        Some(text) if text.starts_with(RAW) => text[RAW.len()..].into(),
        Some(text) if is_plain(text) => text.into(),
        _ => value.to_string(),
    }
}
