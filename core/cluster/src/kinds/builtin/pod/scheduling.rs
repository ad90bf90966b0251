//! Where a pod may run: affinities, tolerations and spread.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `validateAffinity`, `ValidateTolerations` and
//! `validateTopologySpreadConstraints`.

use super::super::check::At;
use api::names;
use text::json::ValueExt;

pub const TAINT_EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];
pub const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
pub const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn check_affinity(spec: &At) {
    if let Some(affinity) = spec.get("affinity.nodeAffinity") {
        if let Some(selector) = affinity.get(REQUIRED) {
            check_node_selector(&selector);
        }
        for preferred in affinity.at(PREFERRED).items() {
            check_weight(&preferred);
            check_node_term(&preferred.at("preference"));
        }
    }
    for affinity in spec.present(&["affinity.podAffinity", "affinity.podAntiAffinity"]) {
        for preferred in affinity.at(PREFERRED).items() {
            check_weight(&preferred);
        }
    }
    for term in pod_affinity_terms(spec) {
        check_pod_term(&term);
    }
}

pub fn check_gates_and_spread(spec: &At) {
    let gates = spec.at("schedulingGates");
    for gate in gates.items() {
        gate.showing(&gate.value["name"]).is_qualified_name();
    }
    gates.repeats(&["name"], &|gate, _| gate.showing(&gate.value["name"]).duplicate());
    check_spread(&spec.at("topologySpreadConstraints"));
}

pub fn pod_affinity_terms<'a>(spec: &At<'a>) -> Vec<At<'a>> {
    let mut terms = Vec::new();
    for affinity in spec.present(&["affinity.podAffinity", "affinity.podAntiAffinity"]) {
        terms.extend(affinity.at(REQUIRED).items());
        terms.extend(affinity.at(PREFERRED).items().map(|weighted| weighted.at("podAffinityTerm")));
    }
    terms
}

fn check_weight(preferred: &At) {
    if !(1..=100).contains(&preferred.at("weight").number()) {
        preferred.at("weight").invalid("must be in the range 1-100");
    }
}

pub fn check_node_selector(selector: &At) {
    let terms = selector.at("nodeSelectorTerms");
    terms.required("must have at least one node selector term");
    for term in terms.items() {
        check_node_term(&term);
        // A term that is only preferred may have any values.
        for value in
            term.at("matchExpressions").items().flat_map(|requirement| requirement.at("values").items())
        {
            value.is_label_value();
        }
    }
}

fn check_node_term(term: &At) {
    const NO_OPERATOR: &str = "not a valid selector operator";
    for requirement in term.at("matchExpressions").items() {
        let operator = requirement.at("operator");
        let values = requirement.at("values");
        match (operator.text(), values.count()) {
            ("In" | "NotIn", 1..) | ("Exists" | "DoesNotExist", 0) | ("Gt" | "Lt", 1) => {}
            ("In" | "NotIn", _) => values.missing("must be specified when `operator` is 'In' or 'NotIn'"),
            ("Exists" | "DoesNotExist", _) => {
                values.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
            }
            ("Gt" | "Lt", _) => {
                values.missing("must be specified single value when `operator` is 'Lt' or 'Gt'")
            }
            _ => operator.invalid(NO_OPERATOR),
        }
        requirement.at("key").is_qualified_name();
    }
    for requirement in term.at("matchFields").items() {
        let operator = requirement.at("operator");
        let values = requirement.at("values");
        if !matches!(operator.text(), "In" | "NotIn") {
            operator.invalid(NO_OPERATOR);
        } else if values.count() != 1 {
            values
                .missing("must be only one value when `operator` is 'In' or 'NotIn' for node field selector");
        }
        if requirement.value["key"] != "metadata.name" {
            requirement.at("key").invalid("not a valid field selector key");
            continue;
        }
        for name in values.items() {
            name.is_named(names::dns1123_subdomain);
        }
    }
}

