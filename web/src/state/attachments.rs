//! The texts that the recording and the lesson have saved with a workspace.

use std::rc::Rc;

use formats::scenario::Scenario;
use messages::protocol::Start;

use super::recording::Recording;
use super::{Files, Lesson, Page};
use crate::js;

impl Page {
    pub(super) fn recording_to_save(&self) -> Option<String> {
        self.recorded_to_keep().map(|scenario| scenario.to_string())
    }

    pub(super) fn begin_recording(&self, start: &Start, saved: Option<&str>, files: &Files) {
        let earlier = saved.and_then(|text| Scenario::parse(text).ok());
        self.recording.replace(Recording::new(start, earlier, files));
    }

    pub(super) fn lesson_to_save(&self) -> Option<String> {
        self.lesson.read().as_ref().map(|lesson| js::to_json(&(lesson.step, lesson.played)))
    }

    /// Shows the lesson as far as it had come, and plays nothing.
    pub(super) fn resume_lesson(&'static self, scenario: Rc<Scenario>, saved: &str) {
        let (step, played): (usize, usize) = js::from_json(saved).unwrap_or_default();
        let mut lesson = Lesson::new(scenario);
        lesson.step = step.min(lesson.step_count() - 1);
        lesson.played = played.min(lesson.scenario.items.len());
        let step = lesson.step;
        self.lesson.update(|shown| *shown = Some(lesson));
        self.show_step(step);
    }
}
