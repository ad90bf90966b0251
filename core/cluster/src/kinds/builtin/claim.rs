//! PersistentVolumeClaim.

use serde_json::Value;

use super::check::At;
use super::{CORE, Kind};
use crate::kinds::fields::{get, push};
use crate::kinds::{Conventions, Write};
use api::Meta;
use text::json::ValueExt;
use text::quantity::Quantity;
use text::time::Time;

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
    types: &CORE,
    conventions: Conventions { returns_deleted_object: true, ..Kind::USUAL },
    admit: |claim, _| {
        if !claim.has_finalizer(PROTECTION_FINALIZER) {
            push(claim.slot("metadata"), "finalizers", PROTECTION_FINALIZER.into());
        }
        Ok(())
    },
    validate,
    columns: "Name, Status, Volume=spec.volumeName, Capacity=status.capacity.storage, Access Modes, \
              StorageClass=spec.storageClassName, VolumeAttributesClass, Age, +VolumeMode=spec.volumeMode",
    cells,
    ..Kind::PLAIN
};

fn validate(claim: &At, write: &Write) {
    let spec = claim.at("spec");
    check_spec(&spec);
    let Some(old) = write.old else { return };

    let mut allowed = old["spec"].clone();
    for field in ["volumeName", "storageClassName"].into_iter().filter(|field| old["spec"][field].is_null()) {
        allowed.copy_field(field, spec.value);
    }
    if old["status"]["phase"] == "Bound" {
        allowed.slot("resources").copy_field("requests", &spec.value["resources"]);
        allowed.copy_field("volumeAttributesClassName", spec.value);
    }
    if allowed != *spec.value {
        spec.forbidden("spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims");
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
    let modes = spec.at("accessModes");
    modes.required("at least 1 access mode is required");
    for mode in modes.value.items() {
        modes.showing(mode).one_of(&["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"]);
    }
    let size = spec.at("resources").key("storage").showing(get(spec.value, "resources.requests.storage"));
    if size.required("") && size.quantity().sign() <= 0 {
        size.invalid("must be greater than zero");
    }
    spec.at("volumeMode").one_of(&["Block", "Filesystem"]);
}

fn cells(claim: &Value, _: Time) -> Vec<Value> {
    let granted =
        MODES.iter().filter(|(mode, _)| claim["status"]["accessModes"].texts().any(|own| own == *mode));
    vec![
        if claim.is_terminating() { "Terminating" } else { claim["status"]["phase"].text() }.into(),
        granted.map(|(_, short)| *short).collect::<Vec<_>>().join(",").into(),
        claim["spec"]["volumeAttributesClassName"].as_str().unwrap_or("<unset>").into(),
    ]
}
