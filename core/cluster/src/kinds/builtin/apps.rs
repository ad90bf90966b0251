//! The kinds that keep pods running: Deployment, ReplicaSet, StatefulSet, DaemonSet and ReplicationController.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/apps/validation`, and `ValidateReplicationController` of `core/validation`.

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::pod::{self, defaults};
use super::{Kind, Selectable, Subresources, claim, forms};
use crate::kinds::fields::{count, fill, items_mut, join, or_none, pairs};
use crate::kinds::types::{APPS, CORE};
use crate::kinds::{Conventions, Generation, Write};
use api::selector::LabelSelector;
use api::{Meta, Release, names};
use text::json::{ValueExt, object};
use text::time::Time;

const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";

pub(super) const CONTAINERS: Column =
    Column::computed("Containers", |workload, _| join(containers(workload), "name").into()).wide();
pub(super) const IMAGES: Column =
    Column::computed("Images", |workload, _| join(containers(workload), "image").into()).wide();
pub(super) const SELECTOR: Column = Column::computed("Selector", |workload, _| {
    or_none(&LabelSelector::from_json(&pod_maker(workload)["selector"]).to_string())
})
.wide();
const DESIRED: Column = Column::integer("Desired", "spec.replicas");
const CURRENT: Column = Column::integer("Current", "status.replicas");
const READY: Column = Column::integer("Ready", "status.readyReplicas");

pub static REPLICA_SET: Kind = Kind {
    api_version: "apps/v1",
    kind: "ReplicaSet",
    plural: "replicasets",
    short_names: &["rs"],
    categories: &["all"],
    types: &APPS,
    subresources: Subresources::StatusAndScale,
    conventions: Kind::WITH_GENERATION,
    default: |set| default_template(set.slot("spec")),
    prepare: |set, write| prepare_template(set.slot("spec"), write.release),
    validate: validate_replica_set,
    columns: &[NAME, DESIRED, CURRENT, READY, AGE, CONTAINERS, IMAGES, SELECTOR],
    selectable: &[Selectable::field("status.replicas")],
    ..Kind::PLAIN
};

pub static REPLICATION_CONTROLLER: Kind = Kind {
    api_version: "v1",
    kind: "ReplicationController",
    plural: "replicationcontrollers",
    short_names: &["rc"],
    types: &CORE,
    default: default_replication_controller,
    validate: validate_replication_controller,
    columns: &[
        NAME,
        DESIRED,
        CURRENT,
        READY,
        AGE,
        CONTAINERS,
        IMAGES,
        Column::computed("Selector", |controller, _| pairs(&controller["spec"]["selector"], ",").into())
            .wide(),
    ],
    ..REPLICA_SET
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
        prepare_template(deployment.slot("spec"), write.release);
        if let Some(old) = write.old.filter(|_| write.subresource == "status") {
            deployment.slot("metadata").copy_field("labels", &old["metadata"]);
        }
    },
    validate: validate_deployment,
    columns: &[
        NAME,
        Column::computed("Ready", ready_cell),
        Column::integer("Up-to-date", "status.updatedReplicas"),
        Column::integer("Available", "status.availableReplicas"),
        AGE,
        CONTAINERS,
        IMAGES,
        SELECTOR,
    ],
    selectable: &[],
    ..REPLICA_SET
};

