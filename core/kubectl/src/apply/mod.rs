//! `kubectl apply`: make the cluster match the files.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/apply`, `ApplyOptions.Run`.

pub mod client_side;
pub mod last_applied;
pub mod prune;
pub mod server_side;

use serde_json::Value;

use crate::delete::{self, Deletion};
use crate::error::{Error, Result};
use crate::flags::Flag;
use crate::printers::{self, Printer};
use crate::selection::{Info, Load, Selection};
use crate::verb::{Run, Verb};
use crate::write::{self, DryRun, Writer};
use crate::{Kubectl, flags};
use api::Meta;
use text::json::ValueExt;

pub const SERVER_SIDE: &Flag =
    &Flag::bool("server-side", "Let the server merge, and track who owns each field");
pub const FORCE_CONFLICTS: &Flag =
    &Flag::bool("force-conflicts", "With --server-side, take over fields that others own");
pub const PRUNE: &Flag =
    &Flag::bool("prune", "Delete objects that were applied before and are no longer in the files");
pub const PRUNE_ALLOWLIST: &Flag = &Flag::array(
    "prune-allowlist",
    "A group/version/kind that --prune considers, in place of the usual ones",
);
const FORCE: &Flag = &Flag::bool("force", "If the update is refused, delete the object and create it again");
pub const OVERWRITE: &Flag =
    &Flag::bool("overwrite", "Let the file win over changes that others made").default("true");
const OPENAPI_PATCH: &Flag =
    &Flag::bool("openapi-patch", "Changes nothing, as both ways give the same patch").default("true");
const WAIT: &Flag = &Flag::bool("wait", "Wait for finalizers when --force deletes");

/// The flags that `diff` has too.
pub const FLAGS: &[&Flag] = &[SERVER_SIDE, FORCE_CONFLICTS, PRUNE, PRUNE_ALLOWLIST];

pub const VERB: Verb = Verb {
    name: "apply",
    summary: "Create objects from files, or update them to match",
    usage: "-f FILENAME [flags]",
    flags: &[
        flags::SELECTOR,
        &flags::ALL.help("With --prune, consider objects whatever their labels"),
        FORCE,
        OVERWRITE,
        OPENAPI_PATCH,
        flags::SUBRESOURCE,
        WAIT,
        write::DRY_RUN,
        write::VALIDATE,
        write::FIELD_MANAGER,
        write::RECORD,
    ],
    flag_groups: &[flags::FILES, FLAGS, delete::OPTIONS, printers::FLAGS],
    run: Run::Later(|k| Box::pin(run(k))),
    verbs: &[super::edit::LAST_APPLIED, last_applied::SET, last_applied::VIEW],
    ..Verb::LEAF
};

async fn run(k: &Kubectl<'_>) -> Result<()> {
    let mut apply = Apply::new(k)?;
    for mut info in apply.read()? {
        let outcome = match apply.one(&mut info) {
            Err(error) if k.flags.is(FORCE) && matches!(error.reason(), "Conflict" | "Invalid") => {
                client_side::recreate(&apply.writer, &apply.deletion, &mut info, error)
                    .await
                    .map(|()| "configured")
            }
            outcome => outcome,
        };
        apply.record(info, outcome);
    }
    apply.finish()
}

struct Apply<'a> {
    k: &'a Kubectl<'a>,
    writer: Writer<'a>,
    deletion: Deletion,
    applied: Vec<Info>,
    errors: Vec<Error>,
}

