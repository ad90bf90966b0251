//! The terminals: what each has printed, what runs in it, and what waits to run.

use std::collections::VecDeque;
use std::rc::Rc;

use formats::scenario;
use futures_channel::oneshot;
use messages::protocol::Input;

use super::{Page, Visit};
use crate::words::{Phrase, phrase};

/// How much of its past a terminal keeps.
const SCROLLBACK_BYTES: usize = 4 << 20;
/// Output is cut into entries, so that the browser lays out only those in view.
const ENTRY_LINES: usize = 100;
const HISTORY_LINES: usize = 200;

pub struct Terminals {
    pub all: Vec<Terminal>,
    pub active: u32,
    /// The lines that were run, oldest first.
    pub history: Vec<String>,
    last_id: u32,
}

#[derive(Default)]
pub struct Terminal {
    /// Never used twice, so that late events cannot reach another terminal.
    pub id: u32,
    /// What its tab calls it.
    pub number: u32,
    pub entries: VecDeque<Entry>,
    /// Empty at home.
    pub directory: String,
    /// The engine has started the running command, and it waits: for a change, the clock or an edit.
    pub blocked: bool,
    /// The first one is running.
    commands: VecDeque<Command>,
    bytes: usize,
    entries_made: u32,
    /// How many commands have ended here.
    pub(super) ended: u32,
}

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub key: u32,
    pub kind: EntryKind,
    pub text: Rc<str>,
    /// What a note's text was worded from.
    phrase: Option<Phrase>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryKind {
    Command,
    Stdout,
    Stderr,
    /// The page's own words.
    Note,
}

struct Command {
    line: String,
    /// What the scenario says of a command that is played and not typed.
    script: Option<scenario::Command>,
    /// Who is sent the exit code and the standard output, and that output so far.
    waiter: Option<(oneshot::Sender<(i32, String)>, String)>,
}

impl Default for Terminals {
    fn default() -> Self {
        let mut terminals = Self { all: Vec::new(), active: 0, history: Vec::new(), last_id: 0 };
        terminals.add();
        terminals
    }
}

impl Terminals {
    pub fn get(&self, id: u32) -> Option<&Terminal> {
        self.all.iter().find(|terminal| terminal.id == id)
    }

    /// Opens a terminal and shows it.
    pub fn add(&mut self) -> u32 {
        self.active = self.numbered(self.all.last().map_or(1, |last| last.number.saturating_add(1)));
        self.active
    }

    /// The id of the terminal with this number, which is opened if it has to be.
    pub(super) fn numbered(&mut self, number: u32) -> u32 {
        let index =
            self.all.binary_search_by_key(&number, |terminal| terminal.number).unwrap_or_else(|index| {
                self.last_id += 1;
                self.all.insert(index, Terminal { id: self.last_id, number, ..Terminal::default() });
                index
            });
        self.all[index].id
    }

    pub(super) fn restart(&mut self) {
        self.all.clear();
        self.add();
    }

    /// Puts the notes into the language that is spoken now.
    pub(super) fn reword(&mut self) {
        for terminal in &mut self.all {
            for entry in &mut terminal.entries {
                if let Some(phrase) = &entry.phrase {
                    entry.text = phrase.text().into();
                }
            }
            terminal.bytes = terminal.entries.iter().map(|entry| entry.text.len()).sum();
        }
    }

    fn remember(&mut self, line: &str) {
        if !line.trim().is_empty() && self.history.last().is_none_or(|last| last != line) {
            self.history.push(line.into());
            self.history.drain(..self.history.len().saturating_sub(HISTORY_LINES));
        }
    }
}

impl Terminal {
    pub fn running(&self) -> Option<&str> {
        self.commands.front().map(|command| command.line.as_str())
    }

    /// The lines that were entered while a command keeps the terminal.
    pub fn waiting(&self) -> impl Iterator<Item = &str> {
        let typed = self.commands.iter().skip(1).filter(|command| self.blocked && command.script.is_none());
        typed.map(|command| command.line.as_str()).filter(|line| !line.trim().is_empty())
    }

    pub(super) fn script(&self) -> Option<&scenario::Command> {
        self.commands.front()?.script.as_ref()
    }

