//! One `PolicyRule`: what it allows, and how far it falls short.
//!
//! Mirrors `RuleAllows` of `k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac`.

use api::trace::Gap;
use serde_json::Value;

use super::Action;
use text::go::quote_list;
use text::json::{self, ValueExt};

const UNRELATED: u32 = 8;
/// A rule allows the product of its lists, so a small one can stand for billions of actions.
const MAX_ACTIONS: usize = 100_000;

/// Empty if the rule allows the action.
pub fn lacks(rule: &Value, action: &Action) -> Vec<Gap> {
    let has = |field: &str, wanted: &str| rule[field].texts().any(|own| own == "*" || own == wanted);
    let mut gaps = Vec::new();
    if !has("verbs", action.verb) {
        gaps.push(Gap::Verb(action.verb.into()));
    }
    if action.resource.is_empty() {
        let covers = |url: &str| {
            url == action.path || (url.ends_with('*') && action.path.starts_with(url.trim_end_matches('*')))
        };
        if !rule["nonResourceURLs"].texts().any(covers) {
            gaps.push(Gap::Url(action.path.into()));
        }
        return gaps;
    }
    if !has("apiGroups", action.group) {
        gaps.push(Gap::ApiGroup(action.group.into()));
    }
    let resource = action.full_resource();
    let on_any_resource =
        !action.subresource.is_empty() && has("resources", &format!("*/{}", action.subresource));
    if !on_any_resource && !has("resources", &resource) {
        gaps.push(Gap::Resource(resource));
    }
    let names = rule["resourceNames"].items();
    if !names.is_empty() && names.iter().all(|name| name != action.name) {
        gaps.push(Gap::ResourceName(action.name.into()));
    }
    gaps
}

/// How unlikely it is that a rule with these gaps was meant for the action.
pub fn distance(gaps: &[Gap]) -> u32 {
    let weight = |gap: &Gap| match gap {
        Gap::ResourceName(_) => 1,
        Gap::Verb(_) => 2,
        Gap::ApiGroup(_) | Gap::Resource(_) => UNRELATED / 2,
        Gap::Url(_) => UNRELATED,
    };
    gaps.iter().map(weight).sum()
}

/// Whether the rule names at least the action's group or its resource.
pub fn is_near(gaps: &[Gap]) -> bool {
    distance(gaps) < UNRELATED
}

/// Those actions of the rules that are `wanted`, as one rule for each resource and name, and for each URL and verb.
pub fn regroup(rules: &[Value], wanted: &dyn Fn(&Action) -> bool) -> Result<Vec<Value>, String> {
    if rules.iter().map(count_actions).fold(0, usize::saturating_add) > MAX_ACTIONS {
        return Err(format!(
            "the rules allow more than {MAX_ACTIONS} single actions, the playground's limit"
        ));
    }
    let (mut regrouped, mut places) = (Vec::<Value>::new(), Value::Null);
    let mut add = |rule: &Value, action: Action, mut target: Value| {
        let key = json::to_string(&target);
        for verb in rule["verbs"].texts().filter(|verb| wanted(&Action { verb, ..action })) {
            match places[&key].as_u64().filter(|_| action.path.is_empty()) {
                Some(place) => {
                    if let Value::Array(verbs) = regrouped[place as usize].slot("verbs") {
                        verbs.push(verb.into());
                    }
                }
                None => {
                    places.set(&key, regrouped.len());
                    target.set("verbs", list(verb));
                    regrouped.push(target.clone());
                }
            }
        }
    };
    for rule in rules {
        for group in rule["apiGroups"].texts() {
            for full in rule["resources"].texts() {
                let (resource, subresource) = full.split_once('/').unwrap_or((full, ""));
                for index in 0..rule["resourceNames"].items().len().max(1) {
                    let name = rule["resourceNames"][index].text();
                    let mut target = json::object([("apiGroups", list(group)), ("resources", list(full))]);
                    if !name.is_empty() {
                        target.set("resourceNames", list(name));
                    }
                    add(rule, Action { group, resource, subresource, name, ..Action::default() }, target);
                }
            }
        }
        for path in rule["nonResourceURLs"].texts() {
            add(rule, Action { path, ..Action::default() }, json::object([("nonResourceURLs", list(path))]));
        }
    }
    Ok(regrouped)
}

/// What the `wanted` rules allow and the `held` ones don't, as one rule for each action: `validation.Covers`.
pub fn uncovered(held: &[Value], wanted: &[Value]) -> Result<Vec<Value>, String> {
    let mut single = Vec::new();
    for rule in regroup(wanted, &|action| held.iter().all(|rule| !lacks(rule, action).is_empty()))? {
        for verb in rule["verbs"].texts() {
            let mut action = rule.clone();
            action.set("verbs", list(verb));
            single.push(action);
        }
    }
    Ok(single)
}

/// At most that many.
fn count_actions(rule: &Value) -> usize {
    let length = |field: &str| rule[field].items().len().max(1);
    let resources =
        length("apiGroups").saturating_mul(length("resources")).saturating_mul(length("resourceNames"));
    resources.saturating_add(rule["nonResourceURLs"].items().len()).saturating_mul(length("verbs"))
}

fn list(only: &str) -> Value {
    Value::Array(vec![only.into()])
}

/// As the real server quotes a rule: `{APIGroups:[""], Resources:["pods"], Verbs:["get"]}`.
pub fn describe(rule: &Value) -> String {
    let fields = [
        ("APIGroups", "apiGroups"),
        ("Resources", "resources"),
        ("NonResourceURLs", "nonResourceURLs"),
        ("ResourceNames", "resourceNames"),
        ("Verbs", "verbs"),
    ];
    let filled = fields.iter().filter(|(_, field)| !rule[field].items().is_empty());
    let parts =
        filled.map(|(label, field)| format!("{label}:{}", quote_list(&Vec::from_iter(rule[field].texts()))));
    format!("{{{}}}", parts.collect::<Vec<_>>().join(", "))
}
