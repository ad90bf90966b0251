//! Follows the paths of a CRD's columns, `scale` and selectable fields through its schema.

use messages::editor::{Fix, MarkKind};

use super::Report;
use super::traps::closest_field;
use crate::manifest::{Manifest, Spot};
use crate::wording;
use api::Release;
use cluster::kinds::crd;
use schema::embedded::META_FIELDS;
use schema::{Schema, Type};
use text::json::ValueExt;
use words::say;

const SCALE_PATHS: [&str; 3] = ["specReplicasPath", "statusReplicasPath", "labelSelectorPath"];

/// `schemas` are those of the CRD's versions.
pub fn check(report: &mut Report, manifest: &Manifest, schemas: &[Schema], release: Release) {
    for (index, (version, schema)) in crd::versions(&manifest.value).iter().zip(schemas).enumerate() {
        let find = |path: String| manifest.find(&format!("spec.versions[{index}].{path}"));
        for number in 0..version["additionalPrinterColumns"].items().len() {
            let [path, wanted] =
                ["jsonPath", "type"].map(|key| find(format!("additionalPrinterColumns[{number}].{key}")));
            column(report, manifest, schema, &path, &wanted);
        }
        for path in SCALE_PATHS.map(|key| find(format!("subresources.scale.{key}"))) {
            if let Err(end) = reach(schema, path.value.text()) {
                end.warn(report, manifest, &path, &say!("trap-scale-path", name = end.name));
            }
        }
        if version.get("selectableFields").is_some() && !release.has_selectable_fields() {
            let message = say!("trap-no-selectable-fields", release = release.to_string());
            let place = manifest.head(&find("selectableFields".into()));
            report.mark(MarkKind::Warning, place, &say!("trap-keyword-label"), &message);
        }
        // The server refuses these itself, so only the fix is ours.
        for number in 0..version["selectableFields"].items().len() {
            let path = find(format!("selectableFields[{number}].jsonPath"));
            let start = manifest.source.position(manifest.target(&path).start);
            if let Err(end) = reach(schema, path.value.text())
                && let Some(mark) = report.file.marks.iter_mut().find(|mark| mark.span.start == start)
            {
                mark.fixes.extend(end.fix(manifest, &path));
            }
        }
    }
}

fn column(report: &mut Report, manifest: &Manifest, schema: &Schema, path: &Spot, column_type: &Spot) {
    let wanted = column_type.value.text();
    match reach(schema, path.value.text()) {
        Err(end) => end.warn(report, manifest, path, &say!("trap-column-path", name = end.name)),
        Ok(Some(field)) if !shows(wanted, &field.kind) => {
            let message = say!("trap-column-type", field_type = field.kind.name(), wanted);
            report.mark(
                MarkKind::Warning,
                manifest.target(column_type),
                &say!("trap-column-type-label"),
                &message,
            );
        }
        Ok(_) => {}
    }
}

/// A name in a path that its parent lacks, and the rest of the path.
struct DeadEnd<'a> {
    parent: &'a Schema,
    name: &'a str,
    rest: &'a str,
}

impl DeadEnd<'_> {
    fn warn(&self, report: &mut Report, manifest: &Manifest, path: &Spot, message: &str) {
        let mark =
            report.mark(MarkKind::Warning, manifest.target(path), &say!("trap-column-path-label"), message);
        mark.fixes.extend(self.fix(manifest, path));
    }

    fn fix(&self, manifest: &Manifest, path: &Spot) -> Option<Fix> {
        let right = closest_field(self.parent, self.name)?;
        let before = path.value.text().strip_suffix(self.rest)?.strip_suffix(self.name)?;
        let mended = wording::quoted(&[before, right, self.rest].concat());
        Some(manifest.replace(&say!("fix-change", right), path.node, &mended))
    }
}

/// The field that a path leads to, if the schema can tell.
fn reach<'a>(root: &'a Schema, path: &'a str) -> Result<Option<&'a Schema>, DeadEnd<'a>> {
    let (mut schema, mut rest) = (root, path);
    while !rest.is_empty() {
        let next = if let Some(field) = rest.strip_prefix('.') {
            let name;
            (name, rest) = field.split_at(field.find(['.', '[']).unwrap_or(field.len()));
            let is_meta =
                (std::ptr::eq(schema, root) || schema.embedded_resource) && META_FIELDS.contains(&name);
            let is_plain =
                !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
            match schema.field(name) {
                _ if is_meta || !is_plain => None,
                None if !schema.preserve_unknown_fields => {
                    return Err(DeadEnd { parent: schema, name, rest });
                }
                found => found,
            }
        } else {
            rest = rest.split_once(']').map_or("", |(_, after)| after);
            schema.items.as_deref()
        };
        let Some(next) = next else { return Ok(None) };
        schema = next;
    }
    Ok(Some(schema))
}

fn shows(column_type: &str, field: &Type) -> bool {
    match column_type {
        _ if *field == Type::Unspecified => true,
        "integer" | "number" => matches!(field, Type::Integer | Type::Number),
        "boolean" => *field == Type::Boolean,
        "date" => *field == Type::String,
        _ => true,
    }
}
