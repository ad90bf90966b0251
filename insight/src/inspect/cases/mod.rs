//! Cases: objects and updates that should pass or fail, tried against every served version of their CRD.

mod export;
mod marks;
mod releases;
mod run;

use messages::inspect::{Block, Cell, Table, Tone, Verdict};

pub use self::export::export;
use self::marks::Case;
pub use self::marks::{has_cases, new_case};
pub use self::releases::matrix as matrix_on_releases;
use self::run::Write;
use super::bench;
use super::blocks::{self, AddBlocks, Blocks};
use super::definitions::{Definition, Definitions, Version};
use super::findings::Subject;
use crate::paths;
use crate::trial::Trial;
use api::trace::{RuleOutcome, RuleRun};
use api::{Cause, Fact, Trace};
use schema::rules;
use words::say;

pub fn matrix(out: &mut Blocks, definitions: &Definitions) {
    let cases = marks::read(out, definitions);
    for &definition in &definitions.all() {
        let own = cases_of(definition, &cases);
        if !own.is_empty()
            && let Some(bench) = bench::with(out, definitions.cluster.release(), definition)
        {
            judge(out, &bench, definition, &own);
        }
    }
    if out.is_empty() {
        out.text(&say!("cases-introduction"));
    }
}

fn cases_of<'c>(definition: Definition, cases: &'c [Case<'c>]) -> Vec<&'c Case<'c>> {
    cases.iter().filter(|case| definition.defines(&case.manifest.value)).collect()
}

/// A row for each case, as yet without outcomes.
fn table_of(definition: Definition, cases: &[&Case]) -> Table {
    let columns = vec![definition.kind().into(), say!("cases-should")];
    let mut table = Table { title: say!("cases-table", kind = definition.kind()), columns, rows: Vec::new() };
    for case in cases {
        let row = table.rows.push_mut(Vec::new());
        blocks::cell(row, &case.title);
        blocks::cell(row, &case.expectation());
    }
    table
}

fn judge(out: &mut Blocks, bench: &Trial, definition: Definition, cases: &[&Case]) {
    let mut table = table_of(definition, cases);
    let mut untested = Vec::new();
    for version in &definition.served() {
        let mut writes = Vec::new();
        for (case, row) in cases.iter().zip(&mut table.rows) {
            let mut own = run::run(bench, version, case);
            add_cell(row, version, case, &own);
            writes.append(&mut own);
        }
        table.columns.push(version.short_name().into());
        add_untested_rules(&mut untested, version, &writes);
    }
    let count = cases.len();
    match table.rows.iter().filter(|row| row.iter().any(|cell| cell.tone == Tone::Bad)).count() {
        0 => out.heading(&say!("cases-as-expected", count)),
        wrong => out.heading(&say!("cases-not-as-expected", count, wrong)),
    }
    out.push(Block::Table(table));
    if !untested.is_empty() {
        out.heading(&say!("cases-untested-rules", count = untested.len()));
        out.some_of(untested);
    }
}

fn add_cell(row: &mut Vec<Cell>, version: &Version, case: &Case, writes: &[Write]) {
    let Some(Write { is_preparation, verdict: Some(verdict), .. }) =
        writes.iter().rfind(|write| write.verdict.is_some())
    else {
        blocks::cell(row, "–");
        return;
    };
    let slip = likely_slip(&verdict.trace).filter(|_| !is_preparation && case.verdict == Verdict::Fail);
    let (outcome, sentence) = match (&verdict.refusal, is_preparation) {
        (None, _) => (say!("cases-passes"), say!("cases-accepted")),
        _ if let Some(outcome) = slip.clone() => (outcome, say!("cases-refused-early")),
        (_, false) => (say!("cases-fails"), say!("cases-refused")),
        (_, true) => (say!("cases-cannot-start"), say!("cases-before-refused")),
    };
    let is_right = !is_preparation && verdict.refusal.is_none() == (case.verdict == Verdict::Pass);
    let (sign, tone) = match (is_right, slip) {
        (true, None) => ("✓ ", Tone::Good),
        (true, Some(_)) => ("! ", Tone::Warning),
        (false, _) => ("✕ ", Tone::Bad),
    };
    let cell = blocks::cell(row, &[sign, &outcome].concat());
    cell.tone = tone;
    let finding = cell.why.finding(tone, &sentence);
    finding.links.push(case.location.clone());
    if let Some(refusal) = &verdict.refusal {
        finding.more.server_says(&refusal.message);
    }
    let manifest = case.before.as_ref().filter(|_| *is_preparation).unwrap_or(&case.manifest);
    let subject = Subject { object: &manifest.value, manifest: Some(manifest), version: Some(*version) };
    subject.explain(&mut cell.why, &Vec::from_iter(verdict.trace.facts()), &verdict.trace.warnings);
}

/// The outcome of a case that is refused for nothing that its schema's limits or rules say.
fn likely_slip(trace: &Trace) -> Option<String> {
    if trace.facts().any(|fact| matches!(fact, Fact::UnknownField { .. })) {
        return Some(say!("cases-fails-unknown-field"));
    }
    let is_undecodable = trace.facts().any(|fact| matches!(fact, Fact::Undecodable { .. }));
    let mut errors = trace.errors().filter(|error| error.cause != Cause::RulesNotChecked).peekable();
    let is_metadata = errors.peek().is_some()
        && errors.all(|error| error.schema_path.is_empty() && error.field().starts_with("metadata."));
    (is_undecodable || is_metadata).then(|| say!("cases-fails-metadata"))
}

fn add_untested_rules(out: &mut Blocks, version: &Version, writes: &[Write]) {
    let mut runs: Vec<&RuleRun> = Vec::new();
    for write in writes {
        if let Write { is_preparation: false, verdict: Some(verdict), .. } = write {
            runs.extend(verdict.trace.rules());
        }
    }
    version.schema().walk(&mut |node| {
        for (index, rule) in node.rules.iter().enumerate() {
            let path = rules::rule_path(node, index, "rule");
            let path = Version::below_root(&path);
            let was = |is_wanted: fn(&RuleOutcome) -> bool| {
                runs.iter().any(|run| run.schema_path == path && is_wanted(&run.outcome))
            };
            let place = [version.short_name(), " ", &paths::field_of(&node.path)].concat();
            let place = place.trim_end();
            let rule = rule.rule.trim();
            let text = if was(|outcome| matches!(outcome, RuleOutcome::Failed { .. })) {
                continue;
            } else if was(|outcome| matches!(outcome, RuleOutcome::Errored { .. } | RuleOutcome::OutOfBudget))
            {
                say!("cases-rule-errors", rule, place)
            } else if was(|outcome| *outcome == RuleOutcome::Passed) {
                say!("cases-rule-passes", rule, place)
            } else {
                say!("cases-rule-idle", rule, place)
            };
            out.finding(Tone::Warning, &text).links = version.schema_links(path);
        }
    });
}
