//! `--prune`: the objects that were applied once, and are in the files no more.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/apply`, `pruner.pruneAll`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::last_applied;
use crate::Kubectl;
use crate::discovery::{Resource, no_such_kind};
use crate::error::Result;
use crate::flags;
use crate::selection::{Info, Listing};
use crate::words::sorted;
use api::{Meta, api_version};

/// The kinds that kubectl looks at without `--prune-allowlist`.
const USUAL_KINDS: &[&str] = &[
    "core/v1/ConfigMap",
    "core/v1/Endpoints",
    "core/v1/PersistentVolumeClaim",
    "core/v1/Pod",
    "core/v1/ReplicationController",
    "core/v1/Secret",
    "core/v1/Service",
    "batch/v1/Job",
    "batch/v1/CronJob",
    "networking.k8s.io/v1/Ingress",
    "apps/v1/DaemonSet",
    "apps/v1/Deployment",
    "apps/v1/ReplicaSet",
    "apps/v1/StatefulSet",
    "core/v1/Namespace",
    "core/v1/PersistentVolume",
];

/// Looks in the namespaces of what was `applied`, and outside namespaces. Nothing without `--prune`.
pub fn leftovers(k: &Kubectl, applied: &[Info]) -> Result<Vec<Info>> {
    let resources = allowlist(k)?;
    if k.flags.is(super::PRUNE) && !k.flags.given(super::PRUNE_ALLOWLIST) {
        k.log_warning(
            "Deprecated: kubectl apply will no longer prune non-namespaced resources by default when used with the \
             --namespace flag in a future release. To preserve the current behaviour, list the resources you want to \
             target explicitly in the --prune-allowlist flag.",
        );
    }
    let mut kept = BTreeSet::<String>::new();
    let mut namespaces = vec![k.flags.string(flags::NAMESPACE).into()];
    for info in applied {
        kept.insert(info.object.uid().into());
        namespaces.push(info.namespace.clone());
    }
    // Outside namespaces comes last.
    let mut namespaces = sorted(namespaces);
    namespaces.retain(|name| !name.is_empty());
    namespaces.push(String::new());
    let mut leftovers = Vec::new();
    for namespace in &namespaces {
        for resource in resources.iter().filter(|resource| resource.namespaced != namespace.is_empty()) {
            let scope = if resource.namespaced { "namespaced" } else { "nonNamespaced" };
            let infos = Listing { resource: resource.clone(), namespace: namespace.clone() }.infos(k);
            for info in
                infos.map_err(|error| error!("error pruning {scope} object {}: {error}", resource.gvk()))?
            {
                if last_applied::text(&info.object).is_some() && !kept.contains(info.object.uid()) {
                    leftovers.push(info);
                }
            }
        }
    }
    Ok(leftovers)
}

pub fn allowlist(k: &Kubectl) -> Result<Vec<Rc<Resource>>> {
    let mut resources = Vec::new();
    match k.flags.list(super::PRUNE_ALLOWLIST) {
        _ if !k.flags.is(super::PRUNE) => {}
        [] => resources.extend(USUAL_KINDS.iter().filter_map(|name| resource(k, name).ok())),
        names => {
            for name in names {
                resources.push(resource(k, name)?);
            }
        }
    }
    Ok(resources)
}

fn resource(k: &Kubectl, name: &str) -> Result<Rc<Resource>> {
    let [group, version, kind] = name.split('/').collect::<Vec<_>>()[..] else {
        bail!("invalid GroupVersionKind format: {name}, please follow <group/version/kind>");
    };
    let api_version = api_version(if group == "core" { "" } else { group }, version);
    k.resource_of_kind(&api_version, kind)?.ok_or_else(|| no_such_kind(&api_version, kind).into())
}
