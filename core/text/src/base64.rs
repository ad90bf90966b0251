//! Base64, with the leniency and the error of Go's decoder.
//!
//! Mirrors `Encoding.Decode` in encoding/base64.

/// The symbols of 62 and 63, in which the two alphabets differ.
pub type Alphabet = [u8; 2];
pub const STANDARD: Alphabet = *b"+/";
pub const URL: Alphabet = *b"-_";

pub fn encode(bytes: &[u8]) -> String {
    encode_in(bytes, STANDARD)
}

pub fn decode(text: &str) -> Result<Vec<u8>, String> {
    decode_in(text, STANDARD)
}

pub fn encode_in(bytes: &[u8], alphabet: Alphabet) -> String {
    let mut text = String::with_capacity(bytes.len().div_ceil(3) * 4);
    for chunk in bytes.chunks(3) {
        let bits = chunk.iter().fold(0, |bits, &byte| bits << 8 | u32::from(byte)) << (8 * (3 - chunk.len()));
        for index in 0..4 {
            text.push(char::from(match (bits >> (18 - 6 * index)) as u8 & 63 {
                _ if index > chunk.len() => b'=',
                value @ ..26 => b'A' + value,
                value @ ..52 => b'a' + value - 26,
                value @ ..62 => b'0' + value - 52,
                value => alphabet[usize::from(value - 62)],
            }));
        }
    }
    text
}

/// Line breaks are skipped. The error is Go's.
pub fn decode_in(text: &str, alphabet: Alphabet) -> Result<Vec<u8>, String> {
    let illegal = |offset| Err(format!("illegal base64 data at input byte {offset}"));
    let mut bytes = Vec::with_capacity(text.len() / 4 * 3);
    // How many symbols of the present group of four have been read, and how many `=` after them.
    let mut bits = 0_u32;
    let mut symbols = 0;
    let mut padding = 0;
    for (offset, symbol) in text.bytes().enumerate() {
        let value = match symbol {
            b'\r' | b'\n' => continue,
            b'=' if symbols >= 2 && symbols + padding < 4 => {
                padding += 1;
                continue;
            }
            _ if padding > 0 => return illegal(offset - usize::from(symbols + padding < 4)),
            b'A'..=b'Z' => symbol - b'A',
            b'a'..=b'z' => symbol - b'a' + 26,
            b'0'..=b'9' => symbol - b'0' + 52,
            _ if alphabet.contains(&symbol) => 62 + u8::from(symbol == alphabet[1]),
            _ => return illegal(offset),
        };
        bits = bits << 6 | u32::from(value);
        if symbols > 0 {
            bytes.push((bits >> (6 - 2 * symbols)) as u8);
        }
        symbols = (symbols + 1) % 4;
    }
    match (symbols + padding, padding) {
        (0 | 4, _) => Ok(bytes),
        (_, 0) => illegal(text.len() - symbols),
        _ => illegal(text.len()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_base64_crate() {
        use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE, Engine};
        let bytes: Vec<u8> = (0..=255).rev().collect();
        for (alphabet, engine) in [(super::STANDARD, BASE64_STANDARD), (super::URL, BASE64_URL_SAFE)] {
            for part in (0..=bytes.len()).map(|start| &bytes[start..]) {
                assert_eq!(super::encode_in(part, alphabet), engine.encode(part));
                assert_eq!(super::decode_in(&engine.encode(part), alphabet).unwrap(), part);
            }
        }
    }

    #[test]
    fn errors_point_where_go_does() {
        assert_eq!(super::decode("aG\nk=\n").unwrap(), b"hi");
        for (text, offset) in
            [("not base64", 3), ("admin", 4), ("aGk", 0), ("aA=", 3), ("aA==x", 4), ("a===", 1)]
        {
            assert_eq!(super::decode(text), Err(format!("illegal base64 data at input byte {offset}")));
        }
    }
}
