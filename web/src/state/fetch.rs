//! Fetches URLs: at once what the visitor typed, and after asking what somebody else wrote.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use formats::link::MOST_BYTES;
use futures_channel::oneshot;
use messages::protocol::Input;
use wasm_bindgen_futures::spawn_local;

use super::{Page, Visit};
use crate::browser::{self, Fetched};
use crate::signal::Signal;
use crate::words::{Phrase, phrase, say};

#[derive(Default)]
pub struct Fetches {
    /// The first one is on the screen.
    pub questions: Signal<Vec<Question>>,
    /// What the scenario says that its URLs give.
    pub(super) provided: RefCell<BTreeMap<String, Result<String, String>>>,
    pub(super) under_way: Cell<u32>,
}

/// May this URL be fetched? Dropping the question answers no.
pub struct Question {
    pub url: String,
    /// The terminal whose command waits for the answer.
    terminal: Option<u32>,
    allow: oneshot::Sender<()>,
}

impl Page {
    /// Whether the visitor allows a request to this URL.
    pub async fn may_fetch(&self, url: &str, terminal: Option<u32>) -> bool {
        let (allow, answer) = oneshot::channel();
        self.fetches
            .questions
            .update(|questions| questions.push(Question { url: url.into(), terminal, allow }));
        answer.await.is_ok()
    }

    pub fn allow_fetch(&self) {
        self.take_question().map(|question| question.allow.send(()));
    }

    pub fn refuse_fetch(&self) {
        self.take_question();
    }

    pub(super) fn withdraw_questions(&self, terminal: u32) {
        self.fetches
            .questions
            .update(|questions| questions.retain(|question| question.terminal != Some(terminal)));
    }

    fn take_question(&self) -> Option<Question> {
        self.fetches.questions.update(|questions| (!questions.is_empty()).then(|| questions.remove(0)))
    }

    /// Answers the `-f https://…` that this terminal waits for.
    pub(super) fn fetch(&'static self, terminal: u32, url: String) {
        let Some(command) = self.terminals.read().get(terminal).map(|terminal| terminal.ended) else {
            return;
        };
        self.fetches.under_way.update(|count| count + 1);
        spawn_local(async move {
            let provided = self.fetches.provided.borrow().get(&url).cloned();
            let body = match provided {
                Some(body) => body,
                None => self
                    .body_of(terminal, &url)
                    .await
                    .map_err(|reason| format!("unable to read URL \"{url}\", {reason}")),
            };
            self.fetches.under_way.update(|count| count - 1);
            if self.terminals.read().get(terminal).is_some_and(|terminal| terminal.ended == command) {
                self.engine.send(Input::AnswerFetch { terminal, body });
            }
        });
    }

    async fn body_of(&self, terminal: u32, url: &str) -> Result<String, String> {
        if !self.was_typed(terminal, url) && !self.may_fetch(url, Some(terminal)).await {
            return Err("the request was not allowed".into());
        }
        let fetched = browser::fetch(url).await;
        if matches!(fetched, Fetched::Unreachable) {
            self.note(terminal, &explain_refusal(url));
        }
        fetched.text()
    }

    /// Outside the visitor's own work, a variable may hold what a stranger put there.
    fn was_typed(&self, terminal: u32, url: &str) -> bool {
        let terminals = self.terminals.read();
        let typed = terminals.get(terminal).filter(|terminal| terminal.script().is_none());
        typed
            .and_then(|terminal| terminal.running())
            .is_some_and(|line| line.contains(url) || *self.visit.read() == Visit::Own)
    }
}

impl Fetched {
    /// The error continues a sentence of kubectl's, so it is not translated.
    fn text(self) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Status(status) => Err(format!("server reported {status}")),
            Self::Unreachable => Err("the browser could not read it".into()),
            Self::TooLarge => Err(format!("it is larger than {} MiB", MOST_BYTES >> 20)),
            Self::NotText => Err("it is not text".into()),
        }
    }
}

/// The text at a URL that the visitor opens. The error is for a notice.
pub async fn text_at(url: &str) -> Result<String, String> {
    match browser::fetch(url).await {
        Fetched::Text(text) => Ok(text),
        Fetched::Status(status) => Err(say!("fetch-status", url, status)),
        Fetched::Unreachable => {
            Err(say!("fetch-unreachable", url, explanation = explain_refusal(url).text()))
        }
        Fetched::TooLarge => Err(say!("fetch-too-large", url, size = MOST_BYTES >> 20)),
        Fetched::NotText => Err(say!("fetch-not-text", url)),
    }
}

fn explain_refusal(url: &str) -> Phrase {
    let on_github = url.strip_prefix("https://github.com/");
    match on_github.and_then(|path| path.split_once("/blob/").or_else(|| path.split_once("/raw/"))) {
        Some((repository, file)) => {
            phrase!(
                "fetch-cors-github",
                url = format!("https://raw.githubusercontent.com/{repository}/{file}")
            )
        }
        None => phrase!("fetch-cors"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_on_github_has_an_address_that_works() {
        let advice = explain_refusal("https://github.com/o/r/blob/main/crd.yaml").text();
        assert!(advice.ends_with("=https://raw.githubusercontent.com/o/r/main/crd.yaml"));
        assert_eq!(
            explain_refusal("https://github.com/o/r/releases/download/v1/crd.yaml").text(),
            "fetch-cors"
        );
    }
}
