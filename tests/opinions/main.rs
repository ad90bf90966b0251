//! Second opinions on seeded random input: the `jsonschema` crate on schemas, the `cel` crate on rules.

mod rules;
mod schemas;

use api::Detail;
use api::{Request, Response};
use cluster::{Cluster, Nodes};
use serde_json::{Value, json};
use text::time::Time;

/// A cluster with one CRD, whose `spec` has a given schema.
struct Probe(Cluster);

impl Probe {
    /// The error is the server's refusal of the CRD.
    fn new(spec: &Value) -> Result<Self, String> {
        thread_local!(static EMPTY: Cluster = Cluster::new(Time(0), 0, Nodes::None));
        let mut probe = Self(EMPTY.with(Cluster::clone));
        probe.0.set_detail(Detail::Notes);
        let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
        let crd = json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": "probes.example.com"},
            "spec": {
                "group": "example.com",
                "scope": "Cluster",
                "names": {"plural": "probes", "kind": "Probe"},
                "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
            },
        });
        let response = probe.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", &crd);
        if response.is_success() { Ok(probe) } else { Err(response.body) }
    }

    /// Creates an object as a dry run. Returns its `spec` as it would be stored, or the refusal.
    fn create(&mut self, spec: &Value) -> Result<Value, String> {
        let object =
            json!({"apiVersion": "example.com/v1", "kind": "Probe", "metadata": {"name": "a"}, "spec": spec});
        let response = self.post("/apis/example.com/v1/probes?dryRun=All", &object);
        let mut answer: Value = serde_json::from_str(&response.body).unwrap();
        if response.is_success() { Ok(answer["spec"].take()) } else { Err(answer["message"].to_string()) }
    }

    fn post(&mut self, path: &str, body: &Value) -> Response {
        let headers = vec![("Content-Type".into(), "application/json".into())];
        self.0.request(&Request { headers, body: body.to_string(), ..Request::new("POST", path) })
    }
}

fn pick<'a, T>(random: &mut fastrand::Rng, choices: &'a [T]) -> &'a T {
    &choices[random.u32(..choices.len() as u32) as usize]
}
