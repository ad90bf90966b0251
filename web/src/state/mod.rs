//! All that the page knows, and every way to change it. Components read signals and call `Page`'s methods.

mod clock;
mod draft;
mod entries;
mod fetch;
mod file_actions;
mod files;
mod first_view;
mod format1;
mod history;
mod incoming;
mod language;
mod lesson;
mod missing_definition;
mod notices;
mod playback;
mod preferences;
mod recording;
mod release;
mod requests;
mod saved;
mod source;
mod storage;
mod terminals;
mod tutorial;
mod view;
mod visit;
mod workspace;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use formats::scenario::Settings;
use messages::protocol::{Input, Message, ReconcileLimit, Status, StoppedLoop, Update};
use messages::query::Query;
use messages::terminal::{Event, EventKind};
use replay::lesson::Lesson;
use replay::recording::Recording;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

pub use self::clock::Clock;
pub use self::draft::Addition;
pub use self::fetch::text_at;
pub use self::file_actions::EditorRequest;
pub use self::files::{File, Files, Side, is_valid_path};
pub use self::history::{EarlierState, Reason};
pub use self::incoming::Decision;
pub use self::notices::{Notice, Subject};
pub use self::preferences::{Preferences, Theme};
pub use self::recording::Selection;
pub use self::requests::Requests;
pub use self::source::manifests_as_scenario;
pub use self::storage::OtherWork;
pub use self::terminals::{Entry, EntryKind, Terminal, Terminals};
pub use self::tutorial::may_be_tutorial;
pub use self::view::{Pane, is_manifest};
pub use self::visit::Visit;
pub use self::workspace::Workspace;
use crate::engine::{Engine, Failure, Report};
use crate::signal::{Signal, use_signal};
use crate::words::{Phrase, phrase};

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
    /// Those of the open cluster. Once there is one, they name its release.
    pub settings: Signal<Settings>,
    pub clock: Signal<Clock>,
    /// Who kubectl acts as; `None` is the administrator.
    pub user: Signal<Option<String>>,
    pub notices: Signal<Vec<Notice>>,
    pub preferences: Signal<Preferences>,
    /// The tag of the language that the page speaks.
    pub language: Signal<String>,
    pub view: view::View,
    pub read_only: Signal<bool>,
    pub visit: Signal<Visit>,
    pub lesson: Signal<Option<Lesson>>,
    /// The lesson that is being written.
    pub draft: Signal<Option<draft::Draft>>,
    pub playback: playback::Playback,
    /// Files from outside that wait for the visitor's decision.
    pub incoming: Signal<Option<incoming::Incoming>>,
    pub fetches: fetch::Fetches,
    recording: RefCell<Recording>,
    /// Counts the changes of files and cluster, after each of which a query may have another answer.
    pub changes: Signal<u64>,
    /// `None` where nothing can be saved, and in an embed.
    saving: RefCell<Option<Rc<saved::Saving>>>,
    mirror: workspace::Mirror,
    history: history::History,
    /// Counts the changes of address.
    arrivals: Cell<u32>,
    early_files: RefCell<Vec<File>>,
    early_commands: RefCell<Vec<String>>,
    definition_advice: missing_definition::Advice,
}

