//! The paths at which the server describes itself.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::kinds::{Registry, Resource, ResourceRef};
use api::{Request, Response, api_version, compare_versions, media};
use std::collections::BTreeSet;
use text::base64;
use text::json::{self, ValueExt, Writer};

const VERSION: &str = r#"{
  "major": "1",
  "minor": "34",
  "emulationMajor": "1",
  "emulationMinor": "34",
  "minCompatibilityMajor": "1",
  "minCompatibilityMinor": "33",
  "gitVersion": "v1.34.3",
  "gitCommit": "df11db1c0f08fab3c0baee1e5ce6efbf816af7f1",
  "gitTreeState": "archive",
  "buildDate": "2025-12-11T01:26:27Z",
  "goVersion": "go1.25.5",
  "compiler": "gc",
  "platform": "linux/amd64"
}"#;

/// The order in which the built-in groups are listed, which decides who wins an ambiguous name.
const BUILT_IN_GROUPS: &str = " apps events.k8s.io authentication.k8s.io authorization.k8s.io batch \
    rbac.authorization.k8s.io admissionregistration.k8s.io apiextensions.k8s.io coordination.k8s.io";
const PLAIN_ORDER: &str = "name singularName namespaced group groupVersion version kind verbs shortNames \
    categories versions preferredVersion";
const AGGREGATED_ORDER: &str = "metadata group version kind resource subresource responseKind scope \
    singularResource verbs shortNames categories subresources resources";
const SUBRESOURCES: [&str; 3] = ["finalize", "status", "scale"];

/// Answers a path that names no resource.
pub fn serve(registry: &Registry, path: &str, request: &Request) -> Option<Response> {
    let aggregated = request.header("Accept").split(',').any(|choice| {
        choice.contains("as=APIGroupDiscoveryList")
            && choice.split(';').any(|parameter| parameter.trim() == "v=v2")
    });
    let segments: Vec<&str> = path.trim_matches('/').split('/').collect();
    let body = match segments[..] {
        ["version"] => VERSION.into(),
        ["openapi", ..] => super::openapi::serve(registry, path.strip_prefix("/openapi/")?)?,
        ["healthz" | "livez" | "readyz", ..] => {
            return Some(Response::new(200, "text/plain; charset=utf-8", "ok".into()));
        }
        [root @ ("api" | "apis")] if aggregated => {
            let groups =
                groups(registry).into_iter().filter(|group| group.name.is_empty() == (root == "api"));
            let list = json::object([
                ("metadata", json::object([])),
                ("items", groups.map(|g| g.aggregated()).collect()),
            ]);
            let body = document("APIGroupDiscoveryList", "apidiscovery.k8s.io/v2", &list, AGGREGATED_ORDER);
            return Some(Response::new(200, media::AGGREGATED_DISCOVERY, body));
        }
        ["api"] => concat!(
            r#"{"kind":"APIVersions","versions":["v1"],"serverAddressByClientCIDRs":"#,
            r#"[{"clientCIDR":"0.0.0.0/0","serverAddress":"127.0.0.1:6443"}]}"#,
            "\n"
        )
        .into(),
        ["apis"] => {
            let groups =
                groups(registry).iter().filter(|group| !group.name.is_empty()).map(Group::plain).collect();
            document("APIGroupList", "v1", &json::object([("groups", groups)]), PLAIN_ORDER)
        }
        ["apis", group] => document("APIGroup", "v1", &Group::new(registry, group)?.plain(), PLAIN_ORDER),
        ["api", version] => {
            document("APIResourceList", "", &Group::new(registry, "")?.resource_list(version)?, PLAIN_ORDER)
        }
        ["apis", group, version] => document(
            "APIResourceList",
            "v1",
            &Group::new(registry, group)?.resource_list(version)?,
            PLAIN_ORDER,
        ),
        [""] => json::to_string_indented(&json::object([("paths", paths(registry))]), "  "),
        _ => return None,
    };
    Some(Response::new(200, media::JSON, body))
}

struct Group<'a> {
    registry: &'a Registry,
    name: String,
    /// The preferred one first.
    versions: Vec<String>,
    resources: Vec<ResourceRef>,
}

fn groups(registry: &Registry) -> Vec<Group<'_>> {
    let mut names: Vec<String> = registry.served().map(|resource| resource.group.clone()).collect();
    names.dedup();
    let others = names
        .iter()
        .map(String::as_str)
        .filter(|name| BUILT_IN_GROUPS.split(' ').all(|known| known != *name));
    BUILT_IN_GROUPS.split(' ').chain(others).filter_map(|name| Group::new(registry, name)).collect()
}

impl<'a> Group<'a> {
    fn new(registry: &'a Registry, name: &str) -> Option<Self> {
        let resources: Vec<ResourceRef> = registry.in_group(name).collect();
        let mut versions: Vec<String> = Vec::new();
        for resource in &resources {
            if let Err(position) =
                versions.binary_search_by(|known| compare_versions(known, &resource.version))
            {
                versions.insert(position, resource.version.clone());
            }
        }
        (!resources.is_empty()).then(|| Self { registry, name: name.into(), versions, resources })
    }

    fn in_version(&self, version: &str) -> impl Iterator<Item = &ResourceRef> {
        self.resources.iter().filter(move |resource| resource.version == version)
    }

