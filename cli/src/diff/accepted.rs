//! The list of findings that a project has accepted: one a line, by the first words of its id.

use std::path::Path;

use anyhow::{Context, Result};

use crate::{files, printable};

#[derive(Default)]
pub struct Accepted {
    lines: Vec<Line>,
}

struct Line {
    /// The file and the line's number.
    place: String,
    words: Vec<String>,
    is_used: bool,
}

impl Accepted {
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let words: Vec<String> = printable(line).split_whitespace().map(String::from).collect();
            if words.first().is_some_and(|first| !first.starts_with('#')) {
                lines.push(Line { place: format!("{}:{number}", path.display()), words, is_used: false });
            }
        }
        Ok(Self { lines })
    }

    pub fn covers(&mut self, id: &str) -> bool {
        // A list has the ids as `-o ids` printed them.
        let id = printable(id);
        let id: Vec<&str> = id.split_whitespace().collect();
        let mut is_covered = false;
        for line in self.lines.iter_mut().filter(|line| line.matches(&id)) {
            line.is_used = true;
            is_covered = true;
        }
        is_covered
    }

    /// The places of the lines that have covered nothing.
    pub fn unused(self) -> impl Iterator<Item = String> {
        self.lines.into_iter().filter(|line| !line.is_used).map(|line| line.place)
    }
}

impl Line {
    /// The first four words of an id say where and what. Any of them may be `*`, and a line may end after any.
    /// The rest must be whole, or else accepting one rule would accept every longer one.
    fn matches(&self, id: &[&str]) -> bool {
        const HEAD: usize = 4;
        let is_same_head =
            self.words.iter().zip(id).take(HEAD).all(|(word, other)| word == "*" || word == other);
        is_same_head && (self.words.len() <= HEAD || self.words.iter().skip(HEAD).eq(id.iter().skip(HEAD)))
    }
}
