//! The kinds that keep a cluster's books: Namespace, Node, Event, ResourceQuota and Lease.

use serde_json::Value;

use super::check::{At, NEGATIVE};
use super::pod_spec::TAINT_EFFECTS;
use super::row::{condition, count, get, or_none, push};
use super::{CORE, Kind};
use crate::api::{ErrorType, Meta, names};
use crate::kinds::{Conventions, Scope, Write};
use crate::text::json::{self, ValueExt};
use crate::text::time::Time;

pub static NAMESPACE: Kind = Kind {
    kind: "Namespace",
    plural: "namespaces",
    short_names: &["ns"],
    scope: Scope::Cluster,
    types: &CORE,
    conventions: Conventions { returns_deleted_object: true, spec_finalizers: true, ..Kind::USUAL },
    name: names::dns1123_label,
    default: label_namespace,
    prepare: prepare_namespace,
    validate: validate_namespace,
    begin_deletion: |namespace| namespace.slot("status").set("phase", "Terminating"),
    columns: "Name, Status=status.phase, Age",
    selectable: &["status.phase"],
    ..Kind::PLAIN
};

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

pub static EVENT: Kind = Kind {
    kind: "Event",
    plural: "events",
    short_names: &["ev"],
    types: &CORE,
    conventions: Conventions { create_on_update: true, ..Kind::USUAL },
    name: names::path_segment,
    validate: validate_event,
    columns: "Last Seen, Type=type, Reason=reason, Object, +Subobject=involvedObject.fieldPath, +Source, Message, \
              +First Seen, +Count:integer, +Name",
    cells: event_cells,
    selectable: &[
        "involvedObject.kind",
        "involvedObject.namespace",
        "involvedObject.name",
        "involvedObject.uid",
        "involvedObject.apiVersion",
        "involvedObject.resourceVersion",
        "involvedObject.fieldPath",
        "reason",
        "reportingComponent",
        "source=source.component",
        "type",
    ],
    ..Kind::PLAIN
};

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

pub static LEASE: Kind = Kind {
    api_version: "coordination.k8s.io/v1",
    kind: "Lease",
    plural: "leases",
    types: &CORE,
    conventions: Conventions { create_on_update: true, unconditional_update: false, ..Kind::USUAL },
    validate: |lease, _| {
        let duration = lease.at("spec.leaseDurationSeconds");
        if duration.is_set() && duration.number() <= 0 {
            duration.invalid("must be greater than 0");
        }
        lease.not_negative(&["spec.leaseTransitions"]);
    },
    columns: "Name, Holder=spec.holderIdentity, Age",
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
        name.is_named(names::qualified_name);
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

fn node_cells(node: &Value, _: Time) -> Vec<Value> {
    let readiness = match condition(node, "Ready") {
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
    let info = |field: &str| {
        Some(node["status"]["nodeInfo"][field].text()).filter(|text| !text.is_empty()).unwrap_or("<unknown>")
    };
    let mut cells =
        vec![status.into(), or_none(&roles.join(",")), address("InternalIP"), address("ExternalIP")];
    cells.extend(["osImage", "kernelVersion", "containerRuntimeVersion"].map(|field| info(field).into()));
    cells
}

fn validate_event(event: &At, _: &Write) {
    let (subject, own) = (event.at("involvedObject.namespace"), event.value.namespace());
    let is_modern = event.at("eventTime").is_set();
    let fits = if subject.is_set() {
        is_modern || subject.text() == own
    } else {
        own == "default" || (is_modern && own == "kube-system")
    };
    if !fits {
        subject.error(ErrorType::Invalid, subject.text().into(), "does not match event.namespace");
    }
    for field in ["reportingComponent", "reportingInstance", "action", "reason"].iter().filter(|_| is_modern)
    {
        event.at(field).required("");
    }
}

fn event_cells(event: &Value, now: Time) -> Vec<Value> {
    let first = |paths: &[&str]| {
        paths.iter().map(|path| get(event, path).text()).find(|text| !text.is_empty()).unwrap_or_default()
    };
    let pair = |one: String, separator: &str, other: &str| {
        if other.is_empty() { one } else { one + separator + other }
    };
    let times =
        if event["series"].is_null() { count(event, "count").max(1) } else { count(event, "series.count") };
    vec![
        now.age_of(first(&["series.lastObservedTime", "lastTimestamp", "firstTimestamp", "eventTime"]))
            .into(),
        pair(first(&["involvedObject.kind"]).to_ascii_lowercase(), "/", first(&["involvedObject.name"]))
            .into(),
        pair(
            first(&["source.component", "reportingComponent"]).into(),
            ", ",
            first(&["source.host", "reportingInstance"]),
        )
        .into(),
        event["message"].text().trim().into(),
        now.age_of(first(&["firstTimestamp", "eventTime"])).into(),
        times.into(),
    ]
}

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
    let line = |(name, hard): (&String, &Value)| {
        format!("{name}: {}/{}", status["used"][name].as_str().unwrap_or("0"), hard.text())
    };
    let (limits, requests): (Vec<_>, Vec<_>) =
        status["hard"].entries().map(line).partition(|line| line.starts_with("limits."));
    vec![requests.join(", ").into(), limits.join(", ").into()]
}
