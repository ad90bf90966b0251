//! Steps the controllers until they are quiet, within a budget.

use super::queue::Work;
use super::{Client, Controller, Queue};
use crate::server::{Origin, Server};
use crate::store::Change;
use text::time::Time;

#[derive(Clone)]
pub struct Manager {
    controllers: Vec<Box<dyn Controller>>,
    queue: Queue,
    alerts: Vec<String>,
}

/// How often one object may be reconciled without the clock moving.
const MAX_RUNS: u32 = 100;
/// The reconciles that one round may take, beyond a few for each object that it starts with.
const SPARE_RECONCILES: usize = 3000;
const MAX_ALERTS: usize = 20;

impl Manager {
    pub fn new(controllers: Vec<Box<dyn Controller>>) -> Self {
        Self { controllers, queue: Queue::default(), alerts: Vec::new() }
    }

    /// Reconciles until nothing is left to do at this instant. Returns the number of reconciles.
    pub fn settle(&mut self, server: &mut Server) -> usize {
        let budget = SPARE_RECONCILES + 4 * server.store.size();
        let done = (0..budget).take_while(|_| self.step(server)).count();
        if let Some((work, _)) = self.queue.next() {
            self.give_up(
                &work,
                server,
                &format!("the controllers were still busy after {budget} reconciles"),
            );
        }
        self.queue.rest();
        done
    }

    /// Runs one reconcile, if one is waiting.
    pub fn step(&mut self, server: &mut Server) -> bool {
        self.notice(server);
        let Some((work, cause)) = self.queue.next() else { return false };
        if self.queue.progress(&work).runs > MAX_RUNS {
            self.give_up(&work, server, &format!("it changed again after each of {MAX_RUNS} reconciles"));
            return true;
        }
        let name = self.name_of(&work);
        let mut client = Client::new(server, Origin { controller: &name, cause: &cause });
        let result = self.controllers[work.controller].reconcile(&work.item, &mut client);
        let progress = self.queue.progress(&work);
        progress.failures = if result.is_ok() { 0 } else { progress.failures.saturating_add(1) };
        if let Some(delay) = back_off(progress.failures).or(client.requeue_delay()) {
            self.queue.schedule(&work, server.now.plus(delay));
        }
        self.notice(server);
        true
    }

    /// Lets the controllers queue work for what has changed, and for the timers that are due.
    pub fn notice(&mut self, server: &mut Server) {
        for change in server.store.take_unseen() {
            self.announce(&change, server);
        }
    }

    pub fn fire_timers(&mut self, now: Time) {
        self.queue.fire_timers(now);
    }

    /// Starts afresh with `controllers`, which look at everything again.
    pub fn restart(&mut self, controllers: Vec<Box<dyn Controller>>, server: &mut Server) {
        (self.controllers, self.queue) = (controllers, Queue::default());
        server.store.take_unseen();
        for (key, object) in server.store.iter() {
            let revision = server.store.revision();
            self.announce(
                &Change { revision, key: key.clone(), old: None, new: Some(object.clone()) },
                server,
            );
        }
    }

    pub fn waiting(&self) -> usize {
        self.queue.ready()
    }

    pub fn next_timer(&self) -> Option<Time> {
        self.queue.next_timer()
    }

    pub fn take_alerts(&mut self) -> Vec<String> {
        std::mem::take(&mut self.alerts)
    }

    fn announce(&mut self, change: &Change, server: &Server) {
        self.queue.cause =
            [change.event_type(), " ", &change.key.resource.resource, "/", change.key.name()].concat();
        for (index, controller) in self.controllers.iter_mut().enumerate() {
            self.queue.controller = index;
            controller.wake(change, server, &mut self.queue);
        }
    }

    fn name_of(&self, work: &Work) -> String {
        let separator = if work.item.worker.is_empty() { "" } else { "/" };
        [self.controllers[work.controller].name(), separator, &work.item.worker].concat()
    }

    fn give_up(&mut self, work: &Work, server: &mut Server, why: &str) {
        let (name, key) = (self.name_of(work), &work.item.key);
        let alert = format!(
            "{name} was stopped on {}/{}: {why}. Two loops may be undoing each other's work, or one feeding itself. The next change starts it again.",
            key.resource,
            key.name()
        );
        self.controllers[work.controller].stopped(
            &work.item,
            &alert,
            &mut Client::new(server, Origin::default()),
        );
        if self.alerts.len() < MAX_ALERTS && !self.alerts.contains(&alert) {
            self.alerts.push(alert);
        }
    }
}

/// Milliseconds until the next attempt: a second, doubling up to five minutes.
fn back_off(failures: u32) -> Option<i64> {
    Some((1000 << failures.checked_sub(1)?.min(10)).min(300_000))
}
