//! The work that waits for the controllers: now, or at a time.

use std::collections::{BTreeMap, VecDeque};

use crate::store::Key;
use api::trace::{Reconcile, Trigger};
use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};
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
    pub failures: u32,
    /// Reconciles since the cluster was last quiet.
    pub runs: u32,
}

#[derive(Clone, Copy)]
struct Timer {
    due: Time,
    /// The request that set off the reconcile which set the timer.
    prompted_by: Option<u64>,
    failures: u32,
}

/// Holds each item once, however often it is added.
#[derive(Clone, Default)]
pub struct Queue {
    ready: VecDeque<Work>,
    /// Of the work that has been ready since the cluster was last quiet.
    progress: BTreeMap<Work, Progress>,
    /// Every Event has one, so no request may have to go through them, or copy them.
    timers: RedBlackTreeMapSync<Work, Timer>,
    timers_in_order: RedBlackTreeSetSync<(Time, Work)>,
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
        progress.runs += 1;
        self.cancel_timer(&work);
        Some((work, cause))
    }

    pub(super) fn peek(&self) -> Option<&Work> {
        self.ready.front()
    }

    pub(super) fn ready(&self) -> usize {
        self.ready.len()
    }

    pub(super) fn progress(&mut self, work: &Work) -> &mut Progress {
        let failures = || self.timers.get(work).map_or(0, |timer| timer.failures);
        self.progress
            .entry(work.clone())
            .or_insert_with(|| Progress { failures: failures(), ..Progress::default() })
    }

    pub(super) fn schedule(&mut self, work: &Work, due: Time, prompted_by: Option<u64>) {
        let failures = self.progress(work).failures;
        self.cancel_timer(work);
        self.timers.insert_mut(work.clone(), Timer { due, prompted_by, failures });
        self.timers_in_order.insert_mut((due, work.clone()));
    }

    pub(super) fn next_timer(&self) -> Option<Time> {
        self.timers_in_order.first().map(|(due, _)| *due)
    }

    pub(super) fn fire_timers(&mut self, now: Time) {
        let due = self.timers_in_order.iter().take_while(|(due, _)| *due <= now);
        let mut woken: Vec<Work> = due.map(|(_, work)| work.clone()).collect();
        woken.sort_unstable();
        for work in woken {
            let trigger = if self.progress(&work).failures > 0 { Trigger::Retry } else { Trigger::Timer };
            let prompted_by = self.cancel_timer(&work).and_then(|timer| timer.prompted_by);
            self.make_ready(work, Reconcile { number: 0, trigger, prompted_by });
        }
    }

    /// Ends a round: drops what is still ready, and forgets all but the timers and the failures.
    pub(super) fn rest(&mut self) {
        self.ready.clear();
        self.progress.retain(|work, progress| {
            (progress.runs, progress.cause) = (0, None);
            // A timer keeps its own count. Failures without one are those of a reconcile that waits for a webhook.
            progress.failures > 0 && !self.timers.contains_key(work)
        });
    }

    fn cancel_timer(&mut self, work: &Work) -> Option<Timer> {
        let timer = *self.timers.get(work)?;
        self.timers.remove_mut(work);
        self.timers_in_order.remove_mut(&(timer.due, work.clone()));
        Some(timer)
    }

    pub(super) fn make_ready(&mut self, work: Work, cause: Reconcile) {
        let waiting = &mut self.progress(&work).cause;
        if waiting.is_none() {
            *waiting = Some(cause);
            self.ready.push_back(work);
        }
    }
}
