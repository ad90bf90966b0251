//! Objects whose kind the cluster does not serve: a slip for a built-in kind, or a kind whose CRD is missing.

use cluster::kinds::{Registry, Resource};
use serde_json::Value;
use text::json::ValueExt;
use text::{distance, go};

use super::Problem;

/// How many letters a slip changes at most, in a name of more than `SHORT_NAME` letters.
const MAX_EDITS: usize = 2;
const SHORT_NAME: usize = 5;

/// The error for an object that no CRD could make right.
pub fn slip(registry: &Registry, object: &Value) -> Option<Problem> {
    let api_version = object["apiVersion"].text();
    let kind = object["kind"].text();
    let (group, _) = api::split_api_version(api_version);
    if kind == "PodSecurityPolicy" && matches!(group, "policy" | "extensions") {
        return Some(no_match(
            object,
            "it was removed in Kubernetes 1.25, and Pod Security admission has its job",
        ));
    }
    // A CRD's group has a dot.
    let could_mean =
        |resource: &Resource| !group.contains('.') || distance::edits(group, &resource.group) <= MAX_EDITS;
    let allowed = if kind.len() > SHORT_NAME { MAX_EDITS } else { 1 };
    let mut candidates = Vec::new();
    for resource in registry.served().filter(|resource| !resource.conventions.custom && could_mean(resource))
    {
        let edits = distance::edits(&kind.to_lowercase(), &resource.kind.to_lowercase());
        if edits == 0 || (edits <= allowed && (resource.group == group || !group.contains('.'))) {
            candidates.push((edits, resource.group != group, name(&resource)));
        }
    }
    let (edits, is_elsewhere, _) = candidates.iter().min()?.clone();
    let nearest =
        candidates.into_iter().filter(|candidate| (candidate.0, candidate.1) == (edits, is_elsewhere));
    let names: Vec<_> = nearest.map(|(_, _, name)| name).collect();
    Some(no_match(object, &format!("there is {}", names.join(", "))))
}

/// The error for any other object of an unknown kind.
pub fn missing(registry: &Registry, object: &Value) -> Problem {
    if let Some(release) = registry.later_release_with(object["apiVersion"].text(), object["kind"].text()) {
        return no_match(object, &format!("Kubernetes serves it since {release}"));
    }
    let namesakes =
        registry.served().filter(|resource| resource.kind.eq_ignore_ascii_case(object["kind"].text()));
    let names: Vec<_> = namesakes.map(|resource| name(&resource)).collect();
    if names.is_empty() {
        return no_match(object, "no valid CRD among the files defines it");
    }
    no_match(object, &format!("there is {}", names.join(", ")))
}

fn name(resource: &Resource) -> String {
    format!("{} {}", resource.api_version(), resource.kind)
}

fn no_match(object: &Value, advice: &str) -> Problem {
    let kind = go::quote(object["kind"].text());
    let api_version = go::quote(object["apiVersion"].text());
    Problem::error("kind", format!("no matches for kind {kind} in version {api_version}: {advice}"))
}
