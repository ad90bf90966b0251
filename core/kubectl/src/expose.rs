//! `kubectl expose`: a service for the pods of another object.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/expose`, `ExposeServiceOptions.RunExpose`.

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::flags::{self, Flag};
use crate::printers::{self, Printer};
use crate::selection::{BareType, Info};
use crate::verb::{Run, Verb};
use crate::workload::{self, parse_labels, parse_port};
use crate::write::Writer;
use crate::{Kubectl, generate};
use api::Meta;
use cluster::kinds::fields::push;
use text::go;
use text::json::ValueExt;

const PORT: &Flag = &Flag::string("port", "The service's port, in place of the object's");
const TARGET_PORT: &Flag = &Flag::string("target-port", "The number or name of the containers' port");
const PROTOCOL: &Flag = &Flag::string("protocol", "TCP, UDP or SCTP").choices(&["SCTP", "TCP", "UDP"]);
const TYPE: &Flag = &Flag::string("type", "ClusterIP, NodePort, LoadBalancer or ExternalName").choices(&[
    "ClusterIP",
    "ExternalName",
    "LoadBalancer",
    "NodePort",
]);
const NAME: &Flag = &Flag::string("name", "The service's name, in place of the object's");
const LABELS: &Flag = &Flag::string("labels", "The service's labels, in place of the object's").short('l');
const POD_SELECTOR: &Flag =
    &Flag::string("selector", "The pods' labels, in place of the object's selector").namesake();
const CLUSTER_IP: &Flag = &Flag::string("cluster-ip", "The address, or None for a headless service");
const EXTERNAL_IP: &Flag =
    &Flag::string("external-ip", "An address outside the cluster that leads to the service");
const BALANCER_IP: &Flag = &Flag::string("load-balancer-ip", "The address to ask of the load balancer");
const AFFINITY: &Flag = &Flag::string("session-affinity", "None or ClientIP").choices(&["ClientIP", "None"]);

pub const VERB: Verb = Verb {
    name: "expose",
    summary: "Create a service for a workload, a pod or another service",
    usage: "(-f FILENAME | TYPE NAME) [--port=PORT] [flags]",
    flags: &[
        PORT,
        TARGET_PORT,
        PROTOCOL,
        TYPE,
        NAME,
        LABELS,
        POD_SELECTOR,
        CLUSTER_IP,
        EXTERNAL_IP,
        BALANCER_IP,
        AFFINITY,
    ],
    flag_groups: &[flags::FILES, generate::FLAGS, generate::OVERRIDE_FLAGS, printers::FLAGS],
    run: Run::Now(run),
    ..Verb::LEAF
};

const MAX_NAME: usize = 63;
const NO_SELECTOR: &str = "couldn't retrieve selectors via --selector flag or introspection";

fn run(k: &Kubectl) -> Result<()> {
    let writer = Writer::new(k, "kubectl-expose")?;
    let printer = Printer::typed(k)?;
    let expose = |info: &Info| {
        let service = generate::overridden(k, service(k, info)?)?;
        writer.report(&printer, &generate::create(&writer, service)?, "exposed")
    };
    let (infos, outcome) = workload::select(k, &k.flags.args, BareType::NeedsAll)?;
    Error::collect(infos.iter().map(expose).chain([outcome]).filter_map(Result::err).collect())
}

fn service(k: &Kubectl, info: &Info) -> Result<Value> {
    if !matches!(
        info.resource.kind.as_str(),
        "Deployment" | "ReplicaSet" | "ReplicationController" | "Pod" | "Service"
    ) {
        bail!("cannot expose a {}", workload::group_kind(info));
    }
    let mut spec = json!({ "selector": selector(k, &info.object)? });
    for port in ports(k, &info.object)? {
        push(&mut spec, "ports", port);
    }
    if k.flags.has(AFFINITY) && !AFFINITY.choices.contains(&k.flags.string(AFFINITY)) {
        bail!("unknown session affinity: {}", k.flags.string(AFFINITY));
    }
    for (flag, field) in [(TYPE, "type"), (AFFINITY, "sessionAffinity"), (CLUSTER_IP, "clusterIP")] {
        if k.flags.has(flag) {
            spec.set(field, k.flags.string(flag));
        }
    }
    if k.flags.has(EXTERNAL_IP) {
        spec.set("externalIPs", vec![k.flags.string(EXTERNAL_IP)]);
    }
    if k.flags.has(BALANCER_IP) && spec["type"] == "LoadBalancer" {
        spec.set("loadBalancerIP", k.flags.string(BALANCER_IP));
    }
    let mut service =
        json!({ "apiVersion": "v1", "kind": "Service", "spec": spec, "status": { "loadBalancer": {} } });
    let own_name = info.name.get(..MAX_NAME).unwrap_or(&info.name);
    service.set_meta("name", if k.flags.has(NAME) { k.flags.string(NAME) } else { own_name });
    service.slot("metadata").copy_field("labels", &info.object["metadata"]);
    if k.flags.has(LABELS) {
        service.set_meta("labels", parse_labels(k.flags.string(LABELS))?);
    }
    Ok(service)
}

