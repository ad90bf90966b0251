//! `kubectl explain`, from the server's OpenAPI v3 documents.
//!
//! Mirrors `k8s.io/kubectl/pkg/explain/v2`, `PrintModelDescription`.

mod v2;

use serde_json::Value;

use crate::Kubectl;
use crate::discovery::{Resource, no_such_type};
use crate::error::{Error, Result};
use crate::flags::{self, Flag};
use crate::get::SEE_API_RESOURCES;
use crate::selection::bad_group_version;
use crate::verb::{Run, Verb};
use api::{Release, Request, split_api_version};
use text::go;
use text::json::ValueExt;
use text::jsonpath::JsonPath;

const RECURSIVE: &Flag =
    &Flag::bool("recursive", "List the fields of fields too, without descriptions").namesake();
const MAX_DEPTH: &Flag = &Flag::int("max-depth", "With --recursive, how many levels to list; 0 is all")
    .only_if(Release::limits_depth_of_explanations);
const API_VERSION: &Flag = &Flag::string("api-version", "Describe this version, as GROUP/VERSION");

pub const VERB: Verb = Verb {
    name: "explain",
    summary: "Describe the fields of a type",
    usage: "TYPE[.FIELD…] [flags]",
    flags: &[
        &RECURSIVE.short('R').only_if(Release::has_recursive_shorthand_in_explain),
        &RECURSIVE.only_if(|release| !release.has_recursive_shorthand_in_explain()),
        MAX_DEPTH,
        API_VERSION,
        &flags::OUTPUT.help("plaintext, or plaintext-openapiv2 for the older layout").default("plaintext"),
    ],
    run: Run::Now(run),
    ..Verb::LEAF
};

const NO_FIELD: &str = "invalid jsonpath syntax, first node must be field node";
const WIDTH: usize = 76;
/// How many values of an enum a list of fields shows.
const SHORT_ENUM: usize = 4;

fn run(k: &Kubectl) -> Result<()> {
    let argument = match &k.flags.args[..] {
        [] => {
            bail!("You must specify the type of resource to explain. {SEE_API_RESOURCES}");
        }
        [argument] => argument.strip_suffix('.').unwrap_or(argument),
        _ => bail!("We accept only this format: explain RESOURCE"),
    };
    let layout = Layout::from_flags(k)?;
    let (resource, path) = subject(k, argument)?;
    let gvr = resource.gvr();
    let absent = || format!("GVR ({gvr}) not found in OpenAPI schema");
    let discovery = k.discovery()?;
    let served = discovery.resources.iter().find(|served| served.gvr() == gvr);
    if k.flags.string(flags::OUTPUT) == "plaintext-openapiv2" {
        k.out(&v2::explain(k, served.map_or(&resource, |served| served), &path, layout)?);
        return Ok(());
    }
    let document = document(k, &resource)?;
    let served = served.ok_or_else(absent)?;
    let schemas = &document["components"]["schemas"];
    let root = schema_of_kind(schemas, served).ok_or_else(absent)?;
    let Resource { group, version, kind, .. } = &**served;
    if !group.is_empty() {
        k.out(&format!("GROUP:      {group}\n"));
    }
    k.out(&format!("KIND:       {kind}\nVERSION:    {version}\n\n"));
    k.out(&Explainer { schemas, layout }.explain(root, &path)?);
    Ok(())
}

/// How fields are listed.
#[derive(Clone, Copy)]
enum Layout {
    /// One level, with descriptions.
    Described,
    Tree {
        max_depth: usize,
    },
}

impl Layout {
    fn from_flags(k: &Kubectl) -> Result<Self> {
        match (k.flags.is(RECURSIVE), usize::try_from(k.flags.int(MAX_DEPTH))) {
            (_, Err(_)) if k.flags.int(MAX_DEPTH) < 0 => bail!("--max-depth must be non-negative"),
            (false, Ok(0)) => Ok(Self::Described),
            (false, _) => bail!("--max-depth requires --recursive"),
            (true, Ok(max_depth @ 1..)) => Ok(Self::Tree { max_depth }),
            (true, _) => Ok(Self::Tree { max_depth: usize::MAX }),
        }
    }
}

