//! Fixes for a value of the wrong type.

use messages::editor::Fix;
use serde_json::Value;

use crate::guide::Guide;
use crate::manifest::{Manifest, Spot};
use crate::source::Splice;
use crate::wording;
use text::json::{self, ValueExt};
use text::yaml::{Content, Node};
use words::say;

/// `guide` is for the whole object, and `wanted` is a type of JSON Schema.
pub fn fix(manifest: &Manifest, spot: &Spot, wanted: &str, guide: Option<Guide>) -> Option<Fix> {
    if !spot.missing.is_empty() || spot.value.is_null() {
        return None;
    }
    if wanted == "array" {
        return make_list(manifest, spot, guide?.follow(&spot.path.0)?.items()?);
    }
    let edit = requote(manifest, spot.node, spot.value, wanted)?;
    Some(manifest.source.fix(&title(wanted), &[edit]))
}

/// Gives the `enum` values and the default of a schema the type of that schema, all at once since they must agree.
pub fn fix_choices(manifest: &Manifest, schema: &Spot) -> Option<Fix> {
    let wanted = schema.value["type"].text();
    let mut edits = Vec::new();
    if let Some((_, list)) = schema.node.entry("enum") {
        for (index, value) in schema.value["enum"].items().iter().enumerate() {
            edits.extend(requote(manifest, list.item(index)?, value, wanted));
        }
    }
    if let Some((_, default)) = schema.node.entry("default") {
        edits.extend(requote(manifest, default, &schema.value["default"], wanted));
    }
    let title = match (edits.len(), wanted) {
        (0, _) => return None,
        (2.., "string") => say!("fix-quote-all"),
        _ => title(wanted),
    };
    Some(manifest.source.fix(&title, &edits))
}

fn title(wanted: &str) -> String {
    if wanted == "string" { say!("fix-quote") } else { say!("fix-unquote") }
}

/// Adds or removes the quotes of a scalar, if that gives it the type that is wanted.
fn requote(manifest: &Manifest, node: &Node, value: &Value, wanted: &str) -> Option<Splice> {
    let Content::Scalar(scalar) = &node.content else { return None };
    let unquoted = json::parse(&scalar.text).ok().filter(|_| value.is_string());
    let text = match (wanted, unquoted) {
        ("string", _) if value.is_boolean() || value.is_number() => wording::quoted(&scalar.text),
        ("integer", Some(Value::Number(number))) if number.is_i64() => scalar.text.clone(),
        ("number", Some(Value::Number(_))) | ("boolean", Some(Value::Bool(_))) => scalar.text.clone(),
        _ => return None,
    };
    Some((manifest.range(node), text))
}

fn make_list(manifest: &Manifest, spot: &Spot, items: Guide) -> Option<Fix> {
    let range = manifest.range(spot.node);
    let written = manifest.text(spot.node);
    let name = spot.key.and_then(Node::as_key).unwrap_or_default();
    let text = match (&spot.node.content, items.type_name().as_str()) {
        (Content::Mapping(_), "object") if written.starts_with('{') => format!("[{written}]"),
        (Content::Mapping(_), "object") => format!("- {}", written.trim_end().replace('\n', "\n  ")),
        (Content::Scalar(scalar), "object") if name == "x-kubernetes-validations" => {
            format!("[{{rule: {}}}]", wording::quoted(&scalar.text))
        }
        (Content::Scalar(scalar), item_type) => {
            let parent = manifest.parent(spot);
            let is_enum = manifest.is_definition() && name == "enum";
            let item_type =
                if is_enum { parent.value["type"].as_str().unwrap_or(item_type) } else { item_type };
            // A CRD's lists hold words. An object's may hold any text, which quotes keep together.
            let separators: &[char] = match (manifest.is_definition(), scalar.text.contains([',', '|'])) {
                (true, true) => &[',', '|'],
                (true, false) => &[' '],
                // A container's command line is words too, unless only a shell could tell them apart.
                (false, _) if matches!(name.as_str(), "command" | "args") => {
                    (!scalar.text.contains(['"', '\'', '|', ';', '&', '>'])).then_some(&[' '])?
                }
                (false, _) if scalar.plain => &[','],
                (false, _) => &[],
            };
            let pieces = scalar.text.split(separators).map(str::trim).filter(|piece| !piece.is_empty());
            let items: Option<Vec<String>> = pieces.map(|piece| item(piece, item_type)).collect();
            format!("[{}]", items.filter(|items| !items.is_empty())?.join(", "))
        }
        _ => return None,
    };
    Some(
        manifest
            .source
            .fix(&say!("fix-make-list"), &[(range.start..range.start + written.trim_end().len(), text)]),
    )
}

/// A piece of text as an item of some type, if it can be one.
fn item(piece: &str, item_type: &str) -> Option<String> {
    let unquoted = ['"', '\''].iter().find_map(|&quote| piece.strip_prefix(quote)?.strip_suffix(quote));
    match (item_type, json::parse(piece)) {
        ("integer" | "number" | "integer or string" | "any", Ok(Value::Number(_)))
        | ("boolean" | "any", Ok(Value::Bool(_))) => Some(piece.into()),
        ("string" | "integer or string" | "quantity" | "any", _) => {
            Some(wording::inline(&unquoted.unwrap_or(piece).into()))
        }
        _ => None,
    }
}
