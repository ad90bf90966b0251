//! A CRD as the comments from which `controller-gen` would generate it.
//!
//! The names, arguments and places of the markers are those of `sigs.k8s.io/controller-tools/pkg/crd/markers`.

mod changes;
mod kind;
mod schema;
mod syntax;

use messages::authoring::{Marker, MarkerGroup, MarkerTarget};
use words::say;

pub use self::changes::changed_markers;
use crate::schema_tree::{Field, Version, Written, definitions_in};
use crate::source::File;

/// The markers for all the CRDs in the files.
pub fn markers(files: &[File]) -> Vec<MarkerGroup> {
    let mut groups = Vec::new();
    for definition in &definitions_in(files) {
        for version in Version::all_of(definition) {
            for field in fields_of(version) {
                groups.extend(groups_of(version, &field));
            }
        }
    }
    groups.retain(has_content);
    groups
}

fn fields_of(version: Version) -> Vec<Field> {
    version.schema().map(|root| root.descendants(&|field| !field.is_standard())).unwrap_or_default()
}

/// The comment of a node's Go field, and that of its type. Either may be empty.
fn groups_of(version: Version, field: &Field) -> [MarkerGroup; 2] {
    let mut groups =
        [MarkerTarget::Field, MarkerTarget::Type].map(|target| empty_group(version, field, target));
    let [on_field, on_type] = &mut groups;
    if field.path.is_empty() {
        kind::add_markers(on_type, version);
    }
    schema::add_markers(on_field, on_type, field);
    groups
}

fn empty_group(version: Version, field: &Field, target: MarkerTarget) -> MarkerGroup {
    let (kind, name, path) = (version.kind(), version.name(), &field.path);
    let heading = match target {
        _ if path.is_empty() => say!("markers-above-kind", kind, name),
        MarkerTarget::Field => say!("markers-above-field", kind, name, path),
        MarkerTarget::Type => say!("markers-above-type", kind, name, path),
    };
    // The kind's markers stand for what is outside the schema too.
    let lines = if path.is_empty() { version.entry.lines() } else { field.schema.lines() };
    MarkerGroup {
        kind: kind.into(),
        version: name.into(),
        field: path.clone(),
        target,
        lines,
        heading,
        markers: Vec::new(),
        removed: Vec::new(),
        notes: Vec::new(),
    }
}

fn has_content(group: &MarkerGroup) -> bool {
    !(group.markers.is_empty() && group.removed.is_empty() && group.notes.is_empty())
}

fn marker(text: &str, source: Written) -> Marker {
    Marker { text: format!("// +{text}"), lines: source.lines() }
}
