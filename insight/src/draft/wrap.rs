//! Puts a CRD around a part of one, as documentation and answers to questions show it. Its comments stay.

use messages::editor::NewFile;
use messages::query::Fullness;
use serde_json::Value;

use crate::manifest::Manifest;
use crate::source::Splice;
use crate::{paths, sample};
use schema::embedded::META_FIELDS;
use text::json::ValueExt;
use text::yaml;

const GROUP: &str = "example.com";
const KIND: &str = "Example";

/// The lines that lead from `versions:` to the schema of one field. Each is indented for its place.
const WAY_DOWN: [&str; 11] = [
    "    - name: v1",
    "      served: true",
    "      storage: true",
    "      schema:",
    "        openAPIV3Schema:",
    "          type: object",
    "          properties:",
    "            spec:",
    "              type: object",
    "              properties:",
    "                value:",
];

pub struct Wrapped {
    /// Turns the fragment into a CRD.
    pub edit: Splice,
    /// An object of its kind.
    pub object: NewFile,
}

/// What part of a CRD a fragment is.
#[derive(Clone, Copy)]
enum Part {
    /// The list under `versions`.
    Versions,
    /// The fields of a version, such as `schema`.
    Version,
    /// `openAPIV3Schema` and what is under it.
    Schema,
    Root,
    RootProperties,
    Spec,
    SpecProperties,
    Field,
}

/// `None` if the document is no part of a CRD.
pub fn wrap(manifest: &Manifest) -> Option<Wrapped> {
    let part = Part::of(&manifest.value)?;
    let whole = manifest.range(manifest.root());
    let source = &manifest.source;
    let column = source.position(whole.start).column as usize;
    let (depth, indent) = part.place();

    let mut text = super::header(GROUP, KIND, &super::names::plural(KIND), "Namespaced");
    for line in &WAY_DOWN[..depth] {
        text.extend([line, "\n"]);
    }
    let fragment = source.slice(whole.start..whole.start + manifest.text(manifest.root()).trim_end().len());
    if let Some(implied) = part.implied_type(&manifest.value).filter(|_| !fragment.starts_with('{')) {
        text += &format!("{:indent$}type: {implied}\n", "");
    }
    for (index, line) in fragment.lines().enumerate() {
        let margin = line.len() - line.trim_start_matches(' ').len();
        let line = if index == 0 { line } else { &line[margin.min(column)..] };
        text += format!("{:indent$}{line}", "").trim_end_matches(' ');
        text.push('\n');
    }

    let definition = yaml::parse(&text).ok()?;
    let api_version = format!("{GROUP}/{}", definition["spec"]["versions"][0]["name"].text());
    let object = sample::object_for(&paths::schema_in(&definition, 0), &api_version, KIND, Fullness::Full);
    let object = NewFile { stem: KIND.to_lowercase(), text: yaml::to_string(&object).ok()? };
    let line_start = source.line_at(whole.start).start;
    let stands_alone = source.slice(line_start..whole.start).trim().is_empty();
    let start = if stands_alone { line_start } else { whole.start };
    let text = text.trim_end().replace('\n', source.line_break());
    Some(Wrapped { edit: (start..whole.start + fragment.len(), text), object })
}

impl Part {
    fn of(fragment: &Value) -> Option<Self> {
        let has_root = |value: &Value| value["openAPIV3Schema"].is_object();
        let describes_root = |properties: &Value| {
            properties.entries().any(|(name, _)| name == "spec" || name == "status")
                || META_FIELDS.iter().all(|name| properties.get(name).is_some())
        };
        Some(if has_root(&fragment[0]["schema"]) {
            Self::Versions
        } else if has_root(&fragment["schema"]) && fragment.get("name").is_none() {
            Self::Version
        } else if has_root(fragment) {
            Self::Schema
        } else if is_schema(fragment) && describes_root(&fragment["properties"]) {
            Self::Root
        } else if is_schema(fragment) && fragment["properties"].is_object() {
            Self::Spec
        } else if is_schema(fragment) {
            Self::Field
        } else if !is_properties(fragment) {
            return None;
        } else if describes_root(fragment) {
            Self::RootProperties
        } else {
            Self::SpecProperties
        })
    }

    /// How many lines of the way down stand above the part, and how far it is indented.
    fn place(self) -> (usize, usize) {
        match self {
            Self::Versions => (0, 4),
            Self::Version => (3, 6),
            Self::Schema => (4, 8),
            Self::Root => (5, 10),
            Self::RootProperties => (7, 12),
            Self::Spec => (8, 14),
            Self::SpecProperties => (10, 16),
            Self::Field => (11, 18),
        }
    }

    /// The `type` that the fragment leaves out, and that a CRD needs.
    fn implied_type(self, fragment: &Value) -> Option<&'static str> {
        match self {
            _ if fragment.get("type").is_some() => None,
            Self::Root | Self::Spec => Some("object"),
            Self::Field if fragment.get("items").is_some() => Some("array"),
            _ => None,
        }
    }
}

/// Whether a value has the looks of a schema.
pub fn is_schema(value: &Value) -> bool {
    const TYPES: [&str; 6] = ["array", "boolean", "integer", "number", "object", "string"];
    TYPES.contains(&value["type"].text())
        || value.entries().any(|(keyword, _)| keyword.starts_with("x-kubernetes-"))
        || is_properties(&value["properties"])
}

fn is_properties(value: &Value) -> bool {
    value.entries().all(|(_, field)| field.is_object()) && value.entries().any(|(_, field)| is_schema(field))
}
