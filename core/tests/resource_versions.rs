//! Answers that hold a resource version, which no transcript can compare. Their forms are the real server's.

use crd_playground_core::{Options, Playground, Request};
use serde_json::Value;

const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";

fn send(playground: &mut Playground, method: &str, rest: &str) -> (u16, Value) {
    let response = playground.request(&Request::new(method, &format!("{CONFIG_MAPS}{rest}")));
    (response.status, serde_json::from_str(&response.body).unwrap())
}

/// A cluster with one ConfigMap, and its revision.
fn with_one_object() -> (Playground, u64) {
    let mut playground = Playground::new(Options::default());
    let created = playground.run("kubectl create configmap a -o jsonpath={.metadata.resourceVersion}");
    (playground, created.stdout.parse().unwrap())
}

#[test]
fn a_version_from_the_future_times_out() {
    let (mut playground, current) = with_one_object();
    for (rest, retry_after) in [
        ("?resourceVersion=999999", Some(1)),
        ("/a?resourceVersion=999999", Some(1)),
        ("?resourceVersion=999999&resourceVersionMatch=Exact", None),
        ("?resourceVersion=999999&limit=1", None),
    ] {
        let (code, status) = send(&mut playground, "GET", rest);
        assert_eq!(code, 504, "{rest}");
        assert_eq!(
            status["message"],
            format!("Timeout: Too large resource version: 999999, current: {current}")
        );
        assert_eq!(status["details"]["causes"][0]["reason"], "ResourceVersionTooLarge");
        assert_eq!(status["details"]["retryAfterSeconds"].as_u64(), retry_after, "{rest}");
    }
}

#[test]
fn a_page_at_a_version_shows_the_past() {
    let (mut playground, current) = with_one_object();
    let query = format!("?fieldSelector=metadata.name=a&resourceVersion={}", current - 1);
    assert_eq!(send(&mut playground, "GET", &query).1["items"][0]["metadata"]["name"], "a");
    assert_eq!(
        send(&mut playground, "GET", &format!("{query}&limit=1")).1["items"],
        Value::Array(Vec::new())
    );
}

#[test]
fn a_delete_takes_its_precondition_from_the_query() {
    let (mut playground, current) = with_one_object();
    assert_eq!(send(&mut playground, "DELETE", &format!("/a?resourceVersion={}", current - 1)).0, 409);
    assert_eq!(send(&mut playground, "DELETE", &format!("/a?resourceVersion={current}")).0, 200);
}
