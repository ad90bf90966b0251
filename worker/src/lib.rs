//! The engine as WebAssembly, for the page: the worker's end of the protocol in `messages::protocol`.

#[cfg(target_family = "wasm")]
#[path = "../../js/src/heap.rs"]
mod heap;
mod subjects;

use crd_playground_core::internal::{
    Cluster, Detail, Pace, check, hover, inspect, json, new_object, suggest,
};
use crd_playground_core::{DiscoveryCache, Options, Playground, run_scenario};
use crd_playground_messages::protocol::{Input, Message, Query, Start, Status, Update, decode, encode};
use crd_playground_messages::scenario::Command;
use crd_playground_messages::trace::{NoteKind, Trace};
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

    pub fn answer(&mut self, message: &[u8]) -> Result<Vec<u8>, JsError> {
        Ok(
            match decode(message)
                .ok_or_else(|| JsError::new("the page and the engine are of different releases"))?
            {
                Message::Input(input) => {
                    self.take(input)?;
                    encode(&self.update())
                }
                Message::Query(query) => self.look_up(query).unwrap_or_default(),
            },
        )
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

    fn look_up(&self, query: Query) -> Option<Vec<u8>> {
        let playground = &self.playground;
        let names = playground.file_names();
        let texts: Vec<String> =
            names.iter().map(|name| playground.read_file(name).unwrap_or_default()).collect();
        let files: Vec<(&str, &str)> =
            names.iter().zip(&texts).map(|(name, text)| (&**name, &**text)).collect();
        let cluster = &playground.cluster();
        Some(match query {
            Query::CompleteCommand { terminal, line } => encode(&playground.complete(terminal, &line)),
            Query::Passes { line, expected } => {
                encode(&playground.passes(&Command { expected, ..Command::new(&line) }))
            }
            Query::Play { scenario } => {
                encode(&run_scenario(&scenario, playground.now_ms()).ok()?.update(&scenario))
            }
            // One object a line, as a list around them could be nested too deeply to be read again.
            Query::Export => encode(
                &cluster.export().iter().map(|object| json::to_string(object) + "\n").collect::<String>(),
            ),
            Query::Subjects => encode(&subjects::subjects(Cluster::clone(cluster))),
            Query::Check { files: open } => {
                encode(&check(cluster, &files, &open.iter().map(String::as_str).collect::<Vec<_>>()))
            }
            Query::Suggest { file, at } => encode(&suggest(cluster, &files, &file, at)?),
            Query::Hover { file, at } => encode(&hover(cluster, &files, &file, at)?),
            Query::Inspect { question, shown } => {
                let (first, rest): (Vec<_>, Vec<_>) =
                    files.iter().partition(|file| shown.iter().any(|name| name == file.0));
                encode(&inspect(cluster, &[first, rest].concat(), &question))
            }
            Query::NewObject { file, kind, fullness } => {
                encode(&new_object(cluster, &files, &file, &kind, fullness)?)
            }
        })
    }

    fn start(&mut self, Start { now_ms, seed, node, warm_cache, objects }: Start) -> Result<(), JsError> {
        let discovery_cache = if warm_cache { DiscoveryCache::Warm } else { DiscoveryCache::Cold };
        *self = Self::on(Options { now_ms, seed: seed.into(), node, discovery_cache });
        if let Some(lines) = objects {
            let objects: Option<Vec<_>> = lines.lines().map(|line| json::parse(line).ok()).collect();
            let objects = objects.ok_or_else(|| JsError::new("a saved object is not JSON"))?;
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
        step.notes.retain(|note| matches!(note.kind, NoteKind::Served | NoteKind::Unserved));
    }
    trace
}
