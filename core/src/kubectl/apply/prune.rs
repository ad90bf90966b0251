//! `--prune`: the objects that were applied once, and are in the files no more.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::last_applied;
use crate::api::{Meta, api_version};
use crate::kubectl::Kubectl;
use crate::kubectl::discovery::Resource;
use crate::kubectl::error::Result;
use crate::kubectl::selection::{Info, Listing};
use crate::text::go;

const USUAL_KINDS: &str = "core/v1/ConfigMap core/v1/Endpoints core/v1/PersistentVolumeClaim core/v1/Pod \
    core/v1/ReplicationController core/v1/Secret core/v1/Service batch/v1/Job batch/v1/CronJob \
    networking.k8s.io/v1/Ingress apps/v1/DaemonSet apps/v1/Deployment apps/v1/ReplicaSet apps/v1/StatefulSet \
    core/v1/Namespace core/v1/PersistentVolume";

/// Looks in the namespaces of what was `applied`, and outside namespaces. Nothing without `--prune`.
pub fn leftovers(k: &Kubectl, applied: &[Info]) -> Result<Vec<Info>> {
    let resources = allowlist(k)?;
    if k.flags.is("prune") && !k.flags.given("prune-allowlist") {
        k.log_warning(
            "Deprecated: kubectl apply will no longer prune non-namespaced resources by default when used with the \
             --namespace flag in a future release. To preserve the current behaviour, list the resources you want to \
             target explicitly in the --prune-allowlist flag.",
        );
    }
    let (mut kept, mut namespaces) = (BTreeSet::<String>::new(), BTreeSet::<String>::new());
    for info in applied {
        kept.insert(info.object.uid().into());
        namespaces.insert(info.namespace.clone());
    }
    namespaces.insert(k.flags.string("namespace").into());
    let mut leftovers = Vec::new();
    for namespace in namespaces.into_iter().filter(|name| !name.is_empty()).chain([String::new()]) {
        for resource in resources.iter().filter(|resource| resource.namespaced != namespace.is_empty()) {
            let scope = if resource.namespaced { "namespaced" } else { "nonNamespaced" };
            let infos = Listing { resource: resource.clone(), namespace: namespace.clone() }.infos(k);
            let infos =
                infos.map_err(|error| format!("error pruning {scope} object {}: {error}", resource.gvk()))?;
            let is_left =
                |info: &Info| last_applied::text(&info.object).is_some() && !kept.contains(info.object.uid());
            leftovers.extend(infos.into_iter().filter(is_left));
        }
    }
    Ok(leftovers)
}

pub fn allowlist(k: &Kubectl) -> Result<Vec<Rc<Resource>>> {
    match k.flags.list("prune-allowlist") {
        _ if !k.flags.is("prune") => Ok(Vec::new()),
        [] => Ok(USUAL_KINDS.split(' ').filter_map(|name| resource(k, name).ok()).collect()),
        names => names.iter().map(|name| resource(k, name)).collect(),
    }
}

fn resource(k: &Kubectl, name: &str) -> Result<Rc<Resource>> {
    let [group, version, kind] = name.split('/').collect::<Vec<_>>()[..] else {
        return Err(
            format!("invalid GroupVersionKind format: {name}, please follow <group/version/kind>").into()
        );
    };
    let api_version = api_version(if group == "core" { "" } else { group }, version);
    let missing =
        || format!("no matches for kind {} in version {}", go::quote(kind), go::quote(&api_version));
    Ok(k.resource_of_kind(&api_version, kind)?.ok_or_else(missing)?)
}
