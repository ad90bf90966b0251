//! A manifest file as kubectl reads it: a run of JSON values, or of YAML documents between `---` lines.
//!
//! Mirrors `YAMLOrJSONDecoder` in k8s.io/apimachinery/pkg/util/yaml.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use serde_json::Value;

use super::{Error, Node};
use crate::json;

pub struct Document {
    /// Bytes of the file. [`Node::parse`] on them gives positions, for JSON too.
    pub span: Range<usize>,
    /// `null` for an empty document. An error's offsets count from the start of the file.
    pub value: Result<Value, Error>,
    /// Where a YAML key stands that overwrote an earlier one.
    pub repeated_keys: Vec<usize>,
    /// The tree of a YAML document that could be read. Its offsets count from the start of `span`.
    pub root: Option<Rc<Node>>,
}

impl Document {
    fn new(span: Range<usize>, value: Result<Value, Error>) -> Self {
        Self { span, value, repeated_keys: Vec::new(), root: None }
    }
}

/// A file's text: UTF-16 if it has that byte order mark, else UTF-8, with U+FFFD for what is neither.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let (unit, rest): (fn([u8; 2]) -> u16, _) = match bytes {
        [0xff, 0xfe, rest @ ..] => (u16::from_le_bytes, rest),
        [0xfe, 0xff, rest @ ..] => (u16::from_be_bytes, rest),
        [0xef, 0xbb, 0xbf, rest @ ..] => return String::from_utf8_lossy(rest),
        _ => return String::from_utf8_lossy(bytes),
    };
    let units: Vec<u16> = rest.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit)).collect();
    Cow::Owned(String::from_utf16_lossy(&units))
}

/// Every document of `text`. kubectl stops at the first error; this goes on wherever it can.
pub fn documents(text: &str) -> Documents<'_> {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let is_json = text.get(start..).is_some_and(|text| text.trim_start().starts_with('{'));
    Documents { text, at: start, json_values: is_json.then_some(0) }
}

pub struct Documents<'a> {
    text: &'a str,
    at: usize,
    /// How many JSON values were read, while the file still looks like JSON.
    json_values: Option<usize>,
}

impl Iterator for Documents<'_> {
    type Item = Document;

    fn next(&mut self) -> Option<Document> {
        let Some(count) = self.json_values else { return self.next_yaml() };
        let start = self.text.len() - self.rest().trim_start_matches([' ', '\t', '\r', '\n']).len();
        let rest = self.text.get(start..).filter(|rest| !rest.is_empty())?;
        let error = match json::parse_prefix(rest) {
            Ok((value, length)) => {
                (self.at, self.json_values) = (start + length, Some(count + 1));
                return Some(Document::new(start..self.at, Ok(value)));
            }
            Err(error) => error,
        };
        let is_well_formed = matches!(error, json::Error::NumberOutOfRange(_));
        let error = match error {
            json::Error::Syntax { message, offset } if count > 1 => Error::new(message, start + offset - 1),
            json::Error::Syntax { message, offset } => {
                Error::new(format!("json: offset {}: {message}", start + offset), start + offset - 1)
            }
            json::Error::UnexpectedEnd => Error::new("unexpected EOF".into(), self.text.len()),
            error => Error::new(error.to_string(), start),
        };
        self.json_values = None;
        if count > 1 || is_well_formed {
            self.at = self.text.len();
            return Some(Document::new(start..self.at, Err(error)));
        }
        // What is not JSON may still be YAML; if it is neither, the error is JSON's.
        self.at = self.rest().find('\n').map_or(start, |end| start.min(self.at + end + 1));
        self.next_yaml().map(|document| Document { value: document.value.or(Err(error)), ..document })
    }
}

impl<'a> Documents<'a> {
    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn next_yaml(&mut self) -> Option<Document> {
        let start = self.at;
        let mut end = start;
        for line in self.rest().split_inclusive('\n') {
            self.at += line.len();
            match line.strip_prefix("---").map(str::trim) {
                Some(junk) if !junk.is_empty() && !junk.starts_with('#') => {
                    let error = Error::new(format!("invalid Yaml document separator: {junk}"), end);
                    return Some(Document::new(start..self.at, Err(error)));
                }
                Some(_) if end > start => break,
                _ => end = self.at,
            }
        }
        let source = self.text.get(start..end).filter(|source| !source.is_empty())?;
        let source =
            if source.ends_with('\n') { Cow::Borrowed(source) } else { Cow::Owned(format!("{source}\n")) };
        let converted = Node::parse(&source).and_then(|root| {
            Ok((root.as_ref().map_or(Ok(Default::default()), |root| root.convert())?, root))
        });
        Some(match converted {
            Ok(((value, keys), root)) => Document {
                root,
                span: start..end,
                value: Ok(value),
                repeated_keys: keys.iter().map(|key| start + key).collect(),
            },
            Err(error) => {
                let in_file = |offset| end.min(start + offset);
                let message = format!("error converting YAML to JSON: {error}");
                Document::new(
                    start..end,
                    Err(Error {
                        message,
                        offset: in_file(error.offset),
                        context: error.context.map(in_file),
                        ..error
                    }),
                )
            }
        })
    }
}
