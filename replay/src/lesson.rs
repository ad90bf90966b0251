//! A scenario that is played at the reader's pace: a lesson, or the steps of an embedded example.
//!
//! The methods that change it give the items that the page must then play. Whether a command or a task is done is for
//! the engine to say, which is asked with [`Lesson::question`].

use std::ops::Range;
use std::rc::Rc;

use formats::command_line;
use formats::scenario::{Command, Item, Scenario, is_url, latest_files, with_solutions};
use messages::lesson::{Assess, Hint, Progress, Verdict};
use messages::protocol::Input;

const SAVED_VERSION: &str = "1";

#[derive(Clone)]
pub struct Lesson {
    pub scenario: Rc<Scenario>,
    /// The scenario, for the engine.
    text: Rc<str>,
    /// What comes before the first is set-up.
    steps: Vec<Range<usize>>,
    /// The step in view.
    pub step: usize,
    marks: Vec<Mark>,
    /// The items that opening the step has handed out, until a verdict shows that they have been played.
    under_way: Vec<usize>,
    /// What the last wrong attempt left missing.
    hint: Option<Hint>,
    progress: Option<Progress>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Open,
    /// A click played it, and its effect has not been seen.
    Tried,
    /// It was played on the way to a later step.
    Skipped,
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It holds nothing of the reader's, and the lesson writes it again when it is due.
    Dropped,
    Kept,
    /// The reader's text makes way for the lesson's.
    Replaced,
}

impl Lesson {
    /// Without headings, all is one step. Nothing is played before [`Self::show_step`].
    pub fn new(scenario: Rc<Scenario>) -> Self {
        let mut steps = Vec::new();
        let mut start = 0;
        for step in scenario.steps() {
            let end = start + step.items.len();
            if !step.title.is_empty() {
                steps.push(start..end);
            }
            start = end;
        }
        if steps.is_empty() {
            steps.push(0..start);
        }
        let text = scenario.to_string().into();
        let marks = vec![Mark::Open; scenario.items.len()];
        Self { scenario, text, steps, step: 0, marks, under_way: Vec::new(), hint: None, progress: None }
    }

    /// A step as it looks when it opens. Nothing is played.
    pub fn preview(scenario: Rc<Scenario>, step: usize) -> Self {
        let lesson = Self::new(scenario);
        Self { step: step.min(lesson.steps.len() - 1), ..lesson }
    }

    /// The step and a letter for each item.
    pub fn to_saved(&self) -> String {
        let mut marks = self.marks.clone();
        for index in &self.under_way {
            marks[*index] = Mark::Open;
        }
        let letters: String = marks.into_iter().map(Mark::letter).collect();
        format!("{SAVED_VERSION} {} {letters}", self.step)
    }

    /// Takes up what [`Self::to_saved`] wrote, on the cluster and the files of that time. If the lesson has been
    /// rewritten since, only the step is kept, and it begins again.
    pub fn resume(scenario: Rc<Scenario>, saved: &str) -> Self {
        let mut lesson = Self::new(scenario);
        let [SAVED_VERSION, step, letters] = saved.split(' ').collect::<Vec<_>>()[..] else { return lesson };
        lesson.step = step.parse().unwrap_or(0).min(lesson.steps.len() - 1);
        if letters.len() == lesson.marks.len() {
            lesson.marks = letters.chars().map(Mark::of_letter).collect();
        } else {
            let start = lesson.in_view().start;
            lesson.marks[..start].fill(Mark::Skipped);
        }
        lesson
    }

    /// Goes on with a translation of the same lesson. A scenario with other items is ignored.
    pub fn reword(&mut self, scenario: Rc<Scenario>) {
        let reworded = Self::new(scenario);
        if reworded.steps == self.steps {
            self.scenario = reworded.scenario;
            self.text = reworded.text;
            // It may quote the task's hint.
            self.hint = None;
        }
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
        let mut titles = self.scenario.steps().map(|step| step.title).filter(|title| !title.is_empty());
        titles.nth(step).unwrap_or_default()
    }

