//! The APIServices: one for each version that the server has itself, and the status of those that name a Service.
//!
//! Mirrors `k8s.io/kube-aggregator/pkg/controllers`: `autoregister` and `status/remote`. They are part of the API
//! server's process, so they make no requests here, and their work is done when a request returns.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Server;
use crate::kinds::builtin::api_service::{API_SERVICE, GROUP, mark_local};
use crate::kinds::crd;
use crate::kinds::parts::{condition, set_condition};
use crate::store::{Key, Store};
use api::{GroupResource, Meta};
use text::go::quote;
use text::json::{ValueExt, object};

const MANAGED_LABEL: &str = "kube-aggregator.kubernetes.io/automanaged";
/// Of the group and of the version, for those that CRDs serve.
const CUSTOM_PRIORITIES: [i64; 2] = [1000, 100];

/// Whether this is an APIService that the server keeps for a group and version of its own.
pub fn is_automanaged(object: &Value) -> bool {
    object["kind"] == "APIService" && !object.labels()[MANAGED_LABEL].is_null()
}

/// The built-in groups with their priorities, in the order of discovery, which decides who wins an ambiguous name.
pub const BUILT_IN_GROUPS: [(&str, i64); 22] = [
    ("", 18000),
    (GROUP, 18000),
    ("apps", 17800),
    ("events.k8s.io", 17750),
    ("authentication.k8s.io", 17700),
    ("authorization.k8s.io", 17600),
    ("autoscaling", 17500),
    ("batch", 17400),
    ("certificates.k8s.io", 17300),
    ("networking.k8s.io", 17200),
    ("policy", 17100),
    ("rbac.authorization.k8s.io", 17000),
    ("storage.k8s.io", 16800),
    ("admissionregistration.k8s.io", 16700),
    (crd::GROUP, 16700),
    ("scheduling.k8s.io", 16600),
    ("coordination.k8s.io", 16500),
    ("node.k8s.io", 16300),
    ("discovery.k8s.io", 16200),
    ("resource.k8s.io", 16200),
    ("flowcontrol.apiserver.k8s.io", 16100),
    ("storagemigration.k8s.io", 15800),
];

/// The APIServices that a Service serves. No program runs behind one, so none is available.
pub fn remote_services(store: &Store) -> impl Iterator<Item = &Value> {
    store
        .list(GROUP, API_SERVICE.plural, "")
        .map(|service| &**service)
        .filter(|service| !service["spec"]["service"].is_null())
}

pub fn is_remote(store: &Store, group: &str, version: &str) -> bool {
    let service = store.find(GROUP, API_SERVICE.plural, "", &[version, ".", group].concat());
    service.is_some_and(|service| !service["spec"]["service"].is_null())
}

/// Each with the CRD's group.
fn served_versions(definition: &Value) -> BTreeSet<(String, String)> {
    let group = definition["spec"]["group"].text();
    let served = crd::versions(definition).iter().filter(|version| version["served"] == true);
    served.map(|version| (group.into(), version["name"].text().into())).collect()
}

fn key(name: &str) -> Key {
    Key::new(&GroupResource::new(GROUP, API_SERVICE.plural), "", name)
}

impl Server {
    pub(super) fn register_built_in_versions(&mut self) {
        let registry = self.registry.clone();
        let versions = BUILT_IN_GROUPS
            .iter()
            .filter(|(group, _)| *group != GROUP && registry.in_group(group).next().is_some())
            .map(|&(group, rank)| (group, "v1", rank));
        for (group, version, group_priority) in versions.chain([("autoscaling", "v2", 17500)]) {
            let priority = match (group, version) {
                ("", _) => 1,
                (_, "v2") => 30,
                ("resource.k8s.io" | "flowcontrol.apiserver.k8s.io", _) => 21,
                _ => 15,
            };
            self.register(group, version, "onstart", [group_priority, priority]);
        }
    }

