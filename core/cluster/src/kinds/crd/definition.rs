//! A CRD as the engine reads it.
//!
//! Mirrors the types of `apiextensions-apiserver/pkg/apis/apiextensions/v1`. Schemas are left in the JSON, from which
//! `schema::Schema` is compiled. Fields with a few allowed values are strings, as validation must quote the others.

use api::GroupResource;
use serde::Deserialize;
use serde_json::Value;
use text::json::{self, ValueExt};

use crate::kinds::read::{or_default, read};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Definition {
    pub spec: Spec,
    pub status: DefinitionStatus,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    pub group: String,
    pub names: Names,
    pub scope: String,
    #[serde(deserialize_with = "or_default")]
    pub versions: Vec<Version>,
    pub conversion: Conversion,
    pub preserve_unknown_fields: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Names {
    pub plural: String,
    pub singular: String,
    pub short_names: Vec<String>,
    pub kind: String,
    pub list_kind: String,
    pub categories: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Version {
    pub name: String,
    pub served: bool,
    pub storage: bool,
    pub deprecated: bool,
    pub deprecation_warning: Option<String>,
    pub subresources: Subresources,
    pub additional_printer_columns: Vec<ColumnDefinition>,
    pub selectable_fields: Vec<SelectableField>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Subresources {
    pub status: Option<StatusSubresource>,
    pub scale: Option<ScaleSubresource>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StatusSubresource {}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ScaleSubresource {
    pub spec_replicas_path: String,
    pub status_replicas_path: String,
    pub label_selector_path: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ColumnDefinition {
    pub name: String,
    #[serde(rename = "type")]
    pub type_name: String,
    pub format: String,
    pub description: String,
    pub priority: i64,
    pub json_path: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SelectableField {
    pub json_path: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Conversion {
    pub strategy: String,
    pub webhook: WebhookConversion,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WebhookConversion {
    pub client_config: Option<ClientConfig>,
    #[serde(deserialize_with = "or_default")]
    pub conversion_review_versions: Vec<String>,
}

/// Where a conversion webhook or an admission webhook is.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ClientConfig {
    pub url: Option<String>,
    pub service: Option<ServiceReference>,
    /// In base64.
    pub ca_bundle: Option<String>,
}

impl ClientConfig {
    /// The URL that a review is posted to.
    pub fn address(&self, timeout_seconds: u64) -> String {
        let (host, path) = match &self.service {
            Some(ServiceReference { namespace, name, path, port }) => {
                (format!("{name}.{namespace}.svc:{port}"), path.as_deref().unwrap_or_default())
            }
            None => {
                let url = self.url.as_deref().unwrap_or_default();
                let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
                let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
                (host.into(), path)
            }
        };
        // As `path.Join` in `rest.NewRequest`. envtest relies on it, for it writes URLs with two slashes.
        let mut segments = Vec::new();
        for segment in path.split('/') {
            match segment {
                "" | "." => {}
                ".." => drop(segments.pop()),
                _ => segments.push(segment),
            }
        }
        format!("https://{host}/{}?timeout={timeout_seconds}s", segments.join("/"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ServiceReference {
    pub namespace: String,
    pub name: String,
    pub path: Option<String>,
    pub port: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DefinitionStatus {
    #[serde(deserialize_with = "or_default")]
    pub conditions: Vec<DefinitionCondition>,
    pub accepted_names: Names,
    #[serde(deserialize_with = "or_default")]
    pub stored_versions: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DefinitionCondition {
    #[serde(rename = "type")]
    pub type_name: String,
    pub status: String,
    pub message: String,
}

impl Definition {
    pub fn read(decoded: &Value) -> Self {
        read(decoded)
    }

    pub fn group_resource(&self) -> GroupResource {
        GroupResource::new(&self.spec.group, &self.spec.names.plural)
    }

    pub fn storage_version(&self) -> Option<&str> {
        self.spec.versions.iter().find(|version| version.storage).map(|version| version.name.as_str())
    }

    pub fn condition(&self, type_name: &str) -> Option<&DefinitionCondition> {
        self.status.conditions.iter().find(|condition| condition.type_name == type_name)
    }

    pub fn is_established(&self) -> bool {
        self.condition("Established").is_some_and(|condition| condition.status == "True")
    }

    /// Whether it asks for names that it has not been given.
    pub fn is_waiting_for_names(&self) -> bool {
        self.spec.names != self.status.accepted_names
    }
}

impl Conversion {
    pub fn is_by_webhook(&self) -> bool {
        self.strategy == "Webhook"
    }
}

impl Names {
    /// As Go writes it, which leaves out what is optional and empty.
    pub fn to_json(&self) -> Value {
        let mut names =
            json::object([("plural", self.plural.as_str().into()), ("kind", self.kind.as_str().into())]);
        for (field, name) in [("singular", &self.singular), ("listKind", &self.list_kind)] {
            if !name.is_empty() {
                names.set(field, name.as_str());
            }
        }
        for (field, list) in [("shortNames", &self.short_names), ("categories", &self.categories)] {
            if !list.is_empty() {
                names.set(field, list.as_slice());
            }
        }
        names
    }
}
