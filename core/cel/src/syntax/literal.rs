//! The values of literal tokens.
//!
//! Mirrors `unescape` in github.com/google/cel-go/parser.

use super::lexer::{BYTES, FLOAT, INT, STRING, Token, UINT};
use crate::value::Val;
use api::Release;
use text::literal;

/// `sign` is `-` or empty.
pub fn value(token: &Token, sign: &str, release: Release) -> Result<Val<'static>, &'static str> {
    let (digits, radix) = token.text.strip_prefix("0x").map_or((token.text, 10), |digits| (digits, 16));
    match token.kind {
        INT => {
            i64::from_str_radix(&[sign, digits].concat(), radix).map(Val::Int).or(Err("invalid int literal"))
        }
        UINT => u64::from_str_radix(digits.trim_end_matches(['u', 'U']), radix)
            .map(Val::Uint)
            .or(Err("invalid uint literal")),
        FLOAT => match text::go::parse_float(&[sign, token.text].concat()) {
            Some(number) if number.is_finite() => Ok(Val::Double(number)),
            _ => Err("invalid double literal"),
        },
        STRING => Ok(String::from_utf8_lossy(&unquote(token, release)?).into_owned().into()),
        BYTES => Ok(Val::Bytes(unquote(token, release)?.into())),
        _ if token.text == "null" => Ok(Val::Null),
        _ => Ok(Val::Bool(token.text == "true")),
    }
}

/// The lexer has seen to it that the quotes match and that each escape is complete.
fn unquote(token: &Token, release: Release) -> Result<Vec<u8>, &'static str> {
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
        if token.kind == BYTES && escape.starts_with(['u', 'U']) {
            return Err("unable to unescape string");
        }
        let code;
        (code, rest) = literal::escape(escape).unwrap_or_default();
        let c = match char::from_u32(code) {
            Some(c) => c,
            None if release.refuses_surrogates_in_cel_strings() => return Err("invalid unicode code point"),
            None if code > char::MAX.into() => return Err("unable to unescape string"),
            None => char::REPLACEMENT_CHARACTER,
        };
        match token.kind {
            BYTES => bytes.push(c as u8),
            _ => bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes.extend_from_slice(rest.as_bytes());
    Ok(bytes)
}
