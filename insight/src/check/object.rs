//! Tries one object of a file, and marks what the server says to it.

use messages::editor::{Fix, Mark, MarkKind};
use serde_json::Value;

use super::{Report, bindings, definition, fields, help, kind, policy, retype};
use crate::guide::Guide;
use crate::manifest::{Manifest, Spot};
use crate::trial::{self, Effect, Trial, Verdict};
use crate::workspace::{SchemaSource, Workspace};
use crate::{sample, wording};
use api::trace::{Stage, Warning, WarningSubject};
use api::{Cause, Fact, FieldError, Meta};
use cluster::kinds::ResourceRef;
use text::json::ValueExt;
use words::say;

/// The fields that `kubectl get -o yaml` shows and that a manifest should not have.
const SERVER_FIELDS: [&str; 5] =
    ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"];

pub fn check(report: &mut Report, manifest: &Manifest, workspace: &Workspace, trial: &mut Trial) {
    let object = &manifest.value;
    let Some(resource) = trial.resource_of(object) else { return kind::mark(report, manifest, workspace) };
    let schema = workspace.schema_source(&resource);
    if !trial.is_edit {
        server_fields(report, manifest, &resource);
    }
    if !fields::check(report, manifest, &resource, schema.as_ref()) {
        return;
    }
    if object.name().is_empty() && !object.meta("generateName").text().is_empty() {
        let place = manifest.head_of("metadata.generateName");
        report.mark(MarkKind::Error, place, &say!("mark-generate-name-label"), &say!("mark-generate-name"));
    }
    if manifest.is_definition() {
        return definition::check(report, manifest, workspace);
    }
    // Later objects of the file may need a namespace that it makes.
    let effect = if resource.is("", "namespaces") { Effect::Store } else { Effect::DryRun };
    let live = trial.live(&resource, object);
    let verdict = trial.apply(&resource, object, live.as_ref(), effect);
    let earlier_marks = report.file.marks.len();
    let mut marker = Marker { report, manifest, resource: &resource, schema: schema.as_ref() };
    for fact in verdict.trace.facts() {
        match fact {
            _ if marker.report.is_full() => break,
            Fact::Invalid(error) => {
                marker.error(error);
            }
            Fact::Ratcheted(error) => marker.forgiven(error),
            _ => {}
        }
    }
    whole_answer(report, manifest, &verdict);
    if verdict.refusal.is_none() {
        policy::check(report, manifest, &resource, trial);
        bindings::check(report, manifest, workspace);
    } else if !trial.is_edit && live.is_some_and(|live| trial::has_empty_patch(&resource, object, &live)) {
        for mark in report.file.marks[earlier_marks..].iter_mut().filter(|mark| mark.kind == MarkKind::Error)
        {
            mark.kind = MarkKind::Warning;
            mark.message += &format!("\n{}", say!("mark-nothing-to-send"));
        }
    }
}

/// Marks the warnings, and a refusal that names no field.
pub fn whole_answer(report: &mut Report, manifest: &Manifest, verdict: &Verdict) {
    if let Some(refusal) = &verdict.refusal
        && verdict.trace.errors().next().is_none()
    {
        let (path, label) = match refusal.code {
            _ if verdict.trace.refusal().is_some_and(|step| step.stage == Stage::Convert) => {
                ("apiVersion", say!("mark-unconverted-label"))
            }
            404 => ("metadata.namespace", say!("mark-no-namespace-label")),
            409 => ("metadata.resourceVersion", say!("mark-conflict-label")),
            _ => ("kind", say!("mark-refused-label")),
        };
        let mark = report.mark(MarkKind::Error, manifest.target_of(path), &label, &refusal.message);
        mark.server = refusal.message.clone();
        for fact in verdict.trace.facts() {
            if let Fact::NoSuchKey { policy, key } = fact {
                mark.message += &format!("\n{}", say!("finding-policy-no-such-key", policy, key));
            }
        }
    }
    for Warning { text, subject } in &verdict.trace.warnings {
        let path = match subject {
            // These have marks of their own.
            WarningSubject::UnrecognizedFormat | WarningSubject::Ratcheted => continue,
            WarningSubject::Field(path) if manifest.find(path).missing.is_empty() => path,
            _ => "apiVersion",
        };
        report.mark(MarkKind::Warning, manifest.target_of(path), &wording::brief(text), text).server =
            ["Warning: ", text].concat();
    }
}

