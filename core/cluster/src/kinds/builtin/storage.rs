//! PersistentVolume, StorageClass, VolumeAttributesClass and CSIDriver.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidatePersistentVolume`; and `storage/validation`.

use serde_json::Value;

use super::check::{At, NOT_POSITIVE};
use super::claim::{self, ATTRIBUTES_CLASS, STATUS, VOLUME_MODE};
use super::columns::{AGE, Column, NAME};
use super::pod::{scheduling, volume};
use super::{Kind, Subresources, resources};
use crate::admission::plugins;
use crate::kinds::fields::{join, or_none};
use crate::kinds::{Conventions, Scope, Write, types};
use api::{ErrorType, Meta, names};
use text::json::ValueExt;

pub static VOLUME: Kind = Kind {
    kind: "PersistentVolume",
    plural: "persistentvolumes",
    short_names: &["pv"],
    scope: Scope::Cluster,
    subresources: Subresources::Status,
    conventions: Kind::RETURNING_DELETED,
    default: |volume| resources::round(volume.slot("spec").slot("capacity")),
    admit: |volume, write| {
        claim::protect(volume, "kubernetes.io/pv-protection", write);
        Ok(())
    },
    prepare: |volume, write| {
        if write.old.is_none_or(|old| old["status"]["phase"] != volume["status"]["phase"]) {
            volume.slot("status").set("lastPhaseTransitionTime", write.now.to_string());
        }
    },
    validate: validate_volume,
    columns: &[
        NAME,
        Column::text("Capacity", "spec.capacity.storage"),
        Column::computed("Access Modes", |volume, _| claim::short_modes(&volume["spec"])),
        Column::text("Reclaim Policy", "spec.persistentVolumeReclaimPolicy"),
        STATUS,
        Column::computed("Claim", |volume, _| {
            let named = |claim: &Value| format!("{}/{}", claim["namespace"].text(), claim["name"].text());
            volume["spec"].get("claimRef").map(named).unwrap_or_default().into()
        }),
        claim::STORAGE_CLASS,
        ATTRIBUTES_CLASS,
        Column::text("Reason", "status.reason"),
        AGE,
        VOLUME_MODE,
    ],
    ..Kind::PLAIN
};

pub static STORAGE_CLASS: Kind = Kind {
    api_version: "storage.k8s.io/v1",
    kind: "StorageClass",
    plural: "storageclasses",
    short_names: &["sc"],
    scope: Scope::Cluster,
    types: &types::STORAGE,
    conventions: Kind::RETURNING_DELETED,
    validate: validate_storage_class,
    columns: &[
        Column::computed("Name", |class, _| {
            [class.name(), if plugins::is_default_storage_class(class) { " (default)" } else { "" }]
                .concat()
                .into()
        }),
        Column::text("Provisioner", "provisioner"),
        Column::text("ReclaimPolicy", "reclaimPolicy"),
        Column::text("VolumeBindingMode", "volumeBindingMode"),
        Column::boolean("AllowVolumeExpansion", "allowVolumeExpansion").of_type("string"),
        AGE,
    ],
    ..Kind::PLAIN
};

pub static VOLUME_ATTRIBUTES_CLASS: Kind = Kind {
    kind: "VolumeAttributesClass",
    plural: "volumeattributesclasses",
    short_names: &["vac"],
    admit: |class, write| {
        claim::protect(class, "kubernetes.io/vac-protection", write);
        Ok(())
    },
    validate: |class, write| {
        check_driver_and_parameters(class, "driverName");
        class.at("parameters").required("must contain at least one key/value pair");
        forbid_updates(class, write, &["driverName", "parameters"]);
    },
    columns: &[NAME, Column::text("DriverName", "driverName"), AGE],
    ..STORAGE_CLASS
};

pub static CSI_DRIVER: Kind = Kind {
    kind: "CSIDriver",
    plural: "csidrivers",
    short_names: &[],
    conventions: Conventions { unconditional_update: false, ..Kind::RETURNING_DELETED },
    prepare: |driver, write| {
        if !write.release.has_mutable_csi_node_counts() {
            driver.slot("spec").remove("nodeAllocatableUpdatePeriodSeconds");
        }
        let asked = driver.slot("spec").remove("preventPodSchedulingIfMissing");
        if write.release.scales_volume_limits() {
            driver.slot("spec").set("preventPodSchedulingIfMissing", asked.unwrap_or(false.into()));
        }
    },
    validate: validate_driver,
    columns: &[
        NAME,
        Column::boolean("AttachRequired", "spec.attachRequired"),
        Column::boolean("PodInfoOnMount", "spec.podInfoOnMount"),
        Column::boolean("StorageCapacity", "spec.storageCapacity"),
        Column::computed("TokenRequests", |driver, _| {
            driver["spec"]
                .get("tokenRequests")
                .map_or("<unset>".into(), |requests| join(requests, "audience").into())
        }),
        Column::boolean("RequiresRepublish", "spec.requiresRepublish"),
        Column::computed("Modes", |driver, _| {
            or_none(&driver["spec"]["volumeLifecycleModes"].texts().collect::<Vec<_>>().join(","))
        }),
        AGE,
    ],
    ..STORAGE_CLASS
};

