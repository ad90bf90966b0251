//! Pods and their templates. Mirrors `k8s.io/kubectl/pkg/describe`, `describePod` and `DescribePodTemplate`.

use serde_json::Value;

use super::cells::{self, NONE, capital_truth, date, list_or_none, number, show, truth};
use super::{Description, storage};
use api::Meta;
use text::json::ValueExt;

pub fn describe(out: &mut Description, pod: &Value) {
    let spec = &pod["spec"];
    let status = &pod["status"];
    out.namespace(pod);
    out.optional("Priority", &spec["priority"]);
    out.optional("Priority Class Name", &spec["priorityClassName"]);
    out.optional("Service Account", &spec["serviceAccountName"]);
    match spec["nodeName"].as_str() {
        Some(node) => out.field("Node", format!("{node}/{}", status["hostIP"].text())),
        None => out.field("Node", NONE),
    }
    out.optional("Start Time", &date(&status["startTime"]));
    out.labels_and_annotations(pod);
    out.phase(pod);
    out.optional("SeccompProfile", &spec["securityContext"]["seccompProfile"]["type"]);
    out.value("IP", &status["podIP"]);
    out.heading("IPs", status["podIPs"].items());
    for address in status["podIPs"].items() {
        out.value("  IP", &address["ip"]);
    }
    out.controller(pod);
    containers(out, "Init Containers:", "  ", &spec["initContainers"], &status["initContainerStatuses"]);
    containers(out, "Containers:", "  ", &spec["containers"], &status["containerStatuses"]);
    if !status["conditions"].items().is_empty() {
        out.line("Conditions:\n  Type\tStatus");
    }
    for condition in status["conditions"].items() {
        out.line(format!("  {} \t{} ", condition["type"].text(), condition["status"].text()));
    }
    volumes(out, "Volumes", "  ", spec);
    out.value("QoS Class", &status["qosClass"]);
    out.field("Node-Selectors", cells::labels(&spec["nodeSelector"]));
    out.field("Tolerations", list_or_none(spec["tolerations"].items(), "\n\t", toleration));
    out.events();
}

pub fn template(out: &mut Description, template: &Value) {
    let spec = &template["spec"];
    out.line("Pod Template:");
    out.field("  Labels", cells::labels(template.labels()));
    if template.meta("annotations").entries().next().is_some() {
        out.field("  Annotations", cells::annotations(template.meta("annotations")));
    }
    out.optional("  Service Account", &spec["serviceAccountName"]);
    containers(out, "  Init Containers:", "   ", &spec["initContainers"], &Value::Null);
    containers(out, "  Containers:", "   ", &spec["containers"], &Value::Null);
    volumes(out, "  Volumes", "   ", spec);
    out.optional("  Priority Class Name", &spec["priorityClassName"]);
    out.field("  Node-Selectors", cells::labels(&spec["nodeSelector"]));
    out.field("  Tolerations", list_or_none(spec["tolerations"].items(), "\n\t", toleration));
}

fn volumes(out: &mut Description, title: &str, indent: &str, spec: &Value) {
    out.heading(title, spec["volumes"].items());
    for volume in spec["volumes"].items() {
        out.line(format!("{indent}{}:", volume["name"].text()));
        storage::volume_source(out, volume);
    }
}

fn toleration(toleration: &Value) -> String {
    let mut text = show(&toleration["key"]);
    for (separator, field) in [("=", "value"), (":", "effect")] {
        if let Some(part) = toleration[field].as_str() {
            text.extend([separator, part]);
        }
    }
    if toleration["operator"] == "Exists" {
        text += if text.is_empty() { "op=Exists" } else { " op=Exists" };
    }
    if let Some(seconds) = toleration["tolerationSeconds"].as_i64() {
        text += &format!(" for {seconds}s");
    }
    text
}

fn containers(out: &mut Description, title: &str, indent: &str, containers: &Value, statuses: &Value) {
    if !containers.items().is_empty() {
        out.line(title);
    }
    for container in containers.items() {
        let status = statuses.items().iter().find(|status| status["name"] == container["name"]);
        out.line(format!("{indent}{}:", container["name"].text()));
        if let Some(status) = status {
            out.value("    Container ID", &status["containerID"]);
        }
        out.value("    Image", &container["image"]);
        if let Some(status) = status {
            out.value("    Image ID", &status["imageID"]);
        }
        ports(out, container["ports"].items());
        out.optional("    SeccompProfile", &container["securityContext"]["seccompProfile"]["type"]);
        command(out, container);
        if let Some(status) = status {
            state(out, status);
        }
        resources(out, &container["resources"]);
        probe(out, "    Liveness", &container["livenessProbe"]);
        probe(out, "    Readiness", &container["readinessProbe"]);
        probe(out, "    Startup", &container["startupProbe"]);
        environment(out, container);
        mounts(out, container["volumeMounts"].items());
    }
}

