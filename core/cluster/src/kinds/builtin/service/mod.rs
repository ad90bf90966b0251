//! Service, with its addresses and node ports.
//!
//! Mirrors `k8s.io/kubernetes/pkg/registry/core/service/storage`: `beginCreate`, `beginUpdate` and `Allocators`.

mod validation;

use std::net::{IpAddr, Ipv4Addr};
use std::ops::RangeInclusive;

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::{Kind, Selectable, Subresources, forms};
use crate::kinds::digest::hash;
use crate::kinds::fields::{count, fill, items_mut, or_none, pairs};
use crate::kinds::{Conventions, Write};
use api::{Meta, names};
use text::ip;
use text::json::ValueExt;
use text::time::Time;

const NODE_PORTS: RangeInclusive<u32> = 30000..=32767;

pub static SERVICE: Kind = Kind {
    kind: "Service",
    plural: "services",
    short_names: &["svc"],
    categories: &["all"],
    conventions: Conventions { create_on_update: true, returns_deleted_object: true, ..Kind::USUAL },
    name: names::dns1035_label,
    revise: |kind, release| kind.name = forms::service_name(release),
    default: |service| default(service.slot("spec")),
    prepare,
    validate,
    subresources: Subresources::Status,
    columns: &[
        NAME,
        Column::text("Type", "spec.type"),
        Column::text_or("Cluster-IP", "spec.clusterIP", "<none>"),
        Column::computed("External-IP", external_cell),
        Column::computed("Port(s)", ports_cell),
        AGE,
        Column::computed("Selector", |service, _| pairs(&service["spec"]["selector"], ",").into()).wide(),
    ],
    selectable: &[Selectable::field("spec.clusterIP"), Selectable::field("spec.type")],
    ..Kind::PLAIN
};

fn has_node_ports(spec: &Value) -> bool {
    matches!(spec["type"].text(), "NodePort" | "LoadBalancer")
}

fn is_external(spec: &Value) -> bool {
    has_node_ports(spec) || (spec["type"] == "ClusterIP" && !spec["externalIPs"].is_null())
}

fn needs_health_check(spec: &Value) -> bool {
    spec["type"] == "LoadBalancer" && spec["externalTrafficPolicy"] == "Local"
}

