//! The Reference tab: the documentation of the CRD in the editor, to read here or to download.

use std::rc::Rc;

use messages::authoring::{Fact, FieldReference, Reference, ReferenceFormat, Section};
use messages::query;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{FileProps, Fold, unreadable, use_answer_about, with_definition};
use crate::browser;
use crate::inspector::blocks::panel;
use crate::inspector::form::{Form, tools};
use crate::state::{Page, use_page};
use crate::words::say;

pub fn tab(page: &'static Page, _: Form) -> Html {
    with_definition(page, |file| html! { <Documentation key={file.name.clone()} file={file.clone()} /> })
}

#[component]
fn Documentation(FileProps { file }: &FileProps) -> Html {
    let page = use_page();
    let Some(answered) = use_answer_about(file, query::Reference { file: file.name.clone() }) else {
        return Html::default();
    };
    let references = answered.answer;
    if references.is_empty() {
        return unreadable();
    }
    let button = |label: String, name: &'static str, format| {
        let query = query::ReferenceDocument { file: file.name.clone(), format };
        html! { <button onclick={move |_| spawn_local(download(page, name, query.clone()))}>{ label }</button> }
    };
    let controls = vec![
        button(say!("reference-download-markdown"), "reference.md", ReferenceFormat::Markdown),
        button(say!("reference-download-html"), "reference.html", ReferenceFormat::Html),
    ];
    let versions = (0..references.len()).map(|index| version(&references, index));
    tools(controls, panel(html! { <div class="reference">{ for versions }</div> }))
}

async fn download(page: &'static Page, name: &'static str, query: query::ReferenceDocument) {
    if let Some(text) = page.engine.ask(query).await {
        browser::download(name, &text);
    }
}

fn version(references: &Rc<Vec<Reference>>, index: usize) -> Html {
    let reference = &references[index];
    let fold = |(place, section): (usize, &Section)| {
        let references = references.clone();
        let content = move |()| {
            let reference = &references[index];
            let is_kind = reference.sections[place].path.is_empty();
            html! { <>if is_kind { { facts(&reference.facts) } }{ body(&reference.sections[place]) }</> }
        };
        let summary = match section.path.as_str() {
            "" => Html::from(say!("reference-tab-kind")),
            path => html! { <code>{ path }</code> },
        };
        html! { <Fold key={section.path.clone()} {summary} {content} starts_open={index == 0 && section.path == "spec"} /> }
    };
    html! {
        <section>
            <h2>{ &reference.title }</h2>
            <div>{ for reference.sections.iter().enumerate().map(fold) }</div>
        </section>
    }
}

fn body(section: &Section) -> Html {
    html! {
        <>
            { description(&section.description) }
            { facts(&section.facts) }
            if !section.fields.is_empty() { <dl>{ for section.fields.iter().map(field) }</dl> }
        </>
    }
}

fn field(field: &FieldReference) -> Html {
    html! {
        <>
            <dt>
                <code>{ &field.name }</code>{ " " }<small>{ &field.type_name }</small>
                if field.is_required { { " " }<small>{ say!("reference-tab-required") }</small> }
            </dt>
            <dd>{ description(&field.description) }{ facts(&field.facts) }</dd>
        </>
    }
}

fn description(text: &str) -> Html {
    html! { if !text.is_empty() { <p>{ text }</p> } }
}

fn facts(facts: &[Fact]) -> Html {
    let item = |fact: &Fact| {
        html! {
            <li>
                if fact.values.is_empty() { { &fact.label } } else { { say!("reference-label", label = fact.label) } }
                for (index, value) in fact.values.iter().enumerate() {
                    <>{ if index == 0 { " " } else { ", " } }<code>{ value }</code></>
                }
                if !fact.remark.is_empty() { { " — " }{ &fact.remark } }
            </li>
        }
    };
    html! { if !facts.is_empty() { <ul>{ for facts.iter().map(item) }</ul> } }
}
