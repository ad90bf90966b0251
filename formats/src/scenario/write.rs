//! Writes a scenario's text.

use std::fmt::{Display, Formatter, Result};

use super::parse::header;
use super::{Command, Control, Ending, File, Heading, Item, Pane, Reopening, Scenario, VERSION};

impl Display for Scenario {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let version = if f.alternate() { VERSION } else { oldest_version(&self.items) };
        write!(f, "#! scenario {version}")?;
        if let Some(release) = self.settings.kubernetes {
            write!(f, " kubernetes={release}")?;
        }
        if let Some(release) = self.settings.oldest {
            write!(f, " oldest={release}")?;
        }
        f.write_str(mark(self.settings.node.then_some(" node")))?;
        f.write_str(mark(self.settings.warm_cache.then_some(" warm-cache")))?;
        if let Some(seed) = self.settings.seed {
            write!(f, " seed={seed}")?;
        }
        if let Some(start) = self.settings.start_ms {
            write!(f, " start={start}")?;
        }
        writeln!(f)?;
        Writer { f, section: Some((1, false)), running: Vec::new() }.items(&self.items)
    }
}

/// So that older releases read all that they can.
fn oldest_version(items: &[Item]) -> u32 {
    let version = |item: &Item| match item {
        Item::Control(Control::Show { .. }) => 3,
        Item::Prose(text) if has_subheading(text) => 3,
        Item::Task(task) if has_subheading(&task.goal) || has_subheading(&task.hint) => 3,
        Item::Control(_) => 2,
        Item::Task(task) if !task.hint.is_empty() => oldest_version(&task.solution).max(2),
        Item::Task(task) => oldest_version(&task.solution),
        _ => 1,
    };
    items.iter().map(version).max().unwrap_or(1)
}

fn has_subheading(prose: &str) -> bool {
    prose.lines().filter_map(Heading::of).any(|heading| !heading.starts_step())
}

/// A terminal's number, and whether it is hidden.
type Section = (u32, bool);

struct Writer<'a, 'f> {
    f: &'a mut Formatter<'f>,
    /// `None` inside a file.
    section: Option<Section>,
    /// The terminals whose last command was left running.
    running: Vec<u32>,
}

fn mark(text: Option<&str>) -> &str {
    text.unwrap_or_default()
}

impl Writer<'_, '_> {
    fn items(&mut self, items: &[Item]) -> Result {
        for (index, item) in items.iter().enumerate() {
            if !matches!(item, Item::File(_) | Item::Command(_)) {
                self.end_file()?;
            }
            // They would be read as one, and a lesson's reader and its engine must count the same items.
            if matches!(items[..=index], [.., Item::Prose(_), Item::Prose(_)]) {
                writeln!(self.f)?;
            }
            match item {
                Item::Prose(text) => self.prefixed("#", text)?,
                Item::File(file) => self.file(file)?,
                Item::Command(command) => self.command(command)?,
                Item::PlaygroundOnly => writeln!(self.f, "#! playground")?,
                Item::ActAs(user) => self.prefixed("#! as", mark(user.as_deref()))?,
                Item::Undo => writeln!(self.f, "#! undo")?,
                Item::Control(control) => self.control(control)?,
                Item::Task(task) => {
                    writeln!(self.f, "#! task")?;
                    self.prefixed("#", &task.goal)?;
                    writeln!(self.f, "#! solution")?;
                    self.items(&task.solution)?;
                    self.end_file()?;
                    writeln!(self.f, "#! check")?;
                    if !task.hint.is_empty() {
                        self.prefixed("#", &task.hint)?;
                    }
                    self.command(&task.check)?;
                }
            }
        }
        Ok(())
    }

