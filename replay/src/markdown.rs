//! What the author saw, as Markdown for a bug report.

use formats::Release;
use formats::scenario::{Command, Control, Ending, Item, Scenario};

use crate::package::is_large_download;

/// Shorter pauses are the author's typing, and say nothing.
const SHORTEST_TOLD_PAUSE_MS: u64 = 30_000;
/// A report's last line, up to the version.
const SIGNATURE: &str = "Output of CRD Playground, which emulates Kubernetes ";

/// Files and commands as fenced blocks, with what each command printed, and a lesson's prose between them.
pub fn report(seen: &Scenario) -> String {
    let mut blocks = Vec::new();
    let mut screen = Screen::default();
    for item in &seen.items {
        let block = match item {
            Item::File(file) if file.hidden && file.text.is_empty() => continue,
            Item::Prose(text) => with_last_newline(text),
            Item::File(file) if is_large_download(file) => continue,
            Item::File(file) => {
                format!("{}:\n\n{}", code(&file.name), fenced(language(&file.name), &file.text))
            }
            Item::Control(Control::Remove { name }) if has_text(&seen.items, name) => {
                format!("{} is deleted.\n", code(name))
            }
            Item::Control(Control::Reopen(reopening)) if !reopening.objects.is_empty() => {
                "The cluster already holds objects, from commands that were not kept.\n".into()
            }
            _ => {
                screen.show(item);
                continue;
            }
        };
        blocks.extend(screen.take_block());
        blocks.push(block);
    }
    blocks.extend(screen.take_block());
    let version = seen.settings.kubernetes.unwrap_or_default().git_version();
    blocks.push(format!("{SIGNATURE}{}.\n", version.trim_start_matches('v')));
    blocks.join("\n")
}

/// The release that a report names. In an issue, more may have been written below that line.
pub(crate) fn release_named_in(prose: &str) -> Option<Release> {
    let version = prose.rsplit_once(SIGNATURE)?.1.split_whitespace().next()?;
    version.trim_end_matches('.').parse().ok()
}

/// The items as terminals showed them, one after another.
pub fn terminal_text(items: &[Item]) -> String {
    let mut screen = Screen::default();
    for item in items {
        screen.show(item);
    }
    screen.text
}

/// What a command printed, both streams in the order of printing.
pub fn printed(command: &Command) -> String {
    let mut text = String::new();
    for line in command.expected.iter().filter_map(|line| line.strip_prefix(['|', '!'])) {
        text += line.strip_prefix(' ').unwrap_or(line);
        text.push('\n');
    }
    text
}

/// Empty for a file that is no manifest.
pub fn language(name: &str) -> &'static str {
    match name.rsplit_once('.').map(|(_, extension)| extension) {
        Some("yaml" | "yml") => "yaml",
        Some("json") => "json",
        _ => "",
    }
}

pub fn with_last_newline(text: &str) -> String {
    if text.is_empty() || text.ends_with('\n') { text.into() } else { format!("{text}\n") }
}

struct Screen {
    text: String,
    terminal: u32,
}

impl Default for Screen {
    fn default() -> Self {
        Self { text: String::new(), terminal: 1 }
    }
}

impl Screen {
    fn show(&mut self, item: &Item) {
        match item {
            Item::Command(command) if command.hidden => self.show_set_up(command),
            Item::Command(command) => self.show_turn(command),
            Item::ActAs(Some(user)) => self.remark(&format!("From here on as {user}")),
            Item::ActAs(None) => self.remark("From here on as the administrator"),
            Item::Undo => self.remark("The last change is undone"),
            Item::Control(Control::Wait { ms }) if *ms >= SHORTEST_TOLD_PAUSE_MS => {
                self.remark(&format!("{} seconds pass", ms / 1000));
            }
            Item::Control(Control::Hold) => self.remark("Controllers are held"),
            Item::Control(Control::Step) => self.remark("One reconcile runs"),
            Item::Control(Control::Release) => self.remark("Controllers run freely again"),
            _ => {}
        }
    }

    /// Nobody typed or saw it, but without a lesson's set-up the report could not be followed.
    fn show_set_up(&mut self, command: &Command) {
        for line in
            command.input.iter().filter(|line| line.contains("kubectl ")).flat_map(|line| line.lines())
        {
            self.remark(&format!("Set-up: {line}"));
        }
    }

    fn show_turn(&mut self, command: &Command) {
        let mut text = String::new();
        if let Some(line) = &command.input {
            text += &format!("$ {line}\n");
        }
        for saved in &command.edits {
            text += "# Saved in the editor:\n";
            text.extend(
                saved.lines().skip_while(|line| line.starts_with('#')).map(|line| format!("#   {line}\n")),
            );
        }
        text += &printed(command);
        if command.ending == Ending::Interrupt {
            text += "^C\n";
        }
        if !text.is_empty() && command.terminal != self.terminal {
            self.terminal = command.terminal;
            self.remark(&format!("In terminal {}", command.terminal));
        }
        self.text += &text;
    }

    fn remark(&mut self, words: &str) {
        self.text += &format!("# {words}\n");
    }

    fn take_block(&mut self) -> Option<String> {
        let text = std::mem::take(&mut self.text);
        (!text.is_empty()).then(|| fenced("console", &text))
    }
}

fn has_text(items: &[Item], name: &str) -> bool {
    let mut versions = items.iter().filter_map(|item| match item {
        Item::File(file) if file.name == name => Some(file),
        _ => None,
    });
    // Without any version, a command wrote it.
    versions.clone().next().is_none() || versions.any(|file| !file.hidden || !file.text.is_empty())
}

fn code(text: &str) -> String {
    match longest_backticks(text) {
        0 => format!("`{text}`"),
        longest => format!("{0} {text} {0}", "`".repeat(longest + 1)),
    }
}

/// The fence is longer than any run of backticks inside.
pub(crate) fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_backticks(text).max(2) + 1);
    format!("{fence}{language}\n{}{fence}\n", with_last_newline(text))
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_keeps_backticks_inside_its_fences() {
        let text = "-- a.yaml --\nx: ```\n-- terminal --\n$ ls\n| a.yaml\n$ ls b\n! no b\n? 2";
        let expected = "`a.yaml`:\n\n````yaml\nx: ```\n````\n\n```console\n$ ls\na.yaml\n$ ls b\nno b\n```\n";
        assert!(report(&Scenario::parse(text).unwrap()).starts_with(expected));
    }
}
