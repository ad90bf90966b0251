//! Finds the slips of an admission policy or a role that the server accepts, and that show only when it should act.

use messages::editor::MarkKind;
use serde_json::Value;

use super::Report;
use crate::manifest::Manifest;
use crate::paths::lookup;
use crate::trial::{Effect, Trial};
use crate::wording;
use cluster::kinds::ResourceRef;
use cluster::rbac;
use text::json::{self, ValueExt};
use words::say;

const GROUP: &str = "admissionregistration.k8s.io";

/// For an object that the server accepts.
pub fn check(report: &mut Report, manifest: &Manifest, resource: &ResourceRef, trial: &Trial) {
    for path in rule_paths(manifest) {
        rule(report, manifest, &path, trial);
    }
    if resource.group == rbac::GROUP {
        for index in 0..manifest.value["rules"].items().len() {
            rule(report, manifest, &format!("rules[{index}]"), trial);
        }
    }
    if resource.is(GROUP, "validatingadmissionpolicies") {
        expressions(report, manifest, resource, trial.clone());
    }
}

/// Where a policy, a binding or a webhook configuration has its rules.
pub fn rule_paths(manifest: &Manifest) -> Vec<String> {
    if !manifest.value["apiVersion"].text().starts_with(GROUP) {
        return Vec::new();
    }
    let webhooks = 0..manifest.value["webhooks"].items().len();
    let mut lists: Vec<String> = webhooks.map(|index| format!("webhooks[{index}].rules")).collect();
    for matcher in ["matchConstraints", "matchResources"] {
        lists.extend(["resourceRules", "excludeResourceRules"].map(|list| format!("spec.{matcher}.{list}")));
    }
    let mut paths = Vec::new();
    for list in lists {
        let count = lookup(&manifest.value, &list).items().len();
        paths.extend((0..count).map(|index| format!("{list}[{index}]")));
    }
    paths
}

/// A name that is nothing like a served one is left alone: its CRD may be installed elsewhere.
fn rule(report: &mut Report, manifest: &Manifest, path: &str, trial: &Trial) {
    let rule = lookup(&manifest.value, path);
    for (index, written) in rule["apiGroups"].items().iter().map(Value::text).enumerate() {
        if let Some((group, _)) = written.split_once('/').filter(|_| !report.is_full()) {
            let spot = manifest.find(&format!("{path}.apiGroups[{index}]"));
            let (label, message) = (say!("trap-resource-label"), say!("trap-group-with-version"));
            let fix = manifest.replace(
                &say!("fix-change", right = group),
                spot.node,
                &wording::inline(&group.into()),
            );
            report.mark(MarkKind::Warning, manifest.target(&spot), &label, &message).fixes.push(fix);
        }
    }
    let is_in_rule = |resource: &ResourceRef| {
        rule["apiGroups"].items().iter().any(|group| group == "*" || *group == *resource.group)
    };
    let served: Vec<ResourceRef> = trial.cluster.registry().served().filter(is_in_rule).collect();
    for (index, written) in rule["resources"].items().iter().map(Value::text).enumerate() {
        let (name, subresource) = written.split_at(written.find('/').unwrap_or(written.len()));
        let Some(plural) = meant_plural(name, &served).filter(|_| !report.is_full()) else { continue };
        let spot = manifest.find(&format!("{path}.resources[{index}]"));
        let (label, message) = (say!("trap-resource-label"), say!("trap-resource", name, plural));
        let mark = report.mark(MarkKind::Warning, manifest.target(&spot), &label, &message);
        mark.fixes.push(manifest.change(&spot, &[plural, subresource].concat()));
    }
}

/// The plural for which `name` is another name, or a slip of the keys.
fn meant_plural<'r>(name: &str, served: &'r [ResourceRef]) -> Option<&'r str> {
    let plurals: Vec<&str> = served.iter().map(|resource| resource.plural.as_str()).collect();
    if plurals.contains(&name) {
        return None;
    }
    let named = served.iter().find(|resource| {
        resource.kind.eq_ignore_ascii_case(name)
            || resource.singular == name
            || resource.short_names.iter().any(|short| short == name)
    });
    named.map(|resource| resource.plural.as_str()).or_else(|| wording::closest(name, &plurals))
}

/// Marks what Kubernetes' type checker would write into the policy's status.
fn expressions(report: &mut Report, manifest: &Manifest, resource: &ResourceRef, mut trial: Trial) {
    // A stored policy is not checked again when a CRD changes, so this is a new one.
    let mut policy = manifest.value.clone();
    policy.set("metadata", json::object([("name", "type-check.crd-playground".into())]));
    trial.apply(resource, &policy, None, Effect::Store);
    let stored = trial.live(resource, &policy).unwrap_or_default();
    for found in stored["status"]["typeChecking"]["expressionWarnings"].items() {
        let warning = found["warning"].text().trim_end();
        // It begins with the kind and the place: `v1, Kind=A: ERROR: <input>:1:12: `.
        let first_line = warning.lines().next().unwrap_or_default();
        let problem = first_line.splitn(4, ": ").last().unwrap_or_default();
        let place = manifest.target_of(found["fieldRef"].text());
        let message = say!("trap-policy-types", problem);
        report.mark(MarkKind::Warning, place, &wording::brief(problem), &message).server = warning.into();
    }
}
