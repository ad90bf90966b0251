//! Texts that YAML takes apart because they have no quotes: `rule: !has(self.a)`, `pattern: [a-z]+`.

use std::ops::Range;

use messages::editor::Fix;

use super::{Report, syntax};
use crate::manifest::Manifest;
use crate::source::{Source, Splice};
use text::yaml::{self, Content, Node};
use words::say;

/// The fields of a CRD that hold free text.
const TEXTS: [&str; 7] =
    ["rule", "messageExpression", "message", "pattern", "description", "jsonPath", "fieldPath"];
/// The fields of a schema that hold lists of words.
const LISTS: [&str; 2] = ["enum", "required"];

/// Marks a value that is read as less than was written. The errors that follow from that give way to this mark.
pub fn check(report: &mut Report, manifest: &Manifest, key: &Node, value: &Node) {
    let name = manifest.text(key);
    let written = manifest.text(value);
    let has_tag = written.starts_with('!') && !written.starts_with("!!");
    let is_text = manifest.is_definition() && TEXTS.contains(&name);
    let is_suspect = match &value.content {
        Content::Scalar(scalar) => has_tag || (is_text && name == "rule" && scalar.plain),
        Content::Sequence(_) => is_text && written.starts_with('['),
        _ => false,
    };
    if !is_suspect || written.contains('\n') {
        return;
    }
    let read = manifest.range(value);
    let Some(meant) = value_after(&manifest.source, manifest.range(key)) else { return };
    let (label, message) = match &value.content {
        _ if has_tag => (say!("yaml-tag-label"), say!("yaml-tag")),
        Content::Sequence(_) => (say!("yaml-list-label"), say!("yaml-list")),
        _ if meant.end > read.end => (say!("yaml-cut-label"), say!("yaml-cut")),
        _ => return,
    };
    let fix = manifest
        .source
        .fix(&say!("fix-quote"), &[(meant.clone(), quoted(manifest.source.slice(meant.clone())))]);
    report.supersede(manifest.range(key).start..meant.end, meant, &label, &message).fixes.push(fix);
}

/// Mends a syntax error by quoting a value on its line. The fix is offered only if the parser then gets further.
pub fn mend_syntax(source: &Source, error: &yaml::Error) -> Option<Fix> {
    for offset in std::iter::once(error.offset).chain(error.context) {
        let line = source.line_at(offset.min(source.text.len()));
        let values = source.slice(line.clone()).match_indices(": ").filter_map(|(colon, _)| {
            let before = source.slice(line.start..line.start + colon);
            let start = before.trim_end_matches(syntax::is_in_key).len();
            rewritten(source, line.start + start..line.start + colon)
        });
        for (title, edit) in values.chain(quoted_wildcards(source, line.clone())) {
            if syntax::is_mended(source, error, &edit) {
                return Some(source.fix(&title, &[edit]));
            }
        }
    }
    None
}

/// A line with quotes around those items of a list that begin with `*`, as in `verbs: [*]` and `- */status`.
fn quoted_wildcards(source: &Source, line: Range<usize>) -> Option<(String, Splice)> {
    let mut text = String::new();
    let mut rest = source.slice(line.clone());
    while let Some((before, _)) = rest.split_once('*') {
        text += before;
        rest = &rest[before.len()..];
        let (item, after) = rest.split_at(rest.find([',', ']', ' ']).unwrap_or(rest.len()));
        let is_item = text.trim_end().ends_with(['[', ',']) || text.trim() == "-";
        text += &if is_item { quoted(item) } else { item.into() };
        rest = after;
    }
    text += rest;
    (text.len() > line.len()).then(|| (say!("fix-quote"), (line, text)))
}

/// The value of a key as it was most likely meant, and the title of that change.
fn rewritten(source: &Source, key: Range<usize>) -> Option<(String, Splice)> {
    let name = source.slice(key.clone());
    let range = value_after(source, key)?;
    let value = source.slice(range.clone());
    let quote = value.chars().next().filter(|first| matches!(first, '"' | '\''));
    let inside = quote.and_then(|quote| {
        value.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote))
    });
    let (title, text) = match (quote, inside) {
        (_, Some(inside)) => (say!("fix-single-quotes"), single_quoted(inside)),
        (Some(quote), _) if value.matches(quote).count() == 1 => {
            (say!("fix-close-quote"), format!("{value}{quote}"))
        }
        (Some(_), _) if LISTS.contains(&name) => (say!("fix-make-list"), format!("[{value}]")),
        _ if TEXTS.contains(&name)
            || name == "expression"
            || value.contains("${")
            || value.starts_with(['*', '&', '!', '@', '%', '`']) =>
        {
            (say!("fix-quote"), quoted(value))
        }
        _ => return None,
    };
    Some((title, (range, text)))
}

/// What a reader takes for the value of a key: the rest of the line without a comment or, between braces, up to
/// the next key. Brackets and quotes inside it count as they do in CEL.
fn value_after(source: &Source, key: Range<usize>) -> Option<Range<usize>> {
    let line = source.line_at(key.start);
    let is_in_braces = source.slice(line.start..key.start).trim_end().ends_with(['{', ',']);
    let rest = source.slice(key.end..line.end).strip_prefix(':')?.trim_start();
    let mut depth = 0_usize;
    let mut quote = None;
    let mut end = rest.len();
    for (at, c) in rest.char_indices() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
            (_, '"' | '\'') => quote = Some(c),
            (_, '(' | '[' | '{') => depth += 1,
            (_, ')' | ']' | '}') if depth > 0 => depth -= 1,
            (_, ',' | '}') if is_in_braces && depth == 0 => end = end.min(at),
            (_, '#') if rest[..at].ends_with([' ', '\t']) => end = end.min(at),
            _ => {}
        }
    }
    let start = line.end - rest.len();
    Some(start..start + rest[..end].trim_end().len()).filter(|range| !range.is_empty())
}

/// In the quotes that need no escapes, if there are such.
pub fn quoted(text: &str) -> String {
    if text.contains(['"', '\\']) { single_quoted(text) } else { format!("\"{text}\"") }
}

fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}
