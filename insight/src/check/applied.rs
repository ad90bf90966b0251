//! Tells whether the cluster already holds what a file says.

use serde_json::Value;

use crate::trial::{self, Trial};
use api::Meta;
use text::json::ValueExt;

/// Whether `kubectl apply` last sent just this.
pub fn is_applied(object: &Value, cluster: &mut Trial) -> bool {
    let Some(resource) = cluster.resource_of(object) else { return false };
    let Some(live) = cluster.live(&resource, object) else { return false };
    let mut sent = trial::last_applied(&live);
    if sent.is_null() {
        // Generators write a status and null fields, which the server does not keep.
        return object.entries().all(|(name, field)| name == "status" || contains(&live[name], field));
    }
    for added in ["annotations", "namespace"] {
        if object.meta(added).is_null() && sent.meta(added).entries().next().is_none() {
            sent.remove_meta(added);
        }
    }
    sent == *object
}

fn contains(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Null => true,
        Value::Object(fields) => fields.iter().all(|(name, field)| contains(&whole[name], field)),
        Value::Array(items) => {
            whole.items().len() == items.len()
                && whole.items().iter().zip(items).all(|(whole, item)| contains(whole, item))
        }
        _ => whole == part,
    }
}
