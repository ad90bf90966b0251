//! Makes a scenario of the code blocks that a `<crd-playground>` element found in its page.

use formats::link::read_scenario;
use formats::scenario::{Command, Ending, File, Item, Scenario, is_url};
use formats::shell::is_complete;

use crate::state::SETTINGS;
use crate::terminal::activity;

const SHELLS: [&str; 8] =
    ["sh", "bash", "zsh", "shell", "console", "shell-session", "shellsession", "terminal"];

/// js/package/element/messages.ts is the other side.
#[derive(Default)]
pub struct Part {
    pub kind: String,
    pub text: String,
    language: String,
    name: String,
    hidden: bool,
    /// It is of an example that this one continues.
    earlier: bool,
}

pub fn scenario(parts: &[Part]) -> Result<Scenario, String> {
    let mut settings = SETTINGS;
    let mut items = Vec::new();
    let mut terminals = 1;
    for part in parts {
        let own = if part.kind == "scenario" || part.text.starts_with("#! scenario") {
            let scenario = read_scenario(&part.text)?;
            settings = scenario.settings;
            scenario.items
        } else if part.kind == "prose" {
            vec![Item::Prose(part.text.trim().into())]
        } else if part.is_commands() {
            lines(&part.text).iter().map(|line| Item::Command(command(line, &mut terminals))).collect()
        } else {
            Vec::from_iter(part.file().map(Item::File))
        };
        match part.hidden {
            true => own.into_iter().for_each(|item| hide(item, part, &mut items)),
            false => items.extend(own),
        }
    }
    name_files(&mut items);
    if parts.iter().all(|part| part.hidden || part.kind != "scenario") {
        open_files_early(&mut items);
    }
    Ok(Scenario { settings, items })
}

impl Part {
    /// From the fields of all parts, one after another.
    pub fn all(fields: &[String]) -> Vec<Self> {
        let part = |[kind, text, language, name, hidden, earlier]: [String; 6]| Self {
            kind,
            text,
            language,
            name,
            hidden: hidden == "true",
            earlier: earlier == "true",
        };
        fields.as_chunks().0.iter().cloned().map(part).collect()
    }

    fn is_commands(&self) -> bool {
        let first = self.text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
        let looks = first
            .is_some_and(|line| ["$ ", "kubectl ", "cat <<"].iter().any(|start| line.starts_with(start)));
        SHELLS.contains(&self.language.as_str()) || looks
    }

    /// `None` for a block that is no manifest and has no name, such as sample output.
    fn file(&self) -> Option<File> {
        let text = format!("{}\n", self.text.trim_start_matches('\n').trim_end());
        let comment = text.lines().next()?.strip_prefix('#').map(str::trim);
        let name = [Some(self.name.as_str()), comment].into_iter().flatten().find(|name| is_file_name(name));
        let manifest = text.contains("apiVersion") && text.contains("kind");
        (name.is_some() || manifest).then(|| File {
            name: name.unwrap_or_default().into(),
            text: text.clone(),
            hidden: false,
        })
    }
}

fn is_file_name(name: &str) -> bool {
    !name.contains(char::is_whitespace)
        && name.rsplit_once('.').is_some_and(|(_, extension)| !extension.is_empty())
}

/// The commands of a block. If any has a prompt, the lines without one are output.
fn lines(block: &str) -> Vec<String> {
    let prompted = block.lines().any(|line| line.starts_with("$ "));
    let mut commands: Vec<String> = Vec::new();
    for line in block.lines() {
        match (commands.last_mut(), line.strip_prefix("$ ")) {
            (Some(open), _) if !is_complete(open) => {
                open.extend(["\n", line.strip_prefix("> ").filter(|_| prompted).unwrap_or(line)])
            }
            (_, Some(line)) => commands.push(line.into()),
            _ if prompted || line.trim().is_empty() || line.trim_start().starts_with('#') => {}
            _ => commands.push(line.trim().into()),
        }
    }
    commands
}

/// A watch or an edit goes on in a terminal of its own.
fn command(line: &str, terminals: &mut u32) -> Command {
    if activity(line).is_none() {
        return Command::new(line);
    }
    *terminals += 1;
    Command { terminal: *terminals, ending: Ending::KeepRunning, ..Command::new(line) }
}

/// Adds what the item does to the cluster, and nothing that shows.
fn hide(item: Item, part: &Part, items: &mut Vec<Item>) {
    match item {
        Item::File(file) => items.push(Item::File(File { hidden: true, ..file })),
        Item::Command(command) if command.input.is_some() && command.ending != Ending::KeepRunning => {
            // Set-up that fails unexpectedly is reported, but an earlier example may well show a refusal.
            let expected = if part.earlier { vec!["? 1".into()] } else { command.expected };
            items.push(Item::Command(Command { hidden: true, terminal: 1, expected, ..command }));
        }
        Item::Task(task) => task.solution.into_iter().for_each(|item| hide(item, part, items)),
        Item::ActAs(_) | Item::Undo => items.push(item),
        Item::Command(_) | Item::Prose(_) | Item::PlaygroundOnly => {}
    }
}

