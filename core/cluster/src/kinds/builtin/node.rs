//! Node and RuntimeClass.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidateNode`; and `node/validation`: `ValidateRuntimeClass`.

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::pod::scheduling::{TAINT_EFFECTS, check_tolerations};
use super::{Kind, Selectable, Subresources, resources};
use crate::kinds::fields::{condition_status, or_none, push};
use crate::kinds::{Conventions, Scope, Write, types};
use crate::server::Plugin;
use api::{Meta, names};
use text::json::{self, ValueExt};
use text::time::Time;

pub static NODE: Kind = Kind {
    kind: "Node",
    plural: "nodes",
    conventions: Conventions { creates_with_status: true, ..Kind::USUAL },
    short_names: &["no"],
    scope: Scope::Cluster,
    default: |node| {
        if node["status"]["allocatable"].is_null() {
            let capacity = node["status"]["capacity"].clone();
            node.slot("status").set("allocatable", capacity);
        }
    },
    admit: |node, write| {
        let taint = json::parse(r#"{"key":"node.kubernetes.io/not-ready","effect":"NoSchedule"}"#)
            .unwrap_or_default();
        if write.settings.runs(Plugin::TaintNodesByCondition)
            && !node["spec"]["taints"].items().contains(&taint)
        {
            push(node.slot("spec"), "taints", taint);
        }
        Ok(())
    },
    subresources: Subresources::Status,
    validate: validate_node,
    columns: &[
        NAME,
        Column::computed("Status", status_cell),
        Column::computed("Roles", roles_cell),
        AGE,
        Column::text("Version", "status.nodeInfo.kubeletVersion"),
        Column::computed("Internal-IP", |node, _| address(node, "InternalIP")).wide(),
        Column::computed("External-IP", |node, _| address(node, "ExternalIP")).wide(),
        Column::text_or("OS-Image", "status.nodeInfo.osImage", "<unknown>").wide(),
        Column::text_or("Kernel-Version", "status.nodeInfo.kernelVersion", "<unknown>").wide(),
        Column::text_or("Container-Runtime", "status.nodeInfo.containerRuntimeVersion", "<unknown>").wide(),
    ],
    selectable: &[Selectable::field("spec.unschedulable")],
    ..Kind::PLAIN
};

pub static RUNTIME_CLASS: Kind = Kind {
    api_version: "node.k8s.io/v1",
    kind: "RuntimeClass",
    plural: "runtimeclasses",
    scope: Scope::Cluster,
    types: &types::NODE,
    conventions: Conventions { create_on_update: true, unconditional_update: false, ..Kind::USUAL },
    validate: |class, write| {
        if !write.release.has_reworded_built_in_errors() || class.at("handler").required("") {
            class.at("handler").is_named(names::dns1123_label);
        }
        if let Some(old) = write.old {
            class.at("handler").unchanged_by_marker(&old["handler"]);
        }
        let overhead = class.at("overhead.podFixed").moved_to(class, "overhead.limits");
        resources::check_amounts(&overhead, resources::container_name);
        let scheduling = class.at("scheduling");
        scheduling.labels("nodeSelector", &scheduling.value["nodeSelector"]);
        check_tolerations(&scheduling.at("tolerations"));
    },
    columns: &[NAME, Column::text("Handler", "handler"), AGE],
    ..Kind::PLAIN
};

fn validate_node(node: &At, _: &Write) {
    for taint in node.at("spec.taints").moved_to(node, "metadata.taints").items() {
        taint.at("key").is_qualified_name();
        taint.at("value").is_label_value();
        taint.at("effect").requires_one_of(&TAINT_EFFECTS);
    }
}

fn status_cell(node: &Value, _: Time) -> Value {
    let readiness = match condition_status(node, "Ready") {
        "" => "Unknown",
        "True" => "Ready",
        _ => "NotReady",
    };
    [readiness, if node["spec"]["unschedulable"] == true { ",SchedulingDisabled" } else { "" }]
        .concat()
        .into()
}

fn roles_cell(node: &Value, _: Time) -> Value {
    let roles = node.labels().entries().filter_map(|(key, _)| key.strip_prefix("node-role.kubernetes.io/"));
    or_none(&roles.collect::<Vec<_>>().join(","))
}

fn address(node: &Value, kind: &str) -> Value {
    let found = node["status"]["addresses"].items().iter().find(|address| address["type"] == kind);
    or_none(found.map_or("", |address| address["address"].text()))
}
