//! Writes down what the author does and sees, as a scenario with the output as it was printed.

mod files;

use std::collections::BTreeMap;

use formats::scenario::{Command, Control, Ending, File, Item, Reopening, Scenario, Settings};
use messages::protocol::{Input, Start, Update};
use messages::sharing::{CUT, transcript};
use messages::terminal::EventKind;

/// How much of one command's output is kept.
const MOST_PRINTED_BYTES: usize = 256 << 10;
/// A larger recording is not saved. After a reload, the next one begins with the stored objects instead.
const MOST_SAVED_BYTES: usize = 2 << 20;
const SAVED_PREFIX: &str = "recording 2 until ";

#[derive(Default)]
pub struct Recording {
    settings: Settings,
    items: Vec<Item>,
    /// The present text of each file whose last item only holds its place.
    unread: BTreeMap<String, String>,
    /// A digest of each file as playing the items leaves it, not counting those that hold a place.
    played: BTreeMap<String, u64>,
    /// The terminals that have run something, by the page's id.
    terminals: BTreeMap<u32, Terminal>,
    /// The seed of the cluster to come. Until it has started, inputs belong to the one before.
    awaited_seed: Option<u32>,
    now_ms: i64,
}

/// How the page shows what an input names.
#[derive(Clone, Copy, Default)]
pub struct Appearance {
    /// The number on the terminal's tab.
    pub terminal: u32,
    /// The command or the file is a scenario's hidden set-up.
    pub hidden: bool,
}

#[derive(Default)]
struct Terminal {
    appearance: Appearance,
    is_running: bool,
    /// The edit or the fetch for which the command waits.
    question: Option<EventKind>,
    printed_bytes: usize,
}

