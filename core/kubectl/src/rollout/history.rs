//! `kubectl rollout history` and `undo`.
//!
//! Mirrors `k8s.io/kubectl/pkg/polymorphichelpers`, `HistoryViewerFor` and `RollbackerFor`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{REVISION_ANNOTATION, USAGE, select};
use crate::error::{Error, Result};
use crate::flags::{self, Flag};
use crate::printers::{self, Printer};
use crate::selection::Info;
use crate::verb::{Run, Verb};
use crate::write::{self, Writer};
use crate::{Kubectl, client, describe, workload};
use api::meta::LAST_APPLIED;
use api::selector::LabelSelector;
use api::{Meta, Request, media};
use text::columns::Columns;
use text::go;
use text::json::ValueExt;

const REVISION: &Flag = &Flag::int("revision", "Show the pod template of this revision");
const TO_REVISION: &Flag =
    &Flag::int("to-revision", "The revision to go back to; 0 is the one before the last");

pub const HISTORY: Verb = Verb {
    name: "history",
    summary: "List the revisions of a workload",
    usage: USAGE,
    flags: &[REVISION, flags::SELECTOR],
    flag_groups: &[flags::FILES, printers::FLAGS],
    run: Run::Now(history),
    ..Verb::LEAF
};

pub const UNDO: Verb = Verb {
    name: "undo",
    summary: "Go back to an earlier revision of a workload",
    flags: &[TO_REVISION, flags::SELECTOR, write::DRY_RUN],
    run: Run::Now(undo),
    ..HISTORY
};

const CHANGE_CAUSE: &str = "kubernetes.io/change-cause";
/// The annotations that a Deployment keeps when it takes those of an earlier ReplicaSet.
const KEPT_ANNOTATIONS: [&str; 6] = [
    LAST_APPLIED,
    REVISION_ANNOTATION,
    "deployment.kubernetes.io/revision-history",
    "deployment.kubernetes.io/desired-replicas",
    "deployment.kubernetes.io/max-replicas",
    "deprecated.deployment.rollback.to",
];

struct Revision {
    /// The ReplicaSet or ControllerRevision.
    record: Value,
    template: Value,
}

/// `None` if the kind keeps no history.
fn revisions(k: &Kubectl, info: &Info) -> Result<Option<BTreeMap<i64, Revision>>> {
    let (plural, kind) = match info.resource.kind.as_str() {
        "Deployment" => ("replicasets", "ReplicaSet"),
        "StatefulSet" | "DaemonSet" => ("controllerrevisions", "ControllerRevision"),
        _ => return Ok(None),
    };
    let selector = LabelSelector::from_json(&info.object["spec"]["selector"]).to_string();
    let path = format!("/apis/apps/v1{}/{plural}", client::scope(&info.namespace)?);
    let list = k.send(Request::new("GET", &path).with_query("labelSelector", &selector))?;
    let is_owned = |record: &&Value| {
        record.owners().iter().any(|owner| owner["controller"] == true && owner["uid"] == info.object.uid())
    };
    let mut revisions = BTreeMap::new();
    for mut record in list["items"].items().iter().filter(is_owned).cloned() {
        let annotated = record.meta("annotations")[REVISION_ANNOTATION].text().parse().ok();
        let number = record["revision"].as_i64().or(annotated).unwrap_or(0);
        let mut template = record.get("data").unwrap_or(&record)["spec"]["template"].clone();
        template.remove("$patch");
        record.set("apiVersion", "apps/v1");
        record.set("kind", kind);
        revisions.insert(number, Revision { record, template });
    }
    Ok(Some(revisions))
}

fn for_each_selected(k: &Kubectl, act: &dyn Fn(&Info) -> Result<()>) -> Result<()> {
    let (infos, outcome) = select(k)?;
    Error::collect(infos.iter().map(act).chain([outcome]).filter_map(Result::err).collect())
}

fn history(k: &Kubectl) -> Result<()> {
    let wanted = k.flags.int(REVISION);
    if wanted < 0 {
        bail!("revision must be a positive integer: {wanted}");
    }
    let printer = Printer::typed(k)?;
    for_each_selected(k, &|info| {
        let Some(mut revisions) = revisions(k, info)? else {
            bail!("no history viewer has been implemented for {}", go::quote(&workload::group_kind(info)));
        };
        if wanted > 0 && !revisions.is_empty() {
            revisions.retain(|number, _| *number == wanted);
            if revisions.is_empty() {
                bail!("unable to find the specified revision");
            }
        }
        if printer.prints_outcome() {
            let title = if wanted > 0 { format!("with revision #{wanted}") } else { String::new() };
            return printer.print(k, &info.object, &format!("{title}\n{}", summary(k, info, &revisions)));
        }
        for Revision { record, template } in revisions.values() {
            let mut workload = info.object.clone();
            workload.slot("spec").set("template", template.clone());
            printer.print(k, if record["kind"] == "ReplicaSet" { record } else { &workload }, "")?;
        }
        Ok(())
    })
}

