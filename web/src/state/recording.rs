//! Feeds the recording, and makes of it what Share and Embed hand over.

use std::cell::Ref;

use formats::link::MOST_ITEMS;
use formats::scenario::File;
use messages::protocol::{Input, Start, Update};
use messages::query::Reproduce;
use replay::package::{Package, State};
use replay::recording::{Appearance, Recording, Unread};

use super::{Files, Page};

/// What the author chooses to share.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    Everything,
    /// The commands, with only the files that they used.
    UsedOnly,
    FilesOnly,
}

impl Page {
    pub fn recording(&self) -> Ref<'_, Recording> {
        self.recording.borrow()
    }

    /// The commands, if playing them again gives what the author has. Otherwise the files and objects themselves.
    pub async fn package(&self, selection: Selection) -> Package {
        self.engine.caught_up().await;
        let unread = match selection {
            Selection::Everything => Unread::Included,
            Selection::UsedOnly => Unread::LeftOut,
            Selection::FilesOnly => {
                return Package::of_files(self.recording().settings(), self.shared_files(selection));
            }
        };
        let seen = self.recording().scenario(unread);
        let query = Reproduce { seen: seen.to_string(), left_out: self.left_out(selection) };
        // The recipient's page would refuse more.
        let reproduction = if seen.items.len() <= MOST_ITEMS { self.engine.ask(query).await } else { None };
        if let Some(package) =
            reproduction.and_then(|reproduction| Package::of_replay(seen.clone(), reproduction))
        {
            return package;
        }
        let status = self.status.read().unwrap_or_default();
        let objects = self.objects().values().map(|json| &**json).collect::<Vec<_>>().join("\n");
        let files = self.shared_files(selection);
        Package::of_state(seen, State { files, objects, revision: status.revision, now_ms: status.now_ms })
    }

    /// The present files that the selection covers.
    pub fn shared_files(&self, selection: Selection) -> Vec<File> {
        let left_out = self.left_out(selection);
        let files = self.files.read().without_edits();
        let shared = files.iter().filter(|file| !left_out.contains(&file.name));
        shared
            .map(|file| File { name: file.name.clone(), text: file.text.to_string(), hidden: false })
            .collect()
    }

    fn left_out(&self, selection: Selection) -> Vec<String> {
        if selection == Selection::UsedOnly { self.recording().unread_files() } else { Vec::new() }
    }

    pub(super) fn recording_to_save(&self) -> Option<String> {
        self.recording().to_saved()
    }

    pub(super) fn begin_recording(&self, start: &Start, saved: Option<&str>, files: &Files) {
        let texts = files.texts();
        let files = texts.iter().map(|(name, text)| (name.as_str(), &**text));
        self.recording.replace(Recording::new(start, saved, files));
    }

    pub(super) fn record(&self, input: &Input, update: &Update) {
        let appearance = match input {
            Input::Run { terminal, .. } => self.terminals.read().get(*terminal).map(|terminal| Appearance {
                terminal: terminal.number,
                hidden: terminal.script().is_some_and(|script| script.hidden),
            }),
            Input::WriteFile { name, .. } => {
                Some(Appearance { terminal: 0, hidden: self.files.read().is_hidden(name) })
            }
            _ => None,
        };
        self.recording.borrow_mut().record(input, update, appearance.unwrap_or_default());
    }
}
