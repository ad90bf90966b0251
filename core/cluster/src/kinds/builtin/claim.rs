//! PersistentVolumeClaim.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidatePersistentVolumeClaim`.

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::{Kind, Subresources, resources};
use crate::admission::plugins;
use crate::kinds::Write;
use crate::kinds::fields::{get, push};
use crate::server::Plugin;
use api::{BadValue, ErrorType, Meta, names};
use text::json::ValueExt;
use text::quantity::Quantity;

pub const PROTECTION_FINALIZER: &str = "kubernetes.io/pvc-protection";

const MODES: [(&str, &str); 4] = [
    ("ReadWriteOnce", "RWO"),
    ("ReadOnlyMany", "ROX"),
    ("ReadWriteMany", "RWX"),
    ("ReadWriteOncePod", "RWOP"),
];

pub static CLAIM: Kind = Kind {
    kind: "PersistentVolumeClaim",
    plural: "persistentvolumeclaims",
    short_names: &["pvc"],
    conventions: Kind::RETURNING_DELETED,
    subresources: Subresources::Status,
    default,
    admit: |claim, write| {
        protect(claim, PROTECTION_FINALIZER, write);
        if write.settings.runs(Plugin::DefaultStorageClass) {
            plugins::default_storage_class(claim, write.store);
        }
        Ok(())
    },
    prepare: |claim, write| mirror_data_sources(claim.slot("spec"), write),
    validate,
    columns: &[
        NAME,
        STATUS,
        Column::text("Volume", "spec.volumeName"),
        Column::text("Capacity", "status.capacity.storage"),
        Column::computed("Access Modes", |claim, _| short_modes(&claim["status"])),
        STORAGE_CLASS,
        ATTRIBUTES_CLASS,
        AGE,
        VOLUME_MODE,
    ],
    ..Kind::PLAIN
};

pub(super) const STATUS: Column = Column::computed("Status", |object, _| {
    if object.is_terminating() { "Terminating" } else { object["status"]["phase"].text() }.into()
});
pub(super) const STORAGE_CLASS: Column = Column::computed("StorageClass", |object, _| {
    let annotated = object.meta("annotations").get(plugins::STORAGE_CLASS_ANNOTATION);
    annotated.unwrap_or(&object["spec"]["storageClassName"]).text().into()
});
pub(super) const ATTRIBUTES_CLASS: Column =
    Column::text_or("VolumeAttributesClass", "spec.volumeAttributesClassName", "<unset>");
pub(super) const VOLUME_MODE: Column = Column::text("VolumeMode", "spec.volumeMode").wide();

pub(super) fn default(claim: &mut Value) {
    resources::round_requirements(claim.slot("spec").slot("resources"));
}

/// What the StorageObjectInUseProtection plugin does.
pub(super) fn protect(object: &mut Value, finalizer: &str, write: &Write) {
    if write.settings.runs(Plugin::StorageObjectInUseProtection) && !object.has_finalizer(finalizer) {
        push(object.slot("metadata"), "finalizers", finalizer.into());
    }
}

/// `dataSource` and `dataSourceRef` say the same. The older is dropped if it names a kind that it never could.
fn mirror_data_sources(spec: &mut Value, write: &Write) {
    spec.slot("dataSourceRef").remove("namespace");
    let source = spec["dataSource"].clone();
    let is_supported = matches!(
        (source["apiGroup"].text(), source["kind"].text()),
        ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")
    );
    if !spec["dataSourceRef"].is_null() {
        if source.is_null() {
            spec.set("dataSource", spec["dataSourceRef"].clone());
        }
    } else if is_supported || write.old.is_some_and(|old| !old["spec"]["dataSource"].is_null()) {
        spec.set("dataSourceRef", source);
    } else {
        spec.remove("dataSource");
    }
}

fn validate(claim: &At, write: &Write) {
    let spec = claim.at("spec");
    check_spec(&spec);
    let Some(old) = write.old else { return };

    // They are made to agree in what may change, and must then be equal.
    let (mut before, mut after) = (old["spec"].clone(), spec.value.clone());
    for field in ["volumeName", "storageClassName"].into_iter().filter(|field| old["spec"][field].is_null()) {
        before.copy_field(field, spec.value);
    }
    if old["status"]["phase"] == "Bound" {
        after.slot("resources").copy_field("requests", &before["resources"]);
        after.copy_field("volumeAttributesClassName", &before);
    }
    if before != after {
        let detail = "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims";
        spec.forbidden_change(detail, "PersistentVolumeClaimSpec", &before, &after);
    }
    let size = spec.at("resources.requests.storage");
    let before = |path| Quantity::parse(get(old, path).text()).unwrap_or_default();
    if size.quantity() < before("spec.resources.requests.storage")
        && size.quantity() <= before("status.capacity.storage")
    {
        size.forbidden("field can not be less than status.capacity");
    }
}

pub(super) fn check_spec(spec: &At) {
    spec.at("accessModes").required("at least 1 access mode is required");
    spec.at("selector").label_selector();
    check_access_modes(&spec.at("accessModes"));
    let size = spec.at("resources").key("storage").showing(get(spec.value, "resources.requests.storage"));
    if size.required("") && size.quantity().sign() <= 0 {
        size.invalid("must be greater than zero");
    }
    spec.at("storageClassName").is_named_if_set(names::dns1123_subdomain);
    spec.at("volumeMode").one_of(&["Block", "Filesystem"]);
    let sources = spec.present(&["dataSource", "dataSourceRef"]);
    for source in &sources {
        source.require(&["name", "kind"]);
        source.at("apiGroup").is_named_if_set(names::dns1123_subdomain);
        let kind = source.at("kind").text();
        if !source.at("apiGroup").is_set() && kind != CLAIM.kind {
            source.invalid_as(kind, "must be 'PersistentVolumeClaim' when referencing the default apiGroup");
        }
    }
    if let [older, newer] = &sources[..]
        && older.value != newer.value
    {
        spec.error(ErrorType::Invalid, BadValue::Verbatim("{}".into()), "must match dataSourceRef");
    }
    spec.at("volumeAttributesClassName").is_named_if_set(names::dns1123_subdomain);
}

pub(super) fn check_access_modes(modes: &At) {
    for mode in modes.value.items() {
        modes.showing(mode).one_of(&["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"]);
    }
    let has = |wanted: &str| modes.value.texts().any(|mode| mode == wanted);
    if has("ReadWriteOncePod") && MODES.iter().filter(|(mode, _)| has(mode)).count() > 1 {
        modes.forbidden("may not use ReadWriteOncePod with other access modes");
    }
}

pub(super) fn short_modes(holder: &Value) -> Value {
    let granted = MODES.iter().filter(|(mode, _)| holder["accessModes"].texts().any(|own| own == *mode));
    granted.map(|(_, short)| *short).collect::<Vec<_>>().join(",").into()
}
