//! The rules that reach a user through bindings.
//!
//! Mirrors `VisitRulesFor` of `k8s.io/kubernetes/pkg/registry/rbac/validation`.

use serde_json::Value;

use super::GROUP;
use crate::store::Store;
use api::{GroupResource, Meta, Status, UserInfo};
use text::go::{self, quote};
use text::json::ValueExt;

pub struct Grants<'a> {
    pub grants: Vec<Grant<'a>>,
    missing: Vec<String>,
}

pub struct Grant<'a> {
    pub rule: &'a Value,
    binding: &'a Value,
    subject: &'a Value,
}

impl<'a> Grants<'a> {
    /// What holds in a namespace or, if that is empty, at the cluster scope.
    pub fn of(store: &'a Store, user: &UserInfo, namespace: &str) -> Self {
        let mut grants = Self { grants: Vec::new(), missing: Vec::new() };
        grants.add_all(store, user, "clusterrolebindings", "");
        if !namespace.is_empty() {
            grants.add_all(store, user, "rolebindings", namespace);
        }
        grants
    }

    /// What holds in any namespace.
    pub(super) fn everywhere(store: &'a Store, user: &UserInfo) -> Self {
        let mut grants = Self::of(store, user, "");
        grants.add_all(store, user, "rolebindings", "");
        grants
    }

    /// The complaint about roles that are bound but don't exist. Empty if there are none.
    pub fn missing_roles(&self) -> String {
        if self.missing.is_empty() { String::new() } else { go::aggregate(&self.missing) }
    }

    fn add_all(&mut self, store: &'a Store, user: &UserInfo, bindings: &str, namespace: &str) {
        for binding in store.list(GROUP, bindings, namespace) {
            self.add(store, user, binding);
        }
    }

    fn add(&mut self, store: &'a Store, user: &UserInfo, binding: &'a Value) {
        let names_user = |subject: &&Value| match (subject["kind"].text(), subject["name"].text()) {
            ("User", name) => name == user.name,
            ("Group", name) => user.is_in(name),
            ("ServiceAccount", name) => {
                user.service_account() == Some((namespace_of(subject, binding), name))
            }
            _ => false,
        };
        let Some(subject) = binding["subjects"].items().iter().find(names_user) else { return };
        match role_of(store, binding) {
            Some(role) => {
                self.grants.extend(role["rules"].items().iter().map(|rule| Grant { rule, binding, subject }))
            }
            None => {
                let kind = GroupResource::new(GROUP, &binding["roleRef"]["kind"].text().to_ascii_lowercase());
                self.missing.push(Status::not_found(&kind, binding["roleRef"]["name"].text()).message);
            }
        }
    }
}

/// The resource and the namespace of the role that a binding names.
pub(super) fn role_location(binding: &Value) -> (&'static str, &str) {
    if binding["roleRef"]["kind"] == "Role" { ("roles", binding.namespace()) } else { ("clusterroles", "") }
}

pub(super) fn role_of<'a>(store: &'a Store, binding: &Value) -> Option<&'a Value> {
    let (resource, namespace) = role_location(binding);
    store.find(GROUP, resource, namespace, binding["roleRef"]["name"].text()).map(AsRef::as_ref)
}

fn namespace_of<'a>(subject: &'a Value, binding: &'a Value) -> &'a str {
    subject["namespace"].as_str().unwrap_or(binding.namespace())
}

impl Grant<'_> {
    pub(super) fn for_trace(&self) -> api::trace::Grant {
        api::trace::Grant { rule: super::rule::describe(self.rule), source: self.source() }
    }

    /// `RoleBinding "dev/default" of Role "reader" to User "ada"`.
    pub fn source(&self) -> String {
        let Self { binding, subject, .. } = self;
        let named = |kind: &Value, name: &str, namespace: &str| {
            let separator = if namespace.is_empty() { "" } else { "/" };
            format!("{} {}", kind.text(), quote(&[name, separator, namespace].concat()))
        };
        let home = if subject["kind"] == "ServiceAccount" { namespace_of(subject, binding) } else { "" };
        format!(
            "{} of {} to {}",
            named(&binding["kind"], binding.name(), binding.namespace()),
            named(&binding["roleRef"]["kind"], binding["roleRef"]["name"].text(), ""),
            named(&subject["kind"], subject["name"].text(), home),
        )
    }
}
