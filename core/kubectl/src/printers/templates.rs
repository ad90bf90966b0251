//! `-o jsonpath` and `-o go-template`, and their relatives.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/genericclioptions`, `KubeTemplatePrintFlags.ToPrinter`.

use serde_json::Value;

use crate::Kubectl;
use crate::error::Result;
use crate::flags;
use text::jsonpath::{self, JsonPath, MissingKeys};
use text::template::Template;
use text::{MAX_OUTPUT, go, json};

pub struct Templated {
    source: String,
    engine: Engine,
}

enum Engine {
    Path(JsonPath),
    PathAsJson(JsonPath),
    Go(Template),
}

const DEBUGGING: &str = "Printing more information for debugging the template:\n\ttemplate was:\n\t\t";

impl Templated {
    /// `None` if the flags ask for no template.
    pub fn new(k: &Kubectl) -> Result<Option<Self>> {
        let (format, argument) = match (k.flags.string(flags::OUTPUT), k.flags.string(super::TEMPLATE)) {
            (output, "") => output.split_once('=').unwrap_or((output, "")),
            ("", template) => ("go-template", template),
            given => given,
        };
        let is_path = matches!(format, "jsonpath" | "jsonpath-file" | "jsonpath-as-json");
        if !is_path && !matches!(format, "go-template" | "go-template-file" | "template" | "templatefile") {
            return Ok(None);
        }
        if argument.is_empty() {
            bail!("template format specified but no template given");
        }
        let source = if format.ends_with("file") {
            k.read_file(argument).map_err(|why| error!("error reading --template {argument}, {why}"))?
        } else {
            argument.into()
        };
        let engine = match format {
            "jsonpath-as-json" => JsonPath::parse(&source).map(Engine::PathAsJson),
            _ if is_path => JsonPath::parse(&source).map(Engine::Path),
            _ => Template::parse(&source).map(Engine::Go),
        };
        let language = if is_path { "jsonpath" } else { "template" };
        let engine = engine.map_err(|why| error!("error parsing {language} {source}, {why}"))?;
        Ok(Some(Self { source, engine }))
    }

    pub fn print(&self, k: &Kubectl, object: &Value) -> Result<()> {
        let missing = if k.flags.is(super::ALLOW_MISSING_TEMPLATE_KEYS) {
            MissingKeys::Allow
        } else {
            MissingKeys::Refuse
        };
        let Self { source, engine } = self;
        let text = match engine {
            Engine::Path(path) => path.render(object, missing),
            Engine::PathAsJson(path) => path.find(object, missing).and_then(as_json),
            Engine::Go(template) => {
                let mut text = String::new();
                let outcome = template.render(object, missing, &mut text);
                k.out(&text);
                return outcome.map_err(|why| {
                    let raw = json::to_string(object);
                    let given = go::value(object);
                    k.out(&format!(
                        "Error executing template: {why}. {DEBUGGING}{source}\n\traw data was:\n\t\t{raw}\n\
                         \tobject given to template engine was:\n\t\t{given}\n\n"
                    ));
                    format!("error executing template {}: {why}", go::quote(source)).into()
                });
            }
        };
        k.out(&text.map_err(|why| {
            format!(
                "error executing jsonpath {}: Error executing template: {why}. {DEBUGGING}{source}\n\
                 \tobject given to jsonpath engine was:\n\t\t{}\n\n",
                go::quote(source),
                go_syntax(object)
            )
        })?);
        Ok(())
    }
}

/// A JSON list for each piece of the template.
fn as_json(pieces: Vec<Vec<&Value>>) -> std::result::Result<String, String> {
    let mut text = String::new();
    for values in pieces {
        // A path can find one value many times, so it is measured before it is copied.
        let mut length = 0;
        for value in &values {
            length += json::to_string(value).len();
            if length > MAX_OUTPUT {
                return Err(jsonpath::too_long());
            }
        }
        jsonpath::append(&mut text, &super::to_json(&values.into_iter().cloned().collect(), "    ", &[]))?;
    }
    Ok(text)
}

/// `%#v` of decoded JSON.
fn go_syntax(value: &Value) -> String {
    let parts: Vec<String> = match value {
        Value::Null => return "interface {}(nil)".into(),
        Value::String(text) => return go::quote(text),
        Value::Bool(_) | Value::Number(_) => return go::value(value),
        Value::Array(items) => items.iter().map(go_syntax).collect(),
        Value::Object(map) => {
            map.iter().map(|(key, value)| format!("{}:{}", go::quote(key), go_syntax(value))).collect()
        }
    };
    format!("{}{{{}}}", go::type_name(value), parts.join(", "))
}
