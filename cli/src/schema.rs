//! `schema`: a CRD's versions as JSON Schema, for editors and kubeconform.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::{Map, Value, json};

use crate::definitions::{Choice, Version};
use crate::{Outcome, print};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Write every served version to DIR/GROUP/KIND_VERSION.json
    #[arg(long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let definitions = args.choice.read()?;
    let Some(folder) = &args.output_dir else {
        print(&format!("{:#}\n", export(&args.choice.one(&definitions)?)))?;
        return Ok(Outcome::Clean);
    };
    for version in args.choice.all(&definitions)? {
        let path = folder.join(version.group()).join(format!(
            "{}_{}.json",
            version.kind().to_lowercase(),
            version.name
        ));
        write(&path, &export(&version)).with_context(|| format!("cannot write {}", path.display()))?;
        print(&format!("{}\n", path.display()))?;
    }
    Ok(Outcome::Clean)
}

fn write(path: &Path, schema: &Value) -> Result<()> {
    let Some(folder) = path.parent() else { bail!("it has no folder") };
    fs::create_dir_all(folder)?;
    Ok(fs::write(path, format!("{schema:#}\n"))?)
}

fn export(version: &Version) -> Value {
    let mut root = version.schema().as_object().cloned().unwrap_or_default();
    root.insert("x-kubernetes-embedded-resource".into(), true.into());
    let mut schema = convert(&root, Role::Structure);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["properties"]["apiVersion"]["const"] = version.api_version().into();
    schema["properties"]["kind"]["const"] = version.kind().into();
    schema
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The node says which fields exist.
    Structure,
    /// Under `allOf` and its like, it only adds conditions.
    Condition,
}

fn convert(node: &Map<String, Value>, role: Role) -> Value {
    let child =
        |value: &Value, role| value.as_object().map_or_else(|| value.clone(), |node| convert(node, role));
    let is = |keyword: &str| node.get(keyword) == Some(&Value::Bool(true));
    let mut out = Map::new();
    for (keyword, value) in node {
        let (keyword, value) = match keyword.as_str() {
            "properties" => (
                "properties",
                value
                    .as_object()
                    .into_iter()
                    .flatten()
                    .map(|(name, node)| (name, child(node, role)))
                    .collect(),
            ),
            "items" | "additionalProperties" => (keyword.as_str(), child(value, role)),
            "allOf" | "anyOf" | "oneOf" => (
                keyword.as_str(),
                value.as_array().into_iter().flatten().map(|node| child(node, Role::Condition)).collect(),
            ),
            "not" => ("not", child(value, Role::Condition)),
            "minimum" if is("exclusiveMinimum") => ("exclusiveMinimum", value.clone()),
            "maximum" if is("exclusiveMaximum") => ("exclusiveMaximum", value.clone()),
            "x-kubernetes-list-type" if value == "set" => ("uniqueItems", true.into()),
            "required" => ("required", without_defaulted(value, node)),
            "example" => ("examples", json!([value])),
            // Of the formats that both know, these mean the same.
            "format" if !matches!(value.as_str(), Some("date" | "date-time" | "ipv6")) => continue,
            "exclusiveMinimum" | "exclusiveMaximum" | "nullable" | "externalDocs" | "uniqueItems" => continue,
            keyword if keyword.starts_with("x-kubernetes-") => continue,
            keyword => (keyword, value.clone()),
        };
        out.insert(keyword.into(), value);
    }
    let is_closed = role == Role::Structure
        && node.get("type").is_some_and(|of| of == "object")
        && !is("x-kubernetes-preserve-unknown-fields");
    if is_closed {
        out.entry("additionalProperties").or_insert(false.into());
    }
    let mut out = Value::Object(out);
    if is("x-kubernetes-int-or-string") {
        out["type"] = json!(["integer", "string"]);
    }
    if is("x-kubernetes-embedded-resource") {
        add_identity(&mut out);
    }
    if is("nullable") { allow_null(out) } else { out }
}

/// The server fills in a default before it looks for what is required.
fn without_defaulted(required: &Value, node: &Map<String, Value>) -> Value {
    let has_default = |name: &Value| node.get("properties")?.get(name.as_str()?)?.get("default");
    required.as_array().into_iter().flatten().filter(|name| has_default(name).is_none()).cloned().collect()
}

/// A resource has these three fields whatever its schema says, and all of the usual metadata.
fn add_identity(schema: &mut Value) {
    let mut required = schema["required"].as_array().cloned().unwrap_or_default();
    for field in ["apiVersion", "kind"] {
        schema["properties"][field]["type"] = "string".into();
        required.extend(Some(field.into()).filter(|field| !required.contains(field)));
    }
    schema["required"] = required.into();
    schema["properties"]["metadata"]["type"] = "object".into();
    schema["properties"]["metadata"]["additionalProperties"] = true.into();
}

fn allow_null(mut schema: Value) -> Value {
    match schema.get_mut("type") {
        Some(Value::Array(types)) => types.push("null".into()),
        Some(only) => *only = json!([only, "null"]),
        None => {}
    }
    schema
}
