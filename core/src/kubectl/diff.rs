//! `kubectl diff`: what `apply` would change, found with a dry run on the server.

use serde_json::Value;

use super::apply::client_side::Patch;
use super::apply::{self, last_applied, prune, server_side};
use super::error::{Error, Result};
use super::selection::{Info, Load, Selection};
use super::verb::{Run, Verb};
use super::write::{self, DryRun, Writer};
use super::{Kubectl, flags};
use crate::api::Meta;
use crate::sorted::SortedMap;
use crate::text::diff;
use crate::text::json::ValueExt;

pub const VERB: Verb = Verb {
    name: "diff",
    summary: "Show what apply would change; exits with 1 if anything, and with 2 on errors",
    usage: "-f FILENAME [flags]",
    flags: &[
        flags::FILES,
        flags::SELECTOR,
        apply::FLAGS,
        write::FIELD_MANAGER,
        "show-managed-fields bool Compare managedFields too\nconcurrency int -",
    ],
    run: Run::Now(|k| match run(k) {
        Ok(output) if output.is_empty() => Ok(()),
        Ok(output) => {
            k.out(&output);
            Err(Error::Exit(1, String::new()))
        }
        Err(error) => Err(Error::Exit(2, error.report().1)),
    }),
    ..Verb::LEAF
};

fn run(k: &Kubectl) -> Result<String> {
    Selection::require_files(k)?;
    let writer = Writer { dry_run: DryRun::Server, ..apply::writer(k)? };
    let (mut infos, outcome) = Selection::from_files(k)?.infos(k, Load::Never);
    let mut files = SortedMap::default();
    for info in &mut infos {
        let live = info.get(k).or_else(|error| error.ignore_not_found().map(|()| Value::Null))?;
        let merged = merged(&writer, info, &live)?;
        apply::warn_if_terminating(k, &live);
        files.insert(file_name(info), compare(k, live.clone(), merged)?);
        info.object = live;
    }
    outcome.map_err(Error::into_first)?;
    for info in prune::leftovers(k, &infos)? {
        files.insert(file_name(&info), diff::unified(&write::to_yaml(&info.object)?, ""));
    }
    let stamp = k.host.now().micro().replace('T', " ").replace('Z', "000 +0000");
    let with_header = |(name, hunks): (String, String)| {
        let (live, merged) = (format!("/tmp/LIVE-1/{name}"), format!("/tmp/MERGED-1/{name}"));
        format!("diff -u -N {live} {merged}\n--- {live}\t{stamp}\n+++ {merged}\t{stamp}\n{hunks}")
    };
    Ok(files.into_iter().filter(|(_, hunks)| !hunks.is_empty()).map(with_header).collect())
}

fn merged(writer: &Writer, info: &mut Info, live: &Value) -> Result<Value> {
    if writer.k.flags.is("server-side") {
        server_side::send(writer, info)
    } else if live.is_null() {
        writer.create(info, &info.object)
    } else {
        last_applied::strip(&mut info.object);
        Patch::new(writer, info, live)?.send(writer, info, live.clone())
    }
}

fn compare(k: &Kubectl, mut before: Value, mut after: Value) -> Result<String> {
    if after["apiVersion"] == "v1" && after["kind"] == "Secret" {
        mask_secret(&mut before, &mut after);
    }
    let text = |mut object: Value| {
        if !k.flags.is("show-managed-fields") {
            object.remove_meta("managedFields");
        }
        if object.is_null() { Ok(String::new()) } else { write::to_yaml(&object) }
    };
    Ok(diff::unified(&text(before)?, &text(after)?))
}

/// Shows which values change, and not what they are.
fn mask_secret(before: &mut Value, after: &mut Value) {
    let differs = |(key, old): &(&String, &Value)| after["data"].get(key).is_some_and(|new| new != *old);
    let changed: Vec<String> = before["data"].entries().filter(differs).map(|(key, _)| key.clone()).collect();
    for (object, mask) in [(before, "*** (before)"), (after, "*** (after)")] {
        for (key, value) in object.get_mut("data").and_then(Value::as_object_mut).into_iter().flatten() {
            *value = if changed.contains(key) { mask } else { "***" }.into();
        }
    }
}

fn file_name(info: &Info) -> String {
    let Info { resource, namespace, name, .. } = info;
    format!("{}.{}.{namespace}.{name}", resource.api_version().replace('/', "."), resource.kind)
}
