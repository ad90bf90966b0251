//! One version of one kind: its names, its subresources and its conventions.

use std::sync::Arc;

use super::Strategy;
use api::GroupResource;

#[derive(Clone)]
pub struct Resource {
    pub group: String,
    pub version: String,
    pub plural: String,
    pub singular: String,
    pub kind: String,
    pub list_kind: String,
    pub short_names: Vec<String>,
    pub categories: Vec<String>,
    pub scope: Scope,
    /// A version that is not served has no route, but stored objects may still be in it.
    pub served: bool,
    pub storage_version: String,
    /// Whether `status` has its own write path, and is left alone by the main one.
    pub has_status: bool,
    pub scale: Option<ScalePaths>,
    /// The warning that every request to this version gets.
    pub deprecation: Option<String>,
    pub conventions: Conventions,
    pub strategy: Arc<dyn Strategy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Namespaced,
    Cluster,
}

/// Where the `scale` subresource finds its fields, each written as `.spec.replicas`.
#[derive(Clone, Debug)]
pub struct ScalePaths {
    pub spec_replicas: String,
    pub status_replicas: String,
    /// A string, or for built-in kinds a label selector.
    pub label_selector: Option<String>,
}

/// The small ways in which kinds are written differently.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    /// Defined by a CRD: no Go type, and so no strategic merge patch.
    pub custom: bool,
    /// A question that is answered and never stored, such as a `SubjectAccessReview`.
    pub review: bool,
    /// It can only be read.
    pub read_only: bool,
    /// An update need not name a `resourceVersion`.
    pub unconditional_update: bool,
    /// A PUT of a missing object creates it.
    pub create_on_update: bool,
    /// A DELETE answers with the object, not with a `Status`.
    pub returns_deleted_object: bool,
    /// A create keeps `status`, although that has its own write path.
    pub creates_with_status: bool,
    /// `spec.finalizers` holds off a deletion as `metadata.finalizers` does, and has the write path `finalize`.
    pub spec_finalizers: bool,
    pub generation: Generation,
}

/// Which changes raise `metadata.generation`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Generation {
    #[default]
    Untracked,
    /// Any outside `metadata` that come through the main write path.
    Content,
    ContentOrAnnotations,
}

impl Resource {
    pub fn group_resource(&self) -> GroupResource {
        GroupResource::new(&self.group, &self.plural)
    }

    /// The resource under which the objects are stored: for `events.k8s.io`, that of the core group.
    pub fn stored_as(&self) -> GroupResource {
        self.strategy.storage().cloned().unwrap_or_else(|| self.group_resource())
    }

    pub fn api_version(&self) -> String {
        api::api_version(&self.group, &self.version)
    }

    pub fn is(&self, group: &str, plural: &str) -> bool {
        self.group == group && self.plural == plural
    }

    pub fn is_namespaced(&self) -> bool {
        self.scope == Scope::Namespaced
    }

    /// The verbs of the main resource, in discovery's order.
    pub fn verbs(&self) -> &'static [&'static str] {
        if self.conventions.review {
            &["create"]
        } else if self.conventions.read_only {
            &["get", "list"]
        } else if self.conventions.custom {
            &["delete", "deletecollection", "get", "list", "patch", "create", "update", "watch"]
        } else if self.is("", "namespaces") {
            &["create", "delete", "get", "list", "patch", "update", "watch"]
        } else {
            &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"]
        }
    }

    /// The verbs of a subresource: none if the kind lacks it.
    pub fn subresource_verbs(&self, subresource: &str) -> &'static [&'static str] {
        match subresource {
            "status" if self.has_status => &["get", "patch", "update"],
            "scale" if self.scale.is_some() => &["get", "patch", "update"],
            "approval" if self.is("certificates.k8s.io", "certificatesigningrequests") => {
                &["get", "patch", "update"]
            }
            "log" if self.is(super::playground::GROUP, "operators") => &["get"],
            "binding" | "eviction" if self.is("", "pods") => &["create"],
            "token" if self.is("", "serviceaccounts") => &["create"],
            "finalize" if self.conventions.spec_finalizers => &["update"],
            _ => &[],
        }
    }

    /// The REST path of an object or, without a name, of the collection.
    pub fn path(&self, namespace: &str, name: &str) -> String {
        let root = if self.group.is_empty() { "/api/" } else { "/apis/" };
        let mut path = [root, &self.api_version()].concat();
        if self.is_namespaced() && !namespace.is_empty() {
            path.extend(["/namespaces/", namespace]);
        }
        path.extend(["/", &self.plural]);
        if !name.is_empty() {
            path.extend(["/", &api::percent_encode(name)]);
        }
        path
    }
}
