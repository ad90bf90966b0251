//! Marks what registration says to a CRD.

use std::ops::Range;

use messages::editor::{Fix, MarkKind};
use serde_json::Value;

use super::{Report, cost, object, traps};
use crate::manifest::{Manifest, Spot};
use crate::workspace::Workspace;
use crate::{paths, trial, words};
use api::{Meta, Note, NoteKind, meta};
use cluster::kinds::crd;
use text::json::{self, ValueExt};
use text::yaml::Content;

/// A part of the server's text, and the advice that goes with it.
const ADVICE: [(&str, &str); 10] = [
    (
        "must not be empty for specified",
        "Every field needs a `type`, unless it is int-or-string or preserves unknown fields.",
    ),
    (
        "to be structural",
        "Inside `allOf`, `anyOf`, `oneOf` and `not` only constraints may stand. Declare the field outside them.",
    ),
    (
        "mutual exclusive",
        "Unknown fields are pruned anyway. An object has either fixed fields or a map's values.",
    ),
    ("uniqueItems", "Use `x-kubernetes-list-type: set`."),
    ("$ref is not", "Write the schema out in place, or use a YAML anchor."),
    (
        "Perl syntax",
        "Patterns have Go's syntax, without lookahead. A rule can say what a value must not match.",
    ),
    ("must not have unknown fields", "A default may hold only fields that the schema declares."),
    ("undefined field", "A rule sees only the fields that are declared at its own level and below."),
    ("uncorrelatable", "Items have an old self only in a list with `x-kubernetes-list-type: map`."),
    ("field is immutable", "Delete the CRD, and with it all its objects, to change this."),
];

pub fn check(report: &mut Report, manifest: &Manifest, workspace: &Workspace) {
    let crd = &manifest.value;
    let definition =
        workspace.definitions.iter().find(|definition| std::ptr::addr_eq(definition.manifest(), manifest));
    let Some(verdict) = definition.and_then(|definition| definition.verdict.as_ref()) else { return };
    report.file.kinds.extend(crd["spec"]["names"]["kind"].as_str().map(String::from));
    for note in verdict.notes_of(NoteKind::Error).iter().take(super::MAX_MARKS) {
        error(report, manifest, note);
    }
    object::whole_answer(report, manifest, verdict);
    let schemas: Vec<_> = (0..crd::versions(crd).len()).map(|index| paths::schema_in(crd, index)).collect();
    cost::mark(report, manifest, &schemas);
    traps::check(report, manifest, &schemas);

    let mut warn = |path: &str, label: &str, message: &str| {
        report.mark(MarkKind::Warning, manifest.head_of(path), label, message);
    };
    let stored = workspace.trial.cluster.store().find(crd::GROUP, crd::PLURAL, "", crd.name());
    if let Some(stored) = stored.filter(|_| verdict.refusal.is_none()) {
        const LABEL: &str = "created, but not served";
        let has_failed = |condition: &&Value| {
            condition["status"] == "False" && condition["type"] != "KubernetesAPIApprovalPolicyConformant"
        };
        if let Some(failed) = stored["status"]["conditions"].items().iter().find(has_failed) {
            let (kind, why) = (failed["type"].text(), failed["message"].text());
            let path = if kind == "NamesAccepted" { "spec.names" } else { "spec.conversion" };
            warn(path, LABEL, &format!("The CRD is created, but its condition `{kind}` is false: {why}."));
        } else if crd::versions(crd).iter().all(|version| version["served"] != true) {
            warn(
                "spec.versions",
                LABEL,
                "No version has `served: true`, so the API has no path for this kind.",
            );
        }
    }
    if !workspace.trial.is_edit
        && manifest.text(manifest.root()).len() > meta::MAX_ANNOTATION_BYTES / 2
        && json::to_string(crd).len() > meta::MAX_ANNOTATION_BYTES
    {
        let message = "`kubectl apply` copies the object into an annotation, which holds 256 KiB. Use \
            `--server-side` or `kubectl create`.";
        warn("kind", "too large for plain apply", message);
    }
}

