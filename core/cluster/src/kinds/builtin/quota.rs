//! ResourceQuota.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidateResourceQuota`.

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::{Kind, Subresources, resources};
use crate::kinds::Write;
use text::json::ValueExt;

pub static RESOURCE_QUOTA: Kind = Kind {
    kind: "ResourceQuota",
    plural: "resourcequotas",
    short_names: &["quota"],
    subresources: Subresources::Status,
    conventions: Kind::RETURNING_DELETED,
    default: |quota| resources::round(quota.slot("spec").slot("hard")),
    validate,
    columns: &[
        NAME,
        Column::computed("Request", |quota, _| usage(quota, |name| !name.starts_with("limits."))),
        Column::computed("Limit", |quota, _| usage(quota, |name| name.starts_with("limits."))),
        AGE,
    ],
    ..Kind::PLAIN
};

const SCOPES: [&str; 7] = [
    "Terminating",
    "NotTerminating",
    "BestEffort",
    "NotBestEffort",
    "PriorityClass",
    "CrossNamespacePodAffinity",
    "VolumeAttributesClass",
];

fn validate(quota: &At, write: &Write) {
    let hard = quota.at("spec.hard");
    let scopes = quota.at("spec.scopes");
    resources::check_amounts(&hard, resources::quota_name);
    for scope in scopes.value.texts() {
        if !SCOPES.contains(&scope) {
            scopes.invalid("unsupported scope");
        }
        for _ in hard.entries().filter(|(name, _)| resources::is_for_quota(name) && !applies_to(scope, name))
        {
            scopes.invalid("unsupported scope applied to resource");
        }
    }
    let has = |wanted: &str| scopes.value.texts().any(|scope| scope == wanted);
    if (has("BestEffort") && has("NotBestEffort")) || (has("Terminating") && has("NotTerminating")) {
        scopes.invalid("conflicting scopes");
    }
    let requirements = quota.at("spec.scopeSelector.matchExpressions");
    for requirement in requirements.value.items() {
        check_scope_requirement(&requirements.showing(requirement));
    }
    if let Some(old) = write.old {
        scopes.unchanged(&old["spec"]["scopes"]);
    }
}

fn applies_to(scope: &str, resource: &str) -> bool {
    let is_compute =
        matches!(resource.trim_start_matches("requests.").trim_start_matches("limits."), "cpu" | "memory");
    match scope {
        "BestEffort" => resource == "pods",
        "VolumeAttributesClass" => matches!(resource, "persistentvolumeclaims" | "requests.storage"),
        _ => resource == "pods" || is_compute || !SCOPES.contains(&scope),
    }
}

fn check_scope_requirement(requirement: &At) {
    let scope = requirement.at("scopeName");
    let operator = requirement.at("operator");
    let values = requirement.at("values");
    if !SCOPES.contains(&scope.text()) {
        scope.invalid("unsupported scope");
    } else if !scope.text().ends_with("Class") && operator.text() != "Exists" {
        operator.invalid(
            "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, \
             ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity",
        );
    }
    match (operator.text(), values.is_set()) {
        ("In" | "NotIn", true) | ("Exists" | "DoesNotExist", false) => {}
        ("In" | "NotIn", false) => {
            values
                .missing("must be at least one value when `operator` is 'In' or 'NotIn' for scope selector");
        }
        ("Exists" | "DoesNotExist", true) => {
            values
                .invalid("must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector");
        }
        _ => operator.invalid("not a valid selector operator"),
    }
}

fn usage(quota: &Value, is_shown: fn(&str) -> bool) -> Value {
    let status = &quota["status"];
    let mut lines = Vec::new();
    for (name, hard) in status["hard"].entries().filter(|(name, _)| is_shown(name)) {
        lines.push(format!("{name}: {}/{}", status["used"][name].as_str().unwrap_or("0"), hard.text()));
    }
    lines.join(", ").into()
}
