//! Writes down what happens as a scenario, which is what a link, an export and an embed snippet hold.

use formats::scenario::{Command, Ending, File, Item, Scenario, Settings, is_url};
use messages::protocol::{Input, Start, Update};
use messages::terminal::EventKind;

use super::terminals::shell_word;
use super::{Files, Page};

/// Heads a recording that begins with objects in the cluster.
pub const INCOMPLETE: &str = "The earlier commands were not kept, so the objects that they made are missing.";

/// A larger download is fetched again, so that links and saved work stay small.
const LARGEST_KEPT_DOWNLOAD_BYTES: usize = 32 << 10;
const LARGEST_KEPT_RECORDING_BYTES: usize = 512 << 10;

#[derive(Default)]
pub struct Recording {
    settings: Settings,
    /// Each item, with the milliseconds that passed before it.
    items: Vec<(u64, Item)>,
    /// The milliseconds since the last item.
    pause: u64,
    /// How many pauses matter: those up to the last one in which the cluster did something.
    telling_pauses: usize,
    /// The files as playing the items leaves them.
    files: Vec<(String, String)>,
    /// The terminals that have run something, by id.
    terminals: Vec<(u32, Seat)>,
    /// The URLs for which terminals asked, the latest last.
    fetching: Vec<(u32, String)>,
    /// Until this start is through, inputs belong to the cluster before.
    awaited: Option<Start>,
}

/// Where a command runs.
#[derive(Clone, Copy, Default)]
struct Seat {
    number: u32,
    hidden: bool,
}

impl Page {
    /// All that happened since the cluster was empty.
    pub fn recorded(&self) -> Scenario {
        self.recording.borrow().scenario()
    }

    /// The recording, if it is small enough to be copied whenever the work is saved.
    pub(super) fn recorded_to_keep(&self) -> Option<Scenario> {
        let recording = self.recording.borrow();
        let bytes = recording.items.iter().map(|(_, item)| match item {
            Item::File(file) if !is_large_download(item) => file.text.len(),
            Item::Command(command) => command.input.iter().chain(&command.edits).map(String::len).sum(),
            _ => 0,
        });
        (bytes.sum::<usize>() <= LARGEST_KEPT_RECORDING_BYTES)
            .then(|| without_large_downloads(recording.scenario()))
    }

    pub(super) fn record(&self, input: &Input, update: &Update) {
        let mut seat = Seat::default();
        if let Input::Run { terminal, .. } = input
            && let Some(terminal) = self.terminals.read().get(*terminal)
        {
            seat = Seat {
                number: terminal.number,
                hidden: terminal.script().is_some_and(|script| script.hidden),
            };
        } else if let Input::WriteFile { name, .. } = input {
            seat.hidden = self.files.read().is_hidden(name);
        }
        self.recording.borrow_mut().record(input, update, seat);
    }
}

pub fn without_large_downloads(mut scenario: Scenario) -> Scenario {
    scenario.items.retain(|item| !is_large_download(item));
    scenario
}

fn is_large_download(item: &Item) -> bool {
    matches!(item, Item::File(file) if is_url(&file.name) && file.text.len() > LARGEST_KEPT_DOWNLOAD_BYTES)
}

impl Recording {
    /// `earlier` is what led to the objects and files that the cluster starts with.
    pub(super) fn new(start: &Start, earlier: Option<Scenario>, files: &Files) -> Self {
        let Start { now_ms, seed, node, warm_cache, .. } = *start;
        let settings = Settings { node, warm_cache, seed: Some(seed.into()), start_ms: Some(now_ms) };
        let awaited = Some(Start { objects: None, ..*start });
        let mut recording = Self { settings, awaited, ..Self::default() };
        match earlier {
            _ if start.objects.is_none() => {}
            None => recording.push(Item::Prose(INCOMPLETE.into())),
            Some(earlier) => recording.resume(earlier, files),
        }
        recording
    }

