//! The loops that act on stored objects. They read from the store, as from an informer's cache,
//! and write through the server like any other client.

mod aggregation;
mod client;
mod crd;
mod errand;
mod event_ttl;
mod garbage;
mod manager;
mod namespace;
pub mod node;
mod operator;
mod policy_status;
mod queue;
mod quota;
mod service_account;

pub use self::client::Client;
pub use self::errand::Errand;
pub use self::manager::{Alert, Manager, Unrest};
pub use self::queue::{Item, Queue};
use crate::server::Server;
use crate::store::Change;
use api::Status;

/// A level-triggered loop: changes only say where to look, and a reconcile does whatever is still to do.
pub trait Controller: CloneController + Send + Sync {
    /// As it appears in traces.
    fn name(&self) -> &'static str;

    /// Queues the items that a change concerns. It sees every change of every kind, so it must be quick.
    /// After an undo or an import, it sees each stored object as if just created.
    fn wake(&mut self, change: &Change, server: &Server, queue: &mut Queue);

    /// An error queues the item again, after a growing delay.
    fn reconcile(&mut self, item: &Item, client: &mut Client) -> Result<(), Status>;

    /// Hears that the manager has given up on an item that never settles.
    fn stopped(&mut self, _item: &Item, _alert: &Alert, _client: &mut Client) {}
}

/// Lets a snapshot of the cluster hold the controllers' state.
pub trait CloneController {
    fn boxed(&self) -> Box<dyn Controller>;
}

impl<T: Controller + Clone + 'static> CloneController for T {
    fn boxed(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Controller> {
    fn clone(&self) -> Self {
        self.as_ref().boxed()
    }
}

/// The loops within kube-apiserver, and etcd's expiry of events.
pub fn of_api_server() -> Vec<Box<dyn Controller>> {
    vec![Box::new(crd::DefinitionController::default()), Box::new(event_ttl::EventExpiry)]
}

/// The controllers that a cluster runs by default.
pub fn standard() -> Vec<Box<dyn Controller>> {
    vec![
        Box::new(crd::DefinitionController::default()),
        Box::new(namespace::NamespaceDeleter),
        Box::new(service_account::DefaultServiceAccounts),
        Box::new(aggregation::RoleAggregator::default()),
        Box::new(quota::QuotaCounter),
        Box::new(policy_status::PolicyTypeChecker),
        Box::new(garbage::GarbageCollector),
        Box::new(event_ttl::EventExpiry),
        Box::new(operator::Operators::default()),
    ]
}
