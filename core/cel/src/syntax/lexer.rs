//! Splits an expression into tokens. What forms no token is reported and skipped, together with
//! the character at which that became clear, as the real lexer does.
//!
//! Mirrors `CELLexer` in github.com/google/cel-go/parser/gen.

use api::Issue;

/// A set of token kinds, one bit each, in the order in which messages list them.
pub type Kinds = u64;

const NAMES: &[&str] = &[
    "<EOF>",
    "'=='",
    "'!='",
    "'in'",
    "'<'",
    "'<='",
    "'>='",
    "'>'",
    "'&&'",
    "'||'",
    "'['",
    "']'",
    "'{'",
    "'}'",
    "'('",
    "')'",
    "'.'",
    "','",
    "'-'",
    "'!'",
    "'?'",
    "':'",
    "'+'",
    "'*'",
    "'/'",
    "'%'",
    "'true'",
    "'false'",
    "'null'",
    "NUM_FLOAT",
    "NUM_INT",
    "NUM_UINT",
    "STRING",
    "BYTES",
    "IDENTIFIER",
    "ESC_IDENTIFIER",
];

pub const EOF: Kinds = 1;
pub const RELATIONS: Kinds = 0b111_1111 << 1;
pub const AND: Kinds = 1 << 8;
pub const OR: Kinds = 1 << 9;
pub const OPEN_BRACKET: Kinds = 1 << 10;
pub const CLOSE_BRACKET: Kinds = 1 << 11;
pub const OPEN_BRACE: Kinds = 1 << 12;
pub const CLOSE_BRACE: Kinds = 1 << 13;
pub const OPEN_PAREN: Kinds = 1 << 14;
pub const CLOSE_PAREN: Kinds = 1 << 15;
pub const DOT: Kinds = 1 << 16;
pub const COMMA: Kinds = 1 << 17;
pub const MINUS: Kinds = 1 << 18;
pub const NOT: Kinds = 1 << 19;
pub const QUESTION: Kinds = 1 << 20;
pub const COLON: Kinds = 1 << 21;
pub const PLUS: Kinds = 1 << 22;
pub const PRODUCTS: Kinds = 0b111 << 23;
pub const KEYWORDS: Kinds = 0b111 << 26;
pub const FLOAT: Kinds = 1 << 29;
pub const INT: Kinds = 1 << 30;
pub const UINT: Kinds = 1 << 31;
pub const STRING: Kinds = 1 << 32;
pub const BYTES: Kinds = 1 << 33;
pub const IDENT: Kinds = 1 << 34;
pub const QUOTED_IDENT: Kinds = 1 << 35;

#[derive(Clone, Copy)]
pub struct Token<'s> {
    pub kind: Kinds,
    pub at: usize,
    pub text: &'s str,
}

/// The tokens, ending with `EOF`, and the stretches of text that formed none.
pub fn tokenize(source: &str) -> (Vec<Token<'_>>, Vec<Token<'_>>) {
    let mut tokens = Vec::new();
    let mut skipped = Vec::new();
    let mut at = 0;
    while let Some(rest) = source.get(at..).filter(|rest| !rest.is_empty()) {
        let (kind, length) = match scan(rest.as_bytes()) {
            Ok(found) => found,
            Err(stuck_at) => {
                let length = rest.ceil_char_boundary(stuck_at + 1);
                skipped.push(Token { kind: 0, at, text: rest.get(..length).unwrap_or(rest) });
                (0, length)
            }
        };
        if kind != 0 {
            tokens.push(Token { kind, at, text: rest.get(..length).unwrap_or(rest) });
        }
        at += length;
    }
    tokens.push(Token { kind: EOF, at: source.len(), text: "<EOF>" });
    (tokens, skipped)
}

pub fn unrecognized(stretch: &Token) -> Issue {
    Issue::new(stretch.at, format!("Syntax error: token recognition error at: '{}'", stretch.text))
}

/// A set as messages show it: `')'` or `{']', ','}`.
pub fn describe(kinds: Kinds) -> String {
    let names =
        NAMES.iter().copied().enumerate().filter(|(bit, _)| kinds >> bit & 1 == 1).map(|(_, name)| name);
    let list = names.collect::<Vec<_>>().join(", ");
    if kinds.count_ones() > 1 { format!("{{{list}}}") } else { list }
}

