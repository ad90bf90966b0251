//! Shows the cluster's time; pauses it, skips ahead, and steps through reconciles.

use messages::protocol::Input;
use yew::prelude::*;

use crate::signal::use_signal;
use crate::state::{Clock, Page, use_page};
use crate::widgets::{Menu, item};
use crate::words::say;

/// A clock that is further ahead of the real one has skipped.
const MOST_DRIFT_MS: f64 = 5_000.0;

/// They appear with the first operator or on request, and stay while they hold anything back.
#[component]
pub fn ClockControls() -> Html {
    let page = use_page();
    let status = *use_signal(&page.status);
    let clock = *use_signal(&page.clock);
    let held = status.and_then(|status| status.held_reconciles);
    let is_wanted = *use_signal(&page.view.wants_clock)
        || status.is_some_and(|status| status.has_operator)
        || clock == Clock::Paused
        || held.is_some();
    let (action, next) = match clock {
        Clock::Running => (say!("clock-pause"), Clock::Paused),
        Clock::Paused => (say!("clock-resume"), Clock::Running),
    };
    let skips = [
        (say!("clock-seconds", count = 10), 10),
        (say!("clock-minutes", count = 1), 60),
        (say!("clock-minutes", count = 10), 600),
        (say!("clock-hours", count = 1), 3600),
        (say!("clock-days", count = 1), 86_400),
    ];
    html! {
        <div class="clock" role="group" aria-label={say!("clock")} hidden={!is_wanted}>
            { status.map(|status| time(status.now_ms as f64)) }
            <button class="plain" onclick={move |_| page.clock.set(next)}>{ action }</button>
            <Menu label={say!("clock-skip")} class="quiet">
                { for skips.map(|(label, seconds)| item(label, move || page.skip(seconds * 1000))) }
            </Menu>
            { stepper(page, held) }
        </div>
    }
}

fn stepper(page: &'static Page, held: Option<usize>) -> Html {
    let (label, toggle) = match held {
        None => (say!("clock-hold"), Input::HoldReconciles),
        Some(_) => (say!("clock-release"), Input::ReleaseReconciles),
    };
    html! {
        <>
            <button class="plain" onclick={move |_| page.engine.send(toggle.clone())}>{ label }</button>
            if let Some(waiting) = held {
                <button disabled={waiting == 0} title={say!("clock-step-hint")} onclick={|_| page.step_reconcile()}>
                    { say!("clock-step", waiting) }
                </button>
            }
        </>
    }
}

/// In UTC, as objects have it.
fn time(now_ms: f64) -> Html {
    let stamp = |ms: f64| String::from(js_sys::Date::new(&ms.into()).to_iso_string());
    let real_ms = js_sys::Date::now();
    let whole = stamp(now_ms);
    let (date, rest) = whole.split_once('T').unwrap_or_default();
    let time_of_day = rest.split('.').next().unwrap_or_default();
    let has_skipped = now_ms > real_ms + MOST_DRIFT_MS || !stamp(real_ms).starts_with(date);
    let text = if has_skipped { format!("{date} {time_of_day}") } else { time_of_day.into() };
    html! { <time datetime={whole.clone()} title={whole.clone()}>{ text }</time> }
}
