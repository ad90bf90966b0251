//! A policy can tell what its params hold, so whoever points one at params must be allowed to read them.
//!
//! Mirrors `authorize` in the `validatingadmissionpolicy` and `validatingadmissionpolicybinding` packages of
//! `kubernetes/pkg/registry/admissionregistration`.

use serde_json::Value;

use crate::admission::matching::Objects;
use crate::kinds::Resource;
use crate::kinds::policy::spec::{BindingSpec, ParamKind, PolicySpec};
use crate::kinds::policy::{GROUP, POLICIES_AND_BINDINGS};
use crate::rbac::{self, Action};
use api::{FieldError, Path, UserInfo, split_api_version};
use text::go;

/// Checks the write of a valid policy or binding. Other kinds pass.
pub fn check_author(
    resource: &Resource,
    object: &Value,
    old: Option<&Value>,
    user: &UserInfo,
    objects: &dyn Objects,
) -> Option<FieldError> {
    let (policy, _) = POLICIES_AND_BINDINGS
        .iter()
        .find(|(policy, binding)| resource.is(GROUP, policy.plural) || resource.is(GROUP, binding.plural))?;
    let author = Author { user, policies: policy.plural, objects };
    if resource.plural == policy.plural {
        let kind = PolicySpec::of(object).param_kind?;
        if old.is_some_and(|old| PolicySpec::of(old).param_kind.as_ref() == Some(&kind)) {
            return None;
        }
        Some(FieldError::forbidden(Path::new("spec.paramKind"), &author.policy_refusal(&kind)?))
    } else {
        Some(FieldError::forbidden(
            Path::new("spec.paramRef"),
            &author.binding_refusal(&BindingSpec::of(object))?,
        ))
    }
}

struct Author<'a> {
    user: &'a UserInfo,
    /// The resource in which a binding's policy is found.
    policies: &'static str,
    objects: &'a dyn Objects,
}

impl Author<'_> {
    fn policy_refusal(&self, kind: &ParamKind) -> Option<String> {
        let user = self.unless_allowed("get", Some(kind), "*", "*")?;
        let kind = format!("kind={}, apiVersion={}", kind.kind, kind.api_version);
        Some(format!(
            "{user} must have \"get\" permission on all objects of the referenced paramKind ({kind})"
        ))
    }

    fn binding_refusal(&self, BindingSpec { policy_name, param_ref, .. }: &BindingSpec) -> Option<String> {
        let reference = param_ref.as_ref()?;
        let policy = self.objects.store().find(GROUP, self.policies, "", policy_name);
        let kind = policy.and_then(|policy| PolicySpec::of(policy).param_kind);
        let verb = if reference.name.is_none() { "list" } else { "get" };
        let namespace = reference.namespace.as_deref().unwrap_or_default();
        let user = self.unless_allowed(
            verb,
            kind.as_ref(),
            namespace,
            reference.name.as_deref().unwrap_or_default(),
        )?;
        let lack = format!("{user} does not have \"{verb}\" permission");
        let unknown = match &kind {
            _ if policy.is_none() => format!("get policy {policy_name}"),
            Some(kind) if self.plural(kind).is_none() => {
                format!("resolve paramKind &{{{} {}}}", kind.api_version, kind.kind)
            }
            _ => return Some(format!("{lack} on the object referenced by paramRef")),
        };
        Some(format!(
            "unable to {unknown} to determine minimum required permissions and {lack} for all groups, versions and resources"
        ))
    }

    /// The user as a refusal names them. What is not known of the kind takes a permission for everything.
    fn unless_allowed(
        &self,
        verb: &str,
        kind: Option<&ParamKind>,
        namespace: &str,
        name: &str,
    ) -> Option<String> {
        let group = kind.map_or("*", |kind| split_api_version(&kind.api_version).0);
        let plural = kind.and_then(|kind| self.plural(kind));
        let resource = plural.as_deref().unwrap_or("*");
        let action = Action { verb, group, resource, namespace, name, ..Action::default() };
        (!rbac::authorize(self.objects.store(), self.user, &action).allowed).then(|| {
            let UserInfo { name, uid, groups, .. } = self.user;
            let extra = self.user.to_json().get("extra").map_or("map[]".into(), go::value);
            format!("user &{{{name} {uid} [{}] {extra}}}", groups.join(" "))
        })
    }

    fn plural(&self, kind: &ParamKind) -> Option<String> {
        let resource = self.objects.registry().find_kind(&kind.api_version, &kind.kind)?;
        Some(resource.plural.clone())
    }
}