    /// Brings the APIServices up to date after a write. `old` is the object that it replaced.
    pub(super) fn aggregate_after(&mut self, written: &Key, old: Option<&Value>) {
        let resource = &written.resource;
        if resource.group == crd::GROUP {
            self.follow_definition(written, old);
        } else if resource.group == GROUP {
            self.register_custom_versions();
        }
        if resource.group == GROUP || (resource.group.is_empty() && resource.resource == "services") {
            self.check_availability();
        }
    }

    /// Looks at other CRDs only if this one has stopped serving a version, and then only at those of its group.
    fn follow_definition(&mut self, written: &Key, old: Option<&Value>) {
        let wanted = self.store.get(written).map(|new| served_versions(new)).unwrap_or_default();
        for dropped in old.map(served_versions).unwrap_or_default().difference(&wanted) {
            let (group, version) = dropped;
            let is_in_group =
                |other: &&Key| other.name().split_once('.').is_some_and(|(_, own)| own == group);
            let others = self.store.keys(&written.resource).filter(is_in_group);
            let is_served = others
                .filter_map(|other| self.store.get(other))
                .any(|crd| served_versions(crd).contains(dropped));
            let service = key(&format!("{version}.{group}"));
            if !is_served && self.store.get(&service).is_some_and(|own| own.labels()[MANAGED_LABEL] == "true")
            {
                self.put(service, None);
            }
        }
        for (group, version) in wanted {
            self.register(&group, &version, "true", CUSTOM_PRIORITIES);
        }
    }

    pub(super) fn register_custom_versions(&mut self) {
        let definitions = self.store.list(crd::GROUP, crd::PLURAL, "");
        let mut wanted: BTreeSet<_> =
            definitions.flat_map(|definition| served_versions(definition)).collect();
        let mut stale = Vec::new();
        for service in self
            .store
            .list(GROUP, API_SERVICE.plural, "")
            .filter(|service| service.labels()[MANAGED_LABEL] == "true")
        {
            if !wanted
                .remove(&(service["spec"]["group"].text().into(), service["spec"]["version"].text().into()))
            {
                stale.push(key(service.name()));
            }
        }
        for key in stale {
            self.put(key, None);
        }
        for (group, version) in wanted {
            self.register(&group, &version, "true", CUSTOM_PRIORITIES);
        }
    }

    fn register(&mut self, group: &str, version: &str, managed: &str, [group_priority, priority]: [i64; 2]) {
        let mut spec = object([
            ("version", version.into()),
            ("groupPriorityMinimum", group_priority.into()),
            ("versionPriority", priority.into()),
        ]);
        if !group.is_empty() {
            spec.set("group", group);
        }
        let mut service = object([
            ("apiVersion", API_SERVICE.api_version.into()),
            ("kind", API_SERVICE.kind.into()),
            ("spec", spec),
        ]);
        service.set_meta("name", [version, ".", group].concat());
        service.set_meta("labels", object([(MANAGED_LABEL, managed.into())]));
        mark_local(&mut service, self.now);
        self.add_if_missing(GROUP, API_SERVICE.plural, service);
    }

    fn check_availability(&mut self) {
        let mut changed = Vec::new();
        for service in remote_services(&self.store) {
            let mut checked = service.clone();
            set_condition(checked.slot("status"), self.unavailable(&service["spec"]["service"]), self.now);
            if checked != *service {
                changed.push(checked);
            }
        }
        for service in changed {
            self.put(key(service.name()), Some(service));
        }
    }

    /// The condition that says why an APIService can't be used.
    fn unavailable(&self, reference: &Value) -> Value {
        let namespace = reference["namespace"].text();
        let name = reference["name"].text();
        let port = &reference["port"];
        let place = format!("service/{name} in {}", quote(namespace));
        let (reason, message) = match self.store.find("", "services", namespace, name) {
            None => ("ServiceNotFound", format!("{place} is not present")),
            Some(service) if service["spec"]["ports"].items().iter().all(|open| open["port"] != *port) => {
                ("ServicePortError", format!("{place} is not listening on port {port}"))
            }
            Some(_) => ("EndpointsNotFound", format!("cannot find endpointslices for {place}")),
        };
        condition("Available", "False", reason, &message)
    }
}
