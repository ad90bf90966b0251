//! The kinds that came after 1.34. Like those of `typed_only`, they have no checks beyond those of `metadata`.

use serde_json::Value;

use super::columns::{AGE, Column, NAME};
use super::{Kind, Selectable, Subresources};
use crate::kinds::fields::or_none;
use crate::kinds::{Conventions, Generation, Scope, types};
use api::{Release, names, qualified};
use text::json::ValueExt;

const CONDITIONAL: Conventions = Conventions { unconditional_update: false, ..Kind::USUAL };

pub static TRUST_BUNDLE: Kind = Kind {
    api_version: "certificates.k8s.io/v1",
    kind: "ClusterTrustBundle",
    plural: "clustertrustbundles",
    scope: Scope::Cluster,
    types: &types::CERTIFICATES,
    is_served: Release::has_pod_certificates,
    conventions: CONDITIONAL,
    // The name of a signer's bundle starts with that of the signer, with colons for slashes.
    name: names::path_segment,
    columns: &[NAME, Column::text_or("SignerName", "spec.signerName", "<none>")],
    selectable: &[Selectable::field("spec.signerName")],
    ..Kind::PLAIN
};

pub static CERTIFICATE_REQUEST: Kind = Kind {
    kind: "PodCertificateRequest",
    plural: "podcertificaterequests",
    scope: Scope::Namespaced,
    subresources: Subresources::Status,
    name: names::dns1123_subdomain,
    columns: &[
        NAME,
        Column::text("PodName", "spec.podName"),
        Column::text("ServiceAccountName", "spec.serviceAccountName"),
        Column::text("NodeName", "spec.nodeName"),
        Column::text("SignerName", "spec.signerName"),
        Column::computed("State", |request, _| {
            last_condition(request, &["Issued", "Denied", "Failed"]).unwrap_or("Pending").into()
        }),
        Column::computed("UnverifiedUserAnnotations", |request, _| {
            let annotations = request["spec"]["unverifiedUserAnnotations"].entries();
            let pairs: Vec<_> = annotations.map(|(key, value)| format!("{key}={}", value.text())).collect();
            or_none(&pairs.join(","))
        })
        .wide(),
    ],
    selectable: &[
        Selectable::field("spec.signerName"),
        Selectable::field("spec.podName"),
        Selectable::field("spec.nodeName"),
    ],
    ..TRUST_BUNDLE
};

pub static DEVICE_TAINT_RULE: Kind = Kind {
    api_version: "resource.k8s.io/v1",
    kind: "DeviceTaintRule",
    plural: "devicetaintrules",
    scope: Scope::Cluster,
    types: &types::RESOURCE,
    is_served: Release::has_device_taint_rules,
    subresources: Subresources::Status,
    conventions: Conventions { returns_deleted_object: true, generation: Generation::Content, ..CONDITIONAL },
    prepare: |rule, write| {
        let taint = rule.slot("spec").slot("taint");
        if taint["timeAdded"].is_null() {
            taint.set("timeAdded", write.now.to_string());
        }
    },
    columns: &[
        NAME,
        Column::text("Key", "spec.taint.key"),
        Column::text("Value", "spec.taint.value"),
        Column::text("Effect", "spec.taint.effect"),
        Column::computed("TimeAdded", |rule, now| {
            now.age_of(rule["spec"]["taint"]["timeAdded"].text()).into()
        }),
        AGE,
    ],
    ..Kind::PLAIN
};

pub static MIGRATION: Kind = Kind {
    api_version: "storagemigration.k8s.io/v1",
    kind: "StorageVersionMigration",
    plural: "storageversionmigrations",
    scope: Scope::Cluster,
    types: &types::STORAGE_MIGRATION,
    is_served: Release::has_storage_version_migrations,
    subresources: Subresources::Status,
    conventions: CONDITIONAL,
    columns: &[
        NAME,
        Column::computed("Resource", |migration, _| {
            let resource = &migration["spec"]["resource"];
            qualified(resource["resource"].text(), resource["group"].text()).into()
        }),
        Column::computed("Status", |migration, _| {
            last_condition(migration, &["Running", "Failed", "Succeeded"]).unwrap_or("Unknown").into()
        }),
    ],
    ..Kind::PLAIN
};

/// The type of the last true condition that is among `kinds`.
fn last_condition<'a>(object: &'a Value, kinds: &[&str]) -> Option<&'a str> {
    let holding =
        object["status"]["conditions"].items().iter().filter(|condition| condition["status"] == "True");
    holding.map(|condition| condition["type"].text()).rfind(|kind| kinds.contains(kind))
}
