//! The scenario format: files, commands and expected output in one text. `docs/scenarios.md` is its manual.

mod mistake;
mod parse;
mod write;

use std::fmt;

use release::Release;
use serde::{Deserialize, Serialize};

pub use self::mistake::{Mistake, MistakeKind};
pub use self::parse::{Reading, Stray};

/// The newest version of the format that this build reads. It writes the oldest that can hold the scenario.
pub const VERSION: u32 = 3;

/// A file with such a name stands for what the URL gives.
pub fn is_url(name: &str) -> bool {
    name.starts_with("https://") || name.starts_with("http://")
}

/// A test, lesson, link or embed. `Display` writes it; `{:#}` declares the newest version, for a text to be edited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scenario {
    pub settings: Settings,
    pub items: Vec<Item>,
}

/// The cluster options of the `#! scenario` line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// A scenario that names no release is played on the default one.
    pub kubernetes: Option<Release>,
    /// The oldest release that the project supports. It changes the page's marks, and no answer.
    pub oldest: Option<Release>,
    /// Whether a simulated node runs workloads.
    pub node: bool,
    /// Whether kubectl keeps its discovery cache between commands.
    pub warm_cache: bool,
    pub seed: Option<u64>,
    /// The clock's start, in milliseconds since 1970.
    pub start_ms: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// Comment lines without their `# `: Markdown, in a lesson. A step's heading is always its first line.
    Prose(String),
    /// A file to write. One named by a URL is what fetching that URL gives.
    File(File),
    Command(Command),
    Task(Task),
    /// From here to the next heading, a real cluster can't follow.
    PlaygroundOnly,
    /// Later commands run as this user, or as the administrator again.
    ActAs(Option<String>),
    /// Takes back the last command that changed the cluster.
    Undo,
    Control(Control),
}

/// What the page does besides running commands. These came with version 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Control {
    /// The cluster's clock moves on.
    Wait {
        ms: u64,
    },
    /// A file is deleted.
    Remove {
        name: String,
    },
    /// A terminal is closed, with its folder and its variables.
    Close {
        terminal: u32,
    },
    /// Controllers wait for `Step`, until `Release`.
    Hold,
    Step,
    Release,
    Reopen(Reopening),
    /// Fetching the URL fails.
    Unreachable {
        url: String,
        reason: String,
    },
    /// Words for the reader, which the terminal shows.
    Note(String),
    /// The pane shows the tab of this name: a file, or one of the inspector's. This came with version 3.
    Show {
        name: String,
        pane: Pane,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    LeftEditor,
    RightEditor,
    Inspector,
}

/// As after a reload, a new server and new terminals take over the files and the stored objects.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reopening {
    pub seed: u32,
    /// Stored objects as JSON, one a line. Unless it is empty, they replace the cluster's own.
    pub objects: String,
    /// The revision of the store that held `objects`.
    pub revision: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub text: String,
    pub hidden: bool,
}

/// A turn in one terminal: a command typed there, or a return to the one that still runs there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// What is typed, possibly several lines; `None` for a return.
    pub input: Option<String>,
    /// Counted from 1.
    pub terminal: u32,
    pub hidden: bool,
    /// The texts saved, in turn, when the command opens an editor.
    pub edits: Vec<String>,
    /// The expected `|`, `!` and `?` lines, prefixes included.
    pub expected: Vec<String>,
    pub ending: Ending,
    /// How many lines of the source come before `expected`; 0 if it was not parsed.
    pub position: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The command runs to its end.
    Finish,
    /// `...`: the scenario goes on while the command runs.
    KeepRunning,
    /// `^C`.
    Interrupt,
}

/// Something for the reader to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    /// Markdown.
    pub goal: String,
    pub solution: Vec<Item>,
    /// Prints what is expected once the goal is reached.
    pub check: Command,
    /// Markdown for a reader whose attempt fails the check. It may be empty, and came with version 2.
    pub hint: String,
}

/// A heading and what stands under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<'a> {
    /// Empty for what comes before the first heading.
    pub title: &'a str,
    /// The first is the prose that starts with the heading.
    pub items: &'a [Item],
}

/// Why a text is not a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

