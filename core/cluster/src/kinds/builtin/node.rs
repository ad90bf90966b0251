//! Node.

use serde_json::Value;

use super::pod_spec::TAINT_EFFECTS;
use super::{CORE, Kind};
use crate::kinds::fields::{condition_status, or_none, push};
use crate::kinds::{Conventions, Scope};
use api::Meta;
use text::json::{self, ValueExt};
use text::time::Time;

pub static NODE: Kind = Kind {
    kind: "Node",
    plural: "nodes",
    conventions: Conventions { creates_with_status: true, ..Kind::USUAL },
    short_names: &["no"],
    scope: Scope::Cluster,
    types: &CORE,
    default: |node| {
        if node["status"]["allocatable"].is_null() {
            let capacity = node["status"]["capacity"].clone();
            node.slot("status").set("allocatable", capacity);
        }
    },
    admit: |node, _| {
        let taint = json::parse(r#"{"key":"node.kubernetes.io/not-ready","effect":"NoSchedule"}"#)
            .unwrap_or_default();
        if !node["spec"]["taints"].items().contains(&taint) {
            push(node.slot("spec"), "taints", taint);
        }
        Ok(())
    },
    columns: "Name, Status, Roles, Age, Version=status.nodeInfo.kubeletVersion, +Internal-IP, +External-IP, +OS-Image, \
              +Kernel-Version, +Container-Runtime",
    validate: |node, _| {
        let taints = node.at("metadata.taints").showing(&node.value["spec"]["taints"]);
        taints.items().for_each(|taint| taint.at("effect").one_of(&TAINT_EFFECTS));
    },
    cells: node_cells,
    selectable: &["spec.unschedulable"],
    ..Kind::PLAIN
};

fn node_cells(node: &Value, _: Time) -> Vec<Value> {
    let readiness = match condition_status(node, "Ready") {
        "" => "Unknown",
        "True" => "Ready",
        _ => "NotReady",
    };
    let status =
        [readiness, if node["spec"]["unschedulable"] == true { ",SchedulingDisabled" } else { "" }].concat();
    let roles: Vec<_> =
        node.labels().entries().filter_map(|(key, _)| key.strip_prefix("node-role.kubernetes.io/")).collect();
    let address = |kind: &str| {
        let found = node["status"]["addresses"].items().iter().find(|address| address["type"] == kind);
        or_none(found.map_or("", |address| address["address"].text()))
    };
    let info = |field: &str| -> Value {
        Some(node["status"]["nodeInfo"][field].text())
            .filter(|text| !text.is_empty())
            .unwrap_or("<unknown>")
            .into()
    };
    vec![
        status.into(),
        or_none(&roles.join(",")),
        address("InternalIP"),
        address("ExternalIP"),
        info("osImage"),
        info("kernelVersion"),
        info("containerRuntimeVersion"),
    ]
}
