//! Fixes for a schema whose parts are right, but stand in the wrong place or are said in JSON Schema's way.

use std::ops::Range;

use messages::editor::{Fix, Mark, MarkKind};
use serde_json::Value;

use super::{Report, nesting};
use crate::draft::is_schema;
use crate::manifest::{Manifest, Spot};
use crate::source::Splice;
use crate::wording;
use api::Segment;
use text::json::ValueExt;
use text::yaml::{Content, Node};
use words::say;

const LIST_TYPE: &str = "x-kubernetes-list-type";
const MAP_TYPE: &str = "x-kubernetes-map-type";
/// The keywords whose values are mappings.
const NESTING_KEYWORDS: [&str; 9] = [
    "additionalItems",
    "additionalProperties",
    "default",
    "definitions",
    "dependencies",
    "example",
    "not",
    "patternProperties",
    "properties",
];

/// Marks `spot` if it is a field that stands among the keywords of its parent.
pub fn mark_stray_field<'r>(
    report: &'r mut Report,
    manifest: &Manifest,
    spot: &Spot,
    kind: MarkKind,
) -> Option<&'r mut Mark> {
    let fix = place_fields(manifest, spot)?;
    let mark =
        report.mark(kind, manifest.head(spot), &say!("mark-stray-field-label"), &say!("mark-stray-field"));
    mark.fixes.push(fix);
    Some(mark)
}

/// If `spot` is a field that stands among keywords, moves it under the `properties` that it was meant for.
pub fn place_fields(manifest: &Manifest, spot: &Spot) -> Option<Fix> {
    gather_fields(manifest, spot).or_else(|| nesting::lift_fields(manifest, spot))
}

/// Whether a path in a CRD leads to a node of a schema.
pub fn is_schema_node(path: &[Segment]) -> bool {
    let is_root = |step: &Segment| matches!(step, Segment::Field(name) if name == "openAPIV3Schema");
    let Some(root) = path.iter().position(is_root) else { return false };
    let mut rest = &path[root + 1..];
    while let [Segment::Field(keyword), after @ ..] = rest {
        rest = match (keyword.as_str(), after) {
            ("items" | "additionalProperties" | "not", _) => after,
            ("properties" | "allOf" | "anyOf" | "oneOf", [_, below @ ..]) => below,
            _ => return false,
        };
    }
    rest.is_empty()
}

/// Moves a stray field and all its like under their parent's `properties`.
fn gather_fields(manifest: &Manifest, spot: &Spot) -> Option<Fix> {
    let parent = manifest.parent(spot);
    if !manifest.is_definition() || !is_schema_node(&parent.path.0) {
        return None;
    }
    let Content::Mapping(entries) = &parent.node.content else { return None };
    let entries: Vec<Entry> = entries.iter().map(|(key, value)| Entry { key, value }).collect();
    let declared = entries.iter().find(|entry| entry.is("type") && !entry.is_field());
    let is_object =
        declared.is_none_or(|entry| manifest.text(entry.value).trim_matches(['"', '\'']) == "object");
    let is_among_fields = entries
        .iter()
        .any(|entry| entry.is_field() && spot.key.is_some_and(|key| std::ptr::eq(key, entry.key)));
    let looks_right = entries
        .iter()
        .any(|entry| entry.is_field() && entry.value.to_value().is_ok_and(|value| is_schema(&value)));
    if !is_object || !is_among_fields || !looks_right {
        return None;
    }
    let mut heading = if declared.is_none() { vec!["type: object"] } else { Vec::new() };
    heading.push("properties:");
    let edits = if manifest.is_block(parent.node) {
        gather_in_block(manifest, &entries, &heading)?
    } else {
        vec![(manifest.range(parent.node), gather_in_braces(manifest, &entries, &heading)?)]
    };
    Some(manifest.source.fix(&say!("fix-gather-fields"), &edits))
}

struct Entry<'n> {
    key: &'n Node,
    value: &'n Node,
}

impl Entry<'_> {
    fn is(&self, name: &str) -> bool {
        self.key.as_key().is_some_and(|key| key == name)
    }

    fn is_field(&self) -> bool {
        matches!(self.value.target().content, Content::Mapping(_))
            && !self.key.is_merge_key()
            && !self.is("externalDocs")
            && !NESTING_KEYWORDS.iter().any(|keyword| self.is(keyword))
            && self
                .key
                .as_key()
                .is_some_and(|key| wording::closest(&key, &["additionalProperties", "properties"]).is_none())
    }

    /// As it can stand between braces.
    fn inline(&self, manifest: &Manifest) -> Option<String> {
        let value = if manifest.is_block(self.value) {
            &wording::inline(&self.value.to_value().ok()?)
        } else {
            manifest.text(self.value)
        };
        Some(format!("{}: {value}", manifest.text(self.key)))
    }

    /// From the start of its first line to the start of the line after it.
    fn lines(&self, manifest: &Manifest) -> Range<usize> {
        let start = manifest.range(self.key).start;
        let written = manifest.source.slice(start..manifest.range(self.value).end).trim_end();
        manifest.source.line_at(start).start..manifest.source.next_line(start + written.len())
    }
}

