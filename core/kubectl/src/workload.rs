//! What the verbs on workloads share: finding the pod in an object, and patching what a verb has changed.
//!
//! Mirrors `k8s.io/kubectl/pkg/polymorphichelpers`, `updatePodSpecForObject`, and `pkg/cmd/set`, `CalculatePatch`.

use serde_json::Value;

use crate::Kubectl;
use crate::error::{Error, Result};
use crate::flags;
use crate::selection::{BareType, Info, Load, Selection};
use api::qualified;
use cluster::patch::strategic;
use text::json::ValueExt;

/// The objects that `args` and `-f` name, for a verb that decodes them into Go's types, and what went wrong.
pub fn select(k: &Kubectl, args: &[String], bare_type: BareType) -> Result<(Vec<Info>, Result<()>)> {
    let is_local = k.flags.is(flags::LOCAL);
    if is_local && !args.is_empty() {
        bail!(
            "you must specify resources by --filename when --local is set.\nExample resource specifications \
             include:\n   '-f rsrc.yaml'\n   '--filename=rsrc.json'"
        );
    }
    let selection = Selection::new(k, args, bare_type)?;
    let suffix = if selection.single { "" } else { "List" };
    let (mut infos, outcome) = selection.infos(k, if is_local { Load::Never } else { Load::Always });
    for info in &mut infos {
        info.resource.require_built_in(suffix)?;
        if is_local {
            info.resource.add_zero_values(&mut info.object);
        }
    }
    Ok((infos, outcome))
}

/// The same, if all of them could be found.
pub fn select_all(k: &Kubectl, args: &[String], bare_type: BareType) -> Result<Vec<Info>> {
    let (infos, outcome) = select(k, args, bare_type)?;
    outcome.map(|()| infos)
}

pub fn pod_spec(object: &mut Value) -> Result<&mut Value> {
    let path: &[&str] = match object["kind"].text() {
        "Pod" => &["spec"],
        "Deployment" | "DaemonSet" | "ReplicaSet" | "StatefulSet" | "Job" | "ReplicationController" => {
            &["spec", "template", "spec"]
        }
        "CronJob" => &["spec", "jobTemplate", "spec", "template", "spec"],
        kind => bail!("the object is not a pod or does not have a pod template: *v1.{kind}"),
    };
    Ok(path.iter().fold(object, |parent, field| parent.slot(field)))
}

/// An object as a verb has changed it.
pub struct Change {
    pub object: Value,
    /// A strategic merge patch.
    pub patch: Value,
}

/// Lets `edit` change a copy of the object. `None` if it changes nothing.
pub fn change(info: &Info, edit: &mut dyn FnMut(&mut Value) -> Result<()>) -> Result<Option<Change>> {
    let mut object = info.object.clone();
    edit(&mut object)?;
    match info.resource.model() {
        Some(model) if object != info.object => {
            Ok(Some(Change { patch: strategic::two_way(&info.object, &object, model)?, object }))
        }
        _ => Ok(None),
    }
}

/// `Deployment.apps`
pub fn group_kind(info: &Info) -> String {
    qualified(&info.resource.kind, &info.resource.group)
}

/// Labels from `a=b,c=d`.
pub fn parse_labels(text: &str) -> Result<Value> {
    let mut labels = Value::Null;
    for pair in text.split(',') {
        match pair.split('=').collect::<Vec<_>>()[..] {
            ["", _] => bail!("unexpected empty label key"),
            [key, value] => labels.set(key, value),
            _ => bail!("unexpected label spec: {pair}"),
        }
    }
    Ok(labels)
}

/// A port as `strconv.Atoi` reads it.
pub fn parse_port(text: &str) -> Result<i64> {
    text.parse()
        .map_err(|_| Error::from(format!("strconv.Atoi: parsing {}: invalid syntax", text::go::quote(text))))
}
