//! Amounts of resources, such as a container's requests and a quota's limits.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `validateResourceRequirements`; and
//! `k8s.io/component-helpers/resource`: `AggregateContainerRequests`.

use serde_json::Value;

use super::check::{At, NEGATIVE};
use api::{Release, names};
use text::json::ValueExt;
use text::quantity::Quantity;

const COUNTED: [&str; 9] = [
    "pods",
    "services",
    "secrets",
    "configmaps",
    "resourcequotas",
    "replicationcontrollers",
    "persistentvolumeclaims",
    "services.nodeports",
    "services.loadbalancers",
];

/// Zero if it is missing.
pub fn quantity(amount: &Value) -> Quantity {
    Quantity::parse(amount.text()).unwrap_or_default()
}

/// Rounds each amount up to a thousandth.
pub fn round(amounts: &mut Value) {
    for amount in amounts.as_object_mut().into_iter().flat_map(|amounts| amounts.values_mut()) {
        *amount = quantity(amount).to_milli().to_string().into();
    }
}

pub fn round_requirements(requirements: &mut Value) {
    for side in ["limits", "requests"] {
        if let Some(amounts) = requirements.get_mut(side) {
            round(amounts);
        }
    }
}

/// Gives `amounts` those of `defaults` that it lacks, and returns their names.
pub fn add_missing<'a>(amounts: &mut Value, defaults: &'a Value) -> Vec<&'a str> {
    let mut added = Vec::new();
    for (name, amount) in defaults.entries() {
        if amounts[name].is_null() {
            amounts.set(name, amount.clone());
            added.push(name.as_str());
        }
    }
    added
}

/// The most of each resource that a pod's containers have at one time. `side` is `requests` or `limits`.
pub fn total(spec: &Value, side: &str) -> Value {
    let add = |sum: &mut Value, container: &Value| {
        for (name, amount) in container["resources"][side].entries() {
            sum.set(name, quantity(amount).add(&quantity(&sum[name])).to_string());
        }
    };
    let mut peak = Value::Null;
    let mut raise_peak = |moment: &Value| {
        for (name, amount) in moment.entries() {
            if peak[name].is_null() || quantity(amount) > quantity(&peak[name]) {
                peak.set(name, amount.clone());
            }
        }
    };
    // Init containers run one after another, and the sidecars among them stay.
    let mut running = Value::Null;
    for container in spec["initContainers"].items() {
        let mut moment = running.clone();
        add(&mut moment, container);
        raise_peak(&moment);
        if container["restartPolicy"] == "Always" {
            running = moment;
        }
    }
    for container in spec["containers"].items() {
        add(&mut running, container);
    }
    raise_peak(&running);
    peak
}

pub fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}

fn is_for_containers(name: &str) -> bool {
    matches!(name, "cpu" | "memory" | "ephemeral-storage") || is_huge_pages(name)
}

pub fn is_for_quota(name: &str) -> bool {
    let bare = name.strip_prefix("requests.").or(name.strip_prefix("limits.")).unwrap_or(name);
    COUNTED.contains(&name) || is_for_containers(bare) || name == "requests.storage"
}

fn is_native(name: &str) -> bool {
    !name.contains('/') || name.contains("kubernetes.io/")
}

fn is_extended(name: &str) -> bool {
    !is_native(name)
        && !name.starts_with("requests.")
        && names::qualified_name(&format!("requests.{name}"), Release::DEFAULT).is_empty()
}

/// Whether a request may be less than its limit.
pub fn can_overcommit(name: &str) -> bool {
    is_native(name) && !is_huge_pages(name)
}

/// One of the three below.
pub type NameCheck = fn(&str, Release) -> Vec<String>;

pub fn any_name(name: &str, release: Release) -> Vec<String> {
    let mut problems = names::qualified_name(name, release);
    if problems.is_empty() && !name.contains('/') && !is_for_quota(name) && name != "storage" {
        problems.push("must be a standard resource type or fully qualified".into());
    }
    problems
}

pub fn container_name(name: &str, release: Release) -> Vec<String> {
    let mut problems = any_name(name, release);
    if !name.contains('/') && !is_for_containers(name) {
        problems.push("must be a standard resource for containers".into());
    } else if !is_native(name) && !is_extended(name) {
        problems.push("doesn't follow extended resource name standard".into());
    }
    problems
}

pub fn quota_name(name: &str, release: Release) -> Vec<String> {
    let mut problems = any_name(name, release);
    if !name.contains('/') && !is_for_quota(name) {
        problems.push("must be a standard resource for quota".into());
    }
    problems
}

pub fn check_names(amounts: &At, check: NameCheck) {
    for (name, amount) in amounts.entries() {
        amount.showing(&name.into()).complain(check(name, amounts.release()));
    }
}

pub fn check_amounts(amounts: &At, check_name: NameCheck) {
    check_names(amounts, check_name);
    for (name, amount) in amounts.entries() {
        if amount.quantity().sign() < 0 {
            amount.invalid(NEGATIVE);
        }
        if (COUNTED.contains(&name) || is_extended(name)) && amount.quantity().as_f64().fract() != 0.0 {
            amount.invalid("must be an integer");
        }
    }
}

/// Checks `limits` and `requests`, each in itself and against the other.
pub fn check_requirements(requirements: &At, check_name: NameCheck) {
    let limits = requirements.at("limits");
    let requests = requirements.at("requests");
    check_amounts(&limits, check_name);
    check_amounts(&requests, check_name);
    for (name, request) in requests.entries() {
        let limit = limits.key(name);
        let must_be = |relation: &str| {
            requests
                .invalid_as(request.text(), &format!("must be {relation} {name} limit of {}", limit.text()));
        };
        match (limit.is_set(), can_overcommit(name)) {
            (false, false) => limits.missing("Limit must be set for non overcommitable resources"),
            (true, false) if request.quantity() != limit.quantity() => must_be("equal to"),
            (true, true) if request.quantity() > limit.quantity() => must_be("less than or equal to"),
            _ => {}
        }
    }

    let all: Vec<_> = limits.entries().chain(requests.entries()).collect();
    let huge_pages: Vec<_> = all.iter().filter(|(name, _)| is_huge_pages(name)).collect();
    for (name, amount) in &huge_pages {
        let page = Quantity::parse(name.trim_start_matches("hugepages-")).unwrap_or_default();
        if page.sign() <= 0 || amount.quantity().as_f64().ceil() % page.as_f64() != 0.0 {
            amount.invalid(&format!("{} is not positive integer multiple of {name}", amount.text()));
        }
    }
    if !huge_pages.is_empty() && !all.iter().any(|(name, _)| matches!(*name, "cpu" | "memory")) {
        requirements.forbidden("HugePages require cpu or memory");
    }
}
