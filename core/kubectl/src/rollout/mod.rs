//! `kubectl rollout`, and those of its verbs that patch one field.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/rollout`, `RestartOptions.RunRestart`, `PauseOptions.RunPause` and
//! `ResumeOptions.RunResume`.

mod history;
mod status;

use serde_json::Value;

use crate::error::{Error, Result};
use crate::printers::{self, Printer};
use crate::selection::{BareType, Info};
use crate::verb::{Run, Verb};
use crate::write::{self, Writer};
use crate::{Kubectl, flags, get, workload};
use api::media;
use text::go;
use text::json::ValueExt;

pub const REVISION_ANNOTATION: &str = "deployment.kubernetes.io/revision";
const RESTARTED_AT: &str = "kubectl.kubernetes.io/restartedAt";
const USAGE: &str = "(TYPE NAME | TYPE/NAME) [flags]";

pub const VERB: Verb = Verb {
    name: "rollout",
    summary: "Follow, repeat or undo the rollout of a workload",
    usage: "COMMAND",
    verbs: &[
        history::HISTORY,
        Verb {
            name: "pause",
            summary: "Hold back the rollouts of a Deployment",
            run: Run::Now(|k| patch_each(k, "paused", pause)),
            ..RESTART
        },
        RESTART,
        Verb {
            name: "resume",
            summary: "Let a paused Deployment roll out",
            run: Run::Now(|k| patch_each(k, "resumed", resume)),
            ..RESTART
        },
        status::VERB,
        history::UNDO,
    ],
    ..Verb::LEAF
};

const RESTART: Verb = Verb {
    name: "restart",
    summary: "Replace the pods of a workload",
    usage: USAGE,
    flags: &[flags::SELECTOR, write::FIELD_MANAGER],
    flag_groups: &[flags::FILES, printers::FLAGS],
    run: Run::Now(|k| patch_each(k, "restarted", restart)),
    ..Verb::LEAF
};

/// The objects that could be found, and what went wrong with the others.
fn select(k: &Kubectl) -> Result<(Vec<Info>, Result<()>)> {
    if k.flags.args.is_empty() && k.flags.list(flags::FILENAME).is_empty() {
        bail!("required resource not specified");
    }
    workload::select(k, &k.flags.args, BareType::ListsAll)
}

fn patch_each(k: &Kubectl, operation: &str, edit: fn(&Kubectl, &mut Value) -> Result<()>) -> Result<()> {
    let writer = Writer::new(k, "kubectl-rollout")?;
    let printer = Printer::typed(k)?;
    let (infos, outcome) = select(k)?;
    if infos.is_empty() && outcome.is_ok() {
        get::say_nothing_found(k, k.namespace());
    }
    let mut errors = Vec::from_iter(outcome.err());
    for info in &infos {
        let patched = match workload::change(info, &mut |object| edit(k, object)) {
            Ok(Some(change)) => writer
                .patch(info, media::STRATEGIC_MERGE_PATCH, &change.patch)
                .map_err(|error| error!("failed to patch: {error}")),
            Ok(None) => Err(error!(
                "failed to create patch for {}: if restart has already been triggered within the past second, \
                 please wait before attempting to trigger another",
                info.name
            )),
            Err(error) => {
                Err(error!("error: {} {} {error}", info.resource.qualified_name(), go::quote(&info.name)))
            }
        };
        errors.extend(patched.and_then(|object| printer.print(k, &object, operation)).err());
    }
    Error::collect(errors)
}

fn restart(k: &Kubectl, object: &mut Value) -> Result<()> {
    if !matches!(object["kind"].text(), "Deployment" | "StatefulSet" | "DaemonSet") {
        bail!("restarting is not supported");
    }
    if object["spec"]["paused"] == true {
        bail!("can't restart paused deployment (run rollout resume first)");
    }
    let annotations = object.slot("spec").slot("template").slot("metadata").slot("annotations");
    annotations.set(RESTARTED_AT, k.host.now().to_string());
    Ok(())
}

fn pause(_: &Kubectl, object: &mut Value) -> Result<()> {
    if object["kind"] != "Deployment" {
        bail!("pausing is not supported");
    }
    if object["spec"]["paused"] == true {
        bail!("is already paused");
    }
    object.slot("spec").set("paused", true);
    Ok(())
}

fn resume(_: &Kubectl, object: &mut Value) -> Result<()> {
    if object["kind"] != "Deployment" {
        bail!("resuming is not supported");
    }
    if object.slot("spec").remove("paused") != Some(Value::Bool(true)) {
        bail!("is not paused");
    }
    Ok(())
}
