//! Says in plain words why a document is not YAML.

use messages::editor::MarkKind;
use words::say;

use super::{Report, quotes};
use text::yaml::{self, ErrorKind};

pub fn mark(report: &mut Report, error: &yaml::Error) {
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
        "YAML takes a part of this value for its own syntax."
    } else {
        meaning(error)
    };
    let mark = report.mark(MarkKind::Error, range, &say!("yaml-invalid-label"), message);
    mark.server = error.message.clone();
    mark.fixes.extend(fix);
}

fn meaning(error: &yaml::Error) -> &str {
    match error.kind {
        ErrorKind::MisplacedColon => {
            "A colon can't stand here. Is the line indented too far, or does the value need quotes?"
        }
        ErrorKind::MissingColon => "This line needs a colon and a space after its key.",
        ErrorKind::MissingKey => "This line is indented differently from the fields around it.",
        ErrorKind::MissingDash => "A list's items and a map's fields can't stand at the same indentation.",
        ErrorKind::ReservedCharacter => "A value can't begin with this character. Put it in quotes.",
        ErrorKind::UnclosedQuote => "This quote is never closed.",
        ErrorKind::BadAnchor => "A value that begins with `*` or `&` needs quotes.",
        ErrorKind::UnknownEscape => "In double quotes a backslash starts an escape. Use single quotes.",
        ErrorKind::Other => &error.problem,
    }
}
