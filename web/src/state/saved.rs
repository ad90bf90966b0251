//! Keeps the work in the browser: the files and the stored objects, never a replay of commands.
//!
//! All tabs share one work. Only the tab that was used last writes it; the others take over what it writes.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use formats::scenario::Scenario;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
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
    /// The cluster as the terminals and the diagram last showed it.
    objects: RefCell<Option<Rc<str>>>,
    /// The cluster as it was last saved or loaded, by any tab.
    stored_objects: RefCell<Option<Rc<str>>>,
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
        self.saving.objects.take();
        self.engine.exports.set(true);
        let json = storage().and_then(|storage| storage.get_item(KEY).ok()?);
        if !json.is_some_and(|json| self.load(&json)) {
            self.open(Workspace { files: Files::example(), ..Workspace::default() });
        }
    }

    /// Must come before opening anything that is not the visitor's own work.
    pub fn stop_saving(&self) {
        self.save_now();
        self.saving.role.set(Role::Off);
        self.engine.exports.set(false);
    }

    pub(super) fn start_saving(&'static self) {
        let window = gloo_utils::window();
        // A phone ends a hidden tab without a word, and a busy browser may not wait for `pagehide`.
        for leaving in ["beforeunload", "pagehide", "visibilitychange"] {
            EventListener::new(&window, leaving, |_| self.save_now()).forget();
        }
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

    pub(super) fn keep_objects(&self, objects: &str) {
        self.saving.objects.replace(Some(objects.into()));
    }

    pub(super) fn save_soon(&'static self) {
        if self.saving.role.get() == Role::Writer && !self.saving.scheduled.replace(true) {
            let save = || {
                self.saving.scheduled.set(false);
                self.save_now();
            };
            Timeout::new(DELAY_MS, save).forget();
        }
    }

    pub fn save_now(&self) {
        if self.saving.role.get() != Role::Writer {
            return;
        }
        let objects = self.saving.objects.borrow().clone();
        self.saving.stored_objects.replace(objects.clone());
        let mut work = Work {
            files: self.files.read().without_edits(),
            objects: objects.as_deref().map(String::from),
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
        let objects = work.objects.as_deref().map(Rc::from);
        self.saving.objects.replace(objects.clone());
        self.saving.stored_objects.replace(objects);
        self.terminals.update(|terminals| terminals.history = work.history);
        let recorded = work.recorded.and_then(|text| Scenario::parse(&text).ok());
        self.open(Workspace { files: work.files, objects: work.objects, now_ms: work.now_ms, recorded });
        true
    }

    /// The terminals here keep running unless the other tab changed the cluster.
    fn take_over(&'static self, json: &str) {
        let Some(work) = self.read(json) else { return };
        if work.objects.is_none() || work.objects.as_deref() == self.saving.stored_objects.borrow().as_deref()
        {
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
