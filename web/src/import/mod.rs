//! Brings the visitor's own files in: pasted, dropped, picked or fetched.

mod dialogs;

use formats::link;
use formats::scenario::{Item, is_url};
use serde::Deserialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

pub use self::dialogs::{OpenButton, SharedMenu};
use crate::address::{self, Destination};
use crate::browser;
use crate::share::problems::explain;
use crate::state::{File, Page, is_valid_path, may_be_tutorial, text_at};
use crate::words::phrase;

const PASTED: &str = "pasted";

/// What came of a drop or a choice of files.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
struct Reading {
    /// Paths and texts.
    files: Vec<(String, String)>,
    over_limit: Vec<String>,
    unreadable: Vec<String>,
}

/// Lets the whole page take drops and pastes.
pub fn accept_files(page: &'static Page) {
    browser::on_files_dropped(receiver(page));
    browser::on_text_pasted(browser::listener(move |text| paste(page, text)));
}

fn receiver(page: &'static Page) -> JsValue {
    let receive = move |reading: JsValue| {
        if let Ok(reading) = serde_wasm_bindgen::from_value(reading) {
            receive(page, reading);
        }
    };
    Closure::<dyn Fn(JsValue)>::new(receive).into_js_value()
}

fn receive(page: &'static Page, Reading { files, over_limit, unreadable }: Reading) {
    if let [name, others @ ..] = &over_limit[..] {
        page.notify(phrase!("open-over-limit", name, others = others.len()));
    }
    if let [name, others @ ..] = &unreadable[..] {
        page.notify(phrase!("open-not-text", name, others = others.len()));
    }
    let left_out = [over_limit, unreadable].concat();
    if !files.is_empty() {
        bring(page, files, &left_out);
    } else if left_out.is_empty() {
        page.notify(phrase!("open-no-text-file"));
    }
}

fn paste(page: &'static Page, text: String) {
    let url = text.trim();
    if !is_url(url) || url.contains(char::is_whitespace) {
        let name = page.files.read().free_name(PASTED);
        return bring(page, vec![(name, text)], &[]);
    }
    match address::destination_of(url) {
        Some(Destination::Own) => page.notify(phrase!("open-own-address")),
        Some(destination) => page.go(&destination),
        None => spawn_local(fetch(page, url.to_owned())),
    }
}

async fn fetch(page: &'static Page, url: String) {
    match text_at(&url).await {
        Ok(text) if is_web_page(&text) => {
            page.notify(phrase!("open-web-page", url));
        }
        Ok(text) => {
            let path = url.split(['?', '#']).next().unwrap_or_default();
            let name = path.rsplit('/').next().unwrap_or_default();
            bring(page, vec![(name.into(), text)], &[]);
        }
        Err(problem) => page.notify(problem),
    }
}

fn bring(page: &'static Page, files: Vec<(String, String)>, left_out: &[String]) {
    match &files[..] {
        [(name, text)] if may_be_tutorial(name, text) => {
            spawn_local(open_tutorial(page, name.clone(), text.clone()))
        }
        [(name, text)] if is_scenario(text) => open_scenario(page, name.clone(), text.clone()),
        _ => add_files(page, files, left_out),
    }
}

/// A text with mistakes can go to the lesson editor, which shows them on their lines.
fn open_scenario(page: &'static Page, name: String, text: String) {
    match link::read_scenario(&text) {
        Ok(scenario) => spawn_local(page.import_scenario(name, scenario)),
        Err(error @ link::Error::Unreadable(_)) => {
            page.offer(explain(&error), phrase!("draft-from-file"), move || {
                spawn_local(page.begin_draft(text.clone()))
            });
        }
        Err(error) => page.notify(explain(&error)),
    }
}

/// Markdown without commands is a file like any other.
async fn open_tutorial(page: &'static Page, name: String, text: String) {
    match page.read_tutorial(&name, &text).await {
        Ok(Some(lesson)) => {
            let title = lesson.items.first().and_then(Item::heading).map_or(name, String::from);
            page.import_scenario(title, lesson).await;
        }
        Ok(None) => add_files(page, vec![(name, text)], &[]),
        Err(problem) => page.notify(problem),
    }
}

fn add_files(page: &'static Page, files: Vec<(String, String)>, left_out: &[String]) {
    let files = files.into_iter().map(|(name, text)| File {
        is_from_folder: name.contains('/'),
        ..File::new(&usable_name(&name), &text)
    });
    page.receive_files(files.collect(), left_out);
}

/// A disk or a URL allows names that the shell cannot tell from others.
fn usable_name(name: &str) -> String {
    let printable = name.replace(char::is_control, "_");
    match printable.as_str() {
        name if is_valid_path(name) => printable,
        "" | "." | ".." => "opened.yaml".into(),
        _ => format!("_{printable}"),
    }
}

fn is_scenario(text: &str) -> bool {
    text.starts_with("#! scenario") || text.lines().any(|line| line == "-- terminal --")
}

fn is_web_page(text: &str) -> bool {
    let text = text.trim_start();
    let starts_with = |tag: &str| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    starts_with("<!doctype html") || starts_with("<html")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(not(target_family = "wasm"))]
    #[test]
    fn the_typescript_types_are_current() {
        let declarations = messages::typescript::Declarations::default().with::<Reading>();
        declarations.assert_current("ts/browser/files.generated.ts");
    }

    #[test]
    fn every_file_gets_a_name_that_commands_can_use() {
        for (name, usable) in
            [("a/b.yaml", "a/b.yaml"), ("", "opened.yaml"), ("a\tb", "a_b"), ("~/a", "_~/a")]
        {
            assert_eq!(usable_name(name), usable);
        }
    }
}
