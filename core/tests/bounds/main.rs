//! Memory is bounded in bytes, and work grows with the job. These tests count; `tests/bench` times.

mod growth;
mod heap;
mod memory;
mod runaway;
mod watches;

use api::media;
use crd_playground_core::{Options, Playground, Request};
use serde_json::{Value, json};

const MEGABYTE: usize = 1 << 20;
const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";

fn playground() -> Playground {
    Playground::new(Options::default())
}

#[track_caller]
fn send(playground: &mut Playground, request: Request) {
    let response = playground.request(&request.with_header("Accept", media::METADATA));
    assert!(response.is_success(), "{}", response.body);
}

#[track_caller]
fn create(playground: &mut Playground, path: &str, object: Value) {
    send(playground, Request::new("POST", path).with_json(media::JSON, &object));
}

#[track_caller]
fn patch(playground: &mut Playground, path: &str, patch: Value) {
    send(playground, Request::new("PATCH", path).with_json(media::MERGE_PATCH, &patch));
}

#[track_caller]
fn run(playground: &mut Playground, line: &str) -> String {
    let output = playground.run(line);
    assert_eq!(output.code, 0, "{line}: {}", output.stderr);
    output.stdout
}

/// A namespaced kind in `example.com`, whose plural is its name in lower case with an `s`.
fn definition(kind: &str, spec: Value) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    json!({
        "metadata": {"name": format!("{plural}.example.com")},
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"plural": plural, "kind": kind},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    })
}

fn open_schema() -> Value {
    json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})
}

/// Makes the ConfigMap `large`, of half a megabyte.
fn create_large(playground: &mut Playground) {
    let data = json!({"text": "x".repeat(MEGABYTE / 2)});
    create(playground, CONFIG_MAPS, json!({"metadata": {"name": "large"}, "data": data}));
}

fn relabel_large(playground: &mut Playground, round: usize) {
    let labels = json!({"round": round.to_string()});
    patch(playground, &format!("{CONFIG_MAPS}/large"), json!({"metadata": {"labels": labels}}));
}
