//! ResourceQuota, for object counts.
//!
//! Mirrors `apiserver/pkg/admission/plugin/resourcequota`: `CheckRequest`.

use super::{Attributes, Operation};
use crate::store::Store;
use api::{Fact, GroupResource, Meta, Notes, Status};
use text::json::ValueExt;
use text::quantity::Quantity;

/// Core resources that a quota may also name without `count/`.
const COUNTED_BY_BARE_NAME: [&str; 6] =
    ["configmaps", "persistentvolumeclaims", "pods", "resourcequotas", "secrets", "services"];

/// The resource whose objects an entry of `spec.hard` counts.
pub fn counted_resource(entry: &str) -> Option<GroupResource> {
    let name =
        entry.strip_prefix("count/").or(Some(entry).filter(|entry| COUNTED_BY_BARE_NAME.contains(entry)))?;
    let (resource, group) = name.split_once('.').unwrap_or((name, ""));
    Some(GroupResource::new(group, resource))
}

/// Refuses a create that would exceed a quota. The quota controller keeps `status.used` current.
pub fn admit(attributes: &Attributes, store: &Store, notes: &mut Notes) -> Result<(), Status> {
    if attributes.operation != Operation::Create || !attributes.resource.is_namespaced() {
        return Ok(());
    }
    let resource = Some(attributes.resource.group_resource());
    for quota in store.list("", "resourcequotas", attributes.namespace) {
        let (mut requested, mut used, mut limited) = (Vec::new(), Vec::new(), Vec::new());
        for (entry, hard) in
            quota["status"]["hard"].entries().filter(|(entry, _)| counted_resource(entry) == resource)
        {
            let count = quota["status"]["used"][entry].text();
            let (Ok(usage), Ok(limit)) = (Quantity::parse(count), Quantity::parse(hard.text())) else {
                let why = format!("status unknown for quota: {}, resources: {entry}", quota.name());
                return Err(attributes.forbidden(&why));
            };
            notes.add(|| Fact::Quota {
                name: quota.name().into(),
                entry: entry.clone(),
                used: usage.to_string(),
                hard: limit.to_string(),
            });
            if usage.add(&Quantity::from_int(1)) > limit {
                requested.push(format!("{entry}=1"));
                used.push(format!("{entry}={usage}"));
                limited.push(format!("{entry}={limit}"));
            }
        }
        if !requested.is_empty() {
            let [requested, used, limited] = [requested, used, limited].map(|entries| entries.join(","));
            let why = format!(
                "exceeded quota: {}, requested: {requested}, used: {used}, limited: {limited}",
                quota.name()
            );
            return Err(attributes.forbidden(&why));
        }
    }
    Ok(())
}
