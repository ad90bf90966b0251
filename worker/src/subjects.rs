//! The users that the header offers to act as.

use std::collections::BTreeSet;

use crd_playground_core::Request;
use crd_playground_core::internal::{Cluster, json};

/// The users and service accounts of all bindings but the cluster's own, in order.
pub fn subjects(mut snapshot: Cluster) -> Vec<String> {
    let mut users = BTreeSet::new();
    for plural in ["rolebindings", "clusterrolebindings"] {
        let request = Request::new("GET", &format!("/apis/rbac.authorization.k8s.io/v1/{plural}"));
        let bindings = json::parse(&snapshot.request(&request).body).unwrap_or_default();
        for binding in bindings["items"].as_array().into_iter().flatten() {
            if binding["metadata"]["name"].as_str().is_some_and(|name| name.starts_with("system:")) {
                continue;
            }
            for subject in binding["subjects"].as_array().into_iter().flatten() {
                let namespace = subject["namespace"].as_str().or(binding["metadata"]["namespace"].as_str());
                users.insert(match (subject["kind"].as_str(), namespace, subject["name"].as_str()) {
                    (Some("User"), _, Some(name)) => name.into(),
                    (Some("ServiceAccount"), Some(namespace), Some(name)) => {
                        format!("system:serviceaccount:{namespace}:{name}")
                    }
                    _ => continue,
                });
            }
        }
    }
    users.into_iter().collect()
}
