//! Roles, bindings and service accounts, as objects. Decisions are made in `crate::rbac`.

use serde_json::Value;

use super::check::At;
use super::{CORE, Kind};
use crate::kinds::fields::items_mut;
use crate::kinds::{Conventions, Scope, Write};
use crate::rbac::GROUP;
use api::{BadValue, ErrorType, Meta, names};
use text::json::{self, ValueExt, object};
use text::time::Time;

pub static SERVICE_ACCOUNT: Kind = Kind {
    kind: "ServiceAccount",
    plural: "serviceaccounts",
    short_names: &["sa"],
    types: &CORE,
    conventions: Conventions { returns_deleted_object: true, ..Kind::USUAL },
    prepare: |account, _| {
        items_mut(account, "secrets")
            .iter_mut()
            .for_each(|secret| *secret = object([("name", secret["name"].clone())]));
    },
    columns: "Name, Secrets:integer, Age",
    cells: |account, _| vec![account["secrets"].items().len().into()],
    ..Kind::PLAIN
};

pub static ROLE: Kind = Kind {
    api_version: "rbac.authorization.k8s.io/v1",
    kind: "Role",
    plural: "roles",
    types: &CORE,
    conventions: Conventions { create_on_update: true, ..Kind::USUAL },
    name: names::path_segment,
    // Storage forgets the difference between an empty list and none.
    prepare: |role, _| _ = role["rules"].items().is_empty().then(|| role.remove("rules")),
    validate: validate_role,
    columns: "Name, Created At:date",
    cells: |role, _| vec![role.meta("creationTimestamp").clone()],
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
    prepare: Kind::PLAIN.prepare,
    validate: validate_binding,
    columns: "Name, Role, Age, +Users, +Groups, +ServiceAccounts",
    cells: binding_cells,
    ..ROLE
};

pub static CLUSTER_ROLE_BINDING: Kind =
    Kind { kind: "ClusterRoleBinding", plural: "clusterrolebindings", scope: Scope::Cluster, ..ROLE_BINDING };

fn validate_role(role: &At, write: &Write) {
    for rule in role.at("rules").items() {
        rule.at("verbs").required("verbs must contain at least one value");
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
        selectors.items().for_each(|selector| selector.label_selector());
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
        let [group, kind, name] =
            ["apiGroup", "kind", "name"].map(|field| json::to_string(&role.value[field]));
        let shown = BadValue::Verbatim(format!(r#"{{"APIGroup":{group},"Kind":{kind},"Name":{name}}}"#));
        role.error(ErrorType::Invalid, shown, "cannot change roleRef");
    }
}

fn binding_cells(binding: &Value, _: Time) -> Vec<Value> {
    let subjects = |kind: &str| {
        let name = |subject: &Value| match kind {
            "ServiceAccount" => [subject["namespace"].text(), subject["name"].text()].join("/"),
            _ => subject["name"].text().into(),
        };
        let of_kind = binding["subjects"].items().iter().filter(|subject| subject["kind"] == kind);
        of_kind.map(name).collect::<Vec<_>>().join(", ").into()
    };
    let role = [binding["roleRef"]["kind"].text(), binding["roleRef"]["name"].text()].join("/");
    vec![role.into(), subjects("User"), subjects("Group"), subjects("ServiceAccount")]
}
