//! What all terminals share.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use messages::terminal::{Event, EventKind};

use super::files::Files;
use super::invocation::Invocations;
use super::proxies::Proxies;
use super::{DiscoveryCache, Options};
use api::{Detail, Release, Request, Response};
use cluster::{Cluster, Nodes, Snapshot};
use kubectl::Home;
use text::time::Time;

#[derive(Clone)]
pub struct World {
    pub options: Options,
    pub cluster: RefCell<Cluster>,
    pub files: RefCell<Files>,
    pub home: RefCell<Home>,
    /// Whom commands impersonate, unless they name someone themselves.
    pub user: RefCell<Option<String>>,
    pub events: RefCell<Vec<Event>>,
    pub proxies: RefCell<Proxies>,
    pub invocations: RefCell<Invocations>,
    /// The cluster as it started, for `kind delete cluster`.
    fresh: Snapshot,
    /// Counts the times that the cluster was replaced, which ends watches without a new revision.
    replacements: Cell<u64>,
}

impl World {
    pub fn new(release: Release, options: Options) -> Self {
        let nodes = if options.node { Nodes::Simulated } else { Nodes::None };
        let cluster = Cluster::with_release(release, Time(options.now_ms), options.seed, nodes);
        Self {
            options,
            fresh: cluster.snapshot(),
            cluster: cluster.into(),
            files: RefCell::default(),
            home: RefCell::default(),
            user: RefCell::default(),
            events: RefCell::default(),
            proxies: RefCell::default(),
            invocations: RefCell::default(),
            replacements: Cell::default(),
        }
    }

    /// A copy whose commands leave this world as it is.
    pub fn fork(&self) -> Self {
        let fork = self.clone();
        fork.cluster.borrow_mut().set_detail(Detail::Stages);
        fork.invocations.take();
        fork
    }

    /// Events wait without the texts of the files that were written, or a loop would keep every old one. Here the
    /// first write of a file gets the text that it ended with, and the later ones go.
    pub fn with_file_texts(&self, waiting: Vec<Event>) -> Vec<Event> {
        let mut events = Vec::new();
        let mut first_writes = BTreeMap::new();
        for event in waiting {
            match &event.kind {
                EventKind::FileWritten { name, .. } if first_writes.contains_key(name) => continue,
                EventKind::FileWritten { name, .. } => drop(first_writes.insert(name.clone(), events.len())),
                EventKind::FileRemoved { name } => drop(first_writes.remove(name)),
                _ => {}
            }
            events.push(event);
        }
        for (name, index) in first_writes {
            let text = self.files.borrow().read(&name).unwrap_or_default().into();
            events[index].kind = EventKind::FileWritten { name, text };
        }
        events
    }

    pub fn release(&self) -> Release {
        self.fresh.release()
    }

    pub fn now(&self) -> Time {
        self.cluster.borrow().now()
    }

    /// Changes whenever a waiting command should look again.
    pub fn version(&self) -> (u64, u64) {
        (self.replacements.get(), self.cluster.borrow().revision())
    }

    pub fn request(&self, request: &Request) -> Response {
        self.cluster.borrow_mut().request(request)
    }

    pub fn as_acting_user(&self, request: Request) -> Request {
        match &*self.user.borrow() {
            Some(user)
                if request.header("Impersonate-User").is_empty()
                    && request.header("Authorization").is_empty() =>
            {
                request.with_header("Impersonate-User", user)
            }
            _ => request,
        }
    }

    pub fn before_kubectl(&self) {
        if self.options.discovery_cache == DiscoveryCache::Cold {
            self.home.borrow_mut().discovery = None;
        }
    }

    pub fn restore(&self, older: &Snapshot) {
        self.cluster.borrow_mut().restore(older);
        self.home.borrow_mut().discovery = None;
        self.replacements.set(self.replacements.get() + 1);
    }

    pub fn reset(&self) {
        self.restore(&self.fresh);
        self.home.take();
    }
}
