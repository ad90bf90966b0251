//! The menu of languages. Each is listed under its own name, for a reader who can't read the present one.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::state::{use_language, use_page};
use crate::widgets::Menu;
use crate::words::{self, say};

#[component]
pub fn LanguageMenu() -> Html {
    let page = use_page();
    let spoken = use_language();
    let entry = |tag: String| {
        let chosen = tag.clone();
        let onclick = move |_| spawn_local(page.choose_language(chosen.clone()));
        html! {
            <button role="menuitemradio" tabindex="-1" lang={tag.clone()} aria-checked={(tag == spoken).to_string()} {onclick}>
                { words::language_name(&tag) }
            </button>
        }
    };
    html! {
        <Menu label="" name={say!("language-menu")} class="plain languages">
            { for words::languages().into_iter().map(entry) }
            <hr />
            <a role="menuitem" tabindex="-1" href="manual/languages.html" target="_blank">
                <small>{ say!("language-model-made") }</small>{ " " }
                <span>{ say!("language-contribute") }</span>
            </a>
        </Menu>
    }
}
