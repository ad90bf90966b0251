//! Go's string literals, as JSONPath and templates hold them.

use super::go;

/// The text that the inside of a literal in `quote`s stands for, unless an escape is malformed.
pub fn unescape(body: &str, quote: char) -> Option<String> {
    let mut bytes = Vec::new();
    let mut rest = body;
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let letter = escape.chars().next()?;
        let (start, end, radix) = match letter {
            'x' => (1, 3, 16),
            'u' => (1, 5, 16),
            'U' => (1, 9, 16),
            '0'..='7' => (0, 3, 8),
            _ => (1, 1, 0),
        };
        let code = match "abfnrtv".find(letter) {
            Some(at) => b"\x07\x08\x0c\n\r\t\x0b"[at].into(),
            None if letter == '\\' || letter == quote => letter.into(),
            None if radix == 0 => return None,
            None => u32::from_str_radix(escape.get(start..end)?, radix).ok()?,
        };
        match letter {
            'u' | 'U' => bytes.extend(char::from_u32(code)?.to_string().bytes()),
            _ => bytes.push(code.try_into().ok()?),
        }
        rest = escape.get(end..)?;
    }
    bytes.extend(rest.bytes());
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// `%#U`: `U+007C '|'`.
pub fn code_point(c: char) -> String {
    let shown = if go::is_print(c) { format!(" '{c}'") } else { String::new() };
    format!("U+{:04X}{shown}", u32::from(c))
}

/// Where the first character that `stop`s and follows no backslash is, or else the text's length.
pub fn find_unescaped(text: &str, stop: fn(char) -> bool) -> usize {
    let mut escaped = false;
    let found = text.find(|c| {
        let stops = !escaped && stop(c);
        escaped = !escaped && c == '\\';
        stops
    });
    found.unwrap_or(text.len())
}
