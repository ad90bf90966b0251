//! One request: what the server did with it as a whole, or in one stage.

use crd_playground_messages::inspect::{Block, Tone};
use serde_json::Value;

use super::definitions::{self, Definitions};
use super::notes::Subject;
use super::say;
use crate::api::{Meta, Note, NoteKind, Outcome, Stage, Step, Trace};
use crate::cluster::Cluster;
use crate::insight::words;
use crate::insight::workspace::File;
use crate::kinds::crd;
use crate::text::json;
use crate::text::{diff, yaml};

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

pub fn explain(cluster: &Cluster, files: &[File], id: u64, stage: Option<Stage>) -> Vec<Block> {
    let Some(trace) = cluster.traces_after(id.saturating_sub(1)).next().filter(|trace| trace.id == id) else {
        return Vec::new();
    };
    let body = trace.request_body.as_deref().filter(|_| matches!(trace.method.as_str(), "POST" | "PUT"));
    let sent = body.and_then(|body| json::parse(body).ok().or_else(|| yaml::parse(body).ok()));
    let (old, sent) = (trace.old_object.as_deref(), sent.as_ref());
    let judged = object_after(trace, Stage::Validate).or(sent).or(old).unwrap_or(&Value::Null);
    let step = trace.steps.iter().rfind(|step| Some(step.stage) == stage);
    let notes: Vec<&Note> = step.map_or_else(|| trace.notes().collect(), |step| step.notes.iter().collect());

    let mut blocks = step.map_or_else(|| verdict(trace), introduce);
    if !notes.is_empty() {
        blocks.extend(findings(cluster, files, trace, judged, &notes));
    }
    match step {
        Some(step) => blocks.extend(effect(trace, step, sent.or(old))),
        None => {
            let title = if old.is_some() {
                "The stored object, and this update"
            } else {
                "What was sent, and what the server made of it"
            };
            let changes = old
                .or(sent)
                .zip(object_after(trace, Stage::Admit))
                .and_then(|(before, after)| difference(before, after));
            blocks.extend(changes.map(|changes| Block::Fold(title.into(), vec![changes])));
            blocks.push(Block::Fold("The HTTP request and response".into(), vec![exchange(trace)]));
            blocks.push(say::text("Select a stage in the diagram to see the object before and after it."));
        }
    }
    blocks
}

fn verdict(trace: &Trace) -> Vec<Block> {
    if let Some(step) = trace.refusal() {
        return introduce(step);
    }
    let storage = trace.steps.iter().rfind(|step| step.stage == Stage::Store);
    let mut blocks = vec![say::heading(&match storage {
        Some(step) if trace.method != "GET" => format!("The server accepted the request: {}", step.summary),
        _ => "The server answered the request".into(),
    })];
    if !trace.cause.is_empty() {
        blocks.push(say::text(&format!("`{}` sent it, woken by {}.", trace.client, trace.cause)));
    }
    blocks.extend(storage.map(|step| say::text(&detail(step))));
    blocks
}

fn introduce(step: &Step) -> Vec<Block> {
    let verb = match step.outcome {
        Outcome::Passed => "let the request pass",
        Outcome::Changed => "made a change",
        Outcome::Refused => "refused the request",
    };
    let mut blocks = vec![say::heading(&format!("{} {verb}", STAGES[step.stage as usize]))];
    let notes_say_why =
        step.notes.iter().any(|note| matches!(note.kind, NoteKind::Error | NoteKind::PatchStep));
    match step.outcome {
        Outcome::Refused if notes_say_why => {}
        Outcome::Refused => blocks.push(refusal(&step.detail)),
        _ => blocks.push(say::text(&detail(step))),
    }
    blocks
}

/// A refused patch quotes the whole patched object before it says what is wrong.
fn refusal(message: &str) -> Block {
    let why = message.split_once(" is invalid: patch: ").map_or(message, |(_, error)| words::detail(error));
    let text = match why.split_once("strict decoding error: ") {
        Some((_, fields)) => format!("The client asked for strict field validation, which found: {fields}."),
        None if why == message => return say::remark(Tone::Bad, message),
        None => why.into(),
    };
    say::finding(Tone::Bad, &text, Vec::new(), vec![say::code("The server says", message)])
}

fn detail(step: &Step) -> String {
    if step.detail.starts_with('/') {
        format!("The key in etcd is `{}`.", step.detail)
    } else {
        step.detail.clone()
    }
}

fn findings(cluster: &Cluster, files: &[File], trace: &Trace, object: &Value, notes: &[&Note]) -> Vec<Block> {
    let is_same = |written: &Value| {
        (&written["kind"], written.name()) == (&object["kind"], object.name())
            && (written.namespace().is_empty() || written.namespace() == object.namespace())
    };
    let mut manifests = definitions::manifests(files, object.name());
    manifests.retain(|manifest| is_same(&manifest.value));
    // Of several editions, the one that was sent differs least from what the server saw.
    let manifest = manifests.iter().min_by_key(|manifest| differences(&manifest.value, object));

    let crd = trace.definition.as_deref().unwrap_or(&Value::Null);
    let version = trace.path.split('/').nth(3).unwrap_or_default();
    let judge = crd::versions(crd).iter().find(|known| known["name"] == version);
    let definitions = judge.map(|_| Definitions::new(cluster, files));
    let version =
        definitions.as_ref().and_then(|definitions| definitions.named(crd.name())?.version(version));
    Subject { object, manifest, schema: judge.map_or(&Value::Null, crd::schema_of), version }.explain(notes)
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
fn effect(trace: &Trace, step: &Step, first: Option<&Value>) -> Vec<Block> {
    let earlier = trace.steps.iter().filter(|other| other.stage < step.stage);
    let before = earlier.filter_map(|other| other.object.as_deref()).next_back().or(first);
    let Some(after) = object_after(trace, step.stage) else { return Vec::new() };
    let changes = before.and_then(|before| difference(before, after));
    let whole = Block::Fold("The whole object".into(), vec![say::code("", &say::yaml(after))]);
    let mut blocks =
        vec![changes.unwrap_or_else(|| say::text("The object is as it was before this stage.")), whole];
    if step.stage == Stage::Decode && trace.method == "PATCH" {
        blocks.insert(0, say::text("This stage also applies the patch to the stored object."));
    }
    blocks
}

fn object_after(trace: &Trace, stage: Stage) -> Option<&Value> {
    trace
        .steps
        .iter()
        .filter(|step| step.stage <= stage)
        .filter_map(|step| step.object.as_deref())
        .next_back()
}

fn difference(before: &Value, after: &Value) -> Option<Block> {
    let [before, after] = [before, after].map(say::yaml);
    Some(diff::unified(&before, &after))
        .filter(|hunks| !hunks.is_empty())
        .map(|hunks| Block::Diff(say::clip(&hunks)))
}

fn exchange(trace: &Trace) -> Block {
    let message = |title: &str, first_line: String, body: &Option<String>| {
        let body = match body {
            Some(body) => {
                json::parse(body).map_or_else(|_| body.clone(), |json| json::to_string_indented(&json, "  "))
            }
            None => "(The body is too large to keep.)".into(),
        };
        say::snippet(title, &[&first_line, "\n\n", &body].concat())
    };
    Block::Code(vec![
        message(
            &format!("From {}, as {}", trace.client, trace.user),
            format!("{} {}", trace.method, trace.path),
            &trace.request_body,
        ),
        message("Response", format!("{} {}", trace.status, trace.reason), &trace.response_body),
    ])
}
