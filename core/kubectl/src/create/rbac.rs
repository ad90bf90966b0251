//! `kubectl create role`, `clusterrole` and their bindings.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/create`, `CreateRoleOptions.RunCreateRole`.

use serde_json::{Value, json};

use super::{FLAGS, draft, submit};
use crate::discovery::no_such_type;
use crate::error::{Error, Result};
use crate::flags::Flag;
use crate::verb::{Run, Verb};
use crate::words::{distinct, set_list};
use crate::{Kubectl, printers};
use cluster::kinds::fields::push;
use cluster::rbac::{GROUP, reference};
use std::collections::BTreeMap;
use text::json::{self, ValueExt};

const RULE_VERB: &Flag = &Flag::list("verb", "What the rule allows, as in get,list,watch");
const RESOURCE: &Flag = &Flag::list("resource", "What it applies to, as in resource[.group][/subresource]");
const RESOURCE_NAME: &Flag = &Flag::array("resource-name", "Only the object of this name");
const GRANTED_CLUSTER_ROLE: &Flag = &Flag::string("clusterrole", "The cluster role to grant");
const GRANTEE_USER: &Flag = &Flag::array("user", "A user to grant it to").namesake();
const GRANTEE_GROUP: &Flag = &Flag::array("group", "A group to grant it to");
const GRANTEE_ACCOUNT: &Flag =
    &Flag::array("serviceaccount", "A service account to grant it to, as namespace:name");
const NON_RESOURCE_URL: &Flag = &Flag::list("non-resource-url", "A path that the rule applies to");
const AGGREGATION_RULE: &Flag =
    &Flag::list("aggregation-rule", "Take the rules of the cluster roles with these labels, as key=value");
const GRANTED_ROLE: &Flag = &Flag::string("role", "The role to grant");

const RULE: &[&Flag] = &[RULE_VERB, RESOURCE, RESOURCE_NAME];

const SUBJECTS: &[&Flag] = &[GRANTED_CLUSTER_ROLE, GRANTEE_USER, GRANTEE_GROUP, GRANTEE_ACCOUNT];

const RESOURCE_VERBS: &[&str] = &[
    "*",
    "get",
    "delete",
    "list",
    "create",
    "update",
    "patch",
    "watch",
    "proxy",
    "deletecollection",
    "use",
    "bind",
    "escalate",
    "impersonate",
];
const URL_VERBS: &[&str] = &["*", "get", "post", "put", "delete", "patch", "head", "options"];

pub const ROLE: Verb = Verb {
    name: "role",
    summary: "Create a role",
    usage: "NAME --verb=VERB --resource=RESOURCE [flags]",

    flag_groups: &[RULE, FLAGS, printers::FLAGS],
    run: Run::Now(role),
    ..Verb::LEAF
};

pub const CLUSTER_ROLE: Verb = Verb {
    name: "clusterrole",
    summary: "Create a cluster role",
    flags: &[NON_RESOURCE_URL, AGGREGATION_RULE],
    flag_groups: &[RULE, FLAGS, printers::FLAGS],
    run: Run::Now(cluster_role),
    ..ROLE
};

pub const ROLE_BINDING: Verb = Verb {
    name: "rolebinding",
    summary: "Grant a role or cluster role in one namespace",
    usage: "NAME (--role=NAME | --clusterrole=NAME) [--user=NAME] [--group=NAME] [--serviceaccount=NAMESPACE:NAME] [flags]",
    flags: &[GRANTED_ROLE],
    flag_groups: &[SUBJECTS, FLAGS, printers::FLAGS],
    run: Run::Now(|k| binding(k, "RoleBinding")),
    ..Verb::LEAF
};

