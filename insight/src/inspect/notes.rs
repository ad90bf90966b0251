//! The notes of a trace in plain words, with links to the lines that they are about.

use messages::inspect::{Finding, Tone};
use serde_json::Value;

use super::definitions::Version;
use super::say::{self, Blocks, Say};
use crate::manifest::Manifest;
use crate::{paths, trial, words};
use api::{Note, NoteKind};
use text::json::{self, ValueExt};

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
    pub fn explain(&self, out: &mut Blocks, notes: &[&Note]) {
        let (mut by_tone, mut quiet) = ([const { Blocks::new() }; 4], Vec::new());
        for note in notes {
            let is_evidence = note.kind == NoteKind::Branch
                || has_failed(note) && notes.iter().any(|error| is_raised_by(error, note));
            if is_evidence {
                continue;
            }
            let (tone, text) = self.describe(note);
            let is_quiet = note.kind == NoteKind::RulePassed
                || note.kind == NoteKind::RuleSkipped && note.text.contains("absent");
            let finding =
                if is_quiet { &mut quiet } else { &mut by_tone[tone as usize] }.finding(tone, &text);
            self.link(finding, note);
            add_evidence(&mut finding.more, note, notes);
        }
        let mut loud = Vec::new();
        by_tone.iter_mut().for_each(|findings| loud.append(findings));
        out.some_of(loud);
        if !quiet.is_empty() {
            let title = format!("{} passed or had no field to judge", words::count(quiet.len(), "rule"));
            out.fold(&title).some_of(quiet);
        }
    }

    fn describe(&self, note: &Note) -> (Tone, String) {
        use Tone::{Bad, Good, Plain, Warning};
        let Note { path, text, data, .. } = note;
        let at = if path.is_empty() { String::new() } else { format!(" at `{path}`") };
        let error = || words::error(note, path, paths::lookup(self.object, path), self.schema).message;
        let rule =
            |outcome: &[&str]| format!("The rule `{}`{at} {}", data["rule"].text().trim(), outcome.concat());
        let named = |noun: &str| format!("{noun} `{path}`: {text}");
        match note.kind {
            NoteKind::Error | NoteKind::Branch => (Bad, error()),
            NoteKind::Ratcheted => {
                let why = ". It is forgiven, as this update leaves the value alone.";
                (Warning, [error().trim_end_matches('.'), why].concat())
            }
            NoteKind::RulePassed => (Good, rule(&["passed."])),
            NoteKind::RuleFailed | NoteKind::RuleErrored => (Warning, rule(&["failed: ", text])),
            NoteKind::RuleSkipped => (Warning, rule(&["did not run: ", text, "."])),
            NoteKind::Warning => (Warning, format!("The server warns: {text}")),
            NoteKind::Pruned => (Warning, format!("The server does not keep `{path}`. {text}")),
            NoteKind::Defaulted => {
                (Plain, format!("`{path}` gets its default, `{}`.", words::brief(&json::to_string(data))))
            }
            NoteKind::Policy => (Plain, named("Policy")),
            NoteKind::Quota => (Plain, named("Quota")),
            NoteKind::Webhook => (Plain, named("Webhook")),
            NoteKind::PatchStep => {
                let step = data.as_u64().unwrap_or_default() + 1;
                (Bad, format!("Step {step} of the patch{at} failed: {text}."))
            }
            NoteKind::Served => (Good, format!("`{path}` is now served.")),
            NoteKind::Unserved => (Warning, format!("`{path}` is no longer served.")),
        }
    }

    fn link(&self, finding: &mut Finding, note: &Note) {
        if let (Some(manifest), NoteKind::Error | NoteKind::Ratcheted | NoteKind::Pruned) =
            (self.manifest, note.kind)
        {
            let path = if manifest.is_definition() { &paths::written_path(&note.path) } else { &note.path };
            finding.links.push(manifest.location(path));
        }
        if let Some(version) = self.version.as_ref().filter(|_| !note.schema_path.is_empty()) {
            finding.links.append(&mut version.schema_links(&note.schema_path));
        }
    }
}

fn has_failed(rule: &Note) -> bool {
    matches!(rule.kind, NoteKind::RuleFailed | NoteKind::RuleErrored)
}

fn is_raised_by(error: &Note, rule: &Note) -> bool {
    matches!(error.kind, NoteKind::Error | NoteKind::Ratcheted)
        && has_failed(rule)
        && error.schema_path == rule.schema_path
        && error.path.starts_with(&rule.path)
}

fn add_evidence(out: &mut Blocks, note: &Note, all: &[&Note]) {
    match note.kind {
        NoteKind::Error | NoteKind::Ratcheted => out.some_of(evidence_of_error(note, all)),
        NoteKind::RulePassed | NoteKind::RuleFailed | NoteKind::RuleErrored => {
            add_sides(out, &note.data, &[("self", "self"), ("oldSelf", "oldSelf")]);
            out.text(&format!("It cost {}.", note.data["cost"].as_u64().unwrap_or_default()));
        }
        NoteKind::Webhook => add_sides(out, &note.data, &[("request", "Sent"), ("response", "Answered")]),
        _ => {}
    }
}

fn evidence_of_error(error: &Note, all: &[&Note]) -> Blocks {
    let mut evidence = Vec::new();
    for note in all {
        let index = note.schema_path.strip_prefix(error.schema_path.as_str()).unwrap_or_default();
        if note.kind == NoteKind::Branch && index.starts_with('[') && !index.contains('.') {
            evidence.code(
                &format!("Alternative {index}"),
                if note.text.is_empty() { "fits" } else { &note.text },
            );
        } else if is_raised_by(error, note) {
            evidence.code("The rule", note.data["rule"].text());
            add_evidence(&mut evidence, note, all);
        }
    }
    evidence.server_says(&trial::server_text(error));
    evidence
}

/// Those of the fields that `data` has, side by side under their titles.
fn add_sides(out: &mut Blocks, data: &Value, fields: &[(&str, &str)]) {
    let mut sides = Vec::new();
    for (field, title) in fields {
        if let Some(value) = data.get(*field) {
            sides.beside(title, &say::yaml(value));
        }
    }
    out.append(&mut sides);
}