impl Recording {
    /// Begins with a start of the engine. `saved` is what led to its objects and to these files. If there are objects
    /// and nothing says how they came about, `carried_note` tells that to whoever gets the recording.
    pub fn new<'a>(
        start: &Start,
        saved: Option<&str>,
        files: impl Iterator<Item = (&'a str, &'a str)>,
        carried_note: &str,
    ) -> Self {
        let settings = Settings {
            kubernetes: Some(start.release),
            oldest: None,
            node: start.node,
            warm_cache: start.warm_cache,
            seed: Some(start.seed.into()),
            start_ms: Some(start.now_ms),
        };
        let mut recording =
            Self { settings, awaited_seed: Some(start.seed), now_ms: start.now_ms, ..Self::default() };
        let Some(objects) = &start.objects else { return recording };
        let reopening = Reopening { seed: start.seed, ..Reopening::default() };
        // What another release has answered would be played differently on this one.
        let is_of_this_release =
            |(earlier, _): &(Scenario, _)| earlier.settings.kubernetes.unwrap_or_default() == start.release;
        if let Some((earlier, ended_ms)) = saved.and_then(read_saved).filter(is_of_this_release) {
            recording.resume(earlier, files);
            recording.wait(ended_ms.map_or(0, |ended_ms| start.now_ms.saturating_sub(ended_ms)));
            recording.control(Control::Reopen(reopening));
            let last_user = recording.items.iter().rfind(|item| matches!(item, Item::ActAs(_)));
            if matches!(last_user, Some(Item::ActAs(Some(_)))) {
                recording.act_as(None);
            }
        } else {
            recording.control(Control::Note(carried_note.into()));
            let objects = objects.trim_end().into();
            recording.control(Control::Reopen(Reopening { objects, revision: start.revision, ..reopening }));
        }
        recording
    }

    /// The text that [`Self::new`] takes: a line with the format and the cluster's time, then the scenario.
    /// `unrecorded` are the files that are saved with it, although their writing has yet to be recorded.
    pub fn to_saved<'a>(&self, unrecorded: impl IntoIterator<Item = (&'a str, &'a str)>) -> Option<String> {
        if self.items.iter().map(size).sum::<usize>() > MOST_SAVED_BYTES {
            return None;
        }
        let mut items = self.items_that_matter();
        items.extend(unrecorded.into_iter().filter_map(|(name, text)| self.missing_place(name, text)));
        let scenario = Scenario { settings: self.settings.clone(), items };
        Some(format!("{SAVED_PREFIX}{}\n{scenario}", self.now_ms))
    }

    /// The lines of the commands that were typed or clicked.
    pub fn typed(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter_map(Item::typed)
    }

    /// Whether it has more to share than files.
    pub fn has_history(&self) -> bool {
        self.has_commands() || self.items.iter().any(Item::is_copy_of_objects)
    }

    pub fn has_commands(&self) -> bool {
        lines(&self.items).next().is_some()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn record(&mut self, input: &Input, update: &Update, appearance: Appearance) {
        if let Some(seed) = self.awaited_seed {
            if matches!(input, Input::Start(start) if start.seed == seed) {
                self.awaited_seed = None;
            }
            return;
        }
        self.take_input(input, appearance);
        self.now_ms = update.status.now_ms;

        // A command's own output comes before what it made other terminals print.
        let mut terminals = Vec::from_iter(input.terminal());
        for event in &update.events {
            self.follow_files(&event.kind);
            if !terminals.contains(&event.terminal) {
                terminals.push(event.terminal);
            }
        }
        for id in terminals {
            let events = update.events.iter().filter(|event| event.terminal == id).map(|event| &event.kind);
            let was_interrupted = *input == Input::Interrupt { terminal: id };
            self.take_events(id, &events.collect::<Vec<_>>(), was_interrupted);
        }
    }

    fn take_input(&mut self, input: &Input, appearance: Appearance) {
        match input {
            Input::WriteFile { name, text } => self.write(name, text, appearance.hidden),
            Input::RemoveFile { name } => self.remove(name),
            Input::Run { terminal, line } => self.run(*terminal, line, appearance),
            Input::CloseTerminal { terminal } => self.close(*terminal),
            Input::AnswerEdit { terminal, text } => self.edited(*terminal, text.as_deref()),
            Input::AnswerFetch { terminal, body } => self.fetched(*terminal, body),
            Input::Advance { ms } => self.wait((*ms).into()),
            Input::ActAs { user } => self.act_as(user.clone()),
            Input::Undo => self.items.push(Item::Undo),
            Input::HoldReconciles => self.control(Control::Hold),
            Input::StepReconcile => self.control(Control::Step),
            Input::ReleaseReconciles => self.control(Control::Release),
            Input::SupportSince { oldest } => self.settings.oldest = *oldest,
            Input::Reopen(reopening) => {
                self.terminals.clear();
                self.interrupt_all();
                self.control(Control::Reopen(reopening.clone()));
            }
            // Whatever else changes the cluster cannot be played again, which the check before sharing finds.
            _ => {}
        }
    }

    fn resume<'a>(&mut self, earlier: Scenario, files: impl Iterator<Item = (&'a str, &'a str)>) {
        self.settings = Settings { kubernetes: self.settings.kubernetes, oldest: None, ..earlier.settings };
        self.items = earlier.items;
        self.resume_files(files);
        self.interrupt_all();
    }

    fn act_as(&mut self, user: Option<String>) {
        self.items.pop_if(|last| matches!(last, Item::ActAs(_)));
        self.items.push(Item::ActAs(user));
    }

    fn interrupt_all(&mut self) {
        for terminal in formats::scenario::left_running(&self.items) {
            self.turn(Appearance { terminal, hidden: false }, |turn| turn.ending = Ending::Interrupt);
        }
    }

    fn control(&mut self, control: Control) {
        self.items.push(Item::Control(control));
    }

    fn wait(&mut self, ms: i64) {
        let Ok(ms @ 1..) = u64::try_from(ms) else { return };
        match self.items.last_mut() {
            Some(Item::Control(Control::Wait { ms: earlier })) => *earlier += ms,
            _ => self.control(Control::Wait { ms }),
        }
    }

    fn run(&mut self, id: u32, line: &str, appearance: Appearance) {
        // A terminal that was closed before its command started has no number.
        if line.trim().is_empty() || appearance.terminal == 0 {
            return;
        }
        self.terminals.insert(id, Terminal { appearance, is_running: true, ..Terminal::default() });
        self.items.push(Item::Command(Command { input: Some(line.into()), ..appearance.turn() }));
    }

    fn close(&mut self, id: u32) {
        let Some(terminal) = self.terminals.remove(&id) else { return };
        if terminal.is_running {
            self.turn(terminal.appearance, |turn| turn.ending = Ending::Interrupt);
        }
        self.control(Control::Close { terminal: terminal.appearance.terminal });
    }

    /// To kubectl, an editor that is closed has saved what it was given.
    fn edited(&mut self, id: u32, saved: Option<&str>) {
        if let Some((appearance, EventKind::Edit { text: offered, .. })) = self.answer(id) {
            self.turn(appearance, |turn| turn.edits.push(saved.map_or(offered, String::from)));
        }
    }

    /// When it is played the answer comes at once, so it goes before the command, and so does the time that it took.
    fn fetched(&mut self, id: u32, body: &Result<String, String>) {
        let Some((appearance, EventKind::Fetch { url })) = self.answer(id) else { return };
        let asked = self.items.iter().rposition(|item| {
            matches!(item, Item::Command(command) if command.terminal == appearance.terminal && command.input.is_some())
        });
        let Some(asked) = asked else { return };
        let answer = match body {
            Ok(text) => Item::File(File { name: url, text: text.clone(), hidden: false }),
            Err(reason) => Item::Control(Control::Unreachable { url, reason: reason.clone() }),
        };
        if matches!(self.items[asked + 1..], [Item::Control(Control::Wait { .. })]) {
            self.items.swap(asked, asked + 1);
        }
        self.items.insert(asked, answer);
    }

    fn answer(&mut self, id: u32) -> Option<(Appearance, EventKind)> {
        let terminal = self.terminals.get_mut(&id)?;
        Some((terminal.appearance, terminal.question.take()?))
    }

    fn take_events(&mut self, id: u32, events: &[&EventKind], was_interrupted: bool) {
        let Some(terminal) = self.terminals.get_mut(&id).filter(|terminal| terminal.is_running) else {
            return;
        };
        for event in events {
            match event {
                EventKind::Edit { .. } | EventKind::Fetch { .. } => {
                    terminal.question = Some((*event).clone())
                }
                EventKind::Exit { .. } => terminal.is_running = false,
                _ => {}
            }
        }
        // `^C` says all that the exit status would.
        let shown = events
            .iter()
            .copied()
            .filter(|event| !(was_interrupted && matches!(event, EventKind::Exit { .. })));
        let lines = terminal.keep(transcript(shown));
        let ending = match (terminal.is_running, was_interrupted) {
            (true, _) if lines.is_empty() => return,
            (true, _) => Ending::KeepRunning,
            (false, true) => Ending::Interrupt,
            (false, false) => Ending::Finish,
        };
        let appearance = terminal.appearance;
        self.turn(appearance, |turn| {
            turn.expected.extend(lines);
            turn.ending = ending;
        });
    }

    /// Changes the running command, or a return to it if something else came between.
    fn turn(&mut self, appearance: Appearance, change: impl FnOnce(&mut Command)) {
        if !matches!(self.items.last(), Some(Item::Command(last)) if last.terminal == appearance.terminal) {
            self.items.push(Item::Command(appearance.turn()));
        }
        if let Some(Item::Command(turn)) = self.items.last_mut() {
            change(turn);
        }
    }
}

