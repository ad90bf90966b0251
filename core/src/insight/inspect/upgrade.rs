//! The upgrade check of each CRD in a file, as blocks.

use crd_playground_messages::inspect::{Block, Tone};
use crd_playground_messages::upgrade::{Fate, ObjectFate, Upgrade};

use super::definitions::{Definition, Definitions};
use super::say;
use crate::cluster::Cluster;
use crate::insight::upgrade::upgrade;

pub fn explain(cluster: &Cluster, definitions: &Definitions) -> Vec<Block> {
    let mut blocks = Vec::new();
    for definition in &definitions.0 {
        if let Definition::Written(manifest) = definition {
            let report = upgrade(cluster, &manifest.value);
            blocks
                .extend(report.iter().flat_map(|report| describe(definition, manifest.source.name, report)));
        }
    }
    if blocks.is_empty() {
        blocks.push(say::text(
            "Apply a CRD, then edit it. This tab says what the edit would break, before you apply it.",
        ));
    }
    blocks
}

fn describe(
    definition: &Definition,
    file: &str,
    Upgrade { name, refusals, changes, objects }: &Upgrade,
) -> Vec<Block> {
    let verdict = match changes.len() {
        _ if !refusals.is_empty() => "The server would refuse".into(),
        0 => "No breaking change in".into(),
        number => say::count(number, "breaking change") + " in",
    };
    let mut findings: Vec<_> = refusals.iter().map(|why| say::remark(Tone::Bad, why)).collect();
    for change in changes {
        let place = [&change.version, " ", &change.field].concat();
        let text =
            if place == " " { change.text.clone() } else { format!("`{}`: {}", place.trim(), change.text) };
        findings.push(say::finding(Tone::Warning, &text, definition.links(&change.path), Vec::new()));
    }
    let mut blocks = vec![say::heading(&format!("{verdict} {file}, against the applied `{name}`"))];
    blocks.extend(say::some_of(findings));

    let number = |test: &dyn Fn(&ObjectFate) -> bool| objects.iter().filter(|object| test(object)).count();
    let invalid = number(&|object| object.fate == Fate::Invalid);
    let forgiven = number(&|object| object.fate == Fate::Forgiven);
    let losing = number(&|object| !object.lost.is_empty());
    let stored = say::count(objects.len(), "stored object");
    if invalid + forgiven + losing > 0 {
        blocks.push(say::heading(&format!(
            "Of {stored}: {invalid} invalid, {forgiven} forgiven, {losing} losing data"
        )));
        let worst_first = [Fate::Invalid, Fate::Forgiven, Fate::Valid]
            .into_iter()
            .flat_map(|fate| objects.iter().filter(move |object| object.fate == fate));
        blocks.extend(say::some_of(worst_first.flat_map(consequences).collect()));
    } else if !objects.is_empty() {
        blocks.push(say::remark(Tone::Good, &format!("It leaves {stored} valid and whole.")));
    }
    blocks
}

fn consequences(object: &ObjectFate) -> Vec<Block> {
    let name = say::full_name(&object.namespace, &object.name);
    let judged = |tone, what: &str| {
        say::finding(
            tone,
            &format!("`{name}` {what}"),
            Vec::new(),
            vec![say::code("The server says", &object.errors.join("\n"))],
        )
    };
    let mut blocks = match object.fate {
        Fate::Invalid => {
            vec![judged(Tone::Bad, "becomes invalid: every update is refused until it is mended.")]
        }
        Fate::Forgiven => vec![judged(
            Tone::Warning,
            "breaks the new schema, which ratcheting forgives until those values change.",
        )],
        Fate::Valid => Vec::new(),
    };
    if !object.lost.is_empty() {
        blocks.push(say::remark(Tone::Bad, &format!("`{name}` loses `{}`.", object.lost.join("`, `"))));
    }
    blocks
}