    fn verbs(&self, resource: &Resource) -> &'static [&'static str] {
        const WHILE_TERMINATING: &[&str] = &["delete", "deletecollection", "get", "list", "watch"];
        if self.registry.is_terminating(resource) { WHILE_TERMINATING } else { resource.verbs() }
    }

    fn plain(&self) -> Value {
        let entry = |version: &String| {
            json::object([
                ("groupVersion", api_version(&self.name, version).into()),
                ("version", version.as_str().into()),
            ])
        };
        json::object([
            ("name", self.name.as_str().into()),
            ("versions", self.versions.iter().map(entry).collect()),
            ("preferredVersion", self.versions.first().map(entry).into()),
        ])
    }

    fn resource_list(&self, version: &str) -> Option<Value> {
        let entries: Vec<Value> = self
            .in_version(version)
            .flat_map(|resource| plain_entries(resource, self.verbs(resource)))
            .collect();
        let group_version = api_version(&self.name, version);
        (!entries.is_empty())
            .then(|| json::object([("groupVersion", group_version.into()), ("resources", entries.into())]))
    }

    fn aggregated(&self) -> Value {
        let version = |version: &String| {
            let resources = self
                .in_version(version)
                .map(|resource| aggregated_entry(resource, self.verbs(resource)))
                .collect();
            json::object([
                ("version", version.as_str().into()),
                ("resources", resources),
                ("freshness", "Current".into()),
            ])
        };
        let name = json::object([("name", self.name.as_str().into())]);
        let metadata = if self.name.is_empty() { json::object([]) } else { name };
        json::object([("metadata", metadata), ("versions", self.versions.iter().map(version).collect())])
    }
}

fn plain_entries(resource: &Resource, verbs: &[&str]) -> Vec<Value> {
    let entry = |name: String, singular: &str, verbs: &[&str]| {
        json::object([
            ("name", name.into()),
            ("singularName", singular.into()),
            ("namespaced", resource.is_namespaced().into()),
            ("kind", resource.kind.as_str().into()),
            ("verbs", verbs.into()),
        ])
    };
    let mut main = with_aliases(entry(resource.plural.clone(), &resource.singular, verbs), resource);
    if !resource.conventions.review {
        let digest = Sha256::digest([&*resource.group, &resource.storage_version, &resource.kind].join("/"));
        main.set("storageVersionHash", base64::encode(&digest[..8]));
    }
    let subresources = subresources(resource).map(|(name, verbs)| {
        let mut entry = entry(format!("{}/{name}", resource.plural), "", verbs);
        if name == "scale" {
            scale_kind().entries().for_each(|(key, value)| entry.set(key, value.clone()));
        }
        entry
    });
    std::iter::once(main).chain(subresources).collect()
}

fn aggregated_entry(resource: &Resource, verbs: &[&str]) -> Value {
    let own = resource.conventions.custom;
    let kind = if own {
        gvk(&resource.group, &resource.version, &resource.kind)
    } else {
        gvk("", "", &resource.kind)
    };
    let subresource = |(name, verbs): (&str, &[&str])| {
        let kind = if name == "scale" { scale_kind() } else { kind.clone() };
        json::object([("subresource", name.into()), ("responseKind", kind), ("verbs", verbs.into())])
    };
    let subresources: Vec<Value> = subresources(resource).map(subresource).collect();
    let mut entry = json::object([
        ("resource", resource.plural.as_str().into()),
        ("responseKind", kind),
        ("scope", if resource.is_namespaced() { "Namespaced" } else { "Cluster" }.into()),
        ("singularResource", resource.singular.as_str().into()),
        ("verbs", verbs.into()),
    ]);
    if !subresources.is_empty() {
        entry.set("subresources", subresources);
    }
    with_aliases(entry, resource)
}

fn subresources(resource: &Resource) -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    SUBRESOURCES
        .iter()
        .map(|name| (*name, resource.subresource_verbs(name)))
        .filter(|(_, verbs)| !verbs.is_empty())
}

fn with_aliases(mut entry: Value, resource: &Resource) -> Value {
    for (key, names) in [("shortNames", &resource.short_names), ("categories", &resource.categories)] {
        if !names.is_empty() {
            entry.set(key, names.clone());
        }
    }
    entry
}

fn scale_kind() -> Value {
    gvk("autoscaling", "v1", "Scale")
}

fn gvk(group: &str, version: &str, kind: &str) -> Value {
    json::object([("group", group.into()), ("version", version.into()), ("kind", kind.into())])
}

fn paths(registry: &Registry) -> Value {
    let fixed = ["/api", "/api/v1", "/apis", "/healthz", "/livez", "/openapi/v3", "/readyz", "/version"];
    let mut paths: BTreeSet<String> = fixed.into_iter().map(String::from).collect();
    for resource in registry.served().filter(|resource| !resource.group.is_empty()) {
        paths.extend([format!("/apis/{}", resource.group), format!("/apis/{}", resource.api_version())]);
    }
    paths.into_iter().collect()
}

/// Writes `fields` after the document's type, in the order of Go's structs.
fn document(kind: &str, api_version: &str, fields: &Value, order: &str) -> String {
    let mut writer = Writer::default();
    writer.ordered(fields, &order.split(' ').collect::<Vec<_>>());
    let api_version =
        if api_version.is_empty() { String::new() } else { format!(r#""apiVersion":"{api_version}","#) };
    format!("{{\"kind\":\"{kind}\",{api_version}{}\n", writer.finish().trim_start_matches('{'))
}
