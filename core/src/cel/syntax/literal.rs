//! The values of literal tokens.

use super::lexer::{BYTES, FLOAT, INT, STRING, Token, UINT};
use crate::cel::value::Val;

/// `sign` is `-` or empty.
pub fn value(token: &Token, sign: &str) -> Result<Val<'static>, &'static str> {
    let (digits, radix) = token.text.strip_prefix("0x").map_or((token.text, 10), |digits| (digits, 16));
    match token.kind {
        INT => {
            i64::from_str_radix(&[sign, digits].concat(), radix).map(Val::Int).or(Err("invalid int literal"))
        }
        UINT => u64::from_str_radix(digits.trim_end_matches(['u', 'U']), radix)
            .map(Val::Uint)
            .or(Err("invalid uint literal")),
        FLOAT => match crate::text::go::parse_float(&[sign, token.text].concat()) {
            Some(number) if number.is_finite() => Ok(Val::Double(number)),
            _ => Err("invalid double literal"),
        },
        STRING => Ok(String::from_utf8_lossy(&unquote(token)?).into_owned().into()),
        BYTES => Ok(Val::Bytes(unquote(token)?.into())),
        _ if token.text == "null" => Ok(Val::Null),
        _ => Ok(Val::Bool(token.text == "true")),
    }
}

/// The lexer has seen to it that the quotes match and that each escape is complete.
fn unquote(token: &Token) -> Result<Vec<u8>, &'static str> {
    let text = token.text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches(['b', 'B']);
    let quoted = text.trim_start_matches(['r', 'R']);
    let width =
        if quoted.len() >= 6 && (quoted.starts_with("'''") || quoted.starts_with("\"\"\"")) { 3 } else { 1 };
    let content = quoted.get(width..quoted.len().saturating_sub(width)).unwrap_or_default();
    if quoted.len() < text.len() {
        return Ok(content.into());
    }
    let mut bytes = Vec::with_capacity(content.len());
    let mut rest = content;
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend_from_slice(plain.as_bytes());
        let number =
            |from, to, radix| (escape.get(from..to).and_then(|n| u32::from_str_radix(n, radix).ok()), to);
        let (code, length) = match escape.bytes().next().unwrap_or_default() {
            b'u' | b'U' if token.kind == BYTES => return Err("unable to unescape string"),
            b'u' => number(1, 5, 16),
            b'U' => number(1, 9, 16),
            b'x' | b'X' => number(1, 3, 16),
            b'0'..=b'3' => number(0, 3, 8),
            // The letters of the control characters 7 to 13.
            letter => (
                Some(b"abtnvfr".iter().position(|&c| c == letter).map_or(letter.into(), |i| i as u32 + 7)),
                1,
            ),
        };
        let c = code.and_then(char::from_u32).ok_or("invalid unicode code point")?;
        match token.kind {
            BYTES => bytes.push(c as u8),
            _ => bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        rest = escape.get(length..).unwrap_or_default();
    }
    bytes.extend_from_slice(rest.as_bytes());
    Ok(bytes)
}
