//! The ways to change the files. Each that destroys a text first puts the state before it into the history.

use messages::editor::Edit;
use messages::protocol::Input;

use super::entries::differences;
use super::{File, Files, Page, Reason, Side, Subject, first_view};
use crate::browser;
use crate::words::{Phrase, phrase};

#[derive(Clone, PartialEq)]
pub enum EditorRequest {
    Focus,
    /// The file had this name until now, and keeps its cursor and its undo history.
    Renamed {
        old: String,
    },
    Reveal {
        line: u32,
    },
    ScrollTo {
        line: u32,
    },
    Edit(Vec<Edit>),
    NextProblem,
    Find,
    GoToLine,
}

impl Page {
    /// Creates the file, or replaces its text, and puts the cursor into it.
    pub fn add_file(&'static self, file: File) {
        let name = file.name.clone();
        self.write_file(file);
        self.ask_editor(&name, EditorRequest::Focus);
    }

    /// Creates the file, or replaces its text with what the user has made of it.
    pub fn write_file(&'static self, file: File) {
        self.touched();
        let old = self.files.read().get(&file.name).cloned();
        if let Some(old) = old.filter(|old| old.edit_for.is_none()) {
            self.before_typing(&old, &file.text);
        }
        let name = file.name.clone();
        self.files.update(|files| files.put(file));
        self.send_file(&name);
    }

    /// Brings files in, in place of those with the same names, and deletes the `obsolete` ones.
    pub fn bring_files(&'static self, incoming: Vec<File>, obsolete: &[String]) {
        self.touched();
        let mut files = self.files.read().clone();
        let is_replaced = |file: &&File| files.get(&file.name).is_some_and(|old| old.text != file.text);
        let replaced = incoming.iter().filter(is_replaced).map(|file| &file.name);
        let lost: Vec<String> = replaced.chain(obsolete).cloned().collect();
        if let Some(name) = lost.first() {
            self.keep_state(Reason::Replaced { name: name.clone(), others: lost.len() - 1 });
        }

        for name in obsolete {
            files.remove(name);
        }
        first_view::arrange(&mut files, &incoming);
        self.replace_files(files);
        self.save_now();
    }

    /// Writes and shows a file of a scenario.
    pub fn provide_file(&'static self, file: File) {
        let name = file.name.clone();
        let replaced = self.files.read().get(&name).filter(|old| old.text != file.text).cloned();
        if let Some(old) = replaced {
            if self.playback.claim_state() || old.text != old.opened {
                self.keep_state(Reason::Replaced { name: name.clone(), others: 0 });
            }
            if old.text != old.opened {
                let notice = phrase!("file-replaced-by-step", name);
                self.offer(notice, phrase!("file-keep-mine"), move || {
                    self.bring_back(std::slice::from_ref(&old))
                });
            }
        }
        self.files.update(|files| files.put_anew(file));
        self.send_file(&name);
        self.show_file(&name);
    }

    /// Writes a file of a scenario that no editor shows, unless one shows it already.
    pub fn provide_hidden_file(&'static self, name: &str, text: &str) {
        if self.files.read().get(name).is_some() {
            return self.provide_file(File::new(name, text));
        }
        self.files.update(|files| files.put_hidden(name, text.into()));
        self.engine.send(Input::WriteFile { name: name.into(), text: text.into() });
        self.save_soon();
    }

    /// Opens the file's tab if it has none, and selects it.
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

    /// Renames a file or a folder.
    pub fn rename_path(&'static self, old: &str, new: &str) {
        if old == new || self.files.read().within(old).next().is_none() {
            return;
        }
        let mut files = self.files.read().clone();
        if let Some(refusal) = files.refuse_name(new) {
            return self.notify_about(Subject::Naming, refusal);
        }
        self.withdraw(&Subject::Naming);
        files.rename(old, new);
        let is_shown =
            Side::BOTH.into_iter().filter_map(|side| files.shown(side)).any(|file| file.name == new);
        self.touched();
        self.replace_files(files);
        if is_shown {
            self.ask_editor(new, EditorRequest::Renamed { old: old.into() });
        }
    }

