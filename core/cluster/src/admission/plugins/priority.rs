//! Gives a new pod the priority of its class, and allows only one default class.
//!
//! Mirrors `k8s.io/kubernetes/plugin/pkg/admission/priority`: `admitPod` and `validatePriorityClass`.

use serde_json::Value;

use crate::admission::Attributes;
use crate::kinds::builtin::priority::{GROUP, PRIORITY_CLASS, SYSTEM_CLASSES};
use crate::store::Store;
use api::Meta;
use text::json::ValueExt;

fn default_class(store: &Store) -> Option<&Value> {
    store
        .list(GROUP, PRIORITY_CLASS.plural, "")
        .map(|class| &**class)
        .find(|class| class["globalDefault"] == true)
}

pub fn admit(spec: &mut Value, store: &Store) -> Result<(), String> {
    let class = match spec["priorityClassName"].as_str() {
        Some(name) => store
            .find(GROUP, PRIORITY_CLASS.plural, "", name)
            .ok_or_else(|| format!("no PriorityClass with name {name} was found"))?,
        None => default_class(store).unwrap_or(&Value::Null),
    };
    let priority = class["value"].as_i64().unwrap_or(0);
    let policy = class["preemptionPolicy"].as_str().unwrap_or("PreemptLowerPriority");
    let conflict = |what: &str, given: &str, computed: &str| {
        Err(format!(
            "the {what} ({given}) must not be provided in pod spec; priority admission controller computed {computed} \
             from the given PriorityClass name"
        ))
    };
    if let Some(given) = spec["priority"].as_i64().filter(|given| *given != priority) {
        return conflict("integer value of priority", &given.to_string(), &priority.to_string());
    }
    if let Some(given) = spec["preemptionPolicy"].as_str().filter(|given| *given != policy) {
        return conflict("string value of PreemptionPolicy", given, policy);
    }
    if !class.is_null() {
        spec.set("priorityClassName", class.name());
    }
    spec.set("priority", priority);
    spec.set("preemptionPolicy", policy);
    Ok(())
}

pub fn check_default(request: &Attributes, class: &Value, store: &Store) -> Result<(), String> {
    if !request.resource.is(GROUP, PRIORITY_CLASS.plural) || class["globalDefault"] != true {
        return Ok(());
    }
    match default_class(store).map(Meta::name) {
        Some(other) if request.old.is_none() || other != class.name() => {
            Err(format!("PriorityClass {other} is already marked as default. Only one default can exist"))
        }
        _ => Ok(()),
    }
}

/// In Kubernetes this is the storage's doing: `pkg/registry/scheduling/priorityclass/storage`, `Delete`.
pub fn check_deletion(request: &Attributes) -> Result<(), &'static str> {
    if request.resource.is(GROUP, PRIORITY_CLASS.plural)
        && SYSTEM_CLASSES.iter().any(|class| class.name == request.name)
    {
        return Err("this is a system priority class and cannot be deleted");
    }
    Ok(())
}
