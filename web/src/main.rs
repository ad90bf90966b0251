//! The playground's page. It knows the engine only through the messages that it sends to the worker.

mod address;
mod app;
mod browser;
mod editors;
mod embed;
mod engine;
mod examples;
mod flow;
mod header;
mod history;
mod import;
mod inspector;
mod js;
mod lesson;
mod share;
mod sidebar;
mod signal;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;
mod words;

use app::{App, AppProps, Panes};
use state::Page;
use words::phrase;

fn main() {
    wasm_bindgen_futures::spawn_local(start());
}

async fn start() {
    let Some(root) = gloo_utils::document().get_element_by_id("app") else { return };
    let unavailable_language = words::ready().await.as_string();
    let page = Page::start();
    page.start_speaking(unavailable_language);
    let panes = embed::start(page).unwrap_or_else(|| {
        page.follow_address();
        import::accept_files(page);
        browser::cycle_panes_on_f6();
        wasm_bindgen_futures::spawn_local(keep_for_offline(page));
        Panes::ALL
    });
    browser::keep_focus_in_lesson();
    root.set_text_content(None);
    yew::Renderer::<App>::with_root_and_props(root, AppProps { page, panes }).render();
}

/// Waits for the engine, so that its download is not made twice.
async fn keep_for_offline(page: &'static Page) {
    page.engine.caught_up().await;
    browser::keep_for_offline(browser::listener(move |_| page.offer_reload(phrase!("engine-new-version"))));
}
