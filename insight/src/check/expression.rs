//! A rule that does not compile: where in the file the fault is, and the edits that mend its slips.

use std::ops::Range;

use api::{Excerpt, Issues, Position, Release};
use messages::editor::Fix;
use text::yaml::Content;
use words::say;

use super::quotes;
use super::slips::{self, is_word};
use crate::assist;
use crate::manifest::{Manifest, Spot};
use crate::source::spliced;

/// Later faults mostly follow from the first. The server's text has them all.
const MOST_ISSUES: usize = 3;

pub fn describe(issues: &Issues) -> String {
    let mut lines = Vec::new();
    for issue in issues.list().iter().take(MOST_ISSUES) {
        lines.push(match issues.excerpt(issue) {
            Some(Excerpt { line, column, .. }) => {
                say!("crd-rule-issue", line, column, message = issue.message)
            }
            None => issue.message.clone(),
        });
    }
    lines.join("\n")
}

/// The word at which the compiler's first complaint points.
pub fn place_of_fault(manifest: &Manifest, spot: &Spot, issues: &Issues) -> Option<Range<usize>> {
    let offset = match issues.list().first()?.at {
        Position::Nowhere => return None,
        Position::BeforeStart => 0,
        Position::Byte(offset) => offset,
    };
    let written = manifest.text(spot.node);
    let at = written_end(manifest, spot, offset)?;
    let (before, after) = written.split_at_checked(at)?;
    // The compiler points at the bracket of a call, and at the dot of a selection.
    let (start, end) = match before.strip_suffix('(').filter(|call| call.ends_with(is_word)) {
        Some(call) => (call.trim_end_matches(is_word).len(), call.len()),
        None => (
            before.floor_char_boundary(at.checked_sub(1)?),
            written.len() - after.trim_start_matches(is_word).len(),
        ),
    };
    let base = manifest.range(spot.node).start;
    Some(base + start..base + end)
}

/// Mends all the slips of an expression, if it then compiles.
pub fn fix(manifest: &Manifest, spot: &Spot, release: Release) -> Option<Fix> {
    let written = spot.value.as_str()?;
    let slips = slips::find(&assist::scope_of(manifest, spot, release)?, written)?;
    let mut words = Vec::new();
    for (_, right) in &slips {
        if !words.contains(&right.as_str()) {
            words.push(right);
        }
    }
    let title = say!("fix-change", right = words.join(", "));

    let mended = spliced(written, &slips);
    // Outside quotes, YAML would read a `!` at the start as a tag.
    if mended.starts_with('!') && matches!(&spot.node.content, Content::Scalar(scalar) if scalar.plain) {
        return Some(manifest.replace(&title, spot.node, &quotes::quoted(&mended)));
    }
    let base = manifest.range(spot.node).start;
    let mut edits = Vec::new();
    for (range, right) in slips {
        let start = written_end(manifest, spot, range.start)? - 1;
        let mut end = written_end(manifest, spot, range.end - 1)?;
        if written[range].ends_with(' ') {
            end += slips::leading_spaces(&manifest.text(spot.node)[end..]);
        }
        edits.push((base + start..base + end, right));
    }
    Some(manifest.source.fix(&title, &edits))
}

/// Where, in the scalar as it is written, the expression's character at `offset` ends.
fn written_end(manifest: &Manifest, spot: &Spot, offset: usize) -> Option<usize> {
    let Content::Scalar(scalar) = &spot.node.content else { return None };
    let written = manifest.text(spot.node);
    // Quotes, escapes and indentation only add to the text, so the expression's characters are found in order.
    let mut at =
        if written.starts_with(['|', '>']) { written.find('\n')? } else { usize::from(!scalar.plain) };
    for (_, c) in scalar.text.char_indices().filter(|(at, c)| *at <= offset && !c.is_whitespace()) {
        at += written.get(at..)?.find(c)? + c.len_utf8();
    }
    Some(at)
}
