//! What `kubectl get` would print, by the printer columns as they are written now.

use messages::inspect::{Block, Table, Tone};

use super::bench;
use super::blocks::{self, AddBlocks, Blocks};
use super::definitions::Definitions;
use crate::wording;
use api::{Meta, Notes};
use text::json::ValueExt;
use words::say;

const MOST_ROWS: usize = 20;

pub fn preview(out: &mut Blocks, definitions: &Definitions, name: &str) {
    let Some(version) = definitions.choose(name) else {
        return out.text(&say!("columns-no-crd"));
    };
    let Some(bench) = bench::with(out, definitions.cluster.release(), version.definition) else { return };
    let Some(resource) =
        bench.cluster.registry().find_kind(&version.api_version(), version.definition.kind())
    else {
        return out.text(&say!("columns-not-served"));
    };
    let strategy = &resource.strategy;
    let now = definitions.cluster.now();
    let columns = strategy.columns();
    let mut table = Table { title: say!("columns-table"), ..Table::default() };
    for column in columns.iter() {
        table.columns.push(column.name.to_uppercase() + if column.priority > 0 { " (-o wide)" } else { "" });
    }
    table.columns.push(say!("columns-origin"));
    let mut notes = Notes::default();
    for (file, object) in &mut definitions.objects(&version, MOST_ROWS / 2, MOST_ROWS) {
        if strategy.decode(object, &mut notes).is_ok() {
            strategy.default(object, &mut notes);
            if object.meta("creationTimestamp").is_null() {
                object.set_meta("creationTimestamp", now.to_string());
            }
            let row = table.rows.push_mut(Vec::new());
            for value in &strategy.cells(object, now) {
                blocks::cell(row, &if value.is_null() { String::new() } else { wording::listed(value) });
            }
            blocks::cell(row, file.unwrap_or("etcd"));
        }
    }

    let (rows, mut remarks) = (&table.rows, Vec::new());
    for (index, written) in version.value["additionalPrinterColumns"].items().iter().enumerate() {
        let name = written["name"].text();
        let kind = written["type"].text();
        let path = written["jsonPath"].text();
        let text = if index + 1 == columns.len() {
            say!("columns-bad-path", name)
        } else if index + 1 < columns.len()
            && !rows.is_empty()
            && rows.iter().all(|row| row[index + 1].text.is_empty())
        {
            say!("columns-empty", name, kind, path)
        } else {
            continue;
        };
        remarks.finding(Tone::Warning, &text).links =
            version.links(&format!("additionalPrinterColumns[{index}]"));
    }
    if rows.is_empty() {
        remarks.text(&say!("columns-no-objects"));
    }
    out.push(Block::Table(table));
    out.append(&mut remarks);
}
