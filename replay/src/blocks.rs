//! Makes a scenario of the code blocks that a `<crd-playground>` element found in its page.

use std::collections::BTreeSet;

use formats::command_line;
use formats::link::{Error, read_scenario};
use formats::scenario::{Command, Control, Ending, File, Item, Scenario, Settings, is_url, left_running};
use formats::shell::is_complete;
use serde::Deserialize;

const SHELLS: [&str; 8] =
    ["sh", "bash", "zsh", "shell", "console", "shell-session", "shellsession", "terminal"];
/// The cluster of an example that asks for no other.
pub const SETTINGS: Settings =
    Settings { kubernetes: None, oldest: None, node: true, warm_cache: true, seed: None, start_ms: None };

/// One piece of an example. js/package/element/messages.ts is the other side, which may be of an older release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Part {
    pub kind: Kind,
    pub text: String,
    pub language: String,
    /// From `data-file`, or from a title, which may be no file's name.
    pub name: String,
    pub hidden: bool,
    /// It is of an example that this one continues.
    pub earlier: bool,
    /// Its text stays as it is, and its files appear where they stand.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A block with `data-file`.
    File,
    Prose,
    /// The text of the file that `src` names.
    Scenario,
    /// The URL of a scenario that the host page could not fetch.
    Source,
    #[default]
    #[serde(other)]
    Code,
}

/// An item, with what its part says of its place.
struct Entry {
    item: Item,
    earlier: bool,
    may_open_early: bool,
}

pub fn scenario(parts: &[Part]) -> Result<Scenario, Error> {
    let commands = commands_in(parts);
    let mut settings = SETTINGS;
    let mut entries = Vec::new();
    let mut terminals = 1;
    for part in parts {
        let mut items = if part.is_scenario() {
            let scenario = read_scenario(&part.text)?;
            // An example goes on in the cluster of the one that it continues.
            if part.earlier || !parts.iter().any(|other| other.earlier && other.is_scenario()) {
                settings = scenario.settings;
            }
            scenario.items
        } else if part.kind == Kind::Prose {
            vec![Item::Prose(part.text.trim().into())]
        } else if let Some(file) = part.file(&commands) {
            vec![Item::File(file)]
        } else if part.looks_like_commands() {
            lines(&part.text).iter().map(|line| Item::Command(command(line, part, &mut terminals))).collect()
        } else {
            Vec::new()
        };
        if part.hidden {
            items = set_up(items, part.earlier);
        }
        let may_open_early = !part.exact && part.kind != Kind::Scenario;
        entries.extend(items.into_iter().map(|item| Entry { item, earlier: part.earlier, may_open_early }));
    }
    name_files(&mut entries);
    Ok(Scenario { settings, items: open_files_early(entries) })
}

pub(crate) fn commands_in(parts: &[Part]) -> Vec<String> {
    parts.iter().filter(|part| part.looks_like_commands()).flat_map(|part| lines(&part.text)).collect()
}

/// A file's text as a block without `data-exact` gives it.
pub fn trimmed(text: &str) -> String {
    format!("{}\n", text.trim_start_matches('\n').trim_end())
}

impl Part {
    /// Whether it is a block of which an example makes nothing, such as sample output.
    pub(crate) fn is_illustration(&self, commands: &[String]) -> bool {
        self.kind == Kind::Code
            && !self.is_scenario()
            && !self.looks_like_commands()
            && self.file(commands).is_none()
    }

    /// Whether it is a manifest that only the commands after it can give a name.
    pub(crate) fn is_nameless_manifest(&self, commands: &[String]) -> bool {
        self.kind == Kind::Code
            && !self.is_scenario()
            && self.file(commands).is_some_and(|file| file.name.is_empty())
    }

    fn is_scenario(&self) -> bool {
        let is_exact_file = self.kind == Kind::File && self.exact;
        self.kind == Kind::Scenario || (self.text.starts_with("#! scenario") && !is_exact_file)
    }

    fn looks_like_commands(&self) -> bool {
        let first = self.text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
        let starts_like_one =
            |line: &str| ["$ ", "kubectl ", "cat <<"].iter().any(|start| line.starts_with(start));
        let has_prompts = self.text.lines().any(|line| line.starts_with("$ "));
        let is_shell =
            SHELLS.contains(&self.language.as_str()) && (has_prompts || !first.is_some_and(is_output));
        self.kind == Kind::Code && (is_shell || first.is_some_and(starts_like_one))
    }

    /// `None` for commands, and for a block that is no manifest and has no name, such as sample output. A manifest's
    /// name may still be empty.
    fn file(&self, commands: &[String]) -> Option<File> {
        let text = if self.exact { self.text.clone() } else { trimmed(&self.text) };
        let is_used =
            |name: &str| !name.is_empty() && commands.iter().any(|line| command_line::names_file(line, name));
        let comment = text.lines().next().and_then(|line| line.strip_prefix('#')).unwrap_or_default().trim();
        let name = if self.kind == Kind::File || (is_used(&self.name) && !text.starts_with("$ ")) {
            &self.name
        } else if self.looks_like_commands() {
            return None;
        } else if is_file_name(&self.name) {
            &self.name
        } else if is_file_name(comment) || (comment.contains('.') && is_used(comment)) {
            comment
        } else if text.contains("apiVersion") && text.contains("kind") {
            ""
        } else {
            return None;
        };
        Some(File { name: name.into(), text, hidden: false })
    }
}

