//! A row of tabs. Arrows move between them; Delete closes one and F2 renames it, where that is allowed.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{keep_in_view, select_all, step};
use crate::words::say;

#[derive(Clone, PartialEq)]
pub struct Tab {
    pub label: AttrValue,
    /// The whole name, where the label is only its end.
    pub title: Option<AttrValue>,
    /// A word or two after the label.
    pub remark: Option<AttrValue>,
}

impl Tab {
    pub fn new(label: impl Into<AttrValue>) -> Self {
        Self { label: label.into(), title: None, remark: None }
    }
}

#[derive(PartialEq, Properties)]
pub struct TabsProps {
    pub label: AttrValue,
    pub tabs: Vec<Tab>,
    pub selected: usize,
    pub onselect: Callback<usize>,
    #[prop_or_default]
    pub onclose: Option<Callback<usize>>,
    #[prop_or_default]
    pub onrename: Option<Callback<usize>>,
}

#[component]
pub fn Tabs(props: &TabsProps) -> Html {
    let list = use_node_ref();
    let (selected, count) = (props.selected, props.tabs.len());
    use_effect_with((list.clone(), selected, count), |(list, ..)| keep_in_view(list, "[aria-selected=true]"));

    let onselect = props.onselect.clone();
    let onclose = props.onclose.clone();
    let onrename = props.onrename.clone();
    let parent = list.clone();
    let onkeydown = move |event: KeyboardEvent| {
        match (event.key().as_str(), &onclose, &onrename) {
            ("Delete", Some(action), _) | ("F2", _, Some(action)) => action.emit(selected),
            (key, ..) => {
                let Some(next) = step(key, selected, count) else { return };
                onselect.emit(next);
                tab(&parent, next).map(|tab| tab.focus());
            }
        }
        event.prevent_default();
    };

    let draw = |(index, tab): (usize, &Tab)| {
        let on = |action: &Callback<usize>| {
            action.reform(move |event: MouseEvent| {
                event.stop_propagation();
                index
            })
        };
        html! {
            <button role="tab" aria-selected={(index == selected).to_string()}
                tabindex={if index == selected { "0" } else { "-1" }} aria-label={&tab.title}
                onclick={on(&props.onselect)} oncontextmenu={on(&props.onselect)} ondblclick={props.onrename.as_ref().map(on)}>
                <span class="tail" title={tab.title.as_ref().unwrap_or(&tab.label)}><bdi>{ &tab.label }</bdi></span>
                if let Some(remark) = &tab.remark { <small>{ " · " }{ remark }</small> }
                if let Some(onclose) = &props.onclose {
                    <span class="close" aria-hidden="true" title={say!("button-close")} onclick={on(onclose)} />
                }
            </button>
        }
    };
    html! {
        <div class="tabs" role={(count > 0).then_some("tablist")} aria-label={(count > 0).then(|| props.label.clone())}
            ref={list} {onkeydown}>
            { for props.tabs.iter().enumerate().map(draw) }
        </div>
    }
}

fn tab(list: &NodeRef, index: usize) -> Option<HtmlElement> {
    select_all(&list.cast::<Element>()?, "[role=tab]").into_iter().nth(index)
}
