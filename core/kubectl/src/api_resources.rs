//! `kubectl api-resources` and `kubectl api-versions`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Kubectl;
use super::discovery::Resource;
use super::error::Result;
use super::printers::{self, Printer};
use super::verb::{Run, Verb};
use super::words::{set_list, sorted};
use cluster::kinds::fields::push;
use std::collections::BTreeMap;
use text::columns::Columns;
use text::json::{ValueExt, object};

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

fn api_versions(k: &Kubectl) -> Result<()> {
    k.refuse_arguments("unexpected arguments")?;
    let versions = k.fresh_discovery()?.resources.iter().map(|resource| resource.api_version()).collect();
    k.out(&(sorted(versions).join("\n") + "\n"));
    Ok(())
}

fn api_resources(k: &Kubectl) -> Result<()> {
    k.refuse_arguments("unexpected arguments")?;
    let discovery = if k.flags.is("cached") { k.discovery() } else { k.fresh_discovery() }?;
    let mut seen = BTreeSet::new();
    let mut wanted = BTreeMap::default();
    // The first version of each resource is its preferred one.
    for resource in discovery.resources.iter().filter(|resource| seen.insert(resource.qualified_name())) {
        let key = match k.flags.string("sort-by") {
            "" => &resource.group,
            "name" => &resource.plural,
            "kind" => &resource.kind,
            _ => bail!("--sort-by accepts only name or kind"),
        };
        if is_wanted(k, resource) {
            wanted.insert(format!("{key} {} {}", resource.plural, resource.group), &**resource);
        }
    }
    match k.flags.string("output") {
        "" | "wide" => {
            let mut text = String::new();
            if !k.flags.is("no-headers") {
                text += &row(
                    k,
                    ["NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND", "VERBS", "CATEGORIES"],
                );
            }
            wanted.values().for_each(|resource| text += &describe(k, resource));
            k.out(&Columns::table().align(&text));
        }
        "name" => wanted.values().for_each(|resource| k.out(&(resource.qualified_name() + "\n"))),
        "json" | "yaml" => {
            let mut list = object([
                ("apiVersion", "v1".into()),
                ("kind", "APIResourceList".into()),
                ("groupVersion", "".into()),
                ("resources", Value::Null),
            ]);
            wanted.values().for_each(|resource| push(&mut list, "resources", to_json(resource)));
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

fn describe(k: &Kubectl, resource: &Resource) -> String {
    let Resource { plural, short_names, namespaced, kind, verbs, categories, .. } = resource;
    let (version, namespaced) = (resource.api_version(), if *namespaced { "true" } else { "false" });
    row(
        k,
        [plural, &short_names.join(","), &version, namespaced, kind, &verbs.join(","), &categories.join(",")],
    )
}

fn row(k: &Kubectl, cells: [&str; 7]) -> String {
    cells[..if k.flags.string("output") == "wide" { 7 } else { 5 }].join("\t") + "\n"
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
    set_list(&mut json, "verbs", &resource.verbs);
    set_list(&mut json, "shortNames", &resource.short_names);
    set_list(&mut json, "categories", &resource.categories);
    json
}
