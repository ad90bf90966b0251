//! `kubectl explain -o plaintext-openapiv2`: the older layout, from the server's OpenAPI v2 document.
//!
//! Mirrors `k8s.io/kubectl/pkg/explain`, `PrintModelDescription`.

use serde_json::Value;

use super::{Layout, schema_of_kind};
use crate::Kubectl;
use crate::discovery::Resource;
use crate::error::Result;
use api::{Request, media};
use text::go;
use text::json::ValueExt;

const INDENT: &str = "     ";
const WIDTH: usize = 80 - INDENT.len();

pub(super) fn explain(k: &Kubectl, resource: &Resource, path: &[String], layout: Layout) -> Result<String> {
    let document = k.send(Request::new("GET", "/openapi/v2").with_header("Accept", media::JSON))?;
    let definitions = Definitions(&document["definitions"]);
    let mut schema = schema_of_kind(definitions.0, resource)
        .ok_or_else(|| error!("couldn't find resource for {}", go::quote(&resource.gvk())))?;
    for name in path {
        schema = definitions.innermost(schema)["properties"]
            .get(name)
            .ok_or_else(|| error!("field {} does not exist", go::quote(name)))?;
    }
    let inner = definitions.innermost(schema);
    let has_fields = inner["properties"].is_object();
    let mut text = format!("KIND:     {}\nVERSION:  {}\n\n", resource.kind, resource.api_version());
    if let Some(name) =
        path.last().filter(|_| has_fields || inner["type"].as_str().is_some_and(|name| name != "object"))
    {
        let title = if has_fields { "RESOURCE:" } else { "FIELD:   " };
        text += &format!("{title} {name} <{}>\n\n", definitions.type_name(schema));
    }
    let descriptions: Vec<String> =
        definitions.layers(schema).filter_map(|layer| layer["description"].as_str()).map(wrap).collect();
    text += &format!(
        "DESCRIPTION:\n{}",
        if descriptions.is_empty() { wrap("<empty>") } else { descriptions.join("\n") }
    );
    if has_fields {
        text += "\nFIELDS:\n";
        definitions.fields(inner, layout, &mut Vec::new(), &mut text);
    }
    Ok(text)
}

#[derive(Clone, Copy)]
struct Definitions<'a>(&'a Value);

impl<'a> Definitions<'a> {
    /// What a reference, a list or a map holds.
    fn content(self, schema: &'a Value) -> Option<&'a Value> {
        match schema["$ref"].as_str() {
            Some(reference) => self.0.get(reference.rsplit('/').next()?),
            None => [&schema["items"], &schema["additionalProperties"]]
                .into_iter()
                .find(|content| content.is_object()),
        }
    }

    fn layers(self, schema: &'a Value) -> impl Iterator<Item = &'a Value> {
        std::iter::successors(Some(schema), move |layer| self.content(layer))
    }

    fn innermost(self, schema: &'a Value) -> &'a Value {
        self.layers(schema).last().unwrap_or(schema)
    }

    fn type_name(self, schema: &'a Value) -> String {
        let mut name = String::new();
        for layer in self.layers(schema) {
            name += match layer["type"].text() {
                _ if layer["properties"].is_object() => "Object",
                "array" => "[]",
                "object" => "map[string]",
                scalar => scalar,
            };
        }
        name
    }

    /// `open` holds the schemas whose fields are being listed, so that a cycle ends.
    fn fields(self, schema: &'a Value, layout: Layout, open: &mut Vec<&'a Value>, text: &mut String) {
        if open.iter().any(|outer| std::ptr::eq(*outer, schema)) {
            return;
        }
        open.push(schema);
        for (name, field) in schema["properties"].entries() {
            *text += &format!("{}{name}\t<{}>", "   ".repeat(open.len()), self.type_name(field));
            if let Layout::Tree { max_depth } = layout {
                text.push('\n');
                if open.len() < max_depth {
                    self.fields(self.innermost(field), layout, open, text);
                }
            } else {
                let required = if schema["required"].texts().any(|required| required == name) {
                    " -required-"
                } else {
                    ""
                };
                *text += &format!("{required}\n{}\n", wrap(field["description"].text()));
            }
        }
        open.pop();
    }
}

/// Fills and indents lines. Indented lines, list items and what follows a colon keep their line break.
fn wrap(description: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut is_open = false;
    for source in description.lines() {
        if source.starts_with("    ") || source.trim().is_empty() {
            // kubectl drops a blank line until it has finished a line of its own.
            if !source.trim().is_empty() || lines.len() > usize::from(is_open) {
                lines.push(source.trim_end().into());
            }
            is_open = false;
            continue;
        }
        let first = source.split_whitespace().next().unwrap_or_default();
        let is_item = matches!(first, "-" | "*") || first.trim_end_matches('.').parse::<u32>().is_ok();
        is_open &= !is_item && !lines.last().is_some_and(|last| last.ends_with(':'));
        for word in source.split_whitespace() {
            match lines.last_mut() {
                Some(last) if is_open && last.len() + 1 + word.len() <= WIDTH => last.extend([" ", word]),
                _ => lines.push(word.into()),
            }
            is_open = true;
        }
    }
    lines.iter().map(|line| if line.is_empty() { "\n".into() } else { format!("{INDENT}{line}\n") }).collect()
}
