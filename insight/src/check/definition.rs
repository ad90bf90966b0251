//! Marks what registration says to a CRD.

use messages::editor::{Fix, MarkKind};
use serde_json::Value;

use super::{Report, cost, expression, help, json_paths, object, retype, structure, traps};
use crate::manifest::{Manifest, Spot};
use crate::wording::Wording;
use crate::workspace::Workspace;
use crate::{paths, wording};
use api::{Cause, ErrorType, FieldError, IssueKind, Level, Meta, Release, meta};
use cluster::kinds::crd::{self, definition::DefinitionCondition};
use text::json::{self, ValueExt};
use words::say;

/// A card has room for no more buttons.
const MOST_STORAGE_FIXES: usize = 6;

pub fn check(report: &mut Report, manifest: &Manifest, workspace: &Workspace) {
    let (crd, release) = (&manifest.value, workspace.trial.cluster.release());
    let definition =
        workspace.definitions.iter().find(|definition| std::ptr::addr_eq(definition.manifest(), manifest));
    let Some(verdict) = definition.and_then(|definition| definition.verdict.as_ref()) else { return };
    report.file.kinds.extend(crd["spec"]["names"]["kind"].as_str().map(String::from));
    let errors: Vec<_> = verdict.trace.errors().take(super::MAX_MARKS).collect();
    // The server fills `storedVersions` in from the storage version, and then finds fault with that too.
    let lacks_storage = errors.iter().any(|error| error.cause == Cause::NotOneStorageVersion);
    let is_echo = |error: &FieldError| lacks_storage && error.path.to_field() == "status.storedVersions";
    for error in errors.iter().filter(|error| !cost::explains(error) && !is_echo(error)) {
        mark_error(report, manifest, error, release);
    }
    object::whole_answer(report, manifest, verdict);
    let schemas: Vec<_> = (0..crd::versions(crd).len()).map(|index| paths::schema_in(crd, index)).collect();
    cost::mark(report, manifest, &schemas, &errors);
    traps::check(report, manifest, &schemas, release);
    json_paths::check(report, manifest, &schemas, release);

    let mut warn = |path: &str, label: &str, message: &str| {
        report.mark(MarkKind::Warning, manifest.head_of(path), label, message);
    };
    let stored = workspace.trial.cluster.store().find(crd::GROUP, crd::PLURAL, "", crd.name());
    if let Some(stored) = stored.filter(|_| verdict.refusal.is_none()) {
        let label = say!("crd-not-served-label");
        let conditions = crd::Definition::read(stored).status.conditions;
        let failed = conditions.iter().find(|condition| {
            condition.status == "False" && condition.type_name != "KubernetesAPIApprovalPolicyConformant"
        });
        if let Some(DefinitionCondition { type_name: kind, message: why, .. }) = failed {
            let path = if kind == "NamesAccepted" { "spec.names" } else { "spec.conversion" };
            warn(path, &label, &say!("crd-condition-false", kind, why));
        } else if crd::versions(crd).iter().all(|version| version["served"] != true) {
            warn("spec.versions", &label, &say!("crd-none-served"));
        }
    }
    if !workspace.trial.is_edit
        && manifest.text(manifest.root()).len() > meta::MAX_ANNOTATION_BYTES / 2
        && json::to_string(crd).len() > meta::MAX_ANNOTATION_BYTES
    {
        let message = say!("crd-too-large");
        warn("kind", &say!("crd-too-large-label"), &message);
    }
}

fn mark_error(report: &mut Report, manifest: &Manifest, error: &FieldError, release: Release) {
    let path = paths::written_path(&error.path.to_field());
    let spot = manifest.find(&path);
    let name = path.rsplit('.').next().unwrap_or_default();
    let subject = format!("`{name}`");
    let detail = error.detail();
    let mut range = manifest.target(&spot);
    let (label, mut message) = match &error.cause {
        Cause::RuleSyntax { issues, .. } => {
            range = expression::place_of_fault(manifest, &spot, issues).unwrap_or(range);
            let first = issues.list().first().map_or("", |issue| &issue.message);
            (wording::brief(first), expression::describe(issues))
        }
        Cause::OptionalMapKey => (say!("crd-optional-key-label"), say!("crd-optional-key")),
        // The server's words for a default that breaks its schema begin with the empty name of the value.
        Cause::WrongType { .. } | Cause::WrongFormat { .. } | Cause::Bound { .. } | Cause::Pattern { .. } => {
            let Wording { label, message } = wording::error_in(&subject, error, spot.value);
            (label, message)
        }
        _ if spot.missing == "items" => (say!("error-required-label", name), say!("crd-no-items")),
        _ if error.kind == ErrorType::Required => (
            say!("error-required-label", name),
            wording::sentences(&say!("error-required", subject), &detail),
        ),
        _ if detail.is_empty() => (wording::brief(&error.body()), error.body()),
        _ => (wording::brief(&detail), say!("error-other", subject, detail)),
    };
    if let Some(advice) = advice(&error.cause) {
        message += &format!("\n{advice}");
    }
    let mark = report.mark(MarkKind::Error, range, &label, message.trim_end());
    mark.server = error.to_string();
    mark.help = help::for_definition(&error.cause).into();
    match error.cause {
        Cause::NotOneStorageVersion => mark.fixes = storage_fixes(manifest),
        Cause::OptionalMapKey => mark.fixes.extend(structure::require(manifest, &spot)),
        Cause::RuleSyntax { .. } => mark.fixes.extend(expression::fix(manifest, &spot, release)),
        _ => mark.fixes.extend(fix(manifest, &spot, &error.cause)),
    }
}

