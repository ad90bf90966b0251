//! The roles and bindings that a new cluster has: those that users meet, and those that bundles bind.
//!
//! Mirrors `k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac/bootstrappolicy`: `ClusterRoles` and
//! `ClusterRoleBindings`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::roles::{ADD_ON_ROLES, CLUSTER_ROLES, Role, Rule, SYSTEM_ROLES, TRUST_BUNDLE_DISCOVERY};
use super::{GROUP, reference};
use api::{Meta, Release, UserInfo};
use text::json::{self, ValueExt};

pub fn cluster_roles(release: Release) -> Vec<Value> {
    let newer = release.has_pod_certificates().then_some(&TRUST_BUNDLE_DISCOVERY);
    let mut roles: Vec<Value> =
        CLUSTER_ROLES.iter().chain(newer).map(|role| role.to_json("ClusterRole")).collect();
    for role in &mut roles {
        match role.name() {
            "system:aggregate-to-edit" | "system:aggregate-to-view"
                if release.has_event_rules_in_user_roles() =>
            {
                set_events_apart(role);
            }
            "system:monitoring" if release.lets_monitoring_read_status_pages() => {
                let rule = &mut role["rules"][0];
                let urls: BTreeSet<&str> =
                    rule["nonResourceURLs"].texts().chain(["/flagz", "/statusz"]).collect();
                rule["nonResourceURLs"] = urls.into_iter().collect();
            }
            _ => {}
        }
    }
    roles
}

/// Moves `events` out of its rule into one for both of its groups, which comes after the next.
fn set_events_apart(role: &mut Value) {
    let Some(Value::Array(rules)) = role.get_mut("rules") else { return };
    let Some(index) = rules.iter().position(|rule| rule["resources"].texts().any(|name| name == "events"))
    else {
        return;
    };
    let shared = &mut rules[index];
    shared["resources"] = shared["resources"].texts().filter(|name| *name != "events").collect();
    let own =
        json!({ "apiGroups": ["", "events.k8s.io"], "resources": ["events"], "verbs": shared["verbs"] });
    rules.insert(index + 2, own);
}

/// The roles that nothing is bound to at first, each with its resource.
pub fn roles_for_bundles() -> Vec<(&'static str, Value)> {
    let mut roles: Vec<_> =
        ADD_ON_ROLES.iter().map(|role| ("clusterroles", role.to_json("ClusterRole"))).collect();
    for role in SYSTEM_ROLES {
        let mut role = role.to_json("Role");
        role.set_meta("namespace", "kube-system");
        roles.push(("roles", role));
    }
    roles
}

/// Each binds the role of the same name to groups.
pub fn cluster_role_bindings(release: Release) -> Vec<Value> {
    let bindings: [(&str, &[&str]); 6] = [
        ("cluster-admin", &[UserInfo::MASTERS]),
        ("system:basic-user", &[UserInfo::AUTHENTICATED]),
        ("system:discovery", &[UserInfo::AUTHENTICATED]),
        ("system:monitoring", &["system:monitoring"]),
        ("system:public-info-viewer", &[UserInfo::AUTHENTICATED, "system:unauthenticated"]),
        ("system:service-account-issuer-discovery", &["system:serviceaccounts"]),
    ];
    let binding = |(name, groups): &(&str, &[&str])| {
        let mut binding = default_object("ClusterRoleBinding", name);
        binding.set("roleRef", reference("ClusterRole", name));
        binding.set("subjects", groups.iter().map(|group| reference("Group", group)).collect::<Value>());
        binding
    };
    let newer: Option<(&str, &[&str])> =
        release.has_pod_certificates().then_some((TRUST_BUNDLE_DISCOVERY.name, &["system:serviceaccounts"]));
    bindings.iter().chain(&newer).map(binding).collect()
}

impl Rule {
    pub(super) fn to_json(&self) -> Value {
        let mut rule = json::object([("verbs", self.verbs.into())]);
        let lists = [
            ("apiGroups", self.groups),
            ("resources", self.resources),
            ("resourceNames", self.names),
            ("nonResourceURLs", self.urls),
        ];
        for (field, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
            rule.set(field, items);
        }
        rule
    }
}

impl Role {
    fn to_json(&self, kind: &str) -> Value {
        let label = |role: &str| format!("{GROUP}/aggregate-to-{role}");
        let mut role = default_object(kind, self.name);
        role.set("rules", self.rules.iter().map(Rule::to_json).collect::<Value>());
        if let Some(parent) = self.part_of {
            role.slot("metadata").slot("labels").set(&label(parent), "true");
        }
        if self.rules.is_empty() {
            let selector =
                json::object([("matchLabels", json::object([(&label(self.name), "true".into())]))]);
            role.slot("aggregationRule").set("clusterRoleSelectors", [selector]);
        }
        role
    }
}

fn default_object(kind: &str, name: &str) -> Value {
    let mut object = json::object([("apiVersion", format!("{GROUP}/v1").into()), ("kind", kind.into())]);
    object.set_meta("name", name);
    object.set_meta("labels", json::object([("kubernetes.io/bootstrapping", "rbac-defaults".into())]));
    object.set_meta(
        "annotations",
        json::object([("rbac.authorization.kubernetes.io/autoupdate", "true".into())]),
    );
    object
}
