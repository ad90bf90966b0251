//! The files, and which of them each editor shows. The page holds the original; the engine gets copies.

use std::rc::Rc;

use messages::protocol::Input;
use messages::query::Edits;
use wasm_bindgen::JsValue;

use super::Page;

#[derive(Clone, Default, PartialEq)]
pub struct Files {
    all: Vec<File>,
    shown: [Option<String>; 2],
}

#[derive(Clone, PartialEq)]
pub struct File {
    pub name: String,
    pub text: Rc<str>,
    pub side: Side,
    /// The terminal whose `kubectl edit` waits for this tab. Such a tab is no file to the engine.
    pub edit_for: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, PartialEq)]
pub enum EditorRequest {
    Reveal {
        line: u32,
    },
    /// The edits of a fix, as one editor hands them to the other.
    Edit(JsValue),
    NextProblem,
}

impl File {
    /// Definitions go to the left, and the objects that they define to the right.
    pub fn new(name: &str, text: &str) -> Self {
        let defines = |line: &str| line.starts_with("kind:") && line.contains("CustomResourceDefinition");
        let side = if text.lines().any(defines) { Side::Left } else { Side::Right };
        Self { name: name.into(), text: text.into(), side, edit_for: None }
    }
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl Files {
    pub fn example() -> Self {
        Self::from_iter([
            File::new("crd.yaml", include_str!("../../../static/examples/crontab/crd.yaml")),
            File::new("crontab.yaml", include_str!("../../../static/examples/crontab/crontab.yaml")),
        ])
    }

    pub fn iter(&self) -> impl Iterator<Item = &File> {
        self.all.iter()
    }

    pub fn on(&self, side: Side) -> impl Iterator<Item = &File> {
        self.iter().filter(move |file| file.side == side)
    }

    pub fn get(&self, name: &str) -> Option<&File> {
        self.iter().find(|file| file.name == name)
    }

    pub fn shown(&self, side: Side) -> Option<&File> {
        let chosen = self.shown[side as usize].as_deref();
        self.on(side).find(|file| Some(file.name.as_str()) == chosen).or_else(|| self.on(side).next())
    }

    pub fn show(&mut self, name: &str) {
        if let Some(side) = self.get(name).map(|file| file.side) {
            self.shown[side as usize] = Some(name.into());
        }
    }

    /// `stem.yaml`, or `stem-2.yaml` if that is taken, and so on.
    pub fn free_name(&self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}-{number}.yaml"));
        std::iter::once(format!("{stem}.yaml"))
            .chain(numbered)
            .find(|name| self.get(name).is_none())
            .unwrap_or_default()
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

    /// Why a file cannot be given this name.
    pub fn refuse_name(&self, name: &str) -> Option<String> {
        let nested =
            |outer: &str, inner: &str| inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'));
        if name.split('/').any(|part| matches!(part, "" | "." | "..")) || name.contains(char::is_control) {
            Some("A file needs a name such as crd.yaml or rbac/role.yaml.".into())
        } else if self
            .iter()
            .any(|file| file.name == name || nested(&file.name, name) || nested(name, &file.name))
        {
            Some(format!("The name {name} is taken."))
        } else {
            None
        }
    }

    fn get_mut(&mut self, name: &str) -> Option<&mut File> {
        self.all.iter_mut().find(|file| file.name == name)
    }

    /// A file that exists keeps its place.
    fn put(&mut self, file: File) {
        match self.get_mut(&file.name) {
            Some(old) => old.text = file.text,
            None => self.all.push(file),
        }
    }

    fn remove(&mut self, name: &str) {
        self.all.retain(|file| file.name != name);
    }
}

impl FromIterator<File> for Files {
    fn from_iter<I: IntoIterator<Item = File>>(files: I) -> Self {
        let mut all = Self::default();
        files.into_iter().for_each(|file| all.put(file));
        all
    }
}

impl Page {
    /// Creates the file, or replaces its text, and shows it.
    pub fn add_file(&'static self, file: File) {
        let name = file.name.clone();
        self.write_file(file);
        self.show_file(&name);
    }

    pub fn write_file(&'static self, file: File) {
        let name = file.name.clone();
        self.files.update(|files| files.put(file));
        self.send_file(&name);
        self.touched();
    }

    pub fn show_file(&'static self, name: &str) {
        self.files.update(|files| files.show(name));
        self.save_soon();
    }

    pub fn reveal(&'static self, name: &str, line: u32) {
        self.ask_editor(name, EditorRequest::Reveal { line });
    }

