//! One earlier state: why it was kept, how it differs from the present, and the ways to have it back.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Forget, time};
use crate::browser;
use crate::state::{EarlierState, File, Page, Reason, Workspace, use_page};

const MOST_FILES_LISTED: usize = 50;
const LONGEST_PREVIEW_BYTES: usize = 20_000;

#[derive(PartialEq, Properties)]
pub struct StateProps {
    pub state: EarlierState,
    pub onforget: Callback<u32>,
}

#[component]
pub fn State(StateProps { state, onforget }: &StateProps) -> Html {
    let (page, id) = (use_page(), state.id);
    let workspace = use_state(|| None::<Option<Rc<Workspace>>>);
    let setter = workspace.setter();
    let ontoggle = move |_| {
        let setter = setter.clone();
        spawn_local(async move { setter.set(Some(page.earlier_workspace(id).await.map(Rc::new))) });
    };
    let contents = match &*workspace {
        None => Html::default(),
        Some(None) => html! { <p>{ "This state is no longer in the browser's storage." }</p> },
        Some(Some(workspace)) => html! {
            <>
                { comparison(page, workspace) }
                <div class="buttons">
                    { restore_button(page, workspace.clone()) }
                    <span class="gap" />
                    <Forget label="Forget" onforget={onforget.reform(move |()| id)} />
                </div>
            </>
        },
    };
    html! {
        <li>
            <details {ontoggle}>
                <summary>{ time(state.time) }{ " " }{ describe(&state.reason) }</summary>
                { contents }
            </details>
        </li>
    }
}

fn restore_button(page: &'static Page, workspace: Rc<Workspace>) -> Html {
    let onclick = move |event: MouseEvent| {
        browser::close_dialog_around(&event);
        let workspace = Workspace::clone(&workspace);
        spawn_local(async move {
            page.restore(workspace).await;
            page.notify("The earlier state is back. The one that it replaced is in the History.");
        });
    };
    html! { <button class="primary" {onclick}>{ "Restore this state" }</button> }
}

fn comparison(page: &'static Page, earlier: &Workspace) -> Html {
    let present = page.files.read();
    let is_same = |file: &File| present.get(&file.name).is_some_and(|now| now.text == file.text);
    let differing: Vec<&File> = earlier.files.iter().filter(|file| !is_same(file)).collect();
    let added = present.iter().filter(|file| earlier.files.get(&file.name).is_none()).count();
    let cluster = match &earlier.cluster {
        None => "The cluster was empty.".into(),
        Some(cluster) => {
            let present = page.objects();
            match cluster.count_gone_and_added(&present) {
                (0, 0) if cluster.count_differences(&present) == 0 => "The cluster was as it is now.".into(),
                (0, 0) => "The cluster had the same objects, some of them in another state.".into(),
                (gone, added) => {
                    format!("Objects that have gone since: {gone}. Objects that came later: {added}.")
                }
            }
        }
    };
    html! {
        <>
            if !differing.is_empty() {
                <ul aria-label="Files that differ from now">
                    for file in differing.iter().take(MOST_FILES_LISTED) { { earlier_file(page, file) } }
                </ul>
            }
            <p>
                if differing.len() > MOST_FILES_LISTED {
                    { format!("Further files that differ from now: {}. ", differing.len() - MOST_FILES_LISTED) }
                }
                if added > 0 { { format!("Files that came later: {added}. ") } }
                if added == 0 && differing.is_empty() { { "The files were as they are now. " } }
                { cluster }
            </p>
        </>
    }
}

fn earlier_file(page: &'static Page, file: &File) -> Html {
    let preview = &file.text[..file.text.floor_char_boundary(LONGEST_PREVIEW_BYTES)];
    let onclick = {
        let file = file.clone();
        move |event: MouseEvent| {
            browser::close_dialog_around(&event);
            page.bring_back(std::slice::from_ref(&file));
        }
    };
    html! {
        <li>
            <details>
                <summary><code>{ &file.name }</code></summary>
                <pre tabindex="0">{ preview }if preview.len() < file.text.len() { { "…" } }</pre>
            </details>
            <button aria-label={format!("Bring back {}", file.name)} {onclick}>{ "Bring back" }</button>
        </li>
    }
}

fn describe(reason: &Reason) -> String {
    match reason {
        Reason::Reset => "Before a reset".into(),
        Reason::Restarted => "Before starting again".into(),
        Reason::Restored => "Before an earlier state was restored".into(),
        Reason::Undone => "Before Undo".into(),
        Reason::Deleted { path } => format!("Before {path} was deleted"),
        Reason::Replaced { name, others: 0 } => format!("Before {name} was replaced"),
        Reason::Replaced { name, others } => format!("Before {name} and {others} more were replaced"),
        Reason::Overwritten { name } => format!("Before {name} was overwritten"),
        Reason::Typing { name } => format!("Before typing in {name}"),
        Reason::Edit { name } => format!("With what was typed for kubectl edit, as {name}"),
        Reason::Command { line } | Reason::DestructiveCommand { line } => format!("Before $ {line}"),
        Reason::OtherTab => "Before two tabs changed the same thing".into(),
        Reason::ClusterLost => "Before the engine lost the cluster".into(),
        Reason::Migrated => "Before the work of an older release was taken over".into(),
        Reason::Unknown => "An earlier state".into(),
    }
}
