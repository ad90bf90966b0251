//! `kubectl replace`: swap whole objects for those in files.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/replace`, `ReplaceOptions.Run`.

use crate::apply::last_applied;
use crate::delete::{self, Deletion};
use crate::error::{Error, Result};
use crate::flags::Flag;
use crate::printers::{self, Printer};
use crate::selection::{Checks, Files, Info, Load, NO_FILES, Selection};
use crate::verb::{Run, Verb};
use crate::write::{self, DryRun, Writer};
use crate::{Kubectl, flags, raw};
use api::Meta;

const FORCE: &Flag = &Flag::bool("force", "Delete the objects and create them again");
const WAIT: &Flag = &Flag::bool("wait", "Wait for finalizers; --force always does");

pub const VERB: Verb = Verb {
    name: "replace",
    summary: "Replace objects with those in files",
    usage: "-f FILENAME [flags]",
    flags: &[
        flags::SUBRESOURCE,
        FORCE,
        WAIT,
        &flags::RAW.help("Send the file with PUT to this path"),
        write::DRY_RUN,
        write::VALIDATE,
        write::SAVE_CONFIG,
        write::FIELD_MANAGER,
        write::RECORD,
    ],
    flag_groups: &[flags::FILES, delete::OPTIONS, printers::FLAGS],
    run: Run::Later(|k| Box::pin(run(k))),
    ..Verb::LEAF
};

const DEFAULT_TIMEOUT_MS: i64 = 300_000;

async fn run(k: &Kubectl<'_>) -> Result<()> {
    let writer = Writer::new(k, "kubectl-replace")?;
    let Some((files, deleted)) = replace_or_delete(&writer)? else { return Ok(()) };
    let timeout =
        Some(k.flags.duration_ms(flags::TIMEOUT)).filter(|ms| *ms != 0).unwrap_or(DEFAULT_TIMEOUT_MS);
    let mut errors = Vec::new();
    for info in &deleted {
        let gone = delete::poll_until_gone(k, info, timeout).await;
        errors.extend(gone.err());
    }
    Error::collect(errors)?;
    recreate(&writer, &files)
}

/// With `--force`, gives the files and the objects that were deleted. Those files are validated only afterwards.
fn replace_or_delete(writer: &Writer) -> Result<Option<(Files, Vec<Info>)>> {
    let k = writer.k;
    let printer = Printer::new(k)?;
    let mut deletion = Deletion::from_flags(k)?;
    let is_forced = k.flags.is(FORCE);
    Error::first_of(&[
        (k.flags.list(flags::FILENAME).is_empty(), NO_FILES),
        (!is_forced && deletion.grace_period.is_some(), "--grace-period must have --force specified"),
        (!is_forced && k.deadline().is_some(), "--timeout must have --force specified"),
        (is_forced && writer.dry_run != DryRun::None, "--dry-run can not be used when --force is set"),
    ])?;
    if k.flags.has(flags::RAW) {
        return raw::write(k, "PUT").map(|()| None);
    }
    if !is_forced {
        let selection = Selection::from_files(k)?;
        return selection.visit(k, Load::Never, &mut |info| replace(writer, &printer, info)).map(|()| None);
    }
    deletion.grace_period = deletion.grace_period.map(|period| period.max(1));
    let mut infos = Vec::new();
    let files = Files::named(k)?;
    let outcome = files.select(k, Checks::None)?.visit(k, Load::Never, &mut |info| {
        let deleted = deletion.announce(k, &info, DryRun::None).map(drop);
        infos.push(info);
        deleted
    });
    outcome.or_else(Error::ignore_not_found)?;
    Ok(Some((files, infos)))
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
        info.subresource = writer.k.flags.string(flags::SUBRESOURCE).into();
        info.object =
            writer.update(&info, &info.object).map_err(|error| error.when("replacing", &info.source))?;
    }
    writer.report(printer, &info.object, "replaced")
}

fn recreate(writer: &Writer, files: &Files) -> Result<()> {
    let k = writer.k;
    let printer = Printer::new(k)?;
    let mut is_any_created = false;
    files.select(k, Checks::from_flags(k)?)?.visit(k, Load::Never, &mut |mut info| {
        last_applied::refresh(k, &mut info.object);
        let created = writer.create(&info, &info.object)?;
        is_any_created = true;
        writer.report(&printer, &created, "replaced")
    })?;
    if is_any_created { Ok(()) } else { Err("no objects passed to replace".into()) }
}
