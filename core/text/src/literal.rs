//! Go's literals, as JSONPath and templates hold them. CEL and patterns have the same escapes.
//!
//! Mirrors `UnquoteChar` in strconv.

/// The letters that stand for the control characters 7 to 13.
const CONTROL_LETTERS: &str = "abtnvfr";

/// The control character that a backslash and this letter stand for.
pub fn control(letter: char) -> Option<char> {
    CONTROL_LETTERS.find(letter).map(|index| char::from(index as u8 + 7))
}

/// The other way round.
pub fn control_letter(control: char) -> Option<char> {
    CONTROL_LETTERS.chars().nth((control as usize).checked_sub(7)?)
}

/// Reads what follows a backslash: the code that it stands for, and the rest. A sign stands for itself.
pub fn escape(text: &str) -> Option<(u32, &str)> {
    let mut chars = text.chars();
    let (start, end, radix) = match chars.next()? {
        'x' | 'X' => (1, 3, 16),
        'u' => (1, 5, 16),
        'U' => (1, 9, 16),
        '0'..='7' => (0, 3, 8),
        other => return Some((control(other).unwrap_or(other).into(), chars.as_str())),
    };
    Some((u32::from_str_radix(text.get(start..end)?, radix).ok()?, text.get(end..)?))
}

/// The text that the inside of a literal in `quote`s stands for, unless an escape is malformed.
pub fn unescape(body: &str, quote: char) -> Option<String> {
    let mut bytes = Vec::new();
    let mut rest = body;
    while let Some((plain, after)) = rest.split_once('\\') {
        bytes.extend_from_slice(plain.as_bytes());
        let code;
        (code, rest) = escape(after)?;
        match after.chars().next()? {
            'u' | 'U' => bytes.extend_from_slice(char::from_u32(code)?.to_string().as_bytes()),
            first if first == quote || "\\x01234567abtnvfr".contains(first) => {
                bytes.push(code.try_into().ok()?)
            }
            _ => return None,
        }
    }
    bytes.extend_from_slice(rest.as_bytes());
    Some(String::from_utf8_lossy(&bytes).into_owned())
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
