//! `kubectl api-resources` and `kubectl api-versions`.
//!
//! Mirrors `k8s.io/kubectl/pkg/cmd/apiresources`, `APIResourceOptions.RunAPIResources`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Kubectl;
use crate::discovery::Resource;
use crate::error::Result;
use crate::flags::{self, Flag};
use crate::printers::{self, Printer};
use crate::verb::{Run, Verb};
use crate::words::{set_list, sorted};
use cluster::kinds::fields::push;
use std::collections::BTreeMap;
use text::columns::Columns;
use text::json::{ValueExt, object};

const API_GROUP: &Flag = &Flag::string("api-group", "Only this API group");
const NAMESPACED: &Flag =
    &Flag::bool("namespaced", "Only types that have, or with =false lack, a namespace").default("true");
const VERBS: &Flag = &Flag::list("verbs", "Only types that allow all these verbs");
const CATEGORIES: &Flag = &Flag::list("categories", "Only types in all these categories");
const CACHED: &Flag = &Flag::bool("cached", "Use the discovery cache if there is one");

pub const API_RESOURCES: Verb = Verb {
    name: "api-resources",
    summary: "List the types of object that the server offers",
    usage: "[flags]",
    flags: &[
        API_GROUP,
        NAMESPACED,
        VERBS,
        CATEGORIES,
        &flags::SORT_BY.help("Sort by name or kind"),
        &flags::OUTPUT.help("Print as wide, name, json or yaml"),
        flags::NO_HEADERS,
        CACHED,
    ],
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
    let discovery = if k.flags.is(CACHED) { k.discovery() } else { k.fresh_discovery() }?;
    let mut seen = BTreeSet::new();
    let mut wanted = BTreeMap::default();
    // The first version of each resource is its preferred one.
    for resource in discovery.resources.iter().filter(|resource| seen.insert(resource.qualified_name())) {
        let key = match k.flags.string(flags::SORT_BY) {
            "" => &resource.group,
            "name" => &resource.plural,
            "kind" => &resource.kind,
            _ => bail!("--sort-by accepts only name or kind"),
        };
        if is_wanted(k, resource) {
            wanted.insert(format!("{key} {} {}", resource.plural, resource.group), &**resource);
        }
    }
    match k.flags.string(flags::OUTPUT) {
        "" | "wide" => {
            let mut text = String::new();
            if !k.flags.is(flags::NO_HEADERS) {
                text += &row(
                    k,
                    ["NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND", "VERBS", "CATEGORIES"],
                );
            }
            for resource in wanted.values() {
                text += &describe(k, resource);
            }
            k.out(&Columns::table().align(&text));
        }
        "name" => {
            for resource in wanted.values() {
                k.out(&(resource.qualified_name() + "\n"));
            }
        }
        format if matches!(format, "json" | "yaml") || format == "kyaml" && k.release().prints_kyaml() => {
            let mut list = object([
                ("apiVersion", "v1".into()),
                ("kind", "APIResourceList".into()),
                ("groupVersion", "".into()),
                ("resources", Value::Null),
            ]);
            for resource in wanted.values() {
                push(&mut list, "resources", to_json(resource));
            }
            Printer::new(k)?.in_order(FIELD_ORDER).print(k, &list, "")?;
        }
        _ => return Err(printers::no_such_format(k, &["name", "wide"])),
    }
    Ok(())
}

fn is_wanted(k: &Kubectl, resource: &Resource) -> bool {
    let has_all = |own: &[String], flag: &Flag| k.flags.list(flag).iter().all(|wanted| own.contains(wanted));
    (!k.flags.given(API_GROUP) || k.flags.string(API_GROUP) == resource.group)
        && (!k.flags.given(NAMESPACED) || k.flags.is(NAMESPACED) == resource.namespaced)
        && has_all(&resource.verbs, VERBS)
        && has_all(&resource.categories, CATEGORIES)
}

fn describe(k: &Kubectl, resource: &Resource) -> String {
    let Resource { plural, short_names, namespaced, kind, verbs, categories, .. } = resource;
    let version = resource.api_version();
    let namespaced = if *namespaced { "true" } else { "false" };
    row(
        k,
        [plural, &short_names.join(","), &version, namespaced, kind, &verbs.join(","), &categories.join(",")],
    )
}

fn row(k: &Kubectl, cells: [&str; 7]) -> String {
    cells[..if k.flags.string(flags::OUTPUT) == "wide" { 7 } else { 5 }].join("\t") + "\n"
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
