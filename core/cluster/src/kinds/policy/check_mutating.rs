//! Validation of mutating policies and their bindings.
//!
//! Mirrors `kubernetes/pkg/apis/admissionregistration/validation`: `ValidateMutatingAdmissionPolicy` and
//! `ValidateMutatingAdmissionPolicyBinding`.

use super::check;
use super::expression::{Compiler, Purpose};
use super::spec::PatchType;
use crate::kinds::Write;
use crate::kinds::builtin::check::At;
use api::ErrorType;
use text::json::ValueExt;

/// Each patch type with its name, and the field that holds its expression.
const PATCH_TYPES: [(PatchType, &str, &str); 2] = [
    (PatchType::ApplyConfiguration, "ApplyConfiguration", "applyConfiguration"),
    (PatchType::JsonPatch, "JSONPatch", "jsonPatch"),
];

pub fn policy(root: &At, write: &Write) {
    check::unreserved_name(root, write);
    let spec = root.at("spec");
    check::matching(&spec);
    operations(&spec.at("matchConstraints"));
    let mut compiler = Compiler::new(write.release, spec.at("paramKind").is_set()).with_variables();
    check::variables(&spec.at("variables"), &mut compiler);
    spec.at("mutations").required("mutations must contain at least one item");
    for entry in spec.at("mutations").items() {
        mutation(&entry, &compiler);
    }
    if spec.at("reinvocationPolicy").required("") {
        spec.at("reinvocationPolicy").one_of(&["IfNeeded", "Never"]);
    }
}

pub fn binding(root: &At, write: &Write) {
    check::unreserved_name(root, write);
    let spec = root.at("spec");
    check::bound_policy(&spec);
    operations(&spec.at("matchResources"));
}

/// A deletion has no object to mutate. The error's path has no index.
fn operations(criteria: &At) {
    for rule in criteria.at("resourceRules").value.items() {
        for operation in rule["operations"].items() {
            criteria
                .at("resourceRules.operations")
                .showing(operation)
                .one_of(&["*", "CONNECT", "CREATE", "UPDATE"]);
        }
    }
}

fn mutation(mutation: &At, compiler: &Compiler) {
    let chosen = mutation.at("patchType");
    if !chosen.required("") {
        return;
    }
    let Some((patch_type, name, field)) = PATCH_TYPES.into_iter().find(|(_, name, _)| *name == chosen.text())
    else {
        chosen.one_of(&PATCH_TYPES.map(|(_, name, _)| name));
        return;
    };
    let source = mutation.at(field).at("expression");
    if mutation.value[field].is_null() {
        mutation.at(field).missing(&format!("must be specified when patchType is {name}"));
    } else if check::is_given(&source, "") {
        check::compiles(&source, source.text().trim(), Purpose::Mutation(patch_type), compiler);
    }
    for (_, _, other) in PATCH_TYPES {
        if other != field && !mutation.value[other].is_null() {
            let detail = format!("must not be specified when patchType is {name}");
            mutation.at(other).error(ErrorType::Invalid, format!("{{{other}}}").as_str().into(), &detail);
        }
    }
}
