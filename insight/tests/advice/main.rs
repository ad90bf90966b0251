//! Advice is a prediction. These tests follow it, on seeded and on real CRDs, and compare what happens.

mod corpus;
mod costs;
mod drafts;
mod fixes;
mod generate;
mod languages;
mod pasted;
mod policies;
mod releases;
mod samples;
mod schemas;
mod typing;
mod unapplied;
mod upgrades;
mod written;

use std::sync::LazyLock;

use api::{Request, Response, media};
use cluster::Cluster;
use messages::editor::{Fix, Mark, MarkKind, Position};
use serde_json::Value;
use shell::{Options, Shell};
use text::json::ValueExt;

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

static EMPTY: LazyLock<Cluster> = LazyLock::new(|| Shell::new(Options::default()).cluster().clone());

/// The seeds of a test. `SEEDS=5000` tries more.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// The marks of a file, but for notes.
fn problems(text: &str) -> Vec<Mark> {
    let mut marks =
        crd_playground_insight::check(&EMPTY, &[("file.yaml", text)], &["file.yaml"]).remove(0).marks;
    marks.retain(|mark| mark.kind != MarkKind::Note);
    marks
}

fn labels(marks: &[Mark]) -> Vec<&str> {
    marks.iter().map(|mark| mark.label.as_str()).collect()
}

/// Makes the edits as an editor would.
fn fixed(text: &str, fix: &Fix) -> String {
    let offset = |position: Position| {
        let start: usize = text.split_inclusive('\n').take(position.line as usize - 1).map(str::len).sum();
        let units: Vec<u16> = text[start..].encode_utf16().take(position.column as usize).collect();
        start + String::from_utf16(&units).unwrap().len()
    };
    let mut edits: Vec<_> = fix.edits.iter().collect();
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    assert!(edits.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start), "{fix:?} overlaps");
    let mut result = text.to_owned();
    for edit in edits.into_iter().rev() {
        result.replace_range(offset(edit.span.start)..offset(edit.span.end), &edit.text);
    }
    result
}

/// Sends a write as kubectl does, with strict field validation.
fn send(cluster: &mut Cluster, method: &str, path: &str, body: &Value) -> Response {
    let request = Request::new(method, path).with_query("fieldValidation", "Strict");
    cluster.request(&request.with_json(media::JSON, body))
}

/// A new cluster with this CRD, or the server's refusal.
fn cluster_with(definition: &Value) -> Result<Cluster, String> {
    let mut cluster = EMPTY.clone();
    let response = send(&mut cluster, "POST", CRDS, definition);
    if response.is_success() { Ok(cluster) } else { Err(response.body) }
}

fn cluster_with_text(text: &str) -> Cluster {
    let definition = text::yaml::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    cluster_with(&definition).unwrap_or_else(|refusal| panic!("{refusal}\n{text}"))
}

/// The object as the server would store it, without its metadata, or the server's refusal.
fn create(cluster: &Cluster, object: &Value) -> Result<Value, String> {
    let resource = cluster.registry().find_kind(object["apiVersion"].text(), object["kind"].text());
    let path = resource.ok_or("the kind is not served")?.path("default", "");
    let response = send(&mut cluster.clone(), "POST", &path, object);
    let mut stored = response.json();
    stored.remove("metadata");
    if response.is_success() { Ok(stored) } else { Err(response.body) }
}
