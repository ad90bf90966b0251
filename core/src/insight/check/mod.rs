//! The marks that an editor draws over a file.

mod cost;
mod definition;
mod fields;
mod object;
mod pasted;
mod scalars;
mod traps;
mod v1beta1;

use std::ops::Range;
use std::rc::Rc;

use crd_playground_messages::editor::{FileReport, Mark, MarkKind};
use serde_json::Value;

pub(super) use self::object::inline;
use super::source::{Manifest, Source};
use super::trial::{self, Trial};
use super::workspace::{File, Parsed, Workspace};
use crate::api::Meta;
use crate::cluster::Cluster;
use crate::text::json::ValueExt;
use crate::text::yaml;

/// More problems than this in one file help nobody.
const MAX_MARKS: usize = 500;

/// What may have happened to a text on its way here. An error says why it is unreadable, should it be.
pub fn paste_marks(text: &str) -> Vec<Mark> {
    let mut report = Report { source: Source::new("", text), file: FileReport::default() };
    pasted::explain_unreadable(&mut report);
    pasted::find_lookalikes(&mut report);
    report.file.marks
}

/// Judges each of the `open` files, against the CRDs as the files have them.
pub fn check<'a>(cluster: &Cluster, files: &[File<'a>], open: &[&str]) -> Vec<FileReport> {
    let workspace = Workspace::new(cluster, files, open);
    let report = |&(name, text): &File<'a>| {
        let parsed = workspace.parse((name, text));
        let Parsed { source, manifests, errors } = &*parsed;
        let mut report = Report {
            source: source.clone(),
            file: FileReport { name: name.into(), ..FileReport::default() },
        };
        // A file that was mangled on its way here is wrong in many places, for one reason.
        let is_readable =
            errors.is_empty() && manifests.iter().all(|manifest| manifest.value["kind"].is_string());
        if !is_readable && pasted::explain_unreadable(&mut report) {
            return report.finish();
        }
        pasted::find_lookalikes(&mut report);
        errors.iter().for_each(|error| report.syntax_error(error));
        let mut trial = workspace.trial.clone();
        for manifest in manifests {
            object::check(&mut report, manifest, &workspace, &mut trial);
            scalars::check(&mut report, manifest);
        }
        let mut untouched = Trial::new(cluster);
        report.file.applied = is_readable
            && !manifests.is_empty()
            && manifests.iter().all(|manifest| is_applied(manifest, &mut untouched));
        report.finish()
    };
    open.iter().filter_map(|name| files.iter().find(|file| file.0 == *name)).map(report).collect()
}

struct Report<'a> {
    source: Rc<Source<'a>>,
    file: FileReport,
}

impl Report<'_> {
    fn mark(&mut self, kind: MarkKind, range: Range<usize>, label: &str, message: &str) -> &mut Mark {
        let (span, label, message) = (self.source.span(range), label.into(), message.into());
        self.file.marks.push_mut(Mark {
            span,
            kind,
            label,
            message,
            server: None,
            links: Vec::new(),
            fixes: Vec::new(),
        })
    }

    fn is_marked(&self, range: &Range<usize>) -> bool {
        let start = self.source.position(range.start);
        self.file.marks.iter().any(|mark| mark.kind == MarkKind::Error && mark.span.start == start)
    }

    fn is_full(&self) -> bool {
        let marks = &self.file.marks;
        marks.len() >= MAX_MARKS
            && marks.iter().filter(|mark| mark.kind != MarkKind::Note).count() >= MAX_MARKS
    }

    fn syntax_error(&mut self, error: &yaml::Error) {
        /// A part of the parser's text, what it means, and whether the fault is where the construct began.
        const CAUSES: [(&str, &str, bool); 8] = [
            (
                "mapping values",
                "A colon can't stand here. Is the line indented too far, or does the value need quotes?",
                false,
            ),
            ("expected ':'", "This line needs a colon and a space after its key.", true),
            ("expected key", "This line is indented differently from the fields around it.", false),
            (
                "'-' indicator",
                "A list's items and a map's fields can't stand at the same indentation.",
                false,
            ),
            ("cannot start any token", "A value can't begin with this character. Put it in quotes.", false),
            ("end of stream", "This quote is never closed.", true),
            ("alphabetic or numeric", "A value that begins with `*` or `&` needs quotes.", true),
            ("unknown escape", "In double quotes a backslash starts an escape. Use single quotes.", false),
        ];
        let cause = CAUSES.iter().find(|(phrase, ..)| error.message.contains(phrase));
        let at = error.context.filter(|_| cause.is_some_and(|cause| cause.2)).unwrap_or(error.offset);
        let at =
            self.source.text.floor_char_boundary(at.min(self.source.text.trim_end().len().saturating_sub(1)));
        let fallback = error.message.rsplit_once("yaml: ").map_or(&*error.message, |(_, problem)| problem);
        let fallback = fallback
            .strip_prefix("line ")
            .and_then(|rest| rest.split_once(": "))
            .map_or(fallback, |(_, problem)| problem);
        let range = at..self.source.line_at(at).end.max(at);
        self.mark(MarkKind::Error, range, "not valid YAML", cause.map_or(fallback, |cause| cause.1)).server =
            Some(error.message.clone());
    }

    fn finish(mut self) -> FileReport {
        self.file.marks.sort_unstable_by_key(|mark| (mark.kind, mark.span.start));
        self.file
    }
}

/// Whether `kubectl apply` last sent just this.
fn is_applied(manifest: &Manifest, cluster: &mut Trial) -> bool {
    let object = &manifest.value;
    let Some(resource) = cluster.resource_of(object) else { return false };
    let Some(live) = cluster.live(&resource, object) else { return false };
    let mut sent = trial::last_applied(&live);
    if sent.is_null() {
        return contains(&live, object);
    }
    for added in ["annotations", "namespace"] {
        if object.meta(added).is_null() && sent.meta(added).entries().next().is_none() {
            sent.remove_meta(added);
        }
    }
    sent == *object
}

fn contains(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(fields) => fields.iter().all(|(name, field)| contains(&whole[name], field)),
        Value::Array(items) => {
            whole.items().len() == items.len()
                && whole.items().iter().zip(items).all(|(whole, item)| contains(whole, item))
        }
        _ => whole == part,
    }
}
