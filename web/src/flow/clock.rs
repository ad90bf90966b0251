//! Shows the cluster's time; pauses it, skips ahead, and steps through reconciles.

use messages::protocol::Input;
use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::{Clock, use_page};
use crate::widgets::{Menu, item};

const SKIPS: [(&str, u32); 5] =
    [("10 seconds", 10), ("1 minute", 60), ("10 minutes", 600), ("1 hour", 3600), ("1 day", 86_400)];

#[component]
pub fn ClockControls() -> Html {
    let page = use_page();
    let (action, next) = match *use_signal(&page.clock) {
        Clock::Running => ("Pause", Clock::Paused),
        Clock::Paused => ("Resume", Clock::Running),
    };
    html! {
        <div class="clock" role="group" aria-label="Cluster clock">
            <Time />
            <button class="plain" onclick={move |_| page.clock.set(next)}>{ action }</button>
            <Menu label="Skip" class="quiet">
                { for SKIPS.iter().map(|&(label, seconds)| item(label, move || page.skip(seconds * 1000))) }
            </Menu>
            <Stepper />
        </div>
    }
}

#[component]
fn Stepper() -> Html {
    let page = use_page();
    let held = use_signal(&page.status).and_then(|status| status.held_reconciles);
    let (label, toggle) = match held {
        None => ("Hold controllers", Input::HoldReconciles),
        Some(_) => ("Release controllers", Input::ReleaseReconciles),
    };
    html! {
        <>
            <button class="plain" onclick={move |_| page.engine.send(toggle.clone())}>{ label }</button>
            if let Some(waiting) = held {
                <button disabled={waiting == 0} title="Run one reconcile" onclick={|_| page.step_reconcile()}>
                    { format!("Step ({waiting} waiting)") }
                </button>
            }
        </>
    }
}

#[component]
fn Time() -> Html {
    let page = use_page();
    let now = use_signal(&page.status).map(|status| js_sys::Date::new(&(status.now_ms as f64).into()));
    let text = now.map(|now| String::from(now.to_iso_string())).unwrap_or_default();
    html! { <time datetime={text.clone()} title={text.clone()}>{ text.get(11..19).unwrap_or_default() }</time> }
}
