//! Plays scenarios, and compares what their commands print with what the file expects.

mod masks;
mod report;

use crd_playground_messages::scenario::{Command, Ending, Item, ParseError, Scenario, Settings, is_url};
use crd_playground_messages::terminal::EventKind;
pub use report::{Report, Turn};

use crate::shell::{DiscoveryCache, Options, Output, Playground};
use crate::sorted::SortedMap;

/// Plays a scenario's text on a fresh cluster, whose clock starts at `now_ms` unless the text says otherwise.
pub fn run_scenario(text: &str, now_ms: i64) -> Result<Report, ParseError> {
    let Scenario { settings, items } = Scenario::parse(text)?;
    Ok(Playground::for_scenario(&settings, now_ms).play(&items))
}

#[doc(hidden)]
impl Playground {
    pub fn for_scenario(settings: &Settings, now_ms: i64) -> Playground {
        Playground::new(Options {
            now_ms: settings.start_ms.unwrap_or(now_ms),
            seed: settings.seed.unwrap_or_default(),
            node: settings.node,
            discovery_cache: if settings.warm_cache { DiscoveryCache::Warm } else { DiscoveryCache::Cold },
        })
    }

    /// A task is played as its solution, then its check.
    pub fn play(&mut self, items: &[Item]) -> Report {
        let mut player = Player { playground: self, bodies: SortedMap::default(), turns: Vec::new() };
        player.items(items);
        Report { turns: player.turns }
    }

    /// Whether a task's check prints what it should. It runs as the administrator, on a copy.
    pub fn passes(&self, check: &Command) -> bool {
        self.fork().play(&[Item::ActAs(None), Item::Command(check.clone())]).passed()
    }
}

struct Player<'a> {
    playground: &'a mut Playground,
    /// What fetching each URL gives.
    bodies: SortedMap<String, String>,
    turns: Vec<Turn>,
}

impl Player<'_> {
    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Prose(_) | Item::PlaygroundOnly => {}
                Item::File(file) if is_url(&file.name) => {
                    self.bodies.insert(file.name.clone(), file.text.clone())
                }
                Item::File(file) => self.playground.write_file(&file.name, &file.text),
                Item::Command(command) => self.command(command),
                Item::ActAs(user) => self.playground.act_as(user.clone()),
                Item::Undo => drop(self.playground.undo()),
                Item::Task(task) => {
                    self.items(&task.solution);
                    self.command(&task.check);
                }
            }
        }
    }

    fn command(&mut self, command: &Command) {
        let Command { input, terminal, edits, expected, ending, position, .. } = command;
        let (playground, mut output, mut edits) = (&mut *self.playground, Output::default(), edits.iter());
        let mut answers = |question: &EventKind| match question {
            EventKind::Fetch { url } => self.bodies.get(url).cloned(),
            _ => edits.next().cloned(),
        };
        if let Some(line) = input {
            playground.start(*terminal, line);
        }
        if *ending == Ending::Finish {
            playground.finish(*terminal, &mut output, &mut answers);
        }
        while let Some(answer) =
            playground.collect(*terminal, &mut output).and_then(|question| answers(&question))
        {
            playground.answer_fetch(*terminal, Ok(answer));
        }
        if *ending == Ending::Interrupt {
            playground.interrupt(*terminal);
            playground.collect(*terminal, &mut Output::default());
        }
        self.turns.push(Turn {
            input: input.clone().unwrap_or_else(|| format!("# back in terminal {terminal}")),
            line: *position,
            expected: expected.clone(),
            actual: masks::render(&output, playground.started_ms()..=playground.now_ms()),
        });
    }
}
