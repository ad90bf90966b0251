//! Checks a CRD's names, scope and status, and what an update may not change.
//!
//! Mirrors `apiextensions-apiserver/pkg/apis/apiextensions/validation`: `ValidateCustomResourceDefinition`
//! and `ValidateCustomResourceDefinitionUpdate`.

use serde_json::Value;

use super::definition::{Definition, Names};
use super::{approval, conversion, versions};
use api::{Cause, FieldError, Meta, Notes, Path, Release, meta, names};
use schema::embedded::kind_problem;
use text::json::ValueExt;

pub fn definition(
    object: &Value,
    old_object: Option<&Value>,
    release: Release,
    notes: &mut Notes,
) -> Vec<FieldError> {
    let crd = &Definition::read(object);
    let old = old_object.map(Definition::read);
    let spec = &crd.spec;
    let path = Path::new("spec");
    let mut errors = if old.is_none() { metadata(object, crd, release) } else { Vec::new() };
    errors.extend(group(&spec.group, path.child("group")));
    errors.extend(choice(&spec.scope, path.child("scope"), &["Cluster", "Namespaced"]));

    let mut versions = versions::Checker::new(object, spec, old_object, release);
    versions.check_each(&mut errors);
    let Names { plural, singular, kind, list_kind, .. } = &spec.names;
    for (field, name) in [("plural", plural), ("singular", singular), ("kind", kind), ("listKind", list_kind)]
    {
        if name.is_empty() {
            errors.push(FieldError::required(path.child("names").child(field), ""));
        }
    }
    check_names(&spec.names, &path.child("names"), &mut errors);
    versions.check_shared(&mut errors);
    conversion::validate(crd, old.as_ref(), release, &mut errors);

    if let Some(old) = &old {
        check_immutable(crd, old, &mut errors);
    }
    errors.append(&mut status(crd));
    check_stored_versions(crd, &mut errors);
    errors.extend(approval::validate(object, &spec.group));
    if spec.preserve_unknown_fields {
        let why = "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in \
            spec.versions[*].schema instead";
        errors.push(FieldError::invalid(path.child("preserveUnknownFields"), true, why));
    }
    if errors.is_empty() && release.knows_which_formats_it_supports() {
        versions.warn(notes);
    }
    errors
}

pub fn status(crd: &Definition) -> Vec<FieldError> {
    let mut errors = Vec::new();
    check_names(&crd.status.accepted_names, &Path::new("status.acceptedNames"), &mut errors);
    errors
}

/// A required field with a few allowed values.
pub fn choice(value: &str, path: Path, allowed: &[&str]) -> Option<FieldError> {
    match value {
        "" => Some(FieldError::required(path, "")),
        _ if allowed.contains(&value) => None,
        _ => Some(FieldError::not_supported(path, value, allowed)),
    }
}

pub fn label(name: &str, path: Path) -> Option<FieldError> {
    let problems = names::dns1035_label(name);
    (!problems.is_empty()).then(|| FieldError::invalid(path, name, &problems.join(",")))
}

fn metadata(object: &Value, crd: &Definition, release: Release) -> Vec<FieldError> {
    let path = Path::new("metadata");
    let mut errors = meta::validate(&object["metadata"], names::dns1123_subdomain, &path, release);
    let wanted = format!("{}.{}", crd.spec.names.plural, crd.spec.group);
    for field in ["generateName", "name"] {
        let name = object.meta(field).text();
        if !name.is_empty() && name != wanted {
            errors.push(FieldError::invalid(path.child(field), name, Cause::WrongDefinitionName));
        }
    }
    errors
}

fn group(group: &str, path: Path) -> Option<FieldError> {
    match names::dns1123_subdomain(group).join(",") {
        _ if group.is_empty() => Some(FieldError::required(path, "")),
        why if !why.is_empty() => Some(FieldError::invalid(path, group, &why)),
        _ => (!group.contains('.'))
            .then(|| FieldError::invalid(path, group, "should be a domain with at least one dot")),
    }
}

fn check_names(names: &Names, path: &Path, errors: &mut Vec<FieldError>) {
    for (field, name) in [("plural", &names.plural), ("singular", &names.singular)] {
        if !name.is_empty() {
            errors.extend(label(name, path.child(field)));
        }
    }
    for (field, kind) in [("kind", &names.kind), ("listKind", &names.list_kind)] {
        if !kind.is_empty()
            && let Some(why) = kind_problem(kind)
        {
            errors.push(FieldError::invalid(path.child(field), kind.as_str(), &why));
        }
    }
    if !names.kind.is_empty() && names.kind == names.list_kind {
        let why = "kind and listKind may not be the same";
        errors.push(FieldError::invalid(path.child("listKind"), names.kind.as_str(), why));
    }
    for (field, list) in [("shortNames", &names.short_names), ("categories", &names.categories)] {
        for (index, name) in list.iter().enumerate() {
            errors.extend(label(name, path.child(field).index(index)));
        }
    }
}

fn check_immutable(crd: &Definition, old: &Definition, errors: &mut Vec<FieldError>) {
    let mut compare = |field: &str, new: &str, old: &str| {
        if new != old {
            errors.push(FieldError::immutable(Path::new(field), new));
        }
    };
    if old.is_established() {
        compare("spec.scope", &crd.spec.scope, &old.spec.scope);
        compare("spec.names.kind", &crd.spec.names.kind, &old.spec.names.kind);
    }
    compare("spec.group", &crd.spec.group, &old.spec.group);
    compare("spec.names.plural", &crd.spec.names.plural, &old.spec.names.plural);
}

fn check_stored_versions(crd: &Definition, errors: &mut Vec<FieldError>) {
    let stored = crd.status.stored_versions.as_slice();
    let path = Path::new("status.storedVersions");
    if stored.is_empty() {
        return errors.push(FieldError::invalid(path, Value::Null, "must have at least one stored version"));
    }
    let mut unmatched: Vec<(usize, &str)> = stored.iter().map(String::as_str).enumerate().collect();
    for version in &crd.spec.versions {
        let before = unmatched.len();
        unmatched.retain(|(_, stored)| *stored != version.name);
        if version.storage && unmatched.len() == before {
            let why = format!("must have the storage version {}", version.name);
            errors.push(FieldError::invalid(path.clone(), stored, &why));
        }
    }
    for (index, name) in unmatched {
        let why = format!(
            "missing from spec.versions; {name} was previously a storage version, and must remain in spec.versions until \
             a storage migration ensures no data remains persisted in {name} and removes {name} from status.storedVersions"
        );
        errors.push(FieldError::invalid(path.index(index), name, &why));
    }
}
