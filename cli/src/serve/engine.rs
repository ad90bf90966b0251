//! The cluster that all connections share, on the wall clock.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anstream::eprintln;
use api::{Request, Response};
use cluster::Cluster;
use cluster::Watch;
use tokio::sync::watch;

use crate::now_ms;

/// How often timers fire and watches look at their deadlines, when nothing else happens.
const TICK: Duration = Duration::from_millis(250);

pub struct Engine {
    cluster: Mutex<Cluster>,
    changes: watch::Sender<()>,
}

impl Engine {
    pub fn new(cluster: Cluster) -> Engine {
        Engine { cluster: Mutex::new(cluster), changes: watch::Sender::new(()) }
    }

    pub fn release(&self) -> api::Release {
        self.lock().release()
    }

    pub fn request(&self, request: &Request) -> Response {
        self.act(|cluster| cluster.request(request))
    }

    /// Whether an `Authorization` header is that of a service account.
    pub fn accepts(&self, authorization: &str) -> bool {
        self.act(|cluster| cluster.accepts(authorization))
    }

    /// The receiver wakes when there may be events.
    pub fn watch(&self, request: &Request) -> Result<(Watch, watch::Receiver<()>), Response> {
        self.act(|cluster| cluster.watch(request)).map(|watch| (watch, self.changes.subscribe()))
    }

    pub fn poll(&self, watch: &mut Watch) -> Vec<String> {
        self.lock().poll(watch)
    }

    pub async fn keep_time(&self) {
        loop {
            tokio::time::sleep(TICK).await;
            self.act(|_| ());
            self.changes.send_replace(());
        }
    }

    fn act<T>(&self, action: impl FnOnce(&mut Cluster) -> T) -> T {
        let mut cluster = self.lock();
        let revision = cluster.revision();
        let behind = now_ms() - cluster.now().0;
        cluster.advance(behind);
        let result = action(&mut cluster);
        for alert in cluster.take_alerts() {
            eprintln!("warning: {alert}");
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
