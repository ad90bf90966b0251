//! A controller's request that needs a webhook outside the cluster.
//!
//! A reconcile can't wait. It ends at that request, which becomes an errand for the host, and starts again when the errand
//! is over. It is then given the responses that it has had, until it gets to its end.

use std::collections::{BTreeMap, VecDeque};

use super::queue::Work;
use crate::outbound::Exchange;
use crate::server::{Access, Origin, Server};
use api::trace::Reconcile;
use api::{Request, Response};

#[derive(Clone)]
pub struct Errand {
    pub exchange: Exchange,
    pub(super) work: Work,
    pub(super) reconcile: Reconcile,
    pub(super) request: Request,
}

#[derive(Clone, Default)]
pub struct Errands {
    /// Those that the host has not taken yet.
    new: VecDeque<Errand>,
    unfinished: BTreeMap<Work, Unfinished>,
}

#[derive(Clone)]
struct Unfinished {
    is_waiting: bool,
    responses: Vec<(Request, Response)>,
    /// The store's revision at the first errand.
    since: u64,
}

/// Sends the requests of one reconcile.
#[derive(Default)]
pub(super) struct Courier {
    known: Vec<(Request, Response)>,
    stopped_at: Option<(Request, Exchange)>,
}

/// How a reconcile ended.
#[derive(PartialEq)]
pub(super) enum Ending {
    Finished,
    /// It went by responses that may be out of date, so it must look again.
    Stale,
    Waiting,
}

impl Courier {
    /// `None` from the first request that must wait.
    pub fn send(&mut self, request: Request, server: &mut Server, origin: Origin) -> Option<Response> {
        if self.is_stopped() {
            return None;
        }
        if let Some((_, response)) = self.known.iter().find(|(sent, _)| *sent == request) {
            return Some(response.clone());
        }
        let mut exchange = Exchange::default();
        let response =
            server.attempt(&mut exchange, Access::of(&request), |server| server.handle(&request, origin));
        if response.is_none() {
            self.stopped_at = Some((request, exchange));
        }
        response
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped_at.is_some()
    }
}

impl Errands {
    pub fn take_new(&mut self) -> Vec<Errand> {
        self.new.drain(..).collect()
    }

    pub fn take_one(&mut self) -> Option<Errand> {
        self.new.pop_front()
    }

    /// `None` while the work has an errand under way.
    pub(super) fn begin(&mut self, work: &Work) -> Option<Courier> {
        match self.unfinished.get_mut(work) {
            Some(unfinished) if unfinished.is_waiting => None,
            Some(unfinished) => {
                Some(Courier { known: std::mem::take(&mut unfinished.responses), stopped_at: None })
            }
            None => Some(Courier::default()),
        }
    }

    pub(super) fn end(
        &mut self,
        work: &Work,
        reconcile: &Reconcile,
        courier: Courier,
        revision: u64,
    ) -> Ending {
        let since = self.unfinished.remove(work).map_or(revision, |unfinished| unfinished.since);
        let Some((request, exchange)) = courier.stopped_at else {
            let has_relied_on_one = courier.known.iter().any(|(_, response)| response.is_success());
            return if has_relied_on_one && since != revision { Ending::Stale } else { Ending::Finished };
        };
        self.unfinished
            .insert(work.clone(), Unfinished { is_waiting: true, responses: courier.known, since });
        self.new.push_back(Errand { exchange, work: work.clone(), reconcile: reconcile.clone(), request });
        Ending::Waiting
    }

    pub(super) fn deliver(&mut self, errand: &Errand, response: Response) {
        let Some(unfinished) = self.unfinished.get_mut(&errand.work) else { return };
        unfinished.is_waiting = false;
        // A controller sees what it has created, so the same POST again is for another object, such as the next Pod.
        if errand.request.method != "POST" || !response.is_success() {
            unfinished.responses.push((errand.request.clone(), response));
        }
    }
}
