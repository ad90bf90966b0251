//! The differences between two editions of a CRD that can break a client or an object.

use cluster::kinds::crd::definition::Version;
use cluster::kinds::crd::{self, Definition};
use schema::Schema;
use schema::embedded::META_FIELDS;
use serde_json::Value;
use text::json;
use words::say;

use super::{Change, Severity, schemas};
use crate::manifest::Manifest;
use crate::paths;

/// A CRD that has been through its Go type.
pub struct Edition<'a> {
    /// It has the schemas.
    pub json: &'a Value,
    pub definition: Definition,
}

pub fn between(old: &Edition, manifest: &Manifest) -> Vec<Change> {
    let mut decoded = manifest.value.clone();
    if decoded["apiVersion"] != old.json["apiVersion"]
        || crd::TYPES.get(crd::KIND).decode(&mut decoded).is_err()
    {
        return Vec::new();
    }
    json::settle_numbers(&mut decoded);
    let new = &Edition::new(&decoded);
    let mut comparison = Comparison { old, new, manifest, version: "", changes: Vec::new() };
    comparison.names();
    if old.has_webhook() && !new.has_webhook() && new.versions().len() > 1 {
        let text = say!("change-webhook-removed");
        comparison.report("spec.conversion", Severity::Warning, "conversion-removed", "", &text);
    }
    for (old_index, was) in old.versions().iter().enumerate() {
        if !was.served {
            continue;
        }
        comparison.version = &was.name;
        match new.served_index(&was.name) {
            Some(index) => {
                comparison.endpoints(was, index);
                schemas::compare(&mut comparison, &old.schema(old_index), &new.schema(index));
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

pub struct Comparison<'a> {
    pub old: &'a Edition<'a>,
    pub new: &'a Edition<'a>,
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
        let old = &self.old.definition.spec.names;
        let new = &self.new.definition.spec.names;
        for (list, was, is) in [
            ("shortNames", &old.short_names, &new.short_names),
            ("categories", &old.categories, &new.categories),
        ] {
            for name in dropped(was, is) {
                let text = say!("change-name-removed", name, list);
                self.report("spec.names", Severity::Warning, "name-removed", name, &text);
            }
        }
    }

    /// The subresources and selectable fields of a version.
    fn endpoints(&mut self, was: &Version, index: usize) {
        let is = &self.new.versions()[index];
        let (before, now) = (&was.subresources, &is.subresources);
        for (name, has_changed) in [
            ("status", before.status != now.status),
            ("scale", before.scale.is_some() && before.scale != now.scale),
        ] {
            if has_changed {
                let path = format!("spec.versions[{index}].subresources");
                self.report(
                    &path,
                    Severity::Error,
                    "subresource-changed",
                    name,
                    &say!("change-subresource", name),
                );
            }
        }
        for selectable in dropped(&was.selectable_fields, &is.selectable_fields) {
            let field = &selectable.json_path;
            let text = say!("change-selectable-field", field);
            let path = format!("spec.versions[{index}].selectableFields");
            self.report(&path, Severity::Error, "selectable-field-removed", field, &text);
        }
    }

    /// Without a webhook, what the storage version lacks is pruned from every write.
    fn storage(&mut self) {
        let (old, new) = (self.old, self.new);
        let Some(storage) = new.definition.storage_version().filter(|_| !new.has_webhook()) else { return };
        for (index, version) in new.versions().iter().enumerate().filter(|(_, version)| version.served) {
            self.version = &version.name;
            let earlier = old.served_index(&version.name).filter(|_| !old.has_webhook());
            let known = earlier.map(|index| old.unstored_nodes(index)).unwrap_or_default();
            for path in new.unstored_nodes(index) {
                let field = paths::field_of(&path);
                if known.iter().all(|known| paths::field_of(known) != field) {
                    self.report(
                        &path,
                        Severity::Error,
                        "not-stored",
                        "",
                        &say!("change-not-stored", storage),
                    );
                }
            }
        }
    }
}

impl<'a> Edition<'a> {
    pub fn new(json: &'a Value) -> Self {
        Self { json, definition: Definition::read(json) }
    }

    fn versions(&self) -> &[Version] {
        &self.definition.spec.versions
    }

    fn has_webhook(&self) -> bool {
        self.definition.spec.conversion.is_by_webhook()
    }

    fn schema(&self, version: usize) -> Schema {
        paths::schema_in(self.json, version)
    }

    fn served_index(&self, name: &str) -> Option<usize> {
        self.versions().iter().position(|version| version.name == name && version.served)
    }

    /// The paths of the outermost nodes of a version's schema for which the storage version has no room.
    fn unstored_nodes(&self, index: usize) -> Vec<String> {
        let written = |index: usize| crd::versions(self.json).get(index).map(crd::schema_of);
        let mut paths = Vec::new();
        if let Some(storage) = self.versions().iter().position(|version| version.storage)
            && written(storage) != written(index)
        {
            find_unstored(&self.schema(index), &self.schema(storage), true, &mut paths);
        }
        paths
    }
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

pub fn dropped<'v, T: PartialEq>(was: &'v [T], is: &'v [T]) -> impl Iterator<Item = &'v T> {
    was.iter().filter(|item| !is.contains(item))
}
