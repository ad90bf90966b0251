//! What the server offers, and which resource a name on the command line or a kind in a file means.
//!
//! Mirrors `k8s.io/client-go/restmapper`, `NewShortcutExpander`.

use std::rc::Rc;

use serde_json::Value;

use crate::Kubectl;
use crate::error::{Error, Result};
use crate::verbose::Severity;
use api::{Release, Request, media, qualified};
use cluster::kinds::builtin;
use schema::typed::Type;
use text::go;
use text::json::ValueExt;

/// How often most verbs ask a server that refuses discovery.
const ATTEMPTS: usize = 5;

/// Every resource in every version, in the server's order: of two that match a name, the first wins.
pub struct Discovery {
    pub resources: Vec<Rc<Resource>>,
}

#[derive(Clone, Default)]
pub struct Resource {
    pub group: String,
    pub version: String,
    pub kind: String,
    pub plural: String,
    pub singular: String,
    pub namespaced: bool,
    pub verbs: Vec<String>,
    pub short_names: Vec<String>,
    pub categories: Vec<String>,
    /// That of kubectl, which knows the built-in types of its own release.
    pub release: Release,
}

impl Resource {
    /// The resource of an object, as far as can be told without discovery.
    pub fn guess(object: &Value, namespaced: bool, release: Release) -> Rc<Resource> {
        let ((group, version), kind) =
            (api::split_api_version(object["apiVersion"].text()), object["kind"].text());
        Rc::new(Resource {
            group: group.into(),
            version: version.into(),
            kind: kind.into(),
            plural: kind.to_lowercase() + "s",
            namespaced,
            release,
            ..Resource::default()
        })
    }

    /// The items of one of its lists. Those of a built-in kind don't say what they are, until now.
    pub fn take_items(&self, list: &mut Value) -> Vec<Value> {
        let Some(Value::Array(mut items)) = list.remove("items") else { return Vec::new() };
        for item in &mut items {
            item.set("apiVersion", self.api_version());
            item.set("kind", self.kind.as_str());
        }
        items
    }

    /// `apps/v1`, or `v1`
    pub fn api_version(&self) -> String {
        api::api_version(&self.group, &self.version)
    }

    /// `deployments.apps`, or `pods`
    pub fn qualified_name(&self) -> String {
        qualified(&self.plural, &self.group)
    }

    /// `deployment.apps`, or `pod`
    pub fn qualified_kind(&self) -> String {
        qualified(&self.kind.to_lowercase(), &self.group)
    }

    /// `apps/v1, Resource=deployments`
    pub fn gvr(&self) -> String {
        format!("{}/{}, Resource={}", self.group, self.version, self.plural)
    }

    /// `apps/v1, Kind=Deployment`
    pub fn gvk(&self) -> String {
        format!("{}/{}, Kind={}", self.group, self.version, self.kind)
    }

    /// The Go type of a built-in kind, which says how its lists merge.
    pub fn model(&self) -> Option<&'static Type> {
        builtin::model(&self.api_version(), &self.kind, self.release)
    }

    /// Makes an object from a file what it is once kubectl has read it into its Go type.
    pub fn add_zero_values(&self, object: &mut Value) {
        if let Some(model) = self.model() {
            add_zero_values(model, object);
        }
    }

    /// For a verb that decodes into Go's types. `suffix` is `List` if it asks for a list.
    pub fn require_built_in(&self, suffix: &str) -> Result<()> {
        if self.model().is_none() {
            let kind = &self.kind;
            let version = self.api_version();
            bail!(
                r#"no kind "{kind}{suffix}" is registered for version "{version}" in scheme "pkg/scheme/scheme.go:28""#
            );
        }
        Ok(())
    }

    pub fn is(&self, other: &Resource) -> bool {
        self.kind == other.kind && self.version == other.version && self.group == other.group
    }

    fn is_named(&self, name: &str) -> bool {
        self.plural == name || self.singular == name
    }

    fn is_of_kind(&self, kind: &str) -> bool {
        self.kind == kind || (self.kind.eq_ignore_ascii_case(kind) && !kind.contains(char::is_uppercase))
    }
}