impl Page {
    /// The page lives as long as its document, so callbacks can hold a plain reference.
    pub fn start() -> &'static Self {
        let page: &'static Self = Box::leak(Box::default());
        page.load_preferences();
        page.start_clock();
        page.save_when_leaving();
        spawn_local(async move { page.engine.serve(&|report| page.receive(report)).await });
        page
    }

    pub fn act_as(&'static self, user: Option<String>) {
        self.engine.send(Input::ActAs { user: user.clone() });
        self.user.set(user);
        self.changed();
        self.save_soon();
    }

    fn changed(&self) {
        self.changes.update(|count| *count += 1);
    }

    fn receive(&'static self, report: Report) {
        match report {
            Report::Updated { input, update } => self.take_answer(&input, update),
            Report::Crashed { culprit, failure } => {
                self.notify(crash_notice(&failure));
                let Message::Input(culprit) = culprit else { return };
                self.mirror.note_answered(&culprit);
                if let Some(terminal) = culprit.terminal() {
                    self.abandon_command(terminal);
                } else if matches!(culprit, Input::Advance { .. }) {
                    self.clock.set(Clock::Paused);
                }
            }
            Report::ClusterLost => {
                self.give_up_migrating();
                self.replace_workspace(Reason::ClusterLost, self.workspace_without_cluster());
                self.warn(phrase!("engine-cluster-lost"));
            }
            Report::Unavailable { failure } => self.offer_reload(start_notice(&failure)),
        }
    }

    fn take_answer(&'static self, input: &Input, mut update: Update) {
        let is_commanded = match input {
            Input::Start(_) | Input::Merge(_) | Input::Speak { .. } | Input::SupportSince { .. } => false,
            Input::Advance { .. } => !update.events.is_empty(),
            _ => true,
        };
        if self.mirror.is_starting() {
            // What an earlier visit's commands do to its files must not reach this one's.
            update.events.clear();
        } else if is_commanded {
            self.before_command_takes_effect(input, &update);
            if !update.objects.is_empty() {
                self.withdraw(&Subject::Applying);
            }
            if !update.objects.is_empty() || update.status.now_ms != self.mirror.now_ms() {
                self.cluster_changed();
            }
        }
        self.mirror.follow(input, &update);
        self.record(input, &update);
        self.follow_lesson(input, &update);
        self.look_for_newer_release(input, &update);
        self.advise_on_missing_definition(&update);
        if let Input::Run { terminal, .. } = input {
            self.command_started(*terminal);
        }
        if is_commanded && !update.events.is_empty() {
            self.save_soon();
        }
        if update.left_out > 0 {
            self.notify(phrase!("engine-objects-left-out", count = update.left_out));
        }
        self.take_update(update);
        self.save_changed_cluster();
    }

    fn take_update(&'static self, Update { events, traces, alerts, status, .. }: Update) {
        let revision = self.status.read().map(|status| status.revision);
        self.status.set(Some(status));
        if revision != Some(status.revision) {
            self.changed();
        }
        if !traces.is_empty() {
            self.requests.update(|requests| requests.extend(traces));
        }
        for alert in &alerts {
            self.notify(loop_notice(alert));
        }
        for Event { terminal, kind } in events {
            match kind {
                EventKind::Stdout(text) => self.print(terminal, EntryKind::Stdout, &text),
                EventKind::Stderr(text) => self.print(terminal, EntryKind::Stderr, &text),
                EventKind::Clear => self.clear_terminal(terminal),
                EventKind::Edit { text, .. } if self.play_edit(terminal, &text) => {}
                EventKind::Edit { name, text } => self.begin_edit(terminal, &name, &text),
                EventKind::Fetch { url } => self.fetch(terminal, url),
                EventKind::FileRead { .. } => {}
                EventKind::FileWritten { name, text } => self.file_written(&name, &text),
                EventKind::FileRemoved { name } => self.file_removed(&name),
                EventKind::Reset => self.changed(),
                EventKind::Exit { code, directory } => {
                    self.command_ended(terminal, code, directory);
                    // It may have changed the namespace of kubectl's context.
                    self.changed();
                }
            }
        }
    }
}

fn loop_notice(StoppedLoop { controller, resource, name, limit }: &StoppedLoop) -> Phrase {
    match limit {
        ReconcileLimit::OfOneObject(count) => {
            phrase!("engine-object-loops", controller, resource, name, count)
        }
        ReconcileLimit::OfAllControllers(count) => {
            phrase!("engine-controllers-loop", controller, resource, name, count)
        }
    }
}

fn crash_notice(failure: &Failure) -> Phrase {
    match failure {
        Failure::TimedOut { seconds } => {
            phrase!("engine-timed-out", seconds)
        }
        Failure::Error(message) => {
            phrase!("engine-crashed-with", message)
        }
        Failure::NoWorker | Failure::UnreadableAnswer => {
            phrase!("engine-crashed")
        }
    }
}

fn start_notice(failure: &Failure) -> Phrase {
    match failure {
        Failure::NoWorker => {
            phrase!("engine-no-worker")
        }
        Failure::Error(message) => phrase!("engine-cannot-start", message),
        Failure::TimedOut { .. } | Failure::UnreadableAnswer => {
            phrase!("engine-silent")
        }
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Also redraws the component when the language changes.
#[hook]
pub fn use_page() -> &'static Page {
    let page: &'static Page = use_context().expect("App provides the page");
    use_signal(&page.language);
    page
}

/// For a component that needs nothing of the page, but has words; and for effects that depend on the language.
#[hook]
pub fn use_language() -> String {
    let page = use_page();
    page.language.read().clone()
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
