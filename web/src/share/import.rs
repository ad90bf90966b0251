//! Brings the visitor's own files in: pasted, dropped, picked or fetched.

use formats::link::read_scenario;
use formats::scenario::is_url;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::use_opener;
use crate::address::{self, Destination};
use crate::browser;
use crate::signal::use_signal;
use crate::state::{File, Files, Page, Visit, text_at, use_page};
use crate::widgets::{Dialog, Menu, item};

/// Lets the whole page take drops and pastes.
pub fn accept_files(page: &'static Page) {
    browser::on_files_dropped(receiver(page));
    browser::on_text_pasted(browser::listener(move |text| paste(page, text)));
}

#[component]
pub fn OpenButton() -> Html {
    let page = use_page();
    let (button, onclose) = use_opener("Open…", "");
    let field = use_node_ref();
    let Some(onclose) = onclose else { return html! { <>{ button }</> } };

    let pick = |label: &'static str, picker: fn(JsValue)| {
        html! { <button onclick={move |_| picker(receiver(page))}>{ label }</button> }
    };
    let open = {
        let field = field.clone();
        move |_| {
            let text = field.cast::<HtmlTextAreaElement>().map(|field| field.value());
            text.filter(|text| !text.trim().is_empty()).into_iter().for_each(|text| paste(page, text));
        }
    };
    html! {
        <>
            { button }
            <Dialog title="Open a CRD, objects or a scenario" {onclose}>
                <form method="dialog" class="share">
                    <textarea ref={field} rows="8" spellcheck="false" aria-label="YAML or a URL" placeholder="Paste YAML, JSON or a URL" />
                    <div class="buttons">
                        { pick("Choose files…", browser::pick_files) }
                        { pick("Choose a folder…", browser::pick_folder) }
                        <span class="gap" />
                        <button class="primary" onclick={open}>{ "Open" }</button>
                    </div>
                    <small>{ "You can also drop files and folders anywhere on the page. Nothing is uploaded." }</small>
                </form>
            </Dialog>
        </>
    }
}

/// Says that what is open is not being saved, and leads back to what is.
#[component]
pub fn SharedMenu() -> Html {
    let page = use_page();
    let Visit::Shared(name) = &*use_signal(&page.visit) else { return Html::default() };
    let keep = move || {
        let files = page.files.read().without_edits();
        page.go(&Destination::Own);
        add(page, files.iter().map(|file| (file.name.clone(), file.text.to_string())).collect());
    };
    html! {
        <Menu label={format!("{name} · not saved")} class="unsaved">
            { item("Back to my own work", move || page.go(&Destination::Own)) }
            { item("Add these files to my own work", keep) }
        </Menu>
    }
}

fn receiver(page: &'static Page) -> JsValue {
    let receive = move |files: Vec<String>, refused: Vec<String>| {
        bring(page, files.as_chunks().0.iter().map(|pair| pair.clone().into()).collect());
        match &refused[..] {
            [name, reason] => page.notify(format!("{name} was left out: it is {reason}.")),
            [name, reason, more @ ..] => {
                page.notify(format!("{name} was left out: it is {reason}. So were {} more.", more.len() / 2));
            }
            _ if files.is_empty() => page.notify("There is no YAML or JSON file in that."),
            _ => {}
        }
    };
    Closure::<dyn Fn(Vec<String>, Vec<String>)>::new(receive).into_js_value()
}

fn paste(page: &'static Page, text: String) {
    let url = text.trim().to_owned();
    if !is_url(&url) || url.contains(char::is_whitespace) {
        return bring(page, vec![("pasted.yaml".into(), text)]);
    }
    if let Some((_, packed)) = url.split_once("#share=") {
        return page.go(&Destination::Link(packed.into()));
    }
    spawn_local(async move {
        let name = url.split(['?', '#']).next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
        match text_at(&url).await {
            Ok(text) => bring(page, vec![(name.into(), text)]),
            Err(problem) => page.notify(problem),
        }
    });
}

fn bring(page: &'static Page, files: Vec<(String, String)>) {
    match &files[..] {
        [(name, text)] if is_scenario(text) => match read_scenario(text) {
            Ok(scenario) => {
                address::push(&Destination::Imported);
                page.open_scenario(Visit::Shared(name.clone()), scenario);
            }
            Err(problem) => page.notify(problem),
        },
        _ => add(page, files),
    }
}

fn is_scenario(text: &str) -> bool {
    text.starts_with("#! scenario") || text.lines().any(|line| line == "-- terminal --")
}

/// No file is replaced: one whose name is taken gets another.
fn add(page: &'static Page, files: Vec<(String, String)>) {
    let mut names = Vec::new();
    for (wanted, text) in files {
        let name = place(&page.files.read(), &wanted, &text);
        page.write_file(File::new(&name, &text));
        names.push(name);
    }
    // Each editor shows the first that it got.
    names.iter().rev().for_each(|name| page.show_file(name));
}

fn place(files: &Files, wanted: &str, text: &str) -> String {
    let stem = wanted.strip_suffix(".yaml").unwrap_or(wanted);
    let fits = |name: &String| {
        files.refuse_name(name).is_none() || files.get(name).is_some_and(|file| *file.text == *text)
    };
    [wanted.into(), files.free_name(stem)].into_iter().find(fits).unwrap_or_else(|| files.free_name("opened"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_never_replaces_another() {
        let files = Files::from_iter([File::new("crd.yaml", "mine"), File::new("config", "")]);
        for (wanted, text, name) in [
            ("new.yaml", "", "new.yaml"),
            ("crd.yaml", "mine", "crd.yaml"),
            ("crd.yaml", "theirs", "crd-2.yaml"),
            ("config/crd.yaml", "", "opened.yaml"),
        ] {
            assert_eq!(place(&files, wanted, text), name);
        }
    }
}