    fn control(&mut self, control: &Control) -> Result {
        match control {
            Control::Wait { ms } => writeln!(self.f, "#! wait {ms}ms"),
            Control::Close { terminal } => {
                self.running.retain(|running| running != terminal);
                writeln!(self.f, "#! close {terminal}")
            }
            Control::Hold => writeln!(self.f, "#! hold"),
            Control::Step => writeln!(self.f, "#! step"),
            Control::Release => writeln!(self.f, "#! release"),
            Control::Remove { name } => self.directive_with("remove", name),
            Control::Note(text) => self.directive_with("note", text),
            Control::Show { name, pane: Pane::LeftEditor } => self.directive_with("show left", name),
            Control::Show { name, pane: Pane::RightEditor } => self.directive_with("show right", name),
            Control::Show { name, pane: Pane::Inspector } => self.directive_with("show inspector", name),
            Control::Unreachable { url, reason } => {
                self.directive_with("unreachable", &format!("{url}\n{reason}"))
            }
            Control::Reopen(Reopening { seed, objects, revision }) => {
                self.running.clear();
                match objects.trim_end() {
                    "" => writeln!(self.f, "#! reopen seed={seed}"),
                    objects => {
                        self.directive_with(&format!("reopen seed={seed} revision={revision}"), objects)
                    }
                }
            }
        }
    }

    fn directive_with(&mut self, words: &str, text: &str) -> Result {
        writeln!(self.f, "#! {words}")?;
        self.prefixed(">", text)
    }

    fn prefixed(&mut self, prefix: &str, text: &str) -> Result {
        text.split('\n').try_for_each(|line| {
            writeln!(self.f, "{prefix}{}{line}", mark((!line.is_empty()).then_some(" ")))
        })
    }

    /// Only a header ends a file, and that of a busy terminal would be a return to it.
    fn end_file(&mut self) -> Result {
        let idle = (1..).find(|number| !self.running.contains(number)).filter(|_| self.section.is_none());
        idle.map_or(Ok(()), |number| self.enter((number, false)))
    }

    fn enter(&mut self, section @ (terminal, hidden): Section) -> Result {
        self.section = Some(section);
        let number = if terminal == 1 { String::new() } else { format!(" {terminal}") };
        writeln!(self.f, "-- terminal{number}{} --", mark(hidden.then_some(" hidden")))
    }

    fn file(&mut self, File { name, text, hidden }: &File) -> Result {
        self.section = None;
        if name == "terminal" || name.starts_with('"') || name.contains(char::is_whitespace) {
            write!(self.f, "-- \"{}\"", name.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))?;
        } else {
            write!(self.f, "-- {name}")?;
        }
        let quoted = text.lines().any(|line| header(line).is_some());
        let unended = !text.is_empty() && !text.ends_with('\n');
        let marks = [hidden.then_some(" hidden"), quoted.then_some(" quoted"), unended.then_some(" noeol")];
        writeln!(self.f, "{} --", marks.map(mark).concat())?;
        text.split_terminator('\n')
            .try_for_each(|line| writeln!(self.f, "{}{line}", mark(quoted.then_some(">"))))
    }

    fn command(&mut self, command: &Command) -> Result {
        let section = (command.terminal, command.hidden);
        if self.section != Some(section) || self.running.contains(&command.terminal) {
            self.enter(section)?;
        }
        self.running.retain(|number| *number != command.terminal);
        self.running.extend((command.ending == Ending::KeepRunning).then_some(command.terminal));
        for (index, line) in command.input.iter().flat_map(|input| input.split('\n')).enumerate() {
            self.prefixed(if index == 0 { "$" } else { ">" }, line)?;
        }
        for (index, text) in command.edits.iter().enumerate() {
            self.f.write_str(mark((index > 0).then_some("<-\n")))?;
            self.prefixed("<", text.strip_suffix('\n').unwrap_or(text))?;
        }
        command.expected.iter().try_for_each(|line| writeln!(self.f, "{line}"))?;
        self.f.write_str(match command.ending {
            Ending::Finish => "",
            Ending::KeepRunning => "...\n",
            Ending::Interrupt => "^C\n",
        })
    }
}