    fn print(&mut self, kind: EntryKind, text: &str, phrase: Option<&Phrase>) {
        if self.script().is_some_and(|script| script.hidden) {
            return;
        }
        if let (EntryKind::Stdout, Some(Command { waiter: Some((_, stdout)), .. })) =
            (kind, self.commands.front_mut())
        {
            stdout.push_str(text);
        }
        self.bytes += text.len();
        let is_output = matches!(kind, EntryKind::Stdout | EntryKind::Stderr);
        let open = self.entries.pop_back_if(|last| is_output && last.kind == kind);
        let mut key = open.as_ref().map(|entry| entry.key);
        let text = format!("{}{text}", open.as_ref().map_or("", |entry| &entry.text));
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        for chunk in lines.chunks(if is_output { ENTRY_LINES } else { usize::MAX }) {
            self.entries_made += 1;
            let key = key.take().unwrap_or(self.entries_made);
            self.entries.push_back(Entry { key, kind, text: chunk.concat().into(), phrase: phrase.cloned() });
        }
        while self.bytes > SCROLLBACK_BYTES && self.entries.len() > 1 {
            self.bytes -= self.entries.pop_front().map_or(0, |entry| entry.text.len());
        }
    }
}

impl Page {
    /// Runs the line as if it were typed, after those that wait in this terminal.
    pub fn run(&'static self, terminal: u32, line: &str) {
        if *self.visit.read() == Visit::Loading {
            return self.early_commands.borrow_mut().push(line.into());
        }
        self.touched();
        self.age_notices();
        self.enqueue(terminal, line, None);
    }

    /// What was entered while the page was loading would have gone with the cluster that it started on.
    pub(super) fn run_early_commands(&'static self) {
        for line in self.early_commands.take() {
            self.run(self.active_terminal(), &line);
        }
    }

    /// As [`Page::run`]. The future gives the exit code and the standard output, or `None` if the command never ends here.
    pub fn run_to_end(
        &'static self,
        terminal: u32,
        line: &str,
    ) -> impl Future<Output = Option<(i32, String)>> + use<> {
        let (waiter, ending) = oneshot::channel();
        self.run(terminal, line);
        self.change_terminal(terminal, |terminal| {
            if let Some(command) = terminal.commands.back_mut() {
                command.waiter = Some((waiter, String::new()));
            }
        });
        async { ending.await.ok() }
    }

    pub(super) fn enqueue(&'static self, terminal: u32, line: &str, script: Option<scenario::Command>) {
        if !script.as_ref().is_some_and(|script| script.hidden) {
            self.terminals.update(|terminals| terminals.remember(line));
        }
        let waiting = self.change_terminal(terminal, |terminal| {
            terminal.commands.push_back(Command { line: line.into(), script, waiter: None });
            terminal.commands.len()
        });
        if waiting == Some(1) {
            self.start_command(terminal);
        }
        self.save_soon();
    }

    /// Ctrl+C.
    pub fn interrupt(&self, terminal: u32) {
        self.change_terminal(terminal, |terminal| terminal.commands.truncate(1));
        self.print(terminal, EntryKind::Note, "^C");
        self.engine.send(Input::Interrupt { terminal });
    }

    /// Ctrl+C at an idle prompt. As in a shell, the line stays on the screen.
    pub fn abandon_line(&self, terminal: u32, line: &str) {
        self.print(terminal, EntryKind::Note, &format!("$ {line}^C"));
    }

    pub fn active_terminal(&self) -> u32 {
        self.terminals.read().active
    }

    /// Shows a terminal in which nothing runs, and opens one if it has to.
    pub fn idle_terminal(&self) -> u32 {
        self.terminals.update(|terminals| {
            let mut candidates = terminals.get(terminals.active).into_iter().chain(&terminals.all);
            let idle = candidates.find(|terminal| !terminal.blocked).map(|terminal| terminal.id);
            terminals.active = idle.unwrap_or_else(|| terminals.add());
            terminals.active
        })
    }

    pub fn close_terminal(&self, id: u32) {
        self.engine.send(Input::CloseTerminal { terminal: id });
        self.end_edit(id);
        self.withdraw_questions(id);
        self.terminals.update(|terminals| {
            terminals.all.retain(|terminal| terminal.id != id);
            let neighbour =
                terminals.get(terminals.active).or(terminals.all.last()).map(|terminal| terminal.id);
            terminals.active = neighbour.unwrap_or_else(|| terminals.add());
        });
    }

    pub fn clear_terminal(&self, terminal: u32) {
        self.change_terminal(terminal, |terminal| {
            terminal.entries.clear();
            terminal.bytes = 0;
        });
    }

    pub fn note(&self, terminal: u32, phrase: &Phrase) {
        self.change_terminal(terminal, |terminal| {
            terminal.print(EntryKind::Note, &phrase.text(), Some(phrase))
        });
    }

