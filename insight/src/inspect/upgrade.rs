//! The upgrade check of each CRD in a file, as blocks.

use messages::inspect::Tone;

use super::definitions::Definitions;
use super::say::{self, Blocks, Say};
use crate::upgrade::{Change, Fate, ObjectFate, Upgrade, upgrade};
use crate::words;

const INVALID: &str = "becomes invalid: every update is refused until it is mended.";
const FORGIVEN: &str = "breaks the new schema, which ratcheting forgives until those values change.";

pub fn explain(out: &mut Blocks, definitions: &Definitions) {
    for definition in &definitions.all() {
        if let Some(manifest) = definition.manifest
            && let Some(report) = upgrade(definitions.cluster, manifest)
        {
            changes(out, manifest.source.name, &report);
            fates(out, &report.objects);
        }
    }
    if out.is_empty() {
        out.text("Apply a CRD, then edit it. This tab says what the edit would break, before you apply it.");
    }
}

fn changes(out: &mut Blocks, file: &str, Upgrade { name, refusals, changes, .. }: &Upgrade) {
    let verdict = match changes.len() {
        _ if !refusals.is_empty() => "The server would refuse",
        0 => "No breaking change in",
        number => &(words::count(number, "breaking change") + " in"),
    };
    out.heading(&format!("{verdict} {file}, against the applied `{name}`"));
    let mut findings = Vec::new();
    for why in refusals {
        findings.finding(Tone::Bad, why);
    }
    for Change { version, field, text, location } in changes {
        let text = match [version, " ", field].concat().trim() {
            "" => text,
            place => &format!("`{place}`: {text}"),
        };
        findings.finding(Tone::Warning, text).links.push(location.clone());
    }
    out.some_of(findings);
}

fn fates(out: &mut Blocks, objects: &[ObjectFate]) {
    let (mut findings, mut invalid, mut forgiven, mut losing) = (Vec::new(), 0_usize, 0_usize, 0_usize);
    for worst_first in [Fate::Invalid, Fate::Forgiven, Fate::Valid] {
        for object in objects.iter().filter(|object| object.fate == worst_first) {
            let name = say::full_name(&object.namespace, &object.name);
            let mut judge = |tone, what: &str, number: &mut usize| {
                findings
                    .finding(tone, &format!("`{name}` {what}"))
                    .more
                    .server_says(&object.errors.join("\n"));
                *number += 1;
            };
            match object.fate {
                Fate::Invalid => judge(Tone::Bad, INVALID, &mut invalid),
                Fate::Forgiven => judge(Tone::Warning, FORGIVEN, &mut forgiven),
                Fate::Valid => {}
            }
            if !object.lost.is_empty() {
                findings.finding(Tone::Bad, &format!("`{name}` loses `{}`.", object.lost.join("`, `")));
                losing += 1;
            }
        }
    }
    let stored = words::count(objects.len(), "stored object");
    if !findings.is_empty() {
        out.heading(&format!("Of {stored}: {invalid} invalid, {forgiven} forgiven, {losing} losing data"));
        out.some_of(findings);
    } else if !objects.is_empty() {
        out.finding(Tone::Good, &format!("It leaves {stored} valid and whole."));
    }
}