pub const CLUSTER_ROLE_BINDING: Verb = Verb {
    name: "clusterrolebinding",
    summary: "Grant a cluster role everywhere",
    usage: "NAME --clusterrole=NAME [--user=NAME] [--group=NAME] [--serviceaccount=NAMESPACE:NAME] [flags]",

    flag_groups: &[SUBJECTS, FLAGS, printers::FLAGS],
    run: Run::Now(|k| {
        k.flags.require(&[GRANTED_CLUSTER_ROLE]).and_then(|()| binding(k, "ClusterRoleBinding"))
    }),
    ..Verb::LEAF
};

fn role(k: &Kubectl) -> Result<()> {
    let mut role = rbac_draft(k, "Role")?;
    let verbs = verbs(k)?;
    warn_of_odd_verbs(k, &verbs);
    if k.flags.list(RESOURCE).is_empty() {
        bail!("at least one resource must be specified");
    }
    role.set("rules", resource_rules(k, &verbs)?);
    submit(k, role, "")
}

fn cluster_role(k: &Kubectl) -> Result<()> {
    let mut role = rbac_draft(k, "ClusterRole")?;
    if k.flags.given(AGGREGATION_RULE) {
        let has_rule =
            [RULE_VERB, RESOURCE, RESOURCE_NAME, NON_RESOURCE_URL].iter().any(|flag| k.flags.given(flag));
        if has_rule {
            bail!(
                "aggregation rule must be specified without nonResourceURLs, verbs, resources or resourceNames"
            );
        }
        let mut selector = Value::Null;
        for label in k.flags.list(AGGREGATION_RULE) {
            let (key, value) = label.split_once('=').ok_or("malformed pair, expect string=string")?;
            selector.slot("matchLabels").set(key.trim(), value.trim());
        }
        role.slot("aggregationRule").set("clusterRoleSelectors", vec![selector]);
        role.set("rules", Value::Null);
        return submit(k, role, "");
    }
    let verbs = verbs(k)?;
    let urls = distinct(k.flags.list(NON_RESOURCE_URL).to_vec());
    let has_resources = !k.flags.list(RESOURCE).is_empty();
    if !has_resources && urls.is_empty() {
        bail!("one of resource or nonResourceURL must be specified");
    }
    if has_resources {
        warn_of_odd_verbs(k, &verbs);
    }
    let mut rules = resource_rules(k, &verbs)?;
    if !urls.is_empty() {
        check_urls(&verbs, &urls)?;
        rules.push(json::object([("nonResourceURLs", urls[..].into()), ("verbs", verbs[..].into())]));
    }
    role.set("rules", rules);
    submit(k, role, "")
}

fn binding(k: &Kubectl, kind: &str) -> Result<()> {
    let mut binding = rbac_draft(k, kind)?;
    let role = match (k.flags.string(GRANTED_ROLE), k.flags.string(GRANTED_CLUSTER_ROLE)) {
        ("", name) if !name.is_empty() => reference("ClusterRole", name),
        (name, "") if !name.is_empty() => reference("Role", name),
        _ => bail!("exactly one of clusterrole or role must be specified"),
    };
    binding.set("roleRef", role);
    for (flag, kind) in [(GRANTEE_USER, "User"), (GRANTEE_GROUP, "Group")] {
        for name in k.flags.list(flag) {
            push(&mut binding, "subjects", reference(kind, name));
        }
    }
    for account in k.flags.list(GRANTEE_ACCOUNT) {
        let parts = account
            .split_once(':')
            .filter(|(namespace, name)| !namespace.is_empty() && !name.is_empty() && !name.contains(':'));
        let (namespace, name) = parts.ok_or("serviceaccount must be <namespace>:<name>")?;
        let subject = json::object([
            ("kind", "ServiceAccount".into()),
            ("name", name.into()),
            ("namespace", namespace.into()),
        ]);
        push(&mut binding, "subjects", subject);
    }
    submit(k, binding, &format!("{}:", kind.to_lowercase()))
}

fn rbac_draft(k: &Kubectl, kind: &str) -> Result<Value> {
    draft(k, json!({ "apiVersion": format!("{GROUP}/v1"), "kind": kind }))
}

