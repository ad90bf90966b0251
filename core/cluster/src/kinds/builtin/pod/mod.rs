//! Pod and PodTemplate. The other modules here serve every kind that has a pod template.
//!
//! Mirrors `k8s.io/kubernetes/pkg/registry/core/pod`: `podStrategy`; and `pkg/apis/core/validation`:
//! `ValidatePodCreate` and `ValidatePodUpdate`.

mod container;
pub mod defaults;
mod environment;
pub mod scheduling;
pub mod security;
pub mod spec;
pub mod volume;
pub mod warnings;

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::{Kind, Selectable, Subresources, resources};
use crate::admission::plugins;
use crate::kinds::fields::{condition_status, count, items_mut, join, or_none, pairs, push};
use crate::kinds::parts::condition;
use crate::kinds::{Conventions, Write};
use api::Meta;
pub use container::PROBES;
use scheduling::{PREFERRED, REQUIRED};
use text::json::{ValueExt, object};
use text::time::Time;

pub const CONTAINER_LISTS: [&str; 2] = ["containers", "initContainers"];
/// In the order in which Kubernetes visits them.
pub const ALL_CONTAINER_LISTS: [&str; 3] = ["initContainers", "containers", "ephemeralContainers"];

pub static POD: Kind = Kind {
    kind: "Pod",
    plural: "pods",
    short_names: &["po"],
    categories: &["all"],
    subresources: Subresources::Status,
    conventions: Conventions { returns_deleted_object: true, ..Kind::WITH_GENERATION },
    default: defaults::default_pod,
    admit: plugins::admit_pod,
    prepare,
    validate,
    columns: &[
        NAME,
        Column::computed("Ready", ready_cell),
        Column::computed("Status", status_cell),
        Column::computed("Restarts", restarts_cell),
        AGE,
        Column::text_or("IP", "status.podIP", "<none>").wide(),
        Column::text_or("Node", "spec.nodeName", "<none>").wide(),
        Column::text_or("Nominated Node", "status.nominatedNodeName", "<none>").wide(),
        Column::computed("Readiness Gates", gates_cell).wide(),
    ],
    selectable: &[
        Selectable::field("spec.nodeName"),
        Selectable::field("spec.restartPolicy"),
        Selectable::field("spec.schedulerName"),
        Selectable::field("spec.serviceAccountName"),
        Selectable::field("spec.hostNetwork"),
        Selectable::field("status.phase"),
        Selectable::field("status.podIP"),
        Selectable::field("status.nominatedNodeName"),
    ],
    ..Kind::PLAIN
};

pub static POD_TEMPLATE: Kind = Kind {
    kind: "PodTemplate",
    plural: "podtemplates",
    conventions: POD.conventions,
    default: |holder| defaults::default_spec(holder.slot("template").slot("spec")),
    prepare: |holder, write| {
        defaults::drop_disabled_fields(holder.slot("template").slot("spec"), write.release)
    },
    validate: |holder, _| {
        spec::check_template(&holder.at("template"));
        warnings::warn(&holder.at("template"));
    },
    columns: &[
        NAME,
        Column::computed("Containers", |holder, _| {
            join(&holder["template"]["spec"]["containers"], "name").into()
        }),
        Column::computed("Images", |holder, _| {
            join(&holder["template"]["spec"]["containers"], "image").into()
        }),
        Column::computed("Pod Labels", |holder, _| pairs(holder["template"].labels(), ",").into()),
    ],
    ..Kind::PLAIN
};

fn containers<'a>(spec: &At<'a>) -> impl Iterator<Item = At<'a>> + use<'a> {
    spec.present(&ALL_CONTAINER_LISTS).into_iter().flat_map(|list| list.items())
}

