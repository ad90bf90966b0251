//! Steps the controllers until they are quiet, within a budget.

use std::fmt;

use super::errand::{Ending, Errand, Errands};
use super::queue::Work;
use super::{Client, Controller, Queue};
use crate::server::{Access, Origin, Server};
use crate::store::Change;
use api::trace::{Reconcile, Trigger};
use text::time::Time;

#[derive(Clone)]
pub struct Manager {
    controllers: Vec<Box<dyn Controller>>,
    queue: Queue,
    pub errands: Errands,
    alerts: Vec<Alert>,
    /// How many reconciles there have been.
    reconciles: u64,
}

/// A loop that was stopped because it never settled. The next change starts it again.
#[derive(Clone, Debug, PartialEq)]
pub struct Alert {
    pub controller: String,
    /// The resource and the name of the object that it was stopped on.
    pub resource: String,
    pub name: String,
    pub unrest: Unrest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unrest {
    /// The object changed again after each of so many reconciles.
    ObjectKeepsChanging { reconciles: u32 },
    /// The controllers together were still busy after so many.
    ControllersStayBusy { reconciles: usize },
}

/// The line in the log of the operator that was stopped.
impl fmt::Display for Alert {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { controller, resource, name, unrest } = self;
        write!(f, "{controller} was stopped on {resource}/{name}: ")?;
        match unrest {
            Unrest::ObjectKeepsChanging { reconciles } => {
                write!(f, "it changed again after each of {reconciles} reconciles")?
            }
            Unrest::ControllersStayBusy { reconciles } => {
                write!(f, "the controllers were still busy after {reconciles} reconciles")?
            }
        }
        f.write_str(". Two loops may be undoing each other's work, or one feeding itself. The next change starts it again.")
    }
}

/// How often one object may be reconciled without the clock moving.
const MAX_RUNS: u32 = 100;
/// The reconciles that one round may take, beyond a few for each object that it starts with.
const SPARE_RECONCILES: usize = 3000;
/// The traffic that operators may make in one round, and what each object without an owner adds to it. Owned objects
/// add nothing, or an operator that breeds would earn its own budget.
const SPARE_OPERATOR_TRAFFIC: u64 = 48 << 20;
const OPERATOR_TRAFFIC_PER_OBJECT: u64 = 128 << 10;
const MAX_ALERTS: usize = 20;

impl Manager {
    pub fn new(controllers: Vec<Box<dyn Controller>>) -> Self {
        Self {
            controllers,
            queue: Queue::default(),
            errands: Errands::default(),
            alerts: Vec::new(),
            reconciles: 0,
        }
    }

    /// Reconciles until nothing is left to do at this instant. Returns the number of reconciles.
    pub fn settle(&mut self, server: &mut Server) -> usize {
        let budget = SPARE_RECONCILES + 4 * server.store.size();
        let mut traffic_left =
            SPARE_OPERATOR_TRAFFIC + OPERATOR_TRAFFIC_PER_OBJECT * server.store.unowned() as u64;
        let mut done = 0;
        self.notice(server);
        while done < budget && traffic_left > 0 {
            let is_operator = self.queue.peek().is_some_and(|work| !work.item.worker.is_empty());
            let traffic_before = server.traffic();
            if !self.step(server) {
                break;
            }
            done += 1;
            if is_operator {
                traffic_left = traffic_left.saturating_sub(server.traffic() - traffic_before);
            }
        }
        if let Some((work, _)) = self.queue.next() {
            self.give_up(&work, server, Unrest::ControllersStayBusy { reconciles: done });
        }
        self.queue.rest();
        done
    }

