//! One request on its way through the server, and the trace that it leaves.
//!
//! Mirrors `apiserver/pkg/endpoints/filters`: `WithWarningRecorder`, in how it sends warnings.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use api::trace::Warning;
use serde_json::Value;

use super::convert::Reading;
use super::request_info::RequestInfo;
use super::route::Target;
use super::{Origin, Server, Watch};
use crate::kinds::crd;
use api::{Detail, Fact, Notes, Outcome, Request, Response, Stage, Status, Step, Trace, UserInfo, qualified};

pub struct Call<'a> {
    pub server: &'a mut Server,
    pub request: &'a Request,
    pub info: RequestInfo,
    pub user: UserInfo,
    pub notes: Notes,
    /// The watch that the request opened.
    pub watch: Option<Watch>,
    /// The stored object that the request found.
    pub found: Option<Arc<Value>>,
    /// What the stages did to the stored objects that the request read.
    pub reading: Reading,
    /// Go's HTTP server refuses a path that nothing handles in plain text, without a `Status`.
    pub refuses_in_plain_text: bool,
    /// See [`Origin::wants_only_verdict`].
    pub wants_only_verdict: bool,
    /// The stage that a refusal would be laid at.
    stage: Stage,
    steps: Vec<Step>,
}

/// How far a request had come, to go back to.
pub struct Checkpoint {
    stage: Stage,
    steps: Vec<Step>,
    facts: Vec<Fact>,
}

impl<'a> Call<'a> {
    /// Larger bodies are left out of traces, of which hundreds are kept.
    const MAX_TRACED_BODY: usize = 256 * 1024;
    /// A request takes about as long as so many bytes of its bodies do.
    const TRAFFIC_OF_A_REQUEST: usize = 4096;

    pub fn new(server: &'a mut Server, request: &'a Request) -> Self {
        Self {
            notes: Notes::new(server.detail),
            reading: Reading::new(server.detail),
            server,
            request,
            info: RequestInfo::parse(request),
            user: UserInfo::admin(),
            watch: None,
            found: None,
            stage: Stage::Authenticate,
            refuses_in_plain_text: false,
            wants_only_verdict: false,
            steps: Vec::new(),
        }
    }

    pub fn enter(&mut self, stage: Stage) {
        self.stage = stage;
    }

    /// Adds a fact that every trace has, however little detail it keeps.
    pub fn record(&mut self, fact: Fact) {
        self.notes.facts.push(fact);
    }

    /// Ends the current stage, with the facts that it noted. A stage that runs twice in a row has one step.
    pub fn leave(&mut self, outcome: Outcome) {
        let mut facts = match self.steps.pop_if(|step| step.stage == self.stage) {
            Some(earlier) => earlier.facts,
            None => Vec::new(),
        };
        facts.reserve_exact(self.notes.facts.len());
        facts.append(&mut self.notes.facts);
        self.steps.push(Step::new(self.stage, outcome, facts));
    }

    /// Ends a stage that changed nothing, with the fact that sums it up.
    pub fn pass(&mut self, fact: Fact) {
        self.record(fact);
        self.leave(Outcome::Passed);
    }

    /// Shows the object as the last stage left it.
    pub fn snapshot(&mut self, object: &Value) {
        if self.server.detail < Detail::Snapshots {
            return;
        }
        let object = match self.steps.iter().rev().find_map(|step| step.object.as_ref()) {
            Some(earlier) if **earlier == *object => earlier.clone(),
            _ => Arc::new(object.clone()),
        };
        if let Some(step) = self.steps.last_mut() {
            step.object = Some(object);
        }
    }

    pub fn has_passed(&self, stage: Stage) -> bool {
        self.steps.iter().any(|step| step.stage == stage)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { stage: self.stage, steps: self.steps.clone(), facts: self.notes.facts.clone() }
    }