/// A block without a name gets one that the commands after it read: a new one, if there is any.
fn name_files(items: &mut [Item]) {
    let mut known: Vec<String> = Vec::new();
    for group in items.chunk_by_mut(|item, next| !matches!((item, next), (Item::Command(_), Item::File(_)))) {
        let (mut read, mut files) = (Vec::new(), Vec::new());
        for item in group {
            match item {
                Item::Command(command) => read.extend(command.input.iter().flat_map(|line| files_read(line))),
                Item::File(file) => files.push(file),
                _ => {}
            }
        }
        for index in 0..files.len() {
            let is_new = |name: &str| !known.iter().any(|other| other == name);
            let free = read.iter().filter(|name| files.iter().all(|file| file.name != **name));
            let made_up = (2..).map(|number| format!("example-{number}.yaml"));
            let made_up = std::iter::once("example.yaml".into()).chain(made_up).find(|name| is_new(name));
            if files[index].name.is_empty() {
                let name = free.min_by_key(|name| !is_new(name)).map(|name| name.to_string());
                files[index].name = name.or(made_up).unwrap_or_default();
            }
            known.push(files[index].name.clone());
        }
    }
}

fn files_read(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split([' ', '=', '\n']).filter(|word| !word.is_empty());
    let values = words.clone().zip(words.skip(1)).filter(|(flag, _)| matches!(*flag, "-f" | "--filename"));
    values.map(|(_, name)| name.trim_start_matches("./")).filter(|name| is_file_name(name) && !is_url(name))
}

/// The reader sees every file from the start. Only a later version of one waits for its turn.
fn open_files_early(items: &mut Vec<Item>) {
    let mut seen = Vec::new();
    let is_new = |item: &Item| match item {
        Item::File(file) if !seen.contains(&file.name) => {
            seen.push(file.name.clone());
            true
        }
        _ => false,
    };
    let (new, rest): (Vec<_>, Vec<_>) = std::mem::take(items).into_iter().partition(is_new);
    *items = [new, rest].concat();
}

#[cfg(test)]
mod tests {
    use super::*;

    const OBJECT: &str = "apiVersion: v1\nkind: A";

    fn code(language: &str, text: &str) -> Part {
        Part { kind: "code".into(), language: language.into(), text: text.into(), ..Part::default() }
    }

    fn outline(parts: &[Part]) -> Vec<String> {
        let text = scenario(parts).unwrap().to_string();
        text.lines().filter(|line| line.starts_with(['-', '$', '>', '.'])).map(String::from).collect()
    }

    #[test]
    fn commands_are_told_from_output() {
        assert_eq!(lines("$ ls\na.yaml\n$ cat <<EOF\n> a\nEOF\na"), ["ls", "cat <<EOF\na\nEOF"]);
        assert_eq!(lines("# List them\nls \\\n  -l\n\npwd"), ["ls \\\n  -l", "pwd"]);
    }

    #[test]
    fn files_are_named_by_the_commands_that_read_them() {
        let parts = [
            code("yaml", OBJECT),
            code("", OBJECT),
            code("sh", "kubectl apply -f crd.yaml -f ./a.yaml"),
            code("text", "created"),
            code("yaml", &format!("# b.yaml\n{OBJECT}")),
            code("", "kubectl get a -w"),
        ];
        assert_eq!(
            outline(&parts).join(" "),
            "-- crd.yaml -- -- a.yaml -- -- b.yaml -- -- terminal -- $ kubectl apply -f crd.yaml -f ./a.yaml \
             -- terminal 2 -- $ kubectl get a -w ..."
        );
    }

    #[test]
    fn a_block_takes_an_old_name_only_if_there_is_no_new_one() {
        let apply = |files: &str| code("sh", &format!("kubectl apply {files}"));
        let object = || code("yaml", OBJECT);
        let parts = [
            object(),
            apply("-f a.yaml"),
            object(),
            apply("-f a.yaml -f b.yaml"),
            object(),
            apply("-f b.yaml"),
            object(),
        ];
        let headers: Vec<_> = outline(&parts).into_iter().filter(|line| line.ends_with(".yaml --")).collect();
        assert_eq!(headers[..3], ["-- a.yaml --", "-- b.yaml --", "-- example.yaml --"]);
        assert_eq!(headers.last().unwrap(), "-- b.yaml --");
    }

    #[test]
    fn set_up_shows_nothing_and_leaves_nothing_running() {
        let parts = [Part { hidden: true, ..code("sh", "ls\nkubectl get a -w") }, code("sh", "pwd")];
        assert_eq!(outline(&parts), ["-- terminal hidden --", "$ ls", "-- terminal --", "$ pwd"]);
    }
}