    pub fn ask_editor(&'static self, name: &str, request: EditorRequest) {
        self.show_file(name);
        self.editor_request.set(Some((name.into(), request)));
    }

    pub fn rename_file(&'static self, old: &str, new: &str) {
        if old == new {
            return;
        }
        if let Some(refusal) = self.files.read().refuse_name(new) {
            return self.notify(refusal);
        }
        self.files.update(|files| files.get_mut(old).map(|file| file.name = new.into()));
        self.engine.send(Input::RemoveFile { name: old.into() });
        self.send_file(new);
        self.show_file(new);
        self.touched();
    }

    pub fn move_file(&'static self, name: &str) {
        self.files.update(|files| files.get_mut(name).map(|file| file.side = file.side.other()));
        self.show_file(name);
        self.touched();
    }

    /// Closing a tab deletes its file, so the way back is offered.
    pub fn close_file(&'static self, name: &str) {
        let Some(file) = self.files.read().get(name).cloned() else { return };
        self.file_removed(name);
        if let Some(terminal) = file.edit_for {
            return self.engine.send(Input::AnswerEdit { terminal, text: None });
        }
        self.engine.send(Input::RemoveFile { name: name.into() });
        self.touched();
        if !file.text.trim().is_empty() {
            self.offer(format!("{name} was deleted."), "Bring it back", move || {
                let files = self.files.read().clone();
                let name =
                    files.get(&file.name).map_or_else(|| file.name.clone(), |_| files.free_name("restored"));
                self.add_file(File { name, ..file.clone() });
            });
        }
    }

    /// Runs `kubectl apply` on the file, or hands it back to the `kubectl edit` that opened it.
    pub fn apply_file(&'static self, name: &str) {
        let Some(file) = self.files.read().get(name).cloned() else { return };
        match file.edit_for {
            Some(terminal) => {
                self.file_removed(name);
                self.engine.send(Input::AnswerEdit { terminal, text: Some(file.text.to_string()) });
            }
            None => {
                let terminal = self.idle_terminal();
                let path = self.path_from(terminal, name);
                self.run(terminal, &format!("kubectl apply -f {path}"));
            }
        }
    }

    pub(super) fn replace_files(&'static self, files: Files) {
        for gone in self.files.read().iter().filter(|file| files.get(&file.name).is_none()) {
            self.engine.send(Input::RemoveFile { name: gone.name.clone() });
        }
        for file in files.iter() {
            self.engine.send(Input::WriteFile { name: file.name.clone(), text: file.text.to_string() });
        }
        self.files.set(files);
        self.changed();
    }

    pub(super) fn begin_edit(&'static self, terminal: u32, name: &str, text: &str) {
        let stem = name.rsplit('/').next().unwrap_or(name).trim_end_matches(".yaml");
        let name = self.files.read().free_name(stem);
        self.files.update(|files| files.put(File { edit_for: Some(terminal), ..File::new(&name, text) }));
        self.reveal(&name, 1);
    }

    pub(super) fn end_edit(&self, terminal: u32) {
        if self.files.read().iter().any(|file| file.edit_for == Some(terminal)) {
            self.files.update(|files| files.all.retain(|file| file.edit_for != Some(terminal)));
        }
    }

    pub(super) fn file_written(&'static self, name: &str, text: &str) {
        self.files.update(|files| files.put(File::new(name, text)));
        self.show_file(name);
        self.changed();
    }

    pub(super) fn file_removed(&'static self, name: &str) {
        self.files.update(|files| files.remove(name));
        self.changed();
    }

    fn send_file(&'static self, name: &str) {
        if let Some(file) = self.files.read().get(name).filter(|file| file.edit_for.is_none()) {
            self.engine.send(Input::WriteFile { name: name.into(), text: file.text.to_string() });
        }
        self.changed();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_must_be_a_free_relative_path() {
        let files = Files::from_iter([File::new("a.yaml", ""), File::new("rbac/role.yaml", "")]);
        for name in ["", "/a", "a/", "../a", "a\nb", "a.yaml", "rbac", "a.yaml/b"] {
            assert!(files.refuse_name(name).is_some(), "{name:?}");
        }
        for name in ["b.yaml", "rbac/binding.yaml", "rbac.yaml", "내 파일.yaml"] {
            assert_eq!(files.refuse_name(name), None);
        }
        assert_eq!(files.free_name("a"), "a-2.yaml");
    }
}
