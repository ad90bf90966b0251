//! The engine as WebAssembly, for the page: the worker's end of the protocol in `messages::protocol`.

use crd_playground_core::internal::{Cluster, Detail, Pace, check, hover, inspect, new_object, suggest};
use crd_playground_core::{DiscoveryCache, Options, Playground, Request, run_scenario};
use crd_playground_messages::protocol::{Input, Message, Query, Start, Status, Update};
use crd_playground_messages::scenario::Command;
use crd_playground_messages::trace::{NoteKind, Trace};
use serde_json::{Value, to_string};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Session {
    playground: Playground,
    pace: Pace,
    /// The last trace that the page has.
    traced: u64,
}

impl Default for Session {
    fn default() -> Self {
        Self::on(Options::default())
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn answer(&mut self, message: &str) -> Result<String, JsError> {
        Ok(match serde_json::from_str(message)? {
            Message::Input(input) => {
                self.take(input)?;
                to_string(&self.update())?
            }
            Message::Query(query) => self.look_up(query)?,
        })
    }
}

impl Session {
    fn on(options: Options) -> Self {
        Self { playground: Playground::new(options), pace: Pace::Free, traced: 0 }
    }

    fn take(&mut self, input: Input) -> Result<(), JsError> {
        let playground = &mut self.playground;
        match input {
            Input::Start(start) => self.start(start)?,
            Input::WriteFile { name, text } => playground.write_file(&name, &text),
            Input::RemoveFile { name } => playground.remove_file(&name),
            Input::Run { terminal, line } => playground.start(terminal, &line),
            Input::Interrupt { terminal } => playground.interrupt(terminal),
            Input::Finish { terminal } => playground.hurry(terminal),
            Input::CloseTerminal { terminal } => playground.close(terminal),
            Input::AnswerEdit { terminal, text } => playground.answer_edit(terminal, text),
            Input::AnswerFetch { terminal, body } => playground.answer_fetch(terminal, body),
            Input::Advance { ms } => playground.advance(ms.into()),
            Input::ActAs { user } => playground.act_as(user),
            Input::Undo => drop(playground.undo()),
            Input::HoldReconciles => self.set_pace(Pace::Held),
            Input::StepReconcile => drop(playground.with_cluster(Cluster::step)),
            Input::ReleaseReconciles => self.set_pace(Pace::Free),
        }
        Ok(())
    }

    fn look_up(&self, query: Query) -> serde_json::Result<String> {
        let playground = &self.playground;
        match query {
            Query::CompleteCommand { terminal, line } => to_string(&playground.complete(terminal, &line)),
            Query::Passes { line, expected } => {
                Ok(playground.passes(&Command { expected, ..Command::new(&line) }).to_string())
            }
            Query::Play { scenario } => to_string(
                &run_scenario(&scenario, playground.now_ms()).ok().map(|report| report.update(&scenario)),
            ),
            Query::Export => to_string(&Value::Array(playground.cluster().export()).to_string()),
            Query::Get { path } => Ok(playground.cluster().clone().request(&Request::new("GET", &path)).body),
            Query::Check { files: open } => {
                let open: Vec<&str> = open.iter().map(String::as_str).collect();
                to_string(&self.with_files(|cluster, files| check(cluster, files, &open)))
            }
            Query::Suggest { file, at } => {
                to_string(&self.with_files(|cluster, files| suggest(cluster, files, &file, at)))
            }
            Query::Hover { file, at } => {
                to_string(&self.with_files(|cluster, files| hover(cluster, files, &file, at)))
            }
            Query::Inspect { question, shown } => to_string(&self.with_files(|cluster, files| {
                let (first, rest): (Vec<_>, Vec<_>) =
                    files.iter().partition(|file| shown.iter().any(|name| name == file.0));
                inspect(cluster, &[first, rest].concat(), &question)
            })),
            Query::NewObject { file, kind, fullness } => to_string(
                &self.with_files(|cluster, files| new_object(cluster, files, &file, &kind, fullness)),
            ),
        }
    }

    fn with_files<T>(&self, analyse: impl FnOnce(&Cluster, &[(&str, &str)]) -> T) -> T {
        let names = self.playground.file_names();
        let texts: Vec<String> =
            names.iter().map(|name| self.playground.read_file(name).unwrap_or_default()).collect();
        let files: Vec<(&str, &str)> =
            names.iter().zip(&texts).map(|(name, text)| (&**name, &**text)).collect();
        analyse(&self.playground.cluster(), &files)
    }

    fn start(&mut self, Start { now_ms, seed, node, warm_cache, objects }: Start) -> Result<(), JsError> {
        let discovery_cache = if warm_cache { DiscoveryCache::Warm } else { DiscoveryCache::Cold };
        *self = Self::on(Options { now_ms, seed: seed.into(), node, discovery_cache });
        if let Some(json) = objects {
            let Value::Array(objects) = json.parse()? else {
                return Err(JsError::new("the objects are no list"));
            };
            self.playground
                .with_cluster(|cluster| cluster.import(&objects))
                .map_err(|error| JsError::new(&error))?;
        }
        self.playground.with_cluster(|cluster| cluster.set_detail(Detail::Snapshots));
        self.traced = self.playground.cluster().last_trace_id();
        Ok(())
    }

    fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
        self.playground.with_cluster(|cluster| cluster.hold(pace));
    }

    fn update(&mut self) -> Update {
        let alerts = self.playground.with_cluster(Cluster::take_alerts);
        let events = self.playground.take_events();
        let cluster = self.playground.cluster();
        let traces = cluster.traces_after(self.traced).map(|trace| portable(trace)).collect();
        self.traced = cluster.last_trace_id();
        let status = Status {
            now_ms: cluster.now().0,
            revision: cluster.revision(),
            can_undo: self.playground.can_undo(),
            held_reconciles: (self.pace == Pace::Held).then(|| cluster.held_reconciles()),
        };
        Update { events, traces, alerts, status }
    }
}

/// The page draws only the outline of a trace. The inspector asks for the rest.
fn portable(trace: &Trace) -> Trace {
    let mut trace = Trace { request_body: None, response_body: None, ..trace.clone() };
    for step in &mut trace.steps {
        step.object = None;
        step.notes.retain(|note| matches!(note.kind, NoteKind::Served | NoteKind::Unserved));
    }
    trace
}
