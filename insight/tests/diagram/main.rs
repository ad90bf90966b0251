//! The diagram and the Request tab, compared with what kubectl printed in every transcript, scenario and lesson.

mod cases;
mod stages;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, thread};

use api::{Detail, Meta, Stage, Trace};
use crd_playground_insight as insight;
use formats::scenario::{Item, Scenario, is_url};
use messages::inspect::{Answer, Block, Finding, Question};
use messages::trace::{Ending, Outcome, RequestSummary, Sender};
use serde_json::Value;
use shell::{Invocation, Shell};
use text::yaml;

/// When the transcripts were recorded.
const RECORDED_MS: i64 = 1_798_192_800_000;

/// A shell, watched as the page watches it.
struct Page {
    shell: Shell,
    last_trace: u64,
}

/// What the page is told after a command.
struct Shown {
    invocations: Vec<Invocation>,
    requests: Vec<Arc<RequestSummary>>,
}

impl Page {
    fn new(mut shell: Shell) -> Self {
        shell.with_cluster(|cluster| cluster.set_detail(Detail::Snapshots));
        shell.take_invocations();
        let last_trace = shell.cluster().last_trace_id();
        Self { shell, last_trace }
    }

    fn update(&mut self) -> Shown {
        let invocations = self.shell.take_invocations();
        let cluster = self.shell.cluster();
        let requests = insight::requests::summarize(&invocations, cluster.traces_after(self.last_trace));
        self.last_trace = cluster.last_trace_id();
        Shown { invocations, requests }
    }

    /// The findings of the Request tab.
    fn findings(&self, request: &RequestSummary) -> Vec<Finding> {
        let files = self.shell.files();
        let files: Vec<(&str, &str)> = files.iter().collect();
        let question = Question::Request { id: request.id, stage: None };
        let Answer::Blocks(blocks) = insight::inspect(&self.shell.cluster(), &files, &question) else {
            panic!("the Request tab is made of blocks")
        };
        findings_in(blocks)
    }
}

fn findings_in(blocks: Vec<Block>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for block in blocks {
        match block {
            Block::Finding(finding) => findings.push(finding),
            Block::Fold(_, inside) => findings.append(&mut findings_in(inside)),
            _ => {}
        }
    }
    findings
}

impl Shown {
    fn selected(&self) -> Option<&RequestSummary> {
        self.requests.iter().find(|request| request.is_decisive).map(Arc::as_ref)
    }

    fn failures(&self) -> Vec<&RequestSummary> {
        self.requests.iter().filter(|request| request.is_failure).map(Arc::as_ref).collect()
    }

    fn traces(&self) -> impl Iterator<Item = &Trace> {
        self.invocations.iter().flat_map(|invocation| &invocation.requests).map(Arc::as_ref)
    }
}

#[derive(Default)]
struct Tally {
    commands: usize,
    refusals: usize,
    links: usize,
    faults: Vec<String>,
}

impl Tally {
    fn play_file(&mut self, path: &Path) {
        let Scenario { settings, items } = Scenario::parse(&fs::read_to_string(path).unwrap()).unwrap();
        let mut page = Page::new(scenario::shell_for(&settings, RECORDED_MS));
        let mut urls = Vec::new();
        let solved = items.into_iter().flat_map(|item| match item {
            Item::Task(task) => task.solution,
            other => vec![other],
        });
        for item in solved {
            if matches!(&item, Item::File(file) if is_url(&file.name)) {
                urls.push(item);
                continue;
            }
            let report = scenario::play(&mut page.shell, &[&urls[..], &[item]].concat());
            let shown = page.update();
            let Some(turn) = report.turns.last() else { continue };
            self.commands += 1;
            let mut faults = outcome_faults(&shown, &turn.actual);
            faults.append(&mut self.stage_faults(&shown));
            faults.append(&mut self.link_faults(&page, &shown, &turn.input));
            let command = turn.input.lines().next().unwrap_or_default();
            self.faults.extend(
                faults.iter().map(|fault| format!("{}: {command:.110}\n    {fault:.260}", path.display())),
            );
        }
    }

    /// The red stage is the last, and is the one whose code in Kubernetes has the message.
    fn stage_faults(&mut self, shown: &Shown) -> Vec<String> {
        let mut faults = Vec::new();
        for trace in shown.traces() {
            let red: Vec<_> = trace.steps.iter().filter(|step| step.outcome == Outcome::Refused).collect();
            if red.len() != usize::from(trace.status >= 400)
                || red.first().is_some_and(|red| Some(*red) != trace.steps.last())
            {
                faults.push(format!("{} has {} red stages, or goes on after one", trace.status, red.len()));
            } else if let [red] = red[..] {
                self.refusals += 1;
                if !stages::may_refuse(red.stage, trace) {
                    faults.push(format!("{:?} is red for {} {}", red.stage, trace.status, trace.message));
                }
            }
        }
        faults
    }

