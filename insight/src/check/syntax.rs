//! Says in plain words why a document is not YAML.

use messages::editor::MarkKind;
use words::say;

use super::{Report, colons, quotes};
use crate::source::{Source, Splice};
use text::yaml::{self, ErrorKind};

pub fn mark(report: &mut Report, error: &yaml::Error) {
    if colons::mark_syntax(report, error) {
        return;
    }
    let starts_earlier =
        matches!(error.kind, ErrorKind::MissingColon | ErrorKind::UnclosedQuote | ErrorKind::BadAnchor);
    let at = error.context.filter(|_| starts_earlier).unwrap_or(error.offset);
    let at =
        report.source.text.floor_char_boundary(at.min(report.source.text.trim_end().len().saturating_sub(1)));
    let range = at..report.source.line_at(at).end.max(at);
    let fix = quotes::mend_syntax(&report.source, error);
    let message = if fix.is_some()
        && error.kind != ErrorKind::UnknownEscape
        && error.kind != ErrorKind::UnclosedQuote
    {
        say!("yaml-own-syntax")
    } else {
        meaning(error)
    };
    let mark = report.mark(MarkKind::Error, range, &say!("yaml-invalid-label"), &message);
    mark.server = error.message.clone();
    mark.fixes.extend(fix);
}

/// Whether the parser, after an edit within one line, gets past that line and the place of `error`.
pub fn is_mended(source: &Source, error: &yaml::Error, (range, new): &Splice) -> bool {
    let mut text = source.text.to_owned();
    text.replace_range(range.clone(), new);
    let (mended, line) = (Source::new("", &text), source.line_number(range.start));
    let is_still_there = |other: yaml::Error| {
        (line..=source.line_number(error.offset)).contains(&mended.line_number(other.offset))
            || other.context.is_some_and(|context| mended.line_number(context) == line)
    };
    !yaml::documents(&text).filter_map(|document| document.value.err()).any(is_still_there)
}

/// Whether the keys of a manifest have such a character.
pub fn is_in_key(c: char) -> bool {
    c.is_alphanumeric() || "-_./".contains(c)
}

fn meaning(error: &yaml::Error) -> String {
    match error.kind {
        ErrorKind::MisplacedColon => {
            say!("yaml-misplaced-colon")
        }
        ErrorKind::MissingColon => say!("yaml-missing-colon"),
        ErrorKind::MissingKey => say!("yaml-missing-key"),
        ErrorKind::MissingDash => say!("yaml-missing-dash"),
        ErrorKind::ReservedCharacter => say!("yaml-reserved-character"),
        ErrorKind::UnclosedQuote => say!("yaml-unclosed-quote"),
        ErrorKind::BadAnchor => say!("yaml-bad-anchor"),
        ErrorKind::UnknownEscape => say!("yaml-unknown-escape"),
        ErrorKind::Other => error.problem.clone(),
    }
}
