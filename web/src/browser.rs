//! The browser's services that are shorter to reach from TypeScript; their side is static/browser/.

use serde::Deserialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// The most that a link may expand to, or a URL may deliver.
pub const MOST_BYTES: usize = 8 << 20;

#[derive(Deserialize)]
pub enum Fetched {
    Text(String),
    Status(u16, String),
    /// Browsers don't tell a network failure from a cross-origin refusal.
    Unreachable,
    TooLarge,
    NotText,
}

/// The names and texts of files, then the names of those that were refused, with the reason.
pub type Brought = (Vec<(String, String)>, Vec<(String, String)>);

pub async fn fetch(url: &str) -> Fetched {
    let json = fetch_text(url, MOST_BYTES).await.as_string().unwrap_or_default();
    serde_json::from_str(&json).unwrap_or(Fetched::Unreachable)
}

/// Whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    let clipboard = gloo_utils::window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

/// A function for JavaScript to keep.
pub fn listener(receive: impl Fn(String) + 'static) -> JsValue {
    Closure::<dyn Fn(String)>::new(receive).into_js_value()
}

/// The address of the site, without query or fragment.
pub fn site() -> String {
    let location = gloo_utils::window().location();
    let path = location.pathname().unwrap_or_default();
    location.origin().unwrap_or_default() + path.strip_suffix("index.html").unwrap_or(&path)
}

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    pub async fn deflate(text: &str) -> JsValue;
    #[wasm_bindgen(catch)]
    pub async fn inflate(packed: &str, limit: usize) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = fetchText)]
    async fn fetch_text(url: &str, limit: usize) -> JsValue;

    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(receive: JsValue);
    #[wasm_bindgen(js_name = pickFolder)]
    pub fn pick_folder(receive: JsValue);
    #[wasm_bindgen(js_name = onFilesDropped)]
    pub fn on_files_dropped(receive: JsValue);
    #[wasm_bindgen(js_name = onTextPasted)]
    pub fn on_text_pasted(receive: JsValue);

    #[wasm_bindgen(js_name = listenToHost)]
    pub fn listen_to_host(open: JsValue, theme: JsValue);
    #[wasm_bindgen(js_name = announceStart)]
    pub fn announce_start();
    #[wasm_bindgen(js_name = keepForOffline)]
    pub fn keep_for_offline(released: JsValue);
}
