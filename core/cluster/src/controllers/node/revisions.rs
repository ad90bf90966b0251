//! The numbered revisions of a workload, which `kubectl rollout history` and `undo` read.
//!
//! Mirrors `k8s.io/kubernetes/pkg/controller/deployment/util`, `SetNewReplicaSetAnnotations`, and
//! `pkg/controller/statefulset`, `getStatefulSetRevisions`.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Pass, amount};
use api::meta::LAST_APPLIED;
use api::{Meta, Status};
use text::json::ValueExt;

const ANNOTATION: &str = "deployment.kubernetes.io/revision";
const RECORDS: &str = "controllerrevisions";

/// The number of a ReplicaSet or ControllerRevision; 0 if it has none.
pub fn number(record: &Value) -> u64 {
    record["revision"].as_u64().or(record.meta("annotations")[ANNOTATION].text().parse().ok()).unwrap_or(0)
}

/// The number that the current template should have. One that comes back gets a new number.
fn current_number(current: Option<&Value>, old: &[Arc<Value>]) -> u64 {
    let next = old.iter().map(|record| number(record)).max().unwrap_or(0).saturating_add(1);
    next.max(current.map_or(0, number))
}

/// Those of the workload, such as the cause of the change.
fn inherited_annotations(workload: &Value) -> Value {
    let inherited = workload.meta("annotations").entries().filter(|(key, _)| *key != LAST_APPLIED);
    inherited.map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// The annotations that a Deployment's current ReplicaSet should have.
pub fn annotations(deployment: &Value, current: Option<&Value>, old: &[Arc<Value>]) -> Value {
    let mut annotations = inherited_annotations(deployment);
    annotations.set(ANNOTATION, current_number(current, old).to_string());
    annotations
}

/// Gives a Deployment's current ReplicaSet those annotations, and the Deployment its number.
pub fn annotate(pass: &mut Pass, current: &Value, annotations: &Value) -> Result<(), Status> {
    if annotations.entries().any(|(key, value)| current.meta("annotations")[key] != *value) {
        let key = pass.key_of("replicasets", current.name());
        pass.client.merge_patch(&key, "", &json!({ "metadata": { "annotations": annotations } }))?;
    }
    if pass.object.meta("annotations")[ANNOTATION] != annotations[ANNOTATION] {
        // Through the status, so that the generation stays.
        let patch = json!({ "metadata": { "annotations": { ANNOTATION: annotations[ANNOTATION] } } });
        pass.client.merge_patch(pass.key, "status", &patch)?;
    }
    Ok(())
}

/// Keeps a ControllerRevision of this name for the workload's template, and as many older ones as its limit allows.
pub fn record(pass: &mut Pass, name: &str) -> Result<(), Status> {
    let spec = &pass.object["spec"];
    let mut old = pass.owned(RECORDS);
    let current = old.iter().position(|record| record.name() == name).map(|at| old.remove(at));
    let revision = current_number(current.as_deref(), &old);
    old.sort_by_key(|record| number(record));
    for surplus in old.iter().rev().skip(amount(spec, "revisionHistoryLimit")) {
        pass.delete(RECORDS, surplus)?;
    }
    match current {
        Some(current) if number(&current) == revision => Ok(()),
        Some(_) => pass.client.merge_patch(&pass.key_of(RECORDS, name), "", &json!({ "revision": revision })),
        None => {
            let mut template = spec["template"].clone();
            let mut metadata = pass.child_from(&template)["metadata"].take();
            metadata.set("name", name);
            metadata.set("annotations", inherited_annotations(pass.object));
            template.set("$patch", "replace");
            let data = json!({ "spec": { "template": template } });
            pass.create(RECORDS, &json!({ "metadata": metadata, "revision": revision, "data": data }))
        }
    }
}
