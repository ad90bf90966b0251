//! The worker's end of the page's protocol, `messages::protocol`.

use api::Detail;
use cluster::kinds::playground::{self, operator::OPERATOR};
use cluster::store::Key;
use cluster::{Alert, Cluster, Pace, Unrest};
use messages::protocol::{
    Input, Merge, Message, ReconcileLimit, Start, Status, StoppedLoop, Update, decode, encode,
};
use messages::terminal::EventKind;
use scenario::Attempts;
use serde_json::Value;
use shell::{DiscoveryCache, Options, Shell};
use text::json;
use wasm_bindgen::prelude::*;

use crate::objects::Reported;
use crate::query::{self, KeptProject};

#[wasm_bindgen]
pub struct Session {
    shell: Shell,
    project: KeptProject,
    pace: Pace,
    /// The last trace that the page has.
    traced: u64,
    reported: Reported,
    attempts: Attempts,
    /// For the next update.
    left_out: usize,
    has_run_command: bool,
}

impl Default for Session {
    fn default() -> Self {
        Self::on(Shell::new(Options::default()))
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = hasRunCommand)]
    pub fn has_run_command(&self) -> bool {
        self.has_run_command
    }

    pub fn answer(&mut self, message: &[u8]) -> Result<Vec<u8>, JsError> {
        match decode(message) {
            Some(Message::Input(input)) => self.take(input).map(|()| encode(&self.update())),
            Some(Message::Query(query)) => {
                Ok(query::answer(&self.shell, &mut self.project, &self.attempts, &query))
            }
            None => Err(JsError::new("the page and the engine are of different releases")),
        }
    }
}

impl Session {
    fn on(shell: Shell) -> Self {
        Self {
            shell,
            project: KeptProject::default(),
            pace: Pace::Free,
            traced: 0,
            reported: Reported::default(),
            attempts: Attempts::default(),
            left_out: 0,
            has_run_command: false,
        }
    }

    fn take(&mut self, input: Input) -> Result<(), JsError> {
        self.attempts.before(&input, &self.shell);
        let shell = &mut self.shell;
        match input {
            Input::Start(start) => self.start(start)?,
            Input::WriteFile { name, text } => shell.write_file(&name, &text),
            Input::RemoveFile { name } => shell.remove_file(&name),
            Input::Run { terminal, line } => {
                shell.start(terminal, &line);
                self.has_run_command = true;
            }
            Input::Interrupt { terminal } => shell.interrupt(terminal),
            Input::Finish { terminal } => shell.skip_to_end(terminal),
            Input::CloseTerminal { terminal } => shell.close(terminal),
            Input::AnswerEdit { terminal, text } => shell.answer_edit(terminal, text),
            Input::AnswerFetch { terminal, body } => shell.answer_fetch(terminal, body),
            Input::Advance { ms } => shell.advance(ms.into()),
            Input::ActAs { user } => shell.act_as(user),
            Input::Undo => drop(shell.undo()),
            Input::Merge(merge) => self.merge(merge)?,
            Input::Reopen(reopening) => {
                *shell = scenario::reopened(shell, &reopening);
                self.pace = Pace::Free;
                self.project.forget();
                self.begin_tracing();
            }
            Input::HoldReconciles => self.set_pace(Pace::Held),
            Input::StepReconcile => drop(shell.with_cluster(Cluster::step)),
            Input::ReleaseReconciles => self.set_pace(Pace::Free),
            Input::SupportSince { oldest } => self.project.oldest_release = oldest,
            Input::Speak { language, catalogue } => {
                words::translate(&language, &catalogue);
                self.project.forget();
            }
        }
        Ok(())
    }

    fn start(
        &mut self,
        Start { release, now_ms, seed, node, warm_cache, objects, revision }: Start,
    ) -> Result<(), JsError> {
        let discovery_cache = if warm_cache { DiscoveryCache::Warm } else { DiscoveryCache::Cold };
        *self = Self::on(Shell::with_release(
            release,
            Options { now_ms, seed: seed.into(), node, discovery_cache },
        ));
        if let Some(lines) = objects {
            let objects = lines.lines().map(saved_object).collect::<Result<_, _>>()?;
            self.left_out = self.shell.with_cluster(|cluster| cluster.load(objects, revision)).len();
        }
        self.begin_tracing();
        Ok(())
    }

    fn begin_tracing(&mut self) {
        self.shell.with_cluster(|cluster| cluster.set_detail(Detail::Snapshots));
        self.traced = self.shell.cluster().last_trace_id();
        self.shell.take_invocations();
    }

    fn merge(&mut self, Merge { objects, now_ms }: Merge) -> Result<(), JsError> {
        let mut changes = Vec::new();
        for (key, object) in objects {
            if let Some(key) = Key::parse(&key) {
                changes.push((key, object.as_deref().map(saved_object).transpose()?));
            }
        }
        self.shell.merge(changes);
        self.shell.advance((now_ms - self.shell.now_ms()).try_into().unwrap_or_default());
        Ok(())
    }

    fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
        self.shell.with_cluster(|cluster| cluster.hold(pace));
    }

    fn update(&mut self) -> Update {
        let alerts = self.shell.with_cluster(Cluster::take_alerts).into_iter().map(stopped_loop).collect();
        let events = self.shell.take_events();
        if events.iter().any(|event| event.kind == EventKind::Reset) {
            self.project.forget();
        }
        self.attempts.after(&events, &self.shell);
        let invocations = self.shell.take_invocations();
        let cluster = self.shell.cluster();
        let traces = insight::requests::summarize(&invocations, cluster.traces_after(self.traced));
        self.traced = cluster.last_trace_id();
        let status = Status {
            now_ms: cluster.now().0,
            revision: cluster.revision(),
            can_undo: self.shell.can_undo(),
            has_operator: cluster.store().list(playground::GROUP, OPERATOR.plural, "").next().is_some(),
            held_reconciles: (self.pace == Pace::Held).then(|| cluster.held_reconciles()),
        };
        let objects = self.reported.changes_in(cluster.store());
        Update { events, traces, alerts, objects, left_out: std::mem::take(&mut self.left_out), status }
    }
}

fn stopped_loop(Alert { controller, resource, name, unrest }: Alert) -> StoppedLoop {
    let limit = match unrest {
        Unrest::ObjectKeepsChanging { reconciles } => ReconcileLimit::OfOneObject(reconciles),
        Unrest::ControllersStayBusy { reconciles } => ReconcileLimit::OfAllControllers(reconciles),
    };
    StoppedLoop { controller, resource, name, limit }
}

fn saved_object(text: &str) -> Result<Value, JsError> {
    json::parse(text).map_err(|_| JsError::new("a saved object is not JSON"))
}
