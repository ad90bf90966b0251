//! All that the page knows, and every way to change it. Components read signals and call `Page`'s methods.

mod clock;
mod fetch;
mod files;
mod lesson;
mod notices;
mod playback;
mod preferences;
mod recording;
mod requests;
mod saved;
mod terminals;
mod visit;
mod work;

use std::cell::RefCell;
use std::rc::Rc;

use formats::scenario::{Scenario, Settings};
use messages::protocol::{Input, Message, Start, Status, Update};
use messages::query::{self, Query};
use messages::terminal::{Event, EventKind};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

pub use self::clock::Clock;
pub use self::fetch::text_at;
pub use self::files::{EditorRequest, File, Files, Side};
pub use self::lesson::Lesson;
pub use self::notices::Notice;
pub use self::playback::check_of;
pub use self::preferences::{Preferences, Theme};
use self::recording::Recording;
pub use self::recording::{INCOMPLETE, without_large_downloads};
pub use self::requests::Requests;
pub use self::terminals::{Entry, EntryKind, Terminal, Terminals};
pub use self::visit::Visit;
use crate::engine::{Engine, Report};
use crate::signal::{Signal, use_signal};

/// The cluster that the page starts, unless a scenario asks for another.
pub const SETTINGS: Settings = Settings { node: true, warm_cache: true, seed: None, start_ms: None };
/// In the year 8307, because RFC 3339 ends with 9999.
const LATEST_START_MS: i64 = 200_000_000_000_000;

#[derive(Default)]
pub struct Page {
    pub engine: Engine,
    pub files: Signal<Files>,
    /// What an editor should do once it shows the file.
    pub editor_request: Signal<Option<(String, EditorRequest)>>,
    pub terminals: Signal<Terminals>,
    pub requests: Signal<Requests>,
    /// `None` until the engine has started.
    pub status: Signal<Option<Status>>,
    pub clock: Signal<Clock>,
    /// Who kubectl acts as; `None` is the administrator.
    pub user: Signal<Option<String>>,
    pub notices: Signal<Vec<Notice>>,
    pub preferences: Signal<Preferences>,
    pub read_only: Signal<bool>,
    pub visit: Signal<Visit>,
    pub lesson: Signal<Option<Lesson>>,
    pub playback: playback::Playback,
    pub fetches: fetch::Fetches,
    recording: RefCell<Recording>,
    /// Counts the changes of files and cluster, after each of which a query may have another answer.
    changes: Signal<u64>,
    saving: saved::Saving,
}

/// What a visit starts from.
#[derive(Clone, Default)]
pub struct Workspace {
    pub files: Files,
    /// The cluster's contents, as the engine exported them.
    pub objects: Option<String>,
    /// The cluster's clock starts at this time or the real one, whichever is later.
    pub now_ms: i64,
    /// What led to the objects, for sharing. Its settings are the cluster's.
    pub recorded: Option<Scenario>,
}

