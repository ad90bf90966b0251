//! Reads a scenario's text.

use super::{
    Command, Control, Ending, File, Heading, Item, Mistake, MistakeKind, Pane, Reopening, Scenario, Settings,
    Task, VERSION,
};

/// A text with more is no scenario at all.
const MOST_MISTAKES: usize = 50;
/// Few files have lines that begin like this.
const SCENARIO_PREFIXES: [&str; 6] = ["$ ", "#! task", "#! solution", "#! check", "# # ", "# ## "];

/// All that can be made of a text, mistakes or not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// Without the lines that have a mistake.
    pub scenario: Scenario,
    /// Where each of its items begins, counted from 1.
    pub item_lines: Vec<usize>,
    pub mistakes: Vec<Mistake>,
    pub strays: Vec<Stray>,
}

/// A line of a file that looks as if its author had meant the file to end before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stray {
    pub line: usize,
    pub file: String,
}

impl Reading {
    pub fn of(text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        // A file inside may hold carriage returns on purpose. They are line ends only if the first line has one.
        let lines = if text.split('\n').next().is_some_and(|first| first.ends_with('\r')) {
            text.lines().collect()
        } else {
            text.split_terminator('\n').collect()
        };
        Reader { lines, version: 1, terminal: 1, ..Reader::default() }.read()
    }

    pub fn into_scenario(self) -> Result<Scenario, Mistake> {
        self.mistakes.into_iter().next().map_or(Ok(self.scenario), Err)
    }
}

#[derive(Default)]
struct Reader<'a> {
    lines: Vec<&'a str>,
    /// How many lines have been read.
    at: usize,
    version: u32,
    terminal: u32,
    hidden: bool,
    /// The terminals whose last command was left running.
    running: Vec<u32>,
    reading: Reading,
}

/// A `-- name marks… --` line.
pub(super) struct Header<'a> {
    /// `None` for a terminal.
    file: Option<String>,
    marks: Vec<&'a str>,
}

pub(super) fn header(line: &str) -> Option<Header<'_>> {
    let inside = line.trim_end().strip_prefix("-- ")?.strip_suffix(" --")?.trim();
    let (file, rest) = match inside.strip_prefix('"') {
        Some(quoted) => unquote(quoted).map(|(name, rest)| (Some(name), rest))?,
        None => {
            let (name, rest) = inside.split_once(' ').unwrap_or((inside, ""));
            ((name != "terminal").then(|| name.to_owned()), rest)
        }
    };
    let marks: Vec<&str> = rest.split_whitespace().collect();
    // Prose between dashes, such as an SQL comment, is a file's text.
    let known = marks.iter().all(|mark| ["hidden", "quoted", "noeol"].contains(mark));
    (file.as_ref().is_none_or(|name| known && !name.is_empty())).then_some(Header { file, marks })
}

fn unquote(text: &str) -> Option<(String, &str)> {
    let mut name = String::new();
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            '"' => return Some((name, chars.as_str())),
            '\\' => name.push(chars.next().map(|c| if c == 'n' { '\n' } else { c })?),
            c => name.push(c),
        }
    }
}

/// The text after a one-character prefix and its space.
fn after(line: &str, prefix: char) -> Option<&str> {
    let rest = line.strip_prefix(prefix)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix(' ') }
}

fn directive(line: &str) -> Option<Vec<&str>> {
    line.strip_prefix("#!").map(|words| words.split_whitespace().collect())
}

