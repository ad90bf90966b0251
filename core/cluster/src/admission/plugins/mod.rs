//! The admission plugins that a default cluster runs on built-in kinds, before any policy or webhook.
//!
//! Mirrors `k8s.io/kubernetes/plugin/pkg/admission`, in the order of `pkg/kubeapiserver/options`:
//! `AllOrderedPlugins`.

mod default_class;
mod limit_ranger;
mod plugin;
mod pod_security;
mod priority;
mod runtime_class;
mod security_checks;
mod service_account;

use serde_json::Value;

pub use self::plugin::Plugin;
use super::Attributes;
use super::matching::Objects;
use crate::kinds::Write;
use crate::kinds::fields::{fill, push};
use api::{Meta, Notes, Status};
pub use default_class::{
    INGRESS_CLASS_ANNOTATION, STORAGE_CLASS_ANNOTATION, default_ingress_class, default_storage_class,
    is_default_storage_class,
};
use text::json::{ValueExt, object};

/// What the plugins add to a new pod.
pub fn admit_pod(pod: &mut Value, write: &Write) -> Result<(), Status> {
    add_to_pod(pod, write).map_err(|why| {
        let name = pod.meta("name").as_str().unwrap_or(pod.meta("generateName").text());
        Status::forbidden(&write.resource.group_resource(), name, &why)
    })
}

fn add_to_pod(pod: &mut Value, write: &Write) -> Result<(), String> {
    let Write { store, settings, .. } = *write;
    if settings.runs(Plugin::LimitRanger) {
        limit_ranger::add_defaults(pod, store);
    }
    if settings.runs(Plugin::ServiceAccount) {
        service_account::admit(pod, store, write.seed)?;
    }
    if settings.runs(Plugin::Priority) {
        priority::admit(pod.slot("spec"), store)?;
    }
    if settings.runs(Plugin::DefaultTolerationSeconds) {
        tolerate_node_failures(pod.slot("spec"));
    }
    if settings.runs(Plugin::RuntimeClass) {
        runtime_class::admit(pod.slot("spec"), store)?;
    }
    Ok(())
}

/// The DefaultTolerationSeconds plugin.
fn tolerate_node_failures(spec: &mut Value) {
    for key in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
        let covers = |known: &Value| {
            (known["key"] == key || known["key"].is_null())
                && matches!(known["effect"].text(), "" | "NoExecute")
        };
        if !spec["tolerations"].items().iter().any(covers) {
            let mut toleration = object([("key", key.into())]);
            fill(&mut toleration, r#"{"operator":"Exists","effect":"NoExecute","tolerationSeconds":300}"#);
            push(spec, "tolerations", toleration);
        }
    }
}

/// The plugins' checks of a valid object.
#[inline(never)]
pub fn validate(request: &Attributes, objects: &dyn Objects, notes: &mut Notes) -> Result<(), Status> {
    if request.resource.conventions.custom || !request.subresource.is_empty() {
        return Ok(());
    }
    let Some(object) = request.object else {
        return priority::check_deletion(request).map_err(|why| request.forbidden(why));
    };
    let store = objects.store();
    let settings = objects.settings();
    if settings.runs(Plugin::LimitRanger) {
        limit_ranger::check(request, object, store).map_err(|why| request.forbidden(&why))?;
    }
    if settings.runs(Plugin::PodSecurity) {
        pod_security::check(request, object, store, objects.registry().release(), notes)?;
    }
    if settings.runs(Plugin::Priority) {
        priority::check_default(request, object, store).map_err(|why| request.forbidden(&why))?;
    }
    Ok(())
}
