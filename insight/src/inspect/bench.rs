//! A new cluster with one CRD in it, where nothing but that CRD judges an object.

use std::sync::OnceLock;

use messages::inspect::Tone;
use serde_json::Value;

use super::blocks::{AddBlocks, Blocks};
use super::definitions::Definition;
use crate::trial::{Effect, Trial};
use api::meta::LAST_APPLIED;
use api::{Meta, Release};
use cluster::kinds::crd;
use cluster::{Cluster, Nodes};
use text::json::ValueExt;
use text::time::Time;
use words::say;

/// What every cluster of a release starts with.
pub fn pristine(release: Release) -> &'static Cluster {
    static CLUSTERS: [OnceLock<Cluster>; Release::ALL.len()] = [const { OnceLock::new() }; _];
    CLUSTERS[release.index()].get_or_init(|| Cluster::with_release(release, Time(0), 0, Nodes::Simulated))
}

/// As kubectl does, the trial asks the server to refuse unknown fields. If the CRD is refused, it says why.
pub fn with(out: &mut Blocks, release: Release, definition: Definition) -> Option<Trial> {
    let mut bench = Trial::new(pristine(release));
    bench.field_validation = "Strict";
    let verdict =
        bench.write("POST", &crd::resource().path("", ""), &standalone(definition.crd), Effect::Store);
    let Some(refusal) = &verdict.refusal else { return Some(bench) };
    let kind = definition.kind();
    let text = say!("bench-refused", kind);
    let finding = out.finding(Tone::Bad, &text);
    finding.links = definition.links("metadata.name");
    finding.more.server_says(&refusal.message);
    None
}

/// A CRD as a new cluster can take it. Such a cluster has no conversion webhook.
pub fn standalone(crd: &Value) -> Value {
    let mut crd = as_written(crd);
    crd.remove("status");
    crd.slot("spec").remove("conversion");
    crd
}

/// An object without what a cluster added to its metadata, and without the owners that it had there.
pub fn as_written(object: &Value) -> Value {
    const ADDED: [&str; 8] = [
        "uid",
        "resourceVersion",
        "generation",
        "creationTimestamp",
        "deletionTimestamp",
        "deletionGracePeriodSeconds",
        "managedFields",
        "ownerReferences",
    ];
    let mut object = object.clone();
    for field in ADDED.iter() {
        drop(object.remove_meta(field));
    }
    if let Some(mut annotations) = object.remove_meta("annotations") {
        annotations.remove(LAST_APPLIED);
        if annotations.as_object().is_none_or(|rest| !rest.is_empty()) {
            object.set_meta("annotations", annotations);
        }
    }
    object
}
