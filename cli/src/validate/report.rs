//! Verdicts for people, for programs, and for CI services.

use std::fmt::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use insight::validation::Manifests;
use messages::validation::{Finding, Severity, Status, Verdict};
use rayon::prelude::*;
use serde::Serialize;

use crate::files::Skipped;
use crate::printing::{without_commands, without_controls};
use crate::{counted, one_line, printable};

/// How many bytes of a long line are shown on either side of a finding's start.
const CONTEXT: usize = 200;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// Each finding with its source line
    #[default]
    Text,
    /// Every object with its findings
    Json,
    /// JUnit XML: a suite for each file, a case for each object
    Junit,
    /// Annotations for GitHub Actions
    Github,
}

pub struct SkippedFiles {
    pub files: Vec<Skipped>,
    /// What a report for people says of them.
    pub lines: String,
}

/// Each finding as `show` words it. `verdicts` has one entry for each of the `files`.
pub fn each_finding(
    files: &[Manifests],
    verdicts: &[Vec<Verdict>],
    show: fn(&str, &Verdict, &Finding) -> String,
) -> String {
    let of_files = files.iter().zip(verdicts);
    let all: Vec<_> =
        of_files.flat_map(|(file, verdicts)| verdicts.iter().map(move |v| (&file.file.text, v))).collect();
    all.par_iter()
        .flat_map_iter(|(text, verdict)| {
            verdict.findings.iter().map(move |finding| show(text, verdict, finding))
        })
        .collect()
}

/// How many objects have each status.
#[derive(PartialEq, Serialize)]
pub struct Summary {
    valid: usize,
    invalid: usize,
    skipped: usize,
}

impl Summary {
    pub fn of(verdicts: &[Vec<Verdict>]) -> Self {
        let [valid, invalid, skipped] = [Status::Valid, Status::Invalid, Status::Skipped]
            .map(|status| count(verdicts.iter().flatten(), status));
        Self { valid, invalid, skipped }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { valid, invalid, skipped } = self;
        let objects = counted(valid + invalid + skipped, "object");
        write!(f, "{objects}: {valid} valid, {invalid} invalid, {skipped} skipped")
    }
}

fn count<'a>(verdicts: impl Iterator<Item = &'a Verdict>, status: Status) -> usize {
    verdicts.filter(|verdict| verdict.status == status).count()
}

/// `CronTab shop/nightly`
fn subject(verdict: &Verdict) -> String {
    let subject: String = match (verdict.kind.as_str(), verdict.namespace.as_str()) {
        ("", _) => "unreadable document".into(),
        (kind, "") => format!("{kind} {}", verdict.name).trim_end().into(),
        (kind, namespace) => format!("{kind} {namespace}/{}", verdict.name),
    };
    one_line(&subject)
}

/// Shows the first line of the finding's span.
pub fn snippet(text: &str, verdict: &Verdict, finding: &Finding) -> String {
    let level = if finding.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let (title, details) = finding.message.split_once('\n').unwrap_or((&finding.message, ""));
    let title = level.primary_title(printable(title));
    let path = one_line(&verdict.file);
    let Excerpt { line, span, starts_line } = Excerpt::around(text, &finding.span);
    let origin = Origin::path(&path).line(finding.line);
    let mark = AnnotationKind::Primary.span(span).label((!verdict.kind.is_empty()).then(|| subject(verdict)));
    let source = Snippet::source(&line).line_start(finding.line).annotation(mark);
    let mut group = if line.is_empty() {
        title.element(origin)
    } else if starts_line {
        title.element(source.path(&path))
    } else {
        // The renderer would count the column from the excerpt's start.
        title.element(origin.char_column(finding.column)).element(source)
    };
    if !details.is_empty() {
        group = group.element(Level::NOTE.no_name().message(printable(details)));
    }
    without_commands(&Renderer::styled().render(&[group])) + "\n\n"
}

/// The part of a line that is handed to the renderer. A whole file of JSON may be one line.
struct Excerpt {
    line: String,
    span: Range<usize>,
    starts_line: bool,
}

impl Excerpt {
    fn around(text: &str, span: &Range<usize>) -> Self {
        let (before, after) = text.split_at_checked(span.start).unwrap_or_default();
        let near = &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT))..];
        let line_start = near.rfind(['\n', '\r']).map(|end| end + 1);
        let starts_line = line_start.is_some() || near.len() == before.len();
        let after = &after[..after.floor_char_boundary(CONTEXT)];
        let after = &after[..after.find(['\n', '\r']).unwrap_or(after.len())];
        let (marked, rest) = after.split_at(after.floor_char_boundary(span.len()));
        let [before, marked, rest] = [&near[line_start.unwrap_or(0)..], marked, rest].map(without_controls);
        Self { span: before.len()..before.len() + marked.len(), line: before + &marked + &rest, starts_line }
    }
}

pub fn annotation(_: &str, verdict: &Verdict, finding: &Finding) -> String {
    let data = |text: &str| printable(text).replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let level = if finding.severity == Severity::Error { "error" } else { "warning" };
    // GitHub finds the file only without the dot. It shows ten annotations, and of the others only the message.
    let file = verdict.file.trim_start_matches("./");
    let Finding { line, column, message, .. } = finding;
    format!(
        "::{level} file={},line={line},col={column},title={}::{}\n",
        property(file),
        property(&subject(verdict)),
        data(&format!("{file}:{line}:{column}: {message}"))
    )
}

/// An object fails by its findings of the `failing` severity.
pub fn junit(command: &str, verdicts: &[Vec<Verdict>], failing: Severity) -> String {
    junit_suites(command, verdicts.iter().map(|suite| (String::new(), suite.as_slice())), failing)
}

/// Each suite has the verdicts of one file, and is named after it, with a suffix.
pub fn junit_suites<'a>(
    command: &str,
    suites: impl Iterator<Item = (String, &'a [Verdict])>,
    failing: Severity,
) -> String {
    let escape = |text: &str| {
        printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
    };
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"crd-playground {command}\">\n"
    );
    for (suffix, suite) in suites {
        let Some(file) = suite.first().map(|verdict| escape(&one_line(&verdict.file))) else { continue };
        let tests = suite.len();
        let failures = count(suite.iter(), Status::Invalid);
        let skipped = count(suite.iter(), Status::Skipped);
        let _ = writeln!(
            xml,
            r#"  <testsuite name="{file}{suffix}" tests="{tests}" failures="{failures}" skipped="{skipped}">"#
        );
        for verdict in suite {
            let errors = verdict.findings.iter().filter(|finding| finding.severity == failing);
            let errors: Vec<_> = errors
                .map(|finding| format!("{file}:{}: {}", finding.line, escape(&finding.message)))
                .collect();
            let body = match (verdict.status, errors.first()) {
                (Status::Skipped, _) => "<skipped/>".into(),
                (_, Some(first)) => format!(r#"<failure message="{first}">{}</failure>"#, errors.join("\n")),
                (_, None) => String::new(),
            };
            let (name, line) = (escape(&subject(verdict)), verdict.line);
            let _ = writeln!(
                xml,
                r#"    <testcase name="{name}" classname="{file}{suffix}" file="{file}" line="{line}">{body}</testcase>"#
            );
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