fn check_pod_term(term: &At) {
    term.at("labelSelector").label_selector();
    term.at("namespaceSelector").label_selector();
    for name in term.value["namespaces"].items() {
        term.at("namespace").showing(name).is_named(names::dns1123_label);
    }
    check_label_keys(term);
    term.at("topologyKey").required("can not be empty");
    term.at("topologyKey").is_qualified_name();
}

/// The keys whose values a selector takes from the pod's own labels.
fn check_label_keys(term: &At) {
    let selector = &term.value["labelSelector"];
    for keys in term.present(&["matchLabelKeys", "mismatchLabelKeys"]) {
        if selector.is_null() {
            keys.forbidden("must not be specified when labelSelector is not set");
            continue;
        }
        for key in keys.items() {
            key.is_qualified_name();
        }
    }
    for (index, key) in term.at("matchLabelKeys").items().enumerate() {
        // A pod's selector has the key once by now, since the server has added it.
        let expressions =
            selector["matchExpressions"].items().iter().filter(|other| other["key"] == *key.value);
        let uses = expressions.count() + usize::from(selector["matchLabels"].get(key.text()).is_some());
        if uses > 1 {
            term.item(index).invalid_as(key.text(), "exists in both matchLabelKeys and labelSelector");
        }
        if term.value["mismatchLabelKeys"].items().contains(key.value) {
            key.invalid("exists in both matchLabelKeys and mismatchLabelKeys");
        }
    }
}

fn check_spread(constraints: &At) {
    for constraint in constraints.items() {
        let action = constraint.at("whenUnsatisfiable");
        constraint.at("maxSkew").positive();
        constraint.at("topologyKey").required("can not be empty");
        action.one_of(&["DoNotSchedule", "ScheduleAnyway"]);
        if let Some(domains) = constraint.get("minDomains") {
            domains.positive();
            if action.text() != "DoNotSchedule" {
                let detail = format!(
                    "can only use minDomains if whenUnsatisfiable=DoNotSchedule, not {}",
                    action.text()
                );
                domains.invalid(&detail);
            }
        }
        for policy in constraint.present(&["nodeAffinityPolicy", "nodeTaintsPolicy"]) {
            policy.one_of(&["Honor", "Ignore"]);
        }
        check_label_keys(&constraint);
        constraint.at("labelSelector").label_selector();
    }
    constraints.repeats(&["topologyKey", "whenUnsatisfiable"], &|_, first| {
        let pair =
            format!("{{{}, {}}}", first.at("topologyKey").text(), first.at("whenUnsatisfiable").text());
        first.field("{topologyKey, whenUnsatisfiable}").showing(&pair.into()).duplicate();
    });
}

pub fn check_tolerations(tolerations: &At) {
    for toleration in tolerations.items() {
        let operator = toleration.at("operator");
        let effect = toleration.at("effect");
        let value = toleration.at("value").text();
        if toleration.at("key").is_set() {
            toleration.at("key").is_qualified_name();
        }
        if !toleration.at("key").is_set() && operator.text() != "Exists" {
            operator.invalid_text(
                r#"operator must be Exists when `key` is empty, which means "match all values and all keys""#,
            );
        }
        if toleration.at("tolerationSeconds").is_set() && effect.text() != "NoExecute" {
            effect.invalid_text("effect must be 'NoExecute' when `tolerationSeconds` is set");
        }
        match (operator.text(), names::label_value(value, toleration.release())) {
            ("Equal" | "", problems) if !problems.is_empty() => {
                operator.invalid_as(value, &problems.join(";"))
            }
            ("Exists", _) if !value.is_empty() => {
                operator.invalid_as(value, "value must be empty when `operator` is 'Exists'");
            }
            // Their feature gate is off, and yet the message lists them.
            ("Lt" | "Gt", _) if operator.release().knows_comparing_tolerations() => {
                operator.not_supported(operator.text().into(), &["Equal", "Exists", "Lt", "Gt"]);
            }
            _ => operator.one_of_if_set(&["Equal", "Exists"]),
        }
        effect.one_of_if_set(&TAINT_EFFECTS);
    }
}
