//! `kubectl autoscale`: a HorizontalPodAutoscaler for anything that has a scale subresource.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/autoscale`, `AutoscaleOptions.Run`.

use serde_json::{Value, json};

use crate::error::Result;
use crate::flags::{self, Flag};
use crate::printers::{self, Printer};
use crate::selection::{BareType, Info, Load, Selection};
use crate::verb::{Run, Verb};
use crate::write::Writer;
use crate::{Kubectl, generate};
use api::Meta;
use api::Request;
use text::go;
use text::json::ValueExt;
use text::quantity::Quantity;

const MIN: &Flag = &Flag::int("min", "The fewest pods").default("-1");
const MAX: &Flag = &Flag::int("max", "The most pods").default("-1");
const CPU: &Flag = &Flag::string("cpu", "The CPU that each pod should use, as 70% or 500m");
const CPU_PERCENT: &Flag = &Flag::int("cpu-percent", "The old form of --cpu with a percentage").default("-1");
const MEMORY: &Flag = &Flag::string("memory", "The memory that each pod should use, as 60% or 200Mi");
const NAME: &Flag = &Flag::string("name", "The autoscaler's name, in place of the object's");

pub const VERB: Verb = Verb {
    name: "autoscale",
    summary: "Create an autoscaler for a workload or a custom resource",
    usage: "(-f FILENAME | TYPE NAME) --max=COUNT [flags]",
    flags: &[MIN, MAX, CPU, CPU_PERCENT, MEMORY, NAME],
    flag_groups: &[flags::FILES, generate::FLAGS, printers::FLAGS],
    run: Run::Now(run),
    ..Verb::LEAF
};

fn run(k: &Kubectl) -> Result<()> {
    if k.flags.given(CPU_PERCENT) {
        k.err(
            "Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity format (e.g., \
             '70%' for utilization or '500m' for milliCPU).\n",
        );
    }
    k.flags.require(&[MAX])?;
    let writer = Writer::new(k, "kubectl-autoscale")?;
    let printer = Printer::typed(k)?;
    let spec = spec(k)?;
    let mut count = 0;
    Selection::named(k, BareType::NeedsAll)?.visit(k, Load::Named, &mut |info| {
        count += 1;
        require_scale(k, &info)?;
        let mut created = generate::create(&writer, autoscaler(k, &info, &spec))
            .or_else(|_| generate::create(&writer, as_version1(k, autoscaler(k, &info, &spec))?))?;
        if writer.is_offline() && !k.release().autoscales_in_named_namespace() {
            created.remove_meta("namespace");
        }
        writer.report(&printer, &created, if writer.is_offline() { "created" } else { "autoscaled" })
    })?;
    if count == 0 {
        bail!("no objects passed to autoscale");
    }
    Ok(())
}

/// kubectl tries a refused request again as autoscaling/v1, if it has only a percentage of CPU. It forgets that.
fn as_version1(k: &Kubectl, mut autoscaler: Value) -> Result<Value> {
    let cpu = k.flags.string(CPU).trim();
    if !cpu.ends_with('%') || k.flags.has(MEMORY) {
        let cause = if cpu.is_empty() { "empty input" } else { "%!w(<nil>)" };
        bail!(
            "failed to create autoscaling/v2 HPA and the configuration is incompatible with autoscaling/v1: {cause}"
        );
    }
    autoscaler.set("apiVersion", "autoscaling/v1");
    autoscaler.slot("spec").remove("metrics");
    autoscaler.set("status", json!({ "currentReplicas": 0, "desiredReplicas": 0 }));
    Ok(autoscaler)
}

fn require_scale(k: &Kubectl, Info { resource, .. }: &Info) -> Result<()> {
    let served = k.send(Request::new("GET", &resource.group_path()))?;
    let scale = format!("{}/scale", resource.plural);
    if !served["resources"].items().iter().any(|served| served["name"] == *scale) {
        bail!(
            "cannot autoscale a {}: could not find scale subresource for {} in discovery information",
            resource.kind,
            resource.gvr()
        );
    }
    Ok(())
}

fn autoscaler(k: &Kubectl, Info { resource, name, .. }: &Info, spec: &Value) -> Value {
    let mut spec = spec.clone();
    spec.set(
        "scaleTargetRef",
        json!({ "apiVersion": resource.api_version(), "kind": resource.kind, "name": name }),
    );
    json!({
        "apiVersion": "autoscaling/v2",
        "kind": "HorizontalPodAutoscaler",
        "metadata": { "name": if k.flags.has(NAME) { k.flags.string(NAME) } else { name } },
        "spec": spec,
        "status": { "currentMetrics": null, "desiredReplicas": 0 },
    })
}

/// All of the spec but its target.
fn spec(k: &Kubectl) -> Result<Value> {
    let min = k.flags.int(MIN);
    let max = k.flags.int(MAX);
    if max < 1 {
        bail!("--max=MAXPODS is required and must be at least 1, max: {max}");
    }
    if max < min {
        bail!("--max=MAXPODS must be larger or equal to --min=MINPODS, max: {max}, min: {min}");
    }
    let mut metrics = Vec::new();
    match (k.flags.int(CPU_PERCENT), k.flags.string(CPU)) {
        (1.., "") => metrics.push(metric("cpu", &format!("{}%", k.flags.int(CPU_PERCENT)), "m")?),
        (1.., _) => bail!("--cpu-percent and --cpu are mutually exclusive"),
        (_, "") => {}
        (_, cpu) => metrics.push(metric("cpu", cpu.trim(), "m")?),
    }
    if k.flags.has(MEMORY) {
        metrics.push(metric("memory", k.flags.string(MEMORY).trim(), "Mi")?);
    }
    let mut spec = json!({ "maxReplicas": max });
    if min > 0 {
        spec.set("minReplicas", min);
    }
    if !metrics.is_empty() {
        spec.set("metrics", metrics);
    }
    Ok(spec)
}

/// `amount` is a percentage, a quantity, or a number of `unit`.
fn metric(resource: &str, amount: &str, unit: &str) -> Result<Value> {
    let target = if let Some(percentage) = amount.strip_suffix('%') {
        let Ok(percentage @ 0..) = percentage.parse::<i32>() else {
            bail!("invalid percentage value: {percentage}")
        };
        json!({ "type": "Utilization", "averageUtilization": percentage })
    } else {
        let with_unit = go::parse_float(amount).map_or(amount.into(), |number| go::float(number) + unit);
        let quantity =
            Quantity::parse(&with_unit).map_err(|_| error!("invalid resource {resource} value: {amount}"))?;
        json!({ "type": "AverageValue", "averageValue": quantity.to_string() })
    };
    Ok(json!({ "type": "Resource", "resource": { "name": resource, "target": target } }))
}
