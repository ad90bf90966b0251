//! KYAML: YAML with braces, brackets and quoted strings, in which indentation means nothing.
//!
//! Mirrors `Encoder.FromObject` of `sigs.k8s.io/yaml/kyaml`.

use std::fmt::Write;

use super::scalar::looks_typed;
use super::{Content, Error, Node};
use crate::{go, strconv};

/// One document, from JSON text. Keys keep their order and numbers their spelling.
pub fn from_json(json: &str) -> Result<String, Error> {
    let mut writer = Writer { text: String::from("---\n") };
    if let Some(root) = Node::parse(json)? {
        writer.node(&root, 0);
    }
    Ok(writer.text + "\n")
}

struct Writer {
    text: String,
}

impl Writer {
    /// Goes on in the current line, which is indented by `depth` levels.
    fn node(&mut self, node: &Node, depth: usize) {
        match &node.content {
            Content::Alias(target) => self.node(target, depth),
            Content::Scalar(scalar) if scalar.plain => self.text += &scalar.text,
            Content::Scalar(scalar) if scalar.text.contains('\n') => self.folded(&scalar.text, depth + 1),
            Content::Scalar(scalar) => {
                self.text.push('"');
                self.line_of_value(&scalar.text);
                self.text.push('"');
            }
            Content::Mapping(entries) if entries.is_empty() => self.text += "{}",
            Content::Mapping(entries) => {
                self.text.push('{');
                for (key, value) in entries {
                    self.new_line(depth + 1);
                    self.key(&key.as_key().unwrap_or_default());
                    self.text += ": ";
                    self.node(value, depth + 1);
                    self.text.push(',');
                }
                self.new_line(depth);
                self.text.push('}');
            }
            Content::Sequence(items)
                if items.iter().any(|item| matches!(item.content, Content::Scalar(_))) =>
            {
                self.text.push('[');
                for item in items {
                    self.new_line(depth + 1);
                    self.node(item, depth + 1);
                    self.text.push(',');
                }
                self.new_line(depth);
                self.text.push(']');
            }
            // The brackets of a list of collections share their lines: `[{`, `}, {` and `}]`.
            Content::Sequence(items) => {
                self.text.push('[');
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        self.text += ", ";
                    }
                    self.node(item, depth);
                }
                self.text.push(']');
            }
        }
    }

    fn new_line(&mut self, depth: usize) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("  ", depth));
    }

    fn key(&mut self, key: &str) {
        if is_bare(key) {
            return self.text += key;
        }
        self.text.push('"');
        for character in key.chars() {
            self.escaped(character);
        }
        self.text.push('"');
    }

    /// Each line of the string gets its own, after a backslash that hides the break and the indentation.
    fn folded(&mut self, string: &str, depth: usize) {
        self.text += "\"\\";
        for line in string.split_inclusive('\n') {
            self.new_line(depth);
            let is_indented = line.starts_with(|first: char| first.is_whitespace() && first != '\n');
            self.text.push(if is_indented { '\\' } else { ' ' });
            self.line_of_value(line);
            self.text.push('\\');
        }
        self.new_line(depth);
        self.text.push('"');
    }

    fn line_of_value(&mut self, line: &str) {
        for character in line.chars() {
            if character == '\t' { self.text.push('\t') } else { self.escaped(character) }
        }
    }

    fn escaped(&mut self, character: char) {
        const NAMED: &str = "\"\\\0\x07\x08\t\n\x0b\x0c\r\x1b\u{85}\u{a0}\u{2028}\u{2029}";
        const LETTERS: &str = "\"\\0abtnvfreN_LP";
        let letter = NAMED.chars().zip(LETTERS.chars()).find(|(named, _)| *named == character);
        // Writing to a string can't fail.
        let _ = match (letter, u32::from(character)) {
            (Some((_, letter)), _) => write!(self.text, "\\{letter}"),
            _ if go::is_print(character) => self.text.write_char(character),
            (_, code @ ..0x80) => write!(self.text, "\\x{code:02x}"),
            (_, code @ ..0x1_0000) => write!(self.text, "\\u{code:04x}"),
            (_, code) => write!(self.text, "\\U{code:08x}"),
        };
    }
}

/// Whether a key needs no quotes: it is a word, or words with `-`, `.` or `/` between them, and no reader takes it for
/// another type.
fn is_bare(key: &str) -> bool {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let is_words = key.starts_with(is_in_word)
        && key.ends_with(is_in_word)
        && key.chars().all(|character| is_in_word(character) || "-./".contains(character));
    let digits = key.replace('_', "");
    is_words
        && !looks_typed(key)
        && !looks_typed(&key.to_lowercase())
        && go::parse_bool(key).is_none()
        && strconv::parse_prefixed(&digits).is_none()
        && strconv::parse_float_literal(&digits).is_none()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::from_json;
    use crate::{json, yaml};

    #[test]
    fn a_line_that_starts_with_an_escaped_space_gets_one_backslash_too_many_as_in_kubectl() {
        let written = from_json(r#"{"a":"\n\r"}"#).unwrap();
        assert_eq!(written, "---\n{\n  a: \"\\\n     \\n\\\n    \\\\r\\\n    \",\n}\n");
    }

    #[test]
    fn all_else_that_is_written_reads_back() {
        let pieces =
            ["", " ", "a", "\n", "\t", "#", ": ", "\"", "\\", "\r", "\x1b", "é", "1", "no", "-", "\u{2028}"];
        for first in pieces {
            for second in pieces {
                for third in pieces {
                    let text = [first, second, third].concat();
                    if text.contains('\n')
                        && text.split('\n').any(|line| line.starts_with(['\r', '\u{2028}']))
                    {
                        continue;
                    }
                    let value = json!({ &text: [&text, 1.5, null], "lists": [[], {}, [{ &text: &text }]] });
                    let written = from_json(&json::to_string(&value)).unwrap();
                    assert_eq!(yaml::parse(&written), Ok(value), "{written}");
                }
            }
        }
    }
}
