//! Keywords as later drafts of JSON Schema have them, rewritten as a CRD says the same.

use messages::editor::Fix;
use serde_json::Value;

use super::structure::is_schema_node;
use crate::manifest::{Manifest, Spot};
use crate::wording::inline;
use text::json::ValueExt;
use words::say;

pub fn fix(manifest: &Manifest, spot: &Spot) -> Option<Fix> {
    let schema = manifest.parent(spot);
    if !manifest.is_definition() || !is_schema_node(&schema.path.0) {
        return None;
    }
    let entries = match (spot.key?.as_key()?.as_str(), spot.value) {
        ("const", value) if !value.is_null() => vec![("enum", format!("[{}]", inline(value)))],
        ("exclusiveMinimum", Value::Number(limit)) => {
            vec![("minimum", limit.to_string()), ("exclusiveMinimum", "true".into())]
        }
        ("exclusiveMaximum", Value::Number(limit)) => {
            vec![("maximum", limit.to_string()), ("exclusiveMaximum", "true".into())]
        }
        ("type", Value::Array(types)) => {
            let is_null = |name: &&Value| name.is_null() || **name == "null";
            let (nulls, others): (Vec<&Value>, Vec<&Value>) = types.iter().partition(is_null);
            let ([_], [other]) = (&nulls[..], &others[..]) else { return None };
            vec![("type", other.text().into()), ("nullable", "true".into())]
        }
        _ => return None,
    };
    let replaced = spot.key?.as_key()?;
    if entries.iter().any(|(keyword, _)| *keyword != replaced && schema.value.get(keyword).is_some()) {
        return None;
    }
    let entries = Vec::from_iter(entries.iter().map(|(keyword, value)| format!("{keyword}: {value}")));
    let range = manifest.whole(spot);
    let separator =
        if manifest.is_block(schema.node) { manifest.source.break_to(range.start) } else { ", ".into() };
    Some(
        manifest
            .source
            .fix(&say!("fix-write", read = entries.join(", ")), &[(range, entries.join(&separator))]),
    )
}
