//! `/openapi/v3`, a document for each group and version, and `/openapi/v2`, one for all, with what clients read of them.
//!
//! `kubectl explain` finds a kind through its paths, and `kubectl apply` leaves validation to a server
//! whose `patch` takes `fieldValidation`. No request bodies are listed, so that kubectl builds patches
//! from its own types.
//!
//! Mirrors `k8s.io/kube-openapi/pkg/builder3`, and `apiextensions-apiserver/pkg/controller/openapi/builder`.

mod schemas;
mod version2;

use serde_json::Value;

use crate::kinds::{Registry, Resource, ResourceRef};
pub use schemas::description;
use schemas::{Schemas, group_version_kind};
use text::json::{self, ValueExt, object};

/// The document at `path`, which is what follows `/openapi/`.
pub fn serve(registry: &Registry, path: &str) -> Option<String> {
    let served = registry.served();
    let document = match path.trim_end_matches('/') {
        "v2" => version2::document(registry.release(), served),
        "v3" => index(served.map(|resource| prefix(&resource)).collect()),
        path => {
            let wanted = path.strip_prefix("v3/")?;
            document(
                registry.release(),
                &served.filter(|resource| prefix(resource) == wanted).collect::<Vec<_>>(),
            )?
        }
    };
    Some(json::to_string(&document))
}

fn prefix(resource: &Resource) -> String {
    [if resource.group.is_empty() { "api/" } else { "apis/" }, &resource.api_version()].concat()
}

fn index(prefixes: Vec<String>) -> Value {
    let mut paths = object([]);
    for prefix in prefixes {
        paths.slot(&prefix).set("serverRelativeURL", ["/openapi/v3/", &prefix].concat());
    }
    object([("paths", paths)])
}

fn document(release: api::Release, resources: &[ResourceRef]) -> Option<Value> {
    let title = if resources.first()?.conventions.custom { "Kubernetes CRD Swagger" } else { "Kubernetes" };
    let (mut paths, mut schemas) = (object([]), Schemas::new(release));
    for resource in resources {
        let name = schemas.add_kind(resource);
        add_paths(&mut paths, resource, &name);
    }
    Some(object([
        ("openapi", "3.0.0".into()),
        ("info", object([("title", title.into()), ("version", "unversioned".into())])),
        ("paths", paths),
        ("components", object([("schemas", schemas.finish())])),
    ]))
}

fn add_paths(paths: &mut Value, resource: &Resource, schema: &str) {
    let collection = resource.path("{namespace}", "");
    let item = [&collection, "/{name}"].concat();
    let mut routes = vec![(resource.path("", ""), "list"), (collection, "list post deletecollection")];
    if resource.has_status {
        routes.push(([&item, "/status"].concat(), "get put patch"));
    }
    routes.push((item, "get put patch delete"));
    for (path, actions) in routes {
        let variables =
            ["name", "namespace"].into_iter().filter(|name| path.contains(&format!("{{{name}}}")));
        let route = paths.slot(&path);
        route.set("parameters", variables.map(|name| parameter(name, "path")).collect::<Value>());
        for action in actions.split(' ') {
            let method = if action == "list" { "get" } else { action.trim_end_matches("collection") };
            route.set(method, operation(resource, action, schema));
        }
    }
}

fn operation(resource: &Resource, action: &str, schema: &str) -> Value {
    let options = match action {
        "list" => "labelSelector fieldSelector limit continue resourceVersion watch",
        "post" | "put" => "dryRun fieldManager fieldValidation",
        "patch" => "dryRun fieldManager fieldValidation force",
        "delete" | "deletecollection" => "dryRun propagationPolicy",
        _ => "resourceVersion",
    };
    let mut response = object([("description", "OK".into())]);
    if !action.starts_with("delete") {
        let name = [schema, if action == "list" { "List" } else { "" }].concat();
        response.slot("content").slot("application/json").set("schema", schemas::reference(&name));
    }
    object([
        ("parameters", options.split(' ').map(|name| parameter(name, "query")).collect()),
        ("responses", object([("200", response)])),
        ("x-kubernetes-action", action.into()),
        ("x-kubernetes-group-version-kind", group_version_kind(resource, &resource.kind)),
    ])
}

fn parameter(name: &str, place: &str) -> Value {
    let kind = match name {
        "force" | "watch" => "boolean",
        "limit" => "integer",
        _ => "string",
    };
    let schema = object([("type", kind.into())]);
    object([
        ("name", name.into()),
        ("in", place.into()),
        ("required", (place == "path").into()),
        ("schema", schema),
    ])
}
