//! `kubectl replace`: swap whole objects for those in files.

use super::apply::last_applied;
use super::delete::{self, Deletion};
use super::error::{Error, Result};
use super::printers::{self, Printer};
use super::selection::{Info, Load, Selection};
use super::verb::{Run, Verb};
use super::write::{self, DryRun, Writer};
use super::{Kubectl, flags};
use crate::api::Meta;

pub const VERB: Verb = Verb {
    name: "replace",
    summary: "Replace objects with those in files",
    usage: "-f FILENAME [flags]",
    flags: &[
        flags::FILES,
        flags::SUBRESOURCE,
        "force bool Delete the objects and create them again
wait bool Wait for finalizers; --force always does
raw string Send the file with PUT to this path",
        delete::OPTIONS,
        write::DRY_RUN,
        write::VALIDATE,
        write::SAVE_CONFIG,
        write::FIELD_MANAGER,
        printers::FLAGS,
    ],
    run: Run::Later(|k| Box::pin(run(k))),
    ..Verb::LEAF
};

async fn run(k: &Kubectl<'_>) -> Result<()> {
    let (writer, printer, mut deletion) =
        (Writer::new(k, "kubectl-replace")?, Printer::new(k)?, Deletion::from_flags(k)?);
    let is_forced = k.flags.is("force");
    Error::first_of(&[
        (k.flags.list("filename").is_empty(), "must specify one of -f and -k"),
        (!is_forced && deletion.grace_period.is_some(), "--grace-period must have --force specified"),
        (!is_forced && deletion.deadline.is_some(), "--timeout must have --force specified"),
        (is_forced && writer.dry_run != DryRun::None, "--dry-run can not be used when --force is set"),
    ])?;
    if k.flags.given("raw") {
        return write::raw(k, "PUT");
    }
    let selection = Selection::from_files(k)?;
    if !is_forced {
        return selection.visit(k, Load::Never, &mut |info| replace(&writer, &printer, info));
    }
    deletion.grace_period = deletion.grace_period.map(|period| period.max(1));
    let (mut infos, mut deleted) = (Vec::new(), Vec::new());
    let outcome = selection.visit(k, Load::Never, &mut |info| {
        infos.push(info.clone());
        deletion.announced(k, info, DryRun::None).map(|gone| deleted.extend(gone))
    });
    outcome.or_else(Error::ignore_not_found)?;
    deletion.wait(k, &deleted).await?;
    recreate(&writer, &printer, infos)
}

fn replace(writer: &Writer, printer: &Printer, mut info: Info) -> Result<()> {
    last_applied::refresh(writer.k, &mut info.object);
    if !writer.is_offline() {
        // Without a resource version the file means "whatever is there".
        if info.object.resource_version().is_empty()
            && let Ok(live) = info.request("GET").and_then(|request| writer.k.send(request))
        {
            info.object.set_meta("resourceVersion", live.resource_version());
        }
        info.subresource = writer.k.flags.string("subresource").into();
        info.object =
            writer.update(&info, &info.object).map_err(|error| error.when("replacing", &info.source))?;
    }
    writer.report(printer, &info.object, "replaced")
}

fn recreate(writer: &Writer, printer: &Printer, infos: Vec<Info>) -> Result<()> {
    Error::first_of(&[(infos.is_empty(), "no objects passed to replace")])?;
    let create = |mut info: Info| {
        last_applied::refresh(writer.k, &mut info.object);
        writer
            .create(&info, &info.object)
            .and_then(|object| writer.report(printer, &object, "replaced"))
            .err()
    };
    Error::collect(infos.into_iter().filter_map(create).collect())
}
