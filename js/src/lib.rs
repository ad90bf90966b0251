//! The engine as WebAssembly, for js/package/index.ts. Records cross as lists of strings, which cost no serialisation.

#[cfg(target_family = "wasm")]
mod heap;

use crd_playground_core::{DiscoveryCache, Options, Playground, Request, Watch, run_scenario};
use crd_playground_messages::validation::{File, Settings, Severity, Status};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Handle(Playground);

#[wasm_bindgen]
impl Handle {
    #[wasm_bindgen(constructor)]
    pub fn new(now_ms: f64, seed: f64, node: bool, discovery_cache: &str) -> Self {
        let discovery_cache =
            if discovery_cache == "warm" { DiscoveryCache::Warm } else { DiscoveryCache::Cold };
        Self(Playground::new(Options { now_ms: now_ms as i64, seed: seed as u64, node, discovery_cache }))
    }

    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(&mut self, name: &str, text: &str) {
        self.0.write_file(name, text);
    }

    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(&self, name: &str) -> Option<String> {
        self.0.read_file(name)
    }

    /// The exit status, standard output and standard error.
    pub fn run(&mut self, line: &str) -> Vec<String> {
        let output = self.0.run(line);
        vec![output.code.to_string(), output.stdout, output.stderr]
    }

    /// The status, the body, and then the headers. Headers alternate names and values.
    pub fn request(
        &mut self,
        method: String,
        path: String,
        headers: Vec<String>,
        body: String,
    ) -> Vec<String> {
        let response = self.0.request(&Request { method, path, headers: pairs(&headers), body });
        let headers = response.headers.into_iter().flat_map(<[String; 2]>::from);
        [response.status.to_string(), response.body].into_iter().chain(headers).collect()
    }

    pub fn watch(&mut self, path: &str, headers: Vec<String>) -> Result<WatchHandle, JsError> {
        let request =
            Request { headers: pairs(&headers), ..Request::new("GET", path) }.with_query("watch", "true");
        let watch = self.0.watch(&request).map(WatchHandle);
        watch.map_err(|refusal| {
            JsError::new(&format!("the server opened no watch: {} {}", refusal.status, refusal.body))
        })
    }

    /// One line of JSON for each event.
    pub fn poll(&mut self, watch: &mut WatchHandle) -> Vec<String> {
        self.0.poll_watch(&mut watch.0)
    }

    pub fn advance(&mut self, ms: f64) {
        self.0.advance(ms as u64);
    }

    pub fn now(&self) -> f64 {
        self.0.now_ms() as f64
    }
}

#[wasm_bindgen]
pub struct WatchHandle(Watch);

#[wasm_bindgen]
impl WatchHandle {
    #[wasm_bindgen(js_name = isClosed)]
    pub fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}

/// For each command: "true" if it matched, its input, and its expected and actual output.
#[wasm_bindgen]
pub fn play(scenario: &str, now_ms: f64) -> Result<Vec<String>, JsError> {
    let turns = run_scenario(scenario, now_ms as i64)?.turns.into_iter();
    Ok(turns
        .flat_map(|turn| {
            [turn.matches().to_string(), turn.input, turn.expected.join("\n"), turn.actual.join("\n")]
        })
        .collect())
}

/// Files alternate names and texts. Records have seven fields. That of an object (status, line, file,
/// apiVersion, kind, namespace, name) precedes those of its findings (severity, line, column, field, message).
#[wasm_bindgen]
pub fn judge(
    files: Vec<String>,
    old: Vec<String>,
    all_versions: bool,
    ignore_missing: bool,
    now_ms: f64,
) -> Vec<String> {
    let read = |files: &[String]| {
        pairs(files).into_iter().map(|(name, text)| File { name, text }).collect::<Vec<_>>()
    };
    let settings = Settings { all_versions, ignore_missing };
    let mut records = Vec::new();
    for verdict in
        crd_playground_core::internal::validate(&read(&files), &read(&old), settings, now_ms as i64)
    {
        let status = match verdict.status {
            Status::Valid => "valid",
            Status::Invalid => "invalid",
            Status::Skipped => "skipped",
        };
        let line = verdict.line.to_string();
        records.extend([
            status.into(),
            line,
            verdict.file,
            verdict.api_version,
            verdict.kind,
            verdict.namespace,
            verdict.name,
        ]);
        for finding in verdict.findings {
            let severity = if finding.severity == Severity::Error { "error" } else { "warning" };
            let (line, column) = (finding.line.to_string(), finding.column.to_string());
            records.extend([
                severity.into(),
                line,
                column,
                finding.field,
                finding.message,
                String::new(),
                String::new(),
            ]);
        }
    }
    records
}

fn pairs(alternating: &[String]) -> Vec<(String, String)> {
    alternating.as_chunks().0.iter().map(|pair| pair.clone().into()).collect()
}
