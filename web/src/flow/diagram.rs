//! The row of stages, with the response's way back.

use std::sync::Arc;

use messages::trace::{Outcome, Stage, Trace};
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
    pub trace: Option<Arc<Trace>>,
    pub picked: Option<Stage>,
}

#[component]
pub fn Diagram(DiagramProps { trace, picked }: &DiagramProps) -> Html {
    let page = use_page();
    let trace = trace.as_deref();
    let furthest = trace.and_then(|trace| trace.steps.iter().map(|step| step.stage).max());

    let draw = |&(stage, name, idle): &(Stage, &'static str, &'static str)| {
        let step = trace.and_then(|trace| trace.step(stage));
        let (class, said) = match step.map(|step| step.outcome) {
            Some(Outcome::Passed) => ("passed", "passed"),
            Some(Outcome::Changed) => ("changed", "changed"),
            Some(Outcome::Refused) => ("refused", "refused"),
            None => ("idle", "not reached"),
        };
        let summary = step.map_or(idle, |step| &step.summary);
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
                <div class="stage client" style="--column:1" title={trace.map(|trace| trace.client.clone())}>
                    <b>{ trace.map_or("kubectl", |trace| &trace.client) }</b>
                    <small>{ trace.map_or("client", |trace| &trace.verb) }</small>
                </div>
                { for STAGES.iter().map(draw) }
                { trace.map(response) }
            </div>
        </div>
    }
}

/// The client has the first column of the grid.
fn column(stage: Stage) -> usize {
    stage as usize + 2
}

fn response(trace: &Trace) -> Html {
    let last = trace.steps.iter().map(|step| step.stage).filter(|&stage| stage != Stage::Notify).max();
    let from = trace.refusal().map(|step| step.stage).or(last).unwrap_or(Stage::Authenticate);
    let reason = match trace.status {
        200 => "OK",
        201 => "Created",
        202 => "Accepted",
        _ => &trace.reason,
    };
    html! {
        <div class={classes!("response", (trace.status >= 400).then_some("refused"))} style={format!("--column:{}", column(from))}>
            <b class="label">{ format!("{} {reason}", trace.status) }</b>
        </div>
    }
}
