//! A ClusterRole with an `aggregationRule` has the rules of the roles that it selects.
//!
//! Mirrors `syncClusterRole` of `k8s.io/kubernetes/pkg/controller/clusterroleaggregation`.

use std::collections::BTreeSet;

use rpds::RedBlackTreeSetSync;
use serde_json::Value;

use super::{Client, Controller, Item, Queue};
use crate::rbac::GROUP;
use crate::server::Server;
use crate::store::{Change, Key, Store};
use api::selector::LabelSelector;
use api::{Meta, Status, media};
use text::json::{self, ValueExt};

const ROLES: &str = "clusterroles";
/// In an index, the label that every role has.
const ANY_LABEL: &str = "";

/// Its indexes spare a change from looking at the roles that have nothing to do with it.
#[derive(Clone, Default)]
pub struct RoleAggregator {
    /// Each role, under each of its labels.
    labelled: Index,
    /// Each aggregated role, under one label that each of its selectors requires.
    selecting: Index,
}

/// Labels as `key=value`, each with the name of a role.
type Index = RedBlackTreeSetSync<(String, String)>;

impl Controller for RoleAggregator {
    fn name(&self) -> &'static str {
        "clusterrole-aggregation-controller"
    }

    fn wake(&mut self, change: &Change, server: &Server, queue: &mut Queue) {
        if !change.key.is(GROUP, ROLES) {
            return;
        }
        let mut stale = BTreeSet::new();
        if self.labelled.is_empty() {
            for role in server.store.list(GROUP, ROLES, "") {
                self.follow(None, Some(role));
                stale.extend(is_aggregated(role).then(|| role.name().to_owned()));
            }
        }
        self.follow(change.old.as_deref(), change.new.as_deref());
        stale.extend(is_aggregated(change.object()).then(|| change.key.name().to_owned()));
        let mut changing: Vec<&Value> =
            change.old.as_deref().into_iter().chain(change.new.as_deref()).collect();
        while let Some(role) = changing.pop() {
            for selecting in self.that_select(role, &server.store) {
                if stale.insert(selecting.name().into()) {
                    changing.push(selecting);
                }
            }
        }
        // Backwards, the default roles fill from `view` up to `admin` in one write each.
        for name in stale.iter().rev() {
            queue.add(Key::new(&change.key.resource, "", name));
        }
    }

    fn reconcile(&mut self, Item { key, .. }: &Item, client: &mut Client) -> Result<(), Status> {
        let Some(role) = client.cached(key).filter(|role| is_aggregated(role)) else {
            return Ok(());
        };
        let mut rules: Vec<Value> = Vec::new();
        let mut seen = BTreeSet::new();
        for source in selectors(&role) {
            let selector = LabelSelector::from_json(source);
            let candidates = roles_under(&self.labelled, required_label(source), &client.server().store);
            for other in
                candidates.filter(|other| other.name() != role.name() && selector.matches(other.labels()))
            {
                let unseen = other["rules"].items().iter().filter(|rule| seen.insert(json::to_string(rule)));
                rules.extend(unseen.cloned());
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

impl RoleAggregator {
    fn follow(&mut self, old: Option<&Value>, new: Option<&Value>) {
        if let Some(old) = old {
            for label in labels(old) {
                self.labelled.remove_mut(&(label, old.name().to_owned()));
            }
            for selector in selectors(old) {
                self.selecting.remove_mut(&(required_label(selector), old.name().to_owned()));
            }
        }
        if let Some(new) = new {
            for label in labels(new) {
                self.labelled.insert_mut((label, new.name().into()));
            }
            for selector in selectors(new) {
                self.selecting.insert_mut((required_label(selector), new.name().into()));
            }
        }
    }

    fn that_select<'a>(&'a self, role: &Value, store: &'a Store) -> Vec<&'a Value> {
        let selects = |candidate: &&Value| {
            selectors(candidate)
                .iter()
                .any(|selector| LabelSelector::from_json(selector).matches(role.labels()))
        };
        labels(role).flat_map(|label| roles_under(&self.selecting, label, store)).filter(selects).collect()
    }
}

fn is_aggregated(role: &Value) -> bool {
    role.get("aggregationRule").is_some()
}

fn selectors(role: &Value) -> &[Value] {
    role["aggregationRule"]["clusterRoleSelectors"].items()
}

fn labels(role: &Value) -> impl Iterator<Item = String> {
    role.labels().entries().map(spell).chain([ANY_LABEL.into()])
}

fn required_label(selector: &Value) -> String {
    selector["matchLabels"].entries().next().map_or(ANY_LABEL.into(), spell)
}

fn spell((key, value): (&String, &Value)) -> String {
    format!("{key}={}", value.text())
}

/// In the order of their names.
fn roles_under<'a>(index: &'a Index, label: String, store: &'a Store) -> impl Iterator<Item = &'a Value> {
    let entries = index.range((label.clone(), String::new())..).take_while(move |(own, _)| *own == label);
    entries.filter_map(|(_, name)| store.find(GROUP, ROLES, "", name)).map(|role| &**role)
}
