//! The field for a CEL expression, whose side in TypeScript is web/ts/editor/expression.ts.

use messages::query;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::form::{Field, Form};
use crate::editors::{ExpressionCursor, asker, listener};
use crate::state::use_page;

#[derive(PartialEq, Properties)]
pub struct ExpressionProps {
    pub form: Form,
    /// The schema's node at which the expression stands.
    pub id: String,
}

#[component]
pub fn Expression(ExpressionProps { form, id }: &ExpressionProps) -> Html {
    let (page, form) = (use_page(), *form);
    let node = use_node_ref();
    use_effect_with((node.clone(), id.clone()), move |(node, id)| {
        let id = id.clone();
        let changed = listener(move |expression| form.set(Field::Expression, expression));
        let suggest = asker(page, move |ExpressionCursor { expression, at }| query::SuggestInExpression {
            schema: form.get(Field::Schema),
            id: id.clone(),
            expression,
            at,
        });
        let text = form.get(Field::Expression);
        let editor =
            node.cast::<HtmlElement>().map(|parent| ExpressionEditor::new(&parent, &text, changed, suggest));
        move || {
            if let Some(editor) = editor {
                editor.destroy();
            }
        }
    });
    html! { <div class="expression" ref={node} /> }
}

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    type ExpressionEditor;

    #[wasm_bindgen(constructor)]
    fn new(parent: &HtmlElement, text: &str, changed: JsValue, suggest: JsValue) -> ExpressionEditor;
    #[wasm_bindgen(method)]
    fn destroy(this: &ExpressionEditor);
}
