//! Compares the files with what the cluster holds.

use messages::editor::MarkKind;
use serde_json::Value;

use super::Report;
use crate::manifest::Manifest;
use crate::trial::{self, Effect, Trial};
use crate::workspace::Workspace;
use api::Meta;
use cluster::kinds::{ResourceRef, crd};
use text::json::ValueExt;
use words::say;

/// Marks follow a CRD as it is written. Says so if the CRD that is applied would give an object the other verdict.
pub fn mark_unapplied_definition(report: &mut Report, manifest: &Manifest, workspace: &Workspace) {
    let object = &manifest.value;
    let Some(resource) = workspace.trial.resource_of(object) else { return };
    let name = api::qualified(&resource.plural, &resource.group);
    let [written, applied] = [&workspace.trial, &workspace.before]
        .map(|trial| trial.cluster.store().find(crd::GROUP, crd::PLURAL, "", &name));
    let is_edited = written.zip(applied).is_some_and(|(written, applied)| written["spec"] != applied["spec"]);
    let Some(schema) = workspace.schema_source(&resource).filter(|_| is_edited && !report.is_full()) else {
        return;
    };
    let file = schema.manifest.source.name;
    let message = match (accepts(&workspace.trial, object), accepts(&workspace.before, object)) {
        (true, false) => say!("mark-unapplied-refuses", file),
        (false, true) => say!("mark-unapplied-accepts", file),
        _ => return,
    };
    let mark = report.mark(MarkKind::Note, manifest.head_of("kind"), &say!("mark-unapplied-label"), &message);
    mark.links.push(schema.location(""));
}

/// Whether `kubectl apply` would succeed.
fn accepts(trial: &Trial, object: &Value) -> bool {
    let mut trial = Trial { field_validation: "Strict", ..trial.clone() };
    let Some(resource) = trial.resource_of(object) else { return false };
    let live = trial.live(&resource, object);
    trial.apply(&resource, object, live.as_ref(), Effect::DryRun).refusal.is_none()
}

/// Whether `kubectl apply` last sent just this, and nothing has changed those fields since.
pub fn is_applied(object: &Value, cluster: &mut Trial) -> bool {
    let Some(resource) = cluster.resource_of(object) else { return false };
    let Some(live) = cluster.live(&resource, object) else { return false };
    let object = &trial::without_last_applied(object);
    // Generators write a status and null fields, which the server does not keep.
    let is_held = object.entries().all(|(name, field)| name == "status" || contains(&live[name], field));
    if trial::last_applied(&live).is_null() {
        return is_held;
    }
    trial::was_last_applied(object, &live)
        && (is_held || changes_nothing(cluster.clone(), &resource, object, live))
}

/// The server stores some fields in another form than they are written in, such as quantities and `stringData`.
fn changes_nothing(mut trial: Trial, resource: &ResourceRef, object: &Value, live: Value) -> bool {
    let content = |mut object: Value| {
        object.remove_meta("resourceVersion");
        object.remove_meta("managedFields");
        object
    };
    trial.apply(resource, object, Some(&live), Effect::Store).refusal.is_none()
        && trial.live(resource, object).map(content) == Some(content(live))
}

fn contains(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Null => true,
        Value::Object(fields) => fields.iter().all(|(name, field)| contains(&whole[name], field)),
        Value::Array(items) => {
            whole.items().len() == items.len()
                && whole.items().iter().zip(items).all(|(whole, item)| contains(whole, item))
        }
        _ => whole == part,
    }
}
