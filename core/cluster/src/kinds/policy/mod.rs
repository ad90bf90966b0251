//! The validating and mutating admission policies, and their bindings. `admission::policy` enforces them.

pub mod check;
mod check_mutating;
pub mod expression;
pub mod spec;
mod variables;

use serde_json::Value;

use super::builtin::columns::{AGE, Column, NAME};
use super::builtin::{Kind, Subresources};
use super::{Conventions, Generation, Scope, types};
use api::Release;
use text::json::ValueExt;

pub const GROUP: &str = "admissionregistration.k8s.io";

pub static POLICY: Kind = Kind {
    api_version: "admissionregistration.k8s.io/v1",
    kind: "ValidatingAdmissionPolicy",
    plural: "validatingadmissionpolicies",
    categories: &["api-extensions"],
    scope: Scope::Cluster,
    types: &types::ADMISSION_REGISTRATION,
    subresources: Subresources::Status,
    conventions: Conventions { unconditional_update: false, generation: Generation::Content, ..Kind::USUAL },
    validate: check::policy,
    columns: &[
        NAME,
        Column::computed("Validations", |policy, _| policy["spec"]["validations"].items().len().into())
            .of_type("integer"),
        PARAM_KIND,
        AGE,
    ],
    ..Kind::PLAIN
};

pub static BINDING: Kind = Kind {
    kind: "ValidatingAdmissionPolicyBinding",
    plural: "validatingadmissionpolicybindings",
    validate: check::binding,
    subresources: Subresources::None,
    columns: &[
        NAME,
        Column::text("PolicyName", "spec.policyName"),
        Column::computed("ParamRef", |binding, _| param_ref_cell(&binding["spec"]["paramRef"]).into()),
        AGE,
    ],
    ..POLICY
};

pub static MUTATING_POLICY: Kind = Kind {
    kind: "MutatingAdmissionPolicy",
    plural: "mutatingadmissionpolicies",
    is_served: Release::has_mutating_admission_policies,
    validate: check_mutating::policy,
    subresources: Subresources::None,
    columns: &[
        NAME,
        Column::computed("Mutations", |policy, _| policy["spec"]["mutations"].items().len().into())
            .of_type("integer"),
        PARAM_KIND,
        AGE,
    ],
    ..POLICY
};

pub static MUTATING_BINDING: Kind = Kind {
    kind: "MutatingAdmissionPolicyBinding",
    plural: "mutatingadmissionpolicybindings",
    is_served: Release::has_mutating_admission_policies,
    validate: check_mutating::binding,
    ..BINDING
};

/// Each kind of policy, with its kind of binding.
pub static POLICIES_AND_BINDINGS: [(&Kind, &Kind); 2] =
    [(&POLICY, &BINDING), (&MUTATING_POLICY, &MUTATING_BINDING)];

const UNSET: &str = "<unset>";

const PARAM_KIND: Column = Column::computed("ParamKind", |policy, _| {
    let named = |of: &Value| [of["apiVersion"].text(), of["kind"].text()].join("/").into();
    policy["spec"].get("paramKind").map_or(UNSET.into(), named)
});

fn param_ref_cell(reference: &Value) -> String {
    match (reference["name"].as_str(), reference.get("selector")) {
        (Some(name), _) => format!("{}/{name}", reference["namespace"].as_str().unwrap_or("*")),
        (None, Some(selector)) => go_selector(selector),
        (None, None) => UNSET.into(),
    }
}

/// A label selector as its generated `String` method writes it.
fn go_selector(selector: &Value) -> String {
    let labels: String =
        selector["matchLabels"].entries().map(|(key, value)| format!("{key}: {},", value.text())).collect();
    let requirement = |requirement: &Value| {
        let key = requirement["key"].text();
        let operator = requirement["operator"].text();
        let values = requirement["values"].texts().collect::<Vec<_>>().join(" ");
        format!("LabelSelectorRequirement{{Key:{key},Operator:{operator},Values:[{values}],}},")
    };
    let requirements: String = selector["matchExpressions"].items().iter().map(requirement).collect();
    format!(
        "&LabelSelector{{MatchLabels:map[string]string{{{labels}}},MatchExpressions:[]LabelSelectorRequirement{{{requirements}}},}}"
    )
}
