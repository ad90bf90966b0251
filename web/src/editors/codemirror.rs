//! The bridge to CodeMirror, whose side is static/editor/index.ts.

use crd_playground_messages::editor::{Ghost, Mark, MarkKind, Position};
use crd_playground_messages::protocol::Query;
use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::Analysis;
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
        view.show(&file.name, &file.text);
        view.set_read_only(*read_only);
    });
    let (view, name) = (editor.clone(), file.name.clone());
    use_effect_with(analysis.clone(), move |analysis| view.annotate(&json(&Annotations::of(&name, analysis))));
    use_effect_with(request, move |request| {
        match request {
            Some((_, EditorRequest::Reveal { line })) => editor.reveal(*line),
            Some((_, EditorRequest::Edit(edits))) => editor.edit(&json(edits)),
            Some((_, EditorRequest::NextProblem)) => editor.next_problem(),
            None => return,
        }
        page.editor_request.set(None);
    });
    html! { <div class="code" role="tabpanel" aria-label={format!("Contents of {}", file.name)} ref={node} /> }
}

#[derive(Serialize)]
struct Annotations<'a> {
    marks: &'a [Mark],
    ghosts: &'a [Ghost],
    linked: Vec<u32>,
}

impl<'a> Annotations<'a> {
    fn of(file: &str, analysis: &'a Analysis) -> Self {
        let (marks, ghosts) = analysis.of(file).map(|report| (&*report.marks, &*report.ghosts)).unwrap_or_default();
        let errors = analysis.reports().flat_map(|report| &report.marks).filter(|mark| mark.kind == MarkKind::Error);
        let linked = errors.flat_map(|mark| &mark.links).filter(|link| link.file == file);
        Self { marks, ghosts, linked: linked.map(|link| link.line).collect() }
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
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
    fn annotate(this: &Editor, annotations: &str);
    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, line: u32);
    #[wasm_bindgen(method)]
    fn edit(this: &Editor, edits: &str);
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

    pub fn apply(&self, file: &str) {
        self.page.apply_file(file);
    }

    pub fn reveal(&self, file: &str, line: u32) {
        self.page.reveal(file, line);
    }

    pub fn fix(&self, fix: &str) {
        if let Ok(fix) = serde_json::from_str(fix) {
            self.page.fix(fix);
        }
    }

    pub fn suggest(&self, file: String, line: u32, column: u32) -> js_sys::Promise {
        self.ask(Query::Suggest { file, at: Position { line, column } })
    }

    pub fn hover(&self, file: String, line: u32, column: u32) -> js_sys::Promise {
        self.ask(Query::Hover { file, at: Position { line, column } })
    }

    fn ask(&self, query: Query) -> js_sys::Promise {
        let answer = self.page.engine.ask::<Value>(query);
        future_to_promise(async { Ok(answer.await.unwrap_or_default().to_string().into()) })
    }
}
