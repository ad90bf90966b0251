//! Answers the queries of the tools for a CRD's author. They read files, and nothing of the cluster.

use insight::find_field;
use insight::markers::{changed_markers, markers};
use insight::reference::{references, write_references};
use insight::review::review_by_check;
use messages::query;
use shell::Shell;

use super::Answerable;

impl Answerable for query::Review {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_file(shell, &self.file, |(name, text)| review_by_check((name, text)))
    }
}

impl Answerable for query::Markers {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_file(shell, &self.file, |file| markers(&[file]))
    }
}

impl Answerable for query::ChangedMarkers {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_file(shell, &self.file, |file| {
            (!markers(&[file]).is_empty()).then(|| changed_markers(&[(&self.file, &self.before)], &[file]))
        })
    }
}

impl Answerable for query::Reference {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_file(shell, &self.file, |file| references(&[file]))
    }
}

impl Answerable for query::ReferenceDocument {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        with_file(shell, &self.file, |file| write_references(&references(&[file]), self.format))
    }
}

impl Answerable for query::FindField {
    fn answer(&self, shell: &Shell) -> Option<Self::Answer> {
        let all = shell.files();
        let mut files: Vec<_> = all.iter().collect();
        files.sort_by_key(|(name, _)| !self.shown.iter().any(|shown| shown == name));
        find_field(&files, &self.field)
    }
}

fn with_file<T>(shell: &Shell, name: &str, read: impl FnOnce((&str, &str)) -> T) -> Option<T> {
    shell.files().iter().find(|(other, _)| *other == name).map(read)
}
