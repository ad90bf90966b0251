//! The tables of `kubectl get`, from the `Table` objects that the server sends.
//!
//! Mirrors `k8s.io/cli-runtime/pkg/printers`, `HumanReadablePrinter.PrintObj`.

use serde_json::Value;

use crate::Kubectl;
use crate::flags;
use api::Meta;
use cluster::kinds::fields::pairs;
use text::columns::Columns;
use text::go;
use text::json::{ValueExt, object};

/// The rows of one resource, under one line of headers.
pub struct Table {
    /// Put before each name, such as `deployment.apps/`.
    prefix: String,
    shows_namespace: bool,
    /// Later events of a watch leave these out.
    definitions: Value,
    has_headers: bool,
    pending: String,
    columns: Columns,
}

impl Table {
    /// `kind` is shown before names unless it is empty.
    pub fn new(k: &Kubectl, kind: &str, namespaced: bool) -> Table {
        Table {
            prefix: if kind.is_empty() { String::new() } else { format!("{kind}/") },
            shows_namespace: namespaced && k.flags.is(flags::ALL_NAMESPACES),
            definitions: Value::Null,
            has_headers: k.flags.is(flags::NO_HEADERS),
            pending: String::new(),
            columns: Columns::table(),
        }
    }

    /// Adds a `Table`'s rows, or one for any other object. `event` fills a first column unless it is empty.
    pub fn add(&mut self, k: &Kubectl, answer: &Value, event: &str) {
        let fallback;
        let table = if answer["kind"] == "Table" {
            answer
        } else {
            fallback = name_and_age(k, answer);
            &fallback
        };
        if !table["columnDefinitions"].items().is_empty() && table["columnDefinitions"] != self.definitions {
            self.has_headers = k.flags.is(flags::NO_HEADERS);
            self.definitions = table["columnDefinitions"].clone();
        }
        let mut lines = Vec::new();
        for row in table["rows"].items() {
            let (headers, cells) = self.cells(k, row, event);
            if !std::mem::replace(&mut self.has_headers, true) {
                lines.push(headers);
            }
            lines.push(cells);
        }
        let mut widths =
            if k.release().pads_headers_to_cells() { widths_in_bytes(&lines) } else { Vec::new() };
        for line in &lines {
            let mut cells: Vec<String> = line.iter().map(|cell| first_line(cell)).collect();
            // Only the first line is padded, and the others are aligned with it.
            for ((shown, whole), width) in cells.iter_mut().zip(line).zip(widths.drain(..)) {
                shown.extend(std::iter::repeat_n(' ', width - whole.len()));
            }
            self.pending += &(cells.join("\t") + "\n");
        }
    }

    /// The aligned text of what was added since the last call.
    pub fn flush(&mut self) -> String {
        self.columns.align(&std::mem::take(&mut self.pending))
    }

    /// The headers of a row, and its cells.
    fn cells(&self, k: &Kubectl, row: &Value, event: &str) -> (Vec<String>, Vec<String>) {
        let mut headers = Vec::new();
        let mut cells = Vec::new();
        let mut add = |header: &str, cell: &str| {
            headers.push(header.to_uppercase());
            cells.push(cell.into());
        };
        if !event.is_empty() {
            add("event", &format!("{event:8}"));
        }
        if self.shows_namespace {
            add("namespace", row["object"].namespace());
        }
        for (definition, cell) in self.definitions.items().iter().zip(row["cells"].items()) {
            if definition["priority"].as_i64().unwrap_or(0) == 0 || k.flags.string(flags::OUTPUT) == "wide" {
                let prefix = if definition["format"] == "name" { &self.prefix } else { "" };
                let text = if cell.is_null() { String::new() } else { go::value(cell) };
                add(definition["name"].text(), &format!("{prefix}{text}"));
            }
        }
        let labels = row["object"].labels();
        for key in k.flags.list(crate::get::LABEL_COLUMNS) {
            add(key.rsplit('/').next().unwrap_or(key), labels[key].text());
        }
        if k.flags.is(crate::get::SHOW_LABELS) {
            add("labels", &pairs(labels, ","));
        }
        (headers, cells)
    }
}

/// The length of the longest cell in each column but the last, with what `first_line` leaves out.
fn widths_in_bytes(lines: &[Vec<String>]) -> Vec<usize> {
    let mut widths = vec![0; lines.first().map_or(0, |first| first.len().saturating_sub(1))];
    for line in lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.len().max(*width);
        }
    }
    widths
}

fn name_and_age(k: &Kubectl, answer: &Value) -> Value {
    let row = |item: &Value| {
        let age = k.host.now().age_of(item.meta("creationTimestamp").text());
        object([("cells", vec![item.name(), &age].into()), ("object", item.clone())])
    };
    let definitions =
        vec![object([("name", "name".into()), ("format", "name".into())]), object([("name", "age".into())])];
    object([
        ("columnDefinitions", definitions.into()),
        ("rows", super::objects_in(answer).iter().map(row).collect()),
    ])
}

fn first_line(text: &str) -> String {
    match text.split_once(['\n', '\r', '\x0c']) {
        Some((first, _)) => escape_terminal(first) + "...",
        None => escape_terminal(text),
    }
}

/// Keeps an object's text from steering the terminal.
pub fn escape_terminal(text: &str) -> String {
    text.replace('\x1b', "^[").replace('\r', "\\r")
}
