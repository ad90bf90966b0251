//! Objects need a namespace and a CRD that are there to stay.

use super::{Attributes, Operation};
use crate::api::{Cause, GroupResource, Meta, Status};
use crate::kinds::crd;
use crate::store::Store;

const IMMORTAL_NAMESPACES: [&str; 3] = ["default", "kube-system", "kube-public"];

pub fn admit(attributes: &Attributes, store: &Store) -> Result<(), Status> {
    let Attributes { operation, resource, namespace, name, .. } = *attributes;
    if operation == Operation::Delete {
        if resource.is("", "namespaces") && IMMORTAL_NAMESPACES.contains(&name) {
            return Err(attributes.forbidden("this namespace may not be deleted"));
        }
        return Ok(());
    }
    if operation == Operation::Create && resource.conventions.custom {
        let crd = store.find(crd::GROUP, crd::PLURAL, "", &resource.group_resource().to_string());
        if crd.is_some_and(|crd| crd.is_terminating()) {
            return Err(
                attributes.forbidden("create not allowed while custom resource definition is terminating")
            );
        }
    }
    if !resource.is_namespaced() || resource.conventions.review {
        return Ok(());
    }
    let Some(home) = store.find("", "namespaces", "", namespace) else {
        return Err(Status::not_found(&GroupResource::new("", "namespaces"), namespace));
    };
    if operation == Operation::Create && home["status"]["phase"] == "Terminating" {
        let why =
            format!("unable to create new content in namespace {namespace} because it is being terminated");
        return Err(attributes.forbidden(&why).with_causes(vec![Cause {
            reason: "NamespaceTerminating".into(),
            message: format!("namespace {namespace} is being terminated"),
            field: "metadata.namespace".into(),
        }]));
    }
    Ok(())
}