fn ports(out: &mut Description, ports: &[Value]) {
    let plural = if ports.len() > 1 { "s" } else { "" };
    for (title, field) in [("Port", "containerPort"), ("Host Port", "hostPort")] {
        let shown = |port: &Value| {
            let name = port["name"].as_str().map(|name| format!(" ({name})")).unwrap_or_default();
            format!("{}/{}{name}", number(&port[field]), port["protocol"].text())
        };
        out.field(&format!("    {title}{plural}"), list_or_none(ports, ", ", shown));
    }
}

fn command(out: &mut Description, container: &Value) {
    for (title, field) in [("    Command:", "command"), ("    Args:", "args")] {
        if !container[field].items().is_empty() {
            out.line(title);
        }
        for line in container[field].texts().flat_map(|word| word.split('\n')) {
            out.line(format!("      {line}"));
        }
    }
}

fn state(out: &mut Description, status: &Value) {
    let state = &status["state"];
    if let Some(running) = state.get("running") {
        out.field("    State", "Running");
        out.optional("      Started", &date(&running["startedAt"]));
    } else if let Some(terminated) = state.get("terminated") {
        out.field("    State", "Terminated");
        out.optional("      Reason", &terminated["reason"]);
        out.value("      Exit Code", &terminated["exitCode"]);
        out.optional("      Started", &date(&terminated["startedAt"]));
        out.optional("      Finished", &date(&terminated["finishedAt"]));
    } else {
        out.field("    State", "Waiting");
        out.optional("      Reason", &state["waiting"]["reason"]);
    }
    out.field("    Ready", capital_truth(&status["ready"]));
    out.value("    Restart Count", &status["restartCount"]);
}

fn resources(out: &mut Description, resources: &Value) {
    for (title, field) in [("    Limits:", "limits"), ("    Requests:", "requests")] {
        if resources[field].entries().next().is_some() {
            out.line(title);
        }
        for (name, amount) in resources[field].entries() {
            out.value(&format!("      {name}"), amount);
        }
    }
}

fn probe(out: &mut Description, title: &str, probe: &Value) {
    let address = |target: &Value| format!("{}:{}", target["host"].text(), show(&target["port"]));
    let action = if let Some(exec) = probe.get("exec") {
        format!("exec {}", show(&exec["command"]))
    } else if let Some(get) = probe.get("httpGet") {
        format!("http-get {}://{}{}", get["scheme"].text().to_lowercase(), address(get), get["path"].text())
    } else if let Some(socket) = probe.get("tcpSocket") {
        format!("tcp-socket {}", address(socket))
    } else if let Some(grpc) = probe.get("grpc") {
        format!("grpc <pod>:{} {}", show(&grpc["port"]), grpc["service"].text())
    } else {
        return;
    };
    let [delay, timeout, period, success, failure] =
        ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"]
            .map(|field| number(&probe[field]));
    let thresholds = if out.release().describes_thresholds_and_policies() {
        format!("successThreshold={success} failureThreshold={failure}")
    } else {
        format!("#success={success} #failure={failure}")
    };
    out.field(title, format!("{action} delay={delay}s timeout={timeout}s period={period}s {thresholds}"));
}

fn environment(out: &mut Description, container: &Value) {
    if !container["envFrom"].items().is_empty() {
        out.line("    Environment Variables from:");
    }
    for source in container["envFrom"].items() {
        let (kind, reference) = match source.get("configMapRef") {
            Some(reference) => ("ConfigMap", reference),
            None => ("Secret", &source["secretRef"]),
        };
        let prefix =
            source["prefix"].as_str().map(|prefix| format!(" with prefix '{prefix}'")).unwrap_or_default();
        out.line(format!(
            "      {}\t{kind}{prefix}\tOptional: {}",
            reference["name"].text(),
            truth(&reference["optional"])
        ));
    }
    out.heading("    Environment", container["env"].items());
    for variable in container["env"].items() {
        out.field(&format!("      {}", variable["name"].text()), value_of(variable));
    }
}

fn value_of(variable: &Value) -> String {
    let Some((kind, from)) = variable["valueFrom"].entries().next() else {
        return variable["value"].text().replace('\n', "\n      \t");
    };
    let key_of = |place: &str| {
        let [key, name] = ["key", "name"].map(|field| from[field].text());
        format!("<set to the key '{key}' {place} '{name}'>\tOptional: {}", truth(&from["optional"]))
    };
    match kind.as_str() {
        "fieldRef" => format!(" ({}:{})", from["apiVersion"].text(), from["fieldPath"].text()),
        "secretKeyRef" => key_of("in secret"),
        "configMapKeyRef" => key_of("of config map"),
        _ => format!(" ({})", from["resource"].text()),
    }
}

fn mounts(out: &mut Description, mounts: &[Value]) {
    out.heading("    Mounts", mounts);
    let mut mounts: Vec<&Value> = mounts.iter().collect();
    mounts.sort_by_key(|mount| mount["mountPath"].text());
    for mount in mounts {
        let mode = if mount["readOnly"] == true { "ro" } else { "rw" };
        let path = mount["subPath"].as_str().map(|path| format!(",path=\"{path}\"")).unwrap_or_default();
        out.line(format!("      {} from {} ({mode}{path})", mount["mountPath"].text(), mount["name"].text()));
    }
}
