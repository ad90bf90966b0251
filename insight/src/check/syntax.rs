//! Says in plain words why a document is not YAML.

use messages::editor::MarkKind;

use super::Report;
use text::yaml;

/// A part of the parser's text, what it means, and whether the fault is where the construct began.
const CAUSES: [(&str, &str, bool); 8] = [
    (
        "mapping values",
        "A colon can't stand here. Is the line indented too far, or does the value need quotes?",
        false,
    ),
    ("expected ':'", "This line needs a colon and a space after its key.", true),
    ("expected key", "This line is indented differently from the fields around it.", false),
    ("'-' indicator", "A list's items and a map's fields can't stand at the same indentation.", false),
    ("cannot start any token", "A value can't begin with this character. Put it in quotes.", false),
    ("end of stream", "This quote is never closed.", true),
    ("alphabetic or numeric", "A value that begins with `*` or `&` needs quotes.", true),
    ("unknown escape", "In double quotes a backslash starts an escape. Use single quotes.", false),
];

pub fn mark(report: &mut Report, error: &yaml::Error) {
    let cause = CAUSES.iter().find(|(phrase, ..)| error.message.contains(phrase));
    let at = error.context.filter(|_| cause.is_some_and(|cause| cause.2)).unwrap_or(error.offset);
    let at =
        report.source.text.floor_char_boundary(at.min(report.source.text.trim_end().len().saturating_sub(1)));
    let fallback = error.message.rsplit_once("yaml: ").map_or(&*error.message, |(_, problem)| problem);
    let fallback = fallback
        .strip_prefix("line ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(fallback, |(_, problem)| problem);
    let range = at..report.source.line_at(at).end.max(at);
    report.mark(MarkKind::Error, range, "not valid YAML", cause.map_or(fallback, |cause| cause.1)).server =
        error.message.clone();
}