    /// Makes the trace what it was at a checkpoint.
    pub fn return_to(&mut self, checkpoint: &Checkpoint) {
        self.stage = checkpoint.stage;
        self.steps.clone_from(&checkpoint.steps);
        self.notes.facts.clone_from(&checkpoint.facts);
    }

    /// Whether the written object is neither stored nor read by the client.
    pub(super) fn discards_result(&self, target: &Target) -> bool {
        self.wants_only_verdict && target.options.dry_run
    }

    /// The product name in `User-Agent`.
    pub fn client(&self) -> &'a str {
        self.request.header("User-Agent").split('/').next().unwrap_or_default()
    }

    #[inline(never)]
    pub fn finish(mut self, result: Result<Response, Status>, origin: Origin) -> (Response, Option<Watch>) {
        let (mut response, refusal) = match result {
            Ok(response) => (response, None),
            Err(status) => (self.refuse(&status), Some(status)),
        };
        let warnings = distinct(take(&mut self.notes.warnings));
        add_warnings(&mut response, &warnings);
        if !self.wants_only_verdict {
            self.audit(response.status, refusal.as_ref());
        }
        self.server.traffic +=
            (Self::TRAFFIC_OF_A_REQUEST + self.request.body.len() + response.body.len()) as u64;
        if self.info.resource == crd::PLURAL {
            self.server.pack_idle_definitions();
        }

        let mut trace = Trace::default();
        trace.id = self.server.traces.last_number() + 1;
        trace.time_ms = self.server.now.0;
        trace.client = if origin.controller.is_empty() { self.client() } else { origin.controller }.into();
        trace.reconcile = origin.reconcile.cloned();
        trace.files = origin.files.cloned().unwrap_or_default();
        trace.method = self.request.method.clone();
        trace.path = self.request.path.clone();
        trace.resource = self.info.action().full_resource();
        trace.status = response.status;
        if let Some(refusal) = refusal {
            trace.reason = refusal.reason;
            trace.message = refusal.message;
        }
        if self.server.detail == Detail::Snapshots {
            let kept = |body: &String| (body.len() <= Self::MAX_TRACED_BODY).then(|| body.clone());
            trace.request_body = kept(&self.request.body);
            trace.response_body = kept(&response.body);
            trace.old_object = self.found;
            let name = qualified(&self.info.resource, &self.info.group);
            trace.definition = self.server.store.find(crd::GROUP, crd::PLURAL, "", &name).cloned();
        }
        trace.user = self.user.name;
        trace.verb = self.info.verb;
        trace.group = self.info.group;
        trace.version = self.info.version;
        trace.steps = self.steps;
        trace.warnings = warnings;
        self.server.keep_trace(trace);
        (response, self.watch)
    }

    fn refuse(&mut self, status: &Status) -> Response {
        self.enter_failed_reading();
        self.leave(Outcome::Refused);
        if self.refuses_in_plain_text {
            return Response::new(status.code, "text/plain; charset=utf-8", format!("{status}\n"));
        }
        status.response()
    }
}

fn distinct(mut warnings: Vec<Warning>) -> Vec<Warning> {
    let mut seen = BTreeSet::new();
    warnings.retain(|warning| seen.insert(warning.text.clone()));
    warnings
}

/// When the warnings together pass 4,096 characters, each is cut to 256, and those beyond that total are dropped.
fn add_warnings(response: &mut Response, warnings: &[Warning]) {
    const MAX_TOTAL_CHARS: usize = 4096;
    const MAX_CHARS_WHEN_CROWDED: usize = 256;
    let total: usize = warnings.iter().map(|warning| warning.text.chars().count()).sum();
    let limit = if total > MAX_TOTAL_CHARS { MAX_CHARS_WHEN_CROWDED } else { MAX_TOTAL_CHARS };
    let mut written = 0;
    for Warning { text, .. } in warnings {
        if written < MAX_TOTAL_CHARS && !text.contains(char::is_control) {
            let text: String = text.chars().take(limit).collect();
            written += text.chars().count();
            response.add_warning(&text);
        }
    }
}
