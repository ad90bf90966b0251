//! Feeds the recording, and makes of it what Share and Embed hand over.

use std::cell::Ref;

use formats::link::MOST_ITEMS;
use formats::scenario::{Control, File, Item, Pane, Reading, Scenario, latest_files};
use messages::protocol::{Input, Start, Update};
use messages::query::{FilesOfCases, Reproduce};
use replay::package::{Basis, Package, State};
use replay::recording::{Appearance, Recording};

use super::{Files, Page, Side, is_manifest};
use crate::words::say;

/// What the author chooses to share.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    /// The open lesson as it is written.
    Lesson,
    Everything,
    /// The commands, the files that they used, the files of cases, and the author's own files that are in view.
    AtHand,
    /// The commands, with only the files that they used.
    UsedOnly,
    FilesOnly,
}

impl Page {
    pub fn recording(&self) -> Ref<'_, Recording> {
        self.recording.borrow()
    }

    /// What Share and Embed offer first. Without commands, all files go.
    pub fn usual_selection(&self) -> Selection {
        if self.lesson_to_share().is_some() {
            Selection::Lesson
        } else if self.recording().has_commands() {
            Selection::AtHand
        } else {
            Selection::Everything
        }
    }

    pub async fn package(&self, selection: Selection) -> Package {
        let left_out = self.left_out(selection).await;
        let mut package = self.package_without_tabs(selection, &left_out).await;
        if selection != Selection::Lesson {
            let tabs = self.shown_tabs(&left_out, &package.scenario.items);
            package.scenario.items.extend(tabs);
        }
        package
    }

    fn lesson_to_share(&self) -> Option<Scenario> {
        let open = || Some(Scenario::clone(&self.lesson.read().as_ref()?.scenario));
        self.draft_text().map(|text| Reading::of(&text).scenario).or_else(open)
    }

    /// Playing `shared` alone would end on the tabs of the files that came last.
    fn shown_tabs(&self, left_out: &[String], shared: &[Item]) -> Vec<Item> {
        let files = self.files.read().without_edits();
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
    async fn package_without_tabs(&self, selection: Selection, left_out: &[String]) -> Package {
        let seen = match selection {
            Selection::Lesson => return Package::of_lesson(self.lesson_to_share().unwrap_or_default()),
            Selection::FilesOnly => {
                return Package::of_files(self.recording().settings(), self.present_files(left_out));
            }
            Selection::Everything | Selection::AtHand | Selection::UsedOnly => {
                self.recording().scenario(left_out)
            }
        };
        let query = Reproduce { seen: seen.to_string(), left_out: left_out.to_vec() };
        // The recipient's page would refuse more.
        let reproduction = if seen.items.len() <= MOST_ITEMS { self.engine.ask(query).await } else { None };
        if let Some(package) =
            reproduction.and_then(|reproduction| Package::of_replay(seen.clone(), reproduction))
        {
            return package;
        }
        let status = self.status.read().unwrap_or_default();
        let objects = self.objects().values().map(|json| &**json).collect::<Vec<_>>().join("\n");
        let files = self.present_files(left_out);
        Package::of_state(
            seen,
            State { files, objects, revision: status.revision, now_ms: status.now_ms },
            &say!("share-state-note"),
        )
    }

    /// The present files, each with the last text that the package holds of it, or a lesson's as it leaves them.
    pub fn shared_files(&self, package: &Package, left_out: &[String]) -> Vec<File> {
        if package.basis == Basis::Lesson {
            return latest_files(&package.scenario.items).into_iter().cloned().collect();
        }
        let mut files = self.present_files(left_out);
        files.extend(left_out.iter().filter_map(|name| package.last_text(name)).cloned());
        files
    }

    fn present_files(&self, left_out: &[String]) -> Vec<File> {
        let files = self.files.read().without_edits();
        let shared = files.iter().filter(|file| !left_out.contains(&file.name));
        shared
            .map(|file| File { name: file.name.clone(), text: file.text.to_string(), hidden: false })
            .collect()
    }

    /// The files whose present text the selection does not cover.
    pub async fn left_out(&self, selection: Selection) -> Vec<String> {
        self.engine.caught_up().await;
        if !matches!(selection, Selection::AtHand | Selection::UsedOnly) {
            return Vec::new();
        }
        let mut unread = self.recording().unread_files();
        if selection == Selection::AtHand {
            let manifests = unread.iter().filter(|name| is_manifest(name)).cloned().collect();
            let mut at_hand = self.engine.ask(FilesOfCases { files: manifests }).await.unwrap_or_default();
            let files = self.files.read().without_edits();
            // The page chooses what to show of a folder, and nobody may have meant to publish that.
            let shown = Side::BOTH.into_iter().filter_map(|side| files.shown(side));
            let own = shown.filter(|file| !file.is_from_folder || file.text != file.opened);
            at_hand.extend(own.map(|file| file.name.clone()));
            unread.retain(|name| !at_hand.contains(name));
        }
        unread
    }

    pub(super) fn recording_to_save(&self) -> Option<String> {
        let (names, files) = (self.engine.files_on_the_way(), self.files.read());
        let unrecorded = files.iter().filter(|file| names.contains(&file.name));
        self.recording().to_saved(unrecorded.map(|file| (file.name.as_str(), &*file.text)))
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
