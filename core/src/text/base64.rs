//! Standard base64, with the leniency and the error of Go's decoder.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD, STANDARD};

pub fn encode(bytes: &[u8]) -> String {
    STANDARD.encode(bytes)
}

/// Line breaks are skipped. The error is Go's.
pub fn decode(text: &str) -> Result<Vec<u8>, String> {
    const LENIENT: GeneralPurpose =
        GeneralPurpose::new(&base64::alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));
    let (places, symbols): (Vec<usize>, Vec<u8>) =
        text.bytes().enumerate().filter(|(_, byte)| !b"\r\n".contains(byte)).unzip();
    LENIENT.decode(&symbols).map_err(|_| {
        let data =
            symbols.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte)).count();
        let place = |index: usize| places.get(index).copied().unwrap_or(text.len());
        let offset = match (data % 4, &symbols[data..]) {
            (partial, []) => text.len() - partial,
            (2, [b'=']) => text.len(),
            (2, [b'=', b'=', ..]) => place(data + 2),
            (3, [b'=', ..]) => place(data + 1),
            _ => place(data),
        };
        format!("illegal base64 data at input byte {offset}")
    })
}

#[cfg(test)]
mod tests {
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
