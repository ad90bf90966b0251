//! The JSON reader. People see its errors, so they are worded as Go's.
//!
//! Mirrors `UnmarshalStrict` in sigs.k8s.io/json, and the scanner of encoding/json.

use std::fmt;

use serde_json::{Map, Number, Value};

use crate::go;

/// How deep any document may nest. Kubernetes allows 10,000 levels, which a wasm stack can't hold.
pub const MAX_DEPTH: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// `offset` counts the bytes read, the offending one included.
    Syntax {
        message: String,
        offset: usize,
    },
    UnexpectedEnd,
    /// Well-formed, but beyond a `float64`.
    NumberOutOfRange(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax { message, .. } => f.write_str(message),
            Self::UnexpectedEnd => f.write_str("unexpected end of JSON input"),
            Self::NumberOutOfRange(number) => {
                write!(f, "json: cannot unmarshal number {number} into Go value of type float64")
            }
        }
    }
}

pub struct Document {
    pub value: Value,
    /// The paths of keys that stood twice. The last value is the one kept.
    pub duplicates: Vec<String>,
}

pub fn parse(text: &str) -> Result<Value, Error> {
    parse_document(text).map(|document| document.value)
}

pub fn parse_document(text: &str) -> Result<Document, Error> {
    let mut reader = Reader::new(text);
    let value = reader.value(0)?;
    if reader.skip_space().is_some() {
        return Err(reader.unexpected("after top-level value"));
    }
    reader.finish(value)
}

/// Reads a document whose strings and numbers all become strings of their source text, for comparing spellings.
pub fn parse_verbatim(text: &str) -> Result<Value, Error> {
    Reader { verbatim: true, ..Reader::new(text) }.value(0)
}

/// Reads the first value of a stream, and returns it with the number of bytes that it took.
pub fn parse_prefix(text: &str) -> Result<(Value, usize), Error> {
    let mut reader = Reader::new(text);
    let value = reader.value(0)?;
    let end = reader.at;
    Ok((reader.finish(value)?.value, end))
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    duplicates: Vec<String>,
    /// Go checks the syntax of the whole text first, so this error waits for the end.
    out_of_range: Option<&'a str>,
    verbatim: bool,
}

impl<'a> Reader<'a> {
    const MAX_DUPLICATES: usize = 100;

    fn new(text: &'a str) -> Self {
        Self { text, at: 0, duplicates: Vec::new(), out_of_range: None, verbatim: false }
    }

    fn finish(self, value: Value) -> Result<Document, Error> {
        if let Some(number) = self.out_of_range {
            return Err(Error::NumberOutOfRange(number.into()));
        }
        let duplicates = self.duplicates.iter().map(|path| path.strip_prefix('.').unwrap_or(path).into());
        Ok(Document { value, duplicates: duplicates.collect() })
    }

    fn value(&mut self, depth: usize) -> Result<Value, Error> {
        match self.skip_space() {
            Some(b'{' | b'[') if depth >= MAX_DEPTH => Err(self.unexpected("exceeded max depth")),
            Some(b'{') => self.object(depth + 1),
            Some(b'[') => self.array(depth + 1),
            Some(b'"' | b'-' | b'0'..=b'9') => self.scalar(),
            Some(b't') => self.literal("true", Value::Bool(true)),
            Some(b'f') => self.literal("false", Value::Bool(false)),
            Some(b'n') => self.literal("null", Value::Null),
            _ => Err(self.unexpected("looking for beginning of value")),
        }
    }

    fn object(&mut self, depth: usize) -> Result<Value, Error> {
        self.at += 1;
        let mut map = Map::new();
        if self.punctuation(b'}') {
            return Ok(Value::Object(map));
        }
        loop {
            if self.skip_space() != Some(b'"') {
                return Err(self.unexpected("looking for beginning of object key string"));
            }
            let key = self.string()?;
            if !self.punctuation(b':') {
                return Err(self.unexpected("after object key"));
            }
            let known = self.duplicates.len();
            let value = self.value(depth)?;
            for path in self.duplicates[known..].iter_mut() {
                *path = format!(".{key}{path}");
            }
            match map.entry(key) {
                serde_json::map::Entry::Vacant(entry) => drop(entry.insert(value)),
                serde_json::map::Entry::Occupied(mut entry) => {
                    if known < Self::MAX_DUPLICATES {
                        self.duplicates.push(format!(".{}", entry.key()));
                    }
                    entry.insert(value);
                }
            }
            if self.punctuation(b'}') {
                return Ok(Value::Object(map));
            }
            if !self.eat(b',') {
                return Err(self.unexpected("after object key:value pair"));
            }
        }
    }

    fn array(&mut self, depth: usize) -> Result<Value, Error> {
        self.at += 1;
        let mut items = Vec::new();
        if self.punctuation(b']') {
            return Ok(Value::Array(items));
        }
        loop {
            let known = self.duplicates.len();
            let index = items.len();
            items.push(self.value(depth)?);
            for path in self.duplicates[known..].iter_mut() {
                *path = format!("[{index}]{path}");
            }
            if self.punctuation(b']') {
                return Ok(Value::Array(items));
            }
            if !self.eat(b',') {
                return Err(self.unexpected("after array element"));
            }
        }
    }

    fn scalar(&mut self) -> Result<Value, Error> {
        let start = self.at;
        let value = if self.peek() == Some(b'"') { self.string()?.into() } else { self.number()? };
        Ok(if self.verbatim { self.text[start..self.at].into() } else { value })
    }

