//! `kubectl delete`, and the deletions that `apply` and `replace` make.

use serde_json::Value;

use super::Kubectl;
use super::error::{Error, Result};
use super::flags;
use super::selection::{BareType, Info, Load, Selection};
use super::verb::{Run, Verb};
use super::write::{self, DryRun};
use crate::api::{Meta, Request, media};
use crate::text::go;
use crate::text::json::{self, ValueExt};
use crate::text::time::Time;

/// The flags of every verb that may delete.
pub const OPTIONS: &str = "\
cascade string=background?background What becomes of dependents: background, foreground or orphan
grace-period int=-1 Seconds that the object gets to end; negative for its own default
timeout duration=0s How long to wait for the object to go; 0 for no limit";

pub const VERB: Verb = Verb {
    name: "delete",
    summary: "Delete objects by file, by name or by label",
    usage: "(-f FILENAME | TYPE [NAME | -l SELECTOR | --all]) [flags]",
    flags: &[
        flags::FILES,
        flags::SELECTOR,
        flags::FIELD_SELECTOR,
        flags::ALL,
        flags::ALL_NAMESPACES,
        OPTIONS,
        "force bool Skip the grace period
now bool The same as --grace-period=1
wait bool=true Return only when the objects are gone, which waits for finalizers
ignore-not-found bool Count an object that is not there as deleted
output,o string name, for shorter output
raw string Send DELETE to this path
interactive,i bool -",
        write::DRY_RUN,
    ],
    run: Run::Later(|k| Box::pin(run(k))),
    ..Verb::LEAF
};

async fn run(k: &Kubectl<'_>) -> Result<()> {
    if k.flags.given("raw") {
        return write::raw(k, "DELETE");
    }
    // Otherwise a namespace or an owner that comes first would take the rest of the file with it.
    let mut outcome = None;
    k.host.outpace_controllers(&mut || outcome = Some(delete(k)));
    let Some((deletion, deleted)) = outcome.transpose()? else { return Ok(()) };
    if k.flags.is("wait") { deletion.wait(k, &deleted).await } else { Ok(()) }
}

fn delete(k: &Kubectl) -> Result<(Deletion, Vec<Deleted>)> {
    let mut deletion = Deletion::from_flags(k)?;
    let is_forced = k.flags.is("force");
    deletion.grace_period = match deletion.grace_period {
        Some(_) if k.flags.is("now") => {
            return Err("--now and --grace-period cannot be specified together".into());
        }
        None if k.flags.is("now") => Some(1),
        Some(0) if !is_forced => Some(1),
        None if is_forced => Some(0),
        period => period,
    };
    let dry_run = DryRun::from_flags(k)?;

    let selection = Selection::new(k, &k.flags.args, BareType::Refused)?;
    let output = k.flags.string("output");
    if !matches!(output, "" | "name") {
        return Err(format!("unexpected -o output mode: {output}. We only support '-o name'").into());
    }
    match deletion.grace_period {
        Some(0) => k.err(
            "Warning: Immediate deletion does not wait for confirmation that the running resource has been terminated. \
             The resource may continue to run on the cluster indefinitely.\n",
        ),
        Some(_) if is_forced => return Err("--force and --grace-period greater than 0 cannot be specified together".into()),
        _ => {}
    }
    let is_bulk = k.flags.is("all") || k.flags.given("selector") || k.flags.given("field-selector");
    let ignores_missing =
        if k.flags.given("ignore-not-found") { k.flags.is("ignore-not-found") } else { is_bulk };
    let mut warns_of_scope = k.has_explicit_namespace() && !k.flags.is("all-namespaces");
    let (mut found, mut deleted) = (false, Vec::new());
    let outcome = selection.visit(k, Load::Never, &mut |info| {
        found = true;
        if !info.resource.namespaced && std::mem::take(&mut warns_of_scope) {
            k.err("Warning: deleting cluster-scoped resources, not scoped to the provided namespace\n");
        }
        deleted.extend(deletion.announced(k, info, dry_run)?);
        Ok(())
    });
    outcome.or_else(|error| if ignores_missing { error.ignore_not_found() } else { Err(error) })?;
    if !found {
        k.out("No resources found\n");
    }
    Ok((deletion, deleted))
}