pub static STATEFUL_SET: Kind = Kind {
    kind: "StatefulSet",
    plural: "statefulsets",
    short_names: &["sts"],
    name: names::dns1123_label,
    default: default_stateful_set,
    revise: |kind, release| {
        if release.has_stateful_set_max_unavailable() {
            kind.default = |set| {
                default_stateful_set(set);
                let strategy = set.slot("spec").slot("updateStrategy");
                if strategy["type"] == "RollingUpdate" && !strategy["rollingUpdate"].is_null() {
                    fill(strategy, r#"{"rollingUpdate":{"maxUnavailable":1}}"#);
                }
            };
        }
    },
    prepare: |set, write| {
        let spec = set.slot("spec");
        prepare_template(spec, write.release);
        if !write.release.has_stateful_set_max_unavailable() {
            spec.slot("updateStrategy").slot("rollingUpdate").remove("maxUnavailable");
        }
    },
    validate: validate_stateful_set,
    columns: &[NAME, Column::computed("Ready", ready_cell), AGE, CONTAINERS, IMAGES],
    selectable: &[],
    ..REPLICA_SET
};

pub static DAEMON_SET: Kind = Kind {
    kind: "DaemonSet",
    plural: "daemonsets",
    short_names: &["ds"],
    subresources: Subresources::Status,
    default: |set| {
        let spec = set.slot("spec");
        default_template(spec);
        if spec["updateStrategy"]["type"] == "RollingUpdate" {
            fill(spec.slot("updateStrategy"), r#"{"rollingUpdate":{"maxSurge":0,"maxUnavailable":1}}"#);
        }
    },
    prepare: prepare_daemon_set,
    validate: validate_daemon_set,
    columns: &[
        NAME,
        Column::integer("Desired", "status.desiredNumberScheduled"),
        Column::integer("Current", "status.currentNumberScheduled"),
        Column::integer("Ready", "status.numberReady"),
        Column::integer("Up-to-date", "status.updatedNumberScheduled"),
        Column::integer("Available", "status.numberAvailable"),
        Column::computed("Node Selector", |set, _| {
            pairs(&set["spec"]["template"]["spec"]["nodeSelector"], ",").into()
        }),
        AGE,
        CONTAINERS,
        IMAGES,
        SELECTOR,
    ],
    selectable: &[],
    ..REPLICA_SET
};

pub(super) fn default_template(spec: &mut Value) {
    if let Some(template) = spec.get_mut("template") {
        defaults::default_spec(template.slot("spec"));
    }
}

pub(super) fn prepare_template(spec: &mut Value, release: Release) {
    if let Some(template) = spec.get_mut("template") {
        defaults::drop_disabled_fields(template.slot("spec"), release);
    }
}

fn default_stateful_set(set: &mut Value) {
    let spec = set.slot("spec");
    default_template(spec);
    if spec["updateStrategy"]["type"].is_null() {
        fill(spec.slot("updateStrategy"), r#"{"type":"RollingUpdate","rollingUpdate":{}}"#);
    }
    for claim in items_mut(spec, "volumeClaimTemplates") {
        claim.set("apiVersion", "v1");
        claim.set("kind", "PersistentVolumeClaim");
        claim::default(claim);
    }
}

fn default_replication_controller(controller: &mut Value) {
    default_template(controller.slot("spec"));
    let labels = controller["spec"]["template"].labels().clone();
    if controller["spec"]["selector"].is_null() {
        controller.slot("spec").set("selector", labels.clone());
    }
    if controller.labels().is_null() {
        controller.set_meta("labels", labels);
    }
}

/// An annotation counts the changes of the template.
fn prepare_daemon_set(set: &mut Value, write: &Write) {
    prepare_template(set.slot("spec"), write.release);
    let counted = write.old.unwrap_or(set).meta("annotations")[TEMPLATE_GENERATION].text();
    let is_changed = write.old.is_some_and(|old| old["spec"]["template"] != set["spec"]["template"]);
    let generation = counted.parse::<i64>().unwrap_or(1).max(1).saturating_add(is_changed.into());
    set.slot("metadata").slot("annotations").set(TEMPLATE_GENERATION, generation.to_string());
}

/// `maker` is the kind as the messages name it.
fn check_lasting_pods(spec: &At, maker: &str) {
    spec.at("template.spec.restartPolicy").one_of(&["Always"]);
    if let Some(deadline) = spec.get("template.spec.activeDeadlineSeconds") {
        deadline.forbidden(&format!("activeDeadlineSeconds in {maker} is not Supported"));
    }
}

/// Returns whether the selector can be read. If so, checks that it finds the pods of the template.
pub(super) fn check_selection(spec: &At) -> bool {
    let selector = spec.at("selector");
    let labels = spec.at("template.metadata.labels");
    let is_readable = selector.passes(&|| selector.label_selector());
    if is_readable && !(selector.is_set() && LabelSelector::from_json(selector.value).matches(labels.value)) {
        labels.invalid("`selector` does not match template `labels`");
    }
    is_readable
}

fn check_selects_something(selector: &At, noun: &str) {
    if selector.is_set() && selector.value.entries().next().is_none() {
        selector.invalid(&format!("empty selector is invalid for {noun}"));
    }
}

fn check_selector_is_kept(selector: &At, write: &Write) {
    if write.old.is_some_and(|old| old["spec"]["selector"] != *selector.value) {
        selector.invalid_selector("field is immutable");
    }
}

/// The warnings about the pods that `spec` makes. They come again when the workload's `spec` changes.
pub(super) fn warn_of_pods(workload: &At, spec: &At, write: &Write) {
    let problems = names::dns1123_label(workload.value.name());
    if write.old.is_none() && !problems.is_empty() && write.resource.kind != DAEMON_SET.kind {
        workload.at("metadata.name").warn_here(&format!(
            "this is used in Pod names and hostnames, which can result in surprising behavior; a DNS label is recommended: [{}]",
            problems.join(" ")
        ));
    }
    if write.old.is_none_or(|old| old["spec"] != workload.value["spec"]) {
        pod::warnings::warn(&spec.at("template"));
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

fn validate_replica_set(set: &At, write: &Write) {
    if write.subresource == "status" {
        return check_status(&set.at("status"));
    }
    let (spec, selector) = (set.at("spec"), set.at("spec.selector"));
    spec.not_negative(&["replicas", "minReadySeconds"]);
    selector.required("");
    check_selects_something(&selector, "deployment");
    if check_selection(&spec) {
        pod::spec::check_template(&spec.at("template"));
        check_lasting_pods(&spec, "ReplicaSet");
    } else {
        selector.invalid_selector("invalid label selector");
    }
    check_selector_is_kept(&selector, write);
    warn_of_pods(set, &spec, write);
}

fn validate_replication_controller(controller: &At, write: &Write) {
    if write.subresource == "status" {
        return check_status(&controller.at("status"));
    }
    let spec = controller.at("spec");
    spec.not_negative(&["minReadySeconds", "replicas"]);
    spec.require(&["selector", "template"]);
    let Some(template) = spec.get("template") else { return };
    let labels = template.at("metadata.labels");
    if spec.value["selector"].entries().any(|(key, value)| labels.value[key] != *value) {
        labels.invalid("`selector` does not match template `labels`");
    }
    pod::spec::check_template(&template);
    check_lasting_pods(&spec, "ReplicationController");
    warn_of_pods(controller, &spec, write);
}

fn validate_deployment(deployment: &At, write: &Write) {
    validate_replica_set(deployment, write);
    let strategy = deployment.at("spec.strategy");
    let rolling = deployment.at("spec.strategy.rollingUpdate");
    match strategy.at("type").text() {
        "Recreate" if rolling.is_set() => {
            rolling.forbidden("may not be specified when strategy `type` is 'Recreate'")
        }
        "Recreate" => {}
        "RollingUpdate" => {
            let unavailable = rolling.at("maxUnavailable");
            let surge = rolling.at("maxSurge");
            forms::check_share(&unavailable);
            forms::check_count_or_percentage(&surge);
            if forms::is_zero_share(&unavailable) && forms::is_zero_share(&surge) {
                unavailable.invalid("may not be 0 when `maxSurge` is 0");
            }
        }
        _ => strategy
            .not_supported(strategy.internal(APPS.get("DeploymentStrategy")), &["Recreate", "RollingUpdate"]),
    }
    deployment.not_negative(&["spec.revisionHistoryLimit", "spec.progressDeadlineSeconds"]);
    let deadline = deployment.at("spec.progressDeadlineSeconds");
    if deadline.number() <= count(deployment.value, "spec.minReadySeconds") {
        deadline.invalid("must be greater than minReadySeconds");
    }
}

fn validate_daemon_set(set: &At, write: &Write) {
    if write.subresource == "status" {
        let counts =
            ["currentNumberScheduled", "numberMisscheduled", "desiredNumberScheduled", "numberReady"];
        return set.at("status").not_negative(&counts);
    }
    let spec = set.at("spec");
    check_selector_is_kept(&spec.at("selector"), write);
    check_selection(&spec);
    check_selects_something(&spec.at("selector"), "daemonset");
    pod::spec::check_template(&spec.at("template"));
    check_lasting_pods(&spec, "DaemonSet");
    spec.not_negative(&["minReadySeconds", "revisionHistoryLimit"]);
    let strategy = spec.at("updateStrategy");
    match strategy.at("type").text() {
        "OnDelete" => {}
        "RollingUpdate" => {
            let unavailable = strategy.at("rollingUpdate.maxUnavailable");
            let surge = strategy.at("rollingUpdate.maxSurge");
            forms::check_share(&unavailable);
            forms::check_share(&surge);
            match (forms::is_zero_share(&unavailable), forms::is_zero_share(&surge)) {
                (false, false) => surge.invalid("may not be set when maxUnavailable is non-zero"),
                (true, true) => unavailable.missing("cannot be 0 when maxSurge is 0"),
                _ => {}
            }
        }
        _ => strategy.not_supported(
            strategy.internal(APPS.get("DaemonSetUpdateStrategy")),
            &["RollingUpdate", "OnDelete"],
        ),
    }
    warn_of_pods(set, &spec, write);
}

fn validate_stateful_set(set: &At, write: &Write) {
    if write.subresource == "status" {
        return check_status(&set.at("status"));
    }
    let (spec, selector) = (set.at("spec"), set.at("spec.selector"));
    if !matches!(spec.at("podManagementPolicy").text(), "OrderedReady" | "Parallel") {
        spec.at("podManagementPolicy").invalid("must be 'OrderedReady' or 'Parallel'");
    }
    let strategy = spec.at("updateStrategy");
    match (strategy.at("type").text(), strategy.get("rollingUpdate")) {
        ("OnDelete", Some(rolling)) => rolling.invalid_struct(
            APPS.get("RollingUpdateStatefulSetStrategy"),
            "only allowed for updateStrategy 'RollingUpdate'",
        ),
        ("OnDelete" | "RollingUpdate", _) => {
            strategy.not_negative(&["rollingUpdate.partition"]);
            if let Some(unavailable) = strategy.get("rollingUpdate.maxUnavailable") {
                forms::check_share(&unavailable);
                if forms::is_zero_share(&unavailable) {
                    unavailable.invalid("cannot be 0");
                }
            }
        }
        _ => strategy
            .invalid_struct(APPS.get("StatefulSetUpdateStrategy"), "must be 'RollingUpdate' or 'OnDelete'"),
    }
    for policy in spec.at("persistentVolumeClaimRetentionPolicy").present(&["whenDeleted", "whenScaled"]) {
        policy.one_of(&["Retain", "Delete"]);
    }
    spec.not_negative(&["replicas", "minReadySeconds", "ordinals.start"]);
    if write.old.is_none() {
        for claim in spec.at("volumeClaimTemplates").items() {
            claim::check_spec(&claim.at("spec"));
        }
        spec.at("serviceName").is_named_if_set(names::dns1123_label);
    }
    selector.required("");
    check_selects_something(&selector, "statefulset");
    if check_selection(&spec) {
        let template = as_the_controller_fills_it(spec.value);
        let template = spec.at("template").showing(&template);
        pod::spec::check_template(&template);
        // Kubernetes reports these errors twice.
        pod::spec::check_template_metadata(&template);
    } else {
        selector.invalid_selector("");
    }
    check_lasting_pods(&spec, "StatefulSet");
    let fixed = ["selector", "volumeClaimTemplates", "serviceName", "podManagementPolicy"];
    let changed: Vec<&str> = fixed
        .into_iter()
        .filter(|field| write.old.is_some_and(|old| old["spec"][field] != spec.value[field]))
        .collect();
    if write.release.validates_declaratively() {
        for field in changed {
            match field {
                "selector" => selector.invalid_selector("field is immutable"),
                _ => spec.at(field).invalid("field is immutable"),
            }
        }
    } else if !changed.is_empty() {
        spec.forbidden(
            "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', \
             'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden",
        );
    }
    warn_of_pods(set, &spec, write);
}

/// A StatefulSet's template, with a volume for each claim, and without the names that each pod gets anew.
fn as_the_controller_fills_it(spec: &Value) -> Value {
    let mut claims: Vec<_> = spec["volumeClaimTemplates"].items().iter().map(Meta::name).collect();
    claims.sort_unstable();
    claims.dedup();
    let of_claim = |name: &&str| {
        object([("name", (*name).into()), ("persistentVolumeClaim", object([("claimName", (*name).into())]))])
    };
    let mut template = spec["template"].clone();
    let pod = template.slot("spec");
    let own = pod["volumes"].items().iter().filter(|volume| !claims.contains(&volume["name"].text()));
    let volumes: Value = claims.iter().map(of_claim).chain(own.cloned()).collect();
    pod.set("volumes", volumes);
    pod.remove("hostname");
    pod.remove("subdomain");
    template
}

fn ready_cell(workload: &Value, _: Time) -> Value {
    format!("{}/{}", count(workload, "status.readyReplicas"), count(workload, "spec.replicas")).into()
}

/// The `spec` that has the pod template: for a CronJob, that of its Jobs.
pub fn pod_maker(workload: &Value) -> &Value {
    let spec = &workload["spec"];
    spec.get("jobTemplate").map_or(spec, |job| &job["spec"])
}

fn containers(workload: &Value) -> &Value {
    &pod_maker(workload)["template"]["spec"]["containers"]
}
