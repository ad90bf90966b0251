//! Validation of policies and bindings. Webhook configurations share `rule` and `match_conditions`.
//!
//! Mirrors `kubernetes/pkg/apis/admissionregistration/validation`: `ValidateValidatingAdmissionPolicy` and
//! `ValidateValidatingAdmissionPolicyBinding`.

use serde_json::Value;

use super::expression::{Compiler, Purpose};
use crate::kinds::Write;
use crate::kinds::builtin::check::At;
use crate::kinds::read::read;
use api::{ErrorType, FieldError, names};
use schema::check::{GoType, go_struct};
use schema::embedded::kind_problem;
use text::json::ValueExt;

const MAX_CONDITIONS: usize = 64;
const MAX_ANNOTATIONS: usize = 20;
const MAX_ANNOTATION_BYTES: usize = 5 * 1024;
const NO_EXPRESSION: &str = "expression is not specified";

pub fn policy(root: &At, write: &Write) {
    if write.subresource == "status" {
        for warning in root.at("status.typeChecking.expressionWarnings").items() {
            warning.at("warning").required("");
            warning.at("fieldRef").required("");
        }
        return;
    }
    unreserved_name(root, write);
    let spec = root.at("spec");
    matching(&spec);
    let mut compiler = Compiler::new(write.release, spec.at("paramKind").is_set());
    variables(&spec.at("variables"), &mut compiler);
    let validations = spec.at("validations");
    let annotations = spec.at("auditAnnotations");
    if !validations.is_set() && !annotations.is_set() {
        for list in [&validations, &annotations] {
            list.missing("validations or auditAnnotations must contain at least one item");
        }
    }
    for entry in validations.items() {
        validation(&entry, &compiler);
    }
    audit_annotations(&annotations, root.value["metadata"]["name"].text(), &compiler);
}

/// Such names belong to the configurations that a server reads from files: `ValidateStaticSuffix`.
pub fn unreserved_name(root: &At, write: &Write) {
    const WHY: &str = "names ending with \".static.k8s.io\" are reserved for static manifest-based configurations and \
        cannot be managed via the API";
    let name = root.at("metadata.name");
    if !name.text().ends_with(".static.k8s.io") {
        return;
    }
    if write.old.is_none() && write.release.reserves_static_names() {
        name.invalid(WHY);
    } else if write.release.warns_of_static_names() {
        name.warn_here(WHY);
    }
}

pub fn binding(root: &At, write: &Write) {
    unreserved_name(root, write);
    let spec = root.at("spec");
    bound_policy(&spec);
    let actions = spec.at("validationActions");
    for (index, action) in actions.items().enumerate() {
        action.one_of(&["Audit", "Deny", "Warn"]);
        unrepeated(&action, &actions.value.items()[..index]);
    }
    if has(&actions, "Deny") && has(&actions, "Warn") {
        actions.invalid(
            "must not contain both Deny and Warn (repeating the same validation failure information in the API \
             response and headers serves no purpose)",
        );
    }
    actions.required_by_marker("at least one validation action is required");
}

/// The fields of a policy's `spec` that say when it applies.
pub(super) fn matching(spec: &At) {
    spec.at("failurePolicy").one_of(&["Fail", "Ignore"]);
    if spec.at("paramKind").is_set() {
        param_kind(&spec.at("paramKind"));
    }
    if spec.at("matchConstraints").required("") {
        match_resources(&spec.at("matchConstraints"));
        spec.at("matchConstraints.resourceRules").required("");
    }
    match_conditions(spec);
}

pub(super) fn variables(variables: &At, compiler: &mut Compiler) {
    let declared = compiler.declare(&read::<Vec<_>>(variables.value));
    for (variable, compiled) in variables.items().zip(declared) {
        let name = variable.at("name");
        let source = variable.at("expression");
        if is_given(&name, "name is not specified") && !cel::is_identifier(name.text()) {
            name.invalid("must be a valid CEL identifier");
        }
        if let (true, Err(refusal)) = (is_given(&source, NO_EXPRESSION), compiled) {
            source.error(refusal.kind, source.text().into(), &refusal.message);
        }
    }
}

