//! The playground's page. It knows the engine only through the messages that it sends to the worker.

mod app;
mod editors;
mod engine;
mod flow;
mod header;
mod inspector;
mod signal;
mod state;
mod terminal;
mod widgets;

use app::{App, AppProps, Panes};
use state::Page;

fn main() {
    let Some(root) = gloo_utils::document().get_element_by_id("app") else { return };
    let page = Page::start();
    page.open_saved_work();
    root.set_text_content(None);
    yew::Renderer::<App>::with_root_and_props(root, AppProps { page, panes: Panes::ALL }).render();
}
