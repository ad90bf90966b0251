//! How far the visitor has come in each lesson, which the browser remembers apart from the work.

use std::collections::BTreeMap;

use super::saved::storage;
use super::{Page, Visit};
use crate::address::{self, Destination};

const KEY: &str = "crd-playground.progress.1";

/// For each lesson that was begun: the step last seen, from 0, and whether its end was ever reached.
pub type Progress = BTreeMap<String, (usize, bool)>;

pub fn progress() -> Progress {
    let json = storage().and_then(|storage| storage.get_item(KEY).ok()?);
    json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

impl Page {
    pub(super) fn keep_progress(&self) {
        let (Visit::Lesson(name), Some(lesson)) = (&*self.visit.read(), &*self.lesson.read()) else { return };
        address::replace(&Destination::Lesson { name: name.clone(), step: Some(lesson.step) });
        let mut progress = progress();
        let (step, finished) = progress.entry(name.clone()).or_default();
        (*step, *finished) = (lesson.step, *finished || lesson.is_finished());
        if let (Some(storage), Ok(json)) = (storage(), serde_json::to_string(&progress)) {
            storage.set_item(KEY, &json).ok();
        }
    }
}
