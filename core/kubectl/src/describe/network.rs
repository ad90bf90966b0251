//! Services, ingresses and network policies. Mirrors `k8s.io/kubectl/pkg/describe`, `describeService`,
//! `describeIngressV1` and `describeNetworkPolicy`.

use serde_json::Value;

use super::Description;
use super::cells::{self, NONE, UNSET, joined, list_or_none, selector, show, show_or};
use api::{Meta, percent_encode};
use cluster::kinds::fields::pairs;
use text::json::ValueExt;

/// How many of a port's endpoints are listed.
const MAX_ENDPOINTS: usize = 3;

pub fn service(out: &mut Description, service: &Value) {
    let spec = &service["spec"];
    out.namespace(service);
    out.labels_and_annotations(service);
    out.field("Selector", pairs(&spec["selector"], ","));
    out.value("Type", &spec["type"]);
    out.optional("IP Family Policy", &spec["ipFamilyPolicy"]);
    out.field("IP Families", list_or_none(spec["ipFamilies"].items(), ",", show));
    out.value("IP", &spec["clusterIP"]);
    out.field("IPs", list_or_none(spec["clusterIPs"].items(), ",", show));
    out.optional("External Name", &spec["externalName"]);
    for port in spec["ports"].items() {
        let name = show_or(&port["name"], UNSET);
        let with_protocol = |field: &str| format!("{}/{}", show(&port[field]), port["protocol"].text());
        out.field("Port", format!("{name}\t{}", with_protocol("port")));
        out.field("TargetPort", with_protocol("targetPort"));
        if out.release().describes_time_zones_and_app_protocols() {
            out.optional("AppProtocol", &port["appProtocol"]);
        }
        if port["nodePort"].is_number() {
            out.field("NodePort", format!("{name}\t{}", with_protocol("nodePort")));
        }
        out.field("Endpoints", endpoints(out, service.name(), port["name"].text()));
    }
    out.value("Session Affinity", &spec["sessionAffinity"]);
    out.optional("External Traffic Policy", &spec["externalTrafficPolicy"]);
    out.optional("Internal Traffic Policy", &spec["internalTrafficPolicy"]);
    out.events();
}

/// The ready addresses behind one port of a service.
fn endpoints(out: &Description, service: &str, port_name: &str) -> String {
    let mut slices = out.list("apis/discovery.k8s.io/v1", "endpointslices");
    slices.retain(|slice| slice.labels()["kubernetes.io/service-name"] == service);
    if slices.is_empty() {
        return NONE.into();
    }
    let mut addresses = Vec::new();
    for slice in &slices {
        for port in slice["ports"].items().iter().filter(|port| port["name"].text() == port_name) {
            for endpoint in slice["endpoints"].items() {
                if endpoint["conditions"]["ready"] != false {
                    addresses.push(format!("{}:{}", endpoint["addresses"][0].text(), show(&port["port"])));
                }
            }
        }
    }
    match addresses.split_at_checked(MAX_ENDPOINTS) {
        Some((shown, more @ [_, ..])) => format!("{} + {} more...", shown.join(","), more.len()),
        _ => addresses.join(","),
    }
}

pub fn ingress(out: &mut Description, ingress: &Value) {
    let spec = &ingress["spec"];
    out.field("Labels", cells::labels(ingress.labels()));
    out.namespace(ingress);
    let balancers = ingress["status"]["loadBalancer"]["ingress"].items().iter();
    let addresses: Vec<&str> = balancers.map(|at| at.get("ip").unwrap_or(&at["hostname"]).text()).collect();
    out.field("Address", addresses.join(","));
    out.field("Ingress Class", show_or(&spec["ingressClassName"], NONE));
    let default = spec.get("defaultBackend").map_or("<default>".into(), |default| backend(out, default));
    out.field("Default backend", &default);
    if !spec["tls"].items().is_empty() {
        out.line("TLS:");
    }
    for tls in spec["tls"].items() {
        let hosts = joined(&tls["hosts"], ",");
        match tls["secretName"].as_str() {
            Some(secret) => out.line(format!("  {secret} terminates {hosts}")),
            None => out.line(format!("  SNI routes {hosts}")),
        }
    }
    out.line("Rules:\n  Host\tPath\tBackends\n  ----\t----\t--------");
    let rules: Vec<&Value> = spec["rules"].items().iter().filter(|rule| rule["http"].is_object()).collect();
    for rule in &rules {
        out.line(format!("  {}\t", show_or(&rule["host"], "*")));
        for path in rule["http"]["paths"].items() {
            out.line(format!("    \t{} \t{}", path["path"].text(), backend(out, &path["backend"])));
        }
    }
    if rules.is_empty() {
        out.line(format!("  *\t*\t{default}"));
    }
    out.field("Annotations", cells::annotations(ingress.meta("annotations")));
    out.events();
}

