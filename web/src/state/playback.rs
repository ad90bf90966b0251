//! Plays a scenario's items, one after another, as if a visitor typed them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use formats::command_line;
use formats::scenario::{self, Command, Control, Ending, Item, Pane, is_url};
use gloo_timers::future::TimeoutFuture;
use messages::protocol::Input;
use messages::query;
use wasm_bindgen_futures::spawn_local;

use super::{File, Page, Requests, Side, Terminal};
use crate::signal::Signal;

const FETCH_POLL_MS: u32 = 50;
/// The engine takes 49 days at a time, so a pause ends after 13 years.
const MOST_ADVANCES: usize = 100;

#[derive(Default)]
pub struct Playback {
    pub busy: Signal<bool>,
    queue: RefCell<VecDeque<Job>>,
    is_on_item: Cell<bool>,
    afterwards: RefCell<Vec<Box<dyn FnOnce()>>>,
    /// Rises when the cluster is replaced, which ends what is being played.
    generation: Cell<u32>,
    replay: Cell<Replay>,
}

/// The way to a step, or a link, is many items but one act of the visitor's, and so gets one state in the history.
#[derive(Clone, Copy, Default, PartialEq)]
enum Replay {
    #[default]
    None,
    Begun,
    StateKept,
}

enum Job {
    Play(Item),
    /// Asks the engine what the reader has done of the lesson's step.
    Assess,
}

impl Playback {
    /// Whether items are being played. Unlike `busy`, it is false during an assessment alone.
    pub fn has_items(&self) -> bool {
        self.is_on_item.get() || self.queue.borrow().iter().any(|job| matches!(job, Job::Play(_)))
    }

    /// It lasts until all that waits is played.
    pub(super) fn begin_replay(&self) {
        if self.replay.get() == Replay::None {
            self.replay.set(Replay::Begun);
        }
    }

    pub(super) fn begin_replay_after_keeping(&self) {
        self.replay.set(Replay::StateKept);
    }

    /// Whether the state before a played item goes into the history. In a replay, only the first to ask gets a yes.
    pub(super) fn claim_state(&self) -> bool {
        self.replay.get() == Replay::None || self.replay.replace(Replay::StateKept) == Replay::Begun
    }

    pub(super) fn drop_assessments(&self) {
        self.queue.borrow_mut().retain(|job| !matches!(job, Job::Assess));
    }
}

impl Page {
    /// Plays the items after those that wait. A task that is still open gets its solution.
    pub fn play(&'static self, items: impl IntoIterator<Item = Item>) {
        self.playback.queue.borrow_mut().extend(items.into_iter().map(Job::Play));
        if !*self.playback.busy.read() {
            self.playback.busy.set(true);
            spawn_local(self.play_queue(self.playback.generation.get()));
        }
    }

    pub(super) fn assess_after_playing(&'static self) {
        if !matches!(self.playback.queue.borrow().back(), Some(Job::Assess)) {
            self.playback.queue.borrow_mut().push_back(Job::Assess);
        }
        self.play([]);
    }

    /// Does this once all that waits is played, unless the cluster is replaced first.
    pub fn after_playing(&'static self, action: impl FnOnce() + 'static) {
        self.playback.afterwards.borrow_mut().push(Box::new(action));
        self.play([]);
    }

    pub(super) fn stop_playing(&self) {
        self.playback.generation.update(|generation| generation + 1);
        self.playback.queue.take();
        self.playback.is_on_item.set(false);
        self.playback.afterwards.take();
        self.playback.replay.take();
        self.playback.busy.set(false);
        self.fetches.provided.take();
        self.fetches.questions.update(Vec::clear);
    }

    /// Answers the editor that a played command opens, unless that is left to the visitor.
    pub(super) fn play_edit(&self, terminal: u32, offered: &str) -> bool {
        let answer = self.change_script(terminal, |script| match script.edits.is_empty() {
            true => (script.ending == Ending::Finish).then_some(None),
            false => Some(Some(with_identity_of(offered, &script.edits.remove(0)))),
        });
        answer.flatten().map(|text| self.engine.send(Input::AnswerEdit { terminal, text })).is_some()
    }

