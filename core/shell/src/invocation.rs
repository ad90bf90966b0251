//! What each run of kubectl sent, and how it ended, for a front end that shows its requests.

use std::sync::Arc;

use api::Trace;
use kubectl::Failure;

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

    pub fn take(&mut self) -> Vec<Invocation> {
        self.untaken.replace(Vec::new()).unwrap_or_default()
    }
}
