//! The marks that an editor draws over a file.

mod applied;
mod bindings;
mod colons;
mod cost;
mod definition;
mod expression;
mod fields;
mod help;
mod installs;
mod json_paths;
mod json_schema;
mod kind;
mod line_numbers;
mod nesting;
mod object;
mod pasted;
mod policy;
mod quotes;
mod retype;
mod scalars;
mod slips;
mod structure;
mod syntax;
mod traps;
mod v1beta1;

use std::ops::Range;
use std::rc::Rc;

use messages::editor::{FileReport, Mark, MarkKind};

pub use self::installs::OnReleases;
pub(crate) use self::policy::rule_paths;
use super::source::{File, Source};
use super::trial::Trial;
use super::workspace::{Parsed, Workspace};
use cluster::Cluster;

/// More problems than this in one file help nobody.
const MAX_MARKS: usize = 500;

/// What may have happened to a text on its way here. An error says why it is unreadable, should it be.
pub fn paste_marks(text: &str) -> Vec<Mark> {
    let mut report = Report::new(Source::new("", text));
    pasted::explain_unreadable(&mut report, "");
    pasted::find_lookalikes(&mut report);
    report.file.marks
}

/// Marks only the documents that are not YAML.
pub fn check_syntax(source: Rc<Source>) -> FileReport {
    let mut report = Report::new(source.clone());
    for error in &crate::manifest::read(&source).1 {
        syntax::mark(&mut report, error);
    }
    report.file
}

/// Judges each of the `open` files, against the CRDs as the files have them.
pub fn check(cluster: &Cluster, files: &[File], open: &[&str]) -> Vec<FileReport> {
    check_on(Trial::new(cluster), files, open)
}

/// Judges the file that holds the text of a `kubectl edit`, against the CRDs as the cluster has them.
pub fn check_edit(cluster: &Cluster, files: &[File], name: &str) -> Option<FileReport> {
    check_on(Trial { is_edit: true, ..Trial::new(cluster) }, files, &[name]).pop()
}

fn check_on(mut untouched: Trial, files: &[File], open: &[&str]) -> Vec<FileReport> {
    let workspace = Workspace::new(untouched.clone(), files, open);
    let mut reports = Vec::new();
    for name in open {
        if let Some(source) = Source::among(files, name) {
            reports.push(check_in(&workspace, source, &mut untouched, OnReleases::default()));
        }
    }
    reports
}

/// Validates one file against the CRDs of a workspace. `untouched` is the cluster without them.
pub fn check_in<'a>(
    workspace: &Workspace<'a>,
    source: Rc<Source<'a>>,
    untouched: &mut Trial,
    on_releases: OnReleases,
) -> FileReport {
    let mut report = Report::new(source.clone());
    let parsed = workspace.parse(source);
    check_file(&mut report, &parsed, workspace, untouched);
    installs::mark(&mut report, &parsed.manifests, on_releases, untouched.cluster.release());
    report.file.marks.sort_unstable_by_key(|mark| (mark.kind, mark.span.start));
    report.file
}

fn check_file(
    report: &mut Report,
    Parsed { manifests, errors, .. }: &Parsed,
    workspace: &Workspace,
    untouched: &mut Trial,
) {
    // A file that was mangled on its way here is wrong in many places, for one reason.
    let is_readable =
        errors.is_empty() && manifests.iter().all(|manifest| manifest.value["kind"].is_string());
    if !is_readable && pasted::explain_unreadable(report, errors.first().map_or("", |error| &error.message)) {
        return;
    }
    pasted::find_lookalikes(report);
    for error in errors {
        syntax::mark(report, error);
    }
    let mut trial = workspace.trial.clone();
    for manifest in manifests {
        object::check(report, manifest, workspace, &mut trial);
        scalars::check(report, manifest, trial.resource_of(&manifest.value).as_deref());
        applied::mark_unapplied_definition(report, manifest, workspace);
    }
    report.file.applied = is_readable
        && !untouched.is_edit
        && !manifests.is_empty()
        && manifests.iter().all(|manifest| applied::is_applied(&manifest.value, untouched));
}

struct Report<'a> {
    source: Rc<Source<'a>>,
    file: FileReport,
}

impl<'a> Report<'a> {
    fn new(source: Rc<Source<'a>>) -> Self {
        Self { file: FileReport { name: source.name.into(), ..FileReport::default() }, source }
    }

    fn mark(&mut self, kind: MarkKind, range: Range<usize>, label: &str, message: &str) -> &mut Mark {
        let span = self.source.span(range);
        let label = label.into();
        let message = message.into();
        let (server, links, fixes) = (String::new(), Vec::new(), Vec::new());
        let help = help::for_kind(kind).into();
        self.file.marks.push_mut(Mark { span, kind, label, message, server, links, fixes, help })
    }

    /// Replaces the marks that begin within `covered`, which only follow from one slip, with a mark for the slip.
    fn supersede(
        &mut self,
        covered: Range<usize>,
        range: Range<usize>,
        label: &str,
        message: &str,
    ) -> &mut Mark {
        let span = self.source.span(covered);
        let is_consequence = |mark: &mut Mark| (span.start..span.end).contains(&mark.span.start);
        let consequences: Vec<_> = self.file.marks.extract_if(.., is_consequence).collect();
        let refusal =
            consequences.into_iter().find(|mark| matches!(mark.kind, MarkKind::Error | MarkKind::Pruned));
        let kind = if refusal.is_some() { MarkKind::Error } else { MarkKind::Warning };
        let mark = self.mark(kind, range, label, message);
        mark.server = refusal.map(|mark| mark.server).unwrap_or_default();
        mark
    }

    fn is_marked(&self, range: &Range<usize>) -> bool {
        let start = self.source.position(range.start);
        self.file.marks.iter().any(|mark| mark.kind <= MarkKind::Warning && mark.span.start == start)
    }

    fn is_full(&self) -> bool {
        let marks = &self.file.marks;
        marks.len() >= MAX_MARKS
            && marks.iter().filter(|mark| mark.kind != MarkKind::Note).count() >= MAX_MARKS
    }
}
