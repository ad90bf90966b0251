//! The API server: a request goes in, and a response and a trace come out.
//!
//! A [`Call`] carries one request through the stages, each of which has its file. The verbs
//! (`create`, `update`, `delete`, …) only put the stages in the real server's order.

mod admit;
mod aggregator;
mod audit;
mod authenticate;
mod authorize;
mod bootstrap;
mod call;
mod convert;
mod create;
mod decode;
mod delete;
mod discovery;
mod encode;
mod eviction;
mod list;
mod list_options;
mod log;
pub mod openapi;
mod options;
mod ownership;
mod patch;
mod persist;
pub mod protobuf;
mod random;
mod request_info;
mod review;
mod route;
mod saved;
mod scale;
mod tokens;
mod update;
mod validate;
mod version;
mod watch;

use std::sync::Arc;

use api::trace::Reconcile;
use serde_json::Value;

pub use self::aggregator::is_automanaged;
use self::call::Call;
pub use self::decode::MAX_BODY_BYTES;
use self::random::Random;
pub use self::watch::Watch;
use crate::admission::policy::{MutatingPolicies, Policies};
use crate::admission::webhook::Webhooks;
use crate::kinds::Registry;
use crate::store::{Log, Store};
use api::{Detail, Release, Request, Response, Trace};
use text::time::Time;

#[derive(Clone)]
pub struct Server {
    pub store: Store,
    pub registry: Registry,
    pub now: Time,
    pub detail: Detail,
    /// Signs the tokens of service accounts.
    pub signing_key: Arc<[u8]>,
    policies: Policies,
    mutating_policies: MutatingPolicies,
    webhooks: Webhooks,
    random: Random,
    traces: Log<Trace>,
    audit: Log<audit::Record>,
    operator_log: Log<log::Line>,
}

/// Who inside the cluster sends a request, and why. Other clients have the default.
#[derive(Clone, Copy, Default)]
pub struct Origin<'a> {
    pub controller: &'a str,
    pub reconcile: Option<&'a Reconcile>,
    /// The files that kubectl has read.
    pub files: Option<&'a Arc<Vec<String>>>,
}

impl Server {
    const LOG_LINES_KEPT: usize = 2000;
    const TRACES_KEPT: usize = 500;
    const AUDIT_EVENTS_KEPT: usize = 2000;

    pub fn new(release: Release, now: Time, seed: u64) -> Self {
        let mut server = Self {
            store: Store::default(),
            registry: Registry::new(release),
            now,
            detail: Detail::default(),
            signing_key: Arc::default(),
            policies: Policies::default(),
            mutating_policies: MutatingPolicies::default(),
            webhooks: Webhooks::default(),
            random: Random::new(seed),
            operator_log: Log::new(Self::LOG_LINES_KEPT),
            traces: Log::new(Self::TRACES_KEPT),
            audit: Log::new(Self::AUDIT_EVENTS_KEPT),
        };
        server.bootstrap();
        server
    }

    pub fn release(&self) -> Release {
        self.registry.release()
    }

    /// Answers a request. A watch gets the events that there are so far.
    pub fn handle(&mut self, request: &Request, origin: Origin) -> Response {
        let (mut response, watch) = self.serve(request, origin);
        if let Some(mut watch) = watch {
            response.body = watch.poll(self).iter().flat_map(|event| [event, "\n"]).collect();
        }
        response
    }

    /// Answers a request. If that opened a watch, the body is still to come from it.
    pub fn serve(&mut self, request: &Request, origin: Origin) -> (Response, Option<Watch>) {
        let mut call = Call::new(self, request);
        let result = call.authenticate().and_then(|()| call.authorize()).and_then(|()| call.route());
        call.finish(result, origin)
    }

    pub fn traces_after(&self, id: u64) -> impl Iterator<Item = &Arc<Trace>> {
        self.traces.after(id)
    }

    pub fn last_trace_id(&self) -> u64 {
        self.traces.last_number()
    }

    /// The latest `audit.k8s.io/v1` events, oldest first.
    pub fn audit_events(&self) -> Vec<Value> {
        self.audit.after(0).map(|record| record.event()).collect()
    }

    /// Goes back to the objects of an older snapshot. The clock and the logs go on.
    pub fn restore(&mut self, older: &Self) {
        self.store.restore(&older.store);
        self.registry = older.registry.clone();
        self.mutating_policies = MutatingPolicies::default();
        self.policies.refresh(&self.store, self.registry.release());
        self.webhooks = older.webhooks.clone();
    }
}
