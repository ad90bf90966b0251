//! What is open: the visitor's own work, a lesson, a link or a scenario file. Each is saved under its own address.

use std::rc::Rc;

use formats::scenario::{Scenario, Settings};
use gloo_events::EventListener;
use wasm_bindgen_futures::spawn_local;

use super::lesson::built_in_lesson;
use super::saved::{Saving, Unsaved};
use super::source::{Refusal, read_source};
use super::{Files, Page, Reason, Subject, Workspace, text_at};
use crate::address::{self, Destination};
use crate::share::link;
use crate::share::problems::{explain, read_scenario};
use crate::words::{phrase, say};
use crate::{browser, examples};

#[derive(Clone, Default, PartialEq)]
pub enum Visit {
    #[default]
    Loading,
    Own,
    Lesson(String),
    /// A link or a scenario file, under this name.
    Shared(String),
    /// A lesson that the visitor writes.
    Draft,
    /// Never saved.
    Embed,
}

impl Page {
    /// Opens what the address names, now and whenever it changes.
    pub fn follow_address(&'static self) {
        spawn_local(self.arrive());
        EventListener::new(&gloo_utils::window(), "hashchange", move |_| spawn_local(self.arrive())).forget();
    }

    pub fn go(&'static self, destination: &Destination) {
        address::push(destination);
        spawn_local(self.arrive());
    }

    /// As [`Page::go`]. What is not yet saved there opens on the present release.
    pub fn go_on_present_release(&'static self, destination: &Destination) {
        address::push_on_release(destination, self.settings.read().kubernetes.unwrap_or_default());
        spawn_local(self.arrive());
    }

    /// Returns when the visitor's own work is open.
    pub async fn go_home(&'static self) {
        address::push(&Destination::Own);
        self.arrive().await;
    }

    /// Opens a scenario file beside the visitor's work, under an address of its own.
    pub async fn import_scenario(&'static self, name: String, scenario: Scenario) {
        let destination = Destination::Imported { id: address::new_id(), name: name.clone() };
        if let Some(saving) = self.arrive_anew(&destination).await {
            let text = scenario.to_string();
            self.enter(Visit::Shared(name.clone()), &name, saving, scenario);
            self.save_scenario(&text);
        }
    }

    /// Goes to an address under which nothing is saved yet. `None` if the visitor has gone elsewhere meanwhile.
    pub(super) async fn arrive_anew(
        &'static self,
        destination: &Destination,
    ) -> Option<Result<Saving, Unsaved>> {
        address::push(destination);
        let arrival = self.begin_arrival();
        let saving = self.read_saved_for(destination).await;
        (self.arrivals.get() == arrival).then_some(saving)
    }

    /// The scenario of a link or a URL. Only a URL within `trusted` is fetched without asking.
    pub async fn scenario_at(&self, destination: &Destination, trusted: &str) -> Result<Scenario, String> {
        let text = match destination {
            Destination::Link(packed) => link::unpack(packed).await.map_err(|error| explain(&error))?,
            Destination::Source(url) => {
                let url = address::absolute(url).ok_or_else(|| say!("visit-not-http", url))?;
                if !url.starts_with(trusted) && !self.may_fetch(&url, None).await {
                    return Err(say!("visit-not-fetched", url));
                }
                let text = text_at(&url).await?;
                return match self.read_tutorial(&url, &text).await? {
                    Some(lesson) => Ok(lesson),
                    None => read_source(url, text).map_err(Refusal::explain),
                };
            }
            Destination::Example(name) => return examples::fetch(self, name).await,
            Destination::Lesson { name, .. } => return built_in_lesson(name).await,
            Destination::Own | Destination::Imported { .. } | Destination::Draft { .. } => String::new(),
        };
        read_scenario(&text)
    }

    /// Starts again with these files and an empty cluster, for a scenario to be played. What the user had goes into
    /// the history.
    pub(super) fn open_afresh(&'static self, settings: &Settings, files: Files) {
        self.replace_workspace(
            Reason::Restarted,
            Workspace { files, settings: settings.clone(), ..Workspace::default() },
        );
        self.playback.begin_replay_after_keeping();
    }

    async fn arrive(&'static self) {
        let arrival = self.begin_arrival();
        let destination = address::destination();
        if destination == Destination::Own {
            self.arrive_home(arrival).await;
        } else if let Err(problem) = self.arrive_at(&destination, arrival).await {
            self.arrive_home(arrival).await;
            self.notify(problem);
        }
        self.receive_early_files();
        self.run_early_commands();
    }

    async fn arrive_home(&'static self, arrival: u32) {
        if *self.visit.read() == Visit::Own {
            return;
        }
        let saving = self.read_saved_for(&Destination::Own).await;
        if self.arrivals.get() == arrival {
            let saved = self.leave_for(Visit::Own, saving, &say!("visit-own-work"));
            self.open_own_work(saved);
        }
    }

