//! One request on its way through the server, and the trace that it leaves.

use std::mem::take;
use std::sync::Arc;

use serde_json::Value;

use super::request_info::RequestInfo;
use super::{Origin, Server, Watch};
use crate::kinds::crd;
use api::{Detail, Notes, Outcome, Request, Response, Stage, Status, Step, Trace, UserInfo, qualified};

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
    /// The stage that a refusal would be laid at.
    stage: Stage,
    /// Our words for a refusal, where they say more than the server's.
    explanation: Option<String>,
    steps: Vec<Step>,
}

impl<'a> Call<'a> {
    /// Larger bodies are left out of traces, of which hundreds are kept.
    const MAX_TRACED_BODY: usize = 256 * 1024;

    pub fn new(server: &'a mut Server, request: &'a Request) -> Self {
        Self {
            notes: Notes::new(server.detail),
            server,
            request,
            info: RequestInfo::parse(request),
            user: UserInfo::admin(),
            watch: None,
            found: None,
            stage: Stage::Authenticate,
            explanation: None,
            steps: Vec::new(),
        }
    }

    pub fn enter(&mut self, stage: Stage) {
        self.stage = stage;
    }

    /// Ends the current stage, with the notes that it took. A stage that runs again has one step.
    pub fn leave(&mut self, outcome: Outcome, summary: impl Into<String>, detail: impl Into<String>) {
        let mut notes =
            self.steps.pop_if(|step| step.stage == self.stage).map(|step| step.notes).unwrap_or_default();
        notes.append(&mut self.notes.notes);
        let (summary, detail) = (summary.into(), detail.into());
        self.steps.push(Step { stage: self.stage, outcome, summary, detail, notes, object: None });
    }

    /// Shows the object as the last stage left it.
    pub fn snapshot(&mut self, object: &Value) {
        if self.server.detail < Detail::Snapshots {
            return;
        }
        let earlier = self.steps.iter().filter_map(|step| step.object.as_ref()).next_back();
        let object = earlier
            .filter(|earlier| ***earlier == *object)
            .cloned()
            .unwrap_or_else(|| Arc::new(object.clone()));
        if let Some(step) = self.steps.last_mut() {
            step.object = Some(object);
        }
    }

    /// Forgets the steps after `stage`.
    pub fn rewind_to(&mut self, stage: Stage) {
        self.steps.retain(|step| step.stage <= stage);
    }

    pub fn explain_refusal(&mut self, explanation: String) {
        self.explanation = Some(explanation);
    }

    /// The product name in `User-Agent`.
    pub fn client(&self) -> &'a str {
        self.request.header("User-Agent").split('/').next().unwrap_or_default()
    }

    pub fn finish(mut self, result: Result<Response, Status>, origin: Origin) -> (Response, Option<Watch>) {
        let (mut response, refusal) = match result {
            Ok(response) => (response, None),
            Err(status) => (self.refuse(&status), Some(status)),
        };
        self.add_warnings(&mut response);
        self.audit(response.status, refusal.as_ref());

        let bodies = self.server.detail == Detail::Snapshots;
        let body = |text: &String| (bodies && text.len() <= Self::MAX_TRACED_BODY).then(|| text.clone());
        let definition = bodies.then(|| qualified(&self.info.resource, &self.info.group));
        let definition =
            definition.and_then(|name| self.server.store.find(crd::GROUP, crd::PLURAL, "", &name));
        let trace = Trace {
            id: self.server.traces.last_number() + 1,
            time: self.server.now.0,
            client: if origin.controller.is_empty() { self.client() } else { origin.controller }.into(),
            cause: origin.cause.into(),
            method: self.request.method.clone(),
            path: self.request.path.clone(),
            resource: self.info.action().full_resource(),
            user: self.user.name,
            verb: self.info.verb,
            steps: self.steps,
            status: response.status,
            reason: refusal.map(|status| status.reason).unwrap_or_default(),
            request_body: body(&self.request.body),
            response_body: body(&response.body),
            old_object: self.found.filter(|_| bodies),
            definition: definition.cloned(),
        };
        self.server.traces.push(Arc::new(trace));
        (response, self.watch)
    }

    fn refuse(&mut self, status: &Status) -> Response {
        let summary = match (self.stage, status.causes().len()) {
            (Stage::Validate, 1) => "1 error".into(),
            (Stage::Validate, count @ 2..) => format!("{count} errors"),
            _ if status.reason.is_empty() => status.code.to_string(),
            _ => status.reason.clone(),
        };
        let detail = self.explanation.take().unwrap_or_else(|| status.message.clone());
        self.leave(Outcome::Refused, summary, detail);
        if status.message == super::route::NO_SUCH_PAGE {
            return Response::new(404, "text/plain; charset=utf-8", format!("{status}\n"));
        }
        status.response()
    }

    /// Each warning is sent once. When together they pass 4,096 characters, each is cut to 256.
    fn add_warnings(&mut self, response: &mut Response) {
        const BUDGET: usize = 4096;
        let mut seen = std::collections::BTreeSet::new();
        let warnings = take(&mut self.notes.warnings);
        let distinct: Vec<&str> =
            warnings.iter().map(String::as_str).filter(|text| seen.insert(*text)).collect();
        let crowded = distinct.iter().map(|text| text.chars().count()).sum::<usize>() > BUDGET;
        let mut written = 0;
        for text in distinct.into_iter().filter(|text| !text.contains(char::is_control)) {
            let text: String = text.chars().take(if crowded { 256 } else { BUDGET }).collect();
            if written < BUDGET {
                response.add_warning(&text);
            }
            written += text.chars().count();
        }
    }
}
