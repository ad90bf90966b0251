//! The editor of a lesson's text, whose side in TypeScript is web/ts/editor/lesson.ts.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::notes::Note;
use crate::editors::listener;
use crate::state::use_page;
use crate::words::say;

#[derive(Clone)]
pub struct Handle {
    /// For the element that holds the editor.
    pub parent: NodeRef,
    editor: Rc<RefCell<Option<LessonEditor>>>,
}

/// An editor that follows the draft's text, and opens at `first_line`.
#[hook]
pub fn use_editor(text: &Rc<str>, first_line: usize) -> Handle {
    let page = use_page();
    let handle = Handle { parent: use_node_ref(), editor: use_mut_ref(|| None) };
    let first_text = text.clone();
    use_effect_with(handle.clone(), move |handle| {
        if let Some(parent) = handle.parent.cast::<HtmlElement>() {
            let changed = listener(move |text: String| page.edit_draft(text.into()));
            let moved = listener(move |line: usize| page.move_in_draft(line));
            let editor = LessonEditor::new(&parent, &say!("draft-text"), &first_text, changed, moved);
            handle.editor.replace(Some(editor));
            handle.reveal(first_line);
        }
        let handle = handle.clone();
        move || handle.with(LessonEditor::destroy)
    });
    use_effect_with((handle.clone(), text.clone()), |(handle, text)| handle.with(|editor| editor.show(text)));
    handle
}

impl Handle {
    /// Lines are counted from 1.
    pub fn reveal(&self, line: usize) {
        self.with(|editor| editor.reveal(line));
    }

    /// Without a line, at the end.
    pub fn insert(&self, text: &str, before_line: Option<usize>) {
        self.with(|editor| editor.insert(text, before_line));
    }

    pub fn show_notes(&self, notes: &[Note]) {
        let notes: Vec<_> = notes.iter().map(|note| (note.line, note.severity.class(), &note.text)).collect();
        self.with(|editor| editor.show_notes(serde_wasm_bindgen::to_value(&notes).unwrap_or_default()));
    }

    fn with(&self, action: impl FnOnce(&LessonEditor)) {
        if let Some(editor) = &*self.editor.borrow() {
            action(editor);
        }
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.editor, &other.editor)
    }
}

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    type LessonEditor;

    #[wasm_bindgen(constructor)]
    fn new(parent: &HtmlElement, label: &str, text: &str, changed: JsValue, moved: JsValue) -> LessonEditor;
    #[wasm_bindgen(method)]
    fn show(this: &LessonEditor, text: &str);
    #[wasm_bindgen(method, js_name = showNotes)]
    fn show_notes(this: &LessonEditor, notes: JsValue);
    #[wasm_bindgen(method)]
    fn reveal(this: &LessonEditor, line: usize);
    #[wasm_bindgen(method)]
    fn insert(this: &LessonEditor, text: &str, before_line: Option<usize>);
    #[wasm_bindgen(method)]
    fn destroy(this: &LessonEditor);
}