fn gather_in_block(manifest: &Manifest, entries: &[Entry], heading: &[&str]) -> Option<Vec<Splice>> {
    let source = &manifest.source;
    let column = |node: &Node| source.position(manifest.range(node).start).column as usize;
    let margin = column(entries.first()?.key);
    // Neighbours move together, with the comments between them.
    let mut runs: Vec<Range<usize>> = Vec::new();
    for run in entries.chunk_by(|one, next| one.is_field() == next.is_field()).filter(|run| run[0].is_field())
    {
        runs.push(run[0].lines(manifest).start..run.last()?.lines(manifest).end);
    }
    if runs.iter().any(|run| source.slice(run.clone()).trim_start().starts_with("- ")) {
        return None;
    }
    let properties = entries.iter().find(|entry| entry.is("properties"));
    let (at, depth, heading) = match properties.map(|entry| (entry, &entry.value.content)) {
        None => (runs.first()?.start, 2, heading),
        Some((entry, Content::Mapping(_))) if manifest.is_block(entry.value) => (
            source.next_line(manifest.range(entry.key).start),
            column(entry.value).checked_sub(margin)?,
            &[][..],
        ),
        Some((entry, _)) if manifest.text(entry.value).is_empty() => (entry.lines(manifest).end, 2, &[][..]),
        Some((entry, _)) => {
            let fields: Option<Vec<_>> =
                entries.iter().filter(|entry| entry.is_field()).map(|entry| entry.inline(manifest)).collect();
            let mut edits = vec![manifest.insertion(entry.value, &fields?.join(", "))?];
            edits.extend(runs.into_iter().map(|run| (run, String::new())));
            return Some(edits);
        }
    };
    let mut text = String::new();
    for line in heading {
        text += &format!("{:margin$}{line}{}", "", source.line_break());
    }
    for line in runs.iter().flat_map(|run| source.slice(run.clone()).lines()) {
        let indent = if line.is_empty() { 0 } else { depth };
        text += &format!("{:indent$}{line}{}", "", source.line_break());
    }
    if !source.slice(0..at).ends_with('\n') {
        text.insert_str(0, source.line_break());
    }
    let mut edits: Vec<Splice> = runs.into_iter().map(|run| (run, String::new())).collect();
    match edits.iter_mut().find(|(run, _)| run.start == at) {
        Some(edit) => edit.1 = text,
        None => edits.push((at..at, text)),
    }
    Some(edits)
}

fn gather_in_braces(manifest: &Manifest, entries: &[Entry], heading: &[&str]) -> Option<String> {
    let (mut keywords, mut fields) = (Vec::new(), Vec::new());
    for entry in entries {
        match &entry.value.content {
            Content::Mapping(declared) if entry.is("properties") => {
                for (key, value) in declared {
                    fields.push(Entry { key, value }.inline(manifest)?);
                }
            }
            _ if entry.is("properties") => return None,
            _ if entry.is_field() => fields.push(entry.inline(manifest)?),
            _ => keywords.push(entry.inline(manifest)?),
        }
    }
    keywords.extend(heading.iter().map(ToString::to_string));
    Some(format!("{{{} {{{}}}}}", keywords.join(", "), fields.join(", ")))
}

/// `required: true` on a field becomes the field's name in its parent's `required`.
pub fn move_required(manifest: &Manifest, spot: &Spot) -> Option<Fix> {
    let field = manifest.parent(spot);
    if !spot.value.as_bool()? {
        return manifest.remove(&say!("fix-remove"), spot);
    }
    let (name, addition) = requirement(manifest, &field)?;
    Some(manifest.source.fix(&say!("fix-move-required", name), &[addition, manifest.removal(spot)?]))
}

/// Adds the field whose schema is `field` to its parent's `required`.
pub fn require(manifest: &Manifest, field: &Spot) -> Option<Fix> {
    // A misspelt `required` has a better fix of its own.
    let parent = manifest.parent(&manifest.parent(field));
    if parent
        .value
        .entries()
        .any(|(key, _)| key != "required" && wording::closest(key, &["required"]).is_some())
    {
        return None;
    }
    let (name, addition) = requirement(manifest, field)?;
    Some(manifest.source.fix(&say!("fix-move-required", name), &[addition]))
}

/// The field's name as YAML, and the edit that requires it.
fn requirement(manifest: &Manifest, field: &Spot) -> Option<(String, Splice)> {
    let properties = manifest.parent(field);
    let parent = manifest.parent(&properties);
    if properties.key?.as_key()? != "properties" || !is_schema_node(&parent.path.0) {
        return None;
    }
    let name = wording::inline(&field.key?.as_key()?.into());
    let addition = add_item(manifest, &parent, "required", &name)?;
    Some((name, addition))
}

