//! The defaults and checks of a pod's `spec`, wherever it stands.

use serde_json::Value;

use super::check::At;
use super::quota::{check_amounts, is_container_resource};
use crate::kinds::fields::items_mut;
use api::{ErrorType, names};
use text::go;
use text::json::{ValueExt, object};
use text::quantity::Quantity;

pub const PROTOCOLS: [&str; 3] = ["SCTP", "TCP", "UDP"];
pub const TAINT_EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];
const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];
const POD_FIELDS: &str = "metadata.name metadata.namespace metadata.uid spec.nodeName spec.serviceAccountName \
                          status.hostIP status.hostIPs status.podIP status.podIPs";
pub const CONTAINER_LISTS: [&str; 2] = ["containers", "initContainers"];

pub fn default(spec: &mut Value) {
    if let Some(account) = spec.get("serviceAccountName").or(spec.get("serviceAccount")).cloned() {
        spec.set("serviceAccount", account.clone());
        spec.set("serviceAccountName", account);
    }
    for list in CONTAINER_LISTS {
        for container in items_mut(spec, list) {
            round_amounts(container.slot("resources"));
            if container["imagePullPolicy"].is_null() {
                let policy = if is_latest(container["image"].text()) { "Always" } else { "IfNotPresent" };
                container.set("imagePullPolicy", policy);
            }
        }
    }
    for volume in items_mut(spec, "volumes").iter_mut().filter(|volume| volume.entries().count() == 1) {
        volume.set("emptyDir", object([]));
    }
}

fn is_latest(image: &str) -> bool {
    let name = image.rsplit('/').next().unwrap_or_default();
    let tag = name.split('@').next().and_then(|name| name.split_once(':')).map(|(_, tag)| tag);
    tag.map_or(!image.is_empty() && !name.contains('@'), |tag| tag == "latest")
}

fn round_amounts(resources: &mut Value) {
    for side in ["limits", "requests"] {
        let Some(Value::Object(amounts)) = resources.get_mut(side) else { continue };
        for amount in amounts.values_mut() {
            *amount = Quantity::parse(amount.text()).unwrap_or_default().to_milli().to_string().into();
        }
    }
}

/// Checks a template, whose containers may also mount the volumes in `claims`.
pub fn check_template(template: &At, claims: &[&str]) {
    template.labels("labels", &template.value["metadata"]["labels"]);
    template.annotations(&template.value["metadata"]["annotations"]);
    check(&template.at("spec"), claims);
}

/// What is allowed, and probably not meant.
pub fn warn(spec: &At) {
    for label in ["os", "arch"] {
        let old = spec.at("nodeSelector").key(&format!("beta.kubernetes.io/{label}"));
        if old.is_set() {
            old.warn_here(&format!("deprecated since v1.14; use \"kubernetes.io/{label}\" instead"));
        }
    }
    spec.at("imagePullSecrets").repeats(&["name"], &|secret, _| {
        secret.at("name").warn_here(&format!("duplicate name {}", go::quote(secret.value["name"].text())));
    });
    for list in CONTAINER_LISTS {
        spec.at(list).items().for_each(|container| warn_of_container(&container));
    }
}

fn warn_of_container(container: &At) {
    for side in ["resources.limits", "resources.requests"] {
        for name in ["memory", "ephemeral-storage"] {
            let bytes = container.at(side).key(name);
            if bytes.quantity().as_f64().fract() != 0.0 {
                bytes.warn_here(&format!(
                    "fractional byte value \"{}\" is invalid, must be an integer",
                    bytes.text()
                ));
            }
        }
    }
    container.at("env").repeats(&["name"], &|variable, _| {
        let name = go::quote(variable.value["name"].text());
        variable.warn_here(&format!(
            "hides previous definition of {name}, which may be dropped when using apply"
        ));
    });
    container.at("ports").repeats(&["containerPort", "protocol", "hostIP", "hostPort"], &|port, first| {
        port.warn_here(&format!("duplicate port definition with {}", first.path));
    });
}

