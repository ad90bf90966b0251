//! One try at a request that may need [calls out](crate::outbound).

use super::{Random, Server};
use crate::outbound::Exchange;
use crate::store::Store;
use api::Request;
use text::time::Time;

/// What the first try of a request met, and every later one meets again.
#[derive(Clone)]
pub struct Start {
    now: Time,
    random: Random,
    /// Only for a read.
    store: Option<Store>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
}

impl Access {
    pub fn of(request: &Request) -> Self {
        if request.method == "GET" { Self::Read } else { Self::Write }
    }
}

impl Server {
    /// Runs `action`, and undoes it if it lacked a webhook's answer.
    pub(crate) fn attempt<T>(
        &mut self,
        exchange: &mut Exchange,
        access: Access,
        action: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if !self.line.reaches_anything() {
            return Some(action(self));
        }
        let before = self.clone();
        if let Some(start) = &exchange.start {
            self.go_to(start.clone());
        }
        self.line.open(exchange, &self.random, self.store.revision());
        let outcome = action(self);
        if self.line.close() {
            if exchange.start.is_some() {
                self.go_to(before.start(access));
            }
            return Some(outcome);
        }
        *self = before;
        if exchange.start.is_none() {
            exchange.start = Some(self.start(access));
            // The UIDs and names that come next are now this request's.
            self.random = self.random.branch("other requests");
        }
        None
    }

    fn start(&self, access: Access) -> Start {
        let store = (access == Access::Read).then(|| self.store.clone());
        Start { now: self.now, random: self.random.clone(), store }
    }

    fn go_to(&mut self, start: Start) {
        self.now = start.now;
        self.random = start.random;
        if let Some(store) = start.store {
            self.store = store;
        }
    }
}
