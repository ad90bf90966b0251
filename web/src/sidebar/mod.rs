//! The side bar: a search, the tree of files with their problems, and the outline of the CRD in view.

mod apply_all;
mod files;
mod folders;
mod outcome;
mod outline;
mod search;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use self::files::FileTree;
use self::outline::FieldTree;
use self::search::Search;
use crate::signal::use_signal;
use crate::state::{Files, Page, is_manifest, use_language, use_page};
use crate::widgets::modifier_key;
use crate::words::say;

/// Up to this many files, the tabs show them all.
const MOST_IN_TABS: usize = 6;

#[component]
pub fn SideBar() -> Html {
    use_language();
    html! {
        <aside class="side-bar" aria-label={say!("side-bar-project")}>
            <Search><FileTree /><FieldTree /></Search>
        </aside>
    }
}

/// Whether there are files that only the tree shows well.
pub fn is_project(files: &Files) -> bool {
    files.iter().count() > MOST_IN_TABS || files.iter().any(|file| !file.open)
}

/// It opens by itself for a project, but not beside a lesson.
#[hook]
pub fn use_side_bar_open(page: &'static Page) -> bool {
    let is_needed = is_project(&use_signal(&page.files));
    let has_lesson = use_signal(&page.lesson).is_some();
    let chosen = *use_signal(&page.view.side_bar);
    chosen.unwrap_or(is_needed && !has_lesson)
}

/// The header's switch, which also listens for the key that finds a file.
#[component]
pub fn SideBarButton() -> Html {
    let page = use_page();
    let is_open = use_side_bar_open(page);
    // A folder that is dropped must be seen, although the bar was closed for two files.
    let is_needed = is_project(&page.files.read());
    use_effect_with(is_needed, move |&is_needed| {
        if is_needed && *page.view.side_bar.read() == Some(false) {
            page.view.side_bar.set(None);
        }
    });
    use_memo((), |()| search_on_shortcut(page));
    html! {
        <button class="plain side-bar-switch" aria-label={say!("side-bar")} aria-expanded={is_open.to_string()}
            title={say!("side-bar-hint", key = modifier_key())}
            onclick={move |_| page.view.side_bar.set(Some(!is_open))} />
    }
}

fn search_on_shortcut(page: &'static Page) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&gloo_utils::document(), "keydown", options, move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        let is_held = if modifier_key() == "Ctrl" { key.ctrl_key() } else { key.meta_key() };
        if is_held && !key.shift_key() && key.key() == "p" {
            event.prevent_default();
            page.view.enlarged.set(None);
            page.view.side_bar.set(Some(true));
            page.view.wants_search.set(true);
        }
    })
}

/// The names of all files, in the order of the tree. The tab of a `kubectl edit` is no file.
fn file_names(files: &Files) -> Vec<String> {
    let real = files.iter().filter(|file| file.edit_for.is_none());
    let mut names: Vec<String> = real.map(|file| file.name.clone()).collect();
    names.sort();
    names
}

fn manifest_names(files: &Files) -> Vec<String> {
    let mut names = file_names(files);
    names.retain(|name| is_manifest(name));
    names
}