impl<'a> Reader<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.lines.get(self.at).copied()
    }

    /// Consumes the next line if `read` makes something of it.
    fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.at += 1;
        Some(value)
    }

    fn take_directive(&mut self, name: &str) -> bool {
        self.take(|line| directive(line).filter(|words| words[..] == [name])).is_some()
    }

    fn is_at_directive(&self, name: &str) -> bool {
        self.peek().and_then(directive).is_some_and(|words| words[..] == [name])
    }

    fn is_at_end(&self) -> bool {
        self.peek().is_none() || self.reading.mistakes.len() >= MOST_MISTAKES
    }

    fn note(&mut self, line: usize, kind: MistakeKind) {
        self.reading.mistakes.push(Mistake { line, kind });
    }

    fn read(mut self) -> Reading {
        let first = self.take(|line| directive(line).filter(|words| words.first() == Some(&"scenario")));
        if let Some(Err(kind)) = first.map(|words| self.first_line(&words[1..])) {
            self.note(1, kind);
        }
        while !self.is_at_end() {
            let line = self.at + 1;
            let item = if self.take_directive("task") { self.task().map(Item::Task) } else { self.item() };
            if let Some(item) = item {
                self.reading.scenario.items.push(item);
                self.reading.item_lines.push(line);
            }
        }
        self.reading
    }

    fn first_line(&mut self, words: &[&str]) -> Result<(), MistakeKind> {
        let version = words.first().and_then(|word| word.parse::<u32>().ok()).filter(|version| *version > 0);
        self.version = version.ok_or(MistakeKind::NoVersion)?;
        if self.version > VERSION {
            return Err(MistakeKind::NewerVersion(self.version));
        }
        self.reading.scenario.settings = settings(&words[1..])?;
        Ok(())
    }

    fn task(&mut self) -> Option<Task> {
        let first_line = self.at;
        let goal = self.prose();
        if !self.take_directive("solution") {
            self.note(self.at, MistakeKind::NoSolution);
        }
        let mut solution = Vec::new();
        while !self.take_directive("check") {
            if self.is_at_end() || self.is_at_directive("task") {
                self.note(first_line, MistakeKind::NoCheck);
                return None;
            }
            solution.extend(self.item());
        }
        let check_line = self.at;
        let hint = self.prose();
        while !self.is_at_end() {
            match self.item() {
                Some(Item::Command(check)) if check.input.is_some() => {
                    return Some(Task { goal, solution, check, hint });
                }
                Some(_) => break,
                None => {}
            }
        }
        self.note(check_line, MistakeKind::CheckWithoutCommand);
        None
    }

    /// Reads at least one line.
    fn item(&mut self) -> Option<Item> {
        let line = self.at + 1;
        self.try_item().unwrap_or_else(|kind| {
            self.note(line, kind);
            None
        })
    }

    fn try_item(&mut self) -> Result<Option<Item>, MistakeKind> {
        let line = self.peek().unwrap_or_default();
        if after(line, '#').is_some() {
            let prose = self.prose();
            // From here on, only the heading's level says that it starts a step.
            return Ok(Some(Item::Prose(match Heading::of(&prose) {
                Some(heading) if !heading.starts_step() && self.version < 3 => {
                    format!("## {}", heading.title)
                }
                _ => prose,
            })));
        }
        let busy = self.running.contains(&self.terminal);
        self.at += 1;
        if let Some(Header { file, marks }) = header(line) {
            return match file {
                Some(name) => Ok(Some(Item::File(self.file(name, &marks)))),
                None => self.switch_terminal(&marks),
            };
        }
        match (after(line, '$'), directive(line).as_deref()) {
            (Some(_), _) if busy => Err(MistakeKind::TerminalBusy(self.terminal)),
            (Some(first), _) => {
                let mut input = first.to_owned();
                while let Some(more) = self.take(|line| after(line, '>')) {
                    input.extend(["\n", more]);
                }
                Ok(Some(self.turn(Some(input))))
            }
            (_, Some(["playground"])) => Ok(Some(Item::PlaygroundOnly)),
            (_, Some(["undo"])) => Ok(Some(Item::Undo)),
            (_, Some(["as", user @ ..])) => Ok(Some(Item::ActAs((!user.is_empty()).then(|| user.join(" "))))),
            (_, Some(words)) => match self.control(words)? {
                Some(control) => Ok(Some(Item::Control(control))),
                None => Err(MistakeKind::UnknownDirective(line.into())),
            },
            _ if line.trim().is_empty() => Ok(None),
            _ => Err(MistakeKind::UnknownLine(line.into())),
        }
    }

    fn control(&mut self, words: &[&str]) -> Result<Option<Control>, MistakeKind> {
        let control = match words {
            ["hold"] => Control::Hold,
            ["step"] => Control::Step,
            ["release"] => Control::Release,
            ["wait", time] => {
                let ms = time.strip_suffix("ms").and_then(|ms| ms.parse().ok());
                Control::Wait { ms: ms.ok_or(MistakeKind::WaitWithoutTime)? }
            }
            ["close", number] => {
                let terminal = number.parse().map_err(|_| MistakeKind::CloseWithoutTerminal)?;
                self.running.retain(|running| *running != terminal);
                Control::Close { terminal }
            }
            ["remove"] => Control::Remove { name: self.file_name("remove")? },
            ["show", "left"] => Control::Show { name: self.file_name("show left")?, pane: Pane::LeftEditor },
            ["show", "right"] => {
                Control::Show { name: self.file_name("show right")?, pane: Pane::RightEditor }
            }
            ["show", "inspector"] => {
                Control::Show { name: self.file_name("show inspector")?, pane: Pane::Inspector }
            }
            ["note"] => Control::Note(self.further_lines()),
            ["unreachable"] => {
                let lines = self.further_lines();
                let (url, reason) = lines.split_once('\n').ok_or(MistakeKind::UnreachableWithoutReason)?;
                Control::Unreachable { url: url.into(), reason: reason.into() }
            }
            ["reopen", options @ ..] => {
                self.running.clear();
                Control::Reopen(Reopening { objects: self.further_lines(), ..reopening(options)? })
            }
            _ => return Ok(None),
        };
        Ok(Some(control))
    }

    fn file_name(&mut self, directive: &'static str) -> Result<String, MistakeKind> {
        Some(self.further_lines()).filter(|name| !name.is_empty()).ok_or(MistakeKind::NoFileName(directive))
    }

    fn further_lines(&mut self) -> String {
        let mut lines = Vec::new();
        while let Some(line) = self.take(|line| after(line, '>')) {
            lines.push(line);
        }
        lines.join("\n")
    }

    fn prose(&mut self) -> String {
        let mut lines: Vec<&str> = Vec::new();
        let mut fenced = false;
        let has_subheadings = self.version >= 3;
        let starts_step =
            |text: &str| Heading::of(text).is_some_and(|heading| heading.starts_step() || !has_subheadings);
        while let Some(line) =
            self.take(|line| after(line, '#').filter(|text| lines.is_empty() || fenced || !starts_step(text)))
        {
            fenced ^= line.starts_with("```");
            lines.push(line);
        }
        lines.join("\n")
    }

    fn file(&mut self, name: String, marks: &[&str]) -> File {
        let quoted = marks.contains(&"quoted");
        let mut text = String::new();
        let mut stray = None;
        while let Some(line) = self.take(|line| header(line).is_none().then_some(line)) {
            if stray.is_none() && SCENARIO_PREFIXES.iter().any(|prefix| line.starts_with(prefix)) {
                stray = Some(Stray { line: self.at, file: name.clone() });
            }
            text.extend([line.strip_prefix('>').filter(|_| quoted).unwrap_or(line), "\n"]);
        }
        self.reading.strays.extend(stray);
        if marks.contains(&"noeol") {
            text.pop();
        }
        File { name, text, hidden: marks.contains(&"hidden") }
    }

    fn switch_terminal(&mut self, marks: &[&str]) -> Result<Option<Item>, MistakeKind> {
        (self.terminal, self.hidden) = (1, false);
        for mark in marks {
            match mark.parse() {
                Ok(number) if number > 0 => self.terminal = number,
                _ if *mark == "hidden" => self.hidden = true,
                _ => return Err(MistakeKind::UnknownMark((*mark).into())),
            }
        }
        Ok(self.running.contains(&self.terminal).then(|| self.turn(None)))
    }

    fn turn(&mut self, input: Option<String>) -> Item {
        let mut edits = Vec::new();
        while self.peek().is_some_and(|line| line.starts_with('<')) {
            let mut text = String::new();
            while let Some(line) = self.take(|line| after(line, '<')) {
                text.extend([line, "\n"]);
            }
            edits.push(text);
            if self.take(|line| (line == "<-").then_some(())).is_none() {
                break;
            }
        }
        let position = self.at;
        let mut expected = Vec::new();
        while let Some(line) = self.take(|line| line.starts_with(['|', '!', '?']).then_some(line)) {
            expected.push(line.trim_end_matches(' ').to_owned());
        }
        let ending = self.take(ending).unwrap_or(Ending::Finish);
        let (terminal, hidden) = (self.terminal, self.hidden);
        self.running.retain(|number| *number != terminal);
        self.running.extend((ending == Ending::KeepRunning).then_some(terminal));
        Item::Command(Command { input, terminal, hidden, edits, expected, ending, position })
    }
}

