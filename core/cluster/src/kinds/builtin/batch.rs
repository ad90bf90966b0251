//! Job and CronJob.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/batch/validation`; and `pkg/registry/batch/job`: `generateSelector`.

use serde_json::Value;

use super::apps::{
    CONTAINERS, IMAGES, SELECTOR, check_selection, default_template, prepare_template, warn_of_pods,
};
use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::{Kind, Selectable, Subresources, forms, pod};
use crate::kinds::Write;
use crate::kinds::fields::{condition_status, count, fill, get, items_mut, or_none};
use crate::kinds::types::{BATCH, CORE};
use api::selector::LabelSelector;
use api::{BadValue, ErrorType, Meta, names};
use text::cron::Schedule;
use text::json::{ValueExt, object};
use text::time::{Time, human_duration};

const UID_LABEL: &str = "batch.kubernetes.io/controller-uid";

pub static JOB: Kind = Kind {
    api_version: "batch/v1",
    kind: "Job",
    plural: "jobs",
    categories: &["all"],
    types: &BATCH,
    subresources: Subresources::Status,
    conventions: Kind::WITH_GENERATION,
    default: default_job,
    prepare: prepare_job,
    validate: validate_job,
    columns: &[
        NAME,
        Column::computed("Status", status_cell),
        Column::computed("Completions", completions_cell),
        Column::computed("Duration", duration_cell),
        AGE,
        CONTAINERS,
        IMAGES,
        SELECTOR,
    ],
    selectable: &[Selectable { name: "status.successful", path: "status.succeeded" }],
    ..Kind::PLAIN
};

pub static CRON_JOB: Kind = Kind {
    kind: "CronJob",
    plural: "cronjobs",
    short_names: &["cj"],
    default: |cron_job| default_template(cron_job.slot("spec").slot("jobTemplate").slot("spec")),
    prepare: |cron_job, write| {
        prepare_template(cron_job.slot("spec").slot("jobTemplate").slot("spec"), write.release)
    },
    validate: validate_cron_job,
    columns: &[
        NAME,
        Column::text("Schedule", "spec.schedule"),
        Column::text_or("Timezone", "spec.timeZone", "<none>"),
        Column::computed("Suspend", |cron_job, _| {
            if cron_job["spec"]["suspend"] == true { "True" } else { "False" }.into()
        })
        .of_type("boolean"),
        Column::computed("Active", |cron_job, _| cron_job["status"]["active"].items().len().into())
            .of_type("integer"),
        Column::computed("Last Schedule", |cron_job, now| {
            or_none(
                &cron_job["status"]["lastScheduleTime"]
                    .as_str()
                    .map(|last| now.age_of(last))
                    .unwrap_or_default(),
            )
        }),
        AGE,
        CONTAINERS,
        IMAGES,
        SELECTOR,
    ],
    selectable: &[],
    ..JOB
};

