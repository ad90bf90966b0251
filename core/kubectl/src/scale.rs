//! `kubectl scale`: set the number of replicas, through the scale subresource.

use super::error::Result;
use super::printers::{self, Printer};
use super::selection::{BareType, Info, Load, Selection};
use super::verb::{Run, Verb};
use super::write::{self, DryRun, Writer};
use super::{Kubectl, flags};
use api::{Meta, media};
use cluster::kinds::fields::count;
use text::go;
use text::json::{self, ValueExt};

pub const VERB: Verb = Verb {
    name: "scale",
    summary: "Set the number of replicas",
    usage: "--replicas=COUNT (-f FILENAME | TYPE NAME) [flags]",
    flags: &[
        "replicas int The new number of replicas
current-replicas int=-1 Scale only if this is the number now
resource-version string Scale only if the object is still at this version
timeout duration=0s How long to wait for the status to follow; 0 for not at all
record bool=false -",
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
    let (mut infos, outcome) = select(k)?;
    let replicas = k.flags.int("replicas");
    for info in &mut infos {
        info.subresource = "scale".into();
        if !writer.is_offline() {
            scale(&writer, info, replicas)?;
        }
        if let deadline @ Some(_) = k.deadline()
            && writer.dry_run == DryRun::None
            && !k
                .wait_until(deadline, &mut || Ok(count(&info.get(k)?, "status.replicas") == replicas))
                .await?
        {
            bail!("timed out waiting for {} to be synced", go::quote(&info.name));
        }
        writer.report(&printer, &info.object, "scaled")?;
    }
    outcome
}

fn select(k: &Kubectl) -> Result<(Vec<Info>, Result<()>)> {
    if k.flags.int("replicas") < 0 {
        bail!("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0");
    }
    if k.flags.int("current-replicas") < -1 {
        bail!("The --current-replicas must specify an integer of -1 or greater");
    }
    let (infos, outcome) = Selection::named(k, BareType::NeedsAll)?.infos(k, Load::Named);
    match (infos.len(), &outcome) {
        (2.., _) if k.flags.has("resource-version") => {
            bail!("cannot use --resource-version with multiple resources")
        }
        (0, Err(error)) => bail!("no objects passed to scale {error}"),
        (0, _) => bail!("no objects passed to scale"),
        _ => Ok((infos, outcome)),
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
    let current = count(&scale, "spec.replicas");
    if expected != -1 && expected != current {
        bail!("Expected replicas to be {expected}, was {current}");
    }
    if !version.is_empty() && version != scale.resource_version() {
        bail!("Expected resource version to be {version}, was {}", scale.resource_version());
    }
    scale.slot("spec").set("replicas", replicas);
    writer.update(info, &scale).map(drop)
}
