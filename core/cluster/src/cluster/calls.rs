//! The cluster's side of [calls out](crate::outbound): for a host that awaits them, and for one that answers at once.

use std::sync::Arc;

use super::Cluster;
use crate::controllers::Errand;
use crate::outbound::{Callout, Exchange, Reach, Reply};
use crate::server::{Access, Origin, Server, Watch};
use api::{Request, Response, UserInfo};

/// Makes a call before it returns. It is lent the cluster, so that the webhook can send requests of its own.
pub type Caller = Arc<dyn Fn(&mut Cluster, &Callout) -> Reply + Send + Sync>;

/// Controllers that undo each other's work through a webhook go on after the next request.
const ERRANDS_PER_SETTLING: usize = 5000;

impl Cluster {
    /// Hands the calls within `reach` to the host. With a `caller`, all methods make them. Without, only those that take
    /// an [`Exchange`] do, and the host must [run the errands](Self::take_errands).
    pub fn call_out(&mut self, reach: Reach, caller: Option<Caller>) {
        self.server.line.reach = Arc::new(reach);
        self.caller = caller;
    }

    /// Tries a request. `user` is whom the host has authenticated, in place of the administrator.
    /// A request that opens a watch gives it too, and leaves the body to it.
    pub fn try_request(
        &mut self,
        request: &Request,
        user: Option<&UserInfo>,
        exchange: &mut Exchange,
    ) -> Option<(Response, Option<Watch>)> {
        let origin = Origin { user, ..Origin::default() };
        let served =
            self.server.attempt(exchange, Access::of(request), |server| server.serve(request, origin))?;
        self.settle();
        Some(served)
    }

    /// Tries [`Self::poll`]. Each poll needs a new exchange.
    pub fn try_poll(&self, watch: &mut Watch, exchange: &mut Exchange) -> Option<Vec<String>> {
        if !self.server.line.reaches_anything() || !watch.is_converted_by_webhook() {
            return Some(watch.poll(&self.server));
        }
        let mut ahead = watch.clone();
        let events = self.server.clone().attempt(exchange, Access::Read, |server| ahead.poll(server))?;
        *watch = ahead;
        Some(events)
    }

    /// The requests of controllers that have begun to wait for webhooks.
    pub fn take_errands(&mut self) -> Vec<Errand> {
        self.manager.errands.take_new()
    }

    /// Tries a controller's request again. Once that is over, the controller goes on.
    pub fn try_errand(&mut self, errand: &mut Errand) -> Option<()> {
        self.manager.try_errand(errand, &mut self.server)?;
        self.settle();
        Some(())
    }

    /// Runs `action` to its end, with the caller's help if there is one.
    pub(super) fn complete<T>(&mut self, request: &Request, action: impl Fn(&mut Server) -> T) -> T {
        let Some(caller) = self.caller.clone() else { return action(&mut self.server) };
        let mut exchange = Exchange::default();
        loop {
            if let Some(outcome) = self.server.attempt(&mut exchange, Access::of(request), &action) {
                return outcome;
            }
            self.make_calls(&caller, &mut exchange);
        }
    }

    /// A poll changes nothing, so its conversion webhooks are lent a copy of the cluster.
    pub(super) fn complete_poll(&self, watch: &mut Watch) -> Vec<String> {
        let Some(caller) = &self.caller else { return watch.poll(&self.server) };
        let mut exchange = Exchange::default();
        loop {
            if let Some(events) = self.try_poll(watch, &mut exchange) {
                return events;
            }
            self.clone().make_calls(caller, &mut exchange);
        }
    }

    /// Returns the number of reconciles that followed.
    pub(super) fn complete_errands(&mut self) -> usize {
        let Some(caller) = self.caller.clone() else { return 0 };
        let mut reconciles = 0;
        for _ in 0..ERRANDS_PER_SETTLING {
            let Some(mut errand) = self.manager.errands.take_one() else { break };
            while self.manager.try_errand(&mut errand, &mut self.server).is_none() {
                self.make_calls(&caller, &mut errand.exchange);
            }
            reconciles += self.manager.settle(&mut self.server);
        }
        reconciles
    }

    fn make_calls(&mut self, caller: &Caller, exchange: &mut Exchange) {
        for call in exchange.take_calls() {
            exchange.answer(&call, caller(self, &call));
        }
    }
}
