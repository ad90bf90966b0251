//! A lesson's prose in another language. Its files, commands and checks stand once, in the English lesson.
//!
//! A translation is Markdown: each passage follows a line `<!-- KEY … -->`. The key is a digest of the English passage,
//! so a translation that is older than its English no longer matches, and the English shows.

use std::collections::BTreeMap;

use formats::scenario::{Item, Scenario};

const MARKER: &str = "<!-- ";

/// Replaces each passage that the translation has.
pub fn translate(lesson: &mut Scenario, translation: &str) {
    let translated = read(translation);
    for passage in passages(lesson) {
        if let Some(text) = translated.get(key(passage).as_str()) {
            passage.clone_from(text);
        }
    }
}

/// The translated passages by their keys.
pub fn read(translation: &str) -> BTreeMap<&str, String> {
    let lines: Vec<&str> = translation.trim_start_matches('\u{feff}').lines().collect();
    let mut passages = BTreeMap::new();
    for passage in lines.chunk_by(|_, next| !next.starts_with(MARKER)) {
        let key = passage[0].strip_prefix(MARKER).and_then(|rest| rest.split(' ').next());
        let text = passage[1..].join("\n").trim().to_owned();
        if let Some(key) = key.filter(|_| !text.is_empty()) {
            passages.insert(key, text);
        }
    }
    passages
}

/// All that a lesson says in its own words: its summary, headings and prose, and its tasks' goals and hints.
pub fn passages(lesson: &mut Scenario) -> Vec<&mut String> {
    let mut passages = Vec::new();
    for item in &mut lesson.items {
        match item {
            Item::Prose(text) => passages.push(text),
            Item::Task(task) => passages.extend([&mut task.goal, &mut task.hint]),
            _ => {}
        }
    }
    passages.retain(|text| !text.trim().is_empty());
    passages
}

/// FNV-1a, which unlike Rust's own hashers never changes. Where lines break makes no difference.
pub fn key(english: &str) -> String {
    let words = english.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut digest: u32 = 0x811c_9dc5;
    for byte in words.bytes() {
        digest = (digest ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    format!("{digest:08x}")
}
