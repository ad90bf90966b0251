//! The engine as WebAssembly. One build serves the npm package (`package`) and the page's worker (`session`).

mod extras;
#[cfg(target_family = "wasm")]
mod heap;
mod objects;
mod package;
mod query;
mod session;
mod values;
mod webhooks;

use wasm_bindgen::prelude::wasm_bindgen;

/// A panic ends in a trap, which says nothing. This logs its message and place first.
#[wasm_bindgen(start)]
fn log_panics() {
    console_error_panic_hook::set_once();
}
