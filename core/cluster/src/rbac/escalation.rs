//! Nobody may hand out a permission that they do not hold.
//!
//! Mirrors `ConfirmNoEscalation` of `k8s.io/kubernetes/pkg/registry/rbac/validation`.

use serde_json::Value;

use super::grants::{role_location, role_of};
use super::{Action, GROUP, Grants, authorize, rule};
use crate::store::Store;
use api::{GroupResource, Meta, Status, UserInfo};
use text::go::{quote, quote_list};
use text::json::ValueExt;

/// Checks the write of a role or a binding. `plural` says which of the four kinds it is.
pub fn confirm_no_escalation(
    store: &Store,
    user: &UserInfo,
    plural: &str,
    object: &Value,
    old: Option<&Value>,
) -> Result<(), Status> {
    if old.is_some_and(|old| same_but_for_garbage_collection(object, old)) {
        return Ok(());
    }
    let namespace = object.namespace();
    let may = |verb, resource, name| {
        authorize(store, user, &Action { verb, group: GROUP, resource, namespace, name, ..Action::default() })
            .allowed
    };
    let forbidden = |why: &str| Status::forbidden(&GroupResource::new(GROUP, plural), object.name(), why);
    let grants = Grants::of(store, user, namespace);

    if plural.ends_with("bindings") {
        let resource = role_location(object).0;
        let name = object["roleRef"]["name"].text();
        if may("bind", resource, name) {
            return Ok(());
        }
        let role = role_of(store, object)
            .ok_or_else(|| Status::not_found(&GroupResource::new(GROUP, plural), name))?;
        return confirm_held(&grants, user, role["rules"].items()).map_err(|why| forbidden(&why));
    }
    // A create has no name in its path, so a rule with resource names can't allow it.
    if may("escalate", plural, old.map_or("", Meta::name)) {
        return Ok(());
    }
    confirm_held(&grants, user, object["rules"].items()).map_err(|why| forbidden(&why))?;
    let aggregates = |role: &Value| !role["aggregationRule"]["clusterRoleSelectors"].items().is_empty();
    if aggregates(object) || old.is_some_and(aggregates) {
        let everything = super::roles::EVERYTHING.map(|rule| rule.to_json());
        confirm_held(&grants, user, &everything)
            .map_err(|_| forbidden("must have cluster-admin privileges to use the aggregationRule"))?;
    }
    Ok(())
}

fn same_but_for_garbage_collection(object: &Value, old: &Value) -> bool {
    let mut object = object.clone();
    for field in ["ownerReferences", "finalizers", "managedFields"] {
        object.slot("metadata").copy_field(field, &old["metadata"]);
    }
    object == *old
}

fn confirm_held(grants: &Grants, user: &UserInfo, rules: &[Value]) -> Result<(), String> {
    let is_missing =
        |action: &Action| !grants.grants.iter().any(|grant| rule::lacks(grant.rule, action).is_empty());
    let mut lines: Vec<String> = rule::regroup(rules, &is_missing)?.iter().map(rule::describe).collect();
    lines.sort_unstable();
    lines.dedup();
    if lines.is_empty() {
        return Ok(());
    }
    let name = quote(&user.name);
    let groups = quote_list(&user.groups);
    let lines = lines.join("\n");
    let mut why = format!(
        "user {name} (groups={groups}) is attempting to grant RBAC permissions not currently held:\n{lines}"
    );
    // Here the real server looks roles up in another place, which names their kind in the plural.
    let missing = grants.missing_roles().replace("role.rbac.", "roles.rbac.");
    if !missing.is_empty() {
        why += &format!("; resolution errors: [{missing}]");
    }
    Err(why)
}
