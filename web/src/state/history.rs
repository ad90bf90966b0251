//! The earlier states of a visit. One is kept before anything that destroys a text or an object.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use messages::protocol::{Input, Update};
use messages::terminal::EventKind;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasm_bindgen_futures::spawn_local;

use super::entries;
use super::storage::OtherWork;
use super::{File, Files, Page, Subject, Terminal, Workspace};
use crate::words::phrase;

/// While someone types, a state is kept this often.
const TYPING_INTERVAL_MS: f64 = 5.0 * 60_000.0;
/// Removing this many bytes at one go is more than a correction.
const LARGE_REMOVAL_BYTES: usize = 16;
const LONGEST_COMMAND_CHARS: usize = 120;

/// What happened just after a state was kept. It is saved with the state, so the names must not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Reason {
    Reset,
    /// A lesson, a step or a link was played from its start.
    Restarted,
    Restored,
    Undone,
    Deleted {
        path: String,
    },
    /// By a file from outside, or from a scenario.
    Replaced {
        name: String,
        others: usize,
    },
    /// Most of a file's text went at one go.
    Overwritten {
        name: String,
    },
    Typing {
        name: String,
    },
    /// The state has the tab of a `kubectl edit` as a file.
    Edit {
        name: String,
    },
    /// A command changed the cluster.
    Command {
        line: String,
    },
    /// A command deleted or overwrote files, or deleted the cluster.
    DestructiveCommand {
        line: String,
    },
    /// Two tabs changed the same thing at once. The storage finds this.
    OtherTab,
    ClusterLost,
    Migrated,
    /// The cluster became one of this release of Kubernetes.
    ReleaseChanged {
        release: String,
    },
    /// A reason of a later release.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, PartialEq, Deserialize, TS)]
pub struct EarlierState {
    pub id: u32,
    pub time: f64,
    pub reason: Reason,
}

/// What keeps the history from filling with states that are much the same.
#[derive(Default)]
pub struct History {
    last_typing_ms: Cell<f64>,
    last_edit: RefCell<Option<Rc<str>>>,
}

impl Reason {
    pub(super) fn is_routine(&self) -> bool {
        matches!(self, Self::Typing { .. } | Self::Edit { .. } | Self::Command { .. })
    }
}

impl Page {
    /// Puts the present state into the history, if it holds anything of the user's.
    pub fn keep_state(&self, reason: Reason) {
        self.save_now();
        if let Some(saving) = self.saving_if_touched() {
            saving.write(Vec::new(), Some(&reason));
        }
    }

    /// Replaces the files, the cluster and the terminals. What there was goes into the history.
    pub fn replace_workspace(&'static self, reason: Reason, workspace: Workspace) {
        let edits = self.files.read().unsaved_edits_as_files();
        self.keep_unsaved_edits();
        self.keep_state(reason);
        self.open(workspace);
        if let Some(name) = edits.first().map(|edit| edit.name.clone()) {
            self.offer_back(&name, phrase!("file-edit-ended"), edits);
        }
        self.cluster_changed();
        self.save_soon();
    }

    /// Starts again with these files and an empty cluster, and offers the way back.
    pub fn reset(&'static self, files: Files) {
        spawn_local(async move {
            self.engine.caught_up().await;
            let before = self.workspace();
            self.touched();
            let settings = self.settings_for_reset();
            self.replace_workspace(
                Reason::Reset,
                Workspace { files: files.clone(), settings, ..Workspace::default() },
            );
            self.engine.caught_up().await;
            let text = if files.texts() == before.files.texts() {
                phrase!("history-cluster-was-reset")
            } else {
                phrase!("history-all-was-reset")
            };
            self.offer_about(Subject::Workspace, text, phrase!("history-undo-reset"), move || {
                spawn_local(self.take_back_reset(before.clone(), files.clone()));
            });
        });
    }

    pub fn undo(&'static self) {
        self.touched_unless_playing();
        self.engine.send(Input::Undo);
        self.note(self.active_terminal(), &phrase!("terminal-undone"));
    }

