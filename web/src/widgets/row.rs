//! A row that scrolls sideways, and has one part that must be seen.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::NodeRef;

use super::select_all;

/// Scrolls to the part now, and whenever the row's width changes. The row must be positioned. Gives the way to stop.
pub fn keep_in_view(row: &NodeRef, selector: &'static str) -> impl FnOnce() + use<> {
    let row = row.cast::<Element>();
    let scrolled = row.clone();
    let scroll = Closure::<dyn Fn()>::new(move || scrolled.iter().for_each(|row| scroll_to(row, selector)));
    // An observer also calls back once at the start.
    let observer = ResizeObserver::new(scroll.as_ref().unchecked_ref()).ok();
    if let (Some(observer), Some(row)) = (&observer, row) {
        observer.observe(&row);
    }
    move || {
        if let Some(observer) = observer {
            observer.disconnect();
        }
        drop(scroll);
    }
}

/// Unlike `scrollIntoView`, this never scrolls the document or a page that embeds it.
fn scroll_to(row: &Element, selector: &str) {
    if let Some(part) = select_all(row, selector).first() {
        let least = part.offset_left() + part.offset_width() - row.client_width();
        row.set_scroll_left(row.scroll_left().max(least).min(part.offset_left()));
    }
}