    /// A link leads to the CRD of the request, or into a document that the command names and the request holds.
    fn link_faults(&mut self, page: &Page, shown: &Shown, command: &str) -> Vec<String> {
        let mut faults = Vec::new();
        for request in shown.requests.iter().filter(|request| request.is_decisive || request.is_failure) {
            let trace = shown.traces().find(|trace| trace.id == request.id);
            let Some(trace) = trace.filter(|_| !request.steps.is_empty()) else { continue };
            for link in page.findings(request).into_iter().flat_map(|finding| finding.links) {
                self.links += 1;
                let document = document_at(&page.shell.read_file(&link.file).unwrap(), link.line);
                let is_definition =
                    trace.definition.as_ref().is_some_and(|crd| document.to_string().contains(crd.name()));
                let is_named =
                    link.file.split('/').any(|part| command.contains(part)) || command.contains("-f .");
                let name = document["items"][0]["metadata"]["name"].as_str().unwrap_or(document.name());
                let is_held = document["items"].is_array()
                    || trace.path.contains(name)
                    || trace.request_body.as_ref().is_some_and(|body| body.contains(name));
                if !(is_definition || is_named && is_held) {
                    faults.push(format!("{}:{} was not sent", link.file, link.line));
                }
            }
        }
        faults
    }
}

fn document_at(text: &str, line: u32) -> Value {
    let offset: usize = text.split_inclusive('\n').take(line as usize).map(str::len).sum();
    let document = yaml::documents(text).filter(|document| document.span.start < offset).last();
    document.and_then(|document| document.value.ok()).unwrap_or_default()
}

/// What failed is drawn as a failure, with each of the server's refusals; and what did not fail is not.
fn outcome_faults(shown: &Shown, printed: &[String]) -> Vec<String> {
    let mut faults = Vec::new();
    let has_failed = shown.invocations.iter().any(|invocation| invocation.failure.is_some());
    let from_server = printed.iter().filter(|line| line.starts_with("! Error from server")).count();
    let is_error = from_server > 0 || has_failed;
    let is_green = |it: &RequestSummary| {
        matches!(it.ending, Ending::Accepted { .. } | Ending::ClientSuccess | Ending::ClientOnly)
    };
    if is_error && shown.selected().is_none_or(is_green) {
        faults.push("it failed, and is not drawn as a failure".into());
    }
    let failures = shown.failures();
    let refusals = failures.iter().filter(|failure| matches!(failure.ending, Ending::Refused { .. })).count();
    if refusals < from_server {
        faults.push(format!("the server refused {from_server} times, and {refusals} are shown: {printed:?}"));
    }
    let is_red =
        !failures.is_empty() || shown.selected().is_some_and(|selected| selected.refusal().is_some());
    if shown.invocations.iter().all(|invocation| invocation.exit_status == Some(0)) && is_red {
        faults.push("it succeeded, and is drawn as refused".into());
    }
    let reports = || shown.invocations.iter().filter_map(|invocation| invocation.failure.as_ref());
    for trace in shown.traces().filter(|trace| is_missing_object(trace)) {
        let is_blamed = failures.iter().any(|failure| failure.id == trace.id && failure.refusal().is_some());
        if is_blamed && !reports().any(|it| it.report.contains(&trace.message)) {
            faults.push(format!("kubectl did not fail by what is drawn: {}", trace.message));
        }
    }
    let is_users = |request: &Arc<RequestSummary>| matches!(request.sender, Sender::Command { .. });
    let has_run = shown.invocations.iter().any(|it| !it.is_resumed && it.exit_status == Some(0));
    if (has_run || shown.requests.iter().any(is_users)) && shown.selected().is_none() {
        faults.push("no request stands for it".into());
    }
    faults
}

fn is_missing_object(trace: &Trace) -> bool {
    trace.status == 404
        && trace.method == "GET"
        && trace.refusal().is_some_and(|step| step.stage == Stage::Store)
}

fn scenarios_in(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| scenarios_in(&entry.unwrap().path())).collect();
    }
    Vec::from_iter(path.extension().is_some_and(|extension| extension == "txt").then(|| path.to_owned()))
}

fn compare(folder: &str) -> Tally {
    let files = scenarios_in(&Path::new("..").join(folder));
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let mut total = Tally::default();
    thread::scope(|scope| {
        let files = &files;
        let play_share = move |first: usize| {
            let mut tally = Tally::default();
            for file in files.iter().skip(first).step_by(threads) {
                tally.play_file(file);
            }
            tally
        };
        let start = |first| {
            thread::Builder::new()
                .stack_size(64 << 20)
                .spawn_scoped(scope, move || play_share(first))
                .unwrap()
        };
        let players: Vec<_> = (0..threads).map(start).collect();
        for player in players {
            let mut tally = player.join().unwrap();
            total.commands += tally.commands;
            total.refusals += tally.refusals;
            total.links += tally.links;
            total.faults.append(&mut tally.faults);
        }
    });
    println!("{folder}: {} commands, {} refusals, {} links", total.commands, total.refusals, total.links);
    assert!(total.faults.is_empty(), "{} faults:\n{}", total.faults.len(), total.faults.join("\n"));
    total
}

#[test]
fn every_transcript_is_drawn_as_it_went() {
    let tally = compare("tests/transcripts");
    assert!(tally.refusals > 500 && tally.links > 500);
}

#[test]
fn every_scenario_is_drawn_as_it_went() {
    assert!(compare("tests/scenarios").refusals > 0);
}

#[test]
fn every_lesson_is_drawn_as_it_went() {
    let tally = compare("static/lessons");
    assert!(tally.refusals > 0 && tally.links > 0);
}
