//! The request flow: the selected request's way through the API server, drawn from its trace.

mod aftermath;
mod clock;
mod diagram;

use yew::prelude::*;

use self::clock::ClockControls;
use self::diagram::Diagram;
use crate::signal::use_signal;
use crate::state::{Page, Visit, use_page};
use crate::widgets::use_media;
use crate::words::say;

/// Where the whole diagram would leave too little for the editors and the terminal. Panes on a phone scroll.
const SHORT_WINDOW: &str = "(max-height: 820px) and (min-width: 761px)";

#[component]
pub fn Flow() -> Html {
    let page = use_page();
    let requests = use_signal(&page.requests);
    let (index, count) = (requests.index(), requests.all().len());
    // An embed is as tall as its content, so its height says nothing.
    let is_embed = *use_signal(&page.visit) == Visit::Embed;
    let is_short = use_media(SHORT_WINDOW) && !is_embed;
    let is_strip = use_signal(&page.preferences).folds_diagram.unwrap_or(is_short);
    // A choice that the window would make anyway is not kept, so the diagram follows the window again.
    let fold = move |_| {
        page.prefer(|preferences| preferences.folds_diagram = (is_strip == is_short).then_some(!is_strip))
    };
    html! {
        <section class={classes!("flow", is_strip.then_some("strip"))} aria-label={say!("flow")}>
            <div class="caption">
                <button class="plain" aria-label={say!("flow-earlier")} title={say!("flow-earlier")} disabled={index == 0}
                    onclick={select(page, index.saturating_sub(1))}>{ "‹" }</button>
                <button class="plain" aria-label={say!("flow-later")} title={say!("flow-later")} disabled={index + 1 >= count}
                    onclick={select(page, index + 1)}>{ "›" }</button>
                <span class="request">
                    if let Some(trace) = requests.selected() {
                        <span class="count">{ say!("flow-position", number = index + 1, count) }{ (!trace.path.is_empty()).then_some(" · ") }</span>
                        <code title={trace.path.clone()}>
                            { format!("{} {}", trace.method, trace.path.split('?').next().unwrap_or_default()) }
                        </code>
                        <span class="brief" title={trace.path.clone()}>{ format!("{} {}", trace.method, trace.resource) }</span>
                    } else {
                        <span class="hint">{ say!("flow-hint") }</span>
                    }
                </span>
            </div>
            <ClockControls />
            <button class="plain fold-diagram" aria-label={say!("flow-whole-diagram")} aria-expanded={(!is_strip).to_string()}
                title={if is_strip { say!("flow-unfold") } else { say!("flow-fold") }} onclick={fold} />
            <Diagram trace={requests.selected().cloned()} picked={requests.stage} />
            <div class="aftermath" role="group" aria-label={say!("flow-outcome")} tabindex="0">
                { aftermath::line(page, &requests) }
            </div>
        </section>
    }
}

fn select(page: &'static Page, index: usize) -> Callback<MouseEvent> {
    Callback::from(move |_| page.requests.update(|requests| requests.select(index)))
}