pub fn check(spec: &At, claims: &[&str]) {
    let mut volumes = claims.to_vec();
    for volume in spec.at("volumes").items() {
        if volume.passes(&|| check_volume(&volume)) {
            volumes.push(volume.at("name").text());
        }
    }
    spec.at("volumes").unique("name");
    spec.require(&["containers"]);
    for list in CONTAINER_LISTS {
        let list = spec.at(list);
        list.items().for_each(|container| check_container(&container, &volumes));
        list.unique("name");
    }
    for container in spec.at("initContainers").items() {
        let name = container.at("name");
        if spec.value["containers"].items().iter().any(|main| main["name"] == *name.value) {
            name.error_on_text(ErrorType::Duplicate, "");
        }
        if container.value["restartPolicy"] != "Always" {
            container.each_set(&PROBES, &mut |probe| {
                probe.forbidden("may not be set for init containers without restartPolicy=Always");
            });
        }
    }
    spec.at("restartPolicy").one_of(&["Always", "OnFailure", "Never"]);
    spec.at("dnsPolicy").one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    spec.labels("nodeSelector", &spec.value["nodeSelector"]);
    spec.at("serviceAccountName").is_named_if_set(names::dns1123_subdomain);
    spec.at("hostname").is_named_if_set(names::dns1123_label);
    spec.at("subdomain").is_named_if_set(names::dns1123_label);
    for toleration in spec.at("tolerations").items() {
        let operator = toleration.at("operator");
        if operator.text() == "Exists" && toleration.at("value").is_set() {
            operator
                .showing(&toleration.value["value"])
                .invalid("value must be empty when `operator` is 'Exists'");
        } else {
            operator.one_of_if_set(&["Equal", "Exists"]);
        }
        toleration.at("effect").one_of_if_set(&TAINT_EFFECTS);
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
            volume.at(source).require(&[field]);
        }
    }
    volume.at("name").requires_name(names::dns1123_label);
}

fn check_container(container: &At, volumes: &[&str]) {
    container.at("name").requires_name(names::dns1123_label);
    container.require(&["image"]);
    for port in container.at("ports").items() {
        port.at("name").is_named_if_set(port_name);
        let number = port.at("containerPort");
        if number.number() == 0 {
            number.missing("")
        } else {
            number.port_number()
        }
        port.at("protocol").one_of(&PROTOCOLS);
    }
    container.at("ports").unique("name");
    container.at("env").items().for_each(|variable| check_variable(&variable));
    for source in container.at("envFrom").items() {
        let mut has_reference = false;
        source.each_set(&["configMapRef", "secretRef"], &mut |reference| {
            has_reference = true;
            reference.require(&["name"]);
        });
        if !has_reference {
            container
                .at("envFrom")
                .error_on_text(ErrorType::Invalid, "must specify one of: `configMapRef` or `secretRef`");
        }
    }

    let mut paths = Vec::new();
    for mount in container.at("volumeMounts").items() {
        let (name, path) = (mount.at("name"), mount.at("mountPath"));
        name.required("");
        if !volumes.contains(&name.text()) {
            name.error_on_text(ErrorType::NotFound, "");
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
    for name in PROBES.iter().filter(|name| !container.value[name].is_null()) {
        let probe = container.at(name);
        check_probe(&probe);
        if *name != "readinessProbe" && probe.value["successThreshold"] != 1 {
            probe.at("successThreshold").invalid("must be 1");
        }
    }
}

fn check_variable(variable: &At) {
    let (name, from) = (variable.at("name"), variable.at("valueFrom"));
    if name.required("") && !name.text().bytes().all(|byte| (b' '..=b'~').contains(&byte) && byte != b'=') {
        name.invalid("a valid environment variable name must consist only of printable ASCII characters other than '='");
    }
    from.each_set(&["configMapKeyRef", "secretKeyRef"], &mut |reference| {
        reference.at("name").is_named(names::dns1123_subdomain);
        reference.at("key").requires_name(names::config_key);
    });
    let field = from.at("fieldRef.fieldPath");
    let is_entry =
        ["metadata.labels['", "metadata.annotations['"].iter().any(|map| field.text().starts_with(map));
    if field.is_set() && !is_entry && POD_FIELDS.split(' ').all(|known| known != field.text()) {
        field.invalid(&format!("error converting fieldPath: field label not supported: {}", field.text()));
    }
    let problem = match from.value.entries().count() {
        _ if !from.is_set() => return,
        0 => "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
        _ if variable.at("value").is_set() => "may not be specified when `value` is not empty",
        1 => return,
        _ => "may not have more than one field specified at a time",
    };
    from.error_on_text(ErrorType::Invalid, problem);
}

fn check_probe(probe: &At) {
    let mut handlers =
        ["exec", "httpGet", "tcpSocket", "grpc"].into_iter().filter(|name| probe.at(name).is_set());
    match handlers.next() {
        None => probe.missing("must specify a handler type"),
        Some("exec") => probe.require(&["exec.command"]),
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
