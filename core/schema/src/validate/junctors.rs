//! `anyOf`, `oneOf`, `allOf` and `not`. Nothing inside them is ratcheted on its own.
//!
//! Mirrors `kube-openapi/pkg/validation/validate`: `schemaPropsValidator`.

use serde_json::Value;

use super::{Place, Progress, Validator};
use crate::Schema;
use api::{Branch, Cause, FieldError, Junctor};

/// The outcome of one branch.
struct Attempt<'a> {
    branch: &'a Schema,
    errors: Vec<FieldError>,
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
            self.refuse(place, Junctor::Not, 1, &[]);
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
        self.refuse(place, Junctor::AnyOf, 0, &failures);
        self.adopt_furthest(failures)
    }

    fn one_of(&mut self, value: &Value, place: Place) -> Progress {
        let attempts = self.attempt_all(value, &place.schema.one_of, place);
        let mut passed = attempts.iter().filter(|attempt| attempt.passed());
        match (passed.next(), passed.count()) {
            (Some(only), 0) => only.progress,
            (Some(_), others) => {
                self.refuse(place, Junctor::OneOf, others + 1, &attempts);
                0
            }
            (None, _) => {
                self.refuse(place, Junctor::OneOf, 0, &attempts);
                self.adopt_furthest(attempts)
            }
        }
    }

    fn all_of(&mut self, value: &Value, place: Place) -> Progress {
        let attempts = self.attempt_all(value, &place.schema.all_of, place);
        let passed = attempts.iter().filter(|attempt| attempt.passed()).count();
        let mut progress = 0;
        for attempt in attempts {
            progress += self.adopt(attempt);
        }
        if passed < place.schema.all_of.len() {
            self.refuse(place, Junctor::AllOf, passed, &[]);
        }
        progress
    }

    fn attempt_all<'s>(&mut self, value: &Value, branches: &'s [Schema], place: Place) -> Vec<Attempt<'s>> {
        branches.iter().map(|branch| self.attempt(value, branch, place)).collect()
    }

    fn attempt<'s>(&mut self, value: &Value, branch: &'s Schema, place: Place) -> Attempt<'s> {
        let earlier = self.errors.len();
        let progress = self.value(value, branch, place.trail, None);
        Attempt { branch, errors: self.errors.drain(earlier..).collect(), progress }
    }

    fn adopt_furthest(&mut self, failures: Vec<Attempt>) -> Progress {
        failures
            .into_iter()
            .rev()
            .max_by_key(|attempt| attempt.progress)
            .map_or(0, |attempt| self.adopt(attempt))
    }

    fn adopt(&mut self, attempt: Attempt) -> Progress {
        self.errors.extend(attempt.errors);
        attempt.progress
    }

    fn refuse(&mut self, place: Place, keyword: Junctor, passed: usize, attempts: &[Attempt]) {
        let mut branches = Vec::new();
        for attempt in attempts {
            let errors = attempt.errors.iter().map(FieldError::to_string).collect();
            branches.push(Branch { schema_path: attempt.branch.path.to_string(), errors });
        }
        let cause = Cause::Junctor {
            name: place.trail.dotted(),
            path: self.path(place.trail).to_field(),
            keyword,
            passed,
            branches,
        };
        self.report(place, keyword.keyword(), FieldError::invalid(self.root.clone(), "", cause));
    }
}

impl Attempt<'_> {
    fn passed(&self) -> bool {
        self.errors.is_empty()
    }
}
