//! The cases on every release: a table for each served version, with a column for each run of releases that agree.

use api::Release;
use messages::inspect::{Block, Cell, Table, Tone};
use words::say;

use super::marks::{self, Case};
use super::{add_cell, cases_of, run, table_of};
use crate::inspect::bench;
use crate::inspect::blocks::{self, AddBlocks, Blocks};
use crate::inspect::definitions::{Definitions, Version};
use crate::releases::in_words;
use crate::trial::Trial;

/// A cluster with the CRD in it, or why the release refuses that.
type Bench = Result<Trial, Blocks>;

/// From `oldest` on.
pub fn matrix(out: &mut Blocks, definitions: &Definitions, oldest: Release) {
    let cases = marks::read(out, definitions);
    let releases = Release::ALL.iter().copied().filter(|release| *release >= oldest);
    let mut has_table = false;
    for &definition in &definitions.all() {
        let own = cases_of(definition, &cases);
        if own.is_empty() {
            continue;
        }
        let mut benches = Vec::new();
        for release in releases.clone() {
            let mut refusal = Blocks::new();
            benches.push((release, bench::with(&mut refusal, release, definition).ok_or(refusal)));
        }
        for version in &definition.served() {
            add_table(out, &benches, version, &own);
            has_table = true;
        }
    }
    if out.is_empty() {
        out.text(&say!("cases-introduction"));
    } else if has_table && !oldest.is_emulated_in_full() {
        out.text(&say!("cases-older-releases", full = Release::DEFAULT.to_string()));
    }
}

fn add_table(out: &mut Blocks, benches: &[(Release, Bench)], version: &Version, cases: &[&Case]) {
    let columns: Vec<(Release, Vec<Cell>)> =
        benches.iter().map(|(release, bench)| (*release, column(bench, version, cases))).collect();
    let is_wrong = |cells: &[Cell]| cells.iter().any(|cell| cell.tone == Tone::Bad);
    let wrong = in_words(columns.iter().filter(|(_, cells)| is_wrong(cells)).map(|(release, _)| *release));
    let name = [version.definition.kind(), " ", version.short_name()].concat();
    if wrong.is_empty() {
        let releases = in_words(columns.iter().map(|(release, _)| *release));
        out.heading(&say!("cases-releases-as-expected", name, releases));
    } else {
        out.heading(&say!("cases-releases-not-as-expected", name, releases = wrong));
    }

    let mut table = Table { title: say!("cases-table", kind = name), ..table_of(version.definition, cases) };
    for alike in columns.chunk_by(|(_, one), (_, other)| one == other) {
        table.columns.push(in_words(alike.iter().map(|(release, _)| *release)));
        for (row, cell) in table.rows.iter_mut().zip(&alike[0].1) {
            row.push(cell.clone());
        }
    }
    out.push(Block::Table(table));
}

fn column(bench: &Bench, version: &Version, cases: &[&Case]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for case in cases {
        match bench {
            Ok(bench) => add_cell(&mut cells, version, case, &run::run(bench, version, case)),
            Err(refusal) => {
                let cell = blocks::cell(&mut cells, &["✕ ", &say!("cases-crd-refused")].concat());
                cell.tone = Tone::Bad;
                cell.why.clone_from(refusal);
            }
        }
    }
    cells
}