fn prepare(pod: &mut Value, write: &Write) {
    defaults::drop_disabled_fields(pod.slot("spec"), write.release);
    if let Some(old) = write.old {
        // The Priority plugin lets an update leave out what it has set.
        for field in ["priority", "preemptionPolicy"] {
            if pod["spec"][field].is_null() {
                pod.slot("spec").copy_field(field, &old["spec"]);
            }
        }
        if pod["status"]["qosClass"].is_null() {
            pod.slot("status").copy_field("qosClass", &old["status"]);
        }
        return;
    }
    let mut status =
        object([("phase", "Pending".into()), ("qosClass", quality_of_service(&pod["spec"]).into())]);
    if !pod["spec"]["schedulingGates"].is_null() {
        let message = "Scheduling is blocked due to non-empty scheduling gates";
        let mut gated = condition("PodScheduled", "False", "SchedulingGated", message);
        gated.set("lastTransitionTime", write.now.to_string());
        push(&mut status, "conditions", gated);
    }
    pod.set("status", status);
    let metadata = pod["metadata"].clone();
    select_by_own_labels(pod.slot("spec"), &metadata["labels"]);
    copy_app_armor_annotations(pod.slot("spec"), &metadata["annotations"]);
}

/// Turns each term's `matchLabelKeys` and `mismatchLabelKeys` into requirements of its selector.
fn select_by_own_labels(spec: &mut Value, labels: &Value) {
    let extend = |term: &mut Value| {
        for (field, operator) in [("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn")] {
            for key in term[field].clone().texts() {
                if let (Some(selector), Some(value)) = (term.get_mut("labelSelector"), labels.get(key)) {
                    let values = vec![value.clone()].into();
                    let requirement =
                        object([("key", key.into()), ("operator", operator.into()), ("values", values)]);
                    push(selector, "matchExpressions", requirement);
                }
            }
        }
    };
    for affinity in ["podAffinity", "podAntiAffinity"] {
        for term in items_mut(spec, &format!("affinity.{affinity}.{REQUIRED}")) {
            extend(term);
        }
        for weighted in items_mut(spec, &format!("affinity.{affinity}.{PREFERRED}")) {
            extend(weighted.slot("podAffinityTerm"));
        }
    }
    for constraint in items_mut(spec, "topologySpreadConstraints") {
        extend(constraint);
    }
}

fn copy_app_armor_annotations(spec: &mut Value, annotations: &Value) {
    let of_pod = spec["securityContext"]["appArmorProfile"].clone();
    for list in CONTAINER_LISTS {
        for container in items_mut(spec, list) {
            let key = [security::APP_ARMOR_PREFIX, container["name"].text()].concat();
            if let Some(profile) = security::app_armor_profile(annotations[&key].text())
                && profile != of_pod
                && container["securityContext"]["appArmorProfile"].is_null()
            {
                container.slot("securityContext").set("appArmorProfile", profile);
            }
        }
    }
}

fn quality_of_service(spec: &Value) -> &'static str {
    let holders: Vec<&Value> = match spec["resources"].entries().next() {
        Some(_) => vec![spec],
        None => CONTAINER_LISTS.iter().flat_map(|list| spec[list].items()).collect(),
    };
    let (mut has_any, mut is_guaranteed) = (false, true);
    for holder in holders {
        for name in ["cpu", "memory"] {
            let request = resources::quantity(&holder["resources"]["requests"][name]);
            let limit = resources::quantity(&holder["resources"]["limits"][name]);
            has_any |= request.sign() > 0 || limit.sign() > 0;
            is_guaranteed &= limit.sign() > 0 && request == limit;
        }
    }
    match (has_any, is_guaranteed) {
        (false, _) => "BestEffort",
        (true, true) => "Guaranteed",
        (true, false) => "Burstable",
    }
}

fn validate(pod: &At, write: &Write) {
    let spec = pod.at("spec");
    if write.subresource == "status" {
        return;
    }
    security::check_annotations(&pod.at("metadata.annotations"), &spec);
    spec::check(&spec);
    for image in containers(&spec).map(|container| container.at("image")) {
        if image.text() != image.text().trim() {
            image.invalid("must not have leading or trailing whitespace");
        }
    }
    if let Some(old) = write.old {
        return check_update(&spec, &old["spec"]);
    }
    if let Some(containers) = spec.get("ephemeralContainers") {
        containers.forbidden("cannot be set on create");
    }
    if let (Some(node), Some(_)) = (spec.get("nodeName"), spec.get("schedulingGates")) {
        node.forbidden("cannot be set until all schedulingGates have been cleared");
    }
    warnings::warn(pod);
}

