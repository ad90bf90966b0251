//! Finds a binding that names its policy or role wrongly. The server accepts it, and it then does nothing.

use messages::editor::MarkKind;

use super::Report;
use crate::manifest::Manifest;
use crate::wording;
use crate::workspace::Workspace;
use api::Meta;
use text::json::ValueExt;
use words::say;

/// A name that is nothing like a known one is left alone: its object may be in another file.
pub fn check(report: &mut Report, manifest: &Manifest, workspace: &Workspace) {
    let binding = &manifest.value;
    let (kind, path) = match binding["kind"].text() {
        "ValidatingAdmissionPolicyBinding" => ("ValidatingAdmissionPolicy", "spec.policyName"),
        "MutatingAdmissionPolicyBinding" => ("MutatingAdmissionPolicy", "spec.policyName"),
        "RoleBinding" | "ClusterRoleBinding" => (binding["roleRef"]["kind"].text(), "roleRef.name"),
        _ => return,
    };
    let cluster = &workspace.trial.cluster;
    let Some(bound) = cluster.registry().find_kind(binding["apiVersion"].text(), kind) else { return };
    let file = workspace.parse(manifest.source.clone());
    let written = file.manifests.iter().map(|other| &other.value).filter(|other| other["kind"] == kind);
    let stored = cluster.store().list(&bound.group, &bound.plural, "").map(|object| &**object);
    let names: Vec<&str> = written.chain(stored).map(Meta::name).collect();

    let spot = manifest.find(path);
    let name = spot.value.text();
    if let Some(right) = wording::closest(name, &names).filter(|_| !names.contains(&name)) {
        let message = say!("trap-bound-name", kind, name, right);
        let mark =
            report.mark(MarkKind::Warning, manifest.target(&spot), &say!("trap-bound-name-label"), &message);
        let written = wording::inline(&right.into());
        mark.fixes.push(manifest.replace(&say!("fix-change", right), spot.node, &written));
    }
}
