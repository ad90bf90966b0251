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
    /// Names the first pane, for screen readers and in the preferences.
    pub name: &'static str,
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
    let share = use_signal(&page.preferences).share(name).unwrap_or(props.share);
    let (root, border) = (use_node_ref(), use_node_ref());

    let resize = move |share: f64| {
        let share = share.clamp(SHARES.0, SHARES.1).round() as u8;
        page.prefer(|preferences| preferences.set_share(name, share));
    };
    let onpointerdown = {
        let border = border.clone();
        move |event: PointerEvent| {
            event.prevent_default();
            border.cast::<Element>().map(|border| border.set_pointer_capture(event.pointer_id()));
        }
    };
    let onpointermove = {
        let (root, border) = (root.clone(), border.clone());
        move |event: PointerEvent| {
            let dragged =
                border.cast::<Element>().is_some_and(|border| border.has_pointer_capture(event.pointer_id()));
            let Some(area) = root.cast::<Element>().filter(|_| dragged) else { return };
            let area = area.get_bounding_client_rect();
            resize(match axis {
                Axis::Row => 100.0 * (f64::from(event.client_x()) - area.left()) / area.width(),
                Axis::Column => 100.0 * (f64::from(event.client_y()) - area.top()) / area.height(),
            });
        }
    };
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => resize(f64::from(share) - KEY_STEP),
        "ArrowRight" | "ArrowDown" => resize(f64::from(share) + KEY_STEP),
        _ => {}
    };

    let (class, orientation) = match axis {
        Axis::Row => ("split row", "vertical"),
        Axis::Column => ("split column", "horizontal"),
    };
    html! {
        <div {class} ref={root} style={format!("--share:{share}")}>
            if let Some(first) = &props.first { <div class="first">{ first.clone() }</div> }
            if props.first.is_some() && props.second.is_some() {
                <div role="separator" ref={border} tabindex="0" aria-label={format!("Resize the {name}")}
                    aria-orientation={orientation} aria-valuenow={share.to_string()}
                    {onpointerdown} {onpointermove} {onkeydown} />
            }
            if let Some(second) = &props.second { <div class="second">{ second.clone() }</div> }
        </div>
    }
}
