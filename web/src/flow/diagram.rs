//! The row of stages, with the response's way back.

use std::sync::Arc;

use messages::trace::{Ending, Outcome, RequestSummary, Stage};
use yew::prelude::*;

use crate::state::use_page;
use crate::widgets::keep_in_view;
use crate::words::say;

/// Each stage with its name, and what is said of it when a request doesn't reach it.
fn stages() -> [(Stage, String, String); 10] {
    [
        (Stage::Authenticate, say!("diagram-authenticate"), say!("diagram-authenticate-idle")),
        (Stage::Authorize, say!("diagram-authorize"), "RBAC".into()),
        (Stage::Route, say!("diagram-route"), say!("diagram-route-idle")),
        (Stage::Decode, say!("diagram-decode"), say!("diagram-decode-idle")),
        (Stage::Mutate, say!("diagram-mutate"), say!("diagram-mutate-idle")),
        (Stage::Validate, say!("diagram-validate"), say!("diagram-validate-idle")),
        (Stage::Admit, say!("diagram-admit"), say!("diagram-admit-idle")),
        (Stage::Convert, say!("diagram-convert"), say!("diagram-convert-idle")),
        (Stage::Store, "etcd".into(), say!("diagram-store-idle")),
        (Stage::Notify, say!("diagram-notify"), say!("diagram-notify-idle")),
    ]
}

#[derive(PartialEq, Properties)]
pub struct DiagramProps {
    pub trace: Option<Arc<RequestSummary>>,
    pub picked: Option<Stage>,
}

#[component]
pub fn Diagram(DiagramProps { trace, picked }: &DiagramProps) -> Html {
    let page = use_page();
    let trace = trace.as_deref();
    let diagram = use_node_ref();
    use_effect_with((diagram.clone(), trace.map(|trace| trace.id)), |(diagram, _)| {
        keep_in_view(diagram, ".stage.refused")
    });
    let furthest = trace.and_then(|trace| trace.steps.iter().map(|step| step.stage).max());

    let is_clients_own = trace.is_some_and(|trace| trace.steps.is_empty());
    let is_refused = trace.is_some_and(|trace| trace.refusal().is_some());
    let (client_class, action) = match trace.map(|trace| (&trace.ending, &trace.verb)) {
        Some((Ending::ClientError { .. }, _)) => (Some("refused"), say!("diagram-client-failed")),
        Some((Ending::ClientSuccess | Ending::ClientOnly, _)) => {
            (Some("passed"), say!("diagram-client-succeeded"))
        }
        Some((_, verb)) => (None, verb.clone()),
        None => (None, say!("diagram-client")),
    };

    let draw = |(stage, name, idle): (Stage, String, String)| {
        let step = trace.and_then(|trace| trace.step(stage));
        let summary = step.map_or(&idle, |step| &step.label);
        let (class, label) = match step.map(|step| step.outcome) {
            Some(Outcome::Passed) => ("passed", say!("diagram-passed", name, summary)),
            Some(Outcome::Changed) => ("changed", say!("diagram-changed", name, summary)),
            Some(Outcome::Refused) => ("refused", say!("diagram-refused", name, summary)),
            None if is_clients_own || (Some(stage) < furthest && !is_refused) => {
                ("idle", say!("diagram-not-involved", name, summary))
            }
            None => ("idle", say!("diagram-not-reached", name, summary)),
        };
        let chosen = *picked == Some(stage);
        let onclick = move |_| page.requests.update(|requests| requests.stage = (!chosen).then_some(stage));
        html! {
            <button class={classes!("stage", class, (Some(stage) <= furthest).then_some("wired"))}
                style={format!("--column:{}", column(stage))} disabled={step.is_none()} {onclick}
                title={step.map(|step| step.detail.clone())} aria-pressed={chosen.to_string()}
                aria-label={label}>
                <b>{ name }</b>{ " " }
                <small>{ summary }</small>
            </button>
        }
    };
    html! {
        <div class="diagram" ref={diagram}>
            // A new key starts the animation again.
            <div class="stages" key={trace.map_or(0, |trace| trace.id)}>
                <div class="server"><small>{ "kube-apiserver" }</small></div>
                <div class={classes!("stage", "client", client_class)} style="--column:1"
                    title={trace.map(|trace| trace.client.clone())}>
                    <b>{ trace.map_or("kubectl", |trace| &trace.client) }</b>
                    <small>{ action }</small>
                </div>
                { for stages().map(draw) }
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
        Ending::ClientError { .. } | Ending::ClientSuccess | Ending::ClientOnly => return None,
    };
    let last = request.steps.iter().map(|step| step.stage).filter(|&stage| stage != Stage::Notify).max();
    let from = request.refusal().map(|step| step.stage).or(last).unwrap_or(Stage::Authenticate);
    Some(html! {
        <div class={classes!("response", request.refusal().map(|_| "refused"))} style={format!("--column:{}", column(from))}>
            <b class="label">{ label }</b>
        </div>
    })
}
