//! Roles, bindings and service accounts, as objects. Decisions are made in `crate::rbac`.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/rbac/validation`.

use serde_json::Value;

use super::Kind;
use super::check::At;
use super::columns::{AGE, Column, NAME};
use crate::kinds::fields::items_mut;
use crate::kinds::{Conventions, Scope, Write, types};
use crate::rbac::GROUP;
use api::names;
use text::json::{ValueExt, object};

pub static SERVICE_ACCOUNT: Kind = Kind {
    kind: "ServiceAccount",
    plural: "serviceaccounts",
    short_names: &["sa"],
    conventions: Kind::RETURNING_DELETED,
    prepare: |account, _| {
        for secret in items_mut(account, "secrets") {
            *secret = object([("name", secret["name"].clone())]);
        }
    },
    revise: |kind, release| {
        if release.hides_secrets_of_service_accounts() {
            kind.columns = &[NAME, AGE];
        }
    },
    columns: &[
        NAME,
        Column::computed("Secrets", |account, _| account["secrets"].items().len().into()).of_type("integer"),
        AGE,
    ],
    ..Kind::PLAIN
};

pub static ROLE: Kind = Kind {
    api_version: "rbac.authorization.k8s.io/v1",
    kind: "Role",
    plural: "roles",
    types: &types::RBAC,
    conventions: Conventions { create_on_update: true, ..Kind::USUAL },
    name: names::path_segment,
    validate: validate_role,
    columns: &[NAME, Column::text("Created At", "metadata.creationTimestamp").of_type("date")],
    ..Kind::PLAIN
};

pub static CLUSTER_ROLE: Kind =
    Kind { kind: "ClusterRole", plural: "clusterroles", scope: Scope::Cluster, ..ROLE };

pub static ROLE_BINDING: Kind = Kind {
    kind: "RoleBinding",
    plural: "rolebindings",
    default: |binding| {
        for subject in items_mut(binding, "subjects") {
            if subject["apiGroup"].is_null() && matches!(subject["kind"].text(), "User" | "Group") {
                subject.set("apiGroup", GROUP);
            }
        }
    },
    validate: validate_binding,
    columns: &[
        NAME,
        Column::computed("Role", |binding, _| {
            [binding["roleRef"]["kind"].text(), binding["roleRef"]["name"].text()].join("/").into()
        }),
        AGE,
        Column::computed("Users", |binding, _| subjects(binding, "User")).wide(),
        Column::computed("Groups", |binding, _| subjects(binding, "Group")).wide(),
        Column::computed("ServiceAccounts", |binding, _| subjects(binding, "ServiceAccount")).wide(),
    ],
    ..ROLE
};

pub static CLUSTER_ROLE_BINDING: Kind =
    Kind { kind: "ClusterRoleBinding", plural: "clusterrolebindings", scope: Scope::Cluster, ..ROLE_BINDING };

fn validate_role(role: &At, write: &Write) {
    for rule in role.at("rules").items() {
        rule.at("verbs").required_by_marker("verbs must contain at least one value");
        let urls = rule.at("nonResourceURLs");
        if !urls.is_set() {
            rule.at("apiGroups").required("resource rules must supply at least one api group");
            rule.at("resources").required("resource rules must supply at least one resource");
            continue;
        }
        if write.resource.is_namespaced() {
            urls.invalid("namespaced rules cannot apply to non-resource URLs");
        }
        if ["apiGroups", "resources", "resourceNames"].iter().any(|field| rule.at(field).is_set()) {
            urls.invalid("rules cannot apply to both regular resources and non-resource URLs");
        }
    }
    if role.at("aggregationRule").is_set() {
        let selectors = role.at("aggregationRule.clusterRoleSelectors");
        selectors.required("at least one clusterRoleSelector required if aggregationRule is non-nil");
        for selector in selectors.items() {
            if !selector.passes(&|| selector.label_selector()) {
                selector.invalid_selector("invalid label selector");
            }
        }
    }
}

fn validate_binding(binding: &At, write: &Write) {
    let namespaced = write.resource.is_namespaced();
    let role = binding.at("roleRef");
    role.at("apiGroup").one_of(&[GROUP]);
    role.at("kind").one_of(if namespaced { &["Role", "ClusterRole"] } else { &["ClusterRole"] });
    role.at("name").requires_name(names::path_segment);
    for subject in binding.at("subjects").items() {
        subject.require(&["name"]);
        match subject.at("kind").text() {
            "ServiceAccount" => {
                subject.at("name").is_named_if_set(names::dns1123_subdomain);
                subject.at("apiGroup").one_of(&[""]);
                if !namespaced {
                    subject.require(&["namespace"]);
                }
            }
            "User" | "Group" => subject.at("apiGroup").one_of(&[GROUP]),
            _ => subject.at("kind").one_of(&["ServiceAccount", "User", "Group"]),
        }
    }
    if write.old.is_some_and(|old| old["roleRef"] != *role.value) {
        let detail = if write.release.validates_declaratively() {
            "field is immutable"
        } else {
            "cannot change roleRef"
        };
        role.invalid_struct(types::RBAC.get("RoleRef"), detail);
    }
}

fn subjects(binding: &Value, kind: &str) -> Value {
    let name = |subject: &Value| match kind {
        "ServiceAccount" => [subject["namespace"].text(), subject["name"].text()].join("/"),
        _ => subject["name"].text().into(),
    };
    let of_kind = binding["subjects"].items().iter().filter(|subject| subject["kind"] == kind);
    of_kind.map(name).collect::<Vec<_>>().join(", ").into()
}
