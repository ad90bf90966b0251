//! Two panes with a border that can be dragged, or moved with the arrow keys.

use web_sys::Element;
use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::use_page;

const SHARES: (f64, f64) = (10.0, 90.0);
const KEY_STEP: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Row,
    Column,
}

#[derive(PartialEq, Properties)]
pub struct SplitProps {
    /// Names the first pane in the preferences and the style sheets.
    pub name: &'static str,
    /// The border's name.
    pub label: AttrValue,
    pub axis: Axis,
    /// The first pane's percentage, until the user changes it.
    pub share: u8,
    /// A pane that is alone takes all the room.
    pub first: Option<Html>,
    pub second: Option<Html>,
}

#[component]
pub fn Split(props: &SplitProps) -> Html {
    let &SplitProps { name, axis, .. } = props;
    let page = use_page();
    let chosen_share = use_signal(&page.preferences).share(name);
    let share = chosen_share.unwrap_or(props.share);
    let (root, border) = (use_node_ref(), use_node_ref());

    let resize = move |share: f64| {
        let share = share.clamp(SHARES.0, SHARES.1).round() as u8;
        page.prefer(|preferences| preferences.set_share(name, share));
    };
    let onpointerdown = {
        let border = border.clone();
        move |event: PointerEvent| {
            event.prevent_default();
            if let Some(border) = border.cast::<Element>() {
                border.set_pointer_capture(event.pointer_id()).ok();
            }
        }
    };
    let onpointermove = {
        let (root, border) = (root.clone(), border.clone());
        move |event: PointerEvent| {
            if let (Some(root), Some(border)) = (root.cast::<Element>(), border.cast::<Element>())
                && border.has_pointer_capture(event.pointer_id())
            {
                resize(share_at(&root, axis, event.client_x().into(), event.client_y().into()));
            }
        }
    };
    let onkeydown = {
        let (root, border) = (root.clone(), border.clone());
        move |event: KeyboardEvent| {
            let step = match event.key().as_str() {
                "ArrowLeft" | "ArrowUp" => -KEY_STEP,
                "ArrowRight" | "ArrowDown" => KEY_STEP,
                _ => return,
            };
            // A least size in the style sheet may have given the pane more than its share.
            if let (Some(root), Some(border)) = (root.cast::<Element>(), border.cast::<Element>()) {
                let place = border.get_bounding_client_rect();
                resize(share_at(&root, axis, place.left(), place.top()) + step);
            }
        }
    };

    let (direction, orientation) = match axis {
        Axis::Row => ("row", "vertical"),
        Axis::Column => ("column", "horizontal"),
    };
    html! {
        <div class={classes!("split", direction, chosen_share.is_none().then_some("untouched"))} data-first={name}
            ref={root} style={format!("--share:{share}")}>
            if let Some(first) = &props.first { <div class="first">{ first.clone() }</div> }
            if props.first.is_some() && props.second.is_some() {
                <div role="separator" ref={border} tabindex="0" aria-label={&props.label}
                    aria-orientation={orientation} aria-valuenow={share.to_string()}
                    {onpointerdown} {onpointermove} {onkeydown} />
            }
            if let Some(second) = &props.second { <div class="second">{ second.clone() }</div> }
        </div>
    }
}

/// The first pane's percentage, were the border at this point of the window.
fn share_at(split: &Element, axis: Axis, x: f64, y: f64) -> f64 {
    let area = split.get_bounding_client_rect();
    match axis {
        Axis::Row => 100.0 * (x - area.left()) / area.width(),
        Axis::Column => 100.0 * (y - area.top()) / area.height(),
    }
}
