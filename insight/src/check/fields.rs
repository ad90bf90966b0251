//! Marks what decoding does to an object: the fields that it drops, and the defaults that it adds.

use messages::editor::{Ghost, Mark, MarkKind};
use serde_json::Value;

use super::{Report, json_schema, retype, structure};
use crate::guide::Guide;
use crate::manifest::{Manifest, Spot};
use crate::paths::{lookup, value_at};
use crate::wording::{self, inline};
use crate::workspace::SchemaSource;
use api::trace::PruneReason;
use api::{Detail, Fact, Notes, Segment};
use cluster::kinds::ResourceRef;
use schema::{Schema, Trail};
use text::json;
use text::yaml::{self, Content};
use words::say;

/// Returns whether the object can be decoded at all.
pub fn check(
    report: &mut Report,
    manifest: &Manifest,
    resource: &ResourceRef,
    source: Option<&SchemaSource>,
) -> bool {
    let mut object = manifest.value.clone();
    let mut notes = Notes::new(Detail::Notes);
    let unknown = match resource.strategy.decode(&mut object, &mut notes) {
        Ok(unknown) => unknown,
        Err(why) => {
            undecodable(report, manifest, resource, &notes.facts, why);
            return false;
        }
    };
    for path in unknown.iter().take(super::MAX_MARKS) {
        let pruned_by = notes.facts.iter().find_map(|fact| match fact {
            Fact::Pruned { path: pruned, schema_path, .. } if pruned == path => Some(schema_path),
            _ => None,
        });
        let mark = unknown_field(report, manifest, resource, path);
        if let Some((schema_path, source)) = pruned_by.zip(source) {
            mark.links.push(source.location(schema_path));
            let parent = source.manifest.find(&source.path(schema_path));
            if structure::keeps_no_fields(parent.value) && parent.missing.is_empty() {
                mark.message += &format!("\n{}", say!("mark-parent-keeps-no-fields"));
                mark.fixes.extend(structure::preserve_fields(source.manifest, &parent));
            }
        }
    }
    for fact in &notes.facts {
        let Fact::Pruned { path, schema_path, reason: PruneReason::Null } = fact else { continue };
        if report.is_full() {
            break;
        }
        let message = say!("mark-null");
        let mark = report.mark(
            MarkKind::Pruned,
            manifest.whole(&manifest.find(path)),
            &say!("mark-null-label"),
            &message,
        );
        mark.links.extend(source.map(|source| source.location(schema_path)));
    }
    if let Some(schema) = resource.strategy.schema() {
        if resource.has_status && object.get("status").is_some() && object["metadata"]["uid"].is_null() {
            let message = say!("mark-status");
            report.mark(
                MarkKind::Pruned,
                manifest.whole(&manifest.find("status")),
                &say!("mark-status-label"),
                &message,
            );
        }
        resource.strategy.default(&mut object, &mut notes);
        for fact in &notes.facts {
            if let Fact::Defaulted { path, .. } = fact {
                report.file.ghosts.extend(ghost(manifest, path, lookup(&object, path)));
            }
        }
        unreached_defaults(report, manifest, &object, schema, source);
    }
    true
}

fn undecodable(
    report: &mut Report,
    manifest: &Manifest,
    resource: &ResourceRef,
    facts: &[Fact],
    why: String,
) {
    let (path, wanted) = match facts.last() {
        Some(Fact::Undecodable { path, wanted, .. }) => (path.as_str(), wanted.unwrap_or_default()),
        _ => ("", ""),
    };
    let spot = manifest.find(path);
    if let Some(mark) = structure::mark_stray_field(report, manifest, &spot, MarkKind::Error) {
        mark.server = why;
        return;
    }
    let (label, mut message) = match wording::type_phrase(wanted).as_str() {
        "" => (wording::brief(&why), why.clone()),
        wanted => {
            (say!("error-type-label", wanted), say!("error-type", path = spot.path.to_string(), wanted))
        }
    };
    let is_required = manifest.is_definition() && path.ends_with(".required");
    if is_required {
        message = wording::sentences(&message, &say!("mark-required-place"));
    }
    let fix = if is_required && spot.value.is_boolean() {
        structure::move_required(manifest, &spot)
    } else {
        json_schema::fix(manifest, &spot)
            .or_else(|| retype::fix(manifest, &spot, wanted, Guide::of(resource)))
    };
    let mark = report.mark(MarkKind::Error, manifest.target(&spot), &label, &message);
    mark.server = why;
    mark.fixes.extend(fix);
}

