//! `-o custom-columns`.

use std::cell::{Cell, RefCell};

use serde_json::Value;

use super::{escape_terminal, objects_in};
use crate::kubectl::Kubectl;
use crate::kubectl::error::Result;
use crate::text::columns::Columns;
use crate::text::go;
use crate::text::jsonpath::{self, JsonPath, MissingKeys};

pub struct CustomColumns {
    /// The line of headers, until it is printed.
    headers: Cell<String>,
    paths: Vec<String>,
    columns: RefCell<Columns>,
}

impl CustomColumns {
    /// `None` if the flags ask for another format.
    pub fn new(k: &Kubectl) -> Result<Option<Self>> {
        let output = k.flags.string("output");
        let (format, argument) = output.split_once('=').unwrap_or((output, k.flags.string("template")));
        let file;
        let columns: Vec<(&str, &str)> = match format {
            "custom-columns" | "custom-columns-file" if argument.is_empty() => {
                return Err("custom-columns format specified but no custom columns given".into());
            }
            "custom-columns" => {
                let refusal = |spec| {
                    format!("unexpected custom-columns spec: {spec}, expected <header>:<json-path-expr>")
                };
                argument
                    .split(',')
                    .map(|spec| Ok(spec.split_once(':').ok_or_else(|| refusal(spec))?))
                    .collect::<Result<_>>()?
            }
            "custom-columns-file" => {
                let bytes = k
                    .read_file(argument)
                    .map_err(|why| format!("error reading template {argument}, {why}"))?;
                file = String::from_utf8_lossy(&bytes).into_owned();
                from_file(&file)?
            }
            _ => return Ok(None),
        };
        let paths = columns.iter().map(|(_, path)| Ok(jsonpath::relax(path)?)).collect::<Result<_>>()?;
        let headers = columns.iter().map(|(header, _)| *header).collect::<Vec<_>>().join("\t") + "\n";
        let headers = if k.flags.is("no-headers") { String::new() } else { headers };
        Ok(Some(Self { headers: headers.into(), paths, columns: Columns::table().into() }))
    }

    pub fn print(&self, k: &Kubectl, object: &Value) -> Result<()> {
        let mut text = self.headers.take();
        let outcome = self.rows(object, &mut text);
        k.out(&self.columns.borrow_mut().align(&text));
        outcome
    }

    fn rows(&self, object: &Value, text: &mut String) -> Result<()> {
        let paths = self.paths.iter().map(|path| Ok(JsonPath::parse(path)?)).collect::<Result<Vec<_>>>()?;
        for object in objects_in(object) {
            let mut cells = Vec::new();
            for path in &paths {
                let values: Vec<String> =
                    path.find(object, MissingKeys::Allow)?.concat().into_iter().map(go::value).collect();
                cells.push(if values.is_empty() {
                    "<none>".into()
                } else {
                    escape_terminal(&values.join(","))
                });
            }
            text.extend([cells.join("\t").as_str(), "\n"]);
        }
        Ok(())
    }
}

fn from_file(text: &str) -> Result<Vec<(&str, &str)>> {
    let mut lines = text.lines();
    let mut words = |line: &str| {
        lines.next().map(|words| words.split_whitespace().collect::<Vec<_>>()).ok_or_else(|| {
            format!(
                "invalid template, missing {line} line. Expected format is one line of space separated headers, \
                 one line of space separated column specs."
            )
        })
    };
    let (headers, paths) = (words("header")?, words("spec")?);
    if headers.len() != paths.len() {
        let (headers, paths) = (headers.len(), paths.len());
        return Err(
            format!("number of headers ({headers}) and field specifications ({paths}) don't match").into()
        );
    }
    Ok(headers.into_iter().zip(paths).collect())
}