    /// A new page has no running commands, and acts as the administrator.
    fn resume(&mut self, Scenario { settings, items }: Scenario, files: &Files) {
        self.settings = settings;
        self.files = files.iter().map(|file| (file.name.clone(), file.text.to_string())).collect();
        let mut running = Vec::new();
        items.iter().for_each(|item| track_running(&mut running, item));
        let impersonating = items
            .iter()
            .rfind(|item| matches!(item, Item::ActAs(_)))
            .is_some_and(|item| *item != Item::ActAs(None));
        self.items = items.into_iter().map(|item| (0, item)).collect();
        for number in running {
            self.turn(Seat { number, hidden: false }, |turn| turn.ending = Ending::Interrupt);
        }
        if impersonating {
            self.push(Item::ActAs(None));
        }
    }

    fn scenario(&self) -> Scenario {
        let mut items = Vec::new();
        let mut running = Vec::new();
        let entries = self.items.iter().map(|(pause, item)| (*pause, Some(item))).chain([(self.pause, None)]);
        for (index, (pause, item)) in entries.enumerate() {
            if pause > 0 && index < self.telling_pauses {
                items.push(chore(idle(&running), &format!("sleep {}", pause.div_ceil(1000))));
            }
            if let Some(item) = item {
                track_running(&mut running, item);
                items.push(item.clone());
            }
        }
        Scenario { settings: self.settings.clone(), items }
    }

    fn record(&mut self, input: &Input, update: &Update, seat: Seat) {
        if let Some(awaited) = &self.awaited {
            if matches!(input, Input::Start(start) if (start.now_ms, start.seed) == (awaited.now_ms, awaited.seed))
            {
                self.awaited = None;
            }
            return;
        }
        match input {
            Input::WriteFile { name, text } => {
                self.write(File { name: name.clone(), text: text.clone(), hidden: seat.hidden })
            }
            Input::RemoveFile { name } => self.remove(name),
            Input::Run { terminal, line } if seat.number > 0 => self.run(*terminal, line, seat),
            Input::Interrupt { terminal } | Input::CloseTerminal { terminal } => {
                self.end(*terminal, Ending::Interrupt, 0)
            }
            Input::AnswerEdit { terminal, text: Some(text) } => {
                if let Some(seat) = self.seat(*terminal) {
                    self.turn(seat, |turn| turn.edits.push(text.clone()));
                }
            }
            Input::AnswerFetch { terminal, body: Ok(text) } => drop(self.downloaded(*terminal, text)),
            Input::ActAs { user } => self.push(Item::ActAs(user.clone())),
            Input::Undo => self.push(Item::Undo),
            Input::Advance { ms } => {
                self.pause += u64::from(*ms);
                if !update.traces.is_empty() {
                    self.telling_pauses = self.items.len() + 1;
                }
            }
            _ => {}
        }
        for event in &update.events {
            match &event.kind {
                EventKind::Exit { code, .. } => self.end(event.terminal, Ending::Finish, *code),
                EventKind::Fetch { url } => self.fetching.push((event.terminal, url.clone())),
                EventKind::FileWritten { name, text } => drop(self.replace(name, Some(text))),
                EventKind::FileRemoved { name } => drop(self.replace(name, None)),
                _ => {}
            }
        }
    }

    fn push(&mut self, item: Item) {
        self.items.push((std::mem::take(&mut self.pause), item));
    }

    /// Of the versions of a file between two commands, only the last counts.
    fn write(&mut self, file: File) {
        if self.replace(&file.name, Some(&file.text)).is_some_and(|old| old == file.text) {
            return;
        }
        match self.unused_version(&file.name) {
            Some(index) => self.items[index].1 = Item::File(file),
            None => self.push(Item::File(file)),
        }
    }

    fn remove(&mut self, name: &str) {
        if self.replace(name, None).is_none() {
            return;
        }
        if let Some(index) = self.unused_version(name) {
            self.pause += self.items.remove(index).0;
        }
        if self.items.iter().any(|(_, item)| !matches!(item, Item::File(_))) {
            self.push(chore(idle(&self.running()), &format!("rm -f /{}", shell_word(name))));
        }
    }

