//! The node itself: it registers, takes pods and reports them running, and has room for every claim.

use std::sync::Arc;

use serde_json::Value;

use super::{Pass, condition, created, has_finished, set_in_spec};
use crate::controllers::{Client, Controller, Item, Queue};
use crate::kinds::builtin::PROTECTION_FINALIZER;
use crate::kinds::digest::hash;
use crate::kinds::fields::fill;
use crate::kinds::parts::set_condition;
use crate::server::Server;
use crate::store::{Change, Key, Store};
use api::{GroupResource, Meta, Status};
use text::json::{self, ValueExt, object};

const NODE_NAME: &str = "kind-control-plane";
const NODE: &str = r#"{"metadata":{"name":"kind-control-plane","labels":{"kubernetes.io/hostname":"kind-control-plane",
"kubernetes.io/os":"linux","node-role.kubernetes.io/control-plane":""}}}"#;
const NODE_STATUS: &str = r#"{"capacity":{"cpu":"4","memory":"8Gi","pods":"110"},
"addresses":[{"type":"InternalIP","address":"172.18.0.2"},{"type":"Hostname","address":"kind-control-plane"}],
"nodeInfo":{"kubeletVersion":"v1.34.3","operatingSystem":"linux","osImage":"simulated","containerRuntimeVersion":"none"}}"#;

/// Milliseconds from a pod's creation until it runs, and until it ends if it is not restarted.
const STARTS_AFTER: i64 = 2000;
const ENDS_AFTER: i64 = 5000;

#[derive(Clone)]
pub struct Registration;

impl Controller for Registration {
    fn name(&self) -> &'static str {
        "kubelet"
    }

    fn wake(&mut self, change: &Change, _: &Server, queue: &mut Queue) {
        if matches!(
            (&*change.key.resource.resource, change.key.name()),
            ("namespaces", "default") | ("nodes", NODE_NAME)
        ) {
            queue.add(Key::new(&GroupResource::new("", "nodes"), "", NODE_NAME));
        }
    }

    fn reconcile(&mut self, Item { key, .. }: &Item, client: &mut Client) -> Result<(), Status> {
        if client.cached(key).is_some() {
            return Ok(());
        }
        let [node, mut status] = [NODE, NODE_STATUS].map(|text| json::parse(text).unwrap_or_default());
        set_condition(
            &mut status,
            condition("Ready", "True", "KubeletReady", "kubelet is posting ready status"),
            client.server().now,
        );
        client.create(&Key::new(&key.resource, "", ""), &node)?;
        client.merge_patch(key, "status", &object([("status", status)]))?;
        set_in_spec(client, key, "taints", Value::Null)
    }
}

pub fn pod(pass: &mut Pass) -> Result<(), Status> {
    let (pod, spec) = (pass.object, &pass.object["spec"]);
    if has_finished(pod) {
        return Ok(());
    }
    let mut status = pod["status"].clone();
    if spec["nodeName"].is_null() {
        if let Some(missing) =
            claims_of(pod).find(|name| pass.client.cached(&pass.key_of(super::CLAIMS, name)).is_none())
        {
            let why = format!("0/1 nodes are available: persistentvolumeclaim \"{missing}\" not found.");
            set_condition(&mut status, condition("PodScheduled", "False", "Unschedulable", &why), pass.now);
            return pass.report(status);
        }
        set_in_spec(pass.client, pass.key, "nodeName", NODE_NAME.into())?;
    } else if spec["nodeName"] != NODE_NAME {
        return Ok(());
    }

    let [start, end] = [STARTS_AFTER, ENDS_AFTER].map(|delay| created(pod).plus(delay));
    let (phase, state) = if !pass.has_come(start) {
        ("Pending", r#"{"waiting":{"reason":"ContainerCreating"}}"#.into())
    } else if spec["restartPolicy"] == "Always" || !pass.has_come(end) {
        ("Running", format!(r#"{{"running":{{"startedAt":"{start}"}}}}"#))
    } else {
        (
            "Succeeded",
            format!(
                r#"{{"terminated":{{"exitCode":0,"reason":"Completed","startedAt":"{start}","finishedAt":"{end}"}}}}"#
            ),
        )
    };
    let is_ready = phase == "Running";
    let container_status = |container: &Value| {
        let mut status = object([("name", container["name"].clone()), ("image", container["image"].clone())]);
        fill(
            &mut status,
            &format!(
                r#"{{"imageID":"","ready":{is_ready},"started":{is_ready},"restartCount":0,"state":{state}}}"#
            ),
        );
        status
    };
    status
        .set("containerStatuses", spec["containers"].items().iter().map(container_status).collect::<Value>());
    status.set("phase", phase);
    let address = hash(pod.uid());
    let address = format!("10.244.{}.{}", address >> 8 & 0xff, address % 250 + 2);
    fill(
        &mut status,
        &format!(r#"{{"hostIP":"172.18.0.2","podIP":"{address}","startTime":"{}"}}"#, pass.now),
    );
    for (name, holds) in
        [("PodScheduled", true), ("Initialized", true), ("ContainersReady", is_ready), ("Ready", is_ready)]
    {
        set_condition(&mut status, condition(name, if holds { "True" } else { "False" }, "", ""), pass.now);
    }
    pass.report(status)
}

/// Binds a claim at once, and lets a deleted one go when no pod uses it.
pub fn claim(pass: &mut Pass) -> Result<(), Status> {
    let (claim, spec) = (pass.object, &pass.object["spec"]);
    if claim.is_terminating() {
        let is_used = users(&pass.client.server().store, claim).any(|pod| !has_finished(pod));
        return pass
            .client
            .retain_in_metadata(pass.key, "finalizers", &|name| is_used || name != PROTECTION_FINALIZER);
    }
    if spec["volumeName"].is_null() {
        set_in_spec(pass.client, pass.key, "volumeName", format!("pvc-{}", claim.uid()).into())?;
    }
    let modes = spec["accessModes"].clone();
    let size = spec["resources"]["requests"].clone();
    pass.report(object([("phase", "Bound".into()), ("accessModes", modes), ("capacity", size)]))
}

pub fn claims_of(pod: &Value) -> impl Iterator<Item = &str> {
    pod["spec"]["volumes"]
        .items()
        .iter()
        .filter_map(|volume| volume["persistentVolumeClaim"]["claimName"].as_str())
}

pub fn users<'a>(store: &'a Store, claim: &'a Value) -> impl Iterator<Item = &'a Arc<Value>> {
    store.list("", "pods", claim.namespace()).filter(|pod| claims_of(pod).any(|name| name == claim.name()))
}