/// Authors mark output as `console` too. No program has a name like `NAME`, `error:` or `pod/a`.
fn is_output(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    let is_odd_name = word.starts_with(char::is_uppercase) || word.contains(['.', '/', ':']);
    word.starts_with(char::is_alphabetic) && is_odd_name && !word.contains('=')
}

fn is_file_name(name: &str) -> bool {
    let has_extension = name.rsplit_once('.').is_some_and(|(_, extension)| !extension.is_empty());
    has_extension && !name.contains(char::is_whitespace)
}

/// The commands of a block. If any has a prompt, the lines without one are output.
fn lines(block: &str) -> Vec<String> {
    let has_prompts = block.lines().any(|line| line.starts_with("$ "));
    let mut commands: Vec<String> = Vec::new();
    for line in block.lines() {
        if let Some(open) = commands.last_mut().filter(|last| !is_complete(last)) {
            open.push('\n');
            open.push_str(line.strip_prefix("> ").filter(|_| has_prompts).unwrap_or(line));
        } else if let Some(command) = line.strip_prefix("$ ") {
            commands.push(command.into());
        } else if !has_prompts && !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            commands.push(line.trim().into());
        }
    }
    commands
}

/// A watch or an edit goes on in a terminal of its own. As set-up, it ends at once.
fn command(line: &str, part: &Part, terminals: &mut u32) -> Command {
    if command_line::activity(line).is_none() {
        Command::new(line)
    } else if part.hidden {
        Command { ending: Ending::Interrupt, ..Command::new(line) }
    } else {
        *terminals += 1;
        Command { terminal: *terminals, ending: Ending::KeepRunning, ..Command::new(line) }
    }
}

/// What the items do to the cluster, with nothing that shows and nothing left running.
fn set_up(items: Vec<Item>, may_fail: bool) -> Vec<Item> {
    let mut hidden = Vec::new();
    for item in items {
        hide(item, may_fail, &mut hidden);
    }
    for terminal in left_running(&hidden) {
        let end = Command { hidden: true, ..Command::back_in(terminal, Ending::Interrupt) };
        hidden.push(Item::Command(end));
    }
    let mut extra_terminals = BTreeSet::new();
    for item in &hidden {
        if let Item::Command(Command { terminal: terminal @ 2.., .. }) = item {
            extra_terminals.insert(*terminal);
        }
    }
    hidden.extend(extra_terminals.into_iter().map(|terminal| Item::Control(Control::Close { terminal })));
    hidden
}

fn hide(item: Item, may_fail: bool, hidden: &mut Vec<Item>) {
    match item {
        Item::File(file) => hidden.push(Item::File(File { hidden: true, ..file })),
        Item::Command(command) => {
            // Set-up that fails unexpectedly is reported, but an earlier example may well show a refusal.
            let expected = if may_fail { vec!["? 1".into()] } else { command.expected };
            hidden.push(Item::Command(Command { hidden: true, expected, ..command }));
        }
        Item::Task(task) => {
            for item in task.solution {
                hide(item, may_fail, hidden);
            }
        }
        Item::Prose(_) | Item::PlaygroundOnly | Item::Control(Control::Note(_)) => {}
        Item::ActAs(_) | Item::Undo | Item::Control(_) => hidden.push(item),
    }
}

/// A manifest without a name gets one that the commands after it read: a new one, if there is any.
fn name_files(entries: &mut [Entry]) {
    let mut known = BTreeSet::new();
    let starts_group =
        |entry: &Entry, next: &Entry| matches!((&entry.item, &next.item), (Item::Command(_), Item::File(_)));
    for group in entries.chunk_by_mut(|entry, next| !starts_group(entry, next)) {
        let mut wanted = Vec::new();
        let mut files = Vec::new();
        for entry in group {
            match &mut entry.item {
                Item::Command(Command { input: Some(line), .. }) => {
                    wanted.extend(command_line::manifests_read(line))
                }
                Item::File(file) => files.push(file),
                _ => {}
            }
        }
        let is_manifest = |name: &str| is_file_name(name.rsplit(' ').next().unwrap_or(name)) && !is_url(name);
        wanted.retain(|name| is_manifest(name) && files.iter().all(|file| file.name != *name));
        for file in files {
            if file.name.is_empty() {
                let name = wanted.iter().find(|name| !known.contains(*name)).or(wanted.first());
                file.name = name.cloned().unwrap_or_else(|| made_up_name(&known));
                wanted.retain(|name| *name != file.name);
            }
            known.insert(file.name.clone());
        }
    }
}

