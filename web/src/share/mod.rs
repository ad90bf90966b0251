//! The ways out of the page: a link, a scenario file, Markdown, YAML and an embed.

pub mod link;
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
use crate::address::Destination;
use crate::browser;
use crate::state::{Page, Selection, Side, use_page};
use crate::widgets::Dialog;

/// Where links begin to be cut by chat and mail programs.
const LONG_LINK: usize = 4000;

#[component]
pub fn ShareButton() -> Html {
    let (button, onclose) = use_opener("Share", "primary");
    html! {
        <>
            { button }
            if let Some(onclose) = onclose { <Dialog title="Share" {onclose}><Share /></Dialog> }
        </>
    }
}

#[component]
fn Share() -> Html {
    let page = use_page();
    let (prepared, controls) = use_selection();
    let status = use_state(|| "");
    html! {
        <div class="share">
            { controls }
            if let Some(prepared) = prepared {
                { link_to(&prepared) }
                { other_forms(page, prepared, status.setter()) }
            }
            <small role="status">{ *status }</small>
        </div>
    }
}

fn link_to(prepared: &Prepared) -> Html {
    let Some(packed) = &prepared.packed else {
        return html! { <p class="caution">{ "This is too much for a link. Share less, or export a scenario." }</p> };
    };
    let url = format!("{}{}", browser::site(), Destination::Link(packed.link.clone()));
    let remark = match url.len() {
        ..=LONG_LINK => "No server sees the link: all that it holds is in the link itself.".into(),
        length => format!(
            "The link has {length} characters, which some chat and mail programs cut. A scenario file is safer."
        ),
    };
    let dropped = |url: &String| {
        html! { <p class="caution">{ format!("{url} is too large for the link. Others will be asked to fetch it, and may get another text.") }</p> }
    };
    html! {
        <>
            <Copyable label="Link" text={url} rows="1" />
            <small>{ remark }</small>
            { for packed.dropped.iter().map(dropped) }
        </>
    }
}

fn other_forms(page: &'static Page, prepared: Rc<Prepared>, status: UseStateSetter<&'static str>) -> Html {
    let selection = prepared.selection;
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
                "The Markdown is on the clipboard."
            } else {
                "The browser refused the clipboard."
            });
        });
    };
    let yaml = move |_| browser::download("playground.yaml", &yaml(page, selection));
    html! {
        <div class="buttons">
            <button onclick={export} title="Files, commands and output: open it here, or run it as a test">{ "Export scenario" }</button>
            <button onclick={report} title="Files, commands and output, for a bug report">{ "Copy as Markdown" }</button>
            <button onclick={yaml} title="All files as one">{ "Download YAML" }</button>
        </div>
    }
}

/// All manifests as one stream of documents, the definitions first.
fn yaml(page: &Page, selection: Selection) -> String {
    let mut files = page.shared_files(selection);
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
fn use_opener(label: &'static str, class: &'static str) -> (Html, Option<Callback<()>>) {
    let open = use_state(|| false);
    let (opener, closer) = (open.setter(), open.setter());
    let button = html! { <button {class} aria-haspopup="dialog" onclick={move |_| opener.set(true)}>{ label }</button> };
    (button, open.then(|| Callback::from(move |()| closer.set(false))))
}

#[derive(PartialEq, Properties)]
struct CopyableProps {
    label: &'static str,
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
            <textarea ref={field} aria-label={*label} readonly=true rows={*rows} value={text} />
            <button class="primary" aria-live="polite" {onclick}>{ if *copied == *text { "Copied" } else { "Copy" } }</button>
        </div>
    }
}
