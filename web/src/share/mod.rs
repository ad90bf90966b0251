//! The ways out of the page: a link, a scenario file, Markdown, YAML and an embed.

mod formats;
pub mod link;
mod question;
mod snippet;

use ::formats::scenario::{self, Item, Scenario, Settings};
use messages::query;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

pub use self::question::FetchQuestion;
pub use self::snippet::EmbedButton;
use crate::address::Destination;
use crate::browser;
use crate::state::{INCOMPLETE, Page, use_page};
use crate::widgets::Dialog;

/// Where links begin to be cut by chat and mail programs.
const LONG_LINK: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Everything,
    FilesOnly,
}

impl Content {
    fn of(self, page: &Page) -> Scenario {
        let recorded = page.recorded();
        if self == Self::Everything {
            return recorded;
        }
        let files = page.files.read().without_edits();
        let items = files.iter().map(|file| {
            Item::File(scenario::File { name: file.name.clone(), text: file.text.to_string(), hidden: false })
        });
        Scenario {
            settings: Settings { seed: None, start_ms: None, ..recorded.settings },
            items: items.collect(),
        }
    }
}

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
    let (content, choice) = use_content();
    let packed = use_packed(content);
    let status = use_state(|| "");

    let export = move |_| {
        spawn_local(async move {
            browser::download("scenario.txt", &with_output(page, content).await.to_string())
        });
    };
    let report = {
        let status = status.setter();
        move |_| {
            let status = status.clone();
            spawn_local(async move {
                let copied = browser::copy(&formats::markdown(&with_output(page, content).await)).await;
                status.set(if copied {
                    "The Markdown is on the clipboard."
                } else {
                    "The browser refused the clipboard."
                });
            });
        }
    };
    let yaml = |_| browser::download("playground.yaml", &formats::yaml(&page.files.read()));
    html! {
        <div class="share">
            { choice }
            { match packed {
                None => Html::default(),
                Some(None) => html! { <p class="caution">{ "This is too much for a link. Share only the files, or export a scenario." }</p> },
                Some(Some(packed)) => link_to(&format!("{}{}", browser::site(), Destination::Link(packed))),
            } }
            <div class="buttons">
                <button onclick={export} title="Files, commands and output: open it here, or run it as a test">{ "Export scenario" }</button>
                <button onclick={report} title="Files, commands and output, for a bug report">{ "Copy as Markdown" }</button>
                <button onclick={yaml} title="All files as one">{ "Download YAML" }</button>
            </div>
            <small role="status">{ *status }</small>
        </div>
    }
}

fn link_to(url: &str) -> Html {
    let remark = match url.len() {
        ..=LONG_LINK => "No server sees the link. Whoever has it can read all that it holds, Secrets and earlier versions of files too.".into(),
        length => format!("The link has {length} characters, which some chat and mail programs cut. A scenario file is safer."),
    };
    html! { <><Copyable label="Link" text={url.to_owned()} rows="1" /><small>{ remark }</small></> }
}

/// The engine plays the scenario afresh, so the output is the one that a test run will expect.
async fn with_output(page: &Page, content: Content) -> Scenario {
    let scenario = content.of(page);
    let played: Option<String> = page.engine.ask(query::Play { scenario: scenario.to_string() }).await;
    played.and_then(|text| Scenario::parse(&text).ok()).unwrap_or(scenario)
}

/// A button, and while the dialog that it opens is open, the way to close that.
#[hook]
fn use_opener(label: &'static str, class: &'static str) -> (Html, Option<Callback<()>>) {
    let open = use_state(|| false);
    let (opener, closer) = (open.setter(), open.setter());
    let button = html! { <button {class} aria-haspopup="dialog" onclick={move |_| opener.set(true)}>{ label }</button> };
    (button, open.then(|| Callback::from(move |()| closer.set(false))))
}

/// What is to be shared, and the controls that choose it.
#[hook]
fn use_content() -> (Content, Html) {
    let page = use_page();
    let content = use_state(|| Content::Everything);
    let items = page.recorded().items;
    let commands = items
        .iter()
        .filter(|item| matches!(item, Item::Command(command) if command.input.is_some() && !command.hidden))
        .count();
    let incomplete = matches!(items.first(), Some(Item::Prose(_))) && *content == Content::Everything;
    let option = |value, label: String| {
        let chosen = content.setter();
        html! {
            <label><input type="radio" name="content" checked={*content == value} onchange={move |_| chosen.set(value)} />{ label }</label>
        }
    };
    let controls = html! {
        <>
            if commands > 0 {
                <fieldset aria-label="What to share">
                    { option(Content::Everything, format!("Files and {commands} command{}", if commands == 1 { "" } else { "s" })) }
                    { option(Content::FilesOnly, "Files only, as they are now".into()) }
                </fieldset>
            }
            if incomplete { <p class="caution">{ INCOMPLETE }</p> }
        </>
    };
    (*content, controls)
}

/// `None` while it is being packed, and `Some(None)` if it is too large.
#[hook]
fn use_packed(content: Content) -> Option<Option<String>> {
    let page = use_page();
    let packed = use_state(|| None);
    let setter = packed.setter();
    use_effect_with(content, move |&content| {
        spawn_local(async move { setter.set(Some(link::pack(content.of(page)).await)) });
    });
    (*packed).clone()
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
