//! One request: what the server did with it as a whole, or in one stage.

use api::trace::EventType;
use api::{Fact, Meta, Notes, Outcome, Stage, Step, Trace, meta};

use cluster::kinds::crd;
use messages::inspect::{Block, Tone};
use serde_json::Value;
use text::json::ValueExt;
use text::{diff, json, yaml};
use words::say;

use super::blocks::{self, AddBlocks, Blocks};
use super::definitions::{Definition, Definitions};
use super::findings::Subject;
use crate::manifest::{self, Manifest};
use crate::source::File;
use crate::{requests, wording};

pub fn explain(out: &mut Blocks, definitions: &Definitions, id: u64, stage: Option<Stage>) {
    let found = definitions.cluster.traces_after(id.saturating_sub(1)).next();
    let Some(trace) = found.filter(|trace| trace.id == id) else { return };
    let body = trace.request_body.as_deref().filter(|_| matches!(trace.method.as_str(), "POST" | "PUT"));
    let sent = body.and_then(|body| json::parse(body).ok().or_else(|| yaml::parse(body).ok()));
    let old = trace.old_object.as_deref();
    let sent = sent.as_ref();
    let picked = stage.and_then(|stage| trace.steps.iter().rposition(|step| step.stage == stage));
    let step = picked.map(|index| &trace.steps[index]);

    match step.or(trace.refusal()) {
        Some(step) => introduce(out, trace, step),
        None => acceptance(out, trace),
    }
    let validated = last_object(&trace.steps, Stage::Validate).or(sent).or(old).unwrap_or(&Value::Null);
    let manifest = sent_manifest(definitions.files, trace, sent);
    let definition = definition_in_force(definitions.files, trace);
    let version = definition.as_ref().and_then(|manifest| {
        let versions = Definition { crd: &manifest.value, manifest: Some(manifest) }.versions();
        versions.into_iter().find(|version| version.short_name() == trace.version)
    });
    let subject = Subject { object: validated, manifest: manifest.as_ref(), version };
    match step {
        Some(step) => subject.explain(out, &Vec::from_iter(&step.facts), &[]),
        None => subject.explain(out, &Vec::from_iter(trace.facts()), &trace.warnings),
    }
    if let Some(index) = picked {
        return effect(out, trace, index, sent.or(old));
    }
    if trace.method != "GET"
        && let Some(changes) = difference(old.or(sent), last_object(&trace.steps, Stage::Admit))
    {
        let title = match old {
            Some(_) => say!("request-update-diff"),
            None => say!("request-create-diff"),
        };
        out.fold(&title).push(changes);
    }
    exchange(out.fold(&say!("request-exchange")), trace);
    out.text(&say!("request-select-stage"));
}

fn acceptance(out: &mut Blocks, trace: &Trace) {
    let storage = trace.step(Stage::Store);
    match storage.filter(|_| trace.method != "GET") {
        Some(step) => out.heading(&say!("request-accepted", outcome = requests::label(trace, step))),
        None => out.heading(&say!("request-answered")),
    }
    if let Some(reconcile) = &trace.reconcile {
        let trigger = requests::describe_trigger(&reconcile.trigger);
        out.text(&say!("request-sender", client = trace.client, trigger));
    }
    if let Some(step) = storage {
        out.text(&requests::detail(trace, step));
    }
    if let Some(preferred) = requests::other_preferred_version(trace) {
        out.text(&say!("request-other-version", version = trace.version, preferred));
    }
    ignored_parts(out, trace);
    held_deletion(out, trace);
}

/// kubectl prints "deleted", and then waits without a word.
fn held_deletion(out: &mut Blocks, trace: &Trace) {
    let is_removed = trace.facts().any(|fact| matches!(fact, Fact::Stored { event: EventType::Deleted, .. }));
    // The deletion itself may add a finalizer, as that of a CRD does.
    let marked = last_object(&trace.steps, Stage::Store).or(trace.old_object.as_deref());
    let Some(object) = marked.filter(|_| trace.method == "DELETE" && !is_removed) else {
        return;
    };
    let finalizers = object.meta("finalizers");
    if !finalizers.items().is_empty() && !trace.facts().any(|fact| *fact == Fact::DryRun) {
        out.finding(Tone::Warning, &say!("request-deletion-held", finalizers = wording::listed(finalizers)));
    }
}

/// Before it validates a custom object, the server puts back what the request's path may not change.
fn ignored_parts(out: &mut Blocks, trace: &Trace) {
    let written = last_object(&trace.steps, Stage::Mutate).filter(|_| trace.definition.is_some());
    let (Some(written), Some(kept)) = (written, last_object(&trace.steps, Stage::Validate)) else { return };
    let subresource = trace.resource.split_once('/').map(|(_, subresource)| subresource);
    for (field, _) in
        written.entries().filter(|(field, value)| *field != "metadata" && kept[field] != **value)
    {
        let text = match subresource {
            None if field == "status" => say!("request-status-ignored"),
            Some("status") => say!("request-ignored-by-status", field),
            _ => continue,
        };
        out.finding(Tone::Warning, &text);
    }
}

fn stage_name(stage: Stage) -> String {
    match stage {
        Stage::Authenticate => say!("request-authentication"),
        Stage::Authorize => say!("request-authorization"),
        Stage::Route => say!("request-routing"),
        Stage::Decode => say!("request-decoding"),
        Stage::Mutate => say!("request-mutation"),
        Stage::Validate => say!("request-validation"),
        Stage::Admit => say!("request-admission"),
        Stage::Convert => say!("request-conversion"),
        Stage::Store => say!("request-storage"),
        Stage::Notify => say!("request-notification"),
    }
}

