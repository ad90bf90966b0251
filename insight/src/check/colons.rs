//! A key without its colon, or without the space after it. YAML reads either as text, and complains later or never.

use std::ops::Range;

use messages::editor::{Fix, MarkKind};

use super::{Report, syntax};
use crate::manifest::Manifest;
use crate::source::{Source, Splice};
use text::yaml::{self, Content, ErrorKind, Node};
use words::say;

/// Returns whether such a key is the cause of a syntax error, and then marks that key.
pub fn mark_syntax(report: &mut Report, error: &yaml::Error) -> bool {
    let source = report.source.clone();
    let line = match error.kind {
        ErrorKind::MissingColon => error.context.map(|offset| source.line_at(offset)),
        // The text ran on into the next line, up to that one's colon.
        ErrorKind::MisplacedColon => line_before(&source, error.offset),
        _ => None,
    };
    let Some(entry) = line.map(|line| entry_in(&source, line)) else { return false };
    let Some(edit) = separator(&source, entry.clone()).filter(|edit| syntax::is_mended(&source, error, edit))
    else {
        return false;
    };
    let (label, fix) = offer(&source, edit);
    let mark = report.mark(MarkKind::Error, entry, &label, &say!("yaml-missing-colon"));
    mark.server = error.message.clone();
    mark.fixes.push(fix);
    true
}

/// The edit that makes an entry of a line of plain text: of `app:web`, or of `name rex` if `name` would be a key.
pub fn lost_separator(manifest: &Manifest, node: &Node, is_key: impl Fn(&str) -> bool) -> Option<Splice> {
    let (range, text) = (manifest.range(node), manifest.text(node));
    separator(&manifest.source, range.clone()).filter(|(_, added)| {
        matches!(&node.content, Content::Scalar(scalar) if scalar.plain)
            && !text.contains('\n')
            // After another key on its line, `a: b: c` would be no better.
            && !manifest.source.slice(0..range.start).trim_end_matches(' ').ends_with(':')
            && (added == " " || text.split_once(' ').is_some_and(|(key, _)| is_key(key)))
    })
}

pub fn mark_text(report: &mut Report, manifest: &Manifest, node: &Node, edit: Splice) {
    let range = manifest.range(node);
    let message = match edit.1.as_str() {
        " " => say!("yaml-missing-space", text = manifest.text(node)),
        _ => say!("yaml-missing-colon"),
    };
    let (label, fix) = offer(&manifest.source, edit);
    report.supersede(range.clone(), range, &label, &message).fixes.push(fix);
}

/// The label for what an edit of `separator` adds, and the edit as a fix.
fn offer(source: &Source, edit: Splice) -> (String, Fix) {
    let (label, title) = match edit.1.as_str() {
        " " => (say!("yaml-missing-space-label"), say!("fix-add-space")),
        _ => (say!("yaml-missing-colon-label"), say!("fix-add-colon")),
    };
    (label, source.fix(&title, &[edit]))
}

/// The nearest earlier line that is neither empty nor a comment.
fn line_before(source: &Source, offset: usize) -> Option<Range<usize>> {
    let earlier = |line: &Range<usize>| Some(source.line_at(line.start.checked_sub(1)?));
    let mut lines = std::iter::successors(earlier(&source.line_at(offset.min(source.text.len()))), earlier);
    lines.find(|line| source.slice(line.clone()).trim().starts_with(|first| first != '#'))
}

/// A line without its indentation and its list's dash.
fn entry_in(source: &Source, line: Range<usize>) -> Range<usize> {
    let text = source.slice(line.clone()).trim_start();
    let text = text.strip_prefix("- ").unwrap_or(text).trim_start();
    let start = line.end - text.len();
    start..start + text.trim_end().len()
}

/// The edit that completes the `: ` after the first word of `entry`.
fn separator(source: &Source, entry: Range<usize>) -> Option<Splice> {
    let text = source.slice(entry.clone());
    let rest = text.trim_start_matches(syntax::is_in_key);
    let at = entry.end - rest.len();
    match rest.strip_prefix(':') {
        _ if !text.starts_with(char::is_alphabetic) => None,
        Some(value) if value.is_empty() || value.starts_with(' ') => None,
        Some(_) => Some((at + 1..at + 1, " ".into())),
        None => (rest.is_empty() || rest.starts_with(' ')).then(|| (at..at, ":".into())),
    }
}
