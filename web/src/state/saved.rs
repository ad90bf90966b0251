//! Saves the visit as it changes, and follows what other browser tabs save under the same address.
//!
//! Files and stored objects are saved, never a replay of commands, so a later release cannot change saved work.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::PageTransitionEvent;

use super::entries::{self, COMMANDS, Differences, Entries, SCENARIO};
use super::storage::{Storage, WorkEvent};
use super::{Page, Reason, Subject, Workspace, format1};
use crate::js;
use crate::words::{Phrase, phrase};

const DELAY_MS: u32 = 200;

/// The saving of one visit.
pub struct Saving {
    pub(super) storage: Storage,
    /// The entries as this tab last read or wrote them.
    pub(super) saved: RefCell<Entries>,
    /// Nothing is saved until the user has done something, so a link or a lesson that was only read plays afresh.
    touched: Cell<bool>,
    /// Something has changed since the last save.
    due: Cell<bool>,
    cluster: Cell<ClusterSaving>,
    reading: Cell<Reading>,
    /// The notice that says why saving fails.
    failing: RefCell<Option<Phrase>>,
    /// The work came from format 1, which stays until all of it is saved.
    migrating: Cell<bool>,
}

/// The controllers of every tab act on their timers. If each tab saved that, they would overwrite one another.
#[derive(Clone, Copy, PartialEq)]
enum ClusterSaving {
    /// This tab has not changed the cluster since it read it.
    Following,
    /// A command has changed it.
    Due,
    /// This tab saved it last, and saves what the timers did when it is left.
    Leading,
}

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Idle,
    UnderWay,
    /// Another tab saved during the read.
    Again,
}

/// Why a visit cannot be saved at all.
pub enum Unsaved {
    Newer,
    Unreadable,
}

impl Saving {
    pub(super) fn workspace(&self) -> Option<Workspace> {
        Workspace::from_entries(&self.saved.borrow())
    }

    pub(super) fn has_workspace(&self) -> bool {
        entries::has_workspace(&self.saved.borrow())
    }

    pub(super) fn scenario(&self) -> Option<Rc<str>> {
        self.saved.borrow().get(SCENARIO).cloned()
    }

    pub(super) fn write(&self, differences: Differences, keep: Option<&Reason>) {
        if !differences.is_empty() || keep.is_some() {
            self.storage.save(&differences, keep);
            entries::apply(&mut self.saved.borrow_mut(), differences);
        }
    }
}

impl Page {
    /// Reads what is saved under an address. The present visit goes on.
    pub(super) async fn read_saved(&'static self, address: &str) -> Result<Saving, Unsaved> {
        let storage = Storage::open(address, |event| self.hear(event)).await.ok_or(Unsaved::Newer)?;
        let mut saved = Entries::new();
        entries::apply(&mut saved, storage.read(|| {}).await.ok_or(Unsaved::Unreadable)?);
        Ok(Saving {
            storage,
            touched: Cell::new(entries::has_workspace(&saved)),
            saved: saved.into(),
            due: Cell::new(false),
            cluster: Cell::new(ClusterSaving::Following),
            reading: Cell::new(Reading::Idle),
            failing: RefCell::new(None),
            migrating: Cell::new(false),
        })
    }

    /// Saves all that the present visit has, and no more from then on.
    pub(super) fn stop_saving(&self) {
        self.keep_unsaved_edits();
        self.save_all();
        self.saving.take();
    }

    /// Saves from now on under the address that was read, whose workspace must be opened next.
    pub(super) fn start_saving(&'static self, saving: Result<Saving, Unsaved>, title: &str) {
        match saving {
            Ok(saving) => {
                saving.storage.set_title(title);
                self.take_commands(&saving);
                self.saving.replace(Some(saving.into()));
                self.follow_other_tabs();
            }
            Err(Unsaved::Newer) => self.warn(phrase!("saving-newer")),
            Err(Unsaved::Unreadable) => self.warn(phrase!("saving-unreadable")),
        }
    }

