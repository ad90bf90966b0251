//! The security contexts of a pod and of its containers, and what its operating system rules out.
//!
//! Mirrors `k8s.io/kubernetes/pkg/apis/core/validation`: `validatePodSpecSecurityContext`,
//! `ValidateSecurityContext`, `ValidatePodSpecificAnnotations` and `validateWindows`.

use serde_json::Value;

use super::super::check::At;
use super::super::forms;
use super::containers;
use crate::kinds::types::CORE;
use api::{ErrorType, names};
use text::go::quote;
use text::json::ValueExt;

pub const APP_ARMOR_PREFIX: &str = "container.apparmor.security.beta.kubernetes.io/";
pub const SECCOMP_PREFIX: &str = "container.seccomp.security.alpha.kubernetes.io/";
pub const SECCOMP_OF_POD: &str = "seccomp.security.alpha.kubernetes.io/pod";
const PROFILE_TYPES: [&str; 3] = ["Localhost", "RuntimeDefault", "Unconfined"];

pub fn check_of_pod(spec: &At) {
    let context = spec.at("securityContext");
    check_shared(&context);
    for id in context.get("fsGroup").into_iter().chain(context.at("supplementalGroups").items()) {
        id.between(0, i32::MAX.into());
    }
    let shares_processes = spec.at("shareProcessNamespace").moved_to(&context, "shareProcessNamespace");
    if shares_processes.is_true() && spec.at("hostPID").is_true() {
        shares_processes.invalid("ShareProcessNamespace and HostPID cannot both be enabled");
    }
    check_sysctls(spec);
    context.at("fsGroupChangePolicy").one_of_if_present(&["Always", "OnRootMismatch"]);
    context.at("supplementalGroupsPolicy").one_of_if_present(&["Merge", "Strict"]);
    context.at("seLinuxChangePolicy").one_of_if_present(&["Recursive"]);
    if spec.value["hostUsers"] == false {
        check_user_namespace(spec);
    }
    check_host_process(spec);
}

pub fn check_of_container(context: &At, spec: &Value) {
    check_shared(context);
    let proc_mount = context.at("procMount");
    proc_mount.one_of_if_present(&["Default", "Unmasked"]);
    if proc_mount.text() == "Unmasked" && spec["hostUsers"] != false {
        proc_mount.invalid("`hostUsers` must be false to use `Unmasked`");
    }
    if context.value["allowPrivilegeEscalation"] == false {
        let conflicts_with = |what: &str| {
            let detail = format!("cannot set `allowPrivilegeEscalation` to false and {what}");
            context.invalid_struct(CORE.get("SecurityContext"), &detail);
        };
        if context.at("privileged").is_true() {
            conflicts_with("`privileged` to true");
        }
        if context.value["capabilities"]["add"].texts().any(|name| name == "CAP_SYS_ADMIN") {
            conflicts_with("`capabilities.Add` CAP_SYS_ADMIN");
        }
    }
}

/// The fields that both kinds of context have.
fn check_shared(context: &At) {
    for id in context.present(&["runAsUser", "runAsGroup"]) {
        id.between(0, i32::MAX.into());
    }
    if let Some(profile) = context.get("seccompProfile") {
        if profile.at("type").required("type is required when seccompProfile is set") {
            profile.at("type").one_of(&PROFILE_TYPES);
        }
        let file = profile.at("localhostProfile");
        match (profile.value["type"] == "Localhost", file.value.is_null()) {
            (true, true) => file.missing("must be set when seccomp type is Localhost"),
            (true, false) => file.is_named(forms::descending_path),
            (false, false) => file
                .showing(profile.value)
                .invalid_struct(CORE.get("SeccompProfile"), "can only be set when seccomp type is Localhost"),
            (false, true) => {}
        }
    }
    if let Some(profile) = context.get("appArmorProfile") {
        let kind = profile.at("type");
        let name = profile.at("localhostProfile");
        match kind.text() {
            "" => kind.missing("type is required when appArmorProfile is set"),
            "Localhost" if name.text() != name.text().trim() => {
                name.invalid("must not be padded with whitespace")
            }
            "Localhost" if !name.is_set() => name.missing("must be set when AppArmor type is Localhost"),
            "RuntimeDefault" | "Unconfined" if !name.value.is_null() => {
                name.invalid("can only be set when AppArmor type is Localhost");
            }
            _ => kind.one_of(&PROFILE_TYPES),
        }
    }
    context.at("windowsOptions.gmsaCredentialSpecName").is_named_if_present(names::dns1123_subdomain);
    for field in ["gmsaCredentialSpec", "runAsUserName"] {
        if context.value["windowsOptions"][field] == "" {
            context.at("windowsOptions").field(field).invalid(&format!("{field} cannot be an empty string"));
        }
    }
}

