//! Service, with its addresses and node ports.

use std::net::{IpAddr, Ipv4Addr};
use std::ops::RangeInclusive;

use serde_json::Value;

use super::check::At;
use super::pod_spec::{PROTOCOLS, check_port};
use super::{CORE, Kind};
use crate::kinds::digest::hash;
use crate::kinds::fields::{count, fill, items_mut, or_none, pairs};
use crate::kinds::{Conventions, Write};
use api::{BadValue, ErrorType, Meta, names};
use text::ip;
use text::json::ValueExt;
use text::time::Time;

/// 10.96.0.0/16. The first 256 addresses are only handed out on request.
const ADDRESSES: RangeInclusive<u32> = 0x0a60_0001..=0x0a60_fffe;
const FREE_ADDRESSES: RangeInclusive<u32> = 0x0a60_0101..=*ADDRESSES.end();
const NO_ADDRESS: &str = "must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)";
const NODE_PORTS: RangeInclusive<u32> = 30000..=32767;

pub static SERVICE: Kind = Kind {
    kind: "Service",
    plural: "services",
    short_names: &["svc"],
    categories: &["all"],
    types: &CORE,
    conventions: Conventions { create_on_update: true, returns_deleted_object: true, ..Kind::USUAL },
    name: names::dns1035_label,
    default: |service| default(service.slot("spec")),
    prepare,
    validate,
    columns: "Name, Type=spec.type, Cluster-IP, External-IP, Port(s), Age, +Selector",
    cells,
    selectable: &["spec.clusterIP", "spec.type"],
    ..Kind::PLAIN
};

fn has_node_ports(spec: &Value) -> bool {
    matches!(spec["type"].text(), "NodePort" | "LoadBalancer")
}

