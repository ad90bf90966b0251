//! Whether a recording, played again, gives what its author saw.

use serde::{Deserialize, Serialize};

use crate::terminal::EventKind;

/// The line that stands for the end of an output that was too long to record.
pub const CUT: &str = "| … (the rest was not recorded)";

/// Plays a recording on a fresh cluster, and compares output, objects and files with the present ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reproduce {
    /// A scenario whose expected lines are [`transcript`]s.
    pub seen: String,
    /// The files whose present text the author keeps back.
    pub left_out: Vec<String>,
}

/// There is none if anything differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reproduction {
    /// With the output that a test of it expects.
    pub scenario: String,
    /// Whether more than ages, times and UIDs depends on its pauses and reloads.
    pub needs_timing: bool,
    pub uses: Vec<FileUse>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileUse {
    pub name: String,
    /// How many typed commands had begun.
    pub commands: usize,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    Read,
    /// Or removed.
    Written,
}

/// What a terminal showed, as a scenario's lines: both streams in the order of printing, and nothing masked.
pub fn transcript<'a>(events: impl IntoIterator<Item = &'a EventKind>) -> Vec<String> {
    let mut runs: Vec<(char, String)> = Vec::new();
    for event in events {
        let (prefix, text) = match event {
            EventKind::Stdout(text) => ('|', text.clone()),
            EventKind::Stderr(text) => ('!', text.clone()),
            EventKind::Exit { code, .. } if *code != 0 => ('?', code.to_string()),
            _ => continue,
        };
        match runs.last_mut() {
            Some((last, run)) if *last == prefix => run.push_str(&text),
            _ => runs.push((prefix, text)),
        }
    }
    let mut lines = Vec::new();
    for (prefix, run) in runs {
        for line in run.split_terminator('\n') {
            lines.push(format!("{prefix} {line}").trim_end_matches(' ').to_owned());
        }
    }
    lines
}
