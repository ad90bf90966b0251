//! The button that lets a pane fill the window. The style sheet hides all that doesn't hold the pressed one.

use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::{Pane, Side, use_page};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct EnlargeProps {
    pub pane: Pane,
}

#[component]
pub fn Enlarge(&EnlargeProps { pane }: &EnlargeProps) -> Html {
    let enlarged = &use_page().view.enlarged;
    let is_enlarged = *use_signal(enlarged) == Some(pane);
    // An editor goes away with its last tab.
    use_effect_with(pane, move |_| {
        move || {
            if *enlarged.read() == Some(pane) {
                enlarged.set(None);
            }
        }
    });
    let label = match pane {
        Pane::Editor(Side::Left) => say!("enlarge-left-editor"),
        Pane::Editor(Side::Right) => say!("enlarge-right-editor"),
        Pane::Terminal => say!("enlarge-terminal"),
        Pane::Inspector => say!("enlarge-inspector"),
    };
    html! {
        <button class="plain enlarge" aria-label={label} aria-pressed={is_enlarged.to_string()}
            title={if is_enlarged { say!("enlarge-show-all") } else { say!("enlarge-fill") }}
            onclick={move |_| enlarged.set((!is_enlarged).then_some(pane))} />
    }
}
