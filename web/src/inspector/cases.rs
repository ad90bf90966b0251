//! The Cases tab. Cases are marked documents in ordinary files, so they are edited, saved and shared as those are.

use formats::Release;
use messages::inspect::{Answer, Question, Verdict, Write};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::blocks::{panel, report};
use super::form::{Field, Form, tools};
use crate::browser::download;
use crate::signal::use_signal;
use crate::state::{File, Page, Side, use_page};
use crate::widgets::{Ask, Menu, item};
use crate::words::say;

const FILE: &str = "cases.yaml";
const NEW_CASES: [(Write, Verdict); 4] = [
    (Write::Create, Verdict::Pass),
    (Write::Create, Verdict::Fail),
    (Write::Update, Verdict::Pass),
    (Write::Update, Verdict::Fail),
];

pub fn tab(page: &'static Page, form: Form) -> Html {
    let files = page.files.read();
    let candidates = files.shown(Side::Right).into_iter().chain(files.on(Side::Right));
    let source =
        candidates.map(|file| &file.name).find(|name| *name != FILE).filter(|_| !*page.read_only.read());
    let adding = source.map(|file| {
        let offer = |(index, case): (usize, _)| item(title_of(case), move || form.set(Field::NewCase, index.to_string()));
        let chosen = form.get(Field::NewCase).parse().ok().and_then(|index: usize| NEW_CASES.get(index));
        let dialog = chosen.map(|&(write, verdict)| {
            let title = title_of((write, verdict));
            let file = file.clone();
            let onanswer = move |title| add(page, Question::NewCase { file: file.clone(), title, verdict, write });
            html! { <Ask {title} label={say!("cases-tab-ask")} {onanswer} onclose={move |()| form.set(Field::NewCase, String::new())} /> }
        });
        let offers = NEW_CASES.into_iter().enumerate().map(offer);
        html! { <><Menu label={say!("cases-tab-add", file)}>{ for offers }</Menu>{ dialog }</> }
    });
    let export =
        move |_| with_text(page, Question::ExportCases, Box::new(|text| download("cases.txt", &text)));
    let controls = vec![
        adding.unwrap_or_default(),
        form.select(
            Field::CaseReleases,
            say!("cases-tab-releases"),
            &[say!("cases-tab-this-release"), say!("cases-tab-all-releases")],
        ),
        html! { <button onclick={export}>{ say!("cases-tab-export") }</button> },
    ];
    let is_on_releases = form.index(Field::CaseReleases) > 0;
    tools(
        controls,
        panel(if is_on_releases {
            html! { <OnReleases /> }
        } else {
            report(Question::Cases)
        }),
    )
}

/// The cases on every release that the project supports.
#[component]
fn OnReleases() -> Html {
    let page = use_page();
    let oldest = use_signal(&page.settings).oldest.unwrap_or(Release::OLDEST);
    report(Question::CasesOnReleases { oldest })
}

fn title_of(case: (Write, Verdict)) -> String {
    match case {
        (Write::Create, Verdict::Pass) => say!("cases-tab-create-passes"),
        (Write::Create, Verdict::Fail) => say!("cases-tab-create-fails"),
        (Write::Update, Verdict::Pass) => say!("cases-tab-update-passes"),
        (Write::Update, Verdict::Fail) => say!("cases-tab-update-fails"),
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
            Some(Answer::Text(Ok(text))) => take(text),
            Some(Answer::Text(Err(why))) => page.notify(why),
            _ => {}
        }
    });
}