impl Scenario {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Ok(Reading::of(text).into_scenario()?)
    }

    /// Whether it is played at the reader's pace, and not at once.
    pub fn is_lesson(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Task(_)) || item.heading().is_some())
    }

    /// The items, cut at each heading.
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let steps = self.items.chunk_by(|_, next| next.heading().is_none());
        steps.map(|items| Step { title: items.first().and_then(Item::heading).unwrap_or_default(), items })
    }

    /// Without the pauses and the reloads between its commands.
    pub fn without_timing(&self) -> Self {
        let mut items: Vec<Item> = Vec::new();
        for item in &self.items {
            match (items.last_mut(), item) {
                (_, Item::Control(Control::Wait { .. })) => {}
                (_, Item::Control(Control::Reopen(reopening))) if reopening.objects.is_empty() => {}
                (Some(Item::Command(last)), Item::Command(turn))
                    if turn.input.is_none() && turn.terminal == last.terminal =>
                {
                    last.edits.extend_from_slice(&turn.edits);
                    last.expected.extend_from_slice(&turn.expected);
                    last.ending = turn.ending;
                }
                _ => items.push(item.clone()),
            }
        }
        Self { settings: self.settings.clone(), items }
    }

    /// The page shows what commands really print. It needs only the checks of tasks, and which set-up may fail.
    pub fn without_output(&self) -> Self {
        let mut scenario = self.clone();
        for item in &mut scenario.items {
            if let Item::Command(Command { hidden, expected, .. }) = item {
                expected.retain(|line| *hidden && line.starts_with('?'));
            }
        }
        scenario
    }

    /// What a link or an embed must hold. A lesson's output says which commands are meant to fail.
    pub fn for_playing(&self) -> Self {
        if self.is_lesson() { self.clone() } else { self.without_output() }
    }
}

/// The items with each task spelt out: its goal, its solution and its check.
pub fn with_solutions(items: &[Item]) -> Vec<Item> {
    let mut all = Vec::new();
    for item in items {
        if let Item::Task(task) = item {
            all.push(Item::Prose(task.goal.clone()));
            all.extend_from_slice(&task.solution);
            all.push(Item::Command(task.check.clone()));
        } else {
            all.push(item.clone());
        }
    }
    all
}

/// The terminals in which a command is still running after these items.
pub fn left_running(items: &[Item]) -> Vec<u32> {
    let mut running = Vec::new();
    for item in items {
        if let Item::Command(command) = item {
            running.retain(|terminal| *terminal != command.terminal);
            if command.ending == Ending::KeepRunning {
                running.push(command.terminal);
            }
        }
    }
    running
}

/// The index and the line of the command to which the turn at `index` belongs.
pub fn start_of(items: &[Item], index: usize) -> Option<(usize, &str)> {
    let Item::Command(turn) = items.get(index)? else { return None };
    items[..=index].iter().enumerate().rev().find_map(|(start, item)| match item {
        Item::Command(command) if command.terminal == turn.terminal => {
            Some((start, command.input.as_deref()?))
        }
        _ => None,
    })
}

/// The last version of each file, those of solutions too, that no later command overwrites.
pub fn latest_files(items: &[Item]) -> Vec<&File> {
    let mut files: Vec<&File> = Vec::new();
    for item in items {
        let newer = match item {
            Item::File(file) => vec![file],
            Item::Task(task) => latest_files(&task.solution),
            Item::Command(Command { input: Some(line), .. }) => {
                let written = crate::command_line::files_written(line);
                files.retain(|file| !written.contains(&file.name));
                continue;
            }
            _ => continue,
        };
        files.retain(|file| newer.iter().all(|other| other.name != file.name));
        files.extend(newer);
    }
    files
}

impl Item {
    /// Whether it puts stored objects into the cluster, which no command made.
    pub fn is_copy_of_objects(&self) -> bool {
        matches!(self, Self::Control(Control::Reopen(reopening)) if !reopening.objects.is_empty())
    }

    /// The line of a command that the reader sees.
    pub fn typed(&self) -> Option<&str> {
        match self {
            Self::Command(command) if !command.hidden => command.input.as_deref(),
            _ => None,
        }
    }

    /// The title of the step that this item starts.
    pub fn heading(&self) -> Option<&str> {
        let Self::Prose(text) = self else { return None };
        Heading::of(text.lines().next()?).filter(Heading::starts_step).map(|heading| heading.title)
    }
}

struct Heading<'a> {
    level: usize,
    title: &'a str,
}

impl<'a> Heading<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let rest = line.strip_prefix('#')?.trim_start_matches('#');
        Some(Self { level: line.len() - rest.len(), title: rest.strip_prefix(' ')? })
    }

    /// The deeper ones are subheadings, since version 3.
    fn starts_step(&self) -> bool {
        self.level <= 2
    }
}

impl Command {
    /// A command typed in the first terminal, with nothing expected of it.
    pub fn new(input: &str) -> Self {
        Self {
            input: Some(input.into()),
            terminal: 1,
            hidden: false,
            edits: Vec::new(),
            expected: Vec::new(),
            ending: Ending::Finish,
            position: 0,
        }
    }

    /// A return to the command that runs in this terminal.
    pub fn back_in(terminal: u32, ending: Ending) -> Self {
        Self { input: None, terminal, ending, ..Self::new("") }
    }

