//! NetworkPolicy.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/networking/validation`: `ValidateNetworkPolicy`.

use super::check::At;
use super::columns::{AGE, Column, NAME};
use super::{Kind, forms};
use crate::kinds::fields::or_none;
use crate::kinds::{Write, types};
use api::selector::LabelSelector;
use text::json::ValueExt;

pub static NETWORK_POLICY: Kind = Kind {
    api_version: "networking.k8s.io/v1",
    kind: "NetworkPolicy",
    plural: "networkpolicies",
    short_names: &["netpol"],
    types: &types::NETWORKING,
    conventions: Kind::WITH_GENERATION,
    default: |policy| {
        let spec = policy.slot("spec");
        if spec["policyTypes"].is_null() {
            let directions: &[&str] =
                if spec["egress"].is_null() { &["Ingress"] } else { &["Ingress", "Egress"] };
            spec.set("policyTypes", directions);
        }
    },
    validate,
    columns: &[
        NAME,
        Column::computed("Pod-Selector", |policy, _| {
            or_none(&LabelSelector::from_json(&policy["spec"]["podSelector"]).to_string())
        }),
        AGE,
    ],
    ..Kind::PLAIN
};

fn validate(policy: &At, _: &Write) {
    let spec = policy.at("spec");
    spec.at("podSelector").label_selector();
    for (direction, peers) in [("ingress", "from"), ("egress", "to")] {
        for rule in spec.at(direction).items() {
            for port in rule.at("ports").items() {
                check_port(&port);
            }
            for peer in rule.at(peers).items() {
                check_peer(&peer);
            }
        }
    }
    let directions = spec.at("policyTypes");
    if directions.count() > 2 {
        return directions.invalid("may not specify more than two policyTypes");
    }
    for direction in directions.items() {
        direction.one_of(&["Ingress", "Egress"]);
    }
}

fn check_port(entry: &At) {
    entry.at("protocol").one_of(&["TCP", "UDP", "SCTP"]);
    let port = entry.get("port");
    if let Some(port) = &port {
        port.port_number_or_name();
    }
    let Some(end) = entry.get("endPort") else { return };
    match port {
        None => end.invalid("may not be specified when `port` is not specified"),
        Some(port) if port.value.is_string() => {
            end.invalid("may not be specified when `port` is non-numeric")
        }
        Some(port) => {
            if end.number() < port.number() {
                let shown = if end.release().quotes_end_ports() { end.value } else { port.value };
                end.showing(shown).invalid("must be greater than or equal to `port`");
            }
            end.port_number();
        }
    }
}

fn check_peer(peer: &At) {
    let selectors = peer.present(&["podSelector", "namespaceSelector"]);
    for selector in &selectors {
        selector.label_selector();
    }
    match peer.get("ipBlock") {
        None if selectors.is_empty() => peer.missing("must specify a peer"),
        None => {}
        Some(block) => {
            check_block(&block);
            if !selectors.is_empty() {
                peer.forbidden("may not specify both ipBlock and another peer");
            }
        }
    }
}

fn check_block(block: &At) {
    if block.at("cidr").required("") {
        forms::check_network(&block.at("cidr"));
    }
    let Some(whole) = forms::lenient_network(block.at("cidr").text()) else { return };
    for except in block.at("except").items() {
        forms::check_network(&except);
        if forms::lenient_network(except.text())
            .is_some_and(|part| part.bits <= whole.bits || !whole.contains(part.address))
        {
            except.invalid("must be a strict subset of `cidr`");
        }
    }
}
