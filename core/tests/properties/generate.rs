//! Seeded objects and requests, about half of them valid.

use crd_playground_core::Request;
use fastrand::Rng;
use serde_json::{Value, json};

pub const THINGS: &str = "/apis/example.com/v1/namespaces/default/things";

pub const CRD: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: things, kind: Thing}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
            spec:
              type: object
              x-kubernetes-validations: [{rule: self.size <= oldSelf.size + 5}]
              properties:
                size: {type: integer, maximum: 8, default: 1}
                free: {type: object, x-kubernetes-preserve-unknown-fields: true}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, port: {type: integer, default: 80}}
";

const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
/// Pieces of strings that YAML would read as something else, or must fold or escape.
const PIECES: [&str; 24] = [
    "yes",
    "no",
    "~",
    "null",
    "0777",
    "1e3",
    "1_000",
    "12:30",
    "2001-01-01",
    " ",
    "\n",
    "\t",
    ": ",
    " #",
    "- ",
    "'",
    "\"",
    "\\",
    "é",
    "한",
    "😀",
    "\u{feff}",
    "&a",
    "some words that make the line long enough to be folded ",
];

pub struct Generator(Rng);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn thing(&mut self) -> Value {
        let port = |generator: &mut Self| match generator.0.bool() {
            true => json!({"name": generator.pick(&NAMES)}),
            false => json!({"name": generator.pick(&NAMES), "port": generator.0.u16(..3)}),
        };
        // Never none: as on a real cluster, a server-side apply needs two tries to empty a map list.
        let ports: Vec<Value> = (0..self.0.usize(1..3)).map(|_| port(self)).collect();
        let mut spec = json!({"ports": ports, "size": self.0.i64(0..10), "free": {"text": self.text()}});
        spec.as_object_mut().unwrap().retain(|_, _| self.0.u8(..4) > 0);
        let metadata = json!({"name": self.pick(&NAMES), "labels": {"tier": self.pick(&NAMES[..2])}});
        json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": metadata, "spec": spec})
    }

    /// A write of any verb. `list` has the resource versions that make an update current.
    pub fn write(&mut self, list: &Value) -> Request {
        let mut thing = self.thing();
        let name = thing["metadata"]["name"].clone();
        let path = format!("{THINGS}/{}", name.as_str().unwrap());
        let send = |method, path: &str, media, body: Value| {
            Request::new(method, path).with_body(media, body.to_string())
        };
        let merge = |path: &str, patch| send("PATCH", path, "application/merge-patch+json", patch);
        match self.0.u8(..9) {
            0 | 1 => send("POST", THINGS, "application/json", thing),
            2 => {
                let live =
                    list["items"].as_array().unwrap().iter().find(|item| item["metadata"]["name"] == name);
                let current = live
                    .filter(|_| self.0.u8(..4) > 0)
                    .map(|live| live["metadata"]["resourceVersion"].clone());
                thing["metadata"]["resourceVersion"] = current.unwrap_or(json!("1"));
                send("PUT", &path, "application/json", thing)
            }
            3 => merge(&path, thing),
            4 => merge(&format!("{path}/status"), json!({"status": {"seen": self.any(2)}})),
            5 => merge(
                &path,
                json!({"metadata": {"finalizers": self.0.bool().then_some(["example.com/hold"])}}),
            ),
            6 => {
                let steps = json!([{"op": self.pick(&["add", "replace", "test"]), "path": "/spec/size", "value": self.any(0)}]);
                send("PATCH", &path, "application/json-patch+json", steps)
            }
            7 => send("PATCH", &path, "application/apply-patch+yaml", thing)
                .with_query("fieldManager", self.pick(&NAMES[..2])),
            _ => Request::new("DELETE", &path),
        }
    }

    pub fn any(&mut self, depth: u8) -> Value {
        let count = self.0.usize(..4);
        match self.0.u8(..if depth == 0 { 5 } else { 8 }) {
            0 => json!(self.0.bool().then(|| self.0.bool())),
            1 => json!(self.0.i64(-3..12)),
            2 => json!(self.0.f64() * 10_f64.powi(self.0.i32(-9..9))),
            3 | 4 => json!(self.text()),
            5 => (0..count).map(|_| self.any(depth - 1)).collect(),
            _ => Value::Object((0..count).map(|_| (self.text(), self.any(depth - 1))).collect()),
        }
    }

    fn text(&mut self) -> String {
        (0..self.0.usize(..5)).map(|_| self.pick(&PIECES)).collect()
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.usize(..choices.len())]
    }
}
