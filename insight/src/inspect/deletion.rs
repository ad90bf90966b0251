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
use words::say;

/// Picks some of the stored objects.
type Test<'a> = &'a dyn Fn(&Key, &Value) -> bool;

pub fn explain(out: &mut Blocks, trial: &mut Trial, key: &Key, object: &Value) {
    let (tone, heading) = match object.is_terminating() {
        true => (Tone::Warning, say!("deletion-blocked")),
        false => (Tone::Plain, say!("deletion-would-block")),
    };
    let mut causes = Vec::new();
    if !object.is_terminating()
        && let Some(resource) = trial.cluster.registry().any_version(&key.resource)
    {
        let request = Request::new("DELETE", &resource.path(key.namespace(), key.name()));
        for why in &trial.send(request, Effect::DryRun).reasons() {
            causes.finding(Tone::Bad, &say!("deletion-refused", why));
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
            finding.text = wording::sentences(why, &say!("deletion-waits", count = number));
            causes.push(Block::Tree(shown));
        }
    };
    let blocks_it = |owner: &Value| owner["uid"] == object.uid() && owner["blockOwnerDeletion"] == true;
    let defined = defined_by(object);
    for finalizer in object.meta("finalizers").texts() {
        let (why, is_awaited): (_, Test) = match finalizer {
            FOREGROUND_FINALIZER => {
                (say!("deletion-foreground", finalizer), &|_, other| other.owners().iter().any(blocks_it))
            }
            crd::CLEANUP_FINALIZER => {
                (say!("deletion-cleanup", finalizer), &|key, _| key.resource == defined)
            }
            ORPHAN_FINALIZER => (say!("deletion-orphan", finalizer), &|_, _| false),
            _ => (say!("deletion-finalizer", finalizer), &|_, _| false),
        };
        wait(&why, is_awaited);
    }
    if key.is("", "namespaces") {
        wait(&say!("deletion-namespace"), &|key, _| key.namespace() == object.name());
    }
    if !causes.is_empty() {
        out.heading(&heading);
        out.append(&mut causes);
    }
}