    async fn play_queue(&'static self, generation: u32) {
        let is_current = || self.playback.generation.get() == generation;
        while is_current() {
            let next = self.playback.queue.borrow_mut().pop_front();
            self.playback.is_on_item.set(matches!(next, Some(Job::Play(_))));
            match next {
                Some(Job::Play(item)) => self.play_item(item, &is_current).await,
                Some(Job::Assess) => self.assess_lesson(&is_current).await,
                None => {
                    self.engine.caught_up().await;
                    if is_current() && self.playback.queue.borrow().is_empty() {
                        self.playback.replay.take();
                        self.playback.busy.set(false);
                        for action in self.playback.afterwards.take() {
                            action();
                        }
                        return;
                    }
                }
            }
        }
    }

    async fn play_item(&'static self, item: Item, is_current: &dyn Fn() -> bool) {
        match item {
            Item::File(file) => self.play_file(file),
            Item::Command(command) => self.play_command(command).await,
            Item::ActAs(user) => self.act_as(user),
            Item::Undo => self.undo(),
            Item::Control(control) => {
                self.play_control(control);
                // A command that this ends must have left its terminal before the next one is typed there.
                self.engine.caught_up().await;
            }
            Item::Prose(_) | Item::PlaygroundOnly => {}
            Item::Task(task) => {
                let check = query::Passes {
                    line: task.check.input.unwrap_or_default(),
                    expected: task.check.expected,
                };
                if self.engine.ask(check).await != Some(true) && is_current() {
                    for item in task.solution.into_iter().rev() {
                        self.playback.queue.borrow_mut().push_front(Job::Play(item));
                    }
                }
            }
        }
    }

    fn play_file(&'static self, scenario::File { name, text, hidden }: scenario::File) {
        if is_url(&name) {
            self.fetches.provided.borrow_mut().insert(name, Ok(text));
        } else if hidden {
            self.provide_hidden_file(&name, &text);
        } else {
            self.provide_file(File::new(&name, &text));
        }
    }

    fn play_control(&'static self, control: Control) {
        match control {
            Control::Wait { ms } => {
                for start in (0..ms).step_by(u32::MAX as usize).take(MOST_ADVANCES) {
                    self.skip(u32::try_from(ms - start).unwrap_or(u32::MAX));
                }
            }
            Control::Remove { name } => {
                self.file_removed(&name);
                self.engine.send(Input::RemoveFile { name });
            }
            Control::Close { terminal } => {
                let id = self.terminals.update(|terminals| terminals.numbered(terminal));
                self.close_terminal(id);
            }
            Control::Hold => self.engine.send(Input::HoldReconciles),
            Control::Step => self.engine.send(Input::StepReconcile),
            Control::Release => self.engine.send(Input::ReleaseReconciles),
            Control::Reopen(reopening) => self.reopen(reopening),
            Control::Unreachable { url, reason } => {
                self.fetches.provided.borrow_mut().insert(url, Err(reason));
            }
            Control::Show { name, pane: Pane::Inspector } => self.view.inspector_tab.set(Some(name)),
            Control::Show { name, pane } => {
                let side = if pane == Pane::LeftEditor { Side::Left } else { Side::Right };
                self.files.update(|files| files.get_mut(&name).map(|file| file.side = side));
                self.show_file(&name);
            }
            Control::Note(text) => self.note(self.active_terminal(), &text.into()),
        }
    }

