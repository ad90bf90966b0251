//! Tries one object of a file, and marks what the server says to it.

use crd_playground_messages::editor::{Fix, MarkKind};
use serde_json::Value;

use super::{Report, definition, fields, v1beta1};
use crate::api::{Meta, Note, NoteKind, split_api_version};
use crate::insight::source::{Manifest, Spot, lookup};
use crate::insight::trial::{self, Effect, Trial, Verdict};
use crate::insight::workspace::{SchemaSource, Workspace};
use crate::insight::{sample, words};
use crate::kinds::{ResourceRef, crd};
use crate::text::json::{self, ValueExt};
use crate::text::yaml::Content;

/// The fields that `kubectl get -o yaml` shows and that a manifest should not have.
const SERVER_FIELDS: [&str; 5] =
    ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"];

pub fn check(report: &mut Report, manifest: &Manifest, workspace: &Workspace, trial: &mut Trial) {
    let object = &manifest.value;
    let Some(resource) = trial.resource_of(object) else { return unknown_kind(report, manifest, workspace) };
    let schema = workspace.schema_source(&resource);
    server_fields(report, manifest, &resource);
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
    let mut marker =
        Marker { report, manifest, resource: &resource, schema: schema.as_ref(), source, verdict: &verdict };
    for note in &verdict.notes {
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
    if let Some(refusal) =
        verdict.refusal.as_ref().filter(|_| verdict.notes_of(NoteKind::Error).next().is_none())
    {
        let (path, label) = match refusal.code {
            404 => ("metadata.namespace", "no such namespace"),
            409 => ("metadata.resourceVersion", "out of date"),
            _ => ("kind", "refused"),
        };
        report.mark(MarkKind::Error, manifest.target(&manifest.find(path)), label, &refusal.message).server =
            Some(refusal.message.clone());
    }
    let is_marked_elsewhere = |warning: &str| {
        warning.starts_with("unrecognized format")
            || verdict.notes_of(NoteKind::Ratcheted).any(|note| trial::server_text(note) == warning)
    };
    for warning in verdict.warnings.iter().filter(|warning| !is_marked_elsewhere(warning)) {
        let named = warning
            .split_once(": ")
            .map(|(path, _)| manifest.find(path))
            .filter(|spot| spot.missing.is_empty());
        let range = manifest.target(&named.unwrap_or_else(|| manifest.find("apiVersion")));
        report.mark(MarkKind::Warning, range, &words::brief(warning), warning).server =
            Some(["Warning: ", warning].concat());
    }
}

struct Marker<'m, 'a> {
    report: &'m mut Report<'a>,
    manifest: &'m Manifest<'m>,
    resource: &'m ResourceRef,
    schema: Option<&'m SchemaSource<'m>>,
    /// The `openAPIV3Schema` in force.
    source: &'m Value,
    verdict: &'m Verdict,
}

impl Marker<'_, '_> {
    fn error(&mut self, note: &Note) {
        let path = path_of(note);
        let spot = self.manifest.find(&path);
        if note.text.contains("some validation rules were not checked") {
            let message = "The server runs no rules until the errors of type, size, enum and required \
                fields are fixed.";
            let range = self.manifest.head(&self.manifest.find("kind"));
            return self.report.mark(MarkKind::Note, range, "rules not run", message).server =
                Some(trial::server_text(note));
        }
        let mut wording = words::error(note, &path, spot.value, self.source);
        let is_branch = |branch: &&Note| {
            branch.path == path
                && branch.schema_path.rsplit_once('[').is_some_and(|(junctor, _)| junctor == note.schema_path)
        };
        let branches: Vec<&Note> = self.verdict.notes_of(NoteKind::Branch).filter(is_branch).collect();
        for (number, branch) in (1..).zip(&branches) {
            let outcome =
                if branch.text.is_empty() { "fits".into() } else { branch.text.replace('\n', "; ") };
            wording.message += &format!("\nAlternative {number}: {outcome}");
        }
        let mut kind = MarkKind::Error;
        if note.kind == NoteKind::Ratcheted {
            (kind, wording.label) = (MarkKind::Warning, ["forgiven: ", &wording.label].concat());
            wording.message +=
                "\nThe update passes all the same, because the stored object has this fault already.";
        }
        let fix = self.fix(note, &spot);
        let mark = self.report.mark(kind, self.manifest.target(&spot), &wording.label, &wording.message);
        mark.server = Some(trial::server_text(note));
        mark.fixes.extend(fix);
        if let Some(schema) = self.schema.filter(|_| !note.schema_path.is_empty()) {
            mark.links
                .extend([note].into_iter().chain(branches).map(|note| schema.location(&note.schema_path)));
        }
    }

    fn fix(&self, note: &Note, spot: &Spot) -> Option<Fix> {
        let (manifest, wanted) = (self.manifest, lookup(self.source, &note.schema_path));
        let (node, keyword) = note.schema_path.rsplit_once('.').unwrap_or(("", &note.schema_path));
        match keyword {
            "type" => retype(manifest, spot, wanted.text()),
            "enum" => {
                let choice = words::closest(spot.value.as_str()?, &mut wanted.texts())?;
                Some(manifest.replace(&format!("Change to {choice}"), spot.node, &inline(&choice.into())))
            }
            "required" => {
                let field = self.resource.strategy.schema()?.node_at(node)?.property(&spot.missing)?;
                let entry = format!(
                    "{}: {}",
                    inline(&spot.missing.as_str().into()),
                    inline(&sample::minimal_value(field))
                );
                Some(
                    manifest
                        .source
                        .fix(&format!("Add {}", spot.missing), vec![manifest.insertion(spot.node, &entry)?]),
                )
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
        ("string", _) => Some(manifest.replace(
            "Put it in quotes",
            spot.node,
            &json::to_string(&scalar.text.as_str().into()),
        )),
        ("integer" | "number", Ok(Value::Number(_))) | ("boolean", Ok(Value::Bool(_))) if !scalar.plain => {
            Some(manifest.replace("Remove the quotes", spot.node, &scalar.text))
        }
        _ => None,
    }
}

/// A value as YAML on one line, fit for a flow collection too.
pub fn inline(value: &Value) -> String {
    let is_word = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c))
    };
    match value {
        Value::String(text)
            if is_word(text) && crate::text::yaml::parse(text).is_ok_and(|read| read == *value) =>
        {
            text.clone()
        }
        _ => json::to_string(value),
    }
}

