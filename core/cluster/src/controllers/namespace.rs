//! Empties a terminating namespace, says in its conditions what remains, and then lets it go.
//!
//! Mirrors `Delete` of `k8s.io/kubernetes/pkg/controller/namespace/deletion`.

use serde_json::Value;

use super::{Client, Controller, Item, Queue};
use crate::server::Server;
use crate::store::{Change, Key};
use api::{GroupResource, Meta, Status};
use std::collections::{BTreeMap, BTreeSet};
use text::json::{self, ValueExt};

#[derive(Clone)]
pub struct NamespaceDeleter;

/// The type, then the reason and message for `False`, then for `True`.
const CONDITIONS: [[&str; 5]; 5] = [
    [
        "NamespaceDeletionDiscoveryFailure",
        "ResourcesDiscovered",
        "All resources successfully discovered",
        "",
        "",
    ],
    [
        "NamespaceDeletionGroupVersionParsingFailure",
        "ParsedGroupVersions",
        "All legacy kube types successfully parsed",
        "",
        "",
    ],
    [
        "NamespaceDeletionContentFailure",
        "ContentDeleted",
        "All content successfully deleted, may be waiting on finalization",
        "ContentDeletionFailed",
        "Failed to delete all resource types, ",
    ],
    [
        "NamespaceContentRemaining",
        "ContentRemoved",
        "All content successfully removed",
        "SomeResourcesRemain",
        "Some resources are remaining: ",
    ],
    [
        "NamespaceFinalizersRemaining",
        "ContentHasNoFinalizers",
        "All content-preserving finalizers finished",
        "SomeFinalizersRemain",
        "Some content in the namespace has finalizers remaining: ",
    ],
];

impl Controller for NamespaceDeleter {
    fn name(&self) -> &'static str {
        "namespace-controller"
    }

    fn wake(&mut self, change: &Change, server: &Server, queue: &mut Queue) {
        let name = if change.key.is("", "namespaces") { change.key.name() } else { change.key.namespace() };
        let key = Key::new(&GroupResource::new("", "namespaces"), "", name);
        if server.store.get(&key).is_some_and(|namespace| namespace.is_terminating()) {
            queue.add(key);
        }
    }

    fn reconcile(&mut self, Item { key, .. }: &Item, client: &mut Client) -> Result<(), Status> {
        let is_ours =
            |namespace: &Value| namespace["spec"]["finalizers"].texts().any(|name| name == "kubernetes");
        let Some(namespace) = client.cached(key).filter(|ns| ns.is_terminating() && is_ours(ns)) else {
            return Ok(());
        };
        let namespaced = client.server().registry.served().filter(|resource| resource.is_namespaced());
        let resources: BTreeSet<GroupResource> =
            namespaced.map(|resource| resource.group_resource()).collect();

        let (mut refusals, mut remaining, mut finalizers) =
            (Vec::new(), Vec::new(), BTreeMap::<String, usize>::default());
        for resource in resources.iter() {
            let content = client.server().store.census(resource, key.name());
            if content.terminating < content.objects {
                refusals.extend(client.delete(&Key::new(resource, key.name(), ""), "Background").err());
            }
            let left = client.server().store.census(resource, key.name());
            if left.objects > 0 {
                remaining.push(format!(
                    "{}.{} has {} resource instances",
                    resource.resource, resource.group, left.objects
                ));
            }
            for (finalizer, count) in &left.finalizers {
                *finalizers.entry(finalizer.clone()).or_default() += count;
            }
        }
        let held = finalizers.iter().map(|(name, count)| format!("{name} in {count} resource instances"));
        let mut failures: Vec<String> = refusals.iter().map(|refusal| refusal.message.clone()).collect();
        if let Some(first) = failures.first_mut() {
            first.insert_str(0, &format!("{} remaining: ", refusals.len()));
        }
        let is_empty = remaining.is_empty();
        let conditions =
            conditions(&namespace, [vec![], vec![], failures, remaining, held.collect()], client);
        if conditions != namespace["status"]["conditions"] {
            // The change brings the namespace back here.
            return client.merge_patch(
                key,
                "status",
                &json::object([("status", json::object([("conditions", conditions)]))]),
            );
        }
        if is_empty {
            let mut finalized = (*namespace).clone();
            let others = namespace["spec"]["finalizers"].texts().filter(|name| *name != "kubernetes");
            finalized.slot("spec").set("finalizers", others.collect::<Value>());
            client.update(key, "finalize", &finalized)?;
        }
        refusals.pop().map_or(Ok(()), Err)
    }
}

/// One condition for each list of troubles, in the order of [`CONDITIONS`].
fn conditions(namespace: &Value, troubles: [Vec<String>; 5], client: &Client) -> Value {
    let condition = |([name, good_reason, good, bad_reason, bad], troubles): (&[&str; 5], &Vec<String>)| {
        let (status, reason, message) = match troubles[..] {
            [] => ("False", good_reason, good.to_string()),
            _ => ("True", bad_reason, [bad, &*troubles.join(", ")].concat()),
        };
        let same = namespace["status"]["conditions"]
            .items()
            .iter()
            .find(|old| old["type"] == *name && old["status"] == status);
        let since = same
            .map_or_else(|| client.server().now.to_string().into(), |old| old["lastTransitionTime"].clone());
        json::object([
            ("type", (*name).into()),
            ("status", status.into()),
            ("reason", (*reason).into()),
            ("message", message.into()),
            ("lastTransitionTime", since),
        ])
    };
    CONDITIONS.iter().zip(&troubles).map(condition).collect()
}
