//! The engine as WebAssembly: a [`Handle`](handle::Handle) for the npm package, and a
//! [`Session`](session::Session) for the page's worker. js/package/ holds their JavaScript ends.

mod handle;
mod session;

use wasm_bindgen::prelude::*;

/// Without this, a panic would reach JavaScript as "unreachable" and nothing more.
#[wasm_bindgen(start)]
fn explain_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
