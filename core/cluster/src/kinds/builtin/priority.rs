//! PriorityClass. `admission::plugins` gives pods their priority.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/scheduling/validation`: `ValidatePriorityClass`.

use super::Kind;
use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::pod::spec::PREEMPTION_POLICIES;
use crate::kinds::{Scope, Write, types};

pub const GROUP: &str = "scheduling.k8s.io";

pub static PRIORITY_CLASS: Kind = Kind {
    api_version: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    plural: "priorityclasses",
    short_names: &["pc"],
    scope: Scope::Cluster,
    types: &types::SCHEDULING,
    conventions: Kind::WITH_GENERATION,
    validate,
    columns: &[
        NAME,
        Column::integer("Value", "value"),
        Column::boolean("Global-Default", "globalDefault"),
        AGE,
        Column::text("PreemptionPolicy", "preemptionPolicy"),
    ],
    ..Kind::PLAIN
};

pub struct SystemClass {
    pub name: &'static str,
    pub value: i64,
    pub description: &'static str,
}

pub const SYSTEM_CLASSES: [SystemClass; 2] = [
    SystemClass {
        name: "system-node-critical",
        value: 2_000_001_000,
        description: "Used for system critical pods that must not be moved from their current node.",
    },
    SystemClass {
        name: "system-cluster-critical",
        value: 2_000_000_000,
        description: "Used for system critical pods that must run in the cluster, but can be moved to another node if necessary.",
    },
];

fn validate(class: &At, write: &Write) {
    let name = class.at("metadata.name");
    let value = class.at("value");
    let policy = class.at("preemptionPolicy");
    if let Some(old) = write.old {
        if *value.value != old["value"] {
            value.forbidden("may not be changed in an update.");
        }
        return policy.unchanged(&old["preemptionPolicy"]);
    }
    if name.text().starts_with("system-") {
        let problem = match SYSTEM_CLASSES.iter().find(|system| system.name == name.text()) {
            None => Some(format!("{} is not a known system priority class", name.text())),
            Some(system) if system.value != value.number() => {
                Some(format!("value of {} PriorityClass must be {}", system.name, system.value))
            }
            Some(system) => class
                .at("globalDefault")
                .is_true()
                .then(|| format!("globalDefault of {} PriorityClass must be false", system.name)),
        };
        if let Some(problem) = problem {
            name.forbidden(&format!("priority class names with 'system-' prefix are reserved for system use only. error: {problem}"));
        }
    } else if value.number() > 1_000_000_000 {
        value.forbidden("maximum allowed value of a user defined priority is 1000000000");
    }
    policy.requires_one_of(&PREEMPTION_POLICIES);
}