    /// Opens the visitor's own work, or the example if there is none.
    pub(super) fn open_own_work(&'static self, saved: Option<Workspace>) {
        self.open(saved.unwrap_or_else(Workspace::example));
        self.mention_kept_edit();
        match format1::find() {
            format1::Found::Nothing => {}
            format1::Found::Work { workspace, commands } => {
                self.terminals.update(|terminals| terminals.history = commands);
                self.replace_workspace(Reason::Migrated, *workspace);
                self.touched();
                self.saving().inspect(|saving| saving.migrating.set(true));
            }
            format1::Found::Damaged => {
                self.warn(phrase!("saving-damaged"));
            }
            format1::Found::Newer => self.hear(WorkEvent::NewerFormat),
        }
    }

    /// The engine cannot load the objects, so they would not reach format 2.
    pub(super) fn give_up_migrating(&self) {
        if self.saving().is_some_and(|saving| saving.migrating.take()) {
            format1::put_aside();
        }
    }

    /// Keeps the text of a scenario that no address leads to.
    pub(super) fn save_scenario(&self, text: &str) {
        if let Some(saving) = self.saving().filter(|saving| saving.scenario().as_deref() != Some(text)) {
            saving.write(vec![(SCENARIO.into(), Some(text.into()))], None);
        }
    }

    pub(super) fn save_when_leaving(&'static self) {
        let window = gloo_utils::window();
        // A phone ends a hidden tab without a word, and a busy browser may not wait for `pagehide`.
        for leaving in ["beforeunload", "visibilitychange"] {
            let save = |_: &web_sys::Event| {
                self.keep_unsaved_edits();
                self.save_all();
            };
            EventListener::new(&window, leaving, save).forget();
        }
        let save = |event: &web_sys::Event| {
            if !event.dyn_ref().is_some_and(PageTransitionEvent::persisted) {
                let mut files = self.files.read().clone();
                files.turn_unsaved_edits_into_files();
                self.replace_files(files);
            }
            self.save_all();
        };
        EventListener::new(&window, "pagehide", save).forget();
    }

    /// The user did something here, so the visit is worth saving.
    pub fn touched(&'static self) {
        self.saving().inspect(|saving| saving.touched.set(true));
        self.save_soon();
    }

    /// For an action that a scenario can take as well as the user.
    pub(super) fn touched_unless_playing(&'static self) {
        if !*self.playback.busy.read() {
            self.touched();
        }
    }

    pub fn save_soon(&'static self) {
        let Some(saving) = self.saving_if_touched() else { return };
        if !saving.due.replace(true) {
            Timeout::new(DELAY_MS, || self.save_now()).forget();
        }
    }

    /// The cluster is to be saved as soon as the engine has settled.
    pub(super) fn cluster_changed(&self) {
        self.saving().inspect(|saving| saving.cluster.set(ClusterSaving::Due));
    }

    /// Called before a command's output is drawn: what the user has seen done is saved.
    pub(super) fn save_changed_cluster(&self) {
        if self.saving().is_some_and(|saving| self.is_cluster_due(&saving)) {
            self.save_now();
        }
    }

    pub fn save_now(&self) {
        let Some(saving) = self.saving_if_touched() else { return };
        let with_cluster = self.is_cluster_due(&saving);
        if !saving.due.take() && !with_cluster {
            return;
        }
        let workspace = if with_cluster { self.workspace() } else { self.workspace_without_cluster() };
        let mut current = workspace.to_entries();
        current.insert(COMMANDS.into(), js::to_json(&self.terminals.read().history).into());
        let mut differences = entries::differences(&saving.saved.borrow(), &current);
        differences.retain(|(key, _)| key != SCENARIO && (with_cluster || !entries::is_of_the_cluster(key)));
        saving.write(differences, None);
        if with_cluster {
            saving.cluster.set(ClusterSaving::Leading);
        }
    }

    pub(super) fn saving(&self) -> Option<Rc<Saving>> {
        self.saving.borrow().clone()
    }

    pub(super) fn saving_if_touched(&self) -> Option<Rc<Saving>> {
        self.saving().filter(|saving| saving.touched.get())
    }

    fn is_cluster_due(&self, saving: &Saving) -> bool {
        saving.cluster.get() == ClusterSaving::Due && self.mirror.is_settled()
    }

