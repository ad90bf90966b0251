//! `kubectl rollout status`.

use std::ops::ControlFlow::{self, Break, Continue};

use serde_json::Value;

use super::error::{Error, Result};
use super::selection::{BareType, Load, Selection};
use super::verb::{Run, Verb};
use super::{Kubectl, flags, get, wait, watching};
use crate::api::{Meta, qualified};
use crate::text::go;
use crate::text::json::ValueExt;

pub const VERB: Verb = Verb {
    name: "rollout",
    summary: "Follow the rollout of a workload",
    usage: "COMMAND",
    verbs: &[Verb {
        name: "status",
        summary: "Wait until a Deployment or StatefulSet has rolled out",
        usage: "(TYPE NAME | TYPE/NAME) [flags]",
        flags: &[
            "\
watch,w bool=true Wait for the rollout to end
timeout duration=0s How long to wait; 0 is for ever
revision int -",
            flags::FILES,
            flags::SELECTOR,
        ],
        run: Run::Later(|k| Box::pin(status(k))),
        ..Verb::LEAF
    }],
    missing: "history pause restart resume undo",
    ..Verb::LEAF
};

/// What to say, and whether the rollout is over.
type Progress = Result<ControlFlow<String, String>>;

async fn status(k: &Kubectl<'_>) -> Result<()> {
    if k.flags.args.is_empty() && k.flags.list("filename").is_empty() {
        return Err("required resource not specified".into());
    }
    let (infos, found) = Selection::new(k, &k.flags.args, BareType::ListsAll)?.infos(k, Load::Always);
    found?;
    if infos.is_empty() {
        get::say_nothing_found(k, &k.namespace()?);
    }
    for info in &infos {
        let progress = match qualified(&info.resource.kind, &info.resource.group).as_str() {
            "Deployment.apps" => deployment,
            "StatefulSet.apps" => stateful_set,
            other => return Err(format!("no status viewer has been implemented for {other}").into()),
        };
        let deadline =
            Some(k.flags.duration_ms("timeout")).filter(|ms| *ms > 0).map(|ms| k.host.now().plus(ms));
        let mut report = |event: &Value| {
            if event["type"] == "DELETED" {
                return Err("object has been deleted".into());
            }
            let progress = progress(&event["object"])?;
            let (Break(message) | Continue(message)) = &progress;
            k.out(&format!("{message}\n"));
            Ok(progress.is_break() || !k.flags.is("watch"))
        };
        watching::until(k, info, deadline, &mut report).await?.ok_or(Error::from(wait::TIMED_OUT))?;
    }
    Ok(())
}

fn count(object: &Value, part: &str, field: &str) -> i64 {
    object[part][field].as_i64().unwrap_or(0)
}

fn is_unobserved(object: &Value) -> bool {
    count(object, "metadata", "generation") > count(object, "status", "observedGeneration")
}

fn deployment(object: &Value) -> Progress {
    let name = go::quote(object.name());
    let [total, updated, available] =
        ["replicas", "updatedReplicas", "availableReplicas"].map(|field| count(object, "status", field));
    let wanted = count(object, "spec", "replicas");
    if is_unobserved(object) {
        return Ok(Continue("Waiting for deployment spec update to be observed...".into()));
    }
    if object["status"]["conditions"]
        .items()
        .iter()
        .any(|condition| condition["reason"] == "ProgressDeadlineExceeded")
    {
        return Err(format!("deployment {name} exceeded its progress deadline").into());
    }
    let left = if updated < wanted {
        format!("{updated} out of {wanted} new replicas have been updated")
    } else if total > updated {
        format!("{} old replicas are pending termination", total - updated)
    } else if available < updated {
        format!("{available} of {updated} updated replicas are available")
    } else {
        return Ok(Break(format!("deployment {name} successfully rolled out")));
    };
    Ok(Continue(format!("Waiting for deployment {name} rollout to finish: {left}...")))
}

fn stateful_set(object: &Value) -> Progress {
    let strategy = &object["spec"]["updateStrategy"];
    let [ready, updated, current] =
        ["readyReplicas", "updatedReplicas", "currentReplicas"].map(|field| count(object, "status", field));
    let wanted = count(object, "spec", "replicas");
    let due = wanted - count(strategy, "rollingUpdate", "partition");
    let revision = object["status"]["updateRevision"].text();
    Ok(if strategy["type"] != "RollingUpdate" {
        return Err("rollout status is only available for RollingUpdate strategy type".into());
    } else if is_unobserved(object) {
        Continue("Waiting for statefulset spec update to be observed...".into())
    } else if ready < wanted {
        Continue(format!("Waiting for {} pods to be ready...", wanted - ready))
    } else if strategy["rollingUpdate"].is_object() && updated < due {
        Continue(format!(
            "Waiting for partitioned roll out to finish: {updated} out of {due} new pods have been updated..."
        ))
    } else if strategy["rollingUpdate"].is_object() {
        Break(format!("partitioned roll out complete: {updated} new pods have been updated..."))
    } else if object["status"]["currentRevision"].text() != revision {
        Continue(format!(
            "waiting for statefulset rolling update to complete {updated} pods at revision {revision}..."
        ))
    } else {
        Break(format!("statefulset rolling update complete {current} pods at revision {revision}..."))
    })
}
