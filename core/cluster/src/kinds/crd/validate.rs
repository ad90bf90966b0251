//! Checks a CRD's names, scope and status, and what an update may not change.

use serde_json::Value;

use super::{approval, conversion, versions};
use api::{Cause, FieldError, Meta, Notes, Path, meta, names};
use schema::embedded::kind_problem;
use text::json::ValueExt;

pub fn definition(crd: &Value, old: Option<&Value>, notes: &mut Notes) -> Vec<FieldError> {
    let (spec, path) = (&crd["spec"], Path::new("spec"));
    let mut errors = if old.is_none() { metadata(crd) } else { Vec::new() };
    errors.extend(group(spec["group"].text(), path.child("group")));
    errors.extend(choice(&spec["scope"], path.child("scope"), &["Cluster", "Namespaced"]));

    let mut versions = versions::Checker::new(crd, old, notes);
    versions.check_each(&mut errors);
    for field in ["plural", "singular", "kind", "listKind"] {
        if spec["names"][field].text().is_empty() {
            errors.push(FieldError::required(path.child("names").child(field), ""));
        }
    }
    check_names(&spec["names"], &path.child("names"), &mut errors);
    versions.check_shared(&mut errors);
    conversion::validate(crd, old, &mut errors);

    if let Some(old) = old {
        check_immutable(crd, old, &mut errors);
    }
    errors.append(&mut status(crd));
    check_stored_versions(crd, &mut errors);
    errors.extend(approval::validate(crd));
    if spec["preserveUnknownFields"] == true {
        let why = "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in \
            spec.versions[*].schema instead";
        errors.push(FieldError::invalid(path.child("preserveUnknownFields"), true, why));
    }
    if errors.is_empty() {
        versions.warn();
    }
    errors
}

pub fn status(crd: &Value) -> Vec<FieldError> {
    let mut errors = Vec::new();
    check_names(&crd["status"]["acceptedNames"], &Path::new("status.acceptedNames"), &mut errors);
    errors
}

/// A required field with a few allowed values.
pub fn choice(value: &Value, path: Path, allowed: &[&str]) -> Option<FieldError> {
    match value.text() {
        "" => Some(FieldError::required(path, "")),
        text => (!allowed.contains(&text)).then(|| FieldError::not_supported(path, text, allowed)),
    }
}

pub fn label(name: &str, path: Path) -> Option<FieldError> {
    let problems = names::dns1035_label(name);
    (!problems.is_empty()).then(|| FieldError::invalid(path, name, &problems.join(",")))
}

fn metadata(crd: &Value) -> Vec<FieldError> {
    let path = Path::new("metadata");
    let mut errors = meta::validate(&crd["metadata"], names::dns1123_subdomain, &path);
    let wanted = [crd["spec"]["names"]["plural"].text(), ".", crd["spec"]["group"].text()].concat();
    for field in ["generateName", "name"] {
        let name = crd.meta(field).text();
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

fn check_names(names: &Value, path: &Path, errors: &mut Vec<FieldError>) {
    for field in ["plural", "singular", "kind", "listKind"] {
        errors.extend(match (field, names[field].text()) {
            (_, "") => None,
            ("plural" | "singular", name) => label(name, path.child(field)),
            (_, kind) => kind_problem(kind).map(|why| FieldError::invalid(path.child(field), kind, &why)),
        });
    }
    if names["kind"] == names["listKind"] {
        errors.push(FieldError::invalid(
            path.child("listKind"),
            names["kind"].clone(),
            "kind and listKind may not be the same",
        ));
    }
    for field in ["shortNames", "categories"] {
        for (index, name) in names[field].texts().enumerate() {
            errors.extend(label(name, path.child(field).index(index)));
        }
    }
}

fn check_immutable(crd: &Value, old: &Value, errors: &mut Vec<FieldError>) {
    let once_established: &[&str] =
        if super::is_established(old) { &["spec.scope", "spec.names.kind"] } else { &[] };
    for field in once_established.iter().chain(&["spec.group", "spec.names.plural"]) {
        let [new, old] = [crd, old].map(|crd| field.split('.').fold(crd, |value, name| &value[name]));
        if new != old {
            errors.push(FieldError::immutable(Path::new(field), new.clone()));
        }
    }
}

fn check_stored_versions(crd: &Value, errors: &mut Vec<FieldError>) {
    let (stored, path) = (&crd["status"]["storedVersions"], Path::new("status.storedVersions"));
    if stored.items().is_empty() {
        return errors.push(FieldError::invalid(
            path,
            stored.clone(),
            "must have at least one stored version",
        ));
    }
    let mut unmatched: Vec<(usize, &str)> = stored.texts().enumerate().collect();
    for version in super::versions(crd) {
        let (name, before) = (version["name"].text(), unmatched.len());
        unmatched.retain(|(_, stored)| *stored != name);
        if version["storage"] == true && unmatched.len() == before {
            errors.push(FieldError::invalid(
                path.clone(),
                stored.clone(),
                &["must have the storage version ", name].concat(),
            ));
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
