//! What each run of kubectl sent, and how it ended, for a front end that shows its requests.

use std::collections::BTreeSet;
use std::sync::Arc;

use api::{Trace, size};
use kubectl::Failure;

/// Past this, the requests of one command line are kept without their snapshots.
const MAX_BYTES: usize = 32 << 20;

/// One run of kubectl or, if it has had to wait, the part of it since the invocations were last taken.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    /// Counts the runs of kubectl from 1.
    pub number: u64,
    pub requests: Vec<Arc<Trace>>,
    /// Whether the run's latest request is a watch, even if an earlier part had that request.
    pub is_watching: bool,
    /// Whether the run began before the invocations were last taken.
    pub is_resumed: bool,
    pub failure: Option<Failure>,
    /// `None` while it runs, and if it was interrupted.
    pub exit_status: Option<i32>,
}

#[derive(Clone, Default)]
pub struct Invocations {
    started: u64,
    /// How many had started when they were last taken.
    started_earlier: u64,
    /// `None` unless somebody has asked for them.
    untaken: Option<Vec<Invocation>>,
    /// The numbers of the runs that were watching when they were last taken.
    watching: BTreeSet<u64>,
    /// The size of their traces.
    bytes: usize,
}

impl Invocations {
    pub fn next_number(&mut self) -> u64 {
        self.started += 1;
        self.started
    }

    pub fn note(&mut self, number: u64, change: impl FnOnce(&mut Invocation)) {
        let Some(untaken) = &mut self.untaken else { return };
        match untaken.iter_mut().rfind(|invocation| invocation.number == number) {
            Some(invocation) => change(invocation),
            None => {
                let is_watching = self.watching.remove(&number);
                let is_resumed = number <= self.started_earlier;
                change(untaken.push_mut(Invocation {
                    number,
                    is_watching,
                    is_resumed,
                    ..Invocation::default()
                }));
            }
        }
    }

    pub fn note_request(&mut self, number: u64, trace: Arc<Trace>) {
        if self.untaken.is_some() {
            self.bytes = self.bytes.saturating_add(size::of_trace(&trace));
            let trace = if self.bytes > MAX_BYTES { Arc::new(size::lightened(&trace)) } else { trace };
            self.note(number, |invocation| {
                invocation.is_watching = trace.verb == "watch";
                invocation.requests.push(trace);
            });
        }
    }

    pub fn take(&mut self) -> Vec<Invocation> {
        self.bytes = 0;
        self.started_earlier = self.started;
        let taken = self.untaken.replace(Vec::new()).unwrap_or_default();
        let watching = taken.iter().filter(|run| run.is_watching && run.exit_status.is_none());
        self.watching.extend(watching.map(|run| run.number));
        taken
    }
}
