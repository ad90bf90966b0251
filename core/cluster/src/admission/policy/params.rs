//! Finds the objects that a binding hands to its policy as `params`.
//!
//! Mirrors `apiserver/pkg/admission/plugin/policy/generic`: `CollectParams`.

use std::sync::Arc;

use serde_json::Value;

use crate::admission::Attributes;
use crate::admission::matching::Objects;
use crate::kinds::ResourceRef;
use crate::kinds::policy::spec::{ParamKind, ParamRef, ParameterNotFoundAction, PolicySpec};
use api::{Meta, split_api_version};

/// The resource of a policy's `paramKind`, if it has one.
pub fn kind(spec: &PolicySpec, objects: &dyn Objects) -> Result<Option<ResourceRef>, String> {
    let Some(ParamKind { api_version, kind }) = &spec.param_kind else { return Ok(None) };
    let (group, version) = split_api_version(api_version);
    let missing =
        || format!("failed to find resource referenced by paramKind: '{group}/{version}, Kind={kind}'");
    objects.registry().find_kind(api_version, kind).map(Some).ok_or_else(missing)
}

/// One entry for each evaluation of the policy. Without a kind or a reference there is one, with no params.
pub fn collect(
    kind: Option<&ResourceRef>,
    reference: Option<&ParamRef>,
    request: &Attributes,
    objects: &dyn Objects,
) -> Result<Vec<Option<Arc<Value>>>, String> {
    let (Some(kind), Some(reference)) = (kind, reference) else { return Ok(vec![None]) };
    let namespace = match (kind.is_namespaced(), reference.namespace.as_deref()) {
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
    let store = objects.store();
    let found: Vec<_> = match &reference.name {
        Some(name) => store.find(&kind.group, &kind.plural, namespace, name).into_iter().collect(),
        None => store
            .list(&kind.group, &kind.plural, namespace)
            .filter(|object| reference.selector.matches(object.labels()))
            .collect(),
    };
    if found.is_empty() && reference.parameter_not_found_action == ParameterNotFoundAction::Deny {
        return Err("no params found for policy binding with `Deny` parameterNotFoundAction".into());
    }
    found
        .into_iter()
        .map(|stored| objects.served(kind, stored).map(Some).map_err(|status| status.message))
        .collect()
}