/// The resource, in the version to explain, and the path of fields. `crontabs.example.com.spec` names a group too.
fn subject(k: &Kubectl, argument: &str) -> Result<(Resource, Vec<String>)> {
    let name = argument.split(['.', '[']).next().unwrap_or_default();
    if name.is_empty() {
        bail!("{NO_FIELD}");
    }
    let found = k.resource_named(name, "")?.ok_or_else(|| Error::exit(1, no_such_type(name, "")))?;
    let discovery = k.discovery()?;
    let api_version = k.flags.string(API_VERSION);
    let in_full = discovery.resources.iter().filter(|_| api_version.is_empty()).find_map(|resource| {
        let rest = argument.strip_prefix(&resource.qualified_name())?;
        (rest.is_empty() || rest.starts_with('.')).then_some((resource, rest))
    });
    let (resource, fields) = in_full.unwrap_or((&found, &argument[name.len()..]));
    let mut resource = Resource::clone(resource);
    if let Some(problem) = bad_group_version(api_version) {
        return Err(problem.into());
    } else if !api_version.is_empty() {
        let (group, version) = split_api_version(api_version);
        (resource.group, resource.version) = (group.into(), version.into());
    }
    let path = JsonPath::parse(&format!("{{{fields}}}"))?.field_names();
    Ok((resource, path.ok_or(NO_FIELD)?))
}

fn schema_of_kind<'a>(
    schemas: &'a Value,
    Resource { group, version, kind, .. }: &Resource,
) -> Option<&'a Value> {
    let is_kind =
        |gvk: &Value| gvk["group"].text() == group && gvk["version"] == **version && gvk["kind"] == **kind;
    let mut candidates = schemas.entries().map(|(_, schema)| schema);
    candidates.find(|schema| schema["x-kubernetes-group-version-kind"].items().iter().any(is_kind))
}

fn document(k: &Kubectl, resource: &Resource) -> Result<Value> {
    match k.flags.string(flags::OUTPUT) {
        "plaintext" => {}
        other => bail!("unrecognized format: {other}"),
    }
    k.send(Request::new("GET", &format!("/openapi/v3{}", resource.group_path()))).map_err(|error| {
        if error.is_not_found() {
            error!("couldn't find resource for {}", go::quote(&resource.gvr()))
        } else {
            error
        }
    })
}

struct Explainer<'a> {
    /// The document's named schemas.
    schemas: &'a Value,
    layout: Layout,
}

impl<'a> Explainer<'a> {
    fn explain(&self, mut schema: &'a Value, path: &[String]) -> Result<String> {
        let missing =
            || format!("field {} does not exist", go::quote(path.last().map_or("", String::as_str)));
        for name in path {
            schema = self
                .layers(schema)
                .into_iter()
                .find_map(|layer| layer["properties"].get(name))
                .ok_or_else(missing)?;
        }
        let mut text = String::new();
        if let Some(name) = path.last() {
            let values = enum_values(schema);
            let title = if values.is_empty() { "" } else { "ENUM:\n    " };
            let values = values.join("\n    ");
            text += &format!("FIELD: {name} <{}>\n{title}{values}\n\n", self.type_name(schema));
        }
        let mut description = String::new();
        for layer in self.layers(schema) {
            if !layer["description"].text().is_empty() {
                description.extend([layer["description"].text(), "\n"]);
            }
        }
        text += &format!(
            "DESCRIPTION:\n{}\n",
            paragraph(if description.is_empty() { "<empty>" } else { &description }, 4, WIDTH)
        );
        text += &external_docs(self.resolve(schema), 0, WIDTH);
        let mut fields = String::new();
        self.fields(schema, &mut Vec::new(), &mut fields);
        Ok(if fields.is_empty() { text + "\n" } else { format!("{text}FIELDS:\n{fields}\n") })
    }

