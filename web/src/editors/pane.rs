//! One editor with its tabs, its verdict and its Apply button.

use messages::editor::{FileReport, MarkKind};
use messages::query::{self, Fullness};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::Analysis;
use super::codemirror::CodeMirror;
use crate::browser;
use crate::signal::use_signal;
use crate::state::{EditorRequest, File, Page, Side, use_page};
use crate::widgets::{Ask, Menu, Tab, Tabs, item};

#[derive(PartialEq, Properties)]
pub(super) struct PaneProps {
    pub side: Side,
    pub analysis: Analysis,
}

#[component]
pub(super) fn Pane(PaneProps { side, analysis }: &PaneProps) -> Html {
    let (page, side) = (use_page(), *side);
    let files = use_signal(&page.files);
    let writable = !*use_signal(&page.read_only);
    let renaming = use_state(|| None::<String>);
    let shown = files.shown(side);
    let report = shown.and_then(|file| analysis.of(&file.name));

    let rename = {
        let renaming = renaming.setter();
        Callback::from(move |name: String| renaming.set(Some(name)))
    };
    let on_tab = |action: Callback<String>| {
        let names: Vec<String> = files.on(side).map(|file| file.name.clone()).collect();
        action.reform(move |index: usize| names[index].clone())
    };
    let add = move |_| {
        let name = page.files.read().free_name("untitled");
        page.add_file(File { side, ..File::new(&name, "") });
        page.reveal(&name, 1);
    };
    let tab =
        |file: &File| Tab { remark: file.edit_for.map(|_| "editing".into()), ..Tab::new(file.name.clone()) };
    let label = if side == Side::Left { "Left editor" } else { "Right editor" };

    html! {
        <section class="pane editor" aria-label={label}>
            <div class="bar">
                <Tabs label="Files" tabs={files.on(side).map(tab).collect::<Vec<_>>()}
                    selected={files.on(side).position(|file| Some(file) == shown).unwrap_or(0)}
                    onselect={on_tab(Callback::from(|name: String| page.show_file(&name)))}
                    onclose={writable.then(|| on_tab(Callback::from(|name: String| page.close_file(&name))))}
                    onrename={writable.then(|| on_tab(rename.clone()))} />
                if writable { <button class="plain" aria-label="New file" title="New file" onclick={add}>{ "+" }</button> }
                <span class="gap" />
                if let Some(file) = shown {
                    { report.map(|report| verdict(page, report)) }
                    if writable && file.edit_for.is_none() { { file_menu(page, file, report, rename) } }
                    { buttons(page, file, report) }
                }
            </div>
            if let Some(file) = shown {
                <CodeMirror file={file.clone()} analysis={analysis.clone()} />
            } else {
                <p class="empty">{ "No file is open. Add one with +, or write one from the terminal." }</p>
            }
            if let Some(old) = (*renaming).clone() {
                <Ask title="Rename the file" label="File name" value={old.clone()}
                    onanswer={move |new: String| page.rename_file(&old, &new)} onclose={move |()| renaming.set(None)} />
            }
        </section>
    }
}

fn verdict(page: &'static Page, report: &FileReport) -> Html {
    let count = |kinds: &[MarkKind]| report.marks.iter().filter(|mark| kinds.contains(&mark.kind)).count();
    let (count, noun, class) =
        match (count(&[MarkKind::Error]), count(&[MarkKind::Warning, MarkKind::Pruned])) {
            (0, 0) if report.applied => return html! { <small class="verdict good">{ "● applied" }</small> },
            (0, 0) => return Html::default(),
            (0, warnings) => (warnings, "warning", "doubtful"),
            (errors, _) => (errors, "problem", "bad"),
        };
    let name = report.name.clone();
    html! {
        <button class={classes!("verdict", "plain", class)} title="Go to the next (F8)"
            onclick={move |_| page.ask_editor(&name, EditorRequest::NextProblem)}>
            { format!("{count} {noun}{}", if count == 1 { "" } else { "s" }) }
        </button>
    }
}

fn buttons(page: &'static Page, file: &File, report: Option<&FileReport>) -> Html {
    let (name, cancelled) = (file.name.clone(), file.name.clone());
    let pending = report.is_none_or(|report| !report.applied);
    html! {
        <>
            if file.edit_for.is_some() { <button onclick={move |_| page.close_file(&cancelled)}>{ "Cancel" }</button> }
            <button class={pending.then_some("primary")} aria-keyshortcuts="Control+Enter Meta+Enter"
                onclick={move |_| page.apply_file(&name)}>
                { if file.edit_for.is_some() { "Save" } else { "Apply" } }
                <kbd aria-hidden="true">{ if on_a_mac() { "⌘ ↵" } else { "Ctrl ↵" } }</kbd>
            </button>
        </>
    }
}

fn on_a_mac() -> bool {
    gloo_utils::window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac"))
}

fn file_menu(
    page: &'static Page,
    file: &File,
    report: Option<&FileReport>,
    rename: Callback<String>,
) -> Html {
    let on_file = |label, action: Callback<String>| {
        let name = file.name.clone();
        item(label, move || action.emit(name.clone()))
    };
    let new_objects = report.iter().flat_map(|report| &report.kinds).flat_map(|kind| {
        [("required fields", Fullness::Minimal), ("all fields", Fullness::Full)].map(|(fields, fullness)| {
            let (file, kind) = (file.clone(), kind.clone());
            item(format!("New {kind}, {fields}"), move || {
                spawn_local(new_object(page, file.clone(), kind.clone(), fullness))
            })
        })
    });
    let text = file.text.clone();
    html! {
        <Menu label="⋯" name="File actions" class="plain">
            { for new_objects }
            { on_file("Rename…", rename) }
            { on_file("Download", Callback::from(move |name: String| browser::download(&name, &text))) }
            { on_file("Move to the other editor", Callback::from(|name: String| page.move_file(&name))) }
            { on_file("Delete", Callback::from(|name: String| page.close_file(&name))) }
        </Menu>
    }
}

async fn new_object(page: &'static Page, crd: File, kind: String, fullness: Fullness) {
    let stem = kind.to_lowercase();
    match page.engine.ask(query::NewObject { file: crd.name, kind, fullness }).await {
        Some(text) => {
            let name = page.files.read().free_name(&stem);
            page.add_file(File { side: crd.side.other(), ..File::new(&name, &text) });
        }
        None => page.notify("No object can be made from this CRD until its problems are fixed."),
    }
}