fn validate_volume(volume: &At, write: &Write) {
    let spec = volume.at("spec");
    spec.require(&["accessModes", "capacity"]);
    claim::check_access_modes(&spec.at("accessModes"));
    let capacity = spec.at("capacity");
    if !capacity.entries().map(|(name, _)| name).eq(["storage"]) {
        capacity.not_supported(capacity.value.clone().into(), &["storage"]);
    }
    for (_, size) in capacity.entries().filter(|(_, size)| size.quantity().sign() <= 0) {
        if size.quantity().sign() < 0 {
            let bytes = size.quantity().as_f64().floor() as i64;
            size.error(ErrorType::Invalid, bytes.into(), "must be a valid resource quantity");
        }
        size.invalid(NOT_POSITIVE);
    }
    let reclaim = spec.at("persistentVolumeReclaimPolicy");
    reclaim.one_of(&["Delete", "Recycle", "Retain"]);
    match spec.get("nodeAffinity").map(|affinity| affinity.at("required")) {
        Some(selector) if selector.is_set() => scheduling::check_node_selector(&selector),
        Some(selector) => selector.missing("must specify required node constraints"),
        None => {}
    }
    if volume::check_source(&spec) == Some("local") && !spec.at("nodeAffinity").is_set() {
        spec.at("nodeAffinity").missing("Local volume requires node affinity");
    }
    if spec.at("hostPath.path").text() == "/" && reclaim.text() == "Recycle" {
        reclaim.forbidden("may not be 'recycle' for a hostPath mount of '/'");
    }
    spec.at("storageClassName").is_named_if_set(names::dns1123_subdomain);
    spec.at("volumeMode").one_of(&["Block", "Filesystem"]);
    if let Some(class) = spec.get("volumeAttributesClassName") {
        if class.required("an empty string is disallowed") {
            class.is_named(names::dns1123_subdomain);
        }
        spec.at("csi").required("has to be specified when using volumeAttributesClassName");
    }
    let Some(old) = write.old else { return };
    if volume::sources().any(|source| spec.value[source] != old["spec"][source]) {
        spec.at("persistentvolumesource")
            .forbidden("spec.persistentvolumesource is immutable after creation");
    }
    spec.at("volumeMode").moved_to(volume, "volumeMode").unchanged(&old["spec"]["volumeMode"]);
    let affinity = spec.at("nodeAffinity").moved_to(volume, "nodeAffinity");
    if old["spec"].get("nodeAffinity").is_some_and(|before| before != affinity.value) {
        let detail = "field is immutable, except for updating from beta label to GA";
        affinity.invalid_struct(types::CORE.get("VolumeNodeAffinity"), detail);
    }
}

fn check_driver_and_parameters(class: &At, driver: &str) {
    let driver = class.at(driver);
    driver.showing(&driver.text().to_lowercase().into()).requires_qualified_name();
    if class.value["parameters"].get("").is_some() {
        class.at("parameters").invalid_as("", "field can not be empty.");
    }
}

fn forbid_updates(class: &At, write: &Write, fields: &[&str]) {
    for field in fields.iter().filter(|field| write.old.is_some_and(|old| old[field] != class.value[field])) {
        class.at(field).forbidden(&format!("updates to {field} are forbidden."));
    }
}

fn validate_storage_class(class: &At, write: &Write) {
    check_driver_and_parameters(class, "provisioner");
    class.at("reclaimPolicy").one_of_if_set(&["Delete", "Retain"]);
    class.at("volumeBindingMode").one_of(&["Immediate", "WaitForFirstConsumer"]);
    for requirements in class.at("allowedTopologies").items().map(|term| term.at("matchLabelExpressions")) {
        for requirement in requirements.items() {
            let values = requirement.at("values");
            values.required("");
            for (index, value) in values.items().enumerate() {
                if values.value.items()[..index].contains(value.value) {
                    value.duplicate();
                }
            }
            requirement.at("key").is_qualified_name();
        }
        requirements.unique("key");
    }
    let terms = class.at("allowedTopologies");
    for (index, term) in terms.items().enumerate() {
        // Kubernetes compares each term with an empty one too.
        if !term.at("matchLabelExpressions").is_set() || terms.value.items()[..index].contains(term.value) {
            term.at("matchLabelExpressions").showing(&"".into()).duplicate();
        }
    }
    let Some(old) = write.old else { return };
    for field in ["parameters", "provisioner", "reclaimPolicy"] {
        if write.release.has_reworded_storage_class_errors() {
            class.at(field).unchanged_by_marker(&old[field]);
        } else {
            forbid_updates(class, write, &[field]);
        }
    }
    class.at("volumeBindingMode").unchanged_by_marker(&old["volumeBindingMode"]);
}

fn validate_driver(driver: &At, write: &Write) {
    let spec = driver.at("spec");
    spec.at("fsGroupPolicy").one_of(&["File", "None", "ReadWriteOnceWithFSType"]);
    for seconds in spec.at("tokenRequests").items().filter_map(|request| request.get("expirationSeconds")) {
        volume::check_token_lifetime(&seconds);
    }
    spec.at("tokenRequests").repeats(&["audience"], &|request, _| request.at("audience").duplicate());
    let modes = spec.at("volumeLifecycleModes");
    for mode in modes.value.items() {
        modes.showing(mode).one_of(&["Persistent", "Ephemeral"]);
    }
    if let Some(old) = write.old {
        spec.at("attachRequired")
            .moved_to(&spec, "attachedRequired")
            .unchanged(&old["spec"]["attachRequired"]);
        modes.unchanged(&old["spec"]["volumeLifecycleModes"]);
    }
}
