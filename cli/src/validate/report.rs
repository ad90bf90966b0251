//! Verdicts for people, for programs, and for CI services.

use std::fmt::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use insight::validation::Manifests;
use messages::validation::{Finding, Severity, Status, Verdict};
use rayon::prelude::*;
use serde::Serialize;

use crate::files::Skipped;
use crate::{counted, printable};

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
    match (verdict.kind.as_str(), verdict.namespace.as_str()) {
        ("", _) => "unreadable document".into(),
        (kind, "") => format!("{kind} {}", verdict.name).trim_end().into(),
        (kind, namespace) => format!("{kind} {namespace}/{}", verdict.name),
    }
}

/// Shows the first line of the finding's span. Only that line is handed to the renderer, as files can be huge.
pub fn snippet(text: &str, verdict: &Verdict, finding: &Finding) -> String {
    let level = if finding.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let (title, details) = finding.message.split_once('\n').unwrap_or((&finding.message, ""));
    let (before, after) = text.split_at_checked(finding.span.start).unwrap_or_default();
    let start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let line = &text[start..before.len() + after.find(['\n', '\r']).unwrap_or(after.len())];
    let span = before.len() - start..line.len().min(finding.span.end.saturating_sub(start));
    let title = level.primary_title(title);
    let mut group = match line {
        "" => title.element(Origin::path(&verdict.file).line(finding.line)),
        _ => {
            let mark = AnnotationKind::Primary
                .span(span)
                .label((!verdict.kind.is_empty()).then(|| subject(verdict)));
            title.element(Snippet::source(line).path(&verdict.file).line_start(finding.line).annotation(mark))
        }
    };
    if !details.is_empty() {
        group = group.element(Level::NOTE.no_name().message(printable(details)));
    }
    Renderer::styled().render(&[group]) + "\n\n"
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
        let Some(file) = suite.first().map(|verdict| escape(&verdict.file)) else { continue };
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
