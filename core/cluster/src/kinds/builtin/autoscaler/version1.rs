//! `autoscaling/v1` has fields only for the use of CPU. It carries the rest of `v2` in annotations.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/autoscaling/v1`: the conversions of `HorizontalPodAutoscaler`.

use serde_json::Value;

use super::source_field;
use crate::kinds::fields::get;
use crate::kinds::types::{AUTOSCALING_V1, AUTOSCALING_V2};
use api::Meta;
use text::json::{self, ValueExt, object};

const METRICS: &str = "autoscaling.alpha.kubernetes.io/metrics";
const CURRENT_METRICS: &str = "autoscaling.alpha.kubernetes.io/current-metrics";
const CONDITIONS: &str = "autoscaling.alpha.kubernetes.io/conditions";
const BEHAVIOR: &str = "autoscaling.alpha.kubernetes.io/behavior";

/// Each field of a metric's source in `v1`, and its path in `v2`. A source has only some of them.
const SOURCE_FIELDS: [(&str, &str); 13] = [
    ("name", "name"),
    ("container", "container"),
    ("target", "describedObject"),
    ("metricName", "metric.name"),
    ("selector", "metric.selector"),
    ("metricSelector", "metric.selector"),
    ("targetValue", "target.value"),
    ("averageValue", "target.averageValue"),
    ("targetAverageValue", "target.averageValue"),
    ("targetAverageUtilization", "target.averageUtilization"),
    ("currentValue", "current.value"),
    ("currentAverageValue", "current.averageValue"),
    ("currentAverageUtilization", "current.averageUtilization"),
];

fn cpu_share<'a>(metric: &'a Value, side: &str) -> Option<&'a Value> {
    metric["resource"][side].get("averageUtilization").filter(|_| metric["resource"]["name"] == "cpu")
}

pub fn from_version2(autoscaler: &mut Value) {
    let spec = autoscaler["spec"].clone();
    let status = autoscaler["status"].clone();
    let metrics = spec["metrics"].items();
    let current = status["currentMetrics"].items();
    let target = metrics.iter().find_map(|metric| cpu_share(metric, "target"));
    autoscaler.slot("spec").set("targetCPUUtilizationPercentage", target.cloned());
    let measured = current.iter().find_map(|metric| cpu_share(metric, "current"));
    autoscaler.slot("status").set("currentCPUUtilizationPercentage", measured.cloned());

    let annotations = autoscaler.slot("metadata").slot("annotations");
    let mut annotate = |key: &str, type_name: &str, items: Vec<Value>| {
        let of = AUTOSCALING_V1.get(type_name);
        let encode = |mut item: Value| of.decode(&mut item).ok().map(|_| of.encode(&item));
        let encoded: Vec<_> = items.into_iter().filter_map(encode).collect();
        if !encoded.is_empty() {
            annotations.set(key, format!("[{}]", encoded.join(",")));
        }
    };
    let others = metrics.iter().filter(|metric| cpu_share(metric, "target").is_none());
    annotate(METRICS, "MetricSpec", others.map(metric_in_version1).collect());
    annotate(CURRENT_METRICS, "MetricStatus", current.iter().map(metric_in_version1).collect());
    annotate(CONDITIONS, "HorizontalPodAutoscalerCondition", status["conditions"].items().to_vec());
    if let Some(behavior) = spec.get("behavior") {
        annotations.set(
            BEHAVIOR,
            AUTOSCALING_V2
                .get("HorizontalPodAutoscalerBehavior")
                .encode_internal(behavior, api::Release::DEFAULT),
        );
    }
}

pub fn to_version2(autoscaler: &mut Value) {
    let annotations = autoscaler.slot("metadata").slot("annotations");
    let [metrics, current, conditions, behavior] = [METRICS, CURRENT_METRICS, CONDITIONS, BEHAVIOR]
        .map(|key| json::parse(annotations.remove(key).unwrap_or_default().text()).unwrap_or_default());
    let in_version2 = |metrics: &Value, cpu: Value| {
        let mut all: Vec<_> = metrics.items().iter().map(metric_in_version2).collect();
        if cpu.entries().all(|(_, value)| !value.is_null()) {
            all.push(metric_in_version2(&object([("type", "Resource".into()), ("resource", cpu)])));
        }
        all
    };
    let mut candidate = autoscaler.clone();
    let spec = candidate.slot("spec");
    let cpu = object([
        ("name", "cpu".into()),
        ("targetAverageUtilization", spec["targetCPUUtilizationPercentage"].clone()),
    ]);
    spec.set("metrics", in_version2(&metrics, cpu));
    spec.set("behavior", with_json_names(&behavior));
    let status = candidate.slot("status");
    let measured =
        if current.is_null() { status["currentCPUUtilizationPercentage"].clone() } else { Value::Null };
    let cpu = object([("name", "cpu".into()), ("currentAverageUtilization", measured)]);
    status.set("currentMetrics", Some(in_version2(&current, cpu)).filter(|all| !all.is_empty()));
    status.set("conditions", conditions);
    // Annotations that don't fit the type are ignored.
    if AUTOSCALING_V2.get("HorizontalPodAutoscaler").decode(&mut candidate).is_ok() {
        *autoscaler = candidate;
    } else if autoscaler.meta("annotations").entries().next().is_none() {
        autoscaler.remove_meta("annotations");
    }
}

/// It has the fields of all sources, of which its type keeps its own.
fn metric_in_version1(metric: &Value) -> Value {
    let field = source_field(metric);
    let mut source = Value::Null;
    for (name, path) in SOURCE_FIELDS {
        source.set(name, get(&metric[field], path).clone());
    }
    object([("type", metric["type"].clone()), (field, source)])
}

fn metric_in_version2(metric: &Value) -> Value {
    let field = source_field(metric);
    let mut source = Value::Null;
    for (name, path) in SOURCE_FIELDS {
        if let Some(value) = metric[field].get(name) {
            *path.split('.').fold(&mut source, |parent, step| parent.slot(step)) = value.clone();
        }
    }
    if let Some(target) = source.get_mut("target") {
        let kinds = [("averageUtilization", "Utilization"), ("averageValue", "AverageValue")];
        let kind =
            kinds.iter().find(|(measure, _)| !target[measure].is_null()).map_or("Value", |(_, kind)| kind);
        target.set("type", kind);
        if kind != "Value" {
            target.remove("value");
        }
    }
    object([("type", metric["type"].clone()), (field, source)])
}

/// The annotation about behavior has Go's names for the fields.
fn with_json_names(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(with_json_names).collect(),
        Value::Object(members) => {
            let mut renamed = object([]);
            for (name, member) in members {
                let (initial, rest) = name.split_at_checked(1).unwrap_or_default();
                renamed.set(&(initial.to_ascii_lowercase() + rest), with_json_names(member));
            }
            renamed
        }
        other => other.clone(),
    }
}
