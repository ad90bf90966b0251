//! The work that waits for the controllers: now, or at a time.

use std::collections::VecDeque;

use crate::store::Key;
use api::trace::{Reconcile, Trigger};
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
    cause: Option<Reconcile>,
    due: Option<Time>,
    /// The request that set off the reconcile which set the timer.
    timer_prompted_by: Option<u64>,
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
    pub(super) cause: Reconcile,
}

impl Queue {
    pub fn add(&mut self, item: impl Into<Item>) {
        self.make_ready(Work { controller: self.controller, item: item.into() }, self.cause.clone());
    }

    pub(super) fn next(&mut self) -> Option<(Work, Reconcile)> {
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

    pub(super) fn schedule(&mut self, work: &Work, due: Time, prompted_by: Option<u64>) {
        let progress = self.progress(work);
        progress.due = Some(due);
        progress.timer_prompted_by = prompted_by;
    }

    pub(super) fn next_timer(&self) -> Option<Time> {
        self.progress.values().filter_map(|progress| progress.due).min()
    }

    pub(super) fn fire_timers(&mut self, now: Time) {
        let mut woken = Vec::new();
        for (work, progress) in self.progress.iter_mut() {
            if progress.due.take_if(|due| *due <= now).is_some() {
                let trigger = if progress.failures > 0 { Trigger::Retry } else { Trigger::Timer };
                woken.push((
                    work.clone(),
                    Reconcile { number: 0, trigger, prompted_by: progress.timer_prompted_by },
                ));
            }
        }
        for (work, cause) in woken {
            self.make_ready(work, cause);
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

    fn make_ready(&mut self, work: Work, cause: Reconcile) {
        let waiting = &mut self.progress(&work).cause;
        if waiting.is_none() {
            *waiting = Some(cause);
            self.ready.push_back(work);
        }
    }
}
