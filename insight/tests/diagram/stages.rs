//! Which stage a refusal comes from, told from its status and message alone, as a reader of kubectl's output would.

use api::{Stage, Trace};

/// Phrases of Kubernetes' messages, and the stages that have them. The first that occurs decides.
const PHRASES: &[(&str, &[Stage])] = &[
    ("without impersonating a user", &[Stage::Authenticate]),
    ("ValidatingAdmissionPolicy '", &[Stage::Admit]),
    ("exceeded quota", &[Stage::Admit]),
    ("failed quota", &[Stage::Admit]),
    ("status unknown for quota", &[Stage::Admit]),
    ("admission webhook", &[Stage::Mutate, Stage::Admit]),
    ("failed calling webhook", &[Stage::Mutate, Stage::Admit]),
    // Admission converts an object for a webhook that asks for another version, and field managers do too.
    ("Internal error occurred: conversion webhook", &[Stage::Mutate, Stage::Admit]),
    ("conversion webhook for", &[Stage::Convert]),
    ("request to convert CR", &[Stage::Convert]),
    ("is attempting to grant RBAC permissions", &[Stage::Authorize]),
    ("is forbidden: User \"", &[Stage::Authorize]),
    ("forbidden: User \"", &[Stage::Authorize]),
    ("because it is being terminated", &[Stage::Mutate]),
    ("this namespace may not be deleted", &[Stage::Mutate]),
    ("strict decoding error", &[Stage::Decode]),
    ("cannot be handled as a", &[Stage::Decode]),
    ("is invalid: patch: Invalid value", &[Stage::Decode]),
    ("Apply failed with", &[Stage::Decode]),
    ("failed to create typed patch object", &[Stage::Decode]),
    ("Options.meta.k8s.io", &[Stage::Route]),
    ("etcdserver:", &[Stage::Store]),
    ("the object has been modified", &[Stage::Store]),
    ("Precondition failed", &[Stage::Store]),
    ("404 page not found", &[Stage::Route]),
    ("the server could not find the requested resource", &[Stage::Route]),
];

pub fn may_refuse(stage: Stage, trace: &Trace) -> bool {
    if let Some((_, stages)) = PHRASES.iter().find(|(phrase, _)| trace.message.contains(phrase)) {
        return stages.contains(&stage);
    }
    let is_about_namespace =
        trace.message.starts_with("namespaces \"") && !trace.resource.starts_with("namespaces");
    let stages: &[Stage] = match trace.status {
        401 => &[Stage::Authenticate],
        403 => &[Stage::Mutate, Stage::Admit],
        404 if is_about_namespace => &[Stage::Mutate],
        404 if trace.resource.contains('/') => &[Stage::Route, Stage::Store],
        404 | 409 | 410 | 504 => &[Stage::Store],
        405 | 406 => &[Stage::Route],
        413 | 415 => &[Stage::Route, Stage::Decode],
        422 if trace.message.contains(" is invalid") => &[Stage::Validate],
        400 | 422 => &[Stage::Route, Stage::Decode],
        _ => &[Stage::Decode],
    };
    stages.contains(&stage)
}
