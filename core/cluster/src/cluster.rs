//! The handle on one cluster: the server, with its controllers stepped to quiet after each request.

mod calls;

use std::sync::Arc;

use serde_json::Value;

pub use self::calls::Caller;
use crate::controllers::{self, Alert, Controller, Manager};
use crate::kinds::Registry;
use crate::server::{Origin, Server, Settings, Watch};
use crate::store::{Key, Store};
use api::{Detail, Release, Request, Response, Trace};
use text::time::Time;

/// A clone is cheap: it shares the stored objects and the compiled schemas.
#[derive(Clone)]
pub struct Cluster {
    server: Server,
    manager: Manager,
    controllers: Controllers,
    caller: Option<Caller>,
    pace: Pace,
    /// When watches time out. A host that skips time must stop there too.
    deadlines: Vec<Time>,
}

/// A state to go back to. Unlike a clone, it keeps no history alive.
#[derive(Clone)]
pub struct Snapshot(Server);

impl Snapshot {
    pub fn release(&self) -> Release {
        self.0.release()
    }

    pub fn store(&self) -> &Store {
        &self.0.store
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Nodes {
    #[default]
    None,
    /// One node, on which workloads become ready although no container runs.
    Simulated,
}

/// Which controllers run. Each set includes the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controllers {
    /// Only what kube-apiserver and etcd do themselves, as in envtest.
    ApiServer,
    Standard,
    WithNode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    #[default]
    Free,
    /// Reconciles wait for [`Cluster::step`].
    Held,
}

/// After so many reconciles, one advance of the clock jumps the rest of the way. Loops are
/// level-triggered, so they only miss the states in between.
pub const RECONCILES_PER_ADVANCE: usize = 20_000;
/// The last instant that RFC 3339 can write.
const END_OF_TIME: Time = Time(253_402_300_799_000);

impl Cluster {
    pub fn new(now: Time, seed: u64, nodes: Nodes) -> Self {
        Self::with_release(Release::DEFAULT, now, seed, nodes)
    }

    pub fn with_release(release: Release, now: Time, seed: u64, nodes: Nodes) -> Self {
        let controllers = match nodes {
            Nodes::None => Controllers::Standard,
            Nodes::Simulated => Controllers::WithNode,
        };
        Self::with_settings(release, Settings::default(), controllers, now, seed)
    }

    pub fn with_settings(
        release: Release,
        settings: Settings,
        controllers: Controllers,
        now: Time,
        seed: u64,
    ) -> Self {
        let server = Server::new(release, settings, now.clamp(Time(0), END_OF_TIME), seed);
        let mut cluster = Self {
            server,
            manager: Manager::new(controllers.start()),
            controllers,
            caller: None,
            pace: Pace::Free,
            deadlines: Vec::new(),
        };
        cluster.settle();
        cluster.server.clear_logs();
        cluster
    }

    /// Answers a request. A watch gets the events that there are so far.
    pub fn request(&mut self, request: &Request) -> Response {
        self.traced_request(request, None).0
    }

    /// Answers a request, and gives its trace, which the requests of busy controllers could push out of the log.
    /// `files` are those that the client has read.
    pub fn traced_request(
        &mut self,
        request: &Request,
        files: Option<&Arc<Vec<String>>>,
    ) -> (Response, Arc<Trace>) {
        self.request_from(request, Origin { files, ..Origin::default() })
    }

    /// As [`Self::traced_request`], but a success has no body, and the logs keep nothing.
    pub fn verdict_on(&mut self, request: &Request) -> (Response, Arc<Trace>) {
        let answer = self.request_from(request, Origin { wants_only_verdict: true, ..Origin::default() });
        self.clear_logs();
        answer
    }

    fn request_from(&mut self, request: &Request, origin: Origin) -> (Response, Arc<Trace>) {
        let response = self.complete(request, |server| server.handle(request, origin));
        let trace = self.last_trace();
        self.settle();
        (response, trace)
    }

    /// Opens a watch. The error is the response to a request that opened none.
    pub fn watch(&mut self, request: &Request) -> Result<Watch, Response> {
        let (response, watch) = self.complete(request, |server| server.serve(request, Origin::default()));
        self.settle();
        self.deadlines.extend(watch.as_ref().and_then(Watch::deadline));
        watch.ok_or(response)
    }

    /// The next events, each a line of JSON, in a batch of about a megabyte. It is empty once the watch has caught up.
    pub fn poll(&self, watch: &mut Watch) -> Vec<String> {
        self.complete_poll(watch)
    }

    /// All events since the last poll.
    pub fn drain(&self, watch: &mut Watch) -> Vec<String> {
        std::iter::repeat_with(|| self.poll(watch)).take_while(|batch| !batch.is_empty()).flatten().collect()
    }

    pub fn release(&self) -> Release {
        self.server.release()
    }

    pub fn now(&self) -> Time {
        self.server.now
    }

    /// Moves the clock on, stopping at each timer on the way.
    pub fn advance(&mut self, millis: i64) {
        self.advance_within(millis, RECONCILES_PER_ADVANCE);
    }

