//! The line under the diagram: why a command failed, and what it set off.

use messages::trace::{Ending, RequestSummary, Sender};
use yew::prelude::*;

use super::select;
use crate::state::{Page, Requests};
use crate::words::say;

/// There may be more requests than fit in a line; the arrows reach the others.
const MOST_CHIPS: usize = 6;

pub fn line(page: &'static Page, requests: &Requests) -> Html {
    html! {
        <>
            { failures(page, requests) }
            { requests.selected().and_then(|request| reason(request)) }
            { rest_paths(requests) }
            { reconcile(page, requests) }
        </>
    }
}

/// Each failure of the command line, unless the selected request is the only one.
fn failures(page: &'static Page, requests: &Requests) -> Option<Html> {
    let failures = requests.failures();
    if failures.iter().all(|&index| index == requests.index()) {
        return None;
    }
    Some(html! {
        <span class="reconcile" role="group" aria-label={say!("flow-failures")}>
            <span>{ say!("flow-failed", count = failures.len()) }</span>
            { chips(page, requests, &failures) }
        </span>
    })
}

fn reason(request: &RequestSummary) -> Option<Html> {
    let reason = match &request.ending {
        Ending::ClientError { message } => message,
        _ => &request.refusal()?.detail,
    };
    Some(html! { <span class="reason" title={reason.clone()}>{ reason }</span> })
}

fn rest_paths(requests: &Requests) -> Html {
    let mut paths = Vec::new();
    for request in requests.with_consequences() {
        for path in &request.served {
            paths.push(html! { <span class="path served">{ say!("flow-new-path") }{ " " }<code>{ path }</code></span> });
        }
        for path in &request.unserved {
            paths.push(html! { <span class="path unserved">{ say!("flow-path-gone") }{ " " }<code>{ path }</code></span> });
        }
    }
    paths.into_iter().collect()
}

/// The other half of the loop: the event that woke a controller, and the requests that it then made.
fn reconcile(page: &'static Page, requests: &Requests) -> Option<Html> {
    let indices = requests.reconcile();
    let first = &requests.all()[*indices.first()?];
    let Sender::Reconcile { trigger, .. } = &first.sender else { return None };
    Some(html! {
        <span class="reconcile" role="group" aria-label={say!("flow-reconcile")}>
            <span aria-hidden="true">{ "↻" }</span>
            <span>{ format!("{trigger} → ") }<b>{ &first.client }</b>{ " →" }</span>
            { chips(page, requests, &indices) }
        </span>
    })
}

fn chips(page: &'static Page, requests: &Requests, indices: &[usize]) -> Html {
    let chip = |&index: &usize| {
        let RequestSummary { client, verb, resource, ending, .. } = &*requests.all()[index];
        let (class, text) = match ending {
            Ending::Accepted { .. } => (None, format!("{verb} {resource}")),
            Ending::Refused { status, .. } => (Some("bad"), format!("{verb} {resource} ✕ {status}")),
            Ending::ClientSuccess | Ending::ClientOnly => (None, client.clone()),
            Ending::ClientError { .. } => (Some("bad"), format!("{client} ✕")),
        };
        html! {
            <button class={classes!("chip", class)} onclick={select(page, index)}
                aria-pressed={(index == requests.index()).to_string()}>{ text }</button>
        }
    };
    let hidden = indices.len().saturating_sub(MOST_CHIPS);
    html! {
        <>
            { for indices.iter().take(MOST_CHIPS).map(chip) }
            if hidden > 0 { <span>{ say!("flow-more-requests", count = hidden) }</span> }
        </>
    }
}
