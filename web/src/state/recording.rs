//! Feeds the recording, and makes of it what Share and Embed hand over.

use std::cell::Ref;

use formats::link::MOST_ITEMS;
use formats::scenario::{Control, File, Item, Pane, Reading, Scenario, latest_files};
use messages::protocol::{Input, Start, Update};
use messages::query::Reproduce;
use replay::package::{Package, State};
use replay::recording::{Appearance, Recording, Unread};

use super::{Files, Page, Side};
use crate::words::say;

/// What the author chooses to share.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    /// The open lesson as it is written.
    Lesson,
    Everything,
    /// The commands, with only the files that they used.
    UsedOnly,
    FilesOnly,
}

impl Page {
    pub fn recording(&self) -> Ref<'_, Recording> {
        self.recording.borrow()
    }

    /// What Share and Embed offer first. Files that no command used go only if there are no commands.
    pub fn usual_selection(&self) -> Selection {
        if self.lesson_to_share().is_some() {
            Selection::Lesson
        } else if self.recording().has_commands() {
            Selection::UsedOnly
        } else {
            Selection::Everything
        }
    }

    pub async fn package(&self, selection: Selection) -> Package {
        let mut package = self.package_without_tabs(selection).await;
        if selection != Selection::Lesson {
            let tabs = self.shown_tabs(selection, &package.scenario.items);
            package.scenario.items.extend(tabs);
        }
        package
    }

    fn lesson_to_share(&self) -> Option<Scenario> {
        let open = || Some(Scenario::clone(&self.lesson.read().as_ref()?.scenario));
        self.draft_text().map(|text| Reading::of(&text).scenario).or_else(open)
    }

    /// Playing `shared` alone would end on the tabs of the files that came last.
    fn shown_tabs(&self, selection: Selection, shared: &[Item]) -> Vec<Item> {
        let files = self.files.read().without_edits();
        let left_out = self.left_out(selection);
        // Of a file that was changed after its last use, the version that was used goes along.
        let is_shared = |name: &str| {
            let is_it = |item: &Item| matches!(item, Item::File(file) if file.name == name && !file.hidden);
            left_out.iter().all(|other| other != name) || shared.iter().any(is_it)
        };
        let mut items = Vec::new();
        for (side, pane) in [(Side::Left, Pane::LeftEditor), (Side::Right, Pane::RightEditor)] {
            if let Some(shown) = files.shown(side).filter(|file| is_shared(&file.name)) {
                items.push(Item::Control(Control::Show { name: shown.name.clone(), pane }));
            }
        }
        if let Some(name) = self.view.inspector_tab.read().clone() {
            items.push(Item::Control(Control::Show { name, pane: Pane::Inspector }));
        }
        items
    }

    /// The commands, if playing them again gives what the author has. Otherwise the files and objects themselves.
    async fn package_without_tabs(&self, selection: Selection) -> Package {
        self.engine.caught_up().await;
        let unread = match selection {
            Selection::Lesson => return Package::of_lesson(self.lesson_to_share().unwrap_or_default()),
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
        Package::of_state(
            seen,
            State { files, objects, revision: status.revision, now_ms: status.now_ms },
            &say!("share-state-note"),
        )
    }

    /// The present files that the selection covers, or a lesson's as it leaves them.
    pub fn shared_files(&self, selection: Selection) -> Vec<File> {
        if selection == Selection::Lesson {
            let items = self.lesson_to_share().unwrap_or_default().items;
            return latest_files(&items).into_iter().cloned().collect();
        }
        let left_out = self.left_out(selection);
        let files = self.files.read().without_edits();
        let shared = files.iter().filter(|file| !left_out.contains(&file.name));
        shared
            .map(|file| File { name: file.name.clone(), text: file.text.to_string(), hidden: false })
            .collect()
    }

    /// The present files that the selection does not cover.
    pub fn left_out(&self, selection: Selection) -> Vec<String> {
        if selection == Selection::UsedOnly { self.recording().unread_files() } else { Vec::new() }
    }

    pub(super) fn recording_to_save(&self) -> Option<String> {
        self.recording().to_saved()
    }

    pub(super) fn begin_recording(&self, start: &Start, saved: Option<&str>, files: &Files) {
        let texts = files.texts();
        let files = texts.iter().map(|(name, text)| (name.as_str(), &**text));
        self.recording.replace(Recording::new(start, saved, files, &say!("share-carried-note")));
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