fn backend(out: &Description, backend: &Value) -> String {
    if let Some(resource) = backend.get("resource") {
        let group = show_or(&resource["apiGroup"], NONE);
        return format!(
            "APIGroup: {group}, Kind: {}, Name: {}",
            resource["kind"].text(),
            resource["name"].text()
        );
    }
    let name = backend["service"]["name"].text();
    let port = &backend["service"]["port"];
    let (field, wanted) = port.get("number").map_or(("name", &port["name"]), |number| ("port", number));
    let behind = match out.get("api/v1", &format!("services/{}", percent_encode(name))) {
        Ok(service) => {
            let port = service["spec"]["ports"].items().iter().find(|port| port[field] == *wanted);
            endpoints(out, name, port.map_or("", |port| port["name"].text()))
        }
        Err(error) => format!("<error: {error}>"),
    };
    format!("{name}:{} ({behind})", show(wanted))
}

pub fn ingress_class(out: &mut Description, class: &Value) {
    out.labels_and_annotations(class);
    out.value("Controller", &class["spec"]["controller"]);
    if let Some(parameters) = class["spec"].get("parameters") {
        out.line("Parameters:");
        out.optional("  APIGroup", &parameters["apiGroup"]);
        out.value("  Kind", &parameters["kind"]);
        out.value("  Name", &parameters["name"]);
    }
    out.events();
}

/// The words and fields in which a policy's two directions differ.
struct Direction {
    policy_type: &'static str,
    rules: &'static str,
    peers: &'static str,
    title: &'static str,
    peer_noun: &'static str,
}

const DIRECTIONS: [Direction; 2] = [
    Direction { policy_type: "Ingress", rules: "ingress", peers: "from", title: "From", peer_noun: "source" },
    Direction { policy_type: "Egress", rules: "egress", peers: "to", title: "To", peer_noun: "destination" },
];

pub fn policy(out: &mut Description, policy: &Value) {
    let spec = &policy["spec"];
    out.namespace(policy);
    out.field(
        "Created on",
        policy.meta("creationTimestamp").text().replace('T', " ").replace('Z', " +0000 UTC"),
    );
    out.labels_and_annotations(policy);
    let pods = selector(&spec["podSelector"]);
    let note =
        if pods == NONE { " (Allowing the specific traffic to all pods in this namespace)" } else { "" };
    out.line(format!("Spec:\n  PodSelector:     {pods}{note}"));
    for direction in &DIRECTIONS {
        let name = direction.rules;
        if !spec["policyTypes"].texts().any(|policy_type| policy_type == direction.policy_type) {
            out.line(format!("  Not affecting {name} traffic"));
            continue;
        }
        out.line(format!("  Allowing {name} traffic:"));
        if spec[name].items().is_empty() {
            out.line(format!("    <none> (Selected pods are isolated for {name} connectivity)"));
        }
        for (index, rule) in spec[name].items().iter().enumerate() {
            if index > 0 {
                out.line("    ----------");
            }
            allowed_ports(out, rule["ports"].items());
            allowed_peers(out, rule[direction.peers].items(), direction);
        }
    }
    out.line(format!("  Policy Types: {}", list_or_none(spec["policyTypes"].items(), ", ", show)));
}

fn allowed_ports(out: &mut Description, ports: &[Value]) {
    if ports.is_empty() {
        out.line("    To Port: <any> (traffic allowed to all ports)");
    }
    for port in ports {
        let first = show_or(&port["port"], "<nil>");
        let protocol = port["protocol"].text();
        match port["endPort"].as_i64() {
            Some(last) => out.line(format!("    To Port Range: {first}-{last}/{protocol}")),
            None => out.line(format!("    To Port: {first}/{protocol}")),
        }
    }
}

fn allowed_peers(out: &mut Description, peers: &[Value], Direction { title, peer_noun, .. }: &Direction) {
    if peers.is_empty() {
        out.line(format!("    {title}: <any> (traffic not restricted by {peer_noun})"));
    }
    for peer in peers {
        out.line(format!("    {title}:"));
        for (title, field) in [("NamespaceSelector", "namespaceSelector"), ("PodSelector", "podSelector")] {
            if let Some(labels) = peer.get(field) {
                out.line(format!("      {title}: {}", selector(labels)));
            }
        }
        if let Some(block) = peer.get("ipBlock") {
            out.line(format!("      IPBlock:\n        CIDR: {}", block["cidr"].text()));
            out.line(format!("        Except: {}", joined(&block["except"], ", ")));
        }
    }
}
