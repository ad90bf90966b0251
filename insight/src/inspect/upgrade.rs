//! The upgrade check of each CRD in a file, as blocks.

use messages::inspect::Tone;

use super::blocks::{self, AddBlocks, Blocks};
use super::definitions::Definitions;
use crate::upgrade::{Change, Fate, ObjectFate, Outcome, Severity, Upgrade, upgrade};
use crate::wording;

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
        out.text("Apply a CRD, then edit it. This tab says what the edit would break, before you apply it.");
    }
}

fn changes(out: &mut Blocks, Upgrade { name, location, refusals, changes, .. }: &Upgrade) {
    let file = &location.file;
    out.heading(&match changes.iter().filter(|change| change.severity > Severity::Note).count() {
        _ if !refusals.is_empty() => format!("The server would refuse {file}, against the applied `{name}`"),
        0 => format!("No breaking change in {file}, against the applied `{name}`"),
        1 => format!("1 breaking change in {file}, against the applied `{name}`"),
        number => format!("{number} breaking changes in {file}, against the applied `{name}`"),
    });
    let mut findings = Vec::new();
    for why in refusals {
        findings.finding(Tone::Bad, why).links.push(location.clone());
    }
    let mut changes: Vec<&Change> = changes.iter().collect();
    changes.sort_by_key(|change| tone(change.severity));
    for Change { severity, version, field, text, location, .. } in changes {
        let text = match [version, " ", field].concat().trim() {
            "" => text,
            place => &format!("`{place}`: {text}"),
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
    let stored = wording::count(objects.len(), "stored object");
    let count = |is_counted: fn(&Outcome) -> bool| {
        let suffers = |outcome: &Outcome| !outcome.is_old && is_counted(outcome);
        objects.iter().filter(|object| object.outcomes.iter().any(suffers)).count()
    };
    if count(|outcome| outcome.severity().is_some()) > 0 {
        let invalid = count(|outcome| !matches!(outcome.fate, Fate::Valid | Fate::Forgiven));
        let forgiven = count(|outcome| outcome.fate == Fate::Forgiven);
        let losing = count(|outcome| !outcome.lost.is_empty());
        out.heading(&format!("Of {stored}: {invalid} invalid, {forgiven} forgiven, {losing} losing data"));
    } else if objects.iter().any(|object| object.outcomes.is_empty()) {
        out.finding(Tone::Bad, &format!("No version is served, which leaves {stored} out of reach."));
    } else if !findings.is_empty() {
        out.heading(&format!("It does no new harm to {stored}"));
    } else if !objects.is_empty() {
        out.finding(Tone::Good, &format!("It leaves {stored} valid and whole, in every served version."));
    }
    out.some_of(findings);
}

fn describe(out: &mut Blocks, object: &ObjectFate, outcome: &Outcome, tone: Tone) {
    let name = blocks::full_name(&object.namespace, &object.name);
    let versions = outcome.versions.join(", ");
    let subject = match (object.outcomes.len(), outcome.is_old) {
        (1, false) => format!("`{name}`"),
        (1, true) => format!("`{name}` (as before)"),
        (_, false) => format!("`{name}` (through {versions})"),
        (_, true) => format!("`{name}` (through {versions}, as before)"),
    };
    let frozen = outcome.frozen.join("`, `");
    let fate = match outcome.fate {
        Fate::Valid => None,
        Fate::Forgiven if frozen.is_empty() => {
            Some(format!("{subject} breaks the schema, which ratcheting forgives."))
        }
        Fate::Forgiven => {
            Some(format!("{subject} breaks the schema, which ratcheting forgives until `{frozen}` changes."))
        }
        Fate::Stuck => {
            Some(format!("{subject} is invalid: every change to `{frozen}` is refused until it is mended."))
        }
        Fate::Invalid => Some(format!("{subject} is invalid: every update is refused until it is mended.")),
        Fate::Unconverted => Some(format!("{subject} can't be converted: the conversion webhook fails.")),
    };
    if let Some(fate) = fate {
        out.finding(tone, &fate).more.server_says(&outcome.errors.join("\n"));
    }
    if !outcome.lost.is_empty() {
        out.finding(tone, &format!("{subject} loses `{}`.", outcome.lost.join("`, `")));
    }
}

fn tone(severity: Severity) -> Tone {
    match severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Warning,
        Severity::Note => Tone::Plain,
    }
}
