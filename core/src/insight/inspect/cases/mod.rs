//! Cases: objects and updates that should pass or fail, tried against every served version of their CRD.

mod export;
mod marks;
mod run;

use crd_playground_messages::inspect::{Block, Cell, Table, Tone, Verdict};

pub use self::export::export;
use self::marks::Case;
pub use self::marks::new_case;
use self::run::Run;
use super::bench::Bench;
use super::definitions::{Definition, Definitions, Version};
use super::notes::Subject;
use super::{fields, say};
use crate::api::{Note, NoteKind};
use crate::insight::words;
use crate::insight::workspace::File;
use crate::kinds::crd;
use crate::text::json::ValueExt;

const INTRODUCTION: &str = "A case is an object that your CRD should accept or refuse. Each is tried against every \
    served version, again whenever you edit the CRD.\nAdd one with the button above, or write `# should pass: title` \
    or `# should fail: title` over an object in any file.";

pub fn matrix(definitions: &Definitions, files: &[File]) -> Vec<Block> {
    let (cases, mut blocks) = marks::read(definitions, files);
    for definition in &definitions.0 {
        let own = cases_of(definition, &cases);
        if !own.is_empty() {
            match Bench::new(definition) {
                Ok(bench) => blocks.extend(judge(&bench, definition, &own)),
                Err(refusal) => blocks.push(refusal),
            }
        }
    }
    if blocks.is_empty() {
        blocks.push(say::text(INTRODUCTION));
    }
    blocks
}

fn cases_of<'c>(definition: &Definition, cases: &'c [Case<'c>]) -> Vec<&'c Case<'c>> {
    cases.iter().filter(|case| definition.defines(&case.manifest.value)).collect()
}

fn served<'d>(definition: &'d Definition) -> Vec<Version<'d>> {
    definition.versions().filter(|version| version.value()["served"] == true).collect()
}

fn judge(bench: &Bench, definition: &Definition, cases: &[&Case]) -> Vec<Block> {
    let label = |case: &&Case| vec![say::cell(&case.title), say::cell(&case.expectation())];
    let mut rows: Vec<Vec<Cell>> = cases.iter().map(label).collect();
    let mut columns = vec![definition.kind().to_owned(), "should".into()];
    let mut untested = Vec::new();
    for version in served(definition) {
        let mut notes = Vec::new();
        for (case, row) in cases.iter().zip(&mut rows) {
            let run = Run::new(bench, &version, case);
            row.push(run.as_ref().map_or_else(|| say::cell("–"), |run| cell(&version, case, run)));
            notes.extend(run.iter().flat_map(Run::notes).cloned());
        }
        columns.push(version.value()["name"].text().into());
        untested.extend(untested_rules(&version, &notes));
    }
    let wrong = rows.iter().filter(|row| row.iter().any(|cell| cell.tone == Tone::Bad)).count();
    let all = say::count(cases.len(), "case");
    let verdict =
        if wrong == 0 { format!("{all}, as expected") } else { format!("{all}, {wrong} not as expected") };
    let mut blocks = vec![
        say::heading(&verdict),
        Block::Table(Table { title: format!("Cases of {}", definition.kind()), columns, rows }),
    ];
    if !untested.is_empty() {
        blocks.push(say::heading(&format!("{} that no case makes fail", say::count(untested.len(), "rule"))));
        blocks.extend(say::some_of(untested));
    }
    blocks
}

fn cell(version: &Version, case: &Case, run: &Run) -> Cell {
    let Some(last) = run.attempts.last() else { return Cell::default() };
    let (outcome, sentence) = match (last.reply.is_success, last.is_preparation) {
        (true, _) => ("passes", "The server accepts it."),
        (false, false) => ("fails", "The server refuses it."),
        (false, true) => ("can't start", "The server refuses the object before the update."),
    };
    let is_right = !last.is_preparation && last.reply.is_success == (case.verdict == Verdict::Pass);
    let (sign, tone) = if is_right { ("✓ ", Tone::Good) } else { ("✕ ", Tone::Bad) };
    let manifest = case.before.as_ref().filter(|_| last.is_preparation).unwrap_or(&case.manifest);
    let evidence = if last.reply.is_success { Vec::new() } else { vec![last.reply.server_text()] };
    let mut why = vec![say::finding(tone, sentence, vec![case.location.clone()], evidence)];
    let subject = Subject {
        object: &manifest.value,
        manifest: Some(manifest),
        schema: crd::schema_of(version.value()),
        version: Some(*version),
    };
    why.extend(subject.explain(&last.reply.trace.notes().collect::<Vec<_>>()));
    Cell { text: [sign, outcome].concat(), tone, why }
}

fn untested_rules(version: &Version, notes: &[Note]) -> Vec<Block> {
    let mut untested = Vec::new();
    version.schema().walk(&mut |node| {
        for (index, rule) in node.rules.iter().enumerate() {
            let path = fields::rule_path(node, index);
            let below_root = path.get(Version::ROOT.len() + 1..).unwrap_or_default();
            let was = |kind| notes.iter().any(|note| note.kind == kind && note.schema_path == below_root);
            if !was(NoteKind::RuleFailed) {
                let state = match (was(NoteKind::RuleErrored), was(NoteKind::RulePassed)) {
                    (true, _) => "ends in an error, never in false",
                    (_, true) => "always passes",
                    _ => "never runs",
                };
                let place = [version.value()["name"].text(), " ", &words::field_of(&node.path)].concat();
                let text = format!("`{}` at `{}` {state}.", rule.rule.trim(), place.trim_end());
                untested.push(say::finding(Tone::Warning, &text, version.schema_links(&path), Vec::new()));
            }
        }
    });
    untested
}
