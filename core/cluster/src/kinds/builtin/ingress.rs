//! Ingress and IngressClass.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/networking/validation`: `ValidateIngressCreate` and `ValidateIngressClass`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME, abridged};
use super::{Kind, Subresources, forms};
use crate::admission::plugins::{self, INGRESS_CLASS_ANNOTATION};
use crate::kinds::{Scope, Write, types};
use crate::server::Plugin;
use api::{Meta, names, qualified};
use text::json::ValueExt;
use text::time::Time;

pub static INGRESS: Kind = Kind {
    api_version: "networking.k8s.io/v1",
    kind: "Ingress",
    plural: "ingresses",
    short_names: &["ing"],
    types: &types::NETWORKING,
    subresources: Subresources::Status,
    conventions: Kind::WITH_GENERATION,
    admit: |ingress, write| {
        if write.settings.runs(Plugin::DefaultIngressClass) {
            plugins::default_ingress_class(ingress, write.store);
        }
        Ok(())
    },
    validate: validate_ingress,
    columns: &[
        NAME,
        Column::text_or("Class", "spec.ingressClassName", "<none>"),
        Column::computed("Hosts", hosts_cell),
        Column::computed("Address", address_cell),
        Column::computed("Ports", |ingress, _| {
            if ingress["spec"]["tls"].is_null() { "80" } else { "80, 443" }.into()
        }),
        AGE,
    ],
    ..Kind::PLAIN
};

pub static INGRESS_CLASS: Kind = Kind {
    api_version: INGRESS.api_version,
    kind: "IngressClass",
    plural: "ingressclasses",
    scope: Scope::Cluster,
    types: &types::NETWORKING,
    conventions: Kind::WITH_GENERATION,
    validate: validate_class,
    columns: &[NAME, CONTROLLER, PARAMETERS, AGE],
    revise: |kind, release| {
        if release.marks_default_ingress_class() {
            kind.columns = &[MARKED_NAME, CONTROLLER, PARAMETERS, AGE];
        }
    },
    ..Kind::PLAIN
};

const CONTROLLER: Column = Column::text("Controller", "spec.controller");
const PARAMETERS: Column = Column::computed("Parameters", parameters_cell);
const MARKED_NAME: Column = Column::computed("Name", |class, _| {
    let is_default = class.meta("annotations")["ingressclass.kubernetes.io/is-default-class"] == "true";
    format!("{}{}", class.name(), if is_default { " (default)" } else { "" }).into()
});

fn validate_ingress(ingress: &At, write: &Write) {
    let spec = ingress.at("spec");
    match spec.get("defaultBackend") {
        Some(backend) => check_backend(&backend),
        None if spec.at("rules").is_set() => {}
        None => spec.showing(&Value::Null).invalid("either `defaultBackend` or `rules` must be specified"),
    }
    for rule in spec.at("rules").items() {
        let host = rule.at("host");
        if forms::lenient_address(host.text()).is_some() {
            host.invalid("must be a DNS name, not an IP address");
        }
        host.is_named_if_set(forms::host);
        if let Some(http) = rule.get("http") {
            http.require(&["paths"]);
            for path in http.at("paths").items() {
                check_path(&path);
            }
        }
    }
    for certificate in spec.at("tls").items() {
        for host in certificate.at("hosts").items() {
            host.is_named(forms::host);
        }
        certificate.at("secretName").is_named_if_set(names::dns1123_subdomain);
    }
    let class = spec.at("ingressClassName");
    class.is_named_if_present(names::dns1123_subdomain);

    let annotation =
        ingress.at("metadata.annotations").moved_to(ingress, "annotations").field(INGRESS_CLASS_ANNOTATION);
    if write.old.is_some() || annotation.value.is_null() {
        return;
    }
    if class.value.is_null() {
        ingress.warn(format!(
            r#"annotation "{INGRESS_CLASS_ANNOTATION}" is deprecated, please use 'spec.ingressClassName' instead"#
        ));
    } else if class.value != annotation.value {
        annotation.invalid("must match `ingressClassName` when both are specified");
    }
}