    /// The newest first. `None` if the browser's storage cannot be used.
    pub async fn earlier_states(&self) -> Option<Vec<EarlierState>> {
        self.save_now();
        let mut states = self.saving()?.storage.history().await?;
        states.reverse();
        Some(states)
    }

    pub async fn earlier_workspace(&self, id: u32) -> Option<Workspace> {
        let saving = self.saving()?;
        let mut earlier = saving.saved.borrow().clone();
        entries::apply(&mut earlier, saving.storage.earlier_state(id).await?);
        Workspace::from_entries(&earlier)
    }

    /// Goes back to an earlier state. The present one becomes an earlier state in its turn.
    pub async fn restore(&'static self, workspace: Workspace) {
        self.engine.caught_up().await;
        let progress = workspace.lesson.clone();
        let draft = workspace.scenario.clone();
        self.touched();
        self.replace_workspace(Reason::Restored, workspace);
        if let Some(text) = draft {
            self.replace_draft(text);
        }
        let scenario = self.lesson.read().as_ref().map(|lesson| lesson.scenario.clone());
        if let (Some(scenario), Some(progress)) = (scenario, progress) {
            self.resume_lesson(scenario, &progress);
        }
        self.engine.caught_up().await;
    }

    pub async fn forget_states(&self, ids: &[u32]) {
        if let Some(saving) = self.saving()
            && !saving.storage.forget_states(ids).await
        {
            self.notify(phrase!("history-not-deleted"));
        }
    }

    /// The work that is saved under other addresses, the newest first.
    pub async fn other_works(&self) -> Option<Vec<OtherWork>> {
        let mut works = self.saving()?.storage.other_works().await?;
        works.sort_by(|first, second| second.time.total_cmp(&first.time));
        Some(works)
    }

    pub async fn forget_other_work(&self, address: &str) {
        if let Some(saving) = self.saving()
            && !saving.storage.forget_other_work(address).await
        {
            self.notify(phrase!("history-not-deleted"));
        }
    }

    pub(super) fn before_typing(&self, file: &File, typed: &str) {
        let removed = removed_bytes(&file.text, typed);
        let name = file.name.clone();
        let now_ms = js_sys::Date::now();
        if removed > 1 && removed * 2 > file.text.len() {
            self.keep_state(Reason::Overwritten { name });
        } else if removed >= LARGE_REMOVAL_BYTES
            || now_ms - self.history.last_typing_ms.get() > TYPING_INTERVAL_MS
        {
            self.keep_state(Reason::Typing { name });
        } else {
            return;
        }
        self.history.last_typing_ms.set(now_ms);
    }

    /// Called with what a command did, before the page takes any of it.
    pub(super) fn before_command_takes_effect(&self, input: &Input, update: &Update) {
        if *input == Input::Undo {
            return self.keep_state(Reason::Undone);
        }
        let destroying = update.events.iter().find(|event| self.destroys_something(&event.kind));
        if destroying.is_none() && update.objects.is_empty() {
            return;
        }
        let terminal = destroying.or(update.events.first()).map(|event| event.terminal).or(input.terminal());
        let is_played =
            terminal.is_some_and(|id| self.terminals.read().get(id).and_then(Terminal::script).is_some());
        if is_played && destroying.is_none() && !self.playback.claim_state() {
            return;
        }
        let line = terminal.and_then(|id| Some(abridge(self.terminals.read().get(id)?.running()?)));
        match line {
            Some(line) if destroying.is_some() => self.keep_state(Reason::DestructiveCommand { line }),
            Some(line) => self.keep_state(Reason::Command { line }),
            None => {}
        }
    }

    pub(super) fn keep_unsaved_edits(&self) {
        let tabs: Vec<File> =
            self.files.read().iter().filter(|file| file.edit_for.is_some()).cloned().collect();
        for tab in &tabs {
            self.keep_unsaved_edit(tab);
        }
    }

