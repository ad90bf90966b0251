//! What a stage has to say beside its verdict: facts for the trace, and warnings for the client.

use crate::size;
use crate::trace::{Fact, Warning, WarningSubject};

/// How much a cluster's traces hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The stages, each with its outcome and the fact that sums it up.
    #[default]
    Stages,
    /// Also the facts about fields, rules, policies and webhooks.
    Notes,
    /// Also the bodies, and the object after each stage.
    Snapshots,
}

#[derive(Debug, Default)]
pub struct Notes {
    pub detail: Detail,
    pub facts: Vec<Fact>,
    /// Sent to the client as `Warning` headers.
    pub warnings: Vec<Warning>,
    /// How many of the first warnings are sent even if the object turns out to be invalid.
    pub firm_warnings: usize,
    /// Keys and values for the audit event.
    pub annotations: Vec<(String, String)>,
    /// The size of the facts that were added.
    bytes: usize,
}

impl Notes {
    const MAX_FACTS: usize = 2000;
    /// Past this, facts lose their copies of the object: each of a thousand rules could hold one.
    const MAX_BYTES: usize = 16 << 20;

    pub fn new(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }

    /// Adds a fact, which is built only if somebody will read it.
    pub fn add(&mut self, fact: impl FnOnce() -> Fact) {
        if self.detail >= Detail::Notes && self.facts.len() < Self::MAX_FACTS {
            let mut fact = fact();
            self.bytes = self.bytes.saturating_add(size::of_fact(&fact));
            if self.bytes > Self::MAX_BYTES {
                size::lighten_fact(&mut fact);
            }
            self.facts.push(fact);
        }
    }

    pub fn warn(&mut self, text: String) {
        self.warn_about(WarningSubject::Request, text);
    }

    pub fn warn_about(&mut self, subject: WarningSubject, text: String) {
        self.warnings.push(Warning { text, subject });
    }
}