impl Appearance {
    fn turn(self) -> Command {
        Command { hidden: self.hidden, ..Command::back_in(self.terminal, Ending::KeepRunning) }
    }
}

impl Terminal {
    /// The lines that fit, and always the exit status.
    fn keep(&mut self, lines: Vec<String>) -> Vec<String> {
        let mut kept = Vec::new();
        for line in lines {
            let had_room = self.printed_bytes <= MOST_PRINTED_BYTES;
            self.printed_bytes = self.printed_bytes.saturating_add(line.len());
            if self.printed_bytes <= MOST_PRINTED_BYTES || line.starts_with('?') {
                kept.push(line);
            } else if had_room {
                kept.push(CUT.into());
            }
        }
        kept
    }
}

/// The scenario, and the cluster's time at its end. Format 1 was the scenario alone, without output.
fn read_saved(saved: &str) -> Option<(Scenario, Option<i64>)> {
    let Some(rest) = saved.strip_prefix(SAVED_PREFIX) else {
        return Some((Scenario::parse(saved).ok()?, None));
    };
    let (ended_ms, scenario) = rest.split_once('\n')?;
    Some((Scenario::parse(scenario).ok()?, ended_ms.parse().ok()))
}

fn size(item: &Item) -> usize {
    match item {
        Item::File(file) => file.text.len(),
        Item::Command(turn) => {
            turn.input.iter().chain(&turn.edits).chain(&turn.expected).map(String::len).sum()
        }
        Item::Control(Control::Reopen(reopening)) => reopening.objects.len(),
        _ => 0,
    }
}

fn lines(items: &[Item]) -> impl Iterator<Item = &str> {
    items.iter().filter_map(|item| match item {
        Item::Command(command) => command.input.as_deref(),
        _ => None,
    })
}
