//! Numbers and names that look random, and are the same for the same text.

/// A number that is spread evenly and depends only on `text`: FNV-1a.
pub fn hash(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Letters for the end of a name.
pub fn suffix(seed: &str, length: usize) -> String {
    (0..length).map(|place| name_letter(hash(&format!("{place}{seed}")).into())).collect()
}

/// A letter of the alphabet of generated names, which has no vowels so that it spells no words.
pub fn name_letter(number: u64) -> char {
    const ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
    ALPHABET[(number % ALPHABET.len() as u64) as usize].into()
}