fn check_sysctls(spec: &At) {
    const FORM: &str = r"^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$";
    let sysctls = spec.at("securityContext.sysctls");
    for name in sysctls.items().map(|sysctl| sysctl.at("name")) {
        let is_valid = name.text().len() <= 253
            && name.text().split(['.', '/']).all(|part| forms::is_word_with(part, "-_"));
        if name.required("") && !is_valid {
            name.invalid(&format!("must have at most 253 characters and match regex {FORM}"));
        }
        let dotted = name.text().replace('/', ".");
        let is_about = |prefixes: &[&str]| prefixes.iter().any(|prefix| dotted.starts_with(prefix));
        if spec.at("hostNetwork").is_true() && is_about(&["net."]) {
            name.invalid("may not be specified when 'hostNetwork' is true");
        } else if spec.at("hostIPC").is_true()
            && is_about(&["kernel.shm", "kernel.msg", "kernel.sem", "fs.mqueue."])
        {
            name.invalid("may not be specified when 'hostIPC' is true");
        }
    }
    sysctls.unique("name");
}

fn check_user_namespace(spec: &At) {
    const WHY: &str = "when `hostUsers` is false";
    for (field, shown) in [("hostNetwork", "hostNetwork"), ("hostPID", "HostPID"), ("hostIPC", "HostIPC")] {
        if spec.at(field).is_true() {
            spec.at(shown).forbidden(WHY);
        }
    }
    for devices in containers(spec).filter_map(|container| container.get("volumeDevices")) {
        devices.forbidden(WHY);
    }
}

fn check_host_process(spec: &At) {
    const FLAG: &str = "securityContext.windowsOptions.hostProcess";
    let of_pod = spec.at(FLAG).value.as_bool();
    let mut flags = Vec::new();
    for container in containers(spec) {
        let own = container.get(FLAG);
        if let (Some(own), Some(of_pod)) = (&own, of_pod)
            && own.is_true() != of_pod
        {
            own.invalid(&format!(
                "pod hostProcess value must be identical if both are specified, was {of_pod}"
            ));
        }
        flags.push(own.map_or(of_pod == Some(true), |own| own.is_true()));
    }
    if flags.contains(&true) && flags.contains(&false) {
        spec.invalid_as(
            "",
            "If pod contains any hostProcess containers then all containers must be HostProcess containers",
        );
    }
    if flags.contains(&true) && !spec.at("hostNetwork").is_true() {
        let detail = "hostNetwork must be true if pod contains any hostProcess containers";
        spec.at("hostNetwork").error(ErrorType::Invalid, false.into(), detail);
    }
}

pub fn check_operating_system(spec: &At) {
    let Some(system) = spec.get("os") else { return };
    let contexts: Vec<_> = std::iter::once(spec.clone())
        .chain(containers(spec))
        .map(|owner| owner.at("securityContext"))
        .collect();
    match system.at("name").text() {
        "" => system.require(&["name"]),
        "linux" => {
            for options in contexts.iter().filter_map(|context| context.get("windowsOptions")) {
                options.forbidden("windows options cannot be set for a linux pod");
            }
        }
        "windows" => {
            let mut of_linux = spec.present(&["hostUsers", "hostPID", "hostIPC", "shareProcessNamespace"]);
            for context in &contexts {
                let fields = context.entries().map(|(name, _)| name);
                of_linux.extend(
                    fields
                        .filter(|name| !matches!(*name, "windowsOptions" | "runAsNonRoot"))
                        .map(|name| context.field(name)),
                );
            }
            for field in of_linux {
                field.forbidden("cannot be set for a windows pod");
            }
        }
        _ => system.showing(&system.value["name"]).one_of(&["linux", "windows"]),
    }
}

/// The annotations that Kubernetes reads on a pod.
pub fn check_annotations(annotations: &At, spec: &At) {
    for (key, annotation) in annotations.entries() {
        let profile = annotation.text();
        if key == "controller.kubernetes.io/pod-deletion-cost" {
            if !profile
                .parse::<i32>()
                .is_ok_and(|cost| profile.starts_with('-') || cost.to_string() == profile)
            {
                annotation.invalid("must be a 32bit integer");
            }
        } else if key == "kubernetes.io/config.mirror" && !spec.at("nodeName").is_set() {
            annotation.invalid("must set spec.nodeName if mirror pod annotation is set");
        } else if key == SECCOMP_OF_POD || key.starts_with(SECCOMP_PREFIX) {
            let annotation = annotations.field(key);
            if let Some(file) = profile.strip_prefix("localhost/") {
                annotation.showing(&file.into()).is_named(forms::descending_path);
            } else if !matches!(profile, "runtime/default" | "docker/default" | "unconfined") {
                annotation.invalid("must be a valid seccomp profile");
            }
        } else if let Some(name) = key.strip_prefix(APP_ARMOR_PREFIX) {
            if containers(spec).all(|container| container.value["name"] != name) {
                annotation.invalid_as(name, "container not found");
            }
            if !profile.is_empty() && app_armor_profile(profile).is_none() {
                annotation.invalid(&format!("invalid AppArmor profile name: {}", quote(profile)));
            }
        }
    }
}

/// The field that means what an annotation of older pods does.
pub fn app_armor_profile(annotation: &str) -> Option<Value> {
    let mut profile = Value::Null;
    match annotation {
        "runtime/default" => profile.set("type", "RuntimeDefault"),
        "unconfined" => profile.set("type", "Unconfined"),
        other => {
            profile.set("localhostProfile", other.strip_prefix("localhost/")?);
            profile.set("type", "Localhost");
        }
    }
    Some(profile)
}