    /// As [`Page::note`], unless that is what the terminal ends with.
    pub(super) fn note_once(&self, id: u32, phrase: &Phrase) {
        let last = self.terminals.read().get(id).and_then(|terminal| terminal.entries.back().cloned());
        if last.is_none_or(|entry| entry.phrase.as_ref() != Some(phrase)) {
            self.note(id, phrase);
        }
    }

    pub(super) fn print(&self, terminal: u32, kind: EntryKind, text: &str) {
        self.change_terminal(terminal, |terminal| terminal.print(kind, text, None));
    }

    /// The word that names a file in this terminal.
    pub fn path_from(&self, terminal: u32, name: &str) -> String {
        let directory = self.terminals.read().get(terminal).map(|terminal| terminal.directory.clone());
        shell_word(&relative_path(&directory.unwrap_or_default(), name))
    }

    pub(super) fn command_ended(&'static self, id: u32, code: i32, directory: String) {
        self.end_edit(id);
        let ended = self.change_terminal(id, |terminal| {
            terminal.directory = directory;
            terminal.blocked = false;
            terminal.ended += 1;
            let mut command = terminal.commands.pop_front()?;
            if let Some((waiter, stdout)) = command.waiter.take() {
                waiter.send((code, stdout)).ok();
            }
            Some(command)
        });
        self.withdraw_questions(id);
        if let Some(Command { line, script: Some(script), .. }) = ended.flatten()
            && script.hidden
            && code != 0
            && script.expected.is_empty()
            && script.ending == scenario::Ending::Finish
        {
            self.note(id, &phrase!("terminal-set-up-failed", line));
        }
        self.start_command(id);
    }

    pub(super) fn change_script<R>(
        &self,
        id: u32,
        change: impl FnOnce(&mut scenario::Command) -> R,
    ) -> Option<R> {
        self.change_terminal(id, |terminal| terminal.commands.front_mut()?.script.as_mut().map(change))?
    }

    /// Ends a command that took the engine down.
    pub(super) fn abandon_command(&'static self, id: u32) {
        self.note(id, &phrase!("terminal-command-abandoned"));
        self.engine.send(Input::CloseTerminal { terminal: id });
        self.change_terminal(id, |terminal| terminal.commands.truncate(1));
        self.command_ended(id, 1, String::new());
    }

    /// A command that doesn't block ends in the same update.
    pub(super) fn command_started(&self, id: u32) {
        self.change_terminal(id, |terminal| terminal.blocked = true);
    }

    fn start_command(&self, id: u32) {
        let line = self.terminals.read().get(id).and_then(|terminal| terminal.running().map(str::to_owned));
        if let Some(line) = line {
            self.print(id, EntryKind::Command, &format!("$ {}", line.strip_prefix("$ ").unwrap_or(&line)));
            self.engine.send(Input::Run { terminal: id, line });
        }
    }

    fn change_terminal<R>(&self, id: u32, change: impl FnOnce(&mut Terminal) -> R) -> Option<R> {
        self.terminals
            .update(|terminals| terminals.all.iter_mut().find(|terminal| terminal.id == id).map(change))
    }
}

fn relative_path(directory: &str, name: &str) -> String {
    let mut up = String::new();
    let mut directory = directory;
    while !directory.is_empty() {
        if let Some(rest) = name.strip_prefix(directory).and_then(|rest| rest.strip_prefix('/')) {
            return up + rest;
        }
        directory = directory.rsplit_once('/').map_or("", |(parent, _)| parent);
        up.push_str("../");
    }
    up + name
}

pub(super) fn shell_word(path: &str) -> String {
    let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
    if path.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c)) {
        path
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_from_the_terminals_directory() {
        for (directory, name, word) in [
            ("", "crd.yaml", "crd.yaml"),
            ("a", "a/crd.yaml", "crd.yaml"),
            ("a/b", "a/crd.yaml", "../crd.yaml"),
            ("a", "ab/crd.yaml", "../ab/crd.yaml"),
            ("", "-", "./-"),
            ("", "it's $(x).yaml", r"'it'\''s $(x).yaml'"),
        ] {
            assert_eq!(shell_word(&relative_path(directory, name)), word);
        }
    }

    #[test]
    fn output_is_joined_and_cut_at_lines() {
        let mut terminal = Terminal::default();
        terminal.print(EntryKind::Stdout, "half ", None);
        terminal.print(EntryKind::Stdout, &"line\n".repeat(ENTRY_LINES + 1), None);
        terminal.print(EntryKind::Stderr, "error\n", None);
        let firsts: Vec<_> = terminal.entries.iter().filter_map(|entry| entry.text.lines().next()).collect();
        assert_eq!(firsts, ["half line", "line", "error"]);
    }
}
