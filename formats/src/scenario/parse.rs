//! Reads a scenario's text.

use super::{
    Command, Control, Ending, File, Item, ParseError, Reopening, Scenario, Settings, Task, VERSION, heading,
};

pub(super) fn scenario(text: &str) -> Result<Scenario, ParseError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    // A file inside may hold carriage returns on purpose. They are line ends only if the first line has one.
    let lines = if text.split('\n').next().is_some_and(|first| first.ends_with('\r')) {
        text.lines().collect()
    } else {
        text.split_terminator('\n').collect()
    };
    let mut reader = Reader { lines, at: 0, terminal: 1, hidden: false, running: Vec::new() };
    reader.scenario().map_err(|message| ParseError { line: reader.at.max(1), message })
}

struct Reader<'a> {
    lines: Vec<&'a str>,
    /// How many lines have been read.
    at: usize,
    terminal: u32,
    hidden: bool,
    /// The terminals whose last command was left running.
    running: Vec<u32>,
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

    fn scenario(&mut self) -> Result<Scenario, String> {
        let first = self.take(|line| directive(line).filter(|words| words.first() == Some(&"scenario")));
        let settings = first.map(|words| settings(&words[1..])).transpose()?.unwrap_or_default();
        let mut items = Vec::new();
        while self.peek().is_some() {
            if self.take_directive("task") {
                items.push(Item::Task(self.task()?));
            } else {
                items.extend(self.item()?);
            }
        }
        Ok(Scenario { settings, items })
    }

    fn task(&mut self) -> Result<Task, String> {
        let goal = self.prose();
        if !self.take_directive("solution") {
            return Err("a task's goal must be followed by `#! solution`".into());
        }
        let mut solution = Vec::new();
        while !self.take_directive("check") {
            self.peek().ok_or("this task has no `#! check`")?;
            solution.extend(self.item()?);
        }
        let hint = self.prose();
        while self.peek().is_some() {
            match self.item()? {
                Some(Item::Command(check)) if check.input.is_some() => {
                    return Ok(Task { goal, solution, check, hint });
                }
                Some(_) => break,
                None => {}
            }
        }
        Err("`#! check` must be followed by a command".into())
    }

    fn item(&mut self) -> Result<Option<Item>, String> {
        let line = self.peek().unwrap_or_default();
        if after(line, '#').is_some() {
            return Ok(Some(Item::Prose(self.prose())));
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
            (Some(_), _) if busy => Err(format!(
                "terminal {} is still running a command: end it with ^C, or use another",
                self.terminal
            )),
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
                None => Err(format!("unknown or misplaced directive: {line}")),
            },
            _ if line.trim().is_empty() => Ok(None),
            _ => Err(format!("neither a command, a comment nor output: {line}")),
        }
    }

    fn control(&mut self, words: &[&str]) -> Result<Option<Control>, String> {
        let control = match words {
            ["hold"] => Control::Hold,
            ["step"] => Control::Step,
            ["release"] => Control::Release,
            ["wait", time] => {
                let ms = time.strip_suffix("ms").and_then(|ms| ms.parse().ok());
                Control::Wait { ms: ms.ok_or("a wait is a whole number of milliseconds, such as 1500ms")? }
            }
            ["close", number] => {
                let terminal = number.parse().map_err(|_| "`#! close` needs a terminal's number")?;
                self.running.retain(|running| *running != terminal);
                Control::Close { terminal }
            }
            ["remove"] => match self.further_lines() {
                name if name.is_empty() => return Err("`#! remove` must be followed by `> NAME`".into()),
                name => Control::Remove { name },
            },
            ["note"] => Control::Note(self.further_lines()),
            ["unreachable"] => {
                let lines = self.further_lines();
                let (url, reason) = lines
                    .split_once('\n')
                    .ok_or("`#! unreachable` must be followed by `> URL` and `> REASON`")?;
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
        while let Some(line) = self.take(|line| {
            after(line, '#').filter(|text| lines.is_empty() || fenced || heading(text).is_none())
        }) {
            fenced ^= line.starts_with("```");
            lines.push(line);
        }
        lines.join("\n")
    }

    fn file(&mut self, name: String, marks: &[&str]) -> File {
        let quoted = marks.contains(&"quoted");
        let mut text = String::new();
        while let Some(line) = self.take(|line| header(line).is_none().then_some(line)) {
            text.extend([line.strip_prefix('>').filter(|_| quoted).unwrap_or(line), "\n"]);
        }
        if marks.contains(&"noeol") {
            text.pop();
        }
        File { name, text, hidden: marks.contains(&"hidden") }
    }

    fn switch_terminal(&mut self, marks: &[&str]) -> Result<Option<Item>, String> {
        (self.terminal, self.hidden) = (1, false);
        for mark in marks {
            match mark.parse() {
                Ok(number) if number > 0 => self.terminal = number,
                _ if *mark == "hidden" => self.hidden = true,
                _ => return Err(format!("unknown mark \"{mark}\"")),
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

fn reopening(options: &[&str]) -> Result<Reopening, String> {
    let mut reopening = Reopening::default();
    for word in options {
        let not_a_number = |_| format!("\"{word}\" needs a whole number");
        match word.split_once('=') {
            Some(("seed", seed)) => reopening.seed = seed.parse().map_err(not_a_number)?,
            Some(("revision", revision)) => reopening.revision = revision.parse().map_err(not_a_number)?,
            _ => return Err(format!("unknown option \"{word}\"")),
        }
    }
    Ok(reopening)
}

fn settings(words: &[&str]) -> Result<Settings, String> {
    let version = words.first().and_then(|word| word.parse::<u32>().ok()).filter(|version| *version > 0);
    let version = version.ok_or("`#! scenario` must be followed by the format's version")?;
    if version > VERSION {
        return Err(format!("this scenario is in format {version}; this version reads up to {VERSION}"));
    }
    let mut settings = Settings::default();
    for word in &words[1..] {
        let not_a_number = |_| format!("\"{word}\" needs a whole number");
        match word.split_once('=') {
            None if *word == "node" => settings.node = true,
            None if *word == "warm-cache" => settings.warm_cache = true,
            Some(("kubernetes", name)) => {
                settings.kubernetes =
                    Some(name.parse::<release::Release>().map_err(|error| error.to_string())?);
            }
            Some(("seed", seed)) => settings.seed = Some(seed.parse().map_err(not_a_number)?),
            Some(("start", start)) => settings.start_ms = Some(start.parse().map_err(not_a_number)?),
            _ => return Err(format!("unknown option \"{word}\"")),
        }
    }
    Ok(settings)
}
