//! The kind `CustomResourceDefinition`.
//!
//! Mirrors the strategies of `apiextensions-apiserver/pkg/registry/customresourcedefinition`, and
//! `SetDefaults_CustomResourceDefinition` of `apiextensions-apiserver/pkg/apis/apiextensions/v1`.

pub mod approval;
pub mod client_config;
pub mod conversion;
pub mod definition;
mod json_paths;
mod table;
mod validate;
mod versions;
mod warnings;

use std::sync::Arc;

use serde_json::Value;

pub use self::definition::Definition;
use super::{Column, Conventions, Generation, Resource, Scope, Strategy, Write};
use crate::kinds::fields::{items_mut, push};
use crate::kinds::parts;
pub use crate::kinds::types::API_EXTENSIONS as TYPES;
use api::{FieldError, Meta, Notes, Release};
use schema::typed::Type;
use text::json::{self, ValueExt};
use text::time::Time;

pub const GROUP: &str = "apiextensions.k8s.io";
pub const PLURAL: &str = "customresourcedefinitions";
pub const KIND: &str = "CustomResourceDefinition";
pub const CLEANUP_FINALIZER: &str = "customresourcecleanup.apiextensions.k8s.io";

/// For its path and its decoder, which are the same in every release.
pub fn resource() -> Resource {
    resource_in(Release::DEFAULT)
}

pub fn resource_in(release: Release) -> Resource {
    Resource {
        group: GROUP.into(),
        version: "v1".into(),
        plural: PLURAL.into(),
        singular: KIND.to_ascii_lowercase(),
        kind: KIND.into(),
        list_kind: [KIND, "List"].concat(),
        short_names: vec!["crd".into(), "crds".into()],
        categories: vec!["api-extensions".into()],
        scope: Scope::Cluster,
        served: true,
        storage_version: "v1".into(),
        has_status: true,
        scale: None,
        deprecation: None,
        conventions: Conventions { generation: Generation::Content, ..Conventions::default() },
        strategy: Arc::new(Definitions { release }),
    }
}

/// The JSON of `spec.versions`: for the schemas, and for a CRD in a file that is too faulty to be a [`Definition`].
pub fn versions(crd: &Value) -> &[Value] {
    crd["spec"]["versions"].items()
}

/// The `openAPIV3Schema` of an entry of `spec.versions`.
pub fn schema_of(version: &Value) -> &Value {
    &version["schema"]["openAPIV3Schema"]
}

pub fn is_established(crd: &Value) -> bool {
    Definition::read(crd).is_established()
}

/// An entry of `status.conditions`.
pub struct Condition {
    kind: &'static str,
    pub is_true: bool,
    reason: &'static str,
    message: String,
}

impl Condition {
    pub fn new(kind: &'static str, is_true: bool, reason: &'static str, message: &str) -> Self {
        Self { kind, is_true, reason, message: message.into() }
    }

    /// Adds the condition, or updates the one of its type. Its time moves only when its status does.
    pub fn set_in(self, status: &mut Value, now: Time) {
        let state = if self.is_true { "True" } else { "False" };
        parts::set_condition(status, parts::condition(self.kind, state, self.reason, &self.message), now);
    }
}

struct Definitions {
    release: Release,
}

impl Strategy for Definitions {
    fn decode(&self, crd: &mut Value, notes: &mut Notes) -> Result<Vec<String>, String> {
        let unknown = TYPES.get_in(self.release, KIND).decode(crd).map_err(|error| error.note("", notes))?;
        json::settle_numbers(crd);
        Ok(unknown)
    }

    fn default(&self, crd: &mut Value, _: &mut Notes) {
        let Definition { spec, status } = Definition::read(crd);
        let names = spec.names;
        if !names.kind.is_empty() {
            let written = crd.slot("spec").slot("names");
            if names.singular.is_empty() {
                written.set("singular", names.kind.to_lowercase());
            }
            if names.list_kind.is_empty() {
                written.set("listKind", format!("{}List", names.kind));
            }
        }
        conversion::default(crd.slot("spec").slot("conversion"));
        if status.stored_versions.is_empty() {
            record_storage_version(crd);
        }
    }

    fn prepare(&self, crd: &mut Value, write: &Write) {
        if write.old.is_none() {
            crd.set("status", TYPES.get("CustomResourceDefinitionStatus").zero());
        }
        if !write.release.has_selectable_fields() {
            for version in
                crd.pointer_mut("/spec/versions").and_then(Value::as_array_mut).into_iter().flatten()
            {
                version.remove("selectableFields");
            }
        }
        if write.subresource.is_empty() {
            record_storage_version(crd);
        }
        if !self.release.keeps_observed_generations_of_crds() {
            crd.slot("status").remove("observedGeneration");
            for condition in items_mut(crd, "status.conditions") {
                condition.remove("observedGeneration");
            }
        }
    }

    fn validate(&self, crd: &Value, write: &Write, notes: &mut Notes) -> Vec<FieldError> {
        match write.subresource {
            "" => validate::definition(crd, write.old, write.release, notes),
            _ => validate::status(&Definition::read(crd)),
        }
    }

    fn begin_deletion(&self, crd: &mut Value, now: Time) {
        if !crd.has_finalizer(CLEANUP_FINALIZER) {
            push(crd.slot("metadata"), "finalizers", CLEANUP_FINALIZER.into());
        }
        let message = "CustomResourceDefinition marked for deletion; CustomResource deletion will begin soon";
        Condition::new("Terminating", true, "InstanceDeletionPending", message)
            .set_in(crd.slot("status"), now);
    }

    fn columns(&self) -> Vec<Column> {
        table::columns(self.release)
    }

    fn cells(&self, crd: &Value, _: Time) -> Vec<Value> {
        table::cells(crd, self.release)
    }

    fn model(&self) -> Option<&'static Type> {
        Some(TYPES.get_in(self.release, KIND))
    }
}

fn record_storage_version(crd: &mut Value) {
    let definition = Definition::read(crd);
    let Some(version) = definition.storage_version().map(String::from) else { return };
    let mut stored = definition.status.stored_versions;
    if !stored.contains(&version) {
        stored.push(version);
        crd.slot("status").set("storedVersions", stored);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_type_is_defined() {
        assert_eq!(super::TYPES.undefined(), [""; 0]);
    }
}
