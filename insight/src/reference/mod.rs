//! Reference documentation from CRDs: each field with its type, limits, default and rules.

mod anchors;
mod facts;
mod html;
mod markdown;

use messages::authoring::{FieldReference, Reference, ReferenceFormat, Section};
use text::json::ValueExt;

use crate::schema_tree::{Field, Version, definitions_in};
use crate::source::File;
use crate::wording;

/// One reference for each served version of each CRD in the files.
pub fn references(files: &[File]) -> Vec<Reference> {
    let definitions = definitions_in(files);
    let versions = definitions.iter().flat_map(Version::all_of);
    versions.filter(|version| version.is_served()).map(reference).collect()
}

/// One document. Whatever the CRDs say stays text in it.
pub fn write_references(references: &[Reference], format: ReferenceFormat) -> String {
    match format {
        ReferenceFormat::Markdown => markdown::write(references),
        ReferenceFormat::Html => html::write(references),
    }
}

fn reference(version: Version) -> Reference {
    let nodes = version.schema().map(|root| root.descendants(&|_| true)).unwrap_or_default();
    let objects = nodes.iter().filter(|node| node.path.is_empty() || node.has_properties());
    Reference {
        title: format!("{} {}", version.kind(), version.name()),
        facts: facts::of_version(version),
        sections: objects.map(section).collect(),
    }
}

fn section(object: &Field) -> Section {
    // A property is described where its parent lists it.
    let stands_alone = object.name().is_none();
    let mut fields = object.properties();
    fields.retain(|field| !field.is_standard() || field.has_properties());
    Section {
        path: object.path.clone(),
        description: if stands_alone { description(object) } else { String::new() },
        facts: if stands_alone { facts::of_node(object) } else { Vec::new() },
        fields: fields.iter().map(field_reference).collect(),
    }
}

fn field_reference(field: &Field) -> FieldReference {
    let (mut facts, mut text) = (facts::of_node(field), description(field));
    let mut innermost = field.clone();
    while let Some(element) = innermost.element() {
        if !element.has_properties() {
            facts.extend(facts::of_element(field, &element));
            if text.is_empty() {
                text = description(&element);
            }
        }
        innermost = element;
    }
    FieldReference {
        name: field.name().unwrap_or_default().into(),
        type_name: wording::shown_type(&field.type_name()),
        is_required: field.is_required(),
        description: text,
        facts,
        section: innermost.has_properties().then_some(innermost.path),
    }
}

fn description(field: &Field) -> String {
    field.keyword("description").text().trim().into()
}

/// Names the version too, because a document has a `spec` for each.
fn heading(reference: &Reference, section: &Section) -> String {
    match section.path.as_str() {
        "" => reference.title.clone(),
        path => format!("{}: {path}", reference.title),
    }
}

/// The paragraphs of a description. In each, a line ends only before an item of a list.
fn paragraphs(description: &str) -> Vec<Vec<String>> {
    let mut paragraphs: Vec<Vec<String>> = vec![Vec::new()];
    for line in description.lines().map(str::trim) {
        let Some(lines) = paragraphs.last_mut() else { break };
        let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_item = line.starts_with("* ") || line.starts_with("- ") || after_number.starts_with(". ");
        match lines.last_mut() {
            _ if line.is_empty() => paragraphs.push(Vec::new()),
            Some(last) if !is_item => *last += &format!(" {line}"),
            _ => lines.push(line.into()),
        }
    }
    paragraphs.retain(|lines| !lines.is_empty());
    paragraphs
}

/// On one line, and without what would drive a terminal.
fn one_line(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let joined = match lines[..] {
        [line] => line.into(),
        _ => lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" "),
    };
    joined.replace(char::is_control, " ")
}
