//! A tree as one stop for the keyboard. Its owner says which rows are in view.

use web_sys::Element;
use yew::prelude::*;

use super::{scroll_to_row, step};
use crate::words::say;

#[derive(Clone, Default, PartialEq)]
pub struct Row {
    pub id: String,
    pub label: String,
    pub depth: usize,
    /// `None` if it has no children.
    pub expanded: Option<bool>,
    /// Whether it stands for what an editor shows.
    pub is_current: bool,
    pub badge: Badge,
}

#[derive(Clone, Default, PartialEq)]
pub struct Badge {
    pub text: String,
    /// What it stands for, if it is a symbol.
    pub meaning: Option<String>,
    pub class: Option<&'static str>,
}

#[derive(PartialEq, Properties)]
pub struct TreeProps {
    /// Unique in the page.
    pub id: &'static str,
    pub label: AttrValue,
    pub rows: Vec<Row>,
    pub onopen: Callback<Row>,
    pub ontoggle: Callback<Row>,
    #[prop_or_default]
    pub ondelete: Option<Callback<Row>>,
    #[prop_or_default]
    pub onrename: Callback<Row>,
}

#[component]
pub fn Tree(props: &TreeProps) -> Html {
    let list = use_node_ref();
    let chosen = use_state_eq(|| None::<String>);
    let current = props.rows.iter().rposition(|row| row.is_current);
    let position = props.rows.iter().position(|row| Some(&row.id) == chosen.as_ref());
    let cursor = position.or(current).unwrap_or(0);
    let row_id = |index: usize| format!("{}-{index}", props.id);

    let node = list.clone();
    let current_id = current.map(|index| props.rows[index].id.clone());
    use_effect_with(current_id, move |_| {
        if let Some(index) = current {
            scroll_to_row(&node, index);
        }
    });

    let onkeydown = {
        let rows = props.rows.clone();
        let chosen = chosen.setter();
        let list = list.clone();
        let (onopen, ontoggle) = (props.onopen.clone(), props.ontoggle.clone());
        let ondelete = props.ondelete.clone().unwrap_or_default();
        let onrename = props.onrename.clone();
        move |event: KeyboardEvent| {
            let Some(row) = rows.get(cursor) else { return };
            let go_to = |index: usize| {
                chosen.set(Some(rows[index].id.clone()));
                scroll_to_row(&list, index);
            };
            match (event.key().as_str(), row.expanded) {
                ("Enter" | " ", _) => onopen.emit(row.clone()),
                ("ArrowRight", Some(false)) | ("ArrowLeft", Some(true)) => ontoggle.emit(row.clone()),
                ("ArrowRight", None) => {}
                ("ArrowLeft", _) => {
                    go_to(rows[..cursor].iter().rposition(|above| above.depth < row.depth).unwrap_or(cursor));
                }
                ("Delete", _) => ondelete.emit(row.clone()),
                ("F2", _) => onrename.emit(row.clone()),
                (key, _) => match step(key, cursor, rows.len()) {
                    Some(next) => go_to(next),
                    None => return,
                },
            }
            event.prevent_default();
        }
    };

    let draw = |(index, row): (usize, &Row)| {
        let onclick = {
            let (row, chosen) = (row.clone(), chosen.setter());
            let (onopen, ontoggle) = (props.onopen.clone(), props.ontoggle.clone());
            move |event: MouseEvent| {
                chosen.set(Some(row.id.clone()));
                let is_twisty = event.target_unchecked_into::<Element>().class_name() == "twisty";
                let action = if is_twisty && row.expanded.is_some() { &ontoggle } else { &onopen };
                action.emit(row.clone());
            }
        };
        // Any button gives the tree the keyboard, whose keys must then mean this row.
        let onmousedown = {
            let (id, chosen) = (row.id.clone(), chosen.setter());
            move |_| chosen.set(Some(id.clone()))
        };
        let ondelete = props.ondelete.as_ref().map(|ondelete| {
            let row = row.clone();
            ondelete.reform(move |event: MouseEvent| {
                event.stop_propagation();
                row.clone()
            })
        });
        let Badge { text, meaning, class } = &row.badge;
        html! {
            <div role="treeitem" id={row_id(index)} class={classes!("row", (index == cursor).then_some("cursor"))}
                aria-level={(row.depth + 1).to_string()} aria-expanded={row.expanded.map(|open| open.to_string())}
                aria-selected={row.is_current.to_string()} title={row.id.clone()}
                aria-label={meaning.as_ref().map(|meaning| say!("tree-row-with-badge", name = row.label, meaning))}
                style={format!("--depth:{}", row.depth)} {onclick} {onmousedown}>
                <span class="twisty" />
                <span class="tail"><bdi>{ &row.label }</bdi></span>
                <small class={*class} title={meaning.clone()}>{ " " }{ text }</small>
                if let Some(onclick) = ondelete { <span class="delete" aria-hidden="true" title={say!("button-delete")} {onclick} /> }
            </div>
        }
    };
    if props.rows.is_empty() {
        return Html::default();
    }
    html! {
        <div class="rows" role="tree" aria-label={&props.label} aria-multiselectable="true" tabindex="0" ref={list}
            aria-activedescendant={row_id(cursor)} {onkeydown}>
            { for props.rows.iter().enumerate().map(draw) }
        </div>
    }
}
