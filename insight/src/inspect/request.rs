//! One request: what the server did with it as a whole, or in one stage.

use std::ops::RangeBounds;

use messages::inspect::{Block, Tone};
use serde_json::Value;

use super::definitions::Definitions;
use super::notes::Subject;
use super::say::{self, Blocks, Say};
use crate::{manifest, trial, words};
use api::{Meta, Note, NoteKind, Outcome, Stage, Step, Trace};
use cluster::kinds::crd;
use text::{diff, json, yaml};

/// In the order of [`Stage`].
const STAGES: [&str; 10] = [
    "Authentication",
    "Authorization",
    "Routing",
    "Decoding",
    "Mutating admission",
    "Validation",
    "Validating admission",
    "Conversion",
    "Storage",
    "Notification",
];

pub fn explain(out: &mut Blocks, definitions: &Definitions, id: u64, stage: Option<Stage>) {
    let found = definitions.cluster.traces_after(id.saturating_sub(1)).next();
    let Some(trace) = found.filter(|trace| trace.id == id) else { return };
    let body = trace.request_body.as_deref().filter(|_| matches!(trace.method.as_str(), "POST" | "PUT"));
    let sent = body.and_then(|body| json::parse(body).ok().or_else(|| yaml::parse(body).ok()));
    let (old, sent) = (trace.old_object.as_deref(), sent.as_ref());
    let step = stage.and_then(|stage| trace.step(stage));

    match step.or(trace.refusal()) {
        Some(step) => introduce(out, step),
        None => acceptance(out, trace),
    }
    let notes = step.map_or_else(|| trial::notes_in(trace), |step| step.notes.iter().collect());
    if !notes.is_empty() {
        let judged = last_object(trace, ..=Stage::Validate).or(sent).or(old).unwrap_or(&Value::Null);
        findings(out, definitions, trace, judged, &notes);
    }
    if let Some(step) = step {
        return effect(out, trace, step.stage, sent.or(old));
    }
    if let Some(changes) = difference(old.or(sent), last_object(trace, ..=Stage::Admit)) {
        let title = match old {
            Some(_) => "The stored object, and this update",
            None => "What was sent, and what the server made of it",
        };
        out.fold(title).push(changes);
    }
    exchange(out.fold("The HTTP request and response"), trace);
    out.text("Select a stage in the diagram to see the object before and after it.");
}

fn acceptance(out: &mut Blocks, trace: &Trace) {
    let storage = trace.step(Stage::Store);
    match storage.filter(|_| trace.method != "GET") {
        Some(step) => out.heading(&format!("The server accepted the request: {}", step.summary)),
        None => out.heading("The server answered the request"),
    }
    if !trace.cause.is_empty() {
        out.text(&format!("`{}` sent it, woken by {}.", trace.client, trace.cause));
    }
    if let Some(step) = storage {
        detail(out, step);
    }
}

fn introduce(out: &mut Blocks, step: &Step) {
    let verb = match step.outcome {
        Outcome::Passed => "let the request pass",
        Outcome::Changed => "made a change",
        Outcome::Refused => "refused the request",
    };
    out.heading(&format!("{} {verb}", STAGES[step.stage as usize]));
    let says_why = |note: &Note| matches!(note.kind, NoteKind::Error | NoteKind::PatchStep);
    if step.outcome != Outcome::Refused {
        detail(out, step);
    } else if !step.notes.iter().any(says_why) {
        refusal(out, &step.detail);
    }
}

/// A refused patch quotes the whole patched object before it says what is wrong.
fn refusal(out: &mut Blocks, message: &str) {
    let why = message.split_once(" is invalid: patch: ").map_or(message, |(_, error)| words::detail(error));
    let why = match why.split_once("strict decoding error: ") {
        Some((_, fields)) => &format!("The client asked for strict field validation, which found: {fields}."),
        None => why,
    };
    let finding = out.finding(Tone::Bad, why);
    if why != message {
        finding.more.server_says(message);
    }
}

fn detail(out: &mut Blocks, Step { detail, .. }: &Step) {
    match detail.starts_with('/') {
        true => out.text(&format!("The key in etcd is `{detail}`.")),
        false => out.text(detail),
    }
}

fn findings(out: &mut Blocks, definitions: &Definitions, trace: &Trace, object: &Value, notes: &[&Note]) {
    let manifests = manifest::search(definitions.files, object.name(), &|manifest| {
        let written = &manifest.value;
        (&written["kind"], written.name()) == (&object["kind"], object.name())
            && (written.namespace().is_empty() || written.namespace() == object.namespace())
    });
    // Of several editions, the one that was sent differs least from what the server saw.
    let manifest = manifests.iter().min_by_key(|manifest| differences(&manifest.value, object));

    let crd = trace.definition.as_deref().unwrap_or(&Value::Null);
    let name = trace.path.split('/').nth(3).unwrap_or_default();
    let mut subject = Subject { object, manifest, schema: &Value::Null, version: None };
    if let Some(judge) = crd::versions(crd).iter().find(|known| known["name"] == name) {
        subject.schema = crd::schema_of(judge);
        let versions = definitions.versions();
        let now =
            versions.iter().find(|now| now.definition.crd.name() == crd.name() && now.short_name() == name);
        subject.version = now.copied();
    }
    subject.explain(out, notes);
}

/// How many of the values in `written` the object doesn't have.
fn differences(written: &Value, object: &Value) -> usize {
    match written {
        Value::Object(fields) => fields.iter().map(|(name, value)| differences(value, &object[name])).sum(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| differences(item, &object[index])).sum()
        }
        _ => usize::from(written != object),
    }
}

/// The object before and after a stage. `first` is what the first stage that saw one began with.
fn effect(out: &mut Blocks, trace: &Trace, stage: Stage, first: Option<&Value>) {
    let Some(after) = last_object(trace, ..=stage) else { return };
    if stage == Stage::Decode && trace.method == "PATCH" {
        out.text("This stage also applies the patch to the stored object.");
    }
    match difference(last_object(trace, ..stage).or(first), Some(after)) {
        Some(changes) => out.push(changes),
        None => out.text("The object is as it was before this stage."),
    }
    out.fold("The whole object").code("", &say::yaml(after));
}

/// The object as the last of these stages that saw one left it.
fn last_object(trace: &Trace, stages: impl RangeBounds<Stage>) -> Option<&Value> {
    let step = trace.steps.iter().rfind(|step| stages.contains(&step.stage) && step.object.is_some());
    step?.object.as_deref()
}

fn difference(before: Option<&Value>, after: Option<&Value>) -> Option<Block> {
    let hunks = diff::unified(&say::yaml(before?), &say::yaml(after?));
    (!hunks.is_empty()).then(|| Block::Diff(say::clip(&hunks)))
}

fn exchange(out: &mut Blocks, trace: &Trace) {
    let mut message = |title: &str, first_line: &str, body: Option<&str>| {
        let body = body.unwrap_or("(The body is too large to keep.)");
        let body =
            json::parse(body).map_or_else(|_| body.into(), |json| json::to_string_indented(&json, "  "));
        out.beside(title, &[first_line, "\n\n", &body].concat());
    };
    let Trace { client, user, method, path, status, reason, .. } = trace;
    message(&format!("From {client}, as {user}"), &format!("{method} {path}"), trace.request_body.as_deref());
    message("Response", &format!("{status} {reason}"), trace.response_body.as_deref());
}
