//! What is wrong with an expression, and where: the text with the caret that the real server prints.
//!
//! Mirrors `cel-go/common`: `Errors.ToDisplayString`.

use std::fmt::{self, Write};

const MAX_SHOWN: usize = 100;
const MAX_SNIPPET_BYTES: usize = 16_384;

/// One fault of an expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Issue {
    pub at: Position,
    pub kind: IssueKind,
    /// The compiler's text.
    pub message: String,
}

/// The sort of a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IssueKind {
    /// It selects a field that the schema does not declare.
    UndefinedField,
    Other,
}

/// Where in an expression a fault is.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Position {
    /// For a limit that the whole expression passes.
    Nowhere,
    /// Where the real parser places what it could make nothing of.
    BeforeStart,
    Byte(usize),
}

impl Issue {
    /// The offset of a node that stands [`Position::BeforeStart`].
    pub const UNPLACED: usize = usize::MAX;

    /// A fault at a byte of the expression.
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        let at = if at == Self::UNPLACED { Position::BeforeStart } else { Position::Byte(at) };
        Self { at, kind: IssueKind::Other, message: message.into() }
    }

    /// A fault of the whole expression.
    pub fn nowhere(message: impl Into<String>) -> Self {
        Self { at: Position::Nowhere, kind: IssueKind::Other, message: message.into() }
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
    /// Sorts the faults that were found in `source`, and keeps the first hundred.
    pub fn new(source: &str, found: Vec<Issue>) -> Self {
        let truncated = found.len().saturating_sub(MAX_SHOWN);
        let mut list: Vec<Issue> = Vec::new();
        for issue in found.into_iter().take(MAX_SHOWN) {
            list.insert(list.partition_point(|earlier| earlier.at <= issue.at), issue);
        }
        Self { source: source.to_owned(), list, truncated }
    }

    /// The faults, in order.
    pub fn list(&self) -> &[Issue] {
        &self.list
    }

    /// Where one of the faults is, unless it concerns the whole expression.
    pub fn excerpt(&self, issue: &Issue) -> Option<Excerpt> {
        let (at, first_column) = match issue.at {
            Position::Nowhere => return None,
            Position::BeforeStart => (0, 0),
            Position::Byte(at) => (at, 1),
        };
        let (before, after) = self.source.split_at_checked(at).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        let mut snippet = String::new();
        if !self.source.is_empty() && before.len() + after.len() <= MAX_SNIPPET_BYTES {
            snippet = format!("\n | {}\n | ", [before, after].concat().replace('\t', " "));
            snippet.extend(before.chars().map(|c| if c.is_ascii() { '.' } else { '．' }));
            snippet.push(if after.chars().next().is_none_or(|c| c.is_ascii()) { '^' } else { '＾' });
        }
        Some(Excerpt { line, column: before.chars().count() + first_column, snippet })
    }
}

/// The place of a fault, as the compiler shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    /// Counts from 1.
    pub line: usize,
    /// Counts characters from 1.
    pub column: usize,
    /// The line and a caret below it, each after a line break. Empty if the line is too long.
    pub snippet: String,
}

impl fmt::Display for Issues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, issue) in self.list.iter().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            match self.excerpt(issue) {
                Some(Excerpt { line, column, snippet }) => {
                    write!(f, "ERROR: <input>:{line}:{column}: {}{snippet}", issue.message)?
                }
                None => write!(f, "ERROR: <input>:-1:0: {}", issue.message)?,
            }
        }
        if self.truncated > 0 {
            write!(f, "\n{} more errors were truncated", self.truncated)?;
        }
        Ok(())
    }
}
