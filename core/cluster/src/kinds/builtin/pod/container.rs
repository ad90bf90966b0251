//! The containers of a pod.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `validateContainers` and `validateInitContainers`.

use serde_json::Value;

use super::super::check::At;
use super::super::{forms, resources};
use super::{environment, security};
use api::{ErrorType, names};
use text::json::ValueExt;

pub const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];
const RULES_NEED_POLICY: &str = "must specify restartPolicy when restart rules are used";

/// What a container's checks need to know of its pod.
pub struct Surroundings<'a> {
    pub spec: &'a Value,
    /// The valid volumes. A container that mounts another is told that there is none.
    pub volumes: Vec<&'a Value>,
}

impl Surroundings<'_> {
    fn volume(&self, name: &At) -> Option<&Value> {
        self.volumes.iter().copied().find(|volume| volume["name"] == *name.value)
    }
}

pub fn check_all(spec: &At, pod: &Surroundings) {
    spec.require(&["containers"]);
    let mut names = Vec::new();
    let mut host_ports = Vec::new();
    for container in spec.at("containers").items() {
        check_common(&container, pod);
        check_hooks(&container, pod);
        check_restart_rules(&container);
        check_host_ports(&container, &mut host_ports);
        let name = container.at("name");
        if names.contains(&name.text()) {
            name.duplicate();
        }
        names.push(name.text());
    }
    for container in spec.at("initContainers").items() {
        check_common(&container, pod);
        // Init containers run one at a time, and the message calls each of them the first.
        check_host_ports(&spec.at("initContainers").item(0).showing(container.value), &mut Vec::new());
        let name = container.at("name");
        if names.contains(&name.text()) {
            name.duplicate();
        } else if name.is_set() {
            names.push(name.text());
        }
        let rules = container.at("restartPolicyRules");
        if container.value["restartPolicy"] == "Always" {
            check_hooks(&container, pod);
            if spec.release().restarts_all_containers() {
                check_restart_rules(&container);
            } else if rules.is_set() {
                rules.forbidden(
                    "restartPolicyRules are not allowed for init containers with restart policy Always",
                );
            }
        } else {
            // Without a policy, the rules of an init container are not looked at.
            if container.at("restartPolicy").is_set() {
                check_restart_rules(&container);
            } else if rules.is_set() {
                container.at("restartPolicy").missing(RULES_NEED_POLICY);
            }
            for policy in container.at("resizePolicy").items().map(|policy| policy.at("restartPolicy")) {
                if policy.text() == "RestartContainer"
                    && spec.release().refuses_resize_restarts_of_init_containers()
                {
                    policy.invalid("must not be set to 'RestartContainer' for non-sidecar initContainers");
                }
            }
            for hook in container.get("lifecycle").into_iter().chain(container.present(&PROBES)) {
                hook.forbidden("may not be set for init containers without restartPolicy=Always");
            }
        }
    }
}

fn check_common(container: &At, pod: &Surroundings) {
    container.at("name").requires_name(names::dns1123_label);
    container.require(&["image"]);
    container.at("terminationMessagePolicy").one_of(&["File", "FallbackToLogsOnError"]);
    check_ports(&container.at("ports"));
    environment::check(container);
    check_env_files(container, pod);
    check_mounts(container, pod);
    check_devices(container, pod);
    container.at("imagePullPolicy").one_of(&["Always", "IfNotPresent", "Never"]);
    resources::check_requirements(&container.at("resources"), resources::container_name);
    check_claims(&container.at("resources.claims"), pod);
    check_resize_policies(&container.at("resizePolicy"), pod);
    if let Some(context) = container.get("securityContext") {
        security::check_of_container(&context, pod.spec);
    }
}

fn check_restart_rules(container: &At) {
    let (policy, rules) = (container.at("restartPolicy"), container.at("restartPolicyRules"));
    policy.one_of_if_present(&["Always", "Never", "OnFailure"]);
    if policy.value.is_null() && rules.is_set() {
        policy.missing(RULES_NEED_POLICY);
    }
    rules.at_most_items(20);
    let actions: &[&str] = if rules.release().restarts_all_containers() {
        &["Restart", "RestartAllContainers"]
    } else {
        &["Restart"]
    };
    for rule in rules.items() {
        rule.at("action").one_of(actions);
        if rule.at("exitCodes").required("must be specified") {
            rule.at("exitCodes.operator").one_of(&["In", "NotIn"]);
            rule.at("exitCodes.values").at_most_items(255);
        }
    }
}

