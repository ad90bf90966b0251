//! The forms in which `diff` prints its findings.

use std::fmt::Write;

use anyhow::Result;
use insight::upgrade::Severity;
use serde_json::{Value, json};

use super::findings::Finding;
use crate::{counted, json_text, one_line, printable};

/// The version of the JSON form.
const JSON_VERSION: u32 = 1;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The errors and warnings that are not accepted
    #[default]
    Text,
    /// Every finding, with its severity
    Long,
    /// Every finding, for programs
    Json,
    /// A list for --accept that accepts every error and warning
    Ids,
}

pub struct Report<'a> {
    pub crds: Vec<&'a str>,
    pub findings: Vec<Finding>,
    /// How many were tried, if any were given.
    pub objects: Option<usize>,
}

impl Report<'_> {
    pub fn render(&self, format: Format) -> Result<String> {
        match format {
            Format::Text | Format::Long => Ok(printable(&self.text(format)?)),
            Format::Json => Ok(json_text(&self.json())),
            Format::Ids => {
                let problems = self.findings.iter().filter(|finding| finding.severity > Severity::Note);
                Ok(problems.map(|finding| printable(&finding.id()) + "\n").collect())
            }
        }
    }

    fn text(&self, format: Format) -> Result<String> {
        let mut out = String::new();
        for name in &self.crds {
            let own: Vec<_> = self.findings.iter().filter(|finding| finding.crd == *name).collect();
            let remark = match own.iter().filter(|finding| finding.severity > Severity::Note).count() {
                0 => ": nothing breaks",
                _ if own.iter().any(|finding| finding.is_open()) => "",
                _ => ": all findings are accepted",
            };
            writeln!(out, "{name}{remark}")?;
            for finding in own {
                let line = line_of(finding).replace('\n', "\n    ");
                match format {
                    Format::Long if finding.is_accepted => writeln!(out, "  accepted: {line}")?,
                    Format::Long => writeln!(out, "  {}: {line}", name_of(finding.severity))?,
                    _ if finding.is_open() => writeln!(out, "  {line}")?,
                    _ => {}
                }
            }
        }
        let open = self.findings.iter().filter(|finding| finding.is_open()).count();
        write!(out, "\n{} in {}", counted(open, "finding"), counted(self.crds.len(), "CRD"))?;
        if let Some(objects) = self.objects {
            write!(out, " and {}", counted(objects, "object"))?;
        }
        if format == Format::Long {
            let errors = counted(self.count(Severity::Error), "error");
            let warnings = counted(self.count(Severity::Warning), "warning");
            write!(out, ": {errors}, {warnings}; also {}", counted(self.count(Severity::Note), "note"))?;
        }
        if self.accepted() > 0 {
            write!(out, "; {} accepted", self.accepted())?;
        }
        Ok(out + "\n")
    }

    fn json(&self) -> Value {
        let summary = json!({
            "crds": self.crds.len(),
            "objects": self.objects.unwrap_or_default(),
            "errors": self.count(Severity::Error),
            "warnings": self.count(Severity::Warning),
            "notes": self.count(Severity::Note),
            "accepted": self.accepted(),
        });
        let findings: Vec<_> = self.findings.iter().map(json_of).collect();
        json!({"version": JSON_VERSION, "summary": summary, "findings": findings})
    }

    fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity && !finding.is_accepted).count()
    }

    fn accepted(&self) -> usize {
        self.findings.iter().filter(|finding| finding.is_accepted).count()
    }
}

fn line_of(finding: &Finding) -> String {
    let mut parts = Vec::new();
    if let Some(location) = &finding.location {
        parts.push(format!("{}:{}", one_line(&location.file), location.line));
        parts.push(format!("{} {}", finding.versions.join(","), finding.field).trim().into());
    }
    parts.push(finding.message.clone());
    parts.retain(|part| !part.is_empty());
    let mut line = parts.join(": ");
    for error in &finding.errors {
        line.extend(["\n", error]);
    }
    line
}

fn json_of(finding: &Finding) -> Value {
    let unless_empty = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    json!({
        "id": finding.id(),
        "crd": finding.crd,
        "severity": name_of(finding.severity),
        "check": finding.check,
        "accepted": finding.is_accepted,
        "versions": finding.versions,
        "field": unless_empty(&finding.field),
        "object": unless_empty(&finding.object),
        "file": finding.location.as_ref().map(|location| &location.file),
        "line": finding.location.as_ref().map(|location| location.line),
        "message": finding.message,
        "errors": finding.errors,
        "lost": finding.lost,
    })
}

fn name_of(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}
