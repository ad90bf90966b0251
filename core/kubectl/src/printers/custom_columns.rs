//! `-o custom-columns`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/get`, `CustomColumnsPrinter.PrintObj`.

use std::cell::{Cell, RefCell};

use serde_json::Value;

use super::{escape_terminal, objects_in};
use crate::Kubectl;
use crate::error::Result;
use crate::flags;
use text::columns::Columns;
use text::go;
use text::jsonpath::{self, JsonPath, MissingKeys};

pub struct CustomColumns {
    /// The line of headers, until it is printed.
    headers: Cell<String>,
    paths: Vec<String>,
    columns: RefCell<Columns>,
}

impl CustomColumns {
    /// `None` if the flags ask for another format.
    pub fn new(k: &Kubectl) -> Result<Option<Self>> {
        let output = k.flags.string(flags::OUTPUT);
        let (format, argument) = output.split_once('=').unwrap_or((output, k.flags.string(super::TEMPLATE)));
        let mut headers = Vec::new();
        let mut paths = Vec::new();
        match format {
            "custom-columns" | "custom-columns-file" if argument.is_empty() => {
                bail!("custom-columns format specified but no custom columns given")
            }
            "custom-columns" => {
                for spec in argument.split(',') {
                    let Some((header, path)) = spec.split_once(':') else {
                        bail!("unexpected custom-columns spec: {spec}, expected <header>:<json-path-expr>")
                    };
                    headers.push(header.into());
                    paths.push(path.into());
                }
            }
            "custom-columns-file" => {
                let text = k
                    .read_file(argument)
                    .map_err(|why| error!("error reading template {argument}, {why}"))?;
                (headers, paths) = from_file(&text)?;
            }
            _ => return Ok(None),
        }
        for path in &mut paths {
            *path = jsonpath::relax(path)?;
        }
        let headers = if k.flags.is(flags::NO_HEADERS) { String::new() } else { headers.join("\t") + "\n" };
        Ok(Some(Self { headers: headers.into(), paths, columns: Columns::table().into() }))
    }

    pub fn print(&self, k: &Kubectl, object: &Value) -> Result<()> {
        let mut text = self.headers.take();
        let outcome = self.rows(object, &mut text);
        k.out(&self.columns.borrow_mut().align(&text));
        outcome
    }

    fn rows(&self, object: &Value, text: &mut String) -> Result<()> {
        let mut paths = Vec::new();
        for path in &self.paths {
            paths.push(JsonPath::parse(path)?);
        }
        for object in objects_in(object) {
            let mut row = String::new();
            for (column, path) in paths.iter().enumerate() {
                let values = path.find(object, MissingKeys::Allow)?.concat();
                row += if column == 0 { "" } else { "\t" };
                row += if values.is_empty() { "<none>" } else { "" };
                for (index, value) in values.into_iter().enumerate() {
                    row += if index == 0 { "" } else { "," };
                    jsonpath::append(&mut row, &escape_terminal(&go::value(value)))?;
                }
            }
            jsonpath::append(text, &(row + "\n"))?;
        }
        Ok(())
    }
}

/// The headers and the paths.
fn from_file(text: &str) -> Result<(Vec<String>, Vec<String>)> {
    let mut lines = text.lines();
    let mut words = |line: &str| {
        lines.next().map(|words| words.split_whitespace().map(String::from).collect::<Vec<_>>()).ok_or_else(|| {
            error!(
                "invalid template, missing {line} line. Expected format is one line of space separated headers, \
                 one line of space separated column specs."
            )
        })
    };
    let headers = words("header")?;
    let paths = words("spec")?;
    if headers.len() != paths.len() {
        let headers = headers.len();
        let paths = paths.len();
        bail!("number of headers ({headers}) and field specifications ({paths}) don't match");
    }
    Ok((headers, paths))
}
