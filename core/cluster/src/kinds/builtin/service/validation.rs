//! The checks of a Service that need no other object.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `validateService`; and `pkg/api/service`:
//! `GetWarningsForService`.

use serde_json::Value;

use super::super::check::At;
use super::super::forms;
use super::{has_node_ports, is_external, needs_health_check};
use crate::kinds::Write;
use crate::kinds::types::CORE;
use api::{ErrorType, names};
use text::json::{ValueExt, object};

const ONLY_BALANCERS: &str = "may only be used when `type` is 'LoadBalancer'";
const TRAFFIC_POLICIES: [&str; 2] = ["Cluster", "Local"];

pub fn check_addresses(spec: &At, old: Option<&Value>) {
    let (addresses, families) = (spec.at("clusterIPs"), spec.at("ipFamilies"));
    let before = old.and_then(|old| old["spec"]["clusterIP"].as_str());
    if before.is_some_and(|before| spec.value["clusterIP"] != before) {
        return addresses.item(0).showing(addresses.value).invalid("may not change once set");
    }
    if addresses.value[0] != spec.value["clusterIP"] {
        addresses.invalid("first value must match `clusterIP`");
    }
    for (index, family) in families.items().enumerate() {
        family.one_of(&["IPv4", "IPv6"]);
        if families.value.items()[..index].contains(family.value) {
            family.duplicate();
        }
    }
    spec.at("ipFamilyPolicy").one_of_if_present(&["PreferDualStack", "RequireDualStack", "SingleStack"]);
    if addresses.value[0] != "None" {
        for address in addresses.items() {
            forms::check_address(&address);
        }
    } else if addresses.count() > 1 {
        addresses.invalid("'None' must be the first and only value");
    }
}