/// One for each version, which makes it the only one that is stored.
fn storage_fixes(manifest: &Manifest) -> Vec<Fix> {
    let versions = crd::versions(&manifest.value);
    let store = |chosen: usize| {
        let mut edits = Vec::new();
        for (index, version) in versions.iter().enumerate() {
            if (version["storage"] == true) != (index == chosen) {
                let spot = manifest.find(&format!("spec.versions[{index}].storage"));
                let entry = format!("storage: {}", index == chosen);
                edits.push(match version.get("storage") {
                    Some(_) => (manifest.whole(&spot), entry),
                    None => manifest.insertion(spot.node, &entry)?,
                });
            }
        }
        Some(
            manifest
                .source
                .fix(&say!("fix-store-version", version = versions[chosen]["name"].as_str()?), &edits),
        )
    };
    (0..versions.len().min(MOST_STORAGE_FIXES)).filter_map(store).collect()
}

fn advice(cause: &Cause) -> Option<String> {
    Some(match cause {
        Cause::Untyped(Level::Item | Level::Field) => {
            say!("crd-advice-type")
        }
        Cause::NotStructural { .. } => {
            say!("crd-advice-structural")
        }
        Cause::PropertiesAndValues => {
            say!("crd-advice-properties")
        }
        Cause::UniqueItems => say!("crd-advice-unique"),
        Cause::UnsupportedKeyword("$ref") => say!("crd-advice-ref"),
        Cause::PatternSyntax { fragment, .. } if fragment.starts_with("(?") => {
            say!("crd-advice-lookahead")
        }
        Cause::UnknownFieldsInDefault => say!("crd-advice-default"),
        Cause::RuleSyntax { issues, .. }
            if issues.list().iter().any(|issue| issue.kind == IssueKind::UndefinedField) =>
        {
            say!("crd-advice-scope")
        }
        Cause::Uncorrelatable { .. } => {
            say!("crd-advice-old-self")
        }
        Cause::Immutable => say!("crd-advice-immutable"),
        _ => return None,
    })
}

fn fix(manifest: &Manifest, spot: &Spot, cause: &Cause) -> Option<Fix> {
    let spec = &manifest.value["spec"];
    let add = |entry: &str| manifest.insert(&say!("fix-add", entry), spot.node, entry);
    match spot.missing.as_str() {
        "type" => add(&format!("type: {}", structure::implied_type(spot.value)?)),
        "scope" => add("scope: Namespaced"),
        "" if *cause == Cause::WrongDefinitionName => {
            let name = [spec["names"]["plural"].as_str()?, ".", spec["group"].as_str()?].concat();
            Some(manifest.change(spot, &name))
        }
        "" if *cause == Cause::NotSimpleJsonPath && spot.value.text().starts_with(char::is_alphabetic) => {
            Some(manifest.replace(
                &say!("fix-leading-dot"),
                spot.node,
                &wording::quoted(&[".", spot.value.text()].concat()),
            ))
        }
        "" if *cause == Cause::UniqueItems => structure::unique_items(manifest, spot),
        "" if matches!(cause, Cause::WrongType { .. }) => {
            retype::fix_choices(manifest, &manifest.parent(spot))
        }
        "" if *cause == Cause::PropertiesAndValues && *spot.value == false => {
            manifest.remove(&say!("fix-remove"), spot)
        }
        "" => {
            let choices: Vec<&str> = match cause {
                Cause::NotAmong(choices) => choices.iter().filter_map(Value::as_str).collect(),
                Cause::UnknownColumnKeyword(choices) => choices.to_vec(),
                _ => return None,
            };
            let written = spot.value.as_str().filter(|written| !written.is_empty())?;
            let begun = choices
                .iter()
                .find(|choice| {
                    choice.starts_with(written) || choice.strip_prefix("FieldValue") == Some(written)
                })
                .copied();
            let named = structure::type_named(written).filter(|name| choices.contains(name));
            if let Some(fix) = named.and_then(|_| structure::map_of_strings(manifest, spot)) {
                return Some(fix);
            }
            Some(manifest.change(spot, named.or(begun).or_else(|| wording::closest(written, &choices))?))
        }
        _ => None,
    }
}
