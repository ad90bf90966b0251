//! Finds the objects that a binding hands to its policy as `params`.
//!
//! Mirrors `apiserver/pkg/admission/plugin/policy/generic`: `CollectParams`.

use std::sync::Arc;

use serde_json::Value;

use crate::admission::Attributes;
use crate::admission::matching::Objects;
use crate::kinds::ResourceRef;
use api::selector::LabelSelector;
use api::{Meta, split_api_version};
use text::json::ValueExt;

/// The resource of a policy's `paramKind`, if it has one.
pub fn kind(spec: &Value, objects: &dyn Objects) -> Result<Option<ResourceRef>, String> {
    let Some(param_kind) = spec.get("paramKind") else { return Ok(None) };
    let (api_version, kind) = (param_kind["apiVersion"].text(), param_kind["kind"].text());
    let (group, version) = split_api_version(api_version);
    let missing =
        || format!("failed to find resource referenced by paramKind: '{group}/{version}, Kind={kind}'");
    objects.registry().find_kind(api_version, kind).map(Some).ok_or_else(missing)
}

/// One entry for each evaluation of the policy. Without a kind or a reference there is one, with no params.
pub fn collect(
    kind: Option<&ResourceRef>,
    reference: &Value,
    request: &Attributes,
    objects: &dyn Objects,
) -> Result<Vec<Option<Arc<Value>>>, String> {
    let Some(kind) = kind.filter(|_| !reference.is_null()) else { return Ok(vec![None]) };
    let namespace = match (kind.is_namespaced(), reference["namespace"].as_str()) {
        (false, Some(_)) => {
            return Err("paramRef.namespace must not be provided for a cluster-scoped `paramKind`".into());
        }
        (false, None) => "",
        (true, None) if request.namespace.is_empty() => {
            return Err(
                "cannot use namespaced paramRef in policy binding that matches cluster-scoped resources"
                    .into(),
            );
        }
        (true, namespace) => namespace.unwrap_or(request.namespace),
    };
    let (store, selector) = (objects.store(), LabelSelector::from_json(&reference["selector"]));
    let found: Vec<_> = match reference["name"].as_str() {
        Some(name) => store.find(&kind.group, &kind.plural, namespace, name).into_iter().collect(),
        None => store
            .list(&kind.group, &kind.plural, namespace)
            .filter(|object| selector.matches(object.labels()))
            .collect(),
    };
    if found.is_empty() && reference["parameterNotFoundAction"] == "Deny" {
        return Err("no params found for policy binding with `Deny` parameterNotFoundAction".into());
    }
    found
        .into_iter()
        .map(|stored| objects.served(kind, stored).map(Some).map_err(|status| status.message))
        .collect()
}