    fn unused_version(&self, name: &str) -> Option<usize> {
        let files = self.items.iter().enumerate().rev().map_while(|(index, (_, item))| match item {
            Item::File(file) => Some((index, file)),
            _ => None,
        });
        files.filter(|(_, file)| file.name == name).map(|(index, _)| index).next()
    }

    /// The body goes before the command that fetched it.
    fn downloaded(&mut self, id: u32, text: &str) -> Option<()> {
        let name = self.fetching.iter().rfind(|(asker, _)| *asker == id)?.1.clone();
        let number = self.seat(id)?.number;
        let index = self.items.iter().rposition(|(_, item)| {
            matches!(item, Item::Command(command) if command.terminal == number && command.input.is_some())
        })?;
        self.items.insert(index, (0, Item::File(File { name, text: text.into(), hidden: false })));
        self.telling_pauses += usize::from(index < self.telling_pauses);
        Some(())
    }

    fn run(&mut self, id: u32, line: &str, seat: Seat) {
        // A new terminal starts at home, wherever an earlier one with its number went.
        let moved = |(_, item): &(u64, Item)| {
            matches!(item, Item::Command(Command { input: Some(line), terminal, .. })
                if *terminal == seat.number && line.split_whitespace().any(|word| word == "cd"))
        };
        let is_new = self.seat(id).is_none();
        self.terminals.retain(|(other, _)| *other != id);
        self.terminals.push((id, seat));
        if is_new && self.items.iter().any(moved) {
            self.push(chore(seat.number, "cd"));
        }
        if !line.trim().is_empty() {
            self.push(Item::Command(seat.command(Some(line))));
        }
    }

    fn end(&mut self, id: u32, ending: Ending, code: i32) {
        let Some(seat) = self.seat(id) else { return };
        if self.running().contains(&seat.number) {
            let expected = Vec::from_iter((code != 0 && seat.hidden).then(|| format!("? {code}")));
            self.turn(seat, |turn| (turn.ending, turn.expected) = (ending, expected));
            // Played again, the command waits as long as it did.
            if ending == Ending::Finish {
                self.pause = 0;
            }
        }
    }

    /// Changes the running command, or a return to it if something else came between.
    fn turn(&mut self, seat: Seat, change: impl FnOnce(&mut Command)) {
        if !matches!(self.items.last(), Some((_, Item::Command(last))) if last.terminal == seat.number) {
            self.push(Item::Command(seat.command(None)));
        }
        if let Some((_, Item::Command(turn))) = self.items.last_mut() {
            change(turn);
        }
    }

    /// Notes a file's text, or that it is gone, and gives the text before.
    fn replace(&mut self, name: &str, text: Option<&str>) -> Option<String> {
        let old = self
            .files
            .iter()
            .position(|(other, _)| other == name)
            .map(|index| self.files.swap_remove(index).1);
        self.files.extend(text.map(|text| (name.into(), text.into())));
        old
    }

    fn seat(&self, id: u32) -> Option<Seat> {
        self.terminals.iter().find(|(other, _)| *other == id).map(|(_, seat)| *seat)
    }

    fn running(&self) -> Vec<u32> {
        let mut running = Vec::new();
        self.items.iter().for_each(|(_, item)| track_running(&mut running, item));
        running
    }
}

impl Seat {
    fn command(self, line: Option<&str>) -> Command {
        let Self { number: terminal, hidden } = self;
        Command {
            input: line.map(String::from),
            terminal,
            hidden,
            ending: Ending::KeepRunning,
            ..Command::new("")
        }
    }
}

/// A command that nobody typed, which does what the page did by other means.
fn chore(terminal: u32, line: &str) -> Item {
    Item::Command(Command { terminal, hidden: true, ..Command::new(line) })
}