fn verbs(k: &Kubectl) -> Result<Vec<String>> {
    match k.flags.list(RULE_VERB) {
        [] => Err("at least one verb must be specified".into()),
        verbs if verbs.iter().any(|verb| verb == "*") => Ok(vec!["*".into()]),
        verbs => Ok(distinct(verbs.to_vec())),
    }
}

fn warn_of_odd_verbs(k: &Kubectl, verbs: &[String]) {
    for verb in verbs.iter().filter(|verb| !RESOURCE_VERBS.contains(&verb.as_str())) {
        k.err(&format!("Warning: '{verb}' is not a standard resource verb\n"));
    }
}

/// One rule for each API group.
fn resource_rules(k: &Kubectl, verbs: &[String]) -> Result<Vec<Value>> {
    let mut words = k.flags.list(RESOURCE);
    if let Some(wildcard) = words.iter().find(|word| *word == "*") {
        words = std::slice::from_ref(wildcard);
    }
    // kubectl looks each up twice, to validate it and to use it, and so warns twice of a short name's namesakes.
    for word in words {
        group_and_resource(k, word, verbs)?;
    }
    let mut by_group: BTreeMap<String, Vec<String>> = BTreeMap::default();
    for word in words {
        let (group, resource) = group_and_resource(k, word, verbs)?;
        by_group.entry(group).or_default().push(resource);
    }
    let mut rules = Vec::new();
    for (group, resources) in by_group.iter() {
        let mut rule = json::object([("verbs", verbs.into())]);
        set_list(&mut rule, "apiGroups", std::slice::from_ref(group));
        set_list(&mut rule, "resources", &distinct(resources.clone()));
        set_list(&mut rule, "resourceNames", &distinct(k.flags.list(RESOURCE_NAME).to_vec()));
        rules.push(rule);
    }
    Ok(rules)
}

fn group_and_resource(k: &Kubectl, word: &str, verbs: &[String]) -> Result<(String, String)> {
    let (qualified, subresource) = word.split_at(word.find('/').unwrap_or(word.len()));
    let (name, group) = qualified.split_once('.').unwrap_or((qualified, ""));
    if name.is_empty() {
        bail!("resource must be specified if apiGroup/subresource specified");
    }
    let served = k.resource_named(name, group)?;
    let (name, group) = served.as_ref().map_or((name, group), |resource| (&resource.plural, &resource.group));
    let mut is_known = served.is_some() || name == "*";
    for verb in verbs.iter().filter(|_| name != "*") {
        let targets: &[(&str, &str)] = match verb.as_str() {
            "use" => &[("podsecuritypolicies", "policy"), ("podsecuritypolicies", "extensions")],
            "bind" | "escalate" => &[("roles", GROUP), ("clusterroles", GROUP)],
            "impersonate" => &[
                ("users", ""),
                ("groups", ""),
                ("serviceaccounts", ""),
                ("userextras", "authentication.k8s.io"),
            ],
            _ => continue,
        };
        is_known = targets.contains(&(name, group));
        if !is_known {
            bail!("can not perform '{verb}' on '{name}' in group '{group}'");
        }
    }
    if !is_known {
        return Err(Error::exit(1, no_such_type(name, group)));
    }
    Ok((group.into(), format!("{name}{}", subresource.trim_end_matches('/'))))
}

fn check_urls(verbs: &[String], urls: &[String]) -> Result<()> {
    if let Some(verb) = verbs.iter().find(|verb| !URL_VERBS.contains(&verb.as_str())) {
        bail!("invalid verb: '{verb}' for nonResourceURL");
    }
    urls.iter().filter(|url| *url != "*").try_for_each(|url| {
        Error::first_of(&[
            (!url.starts_with('/'), "nonResourceURL should start with /"),
            (
                url.strip_suffix('*').unwrap_or(url).contains('*'),
                "nonResourceURL only supports wildcard matches when '*' is at the end",
            ),
        ])
    })
}
