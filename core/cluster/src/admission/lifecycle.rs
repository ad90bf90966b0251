//! Objects need a namespace and a CRD that are there to stay.
//!
//! Mirrors `apiserver/pkg/admission/plugin/namespace/lifecycle`: `Lifecycle.Admit`.

use super::matching::Objects;
use super::plugins::Plugin;
use super::{Attributes, Operation};
use api::{GroupResource, Status, StatusCause};

const IMMORTAL_NAMESPACES: [&str; 3] = ["default", "kube-system", "kube-public"];

pub fn admit(attributes: &Attributes, objects: &dyn Objects) -> Result<(), Status> {
    let Attributes { operation, resource, namespace, name, .. } = *attributes;
    let is_enabled = objects.settings().runs(Plugin::NamespaceLifecycle);
    if operation == Operation::Delete {
        if is_enabled && resource.is("", "namespaces") && IMMORTAL_NAMESPACES.contains(&name) {
            return Err(attributes.forbidden("this namespace may not be deleted"));
        }
        return Ok(());
    }
    if operation == Operation::Create && objects.registry().is_terminating(resource) {
        return Err(
            attributes.forbidden("create not allowed while custom resource definition is terminating")
        );
    }
    if !is_enabled || !resource.is_namespaced() || resource.conventions.review {
        return Ok(());
    }
    if operation == Operation::Update && objects.registry().release().allows_updates_in_missing_namespaces() {
        return Ok(());
    }
    let Some(home) = objects.store().find("", "namespaces", "", namespace) else {
        return Err(Status::not_found(&GroupResource::new("", "namespaces"), namespace));
    };
    if operation == Operation::Create && home["status"]["phase"] == "Terminating" {
        let why =
            format!("unable to create new content in namespace {namespace} because it is being terminated");
        return Err(attributes.forbidden(&why).with_causes(vec![StatusCause {
            reason: "NamespaceTerminating".into(),
            message: format!("namespace {namespace} is being terminated"),
            field: "metadata.namespace".into(),
        }]));
    }
    Ok(())
}
