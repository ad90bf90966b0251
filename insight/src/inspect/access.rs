//! Who may do what to one resource and its subresources.

use messages::inspect::{Block, Cell, Table, Tone};
use serde_json::Value;

use super::bench::PRISTINE;
use super::blocks::{self, AddBlocks, Blocks};
use super::window::Search;
use crate::{requests, wording};
use api::{Meta, UserInfo, qualified};
use cluster::Cluster;
use cluster::kinds::ResourceRef;
use cluster::rbac::{self, Action, Grants};
use cluster::store::Store;
use std::collections::BTreeSet;
use text::json::ValueExt;

const ALL_NAMESPACES: &str = "all namespaces";
const VERBS: [&str; 8] = ["get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"];
const MOST_SUBJECTS: usize = 30;
const GROUP_LABEL: &str = "the group ";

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
    let mut names = vec![String::from("default"), ALL_NAMESPACES.into()];
    for namespace in cluster.store().list("", "namespaces", "") {
        if namespace.name() != "default" {
            names.push(namespace.name().into());
        }
    }
    names
}

/// The users and service accounts that the added bindings name.
pub fn users(cluster: &Cluster) -> Vec<String> {
    let mut users = subjects(cluster.store(), &Search::new(""));
    users.retain(|label| !label.starts_with(GROUP_LABEL));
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
        _ if namespace == ALL_NAMESPACES || !resource.is_namespaced() => "",
        _ if store.find("", "namespaces", "", namespace).is_some() => namespace,
        _ => "default",
    };
    let acting = acting.unwrap_or(UserInfo::ADMIN);
    let mut others = subjects(store, &Search::new(search));
    others.retain(|label| label != acting);
    let more = others.len().saturating_sub(MOST_SUBJECTS - 1);
    others.truncate(MOST_SUBJECTS - 1);

    if !resource.is_namespaced() {
        out.text(&format!("`{}` are in no namespace, so only ClusterRoleBindings count.", resource.plural));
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
            verbs.iter().for_each(|verb| decide(row, store, user, &Action { verb, ..target }));
        };
        let own = if acting == UserInfo::ADMIN { UserInfo::admin() } else { user_of(acting) };
        add_row(&format!("{acting} (acting)"), &own);
        for label in others.iter() {
            add_row(label, &user_of(label));
        }
        out.push(Block::Table(table));
    }
    if more > 0 {
        out.text(&format!("A search reaches {}.", wording::count(more, "more subject")));
    }
    out.text("Choose a cell to see the rule that allows it, or what is missing.");
}

/// Those whom bindings name, in order. The built-in bindings count only in a search.
fn subjects(store: &Store, search: &Search) -> Vec<String> {
    let mut named = BTreeSet::default();
    for (key, binding) in store.iter() {
        let is_binding = key.is(rbac::GROUP, "rolebindings") || key.is(rbac::GROUP, "clusterrolebindings");
        if is_binding && (!search.is_empty() || PRISTINE.store().get(key).is_none()) {
            named.extend(binding["subjects"].items().iter().map(|subject| label(subject, binding)));
        }
    }
    let mut found = Vec::from_iter(named);
    found.retain(|label| search.finds(&[label]));
    found
}

fn label(subject: &Value, binding: &Value) -> String {
    let name = subject["name"].text();
    match subject["kind"].text() {
        "Group" => [GROUP_LABEL, name].concat(),
        "ServiceAccount" => {
            UserInfo::service_account_name(subject["namespace"].as_str().unwrap_or(binding.namespace()), name)
        }
        _ => name.into(),
    }
}

fn user_of(label: &str) -> UserInfo {
    let groups = Vec::from_iter(label.strip_prefix(GROUP_LABEL).map(String::from));
    let mut user = UserInfo { name: label.into(), groups, ..UserInfo::default() };
    user.add_implied_groups();
    user
}

fn decide(row: &mut Vec<Cell>, store: &Store, user: &UserInfo, action: &Action) {
    let mut answer = |text: &str, tone, why: &str| {
        let cell = blocks::cell(row, text);
        cell.tone = tone;
        cell.why.finding(tone, why);
    };
    let decision = rbac::authorize(store, user, action);
    if decision.allowed {
        return answer("yes", Tone::Good, &requests::describe_access(&decision.access));
    }
    // A create has no name yet when it is authorized, and a collection has none.
    if !matches!(action.verb, "create" | "deletecollection") {
        for grant in &Grants::of(store, user, action.namespace).grants {
            for name in grant.rule["resourceNames"].texts() {
                let named = rbac::authorize(store, user, &Action { name, ..*action });
                if named.allowed {
                    let why = format!(
                        "Only for the objects that a rule names. {}",
                        requests::describe_access(&named.access)
                    );
                    return answer("some", Tone::Warning, &why);
                }
            }
        }
    }
    answer("no", Tone::Plain, &requests::describe_access(&decision.access));
}