/// The fields of a binding's `spec` that name its policy, its params and its resources.
pub(super) fn bound_policy(spec: &At) {
    if spec.at("policyName").required("") {
        spec.at("policyName").is_named(names::dns1123_subdomain);
    }
    if spec.at("paramRef").is_set() {
        param_ref(&spec.at("paramRef"));
    }
    if spec.at("matchResources").is_set() {
        match_resources(&spec.at("matchResources"));
    }
}

/// The operations, groups, versions, resources and scope of one rule.
pub fn rule(rule: &At) {
    let list = |field: &str, plural: &str| {
        let list = rule.at(field);
        list.required("");
        if list.value.items().len() > 1 && has(&list, "*") {
            list.invalid(&format!("if '*' is present, must not specify other {plural}"));
        }
        list
    };
    for operation in list("operations", "operations").items() {
        operation.one_of(&["*", "CONNECT", "CREATE", "DELETE", "UPDATE"]);
    }
    list("apiGroups", "API groups");
    for version in list("apiVersions", "API versions").items() {
        version.required("");
    }
    resources(&rule.at("resources"));
    rule.at("scope").one_of(&["*", "Cluster", "Namespaced"]);
}

/// The `matchConditions` of a policy's `spec` or of a webhook.
pub fn match_conditions(owner: &At) {
    let conditions = owner.at("matchConditions");
    let compiler = Compiler::new(owner.release(), owner.at("paramKind").is_set());
    let count = conditions.value.items().len();
    if count > MAX_CONDITIONS {
        conditions.report(vec![FieldError::too_many(conditions.path.clone(), count, MAX_CONDITIONS as i64)]);
    }
    for condition in conditions.items() {
        let source = condition.at("expression");
        if is_given(&source, "") {
            compiles(&source, source.text().trim(), Purpose::Condition, &compiler);
        }
        if condition.at("name").required("") {
            condition.at("name").is_qualified_name();
        }
    }
    conditions.unique("name");
}

fn resources(list: &At) {
    list.required("");
    let mut is_last_plain_named = false;
    for (index, entry) in list.items().enumerate().filter(|(_, entry)| entry.required("")) {
        let Some((resource, subresource)) = entry.text().split_once('/') else {
            is_last_plain_named = entry.text() != "*";
            continue;
        };
        for wildcard in [format!("{resource}/*"), format!("*/{subresource}")] {
            if list.value.texts().take(index).any(|earlier| earlier == wildcard) {
                entry.invalid(&format!("if '{wildcard}' is present, must not specify {}", entry.text()));
            }
        }
    }
    if list.value.items().len() > 1 && has(list, "*/*") {
        list.invalid("if '*/*' is present, must not specify other resources");
    }
    if has(list, "*") && is_last_plain_named {
        list.invalid("if '*' is present, must not specify other resources without subresources");
    }
}

fn match_resources(criteria: &At) {
    criteria.at("matchPolicy").one_of(&["Equivalent", "Exact"]);
    criteria.at("namespaceSelector").label_selector();
    criteria.at("objectSelector").label_selector();
    for entry in criteria.at("resourceRules").items().chain(criteria.at("excludeResourceRules").items()) {
        let names = entry.at("resourceNames");
        for (index, name) in names.items().enumerate() {
            name.is_named(names::path_segment);
            unrepeated(&name, &names.value.items()[..index]);
        }
        rule(&entry);
    }
}

