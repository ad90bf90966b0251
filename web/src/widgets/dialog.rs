//! Modal dialogs, on the browser's own element, which traps and restores the focus.

use std::ops::Range;

use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    /// Called on Escape, and when a form with `method="dialog"` is submitted.
    pub onclose: Callback<()>,
    pub children: Html,
}

/// Open for as long as it is drawn.
#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    html! {
        <dialog ref={node} aria-label={&props.title} onclose={props.onclose.reform(drop)}>
            <h2>{ &props.title }</h2>
            { props.children.clone() }
            <form method="dialog"><button class="dismiss" aria-label={say!("button-close")} /></form>
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
pub struct AskProps {
    pub title: AttrValue,
    pub label: AttrValue,
    #[prop_or_default]
    pub value: AttrValue,
    /// The bytes of the value that typing replaces.
    #[prop_or_default]
    pub selected: Range<usize>,
    pub onanswer: Callback<String>,
    pub onclose: Callback<()>,
}

/// Asks for one line of text.
#[component]
pub fn Ask(props: &AskProps) -> Html {
    let input = use_node_ref();
    let selected = props.selected.clone();
    use_effect_with((input.clone(), props.value.clone()), move |(input, value)| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.set_value(value);
            let units = |end| value.get(..end).unwrap_or_default().encode_utf16().count() as u32;
            input.set_selection_range(units(selected.start), units(selected.end)).ok();
        }
    });
    let onsubmit = {
        let input = input.clone();
        props.onanswer.reform(move |_| {
            input.cast::<HtmlInputElement>().map(|input| input.value().trim().into()).unwrap_or_default()
        })
    };
    html! {
        <Dialog title={&props.title} onclose={&props.onclose}>
            <form method="dialog" class="ask" {onsubmit}>
                <label>
                    { &props.label }
                    <input ref={input} required=true spellcheck="false" autocapitalize="off" autocomplete="off" />
                </label>
                <button class="primary">{ say!("button-ok") }</button>
            </form>
        </Dialog>
    }
}