fn summary(k: &Kubectl, info: &Info, revisions: &BTreeMap<i64, Revision>) -> String {
    if revisions.is_empty() {
        return "No rollout history found.".into();
    }
    let mut table = String::from("REVISION\tCHANGE-CAUSE\n");
    for (number, Revision { record, template }) in revisions {
        let cause = record.meta("annotations")[CHANGE_CAUSE].as_str();
        if k.flags.int(REVISION) > 0 {
            let mut template = template.clone();
            if let Some(cause) = cause.filter(|_| record["kind"] == "ReplicaSet") {
                template.slot("metadata").slot("annotations").set(CHANGE_CAUSE, cause);
            }
            return describe::pod_template(k, info, &template);
        }
        table += &format!("{number}\t{}\n", cause.unwrap_or("<none>"));
    }
    Columns::description().align(&table)
}

fn undo(k: &Kubectl) -> Result<()> {
    let writer = Writer::new(k, "")?;
    let printer = Printer::typed(k)?;
    for_each_selected(k, &|info| {
        if k.release().warns_of_undoing_applied_objects()
            && info.object.meta("annotations").get(LAST_APPLIED).is_some()
        {
            k.err(&format!(
                "Warning: resource {}/{} was previously managed with 'kubectl apply'. Rolling back will not update the \
                 {LAST_APPLIED} annotation, which may cause unexpected behavior on future 'kubectl apply' operations. \
                 Consider using 'kubectl apply' with your previous configuration file instead.\n",
                info.resource.plural, info.name
            ));
        }
        writer.report(&printer, &info.object, &roll_back(&writer, info)?)
    })
}

/// Says what happened.
fn roll_back(writer: &Writer, info: &Info) -> Result<String> {
    let k = writer.k;
    let wanted = k.flags.int(TO_REVISION);
    let is_deployment = info.resource.kind == "Deployment";
    let Some(revisions) = revisions(k, info)? else {
        bail!("no rollbacker has been implemented for {}", go::quote(&workload::group_kind(info)));
    };
    let Revision { record, template } = match (wanted, revisions.values().nth_back(1)) {
        (0, Some(previous)) => previous,
        (0, None) if is_deployment => {
            bail!("no rollout history found for deployment {}", go::quote(&info.name))
        }
        (0, None) => bail!("no last revision to roll back to"),
        _ => revisions
            .get(&wanted)
            .ok_or_else(|| error!("unable to find specified revision {wanted} in history"))?,
    };
    if writer.is_offline() {
        let text = describe::pod_template(k, info, template);
        return Ok(if is_deployment { text } else { format!("will roll back to {text}") });
    }
    if info.object["spec"]["paused"] == true {
        bail!(
            "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again"
        );
    }
    let mut template = template.clone();
    template.slot("metadata").slot("labels").remove("pod-template-hash");
    if template == info.object["spec"]["template"] {
        return Ok(format!("skipped rollback (current template already matches revision {wanted})"));
    }
    let patched = if is_deployment {
        let steps = json!([
            { "op": "replace", "path": "/spec/template", "value": template },
            { "op": "replace", "path": "/metadata/annotations", "value": restored_annotations(&info.object, record) },
        ]);
        writer.patch(info, media::JSON_PATCH, &steps)
    } else {
        writer.patch(info, media::STRATEGIC_MERGE_PATCH, &record["data"])
    };
    patched.map_err(|error| error!("failed restoring revision {wanted}: {error}"))?;
    Ok("rolled back".into())
}

fn restored_annotations(deployment: &Value, replica_set: &Value) -> Value {
    let is_kept = |key: &String| KEPT_ANNOTATIONS.contains(&key.as_str());
    let kept = deployment.meta("annotations").entries().filter(|(key, _)| is_kept(key));
    let earlier = replica_set.meta("annotations").entries().filter(|(key, _)| !is_kept(key));
    kept.chain(earlier).map(|(key, value)| (key.clone(), value.clone())).collect()
}
