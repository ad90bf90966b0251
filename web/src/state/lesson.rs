//! A scenario that is played at the reader's pace: a lesson, or the steps of an embedded example.

use std::ops::Range;
use std::rc::Rc;

use formats::scenario::{Item, Scenario, Task, is_url};

use super::{Page, Visit};
use crate::address::{self, Destination};
use crate::browser;

#[derive(Clone)]
pub struct Lesson {
    pub scenario: Rc<Scenario>,
    /// What comes before the first is set-up.
    steps: Vec<Range<usize>>,
    /// The step in view.
    pub step: usize,
    /// How many items have been played.
    pub played: usize,
}

impl Lesson {
    /// Without headings, all is one step.
    pub fn new(scenario: Rc<Scenario>) -> Self {
        let mut steps = Vec::new();
        let mut end = 0;
        for step in scenario.steps() {
            end += step.items.len();
            steps.extend((!step.title.is_empty()).then(|| end - step.items.len()..end));
        }
        if steps.is_empty() {
            steps.push(0..end);
        }
        Self { scenario, steps, step: 0, played: 0 }
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// The indices of the items of the step in view.
    pub fn in_view(&self) -> Range<usize> {
        self.steps[self.step].clone()
    }

    /// Empty if there are no headings.
    pub fn title(&self, step: usize) -> &str {
        self.scenario
            .steps()
            .map(|step| step.title)
            .filter(|title| !title.is_empty())
            .nth(step)
            .unwrap_or_default()
    }

    /// Whether the item waits for the reader. The files with which a step opens don't.
    pub fn is_action(&self, index: usize) -> bool {
        let waits = |item: &Item| match item {
            Item::Command(command) => !command.hidden,
            Item::Task(_) | Item::ActAs(_) | Item::Undo => true,
            Item::File(_) | Item::Prose(_) | Item::PlaygroundOnly => false,
        };
        let items = &self.scenario.items;
        match (&items[index], self.steps.iter().find(|step| step.contains(&index))) {
            (_, None) => false,
            (Item::File(file), Some(step)) => {
                !file.hidden && !is_url(&file.name) && items[step.start..index].iter().any(waits)
            }
            (item, _) => waits(item),
        }
    }

    pub fn open_task(&self) -> Option<&Task> {
        match self.scenario.items.get(self.played) {
            Some(Item::Task(task)) => Some(task),
            _ => None,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.step + 1 == self.steps.len() && self.played == self.scenario.items.len()
    }

    /// Takes the items before `end`, and those after it that need no click.
    fn advance(&mut self, end: usize) -> Vec<Item> {
        let last = self.in_view().end;
        let end = end.max(self.played);
        let end = (end..last).find(|&index| self.is_action(index)).unwrap_or(last.max(end));
        self.scenario.items[std::mem::replace(&mut self.played, end)..end].to_vec()
    }
}

impl Page {
    /// Shows a step. What was skipped on the way there is played, because later steps build on it.
    pub fn show_step(&'static self, step: usize) {
        self.change_lesson(|lesson| {
            lesson.step = step.min(lesson.steps.len() - 1);
            lesson.advance(lesson.in_view().start)
        });
    }

    /// Plays an item, after those that were skipped before it.
    pub fn take_action(&'static self, index: usize) {
        self.change_lesson(|lesson| match index < lesson.played {
            true => vec![lesson.scenario.items[index].clone()],
            false => lesson.advance(index + 1),
        });
    }

    /// Plays a task's solution. It is the check that then ticks the task off.
    pub fn show_solution(&'static self, index: usize) {
        self.change_lesson(|lesson| {
            let mut items = if index < lesson.played { Vec::new() } else { lesson.advance(index) };
            if let Item::Task(task) = &lesson.scenario.items[index] {
                items.extend_from_slice(&task.solution);
            }
            items
        });
    }

    /// The reader did by other means what the item at `index` asks for.
    pub fn tick_off(&'static self, index: usize) {
        self.change_lesson(|lesson| {
            if lesson.played != index {
                return Vec::new();
            }
            lesson.played += 1;
            lesson.advance(0)
        });
    }

    /// Rebuilds the cluster and the files as they were when the step began.
    pub fn restart_step(&'static self) {
        let lesson = self.lesson.read().clone();
        if let Some(lesson) = lesson {
            self.begin_lesson(lesson.scenario, lesson.step);
        }
    }

    pub fn begin_lesson(&'static self, scenario: Rc<Scenario>, step: usize) {
        self.open_empty(&scenario.settings);
        self.lesson.update(|lesson| *lesson = Some(Lesson::new(scenario)));
        self.show_step(step);
    }

    /// Typing the next command is as good as clicking it.
    pub(super) fn typed(&'static self, line: &str) {
        let next = self.lesson.read().as_ref().and_then(|lesson| {
            match lesson.scenario.items.get(lesson.played)? {
                Item::Command(command) if command.input.as_deref() == Some(line.trim()) => {
                    Some(lesson.played)
                }
                _ => None,
            }
        });
        if let Some(index) = next {
            self.tick_off(index);
        }
    }

    fn change_lesson(&'static self, change: impl FnOnce(&mut Lesson) -> Vec<Item>) {
        let items = self.lesson.update(|lesson| lesson.as_mut().map(change));
        self.play(items.unwrap_or_default());
        if let (Visit::Lesson(name), Some(lesson)) = (&*self.visit.read(), &*self.lesson.read()) {
            address::replace(&Destination::Lesson { name: name.clone(), step: Some(lesson.step) });
            browser::keep_progress(name, lesson.step, lesson.is_finished());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LESSON: &str = "$ set-up\n# # One\n-- a --\n-- terminal --\n$ first\n-- terminal hidden --\n$ chore\n\
                          -- a --\n-- terminal --\n$ second\n# ## Two\n-- b --\n-- terminal --\n$ third\n";

    #[test]
    fn playing_stops_before_each_action_and_at_the_end_of_the_step() {
        let mut lesson = Lesson::new(Scenario::parse(LESSON).unwrap().into());
        assert_eq!((lesson.title(0), lesson.title(1), lesson.step_count()), ("One", "Two", 2));
        assert_eq!([1, 4, 7, 0].map(|end| lesson.advance(end).len()), [3, 2, 2, 0]);
        lesson.step = 1;
        assert_eq!(lesson.advance(7).len(), 2);
        assert!(!lesson.is_finished());
        lesson.advance(10);
        assert!(lesson.is_finished());
    }
}