fn selector(k: &Kubectl, object: &Value) -> Result<Value> {
    if k.flags.has(POD_SELECTOR) {
        return parse_labels(k.flags.string(POD_SELECTOR));
    }
    let selector = &object["spec"]["selector"];
    let (labels, if_empty) = match object["kind"].text() {
        "Pod" => (object.labels(), "the pod has no labels and cannot be exposed"),
        "Service" | "ReplicationController" => (selector, "the service has no pod selector set"),
        "Deployment" => {
            (&selector["matchLabels"], "invalid deployment: no selectors, therefore cannot be exposed")
        }
        _ => (&selector["matchLabels"], "invalid replicaset: no selectors, therefore cannot be exposed"),
    };
    if labels.entries().next().is_none() {
        bail!("{NO_SELECTOR}: {if_empty}");
    }
    let as_struct = |expression: &Value| {
        let values = expression.get("values").map_or("[]".into(), go::value);
        format!(
            "{{Key:{} Operator:{} Values:{values}}}",
            expression["key"].text(),
            expression["operator"].text()
        )
    };
    let expressions: Vec<String> = selector["matchExpressions"].items().iter().map(as_struct).collect();
    if !expressions.is_empty() {
        bail!(
            "{NO_SELECTOR}: couldn't convert expressions - \"[{}]\" to map-based selector format",
            expressions.join(" ")
        );
    }
    Ok(labels.clone())
}

/// The numbers and protocols of the ports that the object declares.
fn declared_ports(object: &Value) -> Vec<(i64, &str)> {
    let spec = &object["spec"];
    let containers = spec["template"].get("spec").unwrap_or(spec)["containers"].items();
    let mut declared = Vec::new();
    for port in containers.iter().chain([spec]).flat_map(|holder| holder["ports"].items()) {
        let number = port.get("containerPort").unwrap_or(&port["port"]).as_i64().unwrap_or(0);
        declared.push((number, port["protocol"].as_str().unwrap_or("TCP")));
    }
    declared
}

fn ports(k: &Kubectl, object: &Value) -> Result<Vec<Value>> {
    let declared = declared_ports(object);
    let mut numbers = Vec::new();
    if k.flags.has(PORT) {
        numbers = k.flags.string(PORT).split(',').map(parse_port).collect::<Result<_>>()?;
    } else {
        for (number, _) in &declared {
            if !numbers.contains(number) {
                numbers.push(*number);
            }
        }
    }
    if numbers.is_empty() && k.flags.string(CLUSTER_IP) != "None" {
        bail!("couldn't find port via --port flag or introspection");
    }
    let mut ports = Vec::new();
    for (index, number) in numbers.iter().enumerate() {
        let mut protocols: Vec<&str> =
            declared.iter().filter(|(own, _)| own == number).map(|(_, protocol)| *protocol).collect();
        if k.flags.has(PROTOCOL) {
            protocols = vec![k.flags.string(PROTOCOL)];
        } else if protocols.is_empty() {
            protocols.push("TCP");
        }
        let target = match k.flags.string(TARGET_PORT) {
            "" => Value::from(*number),
            target => target.parse::<i32>().map_or(target.into(), Value::from),
        };
        for protocol in &protocols {
            let mut port = json!({ "port": number, "protocol": protocol, "targetPort": target });
            if protocols.len() > 1 {
                port.set("name", format!("port-{}-{}", index + 1, protocol.to_lowercase()));
            } else if numbers.len() > 1 {
                port.set("name", format!("port-{}", index + 1));
            }
            ports.push(port);
        }
    }
    Ok(ports)
}
