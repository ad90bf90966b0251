//! `kubectl delete`, and the deletions that `apply` and `replace` make.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/delete`, `DeleteOptions.RunDelete`.

use serde_json::Value;

use crate::error::Result;
use crate::flags::{Flag, Kind};
use crate::selection::{BareType, Info, Load, Selection};
use crate::verb::{Run, Verb};
use crate::write::{self, DryRun};
use crate::{Kubectl, flags, raw, wait};
use api::{Meta, media};
use text::go;
use text::json::{self, ValueExt};

const CASCADE: &Flag =
    &Flag::string("cascade", "What becomes of dependents: background, foreground or orphan")
        .default("background")
        .bare("background")
        .choices(&["background", "foreground", "orphan"]);
const GRACE_PERIOD: &Flag =
    &Flag::int("grace-period", "Seconds that the object gets to end; negative for its own default")
        .default("-1");
const FORCE: &Flag = &Flag::bool("force", "Skip the grace period");
const NOW: &Flag = &Flag::bool("now", "The same as --grace-period=1");
const WAIT: &Flag =
    &Flag::bool("wait", "Return only when the objects are gone, which waits for finalizers").default("true");
const IGNORE_NOT_FOUND: &Flag =
    &Flag::bool("ignore-not-found", "Count an object that is not there as deleted");

/// The flags of every verb that may delete.
pub const OPTIONS: &[&Flag] =
    &[CASCADE, GRACE_PERIOD, &flags::TIMEOUT.help("How long to wait for the object to go; 0 for no limit")];

pub const VERB: Verb = Verb {
    name: "delete",
    summary: "Delete objects by file, by name or by label",
    usage: "(-f FILENAME | TYPE [NAME | -l SELECTOR | --all]) [flags]",
    flags: &[
        flags::SELECTOR,
        flags::FIELD_SELECTOR,
        flags::ALL,
        flags::ALL_NAMESPACES,
        FORCE,
        NOW,
        WAIT,
        IGNORE_NOT_FOUND,
        &flags::OUTPUT.help("name, for shorter output"),
        &flags::RAW.help("Send DELETE to this path"),
        &Flag::unsupported("interactive", Kind::Bool).short('i'),
        write::DRY_RUN,
    ],
    flag_groups: &[flags::FILES, OPTIONS],
    run: Run::Later(|k| Box::pin(run(k))),
    ..Verb::LEAF
};

