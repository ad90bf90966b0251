//! Marks an object of a kind that the server doesn't have.

use messages::editor::{Fix, MarkKind, Sequel};

use super::{Report, v1beta1};
use crate::manifest::Manifest;
use crate::workspace::Workspace;
use crate::{draft, wording};
use api::split_api_version;
use cluster::kinds::ResourceRef;
use text::json::ValueExt;
use words::say;

pub fn mark(report: &mut Report, manifest: &Manifest, workspace: &Workspace) {
    let api_version = manifest.value["apiVersion"].text();
    let kind = manifest.value["kind"].text();
    if api_version.is_empty() && kind.is_empty() && mark_fragment(report, manifest) {
        return;
    }
    if api_version.is_empty() || kind.is_empty() {
        return missing(report, manifest, if api_version.is_empty() { "apiVersion" } else { "kind" });
    }
    let server = format!("no matches for kind \"{kind}\" in version \"{api_version}\"");
    if manifest.is_definition() && api_version.ends_with("/v1beta1") {
        return v1beta1::mark(report, manifest).server = server;
    }
    let group = split_api_version(api_version).0;
    let definition = workspace.definitions.iter().find(|definition| definition.defines(group, kind));
    let served: Vec<ResourceRef> = workspace.trial.cluster.registry().served().collect();
    // A second CRD, for the kind in other capitals, would get the same plural and so the same name.
    let is_meant =
        |resource: &ResourceRef| resource.group == group && resource.kind.eq_ignore_ascii_case(kind);
    let is_taken = |resource: &ResourceRef| {
        is_meant(resource) || (resource.group == group && !resource.conventions.custom)
    };
    let later_release = workspace.trial.cluster.registry().later_release_with(api_version, kind);
    let may_define = definition.is_none()
        && later_release.is_none()
        && api_version.contains('/')
        && !served.iter().any(is_taken);
    let mut add = |field: &str, right: Option<&str>, label: &str, message: &str| {
        let spot = manifest.find(field);
        let mark = report.mark(MarkKind::Error, manifest.target(&spot), label, message);
        mark.server = server.clone();
        mark.links.extend(definition.map(|definition| definition.manifest().location("spec.names.kind")));
        mark.fixes.extend(right.map(|right| manifest.change(&spot, right)));
        if may_define {
            let sequel = Sequel::WriteDefinition { api_version: api_version.into(), kind: kind.into() };
            mark.fixes.push(Fix { sequel: Some(sequel), ..manifest.source.fix(&say!("fix-write-crd"), &[]) });
        }
    };
    if let Some(release) = later_release.filter(|_| definition.is_none()) {
        let release = release.to_string();
        let present = workspace.trial.cluster.release().to_string();
        return add(
            "kind",
            None,
            &say!("kind-newer-label", release),
            &say!("kind-newer", kind, api_version, release, present),
        );
    }
    // Many projects have a kind with the name of a built-in one, such as `Service`.
    let is_namesake = |resource: &ResourceRef| {
        may_define && group.contains('.') && !group.ends_with("k8s.io") && !resource.conventions.custom
    };
    let mut neighbours = Vec::new();
    for resource in &served {
        let right = resource.api_version();
        if resource.kind == kind && !is_namesake(resource) {
            let message = say!("kind-version", kind, right, api_version);
            return add("apiVersion", Some(&right), &say!("kind-version-label"), &message);
        } else if right == api_version {
            neighbours.push(resource.kind.as_str());
        }
    }
    if definition.is_some() {
        let message = say!("kind-unserved", kind);
        return add("kind", None, &say!("kind-unserved-label"), &message);
    }
    let right = served.iter().find(|resource| is_meant(resource)).map(|resource| resource.kind.as_str());
    let right = right.or_else(|| wording::closest(kind, &neighbours));
    let message = match right {
        Some(right) => say!("kind-misspelt", api_version, kind, right),
        None => say!("kind-unknown", kind, api_version),
    };
    add("kind", right, &say!("kind-unknown-label"), &message);
}

/// Returns whether the document is a part of a CRD.
fn mark_fragment(report: &mut Report, manifest: &Manifest) -> bool {
    let Some(wrapped) = draft::wrap(manifest) else { return false };
    let message = say!("kind-fragment");
    let mark = report.mark(MarkKind::Error, manifest.head_of(""), &say!("kind-fragment-label"), &message);
    let fix = manifest.source.fix(&say!("fix-wrap"), &[wrapped.edit]);
    mark.fixes.push(Fix { sequel: Some(Sequel::AddFile(wrapped.object)), ..fix });
    true
}

fn missing(report: &mut Report, manifest: &Manifest, field: &str) {
    let mut keys = Vec::new();
    for (key, _) in manifest.value.entries() {
        keys.push(key.as_str());
    }
    let misspelt = wording::closest(field, &keys).filter(|key| *key != field);
    let spot = manifest.find(misspelt.unwrap_or(field));
    let message = say!("kind-missing");
    let mark = report.mark(
        MarkKind::Error,
        manifest.head(&spot),
        &say!("error-required-label", name = field),
        &message,
    );
    mark.server = format!("error validating data: {field} not set");
    mark.fixes.extend(misspelt.and_then(|_| manifest.rename(&spot, field)));
}