/// How to delete.
pub struct Deletion {
    propagation: &'static str,
    pub grace_period: Option<i64>,
    pub deadline: Option<Time>,
}

/// An object whose deletion the server has accepted.
pub struct Deleted {
    info: Info,
    uid: String,
}

impl Deletion {
    pub fn from_flags(k: &Kubectl) -> Result<Deletion> {
        let cascade = k.flags.string("cascade");
        let meaning = go::parse_bool(cascade).map(|cascades| if cascades { "background" } else { "orphan" });
        if let Some(meaning) = meaning {
            k.err(&format!("warning: --cascade={cascade} is deprecated (boolean value) and can be replaced with --cascade={meaning}.\n"));
        }
        let propagation =
            match meaning.unwrap_or(cascade) {
                "background" => "Background",
                "foreground" => "Foreground",
                "orphan" => "Orphan",
                _ => return Err(format!(
                    r#"invalid cascade value ({cascade}). Must be "background", "foreground", or "orphan""#
                )
                .into()),
            };
        let deadline = Some(k.flags.duration_ms("timeout"))
            .filter(|timeout| *timeout != 0)
            .map(|timeout| k.host.now().plus(timeout));
        Ok(Deletion {
            propagation,
            grace_period: Some(k.flags.int("grace-period")).filter(|period| *period >= 0),
            deadline,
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

    /// Deletes, and says so. A dry run leaves nothing to wait for.
    pub fn announced(&self, k: &Kubectl, info: Info, dry_run: DryRun) -> Result<Option<Deleted>> {
        let answer = match dry_run {
            DryRun::Client => Value::Null,
            _ => self.send(k, &info, dry_run).map_err(|error| error.when("deleting", &info.source))?,
        };
        let (kind, name) = (info.resource.qualified_kind(), &info.name);
        let forced = if self.grace_period == Some(0) { "force " } else { "" };
        let from = if info.resource.namespaced {
            format!(" from {} namespace", info.namespace)
        } else {
            String::new()
        };
        k.out(&match k.flags.string("output") {
            "name" => format!("{kind}/{name}\n"),
            _ => format!("{kind} \"{name}\" {forced}deleted{from}{}\n", dry_run.suffix()),
        });
        let uid = answer["details"]["uid"].as_str().unwrap_or(answer.uid()).into();
        Ok((dry_run == DryRun::None).then_some(Deleted { info, uid }))
    }

    /// Someone who may delete but not watch does not wait.
    pub async fn wait(&self, k: &Kubectl<'_>, deleted: &[Deleted]) -> Result<()> {
        for Deleted { info, uid } in deleted {
            match wait_until_gone(k, info, uid, self.deadline).await {
                Err(error) if matches!(error.reason(), "Forbidden" | "MethodNotAllowed") => break,
                outcome => outcome?,
            }
        }
        Ok(())
    }
}

/// Waits until no object has this name and, unless it is empty, this `uid`.
pub async fn wait_until_gone(k: &Kubectl<'_>, info: &Info, uid: &str, deadline: Option<Time>) -> Result<()> {
    while let Some(watch) = watch_if_present(k, info, uid)? {
        let mut events = k.watch(watch)?;
        loop {
            match events() {
                Some(event) if event["type"] == "DELETED" => return Ok(()),
                Some(event) if event["type"] == "ERROR" || event.is_null() => break,
                Some(_) => {}
                None if deadline.is_some_and(|deadline| k.host.now() >= deadline) => {
                    return Err(timed_out(info));
                }
                None => k.host.pause(deadline).await,
            }
        }
    }
    Ok(())
}

fn watch_if_present(k: &Kubectl, info: &Info, uid: &str) -> Result<Option<Request>> {
    let request = super::watching::list_of_one(info)?;
    let list = match k.send(request.clone()) {
        Err(error) if error.is_not_found() => return Ok(None),
        list => list?,
    };
    let is_present = list["items"].items().iter().any(|object| uid.is_empty() || object.uid() == uid);
    Ok(is_present
        .then(|| request.with_query("resourceVersion", list.resource_version()).with_query("watch", "true")))
}

fn timed_out(info: &Info) -> Error {
    format!("timed out waiting for the condition on {}/{}", info.resource.plural, info.name).into()
}
