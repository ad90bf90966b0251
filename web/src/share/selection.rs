//! The top of the Share and Embed dialogs: the choice of what goes in, and the list of it.

use std::rc::Rc;

use replay::contents::{Contents, SecretPlace, SharedFile};
use replay::package::{Basis, Package};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::link::{self, Packed};
use crate::address::Destination;
use crate::inspector;
use crate::state::{Page, Selection, Visit, use_page};
use crate::words::say;

/// All that is worked out for one selection.
pub struct Prepared {
    selection: Selection,
    pub package: Package,
    /// `None` if it is too much for a link.
    pub packed: Option<Packed>,
    contents: Contents,
    /// The files whose present text stays behind.
    pub left_out: Vec<String>,
    /// It is a lesson whose editor still has notes on its lines.
    is_unfinished: bool,
}

impl Prepared {
    async fn of(page: &Page, selection: Selection) -> Self {
        let package = page.package(selection).await;
        let visit = page.visit.read().clone();
        let packed = match visit {
            // Its own address is short, and opens it in each reader's language.
            Visit::Lesson(name) if selection == Selection::Lesson => {
                Some(Packed { destination: Destination::Lesson { name, step: None }, dropped: Vec::new() })
            }
            _ => link::pack(package.scenario.for_playing()).await,
        };
        let is_unfinished = selection == Selection::Lesson && page.has_unfinished_draft().await;
        let left_out = page.left_out(selection).await;
        Self { selection, contents: Contents::of(&package), package, packed, left_out, is_unfinished }
    }
}

/// Gives `None` while the engine checks the recording, and the controls.
#[hook]
pub fn use_selection() -> (Option<Rc<Prepared>>, Html) {
    let page = use_page();
    let has_unused_files = *use_memo((), |()| !page.recording().unread_files().is_empty());
    let usual = *use_memo((), |()| match page.usual_selection() {
        Selection::AtHand if !has_unused_files => Selection::Everything,
        usual => usual,
    });
    let selection = use_state(|| usual);
    let latest = use_state(|| None::<Rc<Prepared>>);
    let wanted = use_mut_ref(|| *selection);
    let setter = latest.setter();
    use_effect_with(*selection, move |&selection| {
        wanted.replace(selection);
        spawn_local(async move {
            let prepared = Prepared::of(page, selection).await;
            if *wanted.borrow() == selection {
                setter.set(Some(prepared.into()));
            }
        });
    });
    let prepared = (*latest).clone().filter(|prepared| prepared.selection == *selection);

    let option = |value: Selection, label: String| {
        let choose = selection.setter();
        html! {
            <label>
                <input type="radio" name="content" checked={*selection == value} onchange={move |_| choose.set(value)} />
                { label }
            </label>
        }
    };
    let has_history = page.recording().has_history();
    let shows_scratchpad = page.view.inspector_tab.read().as_deref() == Some(inspector::SCRATCHPAD);
    let controls = html! {
        <>
            if (has_history || usual == Selection::Lesson) && page.draft_being_written().is_none() {
                <fieldset aria-label={say!("share-choice")}>
                    if usual == Selection::Lesson { { option(Selection::Lesson, say!("share-lesson")) } }
                    if has_history && has_unused_files {
                        { option(Selection::AtHand, say!("share-at-hand")) }
                        { option(Selection::UsedOnly, say!("share-used-only")) }
                    }
                    if has_history { { option(Selection::Everything, say!("share-everything")) } }
                    { option(Selection::FilesOnly, say!("share-files-only")) }
                </fieldset>
            }
            if let Some(prepared) = &prepared {
                { inventory(prepared) }
                { left_out(&prepared.left_out) }
                if shows_scratchpad { <small>{ say!("share-without-scratchpad") }</small> }
                if prepared.package.basis == Basis::State { <p class="caution">{ say!("share-state-caution") }</p> }
                if prepared.is_unfinished { <p class="caution">{ say!("share-unfinished-lesson") }</p> }
                { secrets(&prepared.contents.secrets) }
            } else {
                <small role="status">{ say!("share-checking") }</small>
            }
        </>
    };
    (prepared, controls)
}

fn left_out(names: &[String]) -> Html {
    let label = say!("share-left-out", count = names.len());
    html! {
        if !names.is_empty() {
            <div class="left-out">
                <small>{ &label }</small>
                <ul aria-label={label.clone()} tabindex="0">for name in names { <li><code>{ name }</code></li> }</ul>
            </div>
        }
    }
}

fn inventory(prepared: &Prepared) -> Html {
    let Contents { files, downloads, commands, objects, .. } = &prepared.contents;
    let file = |SharedFile { name, versions }: &SharedFile| {
        html! {
            <li><code>{ name }</code>if *versions > 1 { <small>{ " " }{ say!("share-versions", count = *versions) }</small> }</li>
        }
    };
    let summary =
        say!("share-inventory-summary", files = files.len() + downloads.len(), commands = *commands);
    html! {
        <details>
            <summary>{ summary }</summary>
            <ul aria-label={say!("share-inventory")} tabindex="0">
                if prepared.selection == Selection::Lesson { <li>{ say!("share-inventory-lesson") }</li> }
                { for files.iter().map(file) }
                { for downloads.iter().map(|url| html! { <li><code>{ url }</code></li> }) }
                if *commands > 0 { <li>{ say!("share-inventory-commands") }</li> }
                if *objects > 0 { <li>{ say!("share-inventory-objects", count = *objects) }</li> }
            </ul>
        </details>
    }
}

fn secrets(places: &[SecretPlace]) -> Html {
    let place = |place: &SecretPlace| match place {
        SecretPlace::File(name) => html! { <li><code>{ name }</code></li> },
        SecretPlace::Command(line) => html! { <li><code>{ format!("$ {line}") }</code></li> },
        SecretPlace::Cluster => html! { <li>{ say!("share-secret-in-cluster") }</li> },
    };
    if places.is_empty() {
        return html! { <small>{ say!("share-no-secret") }</small> };
    }
    html! {
        <div class="caution" role="alert">
            <strong>{ say!("share-secret") }</strong>
            <ul tabindex="0">{ for places.iter().map(place) }</ul>
        </div>
    }
}
