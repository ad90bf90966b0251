//! The defaults and checks of a pod's `spec`, wherever it stands.

use serde_json::Value;

use super::check::At;
use super::cluster::{check_amounts, is_container_resource};
use super::row::items_mut;
use crate::api::{ErrorType, names};
use crate::text::go;
use crate::text::json::{ValueExt, object};

pub const PROTOCOLS: [&str; 3] = ["SCTP", "TCP", "UDP"];
pub const CONTAINER_LISTS: [&str; 2] = ["containers", "initContainers"];

pub fn default(spec: &mut Value) {
    if let Some(account) = spec.get("serviceAccountName").or(spec.get("serviceAccount")).cloned() {
        spec.set("serviceAccount", account.clone());
        spec.set("serviceAccountName", account);
    }
    for list in CONTAINER_LISTS {
        for container in
            items_mut(spec, list).iter_mut().filter(|container| container["imagePullPolicy"].is_null())
        {
            let image = container["image"].text();
            let name = image.rsplit('/').next().unwrap_or_default();
            let tag = name.split('@').next().and_then(|name| name.split_once(':')).map(|(_, tag)| tag);
            let is_latest = tag.map_or(!image.is_empty() && !name.contains('@'), |tag| tag == "latest");
            container.set("imagePullPolicy", if is_latest { "Always" } else { "IfNotPresent" });
        }
    }
    for volume in items_mut(spec, "volumes").iter_mut().filter(|volume| volume.entries().count() == 1) {
        volume.set("emptyDir", object([]));
    }
}

/// Checks a template, whose containers may also mount the volumes in `claims`.
pub fn check_template(template: &At, claims: &[&str]) {
    template.labels("labels", &template.value["metadata"]["labels"]);
    check(&template.at("spec"), claims);
}

pub fn check(spec: &At, claims: &[&str]) {
    let mut volumes = claims.to_vec();
    for volume in spec.at("volumes").items() {
        if volume.passes(&|| check_volume(&volume)) {
            volumes.push(volume.at("name").text());
        }
    }
    spec.at("volumes").unique("name");
    spec.at("containers").required("");
    for list in CONTAINER_LISTS.map(|list| spec.at(list)) {
        list.items().for_each(|container| check_container(&container, &volumes));
        list.unique("name");
    }
    spec.at("restartPolicy").one_of(&["Always", "OnFailure", "Never"]);
    spec.at("dnsPolicy").one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    spec.labels("nodeSelector", &spec.value["nodeSelector"]);
    if spec.at("serviceAccountName").is_set() {
        spec.at("serviceAccountName").is_named(names::dns1123_subdomain);
    }
}

fn check_volume(volume: &At) {
    const REQUIRED: [(&str, &str); 4] = [
        ("hostPath", "path"),
        ("secret", "secretName"),
        ("persistentVolumeClaim", "claimName"),
        ("configMap", "name"),
    ];
    for (index, (source, _)) in volume.value.entries().filter(|(key, _)| *key != "name").enumerate() {
        if index > 0 {
            volume.at(source).forbidden("may not specify more than 1 volume type");
        } else if let Some((_, field)) = REQUIRED.iter().find(|(known, _)| known == source) {
            volume.at(source).at(field).required("");
        }
    }
    check_label(&volume.at("name"));
}

fn check_label(name: &At) {
    if name.required("") {
        name.is_named(names::dns1123_label);
    }
}

