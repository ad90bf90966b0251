//! The simulated node, and the controllers that turn workloads into pods for it. No container runs.

mod apps;
mod batch;
mod kubelet;
mod revisions;

use std::sync::Arc;

use serde_json::Value;

use super::{Client, Controller, Item, Queue};
use crate::kinds::parts::{condition, owner_reference};
use crate::server::Server;
use crate::store::{Change, Key};
use api::{GroupResource, Meta, Notes, Status};
use text::json::{ValueExt, object};
use text::time::Time;

/// A kubelet's default. Workloads make no pods beyond it, so that `replicas: 1000000` does no harm.
const MAX_PODS: usize = 110;
const RETRY_WHEN_FULL: i64 = 30_000;

pub fn controllers() -> Vec<Box<dyn Controller>> {
    let loops = [
        Loop { name: "deployment-controller", group: "apps", resource: "deployments", run: apps::deployment },
        Loop {
            name: "replicaset-controller",
            group: "apps",
            resource: "replicasets",
            run: apps::replica_set,
        },
        Loop {
            name: "statefulset-controller",
            group: "apps",
            resource: "statefulsets",
            run: apps::stateful_set,
        },
        Loop { name: "job-controller", group: "batch", resource: "jobs", run: batch::job },
        Loop { name: "cronjob-controller", group: "batch", resource: "cronjobs", run: batch::cron_job },
        Loop { name: "persistentvolume-binder", group: "", resource: CLAIMS, run: kubelet::claim },
        Loop { name: "kubelet", group: "", resource: "pods", run: kubelet::pod },
    ];
    let mut all: Vec<Box<dyn Controller>> = vec![Box::new(kubelet::Registration)];
    for one in loops {
        all.push(Box::new(one));
    }
    all
}

const CLAIMS: &str = "persistentvolumeclaims";

/// A controller that looks at the objects of one resource when they, or what they control, change.
#[derive(Clone)]
struct Loop {
    name: &'static str,
    group: &'static str,
    resource: &'static str,
    run: fn(&mut Pass) -> Result<(), Status>,
}

