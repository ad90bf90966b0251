//! The bridge to CodeMirror, whose side is web/ts/editor/index.ts.

use messages::editor::Position;
use messages::query::{self, Query};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::{Analysis, values};
use crate::signal::use_signal;
use crate::state::{EditorRequest, File, Page, use_page};

#[derive(PartialEq, Properties)]
pub(super) struct CodeMirrorProps {
    pub file: File,
    pub analysis: Analysis,
}

#[component]
pub(super) fn CodeMirror(CodeMirrorProps { file, analysis }: &CodeMirrorProps) -> Html {
    let page = use_page();
    let node = use_node_ref();
    let editor = use_memo((), |()| Editor::new(Host { page }));
    let read_only = *use_signal(&page.read_only) && file.edit_for.is_none();
    let request = use_signal(&page.editor_request).clone().filter(|(name, _)| *name == file.name);

    let (view, parent) = (editor.clone(), node.clone());
    use_effect_with((), move |()| {
        parent.cast::<HtmlElement>().inspect(|parent| view.mount(parent));
        move || view.destroy()
    });
    let view = editor.clone();
    use_effect_with((file.clone(), read_only), move |(file, read_only)| {
        // Yew may yield between drawing and this, and an older text would undo the keys typed meanwhile.
        let text = page.files.read().get(&file.name).unwrap_or(file).text.clone();
        view.show(&file.name, &text);
        view.set_read_only(*read_only);
    });
    let (view, name) = (editor.clone(), file.name.clone());
    use_effect_with(analysis.clone(), move |analysis| view.annotate(&values::annotations(&name, analysis)));
    use_effect_with(request, move |request| {
        match request {
            Some((_, EditorRequest::Reveal { line })) => editor.reveal(*line),
            Some((_, EditorRequest::Edit(edits))) => editor.edit(edits),
            Some((_, EditorRequest::NextProblem)) => editor.next_problem(),
            None => return,
        }
        page.editor_request.set(None);
    });
    html! { <div class="code" role="tabpanel" aria-label={format!("Contents of {}", file.name)} ref={node} /> }
}

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    type Editor;

    #[wasm_bindgen(constructor)]
    fn new(host: Host) -> Editor;
    #[wasm_bindgen(method)]
    fn mount(this: &Editor, parent: &HtmlElement);
    #[wasm_bindgen(method)]
    fn show(this: &Editor, file: &str, text: &str);
    #[wasm_bindgen(method, js_name = setReadOnly)]
    fn set_read_only(this: &Editor, read_only: bool);
    #[wasm_bindgen(method)]
    fn annotate(this: &Editor, annotations: &JsValue);
    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, line: u32);
    #[wasm_bindgen(method)]
    fn edit(this: &Editor, edits: &JsValue);
    #[wasm_bindgen(method, js_name = nextProblem)]
    fn next_problem(this: &Editor);
    #[wasm_bindgen(method)]
    fn destroy(this: &Editor);
}

/// What the editor may ask of the page.
#[wasm_bindgen]
pub struct Host {
    page: &'static Page,
}

#[wasm_bindgen]
impl Host {
    pub fn changed(&self, file: &str, text: &str) {
        // The last keys may be reported after their tab was closed.
        if self.page.files.read().get(file).is_some() {
            self.page.write_file(File::new(file, text));
        }
    }

    pub fn save(&self) {
        self.page.save_now();
    }

    pub fn apply(&self, file: &str) {
        self.page.apply_file(file);
    }

    pub fn reveal(&self, file: &str, line: u32) {
        self.page.reveal(file, line);
    }

    pub fn fix(&self, file: &str, edits: JsValue) {
        self.page.ask_editor(file, EditorRequest::Edit(edits));
    }

    pub fn suggest(&self, file: String, line: u32, column: u32) -> js_sys::Promise {
        let edits = self.page.files.read().edits();
        self.ask(query::Suggest { file, at: Position { line, column }, edits }, values::suggestions)
    }

    pub fn hover(&self, file: String, line: u32, column: u32) -> js_sys::Promise {
        let edits = self.page.files.read().edits();
        self.ask(query::Hover { file, at: Position { line, column }, edits }, values::hover)
    }
}

impl Host {
    fn ask<Q: Query>(&self, query: Q, convert: fn(&Q::Answer) -> JsValue) -> js_sys::Promise {
        let answer = self.page.engine.ask(query);
        future_to_promise(async move { Ok(answer.await.as_ref().map_or(JsValue::NULL, convert)) })
    }
}