fn error(report: &mut Report, manifest: &Manifest, note: &Note) {
    let spot = manifest.find(&paths::written_path(&note.path));
    let name = note.path.rsplit('.').next().unwrap_or_default();
    let detail = words::detail(&note.text);
    let (mut label, mut message) = match detail.split_once("compilation failed: ") {
        Some((_, problems)) => {
            let first = problems.lines().next().unwrap_or_default();
            (
                words::brief(first.splitn(3, ": ").last().unwrap_or(first)),
                problems.replace("ERROR: <input>:", "At "),
            )
        }
        None if note.text.starts_with("Required") => {
            (format!("needs {name}"), format!("`{name}` is required. {detail}"))
        }
        None if detail.is_empty() => (words::brief(&note.text), note.text.clone()),
        None => (words::brief(detail), format!("`{name}`: {detail}")),
    };
    if detail.contains("exceeds budget") || detail.starts_with("contributed to") {
        label = cost::TOO_COSTLY.into();
    }
    for (phrase, advice) in &ADVICE {
        if detail.contains(phrase) {
            message += &["\n", advice].concat();
        }
    }
    let range = place_in_rule(manifest, &spot, detail).unwrap_or_else(|| manifest.target(&spot));
    let fix = fix(manifest, &spot, detail);
    let mark = report.mark(MarkKind::Error, range, &label, message.trim_end());
    mark.server = trial::server_text(note);
    mark.fixes.extend(fix);
}

/// The word of an expression that a compiler's message points at.
fn place_in_rule(manifest: &Manifest, spot: &Spot, detail: &str) -> Option<Range<usize>> {
    let mut numbers = detail.split_once("<input>:")?.1.split(':').map(str::parse::<usize>);
    let (line, column) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    let (Content::Scalar(scalar), written) = (&spot.node.content, manifest.text(spot.node)) else {
        return None;
    };
    let earlier_lines: usize =
        scalar.text.split('\n').take(line.checked_sub(1)?).map(|line| line.chars().count() + 1).sum();
    // Quotes, escapes and indentation only add to the text, so the expression's characters are found in order.
    let mut at =
        if written.starts_with(['|', '>']) { written.find('\n')? } else { usize::from(!scalar.plain) };
    for c in scalar.text.trim_end().chars().take(earlier_lines + column.max(1)).filter(|c| !c.is_whitespace())
    {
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

fn fix(manifest: &Manifest, spot: &Spot, detail: &str) -> Option<Fix> {
    let spec = &manifest.value["spec"];
    let add = |entry: &str| manifest.insert(&format!("Add {entry}"), spot.node, entry);
    match spot.missing.as_str() {
        "type" if spot.value.get("properties").or(spot.value.get("additionalProperties")).is_some() => {
            add("type: object")
        }
        "type" if spot.value.get("items").is_some() => add("type: array"),
        "scope" => add("scope: Namespaced"),
        "" if detail.starts_with("must be spec.names.plural") => {
            let name = [spec["names"]["plural"].as_str()?, ".", spec["group"].as_str()?].concat();
            Some(manifest.change(spot, &name))
        }
        "" if detail.starts_with("must be a simple json path")
            && spot.value.text().starts_with(char::is_alphabetic) =>
        {
            Some(manifest.replace(
                "Begin with a dot",
                spot.node,
                &words::quoted(&[".", spot.value.text()].concat()),
            ))
        }
        "" if detail.starts_with("uniqueItems") => Some(
            manifest
                .source
                .fix("Make it a set", &[(manifest.whole(spot), "x-kubernetes-list-type: set".into())]),
        ),
        "" if detail.contains("mutual exclusive") && *spot.value == false => {
            manifest.remove("Remove it", spot)
        }
        "" => {
            let choices = detail.strip_prefix("supported values: ")?.replace('"', "");
            let choices: Vec<&str> = choices.split(", ").collect();
            let written = spot.value.as_str().filter(|written| !written.is_empty())?;
            let begun = choices.iter().find(|choice| choice.starts_with(written)).copied();
            Some(manifest.change(spot, begun.or_else(|| words::closest(written, &choices))?))
        }
        _ => None,
    }
}