    /// Runs one reconcile, if one is waiting.
    pub fn step(&mut self, server: &mut Server) -> bool {
        self.notice(server);
        let Some((work, mut reconcile)) = self.queue.next() else { return false };
        if self.queue.progress(&work).runs > MAX_RUNS {
            self.give_up(&work, server, Unrest::ObjectKeepsChanging { reconciles: MAX_RUNS });
            return true;
        }
        let Some(courier) = self.errands.begin(&work) else { return true };
        let name = self.name_of(&work);
        self.reconciles += 1;
        reconcile.number = self.reconciles;
        let mut client = Client::new(
            server,
            Origin { controller: &name, reconcile: Some(&reconcile), ..Origin::default() },
        );
        client.courier = courier;
        let result = self.controllers[work.controller].reconcile(&work.item, &mut client);
        let revision = client.server().store.revision();
        match self.errands.end(&work, &reconcile, std::mem::take(&mut client.courier), revision) {
            Ending::Finished => {}
            Ending::Stale => self.queue.make_ready(work.clone(), reconcile.clone()),
            Ending::Waiting => {
                self.notice_on_behalf_of(reconcile.prompted_by, server);
                return true;
            }
        }
        let progress = self.queue.progress(&work);
        progress.failures = if result.is_ok() { 0 } else { progress.failures.saturating_add(1) };
        if let Some(delay) = back_off(progress.failures).or(client.requeue_delay()) {
            self.queue.schedule(&work, server.now.plus(delay), reconcile.prompted_by);
        }
        self.notice_on_behalf_of(reconcile.prompted_by, server);
        true
    }

    /// Tries an errand's request. Once that is over, its reconcile is ready to start again.
    pub fn try_errand(&mut self, errand: &mut Errand, server: &mut Server) -> Option<()> {
        let Errand { exchange, work, reconcile, request } = errand;
        let origin =
            Origin { controller: &self.name_of(work), reconcile: Some(reconcile), ..Origin::default() };
        let response =
            server.attempt(exchange, Access::of(request), |server| server.handle(request, origin))?;
        self.errands.deliver(errand, response);
        self.queue.make_ready(errand.work.clone(), errand.reconcile.clone());
        self.notice_on_behalf_of(errand.reconcile.prompted_by, server);
        Some(())
    }

    /// Lets the controllers queue work for what the last request has changed.
    pub fn notice(&mut self, server: &mut Server) {
        self.notice_on_behalf_of(Some(server.last_trace_id()), server);
    }

    fn notice_on_behalf_of(&mut self, request: Option<u64>, server: &mut Server) {
        for change in server.store.take_unseen() {
            self.announce(&change, request, server);
        }
    }

    pub fn fire_timers(&mut self, now: Time) {
        self.queue.fire_timers(now);
    }

    /// Starts afresh with `controllers`, which look at everything again.
    pub fn restart(&mut self, controllers: Vec<Box<dyn Controller>>, server: &mut Server) {
        (self.controllers, self.queue) = (controllers, Queue::default());
        self.errands = Errands::default();
        server.store.take_unseen();
        for (key, object) in server.store.iter() {
            let revision = server.store.revision();
            self.announce(
                &Change { revision, key: key.clone(), old: None, new: Some(object.clone()) },
                None,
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

    pub fn take_alerts(&mut self) -> Vec<Alert> {
        std::mem::take(&mut self.alerts)
    }

    fn announce(&mut self, change: &Change, prompted_by: Option<u64>, server: &Server) {
        let trigger = Trigger::Event {
            event: change.event_type(),
            resource: change.key.resource.resource.clone(),
            name: change.key.name().into(),
        };
        self.queue.cause = Reconcile { number: 0, trigger, prompted_by };
        for (index, controller) in self.controllers.iter_mut().enumerate() {
            self.queue.controller = index;
            controller.wake(change, server, &mut self.queue);
        }
    }

    fn name_of(&self, work: &Work) -> String {
        let separator = if work.item.worker.is_empty() { "" } else { "/" };
        [self.controllers[work.controller].name(), separator, &work.item.worker].concat()
    }

    fn give_up(&mut self, work: &Work, server: &mut Server, unrest: Unrest) {
        let key = &work.item.key;
        let alert = Alert {
            controller: self.name_of(work),
            resource: key.resource.to_string(),
            name: key.name().into(),
            unrest,
        };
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
