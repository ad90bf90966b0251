//! What the side bar shows of all files: their problems, the fields of their CRDs, and what a search finds.

use serde::{Deserialize, Serialize};

use crate::editor::{FileReport, Mark, MarkKind};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// The files that were validated so far.
    pub files: Vec<FileStatus>,
    /// If not, asking again validates more of them.
    pub is_complete: bool,
}

/// How far the trials of some files on every release have come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialProgress {
    /// If not, asking again tries more.
    pub is_complete: bool,
    pub has_new_marks: bool,
}

/// A [`FileReport`] in numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileStatus {
    pub name: String,
    pub errors: usize,
    pub warnings: usize,
    pub applied: bool,
    /// The line of the first error, or else of the first warning.
    pub problem_line: Option<u32>,
}

impl From<&FileReport> for FileStatus {
    fn from(report: &FileReport) -> Self {
        let problems = report.marks.iter().filter(|mark| mark.kind != MarkKind::Note);
        let (errors, warnings): (Vec<&Mark>, Vec<&Mark>) = problems.partition(|mark| mark.fails_apply());
        Self {
            name: report.name.clone(),
            errors: errors.len(),
            warnings: warnings.len(),
            applied: report.applied,
            problem_line: errors.first().or(warnings.first()).map(|mark| mark.span.start.line),
        }
    }
}

/// The fields of one version of a CRD, in the order of the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub kind: String,
    pub version: String,
    pub first_line: u32,
    pub fields: Vec<OutlineField>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutlineField {
    pub name: String,
    /// Such as `spec.ports[].name`.
    pub path: String,
    pub depth: usize,
    /// A word or two: the number of its rules, its bounds, or its type.
    pub detail: String,
    pub first_line: u32,
    pub last_line: u32,
}

/// A file or a field that a search found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub title: String,
    /// A file's folder, or the kind, version and path of a field.
    pub detail: String,
    pub file: String,
    /// `None` for a file.
    pub line: Option<u32>,
}

/// The files that hold objects, in the order in which they must be applied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ApplyOrder {
    pub definitions: Vec<String>,
    pub namespaces: Vec<String>,
    pub others: Vec<String>,
    /// All that those files define.
    pub objects: Vec<DefinedObject>,
    /// Those of the files in which a document can't be read.
    pub unreadable: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DefinedObject {
    pub file: String,
    /// As kubectl prints it: `deployment.apps/web`.
    pub name: String,
    /// Empty for a kind that has none.
    pub namespace: String,
}

/// A CRD that stands in a file, and whose kind the cluster doesn't serve yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnappliedDefinition {
    pub kind: String,
    pub file: String,
}
