//! Which requests a policy, a binding or a webhook is about, and the request as it then sees it.
//!
//! Mirrors `Matcher.Matches` of `apiserver/pkg/admission/plugin/policy/matching`, and `ShouldCallHook` of
//! `apiserver/pkg/admission/plugin/webhook/generic`.

use std::borrow::Cow;
use std::sync::Arc;

use api::trace::Mismatch;
use serde_json::Value;

use super::{Attributes, Operation};
use crate::kinds::{Registry, Resource, ResourceRef};
use crate::store::Store;
use api::selector::LabelSelector;
use api::{Meta, Status};
use text::json::{self, ValueExt};

/// What admission needs of the server.
pub trait Objects {
    fn store(&self) -> &Store;
    fn registry(&self) -> &Registry;
    /// A stored object as `resource` serves it.
    fn served(&self, resource: &ResourceRef, stored: &Arc<Value>) -> Result<Arc<Value>, Status>;
    fn converted(&self, object: &Value, from: &Resource, to: &Resource) -> Result<Value, Status>;
}

/// The version of the resource that `criteria` ask for, or why they don't match. They are a
/// `MatchResources`, or a webhook.
pub fn matches<'a>(
    criteria: &Value,
    request: &Attributes<'a>,
    objects: &'a dyn Objects,
) -> Result<&'a Resource, Mismatch> {
    let find = |rules: &Value| {
        let is_equivalent = criteria["matchPolicy"] == "Equivalent";
        let versions =
            if is_equivalent { objects.registry().versions(&request.resource.group_resource()) } else { &[] };
        let covered =
            |resource: &'a Resource, rule: &Value| covers(rule, request, resource).then_some(resource);
        let exact = rules.items().iter().find_map(|rule| covered(request.resource, rule));
        exact.or_else(|| {
            rules.items().iter().find_map(|rule| versions.iter().find_map(|version| covered(version, rule)))
        })
    };
    let resource = match criteria.get("resourceRules").or(criteria.get("rules")) {
        // Unlike a webhook, which has a name, a binding without rules is about everything.
        None if criteria.get("name").is_none() => Some(request.resource),
        rules => rules.and_then(find),
    };
    let resource = resource.ok_or(Mismatch::NoRule)?;
    if find(&criteria["excludeResourceRules"]).is_some() {
        return Err(Mismatch::Excluded);
    }
    let selects =
        |field: &str, object: &Value| LabelSelector::from_json(&criteria[field]).matches(object.labels());
    if namespace_to_select(request, objects.store())
        .is_some_and(|namespace| !selects("namespaceSelector", namespace))
    {
        return Err(Mismatch::NamespaceSelector);
    }
    if !request.object.into_iter().chain(request.old).any(|object| selects("objectSelector", object)) {
        return Err(Mismatch::ObjectSelector);
    }
    Ok(resource)
}

fn covers(rule: &Value, request: &Attributes, resource: &Resource) -> bool {
    let allows = |entry: &str, actual: &str| entry == "*" || entry == actual;
    let lists = |field: &str, actual: &str| rule[field].texts().any(|entry| allows(entry, actual));
    let is_resource = |entry: &str| {
        let (plural, subresource) = entry.split_once('/').unwrap_or((entry, ""));
        allows(plural, &resource.plural) && allows(subresource, request.subresource)
    };
    allows(
        rule["scope"].as_str().unwrap_or("*"),
        if resource.is_namespaced() { "Namespaced" } else { "Cluster" },
    ) && lists("operations", request.operation.as_str())
        && lists("apiGroups", &resource.group)
        && lists("apiVersions", &resource.version)
        && rule["resources"].texts().any(is_resource)
        && rule.get("resourceNames").is_none_or(|names| names.texts().any(|name| name == request.name))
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
