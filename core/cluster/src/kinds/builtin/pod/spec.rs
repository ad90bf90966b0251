//! The checks of a pod's `spec`, wherever it stands.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidatePodSpec` and `ValidatePodTemplateSpec`.

use super::super::check::At;
use super::super::{forms, resources};
use super::container::{self, Surroundings};
use super::{scheduling, security, volume};
use crate::kinds::types::CORE;
use api::names;
use text::json::ValueExt;

pub const PREEMPTION_POLICIES: [&str; 2] = ["PreemptLowerPriority", "Never"];

pub fn check_template(template: &At) {
    let spec = template.at("spec");
    check_template_metadata(template);
    check(&spec);
    if let Some(containers) = spec.get("ephemeralContainers") {
        containers.forbidden("ephemeral containers not allowed in pod template");
    }
}

/// The messages leave `metadata` out of their paths.
pub fn check_template_metadata(template: &At) {
    let annotations = template.at("metadata.annotations").moved_to(template, "annotations");
    template.labels("labels", &template.value["metadata"]["labels"]);
    template.annotations(annotations.value);
    security::check_annotations(&annotations, &template.at("spec"));
}

pub fn check(spec: &At) {
    let mut pod = Surroundings { spec: spec.value, volumes: Vec::new() };
    for volume in spec.at("volumes").items() {
        let name = volume.at("name");
        let is_valid = volume.passes(&|| {
            volume::check_source(&volume);
            name.requires_name(names::dns1123_label);
            if pod.volumes.iter().any(|earlier| earlier["name"] == *name.value) {
                name.duplicate();
            }
        });
        if is_valid {
            pod.volumes.push(volume.value);
        }
    }
    check_resource_claims(&spec.at("resourceClaims"));
    container::check_all(spec, &pod);
    if let Some(requirements) = spec.get("resources") {
        check_pod_resources(spec, &requirements);
    }
    check_host_network(spec);
    spec.at("restartPolicy").one_of(&["Always", "OnFailure", "Never"]);
    spec.at("dnsPolicy").one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    spec.labels("nodeSelector", &spec.value["nodeSelector"]);
    security::check_of_pod(spec);
    scheduling::check_affinity(spec);
    check_dns_config(spec);
    for gate in spec.at("readinessGates").items() {
        gate.at("conditionType").is_qualified_name();
    }
    scheduling::check_gates_and_spread(spec);
    for name in spec.present(&["serviceAccountName", "nodeName", "priorityClassName", "runtimeClassName"]) {
        name.is_named(names::dns1123_subdomain);
    }
    if let Some(deadline) = spec.get("activeDeadlineSeconds") {
        deadline.between(1, i32::MAX.into());
    }
    for name in spec.present(&["hostname", "subdomain"]) {
        name.is_named(names::dns1123_label);
    }
    scheduling::check_tolerations(&spec.at("tolerations"));
    for alias in spec.at("hostAliases").items() {
        forms::check_address(&alias.at("ip"));
        for name in alias.at("hostnames").items() {
            name.is_named(names::dns1123_subdomain);
        }
    }
    if let Some(policy) = spec.get("preemptionPolicy") {
        policy.requires_one_of(&PREEMPTION_POLICIES);
    }
    resources::check_amounts(
        &spec.at("overhead").moved_to(spec, "overhead.limits"),
        resources::container_name,
    );
    security::check_operating_system(spec);
    check_hostname_override(spec);
}

fn check_hostname_override(spec: &At) {
    let Some(name) = spec.get("hostnameOverride") else { return };
    for rival in ["setHostnameAsFQDN", "hostNetwork"] {
        if spec.at(rival).is_true() {
            name.forbidden(&format!("may not be specified when {rival} is true"));
        }
    }
    name.at_most_bytes(64);
    name.is_named(names::dns1123_subdomain);
}

fn check_resource_claims(claims: &At) {
    for claim in claims.items() {
        claim.at("name").requires_name(names::dns1123_label);
        let sources = claim.present(&["resourceClaimName", "resourceClaimTemplateName"]);
        let refuse = |detail| claim.invalid_struct(CORE.get("PodResourceClaim"), detail);
        match sources.len() {
            0 => refuse("must specify one of: `resourceClaimName`, `resourceClaimTemplateName`"),
            1 => {}
            _ => refuse("at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified"),
        }
        for source in sources {
            source.is_named(names::dns1123_subdomain);
        }
    }
    claims.unique("name");
}

fn check_pod_resources(spec: &At, requirements: &At) {
    if spec.value["os"]["name"] == "windows" {
        return requirements.forbidden("may not be set for a windows pod");
    }
    if let Some(claims) = requirements.get("claims") {
        claims.forbidden("claims may not be set for Resources at pod-level");
    }
    resources::check_requirements(requirements, resources::any_name);
    for (name, amount) in requirements.present(&["limits", "requests"]).iter().flat_map(At::entries) {
        if !matches!(name, "cpu" | "memory")
            && !resources::is_huge_pages(name)
            && resources::any_name(name, requirements.release()).is_empty()
        {
            amount.not_supported(name.into(), &["cpu", "hugepages-", "memory"]);
        }
    }
    let total = resources::total(spec.value, "requests");
    for (name, request) in requirements.at("requests").entries() {
        if resources::quantity(&total[name]) > request.quantity() {
            let least = total[name].text();
            request.invalid(&format!(
                "must be greater than or equal to aggregate container requests of {least}"
            ));
        }
    }
    for container in spec.at("containers").moved_to(requirements, "containers").items() {
        for (name, limit) in requirements.at("limits").entries() {
            let own = container.at("resources.limits").key(name).moved_to(&container.key(name), "limits");
            if own.quantity() > limit.quantity() {
                own.invalid(&format!("must be less than or equal to pod limits of {}", limit.text()));
            }
        }
    }
}

fn check_host_network(spec: &At) {
    if !spec.at("hostNetwork").is_true() {
        return;
    }
    for port in spec.at("containers").items().flat_map(|container| container.at("ports").items()) {
        if let Some(on_host) =
            port.get("hostPort").filter(|on_host| *on_host.value != port.value["containerPort"])
        {
            on_host.invalid("must match `containerPort` when `hostNetwork` is true");
        }
    }
}

fn check_dns_config(spec: &At) {
    let (policy, config) = (spec.at("dnsPolicy"), spec.at("dnsConfig"));
    let servers = config.at("nameservers");
    let searches = config.at("searches");
    if policy.text() == "None"
        && !(config.required("must provide `dnsConfig` when `dnsPolicy` is None")
            && servers.required("must provide at least one DNS nameserver when `dnsPolicy` is None"))
    {
        return;
    }
    if servers.count() > 3 {
        servers.invalid("must not have more than 3 nameservers");
    }
    for server in servers.items() {
        forms::check_address(&server);
    }
    if searches.count() > 32 {
        searches.invalid("must not have more than 32 search paths");
    }
    if searches.value.texts().map(|domain| domain.len() + 1).sum::<usize>() > 2049 {
        searches.invalid("must not have more than 2048 characters (including spaces) in the search list");
    }
    for search in searches.items().filter(|search| search.text() != ".") {
        let domain = search.text().strip_suffix('.').unwrap_or(search.text());
        search.showing(&domain.into()).is_named(forms::search_domain);
    }
    for option in config.at("options").items().filter(|option| !option.at("name").is_set()) {
        option.missing("must not be empty");
    }
}