    fn save_all(&self) {
        if self.saving().is_some_and(|saving| saving.cluster.get() == ClusterSaving::Leading) {
            self.cluster_changed();
        }
        self.save_now();
    }

    fn hear(&'static self, event: WorkEvent) {
        let Some(saving) = self.saving() else { return };
        match event {
            WorkEvent::ChangedElsewhere => self.follow_other_tabs(),
            WorkEvent::Saved => {
                if let Some(notice) = saving.failing.take() {
                    self.dismiss(&notice);
                }
                if saving.cluster.get() != ClusterSaving::Due && saving.migrating.take() {
                    format1::retire();
                }
            }
            WorkEvent::Full => self.report_failure(&saving, phrase!("saving-full")),
            WorkEvent::Unavailable => self.report_failure(&saving, phrase!("saving-unavailable")),
            WorkEvent::NewerFormat => {
                self.saving.take();
                self.warn(phrase!("saving-newer"));
                // The storage must outlive this call of its own listener.
                spawn_local(async move { drop(saving) });
            }
        }
    }

    fn report_failure(&self, saving: &Saving, notice: Phrase) {
        if saving.failing.replace(Some(notice.clone())).as_ref() != Some(&notice) {
            self.warn(notice);
        }
    }

    fn follow_other_tabs(&'static self) {
        let Some(saving) = self.saving() else { return };
        if saving.reading.replace(Reading::Again) != Reading::Idle {
            return;
        }
        spawn_local(async move {
            while saving.reading.replace(Reading::UnderWay) == Reading::Again {
                let differences = saving.storage.read(|| self.save_now()).await.unwrap_or_default();
                let is_still_open = self.saving().is_some_and(|present| Rc::ptr_eq(&present, &saving));
                if is_still_open && !differences.is_empty() {
                    self.take_over(&saving, differences);
                }
            }
            saving.reading.set(Reading::Idle);
        });
    }

    /// Takes the files, objects, commands and releases that another tab saved. All else stays as it is here.
    fn take_over(&'static self, saving: &Saving, differences: Differences) {
        let changes_cluster = differences.iter().any(|(key, _)| entries::is_of_the_cluster(key));
        let objects_before = changes_cluster.then(|| entries::objects(&saving.saved.borrow()));
        entries::apply(&mut saving.saved.borrow_mut(), differences);
        if let Some(text) = saving.scenario() {
            self.replace_draft(text);
        }
        let Some(theirs) = saving.workspace() else {
            // The work was deleted. The next change here saves all of it again.
            saving.touched.set(false);
            return self.cluster_changed();
        };
        let was_touched = saving.touched.replace(true);

        self.take_commands(saving);
        if Some(theirs.release()) != self.settings.read().kubernetes {
            let note = phrase!("release-switched-elsewhere", release = theirs.release().to_string());
            self.keep_unsaved_edits();
            let files = self.follow_files(&theirs.files).without_edits();
            self.open(Workspace { files, ..theirs });
            saving.cluster.set(ClusterSaving::Following);
            return self.note(self.active_terminal(), &note);
        }
        if theirs.settings.oldest != self.settings.read().oldest {
            self.follow_oldest_release(theirs.settings.oldest);
        }
        self.show_other_files(self.follow_files(&theirs.files));
        if let (Some(before), Some(cluster)) = (objects_before, theirs.cluster) {
            let before = if before.is_empty() { self.objects().clone() } else { before };
            let objects = entries::differences(&before, &cluster.objects);
            if !objects.is_empty() {
                self.note_once(self.active_terminal(), &phrase!("terminal-changed-elsewhere"));
                self.withdraw(&Subject::Applying);
            }
            self.merge_objects(objects, theirs.now_ms);
            if saving.cluster.get() == ClusterSaving::Leading || !was_touched {
                saving.cluster.set(ClusterSaving::Following);
            }
        }
    }

    fn take_commands(&self, saving: &Saving) {
        if let Some(commands) = entries::read(&saving.saved.borrow(), COMMANDS) {
            self.terminals.update(|terminals| terminals.history = commands);
        }
    }
}
