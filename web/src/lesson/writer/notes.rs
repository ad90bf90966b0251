//! What the editor says on the lines of a lesson.

use formats::link::check_size;
use formats::scenario::{Reading, Stray};
use messages::lesson::{Finding, FindingKind, Proof};
use replay::draft::step_lines;

use crate::share::problems;
use crate::words::say;

/// Of a command's output, a note shows the start.
const MOST_PRINTED_LINES: usize = 6;

#[derive(Clone, PartialEq)]
pub struct Note {
    /// Counted from 1.
    pub line: usize,
    pub severity: Severity,
    /// A sentence in which backticks enclose code. Further lines are a command's output.
    pub text: String,
}

/// The worst comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Mistake,
    Doubt,
}

impl Severity {
    pub fn class(self) -> &'static str {
        match self {
            Self::Mistake => "bad",
            Self::Doubt => "doubtful",
        }
    }
}

/// `None` while a text without mistakes waits for the engine's answer, which is `None` if playing it failed.
pub fn all(reading: &Reading, answer: Option<&Option<Proof>>) -> Option<Vec<Note>> {
    let mistake = |line, text| Note { line, severity: Severity::Mistake, text };
    let doubt = |line, text| Note { line, severity: Severity::Doubt, text };
    let mut notes: Vec<Note> =
        reading.mistakes.iter().map(|found| mistake(found.line, problems::mistake(&found.kind))).collect();
    if let Err(error) = check_size(&reading.scenario) {
        notes.push(mistake(1, problems::explain(&error)));
    }
    if notes.is_empty() {
        match answer? {
            Some(proof) => notes.extend(proof.findings.iter().map(finding)),
            None => notes.push(doubt(1, say!("draft-not-played"))),
        }
    }
    for Stray { line, file } in &reading.strays {
        notes.push(doubt(*line, say!("draft-stray", file)));
    }
    if step_lines(reading).is_empty() {
        notes.push(doubt(1, say!("draft-no-steps")));
    }
    Some(notes)
}

fn finding(Finding { line, kind }: &Finding) -> Note {
    let with_output = |sentence: String, printed: &str| {
        let lines: Vec<&str> = printed.lines().take(MOST_PRINTED_LINES).collect();
        format!("{sentence}\n{}", lines.join("\n"))
    };
    let (severity, text) = match kind {
        FindingKind::NoOutput => (Severity::Doubt, say!("draft-no-output")),
        FindingKind::OtherOutput { printed } if printed.is_empty() => {
            (Severity::Doubt, say!("draft-prints-nothing"))
        }
        FindingKind::OtherOutput { printed } => {
            (Severity::Doubt, with_output(say!("draft-other-output"), printed))
        }
        FindingKind::Fails { printed } => (Severity::Mistake, with_output(say!("draft-fails"), printed)),
        FindingKind::CheckProvesNothing => (Severity::Mistake, say!("draft-check-proves-nothing")),
        FindingKind::Fetches { url } => (Severity::Doubt, say!("draft-fetches", url)),
    };
    Note { line: *line, severity, text }
}
