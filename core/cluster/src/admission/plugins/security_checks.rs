//! The rules of the Pod Security Standards.
//!
//! Mirrors `k8s.io/pod-security-admission/policy`: the `Check*` functions, for versions from 1.19 on.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::kinds::builtin::pod::security::APP_ARMOR_PREFIX;
use crate::kinds::builtin::pod::{ALL_CONTAINER_LISTS, PROBES};
use crate::kinds::fields::get;
use api::Meta;
use text::go::quote;
use text::json::ValueExt;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Level {
    #[default]
    Privileged,
    Baseline,
    Restricted,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Privileged, Self::Baseline, Self::Restricted];

    pub fn name(self) -> &'static str {
        match self {
            Self::Privileged => "privileged",
            Self::Baseline => "baseline",
            Self::Restricted => "restricted",
        }
    }
}

pub struct Violation {
    pub reason: &'static str,
    pub detail: String,
}

struct Pod<'a> {
    whole: &'a Value,
    spec: &'a Value,
    /// The minor version of the standard.
    version: u32,
    level: Level,
    /// Whether it runs in a user namespace, and the standard asks less of such a pod.
    is_confined: bool,
}

type Check = fn(&Pod) -> Option<Violation>;

/// In the order of the message.
const BASELINE: [Check; 12] = [
    app_armor,
    added_capabilities,
    host_namespaces,
    host_paths,
    host_ports,
    probe_hosts,
    privileged,
    |pod| proc_mount(pod).filter(|_| !pod.is_confined && !pod.has_restricted_proc_mount()),
    se_linux,
    |pod| unconfined_seccomp(pod).filter(|_| pod.level == Level::Baseline),
    sysctls,
    host_process,
];
const RESTRICTED: [Check; 7] = [
    privilege_escalation,
    kept_capabilities,
    |pod| proc_mount(pod).filter(|_| pod.has_restricted_proc_mount()),
    volume_types,
    |pod| root(pod).filter(|_| !pod.is_confined),
    |pod| user_zero(pod).filter(|_| !pod.is_confined),
    seccomp,
];

/// The version of the standard that tells pods in user namespaces apart.
const USER_NAMESPACES: u32 = 35;

/// `pod` may be a template.
pub fn violations(pod: &Value, level: Level, version: u32) -> Vec<Violation> {
    let is_confined = version >= USER_NAMESPACES && pod["spec"]["hostUsers"] == false;
    let pod = Pod { whole: pod, spec: &pod["spec"], version, level, is_confined };
    let baseline = BASELINE.iter().filter(|_| level >= Level::Baseline);
    let restricted = RESTRICTED.iter().filter(|_| level == Level::Restricted);
    baseline.chain(restricted).filter_map(|check| check(&pod)).collect()
}

impl Pod<'_> {
    fn has_restricted_proc_mount(&self) -> bool {
        self.level == Level::Restricted && self.version >= USER_NAMESPACES
    }
}

/// Who has broken a rule, and with which values.
#[derive(Default)]
struct Offenders {
    includes_pod: bool,
    /// Containers or volumes.
    names: Vec<String>,
    values: BTreeSet<String>,
}

impl Offenders {
    fn among<'a>(
        parts: impl IntoIterator<Item = &'a Value>,
        offences: &dyn Fn(&Value) -> Vec<String>,
    ) -> Self {
        let mut found = Self::default();
        for part in parts {
            let values = offences(part);
            if !values.is_empty() {
                found.names.push(quote(part["name"].text()));
                found.values.extend(values);
            }
        }
        found
    }

    fn any(self) -> Option<Self> {
        (self.includes_pod || !self.names.is_empty()).then_some(self)
    }

    /// As in `pod and containers "a", "b"`.
    fn who(&self) -> String {
        let containers = (!self.names.is_empty()).then(|| counted("container", &self.names));
        self.includes_pod
            .then(|| "pod".into())
            .into_iter()
            .chain(containers)
            .collect::<Vec<_>>()
            .join(" and ")
    }

    fn uses(&self) -> &'static str {
        if self.names.len() == 1 { "uses" } else { "use" }
    }

    fn quoted_values(&self) -> Vec<String> {
        self.values.iter().map(|value| format!("\"{value}\"")).collect()
    }
}

