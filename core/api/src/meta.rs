//! `metadata`: reading it, and the checks that every kind shares.
//!
//! Mirrors `apimachinery/pkg/api/validation`: `ValidateObjectMeta` and `ValidateObjectMetaUpdate`.

use release::Release;
use serde_json::Value;

use super::names::{self, NameCheck};
use super::{BadValue, FieldError, Path, split_api_version};
use std::collections::BTreeSet;
use text::json::{ValueExt, Writer};

pub const ORPHAN_FINALIZER: &str = "orphan";
pub const FOREGROUND_FINALIZER: &str = "foregroundDeletion";
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
pub const MAX_ANNOTATION_BYTES: usize = 262_144;

/// The metadata of an object. What is missing reads as empty.
pub trait Meta {
    fn meta(&self, field: &str) -> &Value;
    fn set_meta(&mut self, field: &str, value: impl Into<Value>);
    fn remove_meta(&mut self, field: &str) -> Option<Value>;

    fn name(&self) -> &str {
        self.meta("name").text()
    }

    fn namespace(&self) -> &str {
        self.meta("namespace").text()
    }

    fn uid(&self) -> &str {
        self.meta("uid").text()
    }

    fn resource_version(&self) -> &str {
        self.meta("resourceVersion").text()
    }

    fn labels(&self) -> &Value {
        self.meta("labels")
    }

    fn owners(&self) -> &[Value] {
        self.meta("ownerReferences").items()
    }

    fn has_finalizer(&self, name: &str) -> bool {
        self.meta("finalizers").texts().any(|finalizer| finalizer == name)
    }

    fn is_terminating(&self) -> bool {
        !self.meta("deletionTimestamp").is_null()
    }
}

impl Meta for Value {
    fn meta(&self, field: &str) -> &Value {
        &self["metadata"][field]
    }

    fn set_meta(&mut self, field: &str, value: impl Into<Value>) {
        self.slot("metadata").set(field, value);
    }

    fn remove_meta(&mut self, field: &str) -> Option<Value> {
        self.get_mut("metadata")?.remove(field)
    }
}

/// Checks a `metadata` that stands at `path`. Whether it should have a namespace is the route's concern.
pub fn validate(metadata: &Value, check_name: NameCheck, path: &Path, release: Release) -> Vec<FieldError> {
    let mut errors = Vec::new();
    let [prefix, name, namespace] = ["generateName", "name", "namespace"].map(|field| metadata[field].text());
    if !prefix.is_empty() {
        complain(&mut errors, path, "generateName", prefix, names::prefix(check_name, prefix));
    }
    if name.is_empty() {
        errors.push(FieldError::required(path.child("name"), "name or generateName is required"));
    } else {
        complain(&mut errors, path, "name", name, check_name(name));
    }
    if !namespace.is_empty() {
        complain(&mut errors, path, "namespace", namespace, names::dns1123_label(namespace));
    }
    if let Some(generation @ ..0) = metadata["generation"].as_i64() {
        errors.push(FieldError::invalid(
            path.child("generation"),
            generation,
            "must be greater than or equal to 0",
        ));
    }
    validate_labels(&metadata["labels"], path, "labels", release, &mut errors);
    validate_annotations(&metadata["annotations"], path, release, &mut errors);
    validate_owners(metadata["ownerReferences"].items(), path, release, &mut errors);
    validate_finalizers(&metadata["finalizers"], path, release, &mut errors);
    errors
}

/// Checks what an update may not do to `metadata`.
pub fn validate_update(metadata: &Value, old: &Value, release: Release) -> Vec<FieldError> {
    let path = Path::new("metadata");
    let mut errors = Vec::new();
    if !old["deletionTimestamp"].is_null() {
        let is_new = |finalizer: &&str| old["finalizers"].texts().all(|known| known != *finalizer);
        let added: BTreeSet<&str> = metadata["finalizers"].texts().filter(is_new).collect();
        if !added.is_empty() {
            let added = text::go::quote_joined(&Vec::from_iter(added), ", ");
            let detail = format!(
                "no new finalizers can be added if the object is being deleted, found new finalizers []string{{{added}}}"
            );
            errors.push(FieldError::forbidden(path.child("finalizers"), &detail));
        }
    }
    for field in
        ["name", "namespace", "uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"]
    {
        if metadata[field] != old[field] {
            errors.push(FieldError::immutable(path.child(field), metadata[field].clone()));
        }
    }
    validate_labels(&metadata["labels"], &path, "labels", release, &mut errors);
    validate_annotations(&metadata["annotations"], &path, release, &mut errors);
    validate_owners(metadata["ownerReferences"].items(), &path, release, &mut errors);
    errors
}

