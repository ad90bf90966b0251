//! Validating manifests in bulk: what is asked, and what is found.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// Tries each custom resource under every served version of its kind.
    pub all_versions: bool,
    /// Skips an object whose kind is unknown, where it would be an error.
    pub ignore_missing: bool,
}

/// The answer for one object, or for a part of a file that could not be read as one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub file: String,
    pub line: usize,
    pub api_version: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub status: Status,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    #[default]
    Valid,
    Invalid,
    Skipped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Finding {
    pub severity: Severity,
    /// Such as `spec.ports[0].name`; empty if the finding is about no one field.
    pub field: String,
    pub message: String,
    /// Both count from 1, and the column counts characters.
    pub line: usize,
    pub column: usize,
    /// Bytes of the file's text.
    #[serde(skip)]
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    Error,
    Warning,
}
