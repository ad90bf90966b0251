//! Which of a repository's YAML and JSON files are not manifests.

use std::fmt;
use std::path::Path;

use insight::validation::{Manifests, Object};
use serde::Serialize;
use serde_json::Value;
use text::json::ValueExt;
use text::yaml;

use super::chart::{self, Part};
use super::kustomization::{self, Kustomizations};

/// The groups of files that look like objects, and that a program reads in place of a server.
const TOOL_GROUPS: &[&str] = &[
    "audit.k8s.io",
    "config.k8s.io",
    "k3d.io",
    "kind.x-k8s.io",
    "kpt.dev",
    "kubeadm.k8s.io",
    "scorecard.operatorframework.io",
    "skaffold",
];

#[derive(Serialize)]
pub struct Skipped {
    pub file: String,
    pub reason: Reason,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    Excluded,
    Kustomization,
    Patch,
    KustomizeInput,
    Template,
    ChartSettings,
    Rendered,
    Encrypted,
    ToolConfiguration,
    NotManifest,
    NotFile,
}

impl Skipped {
    pub fn new(path: &Path, reason: Reason) -> Skipped {
        Skipped { file: path.display().to_string(), reason }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Reason::Excluded => "--exclude matches it",
            Reason::Kustomization => "a kustomization, which --render builds",
            Reason::Patch => "a kustomization's patch",
            Reason::KustomizeInput => "settings or data for a kustomization",
            Reason::Template => "a chart's template, which --render builds",
            Reason::ChartSettings => "a chart's description or values",
            Reason::Rendered => "it is read as kubectl or helm builds it",
            Reason::Encrypted => "encrypted by SOPS",
            Reason::ToolConfiguration => "a tool's configuration, which no server takes",
            Reason::NotManifest => "it has no apiVersion and no kind",
            Reason::NotFile => "a pipe, a socket or a device",
        })
    }
}

/// The reasons that follow from a file's name and from the files around it.
pub fn by_place(path: &Path, kustomizations: &Kustomizations, is_rendering: bool) -> Option<Reason> {
    let reason = match chart::part(path) {
        Some(Part::Template) => Reason::Template,
        Some(Part::Settings) => Reason::ChartSettings,
        Some(Part::Definitions) if is_rendering => Reason::Rendered,
        _ if kustomization::is_named_so(path) => Reason::Kustomization,
        _ if kustomizations.has_resource(path) => return is_rendering.then_some(Reason::Rendered),
        _ if kustomizations.has_patch(path) => Reason::Patch,
        _ if kustomizations.has_input(path) => Reason::KustomizeInput,
        _ => return None,
    };
    Some(if is_rendering && matches!(reason, Reason::Template | Reason::Kustomization) {
        Reason::Rendered
    } else {
        reason
    })
}

/// A file that was meant as a manifest is never skipped, however broken it is.
pub fn by_content(path: &Path, file: &Manifests) -> Option<Reason> {
    if file.objects.iter().any(|object| field(object, &["sops", "mac"]).is_string()) {
        return Some(Reason::Encrypted);
    }
    if !file.objects.is_empty() {
        return file.objects.iter().all(is_for_a_tool).then_some(Reason::ToolConfiguration);
    }
    let text = &file.file.text;
    if text.is_empty() || file.unreadable().is_empty() {
        return None;
    }
    let mut is_manifest = false;
    for document in yaml::documents(text) {
        is_manifest |= match document.value {
            Ok(value) if value["sops"]["mac"].is_string() => return Some(Reason::Encrypted),
            Ok(value) => resembles_an_object(&value) || value.items().iter().any(is_whole_object),
            Err(_) if text.contains("{{") && chart::part(path).is_some() => return Some(Reason::Template),
            Err(_) => text.contains("apiVersion") || text.lines().any(|line| line.starts_with("kind:")),
        };
    }
    (!is_manifest).then_some(Reason::NotManifest)
}

fn is_for_a_tool(object: &Object) -> bool {
    let (group, _) = api::split_api_version(&object.api_version);
    TOOL_GROUPS.contains(&group)
        || group.ends_with(".config.k8s.io")
        || (&*object.api_version == "v1" && object.is("Config"))
        || field(object, &["metadata", "annotations", "config.kubernetes.io/local-config"]) == "true"
}

/// A field that few objects have, so that few trees are built.
fn field(object: &Object, path: &[&str]) -> Value {
    if !path.iter().all(|key| object.json().contains(key)) {
        return Value::Null;
    }
    path.iter().fold(&object.to_value(), |value, key| &value[key]).clone()
}

fn is_whole_object(value: &Value) -> bool {
    value["apiVersion"].is_string() && value["kind"].is_string()
}

fn resembles_an_object(value: &Value) -> bool {
    let has_text =
        |name: &str| value.entries().any(|(key, text)| key.eq_ignore_ascii_case(name) && text.is_string());
    // With the spaces after its colons left out, a manifest is one long string.
    let is_run_together = value.text().contains("apiVersion");
    has_text("apiVersion") || has_text("kind") || value["metadata"]["name"].is_string() || is_run_together
}
