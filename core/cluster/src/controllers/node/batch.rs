//! Jobs run to completion, and CronJobs make Jobs.
//!
//! Mirrors the outcome of `syncJob` and `syncCronJob`, in `job` and `cronjob` of
//! `k8s.io/kubernetes/pkg/controller`.

use serde_json::Value;

use super::{MAX_PODS, Pass, amount, condition, created, has_finished};
use crate::kinds::fields::condition_status;
use crate::kinds::parts::set_condition;
use api::{Meta, Status};
use text::cron::Schedule;
use text::json::{ValueExt, object};
use text::time::Time;

pub fn job(pass: &mut Pass) -> Result<(), Status> {
    let spec = &pass.object["spec"];
    if let Some(end) = Time::parse(pass.object["status"]["completionTime"].text()) {
        let expiry = spec["ttlSecondsAfterFinished"].as_i64().map(|seconds| end.plus(seconds * 1000));
        return if expiry.is_some_and(|expiry| pass.has_come(expiry)) {
            pass.delete("jobs", pass.object)
        } else {
            Ok(())
        };
    }
    if spec["suspend"] == true {
        return Ok(());
    }
    let pods = pass.owned("pods");
    let succeeded = pods.iter().filter(|pod| pod["status"]["phase"] == "Succeeded").count();
    let active = pods.iter().filter(|pod| !has_finished(pod)).count();
    let parallelism = amount(spec, "parallelism");
    let left = if spec["completions"].is_null() { parallelism.max(1) } else { amount(spec, "completions") }
        .saturating_sub(succeeded);
    pass.add_pods(left.min(parallelism).saturating_sub(active).min(MAX_PODS.saturating_sub(pods.len())))?;

    let mut status = pass.status_with(&[("active", active), ("succeeded", succeeded)]);
    if status["startTime"].is_null() {
        status.set("startTime", pass.now.to_string());
    }
    if left == 0 {
        status.set("completionTime", pass.now.to_string());
        for name in ["SuccessCriteriaMet", "Complete"] {
            let reached =
                condition(name, "True", "CompletionsReached", "Reached expected number of succeeded pods");
            set_condition(&mut status, reached, pass.now);
        }
    }
    pass.report(status)
}

pub fn cron_job(pass: &mut Pass) -> Result<(), Status> {
    let spec = &pass.object["spec"];
    let jobs = pass.owned("jobs");
    let (mut done, mut active): (Vec<&Value>, Vec<&Value>) = Default::default();
    for job in &jobs {
        if condition_status(job, "Complete") == "True" { &mut done } else { &mut active }.push(job);
    }
    for old in done.iter().rev().skip(amount(spec, "successfulJobsHistoryLimit")) {
        pass.delete("jobs", old)?;
    }

    let mut status = pass.object["status"].clone();
    let reference = |job: &Value| {
        object([("apiVersion", "batch/v1".into()), ("kind", "Job".into()), ("name", job.name().into())])
    };
    status.set("active", active.iter().map(|job| reference(job)).collect::<Value>());
    if let Some(last) = done.last() {
        status.set("lastSuccessfulTime", last["status"]["completionTime"].clone());
    }
    let is_blocked = spec["suspend"] == true || (spec["concurrencyPolicy"] == "Forbid" && !active.is_empty());
    if !is_blocked && let Some(due) = latest_due(pass) {
        for running in active.iter().filter(|_| spec["concurrencyPolicy"] == "Replace") {
            pass.delete("jobs", running)?;
        }
        let mut job = pass.child_from(&spec["jobTemplate"]);
        job.set_meta("name", format!("{}-{}", pass.object.name(), due.seconds() / 60));
        if jobs.iter().all(|known| known.name() != job.name()) {
            pass.create("jobs", &job)?;
        }
        status.set("lastScheduleTime", due.to_string());
    }
    pass.report(status)
}

/// The last time on the schedule that has come and has no Job yet. The next one wakes the CronJob.
fn latest_due(pass: &mut Pass) -> Option<Time> {
    const MAX_MISSED: usize = 100;
    let schedule = Schedule::parse(pass.object["spec"]["schedule"].text()).ok()?;
    schedule.next(pass.now).inspect(|next| _ = pass.has_come(*next));
    let last =
        Time::parse(pass.object["status"]["lastScheduleTime"].text()).unwrap_or_else(|| created(pass.object));
    let missed = std::iter::successors(schedule.next(last), |time| schedule.next(*time))
        .take_while(|time| *time <= pass.now);
    let (count, latest) = missed.take(MAX_MISSED).enumerate().last()?;
    Some(if count + 1 == MAX_MISSED { pass.now } else { latest })
}