/// The kind (none for blanks and comments) and length of the first token, or where reading it got stuck.
fn scan(text: &[u8]) -> Result<(Kinds, usize), usize> {
    match text {
        [b'\t' | b' ' | b'\r' | b'\n' | 0x0c, ..] => Ok((0, 1)),
        [b'/', b'/', ..] => Ok((0, span(text, 0, |&c| c != b'\n'))),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => Ok(number(text)),
        [b'"' | b'\'', ..] => Ok((STRING, quoted(text, 0)?)),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Ok(word(text)),
        [b'`', ..] => match span(text, 1, |c| c.is_ascii_alphanumeric() || b"_.-/ ".contains(c)) {
            end if end > 1 && text.get(end) == Some(&b'`') => Ok((QUOTED_IDENT, end + 1)),
            end => Err(end),
        },
        _ => [2, 1]
            .into_iter()
            .find_map(|length| Some((fixed(text.get(..length)?)?, length)))
            .ok_or(usize::from(matches!(text, [b'=' | b'&' | b'|', ..]))),
    }
}

/// The kind of an operator, a bracket or a keyword.
fn fixed(text: &[u8]) -> Option<Kinds> {
    let is_named = |name: &&str| matches!(name.as_bytes(), [b'\'', inner @ .., b'\''] if inner == text);
    NAMES.iter().position(is_named).map(|bit| 1 << bit)
}

fn span(text: &[u8], from: usize, belongs: fn(&u8) -> bool) -> usize {
    from + text.iter().skip(from).take_while(|c| belongs(c)).count()
}

fn word(text: &[u8]) -> (Kinds, usize) {
    let end = span(text, 0, |&c| c.is_ascii_alphanumeric() || c == b'_');
    let word = text.get(..end).unwrap_or(text);
    let literal = match word {
        [b'r' | b'R'] => STRING,
        [b'b' | b'B'] | [b'b' | b'B', b'r' | b'R'] => BYTES,
        b"in" | b"true" | b"false" | b"null" => return (fixed(word).unwrap_or(IDENT), end),
        _ => return (IDENT, end),
    };
    quoted(text, end).map_or((IDENT, end), |end| (literal, end))
}

fn number(text: &[u8]) -> (Kinds, usize) {
    let integer =
        |end: usize| if matches!(text.get(end), Some(b'u' | b'U')) { (UINT, end + 1) } else { (INT, end) };
    if matches!(text, [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit()) {
        return integer(span(text, 2, u8::is_ascii_hexdigit));
    }
    let whole = span(text, 0, u8::is_ascii_digit);
    let mut end = whole;
    if let Some([b'.', b'0'..=b'9', ..]) = text.get(end..) {
        end = span(text, end + 1, u8::is_ascii_digit);
    }
    if let Some([b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..]) =
        text.get(end..)
    {
        end = span(text, end + 2, u8::is_ascii_digit);
    }
    if end == whole { integer(end) } else { (FLOAT, end) }
}

/// The end of the string whose quote is at `start`, after any prefix.
fn quoted(text: &[u8], start: usize) -> Result<usize, usize> {
    let Some(&quote @ (b'"' | b'\'')) = text.get(start) else { return Err(start) };
    let is_raw = matches!(text.get(..start), Some([.., b'r' | b'R']));
    let until = |closing: &[u8]| {
        let mut at = start + closing.len();
        loop {
            at = match text.get(at..).unwrap_or_default() {
                rest if rest.starts_with(closing) => return Ok(at + closing.len()),
                [] => return Err(at),
                [b'\n' | b'\r', ..] if closing.len() == 1 => return Err(at),
                [b'\\', ..] if !is_raw => escape(text, at + 1)?,
                _ => at + 1,
            };
        }
    };
    if text.get(start..start + 3) == Some(&[quote; 3]) {
        return until(&[quote; 3]).or(Ok(start + 2));
    }
    until(&[quote])
}

/// The end of the escape sequence whose letter is at `at`.
fn escape(text: &[u8], at: usize) -> Result<usize, usize> {
    let (digits, radix) = match text.get(at) {
        Some(c) if b"abfnrtv\"'\\?`".contains(c) => (0, 16),
        Some(b'0'..=b'3') => (2, 8),
        Some(b'x' | b'X') => (2, 16),
        Some(b'u') => (4, 16),
        Some(b'U') => (8, 16),
        _ => return Err(at),
    };
    let is_digit = |at: &usize| text.get(*at).is_some_and(|&c| char::from(c).is_digit(radix));
    (at + 1..=at + digits).find(|at| !is_digit(at)).map_or(Ok(at + 1 + digits), Err)
}