    pub fn move_file(&'static self, name: &str) {
        self.files.update(|files| files.get_mut(name).map(|file| file.side = file.side.other()));
        self.show_file(name);
        self.touched();
    }

    /// The file stays. The tab of a `kubectl edit` has none, and closing it gives up the edit.
    pub fn close_tab(&'static self, name: &str) {
        let terminal = self.files.read().get(name).and_then(|file| file.edit_for);
        match terminal {
            Some(terminal) => {
                self.answer_edit(terminal, None);
            }
            None => {
                self.files.update(|files| files.close(name));
                self.save_soon();
            }
        }
    }

    /// Deletes a file or a folder, and offers the way back.
    pub fn delete_path(&'static self, path: &str) {
        let mut files = self.files.read().clone();
        let deleted: Vec<File> = files.within(path).cloned().collect();
        if deleted.is_empty() {
            return self.close_tab(path);
        }
        self.touched();
        if deleted.iter().any(|file| !file.text.trim().is_empty()) {
            self.keep_state(Reason::Deleted { path: path.into() });
            self.offer_back(path, phrase!("file-deleted", path), deleted.clone());
        }
        for file in &deleted {
            files.remove(&file.name);
        }
        self.replace_files(files);
    }

    pub(super) fn offer_back(&'static self, path: &str, notice: Phrase, deleted: Vec<File>) {
        let bring_back = move || self.bring_back(&deleted);
        self.offer_about(Subject::Missing(path.into()), notice, phrase!("file-bring-back"), bring_back);
    }

    /// Adds files of an earlier state. One whose name has another text by now gets a free name.
    pub fn bring_back(&'static self, earlier: &[File]) {
        let mut files = self.files.read().clone();
        for file in earlier {
            let is_there = files.get(&file.name).is_some_and(|present| present.text == file.text);
            let name = if is_there { file.name.clone() } else { files.free_path(&file.name) };
            let is_from_folder = file.is_from_folder && name == file.name;
            files.put(File { name: name.clone(), is_from_folder, ..file.clone() });
            if earlier.len() == 1 {
                files.show(&name);
            }
        }
        self.touched();
        self.replace_files(files);
    }

    /// Runs `kubectl apply` on the file, or hands it back to the `kubectl edit` that opened it.
    pub fn apply_file(&'static self, name: &str) {
        let Some(file) = self.files.read().get(name).cloned() else { return };
        self.view.wants_terminal.set(true);
        match file.edit_for {
            Some(terminal) => {
                self.answer_edit(terminal, Some(file.text.to_string()));
            }
            None => {
                let terminal = self.idle_terminal();
                let path = self.path_from(terminal, name);
                self.run(terminal, &format!("kubectl apply -f {path}"));
            }
        }
    }

    pub(super) fn replace_files(&'static self, files: Files) {
        self.show_other_files(files);
        self.save_soon();
    }

    /// As [`Page::replace_files`], for files that are saved already.
    pub(super) fn show_other_files(&self, files: Files) {
        let mut changes = differences(&self.files.read().texts(), &files.texts());
        // A file may take the place of a folder.
        changes.sort_by_key(|(_, text)| text.is_some());
        for (name, text) in changes {
            self.engine.send(match text {
                Some(text) => Input::WriteFile { name, text: text.to_string() },
                None => Input::RemoveFile { name },
            });
        }
        self.withdraw_where(|subject| match subject {
            Subject::Missing(path) => files.within(path).next().is_some(),
            Subject::Present(name) => files.get(name).is_none(),
            _ => false,
        });
        self.files.update(|old| *old = files);
        self.measure_engine();
        self.changed();
    }

