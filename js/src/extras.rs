//! Calls out to jq and sed, which are a module of their own (js/extras), through js/package/extras.ts.

use std::cell::RefCell;

use extras::{Job, Output};
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ run(job: unknown, input: string): unknown }")]
    pub type Extras;

    /// Throws a string.
    #[wasm_bindgen(method, catch)]
    fn run(this: &Extras, job: JsValue, input: &str) -> Result<JsValue, JsValue>;
}

thread_local! {
    static MODULE: RefCell<Option<Extras>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = provideExtras)]
pub fn provide(module: Extras) {
    MODULE.set(Some(module));
    extras::provide(run);
}

fn run(job: &Job, input: &str) -> Result<Output, String> {
    let job = to_value(job).map_err(|error| error.to_string())?;
    let output = MODULE.with_borrow(|module| module.as_ref().map(|module| module.run(job, input)));
    let output = output
        .ok_or("this build lacks the program")?
        .map_err(|thrown| thrown.as_string().unwrap_or_default())?;
    from_value(output).map_err(|error| error.to_string())
}