struct Marker<'m, 'a> {
    report: &'m mut Report<'a>,
    manifest: &'m Manifest<'m>,
    resource: &'m ResourceRef,
    schema: Option<&'m SchemaSource<'m>>,
}

impl Marker<'_, '_> {
    fn error(&mut self, error: &FieldError) -> &mut Mark {
        if error.cause == Cause::RulesNotChecked {
            let message = say!("mark-rules-not-run");
            let mark = self.report.mark(
                MarkKind::Note,
                self.manifest.head_of("kind"),
                &say!("mark-rules-not-run-label"),
                &message,
            );
            mark.server = error.to_string();
            mark.help = help::for_object(&error.cause).into();
            return mark;
        }
        let spot = self.manifest.find(&error.field());
        let wording = wording::error(error, spot.value);
        let fix = self.fix(error, &spot);
        let mark =
            self.report.mark(MarkKind::Error, self.manifest.target(&spot), &wording.label, &wording.message);
        mark.server = error.to_string();
        mark.help = help::for_object(&error.cause).into();
        mark.fixes.extend(fix);
        let schema = self.schema.filter(|_| !error.schema_path.is_empty());
        mark.links.extend(schema.map(|schema| schema.location(&error.schema_path)));
        if let Cause::Junctor { branches, .. } = &error.cause {
            for (number, branch) in (1_usize..).zip(branches) {
                let outcome = match branch.errors.as_slice() {
                    [] => say!("mark-alternative-fits", number),
                    errors => say!("mark-alternative-fails", number, errors = errors.join("; ")),
                };
                mark.message += &format!("\n{outcome}");
                mark.links.extend(schema.map(|schema| schema.location(&branch.schema_path)));
            }
        }
        mark
    }

    fn forgiven(&mut self, error: &FieldError) {
        let mark = self.error(error);
        mark.kind = MarkKind::Warning;
        mark.label = say!("mark-forgiven-label", label = mark.label);
        mark.message += &format!("\n{}", say!("mark-forgiven"));
    }

    fn fix(&self, error: &FieldError, spot: &Spot) -> Option<Fix> {
        let manifest = self.manifest;
        match &error.cause {
            Cause::WrongType { wanted, .. } => retype::fix(manifest, spot, wanted, Guide::of(self.resource)),
            Cause::NotAmong(choices) => {
                let choices: Vec<&str> = choices.iter().filter_map(Value::as_str).collect();
                let choice = wording::closest(spot.value.as_str()?, &choices)?;
                Some(manifest.replace(
                    &say!("fix-change", right = choice),
                    spot.node,
                    &wording::inline(&choice.into()),
                ))
            }
            Cause::Missing => {
                let node = error.schema_path.rsplit_once('.').map_or("", |(node, _)| node);
                let field = self.resource.strategy.schema()?.node_at(node)?.property(&spot.missing)?;
                let name = wording::inline(&spot.missing.as_str().into());
                let entry = format!("{name}: {}", wording::inline(&sample::minimal_value(field)));
                manifest.insert(&say!("fix-add", entry = spot.missing), spot.node, &entry)
            }
            _ => {
                let right = wording::mended_name(error, spot.value)?;
                let written = wording::inline(&right.as_str().into());
                Some(manifest.replace(&say!("fix-change", right), spot.node, &written))
            }
        }
    }
}

fn server_fields(report: &mut Report, manifest: &Manifest, resource: &ResourceRef) {
    if manifest.value.uid().is_empty() && manifest.value.resource_version().is_empty() {
        return;
    }
    let removal = |path: &str| manifest.removal(&manifest.find(path));
    let mut edits = Vec::new();
    for field in &SERVER_FIELDS {
        edits.extend(removal(&["metadata.", field].concat()));
    }
    edits.extend(removal("status").filter(|_| resource.has_status));
    let message = say!("mark-copied");
    let mark =
        report.mark(MarkKind::Warning, manifest.head_of("metadata"), &say!("mark-copied-label"), &message);
    mark.fixes
        .extend((!edits.is_empty()).then(|| manifest.source.fix(&say!("fix-remove-server-fields"), &edits)));
}