impl Page {
    /// The page lives as long as its document, so callbacks can hold a plain reference.
    pub fn start() -> &'static Self {
        let page: &'static Self = Box::leak(Box::default());
        page.load_preferences();
        page.start_clock();
        page.start_saving();
        spawn_local(async move { page.engine.serve(&|report| page.receive(report)).await });
        page
    }

    /// Replaces the files, the cluster and the terminals.
    pub fn open(&'static self, Workspace { files, objects, now_ms, recorded }: Workspace) {
        let settings = recorded.as_ref().map_or(SETTINGS, |recorded| recorded.settings.clone());
        // A recording that goes on must not repeat its names and times.
        let (seed, start_ms) =
            if objects.is_none() { (settings.seed, settings.start_ms) } else { (None, None) };
        let now_ms = start_ms
            .map_or_else(|| now_ms.max(js_sys::Date::now() as i64), |ms| ms.clamp(0, LATEST_START_MS));
        let seed =
            seed.map_or_else(|| (js_sys::Math::random() * f64::from(u32::MAX)) as u32, |seed| seed as u32);
        let start = Start { now_ms, seed, node: settings.node, warm_cache: settings.warm_cache, objects };
        self.stop_playing();
        self.recording.replace(Recording::new(&start, recorded, &files));
        self.engine.send(Input::Start(start));
        self.user.set(None);
        self.terminals.update(Terminals::restart);
        self.requests.update(Requests::clear);
        self.replace_files(files);
    }

    /// Starts again with these files and an empty cluster, and offers the way back.
    pub fn reset(&'static self, files: Files) {
        spawn_local(async move {
            let before = self.workspace().await;
            self.open(Workspace { files, ..Workspace::default() });
            self.touched();
            self.offer("The playground was reset.", "Bring it back", move || self.open(before.clone()));
        });
    }

    pub async fn workspace(&self) -> Workspace {
        let objects = self.engine.ask(query::Export).await;
        let now_ms = self.status.read().map_or(0, |status| status.now_ms);
        Workspace {
            files: self.files.read().without_edits(),
            objects,
            now_ms,
            recorded: self.recorded_to_keep(),
        }
    }

    pub fn undo(&'static self) {
        self.engine.send(Input::Undo);
        self.note(
            self.active_terminal(),
            "Undone: the cluster is as it was before the last command that changed it.",
        );
        self.touched();
    }

    pub fn act_as(&'static self, user: Option<String>) {
        self.engine.send(Input::ActAs { user: user.clone() });
        self.user.set(user);
        self.changed();
    }

    fn changed(&'static self) {
        self.changes.update(|count| *count += 1);
        self.save_soon();
    }

    fn receive(&'static self, report: Report) {
        match report {
            Report::Updated { input, update, objects } => {
                if let Some(objects) = objects {
                    self.keep_objects(&objects);
                    self.save_soon();
                }
                self.record(&input, &update);
                if let Input::Run { terminal, .. } = input {
                    self.command_started(terminal);
                }
                self.take_update(update);
            }
            Report::Crashed { culprit, reason } => {
                self.notify(format!("The engine stopped ({reason}) and was restarted. Your work is intact."));
                match culprit {
                    Message::Input(
                        Input::Run { terminal, .. }
                        | Input::Finish { terminal }
                        | Input::AnswerEdit { terminal, .. }
                        | Input::AnswerFetch { terminal, .. },
                    ) => self.abandon_command(terminal),
                    Message::Input(Input::Advance { .. }) => self.clock.set(Clock::Paused),
                    _ => {}
                }
            }
            Report::ClusterLost => {
                self.notify("The cluster could not be rebuilt, so it starts empty. Your files are intact.");
                self.terminals.update(Terminals::restart);
                self.changed();
            }
            Report::Unavailable { reason } => {
                self.notify(format!("The engine cannot start: {reason}. Reload the page to try again."));
            }
        }
    }

    fn take_update(&'static self, Update { events, traces, alerts, status }: Update) {
        let revision = self.status.read().map(|status| status.revision);
        self.status.set(Some(status));
        if revision != Some(status.revision) {
            self.changed();
        }
        if !traces.is_empty() {
            self.requests.update(|requests| requests.extend(traces));
        }
        alerts.into_iter().for_each(|alert| self.notify(alert));
        for Event { terminal, kind } in events {
            match kind {
                EventKind::Stdout(text) => self.print(terminal, EntryKind::Stdout, &text),
                EventKind::Stderr(text) => self.print(terminal, EntryKind::Stderr, &text),
                EventKind::Clear => self.clear_terminal(terminal),
                EventKind::Edit { text, .. } if self.play_edit(terminal, &text) => {}
                EventKind::Edit { name, text } => self.begin_edit(terminal, &name, &text),
                EventKind::Fetch { url } => self.fetch(terminal, url),
                EventKind::FileWritten { name, text } => self.file_written(&name, &text),
                EventKind::FileRemoved { name } => self.file_removed(&name),
                EventKind::Reset => self.changed(),
                EventKind::Exit { code, directory } => self.command_ended(terminal, code, directory),
            }
        }
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[hook]
pub fn use_page() -> &'static Page {
    use_context().expect("App provides the page")
}

/// The engine's latest answer. The query is asked again whenever it, a file or the cluster changes;
/// meanwhile the previous answer stays, and an answer that a change has overtaken is dropped.
#[hook]
pub fn use_query<Q: Query>(query: Q) -> Option<Rc<Q::Answer>> {
    let page = use_page();
    let changes = use_signal(&page.changes);
    use_query_as_of(query, *changes)
}

/// As [`use_query`], but after a change it waits for a pause, so that it never holds up the marks in the editors.
#[hook]
pub fn use_patient_query<Q: Query>(query: Q) -> Option<Rc<Q::Answer>> {
    /// Shorter than a tick of the clock, which may change the cluster every time.
    const PAUSE_MS: u32 = 150;
    let page = use_page();
    let changes = use_signal(&page.changes);
    let settled = use_state_eq(|| *changes);
    let settle = settled.setter();
    use_effect_with(*changes, |&changes| {
        let timer = gloo_timers::callback::Timeout::new(PAUSE_MS, move || settle.set(changes));
        || drop(timer)
    });
    use_query_as_of(query, *settled)
}

#[hook]
fn use_query_as_of<Q: Query>(query: Q, changes: u64) -> Option<Rc<Q::Answer>> {
    let page = use_page();
    let answer = use_state(|| None);
    let setter = answer.setter();
    use_effect_with((query, changes), move |(query, _)| {
        let ticket = page
            .engine
            .ask_then(query.clone(), move |fresh: Option<Q::Answer>| setter.set(fresh.map(Rc::new)));
        move || drop(ticket)
    });
    (*answer).clone()
}
