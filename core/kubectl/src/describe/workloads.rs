//! The kinds that make pods. Mirrors `k8s.io/kubectl/pkg/describe`, `describeDeployment` and its siblings.

use serde_json::Value;

use super::cells::{self, UNSET, capital_truth, date, list_or_none, number, selector, show, show_or};
use super::{Description, pod};
use crate::rollout::REVISION_ANNOTATION;
use api::Meta;
use cluster::kinds::fields::pairs;
use text::json::ValueExt;
use text::time::{Time, human_duration};

pub fn deployment(out: &mut Description, deployment: &Value) {
    let spec = &deployment["spec"];
    out.namespace(deployment);
    out.creation(deployment);
    out.labels_and_annotations(deployment);
    out.field("Selector", selector(&spec["selector"]));
    let desired = number(&spec["replicas"]);
    let [updated, total, available, unavailable] =
        ["updatedReplicas", "replicas", "availableReplicas", "unavailableReplicas"]
            .map(|field| number(&deployment["status"][field]));
    out.field("Replicas", format!("{desired} desired | {updated} updated | {total} total | {available} available | {unavailable} unavailable"));
    out.value("StrategyType", &spec["strategy"]["type"]);
    out.field("MinReadySeconds", number(&spec["minReadySeconds"]));
    if let Some(update) = spec["strategy"].get("rollingUpdate") {
        let limits = format!(
            "{} max unavailable, {} max surge",
            show(&update["maxUnavailable"]),
            show(&update["maxSurge"])
        );
        out.field("RollingUpdateStrategy", limits);
    }
    pod::template(out, &spec["template"]);
    conditions(out, deployment);
    let sets = out.owned("apis/apps/v1", "replicasets");
    if !sets.is_empty() {
        let revision = |object: &Value| object.meta("annotations")[REVISION_ANNOTATION].clone();
        let (new, old): (Vec<_>, Vec<_>) =
            sets.into_iter().partition(|set| revision(set) == revision(deployment));
        let created = |set: &Value| {
            format!(
                "{} ({}/{} replicas created)",
                set.name(),
                number(&set["status"]["replicas"]),
                number(&set["spec"]["replicas"])
            )
        };
        out.field("OldReplicaSets", list_or_none(&old, ", ", created));
        out.field("NewReplicaSet", list_or_none(&new, ", ", created));
    }
    out.events();
}

pub fn replica_set(out: &mut Description, set: &Value) {
    let spec = &set["spec"];
    out.namespace(set);
    out.field("Selector", selector(&spec["selector"]));
    out.labels_and_annotations(set);
    out.controller(set);
    out.field(
        "Replicas",
        format!("{} current / {} desired", number(&set["status"]["replicas"]), number(&spec["replicas"])),
    );
    pod_phases(out);
    pod::template(out, &spec["template"]);
    conditions(out, set);
    out.events();
}

pub fn stateful_set(out: &mut Description, set: &Value) {
    let spec = &set["spec"];
    out.namespace(set);
    out.creation(set);
    out.field("Selector", selector(&spec["selector"]));
    out.labels_and_annotations(set);
    let shows_policies = out.release().describes_thresholds_and_policies();
    if shows_policies {
        out.optional("Service Name", spec.get("serviceName").filter(|name| *name != "").unwrap_or_default());
        out.optional("Pod Management Policy", &spec["podManagementPolicy"]);
    }
    out.field(
        "Replicas",
        format!("{} desired | {} total", number(&spec["replicas"]), number(&set["status"]["replicas"])),
    );
    out.value("Update Strategy", &spec["updateStrategy"]["type"]);
    out.optional("  Partition", &spec["updateStrategy"]["rollingUpdate"]["partition"]);
    out.optional("  MaxUnavailable", &spec["updateStrategy"]["rollingUpdate"]["maxUnavailable"]);
    if let Some(retention) = spec.get("persistentVolumeClaimRetentionPolicy").filter(|_| shows_policies) {
        out.line("Persistent Volume Claim Retention Policy:");
        out.value("  WhenDeleted", &retention["whenDeleted"]);
        out.value("  WhenScaled", &retention["whenScaled"]);
    }
    pod_phases(out);
    pod::template(out, &spec["template"]);
    out.heading("Volume Claims", spec["volumeClaimTemplates"].items());
    for claim in spec["volumeClaimTemplates"].items() {
        out.field("  Name", claim.name());
        out.value("  StorageClass", &claim["spec"]["storageClassName"]);
        out.field("  Labels", cells::labels(claim.labels()));
        out.field("  Annotations", cells::labels(claim.meta("annotations")));
        out.field("  Capacity", show_or(&claim["spec"]["resources"]["requests"]["storage"], "<default>"));
        out.field("  Access Modes", show_or(&claim["spec"]["accessModes"], "[]"));
    }
    out.events();
}

