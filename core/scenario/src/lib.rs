//! Plays scenarios, and compares what their commands print with what the file expects.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod known;
mod masks;
mod report;

use formats::scenario::{Command, Ending, Item, ParseError, Scenario, Settings, is_url};
pub use known::unexplained;
use messages::terminal::EventKind;
pub use report::{Report, Turn};

use shell::{DiscoveryCache, Options, Output, Shell};
use std::collections::BTreeMap;

/// Plays a scenario's text on a fresh cluster, whose clock starts at `now_ms` unless the text says otherwise.
pub fn run_scenario(text: &str, now_ms: i64) -> Result<Report, ParseError> {
    let Scenario { settings, items } = Scenario::parse(text)?;
    Ok(play(&mut shell_for(&settings, now_ms), &items))
}

/// A fresh cluster with a scenario's settings.
pub fn shell_for(settings: &Settings, now_ms: i64) -> Shell {
    Shell::new(Options {
        now_ms: settings.start_ms.unwrap_or(now_ms),
        seed: settings.seed.unwrap_or_default(),
        node: settings.node,
        discovery_cache: if settings.warm_cache { DiscoveryCache::Warm } else { DiscoveryCache::Cold },
    })
}

/// Plays the items in order. A task is played as its solution, then its check.
pub fn play(shell: &mut Shell, items: &[Item]) -> Report {
    let mut player = Player { shell, bodies: BTreeMap::new(), turns: Vec::new() };
    player.items(items);
    Report { turns: player.turns }
}

/// Whether a task's check prints what it should. It runs as the administrator, on a copy.
pub fn passes(shell: &Shell, check: &Command) -> bool {
    play(&mut shell.fork(), &[Item::ActAs(None), Item::Command(check.clone())]).passed()
}

struct Player<'a> {
    shell: &'a mut Shell,
    /// What fetching each URL gives.
    bodies: BTreeMap<String, String>,
    turns: Vec<Turn>,
}

impl Player<'_> {
    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Prose(_) | Item::PlaygroundOnly => {}
                Item::File(file) if is_url(&file.name) => {
                    self.bodies.insert(file.name.clone(), file.text.clone());
                }
                Item::File(file) => self.shell.write_file(&file.name, &file.text),
                Item::Command(command) => self.command(command),
                Item::ActAs(user) => self.shell.act_as(user.clone()),
                Item::Undo => drop(self.shell.undo()),
                Item::Task(task) => {
                    self.items(&task.solution);
                    self.command(&task.check);
                }
            }
        }
    }

    fn command(&mut self, command: &Command) {
        let Command { input, terminal, edits, expected, ending, position, .. } = command;
        let (shell, mut output, mut edits) = (&mut *self.shell, Output::default(), edits.iter());
        let mut answers = |question: &EventKind| match question {
            EventKind::Fetch { url } => self.bodies.get(url).cloned(),
            _ => edits.next().cloned(),
        };
        if let Some(line) = input {
            shell.start(*terminal, line);
        }
        if *ending == Ending::Finish {
            shell.finish(*terminal, &mut output, &mut answers);
        }
        while let Some(answer) = shell.collect(*terminal, &mut output).and_then(|question| answers(&question))
        {
            shell.answer_fetch(*terminal, Ok(answer));
        }
        if *ending == Ending::Interrupt {
            shell.interrupt(*terminal);
            shell.collect(*terminal, &mut Output::default());
        }
        self.turns.push(Turn {
            input: input.clone().unwrap_or_else(|| format!("# back in terminal {terminal}")),
            line: *position,
            expected: expected.clone(),
            actual: masks::render(&output, shell.started_ms()..=shell.now_ms()),
        });
    }
}
