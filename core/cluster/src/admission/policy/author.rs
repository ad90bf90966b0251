//! A policy can tell what its params hold, so whoever points one at params must be allowed to read them.

use serde_json::Value;

use crate::admission::matching::Objects;
use crate::kinds::Resource;
use crate::kinds::policy::{BINDING, GROUP, POLICY};
use crate::rbac::{self, Action};
use api::{FieldError, Path, UserInfo, split_api_version};
use text::go;
use text::json::ValueExt;

/// Checks the write of a valid policy or binding. Other kinds pass.
pub fn check_author(
    resource: &Resource,
    object: &Value,
    old: Option<&Value>,
    user: &UserInfo,
    objects: &dyn Objects,
) -> Option<FieldError> {
    let (author, spec) = (Author { user, objects }, &object["spec"]);
    if resource.is(GROUP, POLICY.plural) {
        let kind =
            spec.get("paramKind").filter(|kind| old.is_none_or(|old| old["spec"]["paramKind"] != **kind))?;
        Some(FieldError::forbidden(Path::new("spec.paramKind"), &author.policy_refusal(kind)?))
    } else if resource.is(GROUP, BINDING.plural) {
        Some(FieldError::forbidden(Path::new("spec.paramRef"), &author.binding_refusal(spec)?))
    } else {
        None
    }
}

struct Author<'a> {
    user: &'a UserInfo,
    objects: &'a dyn Objects,
}

impl Author<'_> {
    fn policy_refusal(&self, kind: &Value) -> Option<String> {
        let user = self.unless_allowed("get", kind, "*", "*")?;
        let kind = format!("kind={}, apiVersion={}", kind["kind"].text(), kind["apiVersion"].text());
        Some(format!(
            "{user} must have \"get\" permission on all objects of the referenced paramKind ({kind})"
        ))
    }

    fn binding_refusal(&self, spec: &Value) -> Option<String> {
        let (reference, policy_name) = (spec.get("paramRef")?, spec["policyName"].text());
        let policy = self.objects.store().find(GROUP, POLICY.plural, "", policy_name);
        let kind = policy.map_or(&Value::Null, |policy| &policy["spec"]["paramKind"]);
        let verb = if reference["name"].is_null() { "list" } else { "get" };
        let user =
            self.unless_allowed(verb, kind, reference["namespace"].text(), reference["name"].text())?;
        let lack = format!("{user} does not have \"{verb}\" permission");
        let unknown = match policy {
            None => format!("get policy {policy_name}"),
            Some(_) if kind.is_null() || self.plural(kind).is_some() => {
                return Some(format!("{lack} on the object referenced by paramRef"));
            }
            Some(_) => {
                format!("resolve paramKind &{{{} {}}}", kind["apiVersion"].text(), kind["kind"].text())
            }
        };
        Some(format!(
            "unable to {unknown} to determine minimum required permissions and {lack} for all groups, versions and resources"
        ))
    }

    /// The user as a refusal names them. What is not known of the kind takes a permission for everything.
    fn unless_allowed(&self, verb: &str, kind: &Value, namespace: &str, name: &str) -> Option<String> {
        let group = kind["apiVersion"].as_str().map_or("*", |api_version| split_api_version(api_version).0);
        let plural = self.plural(kind);
        let resource = plural.as_deref().unwrap_or("*");
        let action = Action { verb, group, resource, namespace, name, ..Action::default() };
        (!rbac::authorize(self.objects.store(), self.user, &action).allowed).then(|| {
            let UserInfo { name, uid, groups, .. } = self.user;
            let extra = self.user.to_json().get("extra").map_or("map[]".into(), go::value);
            format!("user &{{{name} {uid} [{}] {extra}}}", groups.join(" "))
        })
    }

    fn plural(&self, kind: &Value) -> Option<String> {
        let resource = self.objects.registry().find_kind(kind["apiVersion"].text(), kind["kind"].text())?;
        Some(resource.plural.clone())
    }
}
