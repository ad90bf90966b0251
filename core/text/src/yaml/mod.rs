//! YAML 1.1 as kubectl and the API server read and write it.

mod events;
pub mod kyaml;
mod node;
mod scalar;
mod stream;
mod value;
mod write;

use std::fmt;

use serde_json::Value;

pub use node::{Content, Node};
pub use scalar::Resolved;
pub use stream::{Document, decode_text, documents};
pub use write::{to_string, to_string_lossy};

/// Reads the first document of `source` as JSON. No document at all is `null`.
pub fn parse(source: &str) -> Result<Value, Error> {
    Node::parse(source)?.map_or(Ok(Value::Null), |node| node.to_value())
}

/// Why a text is not YAML, or has no JSON form.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// The text that kubectl prints. Its line number is Go's, which is often one short.
    pub message: String,
    /// The parser's text, without the line number and without what kubectl puts before it.
    pub problem: String,
    pub kind: ErrorKind,
    /// The byte at which reading stopped.
    pub offset: usize,
    /// The byte at which the construct that was being read begins.
    pub context: Option<usize>,
}

/// The commonest slips in writing YAML.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    MisplacedColon,
    MissingColon,
    /// A line in a mapping is no key of it.
    MissingKey,
    /// A line in a sequence is no item of it.
    MissingDash,
    /// A scalar starts with a reserved character.
    ReservedCharacter,
    UnclosedQuote,
    /// `&` or `*` is not followed by a name.
    BadAnchor,
    UnknownEscape,
    Other,
}

impl Error {
    fn new(message: String, offset: usize) -> Self {
        Self { problem: message.clone(), message, kind: ErrorKind::Other, offset, context: None }
    }

    fn yaml(problem: &str, offset: usize) -> Self {
        Self::new(format!("yaml: {problem}"), offset)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(text: &str) -> String {
        parse(text).map_or_else(|error| error.message, |value| value.to_string())
    }

    #[test]
    fn reads_what_libyaml_and_go_disagree_on_as_go_does() {
        for (text, expected) in [
            ("{a:}", r#"{"a:":null}"#),
            ("[a:, b:]", r#"["a:","b:"]"#),
            (r#"["it\'s", 'a\']"#, r#"["it's","a\\"]"#),
            ("a: 1\nb: {rule: self.?a}", "yaml: line 1: did not find expected ',' or '}'"),
            ("[a?]", "yaml: did not find expected ',' or ']'"),
            ("rule: self.?a", r#"{"rule":"self.?a"}"#),
            ("a: |\n  no last newline", r#"{"a":"no last newline"}"#),
        ] {
            assert_eq!(read(text), expected, "{text}");
        }
    }

    #[test]
    fn limits_depth_and_aliases() {
        assert!(read(&"[".repeat(100_000)).contains("exceeded max depth"));
        let bomb = |levels: usize| {
            let level = |n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
            format!("a0: &a0 [{}]\n{}", "x,".repeat(9), (1..=levels).map(level).collect::<String>())
        };
        assert!(parse(&bomb(2)).is_ok());
        assert_eq!(read(&bomb(9)), "yaml: document contains excessive aliasing");
        let chain: String = (1..5000).map(|n| format!("- &a{n} [*a{}]\n", n - 1)).collect();
        assert!(parse(&format!("- &a0 x\n{chain}")).is_err());
    }

    #[test]
    fn spans_are_bytes_of_the_source() {
        let text = "題: [あ, {b: 'é'}]\r\n";
        let root = Node::parse(text).unwrap().unwrap();
        let (key, list) = root.entry("題").unwrap();
        let (_, value) = list.item(1).unwrap().entry("b").unwrap();
        assert_eq!((&text[key.span.clone()], &text[value.span.clone()]), ("題", "'é'"));
    }

    #[test]
    fn what_is_written_reads_back() {
        let pieces =
            ["", " ", "a", "\n", "#", ": ", "- ", "'", "\"", "\t", "é", "😀", "1", "no", &"word ".repeat(20)];
        for (a, b, c) in
            pieces.iter().flat_map(|a| pieces.iter().flat_map(move |b| pieces.map(|c| (a, b, c))))
        {
            let text = format!("{a}{b}{c}");
            let value = json!({ &text: [&text, { "k": &text, &text: [[&text]] }] });
            let written = to_string(&value).unwrap();
            assert_eq!(parse(&written), Ok(value), "{written}");
        }
    }
}
