//! What the server adds to a pod's `spec`, and what it drops from it.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/v1`: `SetDefaults_Pod`, `SetDefaults_Container` and
//! `SetDefaults_Volume`; and `pkg/api/pod`: `dropDisabledFields`.

use serde_json::Value;

use super::super::forms::{is_made_of, is_word_with};
use super::super::resources::{self, add_missing};
use super::{ALL_CONTAINER_LISTS, CONTAINER_LISTS};
use crate::kinds::fields::{fill, items_mut};
use api::Release;
use text::json::{ValueExt, object};

/// The defaults of a pod and of a template alike.
pub fn default_spec(spec: &mut Value) {
    if let Some(account) = spec.get("serviceAccountName").or(spec.get("serviceAccount")).cloned() {
        spec.set("serviceAccount", account.clone());
        spec.set("serviceAccountName", account);
    }
    for list in ALL_CONTAINER_LISTS {
        for container in items_mut(spec, list) {
            resources::round_requirements(container.slot("resources"));
            if container["imagePullPolicy"].is_null() {
                container.set("imagePullPolicy", pull_policy(container["image"].text()));
            }
        }
    }
    for volume in items_mut(spec, "volumes").iter_mut().filter(|volume| volume.entries().count() == 1) {
        volume.set("emptyDir", object([]));
    }
    for image in items_mut(spec, "volumes").iter_mut().filter_map(|volume| volume.get_mut("image")) {
        if image.is_object() && image["pullPolicy"].is_null() {
            image.set("pullPolicy", pull_policy(image["reference"].text()));
        }
    }
}

/// Also the defaults that a template does not get.
pub fn default_pod(pod: &mut Value) {
    let spec = pod.slot("spec");
    default_spec(spec);
    fill(spec, r#"{"enableServiceLinks":true}"#);
    if spec["terminationGracePeriodSeconds"].as_i64().is_some_and(i64::is_negative) {
        spec.set("terminationGracePeriodSeconds", 1);
    }
    let uses_host_network = spec["hostNetwork"] == true;
    for list in CONTAINER_LISTS {
        for container in items_mut(spec, list) {
            let limits = container["resources"]["limits"].clone();
            add_missing(container.slot("resources").slot("requests"), &limits);
            for port in items_mut(container, "ports") {
                if uses_host_network && port["hostPort"].is_null() {
                    port.set("hostPort", port["containerPort"].clone());
                }
            }
        }
    }
    let limits = spec["resources"]["limits"].clone();
    if !limits.is_null() {
        let mut of_containers = resources::total(spec, "requests");
        if let Value::Object(amounts) = &mut of_containers {
            amounts.retain(|name, _| name == "cpu" || name == "memory");
        }
        let requests = spec.slot("resources").slot("requests");
        add_missing(requests, &of_containers);
        add_missing(requests, &limits);
    }
}

/// Drops the fields whose feature gates are off in a default cluster.
pub fn drop_disabled_fields(spec: &mut Value, release: Release) {
    if !release.has_hostname_override() {
        spec.remove("hostnameOverride");
    }
    if !release.has_image_volumes() {
        drop_image_volumes(spec);
    }
    for volume in items_mut(spec, "volumes").iter_mut().filter(|_| !release.has_pod_certificates()) {
        for source in items_mut(volume, "projected.sources") {
            source.remove("clusterTrustBundle");
            source.remove("podCertificate");
        }
    }
    drop_alpha_fields(spec);
    for list in ALL_CONTAINER_LISTS {
        for container in items_mut(spec, list) {
            if !release.has_container_restart_rules() {
                container.remove("restartPolicyRules");
                if list != "initContainers" || container["restartPolicy"] != "Always" {
                    container.remove("restartPolicy");
                }
            }
            if let Some(lifecycle) = container.get_mut("lifecycle")
                && lifecycle.remove("stopSignal").is_some()
                && lifecycle.entries().next().is_none()
            {
                container.remove("lifecycle");
            }
            for variable in items_mut(container, "env").iter_mut().filter(|_| !release.has_env_files()) {
                variable.get_mut("valueFrom").and_then(|source| source.remove("fileKeyRef"));
            }
        }
    }
}

/// The fields that came after 1.34, and whose gates no release has on.
fn drop_alpha_fields(spec: &mut Value) {
    spec.remove("schedulingGroup");
    spec.remove("evictionResponders");
    for volume in items_mut(spec, "volumes") {
        volume.get_mut("emptyDir").and_then(|folder| folder.remove("mode"));
        for source in ["secret", "configMap", "downwardAPI", "projected"] {
            volume.get_mut(source).and_then(|source| source.remove("defaultUser"));
            for file in items_mut(volume, &format!("{source}.items")) {
                file.remove("user");
            }
        }
    }
    for list in ALL_CONTAINER_LISTS {
        for container in items_mut(spec, list) {
            for mount in items_mut(container, "volumeMounts") {
                mount.remove("bindMountOptions");
            }
            for probe in super::PROBES {
                for (action, field) in [("httpGet", "protocol"), ("grpc", "mode")] {
                    container.get_mut(probe).and_then(|probe| probe.get_mut(action)?.remove(field));
                }
            }
        }
    }
}

fn drop_image_volumes(spec: &mut Value) {
    let Some(Value::Array(volumes)) = spec.get_mut("volumes") else { return };
    let with_image = volumes.iter().filter(|volume| !volume["image"].is_null());
    let names: Vec<Value> = with_image.map(|volume| volume["name"].clone()).collect();
    volumes.retain(|volume| !names.contains(&volume["name"]));
    for list in ALL_CONTAINER_LISTS {
        for container in items_mut(spec, list) {
            if let Some(Value::Array(mounts)) = container.get_mut("volumeMounts") {
                mounts.retain(|mount| !names.contains(&mount["name"]));
            }
        }
    }
}

fn pull_policy(image: &str) -> &'static str {
    if is_latest(image) { "Always" } else { "IfNotPresent" }
}

