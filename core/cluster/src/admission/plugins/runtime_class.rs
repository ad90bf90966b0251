//! Gives a new pod the overhead and the scheduling of its RuntimeClass.
//!
//! Mirrors `k8s.io/kubernetes/plugin/pkg/admission/runtimeclass`: `Admit` and `Validate`.

use serde_json::Value;

use crate::kinds::fields::push;
use crate::store::Store;
use text::go::quote;
use text::json::ValueExt;

pub fn admit(spec: &mut Value, store: &Store) -> Result<(), String> {
    let class = match spec["runtimeClassName"].as_str() {
        Some(name) => store
            .find("node.k8s.io", "runtimeclasses", "", name)
            .ok_or_else(|| format!("pod rejected: RuntimeClass {} not found", quote(name)))?,
        None => &Value::Null,
    };
    match (spec.get("overhead"), class["overhead"].get("podFixed")) {
        (Some(_), None) => {
            return Err(
                "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead".into()
            );
        }
        (Some(own), Some(fixed)) if own != fixed => {
            return Err("pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead".into());
        }
        (None, Some(fixed)) => spec.set("overhead", fixed.clone()),
        _ => {}
    }
    for (key, wanted) in class["scheduling"]["nodeSelector"].entries() {
        if let Some(own) = spec["nodeSelector"][key].as_str().filter(|own| wanted != own) {
            return Err(format!(
                "conflict: runtimeClass.scheduling.nodeSelector[{key}] = {}; pod.spec.nodeSelector[{key}] = {own}",
                wanted.text()
            ));
        }
        spec.slot("nodeSelector").set(key, wanted.clone());
    }
    for toleration in class["scheduling"]["tolerations"].items() {
        if !spec["tolerations"].items().contains(toleration) {
            push(spec, "tolerations", toleration.clone());
        }
    }
    Ok(())
}
