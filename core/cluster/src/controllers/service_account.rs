//! Every namespace has a ServiceAccount named `default`.
//!
//! Mirrors `syncNamespace` of `k8s.io/kubernetes/pkg/controller/serviceaccount`.

use serde_json::Value;

use super::{Client, Controller, Item, Queue};
use crate::server::Server;
use crate::store::{Change, Key};
use api::{GroupResource, Meta, Status};

#[derive(Clone)]
pub struct DefaultServiceAccounts;

impl Controller for DefaultServiceAccounts {
    fn name(&self) -> &'static str {
        "service-account-controller"
    }

    fn wake(&mut self, change: &Change, _: &Server, queue: &mut Queue) {
        let accounts = || GroupResource::new("", "serviceaccounts");
        if change.key.is("", "namespaces") && change.old.is_none() {
            queue.add(Key::new(&accounts(), change.key.name(), "default"));
        } else if change.key.is("", "serviceaccounts") && change.new.is_none() {
            queue.add(Key::new(&accounts(), change.key.namespace(), "default"));
        }
    }

    fn reconcile(&mut self, Item { key, .. }: &Item, client: &mut Client) -> Result<(), Status> {
        let namespace = client.server().store.find("", "namespaces", "", key.namespace());
        if namespace.is_none_or(|namespace| namespace.is_terminating()) || client.cached(key).is_some() {
            return Ok(());
        }
        let mut account = Value::Null;
        account.set_meta("name", key.name());
        client.create(&key.collection(), &account)
    }
}
