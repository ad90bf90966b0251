//! What is open: the visitor's own work, which is saved, or something else, which never is.

use std::rc::Rc;

use formats::link::read_scenario;
use formats::scenario::{Item, Scenario, Settings};
use gloo_events::EventListener;
use wasm_bindgen_futures::spawn_local;

use super::{Page, Workspace, text_at};
use crate::address::{self, Destination};
use crate::browser;
use crate::share::link;

#[derive(Clone, Default, PartialEq)]
pub enum Visit {
    #[default]
    Loading,
    Own,
    Lesson(String),
    /// A link or a scenario file, under this name.
    Shared(String),
    Embed,
}

impl Page {
    /// Opens what the address names, now and whenever it changes.
    pub fn follow_address(&'static self) {
        self.arrive();
        EventListener::new(&gloo_utils::window(), "hashchange", move |_| self.arrive()).forget();
    }

    pub fn go(&'static self, destination: &Destination) {
        address::push(destination);
        self.arrive();
    }

    /// Opens a scenario beside the visitor's work. It is played at once, unless it is written as a lesson.
    pub fn open_scenario(&'static self, visit: Visit, scenario: Scenario) {
        self.leave_for(visit);
        let has_task = scenario.items.iter().any(|item| matches!(item, Item::Task(_)));
        if has_task || scenario.steps().any(|step| !step.title.is_empty()) {
            self.begin_lesson(scenario.into(), 0);
        } else {
            self.open_empty(&scenario.settings);
            self.play(scenario.items);
        }
    }

    /// The scenario of a link or a URL. Only a URL within `trusted` is fetched without asking.
    pub async fn scenario_at(&self, destination: &Destination, trusted: &str) -> Result<Scenario, String> {
        let text = match destination {
            Destination::Link(packed) => link::unpack(packed).await.map_err(|error| error.to_string())?,
            Destination::Source(url) => {
                let url =
                    address::absolute(url).ok_or_else(|| format!("{url} is not an http or https URL."))?;
                if !url.starts_with(trusted) && !self.may_fetch(&url, None).await {
                    return Err(format!("{url} was not fetched."));
                }
                text_at(&url).await?
            }
            Destination::Lesson { name, .. } => {
                browser::lesson_text(name).ok_or_else(|| format!("There is no lesson named “{name}”."))?
            }
            Destination::Own | Destination::Imported => String::new(),
        };
        read_scenario(&text)
    }

    pub(super) fn open_empty(&'static self, settings: &Settings) {
        let recorded = Some(Scenario { settings: settings.clone(), items: Vec::new() });
        self.open(Workspace { recorded, ..Workspace::default() });
    }

    fn arrive(&'static self) {
        let destination = address::destination();
        if matches!(destination, Destination::Own | Destination::Imported) {
            return self.go_home();
        }
        spawn_local(async move {
            let scenario = self.scenario_at(&destination, &browser::site()).await;
            if address::destination() != destination {
                return;
            }
            match (scenario, destination) {
                (Ok(scenario), Destination::Lesson { name, step }) => {
                    let resumed = if browser::is_finished(&name) { 0 } else { browser::step_reached(&name) };
                    self.leave_for(Visit::Lesson(name));
                    self.begin_lesson(Rc::new(scenario), step.unwrap_or(resumed));
                }
                (Ok(scenario), _) => self.open_scenario(Visit::Shared("Shared link".into()), scenario),
                (Err(problem), _) => {
                    self.go_home();
                    self.notify(problem);
                }
            }
        });
    }

    fn go_home(&'static self) {
        if *self.visit.read() != Visit::Own {
            self.leave_for(Visit::Own);
            self.open_saved_work();
        }
    }

    fn leave_for(&self, visit: Visit) {
        self.stop_saving();
        // An offer to bring something back would bring it into the wrong place.
        self.notices.update(Vec::clear);
        self.lesson.update(|lesson| *lesson = None);
        self.visit.set(visit);
    }
}