/// Checks the labels in the field `field` of `parent`.
pub fn validate_labels(
    labels: &Value,
    parent: &Path,
    field: &str,
    release: Release,
    errors: &mut Vec<FieldError>,
) {
    for (key, value) in labels.entries() {
        complain(errors, parent, field, key, names::qualified_name(key, release));
        complain(errors, parent, field, value.text(), names::label_value(value.text(), release));
    }
}

/// Checks the `annotations` of the metadata at `parent`.
pub fn validate_annotations(
    annotations: &Value,
    parent: &Path,
    release: Release,
    errors: &mut Vec<FieldError>,
) {
    for (key, _) in annotations.entries() {
        complain(
            errors,
            parent,
            "annotations",
            key,
            names::qualified_name(&key.to_ascii_lowercase(), release),
        );
    }
    if annotations.entries().map(|(key, value)| key.len() + value.text().len()).sum::<usize>()
        > MAX_ANNOTATION_BYTES
    {
        errors.push(FieldError::too_long(parent.child("annotations"), MAX_ANNOTATION_BYTES as i64));
    }
}

/// Turns a name check's complaints about `value` into errors on the field `field` of `parent`.
pub fn complain(
    errors: &mut Vec<FieldError>,
    parent: &Path,
    field: &str,
    value: &str,
    problems: Vec<String>,
) {
    errors.extend(problems.iter().map(|problem| FieldError::invalid(parent.child(field), value, problem)));
}

fn validate_owners(owners: &[Value], parent: &Path, release: Release, errors: &mut Vec<FieldError>) {
    let path = || parent.child("ownerReferences");
    let in_struct_order = |value: &Value| {
        let mut writer = Writer::default();
        writer.ordered(value, &["apiVersion", "kind", "name", "uid", "controller"]);
        BadValue::Verbatim(writer.finish())
    };
    let mut controller = None;
    for (index, owner) in owners.iter().enumerate() {
        let own_path = if release.indexes_owner_errors() { path().index(index) } else { path() };
        validate_owner_fields(owner, &own_path, release, errors);
        if owner["apiVersion"] == "v1" && owner["kind"] == "Event" {
            let detail = "/v1, Kind=Event is disallowed from being an owner";
            errors.push(FieldError::invalid(own_path, in_struct_order(owner), detail));
        }
        if owner["controller"] != true {
            continue;
        }
        let this = format!("{}/{}", owner["kind"].text(), owner["name"].text());
        match &controller {
            None => controller = Some(this),
            Some(first) => {
                let detail = format!(
                    "Only one reference can have Controller set to true. Found \"true\" in references for {first} and {this}"
                );
                errors.push(FieldError::invalid(path(), in_struct_order(&owners.into()), &detail));
            }
        }
    }
}

fn validate_owner_fields(owner: &Value, path: &Path, release: Release, errors: &mut Vec<FieldError>) {
    const EMPTY: &str = "must not be empty";
    let is_reworded = release.indexes_owner_errors();
    let api_version = owner["apiVersion"].text();
    let (_, version) = split_api_version(api_version);
    if version.is_empty() || version.contains('/') {
        let path = path.child("apiVersion");
        errors.push(match api_version {
            _ if !is_reworded => FieldError::invalid(path, api_version, "version must not be empty"),
            "" => FieldError::required(path, EMPTY),
            _ => FieldError::invalid(path, api_version, "must be <group>/<version> or <version>"),
        });
    }
    for field in ["kind", "name", "uid"].into_iter().filter(|field| owner[field].text().is_empty()) {
        let path = path.child(field);
        errors.push(if is_reworded {
            FieldError::required(path, EMPTY)
        } else {
            FieldError::invalid(path, "", EMPTY)
        });
    }
}

fn validate_finalizers(finalizers: &Value, parent: &Path, release: Release, errors: &mut Vec<FieldError>) {
    for finalizer in finalizers.texts() {
        complain(errors, parent, "finalizers", finalizer, names::qualified_name(finalizer, release));
    }
    if [ORPHAN_FINALIZER, FOREGROUND_FINALIZER].iter().all(|name| finalizers.texts().any(|f| f == *name)) {
        let detail = "finalizer orphan and foregroundDeletion cannot be both set";
        errors.push(FieldError::invalid(parent.child("finalizers"), finalizers.clone(), detail));
    }
}
