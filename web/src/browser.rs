//! The browser's services that are shorter to reach from TypeScript; their side is web/ts/browser/.

use formats::link::MOST_BYTES;
use serde::Deserialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[derive(Deserialize, TS)]
pub enum Fetched {
    Text(String),
    /// The HTTP status, in kubectl's words.
    Status(String),
    /// Browsers don't tell a network failure from a cross-origin refusal.
    Unreachable,
    TooLarge,
    NotText,
}

pub async fn fetch(url: &str) -> Fetched {
    serde_wasm_bindgen::from_value(fetch_text(url, MOST_BYTES).await).unwrap_or(Fetched::Unreachable)
}

/// Whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    let clipboard = gloo_utils::window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub fn reload() {
    gloo_utils::window().location().reload().ok();
}

/// `None` if the browser forbids it.
pub fn local_storage() -> Option<web_sys::Storage> {
    gloo_utils::window().local_storage().ok()?
}

/// Closes the dialog in which something was clicked.
pub fn close_dialog_around(event: &web_sys::Event) {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    if let Some(Ok(Some(dialog))) = target.map(|target| target.closest("dialog")) {
        dialog.unchecked_into::<web_sys::HtmlDialogElement>().close();
    }
}

/// The element that has the keyboard, if it has this label. An editor's is the name of its file.
pub fn focused_if_labelled(label: &str) -> Option<web_sys::HtmlElement> {
    let focused = gloo_utils::document().active_element()?;
    (focused.get_attribute("aria-label")? == label).then(|| focused.unchecked_into())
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

    #[wasm_bindgen(js_name = scrollIntoView)]
    pub fn scroll_into_view(element: &web_sys::Element);

    #[wasm_bindgen(js_name = cyclePanesOnF6)]
    pub fn cycle_panes_on_f6();
    #[wasm_bindgen(js_name = keepFocusInLesson)]
    pub fn keep_focus_in_lesson();

    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(receive: JsValue);
    #[wasm_bindgen(js_name = pickFolder)]
    pub fn pick_folder(receive: JsValue);
    #[wasm_bindgen(js_name = onFilesDropped)]
    pub fn on_files_dropped(receive: JsValue);
    #[wasm_bindgen(js_name = onTextPasted)]
    pub fn on_text_pasted(receive: JsValue);

    #[wasm_bindgen(js_name = lessonNames)]
    pub fn lesson_names() -> Vec<String>;
    #[wasm_bindgen(js_name = lessonTitle)]
    pub fn lesson_title(name: &str) -> String;
    #[wasm_bindgen(js_name = lessonSummary)]
    pub fn lesson_summary(name: &str) -> String;
    #[wasm_bindgen(catch, js_name = lessonText)]
    pub async fn lesson_text(name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = tutorialParts)]
    pub async fn tutorial_parts(text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = drawProse)]
    pub fn draw_prose(parent: &web_sys::Element, text: &str, is_inline: bool);
    #[wasm_bindgen(js_name = revealInLesson)]
    pub fn reveal_in_lesson(element: &web_sys::Element);
    #[wasm_bindgen(js_name = stepReached)]
    pub fn step_reached(name: &str) -> usize;
    #[wasm_bindgen(js_name = isFinished)]
    pub fn is_finished(name: &str) -> bool;
    #[wasm_bindgen(js_name = keepProgress)]
    pub fn keep_progress(name: &str, step: usize, finished: bool);

    #[wasm_bindgen(js_name = listenToHost)]
    pub fn listen_to_host(open: JsValue, theme: JsValue);
    #[wasm_bindgen(js_name = announceStart)]
    pub fn announce_start();
    #[wasm_bindgen(js_name = keepForOffline)]
    pub fn keep_for_offline(released: JsValue);
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use messages::typescript::Declarations;

    #[test]
    fn the_typescript_types_are_current() {
        Declarations::default().with::<super::Fetched>().assert_current("ts/browser/network.generated.ts");
    }
}
