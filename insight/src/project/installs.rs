//! Tries the CRDs and policies of files on every release, a little at a time.
//!
//! That is eight times the work of marking them. So marks never wait for it: they show the last answers that were
//! complete, and the page asks for more while nobody types.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use api::Release;
use serde_json::Value;

use super::index::ProjectFile;
use super::{REQUEST_BYTES, SURVEY_BYTES};
use crate::manifest;
use crate::releases::acceptance::{self, Acceptance};
use crate::source::Source;

#[derive(Default)]
pub struct Installs {
    under_way: BTreeMap<String, Trials>,
    /// For each file, one for each of its subjects. They may be about an earlier text.
    known: BTreeMap<String, Vec<Acceptance>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Unfinished,
    Same,
    Changed,
}

struct Trials {
    file: Rc<ProjectFile>,
    subjects: Vec<Subject>,
}

struct Subject {
    /// Of its JSON, so that an edit of one CRD leaves the answers about the others.
    digest: u64,
    bytes: usize,
    /// `None` once every release has answered.
    object: Option<Value>,
    acceptance: Acceptance,
}

impl Installs {
    pub fn known(&self, name: &str) -> &[Acceptance] {
        self.known.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.under_way.retain(|name, _| is_kept(name));
        self.known.retain(|name, _| is_kept(name));
    }

    /// Goes on until the file is done, or until `bytes_read` has reached what one question may read.
    pub fn advance(&mut self, file: &Rc<ProjectFile>, bytes_read: &mut usize) -> Outcome {
        let trials = match self.under_way.remove(&file.name) {
            Some(trials) if Rc::ptr_eq(&trials.file, file) => trials,
            earlier => Trials::new(file, earlier, bytes_read),
        };
        let trials = self.under_way.entry(file.name.clone()).or_insert(trials);
        for subject in &mut trials.subjects {
            while subject.object.is_some() {
                if *bytes_read >= SURVEY_BYTES {
                    return Outcome::Unfinished;
                }
                subject.try_next_release(bytes_read);
            }
        }
        let fresh = trials.subjects.iter().map(|subject| &subject.acceptance);
        let known = self.known.entry(file.name.clone()).or_default();
        if fresh.clone().eq(known.iter()) {
            return Outcome::Same;
        }
        *known = fresh.cloned().collect();
        Outcome::Changed
    }
}

impl Trials {
    fn new(file: &Rc<ProjectFile>, earlier: Option<Self>, bytes_read: &mut usize) -> Self {
        let mut trials = Self { file: file.clone(), subjects: Vec::new() };
        if !file.index().uses.iter().any(|used| acceptance::is_subject(&used.api_version, &used.kind)) {
            return trials;
        }
        *bytes_read += file.text.len();
        let mut earlier = earlier.map(|earlier| earlier.subjects).unwrap_or_default();
        for manifest in manifest::all_in(&Source::new(&file.name, &file.text)) {
            if manifest.is_tried_on_releases() {
                let mut hasher = DefaultHasher::new();
                let json = text::json::to_string(&manifest.value);
                json.hash(&mut hasher);
                let digest = hasher.finish();
                trials.subjects.push(match earlier.iter().position(|subject| subject.digest == digest) {
                    Some(index) => earlier.swap_remove(index),
                    None => Subject {
                        digest,
                        bytes: json.len(),
                        object: Some(manifest.value),
                        acceptance: Vec::new(),
                    },
                });
            }
        }
        trials
    }
}

impl Subject {
    fn try_next_release(&mut self, bytes_read: &mut usize) {
        if let (Some(object), Some(&release)) = (&self.object, Release::ALL.get(self.acceptance.len())) {
            *bytes_read +=
                if acceptance::is_prepared(release) { self.bytes + REQUEST_BYTES } else { SURVEY_BYTES };
            self.acceptance.push((release, acceptance::reasons(release, object)));
        }
        if self.acceptance.len() == Release::ALL.len() {
            self.object = None;
        }
    }
}