async fn run(k: &Kubectl<'_>) -> Result<()> {
    if k.flags.has(flags::RAW) {
        return raw::write(k, "DELETE");
    }
    // Otherwise a namespace or an owner that comes first would take the rest of the file with it.
    let mut deleted = Vec::new();
    let mut outcome = Ok(());
    k.host.outpace_controllers(&mut || outcome = delete(k, &mut deleted));
    outcome?;
    let deadline = k.deadline();
    for (info, uid) in &deleted {
        let mut is_gone = |object: &Value| Ok(object.is_null() || !uid.is_empty() && object.uid() != uid);
        match k.follow(info, deadline, &mut is_gone).await {
            Ok(true) => {}
            Ok(false) => return Err(wait::timed_out(info)),
            // Someone who may delete but not watch does not wait.
            Err(error) if matches!(error.reason(), "Forbidden" | "MethodNotAllowed") => break,
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Adds to `awaited` the objects to wait for, each with its UID if the server told it.
fn delete(k: &Kubectl, awaited: &mut Vec<(Info, String)>) -> Result<()> {
    let mut deletion = Deletion::from_flags(k)?;
    let is_forced = k.flags.is(FORCE);
    deletion.grace_period = match deletion.grace_period {
        Some(_) if k.flags.is(NOW) => {
            bail!("--now and --grace-period cannot be specified together");
        }
        None if k.flags.is(NOW) => Some(1),
        Some(0) if !is_forced => Some(1),
        None if is_forced => Some(0),
        period => period,
    };
    let dry_run = DryRun::from_flags(k)?;

    let selection = Selection::named(k, BareType::NeedsSelector)?;
    let output = k.flags.string(flags::OUTPUT);
    if !matches!(output, "" | "name") {
        bail!("unexpected -o output mode: {output}. We only support '-o name'");
    }
    match deletion.grace_period {
        Some(0) => k.err(
            "Warning: Immediate deletion does not wait for confirmation that the running resource has been terminated. \
             The resource may continue to run on the cluster indefinitely.\n",
        ),
        Some(_) if is_forced => bail!("--force and --grace-period greater than 0 cannot be specified together"),
        _ => {}
    }
    let is_bulk =
        k.flags.is(flags::ALL) || k.flags.has(flags::SELECTOR) || k.flags.has(flags::FIELD_SELECTOR);
    let ignores_missing =
        if k.flags.given(IGNORE_NOT_FOUND) { k.flags.is(IGNORE_NOT_FOUND) } else { is_bulk };
    let mut warns_of_scope = k.has_explicit_namespace() && !k.flags.is(flags::ALL_NAMESPACES);
    let mut found = false;
    let outcome = selection.visit(k, Load::Never, &mut |info| {
        found = true;
        if !info.resource.namespaced && std::mem::take(&mut warns_of_scope) {
            k.err("Warning: deleting cluster-scoped resources, not scoped to the provided namespace\n");
        }
        let answer = deletion.announce(k, &info, dry_run)?;
        if dry_run == DryRun::None && k.flags.is(WAIT) {
            awaited.push((info, answer["details"]["uid"].as_str().unwrap_or(answer.uid()).into()));
        }
        Ok(())
    });
    outcome.or_else(|error| if ignores_missing { error.ignore_not_found() } else { Err(error) })?;
    if !found {
        k.out("No resources found\n");
    }
    Ok(())
}

/// How to delete.
pub struct Deletion {
    propagation: &'static str,
    pub grace_period: Option<i64>,
}

impl Deletion {
    pub fn from_flags(k: &Kubectl) -> Result<Deletion> {
        let cascade = k.flags.string(CASCADE);
        let meaning = go::parse_bool(cascade).map(|cascades| if cascades { "background" } else { "orphan" });
        if let Some(meaning) = meaning {
            k.err(&format!("warning: --cascade={cascade} is deprecated (boolean value) and can be replaced with --cascade={meaning}.\n"));
        }
        let propagation = match meaning.unwrap_or(cascade) {
            "background" => "Background",
            "foreground" => "Foreground",
            "orphan" => "Orphan",
            _ => {
                bail!(r#"invalid cascade value ({cascade}). Must be "background", "foreground", or "orphan""#)
            }
        };
        Ok(Deletion {
            propagation,
            grace_period: Some(k.flags.int(GRACE_PERIOD)).filter(|period| *period >= 0),
        })
    }

    pub fn send(&self, k: &Kubectl, info: &Info, dry_run: DryRun) -> Result<Value> {
        let mut options = json::object([("propagationPolicy", self.propagation.into())]);
        if let Some(period) = self.grace_period {
            options.set("gracePeriodSeconds", period);
        }
        if dry_run == DryRun::Server {
            options.set("dryRun", vec!["All"]);
        }
        info.send(k, info.request("DELETE")?.with_json(media::JSON, &options))
    }

    /// Deletes, says so, and gives the server's answer.
    pub fn announce(&self, k: &Kubectl, info: &Info, dry_run: DryRun) -> Result<Value> {
        let answer = match dry_run {
            DryRun::Client => Value::Null,
            _ => self.send(k, info, dry_run).map_err(|error| error.when("deleting", &info.source))?,
        };
        let kind = info.resource.qualified_kind();
        let name = &info.name;
        let forced = if self.grace_period == Some(0) { "force " } else { "" };
        let from = if info.resource.namespaced {
            format!(" from {} namespace", info.namespace)
        } else {
            String::new()
        };
        k.out(&match k.flags.string(flags::OUTPUT) {
            "name" => format!("{kind}/{name}\n"),
            _ => format!("{kind} \"{name}\" {forced}deleted{from}{}\n", dry_run.suffix()),
        });
        Ok(answer)
    }
}

/// How `--force` waits before it creates an object again.
pub async fn poll_until_gone(k: &Kubectl<'_>, info: &Info, timeout_ms: i64) -> Result<()> {
    let deadline = k.host.now().plus(timeout_ms);
    if !k.wait_until(Some(deadline), &mut || Ok(info.find(k)?.is_null())).await? {
        bail!("context deadline exceeded");
    }
    Ok(())
}
