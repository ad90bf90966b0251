//! Deployments, ReplicaSets and StatefulSets get their pods.
//!
//! Mirrors the outcome of `syncDeployment` and `syncReplicaSet`, in `deployment` and `replicaset` of
//! `k8s.io/kubernetes/pkg/controller`.

use std::sync::Arc;

use serde_json::Value;

use super::{CLAIMS, MAX_PODS, Pass, amount, condition, has_finished, revisions, set_in_spec};
use crate::kinds::digest::suffix;
use crate::kinds::fields::{condition_status, push};
use crate::kinds::parts::set_condition;
use api::{Meta, Status};
use text::json::{self, ValueExt, object};

const TEMPLATE_HASH: &str = "pod-template-hash";
const REVISION: &str = "controller-revision-hash";

/// Keeps a ReplicaSet for each template. The old ones shrink as the pods of the new one become ready.
pub fn deployment(pass: &mut Pass) -> Result<(), Status> {
    let spec = &pass.object["spec"];
    let wanted = amount(spec, "replicas");
    let hash = template_hash(spec);
    let name = [pass.object.name(), &hash].join("-");
    let mut old = pass.owned("replicasets");
    let current = old.iter().position(|set| set.name() == name).map(|at| old.remove(at));
    let total =
        |sets: &[Arc<Value>], field| sets.iter().map(|set| amount(&set["status"], field)).sum::<usize>();
    let updated = total(current.as_slice(), "replicas");
    let updated_ready = total(current.as_slice(), "readyReplicas");

    old.sort_by_key(|set| revisions::number(set));
    if spec["paused"] != true {
        let mut still_needed =
            if spec["strategy"]["type"] == "Recreate" { 0 } else { wanted.saturating_sub(updated_ready) };
        for (age, set) in old.iter().rev().enumerate() {
            let size = amount(&set["spec"], "replicas").min(still_needed);
            still_needed -= size;
            if size == 0 && age >= amount(spec, "revisionHistoryLimit") {
                pass.delete("replicasets", set)?;
            } else {
                resize(pass, set, size)?;
            }
        }
        let annotations = revisions::annotations(pass.object, current.as_deref(), &old);
        match &current {
            Some(set) => {
                revisions::annotate(pass, set, &annotations)?;
                resize(pass, set, wanted)?;
            }
            None => {
                let mut set = replica_set_for(pass, &name, &hash);
                set.set_meta("annotations", annotations);
                pass.create("replicasets", &set)?;
            }
        }
    }

    let pods = updated + total(&old, "replicas");
    let ready = updated_ready + total(&old, "readyReplicas");
    let mut status = counts(
        pass,
        pods,
        ready,
        &[("updatedReplicas", updated), ("unavailableReplicas", wanted.saturating_sub(ready))],
    );
    let available = if ready >= wanted - wanted / 4 {
        condition("Available", "True", "MinimumReplicasAvailable", "Deployment has minimum availability.")
    } else {
        condition(
            "Available",
            "False",
            "MinimumReplicasUnavailable",
            "Deployment does not have minimum availability.",
        )
    };
    let (reason, news) = if updated_ready == wanted && pods == wanted {
        ("NewReplicaSetAvailable", "has successfully progressed")
    } else {
        ("ReplicaSetUpdated", "is progressing")
    };
    set_condition(&mut status, available, pass.now);
    set_condition(
        &mut status,
        condition("Progressing", "True", reason, &format!("ReplicaSet \"{name}\" {news}.")),
        pass.now,
    );
    pass.report(status)
}

fn replica_set_for(pass: &Pass, name: &str, hash: &str) -> Value {
    let mut spec = Value::Null;
    ["replicas", "selector", "template"]
        .into_iter()
        .for_each(|field| spec.copy_field(field, &pass.object["spec"]));
    spec.slot("selector").slot("matchLabels").set(TEMPLATE_HASH, hash);
    spec.slot("template").slot("metadata").slot("labels").set(TEMPLATE_HASH, hash);
    let metadata = object([("labels", spec["template"].labels().clone())]);
    let mut set = pass.child_from(&object([("metadata", metadata), ("spec", spec)]));
    set.set_meta("name", name);
    set
}

fn resize(pass: &mut Pass, set: &Value, replicas: usize) -> Result<(), Status> {
    if amount(&set["spec"], "replicas") == replicas {
        return Ok(());
    }
    set_in_spec(pass.client, &pass.key_of("replicasets", set.name()), "replicas", replicas.into())
}