    /// The tab of a `kubectl edit` is no part of the saved work, so it is added for the moment of keeping.
    pub(super) fn keep_unsaved_edit(&self, tab: &File) {
        let Some(saving) = self.saving_if_touched().filter(|_| tab.is_unsaved_edit()) else { return };
        if self.history.last_edit.replace(Some(tab.text.clone())).as_ref() == Some(&tab.text) {
            return;
        }
        self.save_now();
        let key = entries::key_of(tab);
        saving.write(vec![(key.clone(), Some(tab.text.clone()))], None);
        saving.write(vec![(key, None)], Some(&Reason::Edit { name: tab.name.clone() }));
    }

    fn destroys_something(&self, event: &EventKind) -> bool {
        let files = self.files.read();
        match event {
            EventKind::FileWritten { name, text } => {
                files.get(name).is_some_and(|old| !text.starts_with(&*old.text))
            }
            EventKind::FileRemoved { name } => files.get(name).is_some(),
            EventKind::Reset => true,
            _ => false,
        }
    }

    async fn take_back_reset(&'static self, before: Workspace, reset_to: Files) {
        self.engine.caught_up().await;
        let files = files_before_reset(&before.files, &reset_to, &self.files.read().without_edits());
        self.restore(Workspace { files, ..before }).await;
    }
}

/// The files as they were `before` a reset, with what was typed since. Where the reset had replaced a text that was
/// then typed in, both are there.
fn files_before_reset(before: &Files, reset_to: &Files, now: &Files) -> Files {
    let text_in = |files: &Files, name: &str| files.get(name).map(|file| file.text.clone());
    let mut files = before.clone();
    for file in now.iter() {
        let start = text_in(reset_to, &file.name);
        let earlier = text_in(before, &file.name);
        if start.as_ref() == Some(&file.text) || earlier.as_ref() == Some(&file.text) {
            continue;
        }
        let name = if earlier.is_some() && earlier == start {
            file.name.clone()
        } else {
            files.free_path(&file.name)
        };
        files.put(File { name, ..file.clone() });
    }
    files
}

/// How much of the old text lies between what the two texts begin with and what they end with.
fn removed_bytes(old: &str, new: &str) -> usize {
    let same_start = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
    let old = &old.as_bytes()[same_start..];
    let new = &new.as_bytes()[same_start..];
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    old.len() - same_end
}

fn abridge(command: &str) -> String {
    let mut start: String =
        command.lines().next().unwrap_or_default().chars().take(LONGEST_COMMAND_CHARS).collect();
    if start.len() < command.trim_end().len() {
        start.push('…');
    }
    start
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(files: &[(&str, &str)]) -> Files {
        files.iter().map(|(name, text)| File::new(name, text)).collect()
    }

    #[test]
    fn taking_a_reset_back_erases_nothing_that_was_typed_since() {
        let before = files(&[("kept.yaml", "old"), ("replaced.yaml", "mine"), ("gone.yaml", "mine")]);
        let reset_to =
            files(&[("kept.yaml", "old"), ("replaced.yaml", "example"), ("unused.yaml", "example")]);
        let now = files(&[
            ("kept.yaml", "typed"),
            ("replaced.yaml", "typed"),
            ("unused.yaml", "example"),
            ("new.yaml", "typed"),
        ]);
        let expected = files(&[
            ("kept.yaml", "typed"),
            ("replaced.yaml", "mine"),
            ("gone.yaml", "mine"),
            ("replaced-2.yaml", "typed"),
            ("new.yaml", "typed"),
        ]);
        assert_eq!(files_before_reset(&before, &reset_to, &now).texts(), expected.texts());
    }

    #[test]
    fn only_what_is_gone_counts_as_removed() {
        for (old, new, removed) in [("abc", "abXc", 0), ("aaa", "aa", 1), ("abcd", "aXd", 2), ("abc", "", 3)]
        {
            assert_eq!(removed_bytes(old, new), removed, "{old} to {new}");
        }
    }
}
