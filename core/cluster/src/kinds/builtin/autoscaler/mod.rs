//! HorizontalPodAutoscaler. Nothing measures pods, so none is ever scaled.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/autoscaling/validation`: `ValidateHorizontalPodAutoscaler`.

mod version1;

use serde_json::Value;

use super::check::{At, NEGATIVE};
use super::columns::{AGE, Column, NAME, abridged};
use super::{Kind, Subresources, View, resources};
use crate::kinds::fields::{fill, or_none};
use crate::kinds::{Write, types};
use api::names;
use text::json::ValueExt;
use text::time::Time;

pub static AUTOSCALER: Kind = Kind {
    api_version: "autoscaling/v2",
    kind: "HorizontalPodAutoscaler",
    plural: "horizontalpodautoscalers",
    short_names: &["hpa"],
    categories: &["all"],
    types: &types::AUTOSCALING_V2,
    subresources: Subresources::Status,
    default: |autoscaler| default(autoscaler.slot("spec")),
    revise: |kind, release| {
        if release.has_autoscaler_generations() {
            kind.conventions = Kind::WITH_GENERATION;
        }
    },
    prepare: |autoscaler, write| {
        if write.release.has_autoscaler_tolerance() {
            return;
        }
        for rules in autoscaler
            .slot("spec")
            .slot("behavior")
            .as_object_mut()
            .into_iter()
            .flat_map(|both| both.values_mut())
        {
            rules.remove("tolerance");
        }
    },
    validate,
    columns: &[
        NAME,
        Column::computed("Reference", |autoscaler, _| {
            let target = &autoscaler["spec"]["scaleTargetRef"];
            format!("{}/{}", target["kind"].text(), target["name"].text()).into()
        }),
        Column::computed("Targets", targets_cell),
        Column::text_or("MinPods", "spec.minReplicas", "<unset>"),
        Column::integer("MaxPods", "spec.maxReplicas").of_type("string"),
        Column::integer("Replicas", "status.currentReplicas").of_type("string"),
        AGE,
    ],
    ..Kind::PLAIN
};

pub static AUTOSCALER_V1: Kind = Kind {
    api_version: "autoscaling/v1",
    types: &types::AUTOSCALING_V1,
    view: Some(View {
        of: &AUTOSCALER,
        to_stored: version1::to_version2,
        from_stored: version1::from_version2,
    }),
    default: Kind::PLAIN.default,
    ..AUTOSCALER
};

/// Each type of metric, and the field that describes one.
const SOURCES: [(&str, &str); 5] = [
    ("Object", "object"),
    ("External", "external"),
    ("Pods", "pods"),
    ("Resource", "resource"),
    ("ContainerResource", "containerResource"),
];

fn source_field(metric: &Value) -> &'static str {
    SOURCES.iter().find(|(kind, _)| metric["type"] == *kind).map_or("", |(_, field)| field)
}

fn default(spec: &mut Value) {
    fill(
        spec,
        r#"{"metrics":[{"type":"Resource","resource":{"name":"cpu","target":{"type":"Utilization","averageUtilization":80}}}]}"#,
    );
    if let Some(behavior) = spec.get_mut("behavior") {
        fill(
            behavior,
            r#"{"scaleUp":{"stabilizationWindowSeconds":0,"selectPolicy":"Max","policies":[
                {"type":"Pods","value":4,"periodSeconds":15},{"type":"Percent","value":100,"periodSeconds":15}]},
                "scaleDown":{"selectPolicy":"Max","policies":[{"type":"Percent","value":100,"periodSeconds":15}]}}"#,
        );
    }
}

fn validate(autoscaler: &At, _: &Write) {
    let spec = autoscaler.at("spec");
    let least = spec.at("minReplicas");
    let most = spec.at("maxReplicas");
    let floor = if spec.release().autoscales_to_zero() { 0 } else { 1 };
    if least.number() < floor {
        least.invalid(&format!("must be greater than or equal to {floor}"));
    }
    match most.number() {
        1.. => {}
        _ if !spec.release().has_reworded_built_in_errors() => most.invalid("must be greater than 0"),
        0 if spec.release().validates_declaratively() => most.missing(""),
        0 => most.missing("must be set and greater than 0"),
        _ => most.invalid("must be greater than or equal to 1"),
    }
    if most.number() < least.number() {
        most.invalid("must be greater than or equal to `minReplicas`");
    }
    let target = spec.at("scaleTargetRef");
    check_reference(&target);
    let version = target.at("apiVersion");
    if api::split_api_version(version.text()).0.is_empty() && target.value["kind"] != "ReplicationController"
    {
        version.invalid_text("apiVersion must specify API group");
    }
    let metrics = spec.at("metrics");
    for metric in metrics.items() {
        check_metric(&metric);
    }
    if least.number() == 0
        && !metrics.items().any(|metric| matches!(metric.at("type").text(), "Object" | "External"))
    {
        metrics.forbidden(
            "must specify at least one Object or External metric to support scaling to zero replicas",
        );
    }
    for rules in spec.present(&["behavior.scaleUp", "behavior.scaleDown"]) {
        check_rules(&rules);
    }
    autoscaler.at("status").not_negative(&["currentReplicas", "desiredReplicas"]);
}