fn param_kind(param_kind: &At) {
    let api_version = param_kind.at("apiVersion");
    let kind = param_kind.at("kind");
    let refuse = |part: &str, problems: Vec<String>| {
        if !problems.is_empty() {
            api_version.error(ErrorType::Invalid, part.into(), &problems.join(","));
        }
    };
    match api_version.text().split_once('/').unwrap_or(("", api_version.text())) {
        _ if !api_version.required("") => {}
        (_, version) if version.contains('/') => {
            api_version.invalid(&format!("unexpected GroupVersion string: {}", api_version.text()));
        }
        (group, version) => {
            if !group.is_empty() {
                refuse(group, names::dns1123_subdomain(group));
            }
            match version {
                "" => api_version.invalid("version must be specified"),
                _ => refuse(version, names::dns1035_label(version)),
            }
        }
    }
    if kind.required("")
        && let Some(problem) = kind_problem(kind.text())
    {
        kind.invalid(&problem);
    }
}

fn param_ref(reference: &At) {
    let name = reference.at("name");
    let selector = reference.at("selector");
    let action = reference.at("parameterNotFoundAction");
    name.is_named(names::path_segment);
    selector.label_selector();
    match (name.is_set(), selector.is_set()) {
        (true, true) => {
            for field in [name, selector] {
                field.forbidden("name and selector are mutually exclusive");
            }
        }
        (false, false) => reference.missing("one of name or selector must be specified"),
        _ => {}
    }
    if action.required("") {
        action.one_of(&["Deny", "Allow"]);
    }
}

fn validation(validation: &At, compiler: &Compiler) {
    let [source, computed, message, reason] =
        ["expression", "messageExpression", "message", "reason"].map(|name| validation.at(name));
    if is_given(&source, NO_EXPRESSION) {
        compiles(&source, source.text(), Purpose::Condition, compiler);
    }
    let is_filled = |at: &At| {
        if at.is_set() && at.text().trim().is_empty() {
            at.invalid("must be non-empty if specified");
        }
        !at.text().trim().is_empty()
    };
    if is_filled(&computed) {
        compiles(&computed, computed.text(), Purpose::Message, compiler);
    }
    if is_filled(&message) && message.text().trim().contains(['\n', '\r']) {
        message.invalid("must not contain line breaks");
    }
    if !reason.value.is_null() {
        reason.one_of(&["Forbidden", "Invalid", "RequestEntityTooLarge"]);
    }
}

fn audit_annotations(annotations: &At, policy_name: &str, compiler: &Compiler) {
    if annotations.value.items().len() > MAX_ANNOTATIONS {
        let shown = go_struct(annotations.value, &GoType::AUDIT_ANNOTATIONS);
        annotations.error(
            ErrorType::Invalid,
            shown,
            &format!("must not have more than {MAX_ANNOTATIONS} auditAnnotations"),
        );
    }
    for annotation in annotations.items() {
        let key = annotation.at("key");
        let source = annotation.at("valueExpression");
        match policy_name {
            "" => key.invalid("requires metadata.name be non-empty"),
            _ => key.showing(&format!("{policy_name}/{}", key.text()).into()).is_qualified_name(),
        }
        if source.text().trim().len() > MAX_ANNOTATION_BYTES {
            source.missing(&format!("must not exceed {MAX_ANNOTATION_BYTES} bytes in length"));
        } else if is_given(&source, "valueExpression is not specified")
            && let Err(refusal) = compiler.compile(source.text().trim(), Purpose::Annotation)
        {
            source.error(refusal.kind, source.text().into(), &refusal.message);
        }
    }
    annotations.unique("key");
}

pub(super) fn compiles(at: &At, source: &str, purpose: Purpose, compiler: &Compiler) {
    if let Err(refusal) = compiler.compile(source, purpose) {
        at.error(refusal.kind, source.into(), &refusal.message);
    }
}

pub(super) fn is_given(at: &At, detail: &str) -> bool {
    at.showing(&at.text().trim().into()).required(detail)
}

fn has(list: &At, wanted: &str) -> bool {
    list.value.texts().any(|item| item == wanted)
}

fn unrepeated(item: &At, earlier: &[Value]) {
    if earlier.contains(item.value) {
        item.error(ErrorType::Duplicate, item.text().into(), "");
    }
}