impl<'a> Apply<'a> {
    fn new(k: &'a Kubectl<'a>) -> Result<Self> {
        Selection::require_files(k)?;
        let writer = writer(k)?;
        let deletion = Deletion::from_flags(k)?;
        let is = |flag| k.flags.is(flag);
        let has_selector = k.flags.has(flags::SELECTOR);
        let conflicts = [
            (
                is(SERVER_SIDE) && writer.dry_run == DryRun::Client,
                "--dry-run=client doesn't work with --server-side (did you mean --dry-run=server instead?)",
            ),
            (is(SERVER_SIDE) && is(FORCE), "--force cannot be used with --server-side"),
            (is(FORCE) && writer.dry_run == DryRun::Server, "--dry-run=server cannot be used with --force"),
            (is(flags::ALL) && has_selector, "cannot set --all and --selector at the same time"),
            (is(PRUNE) && is(FORCE), "--force cannot be used with --prune"),
            (
                is(PRUNE) && !is(flags::ALL) && !has_selector,
                "all resources selected for prune without explicitly passing --all. To prune all resources, pass the \
                 --all flag. If you did not mean to prune all resources, specify a label selector",
            ),
            (
                is(PRUNE) && is(SERVER_SIDE),
                "--prune is in alpha and doesn't currently work on objects created by server-side apply",
            ),
            (
                k.flags.has(flags::SUBRESOURCE) && !is(SERVER_SIDE),
                "--subresource can only be specified for --server-side",
            ),
        ];
        Error::first_of(&conflicts)?;
        prune::allowlist(k)?;
        Ok(Apply { k, writer, deletion, applied: Vec::new(), errors: Vec::new() })
    }

    fn read(&mut self) -> Result<Vec<Info>> {
        let (infos, outcome) = Selection::from_files(self.k)?.infos(self.k, Load::Never);
        self.errors.extend(outcome.err());
        if infos.is_empty() && self.errors.is_empty() {
            Err("no objects passed to apply".into())
        } else {
            Ok(infos)
        }
    }

    /// Leaves the server's answer in `info`, and says what happened.
    fn one(&self, info: &mut Info) -> Result<&'static str> {
        let prefix = info.object.meta("generateName").text();
        if info.name.is_empty() && !prefix.is_empty() {
            bail!("from {prefix}: cannot use generate name with apply");
        }
        if self.k.flags.is(SERVER_SIDE) {
            server_side::apply(&self.writer, info).map(|()| "serverside-applied")
        } else {
            client_side::apply(&self.writer, info)
        }
    }

    /// Objects are printed together at the end, and names as they go.
    fn prints_objects(&self) -> bool {
        !matches!(self.k.flags.string(flags::OUTPUT), "" | "name")
    }

    fn record(&mut self, info: Info, outcome: Result<&str>) {
        let printed = outcome.and_then(|operation| {
            if self.prints_objects() { Ok(()) } else { self.print(&info.object, operation) }
        });
        self.errors.extend(printed.err());
        self.applied.push(info);
    }

    fn print(&self, object: &Value, operation: &str) -> Result<()> {
        self.writer.report(&Printer::new(self.k)?, object, operation)
    }

    fn finish(&mut self) -> Result<()> {
        Error::collect(std::mem::take(&mut self.errors))?;
        if self.prints_objects() {
            // Unlike its items, the list is a Go struct.
            let order: &[&str] =
                if self.applied.len() == 1 { &[] } else { &["kind", "apiVersion", "metadata", "items"] };
            Printer::new(self.k)?.in_outer_order(order).print(
                self.k,
                &printers::one_or_list(&self.applied),
                "",
            )?;
        }
        for info in &prune::leftovers(self.k, &self.applied)? {
            if self.writer.dry_run != DryRun::Client {
                self.deletion.send(self.k, info, self.writer.dry_run)?;
            }
            self.print(&info.object, "pruned")?;
        }
        Ok(())
    }
}

/// The two kinds of apply have different field managers.
pub fn writer<'a>(k: &'a Kubectl<'a>) -> Result<Writer<'a>> {
    let writer =
        Writer::new(k, if k.flags.is(SERVER_SIDE) { server_side::MANAGER } else { client_side::MANAGER })?;
    if k.flags.is(FORCE_CONFLICTS) && !k.flags.is(SERVER_SIDE) {
        bail!("--force-conflicts only works with --server-side");
    }
    Ok(writer)
}

pub fn warn_if_terminating(k: &Kubectl, object: &Value) {
    if object.is_terminating() {
        k.err(&format!(
            "Warning: Detected changes to resource {} which is currently being deleted.\n",
            object.name()
        ));
    }
}
