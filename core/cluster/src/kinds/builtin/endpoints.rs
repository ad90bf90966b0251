//! Endpoints and EndpointSlice. No controller writes them.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `ValidateEndpoints`; and `discovery/validation`:
//! `ValidateEndpointSlice`.

use serde_json::Value;

use super::check::At;
use super::columns::{AGE, Column, NAME, abridged};
use super::{Kind, forms};
use crate::kinds::fields::items_mut;
use crate::kinds::{Conventions, Write, types};
use api::names;
use text::json::ValueExt;
use text::time::Time;

pub static ENDPOINTS: Kind = Kind {
    kind: "Endpoints",
    plural: "endpoints",
    short_names: &["ep"],
    conventions: Conventions { create_on_update: true, ..Kind::USUAL },
    deprecation: Some("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice"),
    validate: validate_endpoints,
    columns: &[NAME, Column::computed("Endpoints", sockets_cell), AGE],
    ..Kind::PLAIN
};

pub static ENDPOINT_SLICE: Kind = Kind {
    api_version: "discovery.k8s.io/v1",
    kind: "EndpointSlice",
    plural: "endpointslices",
    types: &types::DISCOVERY,
    conventions: Kind::WITH_GENERATION,
    prepare: |slice, _| {
        for endpoint in items_mut(slice, "endpoints") {
            endpoint.remove("deprecatedTopology");
        }
    },
    validate: validate_slice,
    columns: &[
        NAME,
        Column::text("AddressType", "addressType"),
        Column::computed("Ports", |slice, _| {
            let shown =
                |port: &Value| port.get("port").map_or_else(|| port["name"].text().into(), Value::to_string);
            first_three(slice["ports"].items().iter().map(shown).collect(), "<unset>")
        }),
        Column::computed("Endpoints", |slice, _| {
            let addresses =
                slice["endpoints"].items().iter().flat_map(|endpoint| endpoint["addresses"].texts());
            first_three(addresses.map(String::from).collect(), "<unset>")
        }),
        AGE,
    ],
    ..Kind::PLAIN
};

fn check_names(endpoint: &At) {
    endpoint.at("hostname").is_named_if_present(names::dns1123_label);
    endpoint.at("nodeName").is_named_if_present(names::dns1123_subdomain);
}

fn check_protocols(port: &At) {
    port.at("protocol").one_of(&forms::PROTOCOLS);
    port.at("appProtocol").is_qualified_name_if_present();
}

fn validate_endpoints(endpoints: &At, _: &Write) {
    for subset in endpoints.at("subsets").items() {
        let lists = subset.present(&["addresses", "notReadyAddresses"]);
        if lists.is_empty() {
            subset.missing("must specify `addresses` or `notReadyAddresses`");
        }
        for address in lists.iter().flat_map(At::items) {
            forms::check_address(&address.at("ip"));
            check_names(&address);
            address.at("ip").is_named(forms::endpoint_address);
        }
        let ports = subset.at("ports");
        for port in ports.items() {
            if port.at("name").is_set() || ports.count() > 1 {
                port.at("name").requires_name(names::dns1123_label);
            }
            port.at("port").port_number();
            check_protocols(&port);
        }
    }
}

fn validate_slice(slice: &At, write: &Write) {
    let family = slice.at("addressType");
    family.requires_one_of(&["FQDN", "IPv4", "IPv6"]);
    let ports = slice.at("ports");
    for port in ports.items() {
        port.at("name").is_named_if_set(names::dns1123_label);
        check_protocols(&port);
    }
    ports.repeats(&["name"], &|port, _| port.at("name").duplicate());
    slice.at("endpoints").at_most_items(1000);
    for endpoint in slice.at("endpoints").items() {
        let addresses = endpoint.at("addresses");
        addresses.required_by_marker("must contain at least 1 address");
        addresses.at_most_items(100);
        for address in addresses.items() {
            check_address(&address, &addresses, family.text());
        }
        check_names(&endpoint);
    }
    if let Some(old) = write.old {
        family.unchanged_by_marker(&old["addressType"]);
    }
}

fn check_address(address: &At, list: &At, family: &str) {
    match (family, forms::lenient_address(address.text())) {
        ("FQDN", _) => {
            let name = address.text().strip_suffix('.').unwrap_or(address.text());
            let problems = names::dns1123_subdomain(name);
            if !problems.is_empty() {
                address.invalid_as(name, &problems.join(","));
            } else if !name.contains('.') {
                address.invalid_as(name, "should be a domain with at least two segments separated by dots");
            }
        }
        ("IPv4" | "IPv6", parsed) => {
            let is_valid = address.passes(&|| forms::check_address(address));
            let Some(parsed) = parsed.filter(|_| is_valid) else { return };
            if parsed.is_ipv4() != (family == "IPv4") {
                list.invalid_as(address.text(), &format!("must be an {family} address"));
            }
            address.is_named(forms::endpoint_address);
        }
        _ => {}
    }
}

fn first_three(items: Vec<String>, placeholder: &str) -> Value {
    if items.is_empty() { placeholder.into() } else { abridged(&items, 3, items.len(), ",").into() }
}

fn sockets_cell(endpoints: &Value, _: Time) -> Value {
    let mut sockets = Vec::new();
    for subset in endpoints["subsets"].items() {
        let addresses = || subset["addresses"].items().iter().map(|address| address["ip"].text());
        if subset["ports"].is_null() {
            sockets.extend(addresses().map(String::from));
        }
        for port in subset["ports"].items().iter().map(|port| &port["port"]) {
            sockets.extend(
                addresses().map(|ip| {
                    if ip.contains(':') { format!("[{ip}]:{port}") } else { format!("{ip}:{port}") }
                }),
            );
        }
    }
    first_three(sockets, if endpoints["subsets"].is_null() { "<none>" } else { "" })
}
