//! Finds the rule at the cursor in a document that is not YAML at the moment, by indentation alone.

use serde_json::{Map, Value};
use text::yaml;

use crate::source::Source;

/// Deeper blocks are given up. It bounds the recursion, and how often a line is read.
const MOST_LEVELS: usize = 12;

pub struct BrokenRule {
    /// Where the rule's text begins.
    pub start: usize,
    /// As much as can be read of the schema that the rule stands in.
    pub schema: Value,
    pub is_root: bool,
    pub optional_old_self: Option<bool>,
}

/// A line that holds more than a comment.
#[derive(Clone, Copy)]
struct Line<'t> {
    offset: usize,
    text: &'t str,
}

impl<'t> Line<'t> {
    fn indent(self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }

    /// What follows the indentation and the dash of a list's item.
    fn content(self) -> &'t str {
        let text = &self.text[self.indent()..];
        text.strip_prefix("- ").map_or(text, str::trim_start)
    }

    fn column(self) -> usize {
        self.text.len() - self.content().len()
    }

    fn is_item(self) -> bool {
        self.column() > self.indent()
    }

    fn key(self) -> &'t str {
        self.content().split_once(':').map_or("", |(key, _)| key)
    }
}

pub fn rule_at(source: &Source, cursor: usize) -> Option<BrokenRule> {
    let mut lines = Vec::new();
    for (offset, text) in source.lines() {
        let has_cursor = (offset..=offset + text.len()).contains(&cursor);
        if has_cursor || !(text.trim().is_empty() || text.trim_start().starts_with('#')) {
            lines.push(Line { offset, text });
        }
    }
    let current = lines.iter().rposition(|line| line.offset <= cursor)?;
    let is_expression = |index: &usize| matches!(lines[*index].key(), "rule" | "messageExpression");
    let rule = std::iter::successors(Some(current), |&index| parent(&lines, index)).find(is_expression)?;
    let list = parent(&lines, rule).filter(|&list| lines[list].key() == "x-kubernetes-validations")?;
    let owner = parent(&lines, list)?;

    let line = lines[rule];
    let start = line.offset + line.column() + line.key().len() + ":".len();
    let first_of_item =
        lines[..=rule].iter().rposition(|other| other.is_item() && other.column() == line.column())?;
    let is_optional = |line: &Line| line.content().trim_end() == "optionalOldSelf: true";
    let item = &lines[first_of_item..=first_of_item + below(&lines, first_of_item).len()];
    (start <= cursor).then(|| BrokenRule {
        start,
        schema: salvage(below(&lines, owner), MOST_LEVELS),
        is_root: lines[owner].key() == "openAPIV3Schema",
        optional_old_self: item.iter().any(is_optional).then_some(true),
    })
}

/// The line with the key that this line is in the value of.
fn parent(lines: &[Line], index: usize) -> Option<usize> {
    lines[..index].iter().rposition(|line| line.column() < lines[index].column())
}

/// The lines after this one that belong to it. The items of a list may be as far left as its key.
fn below<'l, 't>(lines: &'l [Line<'t>], index: usize) -> &'l [Line<'t>] {
    let (head, after) = (lines[index], &lines[index + 1..]);
    let belongs = |line: &&Line| {
        line.indent() > head.indent() || (line.indent() == head.indent() && line.is_item() && !head.is_item())
    };
    &after[..after.iter().take_while(belongs).count()]
}

/// Reads a mapping, and leaves out the entries that can't be read.
fn salvage(lines: &[Line], levels: usize) -> Value {
    let mut fields = Map::new();
    let mut index = 0;
    while let Some(&head) = lines.get(index) {
        let inner = below(lines, index);
        let entry: Vec<&str> = lines[index..=index + inner.len()].iter().map(|line| line.text).collect();
        match yaml::parse(&entry.join("\n")) {
            Ok(Value::Object(read)) => fields.extend(read),
            _ if levels > 0 && head.text.trim_end().ends_with(':') => {
                fields.insert(head.key().into(), salvage(inner, levels - 1));
            }
            _ => {}
        }
        index += 1 + inner.len();
    }
    Value::Object(fields)
}