/// The noun in the right number, and the items.
fn counted(noun: &str, items: &[String]) -> String {
    format!("{noun}{} {}", if items.len() == 1 { "" } else { "s" }, items.join(", "))
}

fn violation(reason: &'static str, detail: String) -> Option<Violation> {
    Some(Violation { reason, detail })
}

/// The field of the security context as a list of offences, if `is_bad`.
fn field_is(path: &str, is_bad: impl Fn(&Value) -> bool) -> impl Fn(&Value) -> Vec<String> {
    move |owner| {
        let value = get(&owner["securityContext"], path);
        if is_bad(value) { vec![value.text().into()] } else { Vec::new() }
    }
}

fn is_unconfined(profile: &Value) -> bool {
    !profile.is_null() && !matches!(profile.text(), "RuntimeDefault" | "Localhost")
}

impl Pod<'_> {
    fn containers(&self, offences: &dyn Fn(&Value) -> Vec<String>) -> Offenders {
        Offenders::among(ALL_CONTAINER_LISTS.iter().flat_map(|list| self.spec[list].items()), offences)
    }

    fn itself_and_containers(&self, offences: &dyn Fn(&Value) -> Vec<String>) -> Offenders {
        let mut found = self.containers(offences);
        let own = offences(self.spec);
        found.includes_pod = !own.is_empty();
        found.values.extend(own);
        found
    }

    /// The containers that leave a field unset, if the pod does too.
    fn lacking(&self, path: &str) -> Option<Offenders> {
        self.containers(&field_is(path, Value::is_null))
            .any()
            .filter(|_| get(&self.spec["securityContext"], path).is_null())
    }

    fn is_exempt_as_windows(&self) -> bool {
        self.version >= 25 && self.spec["os"]["name"] == "windows"
    }

    fn capabilities_beyond(&self, allowed: &[&str]) -> Option<String> {
        let added = |container: &Value| {
            let all = get(container, "securityContext.capabilities.add").texts();
            all.filter(|name| !allowed.contains(name)).map(String::from).collect()
        };
        let found = self.containers(&added).any()?;
        Some(format!(
            "{} must not include {} in securityContext.capabilities.add",
            found.who(),
            found.quoted_values().join(", ")
        ))
    }
}

fn app_armor(pod: &Pod) -> Option<Violation> {
    let found = pod.itself_and_containers(&field_is("appArmorProfile.type", is_unconfined));
    let mut values = found.quoted_values();
    let mut setters: Vec<_> = found.any().iter().map(Offenders::who).collect();
    let annotations = pod.whole.meta("annotations").entries();
    let unconfined: Vec<_> = annotations
        .filter(|(key, value)| key.starts_with(APP_ARMOR_PREFIX) && *value == "unconfined")
        .collect();
    if !unconfined.is_empty() {
        setters.push(if unconfined.len() == 1 { "annotation" } else { "annotations" }.into());
        values.extend(unconfined.iter().map(|(key, value)| format!("\"{key}={value}\"")));
    }
    let reason = match values.len() {
        0 => return None,
        1 => "forbidden AppArmor profile",
        _ => "forbidden AppArmor profiles",
    };
    violation(
        reason,
        format!("{} must not set AppArmor profile type to {}", setters.join(" and "), values.join(", ")),
    )
}

fn added_capabilities(pod: &Pod) -> Option<Violation> {
    const DEFAULTS: [&str; 13] = [
        "AUDIT_WRITE",
        "CHOWN",
        "DAC_OVERRIDE",
        "FOWNER",
        "FSETID",
        "KILL",
        "MKNOD",
        "NET_BIND_SERVICE",
        "SETFCAP",
        "SETGID",
        "SETPCAP",
        "SETUID",
        "SYS_CHROOT",
    ];
    if pod.level == Level::Restricted && pod.version >= 22 {
        return None;
    }
    violation("non-default capabilities", pod.capabilities_beyond(&DEFAULTS)?)
}

fn host_namespaces(pod: &Pod) -> Option<Violation> {
    let shared = ["hostNetwork", "hostPID", "hostIPC"].into_iter().filter(|field| pod.spec[field] == true);
    let detail = shared.map(|field| format!("{field}=true")).collect::<Vec<_>>().join(", ");
    violation("host namespaces", Some(detail).filter(|detail| !detail.is_empty())?)
}

