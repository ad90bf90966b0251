//! What decides how many pods run, and which. Mirrors `k8s.io/kubectl/pkg/describe`,
//! `describeHorizontalPodAutoscalerV2`, `describePodDisruptionBudgetV1` and `describePriorityClass`.

use serde_json::Value;

use super::Description;
use super::cells::{UNSET, number, selector, show, show_or, truth};
use api::Meta;
use cluster::kinds::fields::pairs;
use text::json::ValueExt;

const UNKNOWN: &str = "<unknown>";

pub fn autoscaler(out: &mut Description, autoscaler: &Value) {
    let spec = &autoscaler["spec"];
    let status = &autoscaler["status"];
    let kind = spec["scaleTargetRef"]["kind"].text();
    out.namespace(autoscaler);
    out.labels_and_annotations(autoscaler);
    out.creation(autoscaler);
    out.field("Reference", format!("{kind}/{}", spec["scaleTargetRef"]["name"].text()));
    out.field("Metrics", "( current / target )");
    for (index, wanted) in spec["metrics"].items().iter().enumerate() {
        metric(out, wanted, &status["currentMetrics"][index]);
    }
    out.field("Min replicas", show_or(&spec["minReplicas"], UNSET));
    out.value("Max replicas", &spec["maxReplicas"]);
    if let Some(behavior) = spec.get("behavior") {
        out.line("Behavior:");
        scaling_rules(out, "  Scale Up:", &behavior["scaleUp"]);
        scaling_rules(out, "  Scale Down:", &behavior["scaleDown"]);
    }
    let [current, desired] = ["currentReplicas", "desiredReplicas"].map(|field| number(&status[field]));
    out.field(&format!("{kind} pods"), format!("{current} current / {desired} desired"));
    if !status["conditions"].items().is_empty() {
        out.line("Conditions:\n  Type\tStatus\tReason\tMessage\n  ----\t------\t------\t-------");
    }
    for condition in status["conditions"].items() {
        out.row("  ", &["type", "status", "reason", "message"].map(|field| &condition[field]));
    }
    out.events();
}

fn metric(out: &mut Description, wanted: &Value, observed: &Value) {
    let Some((field, source)) = wanted.entries().find(|(_, source)| source.is_object()) else { return };
    let target = &source["target"];
    let current = &observed[field]["current"];
    let (measure, goal) = match target.get("averageValue") {
        Some(_) => ("averageValue", "target average value"),
        None => ("value", "target value"),
    };
    let name = source.get("name").unwrap_or(&source["metric"]["name"]).text();
    let title = match field.as_str() {
        "resource" => format!("  resource {name} on pods"),
        "containerResource" => {
            format!("  resource {name} of container \"{}\" on pods", source["container"].text())
        }
        "pods" => format!("  \"{name}\" on pods"),
        "object" => {
            let object = &source["describedObject"];
            format!("  \"{name}\" on {}/{} ({goal})", object["kind"].text(), object["name"].text())
        }
        _ => format!("  \"{name}\" ({goal})"),
    };
    let Some(percentage) = target["averageUtilization"].as_i64() else {
        return out
            .field(&title, format!("{} / {}", show_or(&current[measure], UNKNOWN), show(&target[measure])));
    };
    let used = match current["averageUtilization"].as_i64() {
        Some(used) => format!("{used}% ({})", show(&current["averageValue"])),
        None => UNKNOWN.into(),
    };
    out.field(&format!("{title}  (as a percentage of request)"), format!("{used} / {percentage}%"));
}

fn scaling_rules(out: &mut Description, title: &str, rules: &Value) {
    if rules.is_object() {
        out.line(title);
    }
    if let Some(seconds) = rules["stabilizationWindowSeconds"].as_i64() {
        out.line(format!("    Stabilization Window: {seconds} seconds"));
    }
    if !rules["policies"].items().is_empty() {
        out.line(format!("    Select Policy: {}\n    Policies:", show_or(&rules["selectPolicy"], "Max")));
    }
    for policy in rules["policies"].items() {
        let [kind, value, period] = ["type", "value", "periodSeconds"].map(|field| show(&policy[field]));
        out.line(format!("      - Type: {kind}\tValue: {value}\tPeriod: {period} seconds"));
    }
}

pub fn disruption_budget(out: &mut Description, budget: &Value) {
    out.namespace(budget);
    out.optional("Min available", &budget["spec"]["minAvailable"]);
    out.optional("Max unavailable", &budget["spec"]["maxUnavailable"]);
    out.field("Selector", selector(&budget["spec"]["selector"]));
    out.line("Status:");
    for (title, field) in [
        ("    Allowed disruptions", "disruptionsAllowed"),
        ("    Current", "currentHealthy"),
        ("    Desired", "desiredHealthy"),
        ("    Total", "expectedPods"),
    ] {
        out.field(title, number(&budget["status"][field]));
    }
    out.events();
}

pub fn priority_class(out: &mut Description, class: &Value) {
    out.field("Value", number(&class["value"]));
    out.field("GlobalDefault", truth(&class["globalDefault"]));
    out.value("PreemptionPolicy", &class["preemptionPolicy"]);
    out.value("Description", &class["description"]);
    out.field("Annotations", pairs(class.meta("annotations"), ","));
    out.events();
}
