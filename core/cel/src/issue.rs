//! What is wrong with an expression, and where: the text with the caret that the real server prints.

use std::fmt::{self, Write};

const MAX_SHOWN: usize = 100;
const MAX_SNIPPET_BYTES: usize = 16_384;

/// One fault of an expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Issue {
    pub at: Position,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Position {
    /// For a limit that the whole expression passes.
    Nowhere,
    /// Where the real parser places what it could make nothing of.
    BeforeStart,
    Byte(usize),
}

/// The offset of a node that stands `BeforeStart`.
pub const UNPLACED: usize = usize::MAX;

impl Issue {
    pub(super) fn new(at: usize, message: impl Into<String>) -> Self {
        let at = if at == UNPLACED { Position::BeforeStart } else { Position::Byte(at) };
        Self { at, message: message.into() }
    }

    pub(super) fn nowhere(message: impl Into<String>) -> Self {
        Self { at: Position::Nowhere, message: message.into() }
    }
}

/// Every fault of an expression, in the order of their positions.
#[derive(Clone, Debug, PartialEq)]
pub struct Issues {
    source: String,
    list: Vec<Issue>,
    truncated: usize,
}

impl Issues {
    pub(super) fn new(source: &str, found: Vec<Issue>) -> Self {
        let truncated = found.len().saturating_sub(MAX_SHOWN);
        let mut list: Vec<Issue> = Vec::new();
        for issue in found.into_iter().take(MAX_SHOWN) {
            list.insert(list.partition_point(|earlier| earlier.at <= issue.at), issue);
        }
        Self { source: source.to_owned(), list, truncated }
    }

    fn show(&self, issue: &Issue, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (at, first_column) = match issue.at {
            Position::Nowhere => return write!(f, "ERROR: <input>:-1:0: {}", issue.message),
            Position::BeforeStart => (0, 0),
            Position::Byte(at) => (at, 1),
        };
        let (before, after) = self.source.split_at_checked(at).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        write!(f, "ERROR: <input>:{line}:{}: {}", before.chars().count() + first_column, issue.message)?;
        if self.source.is_empty() || before.len() + after.len() > MAX_SNIPPET_BYTES {
            return Ok(());
        }
        write!(f, "\n | {}\n | ", [before, after].concat().replace('\t', " "))?;
        for c in before.chars() {
            f.write_char(if c.is_ascii() { '.' } else { '．' })?;
        }
        f.write_char(if after.chars().next().is_none_or(|c| c.is_ascii()) { '^' } else { '＾' })
    }
}

impl fmt::Display for Issues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, issue) in self.list.iter().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            self.show(issue, f)?;
        }
        if self.truncated > 0 {
            write!(f, "\n{} more errors were truncated", self.truncated)?;
        }
        Ok(())
    }
}