/// Whether a schema is of an object, and gives it no field to keep.
pub fn keeps_no_fields(schema: &Value) -> bool {
    schema["type"] == "object"
        && implied_type(schema).is_none()
        && schema["x-kubernetes-preserve-unknown-fields"] != true
        && schema["x-kubernetes-embedded-resource"] != true
}

/// The edit that has an object keep whatever fields it is given.
pub fn preserve_fields(manifest: &Manifest, schema: &Spot) -> Option<Fix> {
    manifest.insert(&say!("fix-preserve-fields"), schema.node, "x-kubernetes-preserve-unknown-fields: true")
}

/// The edit that adds an item of one line to a list in a mapping, and the list if there is none.
pub fn add_item(manifest: &Manifest, mapping: &Spot, key: &str, item: &str) -> Option<Splice> {
    let Some((_, list)) = mapping.node.entry(key) else {
        return manifest.insertion(mapping.node, &format!("{key}: [{item}]"));
    };
    let Content::Sequence(items) = &list.content else { return None };
    let at = manifest.range(list).start;
    Some(match items.first() {
        None => (manifest.range(list), format!("[{item}]")),
        Some(_) if manifest.is_block(list) => (at..at, format!("- {item}{}", manifest.source.break_to(at))),
        Some(first) => (manifest.range(first).start..manifest.range(first).start, format!("{item}, ")),
    })
}

/// Says `uniqueItems: true` in Kubernetes' way.
pub fn unique_items(manifest: &Manifest, spot: &Spot) -> Option<Fix> {
    let list = manifest.parent(spot);
    let items = &list.value["items"];
    let is_keyed = matches!(list.value[LIST_TYPE].text(), "set" | "map");
    if is_keyed || list.value["type"] != "array" {
        return manifest.remove(&say!("fix-remove"), spot);
    }
    if items["nullable"] == true || matches!(items[LIST_TYPE].text(), "set" | "map") {
        return None;
    }
    let mut edits = match list.node.entry(LIST_TYPE) {
        Some((_, written)) => vec![(manifest.range(written), "set".into()), manifest.removal(spot)?],
        None => vec![(manifest.whole(spot), format!("{LIST_TYPE}: set"))],
    };
    if items["type"] != "object" || items[MAP_TYPE] == "atomic" {
        return Some(manifest.source.fix(&say!("fix-make-set"), &edits));
    }
    // A set compares its items whole, so it takes only objects that are never merged.
    let (_, node) = list.node.entry("items")?;
    edits.push(match node.entry(MAP_TYPE) {
        Some((_, written)) => (manifest.range(written), "atomic".into()),
        None => manifest.insertion(node, &format!("{MAP_TYPE}: atomic"))?,
    });
    Some(manifest.source.fix(&say!("fix-make-atomic-set"), &edits))
}

/// The `type` that the other keywords of a schema leave no doubt about.
pub fn implied_type(schema: &Value) -> Option<&'static str> {
    let has_any = |keywords: &[&str]| keywords.iter().any(|keyword| schema.get(keyword).is_some());
    let choices = schema["enum"].items();
    if has_any(&["properties", "additionalProperties"]) {
        Some("object")
    } else if has_any(&["items"]) {
        Some("array")
    } else if has_any(&["pattern", "minLength", "maxLength"])
        || !choices.is_empty() && choices.iter().all(|choice| choice.is_string())
    {
        Some("string")
    } else {
        None
    }
}

/// The type of JSON Schema for a type of Go, Python or the like.
pub fn type_named(name: &str) -> Option<&'static str> {
    Some(match name.to_lowercase().as_str() {
        "int" | "int32" | "int64" | "long" | "uint" => "integer",
        "float" | "float32" | "float64" | "double" => "number",
        "text" => "string",
        "list" | "slice" => "array",
        "map" | "dict" | "struct" => "object",
        _ => return None,
    })
}

/// For a `type: map` that says nothing of its values. As a bare `object`, it would lose every key to pruning.
pub fn map_of_strings(manifest: &Manifest, spot: &Spot) -> Option<Fix> {
    let schema = manifest.parent(spot);
    let is_map = matches!(spot.value.text().to_lowercase().as_str(), "map" | "dict");
    let keeps_keys = implied_type(schema.value) == Some("object")
        || schema.value["x-kubernetes-preserve-unknown-fields"] == true;
    if !is_map || keeps_keys {
        return None;
    }
    let values = manifest.insertion(schema.node, "additionalProperties: {type: string}")?;
    Some(
        manifest
            .source
            .fix(&say!("fix-map-of-strings"), &[values, (manifest.range(spot.node), "object".into())]),
    )
}
