//! Job and CronJob.

use serde_json::Value;

use super::apps::{check_selection, default_template, warn_of_pods, with_template};
use super::check::At;
use super::{Kind, WORKLOADS, pod_spec};
use crate::kinds::fields::{condition_status, count, fill, get, or_none};
use crate::kinds::{Conventions, Generation, Write};
use api::{BadValue, ErrorType, Meta};
use text::cron::Schedule;
use text::json::ValueExt;
use text::time::{Time, human_duration};

const UID_LABEL: &str = "batch.kubernetes.io/controller-uid";

pub static JOB: Kind = Kind {
    api_version: "batch/v1",
    kind: "Job",
    plural: "jobs",
    categories: &["all"],
    types: &WORKLOADS,
    conventions: Conventions { generation: Generation::Content, ..Kind::USUAL },
    default: default_job,
    prepare: prepare_job,
    validate: validate_job,
    columns: "Name, Status, Completions, Duration, Age, +Containers, +Images, +Selector",
    cells: job_cells,
    selectable: &["status.successful=status.succeeded"],
    ..Kind::PLAIN
};

pub static CRON_JOB: Kind = Kind {
    kind: "CronJob",
    plural: "cronjobs",
    short_names: &["cj"],
    default: |cron_job| default_template(cron_job.slot("spec").slot("jobTemplate").slot("spec")),
    prepare: Kind::PLAIN.prepare,
    validate: validate_cron_job,
    columns: "Name, Schedule=spec.schedule, Timezone, Suspend:boolean, Active:integer, Last Schedule, Age, +Containers, \
              +Images, +Selector",
    cells: cron_job_cells,
    selectable: &[],
    ..JOB
};

fn default_job(job: &mut Value) {
    let spec = job.slot("spec");
    default_template(spec);
    if spec["parallelism"].is_null() {
        fill(spec, r#"{"completions":1,"parallelism":1}"#);
    }
    if !spec["podFailurePolicy"].is_null() {
        fill(spec, r#"{"podReplacementPolicy":"Failed"}"#);
    }
    fill(
        spec,
        r#"{"backoffLimit":6,"completionMode":"NonIndexed","manualSelector":false,"suspend":false,
            "podReplacementPolicy":"TerminatingOrFailed"}"#,
    );
    if job.labels().is_null() {
        job.set_meta("labels", job["spec"]["template"].labels().clone());
    }
}

fn prepare_job(job: &mut Value, write: &Write) {
    if write.old.is_some() || job["spec"]["manualSelector"] == true {
        return;
    }
    let (name, uid) = (job.name().to_owned(), job.uid().to_owned());
    let shares_labels = job.labels() == job["spec"]["template"].labels();
    let labels = job.slot("spec").slot("template").slot("metadata").slot("labels");
    for (key, value) in [
        ("job-name", &name),
        ("batch.kubernetes.io/job-name", &name),
        ("controller-uid", &uid),
        (UID_LABEL, &uid),
    ] {
        labels.set(key, value.as_str());
    }
    if shares_labels {
        let labels = labels.clone();
        job.set_meta("labels", labels);
    }
    job.slot("spec").slot("selector").slot("matchLabels").set(UID_LABEL, uid);
}

fn validate_job(job: &At, write: &Write) {
    let spec = job.at("spec");
    check_job_spec(&spec);
    spec.require(&["selector"]);
    check_selection(&spec);
    let Some(old) = write.old else {
        let selector = spec.at("selector");
        let is_own = |key: &String| key == UID_LABEL || key == "controller-uid" || key.ends_with("job-name");
        if spec.value["manualSelector"] != true
            && !selector.value["matchLabels"].entries().all(|(key, _)| is_own(key))
        {
            selector.invalid_selector("`selector` not auto-generated");
        }
        return warn_of_pods(job, &spec, write);
    };
    for field in ["completions", "selector", "completionMode"] {
        spec.at(field).unchanged(&old["spec"][field]);
    }
    let template = spec.at("template");
    if *template.value != old["spec"]["template"] {
        let shown = BadValue::Verbatim(WORKLOADS.get("PodTemplateSpec").encode(template.value));
        template.error(ErrorType::Invalid, shown, "field is immutable");
    }
}

fn check_job_spec(spec: &At) {
    spec.not_negative(&[
        "parallelism",
        "completions",
        "activeDeadlineSeconds",
        "backoffLimit",
        "ttlSecondsAfterFinished",
    ]);
    spec.at("completionMode").one_of_if_set(&["NonIndexed", "Indexed"]);
    pod_spec::check_template(&spec.at("template"), &[]);
    match spec.at("template.spec.restartPolicy") {
        policy if policy.text() == "Always" => policy.missing(r#"valid values: "OnFailure", "Never""#),
        policy => policy.one_of(&["OnFailure", "Never"]),
    }
}

fn validate_cron_job(cron_job: &At, write: &Write) {
    let (spec, schedule) = (cron_job.at("spec"), cron_job.at("spec.schedule"));
    if schedule.required("") {
        if schedule.text().contains("TZ") {
            schedule.invalid("cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
        } else if let Err(problem) = Schedule::parse(schedule.text()) {
            schedule.invalid(&problem);
        }
    }
    spec.at("concurrencyPolicy").one_of(&["Allow", "Forbid", "Replace"]);
    check_job_spec(&spec.at("jobTemplate.spec"));
    warn_of_pods(cron_job, &spec.at("jobTemplate.spec"), write);
    spec.not_negative(&["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"]);
    if write.old.is_none() && cron_job.value.name().len() > 52 {
        cron_job.at("metadata.name").invalid("must be no more than 52 characters");
    }
}

fn job_cells(job: &Value, now: Time) -> Vec<Value> {
    let holds = |name: &&str| {
        condition_status(job, name) == "True" || (*name == "Terminating" && job.is_terminating())
    };
    let states = ["Complete", "Failed", "Terminating", "Suspended", "FailureTarget", "SuccessCriteriaMet"];
    let done = count(job, "status.succeeded");
    let completions = match (job["spec"]["completions"].as_i64(), count(job, "spec.parallelism")) {
        (None, parallelism @ 2..) => format!("{done}/1 of {parallelism}"),
        (wanted, _) => format!("{done}/{}", wanted.unwrap_or(1)),
    };
    let time = |path| Time::parse(get(job, path).text());
    let duration = time("status.startTime")
        .map(|start| human_duration(time("status.completionTime").unwrap_or(now).0 - start.0));
    let cells = vec![
        states.into_iter().find(holds).unwrap_or("Running").into(),
        completions.into(),
        duration.unwrap_or_default().into(),
    ];
    with_template(cells, &job["spec"])
}

fn cron_job_cells(cron_job: &Value, now: Time) -> Vec<Value> {
    let (spec, status) = (&cron_job["spec"], &cron_job["status"]);
    let cells = vec![
        or_none(spec["timeZone"].text()),
        if spec["suspend"] == true { "True" } else { "False" }.into(),
        status["active"].items().len().into(),
        or_none(&status["lastScheduleTime"].as_str().map(|last| now.age_of(last)).unwrap_or_default()),
    ];
    with_template(cells, &spec["jobTemplate"]["spec"])
}
