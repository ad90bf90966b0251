//! The tabs for a CRD's author. Each reads the text of one file, and nothing of the cluster.

pub mod markers;
pub mod reference;
pub mod review;

use std::cell::Cell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use messages::query::Query;
use yew::prelude::*;

use crate::state::{File, Page, Side, is_manifest, use_language, use_page};
use crate::words::say;

/// How long the typing must pause before a tab asks again.
const PAUSE_MS: u32 = 200;

#[derive(PartialEq, Properties)]
struct FileProps {
    file: File,
}

/// An answer of the engine, and whether the file still has the text that it is about.
struct Answered<T> {
    answer: Rc<T>,
    is_current: bool,
}

/// Draws a tab for the CRD that an editor shows, the left one if both do.
fn with_definition(page: &Page, draw: impl FnOnce(File) -> Html) -> Html {
    let files = page.files.read();
    let mut shown = [Side::Left, Side::Right].into_iter().filter_map(|side| files.shown(side));
    let has_definition = |file: &&File| {
        is_manifest(&file.name) && file.edit_for.is_none() && file.text.contains("CustomResourceDefinition")
    };
    match shown.find(has_definition) {
        Some(file) => draw(file.clone()),
        None => empty(say!("authoring-no-crd")),
    }
}

fn empty(text: String) -> Html {
    html! { <p class="empty">{ text }</p> }
}

fn unreadable() -> Html {
    empty(say!("authoring-unreadable"))
}

/// The latest answer about the file. Unlike `use_query`, it is not asked again when the cluster changes.
#[hook]
fn use_answer_about<Q: Query>(file: &File, query: Q) -> Option<Answered<Q::Answer>> {
    let page = use_page();
    let latest = use_state(|| None::<(Rc<str>, Rc<Q::Answer>)>);
    let setter = latest.setter();
    let pause = if latest.is_some() { PAUSE_MS } else { 0 };
    let language = use_language();
    use_effect_with((query, file.text.clone(), language), move |(query, text, _)| {
        let (query, text) = (query.clone(), text.clone());
        let ticket = Rc::new(Cell::new(None));
        let slot = ticket.clone();
        let timer = Timeout::new(pause, move || {
            let receive = move |answer: Option<Q::Answer>| {
                setter.set(answer.map(|answer| (text.clone(), Rc::new(answer))));
            };
            slot.set(Some(page.engine.ask_then(query, receive)));
        });
        move || drop((timer, ticket))
    });
    let (text, answer) = (*latest).clone()?;
    Some(Answered { answer, is_current: text == file.text })
}

/// A button that puts the cursor on a line.
fn line_link(page: &'static Page, file: &File, line: u32) -> Html {
    let name = file.name.clone();
    html! { <button class="link" onclick={move |_| page.reveal(&name, line)}>{ say!("authoring-line", line) }</button> }
}

#[derive(PartialEq, Properties)]
struct FoldProps {
    summary: Html,
    /// Called only while the fold is open, since a CRD can have thousands of fields.
    content: Callback<(), Html>,
    #[prop_or_default]
    starts_open: bool,
}

#[component]
fn Fold(FoldProps { summary, content, starts_open }: &FoldProps) -> Html {
    let is_open = use_state_eq(|| *starts_open);
    let setter = is_open.setter();
    let ontoggle = move |event: Event| {
        setter.set(event.target_unchecked_into::<web_sys::Element>().has_attribute("open"))
    };
    html! {
        <details class="fold" open={*is_open} {ontoggle}>
            <summary>{ summary.clone() }</summary>
            if *is_open { { content.emit(()) } }
        </details>
    }
}
