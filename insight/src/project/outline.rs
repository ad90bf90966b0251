//! Lists the fields of a CRD as they are written, whether or not the server would accept them.

use messages::project::{Outline, OutlineField};
use serde_json::Value;
use text::json::ValueExt;
use text::yaml::{Content, Node};
use words::say;

use crate::manifest::Manifest;
use crate::paths;

pub fn outlines(manifest: &Manifest) -> Vec<Outline> {
    let spec = &manifest.value["spec"];
    let mut outlines = Vec::new();
    for (index, version) in spec["versions"].items().iter().enumerate() {
        let root = manifest.find(&paths::schema_root(index));
        let mut walk = Walk { manifest, fields: Vec::new() };
        if root.missing.is_empty() {
            walk.add_fields(root.node, root.value, "", 0);
        }
        outlines.push(Outline {
            kind: spec["names"]["kind"].text().into(),
            version: version["name"].text().into(),
            first_line: manifest.location(&format!("spec.versions[{index}]")).line,
            fields: walk.fields,
        });
    }
    outlines
}

struct Walk<'m> {
    manifest: &'m Manifest<'m>,
    fields: Vec<OutlineField>,
}

impl Walk<'_> {
    /// The fields of a list's items and of a map's values count as the list's and the map's own.
    fn add_fields(&mut self, node: &Node, schema: &Value, path: &str, depth: usize) {
        for (keyword, step) in [("items", "[]"), ("additionalProperties", ".*")] {
            if let Some((_, inner)) = node.entry(keyword) {
                self.add_fields(inner, &schema[keyword], &format!("{path}{step}"), depth);
            }
        }
        let Some((_, properties)) = node.entry("properties") else { return };
        let Content::Mapping(entries) = &properties.target().content else { return };
        for (key, field) in entries {
            let Some(name) = key.as_key() else { continue };
            let Some(field_schema) = schema["properties"].get(&name) else { continue };
            let field_path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            let start = self.manifest.range(field).start;
            self.fields.push(OutlineField {
                name,
                path: field_path.clone(),
                depth,
                detail: detail(field_schema),
                first_line: self.manifest.source.line_number(self.manifest.range(key).start),
                last_line: self
                    .manifest
                    .source
                    .line_number(start + self.manifest.text(field).trim_end().len()),
            });
            self.add_fields(field, field_schema, &field_path, depth + 1);
        }
    }
}

fn detail(schema: &Value) -> String {
    let rules = schema["x-kubernetes-validations"].items().len();
    if rules > 0 {
        return say!("outline-rules", count = rules);
    }
    match (&schema["minimum"], &schema["maximum"]) {
        (Value::Number(least), Value::Number(most)) => {
            say!("outline-range", least = least.to_string(), most = most.to_string())
        }
        _ => type_name(schema),
    }
}

/// An object needs no word, as its fields follow.
fn type_name(schema: &Value) -> String {
    match schema["type"].text() {
        "array" => match type_name(&schema["items"]).as_str() {
            "" => say!("outline-list"),
            item => format!("[{item}]"),
        },
        "object" if schema.get("additionalProperties").is_some() => say!("outline-map"),
        "object" => String::new(),
        "string" if schema["format"].is_string() => schema["format"].text().into(),
        _ if schema["x-kubernetes-int-or-string"] == true => say!("outline-int-or-string"),
        other => other.into(),
    }
}
