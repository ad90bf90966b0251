//! The Cases tab. Cases are marked documents in ordinary files, so they are edited, saved and shared as those are.

use crd_playground_messages::inspect::{Answer, Question, Verdict, Write};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::blocks::{panel, report};
use crate::browser::download;
use crate::signal::use_signal;
use crate::state::{File, Page, Side, use_page};
use crate::widgets::{Ask, Menu, item};

const FILE: &str = "cases.yaml";
const NEW_CASES: [(&str, Write, Verdict); 4] = [
    ("Creating it should pass", Write::Create, Verdict::Pass),
    ("Creating it should fail", Write::Create, Verdict::Fail),
    ("Updating to it should pass", Write::Update, Verdict::Pass),
    ("Updating to it should fail", Write::Update, Verdict::Fail),
];

#[component]
pub fn Cases() -> Html {
    let page = use_page();
    let asking = use_state(|| None);
    let read_only = *use_signal(&page.read_only);
    let files = use_signal(&page.files);
    let source = files.shown(Side::Right).into_iter().chain(files.on(Side::Right));
    let source = source.map(|file| &file.name).find(|name| *name != FILE).filter(|_| !read_only).cloned();

    let offer = |case: (&'static str, Write, Verdict)| {
        let ask = asking.setter();
        item(case.0, move || ask.set(Some(case)))
    };
    let dialog = asking.zip(source.clone()).map(|((title, write, verdict), file)| {
        let close = asking.setter();
        let onanswer =
            move |title| add(page, Question::NewCase { file: file.clone(), title, verdict, write });
        html! { <Ask {title} label="What the case shows" {onanswer} onclose={move |()| close.set(None)} /> }
    });
    let export =
        move |_| with_text(page, Question::ExportCases, Box::new(|text| download("cases.txt", &text)));
    html! {
        <>
            <div class="tools">
                if let Some(file) = source {
                    <Menu label={format!("Add {file} as a case")}>{ for NEW_CASES.map(offer) }</Menu>
                }
                <span class="gap" />
                <button onclick={export}>{ "Export as a scenario" }</button>
            </div>
            { panel(report(Question::Cases)) }
            { dialog }
        </>
    }
}

fn add(page: &'static Page, question: Question) {
    let append = |case: String| {
        let earlier = page.files.read().get(FILE).map(|file| file.text.clone()).unwrap_or_default();
        let separator = match earlier.trim() {
            "" => "",
            _ if earlier.ends_with('\n') => "---\n",
            _ => "\n---\n",
        };
        page.write_file(File::new(FILE, &[&earlier, separator, &case].concat()));
    };
    with_text(page, question, Box::new(append));
}

fn with_text(page: &'static Page, question: Question, take: Box<dyn FnOnce(String)>) {
    let query = super::query(&page.files.read(), question);
    spawn_local(async move {
        match page.engine.ask(query).await {
            Some(Answer::Text(text)) => take(text),
            Some(Answer::Refusal(why)) => page.notify(why),
            _ => {}
        }
    });
}
