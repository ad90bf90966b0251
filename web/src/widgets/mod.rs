//! Parts that know nothing of Kubernetes.

mod dialog;
mod enlarge;
mod media;
mod menu;
mod notices;
mod row;
mod split;
mod tabs;
mod tree;

pub use dialog::{Ask, Dialog};
pub use enlarge::Enlarge;
pub use media::{modifier_key, use_media};
pub use menu::{Menu, item};
pub use notices::Notices;
pub use row::keep_in_view;
pub use split::{Axis, Split};
pub use tabs::{Tab, Tabs};
pub use tree::{Badge, Row, Tree};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::NodeRef;

/// Whether an input method has taken the key. Safari ends a composition before the Enter that ends it, and leaves only
/// the key code to tell.
pub fn is_for_input_method(event: &web_sys::KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == 229
}

/// Where an arrow, Home or End leads in a list of `count`, from `current`.
pub fn step(key: &str, current: usize, count: usize) -> Option<usize> {
    let last = count.checked_sub(1)?;
    match key {
        "ArrowRight" | "ArrowDown" => Some(if current >= last { 0 } else { current + 1 }),
        "ArrowLeft" | "ArrowUp" => Some(current.checked_sub(1).unwrap_or(last).min(last)),
        "Home" => Some(0),
        "End" => Some(last),
        _ => None,
    }
}

/// Unlike `scrollIntoView`, this never scrolls the document or a page that embeds it.
pub fn scroll_to_row(list: &NodeRef, index: usize) {
    let Some(list) = list.cast::<Element>() else { return };
    if let Some(row) = select_all(&list, ":scope > *").get(index) {
        let least = row.offset_top() + row.offset_height() - list.client_height();
        list.set_scroll_top(list.scroll_top().max(least).min(row.offset_top()));
    }
}

fn select_all(parent: &Element, selector: &str) -> Vec<HtmlElement> {
    let Ok(nodes) = parent.query_selector_all(selector) else { return Vec::new() };
    (0..nodes.length()).filter_map(|index| nodes.get(index)?.dyn_into().ok()).collect()
}
