//! Plays a scenario's items in a shell.

use std::collections::BTreeMap;

use cluster::{Cluster, Pace};
use formats::scenario::{Command, Control, Ending, Item, Reopening, is_url};
use messages::terminal::EventKind;
use shell::{Options, Output, Shell};
use text::json;

use crate::masks;
use crate::report::Turn;

pub struct Player<'a> {
    pub shell: &'a mut Shell,
    /// What fetching each URL gives.
    bodies: BTreeMap<String, Result<String, String>>,
    /// The edit or the fetch for which each terminal waits.
    questions: BTreeMap<u32, EventKind>,
    started_ms: i64,
}

/// What a terminal did during one turn.
pub struct Played {
    pub turn: Turn,
    pub events: Vec<EventKind>,
}

/// The shell that a reload of the page leaves: the same files, objects and time, and nothing else.
pub fn reopened(shell: &Shell, reopening: &Reopening) -> Shell {
    let options = Options { now_ms: shell.now_ms(), seed: reopening.seed.into(), ..shell.options() };
    let mut fresh = Shell::with_release(shell.release(), options);
    for (name, text) in shell.files().iter() {
        fresh.write_file(name, text);
    }
    let (objects, revision) = if reopening.objects.is_empty() {
        (shell.cluster().export(), shell.cluster().revision())
    } else {
        (reopening.objects.lines().filter_map(|line| json::parse(line).ok()).collect(), reopening.revision)
    };
    fresh.with_cluster(|cluster| cluster.load(objects, revision));
    fresh
}

impl<'a> Player<'a> {
    pub fn new(shell: &'a mut Shell) -> Self {
        Self { started_ms: shell.started_ms(), shell, bodies: BTreeMap::new(), questions: BTreeMap::new() }
    }

    /// Gives a turn for each command. A task is played as its solution, then its check.
    pub fn play(&mut self, item: &Item) -> Vec<Played> {
        match item {
            Item::Prose(_) | Item::PlaygroundOnly => {}
            Item::File(file) if is_url(&file.name) => {
                self.bodies.insert(file.name.clone(), Ok(file.text.clone()));
            }
            Item::File(file) => self.shell.write_file(&file.name, &file.text),
            Item::Command(command) => return vec![self.take_turn(command)],
            Item::ActAs(user) => self.shell.act_as(user.clone()),
            Item::Undo => drop(self.shell.undo()),
            Item::Control(control) => self.control(control),
            Item::Task(task) => {
                let mut turns: Vec<Played> = task.solution.iter().flat_map(|item| self.play(item)).collect();
                turns.push(self.take_turn(&task.check));
                return turns;
            }
        }
        Vec::new()
    }

    pub fn take_turn(&mut self, command: &Command) -> Played {
        let terminal = command.terminal;
        if let Some(line) = &command.input {
            self.questions.remove(&terminal);
            self.shell.start(terminal, line);
        }
        let events = self.follow(command);
        if command.ending == Ending::Interrupt {
            self.shell.interrupt(terminal);
            self.shell.take_events_of(terminal);
            self.questions.remove(&terminal);
        }
        let turn = Turn {
            input: command.input.clone().unwrap_or_else(|| format!("# back in terminal {terminal}")),
            line: command.position,
            expected: command.expected.clone(),
            actual: masks::render(&output_of(&events), self.started_ms..=self.shell.now_ms()),
        };
        Played { turn, events }
    }

    /// The first URL that the turn asked for, and that the scenario does not give.
    pub fn missing_url<'p>(&self, played: &'p Played) -> Option<&'p str> {
        played.events.iter().find_map(|event| match event {
            EventKind::Fetch { url } if !self.bodies.contains_key(url) => Some(url.as_str()),
            _ => None,
        })
    }

    /// Answers the command's questions until it ends or, if it may go on, until there is no answer.
    fn follow(&mut self, command: &Command) -> Vec<EventKind> {
        let terminal = command.terminal;
        let must_end = command.ending == Ending::Finish;
        let mut edits = command.edits.iter();
        let mut events = Vec::new();
        loop {
            if must_end {
                self.shell.skip_to_end(terminal);
            }
            for event in self.shell.take_events_of(terminal) {
                if matches!(event, EventKind::Edit { .. } | EventKind::Fetch { .. }) {
                    self.questions.insert(terminal, event.clone());
                }
                events.push(event);
            }
            let Some(question) = self.questions.get(&terminal) else { return events };
            let answer = match question {
                EventKind::Fetch { url } => self.bodies.get(url).cloned(),
                _ => edits.next().cloned().map(Ok),
            };
            if answer.is_none() && !must_end {
                return events;
            }
            if answer.is_none() && matches!(question, EventKind::Edit { .. }) {
                events.push(EventKind::Stderr("sh: there is no editor here, so nothing was edited\n".into()));
            }
            self.questions.remove(&terminal);
            self.shell
                .answer_fetch(terminal, answer.unwrap_or(Err("URLs are fetched only in the page".into())));
        }
    }

    fn control(&mut self, control: &Control) {
        match control {
            Control::Wait { ms } => self.shell.advance(*ms),
            Control::Remove { name } => self.shell.remove_file(name),
            Control::Close { terminal } => {
                self.shell.close(*terminal);
                self.shell.take_events_of(*terminal);
            }
            Control::Hold => drop(self.shell.with_cluster(|cluster| cluster.hold(Pace::Held))),
            Control::Step => drop(self.shell.with_cluster(Cluster::step)),
            Control::Release => drop(self.shell.with_cluster(|cluster| cluster.hold(Pace::Free))),
            Control::Reopen(reopening) => *self.shell = reopened(self.shell, reopening),
            Control::Unreachable { url, reason } => {
                self.bodies.insert(url.clone(), Err(reason.clone()));
            }
            Control::Note(_) | Control::Show { .. } => {}
        }
    }
}

pub fn output_of<'a>(events: impl IntoIterator<Item = &'a EventKind>) -> Output {
    let mut output = Output::default();
    for event in events {
        match event {
            EventKind::Stdout(text) => output.stdout += text,
            EventKind::Stderr(text) => output.stderr += text,
            EventKind::Exit { code, .. } => output.code = *code,
            _ => {}
        }
    }
    output
}
