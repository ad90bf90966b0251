//! `kubectl diff`: what `apply` would change, found with a dry run on the server.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/diff`, `DiffOptions.Run`.

use serde_json::Value;

use crate::apply::client_side::Patch;
use crate::apply::{self, last_applied, prune, server_side};
use crate::error::{Error, Result};
use crate::flags::{Flag, Kind};
use crate::selection::{Info, Load, Selection};
use crate::verb::{Run, Verb};
use crate::write::{self, DryRun, Writer};
use crate::{Kubectl, flags, printers};
use std::collections::BTreeMap;
use text::diff;
use text::json::ValueExt;

const SHOW_MANAGED_FIELDS: &Flag = &Flag::bool("show-managed-fields", "Compare managedFields too");
const SHOW_SECRETS: &Flag = &Flag::bool("show-secrets", "Show the values of Secrets")
    .only_if(api::Release::can_show_secrets_in_diffs);

pub const VERB: Verb = Verb {
    name: "diff",
    summary: "Show what apply would change; exits with 1 if anything, and with 2 on errors",
    usage: "-f FILENAME [flags]",
    flags: &[
        flags::SELECTOR,
        write::FIELD_MANAGER,
        write::RECORD,
        SHOW_MANAGED_FIELDS,
        SHOW_SECRETS,
        &Flag::unsupported("concurrency", Kind::Int),
    ],
    flag_groups: &[flags::FILES, apply::FLAGS],
    run: Run::Now(run),
    ..Verb::LEAF
};

/// The status 1 is kept for "there are differences", which says nothing on standard error.
pub fn with_status(error: Error) -> Error {
    match error.report() {
        (_, text) if text.is_empty() => error,
        (_, text) => Error::exit(2, text),
    }
}

fn run(k: &Kubectl) -> Result<()> {
    Selection::require_files(k)?;
    let writer = Writer { dry_run: DryRun::Server, ..apply::writer(k)? };
    let (mut infos, outcome) = Selection::from_files(k)?.infos(k, Load::Never);
    let mut files = BTreeMap::default();
    for info in &mut infos {
        let live = info.find(k)?;
        let merged = merged(&writer, info, &live).inspect_err(|error| {
            // kubectl takes any conflict for a race, and has tried again in vain.
            if error.reason() == "Conflict" {
                let kind = info.resource.gvk();
                let name = &info.name;
                k.log_warning(&format!("Object ({kind}: {name}) keeps changing, diffing without lock"));
            }
        })?;
        apply::warn_if_terminating(k, &live);
        files.insert(file_name(info), compare(k, printers::shown(k, &live), printers::shown(k, &merged))?);
        info.object = live;
    }
    if let Some(first) = outcome.err().and_then(|error| error.flatten().into_iter().next()) {
        return Err(first);
    }
    for info in &prune::leftovers(k, &infos)? {
        files.insert(file_name(info), diff::unified(&printers::to_yaml(&info.object)?, ""));
    }
    let stamp = k.host.now().micro().replace('T', " ").replace('Z', "000 +0000");
    let mut outcome = Ok(());
    for (name, hunks) in files.iter().filter(|(_, hunks)| !hunks.is_empty()) {
        let live = format!("/tmp/LIVE-1/{name}");
        let merged = format!("/tmp/MERGED-1/{name}");
        k.out(&format!("diff -u -N {live} {merged}\n--- {live}\t{stamp}\n+++ {merged}\t{stamp}\n{hunks}"));
        outcome = Err(Error::exit(1, String::new()));
    }
    outcome
}

fn merged(writer: &Writer, info: &mut Info, live: &Value) -> Result<Value> {
    if writer.k.flags.is(apply::SERVER_SIDE) {
        server_side::send(writer, info)
    } else if live.is_null() {
        writer.create(info, &info.object)
    } else {
        last_applied::strip(&mut info.object);
        Patch::new(writer, info, live)?.send(writer, info, live.clone())
    }
}

fn compare(k: &Kubectl, mut before: Value, mut after: Value) -> Result<String> {
    if after["apiVersion"] == "v1" && after["kind"] == "Secret" && !k.flags.is(SHOW_SECRETS) {
        let old = before["data"].clone();
        let new = after["data"].clone();
        mask_secret(&mut before, &old, &new, "*** (before)");
        mask_secret(&mut after, &new, &old, "*** (after)");
    }
    let text = |object: &Value| if object.is_null() { Ok(String::new()) } else { printers::to_yaml(object) };
    Ok(diff::unified(&text(&before)?, &text(&after)?))
}

/// Shows which of its values differ from the other side's, and not what they are.
fn mask_secret(secret: &mut Value, own: &Value, other: &Value, changed: &str) {
    for (key, value) in own.entries() {
        let differs = other.get(key).is_some_and(|other| other != value);
        secret.slot("data").set(key, if differs { changed } else { "***" });
    }
}

fn file_name(info: &Info) -> String {
    let Info { resource, namespace, name, .. } = info;
    format!("{}.{}.{namespace}.{name}", resource.api_version().replace('/', "."), resource.kind)
}
