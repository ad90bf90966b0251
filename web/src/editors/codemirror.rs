//! The component around CodeMirror, whose side is web/ts/editor/editor.ts.

use messages::editor::Location;
use messages::query;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::Analysis;
use super::bridge::{Annotations, EditorEvent, FileCursor, asker, listener, to_editor};
use crate::browser;
use crate::signal::use_signal;
use crate::state::{EditorRequest, File, Page, Pane, Visit, is_manifest, use_page};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub(super) struct CodeMirrorProps {
    pub file: File,
    pub analysis: Analysis,
}

#[component]
pub(super) fn CodeMirror(CodeMirrorProps { file, analysis }: &CodeMirrorProps) -> Html {
    let page = use_page();
    let node = use_node_ref();
    let editor = use_memo((), |()| new_editor(page));
    let read_only = *use_signal(&page.read_only) && file.edit_for.is_none();
    let request = use_signal(&page.editor_request).clone().filter(|(name, _)| *name == file.name);
    let is_hidden = use_signal(&page.view.enlarged).is_some_and(|pane| pane != Pane::Editor(file.side));

    let (view, parent) = (editor.clone(), node.clone());
    use_effect_with((), move |()| {
        if let Some(parent) = parent.cast::<HtmlElement>() {
            view.mount(&parent);
        }
        move || view.destroy()
    });
    let view = editor.clone();
    use_effect_with((file.clone(), read_only), move |(file, read_only)| {
        // Yew may yield between drawing and this, and an older text would undo the keys typed meanwhile.
        let text = page.files.read().get(&file.name).unwrap_or(file).text.clone();
        view.show(&file.name, &text, is_manifest(&file.name));
        view.set_read_only(*read_only);
    });
    let (view, name) = (editor.clone(), file.name.clone());
    let advice = use_signal(&page.view.advice).clone().filter(|(reviewed, _)| *reviewed == name);
    use_effect_with((analysis.clone(), advice.unwrap_or_default().1), move |(analysis, advice)| {
        view.annotate(&to_editor(&Annotations::of(&name, analysis, advice)))
    });
    let element = node.clone();
    use_effect_with((request, is_hidden), move |(request, is_hidden)| {
        let Some((_, request)) = request else { return };
        // What is hidden can't take the focus. The request waits until the editor is back.
        if *is_hidden {
            return page.view.enlarged.set(None);
        }
        let takes_focus = !matches!(request, EditorRequest::Renamed { .. } | EditorRequest::ScrollTo { .. });
        // Where the panes stand in one column, the editor may be far from the pane that asked. An embed must not
        // move the page around it.
        let pane = element.get().and_then(|code| code.parent_element());
        if let Some(pane) = pane.filter(|_| takes_focus && *page.visit.read() != Visit::Embed) {
            browser::scroll_into_view(&pane);
        }
        match request {
            EditorRequest::Focus => editor.focus(),
            EditorRequest::Renamed { old } => editor.renamed(old),
            EditorRequest::Reveal { line } => editor.reveal(*line),
            EditorRequest::ScrollTo { line } => editor.scroll_to(*line),
            EditorRequest::Edit(edits) => editor.edit(&to_editor(edits)),
            EditorRequest::NextProblem => editor.next_problem(),
            EditorRequest::Find => editor.find(),
            EditorRequest::GoToLine => editor.go_to_line(),
        }
        page.editor_request.set(None);
    });
    html! { <div class="code" role="tabpanel" aria-label={say!("editor-contents", file = file.name)} ref={node} /> }
}

fn new_editor(page: &'static Page) -> Editor {
    let edits = || page.files.read().edits();
    Editor::new(
        listener(move |event| receive(page, event)),
        asker(page, move |FileCursor { file, at }| query::Suggest { file, at, edits: edits() }),
        asker(page, move |FileCursor { file, at }| query::Hover { file, at, edits: edits() }),
    )
}

fn receive(page: &'static Page, event: EditorEvent) {
    match event {
        // The last keys may be reported after their file was deleted.
        EditorEvent::Changed { file, .. } if page.files.read().get(&file).is_none() => {}
        EditorEvent::Changed { file, text } => page.write_file(File::new(&file, &text)),
        EditorEvent::Moved { file, line } => page.view.cursor.set(Some(Location { file, line })),
        EditorEvent::Leaving => page.save_now(),
        EditorEvent::Apply { file } => page.apply_file(&file),
        EditorEvent::Reveal { file, line } => page.reveal(&file, line),
        EditorEvent::Fix { fix } => page.apply_fix(&fix),
    }
}

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    type Editor;

    #[wasm_bindgen(constructor)]
    fn new(tell: JsValue, suggest: JsValue, hover: JsValue) -> Editor;
    #[wasm_bindgen(method)]
    fn mount(this: &Editor, parent: &HtmlElement);
    #[wasm_bindgen(method)]
    fn show(this: &Editor, file: &str, text: &str, is_manifest: bool);
    #[wasm_bindgen(method, js_name = setReadOnly)]
    fn set_read_only(this: &Editor, read_only: bool);
    #[wasm_bindgen(method)]
    fn annotate(this: &Editor, annotations: &JsValue);
    #[wasm_bindgen(method)]
    fn focus(this: &Editor);
    #[wasm_bindgen(method)]
    fn renamed(this: &Editor, old: &str);
    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, line: u32);
    #[wasm_bindgen(method, js_name = scrollTo)]
    fn scroll_to(this: &Editor, line: u32);
    #[wasm_bindgen(method)]
    fn edit(this: &Editor, edits: &JsValue);
    #[wasm_bindgen(method, js_name = nextProblem)]
    fn next_problem(this: &Editor);
    #[wasm_bindgen(method)]
    fn find(this: &Editor);
    #[wasm_bindgen(method, js_name = goToLine)]
    fn go_to_line(this: &Editor);
    #[wasm_bindgen(method)]
    fn destroy(this: &Editor);
}