    async fn arrive_at(&'static self, destination: &Destination, arrival: u32) -> Result<(), String> {
        let scenario = self.scenario_at(destination, &browser::site()).await;
        let saving = self.read_saved_for(destination).await;
        if self.arrivals.get() != arrival {
            return Ok(());
        }
        if let Destination::Draft { id, is_tried } = destination {
            return self.return_to_draft(id, *is_tried, saving);
        }
        let saved = saving.as_ref().ok();
        let is_new = !saved.is_some_and(Saving::has_workspace);
        let scenario = match (destination, scenario) {
            (Destination::Imported { name, .. }, _) => match saved.and_then(Saving::scenario) {
                Some(text) => read_scenario(&text)?,
                None => return Err(say!("visit-not-saved", name)),
            },
            // The work in a scenario outlives the scenario's address.
            (_, Err(_)) if !is_new => Scenario::default(),
            (_, scenario) => address::on_named_release(scenario?)?,
        };
        let title = match destination {
            Destination::Lesson { name, .. } => browser::lesson_title(name),
            Destination::Imported { name, .. } => name.clone(),
            Destination::Example(name) => examples::title(name),
            _ => say!("visit-shared-link"),
        };
        let visit = match destination {
            Destination::Lesson { name, .. } => Visit::Lesson(name.clone()),
            _ => Visit::Shared(title.clone()),
        };
        self.enter(visit, &title, saving, scenario);
        if is_new && matches!(destination, Destination::Source(_) | Destination::Example(_)) {
            self.add_first_object();
        }
        if let Some(field) = address::parameter("field") {
            self.reveal_field(field);
        } else if let Destination::Example(name) = destination
            && let Some(field) = examples::subject_of(name)
        {
            self.scroll_to_field(field.into());
        }
        Ok(())
    }

    /// Of several arrivals that are under way, only the last takes place.
    fn begin_arrival(&self) -> u32 {
        self.arrivals.update(|count| count + 1);
        self.arrivals.get()
    }

    /// Waits for the commands of the present visit, so that what they do is saved with it.
    async fn read_saved_for(&'static self, destination: &Destination) -> Result<Saving, Unsaved> {
        if self.saving_if_touched().is_some() {
            self.engine.caught_up().await;
            self.save_now();
        }
        let address = match destination {
            Destination::Lesson { name, .. } => {
                Destination::Lesson { name: name.clone(), step: None }.to_string()
            }
            Destination::Draft { id, .. } => {
                Destination::Draft { id: id.clone(), is_tried: false }.to_string()
            }
            _ => destination.to_string(),
        };
        self.read_saved(&address).await
    }

    /// Opens a scenario as the visitor left it, or else plays it.
    pub(super) fn enter(
        &'static self,
        visit: Visit,
        title: &str,
        saving: Result<Saving, Unsaved>,
        scenario: Scenario,
    ) {
        let scenario = Rc::new(scenario);
        let step = address::step();
        let resumed_step = match &visit {
            Visit::Lesson(name) if !browser::is_finished(name) => browser::step_reached(name),
            _ => 0,
        };
        let Some(saved) = self.leave_for(visit, saving, title) else {
            return self.play_from_start(scenario, step.unwrap_or(resumed_step));
        };

        let progress = saved.lesson.clone();
        self.open(saved);
        self.mention_kept_edit();
        if let Some(progress) = progress.filter(|_| self.is_lesson(&scenario)) {
            self.resume_lesson(scenario.clone(), &progress);
            if let Some(step) = step {
                self.show_step(step);
            }
        }
        if !scenario.items.is_empty() {
            self.offer_about(
                Subject::Workspace,
                phrase!("visit-as-left"),
                phrase!("visit-start-again"),
                move || {
                    self.play_from_start(scenario.clone(), 0);
                },
            );
        }
    }

    /// A scenario is played at once, unless it is written as a lesson.
    fn play_from_start(&'static self, scenario: Rc<Scenario>, step: usize) {
        if self.is_lesson(&scenario) {
            self.begin_lesson(scenario, step);
        } else {
            self.open_afresh(&scenario.settings, Files::default());
            self.view.inspector_tab.set(None);
            self.play(scenario.items.iter().cloned());
        }
    }

    fn is_lesson(&self, scenario: &Scenario) -> bool {
        *self.visit.read() == Visit::Draft || scenario.is_lesson()
    }

    /// Ends the present visit, and gives the workspace that the next one has saved.
    pub(super) fn leave_for(
        &'static self,
        visit: Visit,
        saving: Result<Saving, Unsaved>,
        title: &str,
    ) -> Option<Workspace> {
        self.stop_saving();
        // An offer to bring something back would bring it into the wrong place. While the page loads there is
        // none, and a notice may say that the engine cannot start.
        if *self.visit.read() != Visit::Loading {
            self.notices.update(Vec::clear);
        }
        self.incoming.update(|incoming| *incoming = None);
        self.lesson.update(|lesson| *lesson = None);
        self.draft.set(None);
        self.visit.set(visit);
        let saved = saving.as_ref().ok().and_then(Saving::workspace);
        self.start_saving(saving, title);
        saved
    }
}
