//! What to change in the Go source, for it to generate a CRD that was edited by hand.

use std::collections::BTreeMap;

use messages::authoring::{MarkerGroup, MarkerTarget};
use serde_json::Value;
use words::say;

use super::{empty_group, fields_of, groups_of, has_content};
use crate::schema_tree::{Field, Version, definitions_in};
use crate::source::File;

/// The keywords that hold other nodes, which are compared for themselves.
const NESTING: [&str; 3] = ["properties", "items", "additionalProperties"];

/// The markers to add and to remove, on the way from the earlier CRDs to the later ones.
pub fn changed_markers(before: &[File], after: &[File]) -> Vec<MarkerGroup> {
    let old_definitions = definitions_in(before);
    let definitions = definitions_in(after);
    let mut old_versions: Vec<Version> = old_definitions.iter().flat_map(Version::all_of).collect();
    let mut groups = Vec::new();
    for version in definitions.iter().flat_map(Version::all_of) {
        let same =
            old_versions.iter().position(|old| (old.kind(), old.name()) == (version.kind(), version.name()));
        compare_versions(&mut groups, same.map(|index| old_versions.remove(index)), version);
    }
    for gone in old_versions {
        if let Some(root) = gone.schema() {
            groups
                .push_mut(empty_group(gone, &root, MarkerTarget::Type))
                .notes
                .push(say!("markers-version-gone"));
        }
    }
    groups.retain(has_content);
    groups
}

fn compare_versions(groups: &mut Vec<MarkerGroup>, old_version: Option<Version>, version: Version) {
    let old_fields = old_version.map(fields_of).unwrap_or_default();
    let mut unmatched: BTreeMap<&str, &Field> =
        old_fields.iter().map(|field| (&*field.path, field)).collect();
    for field in fields_of(version) {
        let mut changed = groups_of(version, &field);
        let old_field = unmatched.remove(&*field.path);
        if let (Some(old_version), Some(old_field)) = (old_version, old_field) {
            for (group, old_group) in changed.iter_mut().zip(groups_of(old_version, old_field)) {
                let is_edited = without_nodes(old_field) != without_nodes(&field);
                subtract(group, old_group, is_edited);
            }
        }
        let [on_field, on_type] = &mut changed;
        let own_group = if field.name().is_some() { on_field } else { on_type };
        own_group.notes.extend(changes_in_go(old_field, &field));
        groups.extend(changed);
    }
    // What was inside a field goes with it, and is not named again.
    let mut last_gone: Option<&str> = None;
    for old in old_fields.iter().filter(|old| old.name().is_some() && unmatched.contains_key(&*old.path)) {
        let rest = last_gone.and_then(|gone| old.path.strip_prefix(gone));
        if !rest.is_some_and(|rest| rest.starts_with(['.', '['])) {
            groups
                .push_mut(empty_group(version, old, MarkerTarget::Field))
                .notes
                .push(say!("markers-field-gone"));
            last_gone = Some(&old.path);
        }
    }
}

fn subtract(group: &mut MarkerGroup, old: MarkerGroup, is_edited: bool) {
    for old_marker in old.markers {
        match group.markers.iter().position(|marker| marker.text == old_marker.text) {
            Some(index) => drop(group.markers.remove(index)),
            None => group.removed.push(old_marker.text),
        }
    }
    if !is_edited {
        group.notes.clear();
    }
}

fn without_nodes<'m>(field: &Field<'m>) -> Vec<(&'m String, &'m Value)> {
    let keywords = field.schema.value.as_object().into_iter().flatten();
    keywords.filter(|(keyword, _)| !NESTING.contains(&keyword.as_str())).collect()
}

/// What is a matter of the Go declaration, and not of a marker.
fn changes_in_go(old: Option<&Field>, field: &Field) -> Vec<String> {
    let (mut notes, type_name) = (Vec::new(), sized_type_name(field));
    match old {
        None if field.path.is_empty() => notes.push(say!("markers-version-new")),
        None if field.name().is_some() => notes.push(say!("markers-field-new", type_name)),
        None => {}
        Some(old) => {
            if sized_type_name(old) != type_name {
                notes.push(say!("markers-type-changed", type_name));
            }
            if old.keyword("description") != field.keyword("description") {
                notes.push(say!("markers-description-changed"));
            }
        }
    }
    notes
}

fn sized_type_name(field: &Field) -> String {
    match field.keyword("format").as_str() {
        Some(format @ ("int32" | "int64")) if field.is_of_type("integer") => format.into(),
        _ => field.type_name(),
    }
}