    fn string(&mut self) -> Result<String, Error> {
        self.at += 1;
        let mut out = String::new();
        loop {
            let rest = &self.text[self.at..];
            let plain = rest.bytes().position(|b| matches!(b, b'"' | b'\\' | ..0x20)).unwrap_or(rest.len());
            self.at += plain;
            if self.eat(b'"') {
                return Ok(if out.is_empty() { rest[..plain].into() } else { out + &rest[..plain] });
            }
            if !self.eat(b'\\') {
                return Err(self.unexpected("in string literal"));
            }
            out.push_str(&rest[..plain]);
            out.push(self.escape()?);
        }
    }

    fn escape(&mut self) -> Result<char, Error> {
        let c = match self.peek() {
            Some(byte @ (b'"' | b'\\' | b'/')) => char::from(byte),
            Some(b'b') => '\x08',
            Some(b'f') => '\x0c',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            Some(b'u') => return self.unicode_escape(),
            _ => return Err(self.unexpected_in_token("in string escape code")),
        };
        self.at += 1;
        Ok(c)
    }

    fn unicode_escape(&mut self) -> Result<char, Error> {
        let first = self.code_unit()?;
        let after_first = self.at;
        if (0xd800..0xdc00).contains(&first) && self.text[self.at..].starts_with("\\u") {
            self.at += 1;
            if let Some(Ok(pair)) = char::decode_utf16([first, self.code_unit()?]).next() {
                return Ok(pair);
            }
            self.at = after_first;
        }
        Ok(char::from_u32(first.into()).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// Reads `uXXXX`.
    fn code_unit(&mut self) -> Result<u16, Error> {
        self.at += 1;
        let mut unit = 0;
        for _ in 0..4 {
            let Some(digit) = self.peek().and_then(|byte| char::from(byte).to_digit(16)) else {
                return Err(self.unexpected_in_token("in \\u hexadecimal character escape"));
            };
            unit = unit << 4 | digit as u16;
            self.at += 1;
        }
        Ok(unit)
    }

    fn number(&mut self) -> Result<Value, Error> {
        let start = self.at;
        self.eat(b'-');
        if !self.eat(b'0') {
            self.digits("in numeric literal")?;
        }
        if self.eat(b'.') {
            self.digits("after decimal point in numeric literal")?;
        }
        if self.eat(b'e') || self.eat(b'E') {
            let _ = self.eat(b'+') || self.eat(b'-');
            self.digits("in exponent of numeric literal")?;
        }
        let text = &self.text[start..self.at];
        if let Ok(integer) = text.parse::<i64>() {
            return Ok(integer.into());
        }
        let float = go::parse_float(text).and_then(Number::from_f64);
        if float.is_none() {
            self.out_of_range.get_or_insert(text);
        }
        Ok(float.map_or(Value::Null, Value::Number))
    }

    fn digits(&mut self, context: &str) -> Result<(), Error> {
        let count = self.text[self.at..].bytes().take_while(u8::is_ascii_digit).count();
        self.at += count;
        if count == 0 { Err(self.unexpected_in_token(context)) } else { Ok(()) }
    }

    fn literal(&mut self, word: &str, value: Value) -> Result<Value, Error> {
        match word.bytes().find(|&byte| !self.eat(byte)).map(char::from) {
            Some(missing) => {
                Err(self.unexpected_in_token(&format!("in literal {word} (expecting '{missing}')")))
            }
            None => Ok(value),
        }
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn punctuation(&mut self, byte: u8) -> bool {
        self.skip_space();
        self.eat(byte)
    }

    fn skip_space(&mut self) -> Option<u8> {
        while matches!(self.peek(), Some(b' ' | b'\t' | b'\r' | b'\n')) {
            self.at += 1;
        }
        self.peek()
    }

    fn unexpected(&self, context: &str) -> Error {
        if self.peek().is_some() { self.unexpected_in_token(context) } else { Error::UnexpectedEnd }
    }

    /// Go ends its input with a space, which it then blames for a token that is cut short.
    fn unexpected_in_token(&self, context: &str) -> Error {
        let culprit = go::quote_char(char::from(self.peek().unwrap_or(b' ')));
        Error::Syntax { message: format!("invalid character {culprit} {context}"), offset: self.at + 1 }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn errors_are_worded_as_in_go() {
        for (text, message) in [
            ("", "unexpected end of JSON input"),
            ("{\"a\":", "unexpected end of JSON input"),
            ("{a:1}", "invalid character 'a' looking for beginning of object key string"),
            ("[1,]", "invalid character ']' looking for beginning of value"),
            ("[01]", "invalid character '1' after array element"),
            ("nope", "invalid character 'o' in literal null (expecting 'u')"),
            ("\"\0\"", "invalid character '\\x00' in string literal"),
            ("{} {}", "invalid character '{' after top-level value"),
            ("[1e400]", "json: cannot unmarshal number 1e400 into Go value of type float64"),
            (&"[".repeat(100_000), "invalid character '[' exceeded max depth"),
        ] {
            assert_eq!(parse(text).unwrap_err().to_string(), message);
        }
    }

    #[test]
    fn reads_numbers_and_escapes() {
        let read = parse(r#"[1, 1.0, 9223372036854775808, "a\ud83d\ude00\ud800\u0041\n"]"#);
        assert_eq!(read, Ok(json!([1, 1.0, 9223372036854775808.0, "a😀\u{fffd}A\n"])));
    }

    #[test]
    fn names_duplicate_keys() {
        let document = parse_document(r#"{"a": [{}, {"b": 1, "b": 2}], "c": 1, "c": 2}"#).unwrap();
        assert_eq!(document.duplicates, ["a[1].b", "c"]);
        assert_eq!(document.value["c"], 2);
    }
}
