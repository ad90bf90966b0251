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
    ("request to convert CR from", &[Stage::Convert]),
    ("request to convert CR to", &[Stage::Decode]),
    // A `Scale` is a conversion of its object.
    ("the spec replicas field", &[Stage::Convert]),
    ("is attempting to grant RBAC permissions", &[Stage::Authorize]),
    ("must have cluster-admin privileges", &[Stage::Authorize]),
    ("cannot impersonate", &[Stage::Authenticate]),
    ("disruption budget", &[Stage::Admit]),
    ("metadata.labels[pod-security.kubernetes.io/", &[Stage::Admit]),
    ("is forbidden: User \"", &[Stage::Authorize]),
    ("forbidden: User \"", &[Stage::Authorize]),
    ("because it is being terminated", &[Stage::Mutate]),
    ("this namespace may not be deleted", &[Stage::Mutate]),
    // An object that can't be decoded is the server's fault, and not the client's, if a mutation made it so.
    ("Internal error occurred: strict decoding error", &[Stage::Mutate]),
    ("Internal error occurred: Object 'Kind' is missing", &[Stage::Mutate]),
    ("Internal error occurred: json: cannot unmarshal", &[Stage::Mutate]),
    ("strict decoding error", &[Stage::Decode]),
    ("cannot be handled as a", &[Stage::Decode]),
    ("is invalid: patch: Invalid value", &[Stage::Decode]),
    ("Apply failed with", &[Stage::Decode]),
    ("failed to create typed patch object", &[Stage::Decode]),
    ("Options.meta.k8s.io", &[Stage::Route]),
    ("etcdserver:", &[Stage::Store]),
    ("the object has been modified", &[Stage::Store]),
    ("Precondition failed", &[Stage::Store]),
    ("resourceVersion should not be set", &[Stage::Store]),
    ("must be specified for an update", &[Stage::Store]),
    ("invalid continue token", &[Stage::Store]),
    ("service unavailable", &[Stage::Route]),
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
        // The storage layer reads resource versions.
        400 | 500 if trace.message.contains("strconv.ParseUint") => &[Stage::Store],
        // A request's options are read with its path. Before 1.35, unreadable ones in a body had this status.
        500 if trace.method == "DELETE" && trace.message.contains("json") => &[Stage::Route],
        401 => &[Stage::Authenticate],
        403 => &[Stage::Mutate, Stage::Admit],
        404 if is_about_namespace => &[Stage::Mutate],
        // The check against escalation looks for the role that a binding names.
        404 if trace.resource.ends_with("rolebindings") && trace.method != "GET" => {
            &[Stage::Authorize, Stage::Store]
        }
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