fn check_path(entry: &At) {
    let (kind, path) = (entry.at("pathType"), entry.at("path"));
    if kind.value.is_null() {
        return kind.missing("pathType must be specified");
    }
    kind.one_of(&["Exact", "ImplementationSpecific", "Prefix"]);
    let is_literal = matches!(kind.text(), "Exact" | "Prefix");
    if (is_literal || (kind.text() == "ImplementationSpecific" && path.is_set()))
        && !path.text().starts_with('/')
    {
        path.invalid_text("must be an absolute path");
    }
    if is_literal {
        for part in ["//", "/./", "/../", "%2f", "%2F"].iter().filter(|part| path.text().contains(**part)) {
            path.invalid(&format!("must not contain '{part}'"));
        }
        for end in ["/..", "/."].iter().filter(|end| path.text().ends_with(**end)) {
            path.invalid(&format!("cannot end with '{end}'"));
        }
    }
    check_backend(&entry.at("backend"));
}

fn check_backend(backend: &At) {
    let service = match (backend.get("resource"), backend.get("service")) {
        (Some(_), Some(_)) => return backend.invalid_as("", "cannot set both resource and service backends"),
        (None, None) => return backend.invalid_as("", "resource or service backend is required"),
        (Some(resource), None) => return check_reference(&resource),
        (None, Some(service)) => service,
    };
    service.at("name").requires_name(forms::service_name(service.release()));
    match &service.present(&["port.name", "port.number"])[..] {
        [] => backend.missing("port name or number is required"),
        [port] => port.port_number_or_name(),
        _ => backend.invalid_as("", "cannot set both port name & port number"),
    }
}

fn check_reference(reference: &At) {
    reference.at("apiGroup").is_named_if_present(names::dns1123_subdomain);
    reference.at("kind").requires_name(names::path_segment);
    reference.at("name").requires_name(names::path_segment);
}

fn validate_class(class: &At, write: &Write) {
    let controller = class.at("spec.controller");
    if let Some(old) = write.old {
        controller.unchanged(&old["spec"]["controller"]);
    }
    controller.at_most_bytes(250);
    forms::check_domain_prefixed_path(&controller);
    let Some(parameters) = class.get("spec.parameters") else { return };
    check_reference(&parameters);
    match (parameters.at("scope").text(), parameters.get("namespace")) {
        ("Namespace", Some(namespace)) => namespace.is_named(names::dns1123_label),
        ("Namespace", None) => parameters.at("namespace").missing("`parameters.scope` is set to 'Namespace'"),
        ("Cluster", Some(namespace)) => namespace.forbidden("`parameters.scope` is set to 'Cluster'"),
        _ => parameters.at("scope").one_of(&["Cluster", "Namespace"]),
    }
}

fn hosts_cell(ingress: &Value, _: Time) -> Value {
    let rules = ingress["spec"]["rules"].items();
    let hosts: Vec<String> = rules.iter().filter_map(|rule| Some(rule["host"].as_str()?.into())).collect();
    match hosts.len() {
        0 => "*".into(),
        1..3 => hosts.join(",").into(),
        _ => abridged(&hosts, 3, rules.len(), ",").into(),
    }
}

fn address_cell(ingress: &Value, _: Time) -> Value {
    let balancers = ingress["status"]["loadBalancer"]["ingress"].items().iter();
    let addresses: BTreeSet<_> =
        balancers.filter_map(|entry| entry["ip"].as_str().or(entry["hostname"].as_str())).collect();
    Vec::from_iter(addresses).join(",").into()
}

fn parameters_cell(class: &Value, _: Time) -> Value {
    let Some(parameters) = class["spec"].get("parameters") else { return "<none>".into() };
    format!(
        "{}/{}",
        qualified(parameters["kind"].text(), parameters["apiGroup"].text()),
        parameters["name"].text()
    )
    .into()
}