fn volumes_of_type(pod: &Pod, is_bad: &dyn Fn(&str) -> bool) -> Option<Offenders> {
    let sources = |volume: &Value| {
        volume.entries().map(|(field, _)| field).filter(|field| is_bad(field)).cloned().collect()
    };
    Offenders::among(pod.spec["volumes"].items(), &sources).any()
}

fn host_paths(pod: &Pod) -> Option<Violation> {
    let found =
        volumes_of_type(pod, &|source| source == "hostPath").filter(|_| pod.level == Level::Baseline)?;
    violation("hostPath volumes", counted("volume", &found.names))
}

fn host_ports(pod: &Pod) -> Option<Violation> {
    let numbers = |container: &Value| {
        container["ports"].items().iter().filter_map(|port| Some(port.get("hostPort")?.to_string())).collect()
    };
    let found = pod.containers(&numbers).any()?;
    let ports = counted("hostPort", &Vec::from_iter(found.values.iter().cloned()));
    violation("hostPort", format!("{} {} {ports}", found.who(), found.uses()))
}

fn probe_hosts(pod: &Pod) -> Option<Violation> {
    let hosts = |container: &Value| {
        let handlers = PROBES
            .into_iter()
            .chain(["lifecycle.postStart", "lifecycle.preStop"])
            .map(|path| get(container, path));
        let actions = handlers.flat_map(|handler| [&handler["httpGet"], &handler["tcpSocket"]]);
        actions.filter_map(|action| Some(action["host"].as_str()?.into())).collect()
    };
    let mut found = pod.containers(&hosts).any().filter(|_| pod.version >= 34)?;
    found.names.sort();
    let hosts = counted("probe or lifecycle host", &found.quoted_values());
    violation("probe or lifecycle host", format!("{} {} {hosts}", found.who(), found.uses()))
}

fn privileged(pod: &Pod) -> Option<Violation> {
    let found = pod.containers(&field_is("privileged", |flag| flag == true)).any()?;
    violation("privileged", format!("{} must not set securityContext.privileged=true", found.who()))
}