fn check_env_files(container: &At, pod: &Surroundings) {
    for name in
        container.at("env").items().filter_map(|variable| variable.get("valueFrom.fileKeyRef.volumeName"))
    {
        match pod.spec["volumes"].items().iter().rfind(|volume| volume["name"] == *name.value) {
            None => name.error_on_text(ErrorType::NotFound, ""),
            Some(volume) if volume["emptyDir"].is_null() => {
                name.invalid("referenced volume must be of type emptyDir")
            }
            Some(_) => {}
        }
    }
}

fn check_ports(ports: &At) {
    let mut names = Vec::new();
    for port in ports.items() {
        if let Some(name) = port.get("name").filter(|name| name.passes(&|| name.is_named(forms::port_name))) {
            if names.contains(&name.text()) {
                name.duplicate();
            }
            names.push(name.text());
        }
        match port.at("containerPort") {
            number if number.number() == 0 => number.missing(""),
            number => number.port_number(),
        }
        if let Some(number) = port.get("hostPort") {
            number.port_number();
        }
        port.at("protocol").one_of(&forms::PROTOCOLS);
    }
}

fn check_host_ports(container: &At, taken: &mut Vec<String>) {
    for port in container.at("ports").items() {
        let Some(number) = port.get("hostPort") else { continue };
        let socket =
            format!("{}/{}/{}", port.at("protocol").text(), port.at("hostIP").text(), number.number());
        if taken.contains(&socket) {
            number.showing(&socket.as_str().into()).duplicate();
        }
        taken.push(socket);
    }
}

fn any_has(list: &Value, field: &str, wanted: &At) -> bool {
    list.items().iter().any(|item| item[field] == *wanted.value)
}

fn check_mounts(container: &At, pod: &Surroundings) {
    let mounts = container.at("volumeMounts");
    let devices = &container.value["volumeDevices"];
    for mount in mounts.items() {
        let (name, path) = (mount.at("name"), mount.at("mountPath"));
        mount.require(&["name", "mountPath"]);
        if pod.volume(&name).is_none() {
            name.error_on_text(ErrorType::NotFound, "");
        }
        if any_has(devices, "name", &name) {
            name.invalid("must not already exist in volumeDevices");
        }
        if any_has(devices, "devicePath", &path) {
            path.invalid("must not already exist as a path in volumeDevices");
        }
        if mount.at("subPath").is_set() && mount.at("subPathExpr").is_set() {
            mount.at("subPathExpr").invalid("subPathExpr and subPath are mutually exclusive");
        }
        // The messages about the remaining fields leave out the index.
        check_mount_options(&mounts.showing(mount.value), container);
    }
    mounts.repeats(&["mountPath"], &|mount, _| mount.at("mountPath").invalid("must be unique"));
}

fn check_mount_options(mount: &At, container: &At) {
    mount.at("subPath").is_named(forms::descending_path);
    mount.at("subPathExpr").is_named(forms::descending_path);
    let propagation = mount.at("mountPropagation");
    let recursion = mount.at("recursiveReadOnly");
    propagation.one_of_if_present(&["Bidirectional", "HostToContainer", "None"]);
    if propagation.text() == "Bidirectional" && !container.at("securityContext.privileged").is_true() {
        propagation.forbidden("Bidirectional mount propagation is available only to privileged containers");
    }
    recursion.one_of_if_present(&["Disabled", "Enabled", "IfPossible"]);
    if matches!(recursion.text(), "Enabled" | "IfPossible") {
        if !mount.at("readOnly").is_true() {
            recursion.forbidden("may only be specified when readOnly is true");
        }
        if propagation.is_set() && propagation.text() != "None" {
            recursion.forbidden("may only be specified when mountPropagation is None or not specified");
        }
    }
}

