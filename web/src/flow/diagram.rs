//! The row of stages, with the response's way back.

use std::sync::Arc;

use messages::trace::{Ending, Outcome, RequestSummary, Stage};
use yew::prelude::*;

use crate::state::use_page;

/// Each stage with its name, and what is said of it when a request doesn't reach it.
const STAGES: [(Stage, &str, &str); 10] = [
    (Stage::Authenticate, "Authenticate", "who"),
    (Stage::Authorize, "Authorize", "RBAC"),
    (Stage::Route, "Route", "to a resource"),
    (Stage::Decode, "Prune, default", "by the schema"),
    (Stage::Mutate, "Mutate", "webhooks"),
    (Stage::Validate, "Validate", "schema, CEL"),
    (Stage::Admit, "Admit", "policy, quota"),
    (Stage::Convert, "Convert", "to storage"),
    (Stage::Store, "etcd", "unchanged"),
    (Stage::Notify, "Watchers", "no event"),
];

#[derive(PartialEq, Properties)]
pub struct DiagramProps {
    pub trace: Option<Arc<RequestSummary>>,
    pub picked: Option<Stage>,
}

#[component]
pub fn Diagram(DiagramProps { trace, picked }: &DiagramProps) -> Html {
    let page = use_page();
    let trace = trace.as_deref();
    let furthest = trace.and_then(|trace| trace.steps.iter().map(|step| step.stage).max());

    let is_refused = trace.is_some_and(|trace| trace.refusal().is_some());
    let has_client_failed = trace.is_some_and(|trace| matches!(trace.ending, Ending::ClientError { .. }));
    let action = match trace {
        _ if has_client_failed => "failed",
        Some(trace) => &trace.verb,
        None => "client",
    };

    let draw = |&(stage, name, idle): &(Stage, &'static str, &'static str)| {
        let step = trace.and_then(|trace| trace.step(stage));
        let (class, said) = match step.map(|step| step.outcome) {
            Some(Outcome::Passed) => ("passed", "passed"),
            Some(Outcome::Changed) => ("changed", "changed"),
            Some(Outcome::Refused) => ("refused", "refused"),
            None if Some(stage) < furthest && !is_refused => ("idle", "not involved"),
            None => ("idle", "not reached"),
        };
        let summary = step.map_or(idle, |step| &step.label);
        let chosen = *picked == Some(stage);
        let onclick = move |_| page.requests.update(|requests| requests.stage = (!chosen).then_some(stage));
        html! {
            <button class={classes!("stage", class, (Some(stage) <= furthest).then_some("wired"))}
                style={format!("--column:{}", column(stage))} disabled={step.is_none()} {onclick}
                title={step.map(|step| step.detail.clone())} aria-pressed={chosen.to_string()}
                aria-label={format!("{name} {summary}, {said}")}>
                <b>{ name }</b>{ " " }
                <small>{ summary }</small>
            </button>
        }
    };
    html! {
        <div class="diagram">
            // A new key starts the animation again.
            <div class="stages" key={trace.map_or(0, |trace| trace.id)}>
                <div class="server"><small>{ "kube-apiserver" }</small></div>
                <div class={classes!("stage", "client", has_client_failed.then_some("refused"))} style="--column:1"
                    title={trace.map(|trace| trace.client.clone())}>
                    <b>{ trace.map_or("kubectl", |trace| &trace.client) }</b>
                    <small>{ action }</small>
                </div>
                { for STAGES.iter().map(draw) }
                { trace.and_then(response) }
            </div>
        </div>
    }
}

/// The client has the first column of the grid.
fn column(stage: Stage) -> usize {
    stage as usize + 2
}

fn response(request: &RequestSummary) -> Option<Html> {
    let label = match &request.ending {
        Ending::Accepted { status: 201 } => "201 Created".into(),
        Ending::Accepted { status: 202 } => "202 Accepted".into(),
        Ending::Accepted { status } => format!("{status} OK"),
        Ending::Refused { status, reason } => format!("{status} {reason}"),
        Ending::ClientError { .. } => return None,
    };
    let last = request.steps.iter().map(|step| step.stage).filter(|&stage| stage != Stage::Notify).max();
    let from = request.refusal().map(|step| step.stage).or(last).unwrap_or(Stage::Authenticate);
    Some(html! {
        <div class={classes!("response", request.refusal().map(|_| "refused"))} style={format!("--column:{}", column(from))}>
            <b class="label">{ label }</b>
        </div>
    })
}
