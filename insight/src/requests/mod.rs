//! What the diagram shows of each request, and which request stands for a command.

mod steps;

use std::collections::BTreeSet;
use std::sync::Arc;

use api::trace::{Reconcile, Trigger};
use api::{Fact, Trace};
use messages::trace::{Ending, RequestSummary, Sender, StepSummary};
use shell::Invocation;
use words::say;

pub(crate) use self::steps::{describe_access, detail, label};

/// The outlines of what has happened since the last call, in order. `invocations` are the runs of kubectl, and
/// `traces` hold the controllers' requests.
///
/// Discovery is left out, unless a command did nothing else or failed by it.
pub fn summarize<'t>(
    invocations: &[Invocation],
    traces: impl Iterator<Item = &'t Arc<Trace>>,
) -> Vec<Arc<RequestSummary>> {
    let command = Sender::Command { number: invocations.first().map_or(0, |first| first.number) };
    let mut summaries = Vec::new();
    for invocation in invocations {
        add_invocation(&mut summaries, invocation, &command);
    }
    if let Some(index) = decisive(&summaries) {
        summaries[index].is_decisive = true;
    }
    summaries.retain(|summary| summary.is_decisive || summary.is_failure || !summary.resource.is_empty());

    for trace in traces {
        if let Some(Reconcile { number, trigger, prompted_by }) = &trace.reconcile {
            let sender = Sender::Reconcile {
                number: *number,
                trigger: describe_trigger(trigger),
                prompted_by: *prompted_by,
            };
            summaries.push(summary(trace, sender));
        }
    }
    summaries.sort_by_key(|summary| summary.id);
    summaries.into_iter().map(Arc::new).collect()
}

fn add_invocation(summaries: &mut Vec<RequestSummary>, invocation: &Invocation, command: &Sender) {
    let failures = failures(invocation);
    for trace in &invocation.requests {
        summaries.push(RequestSummary {
            is_failure: failures.contains(&trace.id),
            ..summary(trace, command.clone())
        });
    }
    let Some(failure) = &invocation.failure else { return };
    let message = match &failure.own_errors[..] {
        _ if failures.is_empty() => failure.report.clone(),
        [] => return,
        // A single error that is no longer a `Status` only retells the refusal.
        [_] if failure.refusals == 0 => return,
        own_errors => own_errors.join("\n"),
    };
    summaries.push(RequestSummary {
        id: summaries.last().map_or(0, |last| last.id),
        client: "kubectl".into(),
        sender: command.clone(),
        ending: Ending::ClientError { message },
        is_failure: true,
        ..RequestSummary::default()
    });
}

/// The ids of the refusals that kubectl did not get over.
fn failures(invocation: &Invocation) -> BTreeSet<u64> {
    let mut failures = BTreeSet::new();
    if invocation.exit_status == Some(0) {
        return failures;
    }
    let quotes_server = invocation.failure.as_ref().is_some_and(|failure| failure.refusals > 0);
    for (index, trace) in invocation.requests.iter().enumerate() {
        let later = &invocation.requests[index + 1..];
        let is_overcome = match trace.status {
            ..400 => true,
            // kubectl asks whether an object exists before it creates one, and after it has deleted one.
            404 if trace.method == "GET" => {
                !quotes_server || later.first().is_some_and(|next| is_creation_of(trace, next))
            }
            _ if trace.resource.is_empty() => !later.is_empty(),
            // It tries again after a conflict, and in another form after a media type that the server lacks.
            406 | 409 | 415 if trace.method != "POST" => {
                later.iter().any(|again| again.method == trace.method && again.path == trace.path)
            }
            _ => false,
        };
        if !is_overcome {
            failures.insert(trace.id);
        }
    }
    failures
}

/// Whether `next` tries to create the object that a `GET` did not find.
fn is_creation_of(missing: &Trace, next: &Trace) -> bool {
    let object = missing.path.split('?').next().unwrap_or_default();
    let target = next.path.split('?').next().unwrap_or_default();
    match next.method.as_str() {
        "POST" => object.rsplit_once('/').is_some_and(|(collection, _)| collection == target),
        "PATCH" | "PUT" => object == target,
        _ => false,
    }
}

/// The first failure; or else the last write, the watch, or the first read.
fn decisive(summaries: &[RequestSummary]) -> Option<usize> {
    let is_write = |summary: &RequestSummary| summary.method != "GET";
    let is_accepted = |summary: &RequestSummary| matches!(summary.ending, Ending::Accepted { .. });
    let all = || summaries.iter();
    all()
        .position(|summary| summary.is_failure)
        .or_else(|| all().rposition(|summary| is_write(summary) && is_accepted(summary)))
        .or_else(|| all().rposition(|summary| is_write(summary) || summary.verb == "watch"))
        .or_else(|| all().position(|summary| !summary.resource.is_empty()))
        .or_else(|| summaries.len().checked_sub(1))
}

fn summary(trace: &Trace, sender: Sender) -> RequestSummary {
    let mut summary = RequestSummary {
        id: trace.id,
        client: trace.client.clone(),
        sender,
        method: trace.method.clone(),
        path: trace.path.clone(),
        verb: trace.verb.clone(),
        resource: trace.resource.clone(),
        ending: match trace.refusal() {
            Some(_) => Ending::Refused { status: trace.status, reason: trace.reason.clone() },
            None => Ending::Accepted { status: trace.status },
        },
        ..RequestSummary::default()
    };
    for step in &trace.steps {
        summary.steps.push(StepSummary {
            stage: step.stage,
            outcome: step.outcome,
            label: label(trace, step),
            detail: detail(trace, step),
        });
    }
    for fact in trace.facts() {
        match fact {
            Fact::Served { path } => summary.served.push(path.clone()),
            Fact::Unserved { path } => summary.unserved.push(path.clone()),
            _ => {}
        }
    }
    summary
}

pub(crate) fn describe_trigger(trigger: &Trigger) -> String {
    match trigger {
        Trigger::Event { event, resource, name } => format!("{} {resource}/{name}", event.as_str()),
        Trigger::Retry => say!("trigger-retry"),
        _ => say!("trigger-timer"),
    }
}
