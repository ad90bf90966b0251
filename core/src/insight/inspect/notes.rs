//! The notes of a trace in plain words, with links to the lines that they are about.

use crd_playground_messages::editor::Location;
use crd_playground_messages::inspect::{Block, Tone};
use serde_json::Value;

use super::definitions::Version;
use super::say;
use crate::api::{Note, NoteKind};
use crate::insight::source::{Manifest, lookup, written_path};
use crate::insight::{trial, words};
use crate::text::json::{self, ValueExt};

/// What the notes are about.
pub struct Subject<'a> {
    pub object: &'a Value,
    pub manifest: Option<&'a Manifest<'a>>,
    /// The `openAPIV3Schema` that judged the object, and where its CRD is now written.
    pub schema: &'a Value,
    pub version: Option<Version<'a>>,
}

impl Subject<'_> {
    /// What went wrong comes first, and the rules that had nothing to say are folded away.
    pub fn explain(&self, notes: &[&Note]) -> Vec<Block> {
        let (mut by_tone, mut quiet) = ([const { Vec::new() }; 4], Vec::new());
        for note in notes {
            let Some((tone, text, more)) = self.describe(note, notes) else { continue };
            let is_absent = note.kind == NoteKind::RuleSkipped && note.text.contains("absent");
            let list = if is_absent || note.kind == NoteKind::RulePassed {
                &mut quiet
            } else {
                &mut by_tone[tone as usize]
            };
            list.push(say::finding(tone, &text, self.links(note), more));
        }
        let mut blocks = say::some_of(by_tone.concat());
        if !quiet.is_empty() {
            let title = format!("{} passed or had no field to judge", say::count(quiet.len(), "rule"));
            blocks.push(Block::Fold(title, say::some_of(quiet)));
        }
        blocks
    }

    fn describe(&self, note: &Note, all: &[&Note]) -> Option<(Tone, String, Vec<Block>)> {
        let Note { path, text, data, .. } = note;
        let at = if path.is_empty() { String::new() } else { format!(" at `{path}`") };
        let rule = || format!("The rule `{}`{at}", data["rule"].text().trim());
        let (tone, text) = match note.kind {
            NoteKind::Error => return Some((Tone::Bad, self.error(note), evidence_of_error(note, all))),
            NoteKind::Ratcheted => {
                let text = format!(
                    "{} It is forgiven, as this update leaves the value alone.",
                    sentence(&self.error(note))
                );
                return Some((Tone::Warning, text, evidence_of_error(note, all)));
            }
            NoteKind::RulePassed => {
                return Some((Tone::Good, format!("{} passed.", rule()), evidence_of_rule(note)));
            }
            // These are the evidence of their errors.
            NoteKind::Branch => return None,
            NoteKind::RuleFailed | NoteKind::RuleErrored
                if all.iter().any(|error| is_raised_by(error, note)) =>
            {
                return None;
            }
            NoteKind::RuleFailed | NoteKind::RuleErrored => {
                return Some((Tone::Warning, format!("{} failed: {text}", rule()), evidence_of_rule(note)));
            }
            NoteKind::RuleSkipped => (Tone::Warning, format!("{} did not run: {text}.", rule())),
            NoteKind::Warning => (Tone::Warning, format!("The server warns: {text}")),
            NoteKind::Pruned => (Tone::Warning, format!("The server does not keep `{path}`. {text}")),
            NoteKind::Defaulted => (
                Tone::Plain,
                format!("`{path}` gets its default, `{}`.", words::brief(&json::to_string(data))),
            ),
            NoteKind::Policy => (Tone::Plain, format!("Policy `{path}`: {text}")),
            NoteKind::Quota => (Tone::Plain, format!("Quota `{path}`: {text}")),
            NoteKind::Webhook => {
                let reviews = sides(data, [("request", "Sent"), ("response", "Answered")]);
                return Some((Tone::Plain, format!("Webhook `{path}`: {text}"), reviews));
            }
            NoteKind::PatchStep => (
                Tone::Bad,
                format!("Step {} of the patch{at} failed: {text}.", data.as_u64().unwrap_or_default() + 1),
            ),
            NoteKind::Served => (Tone::Good, format!("`{path}` is now served.")),
            NoteKind::Unserved => (Tone::Warning, format!("`{path}` is no longer served.")),
        };
        Some((tone, text, Vec::new()))
    }

    fn error(&self, note: &Note) -> String {
        words::error(note, &note.path, lookup(self.object, &note.path), self.schema).message
    }

    fn links(&self, note: &Note) -> Vec<Location> {
        use NoteKind::{Error, Pruned, Ratcheted};
        let manifest = self.manifest.filter(|_| matches!(note.kind, Error | Ratcheted | Pruned));
        let locate = |manifest: &Manifest| {
            manifest.location(&if manifest.is_definition() {
                written_path(&note.path)
            } else {
                note.path.clone()
            })
        };
        let mut links = Vec::from_iter(manifest.map(locate));
        let version = self.version.filter(|_| !note.schema_path.is_empty());
        links.extend(version.iter().flat_map(|version| version.schema_links(&note.schema_path)));
        links
    }
}

fn sentence(text: &str) -> String {
    [text.trim_end_matches('.'), "."].concat()
}

fn is_raised_by(error: &Note, rule: &Note) -> bool {
    matches!(error.kind, NoteKind::Error | NoteKind::Ratcheted)
        && matches!(rule.kind, NoteKind::RuleFailed | NoteKind::RuleErrored)
        && error.schema_path == rule.schema_path
        && error.path.starts_with(&rule.path)
}

fn evidence_of_error(error: &Note, all: &[&Note]) -> Vec<Block> {
    let mut evidence = Vec::new();
    for note in all {
        let branch = note
            .schema_path
            .strip_prefix(&error.schema_path)
            .filter(|index| index.starts_with('[') && !index.contains('.'));
        if let Some(index) = branch.filter(|_| note.kind == NoteKind::Branch) {
            evidence.push(say::code(
                &format!("Alternative {index}"),
                if note.text.is_empty() { "fits" } else { &note.text },
            ));
        } else if is_raised_by(error, note) {
            evidence.push(say::code("The rule", note.data["rule"].text()));
            evidence.extend(evidence_of_rule(note));
        }
    }
    evidence.push(say::code("The server says", &trial::server_text(error)));
    say::some_of(evidence)
}

fn evidence_of_rule(note: &Note) -> Vec<Block> {
    let mut evidence = sides(&note.data, [("self", "self"), ("oldSelf", "oldSelf")]);
    evidence.push(say::text(&format!("It cost {}.", note.data["cost"].as_u64().unwrap_or_default())));
    evidence
}

/// Those of two fields that `data` has, side by side under their titles.
fn sides(data: &Value, fields: [(&str, &str); 2]) -> Vec<Block> {
    let side = |(field, title): &(&str, &str)| Some(say::snippet(title, &say::yaml(data.get(field)?)));
    let sides: Vec<_> = fields.iter().filter_map(side).collect();
    if sides.is_empty() { Vec::new() } else { vec![Block::Code(sides)] }
}
