//! Who may do what to one resource and its subresources.

use std::collections::BTreeSet;

use crd_playground_messages::inspect::{Block, Cell, Table, Tone};
use serde_json::Value;

use super::bench::PRISTINE;
use super::say::{self, Search};
use crate::api::{Meta, UserInfo, qualified};
use crate::cluster::Cluster;
use crate::kinds::ResourceRef;
use crate::rbac::{self, Action, Grants};
use crate::store::Store;
use crate::text::json::ValueExt;

const ALL_NAMESPACES: &str = "all namespaces";
const VERBS: [&str; 8] = ["get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"];
const MOST_SUBJECTS: usize = 30;

/// One version of each resource, the custom ones first.
pub fn resources(cluster: &Cluster) -> Vec<ResourceRef> {
    let served = |custom| {
        cluster
            .registry()
            .served()
            .filter(move |it| it.conventions.custom == custom && !it.conventions.review)
    };
    let mut resources: Vec<_> = served(true).chain(served(false)).collect();
    resources.dedup_by_key(|resource| resource.group_resource());
    resources
}

pub fn name_of(resource: &ResourceRef) -> String {
    qualified(&resource.plural, &resource.group)
}

pub fn namespaces(cluster: &Cluster) -> Vec<String> {
    let others = cluster
        .store()
        .list("", "namespaces", "")
        .map(|namespace| namespace.name())
        .filter(|name| *name != "default");
    ["default", ALL_NAMESPACES].into_iter().chain(others).map(String::from).collect()
}

pub fn matrix(
    cluster: &Cluster,
    resource: &str,
    namespace: &str,
    search: &str,
    acting: Option<&str>,
) -> Vec<Block> {
    let resources = resources(cluster);
    let Some(resource) = resources.iter().find(|known| name_of(known) == resource).or(resources.first())
    else {
        return Vec::new();
    };
    let namespace = match namespace {
        _ if namespace == ALL_NAMESPACES || !resource.is_namespaced() => "",
        _ if cluster.store().find("", "namespaces", "", namespace).is_some() => namespace,
        _ => "default",
    };
    let mut subjects = subjects(cluster.store(), &Search::new(search), acting.unwrap_or(UserInfo::ADMIN));
    let more = subjects.split_off(subjects.len().min(MOST_SUBJECTS)).len();

    let mut blocks = Vec::new();
    let versions = cluster.registry().versions(&resource.group_resource());
    for subresource in ["", "status", "scale", "finalize", "log"] {
        let has = |verb: &&str| match subresource {
            "" => resource.verbs().contains(verb),
            _ => versions.iter().any(|version| version.subresource_verbs(subresource).contains(verb)),
        };
        let verbs: Vec<&str> = VERBS.into_iter().filter(has).collect();
        let target = Action {
            group: &resource.group,
            resource: &resource.plural,
            subresource,
            namespace,
            ..Action::default()
        };
        let row = |(label, user): &(String, UserInfo)| {
            let cells = verbs.iter().map(|verb| decide(cluster.store(), user, &Action { verb, ..target }));
            [say::cell(label)].into_iter().chain(cells).collect()
        };
        if !verbs.is_empty() {
            let title = target.full_resource();
            let columns = [title.as_str()].iter().chain(&verbs).map(|name| String::from(*name)).collect();
            blocks.push(Block::Table(Table { title, columns, rows: subjects.iter().map(row).collect() }));
        }
    }
    if !resource.is_namespaced() {
        blocks.insert(
            0,
            say::text(&format!(
                "`{}` are in no namespace, so only ClusterRoleBindings count.",
                resource.plural
            )),
        );
    }
    if more > 0 {
        blocks.push(say::text(&format!("A search reaches {}.", say::count(more, "more subject"))));
    }
    blocks.push(say::text("Choose a cell to see the rule that allows it, or what is missing."));
    blocks
}

/// The acting user, then those whom bindings name. The built-in bindings count only in a search.
fn subjects(store: &Store, search: &Search, acting: &str) -> Vec<(String, UserInfo)> {
    let mut named = BTreeSet::new();
    let bindings = store
        .iter()
        .filter(|(key, _)| key.is(rbac::GROUP, "rolebindings") || key.is(rbac::GROUP, "clusterrolebindings"));
    for (_, binding) in bindings.filter(|(key, _)| !search.is_empty() || PRISTINE.store().get(key).is_none())
    {
        named.extend(binding["subjects"].items().iter().map(|subject| label(subject, binding)));
    }
    named.remove(acting);
    let others =
        named.into_iter().filter(|label| search.finds(&[label])).map(|label| (user_of(&label), label));
    let own = if acting == UserInfo::ADMIN { UserInfo::admin() } else { user_of(acting) };
    [(own, format!("{acting} (acting)"))]
        .into_iter()
        .chain(others)
        .map(|(user, label)| (label, user))
        .collect()
}

const GROUP_LABEL: &str = "the group ";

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

fn decide(store: &Store, user: &UserInfo, action: &Action) -> Cell {
    let decision = rbac::authorize(store, user, action);
    let answer =
        |text: &str, tone, why: &str| Cell { text: text.into(), tone, why: vec![say::remark(tone, why)] };
    if decision.allowed {
        return answer("yes", Tone::Good, &decision.explanation);
    }
    // A create has no name yet when it is authorized, and a collection has none.
    let can_be_named = !matches!(action.verb, "create" | "deletecollection");
    let grants = Grants::of(store, user, action.namespace).grants;
    let mut names =
        grants.iter().filter(|_| can_be_named).flat_map(|grant| grant.rule["resourceNames"].texts());
    match names.find_map(|name| {
        Some(rbac::authorize(store, user, &Action { name, ..*action })).filter(|named| named.allowed)
    }) {
        Some(named) => answer(
            "some",
            Tone::Warning,
            &format!("Only for the objects that a rule names. {}", named.explanation),
        ),
        None => answer("no", Tone::Plain, &decision.explanation),
    }
}
