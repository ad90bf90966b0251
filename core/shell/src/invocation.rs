//! What each run of kubectl sent, and how it ended, for a front end that shows its requests.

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

    pub failure: Option<Failure>,
    /// `None` while it runs, and if it was interrupted.
    pub exit_status: Option<i32>,
}

#[derive(Clone, Default)]
pub struct Invocations {
    started: u64,
    /// `None` unless somebody has asked for them.
    untaken: Option<Vec<Invocation>>,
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
            None => change(untaken.push_mut(Invocation { number, ..Invocation::default() })),
        }
    }

    pub fn note_request(&mut self, number: u64, trace: Arc<Trace>) {
        if self.untaken.is_some() {
            self.bytes = self.bytes.saturating_add(size::of_trace(&trace));
            let trace = if self.bytes > MAX_BYTES { Arc::new(size::lightened(&trace)) } else { trace };
            self.note(number, |invocation| invocation.requests.push(trace));
        }
    }

    pub fn take(&mut self) -> Vec<Invocation> {
        self.bytes = 0;
        self.untaken.replace(Vec::new()).unwrap_or_default()
    }
}
