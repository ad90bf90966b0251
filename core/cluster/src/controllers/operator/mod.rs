//! Runs the Operator objects: one loop each, which acts as its service account.

mod reconcile;
mod session;
mod status;

use std::sync::Arc;

use serde_json::Value;

use self::reconcile::Reconcile;
use self::session::Session;
use super::{Alert, Client, Controller, Item, Queue};
use crate::kinds::playground::GROUP;
use crate::kinds::playground::operator::Operator;
use crate::rbac;
use crate::server::Server;
use crate::store::{Change, Key};
use api::{Meta, Status, split_api_version};
use std::collections::{BTreeMap, BTreeSet};
use text::json::ValueExt;

/// Tells one operator's children from another's.
const MANAGED_BY: &str = "app.kubernetes.io/managed-by";
/// Each hears of every change, and an operator can make operators.
const MAX_OPERATORS: usize = 100;

#[derive(Clone, Default)]
pub struct Operators {
    /// By the `worker` of their items.
    running: BTreeMap<String, Running>,
}

/// What an operator's process would hold in memory. None of it is needed for a right result.
#[derive(Clone)]
struct Running {
    operator: Arc<Operator>,
    /// It may list and watch its kind.
    is_watching: bool,
    /// What it has made, each after the UID of its owner.
    children: BTreeSet<(String, Key)>,
    /// Each child or looked-up object, with an object that depends on it.
    interests: BTreeSet<(Key, Key)>,
    /// The events that held at each object's last reconcile.
    announced: BTreeMap<Key, Vec<String>>,
    failing: BTreeSet<Key>,
}

impl Controller for Operators {
    fn name(&self) -> &'static str {
        "operator"
    }

    fn wake(&mut self, change: &Change, server: &Server, queue: &mut Queue) {
        if is_operator(&change.key) {
            self.restart(change, server, queue);
        }
        // A real operator would wait out its back-off, which only tries the patience of someone who has fixed the cause.
        let may_help =
            matches!(&*change.key.resource.resource, "serviceaccounts" | "customresourcedefinitions")
                || change.key.resource.group == rbac::GROUP;
        for (worker, running) in self.running.iter_mut() {
            if let Some(entry) = change.old.as_ref().and_then(|old| running.child_entry(&change.key, old)) {
                running.children.remove(&entry);
            }
            running
                .children
                .extend(change.new.as_ref().and_then(|new| running.child_entry(&change.key, new)));
            let mut add = |key| queue.add(Item { key, worker: worker.clone() });
            let from = (change.key.clone(), Key::default());
            let dependents: Vec<_> = running
                .interests
                .range(from.clone()..)
                .take_while(|(key, _)| *key == change.key)
                .cloned()
                .collect();
            for interest in dependents {
                running.interests.remove(&interest);
                add(interest.1);
            }
            if running.reconciles(change) {
                add(change.key.clone());
            }
            running.failing.iter().filter(|_| may_help).cloned().for_each(add);
        }
    }

    fn reconcile(&mut self, item: &Item, client: &mut Client) -> Result<(), Status> {
        let is_full = self.running.len() >= MAX_OPERATORS;
        let Some(running) = self.running.get_mut(&item.worker) else {
            if let Some(operator) = client.cached(&item.key).filter(|_| is_full && is_operator(&item.key)) {
                let why = format!("cannot start: {MAX_OPERATORS} operators are running, which is the most");
                Session::new(client, &Operator::compile(&operator)).error(&why);
            }
            return Ok(());
        };
        let operator = running.operator.clone();
        let mut session = Session::new(client, &operator);
        let result = running.start(&mut session).and_then(|()| {
            let is_own_start = is_operator(&item.key)
                && item.key.name() == operator.name
                && item.key.namespace() == operator.namespace;
            if is_own_start { Ok(()) } else { Reconcile::run(&mut session, running, &item.key) }
        });
        match &result {
            Ok(()) => {
                running.failing.remove(&item.key);
            }
            Err(status) => {
                session.error(&status.message);
                running.failing.insert(item.key.clone());
            }
        }
        result
    }

    fn stopped(&mut self, item: &Item, alert: &Alert, client: &mut Client) {
        for (worker, running) in &self.running {
            if *worker == item.worker || running.announced.contains_key(&item.key) {
                Session::new(client, &running.operator).error(&alert.to_string());
            }
        }
    }
}

impl Operators {
    fn restart(&mut self, change: &Change, server: &Server, queue: &mut Queue) {
        let worker = match change.key.namespace() {
            "default" => change.key.name().into(),
            namespace => [change.key.name(), namespace].join("."),
        };
        let Some(object) = change.new.as_ref().filter(|object| !object.is_terminating()) else {
            self.running.remove(&worker);
            return;
        };
        let is_running = self.running.contains_key(&worker);
        if is_running && change.old.as_ref().is_some_and(|old| old["spec"] == object["spec"]) {
            return;
        }
        queue.add(Item { key: change.key.clone(), worker: worker.clone() });
        if !is_running && self.running.len() >= MAX_OPERATORS {
            return;
        }
        let operator = Arc::new(Operator::compile(object));
        if let Some(resource) = server.registry.find_kind(&operator.api_version, &operator.kind) {
            for object in server.store.list(&resource.group, &resource.plural, &operator.watch_namespace) {
                queue.add(Item { key: Key::of(&resource.stored_as(), object), worker: worker.clone() });
            }
        }
        let (children, interests, announced, failing) = Default::default();
        let mut running = Running { operator, is_watching: false, children, interests, announced, failing };
        for (key, object) in server.store.iter() {
            running.children.extend(running.child_entry(key, object));
        }
        self.running.insert(worker, running);
    }
}

impl Running {
    fn reconciles(&self, change: &Change) -> bool {
        let Operator { api_version, kind, watch_namespace, .. } = &*self.operator;
        change.object()["kind"] == *kind
            && change.key.resource.group == split_api_version(api_version).0
            && (watch_namespace.is_empty() || watch_namespace == change.key.namespace())
    }

    fn child_entry(&self, key: &Key, object: &Value) -> Option<(String, Key)> {
        let owner = object.owners().iter().find(|owner| owner["controller"] == true)?;
        (object.labels()[MANAGED_BY] == *self.operator.name)
            .then(|| (owner["uid"].text().into(), key.clone()))
    }

    /// Lists and watches, as an informer does before the first reconcile.
    fn start(&mut self, session: &mut Session) -> Result<(), Status> {
        if !self.is_watching {
            session.watch()?;
            self.is_watching = true;
        }
        Ok(())
    }
}

fn is_operator(key: &Key) -> bool {
    key.resource.group == GROUP && key.resource.resource == "operators"
}
