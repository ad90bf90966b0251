//! What `kubectl get crd` shows.
//!
//! Mirrors `apiextensions-apiserver/pkg/registry/customresourcedefinition/tableconvertor`.

use serde_json::Value;

use super::{is_established, versions};
use crate::kinds::Column;
use api::{Meta, Release};
use text::json::ValueExt;

pub fn columns(release: Release) -> Vec<Column> {
    let created = Column::new("Created At", "date", "When the server stored the object.");
    if !release.has_detailed_crd_table() {
        return vec![Column::name(), created];
    }
    let wide =
        |name, type_name, description| Column { priority: 1, ..Column::new(name, type_name, description) };
    vec![
        Column::name(),
        Column::new("Scope", "string", "Whether the custom resources are in namespaces."),
        Column::new("Versions", "string", "The versions that are served."),
        created,
        wide("Group", "string", "The API group of the custom resources."),
        wide("Kind", "string", "The kind of the custom resources."),
        wide("ShortNames", "string", "The short names of the resource."),
        wide("Established", "boolean", "Whether the resource is served."),
    ]
}

pub fn cells(crd: &Value, release: Release) -> Vec<Value> {
    let created = crd.meta("creationTimestamp").clone();
    if !release.has_detailed_crd_table() {
        return vec![crd.name().into(), created];
    }
    let spec = &crd["spec"];
    let mut served = Vec::new();
    for version in versions(crd).iter().filter(|version| version["served"] == true) {
        let mark = if version["storage"] == true { "(storage)" } else { "" };
        served.push([version["name"].text(), mark].concat());
    }
    served.sort();
    vec![
        crd.name().into(),
        spec["scope"].clone(),
        served.join(",").into(),
        created,
        spec["group"].clone(),
        spec["names"]["kind"].clone(),
        spec["names"]["shortNames"].texts().collect::<Vec<_>>().join(",").into(),
        is_established(crd).into(),
    ]
}
