//! The verdicts of each release that was asked for, and the report on them.

use api::{Release, Releases};
use insight::validation::{Manifests, OnRelease, merge};
use messages::validation::{Severity, Status, Verdict};
use serde_json::{Value, json};

use super::report::{self, Format, SkippedFiles, Summary};
use crate::json_text;
use crate::kubernetes::limit_of;

/// For each file, its verdicts.
type ByFile = Vec<Vec<Verdict>>;

/// Oldest release first. All have the same objects in the same order.
#[derive(Default)]
pub struct Judged(Vec<(Release, ByFile)>);

impl Judged {
    pub fn add(&mut self, release: Release, verdicts: ByFile) {
        self.0.push((release, verdicts));
    }

    /// Of the first `count` files, keeps the objects that some release refuses.
    pub fn keep_only_invalid_in_first(&mut self, count: usize) {
        for file in 0..count {
            let joint = self.merged_file(file);
            for (_, verdicts) in &mut self.0 {
                let mut statuses = joint.iter().map(|verdict| verdict.status);
                verdicts[file].retain(|_| statuses.next() == Some(Status::Invalid));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.verdicts().next().is_none()
    }

    pub fn has_invalid(&self) -> bool {
        self.verdicts().any(|verdict| verdict.status == Status::Invalid)
    }

    pub fn render(&self, format: Format, files: &[Manifests], skipped: &SkippedFiles) -> String {
        let merged: ByFile;
        let joint = match self.0.as_slice() {
            [(_, only)] => only,
            _ => {
                merged = (0..files.len()).map(|file| self.merged_file(file)).collect();
                &merged
            }
        };
        let for_people = |show| report::each_finding(files, joint, show) + &skipped.lines + &self.summary();
        match format {
            Format::Text => for_people(report::snippet),
            Format::Github => for_people(report::annotation),
            Format::Junit => self.junit(),
            Format::Json => json_text(&self.json(joint, skipped)),
        }
    }

    fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.0.iter().flat_map(|(_, verdicts)| verdicts).flatten()
    }

    fn merged_file(&self, file: usize) -> Vec<Verdict> {
        let all: Vec<_> = self
            .0
            .iter()
            .map(|(release, verdicts)| OnRelease { release: *release, verdicts: &verdicts[file] })
            .collect();
        merge(&all)
    }

    /// A report on the default release alone names none.
    fn names_releases(&self) -> bool {
        !matches!(self.0.as_slice(), [(Release::DEFAULT, _)])
    }

    /// A line for each run of releases that have the same counts.
    fn summary(&self) -> String {
        let limit = limit_of(self.0.iter().map(|(release, _)| *release));
        let mut lines = limit.map(|limit| format!("note: {limit}\n")).unwrap_or_default();
        let summaries: Vec<_> =
            self.0.iter().map(|(release, verdicts)| (*release, Summary::of(verdicts))).collect();
        for run in summaries.chunk_by(|(_, one), (_, other)| one == other) {
            let (oldest, summary) = &run[0];
            if self.names_releases() {
                lines += &format!("Kubernetes {}: ", Releases::between(*oldest, run[run.len() - 1].0));
            }
            lines += &format!("{summary}\n");
        }
        lines
    }

    fn junit(&self) -> String {
        let mut suites = Vec::new();
        for (release, verdicts) in &self.0 {
            let suffix =
                if self.names_releases() { format!(" on Kubernetes {release}") } else { String::new() };
            suites.extend(verdicts.iter().map(|of_file| (suffix.clone(), of_file.as_slice())));
        }
        report::junit_suites("validate", suites.into_iter(), Severity::Error)
    }

    fn json(&self, joint: &ByFile, skipped: &SkippedFiles) -> Value {
        let objects = |verdicts: &ByFile| json!(verdicts.iter().flatten().collect::<Vec<_>>());
        let mut report = json!({
            "version": 1,
            "summary": Summary::of(joint),
            "objects": objects(joint),
            "skippedFiles": skipped.files,
        });
        if self.names_releases() {
            let entry = |(release, verdicts): &(Release, ByFile)| {
                json!({
                    "kubernetes": release,
                    "objectsValidatedAs": if release.is_emulated_in_full() { *release } else { Release::DEFAULT },
                    "summary": Summary::of(verdicts),
                    "objects": objects(verdicts),
                })
            };
            report["releases"] = self.0.iter().map(entry).collect();
        }
        report
    }
}
