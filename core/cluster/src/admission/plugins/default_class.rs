//! Gives a new claim or Ingress that names no class the default one.
//!
//! Mirrors `k8s.io/kubernetes/plugin/pkg/admission`: `storage/storageclass/setdefault` and
//! `network/defaultingressclass`.

use std::cmp::Reverse;
use std::sync::Arc;

use serde_json::Value;

use crate::store::Store;
use api::Meta;
use text::json::ValueExt;

pub const STORAGE_CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";
pub const INGRESS_CLASS_ANNOTATION: &str = "kubernetes.io/ingress.class";

pub fn is_default_storage_class(class: &Value) -> bool {
    ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"]
        .iter()
        .any(|key| class.meta("annotations")[key] == "true")
}

pub fn default_storage_class(claim: &mut Value, store: &Store) {
    let mut defaults =
        store.list("storage.k8s.io", "storageclasses", "").filter(|class| is_default_storage_class(class));
    name_newest(claim, "storageClassName", STORAGE_CLASS_ANNOTATION, &mut defaults);
}

pub fn default_ingress_class(ingress: &mut Value, store: &Store) {
    let mut defaults = store
        .list("networking.k8s.io", "ingressclasses", "")
        .filter(|class| class.meta("annotations")["ingressclass.kubernetes.io/is-default-class"] == "true");
    name_newest(ingress, "ingressClassName", INGRESS_CLASS_ANNOTATION, &mut defaults);
}

/// `annotation` is the older way to name a class.
fn name_newest(
    object: &mut Value,
    field: &str,
    annotation: &str,
    defaults: &mut dyn Iterator<Item = &Arc<Value>>,
) {
    if object["spec"][field].is_null()
        && object.meta("annotations")[annotation].is_null()
        && let Some(class) = defaults.min_by_key(|class| Reverse(class.meta("creationTimestamp").text()))
    {
        object.slot("spec").set(field, class.name());
    }
}
