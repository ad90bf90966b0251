//! The files, and which of them have a tab in an editor. The page holds the original; the engine gets copies.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use messages::query::Edits;
use serde::{Deserialize, Serialize};

use crate::words::say;

#[derive(Clone, Default, PartialEq)]
pub struct Files {
    /// In the order of their tabs.
    all: Vec<File>,
    shown: [Option<String>; 2],
    /// A scenario's files that commands can read and no editor shows.
    hidden: BTreeMap<String, Rc<str>>,
}

#[derive(Clone, PartialEq)]
pub struct File {
    pub name: String,
    pub text: Rc<str>,
    /// The text that the file had when it was created or brought in.
    pub opened: Rc<str>,
    /// It came under this name in a folder from the visitor's disk.
    pub is_from_folder: bool,
    pub side: Side,
    /// Whether it has a tab.
    pub open: bool,
    /// The terminal whose `kubectl edit` waits for this tab. Such a tab is no file to the engine.
    pub edit_for: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Left,
    Right,
}

impl File {
    /// Definitions go to the left, and the objects that they define to the right.
    pub fn new(name: &str, text: &str) -> Self {
        Self::sharing(name, text.into())
    }

    /// As [`File::new`], without a copy of the text.
    pub fn sharing(name: &str, text: Rc<str>) -> Self {
        let defines = |line: &str| {
            (line.starts_with("kind:") || line.trim_start().starts_with(r#""kind":"#))
                && line.contains("CustomResourceDefinition")
        };
        let side = if text.lines().any(defines) { Side::Left } else { Side::Right };
        Self {
            name: name.into(),
            opened: text.clone(),
            text,
            is_from_folder: false,
            side,
            open: true,
            edit_for: None,
        }
    }

    /// Whether it is what a `kubectl edit` left behind: the copy of a refused edit, or a tab that outlived its page.
    pub fn is_left_by_edit(&self) -> bool {
        let number = base_name(&self.name).strip_prefix("kubectl-edit-");
        self.edit_for.is_none()
            && number.is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// Whether it is the tab of a `kubectl edit`, and was typed in.
    pub fn is_unsaved_edit(&self) -> bool {
        self.edit_for.is_some() && self.text != self.opened
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl Files {
    /// The first line of each file is a comment that says what to do with it, in the reader's language.
    pub fn example() -> Self {
        let file = |name, comment: String, text: &str| {
            File::new(name, &format!("# {comment}\n{}", text.split_once('\n').unwrap_or_default().1))
        };
        Self::from_iter([
            file(
                "crd.yaml",
                say!("welcome-crd-comment"),
                include_str!("../../../static/examples/crontab/crd.yaml"),
            ),
            file(
                "crontab.yaml",
                say!("welcome-object-comment"),
                include_str!("../../../static/examples/crontab/crontab.yaml"),
            ),
        ])
    }

    /// Every file, with or without a tab, and the tabs of `kubectl edit`.
    pub fn iter(&self) -> impl Iterator<Item = &File> {
        self.all.iter()
    }

    /// The tabs of an editor.
    pub fn on(&self, side: Side) -> impl Iterator<Item = &File> {
        self.iter().filter(move |file| file.open && file.side == side)
    }

    /// The file with this path, or the files in the folder with this path.
    pub fn within(&self, path: &str) -> impl Iterator<Item = &File> {
        self.iter().filter(move |file| file.edit_for.is_none() && is_within(&file.name, path))
    }

    pub fn get(&self, name: &str) -> Option<&File> {
        self.iter().find(|file| file.name == name)
    }

    pub fn shown(&self, side: Side) -> Option<&File> {
        let chosen = self.shown[side as usize].as_deref();
        self.on(side).find(|file| Some(file.name.as_str()) == chosen).or_else(|| self.on(side).next())
    }

    /// Opens the file's tab, and selects it.
    pub fn show(&mut self, name: &str) {
        let Some(file) = self.get_mut(name) else { return };
        file.open = true;
        let side = file.side;
        self.shown[side as usize] = Some(name.into());
    }

    pub fn hidden(&self) -> &BTreeMap<String, Rc<str>> {
        &self.hidden
    }

    pub fn is_hidden(&self, name: &str) -> bool {
        self.hidden.contains_key(name)
    }

    /// `stem.yaml`, or `stem-2.yaml` if that is taken, and so on.
    pub fn free_name(&self, stem: &str) -> String {
        self.free_path(&format!("{stem}.yaml"))
    }

    /// The path itself, or `a-2.json` for `a.json` and `config-2` for `config` if that is taken, and so on.
    pub fn free_path(&self, wanted: &str) -> String {
        if let Some(blocker) = self.iter().find(|file| is_inside(wanted, &file.name)) {
            return self.free_path(&blocker.name) + &wanted[blocker.name.len()..];
        }
        let (stem, extension) = wanted.split_at(stem_end(wanted));
        let mut path = wanted.to_owned();
        let mut number = 1;
        while self.is_taken(&path) {
            number += 1;
            path = format!("{stem}-{number}{extension}");
        }
        path
    }

    /// The part of a path that a new name replaces: neither the folders above, nor a file's extension.
    pub fn stem(&self, path: &str) -> Range<usize> {
        let end = if self.get(path).is_some() { stem_end(path) } else { path.len() };
        path.len() - base_name(path).len()..end
    }

    pub fn edits(&self) -> Edits {
        let tabs = self.iter().filter(|file| file.edit_for.is_some());
        tabs.map(|tab| (tab.name.clone(), tab.text.to_string())).collect()
    }

    pub fn without_edits(&self) -> Self {
        let mut files = self.clone();
        files.all.retain(|file| file.edit_for.is_none());
        files
    }

    pub(super) fn unsaved_edits_as_files(&self) -> Vec<File> {
        let tabs = self.iter().filter(|tab| tab.is_unsaved_edit());
        tabs.map(|tab| File { edit_for: None, ..tab.clone() }).collect()
    }

    /// Why a file or a folder cannot be given this name.
    pub fn refuse_name(&self, name: &str) -> Option<String> {
        if !is_valid_path(name) {
            Some(say!("file-name-invalid"))
        } else if self.is_taken(name) {
            Some(say!("file-name-taken", name))
        } else {
            None
        }
    }

    /// The text of each file that the engine has.
    pub(super) fn texts(&self) -> BTreeMap<String, Rc<str>> {
        let mut texts = self.hidden.clone();
        for file in self.iter().filter(|file| file.edit_for.is_none()) {
            texts.insert(file.name.clone(), file.text.clone());
        }
        texts
    }

    pub(super) fn get_mut(&mut self, name: &str) -> Option<&mut File> {
        self.all.iter_mut().find(|file| file.name == name)
    }

    /// A file that exists takes only the text, and keeps its place.
    pub(super) fn put(&mut self, file: File) {
        self.hidden.remove(&file.name);
        match self.get_mut(&file.name) {
            Some(old) => old.text = file.text,
            None => self.all.push(file),
        }
    }

    /// As [`Files::put`], for a text that is a new beginning and no edit of the old one.
    pub(super) fn put_anew(&mut self, file: File) {
        if let Some(old) = self.get_mut(&file.name) {
            old.opened = file.opened.clone();
            old.is_from_folder = file.is_from_folder;
        }
        self.put(file);
    }

    pub(super) fn put_hidden(&mut self, name: &str, text: Rc<str>) {
        self.hidden.insert(name.into(), text);
    }

    /// Selects the neighbouring tab, if this one was in view.
    pub(super) fn close(&mut self, name: &str) {
        let Some(side) = self.get(name).map(|file| file.side) else { return };
        if self.shown(side).is_some_and(|shown| shown.name == name) {
            let following = self.on(side).skip_while(|file| file.name != name).nth(1);
            let preceding = self.on(side).take_while(|file| file.name != name).last();
            self.shown[side as usize] = following.or(preceding).map(|file| file.name.clone());
        }
        if let Some(file) = self.get_mut(name) {
            file.open = false;
        }
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.all.retain(|file| file.name != name);
        self.hidden.remove(name);
    }

    /// For a page that is closing: its commands end, and what was typed for them stays.
    pub(super) fn turn_unsaved_edits_into_files(&mut self) {
        for tab in self.all.iter_mut().filter(|tab| tab.is_unsaved_edit()) {
            tab.edit_for = None;
        }
    }

    /// Renames a file, or a folder with all in it.
    pub(super) fn rename(&mut self, old: &str, new: &str) {
        for file in self.all.iter_mut().filter(|file| file.edit_for.is_none() && is_within(&file.name, old)) {
            file.name.replace_range(..old.len(), new);
            file.is_from_folder = false;
        }
        for name in self.shown.iter_mut().flatten().filter(|name| is_within(name, old)) {
            name.replace_range(..old.len(), new);
        }
    }

    /// The old and the new name of each file with a tab here that another browser tab has renamed. Names are not saved
    /// with their past, so this is a file that has gone while one with its text has come.
    pub(super) fn renames_in(&self, theirs: &Self) -> Vec<(String, String)> {
        let is_gone = |file: &&File| file.open && file.edit_for.is_none() && theirs.get(&file.name).is_none();
        let gone: Vec<&File> = self.iter().filter(is_gone).collect();
        if gone.is_empty() {
            return Vec::new();
        }
        let mut arrived: Vec<&File> = theirs.iter().filter(|file| self.get(&file.name).is_none()).collect();
        let mut renames = Vec::new();
        for old in gone {
            let twins = arrived.iter().enumerate().filter(|(_, new)| new.text == old.text);
            // In a folder that was renamed, several may have one text.
            if let Some((index, _)) =
                twins.min_by_key(|(_, new)| base_name(&new.name) != base_name(&old.name))
            {
                renames.push((old.name.clone(), arrived.remove(index).name.clone()));
            }
        }
        renames
    }

    /// These files as another browser tab has changed them. The tabs here stay as they are, `kubectl edit`'s too.
    pub(super) fn following(&self, theirs: &Self) -> Self {
        let mut merged = Self { all: Vec::new(), shown: self.shown.clone(), hidden: theirs.hidden.clone() };
        let mut arrived: BTreeMap<&str, &File> = theirs.iter().map(|file| (&*file.name, file)).collect();
        for ours in self.iter() {
            if ours.edit_for.is_some() {
                merged.all.push(File { name: theirs.free_path(&ours.name), ..ours.clone() });
            } else if let Some(file) = arrived.remove(&*ours.name) {
                merged.all.push(File { side: ours.side, open: ours.open, ..file.clone() });
            }
        }
        merged.all.extend(theirs.iter().filter(|file| arrived.contains_key(&*file.name)).cloned());
        merged
    }

    fn is_taken(&self, path: &str) -> bool {
        self.iter().any(|file| is_within(&file.name, path) || is_inside(path, &file.name))
    }
}

impl FromIterator<File> for Files {
    fn from_iter<I: IntoIterator<Item = File>>(files: I) -> Self {
        let mut all = Self::default();
        for file in files {
            all.put(file);
        }
        all
    }
}

/// Whether the path is relative and normal, so that the shell knows the file by the same name.
pub fn is_valid_path(path: &str) -> bool {
    let is_normal = path.split('/').all(|part| !matches!(part, "" | "." | ".."));
    is_normal && !is_within(path, "~") && !path.contains(char::is_control)
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Where the extension begins, or else the end.
fn stem_end(path: &str) -> usize {
    let name_start = path.len() - base_name(path).len();
    path.rfind('.').filter(|dot| *dot > name_start).unwrap_or(path.len())
}

fn is_inside(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

fn is_within(path: &str, file_or_folder: &str) -> bool {
    path == file_or_folder || is_inside(path, file_or_folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(names: &[&str]) -> Files {
        names.iter().map(|name| File::new(name, "")).collect()
    }

    fn tabs(files: &Files) -> Vec<&str> {
        files.on(Side::Right).map(|file| file.name.as_str()).collect()
    }

    #[test]
    fn a_name_must_be_a_free_relative_path() {
        let files = named(&["a.yaml", "rbac/role.yaml"]);
        for name in ["", "/a", "a/", "../a", "~/a", "a\nb", "a.yaml", "rbac", "a.yaml/b"] {
            assert!(files.refuse_name(name).is_some(), "{name:?}");
        }
        for name in ["b.yaml", "rbac/binding.yaml", "rbac.yaml", "내 파일.yaml"] {
            assert_eq!(files.refuse_name(name), None);
        }
    }

    #[test]
    fn a_free_path_keeps_its_extension() {
        let files = named(&["a.json", "a-2.json", "v1.2/Corefile", "config", ".env"]);
        for (wanted, free) in [
            ("b.json", "b.json"),
            ("a.json", "a-3.json"),
            ("v1.2/Corefile", "v1.2/Corefile-2"),
            ("config/crd.yaml", "config-2/crd.yaml"),
            (".env", ".env-2"),
        ] {
            assert_eq!(files.free_path(wanted), free);
        }
    }

    #[test]
    fn closing_a_tab_keeps_the_file_and_shows_a_neighbour() {
        let mut files = named(&["a", "b", "c"]);
        files.show("b");
        files.close("b");
        assert_eq!(tabs(&files), ["a", "c"]);
        assert_eq!(files.shown(Side::Right).map(|file| file.name.as_str()), Some("c"));
        files.show("b");
        assert_eq!(tabs(&files), ["a", "b", "c"]);
    }

    #[test]
    fn a_folder_is_renamed_with_all_in_it() {
        let mut files = named(&["ab/c", "a/b", "a/c/d"]);
        files.show("a/b");
        files.rename("a", "x/y");
        assert_eq!(tabs(&files), ["ab/c", "x/y/b", "x/y/c/d"]);
        assert_eq!(files.shown(Side::Right).map(|file| file.name.as_str()), Some("x/y/b"));
    }

    #[test]
    fn a_new_name_replaces_only_the_stem() {
        let files = named(&["v1.2/a.io_pets.yaml", "v1.2/Corefile", ".env"]);
        for (path, stem) in [
            ("v1.2/a.io_pets.yaml", "a.io_pets"),
            ("v1.2/Corefile", "Corefile"),
            (".env", ".env"),
            ("v1.2", "v1.2"),
        ] {
            assert_eq!(&path[files.stem(path)], stem);
        }
    }

    #[test]
    fn a_file_that_another_tab_renamed_is_known_by_its_text() {
        let mut ours = named(&["a/1", "a/2"]);
        ours.put(File::new("deleted", "other"));
        let renames = ours.renames_in(&named(&["b/2", "b/1", "new"]));
        assert_eq!(renames, [("a/1".into(), "b/1".into()), ("a/2".into(), "b/2".into())]);
    }

    #[test]
    fn another_tab_changes_the_texts_and_leaves_the_tabs() {
        let mut ours = named(&["closed", "deleted", "kept"]);
        ours.close("closed");
        ours.put(File { edit_for: Some(1), ..File::new("edit.yaml", "typed") });
        let theirs = Files::from_iter(["kept", "closed", "edit.yaml"].map(|name| File::new(name, "theirs")));

        let merged = ours.following(&theirs);
        assert_eq!(tabs(&merged), ["kept", "edit-2.yaml", "edit.yaml"]);
        assert_eq!(merged.texts(), theirs.texts());
        assert_eq!(merged.edits(), [("edit-2.yaml".into(), "typed".into())]);
    }
}
