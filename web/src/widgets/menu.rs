//! A button that opens a list of actions.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Node};
use yew::prelude::*;

use super::{select_all, step};

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: AttrValue,
    /// The button's name, where the label is only a symbol.
    #[prop_or_default]
    pub name: Option<AttrValue>,
    #[prop_or_default]
    pub class: Classes,
    /// Made by [`item`].
    pub children: Html,
}

pub fn item(label: impl Into<AttrValue>, action: impl Fn() + 'static) -> Html {
    html! { <button role="menuitem" tabindex="-1" onclick={move |_| action()}>{ label.into() }</button> }
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let open = use_state(|| false);
    let root = use_node_ref();
    let button = use_node_ref();
    let list = use_node_ref();

    let close = {
        let (open, button) = (open.clone(), button.clone());
        Callback::from(move |()| {
            open.set(false);
            button.cast::<HtmlElement>().map(|button| button.focus());
        })
    };
    use_effect_with((open.clone(), root.clone(), list.clone()), |(open, root, list)| {
        let outside = open.then(|| {
            list.cast::<HtmlElement>().inspect(keep_on_screen);
            items(list).first().map(HtmlElement::focus);
            let (open, root) = (open.clone(), root.clone());
            EventListener::new(&gloo_utils::document(), "pointerdown", move |event| {
                let target = event.target().and_then(|target| target.dyn_into::<Node>().ok());
                if root.get().is_some_and(|root| !root.contains(target.as_ref())) {
                    open.set(false);
                }
            })
        });
        move || drop(outside)
    });
    let onkeydown = {
        let (close, list) = (close.clone(), list.clone());
        move |event: KeyboardEvent| {
            let items = items(&list);
            let focused = gloo_utils::document().active_element();
            let current = items.iter().position(|item| Some(&**item) == focused.as_ref()).unwrap_or(0);
            if let Some(next) = step(&event.key(), current, items.len()) {
                event.prevent_default();
                items[next].focus().ok();
            } else if matches!(event.key().as_str(), "Escape" | "Tab") {
                close.emit(());
            }
        }
    };
    let toggle = {
        let open = open.clone();
        move |_| open.set(!*open)
    };
    html! {
        <div class={classes!("menu", props.class.clone())} ref={root}>
            <button ref={button} aria-haspopup="menu" aria-expanded={open.to_string()} aria-label={&props.name}
                title={&props.name} onclick={toggle}>
                { &props.label }
            </button>
            if *open {
                <div role="menu" aria-label={props.name.as_ref().unwrap_or(&props.label)} ref={list} {onkeydown}
                    onclick={close.reform(drop)}>
                    { props.children.clone() }
                </div>
            }
        </div>
    }
}

fn items(list: &NodeRef) -> Vec<HtmlElement> {
    list.cast::<Element>().map(|list| select_all(&list, "[role^=menuitem]")).unwrap_or_default()
}

fn keep_on_screen(list: &HtmlElement) {
    let room = f64::from(gloo_utils::document_element().client_width()) - 8.0;
    let overflow = (list.get_bounding_client_rect().right() - room).max(0.0) as u32;
    list.style().set_property("translate", &format!("-{overflow}px")).ok();
}
