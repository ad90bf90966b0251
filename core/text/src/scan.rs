//! Taking text apart from the front.

/// The longest start whose characters all `belong`, and the rest.
pub fn split_while(text: &str, belongs: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

pub fn split_digits(text: &str) -> (&str, &str) {
    split_while(text, |c| c.is_ascii_digit())
}

/// True of the empty text too.
pub fn is_digits(text: &str) -> bool {
    split_digits(text).1.is_empty()
}

/// Whether a character may stand in a name, in JSONPath and in templates.
pub fn is_word(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}
