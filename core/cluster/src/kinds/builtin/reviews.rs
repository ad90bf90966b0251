//! Kinds that are never stored: the reviews, which the server answers, and the bodies of subresources.
//!
//! Mirrors `k8s.io/kubernetes/pkg/registry/authentication` and `pkg/registry/authorization`.

use std::sync::LazyLock;

use super::Kind;
use super::columns::{AGE, Column, NAME};
use crate::kinds::{Conventions, Resource, Scope, types};

pub static SUBJECT_ACCESS_REVIEW: Kind = Kind {
    api_version: "authorization.k8s.io/v1",
    kind: "SubjectAccessReview",
    plural: "subjectaccessreviews",
    scope: Scope::Cluster,
    types: &types::AUTHORIZATION,
    conventions: Conventions { review: true, ..Kind::USUAL },
    ..Kind::PLAIN
};

pub static LOCAL_SUBJECT_ACCESS_REVIEW: Kind = Kind {
    kind: "LocalSubjectAccessReview",
    plural: "localsubjectaccessreviews",
    scope: Scope::Namespaced,
    ..SUBJECT_ACCESS_REVIEW
};

pub static SELF_SUBJECT_ACCESS_REVIEW: Kind =
    Kind { kind: "SelfSubjectAccessReview", plural: "selfsubjectaccessreviews", ..SUBJECT_ACCESS_REVIEW };

pub static SELF_SUBJECT_RULES_REVIEW: Kind =
    Kind { kind: "SelfSubjectRulesReview", plural: "selfsubjectrulesreviews", ..SUBJECT_ACCESS_REVIEW };

pub static TOKEN_REVIEW: Kind = Kind {
    api_version: "authentication.k8s.io/v1",
    kind: "TokenReview",
    plural: "tokenreviews",
    types: &types::AUTHENTICATION,
    ..SUBJECT_ACCESS_REVIEW
};

pub static SELF_SUBJECT_REVIEW: Kind =
    Kind { kind: "SelfSubjectReview", plural: "selfsubjectreviews", ..TOKEN_REVIEW };

pub static BINDING: Kind =
    Kind { kind: "Binding", plural: "bindings", conventions: TOKEN_REVIEW.conventions, ..Kind::PLAIN };

pub static TOKEN_REQUEST: Kind = Kind { kind: "TokenRequest", scope: Scope::Namespaced, ..TOKEN_REVIEW };

pub static EVICTION: Kind =
    Kind { api_version: "policy/v1", kind: "Eviction", types: &types::POLICY, ..BINDING };

pub static SCALE: Kind = Kind {
    api_version: "autoscaling/v1",
    kind: "Scale",
    plural: "scales",
    types: &types::AUTOSCALING_V1,
    columns: &[
        NAME,
        Column::integer("Desired", "spec.replicas"),
        Column::integer("Available", "status.replicas"),
        AGE,
    ],
    ..Kind::PLAIN
};

pub fn scale() -> &'static Resource {
    static RESOURCE: LazyLock<Resource> = LazyLock::new(|| SCALE.resource(Default::default()));
    &RESOURCE
}

/// The kind of a subresource's body, if that is not the kind of its resource.
pub fn body_of(subresource: &str) -> Option<&'static Kind> {
    match subresource {
        "binding" => Some(&BINDING),
        "eviction" => Some(&EVICTION),
        "scale" => Some(&SCALE),
        "token" => Some(&TOKEN_REQUEST),
        _ => None,
    }
}