fn default(spec: &mut Value) {
    for port in
        items_mut(spec, "ports").iter_mut().filter(|port| port["targetPort"] == 0 || port["targetPort"] == "")
    {
        port.set("targetPort", count(port, "port"));
    }
    match spec["sessionAffinity"].text() {
        "ClientIP" => fill(spec, r#"{"sessionAffinityConfig":{"clientIP":{"timeoutSeconds":10800}}}"#),
        "None" => drop(spec.remove("sessionAffinityConfig")),
        _ => {}
    }
    if spec["type"] == "ClusterIP" || has_node_ports(spec) {
        fill(spec, r#"{"internalTrafficPolicy":"Cluster"}"#);
    }
    if is_external(spec) {
        fill(spec, r#"{"externalTrafficPolicy":"Cluster"}"#);
    }
    if spec["type"] == "LoadBalancer" {
        fill(spec, r#"{"allocateLoadBalancerNodePorts":true}"#);
    }
}

fn prepare(service: &mut Value, write: &Write) {
    let seed = hash(service.uid());
    let taken = Taken::by_others(service, write);
    let spec = service.slot("spec");
    if let Some(old) = write.old {
        carry_over(spec, &old["spec"]);
    }
    if spec["type"] == "ExternalName" {
        spec.remove("internalTrafficPolicy");
        return;
    }
    let address = spec["clusterIP"].as_str().or(spec["clusterIPs"][0].as_str()).map(String::from);
    let range = write.settings.service_range;
    // A dry run allocates nothing. It shows the network's own address, and node ports from beyond their range.
    let address = address.or_else(|| match write.dry_run {
        true => Some(range.network.to_string()),
        false => Some(
            Ipv4Addr::from(
                pick(range.dynamic_addresses(), seed, &taken.addresses)
                    .or_else(|| pick(range.addresses(), seed, &taken.addresses))?,
            )
            .to_string(),
        ),
    });
    if spec["clusterIPs"].is_null() {
        spec.set("clusterIPs", address.as_slice());
    }
    spec.set("clusterIP", address);
    if spec["clusterIP"] == "None" && spec["selector"].is_null() {
        fill(spec, r#"{"ipFamilyPolicy":"RequireDualStack"}"#);
        if spec["ipFamilyPolicy"] != "SingleStack" {
            fill(spec, r#"{"ipFamilies":["IPv4","IPv6"]}"#);
        }
    }
    fill(spec, r#"{"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack"}"#);
    let mut taken = taken.node_ports;
    add_node_ports(spec, &mut taken);
    let next_port = |earlier: &[Value], taken: &[u32]| match write.dry_run {
        true => earlier
            .iter()
            .filter_map(|port| node_port(&port["nodePort"]))
            .max()
            .unwrap_or(NODE_PORTS.end() + 1)
            .checked_add(1),
        false => pick(NODE_PORTS, seed, taken),
    };
    if has_node_ports(spec) && spec["allocateLoadBalancerNodePorts"] != false {
        let ports = items_mut(spec, "ports");
        for index in 0..ports.len() {
            if ports[index]["nodePort"].is_null() {
                // One port with two protocols has one node port.
                let twin = ports
                    .iter()
                    .find(|other| other["port"] == ports[index]["port"] && !other["nodePort"].is_null());
                let number = twin.map_or_else(
                    || next_port(&ports[..index], &taken).into(),
                    |twin| twin["nodePort"].clone(),
                );
                taken.extend(node_port(&number));
                ports[index].set("nodePort", number);
            }
        }
    }
    if needs_health_check(spec) && spec["healthCheckNodePort"].is_null() {
        spec.set("healthCheckNodePort", next_port(spec["ports"].items(), &taken));
    }
}

/// An update keeps what was allocated, and sheds what only the former type could have.
fn carry_over(spec: &mut Value, old: &Value) {
    let is_alias = spec["type"] == "ExternalName";
    let mut shed = Vec::new();
    for field in ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "internalTrafficPolicy"] {
        if is_alias {
            shed.push(field);
        } else if spec[field].is_null() {
            spec.copy_field(field, old);
        }
    }
    shed.extend((!has_node_ports(spec) && spec["externalIPs"].is_null()).then_some("externalTrafficPolicy"));
    shed.extend((spec["type"] != "LoadBalancer").then_some("allocateLoadBalancerNodePorts"));
    shed.extend((spec["type"] != "LoadBalancer").then_some("loadBalancerClass"));
    if needs_health_check(spec) && spec["healthCheckNodePort"].is_null() {
        spec.copy_field("healthCheckNodePort", old);
    } else if !needs_health_check(spec) && spec["healthCheckNodePort"] == old["healthCheckNodePort"] {
        spec.remove("healthCheckNodePort");
    }
    if spec["clusterIP"] != old["clusterIP"] && spec["clusterIPs"] == old["clusterIPs"] {
        spec.remove("clusterIPs");
    }
    for field in shed {
        if spec["type"] != old["type"] && spec[field] == old[field] {
            spec.remove(field);
        }
    }
    let keeps_node_ports = has_node_ports(spec);
    for port in items_mut(spec, "ports") {
        let Some(before) = old["ports"].items().iter().find(|before| before["name"] == port["name"]) else {
            continue;
        };
        if keeps_node_ports && port["nodePort"].is_null() {
            port.copy_field("nodePort", before);
        } else if !keeps_node_ports && port["nodePort"] == before["nodePort"] {
            port.remove("nodePort");
        }
    }
}

#[derive(Default)]
struct Taken {
    addresses: Vec<u32>,
    node_ports: Vec<u32>,
}

impl Taken {
    fn by_others(service: &Value, write: &Write) -> Self {
        let mut taken = Self::default();
        for other in write.store.list("", "services", "").filter(|other| other.uid() != service.uid()) {
            if let Some(IpAddr::V4(address)) = ip::parse(other["spec"]["clusterIP"].text()) {
                taken.addresses.push(address.into());
            }
            add_node_ports(&other["spec"], &mut taken.node_ports);
        }
        taken
    }
}

fn add_node_ports(spec: &Value, taken: &mut Vec<u32>) {
    let numbers =
        spec["ports"].items().iter().map(|port| &port["nodePort"]).chain([&spec["healthCheckNodePort"]]);
    taken.extend(numbers.filter_map(node_port));
}

fn node_port(number: &Value) -> Option<u32> {
    u32::try_from(number.as_u64()?).ok()
}

/// The first free number from a place that the seed chooses.
fn pick(range: RangeInclusive<u32>, seed: u32, taken: &[u32]) -> Option<u32> {
    let size = range.end() - range.start() + 1;
    (0..size).map(|step| range.start() + (seed % size + step) % size).find(|number| !taken.contains(number))
}

/// Kubernetes allocates before it validates, and stops at the first step that fails.
fn validate(service: &At, write: &Write) {
    let spec = service.at("spec");
    let taken = Taken::by_others(service.value, write);
    let steps: [&dyn Fn(); 4] = [
        &|| validation::check_addresses(&spec, write.old),
        &|| check_families(&spec),
        &|| check_address_is_free(&spec, &taken, write),
        &|| check_node_ports_are_free(&spec, &taken, write.dry_run),
    ];
    if spec.value["type"] == "ExternalName" || steps.into_iter().all(|step| spec.passes(step)) {
        validation::check(service, write);
    }
}

/// The cluster has only IPv4. A Service that it neither gives an address nor finds pods for may claim any family.
fn check_families(spec: &At) {
    if spec.value["clusterIP"] == "None" && spec.value["selector"].is_null() {
        return;
    }
    let policy = spec.at("ipFamilyPolicy");
    let families = spec.at("ipFamilies");
    if policy.text() == "RequireDualStack" {
        policy.invalid("this cluster is not configured for dual-stack services");
    } else if policy.text() == "SingleStack" && families.count() == 2 {
        return policy.invalid(
            "must be 'RequireDualStack' or 'PreferDualStack' when multiple IP families are specified",
        );
    }
    for family in families.items().filter(|family| family.text() == "IPv6") {
        family.invalid("not configured on this cluster");
    }
}

fn check_address_is_free(spec: &At, taken: &Taken, write: &Write) {
    let range = write.settings.service_range;
    let address = spec.at("clusterIP").text();
    let why = match forms::lenient_address(address) {
        None => return,
        Some(IpAddr::V4(ip)) if taken.addresses.contains(&ip.into()) => {
            "provided IP is already allocated".into()
        }
        Some(IpAddr::V4(ip)) if range.addresses().contains(&ip.into()) => return,
        Some(ip) if write.dry_run && ip == range.network => return,
        Some(_) if write.dry_run => format!(
            "the provided IP ({address}) is not in the valid range. The range of valid IPs is {range}"
        ),
        Some(_) => "the provided network does not match the current range".into(),
    };
    spec.at("clusterIPs").invalid(&format!("failed to allocate IP {address}: {why}"));
}

fn check_node_ports_are_free(spec: &At, taken: &Taken, dry_run: bool) {
    if !has_node_ports(spec.value) {
        return;
    }
    let mut own: Vec<(&Value, u32)> = Vec::new();
    for port in spec.at("ports").items() {
        let Some(asked) = port.get("nodePort") else { continue };
        let Some(number) = node_port(asked.value).filter(|number| NODE_PORTS.contains(number)) else {
            if dry_run {
                continue;
            }
            return asked
                .invalid("provided port is not in the valid range. The range of valid ports is 30000-32767");
        };
        let is_own = own.iter().any(|(other, earlier)| *earlier == number && **other != port.value["port"]);
        if is_own || taken.node_ports.contains(&number) {
            return asked.invalid("provided port is already allocated");
        }
        own.push((&port.value["port"], number));
    }
}

fn external_cell(service: &Value, _: Time) -> Value {
    let spec = &service["spec"];
    let balancers = service["status"]["loadBalancer"]["ingress"].items().iter();
    let balancers = balancers.filter_map(|ingress| ingress["ip"].as_str().or(ingress["hostname"].as_str()));
    let external = balancers.chain(spec["externalIPs"].texts()).collect::<Vec<_>>().join(",");
    or_none(match spec["type"].text() {
        "ExternalName" => spec["externalName"].text(),
        "LoadBalancer" if external.is_empty() => "<pending>",
        _ => &external,
    })
}

fn ports_cell(service: &Value, _: Time) -> Value {
    let port = |port: &Value| match count(port, "nodePort") {
        0 => format!("{}/{}", count(port, "port"), port["protocol"].text()),
        node_port => format!("{}:{node_port}/{}", count(port, "port"), port["protocol"].text()),
    };
    or_none(&service["spec"]["ports"].items().iter().map(port).collect::<Vec<_>>().join(","))
}
