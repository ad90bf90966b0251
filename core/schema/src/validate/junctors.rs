//! `anyOf`, `oneOf`, `allOf` and `not`. Nothing inside them is ratcheted on its own.

use serde_json::Value;

use super::{Finding, Place, Progress, Validator};
use crate::Schema;
use api::{FieldError, Note, NoteKind};
use text::go;

/// The outcome of one branch.
struct Attempt<'a> {
    branch: &'a Schema,
    findings: Vec<Finding>,
    progress: Progress,
}

impl Validator<'_> {
    pub(super) fn check_junctors(&mut self, value: &Value, place: Place) -> Progress {
        let Schema { any_of, one_of, all_of, not, .. } = place.schema;
        let mut progress = 0;
        if !any_of.is_empty() {
            progress += self.any_of(value, place);
        }
        if !one_of.is_empty() {
            progress += self.one_of(value, place);
        }
        if !all_of.is_empty() {
            progress += self.all_of(value, place);
        }
        if not.as_ref().is_some_and(|branch| self.attempt(value, branch, place).passed()) {
            self.refuse(place, "not", "must not validate the schema (not)", &[]);
        }
        progress
    }

    fn any_of(&mut self, value: &Value, place: Place) -> Progress {
        let mut failures = Vec::new();
        for branch in &place.schema.any_of {
            match self.attempt(value, branch, place) {
                attempt if attempt.passed() => return attempt.progress,
                attempt => failures.push(attempt),
            }
        }
        self.refuse(place, "anyOf", "must validate at least one schema (anyOf)", &failures);
        self.adopt_furthest(failures)
    }

    fn one_of(&mut self, value: &Value, place: Place) -> Progress {
        const ONE: &str = "must validate one and only one schema (oneOf). Found";
        let attempts = self.attempt_all(value, &place.schema.one_of, place);
        let mut passed = attempts.iter().filter(|attempt| attempt.passed());
        match (passed.next(), passed.count()) {
            (Some(only), 0) => only.progress,
            (Some(_), others) => {
                self.refuse(place, "oneOf", &format!("{ONE} {} valid alternatives", others + 1), &attempts);
                0
            }
            (None, _) => {
                self.refuse(place, "oneOf", &format!("{ONE} none valid"), &attempts);
                self.adopt_furthest(attempts)
            }
        }
    }

    fn all_of(&mut self, value: &Value, place: Place) -> Progress {
        let attempts = self.attempt_all(value, &place.schema.all_of, place);
        let passed = attempts.iter().filter(|attempt| attempt.passed()).count();
        let progress = attempts.into_iter().map(|attempt| self.adopt(attempt)).sum();
        if passed < place.schema.all_of.len() {
            let none = if passed == 0 { ". None validated" } else { "" };
            self.refuse(place, "allOf", &["must validate all the schemas (allOf)", none].concat(), &[]);
        }
        progress
    }

    fn attempt_all<'s>(&mut self, value: &Value, branches: &'s [Schema], place: Place) -> Vec<Attempt<'s>> {
        branches.iter().map(|branch| self.attempt(value, branch, place)).collect()
    }

    fn attempt<'s>(&mut self, value: &Value, branch: &'s Schema, place: Place) -> Attempt<'s> {
        let earlier = self.findings.len();
        let progress = self.value(value, branch, place.trail, None);
        Attempt { branch, findings: self.findings.drain(earlier..).collect(), progress }
    }

    fn adopt_furthest(&mut self, failures: Vec<Attempt>) -> Progress {
        failures
            .into_iter()
            .rev()
            .max_by_key(|attempt| attempt.progress)
            .map_or(0, |attempt| self.adopt(attempt))
    }

    fn adopt(&mut self, attempt: Attempt) -> Progress {
        self.findings.extend(attempt.findings);
        attempt.progress
    }

    fn refuse(&mut self, place: Place, keyword: &str, complaint: &str, attempts: &[Attempt]) {
        let detail = format!("{} {complaint}", go::quote(&place.trail.dotted()));
        let error = FieldError::invalid(self.root.clone(), "", &detail)
            .with_schema_path(place.schema.keyword_path(keyword));
        let path = self.path(place.trail);
        let path = if path.is_root() { String::new() } else { path.to_string() };
        let note = |attempt: &Attempt| {
            let reasons: Vec<String> =
                attempt.findings.iter().map(|finding| finding.error.to_string()).collect();
            Note::new(NoteKind::Branch, &path, reasons.join("\n")).with_schema_path(&*attempt.branch.path)
        };
        self.findings.push(Finding { error, branches: attempts.iter().map(note).collect() });
    }
}

impl Attempt<'_> {
    fn passed(&self) -> bool {
        self.findings.is_empty()
    }
}
