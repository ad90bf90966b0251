//! The files of a recording.
//!
//! A file's text enters only when a command reads it. Until then an empty file holds its place, so a version that no
//! command used is never kept, and cannot be shared.

use std::hash::{DefaultHasher, Hash, Hasher};

use formats::command_line;
use formats::scenario::{Control, File, Item, Scenario};
use messages::terminal::EventKind;

use super::{Recording, lines};

/// Stands for a text that was not saved with the recording.
const UNKNOWN_DIGEST: u64 = 0;

impl Recording {
    /// All that happened, without the present text of the [unread files](Self::unread_files) that are `left_out`.
    /// A file that is empty and hidden stands for a version that no command read.
    pub fn scenario(&self, left_out: &[String]) -> Scenario {
        let mut items = self.items_that_matter();
        for (name, text) in self.unread.iter().filter(|(name, text)| !self.is_played(name, text)) {
            let Some(index) = last_version(&items, name) else { continue };
            let is_left_out = left_out.contains(name);
            if is_left_out && !self.is_name_needed(name, &items[index..]) {
                items.remove(index);
            } else if let Item::File(file) = &mut items[index] {
                if is_left_out { file.hidden = true } else { file.text.clone_from(text) }
            }
        }
        Scenario { settings: self.settings.clone(), items }
    }

    /// The files that no command has read or written as they are now.
    pub fn unread_files(&self) -> Vec<String> {
        let changed = self.unread.iter().filter(|(name, text)| !self.is_played(name, text));
        changed.map(|(name, _)| name.clone()).collect()
    }

    /// No place is held for a file that is again as the commands left it.
    pub(super) fn items_that_matter(&self) -> Vec<Item> {
        let mut items = self.items.clone();
        for (name, _) in self.unread.iter().filter(|(name, text)| self.is_played(name, text)) {
            if let Some(index) = last_version(&items, name) {
                items.remove(index);
            }
        }
        items
    }

    /// What a text that is not recorded yet needs among those items. Without it, it would resume as one that was read.
    pub(super) fn missing_place(&self, name: &str, text: &str) -> Option<Item> {
        let has_place = self.unread.get(name).is_some_and(|earlier| !self.is_played(name, earlier));
        (!has_place && !self.is_played(name, text)).then(|| place_of(name))
    }

    fn is_played(&self, name: &str, text: &str) -> bool {
        self.played.get(name).is_some_and(|played| *played == digest(text))
    }

    /// `files` are the present ones, whose texts were saved apart from the items.
    pub(super) fn resume_files<'a>(&mut self, files: impl Iterator<Item = (&'a str, &'a str)>) {
        for (name, text) in files {
            let last = last_version(&self.items, name).map(|index| &self.items[index]);
            if matches!(last, Some(Item::File(file)) if file.text.is_empty() && !file.hidden) {
                self.unread.insert(name.into(), text.into());
                if self.has_had_text(name) {
                    self.played.insert(name.into(), self.earlier_text(name).map_or(UNKNOWN_DIGEST, digest));
                }
            } else {
                self.played.insert(name.into(), digest(text));
            }
        }
    }

    /// Whether a file that now holds a place may have existed before.
    fn has_had_text(&self, name: &str) -> bool {
        let earlier = &self.items[..last_version(&self.items, name).unwrap_or(0)];
        let base_name = name.rsplit('/').next().unwrap_or(name);
        last_version(earlier, name).is_some() || lines(earlier).any(|line| line.contains(base_name))
    }

    /// The text that a command last read of a file that now holds a place, if nothing can have changed it since.
    fn earlier_text(&self, name: &str) -> Option<&str> {
        let earlier = &self.items[..last_version(&self.items, name)?];
        let [Item::File(file), later @ ..] = &earlier[last_version(earlier, name)?..] else { return None };
        let base_name = name.rsplit('/').next().unwrap_or(name);
        let may_change_it = |line: &str| {
            let is_only_kubectl =
                line.starts_with("kubectl ") && !line.contains(['>', ';', '|', '&', '$', '`', '\n']);
            !is_only_kubectl && (line.contains(base_name) || command_line::looks_at_names(line))
        };
        let is_removed = later.contains(&Item::Control(Control::Remove { name: name.into() }));
        (!file.hidden && !is_removed && !lines(later).any(may_change_it)).then_some(&file.text)
    }

    pub(super) fn write(&mut self, name: &str, text: &str, hidden: bool) {
        if let Some(present) = self.unread.get_mut(name) {
            return text.clone_into(present);
        }
        if self.is_played(name, text) {
            return;
        }
        if hidden {
            self.played.insert(name.into(), digest(text));
            self.items.push(Item::File(File { name: name.into(), text: text.into(), hidden }));
        } else {
            self.unread.insert(name.into(), text.into());
            self.items.push(place_of(name));
        }
    }

    pub(super) fn remove(&mut self, name: &str) {
        let is_name_kept = self.forget_unread(name);
        if self.played.remove(name).is_some() || is_name_kept {
            self.control(Control::Remove { name: name.into() });
        }
    }

    /// Gives up a version that no command read. Its name stays, and the answer is true, if a command may have seen that.
    fn forget_unread(&mut self, name: &str) -> bool {
        let Some(index) = self.unread.remove(name).and_then(|_| last_version(&self.items, name)) else {
            return false;
        };
        if !self.is_name_needed(name, &self.items[index..]) {
            self.items.remove(index);
            return false;
        }
        self.items[index] = Item::File(File { name: name.into(), text: String::new(), hidden: true });
        true
    }

    /// Whether a command among the `later` items could tell if this file, which none has read, was never there.
    fn is_name_needed(&self, name: &str, later: &[Item]) -> bool {
        !self.played.contains_key(name) && lines(later).any(command_line::looks_at_names)
    }

    pub(super) fn follow_files(&mut self, event: &EventKind) {
        match event {
            EventKind::FileRead { name } => {
                let Some(text) = self.unread.remove(name) else { return };
                let Some(index) = last_version(&self.items, name) else { return };
                if self.played.insert(name.clone(), digest(&text)) == Some(digest(&text)) {
                    self.items.remove(index);
                } else {
                    self.items[index] = Item::File(File { name: name.clone(), text, hidden: false });
                }
            }
            EventKind::FileWritten { name, text } => {
                self.forget_unread(name);
                self.played.insert(name.clone(), digest(text));
            }
            EventKind::FileRemoved { name } => {
                self.forget_unread(name);
                self.played.remove(name);
            }
            _ => {}
        }
    }
}

fn place_of(name: &str) -> Item {
    Item::File(File { name: name.into(), ..File::default() })
}

fn last_version(items: &[Item], name: &str) -> Option<usize> {
    items.iter().rposition(|item| matches!(item, Item::File(file) if file.name == name))
}

fn digest(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
