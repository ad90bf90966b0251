//! What can be done with the file in an editor.

use messages::query::{self, Fullness};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser;
use crate::inspector::copy_marker_at_cursor;
use crate::state::{EditorRequest, File, Page, use_page};
use crate::widgets::{Menu, item};
use crate::words::{phrase, say};

#[derive(PartialEq, Properties)]
pub(super) struct FileMenuProps {
    pub file: File,
    /// Those that the file's CRDs define.
    pub kinds: Vec<String>,
    pub onrename: Callback<String>,
}

#[component]
pub(super) fn FileMenu(FileMenuProps { file, kinds, onrename }: &FileMenuProps) -> Html {
    let page = use_page();
    let action = |label: String, act: fn(&'static Page, &File)| {
        let file = file.clone();
        item(label, move || act(page, &file))
    };
    let new_object = |label: String, kind: &str, fullness| {
        let (file, kind) = (file.clone(), kind.to_owned());
        item(label, move || spawn_local(add_object(page, file.clone(), kind.clone(), fullness)))
    };
    let (name, onrename) = (file.name.clone(), onrename.clone());
    html! {
        <Menu label="⋯" name={say!("file-actions")} class="plain">
            for kind in kinds {
                <>
                    { new_object(say!("file-new-minimal-object", kind), kind, Fullness::Minimal) }
                    { new_object(say!("file-new-full-object", kind), kind, Fullness::Full) }
                </>
            }
            if !kinds.is_empty() {
                { action(say!("file-copy-marker"), |page, file| spawn_local(copy_marker_at_cursor(page, file.clone()))) }
            }
            { action(say!("file-find"), |page, file| page.ask_editor(&file.name, EditorRequest::Find)) }
            { action(say!("file-go-to-line"), |page, file| page.ask_editor(&file.name, EditorRequest::GoToLine)) }
            <hr />
            { item(say!("file-rename"), move || onrename.emit(name.clone())) }
            { action(say!("file-download"), |_, file| browser::download(&file.name, &file.text)) }
            { action(say!("file-move"), |page, file| page.move_file(&file.name)) }
            { action(say!("file-close-others"), close_other_tabs) }
            { action(say!("button-delete"), |page, file| page.delete_path(&file.name)) }
        </Menu>
    }
}

fn close_other_tabs(page: &'static Page, kept: &File) {
    let files = page.files.read().clone();
    for file in files.on(kept.side) {
        if file.name != kept.name && file.edit_for.is_none() {
            page.close_tab(&file.name);
        }
    }
}

async fn add_object(page: &'static Page, crd: File, kind: String, fullness: Fullness) {
    let stem = kind.to_lowercase();
    match page.engine.ask(query::NewObject { file: crd.name, kind, fullness }).await {
        Some(text) => {
            let name = page.files.read().free_name(&stem);
            page.add_file(File { side: crd.side.other(), ..File::new(&name, &text) });
        }
        None => page.notify(phrase!("file-no-object")),
    }
}