fn server_fields(report: &mut Report, manifest: &Manifest, resource: &ResourceRef) {
    if manifest.value.uid().is_empty() && manifest.value.resource_version().is_empty() {
        return;
    }
    let paths = SERVER_FIELDS
        .iter()
        .map(|field| ["metadata.", field].concat())
        .chain(resource.has_status.then(|| "status".into()));
    let edits: Vec<_> = paths.filter_map(|path| manifest.removal(&manifest.find(&path))).collect();
    let message = "This looks like the output of `kubectl get -o yaml`. Its `uid` and `resourceVersion` belong to one \
        stored object at one moment, so an update that names them is refused as soon as either differs.";
    let mark = report.mark(
        MarkKind::Warning,
        manifest.head(&manifest.find("metadata")),
        "copied from a cluster",
        message,
    );
    mark.fixes.extend((!edits.is_empty()).then(|| manifest.source.fix("Remove the server's fields", edits)));
}

fn unknown_kind(report: &mut Report, manifest: &Manifest, workspace: &Workspace) {
    let object = &manifest.value;
    let (api_version, kind) = (object["apiVersion"].text(), object["kind"].text());
    if let Some(field) = ["apiVersion", "kind"].into_iter().find(|field| object[field].text().is_empty()) {
        let misspelt = words::closest(field, &mut object.entries().map(|(key, _)| key.as_str()))
            .filter(|key| *key != field);
        let spot = manifest.find(misspelt.unwrap_or(field));
        let mark = report.mark(
            MarkKind::Error,
            manifest.head(&spot),
            &format!("needs {field}"),
            "Every object needs `apiVersion` and `kind`.",
        );
        mark.server = Some(format!("error validating data: {field} not set"));
        return mark.fixes.extend(
            spot.key
                .filter(|_| misspelt.is_some())
                .map(|key| manifest.replace(&format!("Rename to {field}"), key, field)),
        );
    }
    let server = Some(format!("no matches for kind \"{kind}\" in version \"{api_version}\""));
    if manifest.is_definition() && api_version.ends_with("/v1beta1") {
        return v1beta1::mark(report, manifest).server = server;
    }
    let served: Vec<ResourceRef> = workspace.trial.cluster.registry().served().collect();
    let same_version = served.iter().filter(|resource| resource.api_version() == api_version);
    let other_kind = words::closest(kind, &mut same_version.map(|resource| resource.kind.as_str()));
    let other_version =
        served.iter().find(|resource| resource.kind == kind).map(|resource| resource.api_version());
    let definition = workspace.definitions_of(split_api_version(api_version).0, kind).next();
    let (field, right, label, message) = match (other_version.as_deref(), definition, other_kind) {
        (Some(right), ..) => (
            "apiVersion",
            Some(right),
            "no such version",
            format!("`{kind}` is served as `{right}`, not as `{api_version}`."),
        ),
        (_, Some(_), _) => (
            "kind",
            None,
            "its CRD is not served",
            format!("The CRD of `{kind}` has errors or is not served, so this object can't be judged."),
        ),
        (.., Some(right)) => (
            "kind",
            Some(right),
            "no such kind",
            format!("`{api_version}` has no kind `{kind}`. Did you mean `{right}`?"),
        ),
        _ => (
            "kind",
            None,
            "no such kind",
            format!("Neither the cluster nor a file defines `{kind}` in `{api_version}`."),
        ),
    };
    let spot = manifest.find(field);
    let mark = report.mark(MarkKind::Error, manifest.target(&spot), label, &message);
    mark.server = server;
    mark.links.extend(definition.map(|definition| definition.manifest.location("spec.names.kind")));
    mark.fixes.extend(right.map(|right| manifest.replace(&format!("Change to {right}"), spot.node, right)));
}
