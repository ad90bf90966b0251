//! The upgrade check of each CRD in a file, as blocks.

use messages::inspect::Tone;
use words::say;

use super::blocks::{self, AddBlocks, Blocks};
use super::definitions::Definitions;
use crate::upgrade::{Change, Fate, ObjectFate, Outcome, Refusal, Severity, Upgrade, upgrade};

pub fn explain(out: &mut Blocks, definitions: &Definitions) {
    for definition in &definitions.all() {
        if let Some(manifest) = definition.manifest
            && let Some(report) = upgrade(definitions.cluster, &[], manifest)
        {
            changes(out, &report);
            fates(out, &report.objects);
        }
    }
    if out.is_empty() {
        out.text(&say!("upgrade-introduction"));
    }
}

fn changes(out: &mut Blocks, Upgrade { name, location, refusals, changes, objects, .. }: &Upgrade) {
    let file = &location.file;
    let harms_objects = objects.iter().flat_map(|object| &object.outcomes).any(Outcome::is_new_harm);
    out.heading(&match changes.iter().filter(|change| change.severity > Severity::Note).count() {
        _ if !refusals.is_empty() => say!("upgrade-refused", file, name),
        0 if harms_objects => say!("upgrade-harmful", file, name),
        0 => say!("upgrade-not-breaking", file, name),
        count => say!("upgrade-breaking", count, file, name),
    });
    let mut findings = Vec::new();
    for Refusal { reason, location } in refusals {
        findings.finding(Tone::Bad, reason).links.push(location.clone());
    }
    let mut changes: Vec<&Change> = changes.iter().collect();
    changes.sort_by_key(|change| tone(change.severity));
    for Change { severity, version, field, text, location, .. } in changes {
        let text = match [version, " ", field].concat().trim() {
            "" => text,
            place => &say!("upgrade-change-at", place, text),
        };
        findings.finding(tone(*severity), text).links.push(location.clone());
    }
    out.some_of(findings);
}

fn fates(out: &mut Blocks, objects: &[ObjectFate]) {
    let mut findings = Vec::new();
    for severity in [Severity::Error, Severity::Warning, Severity::Note] {
        for object in objects {
            for outcome in object.outcomes.iter().filter(|outcome| outcome.severity() == Some(severity)) {
                describe(&mut findings, object, outcome, tone(severity));
            }
        }
    }
    let stored = objects.len();
    let count = |is_counted: fn(&Outcome) -> bool| {
        let suffers = |outcome: &Outcome| outcome.is_new_harm() && is_counted(outcome);
        objects.iter().filter(|object| object.outcomes.iter().any(suffers)).count()
    };
    if count(Outcome::is_new_harm) > 0 {
        let invalid = count(|outcome| !matches!(outcome.fate, Fate::Valid | Fate::Forgiven));
        let forgiven = count(|outcome| outcome.fate == Fate::Forgiven);
        let losing = count(|outcome| !outcome.lost.is_empty());
        out.heading(&say!("upgrade-tally", stored, invalid, forgiven, losing));
    } else if objects.iter().any(|object| object.outcomes.is_empty()) {
        out.finding(Tone::Bad, &say!("upgrade-unreachable", stored));
    } else if !findings.is_empty() {
        out.heading(&say!("upgrade-no-new-harm", stored));
    } else if !objects.is_empty() {
        out.finding(Tone::Good, &say!("upgrade-harmless", stored));
    }
    out.some_of(findings);
}

fn describe(out: &mut Blocks, object: &ObjectFate, outcome: &Outcome, tone: Tone) {
    let name = blocks::full_name(&object.namespace, &object.name);
    let versions = outcome.versions.join(", ");
    let subject = match (object.outcomes.len(), outcome.is_old) {
        (1, false) => format!("`{name}`"),
        (1, true) => say!("upgrade-object-as-before", name),
        (_, false) => say!("upgrade-object-through", name, versions),
        (_, true) => say!("upgrade-object-through-as-before", name, versions),
    };
    let frozen = outcome.frozen.join("`, `");
    let fate = match outcome.fate {
        Fate::Valid => None,
        Fate::Forgiven if frozen.is_empty() => Some(say!("upgrade-forgiven", subject)),
        Fate::Forgiven => Some(say!("upgrade-forgiven-until", subject, frozen)),
        Fate::Stuck => Some(say!("upgrade-stuck", subject, frozen)),
        Fate::Invalid => Some(say!("upgrade-invalid", subject)),
        Fate::Unconverted => Some(say!("upgrade-unconverted", subject)),
    };
    if let Some(fate) = fate {
        out.finding(tone, &fate).more.server_says(&outcome.errors.join("\n"));
    }
    if !outcome.lost.is_empty() {
        out.finding(tone, &say!("upgrade-loses", subject, fields = outcome.lost.join("`, `")));
    }
}

fn tone(severity: Severity) -> Tone {
    match severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Warning,
        Severity::Note => Tone::Plain,
    }
}