fn made_up_name(known: &BTreeSet<String>) -> String {
    let mut name = "example.yaml".to_owned();
    let mut number = 1;
    while known.contains(&name) {
        number += 1;
        name = format!("example-{number}.yaml");
    }
    name
}

/// The reader sees every file from the start of its example. A change waits for its turn, also to a file that a
/// command wrote.
fn open_files_early(entries: Vec<Entry>) -> Vec<Item> {
    let mut existing = BTreeSet::new();
    let mut placed = Vec::new();
    for Entry { item, earlier, may_open_early } in entries {
        let mut opens_early = false;
        match &item {
            Item::File(file) => opens_early = existing.insert(file.name.clone()) && may_open_early,
            Item::Command(Command { input: Some(line), .. }) => {
                existing.extend(command_line::files_written(line))
            }
            _ => {}
        }
        placed.push((earlier, opens_early, item));
    }
    placed.sort_by_key(|(earlier, opens_early, _)| (!earlier, !opens_early));
    placed.into_iter().map(|(_, _, item)| item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const OBJECT: &str = "apiVersion: v1\nkind: A";

    fn code(language: &str, text: &str) -> Part {
        Part { language: language.into(), text: text.into(), ..Part::default() }
    }

    fn titled(name: &str, part: Part) -> Part {
        Part { name: name.into(), ..part }
    }

    fn outline(parts: &[Part]) -> String {
        let text = scenario(parts).unwrap().to_string();
        let lines = text
            .lines()
            .skip(1)
            .filter(|line| line.starts_with(['-', '$', '>', '.', '^']) || line.starts_with("#!"));
        lines.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn commands_are_told_from_output() {
        assert_eq!(lines("$ ls\na.yaml\n$ cat <<EOF\n> a\nEOF\na"), ["ls", "cat <<EOF\na\nEOF"]);
        assert_eq!(lines("# List them\nls \\\n  -l\n\npwd"), ["ls \\\n  -l", "pwd"]);
    }

    #[test]
    fn output_is_no_command_whatever_its_block_is_marked_as() {
        for output in ["NAME   AGE\na      1s", "error: no", "pod/a created", "a.example.com \"b\" deleted"] {
            assert_eq!(outline(&[code("console", output)]), "");
        }
        for line in ["ls", "KUBE_EDITOR=a/b env", "./run.sh", "k get a.example.com"] {
            assert_eq!(outline(&[code("console", line)]), format!("$ {line}"));
        }
        assert_eq!(outline(&[code("console", "Last login\n$ ls")]), "$ ls");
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
            outline(&parts),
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
        let outline = outline(&parts);
        assert!(outline.starts_with("-- a.yaml -- -- b.yaml -- -- example.yaml -- -- terminal"), "{outline}");
        assert!(outline.ends_with("-- b.yaml -- -- terminal -- $ kubectl apply -f b.yaml"), "{outline}");
    }

    #[test]
    fn a_named_block_is_that_file_whatever_it_looks_like() {
        let blocks = [
            titled("Corefile", code("", ".:53 {}")),
            titled("a (1).yaml", code("yaml", OBJECT)),
            titled("setup.sh", code("sh", "kubectl delete ns a")),
        ];
        let declared = blocks.clone().map(|part| Part { kind: Kind::File, ..part });
        let names = |parts: &[Part]| -> Vec<String> {
            let items = scenario(parts).unwrap().items.into_iter();
            items.map(|item| if let Item::File(file) = item { file.name } else { "$".into() }).collect()
        };
        assert_eq!(names(&declared), ["Corefile", "a (1).yaml", "setup.sh"]);

        let uses = code(
            "sh",
            "kubectl create cm a --from-file=Corefile --from-file setup.sh; k apply -f 'a (1).yaml'",
        );
        assert_eq!(names(&[&blocks[..], &[uses]].concat()), ["Corefile", "a (1).yaml", "setup.sh", "$"]);
        assert_eq!(names(&blocks[2..]), ["$"], "a title alone leaves a script its commands");
    }

    #[test]
    fn a_change_to_a_file_that_a_command_wrote_stays_after_it() {
        let parts = [code("sh", "kubectl get cm a -o yaml > a.yaml"), titled("a.yaml", code("yaml", OBJECT))];
        assert_eq!(outline(&parts), "$ kubectl get cm a -o yaml > a.yaml -- a.yaml --");
    }

    #[test]
    fn set_up_shows_nothing_and_leaves_nothing_running() {
        let hidden = |part| Part { hidden: true, ..part };
        let bind = "kubectl create rolebinding a --clusterrole edit";
        assert_eq!(
            outline(&[hidden(code("sh", &format!("{bind}\nkubectl get a -w"))), code("sh", "pwd")]),
            format!("-- terminal hidden -- $ {bind} $ kubectl get a -w ^C -- terminal -- $ pwd")
        );
        assert_eq!(
            outline(&[hidden(code("", "#! scenario 1\n-- terminal 2 --\n$ kubectl delete a b\n...\n"))]),
            "-- terminal 2 hidden -- $ kubectl delete a b ... -- terminal 2 hidden -- ^C #! close 2"
        );
    }
}