fn unknown_field<'r>(
    report: &'r mut Report,
    manifest: &Manifest,
    resource: &ResourceRef,
    path: &str,
) -> &'r mut Mark {
    let spot = manifest.find(path);
    let (label, message, fixes) = match structure::place_fields(manifest, &spot) {
        Some(fix) => (say!("mark-stray-field-label"), say!("mark-stray-field"), vec![fix]),
        None => {
            let mut label = say!("mark-unknown-field-label");
            let mut message = say!("mark-unknown-field", path);
            let mut fixes = Vec::from_iter(json_schema::fix(manifest, &spot));
            if let Some(right) = meant_field(manifest, &spot, resource) {
                label = say!("mark-did-you-mean-label", right);
                message = wording::sentences(&message, &say!("mark-did-you-mean", right));
                fixes.extend(manifest.rename(&spot, right));
            }
            fixes.extend(manifest.remove(&say!("fix-remove-field"), &spot));
            (label, message, fixes)
        }
    };
    let mark = report.mark(MarkKind::Pruned, manifest.whole(&spot), &label, &message);
    mark.server = format!("strict decoding error: unknown field \"{path}\"");
    mark.fixes = fixes;
    mark
}

/// The missing field that an unknown one resembles.
fn meant_field<'r>(manifest: &Manifest, spot: &Spot, resource: &'r ResourceRef) -> Option<&'r str> {
    let (Segment::Field(name), parents) = spot.path.0.split_last()? else { return None };
    let missing = Guide::of(resource)?.follow(parents)?.missing_fields(value_at(&manifest.value, parents));
    wording::closest(name, &missing.iter().map(|field| field.name).collect::<Vec<_>>())
}

/// A default inside another is shown as part of that one.
fn ghost(manifest: &Manifest, path: &str, value: &Value) -> Option<Ghost> {
    let (parent, source) = (manifest.find(path), &manifest.source);
    let Content::Mapping(entries) = &parent.node.content else { return None };
    if parent.missing.is_empty() || parent.missing.contains(['.', '[']) {
        return None;
    }
    let column = |offset| source.position(offset).column as usize;
    let indent = match entries.first() {
        Some((first, _)) if first.span.start == parent.node.span.start => column(manifest.range(first).start),
        _ => column(manifest.head(&parent).start) + 2,
    };
    let text = yaml::to_string(&json::object([(&parent.missing, value.clone())])).ok()?;
    let indent = " ".repeat(indent);
    Some(Ghost {
        after_line: source.line_number(manifest.whole(&parent).end),
        text: [indent.as_str(), &text.trim_end_matches('\n').replace("\n", &["\n", &indent].concat())]
            .concat(),
        label: say!("ghost-default-label"),
    })
}

/// A default applies only where its parent is there.
fn unreached_defaults(
    report: &mut Report,
    manifest: &Manifest,
    object: &Value,
    schema: &Schema,
    source: Option<&SchemaSource>,
) {
    schema.walk_values(object, &Trail::ROOT, |holds| holds.defaults, &mut |node, value, trail| {
        for (name, parent) in &node.properties {
            // With required fields, the parent is a choice, and is rightly absent.
            let is_absent = value.is_object() && value.get(name).is_none() && name != "status";
            if !is_absent || !parent.required.is_empty() || report.file.marks.len() >= super::MAX_MARKS {
                continue;
            }
            let Some((inner, defaulted)) =
                parent.properties.iter().find(|(_, field)| field.default.is_some())
            else {
                continue;
            };
            let spot = manifest.find(&trail.dotted());
            if !spot.missing.is_empty() {
                continue;
            }
            let message = say!("mark-unreached-default", name, inner);
            let label = say!("mark-unreached-default-label", name, inner);
            let mark = report.mark(MarkKind::Note, manifest.head(&spot), &label, &message);
            let entry = inline(&name.as_str().into()) + ": {}";
            mark.fixes.extend(manifest.insert(&say!("fix-add", entry), spot.node, &entry));
            if let Some(source) = source {
                let crd = source.manifest;
                let title = say!("fix-default-parent", name);
                mark.fixes.extend(crd.insert(
                    &title,
                    crd.find(&source.path(&parent.path)).node,
                    "default: {}",
                ));
                mark.links.push(source.location(&defaulted.keyword_path("default")));
            }
        }
    });
}
