//! Lists of words.

use std::collections::BTreeSet;

use serde_json::Value;

use text::json::ValueExt;

/// Whether `word` is one of `words`, which stand between spaces.
pub fn is_among(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|known| known == word)
}

/// Drops repeats and keeps the order.
pub fn distinct(mut words: Vec<String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    words.retain(|word| seen.insert(word.clone()));
    words
}

/// Drops repeats and sorts.
pub fn sorted(words: Vec<String>) -> Vec<String> {
    let mut words = distinct(words);
    words.sort_unstable();
    words
}

/// Sets a field to the words, unless there are none.
pub fn set_list(object: &mut Value, field: &str, words: &[String]) {
    if !words.is_empty() {
        object.set(field, words);
    }
}
