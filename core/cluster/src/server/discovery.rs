//! The paths at which the server describes itself.
//!
//! Mirrors `k8s.io/apiserver/pkg/endpoints/discovery`, and its package `aggregated`.

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::Server;
use super::aggregator::{BUILT_IN_GROUPS, remote_services};
use crate::kinds::builtin::reviews;
use crate::kinds::{Registry, Resource, ResourceRef};
use api::{Request, Response, api_version, compare_versions, media};
use std::collections::BTreeSet;
use text::base64;
use text::json::{self, ValueExt, Writer};

const PLAIN_ORDER: &str = "name singularName namespaced group groupVersion version kind verbs shortNames \
    categories versions preferredVersion";
const AGGREGATED_ORDER: &str = "metadata group version kind resource subresource responseKind scope \
    singularResource verbs shortNames categories subresources resources";
const SUBRESOURCES: [&str; 7] = ["approval", "binding", "eviction", "finalize", "status", "scale", "token"];

/// Answers a path that names no resource.
#[inline(never)]
pub fn serve(server: &Server, path: &str, request: &Request) -> Option<Response> {
    let registry = &server.registry;
    let aggregated = request.header("Accept").split(',').any(|choice| {
        choice.contains("as=APIGroupDiscoveryList")
            && choice.split(';').any(|parameter| parameter.trim() == "v=v2")
    });
    let segments: Vec<&str> = path.trim_matches('/').split('/').collect();
    let body = match segments[..] {
        ["version"] => super::version::info(server.release()),
        ["openapi", ..] => super::openapi::serve(registry, path.strip_prefix("/openapi/")?)?,
        ["healthz" | "livez" | "readyz", ..] => {
            return Some(Response::new(200, "text/plain; charset=utf-8", "ok".into()));
        }
        [root @ ("api" | "apis")] if aggregated => {
            let groups = groups(server).into_iter().filter(|group| group.name.is_empty() == (root == "api"));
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
                groups(server).iter().filter(|group| !group.name.is_empty()).map(Group::plain).collect();
            document("APIGroupList", "v1", &json::object([("groups", groups)]), PLAIN_ORDER)
        }
        ["apis", group] => document("APIGroup", "v1", &Group::new(server, group)?.plain(), PLAIN_ORDER),
        ["api", version] => {
            document("APIResourceList", "", &Group::new(server, "")?.resource_list(version)?, PLAIN_ORDER)
        }
        ["apis", group, version] => document(
            "APIResourceList",
            "v1",
            &Group::new(server, group)?.resource_list(version)?,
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

fn groups(server: &Server) -> Vec<Group<'_>> {
    let mut others: BTreeSet<String> =
        server.registry.served().map(|resource| resource.group.clone()).collect();
    others.extend(remote_services(&server.store).map(|service| service["spec"]["group"].text().into()));
    for (name, _) in BUILT_IN_GROUPS {
        others.remove(name);
    }
    let names = BUILT_IN_GROUPS.iter().map(|(name, _)| *name).chain(others.iter().map(String::as_str));
    names.filter_map(|name| Group::new(server, name)).collect()
}

impl<'a> Group<'a> {
    fn new(server: &'a Server, name: &str) -> Option<Self> {
        let resources: Vec<ResourceRef> = server.registry.in_group(name).collect();
        let remote = remote_services(&server.store)
            .map(|service| &service["spec"])
            .filter(|spec| spec["group"] == name);
        let mut versions: Vec<String> = resources.iter().map(|resource| resource.version.clone()).collect();
        versions.extend(remote.map(|spec| spec["version"].text().into()));
        versions.sort_by(|one, other| compare_versions(one, other));
        versions.dedup();
        (!versions.is_empty()).then(|| Self {
            registry: &server.registry,
            name: name.into(),
            versions,
            resources,
        })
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
            let resources: Vec<_> = self
                .in_version(version)
                .map(|resource| aggregated_entry(resource, self.verbs(resource)))
                .collect();
            let mut entry = json::object([("version", version.as_str().into())]);
            // Only an APIService that can't be reached has no resources.
            entry.set("freshness", if resources.is_empty() { "Stale" } else { "Current" });
            if !resources.is_empty() {
                entry.set("resources", resources);
            }
            entry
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
    if !resource.conventions.review && !resource.conventions.read_only {
        let digest = Sha256::digest(
            [&*resource.stored_as().group, &resource.storage_version, &resource.kind].join("/"),
        );
        main.set("storageVersionHash", base64::encode(&digest[..8]));
    }
    let subresources = subresources(resource).map(|(name, verbs)| {
        let mut entry = entry(format!("{}/{name}", resource.plural), "", verbs);
        for (key, value) in foreign_kind(name).unwrap_or_default().entries().filter(|(_, value)| *value != "")
        {
            entry.set(key, value.clone());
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
        let kind = foreign_kind(name).unwrap_or_else(|| kind.clone());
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

/// The kind of a subresource that has one of its own. The version is left out if it is that of the resource.
fn foreign_kind(subresource: &str) -> Option<Value> {
    let body = reviews::body_of(subresource)?;
    let (group, version) = body.api_version.split_once('/').unwrap_or_default();
    Some(gvk(group, version, body.kind))
}

fn gvk(group: &str, version: &str, kind: &str) -> Value {
    json::object([("group", group.into()), ("version", version.into()), ("kind", kind.into())])
}

fn paths(registry: &Registry) -> Value {
    let fixed = [
        "/api",
        "/api/v1",
        "/apis",
        "/healthz",
        "/livez",
        "/openapi/v2",
        "/openapi/v3",
        "/readyz",
        "/version",
    ];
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
