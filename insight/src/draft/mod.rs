//! First drafts of CRDs: for some objects that have none, or around a schema that stands alone.

mod infer;
mod names;
mod wrap;

use std::collections::BTreeSet;

use messages::editor::NewFile;
use serde_json::Value;

use self::infer::Shape;
pub use self::wrap::{is_schema, wrap};
use crate::manifest::{self, Manifest};
use crate::source::File;
use crate::trial::{Effect, Trial};
use crate::wording::inline;
use api::{Meta, compare_versions, split_api_version};
use cluster::Cluster;
use cluster::kinds::crd;
use schema::embedded::META_FIELDS;
use text::json::ValueExt;
use text::yaml;
use words::say;

/// A CRD that accepts every object of this group and kind in the files, and keeps all their fields.
/// The error says why the cluster could have none.
pub fn new_definition(
    cluster: &Cluster,
    files: &[File],
    api_version: &str,
    kind: &str,
) -> Result<NewFile, String> {
    let group = split_api_version(api_version).0;
    let is_sample = |manifest: &Manifest| {
        manifest.value["kind"] == kind && split_api_version(manifest.value["apiVersion"].text()).0 == group
    };
    let manifests = manifest::search(files, kind, &is_sample);
    let objects: Vec<&Value> = manifests.iter().map(|manifest| &manifest.value).collect();
    let first = objects.first().ok_or_else(|| say!("draft-no-object", kind))?;
    if !group.contains('.') {
        return Err(say!("draft-group", kind, api_version));
    }
    let plural = names::plural(kind);
    let text = write(&objects, group, kind, &plural);

    let mut trial = Trial::new(cluster);
    let definition =
        yaml::parse(&text).map_err(|error| say!("draft-unreadable", kind, error = error.to_string()))?;
    let verdict = trial.write("POST", &crd::resource().path("", ""), &definition, Effect::Store);
    if let Some(reason) = verdict.reasons().first() {
        return Err(say!("draft-refused", kind, reason));
    }
    if trial.resource_of(first).is_none() {
        return Err(say!("draft-name-taken", kind, group));
    }
    Ok(NewFile { stem: format!("{}-crd", kind.to_lowercase()), text })
}

fn write(objects: &[&Value], group: &str, kind: &str, plural: &str) -> String {
    let mut root = Shape::default();
    for object in objects {
        let mut content = Value::clone(object);
        for field in META_FIELDS {
            content.remove(field);
        }
        root.add(&content);
    }
    let is_cluster_wide = kind.starts_with("Cluster")
        && kind != "Cluster"
        && objects.iter().all(|object| object.namespace().is_empty());
    let mut text = header(group, kind, plural, if is_cluster_wide { "Cluster" } else { "Namespaced" });

    // Versions convert by `apiVersion` alone, so each gets all the fields.
    let versions: BTreeSet<&str> =
        objects.iter().map(|object| split_api_version(object["apiVersion"].text()).1).collect();
    let mut versions = Vec::from_iter(versions);
    versions.sort_by(|a, b| compare_versions(a, b));
    for (index, version) in versions.into_iter().enumerate() {
        text += &format!(
            "    - name: {}\n      served: true\n      storage: {}\n",
            inline(&version.into()),
            index == 0
        );
        if objects.iter().any(|object| object["status"].is_object()) {
            text += "      subresources:\n        status: {}\n";
        }
        text += "      schema:\n        openAPIV3Schema:\n";
        root.write_root(&mut text, 10);
    }
    text
}

/// A CRD's lines up to and with `versions:`.
fn header(group: &str, kind: &str, plural: &str, scope: &str) -> String {
    let word = |text: &str| inline(&text.into());
    let mut text = format!("apiVersion: {}/v1\nkind: {}\n", crd::GROUP, crd::KIND);
    text += &format!("metadata:\n  name: {}\n", word(&format!("{plural}.{group}")));
    if names::is_protected(group) {
        text += "  annotations:\n    api-approved.kubernetes.io: unapproved, a draft\n";
    }
    text += &format!("spec:\n  group: {}\n  scope: {scope}\n  names:\n", word(group));
    text += &format!("    kind: {}\n    plural: {}\n", word(kind), word(plural));
    text += &format!("    singular: {}\n  versions:\n", word(&kind.to_lowercase()));
    text
}
