//! ResourceQuota, and the amounts that containers have too.

use serde_json::Value;

use super::check::{At, NEGATIVE};
use super::{CORE, Kind};
use crate::kinds::{Conventions, Write};
use api::names;
use text::json::ValueExt;
use text::time::Time;

pub static RESOURCE_QUOTA: Kind = Kind {
    kind: "ResourceQuota",
    plural: "resourcequotas",
    short_names: &["quota"],
    types: &CORE,
    conventions: Conventions { returns_deleted_object: true, ..Kind::USUAL },
    validate: validate_quota,
    columns: "Name, Request, Limit, Age",
    cells: quota_cells,
    ..Kind::PLAIN
};

const COUNTED: [&str; 9] = [
    "pods",
    "services",
    "secrets",
    "configmaps",
    "resourcequotas",
    "replicationcontrollers",
    "persistentvolumeclaims",
    "services.nodeports",
    "services.loadbalancers",
];

/// Checks the amounts of a quota or of a container, which `user` names as the message does.
pub(super) fn check_amounts(amounts: &At, user: &str, is_standard: fn(&str) -> bool) {
    for (name, _) in amounts.value.entries() {
        let (amount, shown) = (amounts.key(name), Value::from(name.as_str()));
        let key = amount.showing(&shown);
        if key.passes(&|| key.is_named(names::qualified_name)) && !name.contains('/') && !is_standard(name) {
            if !is_quota_resource(name) && name != "storage" {
                key.invalid("must be a standard resource type or fully qualified");
            }
            key.invalid(&format!("must be a standard resource for {user}"));
        }
        if amount.quantity().sign() < 0 {
            amount.invalid(NEGATIVE);
        }
        let is_whole = COUNTED.contains(&name.as_str())
            || (name.contains('/') && !name.contains("kubernetes.io/") && !name.starts_with("requests."));
        if is_whole && amount.quantity().as_f64().fract() != 0.0 {
            amount.invalid("must be an integer");
        }
    }
}

pub(super) fn is_container_resource(name: &str) -> bool {
    matches!(name, "cpu" | "memory" | "ephemeral-storage") || name.starts_with("hugepages-")
}

fn is_quota_resource(name: &str) -> bool {
    let bare = name.strip_prefix("requests.").or(name.strip_prefix("limits.")).unwrap_or(name);
    COUNTED.contains(&name) || is_container_resource(bare) || name == "requests.storage"
}

fn validate_quota(quota: &At, write: &Write) {
    const SCOPES: &str = "Terminating NotTerminating BestEffort NotBestEffort PriorityClass CrossNamespacePodAffinity VolumeAttributesClass";
    check_amounts(&quota.at("spec.hard"), "quota", is_quota_resource);
    let scopes = quota.at("spec.scopes");
    if scopes.value.texts().any(|scope| SCOPES.split(' ').all(|known| known != scope)) {
        scopes.invalid("unsupported scope");
    }
    write.old.inspect(|old| scopes.unchanged(&old["spec"]["scopes"]));
}

fn quota_cells(quota: &Value, _: Time) -> Vec<Value> {
    let status = &quota["status"];
    let (mut limits, mut requests) = (Vec::new(), Vec::new());
    for (name, hard) in status["hard"].entries() {
        let line = format!("{name}: {}/{}", status["used"][name].as_str().unwrap_or("0"), hard.text());
        if name.starts_with("limits.") { &mut limits } else { &mut requests }.push(line);
    }
    vec![requests.join(", ").into(), limits.join(", ").into()]
}
