//! The cluster that all connections share, on the wall clock. Its lock is never held during a call to a webhook.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use api::{Release, Request, Response, UserInfo};
use cluster::outbound::Exchange;
use cluster::{Cluster, Errand, Watch};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use super::log::Log;
use super::webhook::Dialer;
use crate::now_ms;

/// How often timers fire and watches look at their deadlines, when nothing else happens.
const TICK: Duration = Duration::from_millis(250);
/// kube-apiserver's default `--request-timeout`. Only calls to webhooks can take so long.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);
/// For one request, such as a list whose objects all need converting.
const CALLS_AT_ONCE: usize = 32;

pub struct Engine {
    pub log: Log,
    cluster: Mutex<Cluster>,
    changes: watch::Sender<()>,
    dialer: Arc<Dialer>,
}

impl Engine {
    pub fn new(mut cluster: Cluster, dialer: Dialer, log: Log) -> Engine {
        cluster.call_out(dialer.reach(), None);
        cluster.clear_logs();
        Engine { log, cluster: Mutex::new(cluster), changes: watch::Sender::new(()), dialer: dialer.into() }
    }

    pub fn release(&self) -> Release {
        self.lock().release()
    }

    /// Without a user, the request's token says who it is. If it opens a watch, the body is to come from that.
    pub async fn request(
        self: &Arc<Self>,
        request: &Request,
        user: Option<&UserInfo>,
    ) -> (Response, Option<Watch>) {
        self.complete(|exchange| self.act(|cluster| cluster.try_request(request, user, exchange))).await
    }

    pub async fn poll(&self, watch: &mut Watch) -> Vec<String> {
        self.complete(|exchange| self.lock().try_poll(watch, exchange)).await
    }

    /// Whether an `Authorization` header is that of a service account.
    pub fn accepts(self: &Arc<Self>, authorization: &str) -> bool {
        self.act(|cluster| cluster.accepts(authorization))
    }

    /// The receiver wakes when a watch may have events.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    pub async fn keep_time(self: Arc<Self>) {
        loop {
            tokio::time::sleep(TICK).await;
            self.act(|_| ());
            self.changes.send_replace(());
        }
    }

    async fn complete<T>(&self, mut attempt: impl FnMut(&mut Exchange) -> Option<T>) -> T {
        let mut exchange = Exchange::default();
        let deadline = Instant::now() + REQUEST_TIMEOUT;
        loop {
            if let Some(outcome) = attempt(&mut exchange) {
                return outcome;
            }
            self.make_calls(&mut exchange, deadline).await;
        }
    }

    async fn run_errand(self: Arc<Self>, mut errand: Errand) {
        let deadline = Instant::now() + REQUEST_TIMEOUT;
        loop {
            self.make_calls(&mut errand.exchange, deadline).await;
            if self.act(|cluster| cluster.try_errand(&mut errand)).is_some() {
                return;
            }
        }
    }

    async fn make_calls(&self, exchange: &mut Exchange, deadline: Instant) {
        let mut waiting = exchange.take_calls().into_iter();
        let mut running = JoinSet::new();
        loop {
            for call in waiting.by_ref().take(CALLS_AT_ONCE - running.len()) {
                let dialer = self.dialer.clone();
                running.spawn(async move { (dialer.call(&call).await, call) });
            }
            match timeout_at(deadline, running.join_next()).await {
                Ok(Some(Ok((reply, call)))) => exchange.answer(&call, reply),
                Ok(None) => return,
                Ok(Some(Err(_))) | Err(_) => return exchange.give_up(),
            }
        }
    }

    fn act<T>(self: &Arc<Self>, action: impl FnOnce(&mut Cluster) -> T) -> T {
        let mut cluster = self.lock();
        let revision = cluster.revision();
        let behind = now_ms() - cluster.now().0;
        cluster.advance(behind);
        let result = action(&mut cluster);
        for trace in cluster.traces_after(0) {
            self.log.request(trace);
        }
        cluster.clear_logs();
        for alert in cluster.take_alerts() {
            self.log.line(&format!("warning: {alert}"));
        }
        for errand in cluster.take_errands() {
            tokio::spawn(self.clone().run_errand(errand));
        }
        if cluster.revision() != revision {
            self.changes.send_replace(());
        }
        result
    }

    fn lock(&self) -> MutexGuard<'_, Cluster> {
        self.cluster.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