    /// Whether the item waits for the reader. The files with which a step opens don't, nor does an example's set-up.
    pub fn is_action(&self, index: usize) -> bool {
        let Some(step) = self.steps.iter().find(|step| step.contains(&index)) else { return false };
        let items = &self.scenario.items;
        let has_heading = items[step.start].heading().is_some();
        let waits = |item: &Item| match item {
            Item::Command(command) => !command.hidden,
            Item::Task(_) => true,
            Item::ActAs(_) | Item::Undo => has_heading,
            _ => false,
        };
        let has_begun = || items[step.start..index].iter().any(waits);
        match &items[index] {
            Item::File(file) => !file.hidden && !is_url(&file.name) && has_begun(),
            Item::ActAs(_) | Item::Undo => has_heading || has_begun(),
            item => waits(item),
        }
    }

    pub fn mark(&self, index: usize) -> Mark {
        self.marks[index]
    }

    fn is_done(&self, index: usize) -> bool {
        self.marks[index] == Mark::Done
    }

    /// The first action in view that is not done.
    pub fn next_action(&self) -> Option<usize> {
        self.in_view().find(|&index| !self.is_done(index) && self.is_action(index))
    }

    /// Whether the passing of time alone could get an action done.
    pub fn waits_for_time(&self) -> bool {
        self.in_view().filter(|&index| !self.is_done(index)).any(|index| {
            let item = &self.scenario.items[index];
            matches!(item, Item::Task(_)) || item.typed().and_then(command_line::sleep_ms).is_some()
        })
    }

    pub fn is_finished(&self) -> bool {
        self.step + 1 == self.steps.len() && self.next_action().is_none()
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref().filter(|hint| !self.is_done(hint.item))
    }

    /// The items that nobody has played, and the prose of the step in view if that has a heading.
    pub fn rest(&self) -> Vec<Item> {
        let has_headings = !self.title(0).is_empty();
        let mut rest = Vec::new();
        for (index, item) in self.scenario.items.iter().enumerate() {
            let is_instruction =
                has_headings && matches!(item, Item::Prose(_)) && self.in_view().contains(&index);
            if self.marks[index] == Mark::Open || is_instruction {
                rest.push(item.clone());
            }
        }
        rest
    }

    /// Shows a step. What is not done on the way there is played, with the lesson's own files, because later steps
    /// build on it.
    pub fn show_step(&mut self, step: usize) -> Vec<Item> {
        self.step = step.min(self.steps.len() - 1);
        self.hint = None;
        self.progress = None;
        let before = self.marks.clone();
        let mut items = Vec::new();
        for index in 0..self.in_view().start {
            if matches!(self.marks[index], Mark::Open | Mark::Tried) {
                for file in self.files_for(index) {
                    if !items.contains(&file) {
                        items.push(file);
                    }
                }
                items.push(self.take(index, Mark::Skipped));
            }
        }
        if self.marks.get(self.in_view().start) == Some(&Mark::Open) {
            items.extend(self.files_from_before_a_task());
        }
        items.extend(self.take_silent(self.in_view().start));
        self.under_way.extend((0..before.len()).filter(|&index| before[index] != self.marks[index]));
        items
    }

    /// What becomes of a file when the step in view begins again. `is_edited` says that it was changed since it was
    /// made.
    pub fn fate_on_restart(&self, name: &str, text: &str, is_edited: bool) -> Fate {
        let is_written = |item: &Item| {
            item.typed().is_some_and(|line| command_line::files_written(line).iter().any(|file| file == name))
        };
        let is_lessons = with_solutions(&self.scenario.items).iter().any(|item| match item {
            Item::File(file) => file.name == name && file.text == text,
            item => !is_edited && is_written(item),
        });
        if is_lessons {
            return Fate::Dropped;
        }
        let replayed = with_solutions(&Self::new(self.scenario.clone()).show_step(self.step));
        let replaces =
            |item: &Item| matches!(item, Item::File(file) if file.name == name) || is_written(item);
        if replayed.iter().any(replaces) { Fate::Replaced } else { Fate::Kept }
    }

    /// Plays an action, after those of its step that nobody has tried. Of a task it plays the solution.
    pub fn take_action(&mut self, index: usize) -> Vec<Item> {
        let mut items = self.take_up_to(index);
        match self.take(index, Mark::Tried) {
            Item::Task(task) => items.extend(task.solution),
            item => items.push(item),
        }
        items.extend(self.take_silent(index + 1));
        items
    }

    /// Plays all of the step in view.
    pub fn take_all(&mut self) -> Vec<Item> {
        self.take_up_to(self.in_view().end)
    }

