//! The part of a long list that is searched for and in view.

use messages::inspect::{Entry, Listing};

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
    pub listing: Listing,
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
}
