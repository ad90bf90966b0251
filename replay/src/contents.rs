//! Lists what a package holds, so that its author knows what others will read.

use formats::command_line;
use formats::scenario::{Control, Item, Reopening, is_url};

use crate::package::Package;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub files: Vec<SharedFile>,
    /// The URLs whose text goes along.
    pub downloads: Vec<String>,
    pub commands: usize,
    /// Stored objects that are carried as they are.
    pub objects: usize,
    pub secrets: Vec<SecretPlace>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SharedFile {
    pub name: String,
    pub versions: usize,
}

/// Where a Secret is.
#[derive(Debug, PartialEq, Eq)]
pub enum SecretPlace {
    File(String),
    /// In the command with this first line, in what it printed, or in what was saved in its editor.
    Command(String),
    Cluster,
}

impl Contents {
    /// Covers every form: Markdown is made from what was seen, and the others from the scenario.
    pub fn of(package: &Package) -> Self {
        let mut contents = Self::default();
        let mut versions = Vec::new();
        for item in package.seen.items.iter().chain(&package.scenario.items) {
            match item {
                Item::File(file) if (file.hidden && file.text.is_empty()) || versions.contains(&file) => {}
                Item::File(file) => {
                    versions.push(file);
                    contents.add_file(&file.name);
                    if holds_secret(&file.text) {
                        contents.add_secret(SecretPlace::File(file.name.clone()));
                    }
                }
                _ => {}
            }
        }
        for item in &package.scenario.items {
            if let Item::Control(Control::Reopen(Reopening { objects, .. })) = item {
                contents.objects += objects.lines().count();
                if holds_secret(objects) {
                    contents.add_secret(SecretPlace::Cluster);
                }
            }
        }
        contents.add_commands(&package.seen.items);
        contents
    }

    fn add_file(&mut self, name: &str) {
        if is_url(name) {
            self.downloads.retain(|other| other != name);
            self.downloads.push(name.into());
        } else if let Some(file) = self.files.iter_mut().find(|file| file.name == name) {
            file.versions += 1;
        } else {
            self.files.push(SharedFile { name: name.into(), versions: 1 });
        }
    }

    fn add_commands(&mut self, items: &[Item]) {
        for (index, item) in items.iter().enumerate() {
            let Item::Command(turn) = item else { continue };
            self.commands += usize::from(item.typed().is_some());
            let mut texts = turn.input.iter().chain(&turn.edits).chain(&turn.expected);
            if texts.any(|text| holds_secret(text))
                || turn.input.as_deref().is_some_and(command_line::names_secrets)
            {
                let line =
                    formats::scenario::start_of(items, index).and_then(|(_, line)| line.lines().next());
                self.add_secret(SecretPlace::Command(line.unwrap_or_default().into()));
            }
        }
    }

    fn add_secret(&mut self, place: SecretPlace) {
        if !self.secrets.contains(&place) {
            self.secrets.push(place);
        }
    }
}

/// It reads words, not YAML, so that it also finds the Secret in a file with a mistake or in a here-document.
fn holds_secret(text: &str) -> bool {
    text.match_indices("kind").any(|(at, key)| {
        let value = text[at + key.len()..].trim_start_matches(['"', '\'', '\\', ' ']).strip_prefix(':');
        let value =
            value.map(|value| value.trim_start_matches(|c: char| c.is_whitespace() || "\"'\\".contains(c)));
        let word = value.and_then(|value| value.split(|c: char| !c.is_alphanumeric()).next());
        matches!(word, Some("Secret" | "SecretList"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_found_in_every_notation() {
        for text in
            ["kind: Secret\r\n", "{kind: 'Secret'}", r#"{"kind":"Secret"}"#, r#"{\"kind\": \"Secret\"}"#]
        {
            assert!(holds_secret(text), "{text}");
        }
        for text in ["kind: SecretStore", "kind: SealedSecret", "a kind of Secret"] {
            assert!(!holds_secret(text), "{text}");
        }
    }
}
