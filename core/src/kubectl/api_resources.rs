//! `kubectl api-resources` and `kubectl api-versions`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Kubectl;
use super::discovery::Resource;
use super::error::Result;
use super::printers::{self, Printer};
use super::verb::{Run, Verb};
use crate::sorted::SortedMap;
use crate::text::columns::Columns;
use crate::text::json::{ValueExt, object};

pub const API_RESOURCES: Verb = Verb {
    name: "api-resources",
    summary: "List the types of object that the server offers",
    usage: "[flags]",
    flags: &["\
api-group string Only this API group
namespaced bool=true Only types that have, or with =false lack, a namespace
verbs list Only types that allow all these verbs
categories list Only types in all these categories
sort-by string Sort by name or kind
output,o string Print as wide, name, json or yaml
no-headers bool Leave out the line of headers
cached bool Use the discovery cache if there is one"],
    run: Run::Now(api_resources),
    ..Verb::LEAF
};

pub const API_VERSIONS: Verb = Verb {
    name: "api-versions",
    summary: "List the API groups and versions that the server offers",
    run: Run::Now(api_versions),
    ..Verb::LEAF
};

const FIELD_ORDER: &[&str] = &[
    "name",
    "singularName",
    "namespaced",
    "group",
    "version",
    "kind",
    "apiVersion",
    "groupVersion",
    "resources",
    "verbs",
    "shortNames",
    "categories",
];

fn refuse_arguments(k: &Kubectl) -> Result<()> {
    match k.flags.args.join(" ").as_str() {
        "" => Ok(()),
        args => Err(k.usage_error(&format!("unexpected arguments: [{args}]"))),
    }
}

fn api_versions(k: &Kubectl) -> Result<()> {
    refuse_arguments(k)?;
    let mut versions: Vec<String> =
        k.fresh_discovery()?.resources.iter().map(|resource| resource.api_version()).collect();
    versions.sort_unstable();
    versions.dedup();
    versions.iter().for_each(|version| k.out(&format!("{version}\n")));
    Ok(())
}

fn api_resources(k: &Kubectl) -> Result<()> {
    refuse_arguments(k)?;
    let discovery = if k.flags.is("cached") { k.discovery() } else { k.fresh_discovery() }?;
    let mut seen = BTreeSet::new();
    let mut sorted = SortedMap::default();
    // The first version of each resource is its preferred one.
    for resource in discovery.resources.iter().filter(|resource| seen.insert(resource.qualified_name())) {
        let key = match k.flags.string("sort-by") {
            "" => &resource.group,
            "name" => &resource.plural,
            "kind" => &resource.kind,
            _ => return Err("--sort-by accepts only name or kind".into()),
        };
        if is_wanted(k, resource) {
            sorted.insert(format!("{key} {} {}", resource.plural, resource.group), &**resource);
        }
    }
    let resources = sorted.values().copied();
    match k.flags.string("output") {
        "" => table(k, resources.map(cells).collect(), 5),
        "wide" => table(k, resources.map(cells).collect(), 7),
        "name" => resources.for_each(|resource| k.out(&(resource.qualified_name() + "\n"))),
        "json" | "yaml" => {
            let head = [
                ("apiVersion", "v1".into()),
                ("kind", "APIResourceList".into()),
                ("groupVersion", "".into()),
            ];
            let mut list = object(head);
            list.set("resources", (resources.len() > 0).then(|| resources.map(to_json).collect::<Value>()));
            Printer::new(k)?.in_order(FIELD_ORDER).print(k, &list, "")?;
        }
        other => return Err(printers::no_such_format(other, "json,name,wide,yaml").into()),
    }
    Ok(())
}

fn is_wanted(k: &Kubectl, resource: &Resource) -> bool {
    let has_all = |own: &[String], flag: &str| k.flags.list(flag).iter().all(|wanted| own.contains(wanted));
    (!k.flags.given("api-group") || k.flags.string("api-group") == resource.group)
        && (!k.flags.given("namespaced") || k.flags.is("namespaced") == resource.namespaced)
        && has_all(&resource.verbs, "verbs")
        && has_all(&resource.categories, "categories")
}

fn cells(resource: &Resource) -> [String; 7] {
    let Resource { plural, short_names, namespaced, kind, verbs, categories, .. } = resource;
    let api_version = resource.api_version();
    [
        plural.clone(),
        short_names.join(","),
        api_version,
        namespaced.to_string(),
        kind.clone(),
        verbs.join(","),
        categories.join(","),
    ]
}

fn table(k: &Kubectl, rows: Vec<[String; 7]>, columns: usize) {
    let headers =
        ["NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND", "VERBS", "CATEGORIES"].map(String::from);
    let rows = (!k.flags.is("no-headers")).then_some(headers).into_iter().chain(rows);
    k.out(&Columns::table().align(&rows.map(|cells| cells[..columns].join("\t") + "\n").collect::<String>()));
}

fn to_json(resource: &Resource) -> Value {
    let mut json = object([
        ("name", resource.plural.as_str().into()),
        ("singularName", resource.singular.as_str().into()),
        ("namespaced", resource.namespaced.into()),
        ("version", resource.version.as_str().into()),
        ("kind", resource.kind.as_str().into()),
    ]);
    if !resource.group.is_empty() {
        json.set("group", resource.group.as_str());
    }
    for (field, words) in [
        ("verbs", &resource.verbs),
        ("shortNames", &resource.short_names),
        ("categories", &resource.categories),
    ] {
        if !words.is_empty() {
            json.set(field, words.clone());
        }
    }
    json
}
