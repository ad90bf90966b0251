//! The parts that controllers put into objects of any kind.

use serde_json::Value;

use crate::kinds::fields::{items_mut, push};
use api::Meta;
use text::json::{ValueExt, object};
use text::time::Time;

/// The reference that makes `owner` the controller of an object.
pub fn owner_reference(owner: &Value) -> Value {
    object([
        ("apiVersion", owner["apiVersion"].clone()),
        ("kind", owner["kind"].clone()),
        ("name", owner.name().into()),
        ("uid", owner.uid().into()),
        ("controller", true.into()),
        ("blockOwnerDeletion", true.into()),
    ])
}

/// Adds a condition, or replaces that of its type. `lastTransitionTime` moves only with its `status`.
pub fn set_condition(status: &mut Value, mut condition: Value, now: Time) {
    condition.set("lastTransitionTime", now.to_string());
    match items_mut(status, "conditions").iter_mut().find(|known| known["type"] == condition["type"]) {
        Some(known) => {
            if known["status"] == condition["status"] {
                condition.copy_field("lastTransitionTime", known);
            }
            *known = condition;
        }
        None => push(status, "conditions", condition),
    }
}

pub fn condition(type_name: &str, status: &str, reason: &str, message: &str) -> Value {
    object([
        ("type", type_name.into()),
        ("status", status.into()),
        ("reason", reason.into()),
        ("message", message.into()),
    ])
}
