//! A new cluster with one CRD in it, where nothing but that CRD judges an object.

use std::sync::{Arc, LazyLock};

use crd_playground_messages::inspect::{Block, Tone};
use serde_json::Value;

use super::definitions::{Definition, Version};
use super::say;
use crate::api::{Detail, Meta, Request, Trace, media};
use crate::cluster::{Cluster, Nodes};
use crate::kinds::{ResourceRef, crd};
use crate::text::json::{self, ValueExt};
use crate::text::time::Time;

/// What every cluster starts with.
pub static PRISTINE: LazyLock<Cluster> = LazyLock::new(|| Cluster::new(Time(0), 0, Nodes::Simulated));

#[derive(Clone)]
pub struct Bench(Cluster);

pub struct Reply {
    /// The object, or the `Status` of a refusal.
    pub body: Value,
    pub is_success: bool,
    pub warnings: Vec<String>,
    pub trace: Arc<Trace>,
}

impl Bench {
    /// The error says why the server refuses the CRD.
    pub fn new(definition: &Definition) -> Result<Self, Block> {
        let mut bench = Self(PRISTINE.clone());
        bench.0.set_detail(Detail::Notes);
        let reply = bench.send("POST", &crd::resource().path("", ""), &standalone(definition.crd()));
        if reply.is_success {
            return Ok(bench);
        }
        let text = format!(
            "The server would refuse the CRD of `{}`, so nothing can be tried against it.",
            definition.kind()
        );
        Err(say::finding(Tone::Bad, &text, definition.links("metadata.name"), vec![reply.server_text()]))
    }

    pub fn resource(&self, version: &Version) -> Option<ResourceRef> {
        self.0.registry().find_kind(&version.api_version(), version.definition.kind())
    }

    pub fn add_namespace(&mut self, name: &str) {
        let mut namespace = Value::Null;
        namespace.set_meta("name", name);
        self.send("POST", "/api/v1/namespaces", &namespace);
    }

    /// As kubectl does, it asks the server to refuse unknown fields.
    pub fn send(&mut self, method: &str, path: &str, object: &Value) -> Reply {
        let request =
            Request::new(method, path).with_query("fieldValidation", "Strict").with_json(media::JSON, object);
        let before = self.0.last_trace_id();
        let response = self.0.request(&request);
        let trace = self.0.traces_after(before).next().cloned().unwrap_or_default();
        Reply {
            body: response.json(),
            is_success: response.is_success(),
            warnings: response.warnings(),
            trace,
        }
    }
}

impl Reply {
    pub fn server_text(&self) -> Block {
        say::code("The server says", self.body["message"].text())
    }
}

/// A CRD as a new cluster can take it. Such a cluster has no conversion webhook.
pub fn standalone(crd: &Value) -> Value {
    let mut crd = as_written(crd);
    crd.remove("status");
    crd.slot("spec").remove("conversion");
    crd
}

/// An object without what a cluster added to its metadata, and without the owners that it had there.
pub fn as_written(object: &Value) -> Value {
    const ADDED: [&str; 8] = [
        "uid",
        "resourceVersion",
        "generation",
        "creationTimestamp",
        "deletionTimestamp",
        "deletionGracePeriodSeconds",
        "managedFields",
        "ownerReferences",
    ];
    let mut object = object.clone();
    ADDED.iter().for_each(|field| drop(object.remove_meta(field)));
    if let Some(mut annotations) = object.remove_meta("annotations") {
        annotations.remove(crate::api::meta::LAST_APPLIED);
        if annotations != json::object([]) {
            object.set_meta("annotations", annotations);
        }
    }
    object
}