fn check_update(spec: &At, old: &Value) {
    // The new spec, with the old values of what may change.
    let mut rest = spec.value.clone();
    for list in CONTAINER_LISTS {
        let before = old[list].items();
        if before.len() != rest[list].items().len() {
            return spec.at(list).forbidden("pod updates may not add or remove containers");
        }
        for (container, before) in items_mut(&mut rest, list).iter_mut().zip(before) {
            container.copy_field("image", before);
        }
    }
    let deadline = spec.at("activeDeadlineSeconds");
    match old["activeDeadlineSeconds"].as_i64() {
        Some(_) if !deadline.is_set() => {
            deadline.invalid("must not update from a positive integer to nil value")
        }
        Some(before) if deadline.number() > before => {
            return deadline.invalid("must be less than or equal to previous value");
        }
        _ => {}
    }
    let is_kept = |before: &Value| {
        let is_same = |now: &Value| {
            ["key", "operator", "value", "effect"].iter().all(|field| now[field] == before[field])
        };
        spec.value["tolerations"].items().iter().any(is_same)
    };
    if !old["tolerations"].items().iter().all(is_kept) {
        spec.at("tolerations")
            .forbidden("existing toleration can not be modified except its tolerationSeconds");
    }
    for gate in
        spec.at("schedulingGates").items().filter(|gate| !old["schedulingGates"].items().contains(gate.value))
    {
        let name = gate.at("name");
        name.forbidden(&format!("only deletion is allowed, but found new scheduling gate '{}'", name.text()));
    }

    let mut mutable = vec!["activeDeadlineSeconds", "tolerations", "schedulingGates"];
    if !old["schedulingGates"].is_null() {
        mutable.extend(["nodeSelector", "affinity"]);
    }
    // The simulated scheduler sets the node by an update.
    if old["nodeName"].is_null() {
        mutable.push("nodeName");
    }
    for field in mutable {
        rest.copy_field(field, old);
    }
    if rest != *old {
        spec.forbidden_change(
            "pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,\
             `spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),\
             `spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)",
            "PodSpec",
            old,
            &rest,
        );
    }
}

fn ready_cell(pod: &Value, _: Time) -> Value {
    let (spec, status) = (&pod["spec"], &pod["status"]);
    let sidecars =
        spec["initContainers"].items().iter().filter(|container| container["restartPolicy"] == "Always");
    let lasting: Vec<_> =
        spec["containers"].items().iter().chain(sidecars).map(|container| &container["name"]).collect();
    let statuses = status["containerStatuses"].items().iter().chain(status["initContainerStatuses"].items());
    let ready =
        statuses.filter(|status| status["ready"] == true && lasting.contains(&&status["name"])).count();
    format!("{ready}/{}", lasting.len()).into()
}

fn status_cell(pod: &Value, _: Time) -> Value {
    let status = &pod["status"];
    if pod.is_terminating() && !matches!(status["phase"].text(), "Succeeded" | "Failed") {
        return "Terminating".into();
    }
    let states =
        status["containerStatuses"].items().iter().flat_map(|container| container["state"].entries());
    let gated =
        status["conditions"].items().iter().filter(|condition| condition["reason"] == "SchedulingGated");
    let reason =
        states.map(|(_, state)| state).chain(gated).chain([status]).find_map(|part| part["reason"].as_str());
    reason.unwrap_or(status["phase"].text()).into()
}

fn restarts_cell(pod: &Value, _: Time) -> Value {
    let restarts =
        pod["status"]["containerStatuses"].items().iter().map(|container| count(container, "restartCount"));
    restarts.fold(0, i64::saturating_add).to_string().into()
}

fn gates_cell(pod: &Value, _: Time) -> Value {
    match pod["spec"]["readinessGates"].items() {
        [] => or_none(""),
        gates => {
            let open =
                gates.iter().filter(|gate| condition_status(pod, gate["conditionType"].text()) == "True");
            format!("{}/{}", open.count(), gates.len()).into()
        }
    }
}
