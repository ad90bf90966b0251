//! The differences between two editions of a CRD that can break a client or an object.

use serde_json::Value;

use super::{Change, Severity, schemas};
use crate::manifest::Manifest;
use crate::paths;
use cluster::kinds::crd;
use schema::Schema;
use schema::embedded::META_FIELDS;
use text::json::{self, ValueExt};
use words::say;

pub fn between(old: &Value, manifest: &Manifest) -> Vec<Change> {
    let new = &mut manifest.value.clone();
    if new["apiVersion"] != old["apiVersion"] || crd::TYPES.get(crd::KIND).decode(new).is_err() {
        return Vec::new();
    }
    json::settle_numbers(new);
    let mut comparison = Comparison { old, new, manifest, version: "", changes: Vec::new() };
    comparison.names();
    if has_webhook(old) && !has_webhook(new) && crd::versions(new).len() > 1 {
        let text = say!("change-webhook-removed");
        comparison.report("spec.conversion", Severity::Warning, "conversion-removed", "", &text);
    }
    for (old_index, was) in crd::versions(old).iter().enumerate() {
        if was["served"] != true {
            continue;
        }
        comparison.version = was["name"].text();
        match served_index(new, comparison.version) {
            Some(index) => {
                comparison.endpoints(was, index);
                schemas::compare(
                    &mut comparison,
                    &paths::schema_in(old, old_index),
                    &paths::schema_in(new, index),
                );
            }
            None => {
                let text = say!("change-version-removed");
                comparison.report("spec.versions", Severity::Error, "version-removed", "", &text);
            }
        }
    }
    comparison.storage();
    comparison.changes
}

pub fn has_webhook(definition: &Value) -> bool {
    definition["spec"]["conversion"]["strategy"] == "Webhook"
}

pub struct Comparison<'a> {
    pub old: &'a Value,
    pub new: &'a Value,
    manifest: &'a Manifest<'a>,
    /// The version that is being compared.
    version: &'a str,
    changes: Vec<Change>,
}

impl Comparison<'_> {
    /// `path` leads to the change in the new CRD.
    pub fn report(&mut self, path: &str, severity: Severity, check: &str, subject: &str, text: &str) {
        self.changes.push(Change {
            check: check.into(),
            subject: subject.into(),
            severity,
            version: self.version.into(),
            field: if path.contains("openAPIV3Schema") { paths::field_of(path) } else { String::new() },
            text: text.into(),
            location: self.manifest.location(path),
        });
    }

    fn names(&mut self) {
        let old = &self.old["spec"]["names"];
        let new = &self.new["spec"]["names"];
        for list in ["shortNames", "categories"] {
            for name in dropped(&old[list], &new[list]).map(ValueExt::text) {
                let text = say!("change-name-removed", name, list);
                self.report("spec.names", Severity::Warning, "name-removed", name, &text);
            }
        }
    }

    /// The subresources and selectable fields of a version.
    fn endpoints(&mut self, was: &Value, index: usize) {
        let is = &crd::versions(self.new)[index];
        for name in ["status", "scale"] {
            let before = &was["subresources"][name];
            let now = &is["subresources"][name];
            if before != now && (name == "status" || !before.is_null()) {
                let text = say!("change-subresource", name);
                let path = format!("spec.versions[{index}].subresources");
                self.report(&path, Severity::Error, "subresource-changed", name, &text);
            }
        }
        for field in dropped(&was["selectableFields"], &is["selectableFields"]) {
            let field = field["jsonPath"].text();
            let text = say!("change-selectable-field", field);
            let path = format!("spec.versions[{index}].selectableFields");
            self.report(&path, Severity::Error, "selectable-field-removed", field, &text);
        }
    }

    /// Without a webhook, what the storage version lacks is pruned from every write.
    fn storage(&mut self) {
        let Some(storage) = crd::storage_version(self.new).filter(|_| !has_webhook(self.new)) else { return };
        for (index, version) in crd::versions(self.new).iter().enumerate() {
            self.version = version["name"].text();
            let earlier = served_index(self.old, self.version).filter(|_| !has_webhook(self.old));
            let known = earlier.map(|index| unstored_nodes(self.old, index)).unwrap_or_default();
            for path in unstored_nodes(self.new, index) {
                let field = paths::field_of(&path);
                if version["served"] == true && known.iter().all(|known| paths::field_of(known) != field) {
                    let text = say!("change-not-stored", storage);
                    self.report(&path, Severity::Error, "not-stored", "", &text);
                }
            }
        }
    }
}

fn served_index(definition: &Value, name: &str) -> Option<usize> {
    crd::versions(definition).iter().position(|version| version["name"] == name && version["served"] == true)
}

/// The paths of the outermost nodes of a version's schema for which the storage version has no room.
fn unstored_nodes(definition: &Value, index: usize) -> Vec<String> {
    let versions = crd::versions(definition);
    let mut paths = Vec::new();
    if let Some(storage) = versions.iter().position(|version| version["storage"] == true)
        && crd::schema_of(&versions[storage]) != crd::schema_of(&versions[index])
    {
        let served = paths::schema_in(definition, index);
        let stored = paths::schema_in(definition, storage);
        find_unstored(&served, &stored, true, &mut paths);
    }
    paths
}

fn find_unstored(served: &Schema, stored: &Schema, is_resource: bool, found: &mut Vec<String>) {
    for (step, child) in paths::named_children(served) {
        match schemas::counterpart(stored, step) {
            _ if is_resource && META_FIELDS.contains(&step) => {}
            Some(room) => find_unstored(child, room, room.embedded_resource, found),
            None if stored.preserve_unknown_fields => {}
            None => found.push(child.path.to_string()),
        }
    }
}

pub fn dropped<'v>(was: &'v Value, is: &'v Value) -> impl Iterator<Item = &'v Value> {
    was.items().iter().filter(|item| !is.items().contains(item))
}
