//! Which requests a policy, a binding or a webhook is about, and the request as it then sees it.
//!
//! Mirrors `Matcher.Matches` of `apiserver/pkg/admission/plugin/policy/matching`, and `ShouldCallHook` of
//! `apiserver/pkg/admission/plugin/webhook/generic`.

use std::borrow::Cow;
use std::sync::Arc;

use api::trace::Mismatch;
use serde_json::Value;

use super::{Attributes, Operation};
use crate::kinds::policy::spec::{MatchPolicy, MatchResources, Rule, RuleScope};
use crate::kinds::{Registry, Resource, ResourceRef};
use crate::outbound::Line;
use crate::server::Settings;
use crate::store::Store;
use api::{Meta, Status};
use text::json::{self, ValueExt};

/// What admission needs of the server.
pub trait Objects {
    fn store(&self) -> &Store;
    fn registry(&self) -> &Registry;
    fn settings(&self) -> &Settings;
    fn line(&self) -> &Line;
    /// A stored object as `resource` serves it.
    fn served(&self, resource: &ResourceRef, stored: &Arc<Value>) -> Result<Arc<Value>, Status>;
    fn converted(&self, object: &Value, from: &Resource, to: &Resource) -> Result<Value, Status>;
}

/// The version of the resource that `criteria` ask for, or why they don't match.
pub fn matches<'a>(
    criteria: &MatchResources,
    request: &Attributes<'a>,
    objects: &'a dyn Objects,
) -> Result<&'a Resource, Mismatch> {
    let covered_version = |rules: &[Rule]| {
        if rules.iter().any(|rule| covers(rule, request, request.resource)) {
            return Some(request.resource);
        }
        if criteria.match_policy == MatchPolicy::Exact {
            return None;
        }
        let versions = objects.registry().versions(&request.resource.group_resource());
        rules.iter().find_map(|rule| versions.iter().find(|version| covers(rule, request, version)))
    };
    let resource = match &criteria.resource_rules {
        None => request.resource,
        Some(rules) => covered_version(rules).ok_or(Mismatch::NoRule)?,
    };
    if covered_version(&criteria.exclude_resource_rules).is_some() {
        return Err(Mismatch::Excluded);
    }
    if let Some(namespace) = namespace_to_select(request, objects.store())
        && !criteria.namespace_selector.matches(namespace.labels())
    {
        return Err(Mismatch::NamespaceSelector);
    }
    if !request
        .object
        .into_iter()
        .chain(request.old)
        .any(|object| criteria.object_selector.matches(object.labels()))
    {
        return Err(Mismatch::ObjectSelector);
    }
    Ok(resource)
}

fn covers(rule: &Rule, request: &Attributes, resource: &Resource) -> bool {
    let allows = |entry: &str, actual: &str| entry == "*" || entry == actual;
    let lists = |entries: &[String], actual: &str| entries.iter().any(|entry| allows(entry, actual));
    let is_resource = |entry: &String| {
        let (plural, subresource) = entry.split_once('/').unwrap_or((entry, ""));
        allows(plural, &resource.plural) && allows(subresource, request.subresource)
    };
    let is_in_scope = match rule.scope {
        RuleScope::All => true,
        RuleScope::Cluster => !resource.is_namespaced(),
        RuleScope::Namespaced => resource.is_namespaced(),
    };
    is_in_scope
        && lists(&rule.operations, request.operation.as_str())
        && lists(&rule.api_groups, &resource.group)
        && lists(&rule.api_versions, &resource.version)
        && rule.resources.iter().any(is_resource)
        && (rule.resource_names.is_empty() || rule.resource_names.iter().any(|name| name == request.name))
}

/// A namespace that is being written is selected by its new labels.
fn namespace_to_select<'a>(request: &Attributes<'a>, store: &'a Store) -> Option<&'a Value> {
    if request.resource.is("", "namespaces")
        && request.subresource.is_empty()
        && request.operation != Operation::Delete
    {
        return request.object;
    }
    store.find("", "namespaces", "", request.namespace).map(|namespace| &**namespace)
}

/// A request in the version that was matched.
pub struct Versioned<'a> {
    pub attributes: &'a Attributes<'a>,
    pub object: Option<Cow<'a, Value>>,
    pub old: Option<Cow<'a, Value>>,
    /// The `AdmissionRequest`, with null for its objects and without a `uid`.
    pub request: Value,
}

impl<'a> Versioned<'a> {
    pub fn new(
        attributes: &'a Attributes<'a>,
        matched: &Resource,
        objects: &dyn Objects,
    ) -> Result<Self, Status> {
        let is_as_sent = matched.version == attributes.resource.version || attributes.subresource == "scale";
        let convert = |object: Option<&'a Value>| match object {
            Some(object) if !is_as_sent => {
                objects.converted(object, attributes.resource, matched).map(|new| Some(Cow::Owned(new)))
            }
            object => Ok(object.map(Cow::Borrowed)),
        };
        Ok(Self {
            attributes,
            object: convert(attributes.object)?,
            old: convert(attributes.old)?,
            request: request(attributes, matched),
        })
    }
}

fn request(attributes: &Attributes, matched: &Resource) -> Value {
    let named = |group: &str, version: &str, field: &str, name: &str| {
        json::object([("group", group.into()), ("version", version.into()), (field, name.into())])
    };
    let resource = |of: &Resource| named(&of.group, &of.version, "resource", &of.plural);
    let kind = |of: &Resource| match attributes.subresource {
        "scale" => named("autoscaling", "v1", "kind", "Scale"),
        _ => named(&of.group, &of.version, "kind", &of.kind),
    };
    let mut request = json::object([
        ("uid", "".into()),
        ("kind", kind(matched)),
        ("resource", resource(matched)),
        ("requestKind", kind(attributes.resource)),
        ("requestResource", resource(attributes.resource)),
        ("operation", attributes.operation.as_str().into()),
        ("userInfo", attributes.user.to_json()),
        ("object", Value::Null),
        ("oldObject", Value::Null),
        ("dryRun", attributes.dry_run.into()),
        ("options", attributes.options.clone()),
    ]);
    let Attributes { subresource, name, namespace, .. } = *attributes;
    for (field, text) in [
        ("subResource", subresource),
        ("requestSubResource", subresource),
        ("name", name),
        ("namespace", namespace),
    ] {
        if !text.is_empty() {
            request.set(field, text);
        }
    }
    request
}
