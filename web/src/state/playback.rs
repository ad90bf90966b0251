//! Plays a scenario's items, one after another, as if a visitor typed them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use formats::scenario::{self, Command, Ending, Item, Task, is_url};
use gloo_timers::future::TimeoutFuture;
use messages::protocol::Input;
use messages::query;
use wasm_bindgen_futures::spawn_local;

use super::{File, Page, Terminal};
use crate::signal::Signal;

const FETCH_POLL_MS: u32 = 50;

#[derive(Default)]
pub struct Playback {
    pub busy: Signal<bool>,
    queue: RefCell<VecDeque<Item>>,
    afterwards: RefCell<Vec<Box<dyn FnOnce()>>>,
    /// Rises when the cluster is replaced, which ends what is being played.
    generation: Cell<u32>,
}

/// Whether the task's goal is reached.
pub fn check_of(task: &Task) -> query::Passes {
    query::Passes {
        line: task.check.input.clone().unwrap_or_default(),
        expected: task.check.expected.clone(),
    }
}

impl Page {
    /// Plays the items after those that wait. A task that is still open gets its solution.
    pub fn play(&'static self, items: impl IntoIterator<Item = Item>) {
        self.playback.queue.borrow_mut().extend(items);
        if !*self.playback.busy.read() {
            self.playback.busy.set(true);
            spawn_local(self.play_queue(self.playback.generation.get()));
        }
    }

    /// Does this once all that waits is played, unless the cluster is replaced first.
    pub fn after_playing(&'static self, action: impl FnOnce() + 'static) {
        self.playback.afterwards.borrow_mut().push(Box::new(action));
        self.play([]);
    }

    pub(super) fn stop_playing(&self) {
        self.playback.generation.update(|generation| generation + 1);
        self.playback.queue.take();
        self.playback.afterwards.take();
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
        let current = || self.playback.generation.get() == generation;
        while current() {
            let next = self.playback.queue.borrow_mut().pop_front();
            match next {
                Some(Item::File(file)) => self.play_file(file),
                Some(Item::Command(command)) => self.play_command(command).await,
                Some(Item::ActAs(user)) => self.act_as(user),
                Some(Item::Undo) => self.undo(),
                Some(Item::Prose(_) | Item::PlaygroundOnly) => {}
                Some(Item::Task(task)) => {
                    if self.engine.ask(check_of(&task)).await != Some(true) && current() {
                        let mut queue = self.playback.queue.borrow_mut();
                        task.solution.into_iter().rev().for_each(|item| queue.push_front(item));
                    }
                }
                None => {
                    self.engine.caught_up().await;
                    if current() && self.playback.queue.borrow().is_empty() {
                        self.playback.busy.set(false);
                        return self.playback.afterwards.take().into_iter().for_each(|action| action());
                    }
                }
            }
        }
    }

    fn play_file(&'static self, scenario::File { name, text, hidden }: scenario::File) {
        if is_url(&name) {
            self.fetches.provided.borrow_mut().push(scenario::File { name, text, hidden });
        } else if hidden {
            self.provide_hidden_file(&name, &text);
        } else {
            self.provide_file(File::new(&name, &text));
        }
    }

    async fn play_command(&'static self, command: Command) {
        // A pause needs no terminal, and opening one for it would show.
        let pause =
            command.input.as_deref().and_then(|line| line.strip_prefix("sleep ")?.parse::<u32>().ok());
        if let Some(seconds) = pause.filter(|_| command.hidden) {
            return self.skip(seconds.saturating_mul(1000));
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
            let id = terminals.numbered(command.terminal);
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
            named.for_each(|name| self.show_file(name));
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
