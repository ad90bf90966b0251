//! What `kubectl get` would print, by the printer columns as they are written now.

use crd_playground_messages::inspect::{Block, Cell, Table, Tone};
use serde_json::Value;

use super::bench::Bench;
use super::definitions::Version;
use super::say;
use crate::api::{Meta, Notes};
use crate::cluster::Cluster;
use crate::insight::words;
use crate::insight::workspace::File;
use crate::text::json::ValueExt;

const MOST_ROWS: usize = 20;

pub fn preview(cluster: &Cluster, files: &[File], version: Option<Version>) -> Vec<Block> {
    let Some(version) = version else {
        return vec![say::text("There is no CRD in the editors or in the cluster.")];
    };
    let resource = match Bench::new(version.definition).map(|bench| bench.resource(&version)) {
        Ok(Some(resource)) => resource,
        Ok(None) => return vec![say::text("This version is not served, so it has no table.")],
        Err(refusal) => return vec![refusal],
    };
    let mut objects = version.written_objects(files);
    objects.truncate(MOST_ROWS / 2);
    let stored = cluster.store().list(&resource.group, &resource.plural, "");
    objects.extend(stored.take(MOST_ROWS - objects.len()).map(|object| ("etcd", Value::clone(object))));

    let (strategy, mut rows) = (&resource.strategy, Vec::new());
    for (source, mut object) in objects {
        if strategy.decode(&mut object, &mut Notes::default()).is_ok() {
            strategy.default(&mut object, &mut Notes::default());
            if object.meta("creationTimestamp").is_null() {
                object.set_meta("creationTimestamp", cluster.now().to_string());
            }
            let cell = |value: &Value| {
                if value.is_null() { Cell::default() } else { say::cell(&words::listed(value)) }
            };
            rows.push(
                strategy
                    .cells(&object, cluster.now())
                    .iter()
                    .map(cell)
                    .chain([say::cell(source)])
                    .collect::<Vec<_>>(),
            );
        }
    }

    let (columns, mut remarks) = (strategy.columns(), Vec::new());
    for (index, written) in version.value()["additionalPrinterColumns"].items().iter().enumerate() {
        let (name, kind, path) = (written["name"].text(), written["type"].text(), written["jsonPath"].text());
        let text = if index + 1 == columns.len() {
            format!("The path of `{name}` does not parse, so the table ends before it.")
        } else if index + 1 < columns.len()
            && !rows.is_empty()
            && rows.iter().all(|row| row[index + 1].text.is_empty())
        {
            format!("`{name}` is empty: none of these objects has a value of type `{kind}` at `{path}`.")
        } else {
            continue;
        };
        remarks.push(say::finding(
            Tone::Warning,
            &text,
            version.links(&format!("additionalPrinterColumns[{index}]")),
            Vec::new(),
        ));
    }
    if rows.is_empty() {
        remarks.push(say::text("Objects of this version appear here, from the editors and from etcd."));
    }
    let header = |column: &crate::kinds::Column| {
        column.name.to_uppercase() + if column.priority > 0 { " (-o wide)" } else { "" }
    };
    let columns = columns.iter().map(header).chain(["from".into()]).collect();
    remarks.insert(0, Block::Table(Table { title: "Printer columns".into(), columns, rows }));
    remarks
}
