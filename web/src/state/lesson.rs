//! Plays what the open lesson hands out, and asks the engine what the reader has done of it.

use std::rc::Rc;

use formats::scenario::{Item, Scenario};
use messages::protocol::{Input, Update};
use messages::terminal::EventKind;
use replay::lesson::{Fate, Lesson, Mark};
use replay::translation::translate;

use super::{File, Files, Page, Visit};
use crate::address::{self, Destination};
use crate::browser;
use crate::share::problems::read_scenario;
use crate::words::{self, phrase, say};

/// How often, on the cluster's clock, a step that waits for time is looked at.
const ASSESSMENT_INTERVAL_MS: i64 = 2000;

impl Page {
    pub fn begin_lesson(&'static self, scenario: Rc<Scenario>, step: usize) {
        self.begin_lesson_with(Files::default(), scenario, step);
    }

    fn begin_lesson_with(&'static self, files: Files, scenario: Rc<Scenario>, step: usize) {
        self.open_afresh(&scenario.settings, files);
        self.lesson.update(|lesson| *lesson = Some(Lesson::new(scenario)));
        self.show_step(step);
    }

    /// Rebuilds the cluster and the lesson's files as they are when the step begins. The reader's own files stay.
    pub fn restart_step(&'static self) {
        let Some(lesson) = self.lesson.read().clone() else { return };
        let mut kept = Files::default();
        let mut replaced: Vec<File> = Vec::new();
        for file in self.files.read().without_edits().iter() {
            match lesson.fate_on_restart(&file.name, &file.text, file.text != file.opened) {
                Fate::Dropped => {}
                Fate::Kept => kept.put(file.clone()),
                Fate::Replaced => replaced.push(file.clone()),
            }
        }
        self.begin_lesson_with(kept, lesson.scenario, lesson.step);
        if let Some(name) = replaced.first().map(|file| file.name.clone()) {
            let notice = phrase!("lesson-restart-replaced", name, others = replaced.len() - 1);
            self.offer(notice, phrase!("file-keep-mine"), move || {
                // Until the lesson has written its own, the names are free.
                let replaced = replaced.clone();
                self.after_playing(move || self.bring_back(&replaced));
            });
        }
    }

    /// Waits for the verdict on what the reader has just done, so that it is not played again.
    pub fn go_to_step(&'static self, step: usize) {
        self.assess_after_playing();
        self.after_playing(move || self.show_step(step));
    }

    pub(super) fn show_step(&'static self, step: usize) {
        // They would look at the new step before its set-up has been played.
        self.playback.drop_assessments();
        // A step speaks of its own requests, whichever tab an earlier one sent the reader to.
        self.view.inspector_tab.set(None);
        self.playback.begin_replay();
        self.change_lesson(|lesson| lesson.show_step(step));
        self.assess_after_playing();
        self.keep_progress();
    }

    /// Plays a command, a file, or a task's solution. It is the result that then gets the tick.
    pub fn take_action(&'static self, index: usize) {
        let was_tried = self.lesson.read().as_ref().is_some_and(|lesson| lesson.mark(index) == Mark::Tried);
        if !(was_tried && self.playback.has_items()) {
            self.change_lesson(|lesson| lesson.take_action(index));
        }
    }

    pub fn take_all_actions(&'static self) {
        self.change_lesson(Lesson::take_all);
    }

    pub(super) fn lesson_to_save(&self) -> Option<String> {
        self.lesson.read().as_ref().map(Lesson::to_saved)
    }

    /// Shows the lesson as far as it had come.
    pub(super) fn resume_lesson(&'static self, scenario: Rc<Scenario>, saved: &str) {
        let lesson = Lesson::resume(scenario, saved);
        let step = lesson.step;
        self.lesson.update(|shown| *shown = Some(lesson));
        self.show_step(step);
    }

    /// Puts an open built-in lesson into the page's present language. Its ticks and its cluster stay.
    pub(super) async fn translate_lesson(&'static self) {
        let visit = self.visit.read().clone();
        let Visit::Lesson(name) = &visit else { return };
        match built_in_lesson(name).await {
            Ok(scenario) if *self.visit.read() == visit => {
                self.lesson.update(|lesson| lesson.as_mut().map(|lesson| lesson.reword(scenario.into())));
            }
            Ok(_) => {}
            Err(problem) => self.notify(problem),
        }
    }

    pub(super) fn follow_lesson(&'static self, input: &Input, update: &Update) {
        let waits_for_time = match &*self.lesson.read() {
            Some(lesson) if lesson.next_action().is_some() && !self.mirror.is_starting() => {
                lesson.waits_for_time()
            }
            _ => return,
        };
        if matches!(input, Input::WriteFile { .. } | Input::ActAs { .. } | Input::Undo) {
            self.change_lesson(|lesson| lesson.observe(input));
        }
        let before = self.status.read().unwrap_or_default();
        let is_time = before.now_ms / ASSESSMENT_INTERVAL_MS != update.status.now_ms / ASSESSMENT_INTERVAL_MS;
        if matches!(input, Input::Run { .. } | Input::CloseTerminal { .. })
            || update.events.iter().any(|event| matches!(event.kind, EventKind::Exit { .. }))
            || update.status.revision != before.revision
            || (waits_for_time && is_time)
        {
            self.assess_after_playing();
        }
    }

    pub(super) async fn assess_lesson(&'static self, is_current: &dyn Fn() -> bool) {
        let question = || self.lesson.read().as_ref().map(|lesson| (lesson.step, lesson.question()));
        let Some((step, asked)) = question() else { return };
        let verdict = self.engine.ask(asked).await;
        if let Some(verdict) =
            verdict.filter(|_| is_current() && question().is_some_and(|(now, _)| now == step))
        {
            self.change_lesson(|lesson| lesson.accept(verdict));
        }
    }

    fn change_lesson(&'static self, change: impl FnOnce(&mut Lesson) -> Vec<Item>) {
        let before = self.lesson_to_save();
        let items = self.lesson.update(|lesson| lesson.as_mut().map(change)).unwrap_or_default();
        if !items.is_empty() {
            self.play(items);
            self.assess_after_playing();
        }
        if self.lesson_to_save() != before {
            self.keep_progress();
            self.save_soon();
        }
    }

    fn keep_progress(&self) {
        let Some(lesson) = &*self.lesson.read() else { return };
        match &*self.visit.read() {
            Visit::Lesson(name) => {
                address::replace(&Destination::Lesson { name: name.clone(), step: Some(lesson.step) });
                browser::keep_progress(name, lesson.step, lesson.is_finished());
            }
            Visit::Shared(_) | Visit::Draft => address::show_step(lesson.step),
            Visit::Loading | Visit::Own | Visit::Embed => {}
        }
    }
}

/// With its prose in the reader's language.
pub(super) async fn built_in_lesson(name: &str) -> Result<Scenario, String> {
    let text = browser::lesson_text(name).await.map_err(|_| say!("lesson-not-fetched"))?;
    let mut lesson = read_scenario(&text.as_string().ok_or_else(|| say!("lesson-unknown", name))?)?;
    translate(&mut lesson, &words::lesson_translation(name).unwrap_or_default());
    Ok(lesson)
}