    /// Ticks off what the page itself can see done: a file's text, a change of user, Undo.
    pub fn observe(&mut self, input: &Input) -> Vec<Item> {
        let is_it = |item: &Item| match (item, input) {
            (Item::File(file), Input::WriteFile { name, text }) => file.name == *name && file.text == *text,
            (Item::ActAs(wanted), Input::ActAs { user }) => wanted == user,
            (Item::Undo, Input::Undo) => true,
            _ => false,
        };
        match self.next_action().filter(|&index| is_it(&self.scenario.items[index])) {
            Some(index) => self.tick(index),
            None => Vec::new(),
        }
    }

    /// What to ask the engine after each command and each change of the cluster.
    pub fn question(&self) -> Assess {
        let pending = self.in_view().filter(|&index| !self.is_done(index) && self.is_action(index));
        let (skipped, open) = pending.partition(|&index| self.marks[index] == Mark::Skipped);
        Assess {
            scenario: self.text.clone(),
            open,
            skipped,
            progress: self.progress,
            hint: self.hint().cloned().map(Box::new),
        }
    }

    pub fn accept(&mut self, verdict: Verdict) -> Vec<Item> {
        self.progress = Some(verdict.progress);
        self.under_way.clear();
        self.hint = verdict.hint;
        let mut items = Vec::new();
        for index in verdict.done {
            if self.in_view().contains(&index) && !self.is_done(index) {
                items.extend(self.tick(index));
            }
        }
        items
    }

    fn tick(&mut self, index: usize) -> Vec<Item> {
        self.marks[index] = Mark::Done;
        // A command that is done had no need of the file that the step offers for it.
        let mut items = Vec::new();
        let scenario = self.scenario.clone();
        if let Some(line) = scenario.items[index].typed() {
            for earlier in self.in_view().start..index {
                let Item::File(file) = &scenario.items[earlier] else { continue };
                if !self.is_done(earlier) && command_line::names_file(line, &file.name) {
                    self.marks[earlier] = Mark::Done;
                    items.extend(self.take_silent(earlier + 1));
                }
            }
        }
        items.extend(self.take_silent(index + 1));
        items
    }

    fn take_up_to(&mut self, end: usize) -> Vec<Item> {
        let open: Vec<usize> =
            (self.in_view().start..end).filter(|&index| self.marks[index] == Mark::Open).collect();
        open.into_iter().map(|index| self.take(index, Mark::Tried)).collect()
    }

    /// The items from `start` to the next action.
    fn take_silent(&mut self, start: usize) -> Vec<Item> {
        let mut items = Vec::new();
        for index in start..self.in_view().end {
            if self.is_action(index) {
                break;
            }
            if self.marks[index] == Mark::Open {
                items.push(self.take(index, Mark::Done));
            }
        }
        items
    }

    /// `mark` is for commands and tasks. All else cannot fail, and is done once it is played.
    fn take(&mut self, index: usize, mark: Mark) -> Item {
        let item = self.scenario.items[index].clone();
        let is_judged = matches!(item, Item::Command(_) | Item::Task(_)) && self.is_action(index);
        if !is_judged {
            self.marks[index] = Mark::Done;
        } else if matches!(self.marks[index], Mark::Open | Mark::Tried) {
            self.marks[index] = mark;
        }
        item
    }

    /// A task may be solved in any file, so an older file that the step's commands read is given again.
    fn files_from_before_a_task(&self) -> Vec<Item> {
        let earlier = &self.scenario.items[..self.in_view().start];
        let Some(task) = earlier.iter().rposition(|item| matches!(item, Item::Task(_))) else {
            return Vec::new();
        };
        let played = with_solutions(earlier);
        let needed: Vec<Item> = self.in_view().flat_map(|index| self.files_for(index)).collect();
        let mut files = Vec::new();
        for file in latest_files(&earlier[..task]) {
            // The lesson itself may have changed it, as with `sed -i`.
            let may_change = |line: &str| {
                command_line::names_file(line, &file.name)
                    && !command_line::manifests_read(line).contains(&file.name)
            };
            let item = Item::File(file.clone());
            if needed.contains(&item) && !played.iter().filter_map(Item::typed).any(may_change) {
                files.push(item);
            }
        }
        files
    }