pub fn replica_set(pass: &mut Pass) -> Result<(), Status> {
    let wanted = amount(&pass.object["spec"], "replicas");
    let mut pods = pass.owned("pods");
    pods.retain(|pod| !has_finished(pod));
    pass.add_pods(wanted.saturating_sub(pods.len()))?;
    let (pods, surplus) = pods.split_at(wanted.min(pods.len()));
    surplus.iter().try_for_each(|pod| pass.delete("pods", pod))?;
    let ready = pods.iter().filter(|pod| is_ready(pod)).count();
    pass.report(counts(pass, pods.len(), ready, &[("fullyLabeledReplicas", pods.len())]))
}

/// Makes pods in the order of their numbers, and replaces outdated ones from the last, one at a time.
pub fn stateful_set(pass: &mut Pass) -> Result<(), Status> {
    let spec = &pass.object["spec"];
    let revision = [pass.object.name(), &template_hash(spec)].join("-");
    revisions::record(pass, &revision)?;
    let first = amount(&spec["ordinals"], "start");
    let numbers = (first..).take(amount(spec, "replicas").min(MAX_PODS));
    let names: Vec<_> = numbers.map(|number| format!("{}-{number}", pass.object.name())).collect();
    let pods = pass.owned("pods");
    let is_current = |pod: &Value| pod.labels()[REVISION] == *revision;

    for surplus in pods.iter().filter(|pod| names.iter().all(|name| name != pod.name())) {
        pass.delete("pods", surplus)?;
    }
    let mut ready = Vec::new();
    for name in &names {
        match pass.client.cached(&pass.key_of("pods", name)) {
            Some(pod) if is_ready(&pod) => {
                ready.push(pod);
                continue;
            }
            Some(_) => {}
            None => add_member(pass, name, &revision)?,
        }
        if spec["podManagementPolicy"] != "Parallel" {
            break;
        }
    }
    let may_roll = ready.len() == names.len() && spec["updateStrategy"]["type"] == "RollingUpdate";
    if let Some(outdated) = ready.iter().rfind(|pod| may_roll && !is_current(pod)) {
        pass.delete("pods", outdated)?;
    }

    let updated = pods.iter().filter(|pod| is_current(pod)).count();
    let ready = pods.iter().filter(|pod| is_ready(pod)).count();
    let mut status = counts(pass, pods.len(), ready, &[("updatedReplicas", updated)]);
    if updated == pods.len() {
        status.set("currentReplicas", updated);
        status.set("currentRevision", revision.as_str());
    }
    status.set("updateRevision", revision);
    pass.report(status)
}

/// Makes a pod of a StatefulSet, and the claims that it lacks. Those outlive it.
fn add_member(pass: &mut Pass, name: &str, revision: &str) -> Result<(), Status> {
    if pass.room_for(1) == 0 {
        return Ok(());
    }
    let spec = &pass.object["spec"];
    let mut pod = pass.child_from(&spec["template"]);
    pod.set_meta("name", name);
    pod.slot("metadata").slot("labels").set(REVISION, revision);
    for template in spec["volumeClaimTemplates"].items() {
        let claim_name = [template.name(), name].join("-");
        if pass.client.cached(&pass.key_of(CLAIMS, &claim_name)).is_none() {
            let metadata = object([
                ("name", claim_name.as_str().into()),
                ("labels", spec["selector"]["matchLabels"].clone()),
            ]);
            pass.create(CLAIMS, &object([("metadata", metadata), ("spec", template["spec"].clone())]))?;
        }
        let source = object([("claimName", claim_name.into())]);
        push(
            pod.slot("spec"),
            "volumes",
            object([("name", template.name().into()), ("persistentVolumeClaim", source)]),
        );
    }
    pass.create("pods", &pod)
}

fn counts(pass: &Pass, pods: usize, ready: usize, others: &[(&str, usize)]) -> Value {
    let mut status =
        pass.status_with(&[("replicas", pods), ("readyReplicas", ready), ("availableReplicas", ready)]);
    for (field, count) in others.iter() {
        status.set(field, *count);
    }
    status.set("observedGeneration", pass.object.meta("generation").clone());
    status
}

fn template_hash(spec: &Value) -> String {
    suffix(&json::to_string(&spec["template"]), 10)
}

fn is_ready(pod: &Value) -> bool {
    condition_status(pod, "Ready") == "True"
}