impl Controller for Loop {
    fn name(&self) -> &'static str {
        self.name
    }

    fn wake(&mut self, change: &Change, server: &Server, queue: &mut Queue) {
        let (changed, namespace) = (&change.key.resource, change.key.namespace());
        let mut add =
            |name: &str| queue.add(Key::new(&GroupResource::new(self.group, self.resource), namespace, name));
        if changed.group == self.group && changed.resource == self.resource {
            add(change.key.name());
        }
        for owner in change.object().owners() {
            if self
                .resource
                .strip_suffix('s')
                .is_some_and(|kind| kind.eq_ignore_ascii_case(owner["kind"].text()))
            {
                add(owner["name"].text());
            }
        }
        // Pods wait for their claims, and claims for their pods to go.
        match (self.resource, changed.resource.as_str()) {
            (CLAIMS, "pods") => kubelet::claims_of(change.object()).for_each(add),
            ("pods", CLAIMS) => {
                kubelet::users(&server.store, change.object()).for_each(|pod| add(pod.name()))
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, item: &Item, client: &mut Client) -> Result<(), Status> {
        let Some(object) =
            client.cached(&item.key).filter(|object| !object.is_terminating() || self.resource == CLAIMS)
        else {
            return Ok(());
        };
        (self.run)(&mut Pass { now: client.server().now, client, key: &item.key, object: &object })
    }
}

/// One reconcile of one object.
struct Pass<'p, 'c> {
    client: &'p mut Client<'c>,
    key: &'p Key,
    object: &'p Value,
    now: Time,
}

impl Pass<'_, '_> {
    /// The key of a neighbour of the object; `resource` is in its group, unless it is a pod or a claim.
    fn key_of(&self, resource: &str, name: &str) -> Key {
        let group = if matches!(resource, "pods" | CLAIMS) { "" } else { &self.key.resource.group };
        Key::new(&GroupResource::new(group, resource), self.key.namespace(), name)
    }

    /// What the object owns and is not being deleted, oldest first.
    fn owned(&self, resource: &str) -> Vec<Arc<Value>> {
        let all = self.client.server().store.list(
            &self.key_of(resource, "").resource.group,
            resource,
            self.key.namespace(),
        );
        let is_owned =
            |child: &&Arc<Value>| child.owners().iter().any(|owner| owner["uid"] == self.object.uid());
        // The store lists by name, which so decides among those of one second.
        let mut owned: Vec<Arc<Value>> = Vec::new();
        for child in all.filter(is_owned).filter(|child| !child.is_terminating()) {
            owned.insert(owned.partition_point(|other| created(other) <= created(child)), child.clone());
        }
        owned
    }

    /// A child with the `metadata` and `spec` of `template`.
    fn child_from(&self, template: &Value) -> Value {
        let mut child = object([("spec", template["spec"].clone())]);
        ["labels", "annotations"]
            .into_iter()
            .for_each(|field| child.slot("metadata").copy_field(field, &template["metadata"]));
        child.set_meta("ownerReferences", vec![owner_reference(self.object)]);
        child
    }

    fn create(&mut self, resource: &str, child: &Value) -> Result<(), Status> {
        self.client.create(&self.key_of(resource, ""), child)
    }

    fn delete(&mut self, resource: &str, child: &Value) -> Result<(), Status> {
        self.client.delete(&self.key_of(resource, child.name()), "Background")
    }

    /// How many of `wanted` new pods fit on the node.
    fn room_for(&mut self, wanted: usize) -> usize {
        let pods = self.client.server().store.list("", "pods", "");
        let free = MAX_PODS.saturating_sub(pods.filter(|pod| !has_finished(pod)).count());
        if wanted > free {
            self.client.requeue_after(RETRY_WHEN_FULL);
        }
        wanted.min(free)
    }

    /// Makes pods from the object's template, with generated names.
    fn add_pods(&mut self, wanted: usize) -> Result<(), Status> {
        let mut pod = self.child_from(&self.object["spec"]["template"]);
        pod.set_meta("generateName", format!("{}-", self.object.name()));
        (0..self.room_for(wanted)).try_for_each(|_| self.create("pods", &pod))
    }

    /// The object's status with these counts in it.
    fn status_with(&self, counts: &[(&str, usize)]) -> Value {
        let mut status = self.object["status"].clone();
        for (field, count) in counts.iter() {
            status.set(field, *count);
        }
        status
    }

    /// Writes the status unless it is that already.
    fn report(&mut self, status: Value) -> Result<(), Status> {
        let Some(current) = self.client.cached(self.key) else { return Ok(()) };
        let mut updated = Value::clone(&current);
        updated.set("status", status);
        if let Some(resource) = self.client.server().registry.any_version(&self.key.resource) {
            resource.strategy.decode(&mut updated, &mut Notes::default()).map_err(Status::unknown)?;
        }
        if updated == *current { Ok(()) } else { self.client.update(self.key, "status", &updated) }
    }

    /// Whether `time` has come. If not, the object is looked at again then.
    fn has_come(&mut self, time: Time) -> bool {
        if time > self.now {
            self.client.requeue_after(time.0 - self.now.0);
        }
        time <= self.now
    }
}

fn set_in_spec(client: &mut Client, key: &Key, field: &str, value: Value) -> Result<(), Status> {
    client.merge_patch(key, "", &object([("spec", object([(field, value)]))]))
}

fn created(object: &Value) -> Time {
    Time::parse(object.meta("creationTimestamp").text()).unwrap_or_default()
}

fn has_finished(pod: &Value) -> bool {
    matches!(pod["status"]["phase"].text(), "Succeeded" | "Failed")
}

/// The count in a field of `spec` or `status`.
fn amount(part: &Value, field: &str) -> usize {
    part[field].as_u64().map_or(0, |count| count as usize)
}