fn default(spec: &mut Value) {
    for port in
        items_mut(spec, "ports").iter_mut().filter(|port| port["targetPort"] == 0 || port["targetPort"] == "")
    {
        port.set("targetPort", count(port, "port"));
    }
    match spec["sessionAffinity"].text() {
        "ClientIP" => fill(spec, r#"{"sessionAffinityConfig":{"clientIP":{"timeoutSeconds":10800}}}"#),
        _ => _ = spec.remove("sessionAffinityConfig"),
    }
    if spec["type"] != "ExternalName" {
        fill(spec, r#"{"internalTrafficPolicy":"Cluster"}"#);
    }
    if has_node_ports(spec) || !spec["externalIPs"].is_null() {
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
        return;
    }
    let address = spec["clusterIP"].as_str().or(spec["clusterIPs"][0].as_str()).map(String::from);
    let address =
        address.or_else(|| Some(Ipv4Addr::from(pick(FREE_ADDRESSES, seed, &taken.addresses)?).to_string()));
    spec.set("clusterIPs", address.as_slice());
    spec.set("clusterIP", address);
    if spec["clusterIP"] == "None" && spec["selector"].is_null() && spec["ipFamilyPolicy"].is_null() {
        fill(spec, r#"{"ipFamilies":["IPv4","IPv6"],"ipFamilyPolicy":"RequireDualStack"}"#);
    }
    fill(spec, r#"{"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack"}"#);
    if has_node_ports(spec) && spec["allocateLoadBalancerNodePorts"] != false {
        let mut taken = taken.node_ports;
        add_node_ports(spec, &mut taken);
        for port in items_mut(spec, "ports").iter_mut().filter(|port| port["nodePort"].is_null()) {
            let number = pick(NODE_PORTS, seed, &taken);
            port.set("nodePort", number);
            taken.extend(number);
        }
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
    for port in spec["ports"].items() {
        taken.extend(port["nodePort"].as_u64().and_then(|number| u32::try_from(number).ok()));
    }
}

/// The first free number from a place that the seed chooses.
fn pick(range: RangeInclusive<u32>, seed: u32, taken: &[u32]) -> Option<u32> {
    let size = range.end() - range.start() + 1;
    (0..size).map(|step| range.start() + (seed % size + step) % size).find(|number| !taken.contains(number))
}

fn validate(service: &At, write: &Write) {
    let spec = service.at("spec");
    if !spec.passes(&|| check_allocations(&spec, &Taken::by_others(service.value, write), write.old)) {
        return;
    }
    let (kind, ports) = (spec.at("type"), spec.at("ports"));
    let is_headless = spec.value["clusterIP"] == "None";
    if kind.text() == "ExternalName" {
        if spec.at("clusterIP").is_set() {
            spec.at("clusterIPs").forbidden("may not be set for ExternalName services");
        }
        let name = spec.at("externalName");
        if name.required("") {
            name.showing(&name.text().trim_end_matches('.').into()).is_named(names::dns1123_subdomain);
        }
    } else if !is_headless {
        ports.required("");
    }
    if is_headless && has_node_ports(spec.value) {
        spec.at("clusterIPs")
            .items()
            .for_each(|ip| ip.invalid(&format!("may not be set to 'None' for {} services", kind.text())));
    }
    for port in ports.items() {
        let name = port.at("name");
        if name.is_set() {
            name.is_named(names::dns1123_label);
        } else if ports.value.items().len() > 1 {
            name.missing("");
        }
        port.at("port").port_number();
        port.at("protocol").one_of(&PROTOCOLS);
        check_port(&port.at("targetPort"));
        if kind.text() == "ClusterIP" && port.at("nodePort").is_set() {
            port.at("nodePort").forbidden("may not be used when `type` is 'ClusterIP'");
        }
    }
    ports.unique("name");
    spec.labels("selector", &spec.value["selector"]);
    spec.at("sessionAffinity").one_of(&["ClientIP", "None"]);
    spec.at("externalIPs")
        .items()
        .filter(|ip| ip::parse(ip.text()).is_none())
        .for_each(|ip| ip.invalid(NO_ADDRESS));
    if kind.text() != "ExternalName" && spec.at("externalName").is_set() {
        spec.warn(r#"spec.externalName is ignored when spec.type is not "ExternalName""#.into());
    }
    kind.one_of(&["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
    ports.repeats(&["protocol", "port"], &|port, _| {
        let (protocol, number) = (&port.value["protocol"], &port.value["port"]);
        let shown = format!(
            r#"{{"Name":"","Protocol":{protocol},"AppProtocol":null,"Port":{number},"TargetPort":0,"NodePort":0}}"#
        );
        port.error(ErrorType::Duplicate, BadValue::Verbatim(shown), "");
    });
}

fn check_allocations(spec: &At, taken: &Taken, old: Option<&Value>) {
    let (addresses, address) = (spec.at("clusterIPs"), spec.at("clusterIP").text());
    let refuse = |why: &str| addresses.invalid(&format!("failed to allocate IP {address}: {why}"));
    let before = old.and_then(|old| old["spec"]["clusterIP"].as_str());
    for first in addresses.items().take(1) {
        match ip::parse(address) {
            _ if before.is_some_and(|before| before != address) => {
                first.showing(addresses.value).invalid("may not change once set")
            }
            _ if address == "None" => {}
            None => first.invalid(NO_ADDRESS),
            Some(IpAddr::V4(ip)) if taken.addresses.contains(&ip.into()) => {
                refuse("provided IP is already allocated")
            }
            Some(IpAddr::V4(ip)) if ADDRESSES.contains(&ip.into()) => {}
            Some(_) => refuse("the provided network does not match the current range"),
        }
    }
    for port in spec
        .at("ports")
        .items()
        .map(|port| port.at("nodePort"))
        .filter(|port| port.is_set() && has_node_ports(spec.value))
    {
        match u32::try_from(port.number()).ok().filter(|number| NODE_PORTS.contains(number)) {
            None => port
                .invalid("provided port is not in the valid range. The range of valid ports is 30000-32767"),
            Some(number) if taken.node_ports.contains(&number) => {
                port.invalid("provided port is already allocated")
            }
            Some(_) => {}
        }
    }
}

fn cells(service: &Value, _: Time) -> Vec<Value> {
    let spec = &service["spec"];
    let balancers = service["status"]["loadBalancer"]["ingress"].items().iter();
    let balancers = balancers.filter_map(|ingress| ingress["ip"].as_str().or(ingress["hostname"].as_str()));
    let external = balancers.chain(spec["externalIPs"].texts()).collect::<Vec<_>>().join(",");
    let external = match spec["type"].text() {
        "ExternalName" => spec["externalName"].text(),
        "LoadBalancer" if external.is_empty() => "<pending>",
        _ => &external,
    };
    let port = |port: &Value| match count(port, "nodePort") {
        0 => format!("{}/{}", count(port, "port"), port["protocol"].text()),
        node_port => format!("{}:{node_port}/{}", count(port, "port"), port["protocol"].text()),
    };
    let ports: Vec<_> = spec["ports"].items().iter().map(port).collect();
    let selector = pairs(&spec["selector"], ",").into();
    vec![or_none(spec["clusterIP"].text()), or_none(external), or_none(&ports.join(",")), selector]
}