    /// The terminals keep what they have printed.
    fn reopen(&'static self, reopening: scenario::Reopening) {
        let ids: Vec<u32> = self.terminals.read().all.iter().map(|terminal| terminal.id).collect();
        for id in ids {
            if self.terminals.read().get(id).and_then(Terminal::running).is_some() {
                self.interrupt(id);
            }
        }
        self.terminals.update(|terminals| {
            for terminal in &mut terminals.all {
                terminal.directory.clear();
            }
        });
        self.requests.update(Requests::clear);
        self.user.set(None);
        self.engine.send(Input::Reopen(reopening));
    }

    async fn play_command(&'static self, command: Command) {
        // A pause needs no terminal, and opening one for it would show.
        if let Some(ms) = command.input.as_deref().and_then(command_line::sleep_ms).filter(|_| command.hidden)
        {
            return self.skip(ms);
        }
        let ending = command.ending;
        let Some(terminal) = self.take_turn(command) else { return };
        self.engine.caught_up().await;
        let running = || self.terminals.read().get(terminal).and_then(Terminal::script).is_some();
        if ending == Ending::Interrupt
            && self.terminals.read().get(terminal).is_some_and(|terminal| terminal.blocked)
        {
            self.interrupt(terminal);
            self.engine.caught_up().await;
        }
        while ending == Ending::Finish && running() {
            if self.fetches.under_way.get() > 0 {
                TimeoutFuture::new(FETCH_POLL_MS).await;
            } else {
                self.engine.send(Input::Finish { terminal });
                self.engine.caught_up().await;
            }
        }
    }

    /// Starts the command, or returns to the one that runs. Gives the terminal in which there is one to end.
    fn take_turn(&'static self, command: Command) -> Option<u32> {
        let mut terminal = self.terminals.update(|terminals| {
            let shown = terminals.active;
            let mut id = terminals.numbered(command.terminal);
            // The reader of a lesson may have started the command in another terminal.
            let is_idle = |id| terminals.get(id).and_then(Terminal::running).is_none();
            if command.input.is_none() && is_idle(id) && self.lesson.read().is_some() {
                let typed = terminals.all.iter().find(|other| other.blocked && other.script().is_none());
                id = typed.map_or(id, |other| other.id);
            }
            terminals.active = if command.hidden { shown } else { id };
            id
        });
        let running = self.terminals.read().get(terminal)?.running().map(str::to_owned);
        let Some(line) = command.input.clone().filter(|line| Some(line) != running.as_ref()) else {
            self.change_script(terminal, |script| {
                (script.edits, script.ending) = (command.edits, command.ending)
            });
            let tab = self.files.read().iter().find(|file| file.edit_for == Some(terminal)).cloned();
            if tab.is_some_and(|tab| self.play_edit(terminal, &tab.text)) {
                self.end_edit(terminal);
            }
            return Some(terminal);
        };
        if running.is_some() {
            terminal = self.idle_terminal();
        }
        if !command.hidden {
            let named = line.split([' ', '=']).filter(|word| self.files.read().get(word).is_some());
            for name in named {
                self.show_file(name);
            }
        }
        self.enqueue(terminal, &line, Some(command));
        Some(terminal)
    }
}

/// kubectl refuses an edit that changes a UID or a resource version, and another run may have given others.
fn with_identity_of(offered: &str, saved: &str) -> String {
    let is_identity =
        |line: &&str| ["uid: ", "resourceVersion: "].iter().any(|key| line.trim_start().starts_with(key));
    let key = |line: &str| line.split_once(':').map(|(key, _)| key.to_owned());
    let mut fresh = offered.split_inclusive('\n').filter(is_identity).peekable();
    let lines = saved.split_inclusive('\n');
    lines.map(|line| fresh.next_if(|fresh| key(fresh) == key(line)).unwrap_or(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_keeps_its_changes_and_takes_the_objects_identity() {
        let object = |version, uid, size| {
            format!("metadata:\n  resourceVersion: {version}\n  uid: {uid}\nsize: {size}\n")
        };
        assert_eq!(with_identity_of(&object(9, "new", 1), &object(4, "old", 2)), object(9, "new", 2));
    }
}
