//! What the diagram shows of each request, and which request stands for a command.

mod steps;

use std::collections::BTreeSet;
use std::sync::Arc;

use api::trace::{Reconcile, Trigger};
use api::{Fact, Trace};
use messages::trace::{Ending, RequestSummary, Sender, StepSummary};
use shell::Invocation;
use words::say;

pub(crate) use self::steps::{
    describe_access, detail, is_ownership_conflict, label, other_preferred_version,
};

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
    let has_succeeded = invocations.iter().all(|invocation| invocation.exit_status == Some(0));
    // Or else the command before would seem to be this one.
    if has_succeeded && summaries.is_empty() && invocations.iter().any(|invocation| !invocation.is_resumed) {
        summaries.push(own_ending(&summaries, &command, Ending::ClientOnly));
    }
    if let Some(mut index) = decisive(&summaries) {
        if has_succeeded && matches!(summaries[index].ending, Ending::Refused { .. }) {
            index = summaries.len();
            summaries.push(own_ending(&summaries, &command, Ending::ClientSuccess));
        }
        summaries[index].is_decisive = true;
    }
    summaries.retain(|summary| summary.is_decisive || summary.is_failure || !summary.resource.is_empty());

    summaries.extend(traces.filter(|trace| trace.reconcile.is_some()).map(|trace| outline(trace)));
    summaries.sort_by_key(|summary| summary.id);
    summaries.into_iter().map(Arc::new).collect()
}

fn add_invocation(summaries: &mut Vec<RequestSummary>, invocation: &Invocation, command: &Sender) {
    let failures = failures(invocation);
    for trace in &invocation.requests {
        summaries.push(RequestSummary {
            sender: command.clone(),
            is_failure: failures.contains(&trace.id),
            ..outline(trace)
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
    let verb = if invocation.is_watching { "watch" } else { "" }.into();
    summaries
        .push(RequestSummary { verb, ..own_ending(summaries, command, Ending::ClientError { message }) });
}

/// An ending for which no request stands.
fn own_ending(earlier: &[RequestSummary], command: &Sender, ending: Ending) -> RequestSummary {
    RequestSummary {
        id: earlier.last().map_or(0, |last| last.id),
        client: "kubectl".into(),
        sender: command.clone(),
        is_failure: matches!(ending, Ending::ClientError { .. }),
        ending,
        ..RequestSummary::default()
    }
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
        let previous = invocation.requests[..index].last();
        let is_overcome = match trace.status {
            ..400 => true,
            // kubectl asks whether an object exists before it creates one, and after it has deleted one.
            404 if trace.method == "GET" => {
                let missing = previous.filter(|previous| lacks_namespace(previous, trace)).unwrap_or(trace);
                !quotes_server
                    || later.first().is_some_and(|next| lacks_namespace(trace, next))
                    || later.iter().take(2).any(|next| is_creation_of(missing, next))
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

/// When an object is not found, kubectl asks for its namespace. If that is missing too, it reports that instead.
fn lacks_namespace(missing: &Trace, next: &Trace) -> bool {
    let is_not_found = |trace: &Trace| trace.method == "GET" && trace.status == 404;
    let namespace = next.path.split('?').next().and_then(|path| path.strip_prefix("/api/v1"));
    is_not_found(missing)
        && is_not_found(next)
        && next.resource == "namespaces"
        && namespace.is_some_and(|namespace| missing.path.contains(&[namespace, "/"].concat()))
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

/// One request by itself, without its part in a command.
pub fn outline(trace: &Trace) -> RequestSummary {
    let sender = match &trace.reconcile {
        Some(Reconcile { number, trigger, prompted_by }) => Sender::Reconcile {
            number: *number,
            trigger: describe_trigger(trigger),
            prompted_by: *prompted_by,
        },
        None => Sender::default(),
    };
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
