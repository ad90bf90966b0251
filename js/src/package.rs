//! What the npm package calls, from js/package/index.ts.

use api::Request;
use cluster::{Cluster, Watch};
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use shell::Shell;
use wasm_bindgen::prelude::*;

use crate::values::{Call, CommandResult, Mismatch, Reply, ScenarioResult, Setup, Validation};
use crate::webhooks::{self, Webhooks};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as values from "../package/values.generated.js";"#;

#[wasm_bindgen]
pub struct Handle(Shell);

#[wasm_bindgen]
impl Handle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "values.Setup")] setup: JsValue,
    ) -> Result<Self, JsValue> {
        Ok(Self(from_value::<Setup>(setup)?.into()))
    }

    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(&mut self, name: &str, text: &str) {
        self.0.write_file(name, text);
    }

    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(&self, name: &str) -> Option<String> {
        self.0.read_file(name)
    }

    #[wasm_bindgen(unchecked_return_type = "values.CommandResult")]
    pub fn run(&mut self, line: &str) -> Result<JsValue, JsError> {
        let output = self.0.run(line);
        self.clear_logs();
        to_js(&CommandResult::from(output))
    }

    #[wasm_bindgen(unchecked_return_type = "values.Reply")]
    pub fn request(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "values.Call")] call: JsValue,
    ) -> Result<JsValue, JsError> {
        let request = Request::from(from_value::<Call>(call)?);
        let response = self.0.request(&request);
        self.clear_logs();
        to_js(&Reply::from(response))
    }

    pub fn watch(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "values.Call")] call: JsValue,
    ) -> Result<WatchHandle, JsError> {
        let request = Request::from(from_value::<Call>(call)?).with_query("watch", "true");
        self.0.watch(&request).map(WatchHandle).map_err(|refusal| {
            JsError::new(&format!("the server opened no watch: {} {}", refusal.status, refusal.body))
        })
    }

    /// One line of JSON for each event.
    pub fn poll(&mut self, watch: &mut WatchHandle) -> Vec<String> {
        self.0.poll_watch(&mut watch.0)
    }

    /// Sends the reviews for these endpoints, each a URL or a Service's `NAMESPACE/NAME`, to `webhooks`.
    #[wasm_bindgen(js_name = callOut)]
    pub fn call_out(&mut self, endpoints: Vec<String>, webhooks: Webhooks) {
        self.0.with_cluster(|cluster| webhooks::connect(cluster, endpoints, webhooks));
    }

    pub fn advance(&mut self, milliseconds: f64) {
        self.0.advance(milliseconds as u64);
    }

    pub fn now(&self) -> f64 {
        self.0.now_ms() as f64
    }

    /// The package offers no way to read them.
    fn clear_logs(&mut self) {
        self.0.with_cluster(Cluster::clear_logs);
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

#[wasm_bindgen(js_name = runScenario, unchecked_return_type = "values.ScenarioResult")]
pub fn run_scenario(scenario: &str, now_ms: f64) -> Result<JsValue, JsError> {
    let turns = scenario::run_scenario(scenario, now_ms as i64)?.turns;
    let commands = turns.len();
    let mismatches = turns.into_iter().filter(|turn| !turn.matches()).map(Mismatch::from).collect();
    to_js(&ScenarioResult { commands, mismatches })
}

#[wasm_bindgen(unchecked_return_type = "values.Verdict[]")]
pub fn validate(
    #[wasm_bindgen(unchecked_param_type = "values.Validation")] validation: JsValue,
) -> Result<JsValue, JsError> {
    let Validation { kubernetes, files, old, settings, now_ms } = from_value(validation)?;
    let releases = kubernetes.as_deref().map(str::parse).transpose()?.unwrap_or_default();
    to_js(&insight::validation::validate_across(releases, &files, &old, settings, now_ms))
}

pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}
