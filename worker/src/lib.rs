//! The engine as WebAssembly, for the page: the worker's end of the protocol in `messages::protocol`.

#[cfg(target_family = "wasm")]
#[path = "../../js/src/heap.rs"]
mod heap;
mod query;

use crd_playground_core::internal::{Cluster, Detail, Pace, json};
use crd_playground_core::{DiscoveryCache, Options, Playground};
use crd_playground_messages::protocol::{Input, Message, Start, Status, Update, decode, encode};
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
        match decode(message) {
            Some(Message::Input(input)) => self.take(input).map(|()| encode(&self.update())),
            Some(Message::Query(query)) => Ok(query::answer(&self.playground, &query).unwrap_or_default()),
            None => Err(JsError::new("the page and the engine are of different releases")),
        }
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

    fn start(&mut self, Start { now_ms, seed, node, warm_cache, objects }: Start) -> Result<(), JsError> {
        let discovery_cache = if warm_cache { DiscoveryCache::Warm } else { DiscoveryCache::Cold };
        *self = Self::on(Options { now_ms, seed: seed.into(), node, discovery_cache });
        if let Some(lines) = objects {
            let mut objects = Vec::new();
            for line in lines.lines() {
                objects.push(json::parse(line).map_err(|_| JsError::new("a saved object is not JSON"))?);
            }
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
        let traces = cluster.traces_after(self.traced).cloned().collect();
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