    pub fn is_expected_to_fail(&self) -> bool {
        self.expected.last().is_some_and(|line| line.starts_with('?'))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ParseError {}

#[cfg(test)]
mod tests {
    use super::*;

    const EVERYTHING: &str = r#"#! scenario 1 node warm-cache seed=7 start=1000
# # Title
#
# Prose.
-- setup.yaml hidden --
a: 1
-- "my file" quoted noeol --
>-- terminal --
-- terminal hidden --
$ kubectl apply -f setup.yaml
-- terminal 2 --
$ kubectl get pods -w
| NAME
...
# ## Second step
#! playground
#! as dev
-- terminal --
$ cat <<EOF
> a
>
> EOF
| a
|
$ kubectl edit pod/a
< first
<-
< second
! refused
? 1
#! undo
#! task
# Do it.
#! solution
-- terminal 2 --
| later
^C
#! check
$ true
"#;

    #[test]
    fn writes_what_it_reads() {
        let scenario = Scenario::parse(EVERYTHING).unwrap();
        assert_eq!(scenario.to_string(), EVERYTHING);
        assert_eq!(scenario.steps().map(|step| step.title).collect::<Vec<_>>(), ["Title", "Second step"]);
        let file = File { name: "my file".into(), text: "-- terminal --".into(), hidden: false };
        assert_eq!(scenario.items[2], Item::File(file));
    }

    #[test]
    fn only_what_is_new_is_written_as_version_2() {
        let controls = [
            "#! wait 1250ms\n",
            "#! remove\n> my  file\n",
            "#! close 2\n",
            "#! hold\n#! step\n#! release\n",
            "#! reopen seed=7\n",
            "#! reopen seed=7 revision=9\n> {}\n> {}\n",
            "#! unreachable\n> https://example.com/a b\n> server reported 404\n",
            "#! note\n> One\n>\n> two\n",
            "#! task\n# Do it.\n#! solution\n#! check\n# It is not done.\n$ true\n",
        ];
        for lines in controls {
            let text = format!("#! scenario 2\n{lines}");
            assert_eq!(Scenario::parse(&text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn only_what_is_new_is_written_as_version_3() {
        let tabs = "#! show left\n> a.yaml\n#! show right\n> b c\n#! show inspector\n> cases\n";
        for lines in ["# # Step\n# ### Subheading\n", tabs] {
            let text = format!("#! scenario 3\n{lines}");
            assert_eq!(Scenario::parse(&text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn every_heading_of_an_older_version_starts_a_step_and_still_does_when_written() {
        let titles =
            |scenario: &Scenario| scenario.steps().map(|step| step.title).collect::<Vec<_>>().join(" ");
        let steps = "# # One\n# ### Two\n# Prose.\n$ ls\n# #### Three\n";
        for first_line in ["", "#! scenario 1\n", "#! scenario 2\n"] {
            let scenario = Scenario::parse(&format!("{first_line}{steps}")).unwrap();
            assert_eq!(titles(&scenario), "One Two Three");
            assert_eq!(titles(&Scenario::parse(&format!("{scenario:#}")).unwrap()), "One Two Three");
        }
        assert_eq!(titles(&Scenario::parse(&format!("#! scenario 3\n{steps}")).unwrap()), "One");
    }

    #[test]
    fn comments_that_stand_apart_stay_apart() {
        let scenario = Scenario::parse("# One.\n\n# ```\n\n# # Two\n").unwrap();
        assert_eq!(scenario.items.len(), 3);
        assert_eq!(Scenario::parse(&scenario.to_string()), Ok(scenario));
    }

    #[test]
    fn reading_goes_on_after_a_mistake() {
        let reading = Reading::of(
            "# # One\nls\n#! task\n# Goal\n#! solution\n#! nothing\n#! check\n$ ls\n-- a --\n$ ls\n",
        );
        assert_eq!(reading.mistakes.iter().map(|mistake| mistake.line).collect::<Vec<_>>(), [2, 6]);
        assert_eq!(reading.item_lines, [1, 3, 9]);
        assert_eq!(reading.strays, [Stray { line: 10, file: "a".into() }]);
    }

    #[test]
    fn reads_windows_files() {
        let saved = format!("\u{feff}{}", EVERYTHING.replace('\n', "\r\n"));
        assert_eq!(Scenario::parse(&saved), Scenario::parse(EVERYTHING));
    }

    #[test]
    fn says_where_a_mistake_is() {
        let cases = [
            ("#! scenario 4", "line 1: this scenario is in format 4; this version reads up to 3"),
            ("#! wait 5", "line 1: a wait is a whole number of milliseconds, such as 1500ms"),
            ("#! remove", "line 1: `#! remove` must be followed by `> NAME`"),
            ("#! scenario 1 nodes", "line 1: unknown option \"nodes\""),
            ("$ ls\nls", "line 2: neither a command, a comment nor output: ls"),
            ("#! task\n# Goal\n#! solution\n$ ls", "line 1: this task has no `#! check`"),
            (
                "$ sleep 9\n...\n$ ls",
                "line 3: terminal 1 is still running a command: end it with ^C, or use another",
            ),
            ("-- terminal 0 --", "line 1: unknown mark \"0\""),
        ];
        for (text, message) in cases {
            assert_eq!(Scenario::parse(text).unwrap_err().to_string(), message);
        }
    }
}
