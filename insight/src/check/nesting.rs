//! A field of a schema that is indented too far, so that it stands among the keywords of the field before it.

use messages::editor::Fix;

use super::structure::is_schema_node;
use crate::draft::is_schema;
use crate::manifest::{Manifest, Spot};
use text::json::ValueExt;
use text::yaml::Content;
use words::say;

/// If `spot` is such a field, moves it and those after it up beside the field that holds them.
pub fn lift_fields(manifest: &Manifest, spot: &Spot) -> Option<Fix> {
    let holder = manifest.parent(spot);
    let Content::Mapping(entries) = &holder.node.content else { return None };
    let is_field = manifest.is_definition()
        && is_schema_node(&holder.path.0)
        && manifest.parent(&holder).key?.as_key()? == "properties";
    // An object's stray fields more likely belong under its own `properties`, and a bare list's under its `items`.
    let is_complete = match holder.value["type"].text() {
        "" | "object" => false,
        "array" => holder.value.get("items").is_some(),
        _ => true,
    };
    let keywords = entries.iter().rposition(|(key, node)| {
        key.as_key().is_none_or(|key| key == "items") || !node.to_value().is_ok_and(|value| is_schema(&value))
    })?;
    let strays = &entries[keywords + 1..];
    if !is_field || !is_complete || !manifest.is_block(holder.node) {
        return None;
    }
    strays.iter().find(|(key, _)| spot.key.is_some_and(|own| std::ptr::eq(own, &**key)))?;

    let source = &manifest.source;
    let (start, name) = (manifest.range(&strays.first()?.0).start, holder.key?);
    let column = |offset| source.position(offset).column as usize;
    let excess = column(start).checked_sub(column(manifest.range(name).start))?;
    let lines = source.line_at(start).start..manifest.whole(&holder).end;
    let lifted = source.slice(lines.clone()).split_inclusive('\n').map(|line| {
        let indent = line.len() - line.trim_start_matches(' ').len();
        &line[indent.min(excess)..]
    });
    Some(source.fix(&say!("fix-lift-field", name = manifest.text(name)), &[(lines, lifted.collect())]))
}
