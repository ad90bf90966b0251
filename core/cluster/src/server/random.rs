//! UIDs and generated names, from the cluster's seed.

use crate::kinds::digest::name_letter;

/// SplitMix64: any seed will do, and the same seed gives the same cluster everywhere.
#[derive(Clone)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A version 4 UUID.
    pub fn uid(&mut self) -> String {
        let (high, low) = (self.next(), self.next());
        let time = high >> 32;
        let middle = high >> 16 & 0xffff;
        let version = high & 0xfff | 0x4000;
        let variant = low >> 48 & 0x3fff | 0x8000;
        let node = low & 0xffff_ffff_ffff;
        format!("{time:08x}-{middle:04x}-{version:04x}-{variant:04x}-{node:012x}")
    }

    /// Completes a `generateName`.
    pub fn name(&mut self, prefix: &str) -> String {
        let mut name = String::from(&prefix[..prefix.floor_char_boundary(58)]);
        name.extend((0..5).map(|_| name_letter(self.next())));
        name
    }

    /// Makes what follows depend on `text` too.
    pub fn mix(&mut self, text: &str) {
        for byte in text.bytes() {
            self.0 = self.next() ^ u64::from(byte);
        }
    }

    /// Another sequence, which has nothing in common with this one.
    pub fn branch(&self, name: &str) -> Self {
        let mut branch = self.clone();
        branch.mix(name);
        branch
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}
