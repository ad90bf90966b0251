//! Follows a media query, for what CSS alone can't change.

use gloo_events::EventListener;
use yew::prelude::*;

#[hook]
pub fn use_media(query: &'static str) -> bool {
    let redraw = use_force_update();
    let watched = use_memo(query, |query| {
        let list = gloo_utils::window().match_media(query).ok()??;
        let listener = EventListener::new(&list, "change", move |_| redraw.force_update());
        Some((list, listener))
    });
    matches!(&*watched, Some((list, _)) if list.matches())
}

/// What the keyboard calls the key of most shortcuts.
pub fn modifier_key() -> &'static str {
    let is_mac = gloo_utils::window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac"));
    if is_mac { "⌘" } else { "Ctrl" }
}
