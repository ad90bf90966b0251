//! `kubectl scale`: set the number of replicas, through the scale subresource.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/scale`, `ScaleOptions.RunScale`.

use serde_json::Value;

use crate::error::Result;
use crate::flags::Flag;
use crate::printers::{self, Printer};
use crate::selection::{BareType, Info, Load, Selection};
use crate::verb::{Run, Verb};
use crate::write::{self, DryRun, Writer};
use crate::{Kubectl, flags};
use api::{Meta, media};
use cluster::kinds::fields::count;
use text::go;
use text::json::{self, ValueExt};

const REPLICAS: &Flag = &Flag::int("replicas", "The new number of replicas");
const CURRENT_REPLICAS: &Flag =
    &Flag::int("current-replicas", "Scale only if this is the number now").default("-1");
const RESOURCE_VERSION: &Flag =
    &Flag::string("resource-version", "Scale only if the object is still at this version");

pub const VERB: Verb = Verb {
    name: "scale",
    summary: "Set the number of replicas",
    usage: "--replicas=COUNT (-f FILENAME | TYPE NAME) [flags]",
    flags: &[
        REPLICAS,
        CURRENT_REPLICAS,
        RESOURCE_VERSION,
        &flags::TIMEOUT.help("How long to wait for the status to follow; 0 for not at all"),
        write::RECORD,
        flags::SELECTOR,
        flags::ALL,
        write::DRY_RUN,
    ],
    flag_groups: &[flags::FILES, printers::FLAGS],
    run: Run::Later(|k| Box::pin(run(k))),
    ..Verb::LEAF
};

async fn run(k: &Kubectl<'_>) -> Result<()> {
    k.flags.require(&[REPLICAS])?;
    let writer = Writer::new(k, "")?;
    let printer = Printer::new(k)?;
    let (mut infos, outcome) = select(k)?;
    let replicas = k.flags.int(REPLICAS);
    for info in &mut infos {
        info.subresource = "scale".into();
        let granted = if writer.is_offline() {
            replicas
        } else {
            count(&scale(&writer, info, replicas)?, "spec.replicas")
        };
        // Only in these groups does kubectl know where the number stands.
        if k.release().prints_scaled_replicas() && matches!(info.resource.group.as_str(), "" | "apps") {
            info.object.slot("spec").set("replicas", granted);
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
    if k.flags.int(REPLICAS) < 0 {
        bail!("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0");
    }
    if k.flags.int(CURRENT_REPLICAS) < -1 {
        bail!("The --current-replicas must specify an integer of -1 or greater");
    }
    let (infos, outcome) = Selection::named(k, BareType::NeedsAll)?.infos(k, Load::Named);
    match (infos.len(), &outcome) {
        (2.., _) if k.flags.has(RESOURCE_VERSION) => {
            bail!("cannot use --resource-version with multiple resources")
        }
        (0, Err(_)) if k.release().has_plain_scale_errors() => Ok((infos, outcome)),
        (0, Err(error)) => bail!("no objects passed to scale {error}"),
        (0, _) => bail!("no objects passed to scale"),
        _ => Ok((infos, outcome)),
    }
}

/// Gives the server's `Scale`.
fn scale(writer: &Writer, info: &Info, replicas: i64) -> Result<Value> {
    let expected = writer.k.flags.int(CURRENT_REPLICAS);
    let version = writer.k.flags.string(RESOURCE_VERSION);
    if expected == -1 && version.is_empty() {
        let patch = json::object([("spec", json::object([("replicas", replicas.into())]))]);
        return writer.patch(info, media::MERGE_PATCH, &patch);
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
    writer.update(info, &scale)
}
