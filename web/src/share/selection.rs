//! The top of the Share and Embed dialogs: the choice of what goes in, and the list of it.

use std::rc::Rc;

use replay::contents::{Contents, SecretPlace, SharedFile};
use replay::package::{Basis, Package};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::link::{self, Packed};
use crate::state::{Selection, use_page};

const STATE_CAUTION: &str = "Your commands can't be played again with the same result, as happens after work in two \
                             tabs or a very long session. So others get your files and all of your cluster's objects \
                             as they are now, and the terminal as text. They are told so.";

/// All that is worked out for one selection.
pub struct Prepared {
    pub selection: Selection,
    pub package: Package,
    /// `None` if it is too much for a link.
    pub packed: Option<Packed>,
    contents: Contents,
}

/// Gives `None` while the engine checks the recording, and the controls.
#[hook]
pub fn use_selection() -> (Option<Rc<Prepared>>, Html) {
    let page = use_page();
    let selection = use_state(|| Selection::Everything);
    let latest = use_state(|| None::<Rc<Prepared>>);
    let wanted = use_mut_ref(|| *selection);
    let setter = latest.setter();
    use_effect_with(*selection, move |&selection| {
        wanted.replace(selection);
        spawn_local(async move {
            let package = page.package(selection).await;
            let packed = link::pack(package.scenario.without_output()).await;
            if *wanted.borrow() == selection {
                setter.set(Some(
                    Prepared { selection, contents: Contents::of(&package), package, packed }.into(),
                ));
            }
        });
    });
    let prepared = (*latest).clone().filter(|prepared| prepared.selection == *selection);

    let option = |value: Selection, label: &'static str| {
        let choose = selection.setter();
        html! {
            <label>
                <input type="radio" name="content" checked={*selection == value} onchange={move |_| choose.set(value)} />
                { label }
            </label>
        }
    };
    let recording = page.recording();
    let controls = html! {
        <>
            if recording.has_history() {
                <fieldset aria-label="What to share">
                    { option(Selection::Everything, "Commands and all files") }
                    if !recording.unread_files().is_empty() {
                        { option(Selection::UsedOnly, "Commands and the files that they used") }
                    }
                    { option(Selection::FilesOnly, "Files only, as they are now") }
                </fieldset>
            }
            if let Some(prepared) = &prepared {
                { inventory(&prepared.contents) }
                if prepared.package.basis == Basis::State { <p class="caution">{ STATE_CAUTION }</p> }
                { secrets(&prepared.contents.secrets) }
            } else {
                <small role="status">{ "Checking that others will see what you saw…" }</small>
            }
        </>
    };
    (prepared, controls)
}

fn inventory(Contents { files, downloads, commands, objects, .. }: &Contents) -> Html {
    let file = |SharedFile { name, versions }: &SharedFile| {
        html! {
            <li><code>{ name }</code>if *versions > 1 { <small>{ format!(" in {versions} versions") }</small> }</li>
        }
    };
    let summary = format!("What goes in (files: {}, commands: {commands})", files.len() + downloads.len());
    html! {
        <details>
            <summary>{ summary }</summary>
            <ul aria-label="What goes in" tabindex="0">
                { for files.iter().map(file) }
                { for downloads.iter().map(|url| html! { <li><code>{ url }</code></li> }) }
                if *commands > 0 { <li>{ "Every command, with its output and what you saved in its editor" }</li> }
                if *objects > 0 { <li>{ format!("All stored objects of the cluster: {objects}") }</li> }
            </ul>
        </details>
    }
}

fn secrets(places: &[SecretPlace]) -> Html {
    let place = |place: &SecretPlace| match place {
        SecretPlace::File(name) => html! { <li><code>{ name }</code></li> },
        SecretPlace::Command(line) => html! { <li><code>{ format!("$ {line}") }</code></li> },
        SecretPlace::Cluster => html! { <li>{ "The cluster's objects" }</li> },
    };
    if places.is_empty() {
        return html! { <small>{ "Whoever gets this can read all of it. No Secret was found; look for other private text." }</small> };
    }
    html! {
        <div class="caution" role="alert">
            <strong>{ "This holds a Secret, which whoever gets it can read." }</strong>
            <ul tabindex="0">{ for places.iter().map(place) }</ul>
        </div>
    }
}
