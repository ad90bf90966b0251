//! Who may do what to one resource and its subresources.

use messages::inspect::{Block, Cell, Table, Tone};
use serde_json::Value;

use super::bench::pristine;
use super::blocks::{self, AddBlocks, Blocks};
use super::window::Search;
use crate::{requests, wording};
use api::{Meta, UserInfo, qualified};
use cluster::Cluster;
use cluster::kinds::ResourceRef;
use cluster::rbac::{self, Action, Grants};
use cluster::store::Store;
use std::collections::BTreeMap;
use text::json::ValueExt;
use words::say;

const VERBS: [&str; 8] = ["get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"];
const MOST_SUBJECTS: usize = 30;

/// Whom a binding names. A service account is a user.
enum Subject {
    User(String),
    Group(String),
}

/// One version of each resource, the custom ones first.
pub fn resources(cluster: &Cluster) -> Vec<ResourceRef> {
    let (mut custom, mut built_in) = (Vec::<ResourceRef>::new(), Vec::new());
    for resource in cluster.registry().served() {
        let list = if resource.conventions.custom { &mut custom } else { &mut built_in };
        if !resource.conventions.review && !list.last().is_some_and(|last| last.is_same_definition(&resource))
        {
            list.push(resource);
        }
    }
    custom.append(&mut built_in);
    custom
}

pub fn name_of(resource: &ResourceRef) -> String {
    qualified(&resource.plural, &resource.group)
}

pub fn namespaces(cluster: &Cluster) -> Vec<String> {
    let mut names = vec![String::from("default"), say!("access-all-namespaces")];
    for namespace in cluster.store().list("", "namespaces", "") {
        if namespace.name() != "default" {
            names.push(namespace.name().into());
        }
    }
    names
}

/// The users and service accounts that the added bindings name.
pub fn users(cluster: &Cluster) -> Vec<String> {
    let mut users = Vec::new();
    for subject in subjects(cluster, &Search::new("")) {
        if let Subject::User(name) = subject {
            users.push(name);
        }
    }
    users
}

pub fn matrix(
    out: &mut Blocks,
    cluster: &Cluster,
    resource: &str,
    namespace: &str,
    search: &str,
    acting: Option<&str>,
) {
    let (store, resources) = (cluster.store(), resources(cluster));
    let Some(resource) = resources.iter().find(|known| name_of(known) == resource).or(resources.first())
    else {
        return;
    };
    let namespace = match namespace {
        _ if namespace == say!("access-all-namespaces") || !resource.is_namespaced() => "",
        _ if store.find("", "namespaces", "", namespace).is_some() => namespace,
        _ => "default",
    };
    let acting = acting.unwrap_or(UserInfo::ADMIN);
    let mut others = subjects(cluster, &Search::new(search));
    others.retain(|subject| !matches!(subject, Subject::User(name) if name == acting));
    let more = others.len().saturating_sub(MOST_SUBJECTS - 1);
    others.truncate(MOST_SUBJECTS - 1);

    if !resource.is_namespaced() {
        out.text(&say!("access-cluster-scoped", resource = resource.plural));
    }
    let versions = cluster.registry().versions(&resource.group_resource());
    for subresource in ["", "status", "scale", "finalize", "log"] {
        let mut verbs = VERBS.to_vec();
        verbs.retain(|verb| match subresource {
            "" => resource.verbs().contains(verb),
            _ => versions.iter().any(|version| version.subresource_verbs(subresource).contains(verb)),
        });
        if verbs.is_empty() {
            continue;
        }
        let (group, resource) = (&resource.group, &resource.plural);
        let target = Action { group, resource, subresource, namespace, ..Action::default() };
        let mut table =
            Table { title: target.full_resource(), columns: vec![target.full_resource()], rows: Vec::new() };
        for &verb in verbs.iter() {
            table.columns.push(verb.into());
        }
        let mut add_row = |label: &str, user: &UserInfo| {
            let row = table.rows.push_mut(Vec::new());
            blocks::cell(row, label);
            for verb in &verbs {
                decide(row, store, user, &Action { verb, ..target });
            }
        };
        let own =
            if acting == UserInfo::ADMIN { UserInfo::admin() } else { Subject::User(acting.into()).user() };
        add_row(&say!("access-acting", acting), &own);
        for subject in &others {
            add_row(&subject.label(), &subject.user());
        }
        out.push(Block::Table(table));
    }
    if more > 0 {
        out.text(&say!("access-more-subjects", count = more));
    }
    out.text(&say!("access-choose"));
}

/// Those whom bindings name, in order. The built-in bindings count only in a search.
fn subjects(cluster: &Cluster, search: &Search) -> Vec<Subject> {
    let stock = pristine(cluster.release()).store();
    let mut found = BTreeMap::new();
    for (key, binding) in cluster.store().iter() {
        let is_binding = key.is(rbac::GROUP, "rolebindings") || key.is(rbac::GROUP, "clusterrolebindings");
        if is_binding && (!search.is_empty() || stock.get(key).is_none()) {
            for subject in binding["subjects"].items() {
                let subject = Subject::read(subject, binding);
                found.insert(subject.label(), subject);
            }
        }
    }
    found.retain(|label, _| search.finds(&[label]));
    found.into_values().collect()
}

impl Subject {
    fn read(subject: &Value, binding: &Value) -> Self {
        let name = subject["name"].text();
        let namespace = subject["namespace"].as_str().unwrap_or(binding.namespace());
        match subject["kind"].text() {
            "Group" => Self::Group(name.into()),
            "ServiceAccount" => Self::User(UserInfo::service_account_name(namespace, name)),
            _ => Self::User(name.into()),
        }
    }

    fn label(&self) -> String {
        match self {
            Self::User(name) => name.clone(),
            Self::Group(name) => say!("access-group", name),
        }
    }

    /// For a group, a member who is in no other.
    fn user(&self) -> UserInfo {
        let groups = match self {
            Self::User(_) => Vec::new(),
            Self::Group(name) => vec![name.clone()],
        };
        let mut user = UserInfo { name: self.label(), groups, ..UserInfo::default() };
        user.add_implied_groups();
        user
    }
}

fn decide(row: &mut Vec<Cell>, store: &Store, user: &UserInfo, action: &Action) {
    let mut answer = |text: &str, tone, why: &str| {
        let cell = blocks::cell(row, text);
        cell.tone = tone;
        cell.why.finding(tone, why);
    };
    let decision = rbac::authorize(store, user, action);
    if decision.allowed {
        return answer(&say!("access-yes"), Tone::Good, &requests::describe_access(&decision.access));
    }
    // A create has no name yet when it is authorized, and a collection has none.
    if !matches!(action.verb, "create" | "deletecollection") {
        for grant in &Grants::of(store, user, action.namespace).grants {
            for name in grant.rule["resourceNames"].texts() {
                let named = rbac::authorize(store, user, &Action { name, ..*action });
                if named.allowed {
                    let why = wording::sentences(
                        &say!("access-named-only"),
                        &requests::describe_access(&named.access),
                    );
                    return answer(&say!("access-some"), Tone::Warning, &why);
                }
            }
        }
    }
    answer(&say!("access-no"), Tone::Plain, &requests::describe_access(&decision.access));
}
