//! Before a recording is shared, finds out whether playing it gives what its author saw.

use std::collections::BTreeMap;

use formats::scenario::{Command, Ending, Item, Scenario, left_running};
use messages::sharing::{Access, CUT, FileUse, Reproduce, Reproduction, transcript};
use messages::terminal::EventKind;
use shell::{Output, Shell};
use text::json;

use crate::player::Player;
use crate::report::Report;
use crate::{masks, shell_for};

/// `author` is the shell in which the recording was made.
pub fn reproduce(author: &Shell, query: &Reproduce) -> Option<Reproduction> {
    let seen = Scenario::parse(&query.seen).ok()?;
    let mut exact = Replay::of(&seen);
    // The author's clock has gone on since the recording was taken.
    exact.shell.advance(author.now_ms().saturating_sub(exact.shell.now_ms()).try_into().unwrap_or(0));
    if !exact.agrees_with(author, &query.left_out, &str::to_owned) {
        return None;
    }

    let lifetime = seen.settings.start_ms.unwrap_or_default()..=author.now_ms();
    let timeless = |text: &str| {
        let output = Output { stdout: text.into(), ..Output::default() };
        let lines = masks::render(&output, lifetime.clone());
        lines.iter().flat_map(|line| line.split_whitespace().skip(1)).filter(|word| !is_age(word)).collect()
    };
    let plain = seen.without_timing();
    let needs_timing = plain != seen && !Replay::of(&plain).agrees_with(author, &query.left_out, &timeless);
    Some(Reproduction { scenario: exact.report.update(&query.seen), needs_timing, uses: exact.uses })
}

struct Replay {
    shell: Shell,
    report: Report,
    outputs: Vec<Outputs>,
    uses: Vec<FileUse>,
}

/// The lines of one command, over all its turns.
#[derive(Default)]
struct Outputs {
    seen: Vec<String>,
    replayed: Vec<String>,
}

impl Replay {
    fn of(scenario: &Scenario) -> Self {
        let mut shell = shell_for(&scenario.settings, 0);
        let mut player = Player::new(&mut shell);
        let mut turns = Vec::new();
        let mut outputs: Vec<Outputs> = Vec::new();
        let mut uses = Vec::new();
        let mut commands = 0;
        // For each terminal, the index in `outputs` of its last command.
        let mut latest = BTreeMap::new();

        let last_looks = left_running(&scenario.items).into_iter();
        let last_looks: Vec<Item> = last_looks
            .map(|terminal| Item::Command(Command::back_in(terminal, Ending::KeepRunning)))
            .collect();
        for (index, item) in scenario.items.iter().chain(&last_looks).enumerate() {
            commands += usize::from(item.typed().is_some());
            let (Some(played), Item::Command(command)) = (player.play(item).pop(), item) else { continue };
            if command.input.is_some() {
                latest.insert(command.terminal, outputs.len());
                outputs.push(Outputs::default());
            }
            if let Some(output) = latest.get(&command.terminal).and_then(|index| outputs.get_mut(*index)) {
                output.seen.extend_from_slice(&command.expected);
                output.replayed.extend(transcript(&played.events));
            }
            uses.extend(played.events.iter().filter_map(|event| file_use(event, commands)));
            if index < scenario.items.len() {
                turns.push(played.turn);
            }
        }
        Self { shell, report: Report { turns }, outputs, uses }
    }

    /// `essence` gives what counts of a text.
    fn agrees_with(&self, author: &Shell, left_out: &[String], essence: &dyn Fn(&str) -> String) -> bool {
        let files = |shell: &Shell| -> Vec<(String, String)> {
            let files = shell.files();
            let shared = files.iter().filter(|(name, _)| !left_out.iter().any(|other| other == name));
            shared.map(|(name, text)| (name.into(), essence(text))).collect()
        };
        let objects = |shell: &Shell| -> Vec<String> {
            shell.cluster().store().iter().map(|(_, object)| essence(&json::to_string(object))).collect()
        };
        self.outputs.iter().all(|output| output.agree(essence))
            && files(&self.shell) == files(author)
            && objects(&self.shell) == objects(author)
    }
}

impl Outputs {
    fn agree(&self, essence: &dyn Fn(&str) -> String) -> bool {
        match self.seen.iter().position(|line| line == CUT) {
            Some(cut) => {
                flattened(&self.replayed, essence).starts_with(&flattened(&self.seen[..cut], essence))
            }
            None => flattened(&self.replayed, essence) == flattened(&self.seen, essence),
        }
    }
}

/// The text with a mark wherever the stream changes. Spaces don't count, as turns may cut a line in other places.
fn flattened(lines: &[String], essence: &dyn Fn(&str) -> String) -> String {
    let mut flat = String::new();
    for run in lines.chunk_by(|line, next| line.get(..1) == next.get(..1)) {
        let text: Vec<&str> = run.iter().map(|line| line.get(2..).unwrap_or_default()).collect();
        flat.extend(run.first().and_then(|line| line.get(..1)));
        flat.extend(essence(&text.join("\n")).split_whitespace());
    }
    flat
}

fn file_use(event: &EventKind, commands: usize) -> Option<FileUse> {
    let (name, access) = match event {
        EventKind::FileRead { name } => (name, Access::Read),
        EventKind::FileWritten { name, .. } | EventKind::FileRemoved { name } => (name, Access::Written),
        _ => return None,
    };
    Some(FileUse { name: name.clone(), commands, access })
}

/// As kubectl prints one, such as `5m30s`, or as it is masked.
pub(crate) fn is_age(word: &str) -> bool {
    let is_part = |part: &str| {
        let number = part.strip_suffix(UNITS).unwrap_or_default();
        !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
    };
    word == "Ns" || word.split_inclusive(UNITS).all(is_part)
}

const UNITS: [char; 5] = ['s', 'm', 'h', 'd', 'y'];
