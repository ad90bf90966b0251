//! One earlier state: why it was kept, how it differs from the present, and the ways to have it back.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Forget, time, time_text};
use crate::browser;
use crate::state::{EarlierState, File, Page, Reason, Subject, Workspace, use_page};
use crate::words::{phrase, say};

const MOST_FILES_LISTED: usize = 50;
const MOST_OBJECTS_LISTED: usize = 50;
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
        Some(None) => html! { <p>{ say!("state-gone") }</p> },
        Some(Some(workspace)) => html! {
            <>
                { comparison(page, workspace) }
                <div class="buttons">
                    { restore_button(page, workspace.clone(), state.time) }
                    <small>{ say!("state-restore-hint") }</small>
                    <span class="gap" />
                    <Forget label={say!("history-forget")} onforget={onforget.reform(move |()| id)} />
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

fn restore_button(page: &'static Page, workspace: Rc<Workspace>, kept_at_ms: f64) -> Html {
    let onclick = move |event: MouseEvent| {
        browser::close_dialog_around(&event);
        let workspace = Workspace::clone(&workspace);
        spawn_local(async move {
            page.restore(workspace).await;
            page.notify_about(Subject::Workspace, phrase!("state-restored", time = time_text(kept_at_ms)));
        });
    };
    html! { <button class="primary" {onclick}>{ say!("state-restore") }</button> }
}

fn comparison(page: &'static Page, earlier: &Workspace) -> Html {
    let present = page.files.read();
    let is_same = |file: &File| present.get(&file.name).is_some_and(|now| now.text == file.text);
    let differing: Vec<&File> = earlier.files.iter().filter(|file| !is_same(file)).collect();
    let added = present.iter().filter(|file| earlier.files.get(&file.name).is_none()).count();
    let objects = page.objects();
    let [gone, later] =
        earlier.cluster.as_ref().map(|cluster| cluster.gone_and_added(&objects)).unwrap_or_default();
    let cluster = match &earlier.cluster {
        None => Some(say!("state-cluster-empty")),
        Some(_) if !gone.is_empty() || !later.is_empty() => None,
        Some(cluster) if cluster.count_differences(&objects) == 0 => Some(say!("state-cluster-same")),
        Some(_) => Some(say!("state-cluster-changed")),
    };
    html! {
        <>
            if !differing.is_empty() {
                <ul aria-label={say!("state-differing-files")}>
                    for file in differing.iter().take(MOST_FILES_LISTED) { { earlier_file(page, file) } }
                </ul>
            }
            <p>
                if differing.len() > MOST_FILES_LISTED {
                    { say!("state-further-files", count = differing.len() - MOST_FILES_LISTED) }{ " " }
                }
                if added > 0 { { say!("state-later-files", count = added) }{ " " } }
                if added == 0 && differing.is_empty() { { say!("state-files-same") }{ " " } }
                { cluster }
                if Some(earlier.release()) != page.settings.read().kubernetes {
                    { " " }{ say!("state-other-release", release = earlier.release().to_string()) }
                }
            </p>
            { object_list(say!("state-objects-gone", count = gone.len()), &gone) }
            { object_list(say!("state-objects-later", count = later.len()), &later) }
        </>
    }
}

/// A count alone would puzzle, because controllers make objects too. A key is `GROUP/RESOURCE/[NAMESPACE/]NAME`.
fn object_list(title: String, keys: &[&str]) -> Html {
    let mut lines = String::new();
    for key in keys.iter().take(MOST_OBJECTS_LISTED) {
        let path = key.split_once('/').unwrap_or_default().1;
        lines += &path.replacen('/', " ", 1);
        lines.push('\n');
    }
    html! {
        if !keys.is_empty() {
            <p>{ title }</p>
            <pre tabindex="0">{ lines }if keys.len() > MOST_OBJECTS_LISTED { { "…" } }</pre>
        }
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
            <button aria-label={say!("state-bring-back-file", file = file.name)} {onclick}>{ say!("state-bring-back") }</button>
        </li>
    }
}

fn describe(reason: &Reason) -> String {
    match reason {
        Reason::Reset => say!("state-before-reset"),
        Reason::Restarted => say!("state-before-restart"),
        Reason::Restored => say!("state-before-restore"),
        Reason::Undone => say!("state-before-undo"),
        Reason::Deleted { path } => say!("state-before-delete", path),
        Reason::Replaced { name, others } => say!("state-before-replace", name, others),
        Reason::Overwritten { name } => say!("state-before-overwrite", name),
        Reason::Typing { name } => say!("state-before-typing", name),
        Reason::Edit { name } => say!("state-with-edit", name),
        Reason::Command { line } | Reason::DestructiveCommand { line } => say!("state-before-command", line),
        Reason::OtherTab => say!("state-before-other-tab"),
        Reason::ClusterLost => say!("state-before-cluster-lost"),
        Reason::Migrated => say!("state-before-migration"),
        Reason::ReleaseChanged { release } => say!("state-before-release", release),
        Reason::Unknown => say!("state-unknown"),
    }
}
