//! Marks what registration says to a CRD.

use std::ops::Range;

use messages::editor::{Fix, MarkKind};
use serde_json::Value;

use super::{Report, cost, help, object, retype, structure, traps};
use crate::manifest::{Manifest, Spot};
use crate::workspace::Workspace;
use crate::{paths, wording};
use api::{Cause, ErrorType, Excerpt, FieldError, IssueKind, Issues, Level, Meta, Position, meta};
use cluster::kinds::crd::{self, definition::DefinitionCondition};
use text::json::{self, ValueExt};
use text::yaml::Content;
use words::say;

pub fn check(report: &mut Report, manifest: &Manifest, workspace: &Workspace) {
    let crd = &manifest.value;
    let definition =
        workspace.definitions.iter().find(|definition| std::ptr::addr_eq(definition.manifest(), manifest));
    let Some(verdict) = definition.and_then(|definition| definition.verdict.as_ref()) else { return };
    report.file.kinds.extend(crd["spec"]["names"]["kind"].as_str().map(String::from));
    let errors: Vec<_> = verdict.trace.errors().take(super::MAX_MARKS).collect();
    for error in errors.iter().filter(|error| !cost::explains(error)) {
        mark_error(report, manifest, error);
    }
    object::whole_answer(report, manifest, verdict);
    let schemas: Vec<_> = (0..crd::versions(crd).len()).map(|index| paths::schema_in(crd, index)).collect();
    cost::mark(report, manifest, &schemas, &errors);
    traps::check(report, manifest, &schemas, workspace.trial.cluster.release());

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

fn mark_error(report: &mut Report, manifest: &Manifest, error: &FieldError) {
    let path = error.path.to_field();
    let spot = manifest.find(&paths::written_path(&path));
    let name = path.rsplit('.').next().unwrap_or_default();
    let subject = format!("`{name}`");
    let detail = error.detail();
    let mut range = manifest.target(&spot);
    let (label, mut message) = match &error.cause {
        Cause::RuleSyntax { issues, .. } => {
            range = place_in_rule(manifest, &spot, issues).unwrap_or(range);
            let first = issues.list().first().map_or("", |issue| &issue.message);
            (wording::brief(first), describe_issues(issues))
        }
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
    mark.fixes.extend(fix(manifest, &spot, &error.cause));
}

fn describe_issues(issues: &Issues) -> String {
    let mut lines = Vec::new();
    for issue in issues.list() {
        lines.push(match issues.excerpt(issue) {
            Some(Excerpt { line, column, snippet }) => {
                say!("crd-rule-issue", line, column, message = issue.message, snippet)
            }
            None => issue.message.clone(),
        });
    }
    lines.join("\n")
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

/// The word of an expression at which the compiler's first complaint points.
fn place_in_rule(manifest: &Manifest, spot: &Spot, issues: &Issues) -> Option<Range<usize>> {
    let offset = match issues.list().first()?.at {
        Position::Nowhere => return None,
        Position::BeforeStart => 0,
        Position::Byte(offset) => offset,
    };
    let Content::Scalar(scalar) = &spot.node.content else { return None };
    let written = manifest.text(spot.node);
    // Quotes, escapes and indentation only add to the text, so the expression's characters are found in order.
    let mut at =
        if written.starts_with(['|', '>']) { written.find('\n')? } else { usize::from(!scalar.plain) };
    for (_, c) in scalar.text.char_indices().filter(|(at, c)| *at <= offset && !c.is_whitespace()) {
        at += written.get(at..)?.find(c)? + c.len_utf8();
    }
    let (before, after) = written.split_at_checked(at)?;
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    // The compiler points at the bracket of a call, and at the dot of a selection.
    let (start, end) = match before.strip_suffix('(').filter(|call| call.ends_with(is_word)) {
        Some(call) => (call.trim_end_matches(is_word).len(), call.len()),
        None => (
            before.floor_char_boundary(at.checked_sub(1)?),
            written.len() - after.trim_start_matches(is_word).len(),
        ),
    };
    let base = manifest.range(spot.node).start;
    Some(base + start..base + end)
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
            let Cause::NotAmong(choices) = cause else { return None };
            let choices: Vec<&str> = choices.iter().filter_map(Value::as_str).collect();
            let written = spot.value.as_str().filter(|written| !written.is_empty())?;
            let begun = choices.iter().find(|choice| choice.starts_with(written)).copied();
            let named = structure::type_named(written).filter(|name| choices.contains(name));
            Some(manifest.change(spot, named.or(begun).or_else(|| wording::closest(written, &choices))?))
        }
        _ => None,
    }
}