/// Whether the image is a valid reference that means the tag `latest`.
fn is_latest(image: &str) -> bool {
    let (tagged, digest) = image.split_once('@').map_or((image, None), |(name, digest)| (name, Some(digest)));
    let name = match (tagged.strip_suffix(":latest"), digest) {
        (Some(name), None) => name,
        (Some(name), Some(digest)) if digest.strip_prefix("sha256:").is_some_and(is_hash) => name,
        (None, None) if !is_hash(tagged) => tagged,
        _ => return false,
    };
    let (registry, repository) = match name.split_once('/') {
        Some((first, rest)) if first.contains(['.', ':']) || first != first.to_lowercase() => (first, rest),
        _ => ("docker.io", name),
    };
    let (host, port) = registry.split_once(':').unwrap_or((registry, "0"));
    repository.len() <= 255
        && host.to_ascii_lowercase().split('.').all(|label| is_word_with(label, "-"))
        && port.parse::<u64>().is_ok()
        && repository.split('/').all(is_repository_part)
}

fn is_hash(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

fn is_repository_part(part: &str) -> bool {
    let mut separators = part.split(|c: char| c.is_ascii_alphanumeric());
    is_word_with(part, "-._")
        && separators.all(|between| matches!(between, "" | "." | "_" | "__") || is_made_of(between, "-"))
}

#[cfg(test)]
mod tests {
    use super::is_latest;

    #[test]
    fn only_a_valid_reference_can_mean_latest() {
        for image in ["nginx", "nginx:latest", "localhost:5000/a/b", "Host/a__b", "quay.io/a-b/c:latest"] {
            assert!(is_latest(image), "{image}");
        }
        for image in ["", "nginx:1", "NGINX", "a b", "<image>", "a..b", "ko://a/b", "a@sha256:0", "a/:latest"]
        {
            assert!(!is_latest(image), "{image}");
        }
    }
}