pub fn daemon_set(out: &mut Description, set: &Value) {
    let template = &set["spec"]["template"];
    out.namespace(set);
    out.field("Selector", selector(&set["spec"]["selector"]));
    out.field("Node-Selector", pairs(&template["spec"]["nodeSelector"], ","));
    out.labels_and_annotations(set);
    for (title, field) in [
        ("Desired Number of Nodes Scheduled", "desiredNumberScheduled"),
        ("Current Number of Nodes Scheduled", "currentNumberScheduled"),
        ("Number of Nodes Scheduled with Up-to-date Pods", "updatedNumberScheduled"),
        ("Number of Nodes Scheduled with Available Pods", "numberAvailable"),
        ("Number of Nodes Misscheduled", "numberMisscheduled"),
    ] {
        out.line(format!("{title}: {}", number(&set["status"][field])));
    }
    pod_phases(out);
    pod::template(out, template);
    out.events();
}

pub fn job(out: &mut Description, job: &Value) {
    let spec = &job["spec"];
    let status = &job["status"];
    out.namespace(job);
    out.field("Selector", selector(&spec["selector"]));
    out.labels_and_annotations(job);
    out.controller(job);
    out.optional("Parallelism", &spec["parallelism"]);
    out.field("Completions", show_or(&spec["completions"], UNSET));
    out.optional("Completion Mode", &spec["completionMode"]);
    out.optional("Suspend", &spec["suspend"]);
    out.optional("Backoff Limit", &spec["backoffLimit"]);
    out.optional("TTL Seconds After Finished", &spec["ttlSecondsAfterFinished"]);
    out.optional("Start Time", &date(&status["startTime"]));
    out.optional("Completed At", &date(&status["completionTime"]));
    if let [Some(start), Some(end)] =
        ["startTime", "completionTime"].map(|field| Time::parse(status[field].text()))
    {
        out.field("Duration", human_duration(end.0 - start.0));
    }
    out.optional("Active Deadline Seconds", &seconds(&spec["activeDeadlineSeconds"]));
    let [active, succeeded, failed] = ["active", "succeeded", "failed"].map(|field| number(&status[field]));
    let ready = status["ready"].as_i64().map(|ready| format!(" ({ready} Ready)")).unwrap_or_default();
    out.field("Pods Statuses", format!("{active} Active{ready} / {succeeded} Succeeded / {failed} Failed"));
    pod::template(out, &spec["template"]);
    out.events();
}

pub fn cron_job(out: &mut Description, cron_job: &Value) {
    let spec = &cron_job["spec"];
    let job = &spec["jobTemplate"]["spec"];
    out.namespace(cron_job);
    out.labels_and_annotations(cron_job);
    out.value("Schedule", &spec["schedule"]);
    out.value("Concurrency Policy", &spec["concurrencyPolicy"]);
    out.field("Suspend", capital_truth(&spec["suspend"]));
    if out.release().describes_time_zones_and_app_protocols() {
        out.field("Time Zone", show_or(&spec["timeZone"], UNSET));
    }
    out.field("Successful Job History Limit", show_or(&spec["successfulJobsHistoryLimit"], UNSET));
    out.field("Failed Job History Limit", show_or(&spec["failedJobsHistoryLimit"], UNSET));
    out.field("Starting Deadline Seconds", show_or(&seconds(&spec["startingDeadlineSeconds"]), UNSET));
    out.field("Selector", selector(&job["selector"]));
    out.field("Parallelism", show_or(&job["parallelism"], UNSET));
    out.field("Completions", show_or(&job["completions"], UNSET));
    out.optional("Active Deadline Seconds", &seconds(&job["activeDeadlineSeconds"]));
    pod::template(out, &job["template"]);
    out.field("Last Schedule Time", show_or(&date(&cron_job["status"]["lastScheduleTime"]), UNSET));
    out.field(
        "Active Jobs",
        list_or_none(cron_job["status"]["active"].items(), ", ", |job| show(&job["name"])),
    );
    out.events();
}

fn seconds(count: &Value) -> Value {
    count.as_i64().map(|count| format!("{count}s")).into()
}

fn pod_phases(out: &mut Description) {
    let pods = out.owned("api/v1", "pods");
    let [running, waiting, succeeded, failed] = ["Running", "Pending", "Succeeded", "Failed"]
        .map(|phase| pods.iter().filter(|pod| pod["status"]["phase"] == phase).count());
    out.field(
        "Pods Status",
        format!("{running} Running / {waiting} Waiting / {succeeded} Succeeded / {failed} Failed"),
    );
}

fn conditions(out: &mut Description, object: &Value) {
    let conditions = object["status"]["conditions"].items();
    if !conditions.is_empty() {
        out.line("Conditions:\n  Type\tStatus\tReason\n  ----\t------\t------");
    }
    for condition in conditions {
        let [name, status, reason] = ["type", "status", "reason"].map(|field| condition[field].text());
        out.line(format!("  {name} \t{status}\t{reason}"));
    }
}
