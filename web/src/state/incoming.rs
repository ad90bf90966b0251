//! Files from outside the page. Where they meet files of the same names, the visitor decides.

use std::collections::{BTreeMap, BTreeSet};

use super::{File, Files, Page, Visit};

/// Files that wait for the visitor's decision.
pub struct Incoming {
    files: Vec<File>,
    /// The names that have another text in the playground.
    pub differing: Vec<String>,
    /// The files that came in an incoming folder earlier, and that it no longer has.
    pub obsolete: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Decision {
    Replace,
    KeepBoth,
    Cancel,
}

impl Incoming {
    /// `left_out` are the names that came with the files, and could not be taken.
    fn new(present: &Files, files: Vec<File>, left_out: &[String]) -> Self {
        let texts = present.texts();
        let differs = |file: &&File| texts.get(&file.name).is_some_and(|text| *text != file.text);
        let differing = files.iter().filter(differs).map(|file| file.name.clone()).collect();

        let arrived: BTreeSet<&String> = files.iter().map(|file| &file.name).chain(left_out).collect();
        let folders: BTreeSet<&str> = files.iter().filter_map(|file| top_folder(&file.name)).collect();
        let in_folders = folders.iter().flat_map(|folder| present.within(folder));
        let gone = in_folders.filter(|file| file.is_from_folder && !arrived.contains(&file.name));
        let obsolete = gone.map(|file| file.name.clone()).collect();
        Self { files, differing, obsolete }
    }

    /// A folder that is in the way gets another name as a whole, so that applying it never mixes the two.
    fn beside(self, present: &Files) -> Vec<File> {
        let in_the_way: BTreeSet<&str> =
            self.differing.iter().chain(&self.obsolete).map(|name| top(name)).collect();
        let mut taken = present.clone();
        for file in &self.files {
            taken.put(file.clone());
        }
        let renamed: BTreeMap<&str, String> =
            in_the_way.iter().map(|top| (*top, taken.free_path(top))).collect();
        let rename = |file: &File| {
            let top = top(&file.name);
            match renamed.get(top) {
                Some(free) => File { name: file.name.replacen(top, free, 1), ..file.clone() },
                None => file.clone(),
            }
        };
        self.files.iter().map(rename).collect()
    }
}

impl Page {
    /// Adds the files, or asks first if that would replace any.
    pub fn receive_files(&'static self, files: Vec<File>, left_out: &[String]) {
        if *self.visit.read() == Visit::Loading {
            return self.early_files.borrow_mut().extend(files);
        }
        let present = self.files.read().clone();
        // A file can take the place of neither a folder nor the tab of a `kubectl edit`.
        let place = |file: File| match present.get(&file.name) {
            Some(old) if old.edit_for.is_none() => file,
            _ => File { name: present.free_path(&file.name), ..file },
        };
        let incoming = Incoming::new(&present, files.into_iter().map(place).collect(), left_out);
        if incoming.differing.is_empty() && incoming.obsolete.is_empty() {
            self.bring_files(incoming.files, &[]);
        } else {
            self.incoming.update(|waiting| *waiting = Some(incoming));
        }
    }

    /// What was dropped while the page was loading would have been replaced by the work that it opened.
    pub(super) fn receive_early_files(&'static self) {
        let files = self.early_files.take();
        if !files.is_empty() {
            self.receive_files(files, &[]);
        }
    }

    pub fn decide_on_files(&'static self, decision: Decision) {
        let Some(incoming) = self.incoming.update(Option::take) else { return };
        match decision {
            Decision::Replace => self.bring_files(incoming.files, &incoming.obsolete),
            Decision::KeepBoth => {
                let files = incoming.beside(&self.files.read());
                self.bring_files(files, &[]);
            }
            Decision::Cancel => {}
        }
    }
}

fn top_folder(path: &str) -> Option<&str> {
    path.split_once('/').map(|(folder, _)| folder)
}

/// The file or the folder that was dropped.
fn top(path: &str) -> &str {
    top_folder(path).unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corrected_folder_replaces_the_old_one_or_goes_beside_it() {
        let old =
            ["a.json", "b.json", "jobs/changed", "jobs/same", "jobs/removed", "jobs/too-large", "other/x"];
        let mut present: Files =
            old.iter().map(|name| File { is_from_folder: true, ..File::new(name, "old") }).collect();
        present.put(File::new("jobs/made-here", "mine"));
        let dropped = [
            ("a.json", "new"),
            ("b.json", "old"),
            ("jobs/changed", "new"),
            ("jobs/same", "old"),
            ("jobs/new", ""),
        ];
        let files = dropped.iter().map(|(name, text)| File::new(name, text)).collect();

        let incoming = Incoming::new(&present, files, &["jobs/too-large".into()]);
        assert_eq!(incoming.differing, ["a.json", "jobs/changed"]);
        assert_eq!(incoming.obsolete, ["jobs/removed"]);
        let names: Vec<String> = incoming.beside(&present).into_iter().map(|file| file.name).collect();
        assert_eq!(names, ["a-2.json", "b.json", "jobs-2/changed", "jobs-2/same", "jobs-2/new"]);
    }
}
