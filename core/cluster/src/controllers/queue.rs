//! The work that waits for the controllers: now, or at a time.

use std::collections::VecDeque;

use crate::store::Key;
use std::collections::BTreeMap;
use text::time::Time;

/// An object to reconcile.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub key: Key,
    /// Tells apart the loops of a controller that runs several, such as the operators. Otherwise empty.
    pub worker: String,
}

impl From<Key> for Item {
    fn from(key: Key) -> Self {
        Self { key, worker: String::new() }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Work {
    /// The controller's position among the manager's.
    pub controller: usize,
    pub item: Item,
}

#[derive(Clone, Default)]
pub(super) struct Progress {
    /// Why the work is ready, while it is.
    cause: Option<String>,
    due: Option<Time>,
    pub failures: u32,
    /// Reconciles since the cluster was last quiet.
    pub runs: u32,
}

/// Holds each item once, however often it is added.
#[derive(Clone, Default)]
pub struct Queue {
    ready: VecDeque<Work>,
    progress: BTreeMap<Work, Progress>,
    /// On whose behalf, and why, items are being added.
    pub(super) controller: usize,
    pub(super) cause: String,
}

impl Queue {
    pub fn add(&mut self, item: impl Into<Item>) {
        self.make_ready(Work { controller: self.controller, item: item.into() }, self.cause.clone());
    }

    pub(super) fn next(&mut self) -> Option<(Work, String)> {
        let work = self.ready.pop_front()?;
        let progress = self.progress(&work);
        let cause = progress.cause.take().unwrap_or_default();
        progress.due = None;
        progress.runs += 1;
        Some((work, cause))
    }

    pub(super) fn ready(&self) -> usize {
        self.ready.len()
    }

    pub(super) fn progress(&mut self, work: &Work) -> &mut Progress {
        self.progress.entry(work.clone()).or_default()
    }

    pub(super) fn schedule(&mut self, work: &Work, due: Time) {
        self.progress(work).due = Some(due);
    }

    pub(super) fn next_timer(&self) -> Option<Time> {
        self.progress.values().filter_map(|progress| progress.due).min()
    }

    pub(super) fn fire_timers(&mut self, now: Time) {
        let due = self.progress.iter_mut().filter_map(|(work, progress)| {
            progress.due.take_if(|due| *due <= now)?;
            Some((work.clone(), if progress.failures > 0 { "retry" } else { "timer" }))
        });
        for (work, cause) in due.collect::<Vec<_>>() {
            self.make_ready(work, cause.into());
        }
    }

    /// Ends a round: drops what is still ready, and forgets all but the timers.
    pub(super) fn rest(&mut self) {
        self.ready.clear();
        self.progress.retain(|_, progress| {
            (progress.runs, progress.cause) = (0, None);
            progress.due.is_some()
        });
    }

    fn make_ready(&mut self, work: Work, cause: String) {
        let waiting = &mut self.progress(&work).cause;
        if waiting.is_none() {
            *waiting = Some(cause);
            self.ready.push_back(work);
        }
    }
}
