//! The ways out of the page: a link, a scenario file, Markdown, YAML and an embed.

pub mod link;
pub mod problems;
mod question;
mod selection;
mod snippet;

use std::rc::Rc;

use replay::markdown;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

pub use self::question::FetchQuestion;
use self::selection::{Prepared, use_selection};
pub use self::snippet::EmbedButton;
use crate::browser;
use crate::signal::use_signal;
use crate::state::{Page, Side, Visit, use_language, use_page};
use crate::widgets::Dialog;
use crate::words::say;

/// Where links begin to be cut by chat and mail programs.
const LONG_LINK: usize = 4000;

#[component]
pub fn ShareButton() -> Html {
    use_language();
    let (button, onclose) = use_opener(say!("share-button"), "primary");
    html! {
        <>
            { button }
            if let Some(onclose) = onclose { <Dialog title={say!("share-title")} {onclose}><Share /></Dialog> }
        </>
    }
}

#[component]
fn Share() -> Html {
    let page = use_page();
    let (prepared, controls) = use_selection();
    let status = use_state(String::new);
    html! {
        <div class="share">
            { controls }
            if let Some(prepared) = prepared {
                { link_to(&prepared) }
                { other_forms(page, prepared, status.setter()) }
            }
            <small role="status">{ status.as_str() }</small>
        </div>
    }
}

fn link_to(prepared: &Prepared) -> Html {
    let Some(packed) = &prepared.packed else {
        return html! { <p class="caution">{ say!("share-too-much") }</p> };
    };
    let url = format!("{}{}", browser::site(), packed.destination);
    let remark = match url.len() {
        ..=LONG_LINK => say!("share-link-private"),
        length => say!("share-link-long", length),
    };
    let dropped = |url: &String| {
        html! { <p class="caution">{ say!("share-download-dropped", url) }</p> }
    };
    html! {
        <>
            <Copyable label={say!("share-link")} text={url} rows="1" />
            <small>{ remark }</small>
            { for packed.dropped.iter().map(dropped) }
        </>
    }
}

fn other_forms(page: &'static Page, prepared: Rc<Prepared>, status: UseStateSetter<String>) -> Html {
    let yaml = {
        let prepared = prepared.clone();
        move |_| browser::download("playground.yaml", &yaml(page, &prepared))
    };
    let export = {
        let prepared = prepared.clone();
        move |_| browser::download("scenario.txt", &prepared.package.scenario.to_string())
    };
    let report = move |_| {
        let report = markdown::report(&prepared.package.seen);
        let status = status.clone();
        spawn_local(async move {
            let is_copied = browser::copy(&report).await;
            status.set(if is_copied {
                say!("share-markdown-copied")
            } else {
                say!("share-clipboard-refused")
            });
        });
    };
    html! {
        <div class="buttons">
            <button onclick={export} title={say!("share-export-title")}>{ say!("share-export") }</button>
            <button onclick={report} title={say!("share-markdown-title")}>{ say!("share-markdown") }</button>
            <button onclick={yaml} title={say!("share-yaml-title")}>{ say!("share-yaml") }</button>
        </div>
    }
}

/// All manifests as one stream of documents, the definitions first.
fn yaml(page: &Page, prepared: &Prepared) -> String {
    let mut files = page.shared_files(&prepared.package, &prepared.left_out);
    files.sort_by_key(|file| page.files.read().get(&file.name).is_none_or(|file| file.side != Side::Left));
    let mut stream = String::new();
    for file in files.iter().filter(|file| !markdown::language(&file.name).is_empty()) {
        let text = markdown::with_last_newline(file.text.trim_start_matches("---\n"));
        stream += &format!("---\n# {}\n{text}", file.name);
    }
    stream
}

/// A button, and while the dialog that it opens is open, the way to close that.
#[hook]
fn use_opener(label: String, class: &'static str) -> (Html, Option<Callback<()>>) {
    let open = use_state(|| false);
    let page = use_page();
    // What goes in is worked out when the dialog opens, so it waits for the saved work.
    let is_loaded = *use_signal(&page.visit) != Visit::Loading;
    let (opener, closer) = (open.setter(), open.setter());
    let button = html! { <button {class} aria-haspopup="dialog" onclick={move |_| opener.set(true)}>{ label }</button> };
    (button, (*open && is_loaded).then(|| Callback::from(move |()| closer.set(false))))
}

#[derive(PartialEq, Properties)]
struct CopyableProps {
    label: AttrValue,
    text: AttrValue,
    rows: &'static str,
}

/// Where the clipboard is refused, the text is left selected.
#[component]
fn Copyable(CopyableProps { label, text, rows }: &CopyableProps) -> Html {
    let field = use_node_ref();
    let copied = use_state(AttrValue::default);
    let onclick = {
        let (field, text, copied) = (field.clone(), text.clone(), copied.setter());
        move |_| {
            let (field, text, copied) = (field.clone(), text.clone(), copied.clone());
            spawn_local(async move {
                match browser::copy(&text).await {
                    true => copied.set(text),
                    false => drop(field.cast::<HtmlTextAreaElement>().inspect(|field| field.select())),
                }
            });
        }
    };
    html! {
        <div class="copyable">
            <textarea ref={field} aria-label={label} readonly=true rows={*rows} value={text} />
            <button class="primary" aria-live="polite" {onclick}>{ if *copied == *text { say!("share-copied") } else { say!("share-copy") } }</button>
        </div>
    }
}