    /// The files that the command at `index` names, as the lesson has them at that point.
    fn files_for(&self, index: usize) -> Vec<Item> {
        let Item::Command(Command { input: Some(line), .. }) = &self.scenario.items[index] else {
            return Vec::new();
        };
        let mut files = latest_files(&self.scenario.items[..index]);
        files.retain(|file| command_line::names_file(line, &file.name));
        files.into_iter().cloned().map(Item::File).collect()
    }
}

impl Mark {
    fn letter(self) -> char {
        match self {
            Self::Open => 'o',
            Self::Tried => 't',
            Self::Skipped => 's',
            Self::Done => 'd',
        }
    }

    fn of_letter(letter: char) -> Self {
        [Self::Tried, Self::Skipped, Self::Done]
            .into_iter()
            .find(|mark| mark.letter() == letter)
            .unwrap_or(Self::Open)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LESSON: &str = "$ set-up\n# # One\n-- a --\n1\n-- terminal --\n$ first\n-- terminal hidden --\n$ silent\n\
                          -- a --\n2\n-- terminal --\n$ cat a\n# ## Two\n-- b --\n-- terminal --\n$ third\n";

    fn begun() -> Lesson {
        let mut lesson = Lesson::new(Scenario::parse(LESSON).unwrap().into());
        assert_eq!(outline(lesson.show_step(0)), "set-up, a=1");
        lesson
    }

    fn outline(items: Vec<Item>) -> String {
        let names = items.into_iter().filter_map(|item| match item {
            Item::Command(command) => command.input,
            Item::File(file) => Some(format!("{}={}", file.name, file.text.trim())),
            _ => None,
        });
        names.collect::<Vec<_>>().join(", ")
    }

    fn done(items: &[usize]) -> Verdict {
        Verdict { done: items.into(), ..Verdict::default() }
    }

    #[test]
    fn a_click_ticks_nothing_and_next_plays_only_what_is_not_done() {
        let mut lesson = begun();
        assert_eq!(outline(lesson.take_action(6)), "first, silent, a=2, cat a");
        assert_eq!(lesson.next_action(), Some(3));
        lesson.accept(done(&[3]));
        assert_eq!(outline(lesson.show_step(1)), "a=2, cat a, b=");
        assert_eq!(outline(lesson.show_step(0)), "");
        assert_eq!(outline(lesson.show_step(1)), "");
    }

    #[test]
    fn a_reload_on_the_way_to_a_step_plays_the_way_again() {
        let mut lesson = begun();
        lesson.accept(done(&[3]));
        let way = outline(lesson.show_step(1));
        assert_eq!(outline(Lesson::resume(lesson.scenario.clone(), &lesson.to_saved()).show_step(1)), way);
        lesson.accept(done(&[]));
        assert_eq!(outline(Lesson::resume(lesson.scenario.clone(), &lesson.to_saved()).show_step(1)), "");
    }

    #[test]
    fn a_restart_keeps_the_readers_files_unless_it_writes_them() {
        let mut lesson = begun();
        assert_eq!(lesson.fate_on_restart("mine", "text", false), Fate::Kept);
        assert_eq!(lesson.fate_on_restart("a", "2\n", true), Fate::Dropped);
        assert_eq!(lesson.fate_on_restart("a", "mine", false), Fate::Replaced);
        assert_eq!(lesson.fate_on_restart("b", "mine", true), Fate::Kept);
        lesson.show_step(1);
        assert_eq!(lesson.fate_on_restart("b", "mine", true), Fate::Replaced);

        let mut lesson = Lesson::new(Scenario::parse("# # One\n$ date > now\n# # Two\n").unwrap().into());
        lesson.show_step(1);
        assert_eq!(lesson.fate_on_restart("now", "noon", false), Fate::Dropped);
        assert_eq!(lesson.fate_on_restart("now", "mine", true), Fate::Replaced);
    }

    #[test]
    fn actions_count_in_any_order_and_outlast_a_reload() {
        let mut lesson = begun();
        assert_eq!(outline(lesson.accept(done(&[6]))), "");
        let mut lesson = Lesson::resume(lesson.scenario.clone(), &lesson.to_saved());
        assert_eq!(outline(lesson.accept(done(&[3]))), "silent");
        assert_eq!(lesson.next_action(), None);
    }
}
