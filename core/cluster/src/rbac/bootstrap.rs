//! The roles and bindings that a new cluster has.

use serde_json::Value;

use super::{GROUP, reference};
use api::{Meta, UserInfo};
use text::json::{self, ValueExt};

pub fn cluster_roles() -> Vec<Value> {
    let mut roles: Vec<Value> = Vec::new();
    for line in include_str!("roles.txt").lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<&str> = line.split_whitespace().collect();
        match (&words[..], roles.last_mut().and_then(|role| role.slot("rules").as_array_mut())) {
            (&[groups, targets, verbs], Some(rules)) if line.starts_with(' ') => {
                rules.push(rule([groups, targets, verbs]))
            }
            ([name, options @ ..], _) => roles.push(cluster_role(name, options)),
            _ => {}
        }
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

/// A rule in the form of `roles.txt`.
pub(super) fn rule([groups, targets, verbs]: [&str; 3]) -> Value {
    let list =
        |text: &str| text.split(',').map(|word| if word == "-" { "" } else { word }).collect::<Value>();
    match groups {
        "url" => json::object([("nonResourceURLs", list(targets)), ("verbs", list(verbs))]),
        _ => {
            json::object([("apiGroups", list(groups)), ("resources", list(targets)), ("verbs", list(verbs))])
        }
    }
}

fn cluster_role(name: &str, options: &[&str]) -> Value {
    let label = |role: &str| format!("{GROUP}/aggregate-to-{role}");
    let mut role = default_object("ClusterRole", name);
    role.set("rules", Vec::<Value>::new());
    for option in options {
        if let Some(parent) = option.strip_prefix("into=") {
            role.slot("metadata").slot("labels").set(&label(parent), "true");
        } else {
            let selector = json::object([("matchLabels", json::object([(&label(name), "true".into())]))]);
            role.slot("aggregationRule").set("clusterRoleSelectors", [selector]);
        }
    }
    role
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
