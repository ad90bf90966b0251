//! Deployment, ReplicaSet and StatefulSet.

use serde_json::Value;

use super::check::At;
use super::{Kind, WORKLOADS, claim, pod_spec};
use crate::kinds::fields::{count, fill, items_mut, join, or_none};
use crate::kinds::{Conventions, Generation, Write};
use api::selector::LabelSelector;
use api::{BadValue, ErrorType, Meta, names};
use text::json::ValueExt;

pub static REPLICA_SET: Kind = Kind {
    api_version: "apps/v1",
    kind: "ReplicaSet",
    plural: "replicasets",
    short_names: &["rs"],
    categories: &["all"],
    types: &WORKLOADS,
    conventions: Conventions { generation: Generation::Content, ..Kind::USUAL },
    default: |set| default_template(set.slot("spec")),
    validate: check_workload,
    columns: "Name, Desired:integer=spec.replicas, Current:integer=status.replicas, Ready:integer=status.readyReplicas, Age, \
              +Containers, +Images, +Selector",
    cells: |set, _| with_template(Vec::new(), &set["spec"]),
    selectable: &["status.replicas"],
    ..Kind::PLAIN
};

pub static DEPLOYMENT: Kind = Kind {
    kind: "Deployment",
    plural: "deployments",
    short_names: &["deploy"],
    conventions: Conventions { generation: Generation::ContentOrAnnotations, ..Kind::USUAL },
    default: |deployment| {
        let spec = deployment.slot("spec");
        default_template(spec);
        if spec["strategy"]["type"] == "RollingUpdate" {
            fill(spec.slot("strategy"), r#"{"rollingUpdate":{"maxSurge":"25%","maxUnavailable":"25%"}}"#);
        }
    },
    prepare: |deployment, write| {
        if let Some(old) = write.old.filter(|_| write.subresource == "status") {
            deployment.slot("metadata").copy_field("labels", &old["metadata"]);
        }
    },
    validate: validate_deployment,
    columns: "Name, Ready, Up-to-date:integer=status.updatedReplicas, Available:integer=status.availableReplicas, Age, \
              +Containers, +Images, +Selector",
    cells: |deployment, _| with_template(vec![ready(deployment)], &deployment["spec"]),
    selectable: &[],
    ..REPLICA_SET
};

pub static STATEFUL_SET: Kind = Kind {
    kind: "StatefulSet",
    plural: "statefulsets",
    short_names: &["sts"],
    name: names::dns1123_label,
    default: |set| {
        let spec = set.slot("spec");
        default_template(spec);
        if spec["updateStrategy"]["type"].is_null() {
            fill(spec.slot("updateStrategy"), r#"{"type":"RollingUpdate","rollingUpdate":{}}"#);
        }
        for claim in items_mut(spec, "volumeClaimTemplates") {
            fill(claim, r#"{"apiVersion":"v1","kind":"PersistentVolumeClaim"}"#);
        }
    },
    validate: validate_stateful_set,
    columns: "Name, Ready, Age, +Containers, +Images",
    cells: |set, _| with_template(vec![ready(set)], &set["spec"]),
    selectable: &[],
    ..REPLICA_SET
};

pub(super) fn default_template(spec: &mut Value) {
    pod_spec::default(spec.slot("template").slot("spec"));
}

/// What the three kinds share.
fn check_workload(workload: &At, write: &Write) {
    if write.subresource == "status" {
        return check_status(&workload.at("status"));
    }
    let (spec, selector) = (workload.at("spec"), workload.at("spec.selector"));
    let is_stateful = write.resource.kind == "StatefulSet";
    spec.not_negative(&["replicas", "minReadySeconds"]);
    if selector.required("") && selector.value.entries().next().is_none() {
        selector.invalid(&format!(
            "empty selector is invalid for {}",
            if is_stateful { "statefulset" } else { "deployment" }
        ));
    }
    check_selection(&spec);
    let claims: Vec<_> = spec.value["volumeClaimTemplates"].items().iter().map(Meta::name).collect();
    pod_spec::check_template(&spec.at("template"), &claims);
    spec.at("template.spec.restartPolicy").one_of(&["Always"]);
    if !is_stateful && write.old.is_some_and(|old| old["spec"]["selector"] != *selector.value) {
        selector.invalid_selector("field is immutable");
    }
    let deadline = spec.at("template.spec.activeDeadlineSeconds");
    if deadline.is_set() {
        let maker = if is_stateful { "StatefulSet" } else { "ReplicaSet" };
        deadline.forbidden(&format!("activeDeadlineSeconds in {maker} is not Supported"));
    }
    warn_of_pods(workload, &spec, write);
}

/// The warnings about the pods that `spec` makes. They come again when the workload's `spec` changes.
pub(super) fn warn_of_pods(workload: &At, spec: &At, write: &Write) {
    let problems = names::dns1123_label(workload.value.name());
    if write.old.is_none() && !problems.is_empty() {
        workload.at("metadata.name").warn_here(&format!(
            "this is used in Pod names and hostnames, which can result in surprising behavior; a DNS label is recommended: [{}]",
            problems.join(" ")
        ));
    }
    if write.old.is_none_or(|old| old["spec"] != workload.value["spec"]) {
        pod_spec::warn(&spec.at("template.spec"));
    }
}

/// Checks that the selector of `spec` finds the pods of its template.
pub(super) fn check_selection(spec: &At) {
    let (selector, labels) = (spec.at("selector"), spec.at("template.metadata.labels"));
    let finds = || selector.is_set() && LabelSelector::from_json(selector.value).matches(labels.value);
    if !selector.passes(&|| selector.label_selector()) {
        selector.invalid_selector("invalid label selector");
    } else if !finds() {
        labels.invalid("`selector` does not match template `labels`");
    }
}

fn check_status(status: &At) {
    let parts = ["updatedReplicas", "readyReplicas", "availableReplicas"];
    status.not_negative(&["replicas", "observedGeneration"]);
    status.not_negative(&parts);
    let exceeds = |part: &str, whole: &str| count(status.value, part) > count(status.value, whole);
    for part in parts.iter().filter(|part| exceeds(part, "replicas")) {
        status.at(part).invalid("cannot be greater than status.replicas");
    }
    if exceeds("availableReplicas", "readyReplicas") {
        status.at("availableReplicas").invalid("cannot be greater than readyReplicas");
    }
}

fn validate_deployment(deployment: &At, write: &Write) {
    check_workload(deployment, write);
    let (strategy, rolling) = (deployment.at("spec.strategy"), deployment.at("spec.strategy.rollingUpdate"));
    let is_zero = |field| rolling.value[field] == 0 || rolling.value[field] == "0%";
    match strategy.at("type").text() {
        "Recreate" if rolling.is_set() => {
            rolling.forbidden("may not be specified when strategy `type` is 'Recreate'")
        }
        "RollingUpdate" if is_zero("maxSurge") && is_zero("maxUnavailable") => {
            rolling.at("maxUnavailable").invalid("may not be 0 when `maxSurge` is 0");
        }
        "RollingUpdate" => check_rolling_update(&rolling),
        "Recreate" => {}
        _ => {
            strategy.error(
                ErrorType::NotSupported,
                internal_form(&strategy),
                r#"supported values: "Recreate", "RollingUpdate""#,
            );
        }
    }
    deployment.not_negative(&["spec.revisionHistoryLimit", "spec.progressDeadlineSeconds"]);
    let deadline = deployment.at("spec.progressDeadlineSeconds");
    if deadline.number() <= count(deployment.value, "spec.minReadySeconds") {
        deadline.invalid("must be greater than minReadySeconds");
    }
}

fn check_rolling_update(rolling: &At) {
    rolling.not_negative(&["maxUnavailable", "maxSurge"]);
    for name in ["maxUnavailable", "maxSurge"].into_iter().filter(|name| rolling.value[name].is_string()) {
        let amount = rolling.at(name);
        match amount.text().strip_suffix('%').and_then(|digits| digits.parse::<u64>().ok()) {
            Some(101..) if name == "maxUnavailable" => amount.invalid("must not be greater than 100%"),
            Some(_) => {}
            None => {
                let rule = "a valid percent string must be a numeric string followed by an ending '%'";
                amount.invalid(&names::regex_error(rule, "[0-9]+%", &["1%", "93%"]));
            }
        }
    }
}

/// A strategy of an unknown type, as the server's own struct prints.
fn internal_form(strategy: &At) -> BadValue {
    BadValue::Verbatim(format!(r#"{{"Type":{},"RollingUpdate":null}}"#, strategy.value["type"]))
}

fn validate_stateful_set(set: &At, write: &Write) {
    let spec = set.at("spec");
    if !matches!(spec.at("podManagementPolicy").text(), "OrderedReady" | "Parallel") {
        spec.at("podManagementPolicy").invalid("must be 'OrderedReady' or 'Parallel'");
    }
    let strategy = spec.at("updateStrategy");
    if !matches!(strategy.at("type").text(), "RollingUpdate" | "OnDelete") {
        strategy.error(ErrorType::Invalid, internal_form(&strategy), "must be 'RollingUpdate' or 'OnDelete'");
    }
    spec.at("serviceName").is_named_if_set(names::dns1123_label);
    check_workload(set, write);
    spec.at("volumeClaimTemplates").items().for_each(|claim| claim::check_spec(&claim.at("spec")));
    let fixed = ["selector", "volumeClaimTemplates", "serviceName", "podManagementPolicy"];
    if write.old.is_some_and(|old| fixed.iter().any(|field| old["spec"][field] != spec.value[field])) {
        spec.forbidden(
            "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', \
             'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden",
        );
    }
}

fn ready(workload: &Value) -> Value {
    format!("{}/{}", count(workload, "status.readyReplicas"), count(workload, "spec.replicas")).into()
}

/// Adds the cells for containers, images and selector.
pub(super) fn with_template(mut cells: Vec<Value>, spec: &Value) -> Vec<Value> {
    let containers = &spec["template"]["spec"]["containers"];
    cells.push(join(containers, "name").into());
    cells.push(join(containers, "image").into());
    cells.push(or_none(&LabelSelector::from_json(&spec["selector"]).to_string()));
    cells
}
