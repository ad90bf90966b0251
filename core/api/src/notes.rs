//! What a stage has to say beside its verdict: notes for the trace, and warnings for the client.

use super::Note;

/// How much a cluster's traces hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The stages, each with its outcome and reason.
    #[default]
    Stages,
    /// Also the notes: what was pruned, defaulted, refused or skipped.
    Notes,
    /// Also the bodies, and the object after each stage.
    Snapshots,
}

#[derive(Debug, Default)]
pub struct Notes {
    pub detail: Detail,
    pub notes: Vec<Note>,
    /// Sent to the client as `Warning` headers.
    pub warnings: Vec<String>,
    /// How many of the first warnings are sent even if the object turns out to be invalid.
    pub firm_warnings: usize,
    /// Keys and values for the audit event.
    pub annotations: Vec<(String, String)>,
}

impl Notes {
    const MAX_NOTES: usize = 2000;

    pub fn new(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }

    /// Adds a note, which is built only if somebody will read it.
    pub fn add(&mut self, note: impl FnOnce() -> Note) {
        if self.detail >= Detail::Notes && self.notes.len() < Self::MAX_NOTES {
            self.notes.push(note());
        }
    }

    pub fn warn(&mut self, warning: String) {
        self.add(|| Note::new(super::NoteKind::Warning, "", warning.clone()));
        self.warnings.push(warning);
    }
}
