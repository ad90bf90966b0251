//! A cluster behind standard input and output, for the differential run: one REST call a line.
//!
//! It speaks the protocol of `tests/conformance/harness/bridge.mjs`, and needs no wasm build. Its argument, if any, is a
//! release.

use std::io;

use crd_playground_core::{Options, Playground, Request};
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let now_ms = std::time::UNIX_EPOCH.elapsed()?.as_millis().try_into()?;
    let release = std::env::args().nth(1).map(|name| name.parse()).transpose()?.unwrap_or_default();
    let mut playground = Playground::with_release(release, Options { now_ms, ..Options::default() });
    println!("null");
    for line in io::stdin().lines() {
        let (_, call): (String, Value) = serde_json::from_str(&line?)?;
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let headers = call["headers"].as_object().into_iter().flatten();
        let response = playground.request(&Request {
            method: text(&call["method"]),
            path: text(&call["path"]),
            headers: headers.map(|(name, value)| (name.clone(), text(value))).collect(),
            body: text(&call["body"]),
        });
        println!("{}", json!({"status": response.status, "body": response.body}));
    }
    Ok(())
}
