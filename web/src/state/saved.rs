//! Keeps the work in the browser: the files and the stored objects, never a replay of commands.
//!
//! All tabs share one work. Only the tab that was used last writes it; the others take over what it writes.

use std::cell::{Cell, RefCell};

use crd_playground_messages::protocol::Query;
use crd_playground_messages::scenario::Scenario;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Storage, StorageEvent};

use super::work::{Unreadable, Work};
use super::{Files, Page, Workspace};

const KEY: &str = "crd-playground.work";
/// Where work that cannot be read is put aside.
const DAMAGED_KEY: &str = "crd-playground.work.damaged";
const DELAY_MS: u32 = 500;
const NOT_SAVED: &str =
    "The browser's storage is full or forbidden, so your work is not being saved. All else goes on as usual.";

#[derive(Default)]
pub struct Saving {
    role: Cell<Role>,
    scheduled: Cell<bool>,
    warned: Cell<bool>,
    /// The cluster as it was last saved or loaded.
    objects: RefCell<Option<String>>,
    /// The cluster has changed since then.
    outdated: Cell<bool>,
    exporting: Cell<bool>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    /// What is open is not the visitor's work.
    #[default]
    Off,
    Reader,
    Writer,
}

impl Page {
    /// Opens the visitor's own work, or the example if there is none, and saves it from now on.
    pub fn open_saved_work(&'static self) {
        self.saving.role.set(Role::Reader);
        let json = storage().and_then(|storage| storage.get_item(KEY).ok()?);
        if !json.is_some_and(|json| self.load(&json)) {
            self.open(Workspace { files: Files::example(), ..Workspace::default() });
        }
    }

    /// Must come before opening anything that is not the visitor's own work.
    pub fn stop_saving(&self) {
        self.write();
        self.saving.role.set(Role::Off);
    }

    pub(super) fn follow_other_tabs(&'static self) {
        let window = gloo_utils::window();
        EventListener::new(&window, "pagehide", |_| self.write()).forget();
        let follow = |event: &web_sys::Event| {
            let event: &StorageEvent = event.unchecked_ref();
            let ours = event.key().as_deref() == Some(KEY) && self.saving.role.get() != Role::Off;
            if let Some(json) = event.new_value().filter(|_| ours) {
                self.saving.role.set(Role::Reader);
                self.take_over(&json);
            }
        };
        EventListener::new(&window, "storage", follow).forget();
    }

    /// The visitor did something here, so this tab holds the newest work.
    pub(super) fn touched(&'static self) {
        if self.saving.role.get() == Role::Reader {
            self.saving.role.set(Role::Writer);
        }
        self.save_soon();
    }

    pub(super) fn cluster_changed(&'static self) {
        self.saving.outdated.set(true);
        self.changed();
    }

    pub(super) fn save_soon(&'static self) {
        if self.saving.role.get() != Role::Writer {
            return;
        }
        if self.saving.outdated.get() && !self.saving.exporting.replace(true) {
            spawn_local(self.export());
        }
        if !self.saving.scheduled.replace(true) {
            let save = || {
                self.saving.scheduled.set(false);
                self.write();
            };
            Timeout::new(DELAY_MS, save).forget();
        }
    }

    /// This doesn't wait for the next write, because a page that is closing cannot ask the engine.
    async fn export(&'static self) {
        self.saving.outdated.set(false);
        let objects = self.engine.ask(Query::Export).await;
        if objects.is_some() && self.saving.role.get() == Role::Writer {
            self.saving.objects.replace(objects);
        }
        self.saving.exporting.set(false);
        self.save_soon();
    }

    fn write(&self) {
        if self.saving.role.get() != Role::Writer {
            return;
        }
        let mut work = Work {
            files: self.files.read().without_edits(),
            objects: self.saving.objects.borrow().clone(),
            now_ms: self.status.read().map_or(0, |status| status.now_ms),
            history: self.terminals.read().history.clone(),
            recorded: self.recorded_to_keep().map(|scenario| scenario.to_string()),
        };
        let warning = if store(&work) {
            None
        } else {
            (work.objects, work.recorded) = (None, None);
            Some(if store(&work) {
                "The browser's storage is too small for the cluster, so only your files are being saved."
            } else {
                NOT_SAVED
            })
        };
        if let (false, Some(warning)) = (self.saving.warned.replace(warning.is_some()), warning) {
            self.notify(warning);
        }
    }

    fn load(&'static self, json: &str) -> bool {
        let Some(work) = self.read(json) else { return false };
        self.saving.objects.replace(work.objects.clone());
        self.terminals.update(|terminals| terminals.history = work.history);
        let recorded = work.recorded.and_then(|text| Scenario::parse(&text).ok());
        self.open(Workspace { files: work.files, objects: work.objects, now_ms: work.now_ms, recorded });
        true
    }

    /// The terminals here keep running unless the other tab changed the cluster.
    fn take_over(&'static self, json: &str) {
        let Some(work) = self.read(json) else { return };
        if work.objects.is_none() || work.objects == *self.saving.objects.borrow() {
            self.replace_files(work.files);
        } else if self.load(json) {
            self.note(
                self.active_terminal(),
                "Another tab changed the cluster. This one continues from there.",
            );
        }
    }

    fn read(&self, json: &str) -> Option<Work> {
        match Work::parse(json) {
            Ok(work) => return Some(work),
            Err(Unreadable::Newer) => {
                self.saving.role.set(Role::Off);
                self.notify(
                    "A newer playground saved your work. Reload to get it; until then nothing is saved.",
                );
            }
            Err(Unreadable::Damaged) => {
                if storage().is_none_or(|storage| storage.set_item(DAMAGED_KEY, json).is_err()) {
                    self.saving.role.set(Role::Off);
                }
                self.notify("Your saved work cannot be read. It is still in the browser's local storage.");
            }
        }
        None
    }
}

fn store(work: &Work) -> bool {
    storage().is_some_and(|storage| storage.set_item(KEY, &work.to_json()).is_ok())
}

pub fn storage() -> Option<Storage> {
    gloo_utils::window().local_storage().ok()?
}