fn check_devices(container: &At, pod: &Surroundings) {
    let devices = container.at("volumeDevices");
    let mounts = &container.value["volumeMounts"];
    for device in devices.items() {
        let (name, path) = (device.at("name"), device.at("devicePath"));
        device.require(&["name", "devicePath"]);
        match pod.volume(&name) {
            None => name.error_on_text(ErrorType::NotFound, ""),
            Some(volume) if volume["persistentVolumeClaim"].is_null() && volume["ephemeral"].is_null() => {
                name.invalid(
                    "can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode",
                );
            }
            Some(_) => {}
        }
        if !forms::no_backsteps(path.text()).is_empty() {
            path.invalid("can not contain backsteps ('..')");
        }
        if any_has(mounts, "name", &name) {
            name.invalid("must not already exist in volumeMounts");
        }
        if any_has(mounts, "mountPath", &path) {
            path.invalid("must not already exist as a path in volumeMounts");
        }
    }
    for field in ["name", "devicePath"] {
        devices.repeats(&[field], &|device, _| device.at(field).invalid("must be unique"));
    }
}

fn check_claims(claims: &At, pod: &Surroundings) {
    let mut known: Vec<_> =
        pod.spec["resourceClaims"].items().iter().map(|claim| claim["name"].text()).collect();
    known.sort_unstable();
    for claim in claims.items() {
        let name = claim.showing(&claim.value["name"]);
        claim.at("request").is_named_if_set(names::dns1123_label);
        if name.required("") && !known.contains(&name.text()) {
            let listed =
                if known.is_empty() { " which is empty".into() } else { format!(": {}", known.join(", ")) };
            name.error_on_text(
                ErrorType::NotFound,
                &format!("must be one of the names in pod.spec.resourceClaims{listed}"),
            );
        }
    }
    claims.repeats(&["name", "request"], &|claim, _| claim.showing(&claim.value["name"]).duplicate());
}

fn check_resize_policies(policies: &At, pod: &Surroundings) {
    policies
        .repeats(&["resourceName"], &|policy, _| policy.showing(&policy.value["resourceName"]).duplicate());
    for policy in policies.value.items() {
        policies.showing(&policy["resourceName"]).requires_one_of(&["cpu", "memory"]);
        let restart = policies.showing(&policy["restartPolicy"]);
        restart.requires_one_of(&["NotRequired", "RestartContainer"]);
        if pod.spec["restartPolicy"] == "Never" && restart.text() != "NotRequired" {
            let whose = if restart.release().has_reworded_built_in_errors() { "pod " } else { "" };
            restart.invalid(&format!("must be 'NotRequired' when {whose}`restartPolicy` is 'Never'"));
        }
    }
}

/// The probes and the lifecycle's handlers.
fn check_hooks(container: &At, pod: &Surroundings) {
    for handler in container.present(&["lifecycle.postStart", "lifecycle.preStop"]) {
        check_handler(&handler, pod);
    }
    for name in PROBES {
        let Some(probe) = container.get(name) else { continue };
        check_handler(&probe, pod);
        probe.not_negative(&[
            "initialDelaySeconds",
            "timeoutSeconds",
            "periodSeconds",
            "successThreshold",
            "failureThreshold",
        ]);
        if let Some(grace) = probe.get("terminationGracePeriodSeconds") {
            if grace.number() <= 0 {
                grace.invalid("must be greater than 0");
            }
            if name == "readinessProbe" {
                grace.invalid("must not be set for readinessProbes");
            }
        }
        if name != "readinessProbe" && probe.value["successThreshold"] != 1 {
            probe.at("successThreshold").invalid("must be 1");
        }
    }
}

fn check_handler(handler: &At, pod: &Surroundings) {
    let mut actions = ["exec", "httpGet", "tcpSocket", "grpc", "sleep"]
        .into_iter()
        .filter_map(|name| Some((name, handler.get(name)?)));
    match actions.next() {
        None => handler.missing("must specify a handler type"),
        Some(("exec", action)) => action.require(&["command"]),
        Some(("sleep", action)) => {
            let grace = pod.spec["terminationGracePeriodSeconds"].as_i64().unwrap_or_default();
            let seconds = action.showing(&action.value["seconds"]);
            if !(0..=grace).contains(&seconds.number()) {
                seconds.invalid(&format!(
                    "must be non-negative and less than terminationGracePeriodSeconds ({grace})"
                ));
            }
        }
        Some((_, action)) => {
            action.at("port").port_number_or_name();
            action.at("scheme").one_of_if_set(&["HTTP", "HTTPS"]);
            for header in action.value["httpHeaders"].items() {
                action.at("httpHeaders").showing(&header["name"]).is_named(forms::header_name);
            }
        }
    }
    for (_, other) in actions {
        other.forbidden("may not specify more than 1 handler type");
    }
}
