//! Says which CRD to apply first, when a command fails on an object whose kind only a file defines so far.

use std::cell::RefCell;

use messages::project::UnappliedDefinition;
use messages::protocol::Update;
use messages::query;
use messages::terminal::EventKind;
use wasm_bindgen_futures::spawn_local;

use super::Page;
use crate::words::{Phrase, phrase};

/// The text of the notice that is shown, which the next command outdates.
#[derive(Default)]
pub struct Advice(RefCell<Option<Phrase>>);

impl Page {
    pub(super) fn advise_on_missing_definition(&'static self, update: &Update) {
        if !update.events.iter().any(|event| matches!(event.kind, EventKind::Exit { .. })) {
            return;
        }
        if let Some(outdated) = self.definition_advice.0.take() {
            self.dismiss(&outdated);
        }
        let has_failed = update.traces.iter().any(|request| request.is_failure);
        // A lesson or a scenario may show this very failure, and has its own words for it.
        if !has_failed || self.lesson.read().is_some() || *self.playback.busy.read() {
            return;
        }
        let mut files = Vec::new();
        for event in &update.events {
            if let EventKind::FileRead { name } = &event.kind {
                files.push(name.clone());
            }
        }
        let query = query::MissingDefinition { files, shown: self.shown_manifests() };
        spawn_local(async move {
            let Some(UnappliedDefinition { kind, file }) = self.engine.ask(query).await else { return };
            let text = phrase!("apply-crd-first", kind, file);
            self.definition_advice.0.replace(Some(text.clone()));
            self.offer(text, phrase!("apply-crd-now"), move || self.apply_file(&file));
        });
    }
}