fn track_running(running: &mut Vec<u32>, item: &Item) {
    if let Item::Command(command) = item {
        running.retain(|number| *number != command.terminal);
        running.extend((command.ending == Ending::KeepRunning).then_some(command.terminal));
    }
}

fn idle(running: &[u32]) -> u32 {
    (1..).find(|number| !running.contains(number)).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use messages::terminal::Event;

    use super::*;

    /// Each line is an input: `run`, `start` (a command that blocks), `end`, `stop`, `write`, `remove`, `idle` or `busy`.
    fn record(recording: &mut Recording, script: &str) -> String {
        for line in script.lines() {
            let [verb, subject, rest] = line.splitn(3, ' ').chain([""]).take(3).collect::<Vec<_>>()[..]
            else {
                panic!("{line}")
            };
            let number = subject.parse().unwrap_or(0);
            let input = match verb {
                "run" | "start" => Input::Run { terminal: number, line: rest.into() },
                "stop" => Input::Interrupt { terminal: number },
                "end" => Input::Finish { terminal: number },
                "write" => Input::WriteFile { name: subject.into(), text: format!("{rest}\n") },
                "remove" => Input::RemoveFile { name: subject.into() },
                _ => Input::Advance { ms: number },
            };
            let exit =
                Event { terminal: number, kind: EventKind::Exit { code: 0, directory: String::new() } };
            let events = Vec::from_iter(matches!(verb, "run" | "end" | "stop").then_some(exit));
            let traces = Vec::from_iter((verb == "busy").then(Default::default));
            recording.record(
                &input,
                &Update { events, traces, ..Update::default() },
                Seat { number, hidden: false },
            );
        }
        let text = recording.scenario().to_string();
        assert_eq!(Scenario::parse(&text).map(|again| again.to_string()).as_ref(), Ok(&text));
        text.lines().skip(1).collect::<Vec<_>>().join(" / ")
    }

    #[test]
    fn inputs_become_a_scenario() {
        let cases = [
            (
                "write a 1\nwrite b 1\nwrite a 2\nremove b\nrun 1 ls\nwrite a 2",
                "-- a -- / 2 / -- terminal -- / $ ls",
            ),
            (
                "write a 1\nrun 1 ls\nremove a",
                "-- a -- / 1 / -- terminal -- / $ ls / -- terminal hidden -- / $ rm -f /a",
            ),
            ("run 1 ls\nidle 9000\nrun 1 ls", "$ ls / $ ls"),
            ("start 1 sleep 5\nbusy 5000\nend 1", "$ sleep 5"),
            ("start 1 watch\nstop 1", "$ watch / ^C"),
            (
                "start 1 watch\nrun 2 ls\nstop 1",
                "$ watch / ... / -- terminal 2 -- / $ ls / -- terminal -- / ^C",
            ),
            (
                "start 1 wait\nrun 2 ls\nend 1\nrun 1 ls",
                "$ wait / ... / -- terminal 2 -- / $ ls / -- terminal -- / $ ls",
            ),
            (
                "start 1 watch\nidle 1500\nrun 2 ls\nbusy 3000\nrun 2 ls\nidle 9000",
                "$ watch / ... / -- terminal 2 hidden -- / $ sleep 2 / -- terminal 2 -- / $ ls / \
                 -- terminal 2 hidden -- / $ sleep 3 / -- terminal 2 -- / $ ls",
            ),
        ];
        for (script, scenario) in cases {
            assert_eq!(record(&mut Recording::default(), script), scenario, "{script}");
        }
    }

    #[test]
    fn a_new_page_starts_idle_at_home_as_the_administrator() {
        let mut recording = Recording::default();
        recording.resume(Scenario::parse("#! as dev\n$ cd a\n$ watch\n...").unwrap(), &Files::default());
        assert_eq!(
            record(&mut recording, "run 1 ls"),
            "#! as dev / $ cd a / $ watch / ^C / #! as / -- terminal hidden -- / $ cd / -- terminal -- / $ ls"
        );
    }
}
