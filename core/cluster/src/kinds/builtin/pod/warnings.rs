//! What a pod may have, and probably was not meant to.
//!
//! Mirrors `k8s.io/kubernetes/pkg/api/pod`: `GetWarningsForPod`.

use super::super::check::At;
use super::containers;
use super::scheduling::{PREFERRED, REQUIRED, pod_affinity_terms};
use super::security::{APP_ARMOR_PREFIX, SECCOMP_OF_POD, SECCOMP_PREFIX, app_armor_profile};
use text::go::quote;

const NO_SELECTOR: &str = "a null labelSelector results in matching no pod";

const OLD_NODE_LABELS: [(&str, &str); 6] = [
    ("beta.kubernetes.io/arch", r#"deprecated since v1.14; use "kubernetes.io/arch" instead"#),
    ("beta.kubernetes.io/os", r#"deprecated since v1.14; use "kubernetes.io/os" instead"#),
    (
        "beta.kubernetes.io/instance-type",
        r#"deprecated since v1.17; use "node.kubernetes.io/instance-type" instead"#,
    ),
    (
        "failure-domain.beta.kubernetes.io/region",
        r#"deprecated since v1.17; use "topology.kubernetes.io/region" instead"#,
    ),
    (
        "failure-domain.beta.kubernetes.io/zone",
        r#"deprecated since v1.17; use "topology.kubernetes.io/zone" instead"#,
    ),
    ("node-role.kubernetes.io/master", r#"use "node-role.kubernetes.io/control-plane" instead"#),
];

const OLD_ANNOTATIONS: [(&str, &str); 3] = [
    (
        "scheduler.alpha.kubernetes.io/critical-pod",
        r#"non-functional in v1.16+; use the "priorityClassName" field instead"#,
    ),
    ("security.alpha.kubernetes.io/sysctls", r#"non-functional in v1.11+; use the "sysctls" field instead"#),
    (
        "security.alpha.kubernetes.io/unsafe-sysctls",
        r#"non-functional in v1.11+; use the "sysctls" field instead"#,
    ),
];

const OLD_VOLUMES: [(&str, &str); 9] = [
    ("photonPersistentDisk", "deprecated in v1.11, non-functional in v1.16+"),
    ("gitRepo", "deprecated in v1.11, and disabled by default in v1.33+"),
    ("scaleIO", "deprecated in v1.16, non-functional in v1.22+"),
    ("flocker", "deprecated in v1.22, non-functional in v1.25+"),
    ("storageos", "deprecated in v1.22, non-functional in v1.25+"),
    ("quobyte", "deprecated in v1.22, non-functional in v1.25+"),
    ("glusterfs", "deprecated in v1.25, non-functional in v1.26+"),
    ("cephfs", "deprecated in v1.28, non-functional in v1.31+"),
    ("rbd", "deprecated in v1.28, non-functional in v1.31+"),
];

fn advice_for(table: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    table.iter().find(|(old, _)| *old == key).map(|(_, advice)| *advice)
}

/// `pod` is a pod or a template.
pub fn warn(pod: &At) {
    let spec = pod.at("spec");
    warn_of_scheduling(&spec);
    warn_of_annotations(pod);
    for volume in spec.at("volumes").items() {
        for (source, _) in volume.entries() {
            if let Some(advice) = advice_for(&OLD_VOLUMES, source) {
                volume.field(if source == "storageos" { "storageOS" } else { source }).warn_here(advice);
            }
        }
    }
    for (list, field) in [("hostAliases", "ip"), ("imagePullSecrets", "name")] {
        spec.at(list).repeats(&[field], &|item, _| {
            item.at(field).warn_here(&format!("duplicate {field} {}", quote(item.at(field).text())));
        });
    }
    for name in
        spec.at("imagePullSecrets").items().map(|secret| secret.at("name")).filter(|name| !name.is_set())
    {
        name.warn_here(r#"invalid empty name """#);
    }
    for container in containers(&spec) {
        warn_of_container(&container);
    }
    warn_of_ports(&spec);
    let grace = spec.at("terminationGracePeriodSeconds");
    if grace.number() < 0 {
        grace.warn_here("must be >= 0; negative values are invalid and will be treated as 1");
    }
}

fn warn_of_scheduling(spec: &At) {
    for (key, label) in spec.at("nodeSelector").entries() {
        if let Some(advice) = advice_for(&OLD_NODE_LABELS, key) {
            label.warn_here(advice);
        }
    }
    let affinity = spec.at("affinity.nodeAffinity");
    let preferred = affinity.at(PREFERRED).items().map(|weighted| weighted.at("preference"));
    let terms = affinity.at(REQUIRED).at("nodeSelectorTerms").items().chain(preferred);
    let keys =
        terms.flat_map(|term| term.at("matchExpressions").items()).map(|requirement| requirement.at("key"));
    let spread = spec.at("topologySpreadConstraints");
    for key in keys.chain(spread.items().map(|constraint| constraint.at("topologyKey"))) {
        if let Some(advice) = advice_for(&OLD_NODE_LABELS, key.text()) {
            key.warn_here(&format!("{} is {advice}", key.text()));
        }
    }
    for term in
        spread.items().chain(pod_affinity_terms(spec)).filter(|term| term.get("labelSelector").is_none())
    {
        term.at("labelSelector").warn_here(NO_SELECTOR);
    }
}

fn warn_of_annotations(pod: &At) {
    let spec = pod.at("spec");
    let container = |name: &str| containers(&spec).find(|container| container.value["name"] == name);
    for (key, annotation) in pod.at("metadata.annotations").entries() {
        let seccomp_owner = if key == SECCOMP_OF_POD {
            Some(spec.clone())
        } else {
            key.strip_prefix(SECCOMP_PREFIX).and_then(container)
        };
        if let Some(advice) = advice_for(&OLD_ANNOTATIONS, key) {
            annotation.warn_here(advice);
        } else if seccomp_owner.is_some_and(|owner| owner.get("securityContext.seccompProfile").is_none()) {
            annotation.warn_here(r#"non-functional in v1.27+; use the "seccompProfile" field instead"#);
        } else if let Some(owner) = key.strip_prefix(APP_ARMOR_PREFIX).and_then(container) {
            // A pod's container has been given the field by now.
            let has_field = !pod.path.is_root() && owner.get("securityContext.appArmorProfile").is_some();
            let of_pod = spec.value["securityContext"].get("appArmorProfile");
            if !has_field && (of_pod.is_none() || of_pod != app_armor_profile(annotation.text()).as_ref()) {
                let warn = if pod.path.is_root() { At::warn_here_early } else { At::warn_here };
                warn(&annotation, r#"deprecated since v1.30; use the "appArmorProfile" field instead"#);
            }
        }
    }
}

fn warn_of_container(container: &At) {
    for side in container.present(&["resources.limits", "resources.requests"]) {
        for bytes in ["memory", "ephemeral-storage"].map(|name| side.key(name)) {
            if bytes.quantity().as_f64().fract() != 0.0 {
                bytes.warn_here(&format!(
                    "fractional byte value {} is invalid, must be an integer",
                    quote(bytes.text())
                ));
            }
        }
    }
    container.at("env").repeats(&["name"], &|variable, _| {
        let name = variable.at("name").text();
        let value = variable.at("value").text();
        let reference = format!("$({name})");
        let extends_earlier = value.contains(&reference) && value != reference;
        if !extends_earlier {
            variable.warn_here(&format!(
                "hides previous definition of {}, which may be dropped when using apply",
                quote(name)
            ));
        }
    });
}

fn warn_of_ports(spec: &At) {
    let ports: Vec<_> = containers(spec).flat_map(|container| container.at("ports").items()).collect();
    for (index, port) in ports.iter().enumerate() {
        let agrees = |other: &At, field: &str| port.value[field] == other.value[field];
        let earlier = &ports[..index];
        for other in
            earlier.iter().filter(|other| agrees(other, "containerPort") && agrees(other, "protocol"))
        {
            let one_lacks = |field: &str| port.value[field].is_null() || other.value[field].is_null();
            let relation = match (agrees(other, "hostPort"), agrees(other, "hostIP")) {
                (true, true) => "duplicate",
                _ if one_lacks("hostPort") => "overlapping",
                (true, false) if one_lacks("hostIP") => "dangerously ambiguous",
                _ => continue,
            };
            port.warn_here(&format!("{relation} port definition with {}", other.path));
        }
        if let Some(name) = port.get("name")
            && let Some(At { path, .. }) = earlier.iter().find(|other| agrees(other, "name"))
        {
            port.warn_here(&format!(
                "duplicate port name {} with {path}, services and probes that select ports by name will use {path}",
                quote(name.text())
            ));
        }
    }
}