fn check_reference(reference: &At) {
    reference.at("kind").requires_name(names::path_segment);
    reference.at("name").requires_name(names::path_segment);
    let version = reference.at("apiVersion");
    if version.text().matches('/').count() > 1 {
        version.invalid(&format!("unexpected GroupVersion string: {}", version.text()));
    }
}

fn check_metric(metric: &At) {
    const TYPES: [&str; 5] = ["ContainerResource", "External", "Object", "Pods", "Resource"];
    let kind = metric.at("type");
    kind.required("must specify a metric source type");
    kind.one_of(&TYPES);
    let present: Vec<_> =
        SOURCES.iter().filter_map(|(_, field)| Some((*field, metric.get(field)?))).collect();
    if let Some((field, source)) = present.first() {
        check_source(field, source);
    }
    let expected = source_field(metric.value);
    if expected.is_empty() {
        // Kubernetes reports this twice.
        kind.one_of(&TYPES);
    } else {
        metric.at(expected).required("must populate information for the given metric source");
    }
    for (_, other) in present.iter().filter(|(field, _)| present.len() > 1 && *field != expected) {
        other.forbidden("must populate the given metric source only");
    }
}

fn check_source(field: &str, source: &At) {
    let target = source.at("target");
    let total = target.at("value");
    let average = target.at("averageValue");
    let share = target.at("averageUtilization");
    if let Some(described) = source.get("describedObject") {
        check_reference(&described);
    }
    if let Some(name) = source.get("metric.name").filter(|name| name.required("must specify a metric name")) {
        name.is_named(names::path_segment);
    }
    let resource = source.get("name").filter(|name| name.required("must specify a resource name"));
    if let Some(container) = source.get("container") {
        if let Some(resource) = resource {
            resource.complain(resources::container_name(resource.text(), resource.release()));
        }
        if container.required("must specify a container") {
            container.is_named(names::dns1123_label);
        }
    }

    target.at("type").required("must specify a metric target type");
    if !matches!(target.at("type").text(), "Utilization" | "Value" | "AverageValue") {
        target.at("type").invalid("must be either Utilization, Value, or AverageValue");
    }
    for amount in
        [&total, &average].into_iter().filter(|amount| amount.is_set() && amount.quantity().sign() <= 0)
    {
        amount.invalid("must be positive");
    }
    if share.is_set() && share.number() < 1 {
        share.invalid("must be greater than 0");
    }
    let other = if matches!(field, "object" | "external") { &total } else { &share };
    match (field, average.is_set(), other.is_set()) {
        ("pods", false, _) => average.missing("must specify a positive target averageValue"),
        ("object", false, false) => average.missing("must set either a target value or averageValue"),
        ("external", false, false) => {
            average.missing("must set either a target value for metric or a per-pod target")
        }
        ("external", true, true) => {
            total.forbidden("may not set both a target value for metric and a per-pod target")
        }
        ("pods" | "object", _, _) => {}
        (_, false, false) => share.missing("must set either a target raw value or a target utilization"),
        (_, true, true) => average.forbidden("may not set both a target raw value and a target utilization"),
        _ => {}
    }
}

fn check_rules(rules: &At) {
    let window = rules.at("stabilizationWindowSeconds");
    match window.number() {
        ..0 => window.invalid("must be greater than or equal to zero"),
        3601.. => window.invalid("must be less than or equal to 3600"),
        _ => {}
    }
    if rules.at("tolerance").quantity().sign() < 0 {
        rules.at("tolerance").invalid(NEGATIVE);
    }
    rules.at("selectPolicy").one_of(&["Disabled", "Max", "Min"]);
    for policy in rules.at("policies").items() {
        policy.at("type").one_of(&["Percent", "Pods"]);
        policy.at("value").positive();
        policy.at("periodSeconds").positive();
        if policy.at("periodSeconds").number() > 1800 {
            policy.at("periodSeconds").invalid("must be less than or equal to 1800");
        }
    }
}

fn targets_cell(autoscaler: &Value, _: Time) -> Value {
    let mut targets = Vec::new();
    for (index, metric) in autoscaler["spec"]["metrics"].items().iter().enumerate() {
        let field = source_field(metric);
        let target = &metric[field]["target"];
        let current = &autoscaler["status"]["currentMetrics"][index][field]["current"];
        let measure =
            ["averageValue", "averageUtilization"].into_iter().find(|measure| !target[measure].is_null());
        let shown = |amounts: &Value| match &amounts[measure.unwrap_or("value")] {
            Value::String(amount) => amount.clone(),
            Value::Number(percent) => format!("{percent}%"),
            _ => "<unknown>".into(),
        };
        let name = metric[field]["name"].as_str().map(|name| format!("{name}: ")).unwrap_or_default();
        let note = if matches!(field, "object" | "external") && measure.is_some() { " (avg)" } else { "" };
        targets.push(format!("{name}{}/{}{note}", shown(current), shown(target)));
    }
    or_none(&abridged(&targets, 2, targets.len(), ", "))
}