fn proc_mount(pod: &Pod) -> Option<Violation> {
    let found = pod.containers(&field_is("procMount", |mode| mode == "Unmasked")).any()?;
    violation("procMount", format!(r#"{} must not set securityContext.procMount to "Unmasked""#, found.who()))
}

fn se_linux(pod: &Pod) -> Option<Violation> {
    let is_bad_type = |name: &Value| match name.text() {
        "" | "container_t" | "container_init_t" | "container_kvm_t" => false,
        "container_engine_t" => pod.version < 31,
        _ => true,
    };
    let is_bad = |options: &Value| {
        is_bad_type(&options["type"]) || options["user"].is_string() || options["role"].is_string()
    };
    let found = pod.itself_and_containers(&field_is("seLinuxOptions", is_bad)).any()?;
    let types = pod.itself_and_containers(&field_is("seLinuxOptions.type", is_bad_type)).any();
    let mut parts: Vec<_> = types.iter().map(|types| counted("type", &types.quoted_values())).collect();
    for field in ["user", "role"] {
        if pod
            .itself_and_containers(&field_is(&format!("seLinuxOptions.{field}"), Value::is_string))
            .any()
            .is_some()
        {
            parts.push(format!("{field} may not be set"));
        }
    }
    violation(
        "seLinuxOptions",
        format!("{} set forbidden securityContext.seLinuxOptions: {}", found.who(), parts.join("; ")),
    )
}

fn unconfined_seccomp(pod: &Pod) -> Option<Violation> {
    let found = pod.itself_and_containers(&field_is("seccompProfile.type", is_unconfined)).any()?;
    let types = found.quoted_values().join(", ");
    violation(
        "seccompProfile",
        format!("{} must not set securityContext.seccompProfile.type to {types}", found.who()),
    )
}

fn sysctls(pod: &Pod) -> Option<Violation> {
    // Each with the version from which it is allowed.
    const SAFE: [(&str, u32); 14] = [
        ("kernel.shm_rmid_forced", 0),
        ("net.ipv4.ip_local_port_range", 0),
        ("net.ipv4.tcp_syncookies", 0),
        ("net.ipv4.ping_group_range", 0),
        ("net.ipv4.ip_unprivileged_port_start", 0),
        ("net.ipv4.ip_local_reserved_ports", 27),
        ("net.ipv4.tcp_keepalive_time", 29),
        ("net.ipv4.tcp_fin_timeout", 29),
        ("net.ipv4.tcp_keepalive_intvl", 29),
        ("net.ipv4.tcp_keepalive_probes", 29),
        ("net.ipv4.tcp_rmem", 32),
        ("net.ipv4.tcp_wmem", 32),
        ("net.ipv4.tcp_slow_start_after_idle", 37),
        ("net.ipv4.tcp_notsent_lowat", 37),
    ];
    let names = pod.spec["securityContext"]["sysctls"].items().iter().map(|sysctl| sysctl["name"].text());
    let is_safe = |name: &str| SAFE.iter().any(|(safe, since)| *safe == name && pod.version >= *since);
    let detail = names.filter(|name| !is_safe(name)).collect::<Vec<_>>().join(", ");
    violation("forbidden sysctls", Some(detail).filter(|detail| !detail.is_empty())?)
}

fn host_process(pod: &Pod) -> Option<Violation> {
    let found =
        pod.itself_and_containers(&field_is("windowsOptions.hostProcess", |flag| flag == true)).any()?;
    violation(
        "hostProcess",
        format!("{} must not set securityContext.windowsOptions.hostProcess=true", found.who()),
    )
}

fn privilege_escalation(pod: &Pod) -> Option<Violation> {
    let found = pod.containers(&field_is("allowPrivilegeEscalation", |flag| flag != false)).any();
    let who = found.filter(|_| !pod.is_exempt_as_windows())?.who();
    violation(
        "allowPrivilegeEscalation != false",
        format!("{who} must set securityContext.allowPrivilegeEscalation=false"),
    )
}

fn kept_capabilities(pod: &Pod) -> Option<Violation> {
    let keepers = pod
        .containers(&field_is("capabilities.drop", |dropped| dropped.texts().all(|name| name != "ALL")))
        .any();
    let kept =
        keepers.map(|found| format!(r#"{} must set securityContext.capabilities.drop=["ALL"]"#, found.who()));
    let parts: Vec<_> = kept.into_iter().chain(pod.capabilities_beyond(&["NET_BIND_SERVICE"])).collect();
    if parts.is_empty() || pod.version < 22 || pod.is_exempt_as_windows() {
        return None;
    }
    violation("unrestricted capabilities", parts.join("; "))
}

fn volume_types(pod: &Pod) -> Option<Violation> {
    const ALLOWED: [&str; 9] = [
        "name",
        "configMap",
        "csi",
        "downwardAPI",
        "emptyDir",
        "ephemeral",
        "persistentVolumeClaim",
        "projected",
        "secret",
    ];
    let found = volumes_of_type(pod, &|field| !ALLOWED.contains(&field))?;
    let types = counted("restricted volume type", &found.quoted_values());
    violation(
        "restricted volume types",
        format!("{} {} {types}", counted("volume", &found.names), found.uses()),
    )
}

fn root(pod: &Pod) -> Option<Violation> {
    let detail = match pod.itself_and_containers(&field_is("runAsNonRoot", |flag| flag == false)).any() {
        Some(found) => format!("{} must not set securityContext.runAsNonRoot=false", found.who()),
        None => format!(
            "pod or {} must set securityContext.runAsNonRoot=true",
            pod.lacking("runAsNonRoot")?.who()
        ),
    };
    violation("runAsNonRoot != true", detail)
}

fn user_zero(pod: &Pod) -> Option<Violation> {
    let found = pod
        .itself_and_containers(&field_is("runAsUser", |user| user == 0))
        .any()
        .filter(|_| pod.version >= 23)?;
    violation("runAsUser=0", format!("{} must not set runAsUser=0", found.who()))
}

fn seccomp(pod: &Pod) -> Option<Violation> {
    if pod.is_exempt_as_windows() {
        return None;
    }
    unconfined_seccomp(pod).or_else(|| {
        let who = pod.lacking("seccompProfile")?.who();
        let detail = format!(
            r#"pod or {who} must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost""#
        );
        violation("seccompProfile", detail)
    })
}
