//! The header's ways in, and the question whether files are to be replaced.

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::{paste, receiver};
use crate::address::Destination;
use crate::browser;
use crate::signal::use_signal;
use crate::state::{Decision, File, Page, Visit, use_language, use_page};
use crate::widgets::{Dialog, Menu, item};
use crate::words::say;

#[component]
pub fn OpenButton() -> Html {
    use_language();
    let is_open = use_state(|| false);
    let (opener, closer) = (is_open.setter(), is_open.setter());
    html! {
        <>
            <button aria-haspopup="dialog" onclick={move |_| opener.set(true)}>{ say!("open-button") }</button>
            if *is_open { <OpenDialog onclose={move |()| closer.set(false)} /> }
            <ReplaceQuestion />
        </>
    }
}

#[derive(PartialEq, Properties)]
struct OpenDialogProps {
    onclose: Callback<()>,
}

#[component]
fn OpenDialog(OpenDialogProps { onclose }: &OpenDialogProps) -> Html {
    let page = use_page();
    let field = use_node_ref();
    let pick = |label: String, picker: fn(JsValue)| {
        html! { <button onclick={move |_| picker(receiver(page))}>{ label }</button> }
    };
    let open = {
        let field = field.clone();
        move |_| {
            let text = field.cast::<HtmlTextAreaElement>().map(|field| field.value()).unwrap_or_default();
            if !text.trim().is_empty() {
                paste(page, text);
            }
        }
    };
    html! {
        <Dialog title={say!("open-title")} {onclose}>
            <form method="dialog" class="share">
                <textarea ref={field} rows="8" spellcheck="false" aria-label={say!("open-field")}
                    placeholder={say!("open-field-hint")} />
                <div class="buttons">
                    { pick(say!("open-choose-files"), browser::pick_files) }
                    { pick(say!("open-choose-folder"), browser::pick_folder) }
                    <span class="gap" />
                    <button class="primary" onclick={open}>{ say!("open-submit") }</button>
                </div>
                <small>{ say!("open-drop-hint") }</small>
            </form>
        </Dialog>
    }
}

#[component]
fn ReplaceQuestion() -> Html {
    let page = use_page();
    let incoming = use_signal(&page.incoming);
    let Some(incoming) = &*incoming else { return Html::default() };
    let names = |heading: String, names: &[String]| {
        html! {
            if !names.is_empty() {
                <p>{ &heading }</p>
                <ul aria-label={heading} tabindex="0">
                    for name in names { <li><code>{ name }</code></li> }
                </ul>
            }
        }
    };
    let decide = |decision| move |_| page.decide_on_files(decision);
    html! {
        <Dialog title={say!("replace-title")} onclose={|()| page.decide_on_files(Decision::Cancel)}>
            <div class="replace">
                { names(say!("replace-differing"), &incoming.differing) }
                { names(say!("replace-obsolete"), &incoming.obsolete) }
                <small>{ say!("replace-hint") }</small>
                <div class="buttons">
                    <button onclick={decide(Decision::Cancel)}>{ say!("button-cancel") }</button>
                    <button onclick={decide(Decision::KeepBoth)}>{ say!("replace-keep-both") }</button>
                    <button class="primary" autofocus=true onclick={decide(Decision::Replace)}>{ say!("replace-submit") }</button>
                </div>
            </div>
        </Dialog>
    }
}

/// Says that what is open is not the visitor's own work, and leads back to that.
#[component]
pub fn SharedMenu() -> Html {
    let page = use_page();
    let Visit::Shared(name) = &*use_signal(&page.visit) else { return Html::default() };
    html! {
        <Menu label={say!("visit-kept-apart", name)} class="unsaved">
            { item(say!("visit-go-home"), move || page.go(&Destination::Own)) }
            { item(say!("visit-take-home"), move || spawn_local(take_home(page))) }
        </Menu>
    }
}

async fn take_home(page: &'static Page) {
    let files: Vec<File> = page.files.read().without_edits().iter().cloned().collect();
    page.go_home().await;
    page.receive_files(files, &[]);
}