    /// These files as another browser tab has them. An editor follows its file to a new name. If the file has gone,
    /// the editor gives up the keyboard, so that no key lands in the one that it shows next.
    pub(super) fn follow_files(&'static self, theirs: &Files) -> Files {
        let mut ours = self.files.read().clone();
        let shown: Vec<File> = Side::BOTH.into_iter().filter_map(|side| ours.shown(side)).cloned().collect();
        let renames = ours.renames_in(theirs);
        for (old, new) in &renames {
            ours.rename(old, new);
        }
        for file in
            shown.into_iter().filter(|file| file.edit_for.is_none() && theirs.get(&file.name).is_none())
        {
            let name = file.name.clone();
            let focused = browser::focused_if_labelled(&name);
            if let Some((old, new)) = renames.iter().find(|(old, _)| *old == name) {
                self.notify_about(Subject::Naming, phrase!("file-renamed-elsewhere", old, new));
                // There is one request at a time, and the editor that is typed in needs it most.
                if focused.is_some() {
                    self.editor_request.set(Some((new.clone(), EditorRequest::Renamed { old: name })));
                }
            } else {
                if let Some(editor) = focused {
                    editor.blur().ok();
                }
                self.offer_back(&name, phrase!("file-removed-elsewhere", name), vec![file]);
            }
        }
        ours.following(theirs)
    }

    /// A page that was closed during a `kubectl edit` has left the tab in view, as a file.
    pub(super) fn mention_kept_edit(&self) {
        let files = self.files.read();
        let mut shown = Side::BOTH.into_iter().filter_map(|side| files.shown(side));
        if let Some(kept) = shown.find(|file| file.is_left_by_edit() && !file.name.contains('/')) {
            self.notify_about(
                Subject::Present(kept.name.clone()),
                phrase!("file-edit-kept", name = kept.name),
            );
        }
    }

    pub(super) fn begin_edit(&'static self, terminal: u32, name: &str, text: &str) {
        let stem = name.rsplit('/').next().unwrap_or(name).trim_end_matches(".yaml");
        let name = self.files.read().free_name(stem);
        self.files.update(|files| files.put(File { edit_for: Some(terminal), ..File::new(&name, text) }));
        self.ask_editor(&name, EditorRequest::Focus);
    }

    /// As when an editor quits, the keyboard goes back to the terminal that waited for it.
    fn answer_edit(&self, terminal: u32, text: Option<String>) {
        self.end_edit(terminal);
        self.engine.send(Input::AnswerEdit { terminal, text });
        self.terminals.update(|terminals| terminals.active = terminal);
        self.view.enlarged.set(None);
        self.view.wants_prompt.set(true);
    }

    /// Closes the tab that the terminal's command opened, if it is still there.
    pub(super) fn end_edit(&self, terminal: u32) {
        let tab = self.files.read().iter().find(|file| file.edit_for == Some(terminal)).cloned();
        if let Some(tab) = tab {
            self.keep_unsaved_edit(&tab);
            self.files.update(|files| files.remove(&tab.name));
        }
    }

    pub(super) fn file_written(&'static self, name: &str, text: &str) {
        self.files.update(|files| {
            // The tab of a `kubectl edit` makes way.
            let free = files.free_path(name);
            if let Some(tab) = files.get_mut(name).filter(|tab| tab.edit_for.is_some()) {
                tab.name = free;
            }
            // What a scenario's command writes is no change of the reader's.
            if *self.playback.busy.read() {
                files.put_anew(File::new(name, text));
            } else {
                files.put(File::new(name, text));
            }
        });
        self.show_file(name);
        self.changed();
    }

    pub(super) fn file_removed(&'static self, name: &str) {
        self.files.update(|files| files.remove(name));
        self.changed();
        self.save_soon();
    }

    fn send_file(&'static self, name: &str) {
        if let Some(file) = self.files.read().get(name).filter(|file| file.edit_for.is_none()) {
            self.engine.send(Input::WriteFile { name: name.into(), text: file.text.to_string() });
        }
        self.changed();
        self.save_soon();
    }
}
