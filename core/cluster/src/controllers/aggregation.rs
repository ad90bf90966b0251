//! A ClusterRole with an `aggregationRule` has the rules of the roles that it selects.
//!
//! Mirrors `syncClusterRole` of `k8s.io/kubernetes/pkg/controller/clusterroleaggregation`.

use serde_json::Value;

use super::{Client, Controller, Item, Queue};
use crate::rbac::GROUP;
use crate::server::Server;
use crate::store::{Change, Key};
use api::selector::LabelSelector;
use api::{Meta, Status, media};
use text::json::{self, ValueExt};

#[derive(Clone)]
pub struct RoleAggregator;

impl Controller for RoleAggregator {
    fn name(&self) -> &'static str {
        "clusterrole-aggregation-controller"
    }

    fn wake(&mut self, change: &Change, server: &Server, queue: &mut Queue) {
        if change.key.is(GROUP, "clusterroles") {
            let roles = server.store.list(GROUP, "clusterroles", "");
            let aggregated: Vec<_> = roles.filter(|role| role.get("aggregationRule").is_some()).collect();
            // Backwards, the default roles fill from `view` up to `admin` in one write each.
            aggregated.iter().rev().for_each(|role| queue.add(Key::of(&change.key.resource, role)));
        }
    }

    fn reconcile(&mut self, Item { key, .. }: &Item, client: &mut Client) -> Result<(), Status> {
        let Some(role) = client.cached(key).filter(|role| role.get("aggregationRule").is_some()) else {
            return Ok(());
        };
        let mut rules: Vec<Value> = Vec::new();
        for selector in
            role["aggregationRule"]["clusterRoleSelectors"].items().iter().map(LabelSelector::from_json)
        {
            let others = client
                .server()
                .store
                .list(GROUP, "clusterroles", "")
                .filter(|other| other.name() != role.name());
            for rule in others
                .filter(|other| selector.matches(other.labels()))
                .flat_map(|other| other["rules"].items())
            {
                if !rules.contains(rule) {
                    rules.push(rule.clone());
                }
            }
        }
        if rules == role["rules"].items() {
            return Ok(());
        }
        let mut applied = json::object([("rules", rules.into())]);
        for field in &["apiVersion", "kind"] {
            applied.copy_field(field, &role);
        }
        applied.set_meta("name", role.name());
        let request = client
            .request("PATCH", key, "")?
            .with_query("fieldManager", self.name())
            .with_query("force", "true");
        client.send(request.with_json(media::APPLY_PATCH, &applied)).map(drop)
    }
}