    fn resolve(&self, schema: &'a Value) -> &'a Value {
        schema["$ref"]
            .as_str()
            .and_then(|reference| self.schemas.get(reference.rsplit('/').next()?))
            .unwrap_or(schema)
    }

    /// A schema, and all that a path steps through without naming it: references, lists and maps.
    fn layers(&self, schema: &'a Value) -> Vec<&'a Value> {
        let mut layers: Vec<&Value> = Vec::new();
        let mut pending = vec![schema];
        while let Some(layer) = pending.pop().map(|schema| self.resolve(schema)) {
            if layer.is_object() && !layers.iter().any(|seen| std::ptr::eq(*seen, layer)) {
                layers.push(layer);
                pending.push(&layer["additionalProperties"]);
                pending.push(&layer["items"]);
                for part in layer["allOf"].items().iter().rev() {
                    pending.push(part);
                }
            }
        }
        layers
    }

    /// `open` holds the schemas whose fields are being listed, one a level, so that a cycle ends.
    fn fields(&self, schema: &'a Value, open: &mut Vec<&'a Value>, text: &mut String) {
        let indent = "  ".repeat(open.len() + 1);
        for layer in self.layers(schema) {
            if open.iter().any(|outer| std::ptr::eq(*outer, layer)) {
                continue;
            }
            open.push(layer);
            for (name, field) in layer["properties"].entries() {
                let required = if layer["required"].texts().any(|required| required == name) {
                    " -required-"
                } else {
                    ""
                };
                *text += &format!("{indent}{name}\t<{}>{required}\n", self.type_name(field));
                let mut values = enum_values(field);
                if values.len() > SHORT_ENUM {
                    values.truncate(SHORT_ENUM);
                    values.push("....".into());
                }
                if !values.is_empty() {
                    *text += &format!("{indent}enum: {}\n", values.join(", "));
                }
                match self.layout {
                    Layout::Tree { max_depth } if open.len() < max_depth => self.fields(field, open, text),
                    Layout::Tree { .. } => {}
                    Layout::Described => {
                        let description = field["description"].as_str().filter(|text| !text.is_empty());
                        let description = paragraph(description.unwrap_or("<no description>"), 4, WIDTH);
                        *text += &format!("{description}\n{}\n", external_docs(field, 4, WIDTH - 2));
                    }
                }
            }
            open.pop();
        }
    }

    fn type_name(&self, schema: &'a Value) -> String {
        match (schema["allOf"].items(), self.resolve(schema)["type"].text(), schema["$ref"].as_str()) {
            _ if schema["items"].is_object() => format!("[]{}", self.type_name(&schema["items"])),
            _ if schema["additionalProperties"].entries().next().is_some() => {
                format!("map[string]{}", self.type_name(&schema["additionalProperties"]))
            }
            ([only], ..) if schema["properties"].is_null() => self.type_name(only),
            (_, "" | "object", Some(reference)) => {
                reference.rsplit(['/', '.']).next().unwrap_or_default().into()
            }
            (_, "" | "object", None) => "Object".into(),
            (_, name, _) => name.into(),
        }
    }
}

fn enum_values(schema: &Value) -> Vec<String> {
    let text = |value: &Value| match value.as_f64() {
        Some(number) => go::float(number),
        None if value.is_null() => "<no value>".into(),
        None if value == "" => "\"\"".into(),
        None => go::value(value),
    };
    schema["enum"].items().iter().map(text).collect()
}

/// Nothing, unless the server publishes the schema's `externalDocs`.
fn external_docs(schema: &Value, indent: usize, width: usize) -> String {
    let docs = &schema["externalDocs"];
    if docs.entries().next().is_none() {
        return String::new();
    }
    let inner = if indent == 0 { 4 } else { indent + 2 };
    let mut text = format!("\n{:indent$}EXTERNAL DOCS:\n", "");
    if let Some(description) = docs["description"].as_str() {
        text += &(paragraph(description, inner, width) + "\n");
    }
    if let Some(url) = docs["url"].as_str() {
        text += &format!("{:inner$}URL: {url}\n", "");
    }
    text
}

fn paragraph(text: &str, indent: usize, width: usize) -> String {
    let lines: Vec<String> = text.split('\n').map(|line| wrap(line, width)).collect();
    let margin = " ".repeat(indent);
    format!("{margin}{}", lines.join("\n").replace('\n', &format!("\n{margin}")))
}

/// Breaks a line at spaces. A word that no line could hold stays where its first `width - 1` characters fit.
fn wrap(mut line: &str, width: usize) -> String {
    let is_space = |c: char| c.is_whitespace() && c != '\u{a0}';
    let mut wrapped = String::new();
    let mut column = 0;
    while !line.is_empty() {
        let (gap, rest) = line.split_at(line.find(|c| !is_space(c)).unwrap_or(line.len()));
        let (word, rest) = rest.split_at(rest.find(is_space).unwrap_or(rest.len()));
        let gap_width = gap.chars().count();
        let word_width = word.chars().count();
        if column + gap_width + word_width.min(width - 1) <= width {
            wrapped.extend([gap, word]);
            column += gap_width + word_width;
        } else if !word.is_empty() {
            wrapped.extend(["\n", word]);
            column = word_width;
        }
        line = rest;
    }
    wrapped
}
