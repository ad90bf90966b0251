//! The roles and bindings that a new cluster has: those that users meet, and those that bundles bind.
//!
//! Mirrors `k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac/bootstrappolicy`: `ClusterRoles` and
//! `ClusterRoleBindings`.

use serde_json::Value;

use super::roles::{ADD_ON_ROLES, CLUSTER_ROLES, Role, Rule, SYSTEM_ROLES};
use super::{GROUP, reference};
use api::{Meta, UserInfo};
use text::json::{self, ValueExt};

pub fn cluster_roles() -> Vec<Value> {
    CLUSTER_ROLES.iter().map(|role| role.to_json("ClusterRole")).collect()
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
pub fn cluster_role_bindings() -> Vec<Value> {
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
    bindings.iter().map(binding).collect()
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
