//! Marks an object of a kind that the server doesn't have.

use messages::editor::MarkKind;

use super::{Report, v1beta1};
use crate::manifest::Manifest;
use crate::words;
use crate::workspace::Workspace;
use api::split_api_version;
use cluster::kinds::ResourceRef;
use text::json::ValueExt;

pub fn mark(report: &mut Report, manifest: &Manifest, workspace: &Workspace) {
    let (api_version, kind) = (manifest.value["apiVersion"].text(), manifest.value["kind"].text());
    if api_version.is_empty() || kind.is_empty() {
        return missing(report, manifest, if api_version.is_empty() { "apiVersion" } else { "kind" });
    }
    let server = format!("no matches for kind \"{kind}\" in version \"{api_version}\"");
    if manifest.is_definition() && api_version.ends_with("/v1beta1") {
        return v1beta1::mark(report, manifest).server = server;
    }
    let group = split_api_version(api_version).0;
    let definition = workspace.definitions.iter().find(|definition| definition.defines(group, kind));
    let mut add = |field: &str, right: Option<&str>, label: &str, message: &str| {
        let spot = manifest.find(field);
        let mark = report.mark(MarkKind::Error, manifest.target(&spot), label, message);
        mark.server = server.clone();
        mark.links.extend(definition.map(|definition| definition.manifest().location("spec.names.kind")));
        mark.fixes.extend(right.map(|right| manifest.change(&spot, right)));
    };
    let served: Vec<ResourceRef> = workspace.trial.cluster.registry().served().collect();
    let mut neighbours = Vec::new();
    for resource in &served {
        let right = resource.api_version();
        if resource.kind == kind {
            let message = format!("`{kind}` is served as `{right}`, not as `{api_version}`.");
            return add("apiVersion", Some(&right), "no such version", &message);
        } else if right == api_version {
            neighbours.push(resource.kind.as_str());
        }
    }
    if definition.is_some() {
        let message =
            format!("The CRD of `{kind}` has errors or is not served, so this object can't be judged.");
        return add("kind", None, "its CRD is not served", &message);
    }
    let right = words::closest(kind, &neighbours);
    let message = match right {
        Some(right) => format!("`{api_version}` has no kind `{kind}`. Did you mean `{right}`?"),
        None => format!("Neither the cluster nor a file defines `{kind}` in `{api_version}`."),
    };
    add("kind", right, "no such kind", &message);
}

fn missing(report: &mut Report, manifest: &Manifest, field: &str) {
    let mut keys = Vec::new();
    for (key, _) in manifest.value.entries() {
        keys.push(key.as_str());
    }
    let misspelt = words::closest(field, &keys).filter(|key| *key != field);
    let (spot, message) =
        (manifest.find(misspelt.unwrap_or(field)), "Every object needs `apiVersion` and `kind`.");
    let mark = report.mark(MarkKind::Error, manifest.head(&spot), &format!("needs {field}"), message);
    mark.server = format!("error validating data: {field} not set");
    mark.fixes.extend(misspelt.and_then(|_| manifest.rename(&spot, field)));
}