fn introduce(out: &mut Blocks, trace: &Trace, step: &Step) {
    let stage = stage_name(step.stage);
    out.heading(&match step.outcome {
        Outcome::Passed => say!("request-stage-passed", stage),
        Outcome::Changed => say!("request-stage-changed", stage),
        _ if requests::is_ownership_conflict(trace, step) => say!("request-conflict"),
        Outcome::Refused => say!("request-stage-refused", stage),
    });
    let detail = requests::detail(trace, step);
    let is_finding = |fact: &Fact| {
        matches!(
            fact,
            Fact::Invalid(_)
                | Fact::PatchFailed { .. }
                | Fact::Undecodable { .. }
                | Fact::UnknownField { .. }
                | Fact::DuplicateField { .. }
        )
    };
    if step.outcome != Outcome::Refused {
        out.text(&detail);
    } else if !step.facts.iter().any(is_finding) {
        let finding = out.finding(Tone::Bad, &detail);
        if detail != trace.message {
            finding.more.server_says(&trace.message);
        }
    }
}

/// The object, in a file that kubectl had read, which still says just what was sent.
fn sent_manifest<'f>(files: &[File<'f>], trace: &Trace, whole: Option<&Value>) -> Option<Manifest<'f>> {
    let sent = match whole {
        Some(whole) => whole.clone(),
        None => applied(trace)?,
    };
    let files: Vec<File> =
        files.iter().filter(|(name, _)| trace.files.iter().any(|read| read == name)).copied().collect();
    let wanted = without_additions(&sent);
    let is_sent = |manifest: &Manifest| {
        let namespace = manifest.value.namespace();
        (namespace.is_empty() || namespace == sent.namespace())
            && without_additions(&manifest.value) == wanted
    };
    manifest::search(&files, sent.name(), &is_sent).into_iter().next()
}

/// What an apply was made from: its body or, for kubectl's own three-way merge, the copy in the annotation.
fn applied(trace: &Trace) -> Option<Value> {
    let patch = json::parse(trace.request_body.as_deref()?).ok()?;
    let copy = |object: &Value| json::parse(object.meta("annotations")[meta::LAST_APPLIED].as_str()?).ok();
    if let Some(copy) = copy(&patch) {
        return Some(copy);
    }
    // The annotation is in the patch only if it has changed.
    if patch["kind"].is_string() { Some(patch) } else { copy(trace.old_object.as_deref()?) }
}

/// An object without what kubectl may add to a manifest before it sends it, and with numbers in one form.
fn without_additions(object: &Value) -> Value {
    let mut object = object.clone();
    object.remove_meta("namespace");
    object.remove_meta("resourceVersion");
    if let Some(mut annotations) = object.remove_meta("annotations") {
        annotations.remove(meta::LAST_APPLIED);
        if annotations.entries().next().is_some() {
            object.set_meta("annotations", annotations);
        }
    }
    json::settle_numbers(&mut object);
    object
}

/// A CRD in a file whose schema is the one that the request met.
fn definition_in_force<'f>(files: &[File<'f>], trace: &Trace) -> Option<Manifest<'f>> {
    let in_force = trace.definition.as_deref()?;
    let schema_in = |crd: &Value| {
        let version = crd::versions(crd).iter().find(|version| version["name"] == *trace.version)?;
        Some(crd::schema_of(version).clone())
    };
    let schema = schema_in(in_force)?;
    let says_the_same = |manifest: &Manifest| {
        if !manifest.is_definition() || manifest.value.name() != in_force.name() {
            return false;
        }
        let mut written = manifest.value.clone();
        crd::resource().strategy.decode(&mut written, &mut Notes::default()).is_ok()
            && schema_in(&written).as_ref() == Some(&schema)
    };
    manifest::search(files, in_force.name(), &says_the_same).into_iter().next()
}

/// The object before and after a step. `first` is what the first step that saw one began with.
fn effect(out: &mut Blocks, trace: &Trace, index: usize, first: Option<&Value>) {
    let Some(after) = last_object(&trace.steps[..=index], Stage::Notify) else { return };
    let stage = trace.steps[index].stage;
    if stage == Stage::Decode && trace.method == "PATCH" {
        out.text(&say!("request-applies-patch"));
    }
    // A read begins with what etcd holds.
    if stage != Stage::Store || trace.method != "GET" {
        match difference(last_object(&trace.steps[..index], Stage::Notify).or(first), Some(after)) {
            Some(changes) => out.push(changes),
            None => out.text(&say!("request-object-unchanged")),
        }
    }
    out.fold(&say!("request-whole-object")).code("", &blocks::yaml(after));
}

/// The object as it was left by the last of the steps that saw one, among those of the stages up to `latest`.
fn last_object(steps: &[Step], latest: Stage) -> Option<&Value> {
    steps.iter().rev().filter(|step| step.stage <= latest).find_map(|step| step.object.as_deref())
}

fn difference(before: Option<&Value>, after: Option<&Value>) -> Option<Block> {
    let hunks = diff::unified(&blocks::yaml(before?), &blocks::yaml(after?));
    (!hunks.is_empty()).then(|| Block::Diff(blocks::clip(&hunks)))
}

fn exchange(out: &mut Blocks, trace: &Trace) {
    let mut message = |title: &str, first_line: &str, body: Option<&str>| {
        let body = match body {
            Some(body) => {
                json::parse(body).map_or_else(|_| body.into(), |json| json::to_string_indented(&json, "  "))
            }
            None => say!("request-body-too-large"),
        };
        out.beside(title, &[first_line, "\n\n", &body].concat());
    };
    let Trace { client, user, method, path, status, reason, .. } = trace;
    message(&say!("request-from", client, user), &format!("{method} {path}"), trace.request_body.as_deref());
    message(&say!("request-response"), &format!("{status} {reason}"), trace.response_body.as_deref());
}