    /// As [`Self::advance`], but jumps the rest of the way after `budget` reconciles. Returns how many there were.
    pub fn advance_within(&mut self, millis: i64, budget: usize) -> usize {
        let target = self.now().plus(millis.max(0)).min(END_OF_TIME);
        let mut reconciles = 0;
        while self.now() < target {
            let next = self.next_timer().filter(|_| reconciles < budget && self.pace == Pace::Free);
            self.server.now = next.map_or(target, |next| next.clamp(self.now().plus(1), target));
            self.manager.fire_timers(self.server.now);
            self.deadlines.retain(|deadline| *deadline > self.server.now);
            reconciles += self.settle();
        }
        reconciles
    }

    pub fn next_timer(&self) -> Option<Time> {
        self.deadlines.iter().copied().chain(self.manager.next_timer()).min()
    }

    /// Sets the pace, and returns the one before.
    pub fn hold(&mut self, pace: Pace) -> Pace {
        let before = std::mem::replace(&mut self.pace, pace);
        self.settle();
        before
    }

    /// Runs one of the reconciles that are held, if there is one.
    pub fn step(&mut self) -> bool {
        self.manager.step(&mut self.server)
    }

    pub fn held_reconciles(&self) -> usize {
        self.manager.waiting()
    }

    /// The loops that were stopped because they never settled.
    pub fn take_alerts(&mut self) -> Vec<Alert> {
        self.manager.take_alerts()
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut server = self.server.clone();
        server.forget_history();
        Snapshot(server)
    }

    /// Goes back to the objects of an older snapshot. The clock and the resource versions keep
    /// rising, open watches end with 410, and the controllers look at everything again.
    pub fn restore(&mut self, older: &Snapshot) {
        self.server.restore(&older.0);
        self.restart_controllers();
    }

    /// Every object as it is stored.
    pub fn export(&self) -> Vec<Value> {
        self.store().iter().map(|(_, object)| Value::clone(object)).collect()
    }

    /// Replaces every object by those of an export.
    pub fn import(&mut self, objects: &[Value]) -> Result<(), String> {
        self.server.import(objects)?;
        self.restart_controllers();
        Ok(())
    }

    /// Replaces every object by saved ones, which keep their resource versions. Gives those that no resource holds.
    pub fn load(&mut self, objects: Vec<Value>, revision: u64) -> Vec<Value> {
        let homeless = self.server.load(objects, revision);
        self.restart_controllers();
        homeless
    }

    /// Takes over the writes of another copy of this cluster. `None` deletes.
    pub fn merge(&mut self, changes: Vec<(Key, Option<Value>)>) {
        self.server.merge(changes);
        self.settle();
    }

    /// Sets how much later traces hold, and returns the setting before.
    pub fn set_detail(&mut self, detail: Detail) -> Detail {
        std::mem::replace(&mut self.server.detail, detail)
    }

    /// Makes the tokens of service accounts depend on a secret. Without one anybody can make a token, which matters
    /// only where a request without a token is not the administrator's.
    pub fn sign_tokens_with(&mut self, secret: &[u8]) {
        self.server.signing_key = secret.into();
    }

    /// Whether an `Authorization` header has a valid token of a service account.
    pub fn accepts(&self, authorization: &str) -> bool {
        self.server.bearer(authorization).is_some()
    }

    pub fn traces_after(&self, id: u64) -> impl Iterator<Item = &Arc<Trace>> {
        self.server.traces_after(id)
    }

    pub fn last_trace(&self) -> Arc<Trace> {
        self.traces_after(self.last_trace_id().saturating_sub(1)).next().cloned().unwrap_or_default()
    }

    pub fn last_trace_id(&self) -> u64 {
        self.server.last_trace_id()
    }

    /// Drops the traces and the audit log, for a host that has no more use for them. The next trace has the ID 1.
    pub fn clear_logs(&mut self) {
        self.server.clear_logs();
    }

    pub fn audit(&self) -> Vec<Value> {
        self.server.audit_events()
    }

    pub fn revision(&self) -> u64 {
        self.store().revision()
    }

    pub fn store(&self) -> &Store {
        &self.server.store
    }

    pub fn registry(&self) -> &Registry {
        &self.server.registry
    }

    fn settle(&mut self) -> usize {
        if self.pace == Pace::Held {
            self.manager.notice(&mut self.server);
            return 0;
        }
        self.manager.settle(&mut self.server) + self.complete_errands()
    }

    fn restart_controllers(&mut self) {
        self.manager.restart(self.controllers.start(), &mut self.server);
        self.settle();
    }
}

impl Controllers {
    fn start(self) -> Vec<Box<dyn Controller>> {
        match self {
            Self::ApiServer => controllers::of_api_server(),
            Self::Standard => controllers::standard(),
            Self::WithNode => {
                controllers::standard().into_iter().chain(controllers::node::controllers()).collect()
            }
        }
    }
}
