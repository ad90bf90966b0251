//! APIService, which says who serves a group and version. `controllers::api_service` keeps their status.
//!
//! Mirrors `k8s.io/kube-aggregator/pkg/apis/apiregistration/validation`: `ValidateAPIService`.

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::{Kind, Subresources};
use crate::kinds::parts::{condition, set_condition};
use crate::kinds::{Conventions, Scope, Write, types};
use api::names;
use text::json::ValueExt;
use text::time::Time;
use text::{base64, go};

pub const GROUP: &str = "apiregistration.k8s.io";

pub static API_SERVICE: Kind = Kind {
    api_version: "apiregistration.k8s.io/v1",
    kind: "APIService",
    plural: "apiservices",
    categories: &["api-extensions"],
    scope: Scope::Cluster,
    types: &types::API_REGISTRATION,
    subresources: Subresources::Status,
    conventions: Conventions { unconditional_update: false, ..Kind::USUAL },
    name: names::path_segment,
    prepare: |service, write| {
        if write.old.is_none() && service["spec"]["service"].is_null() {
            mark_local(service, write.now);
        }
    },
    validate,
    columns: &[
        NAME,
        Column::computed("Service", service_cell),
        Column::computed("Available", available_cell),
        AGE,
    ],
    ..Kind::PLAIN
};

pub fn mark_local(service: &mut Value, now: Time) {
    let available = condition("Available", "True", "Local", "Local APIServices are always available");
    set_condition(service.slot("status"), available, now);
}

fn validate(service: &At, _: &Write) {
    let name = service.at("metadata.name");
    let spec = service.at("spec");
    let (group, version) = (spec.at("group"), spec.at("version"));
    let wanted = format!("{}.{}", version.text(), group.text());
    if name.is_set() && name.text() != wanted && names::path_segment(name.text()).is_empty() {
        name.invalid(&format!(r#"must be `spec.version+"."+spec.group`: {}"#, go::quote(&wanted)));
    }
    if version.text() != "v1" {
        group.required("only v1 may have an empty group and it better be legacy kube");
    }
    group.is_named_if_set(names::dns1123_subdomain);
    version.is_named(names::dns1035_label);
    for (priority, most) in [(spec.at("groupPriorityMinimum"), 20000), (spec.at("versionPriority"), 1000)] {
        if !(1..=most).contains(&priority.number()) {
            priority.invalid(&format!("must be positive and less than {most}"));
        }
    }
    let authority = spec.at("caBundle");
    let skips_verification = spec.at("insecureSkipTLSVerify");
    let Some(reference) = spec.get("service") else {
        if authority.is_set() {
            let size = base64::decode(authority.text()).unwrap_or_default().len();
            authority.invalid_as(&format!("{size} bytes"), "local APIServices may not have a caBundle");
        }
        if skips_verification.is_true() {
            skips_verification.invalid("local APIServices may not have insecureSkipTLSVerify");
        }
        return;
    };
    reference.require(&["namespace", "name"]);
    if !(1..=65535).contains(&reference.at("port").number()) {
        reference.at("port").invalid("port is not valid: must be between 1 and 65535, inclusive");
    }
    if skips_verification.is_true() && authority.is_set() {
        skips_verification.invalid("may not be true if caBundle is present");
    }
}

fn service_cell(service: &Value, _: Time) -> Value {
    match service["spec"].get("service") {
        Some(reference) => format!("{}/{}", reference["namespace"].text(), reference["name"].text()).into(),
        None => "Local".into(),
    }
}

fn available_cell(service: &Value, _: Time) -> Value {
    let found =
        service["status"]["conditions"].items().iter().find(|condition| condition["type"] == "Available");
    match found.map(|condition| (condition["status"].text(), condition["reason"].text())) {
        None => "Unknown".into(),
        Some((status @ "True", _) | (status, "")) => status.into(),
        Some((status, reason)) => format!("{status} ({reason})").into(),
    }
}
