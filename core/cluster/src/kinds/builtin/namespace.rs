//! Namespace.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidateNamespace`; and `pkg/registry/core/namespace`.

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::{Kind, Selectable, Subresources};
use crate::kinds::fields::{get, push};
use crate::kinds::{Conventions, Scope, Write};
use api::{Meta, names};
use text::json::ValueExt;

pub static NAMESPACE: Kind = Kind {
    kind: "Namespace",
    plural: "namespaces",
    short_names: &["ns"],
    scope: Scope::Cluster,
    conventions: Conventions { returns_deleted_object: true, spec_finalizers: true, ..Kind::USUAL },
    name: names::dns1123_label,
    default: label_namespace,
    prepare: prepare_namespace,
    validate: validate_namespace,
    begin_deletion: |namespace| namespace.slot("status").set("phase", "Terminating"),
    subresources: Subresources::Status,
    columns: &[NAME, Column::text("Status", "status.phase"), AGE],
    selectable: &[Selectable::field("status.phase")],
    ..Kind::PLAIN
};

fn label_namespace(namespace: &mut Value) {
    let name = namespace.name().to_owned();
    if !name.is_empty() {
        namespace.slot("metadata").slot("labels").set("kubernetes.io/metadata.name", name);
    }
}

fn prepare_namespace(namespace: &mut Value, write: &Write) {
    label_namespace(namespace);
    match write.old {
        Some(old) if write.subresource == "finalize" => namespace.copy_field("status", old),
        Some(old) => namespace.copy_field("spec", old),
        None if namespace["spec"]["finalizers"].texts().any(|name| name == "kubernetes") => {}
        None => push(namespace.slot("spec"), "finalizers", "kubernetes".into()),
    }
}

fn validate_namespace(namespace: &At, write: &Write) {
    let finalizers = namespace.at("spec.finalizers");
    for name in finalizers.value.items().iter().map(|name| finalizers.showing(name)) {
        name.is_qualified_name();
        check_finalizer(&name);
    }
    let (phase, when) =
        if namespace.value.is_terminating() { ("Terminating", "not empty") } else { ("Active", "empty") };
    let found = get(namespace.value, "status.phase");
    if write.subresource == "status" && found != phase {
        namespace
            .at("status.Phase")
            .showing(found)
            .invalid(&format!("may only be '{phase}' if `deletionTimestamp` is {when}"));
    }
}

/// The oldest groups want a domain in a finalizer's name.
pub(super) fn check_finalizer(name: &At) {
    if !name.text().contains('/') && !matches!(name.text(), "kubernetes" | "orphan" | "foregroundDeletion") {
        name.invalid("name is neither a standard finalizer name nor is it fully qualified");
    }
}