pub fn check(service: &At, write: &Write) {
    let spec = service.at("spec");
    let kind = spec.at("type");
    let is_headless = spec.value["clusterIP"] == "None";
    if kind.text() == "ExternalName" {
        check_alias(&spec);
    } else if !is_headless {
        spec.require(&["ports"]);
    }
    if is_headless && has_node_ports(spec.value) {
        spec.at("clusterIPs")
            .item(0)
            .invalid(&format!("may not be set to 'None' for {} services", kind.text()));
    }
    check_ports(&spec);
    spec.labels("selector", &spec.value["selector"]);
    spec.at("sessionAffinity").one_of(&["ClientIP", "None"]);
    if let Some(timeout) = spec.get("sessionAffinityConfig.clientIP.timeoutSeconds")
        && spec.value["sessionAffinity"] == "ClientIP"
        && !(1..=86400).contains(&timeout.number())
    {
        timeout.invalid("must be greater than 0 and less than 86400");
    }
    for address in spec.at("externalIPs").items() {
        if address.passes(&|| forms::check_address(&address)) {
            address.is_named(forms::endpoint_address);
        }
    }
    kind.one_of(&["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
    check_load_balancer(service, write);
    check_traffic(&spec);
    warn(&spec, is_headless);
}

fn check_alias(spec: &At) {
    const NOT_FOR_ALIASES: &str = "may not be set for ExternalName services";
    if spec.at("clusterIP").is_set() || spec.at("clusterIPs").is_set() {
        spec.at("clusterIPs").forbidden(NOT_FOR_ALIASES);
    }
    for field in spec.present(&["ipFamilies", "ipFamilyPolicy"]) {
        field.forbidden(NOT_FOR_ALIASES);
    }
    let name = spec.at("externalName");
    name.showing(&name.text().strip_suffix('.').unwrap_or(name.text()).into())
        .requires_name(names::dns1123_subdomain);
}

fn check_ports(spec: &At) {
    let ports = spec.at("ports");
    for port in ports.items() {
        if port.at("name").is_set() || ports.count() > 1 {
            port.at("name").requires_name(names::dns1123_label);
        }
        port.at("port").port_number();
        port.at("protocol").one_of(&forms::PROTOCOLS);
        port.at("targetPort").port_number_or_name();
        port.at("appProtocol").is_qualified_name_if_present();
        if spec.value["type"] == "ClusterIP" && port.at("nodePort").is_set() {
            port.at("nodePort").forbidden("may not be used when `type` is 'ClusterIP'");
        }
    }
    ports.unique("name");
    ports.repeats(&["protocol", "nodePort"], &|port, _| {
        if let Some(number) = port.get("nodePort") {
            number.duplicate();
        }
    });
    ports.repeats(&["protocol", "port"], &|port, _| {
        let key =
            object([("protocol", port.value["protocol"].clone()), ("port", port.value["port"].clone())]);
        port.error(ErrorType::Duplicate, port.showing(&key).internal(CORE.get("ServicePort")), "");
    });
}

fn check_load_balancer(service: &At, write: &Write) {
    let spec = service.at("spec");
    let is_balancer = spec.value["type"] == "LoadBalancer";
    let ranges = spec.at("loadBalancerSourceRanges").moved_to(&spec, "LoadBalancerSourceRanges");
    let annotation =
        service.at("metadata.annotations").key("service.beta.kubernetes.io/load-balancer-source-ranges");
    for range in ranges.items() {
        forms::check_network(&range.showing(&range.text().trim().into()));
    }
    if !ranges.is_set() && !annotation.text().trim().is_empty() {
        for range in annotation.text().split(',') {
            forms::check_network(&annotation.showing(&range.trim().into()));
        }
    }
    let class = spec.at("loadBalancerClass");
    if !is_balancer {
        let sources = if ranges.is_set() { ranges } else { annotation };
        for field in [sources, spec.at("allocateLoadBalancerNodePorts"), class]
            .iter()
            .filter(|field| !field.value.is_null())
        {
            field.forbidden(ONLY_BALANCERS);
        }
        return;
    }
    class.is_qualified_name_if_present();
    if write.old.is_some_and(|old| {
        old["spec"]["type"] == "LoadBalancer" && old["spec"]["loadBalancerClass"] != *class.value
    }) {
        class.invalid("may not change once set");
    }
}

fn check_traffic(spec: &At) {
    let external = spec.at("externalTrafficPolicy");
    if is_external(spec.value) {
        external.one_of(&TRAFFIC_POLICIES);
    } else if external.is_set() {
        external.invalid("may only be set for externally-accessible services");
    }
    if let Some(port) = spec.get("healthCheckNodePort") {
        if needs_health_check(spec.value) {
            port.port_number();
        } else {
            port.invalid(
                "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'",
            );
        }
    }
    spec.at("internalTrafficPolicy").one_of_if_present(&TRAFFIC_POLICIES);
    spec.at("trafficDistribution").one_of_if_present(&["PreferClose", "PreferSameZone", "PreferSameNode"]);
}

fn warn(spec: &At, is_headless: bool) {
    let is_alias = spec.value["type"] == "ExternalName";
    let has = |field: &str| spec.at(field).is_set();
    let cases = [
        (
            spec.release().deprecates_external_ips() && has("externalIPs") && !is_headless && !is_alias,
            "spec.externalIPs is deprecated and may no longer be implemented in some clusters",
        ),
        (is_headless && has("loadBalancerIP"), "spec.loadBalancerIP is ignored for headless services"),
        (is_headless && has("externalIPs"), "spec.externalIPs is ignored for headless services"),
        (
            is_headless && spec.value["sessionAffinity"].text() != "None",
            "spec.SessionAffinity is ignored for headless services",
        ),
        (is_alias && has("externalIPs"), r#"spec.externalIPs is ignored when spec.type is "ExternalName""#),
        (
            !is_alias && has("externalName"),
            r#"spec.externalName is ignored when spec.type is not "ExternalName""#,
        ),
        (
            spec.release().deprecates_prefer_close() && spec.value["trafficDistribution"] == "PreferClose",
            r#"spec.trafficDistribution: "PreferClose" is deprecated; use "PreferSameZone""#,
        ),
    ];
    for (_, warning) in cases.iter().filter(|(applies, _)| *applies) {
        spec.warn((*warning).into());
    }
}
