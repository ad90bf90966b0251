//! The API server: a request goes in, and a response and a trace come out.
//!
//! A [`Call`] carries one request through the stages, each of which has its file. The verbs
//! (`create`, `update`, `delete`, …) only put the stages in the real server's order.

mod admit;
mod aggregator;
mod attempt;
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
mod impersonate;
mod list;
mod list_options;
mod log;
pub mod openapi;
mod options;
mod ownership;
mod packing;
mod patch;
mod persist;
pub mod protobuf;
mod random;
mod request_info;
mod review;
mod route;
mod saved;
mod scale;
mod settings;
mod tokens;
mod unreadable;
mod update;
mod validate;
mod version;
mod watch;

use std::sync::Arc;

use api::trace::Reconcile;
use serde_json::Value;

pub use self::aggregator::is_automanaged;
pub(crate) use self::attempt::{Access, Start};
use self::call::Call;
pub use self::decode::MAX_BODY_BYTES;
pub(crate) use self::random::Random;
pub use self::settings::{Plugin, ServiceRange, Settings};
pub use self::watch::Watch;
use crate::admission::policy::{MutatingPolicies, Policies};
use crate::admission::webhook::Webhooks;
use crate::kinds::Registry;
use crate::outbound::Line;
use crate::store::{Capacity, Log, Store};
use api::{Detail, Release, Request, Response, Trace, UserInfo};
use text::time::Time;

#[derive(Clone)]
pub struct Server {
    pub store: Store,
    pub registry: Registry,
    pub now: Time,
    pub detail: Detail,
    /// Signs the tokens of service accounts.
    pub signing_key: Arc<[u8]>,
    pub(crate) line: Line,
    settings: Arc<Settings>,
    policies: Policies,
    mutating_policies: MutatingPolicies,
    webhooks: Webhooks,
    random: Random,
    /// The bytes of all requests and responses so far, and some more for each.
    traffic: u64,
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
    /// Whom the host has authenticated. Without one, a request without a token is the administrator's.
    pub user: Option<&'a UserInfo>,
    /// The client reads only the status, a refusal and the warnings.
    pub wants_only_verdict: bool,
}

impl Server {
    const LOG_LINES_KEPT: Capacity = Capacity { entries: 2000, bytes: 4 << 20 };
    const TRACES_KEPT: Capacity = Capacity { entries: 500, bytes: 64 << 20 };
    const AUDIT_EVENTS_KEPT: Capacity = Capacity { entries: 2000, bytes: 8 << 20 };

    pub fn new(release: Release, settings: Settings, now: Time, seed: u64) -> Self {
        let mut server = Self {
            store: Store::default(),
            registry: Registry::new(release),
            now,
            detail: Detail::default(),
            signing_key: Arc::default(),
            line: Line::default(),
            settings: settings.into(),
            policies: Policies::default(),
            mutating_policies: MutatingPolicies::default(),
            webhooks: Webhooks::default(),
            random: Random::new(seed),
            traffic: 0,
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
            response.body = watch.drain(self).iter().flat_map(|event| [event, "\n"]).collect();
        }
        response
    }

    /// Answers a request. If that opened a watch, the body is still to come from it.
    pub fn serve(&mut self, request: &Request, origin: Origin) -> (Response, Option<Watch>) {
        let mut call = Call::new(self, request);
        call.wants_only_verdict = origin.wants_only_verdict;
        let result =
            call.authenticate(origin.user).and_then(|()| call.authorize()).and_then(|()| call.route());
        call.finish(result, origin)
    }

    pub fn traces_after(&self, id: u64) -> impl Iterator<Item = &Arc<Trace>> {
        self.traces.after(id)
    }

    pub fn last_trace_id(&self) -> u64 {
        self.traces.last_number()
    }

    /// Grows with the work that requests make, and is the same on every machine.
    pub fn traffic(&self) -> u64 {
        self.traffic
    }

    fn keep_trace(&mut self, trace: Trace) {
        let is_held = |definition: &&Arc<Value>| {
            self.traces.after(0).flat_map(|kept| &kept.definition).any(|kept| Arc::ptr_eq(kept, definition))
        };
        let definition = trace.definition.as_ref().filter(|definition| !is_held(definition));
        let bytes = api::size::of_trace(&trace) + definition.map_or(0, |crd| text::json::heap_size(crd));
        self.traces.push(Arc::new(trace), bytes);
    }

    /// Lets go of all that [`Self::restore`] does not take from a snapshot.
    pub fn forget_history(&mut self) {
        self.clear_logs();
        self.operator_log.restart_after(0);
        self.store.continue_from(self.store.revision());
    }

    /// The latest `audit.k8s.io/v1` events, oldest first.
    pub fn audit_events(&self) -> Vec<Value> {
        self.audit.after(0).map(|record| record.event()).collect()
    }

    /// Goes back to the objects of an older snapshot. The clock and the logs go on.
    pub fn restore(&mut self, older: &Self) {
        self.store.restore(&older.store);
        self.registry = older.registry.clone();
        self.policies = older.policies.clone();
        self.mutating_policies = older.mutating_policies.clone();
        self.webhooks = older.webhooks.clone();
    }
}
