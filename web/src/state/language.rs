//! Changes the language in place, so that terminals, undo histories and what is being typed all stay.

use messages::protocol::Input;
use messages::query::Reword;
use wasm_bindgen_futures::spawn_local;

use super::terminals::Terminals;
use super::{Page, Visit};
use crate::address::{self, Destination};
use crate::words::{self, phrase};
use crate::{browser, examples};

impl Page {
    /// The menu's choice, which the browser remembers.
    pub async fn choose_language(&'static self, tag: String) {
        if self.change_language(&tag).await {
            words::remember_language(&tag);
        }
    }

    /// `unavailable` is the language that the visitor wants, if it could not be fetched.
    pub fn start_speaking(&'static self, unavailable: Option<String>) {
        self.follow_language();
        if let Some(tag) = unavailable {
            self.report_unavailable(&tag);
        }
        words::on_address_language(browser::listener(move |tag| {
            spawn_local(async move {
                self.change_language(&tag).await;
            });
        }));
    }

    /// Whether the page then speaks it. A later choice may overtake this one.
    async fn change_language(&'static self, tag: &str) -> bool {
        if !words::speak(tag).await.is_truthy() {
            self.report_unavailable(tag);
        } else if *self.language.read() != words::language() {
            self.follow_language();
            spawn_local(self.translate_requests());
            spawn_local(self.translate_lesson());
            spawn_local(self.translate_example());
        }
        *self.language.read() == tag
    }

    fn follow_language(&self) {
        let language = words::language();
        self.engine.send(Input::Speak { language: language.clone(), catalogue: words::engine_catalogue() });
        self.language.set(language);
        self.terminals.update(Terminals::reword);
        self.changed();
    }

    async fn translate_requests(&self) {
        let ids = self.requests.read().all().iter().map(|request| request.id).collect();
        if let Some(reworded) = self.engine.ask(Reword { ids }).await {
            self.requests.update(|requests| requests.reword(reworded));
        }
    }

    /// Gives an open example its new title, and a recipe its new prose. What the reader has done stays.
    async fn translate_example(&'static self) {
        let Destination::Example(name) = address::destination() else { return };
        if !matches!(*self.visit.read(), Visit::Shared(_)) {
            return;
        }
        let visit = Visit::Shared(examples::title(&name));
        self.visit.set(visit.clone());
        if self.lesson.read().is_some()
            && let Ok(recipe) = examples::fetch(self, &name).await
            && *self.visit.read() == visit
        {
            self.lesson.update(|lesson| lesson.as_mut().map(|lesson| lesson.reword(recipe.into())));
        }
    }

    fn report_unavailable(&self, tag: &str) {
        self.notify(phrase!("language-unavailable", name = words::language_name(tag)));
    }
}
