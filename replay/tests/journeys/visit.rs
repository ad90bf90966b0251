//! The page and its worker, without a browser: it takes the page's inputs, and keeps what the terminals show.

use std::collections::BTreeMap;

use api::Detail;
use cluster::{Cluster, Pace};
use formats::scenario::{Command, Control, Ending, Item, Reopening, Scenario, Settings, is_url};
use messages::protocol::{Input, Start, Status, Update};
use messages::terminal::{Event, EventKind};
use scenario::Attempts;
use shell::Shell;
use text::json;

pub const START_MS: i64 = 1_798_000_000_000;

pub struct Visit {
    pub shell: Shell,
    pub attempts: Attempts,
    pub screen: Vec<Shown>,
    /// The index in `screen` of the command that runs in each terminal.
    running: BTreeMap<u32, usize>,
    pub questions: BTreeMap<u32, EventKind>,
    bodies: BTreeMap<String, Result<String, String>>,
    is_hidden: bool,
}

/// A command, and both its streams in the order of printing.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    pub line: String,
    pub output: String,
    pub hidden: bool,
}

impl Visit {
    pub fn new(settings: &Settings) -> Self {
        let mut visit = Self {
            shell: scenario::shell_for(settings, START_MS),
            attempts: Attempts::default(),
            screen: Vec::new(),
            running: BTreeMap::new(),
            questions: BTreeMap::new(),
            bodies: BTreeMap::new(),
            is_hidden: false,
        };
        visit.keep_snapshots();
        visit
    }

    pub fn of(scenario: &Scenario) -> Self {
        let mut visit = Self::new(&scenario.settings);
        visit.play(&scenario.items);
        visit
    }

    pub fn is_running(&self, terminal: u32) -> bool {
        self.running.contains_key(&terminal)
    }

    pub fn files(&self) -> BTreeMap<String, String> {
        self.shell.files().iter().map(|(name, text)| (name.into(), text.into())).collect()
    }

    pub fn objects(&self) -> String {
        self.shell.cluster().export().iter().map(json::to_string).collect::<Vec<_>>().join("\n")
    }

    pub fn take(&mut self, input: &Input) -> Update {
        self.attempts.before(input, &self.shell);
        if let Input::AnswerEdit { terminal, .. } | Input::AnswerFetch { terminal, .. } = input {
            self.questions.remove(terminal);
        }
        match input.clone() {
            Input::Start(start) => self.start(start),
            Input::Reopen(reopening) => self.reopen(&reopening),
            Input::Run { terminal, line } => {
                self.shell.start(terminal, &line);
                self.running.insert(terminal, self.screen.len());
                self.screen.push(Shown { line, output: String::new(), hidden: self.is_hidden });
            }
            Input::CloseTerminal { terminal } => {
                self.shell.close(terminal);
                self.end(terminal);
            }
            Input::Advance { ms } => self.shell.advance(ms.into()),
            Input::WriteFile { name, text } => self.shell.write_file(&name, &text),
            Input::AnswerFetch { terminal, body } => self.shell.answer_fetch(terminal, body),
            Input::RemoveFile { name } => self.shell.remove_file(&name),
            Input::Finish { terminal } => self.shell.skip_to_end(terminal),
            Input::ActAs { user } => self.shell.act_as(user),
            Input::Interrupt { terminal } => self.shell.interrupt(terminal),
            Input::AnswerEdit { terminal, text } => self.shell.answer_edit(terminal, text),
            Input::Undo => drop(self.shell.undo()),
            Input::HoldReconciles => drop(self.shell.with_cluster(|cluster| cluster.hold(Pace::Held))),
            Input::StepReconcile => drop(self.shell.with_cluster(Cluster::step)),
            Input::ReleaseReconciles => drop(self.shell.with_cluster(|cluster| cluster.hold(Pace::Free))),
            other => panic!("no journey sends {other:?}"),
        }
        let events = self.shell.take_events();
        self.attempts.after(&events, &self.shell);
        for Event { terminal, kind } in &events {
            match kind {
                EventKind::Stdout(text) | EventKind::Stderr(text) => {
                    self.screen[self.running[terminal]].output += text
                }
                EventKind::Edit { .. } | EventKind::Fetch { .. } => {
                    drop(self.questions.insert(*terminal, kind.clone()))
                }
                EventKind::Exit { .. } => self.end(*terminal),
                _ => {}
            }
        }
        Update {
            events,
            status: Status { now_ms: self.shell.now_ms(), ..Status::default() },
            ..Update::default()
        }
    }

