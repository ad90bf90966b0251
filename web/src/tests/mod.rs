//! Tests of components in a browser: `wasm-pack test --headless --chrome web`.
//!
//! They run without the engine and the bundled TypeScript. tests/browser drives the whole page.

mod layout;
mod widgets;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use wasm_bindgen_test::wasm_bindgen_test_configure;
use web_sys::{Element, HtmlElement, KeyboardEventInit};
use yew::prelude::*;

use crate::state::Page;

wasm_bindgen_test_configure!(run_in_browser);

/// Some components in the document, for as long as it lives.
struct Screen {
    root: Element,
    app: Option<AppHandle<Fixture>>,
}

#[derive(PartialEq, Properties)]
struct FixtureProps {
    page: &'static Page,
    content: Html,
}

#[component]
fn Fixture(props: &FixtureProps) -> Html {
    html! { <ContextProvider<&'static Page> context={props.page}>{ props.content.clone() }</ContextProvider<&'static Page>> }
}

/// A page that has not started its engine.
fn new_page() -> &'static Page {
    Box::leak(Box::default())
}

impl Screen {
    async fn show(page: &'static Page, content: Html) -> Self {
        let root = gloo_utils::document().create_element("div").unwrap();
        gloo_utils::body().append_child(&root).unwrap();
        let app = yew::Renderer::with_root_and_props(root.clone(), FixtureProps { page, content }).render();
        drawn().await;
        Self { root, app: Some(app) }
    }

    fn find(&self, selector: &str) -> Option<HtmlElement> {
        self.root.query_selector(selector).unwrap().map(JsCast::unchecked_into)
    }

    fn get(&self, selector: &str) -> HtmlElement {
        self.find(selector).unwrap_or_else(|| panic!("no {selector} in {}", self.root.inner_html()))
    }

    fn text(&self, selector: &str) -> String {
        self.get(selector).text_content().unwrap().trim().into()
    }

    fn attribute(&self, selector: &str, name: &str) -> String {
        self.get(selector).get_attribute(name).unwrap_or_default()
    }

    async fn click(&self, selector: &str) {
        self.get(selector).click();
        drawn().await;
    }

    async fn press(&self, selector: &str, key: &str) {
        let options = KeyboardEventInit::new();
        options.set_key(key);
        options.set_bubbles(true);
        let event = KeyboardEvent::new_with_keyboard_event_init_dict("keydown", &options).unwrap();
        self.get(selector).dispatch_event(&event).unwrap();
        drawn().await;
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if let Some(app) = self.app.take() {
            app.destroy();
        }
        self.root.remove();
    }
}

async fn drawn() {
    yew::scheduler::flush().await;
}

fn focused_text() -> String {
    gloo_utils::document().active_element().and_then(|element| element.text_content()).unwrap_or_default()
}

/// What a component has told its owner.
#[derive(Clone, Default)]
struct Calls(Rc<RefCell<Vec<String>>>);

impl Calls {
    fn record<T>(&self, describe: impl Fn(T) -> String + 'static) -> Callback<T> {
        let calls = self.0.clone();
        Callback::from(move |value| calls.borrow_mut().push(describe(value)))
    }

    fn take(&self) -> Vec<String> {
        self.0.take()
    }
}