impl Kubectl<'_> {
    /// From the cache if there is one, however old.
    pub fn discovery(&self) -> Result<Rc<Discovery>> {
        let cached = self.host.home().borrow().discovery.clone();
        cached.map_or_else(|| self.fresh_discovery(), Ok)
    }

    /// Asks the server, at most once a command, and fills the cache.
    pub fn fresh_discovery(&self) -> Result<Rc<Discovery>> {
        self.discover(ATTEMPTS)
    }

    /// The same, for a verb that gives up after another number of `attempts`.
    pub fn discover(&self, attempts: usize) -> Result<Rc<Discovery>> {
        if let Some(discovery) = self.discovered.get() {
            return Ok(discovery.clone());
        }
        let mut resources = Vec::new();
        for path in ["/api", "/apis"] {
            let groups =
                self.send(Request::new("GET", path).with_header("Accept", media::AGGREGATED_DISCOVERY));
            read_groups(
                &groups.map_err(|error| self.discovery_failed(error, attempts))?,
                self.release(),
                &mut resources,
            );
        }
        let discovery = self.discovered.get_or_init(|| Rc::new(Discovery { resources }));
        self.host.home().borrow_mut().discovery = Some(discovery.clone());
        Ok(discovery.clone())
    }

    /// kubectl does not read the body of a refusal here, and logs each of its attempts.
    fn discovery_failed(&self, error: Error, attempts: usize) -> Error {
        let message = match error.reason() {
            "Unauthorized" => "the server has asked for the client to provide credentials",
            "Forbidden" => "unknown",
            _ => return error,
        };
        let (place, line) = if self.release().logs_discovery_errors_with_context() {
            ("memcache.go:381", format!(r#""Couldn't get current server API group list" err="{message}""#))
        } else {
            let line =
                format!(r#""Unhandled Error" err="couldn't get current server API group list: {message}""#);
            ("memcache.go:265", line)
        };
        for _ in 0..attempts {
            self.log(Severity::Error, place, &line);
        }
        error.reworded(message.into())
    }

    /// The resource for an argument such as `ct`, `crontabs.stable` or `CronTab.v1.stable.example.com`.
    pub fn resource_for(&self, argument: &str) -> Result<Rc<Resource>> {
        let (name, group) = argument.split_once('.').unwrap_or((argument, ""));
        let readings = [group.split_once('.').unwrap_or(("", group)), ("", group)];
        let found = self.look_up(&|discovery| {
            let by_name =
                readings.iter().find_map(|(version, group)| discovery.by_name(self, name, group, version));
            by_name.or_else(|| {
                readings.iter().find_map(|(version, group)| discovery.by_kind(name, group, version))
            })
        })?;
        let shown_group = if self.release().names_groups_of_unknown_types() { group } else { "" };
        found.ok_or_else(|| no_such_type(name, shown_group).into())
    }

    /// The resource of a plural, singular or short name, in a group whose name starts with `group`.
    pub fn resource_named(&self, name: &str, group: &str) -> Result<Option<Rc<Resource>>> {
        self.look_up(&|discovery| discovery.by_name(self, name, group, ""))
    }

    pub fn resource_of_kind(&self, api_version: &str, kind: &str) -> Result<Option<Rc<Resource>>> {
        let (group, version) = api::split_api_version(api_version);
        self.look_up(&|discovery| discovery.by_kind(kind, group, version))
    }

    /// A miss in the cache is tried again with the server's answer.
    fn look_up(&self, find: &dyn Fn(&Discovery) -> Option<Rc<Resource>>) -> Result<Option<Rc<Resource>>> {
        match find(&*self.discovery()?) {
            None => Ok(find(&*self.fresh_discovery()?)),
            found => Ok(found),
        }
    }
}

impl Discovery {
    /// The qualified names of the resources in a category, such as `all`.
    pub fn category(&self, name: &str) -> Vec<String> {
        let mut members = Vec::new();
        for resource in &self.resources {
            if resource.categories.iter().any(|category| category == name) {
                members.push(resource.qualified_name());
            }
        }
        members
    }

    fn by_name(&self, k: &Kubectl, name: &str, group: &str, version: &str) -> Option<Rc<Resource>> {
        let (name, group) = match self.by_short_name(k, name, group) {
            Some(resource) => (resource.plural.clone(), resource.group.as_str()),
            None => (name.to_lowercase(), group),
        };
        let is_in = |resource: &Resource| match version {
            "" => resource.group.starts_with(group),
            _ => resource.version == version && (group.is_empty() || resource.group == group),
        };
        self.resources.iter().find(|resource| resource.is_named(&name) && is_in(resource)).cloned()
    }

    /// A full name hides a short one.
    fn by_short_name(&self, k: &Kubectl, name: &str, group: &str) -> Option<&Rc<Resource>> {
        let is_in = |resource: &Resource| group.is_empty() || resource.group == group;
        if self.resources.iter().any(|resource| is_in(resource) && resource.is_named(name)) {
            return None;
        }
        let mut first = None;
        let mut in_longer_group = None;
        let mut warnings = Vec::new();
        for resource in &self.resources {
            match first {
                _ if !resource.short_names.iter().any(|short| short == name) => {}
                None if is_in(resource) => first = Some(resource),
                None if resource.group.starts_with(group) => {
                    in_longer_group = in_longer_group.or(Some(resource))
                }
                Some(first) if is_in(resource) && resource.qualified_name() != first.qualified_name() => {
                    let other = resource.qualified_name();
                    let warning =
                        format!("short name \"{name}\" could also match lower priority resource {other}");
                    if !warnings.contains(&warning) {
                        k.err(&format!("Warning: {warning}\n"));
                        warnings.push(warning);
                    }
                }
                _ => {}
            }
        }
        first.or(in_longer_group)
    }

    fn by_kind(&self, kind: &str, group: &str, version: &str) -> Option<Rc<Resource>> {
        let is_in = |resource: &Resource| {
            resource.group == group && (version.is_empty() || resource.version == version)
        };
        self.resources.iter().find(|resource| is_in(resource) && resource.is_of_kind(kind)).cloned()
    }
}

/// Adds the fields that Go always writes, such as `resources: {}`, and none of the server's defaults.
fn add_zero_values(model: &Type, value: &mut Value) {
    match (model.underlying(), value) {
        (Type::List(item), Value::Array(items)) => {
            for value in items {
                add_zero_values(item, value);
            }
        }
        (model @ Type::Struct(_), Value::Object(fields)) => {
            for (name, zero) in model.zero().entries() {
                fields.entry(name).or_insert_with(|| zero.clone());
            }
            for (name, value) in fields {
                if let Some(field) = model.field(name) {
                    add_zero_values(&field.of, value);
                }
            }
        }
        _ => {}
    }
}

pub fn no_such_type(name: &str, group: &str) -> String {
    let place = if group.is_empty() { String::new() } else { format!(" in group {}", go::quote(group)) };
    format!("the server doesn't have a resource type {}{place}", go::quote(name))
}

pub fn no_such_kind(api_version: &str, kind: &str) -> String {
    format!("no matches for kind {} in version {}", go::quote(kind), go::quote(api_version))
}

fn read_groups(list: &Value, release: Release, into: &mut Vec<Rc<Resource>>) {
    let strings = |value: &Value| value.texts().map(String::from).collect();
    for group in list["items"].items() {
        for version in group["versions"].items() {
            for resource in version["resources"].items() {
                into.push(Rc::new(Resource {
                    group: group["metadata"]["name"].text().into(),
                    version: version["version"].text().into(),
                    kind: resource["responseKind"]["kind"].text().into(),
                    plural: resource["resource"].text().into(),
                    singular: resource["singularResource"].text().into(),
                    namespaced: resource["scope"] == "Namespaced",
                    verbs: strings(&resource["verbs"]),
                    short_names: strings(&resource["shortNames"]),
                    categories: strings(&resource["categories"]),
                    release,
                }));
            }
        }
    }
}
