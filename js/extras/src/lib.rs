//! jq and sed as a WebAssembly module of their own. js/src/extras.rs is the other end.

use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

/// From an `extras::Job` to its `extras::Output`.
#[wasm_bindgen]
pub fn run(job: JsValue, input: JsValue) -> Result<JsValue, JsError> {
    // Each job gets a fresh instance: memory never shrinks, and a filter may use up all of it, or the stack.
    // So the input is no `&str`, which the glue would copy into the memory of the instance before.
    wasm_bindgen::handler::schedule_reinit();
    let output = extras::run(&from_value(job)?, &from_value::<String>(input)?)
        .map_err(|message| JsError::new(&message))?;
    Ok(to_value(&output)?)
}