    /// As the page plays a link or a lesson.
    pub fn play(&mut self, items: &[Item]) {
        for item in items {
            let input = match item.clone() {
                Item::Prose(_)
                | Item::PlaygroundOnly
                | Item::Control(Control::Note(_) | Control::Show { .. }) => continue,
                Item::File(file) if is_url(&file.name) => {
                    self.bodies.insert(file.name, Ok(file.text));
                    continue;
                }
                Item::Control(Control::Unreachable { url, reason }) => {
                    self.bodies.insert(url, Err(reason));
                    continue;
                }
                Item::Command(command) => {
                    self.play_command(command);
                    continue;
                }
                Item::Task(task) => {
                    self.play(&task.solution);
                    continue;
                }
                Item::File(file) => Input::WriteFile { name: file.name, text: file.text },
                Item::ActAs(user) => Input::ActAs { user },
                Item::Undo => Input::Undo,
                Item::Control(Control::Wait { ms }) => Input::Advance { ms: ms.try_into().unwrap() },
                Item::Control(Control::Remove { name }) => Input::RemoveFile { name },
                Item::Control(Control::Close { terminal }) => Input::CloseTerminal { terminal },
                Item::Control(Control::Hold) => Input::HoldReconciles,
                Item::Control(Control::Step) => Input::StepReconcile,
                Item::Control(Control::Release) => Input::ReleaseReconciles,
                Item::Control(Control::Reopen(reopening)) => Input::Reopen(reopening),
            };
            self.take(&input);
        }
    }

    fn play_command(&mut self, Command { input, terminal, hidden, edits, ending, .. }: Command) {
        self.is_hidden = hidden;
        if let Some(line) = input {
            self.take(&Input::Run { terminal, line });
        }
        self.is_hidden = false;
        let mut edits = edits.into_iter();
        while self.is_running(terminal) {
            let input = match self.questions.get(&terminal) {
                Some(EventKind::Fetch { url }) if self.bodies.contains_key(url) => {
                    Input::AnswerFetch { terminal, body: self.bodies[url].clone() }
                }
                Some(EventKind::Edit { .. }) if edits.len() > 0 || ending == Ending::Finish => {
                    Input::AnswerEdit { terminal, text: edits.next() }
                }
                None if ending == Ending::Finish => Input::Finish { terminal },
                _ if ending == Ending::KeepRunning => return,
                _ => Input::Interrupt { terminal },
            };
            self.take(&input);
        }
    }

    /// The files stay, where the page would send them again.
    fn start(&mut self, Start { seed, now_ms, objects, revision, .. }: Start) {
        if let Some(objects) = objects {
            let mut later = self.shell.fork();
            later.with_cluster(|cluster| cluster.hold(Pace::Held));
            later.advance((now_ms - later.now_ms()).try_into().unwrap());
            self.shell = later;
            self.reopen(&Reopening { seed, objects, revision });
        }
    }

    fn reopen(&mut self, reopening: &Reopening) {
        self.shell = scenario::reopened(&self.shell, reopening);
        self.running.clear();
        self.questions.clear();
        self.keep_snapshots();
    }

    fn end(&mut self, terminal: u32) {
        self.running.remove(&terminal);
        self.questions.remove(&terminal);
    }

    fn keep_snapshots(&mut self) {
        self.shell.with_cluster(|cluster| cluster.set_detail(Detail::Snapshots));
    }
}
