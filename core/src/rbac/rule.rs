//! One `PolicyRule`: what it allows, and how far it falls short.

use serde_json::Value;

use super::Action;
use crate::text::go::{quote, quote_list};
use crate::text::json::ValueExt;

/// Something that a rule would need in order to allow an action.
pub struct Gap {
    pub text: String,
    /// How unlikely it is that the rule was meant for this action.
    pub weight: u32,
}

const UNRELATED: u32 = 8;

/// Empty if the rule allows the action.
pub fn lacks(rule: &Value, action: &Action) -> Vec<Gap> {
    let has = |field: &str, wanted: &str| rule[field].texts().any(|own| own == "*" || own == wanted);
    let mut gaps = Vec::new();
    let mut need = |met: bool, weight: u32, what: &str, wanted: &str| {
        if !met {
            gaps.push(Gap { text: format!("the {what} {}", quote(wanted)), weight });
        }
    };
    need(has("verbs", action.verb), 2, "verb", action.verb);
    if action.resource.is_empty() {
        let covers = |url: &str| {
            url == action.path || (url.ends_with('*') && action.path.starts_with(url.trim_end_matches('*')))
        };
        need(rule["nonResourceURLs"].texts().any(covers), UNRELATED, "URL", action.path);
        return gaps;
    }
    let resource = action.full_resource();
    let on_any_resource =
        !action.subresource.is_empty() && has("resources", &format!("*/{}", action.subresource));
    let names = rule["resourceNames"].items();
    need(has("apiGroups", action.group), 4, "API group", action.group);
    need(on_any_resource || has("resources", &resource), 4, "resource", &resource);
    need(names.is_empty() || names.iter().any(|name| name == action.name), 1, "resource name", action.name);
    gaps
}

/// Whether the rule names at least the action's group or its resource.
pub fn is_near(gaps: &[Gap]) -> bool {
    gaps.iter().map(|gap| gap.weight).sum::<u32>() < UNRELATED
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
