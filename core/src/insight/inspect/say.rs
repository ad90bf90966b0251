//! Short ways to build the parts of an answer.

use crd_playground_messages::editor::Location;
use crd_playground_messages::inspect::{Block, Cell, Entry, Finding, Listing, Tone};
use serde_json::Value;

use crate::api::Meta;
use crate::api::meta::LAST_APPLIED;
use crate::text::{json, yaml};

/// A page that draws more than this at once stalls.
const MOST_LINES: usize = 1500;
pub const MOST_ITEMS: usize = 100;

pub fn heading(text: &str) -> Block {
    Block::Heading(text.into())
}

pub fn text(text: &str) -> Block {
    Block::Text(text.into())
}

pub fn finding(tone: Tone, text: &str, links: Vec<Location>, more: Vec<Block>) -> Block {
    Block::Finding(Finding { tone, text: text.into(), links, more })
}

pub fn remark(tone: Tone, text: &str) -> Block {
    finding(tone, text, Vec::new(), Vec::new())
}

pub fn code(title: &str, text: &str) -> Block {
    Block::Code(vec![snippet(title, text)])
}

pub fn snippet(title: &str, text: &str) -> (String, String) {
    (title.into(), clip(text))
}

pub fn cell(text: &str) -> Cell {
    Cell { text: text.into(), ..Cell::default() }
}

/// `1 rule`, `2 rules`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first blocks, and how many more there are.
pub fn some_of(mut blocks: Vec<Block>) -> Vec<Block> {
    if blocks.len() > MOST_ITEMS {
        let more = blocks.split_off(MOST_ITEMS).len();
        blocks.push(text(&format!("And {more} more.")));
    }
    blocks
}

/// The first lines of a text, and how many more there are.
pub fn clip(text: &str) -> String {
    match text.match_indices('\n').nth(MOST_LINES).map(|(at, _)| text.split_at(at + 1)) {
        Some((start, rest)) if !rest.is_empty() => {
            format!("{start}… and {}", count(rest.lines().count(), "more line"))
        }
        _ => text.trim_end().into(),
    }
}

/// A value as YAML. An object goes without its `managedFields` and kubectl's copy of it, which would bury the rest.
pub fn yaml(value: &Value) -> String {
    let mut value = value.clone();
    value.remove_meta("managedFields");
    if let Some(copy) =
        value.get_mut("metadata").and_then(|metadata| metadata.get_mut("annotations")?.get_mut(LAST_APPLIED))
    {
        *copy = "…".into();
    }
    yaml::to_string(&value).unwrap_or_else(|_| json::to_string(&value))
}

/// `namespace/name`, or the name alone.
pub fn full_name(namespace: &str, name: &str) -> String {
    [namespace, if namespace.is_empty() || name.is_empty() { "" } else { "/" }, name].concat()
}

/// Words that must all occur, in any case.
pub struct Search(String);

impl Search {
    pub fn new(words: &str) -> Self {
        Self(words.trim().to_lowercase())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn finds(&self, texts: &[&str]) -> bool {
        self.is_empty() || {
            let text = texts.join(" ").to_lowercase();
            self.0.split_whitespace().all(|word| text.contains(word))
        }
    }
}

/// Counts a list's entries, and keeps those that were asked for.
pub struct Window {
    pub search: Search,
    listing: Listing,
}

impl Window {
    pub fn new(search: &str, first: usize) -> Self {
        Self { search: Search::new(search), listing: Listing { first, ..Listing::default() } }
    }

    pub fn push(&mut self, entry: Entry) {
        let Listing { first, total, entries } = &mut self.listing;
        if *total >= *first && entries.len() < Listing::WINDOW {
            entries.push(entry);
        }
        *total += 1;
    }

    /// Adds the entry if the search finds it, by what it shows or by `hidden`.
    pub fn offer(&mut self, entry: Entry, hidden: &str) {
        if self.search.finds(&[&entry.title, &entry.detail, &entry.badge, hidden]) {
            self.push(entry);
        }
    }

    pub fn finish(self) -> Listing {
        self.listing
    }
}