fn ending(line: &str) -> Option<Ending> {
    match line.trim_end() {
        "..." => Some(Ending::KeepRunning),
        "^C" => Some(Ending::Interrupt),
        _ => None,
    }
}

fn reopening(options: &[&str]) -> Result<Reopening, MistakeKind> {
    let mut reopening = Reopening::default();
    for word in options {
        let not_a_number = |_| MistakeKind::NotANumber((*word).into());
        match word.split_once('=') {
            Some(("seed", seed)) => reopening.seed = seed.parse().map_err(not_a_number)?,
            Some(("revision", revision)) => reopening.revision = revision.parse().map_err(not_a_number)?,
            _ => return Err(MistakeKind::UnknownOption((*word).into())),
        }
    }
    Ok(reopening)
}

fn settings(words: &[&str]) -> Result<Settings, MistakeKind> {
    let mut settings = Settings::default();
    for word in words {
        let not_a_number = |_| MistakeKind::NotANumber((*word).into());
        match word.split_once('=') {
            None if *word == "node" => settings.node = true,
            None if *word == "warm-cache" => settings.warm_cache = true,
            Some(("kubernetes", name)) => {
                settings.kubernetes = Some(name.parse().map_err(MistakeKind::UnknownRelease)?);
            }
            Some(("oldest", name)) => {
                settings.oldest = Some(name.parse().map_err(MistakeKind::UnknownRelease)?);
            }
            Some(("seed", seed)) => settings.seed = Some(seed.parse().map_err(not_a_number)?),
            Some(("start", start)) => settings.start_ms = Some(start.parse().map_err(not_a_number)?),
            _ => return Err(MistakeKind::UnknownOption((*word).into())),
        }
    }
    Ok(settings)
}
