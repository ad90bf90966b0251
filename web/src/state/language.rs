//! Changes the language in place, so that terminals, undo histories and what is being typed all stay.

use messages::protocol::Input;
use wasm_bindgen_futures::spawn_local;

use super::Page;
use crate::browser;
use crate::words::{self, say};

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
            spawn_local(self.translate_lesson());
        }
        *self.language.read() == tag
    }

    fn follow_language(&self) {
        let language = words::language();
        self.engine.send(Input::Speak { language: language.clone(), catalogue: words::engine_catalogue() });
        self.language.set(language);
        self.changed();
    }

    fn report_unavailable(&self, tag: &str) {
        self.notify(say!("language-unavailable", name = words::language_name(tag)));
    }
}
