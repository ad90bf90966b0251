//! How a played scenario compares with its file.

use super::masks::unordered;
use text::diff;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    pub turns: Vec<Turn>,
}

/// One command. Its lines are those of a scenario: `| out`, `! error` and `? status`, masked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    pub input: String,
    /// The line of the file that the expected output follows, counted from 1.
    pub line: usize,
    pub expected: Vec<String>,
    pub actual: Vec<String>,
}

impl Report {
    pub fn passed(&self) -> bool {
        self.turns.iter().all(Turn::matches)
    }

    /// The text that was played, with what was printed wherever something else was expected.
    pub fn update(&self, text: &str) -> String {
        let mut lines = text.split_inclusive('\n');
        let line_end =
            if lines.clone().next().is_some_and(|first| first.ends_with("\r\n")) { "\r\n" } else { "\n" };
        let mut updated = String::new();
        let mut read = 0;
        for turn in self.turns.iter().filter(|turn| !turn.matches()) {
            updated.extend(lines.by_ref().take(turn.line.saturating_sub(read)));
            if !updated.ends_with('\n') {
                updated += line_end;
            }
            updated += &joined(&turn.actual, line_end);
            read = turn.line + lines.by_ref().take(turn.expected.len()).count();
        }
        updated.extend(lines);
        updated
    }
}

impl Turn {
    /// The order of the errors in one refusal, and of warnings, is not compared.
    pub fn matches(&self) -> bool {
        unordered(&self.expected) == unordered(&self.actual)
    }

    /// Whether the exit status is the expected one, whatever the words.
    pub fn has_same_status(&self) -> bool {
        let status = |lines: &'_ [String]| lines.last().filter(|line| line.starts_with('?')).cloned();
        status(&self.expected) == status(&self.actual)
    }

    /// A unified diff from the expected lines to the printed ones.
    pub fn diff(&self) -> String {
        diff::unified(&joined(&self.expected, "\n"), &joined(&self.actual, "\n"))
    }
}

/// Lines of a scenario as a terminal shows them.
pub(crate) fn printed(lines: &[String]) -> String {
    let printed = lines.iter().filter_map(|line| line.strip_prefix(['|', '!']));
    printed.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

fn joined(lines: &[String], line_end: &str) -> String {
    if lines.is_empty() { String::new() } else { lines.join(line_end) + line_end }
}
