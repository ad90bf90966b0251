//! Holds pods to the Pod Security Standard that their namespace's labels name.
//!
//! Mirrors `k8s.io/pod-security-admission/admission`: `ValidatePod`, `ValidatePodController` and
//! `ValidateNamespace`.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use super::security_checks::{Level, Violation, violations};
use crate::admission::Attributes;
use crate::kinds::builtin::pod::ALL_CONTAINER_LISTS;
use crate::kinds::fields::{get, join};
use crate::store::Store;
use api::{FieldError, Meta, Notes, Path, Release, Status};
use text::go::quote;

const PREFIX: &str = "pod-security.kubernetes.io/";

#[derive(Clone, Copy, Default, PartialEq)]
struct Standard {
    level: Level,
    /// The minor version of Kubernetes whose rules apply. `None` is the latest.
    version: Option<u32>,
}

/// What the labels of a namespace ask for.
#[derive(Default)]
struct Policy {
    enforce: Standard,
    audit: Standard,
    warn: Standard,
    errors: Vec<FieldError>,
}

impl fmt::Display for Standard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.version {
            Some(minor) => write!(f, "{}:v1.{minor}", self.level.name()),
            None => write!(f, "{}:latest", self.level.name()),
        }
    }
}

impl Standard {
    fn read(labels: &Value, mode: &str, errors: &mut Vec<FieldError>) -> Self {
        let mut refuse = |key: &str, value: &str, why: &str| {
            errors.push(FieldError::invalid(Path::new("metadata.labels").key(key), value, why));
        };
        let mut standard = Self::default();
        let key = [PREFIX, mode].concat();
        if let Some(name) = labels[&key].as_str() {
            match Level::ALL.into_iter().find(|level| level.name() == name) {
                Some(level) => standard.level = level,
                None => refuse(&key, name, "must be one of privileged, baseline, restricted"),
            }
        }
        let key = key + "-version";
        if let Some(version) = labels[&key].as_str().filter(|version| *version != "latest") {
            let minor = version.strip_prefix("v1.").and_then(|minor| minor.parse().ok());
            standard.version = minor.filter(|minor| version == format!("v1.{minor}"));
            if standard.version.is_none() {
                refuse(&key, version, r#"must be "latest" or "v1.x""#);
            }
        }
        standard
    }

    fn violations(self, pod: &Value, release: Release) -> Vec<Violation> {
        let latest = release.pod_security_version();
        violations(pod, self.level, self.version.unwrap_or(latest).min(latest))
    }

    /// The end of a message about `pod`, if it falls short.
    fn complaint(self, pod: &Value, release: Release) -> Option<String> {
        let found: Vec<_> = self
            .violations(pod, release)
            .iter()
            .map(|found| format!("{} ({})", found.reason, found.detail))
            .collect();
        (!found.is_empty()).then(|| format!("PodSecurity \"{self}\": {}", found.join(", ")))
    }
}

impl Policy {
    fn of(namespace: &Value) -> Self {
        let labels = namespace.labels();
        let mut errors = Vec::new();
        let [enforce, audit, mut warn] =
            ["enforce", "audit", "warn"].map(|mode| Standard::read(labels, mode, &mut errors));
        let has = |name: &str| labels.get([PREFIX, name].concat()).is_some();
        if !has("warn") {
            warn = Standard {
                version: if has("warn-version") { warn.version } else { enforce.version },
                ..enforce
            };
        }
        Self { enforce, audit, warn, errors }
    }
}

pub fn check(
    request: &Attributes,
    object: &Value,
    store: &Store,
    release: Release,
    notes: &mut Notes,
) -> Result<(), Status> {
    let is_pod = request.resource.is("", "pods");
    let pod = match (request.resource.group.as_str(), request.resource.plural.as_str()) {
        ("", "namespaces") => return check_namespace(request, object, store, release, notes),
        ("", "pods") if request.old.is_none_or(|old| images(old) != images(object)) => object,
        ("", "podtemplates") => &object["template"],
        ("batch", "cronjobs") => get(object, "spec.jobTemplate.spec.template"),
        ("apps" | "batch", _) | ("", "replicationcontrollers") => get(object, "spec.template"),
        _ => return Ok(()),
    };
    let Some(namespace) = store.find("", "namespaces", "", request.namespace).filter(|_| !pod.is_null())
    else {
        return Ok(());
    };
    let policy = Policy::of(namespace);
    if let Some(complaint) = policy.audit.complaint(pod, release) {
        notes.annotations.push(([PREFIX, "audit-violations"].concat(), format!("would violate {complaint}")));
    }
    if is_pod {
        notes.annotations.push(([PREFIX, "enforce-policy"].concat(), policy.enforce.to_string()));
        if let Some(complaint) = policy.enforce.complaint(pod, release) {
            return Err(request.forbidden(&format!("violates {complaint}")));
        }
    }
    if let Some(complaint) = policy.warn.complaint(pod, release) {
        notes.warn(format!("would violate {complaint}"));
    }
    Ok(())
}

/// Only an update that changes one of them is checked again.
fn images(pod: &Value) -> [String; 3] {
    ALL_CONTAINER_LISTS.map(|list| join(&pod["spec"][list], "image"))
}

fn check_namespace(
    request: &Attributes,
    namespace: &Value,
    store: &Store,
    release: Release,
    notes: &mut Notes,
) -> Result<(), Status> {
    let new = Policy::of(namespace);
    let old = request.old.map(Policy::of).unwrap_or_default();
    if !new.errors.is_empty() && new.errors != old.errors {
        return Err(Status::invalid("", "Namespace", namespace.name(), &new.errors));
    }
    if new.enforce.version == old.enforce.version && new.enforce.level <= old.enforce.level {
        return Ok(());
    }
    let mut pods_by_reasons: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for pod in store.list("", "pods", namespace.name()) {
        let reasons: Vec<_> =
            new.enforce.violations(pod, release).into_iter().map(|violation| violation.reason).collect();
        if !reasons.is_empty() {
            pods_by_reasons.entry(reasons.join(", ")).or_default().push(pod.name());
        }
    }
    if !pods_by_reasons.is_empty() {
        let name = quote(namespace.name());
        notes.warn(format!(
            "existing pods in namespace {name} violate the new PodSecurity enforce level \"{}\"",
            new.enforce
        ));
    }
    for (reasons, pods) in pods_by_reasons {
        notes.warn(match &pods[..] {
            [] => continue,
            [only] => format!("{only}: {reasons}"),
            [first, _] => format!("{first} (and 1 other pod): {reasons}"),
            [first, others @ ..] => format!("{first} (and {} other pods): {reasons}", others.len()),
        });
    }
    Ok(())
}