fn default_job(job: &mut Value) {
    let spec = job.slot("spec");
    default_template(spec);
    if spec["parallelism"].is_null() {
        fill(spec, r#"{"completions":1,"parallelism":1}"#);
    }
    if !spec["backoffLimitPerIndex"].is_null() {
        fill(spec, r#"{"backoffLimit":2147483647}"#);
    }
    if !spec["podFailurePolicy"].is_null() {
        fill(spec, r#"{"podReplacementPolicy":"Failed"}"#);
    }
    fill(
        spec,
        r#"{"backoffLimit":6,"completionMode":"NonIndexed","manualSelector":false,"suspend":false,
            "podReplacementPolicy":"TerminatingOrFailed"}"#,
    );
}

/// The labels by which a Job knows its pods.
fn generated_labels(job: &Value) -> Value {
    object([
        ("job-name", job.name().into()),
        ("batch.kubernetes.io/job-name", job.name().into()),
        ("controller-uid", job.uid().into()),
        (UID_LABEL, job.uid().into()),
    ])
}

fn prepare_job(job: &mut Value, write: &Write) {
    prepare_template(job.slot("spec"), write.release);
    if write.old.is_none() && job["spec"]["manualSelector"] != true {
        generate_selector(job);
    }
    if job.labels().is_null() {
        job.set_meta("labels", job["spec"]["template"].labels().clone());
    }
}

fn generate_selector(job: &mut Value) {
    let generated = generated_labels(job);
    let labels = job.slot("spec").slot("template").slot("metadata").slot("labels");
    for (key, value) in generated.entries() {
        if labels[key].is_null() {
            labels.set(key, value.clone());
        }
    }
    let selected = job.slot("spec").slot("selector").slot("matchLabels").slot(UID_LABEL);
    if selected.is_null() {
        *selected = generated[UID_LABEL].clone();
    }
}

fn validate_job(job: &At, write: &Write) {
    let spec = job.at("spec");
    if write.old.is_none() && spec.value["manualSelector"] != true {
        check_generated_selector(job);
    }
    check_job_spec(&spec);
    spec.require(&["selector"]);
    check_selection(&spec);
    let is_indexed = spec.value["completionMode"] == "Indexed";
    let completions = spec.at("completions");
    let last_host = format!("{}-{}", job.value.name(), completions.number().saturating_sub(1));
    if is_indexed && completions.number() > 0 && !names::dns1123_label(&last_host).is_empty() {
        job.at("metadata.name")
            .invalid(&format!("will not able to create pod with invalid DNS label: {last_host}"));
    }
    let Some(old) = write.old else { return warn_of_pods(job, &spec, write) };

    if !is_indexed {
        completions.unchanged(&old["spec"]["completions"]);
    } else if *completions.value != old["spec"]["completions"]
        && *completions.value != spec.value["parallelism"]
    {
        completions.invalid("can only be modified in tandem with spec.parallelism");
    }
    for field in [
        "selector",
        "completionMode",
        "podFailurePolicy",
        "backoffLimitPerIndex",
        "managedBy",
        "successPolicy",
    ] {
        spec.at(field).unchanged(&old["spec"][field]);
    }
    let template = spec.at("template");
    let mut allowed = old["spec"]["template"].clone();
    let is_relaxed = spec.release().lets_suspended_jobs_change();
    let has_stopped = count(old, "status.active") == 0 && condition_status(old, "Suspended") == "True";
    // A Job that is not running may still be told where to.
    if old["spec"]["suspend"] == true && (old["status"]["startTime"].is_null() || (is_relaxed && has_stopped))
    {
        for list in pod::CONTAINER_LISTS.into_iter().filter(|_| is_relaxed) {
            for (container, new) in
                items_mut(allowed.slot("spec"), list).iter_mut().zip(template.value["spec"][list].items())
            {
                container.copy_field("resources", new);
            }
        }
        allowed.copy_field("metadata", template.value);
        for field in ["affinity", "nodeSelector", "tolerations", "schedulingGates"] {
            allowed.slot("spec").copy_field(field, &template.value["spec"]);
        }
    }
    if *template.value != allowed {
        template.invalid_struct(CORE.get_in(spec.release(), "PodTemplateSpec"), "field is immutable");
    }
}

fn check_generated_selector(job: &At) {
    let generated = generated_labels(job.value);
    let labels = job.at("spec.template.metadata.labels");
    let selector = job.at("spec.selector");
    for (key, wanted) in generated.entries().filter(|(key, wanted)| labels.value[key] != **wanted) {
        labels.key(key).showing(labels.value).invalid(&format!("must be '{}'", wanted.text()));
    }
    if !LabelSelector::from_json(selector.value).matches(&generated) {
        selector.invalid_selector("`selector` not auto-generated");
    }
}

fn check_job_spec(spec: &At) {
    spec.not_negative(&[
        "parallelism",
        "completions",
        "activeDeadlineSeconds",
        "backoffLimit",
        "ttlSecondsAfterFinished",
        "backoffLimitPerIndex",
        "maxFailedIndexes",
    ]);
    if let Some(manager) = spec.get("managedBy") {
        forms::check_domain_prefixed_path(&manager);
        manager.at_most_bytes(63);
    }
    check_indexes(spec);
    let failure_policy = spec.get("podFailurePolicy");
    for rule in spec.at("podFailurePolicy.rules").items() {
        check_failure_rule(&rule, spec);
    }
    let replacements: &[&str] =
        if failure_policy.is_some() { &["Failed"] } else { &["Failed", "TerminatingOrFailed"] };
    spec.at("podReplacementPolicy").one_of_if_present(replacements);
    pod::spec::check_template(&spec.at("template"));
    let restart = spec.at("template.spec.restartPolicy");
    match restart.text() {
        "Always" => restart.missing(r#"valid values: "OnFailure", "Never""#),
        "OnFailure" if failure_policy.is_some() => {
            restart.invalid(r#"only "Never" is supported when podFailurePolicy is specified"#);
        }
        _ => restart.one_of(&["OnFailure", "Never"]),
    }
}

fn check_indexes(spec: &At) {
    const NOT_INDEXED: &str = "requires indexed completion mode";
    let mode = spec.at("completionMode");
    let completions = spec.at("completions");
    let most_failed = spec.at("maxFailedIndexes");
    if most_failed.is_set() {
        spec.at("backoffLimitPerIndex").required("when maxFailedIndexes is specified");
    }
    mode.one_of_if_present(&["NonIndexed", "Indexed"]);
    if mode.text() != "Indexed" {
        for field in spec.present(&["backoffLimitPerIndex", "maxFailedIndexes"]) {
            field.invalid(NOT_INDEXED);
        }
        if let Some(policy) = spec.get("successPolicy") {
            policy.invalid_struct(BATCH.get("SuccessPolicy"), NOT_INDEXED);
        }
        return;
    }
    if completions.required("when completion mode is Indexed")
        && most_failed.number() > completions.number().max(0)
    {
        most_failed.invalid("must be less than or equal to completions");
    }
    if spec.at("parallelism").number() > 100_000 {
        spec.at("parallelism")
            .invalid("must be less than or equal to 100000 when completion mode is Indexed");
    }
    let Some(policy) = spec.get("successPolicy") else { return };
    policy.at("rules").required("at least one rules must be specified when the successPolicy is specified");
    for rule in policy.at("rules").items() {
        if rule.value.entries().next().is_none() {
            rule.missing("at least one of succeededCount or succeededIndexes must be specified");
        }
        rule.not_negative(&["succeededCount"]);
        if let Some(wanted) =
            rule.get("succeededCount").filter(|wanted| wanted.number() > completions.number())
        {
            let most = completions.number();
            wanted.invalid(&format!(
                "must be less than or equal to {most} (the number of specified completions)"
            ));
        }
    }
}

fn check_failure_rule(rule: &At, spec: &At) {
    let action = rule.at("action");
    if action.required(r#"valid values: ["Count" "FailIndex" "FailJob" "Ignore"]"#) {
        action.one_of(&["Count", "FailIndex", "FailJob", "Ignore"]);
    }
    if action.text() == "FailIndex" && !spec.at("backoffLimitPerIndex").is_set() {
        action.invalid("requires the backoffLimitPerIndex to be set");
    }
    if let Some(exit) = rule.get("onExitCodes") {
        let (operator, codes) = (exit.at("operator"), exit.at("values"));
        if operator.required(r#"valid values: ["In" "NotIn"]"#) {
            operator.one_of(&["In", "NotIn"]);
        }
        let mut containers =
            pod::CONTAINER_LISTS.iter().flat_map(|list| spec.value["template"]["spec"][list].items());
        if let Some(name) = exit.get("containerName")
            && containers.all(|container| container["name"] != *name.value)
        {
            name.invalid("must be one of the container or initContainer names in the pod template");
        }
        if !codes.is_set() {
            codes.invalid("at least one value is required");
        }
        for code in codes.items().filter(|code| code.number() == 0 && operator.text() == "In") {
            code.invalid("must not be 0 for the In operator");
        }
        if !codes.items().map(|code| code.number()).is_sorted() {
            codes.invalid("must be ordered");
        }
    }
    for pattern in rule.at("onPodConditions").items() {
        pattern.at("type").is_qualified_name();
        pattern.at("status").one_of(&["False", "True", "Unknown"]);
    }
    let problem = match rule.present(&["onExitCodes", "onPodConditions"]).len() {
        0 => "specifying one of OnExitCodes and OnPodConditions is required",
        1 => return,
        _ => "specifying both OnExitCodes and OnPodConditions is not supported",
    };
    rule.error(ErrorType::Invalid, BadValue::Omitted, problem);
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
    if let Some(zone) = spec.get("timeZone") {
        match zone.text() {
            "" => zone.invalid("timeZone must be nil or non-empty string"),
            "Local" => zone.invalid(
                "timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones",
            ),
            name if cel::time_zone_offset(name, 0).is_none() => {
                zone.invalid(&format!("unknown time zone {name}"))
            }
            _ => {}
        }
    }
    spec.at("concurrencyPolicy").one_of(&["Allow", "Forbid", "Replace"]);
    let job = spec.at("jobTemplate.spec");
    check_job_spec(&job);
    if let Some(selector) = job.get("selector") {
        selector.invalid_selector("`selector` will be auto-generated");
    }
    if job.at("manualSelector").is_true() {
        job.at("manualSelector").not_supported(true.into(), &["nil", "false"]);
    }
    warn_of_pods(cron_job, &job, write);
    spec.not_negative(&["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"]);
    if write.old.is_none() && cron_job.value.name().len() > 52 {
        cron_job.at("metadata.name").invalid("must be no more than 52 characters");
    }
}

fn status_cell(job: &Value, _: Time) -> Value {
    let holds = |name: &&str| {
        condition_status(job, name) == "True" || (*name == "Terminating" && job.is_terminating())
    };
    let states = ["Complete", "Failed", "Terminating", "Suspended", "FailureTarget", "SuccessCriteriaMet"];
    states.into_iter().find(holds).unwrap_or("Running").into()
}

fn completions_cell(job: &Value, _: Time) -> Value {
    let done = count(job, "status.succeeded");
    match (job["spec"]["completions"].as_i64(), count(job, "spec.parallelism")) {
        (None, parallelism @ 2..) => format!("{done}/1 of {parallelism}").into(),
        (wanted, _) => format!("{done}/{}", wanted.unwrap_or(1)).into(),
    }
}

fn duration_cell(job: &Value, now: Time) -> Value {
    let time = |path| Time::parse(get(job, path).text());
    let end = time("status.completionTime").unwrap_or(now);
    time("status.startTime").map(|start| human_duration(end.0 - start.0)).unwrap_or_default().into()
}
