//! Tries one object of a file, and marks what the server says to it.

use messages::editor::{Fix, MarkKind};
use serde_json::Value;

use super::{Report, definition, fields, kind};
use crate::manifest::{Manifest, Spot};
use crate::paths::lookup;
use crate::trial::{self, Effect, Trial, Verdict};
use crate::workspace::{SchemaSource, Workspace};
use crate::{sample, words};
use api::{Meta, Note, NoteKind};
use cluster::kinds::{ResourceRef, crd};
use text::json::{self, ValueExt};
use text::yaml::Content;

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
    if manifest.is_definition() {
        return definition::check(report, manifest, workspace);
    }
    // Later objects of the file may need a namespace that it makes.
    let effect = if resource.is("", "namespaces") { Effect::Store } else { Effect::DryRun };
    let live = trial.live(&resource, object);
    let verdict = trial.apply(&resource, object, live.as_ref(), effect);
    let source = resource.strategy.definition().map_or(&Value::Null, crd::schema_of);
    let branches = &verdict.notes_of(NoteKind::Branch);
    let mut marker =
        Marker { report, manifest, resource: &resource, schema: schema.as_ref(), source, branches };
    for note in &trial::notes_in(&verdict.trace) {
        match note.kind {
            _ if marker.report.is_full() => break,
            NoteKind::Error | NoteKind::Ratcheted => marker.error(note),
            _ => {}
        }
    }
    whole_answer(report, manifest, &verdict);
}

/// Marks the warnings, and a refusal that names no field.
pub fn whole_answer(report: &mut Report, manifest: &Manifest, verdict: &Verdict) {
    if let Some(refusal) = &verdict.refusal
        && verdict.notes_of(NoteKind::Error).is_empty()
    {
        let (path, label) = match refusal.code {
            404 => ("metadata.namespace", "no such namespace"),
            409 => ("metadata.resourceVersion", "out of date"),
            _ => ("kind", "refused"),
        };
        report.mark(MarkKind::Error, manifest.target_of(path), label, &refusal.message).server =
            refusal.message.clone();
    }
    let forgiven = verdict.errors(NoteKind::Ratcheted);
    for warning in &verdict.warnings {
        let is_marked_elsewhere = warning.starts_with("unrecognized format") || forgiven.contains(warning);
        if !is_marked_elsewhere {
            let named = warning.split_once(": ").filter(|(path, _)| manifest.find(path).missing.is_empty());
            let range = manifest.target_of(named.map_or("apiVersion", |(path, _)| path));
            report.mark(MarkKind::Warning, range, &words::brief(warning), warning).server =
                ["Warning: ", warning].concat();
        }
    }
}

struct Marker<'m, 'a> {
    report: &'m mut Report<'a>,
    manifest: &'m Manifest<'m>,
    resource: &'m ResourceRef,
    schema: Option<&'m SchemaSource<'m>>,
    /// The `openAPIV3Schema` in force.
    source: &'m Value,
    branches: &'m [&'m Note],
}

impl Marker<'_, '_> {
    fn error(&mut self, note: &Note) {
        let path = path_of(note);
        let spot = self.manifest.find(&path);
        if note.text.contains("some validation rules were not checked") {
            let message = "The server runs no rules until the errors of type, size, enum and required \
                fields are fixed.";
            let mark =
                self.report.mark(MarkKind::Note, self.manifest.head_of("kind"), "rules not run", message);
            return mark.server = trial::server_text(note);
        }
        let (wording, fix) = (words::error(note, &path, spot.value, self.source), self.fix(note, &spot));
        let mark =
            self.report.mark(MarkKind::Error, self.manifest.target(&spot), &wording.label, &wording.message);
        mark.server = trial::server_text(note);
        mark.fixes.extend(fix);
        let schema = self.schema.filter(|_| !note.schema_path.is_empty());
        let link = |note: &Note| schema.map(|schema| schema.location(&note.schema_path));
        mark.links.extend(link(note));
        let mut number = 0_usize;
        for branch in self.branches {
            let junctor = branch.schema_path.rsplit_once('[').map(|(junctor, _)| junctor);
            if branch.path == path && junctor == Some(&note.schema_path) {
                number += 1;
                let outcome = if branch.text.is_empty() { "fits" } else { &branch.text.replace('\n', "; ") };
                mark.message += &format!("\nAlternative {number}: {outcome}");
                mark.links.extend(link(branch));
            }
        }
        if note.kind == NoteKind::Ratcheted {
            mark.kind = MarkKind::Warning;
            mark.label.insert_str(0, "forgiven: ");
            mark.message +=
                "\nThe update passes all the same, because the stored object has this fault already.";
        }
    }

    fn fix(&self, note: &Note, spot: &Spot) -> Option<Fix> {
        let (manifest, wanted) = (self.manifest, lookup(self.source, &note.schema_path));
        let (node, keyword) = note.schema_path.rsplit_once('.').unwrap_or(("", &note.schema_path));
        match keyword {
            "type" => retype(manifest, spot, wanted.text()),
            "enum" => {
                let choice = words::closest(spot.value.as_str()?, &wanted.texts().collect::<Vec<_>>())?;
                Some(manifest.replace(
                    &format!("Change to {choice}"),
                    spot.node,
                    &words::inline(&choice.into()),
                ))
            }
            "required" => {
                let field = self.resource.strategy.schema()?.node_at(node)?.property(&spot.missing)?;
                let name = words::inline(&spot.missing.as_str().into());
                let entry = format!("{name}: {}", words::inline(&sample::minimal_value(field)));
                manifest.insert(&format!("Add {}", spot.missing), spot.node, &entry)
            }
            _ => None,
        }
    }
}

/// The field that an error is about. That of a junctor is only in its text.
fn path_of(error: &Note) -> String {
    match json::parse_prefix(words::detail(&error.text)) {
        Ok((Value::String(path), _)) if error.path.is_empty() && error.text.contains("\" must ") => path,
        _ => error.path.clone(),
    }
}

/// Adds or removes the quotes of a scalar, if that gives it the type that is wanted.
pub fn retype(manifest: &Manifest, spot: &Spot, wanted: &str) -> Option<Fix> {
    let Content::Scalar(scalar) = &spot.node.content else { return None };
    match (wanted, json::parse(&scalar.text)) {
        _ if !spot.missing.is_empty() || spot.value.is_null() => None,
        ("string", _) => Some(manifest.replace("Put it in quotes", spot.node, &words::quoted(&scalar.text))),
        ("integer" | "number", Ok(Value::Number(_))) | ("boolean", Ok(Value::Bool(_))) if !scalar.plain => {
            Some(manifest.replace("Remove the quotes", spot.node, &scalar.text))
        }
        _ => None,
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
    let message = "This looks like the output of `kubectl get -o yaml`. Its `uid` and `resourceVersion` belong to one \
        stored object at one moment, so an update that names them is refused as soon as either differs.";
    let mark = report.mark(MarkKind::Warning, manifest.head_of("metadata"), "copied from a cluster", message);
    mark.fixes.extend((!edits.is_empty()).then(|| manifest.source.fix("Remove the server's fields", &edits)));
}
