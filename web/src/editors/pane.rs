//! One editor with its tabs, its verdict and its Apply button.

use messages::editor::FileReport;
use messages::project::FileStatus;
use yew::prelude::*;

use super::codemirror::CodeMirror;
use super::file_menu::FileMenu;
use super::{Analysis, short_name};
use crate::signal::use_signal;
use crate::state::{EditorRequest, File, Files, Page, Pane, Side, Visit, is_manifest, use_page};
use crate::widgets::{Ask, Enlarge, Tab, Tabs, modifier_key};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub(super) struct EditorPaneProps {
    pub side: Side,
    pub analysis: Analysis,
}

#[component]
pub(super) fn EditorPane(EditorPaneProps { side, analysis }: &EditorPaneProps) -> Html {
    let (page, side) = (use_page(), *side);
    let files = use_signal(&page.files);
    let is_writable = !*use_signal(&page.read_only);
    let is_loading = *use_signal(&page.visit) == Visit::Loading;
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
    };
    let label = if side == Side::Left { say!("editor-left") } else { say!("editor-right") };

    html! {
        <section class="pane editor" aria-label={label}>
            <div class="bar">
                <Tabs label={say!("editor-files")} tabs={files.on(side).map(|file| tab(file, &files)).collect::<Vec<_>>()}
                    selected={files.on(side).position(|file| Some(file) == shown).unwrap_or(0)}
                    onselect={on_tab(Callback::from(|name: String| page.show_file(&name)))}
                    onclose={is_writable.then(|| on_tab(Callback::from(|name: String| page.close_tab(&name))))}
                    onrename={is_writable.then(|| on_tab(rename.clone()))} />
                if is_writable {
                    <button class="plain" aria-label={say!("editor-new-file")} title={say!("editor-new-file")} onclick={add}>{ "+" }</button>
                }
                <span class="gap" />
                if let Some(file) = shown {
                    { report.map(|report| verdict(page, report)) }
                    if is_writable && file.edit_for.is_none() {
                        <FileMenu file={file.clone()} onrename={rename}
                            kinds={report.map(|report| report.kinds.clone()).unwrap_or_default()} />
                    }
                    <Enlarge pane={Pane::Editor(side)} />
                    if is_manifest(&file.name) { { buttons(page, file, report) } }
                }
            </div>
            if let Some(file) = shown {
                <CodeMirror file={file.clone()} analysis={analysis.clone()} />
            } else if !is_loading {
                <p class="empty">{ say!("editor-empty") }</p>
            }
            if let Some(old) = (*renaming).clone() {
                <Ask title={say!("file-rename-title")} label={say!("file-name")} value={old.clone()} selected={files.stem(&old)}
                    onanswer={move |new: String| page.rename_path(&old, &new)} onclose={move |()| renaming.set(None)} />
            }
        </section>
    }
}

/// A tab has the short name, unless another tab would then look the same.
fn tab(file: &File, files: &Files) -> Tab {
    let short = short_name(&file.name);
    let is_unique = files.on(file.side).filter(|other| short_name(&other.name) == short).count() == 1;
    let label = if is_unique { short } else { file.name.clone() };
    let object = file.edit_for.and_then(|_| edited_object(&file.opened));
    Tab {
        title: (object.is_none() && label != file.name).then(|| file.name.clone().into()),
        remark: file.edit_for.map(|_| say!("tab-editing").into()),
        label: object.unwrap_or(label).into(),
    }
}

/// `crontab/nightly` for the YAML that `kubectl edit` wrote of one object. Its file has only a number.
fn edited_object(text: &str) -> Option<String> {
    let kind = text.lines().find_map(|line| line.strip_prefix("kind: "))?;
    let mut metadata = text.split_once("\nmetadata:\n")?.1.lines().take_while(|line| line.starts_with(' '));
    let name = metadata.find_map(|line| line.strip_prefix("  name: "))?;
    Some(format!("{}/{}", kind.to_lowercase(), name.trim_matches('"')))
}

fn verdict(page: &'static Page, report: &FileReport) -> Html {
    let FileStatus { name, errors, warnings, applied, .. } = report.into();
    let (text, class) = match (errors, warnings) {
        (0, 0) if applied => {
            return html! { <small class="verdict good">{ "● " }{ say!("file-applied") }</small> };
        }
        (0, 0) => return Html::default(),
        (0, _) => (say!("file-warnings", count = warnings), "doubtful"),
        _ => (say!("file-problems", count = errors), "bad"),
    };
    html! {
        <button class={classes!("verdict", "plain", class)} title={say!("editor-next-problem")}
            onclick={move |_| page.ask_editor(&name, EditorRequest::NextProblem)}>{ text }</button>
    }
}

fn buttons(page: &'static Page, file: &File, report: Option<&FileReport>) -> Html {
    let (applied, cancelled) = (file.name.clone(), file.name.clone());
    let is_pending = report.is_none_or(|report| !report.applied);
    html! {
        <>
            if file.edit_for.is_some() { <button onclick={move |_| page.close_tab(&cancelled)}>{ say!("button-cancel") }</button> }
            <button class={is_pending.then_some("primary")} aria-keyshortcuts="Control+Enter Meta+Enter"
                onclick={move |_| page.apply_file(&applied)}>
                { if file.edit_for.is_some() { say!("editor-save") } else { say!("editor-apply") } }
                <kbd aria-hidden="true">{ modifier_key() }{ " ↵" }</kbd>
            </button>
        </>
    }
}
