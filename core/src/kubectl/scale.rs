//! `kubectl scale`: set the number of replicas, through the scale subresource.

use super::error::{Error, Result};
use super::printers::{self, Printer};
use super::selection::{BareType, Info, Load, Selection};
use super::verb::{Run, Verb};
use super::write::{self, DryRun, Writer};
use super::{Kubectl, flags};
use crate::api::{Meta, media};
use crate::text::go;
use crate::text::json::{self, ValueExt};

pub const VERB: Verb = Verb {
    name: "scale",
    summary: "Set the number of replicas",
    usage: "--replicas=COUNT (-f FILENAME | TYPE NAME) [flags]",
    flags: &[
        "replicas int The new number of replicas
current-replicas int=-1 Scale only if this is the number now
resource-version string Scale only if the object is still at this version
timeout duration=0s How long to wait for the status to follow; 0 for not at all
record bool -",
        flags::FILES,
        flags::SELECTOR,
        flags::ALL,
        write::DRY_RUN,
        printers::FLAGS,
    ],
    run: Run::Later(|k| Box::pin(run(k))),
    ..Verb::LEAF
};

async fn run(k: &Kubectl<'_>) -> Result<()> {
    k.flags.require(&["replicas"])?;
    let (writer, printer) = (Writer::new(k, "")?, Printer::new(k)?);
    let (infos, outcome) = select(k)?;
    let (replicas, timeout) = (k.flags.int("replicas"), k.flags.duration_ms("timeout"));
    for info in infos {
        let info = Info { subresource: "scale".into(), ..info };
        if !writer.is_offline() {
            scale(&writer, &info, replicas)?;
        }
        let deadline = k.host.now().plus(timeout);
        while timeout != 0 && writer.dry_run == DryRun::None && observed_replicas(k, &info)? != replicas {
            if k.host.now() >= deadline {
                return Err(format!("timed out waiting for {} to be synced", go::quote(&info.name)).into());
            }
            k.sleep_until(deadline.min(k.host.now().plus(1000))).await;
        }
        writer.report(&printer, &info.object, "scaled")?;
    }
    outcome
}

fn select(k: &Kubectl) -> Result<(Vec<Info>, Result<()>)> {
    Error::first_of(&[
        (
            k.flags.int("replicas") < 0,
            "The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0",
        ),
        (
            k.flags.int("current-replicas") < -1,
            "The --current-replicas must specify an integer of -1 or greater",
        ),
    ])?;
    match Selection::new(k, &k.flags.args, BareType::Refused)?.infos(k, Load::Named) {
        (infos, _) if infos.len() > 1 && k.flags.given("resource-version") => {
            Err("cannot use --resource-version with multiple resources".into())
        }
        (infos, Err(error)) if infos.is_empty() => Err(format!("no objects passed to scale {error}").into()),
        (infos, _) if infos.is_empty() => Err("no objects passed to scale".into()),
        selected => Ok(selected),
    }
}

fn scale(writer: &Writer, info: &Info, replicas: i64) -> Result<()> {
    let (expected, version) =
        (writer.k.flags.int("current-replicas"), writer.k.flags.string("resource-version"));
    if expected == -1 && version.is_empty() {
        let patch = json::object([("spec", json::object([("replicas", replicas.into())]))]);
        return writer.patch(info, media::MERGE_PATCH, &patch).map(drop);
    }
    let mut scale = info.get(writer.k)?;
    let current = scale["spec"]["replicas"].as_i64().unwrap_or(0);
    if expected != -1 && expected != current {
        return Err(format!("Expected replicas to be {expected}, was {current}").into());
    }
    if !version.is_empty() && version != scale.resource_version() {
        return Err(
            format!("Expected resource version to be {version}, was {}", scale.resource_version()).into()
        );
    }
    scale.slot("spec").set("replicas", replicas);
    writer.update(info, &scale).map(drop)
}

fn observed_replicas(k: &Kubectl, info: &Info) -> Result<i64> {
    Ok(info.get(k)?["status"]["replicas"].as_i64().unwrap_or(0))
}
