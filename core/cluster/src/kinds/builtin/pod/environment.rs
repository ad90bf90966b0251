//! A container's environment variables, and the references of the downward API.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidateEnv` and `ValidateEnvFrom`.

use super::super::check::At;
use super::super::forms;
use api::names;
use text::json::ValueExt;

const SEVERAL_SOURCES: &str = "may not have more than one field specified at a time";
const VARIABLE_FIELDS: [&str; 9] = [
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

pub fn check(container: &At) {
    for variable in container.at("env").items() {
        variable.at("name").requires_name(forms::variable_name);
        if let Some(source) = variable.get("valueFrom") {
            check_source(&source, variable.at("value").is_set());
        }
    }
    let sources = container.at("envFrom");
    for source in sources.items() {
        source.at("prefix").is_named(forms::variable_name);
        let references = source.present(&["configMapRef", "secretRef"]);
        for reference in &references {
            reference.at("name").requires_name(|name| names::prefix(names::dns1123_subdomain, name));
        }
        match references.len() {
            0 => sources.invalid_as("", "must specify one of: `configMapRef` or `secretRef`"),
            1 => {}
            _ => sources.invalid_as("", SEVERAL_SOURCES),
        }
    }
}

fn check_source(source: &At, has_value: bool) {
    if let Some(reference) = source.get("fieldRef") {
        check_field_reference(&reference, &VARIABLE_FIELDS);
    }
    if let Some(reference) = source.get("resourceFieldRef") {
        check_resource_reference(&reference);
    }
    for reference in source.present(&["configMapKeyRef", "secretKeyRef"]) {
        reference.at("name").is_named(names::dns1123_subdomain);
        reference.at("key").requires_name(names::config_key);
    }
    if let Some(reference) = source.get("fileKeyRef") {
        reference.at("key").requires_name(forms::variable_name);
        reference.at("volumeName").requires_name(names::dns1123_label);
        reference.at("path").requires_name(forms::no_backsteps);
    }
    let problem = match source.value.entries().count() {
        0 if source.release().has_env_files() => {
            "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef`, `secretKeyRef` or `fileKeyRef`"
        }
        0 => "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
        _ if has_value => "may not be specified when `value` is not empty",
        1 => return,
        _ => SEVERAL_SOURCES,
    };
    source.invalid_as("", problem);
}

pub fn check_field_reference(reference: &At, supported: &[&str]) {
    const OTHER_LABELS: [&str; 5] = [
        "metadata.annotations",
        "metadata.labels",
        "spec.restartPolicy",
        "spec.schedulerName",
        "status.phase",
    ];
    let field = reference.at("fieldPath");
    if !field.required("") {
        return;
    }
    let cannot_convert =
        |why: &str, what: &str| field.invalid(&format!("error converting fieldPath: {why}: {what}"));
    let version = reference.at("apiVersion").text();
    if version != "v1" {
        return cannot_convert("unsupported pod version", version);
    }
    let label = if field.text() == "spec.host" { "spec.nodeName" } else { field.text() };
    let entry =
        label.strip_suffix("']").and_then(|rest| rest.split_once("['")).filter(|(map, _)| !map.is_empty());
    match entry {
        Some(("metadata.labels", key)) => reference.showing(&key.into()).is_qualified_name(),
        Some(("metadata.annotations", key)) => {
            reference.showing(&key.to_lowercase().into()).is_qualified_name();
        }
        Some(_) => cannot_convert("field label does not support subscript", label),
        None if VARIABLE_FIELDS.contains(&label) || OTHER_LABELS.contains(&label) => {
            field.showing(&label.into()).one_of(supported);
        }
        None => cannot_convert("field label not supported", label),
    }
}

pub fn check_resource_reference(reference: &At) {
    const BYTE_DIVISORS: [&str; 13] =
        ["1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"];
    let resource = reference.at("resource");
    let divisor = reference.at("divisor");
    let name = resource.text().strip_prefix("limits.").or(resource.text().strip_prefix("requests."));
    let (noun, divisors): (_, &[&str]) = match name.unwrap_or_default() {
        "cpu" => ("cpu", &["1m", "1"]),
        "memory" => ("memory", &BYTE_DIVISORS),
        "ephemeral-storage" => ("local ephemeral storage", &BYTE_DIVISORS),
        name if name.starts_with("hugepages-") => ("hugepages", &BYTE_DIVISORS),
        _ => {
            return resource.requires_one_of(&[
                "limits.cpu",
                "limits.ephemeral-storage",
                "limits.memory",
                "requests.cpu",
                "requests.ephemeral-storage",
                "requests.memory",
            ]);
        }
    };
    if divisor.quantity().sign() != 0 && !divisors.contains(&divisor.text()) {
        let values = divisors.join(if noun == "cpu" { " and " } else { ", " });
        divisor.invalid_as(
            resource.text(),
            &format!("only divisor's values {values} are supported with the {noun} resource"),
        );
    }
}
