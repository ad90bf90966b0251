//! What holds up the deletion of an object, or would.

use messages::inspect::{Block, Tone};
use serde_json::Value;

use super::blocks::{self, AddBlocks, Blocks};
use super::objects::entry;
use crate::trial::{Effect, Trial};
use crate::wording;
use api::meta::{FOREGROUND_FINALIZER, ORPHAN_FINALIZER};
use api::{Meta, Request};
use cluster::kinds::{crd, defined_by};
use cluster::store::Key;
use text::json::ValueExt;

/// Picks some of the stored objects.
type Test<'a> = &'a dyn Fn(&Key, &Value) -> bool;

pub fn explain(out: &mut Blocks, trial: &mut Trial, key: &Key, object: &Value) {
    let (tone, heading) = match object.is_terminating() {
        true => (Tone::Warning, "What blocks its deletion"),
        false => (Tone::Plain, "What would block a deletion"),
    };
    let mut causes = Vec::new();
    if !object.is_terminating()
        && let Some(resource) = trial.cluster.registry().any_version(&key.resource)
    {
        let request = Request::new("DELETE", &resource.path(key.namespace(), key.name()));
        for why in &trial.send(request, Effect::DryRun).reasons() {
            causes.finding(Tone::Bad, &format!("The server would refuse: {why}"));
        }
    }
    let mut wait = |why: &str, is_awaited: Test| {
        let (mut number, mut shown) = (0, Vec::new());
        for (key, other) in trial.cluster.store().iter() {
            if is_awaited(key, other) {
                number += 1;
                if number <= blocks::MOST_ITEMS {
                    shown.push(entry(key, other));
                }
            }
        }
        let finding = causes.finding(tone, why);
        if number > 0 {
            finding.text += &format!(" It waits for {}.", wording::count(number, "object"));
            causes.push(Block::Tree(shown));
        }
    };
    let blocks_it = |owner: &Value| owner["uid"] == object.uid() && owner["blockOwnerDeletion"] == true;
    let defined = defined_by(object);
    for finalizer in object.meta("finalizers").texts() {
        let (condition, is_awaited): (_, Test) = match finalizer {
            FOREGROUND_FINALIZER => {
                ("the dependents that block it are gone", &|_, other| other.owners().iter().any(blocks_it))
            }
            crd::CLEANUP_FINALIZER => ("every object of the kind is gone", &|key, _| key.resource == defined),
            ORPHAN_FINALIZER => ("no dependent names this owner", &|_, _| false),
            _ => ("a controller or a user removes it", &|_, _| false),
        };
        wait(&format!("The finalizer `{finalizer}` stays until {condition}."), is_awaited);
    }
    if key.is("", "namespaces") {
        wait("A namespace goes only when it is empty.", &|key, _| key.namespace() == object.name());
    }
    if !causes.is_empty() {
        out.heading(heading);
        out.append(&mut causes);
    }
}
