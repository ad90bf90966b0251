//! Parts that know nothing of Kubernetes.

mod dialog;
mod menu;
mod notices;
mod split;
mod tabs;

pub use dialog::{Ask, Dialog};
pub use menu::{Menu, item};
pub use notices::Notices;
pub use split::{Axis, Split};
pub use tabs::{Tab, Tabs};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// Where an arrow, Home or End leads in a list of `count`, from `current`.
fn step(key: &str, current: usize, count: usize) -> Option<usize> {
    let last = count.checked_sub(1)?;
    match key {
        "ArrowRight" | "ArrowDown" => Some(if current >= last { 0 } else { current + 1 }),
        "ArrowLeft" | "ArrowUp" => Some(current.checked_sub(1).unwrap_or(last).min(last)),
        "Home" => Some(0),
        "End" => Some(last),
        _ => None,
    }
}

fn select_all(parent: &Element, selector: &str) -> Vec<HtmlElement> {
    let Ok(nodes) = parent.query_selector_all(selector) else { return Vec::new() };
    (0..nodes.length()).filter_map(|index| nodes.get(index)?.dyn_into().ok()).collect()
}