fn check_container(container: &At, volumes: &[&str]) {
    check_label(&container.at("name"));
    container.at("image").required("");
    for port in container.at("ports").items() {
        if port.at("name").is_set() {
            port.at("name").is_named(port_name);
        }
        let number = port.at("containerPort");
        if number.number() == 0 {
            number.missing("")
        } else {
            number.port_number()
        }
        port.at("protocol").one_of(&PROTOCOLS);
    }
    container.at("ports").unique("name");
    let mut defined = std::collections::BTreeSet::new();
    for variable in container.at("env").items() {
        check_variable(&variable);
        let name = variable.at("name").text();
        if !defined.insert(name) {
            let (path, name) = (&variable.path, go::quote(name));
            variable.warn(format!(
                "{path}: hides previous definition of {name}, which may be dropped when using apply"
            ));
        }
    }

    let mut paths = Vec::new();
    for mount in container.at("volumeMounts").items() {
        let (name, path) = (mount.at("name"), mount.at("mountPath"));
        name.required("");
        if !volumes.contains(&name.text()) {
            name.error(ErrorType::NotFound, name.text().into(), "");
        }
        if path.required("") && paths.contains(&path.text()) {
            path.invalid("must be unique");
        }
        paths.push(path.text());
    }
    container.at("imagePullPolicy").one_of(&["Always", "IfNotPresent", "Never"]);

    let (limits, requests) = (container.at("resources.limits"), container.at("resources.requests"));
    check_amounts(&limits, "containers", is_container_resource);
    check_amounts(&requests, "containers", is_container_resource);
    for (name, request) in requests.value.entries() {
        let limit = limits.key(name);
        if limit.is_set() && requests.key(name).quantity() > limit.quantity() {
            requests
                .showing(request)
                .invalid(&format!("must be less than or equal to {name} limit of {}", limit.text()));
        }
    }
    for name in ["livenessProbe", "readinessProbe", "startupProbe"]
        .into_iter()
        .filter(|name| container.at(name).is_set())
    {
        let probe = container.at(name);
        check_probe(&probe);
        if name != "readinessProbe" && probe.at("successThreshold").number() != 1 {
            probe.at("successThreshold").invalid("must be 1");
        }
    }
}

fn check_variable(variable: &At) {
    let (name, from) = (variable.at("name"), variable.at("valueFrom"));
    if name.required("") && !name.text().bytes().all(|byte| (b' '..=b'~').contains(&byte) && byte != b'=') {
        name.invalid("a valid environment variable name must consist only of printable ASCII characters other than '='");
    }
    for reference in
        ["configMapKeyRef", "secretKeyRef"].map(|field| from.at(field)).iter().filter(|at| at.is_set())
    {
        reference.at("name").is_named(names::dns1123_subdomain);
        if reference.at("key").required("") {
            reference.at("key").is_named(names::config_key);
        }
    }
    let problem = match from.value.entries().count() {
        _ if !from.is_set() => return,
        0 => "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
        _ if variable.at("value").is_set() => "may not be specified when `value` is not empty",
        1 => return,
        _ => "may not have more than one field specified at a time",
    };
    from.error(ErrorType::Invalid, "".into(), problem);
}

fn check_probe(probe: &At) {
    let mut handlers =
        ["exec", "httpGet", "tcpSocket", "grpc"].into_iter().filter(|name| probe.at(name).is_set());
    match handlers.next() {
        None => probe.missing("must specify a handler type"),
        Some("exec") => _ = probe.at("exec.command").required(""),
        Some(handler) => check_port(&probe.at(handler).at("port")),
    }
    handlers.for_each(|other| probe.at(other).forbidden("may not specify more than 1 handler type"));
    probe.not_negative(&[
        "initialDelaySeconds",
        "timeoutSeconds",
        "periodSeconds",
        "successThreshold",
        "failureThreshold",
    ]);
}

/// Checks a port that is given by its number or by its name.
pub fn check_port(port: &At) {
    if port.value.is_string() { port.is_named(port_name) } else { port.port_number() }
}

fn port_name(name: &str) -> Vec<String> {
    let is_plain =
        name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-');
    let rules = [
        (name.len() > 15, "must be no more than 15 characters"),
        (!is_plain, "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)"),
        (!name.bytes().any(|byte| byte.is_ascii_lowercase()), "must contain at least one letter (a-z)"),
        (name.contains("--"), "must not contain consecutive hyphens"),
        (name.starts_with('-') || name.ends_with('-'), "must not begin or end with a hyphen"),
    ];
    rules.into_iter().filter(|(broken, _)| *broken).map(|(_, rule)| rule.into()).collect()
}
