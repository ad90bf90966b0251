//! Somebody who works in the page while it records, and then shares.

use formats::scenario::{File, Settings};
use messages::protocol::{Input, Start};
use messages::sharing::Reproduce;
use messages::terminal::EventKind;
use replay::blocks::SETTINGS;
use replay::package::{Package, State};
use replay::recording::{Appearance, Recording};

use crate::visit::{START_MS, Visit};

pub const CARRIED_NOTE: &str = "The objects are a copy.";
pub const STATE_NOTE: &str = "No commands are played.";

/// What becomes of the text of files that no command has read since they last changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Unread {
    Included,
    LeftOut,
}

pub struct Author {
    pub visit: Visit,
    pub recording: Recording,
    start: Start,
}

impl Author {
    pub fn new(seed: u32) -> Self {
        let start = Start {
            release: Default::default(),
            now_ms: START_MS,
            seed,
            node: true,
            warm_cache: true,
            objects: None,
            revision: 0,
        };
        let visit = Visit::new(&Settings { seed: Some(seed.into()), ..SETTINGS });
        let mut author =
            Self { visit, recording: Recording::new(&start, None, [].into_iter(), CARRIED_NOTE), start };
        author.send(Input::Start(author.start.clone()));
        author
    }

    pub fn send(&mut self, input: Input) {
        let update = self.visit.take(&input);
        let appearance = Appearance { terminal: input.terminal().unwrap_or(0), hidden: false };
        self.recording.record(&input, &update, appearance);
    }

    pub fn write(&mut self, name: &str, text: &str) {
        self.send(Input::WriteFile { name: name.into(), text: text.into() });
    }

    pub fn remove(&mut self, name: &str) {
        self.send(Input::RemoveFile { name: name.into() });
    }

    pub fn run(&mut self, line: &str) {
        self.run_in(1, line);
    }

    pub fn run_in(&mut self, terminal: u32, line: &str) {
        if self.visit.is_running(terminal) {
            self.send(Input::Interrupt { terminal });
        }
        self.send(Input::Run { terminal, line: line.into() });
    }

    /// Saves the terminal's open edit with one replacement.
    pub fn edit(&mut self, terminal: u32, from: &str, to: &str) {
        if let Some(EventKind::Edit { text, .. }) = self.visit.questions.get(&terminal) {
            self.send(Input::AnswerEdit { terminal, text: Some(text.replace(from, to)) });
        }
    }

    pub fn reload(&mut self) {
        self.reload_with(self.recording.to_saved([]).as_deref());
    }

    pub fn reload_with(&mut self, saved: Option<&str>) {
        self.start.seed += 1;
        self.start.now_ms = self.visit.shell.now_ms() + 1500;
        self.start.objects = Some(self.visit.objects());
        self.start.revision = self.visit.shell.cluster().revision();
        let files = self.visit.files();
        self.recording = Recording::new(
            &self.start,
            saved,
            files.iter().map(|(name, text)| (&**name, &**text)),
            CARRIED_NOTE,
        );
        self.send(Input::Start(self.start.clone()));
        for (name, text) in &files {
            self.write(name, text);
        }
    }

    pub fn share(&self, unread: Unread) -> Package {
        self.share_without(if unread == Unread::LeftOut { self.recording.unread_files() } else { Vec::new() })
    }

    pub fn share_without(&self, left_out: Vec<String>) -> Package {
        let seen = self.recording.scenario(&left_out);
        let mut files = self.visit.files();
        files.retain(|name, _| !left_out.contains(name));
        match scenario::reproduce(&self.visit.shell, &Reproduce { seen: seen.to_string(), left_out }) {
            Some(reproduction) => Package::of_replay(seen, reproduction).unwrap(),
            None => {
                let state = State {
                    files: files.into_iter().map(|(name, text)| File { name, text, hidden: false }).collect(),
                    objects: self.visit.objects(),
                    revision: self.visit.shell.cluster().revision(),
                    now_ms: self.visit.shell.now_ms(),
                };
                Package::of_state(seen, state, STATE_NOTE)
            }
        }
    }
}
