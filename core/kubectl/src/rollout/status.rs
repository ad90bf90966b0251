//! `kubectl rollout status`.
//!
//! Mirrors `k8s.io/kubectl/pkg/polymorphichelpers`, `StatusViewerFor`.

use std::ops::ControlFlow::{self, Break, Continue};

use serde_json::Value;

use crate::error::Result;
use crate::flags::{Flag, Kind};
use crate::selection::Info;
use crate::verb::{Run, Verb};
use crate::{Kubectl, flags, get, wait};
use api::{Meta, qualified};
use cluster::kinds::fields::count;
use text::go;
use text::json::ValueExt;

pub const VERB: Verb = Verb {
    name: "status",
    summary: "Wait until a Deployment, StatefulSet or DaemonSet has rolled out",
    usage: super::USAGE,
    flags: &[
        &flags::WATCH.help("Wait for the rollout to end").default("true"),
        flags::TIMEOUT,
        &Flag::unsupported("revision", Kind::Int),
        flags::SELECTOR,
    ],
    flag_groups: &[flags::FILES],
    run: Run::Later(|k| Box::pin(status(k))),
    ..Verb::LEAF
};

/// What to say, and whether the rollout is over.
type Progress = Result<ControlFlow<String, String>>;

async fn status(k: &Kubectl<'_>) -> Result<()> {
    for info in &select(k)? {
        if !k.follow(info, k.deadline(), &mut |object| report(k, object)).await? {
            bail!("{}", wait::TIMED_OUT);
        }
    }
    Ok(())
}

fn select(k: &Kubectl) -> Result<Vec<Info>> {
    let (infos, outcome) = super::select(k)?;
    outcome?;
    for Info { resource, .. } in &infos {
        if !matches!(resource.kind.as_str(), "Deployment" | "StatefulSet" | "DaemonSet") {
            bail!("no status viewer has been implemented for {}", qualified(&resource.kind, &resource.group));
        }
    }
    if infos.is_empty() {
        get::say_nothing_found(k, k.namespace());
    }
    Ok(infos)
}

/// Says how far the rollout is, and whether to stop watching it.
fn report(k: &Kubectl, object: &Value) -> Result<bool> {
    let progress = match object["kind"].text() {
        "" => bail!("object has been deleted"),
        "Deployment" => deployment(object)?,
        "DaemonSet" => daemon_set(object)?,
        _ => stateful_set(object)?,
    };
    let (Break(message) | Continue(message)) = &progress;
    k.out(&format!("{message}\n"));
    Ok(progress.is_break() || !k.flags.is(flags::WATCH))
}

fn is_unobserved(object: &Value) -> bool {
    count(object, "metadata.generation") > count(object, "status.observedGeneration")
}

fn deployment(object: &Value) -> Progress {
    let name = go::quote(object.name());
    let status = |field| count(&object["status"], field);
    let total = status("replicas");
    let updated = status("updatedReplicas");
    let available = status("availableReplicas");
    let wanted = count(object, "spec.replicas");
    if is_unobserved(object) {
        return Ok(Continue("Waiting for deployment spec update to be observed...".into()));
    }
    if object["status"]["conditions"]
        .items()
        .iter()
        .any(|condition| condition["reason"] == "ProgressDeadlineExceeded")
    {
        bail!("deployment {name} exceeded its progress deadline");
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

fn daemon_set(object: &Value) -> Progress {
    let name = go::quote(object.name());
    let [wanted, updated, available] =
        ["desiredNumberScheduled", "updatedNumberScheduled", "numberAvailable"]
            .map(|field| count(&object["status"], field));
    let left = if object["spec"]["updateStrategy"]["type"] != "RollingUpdate" {
        bail!("rollout status is only available for RollingUpdate strategy type");
    } else if is_unobserved(object) {
        return Ok(Continue("Waiting for daemon set spec update to be observed...".into()));
    } else if updated < wanted {
        format!("{updated} out of {wanted} new pods have been updated")
    } else if available < wanted {
        format!("{available} of {wanted} updated pods are available")
    } else {
        return Ok(Break(format!("daemon set {name} successfully rolled out")));
    };
    Ok(Continue(format!("Waiting for daemon set {name} rollout to finish: {left}...")))
}

fn stateful_set(object: &Value) -> Progress {
    let strategy = &object["spec"]["updateStrategy"];
    let status = |field| count(&object["status"], field);
    let ready = status("readyReplicas");
    let updated = status("updatedReplicas");
    let current = status("currentReplicas");
    let wanted = count(object, "spec.replicas");
    let due = wanted - count(strategy, "rollingUpdate.partition");
    let revision = object["status"]["updateRevision"].text();
    Ok(if strategy["type"] != "RollingUpdate" {
        bail!("rollout status is only available for RollingUpdate strategy type");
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
