//! Plays a transcript as a release after 1.34, against what `tests/releases/answers` has recorded from it.
//!
//! `tests/conformance/harness/answers.py` writes those files, and describes them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crd_playground_core::Release;
use formats::scenario::{Item, Scenario};
use scenario::Report;

use super::files;

/// When the answers were recorded. The ages of fixed dates count from here.
const RECORDED_MS: i64 = 1_798_696_800_000;

/// `tests/releases/KIND/RELEASE/FOLDER/NAME.txt`
fn beside(transcript: &Path, kind: &str, release: Release) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/releases/{kind}/{release}"));
    folder.join(files::folder_of(transcript)).join(transcript.file_name().unwrap_or_default())
}

/// `None` if the transcript was not recorded on that release.
pub fn play(transcript: &Path, text: &str, release: Release) -> Option<Report> {
    let path = beside(transcript, "answers", release);
    let recorded = fs::read_to_string(&path).ok()?;
    let mut answers: BTreeMap<String, Vec<String>> = recorded.split_terminator("\n\n").map(entry).collect();
    let Scenario { mut settings, mut items } = Scenario::parse(text).unwrap();
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for item in &mut items {
        let Item::Command(command) = item else { continue };
        let Some(input) = &command.input else { continue };
        let typed = format!("$ {}", input.replace('\n', "\n> "));
        let count = counts.entry(typed.clone()).and_modify(|count| *count += 1).or_insert(1);
        let head = if *count == 1 { typed } else { format!("# {count}\n{typed}") };
        if let Some(answer) = answers.remove(&trimmed(&head)) {
            command.expected = answer;
        }
    }
    assert!(answers.is_empty(), "{} answers commands that are gone: {:?}", path.display(), answers.keys());
    settings.kubernetes = Some(release);
    Some(scenario::play(&mut scenario::shell_for(&settings, RECORDED_MS), &items))
}

/// The lines that name a command, and those of its output.
fn entry(text: &str) -> (String, Vec<String>) {
    let (output, head): (Vec<_>, Vec<_>) =
        text.split_terminator('\n').partition(|line| line.starts_with(['|', '!', '?']));
    (trimmed(&head.join("\n")), output.into_iter().map(String::from).collect())
}

/// An empty line of a command may be written as `>` or as `> `.
fn trimmed(head: &str) -> String {
    head.split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n")
}

pub fn known_differences_of(transcript: &Path, release: Release) -> PathBuf {
    beside(transcript, "known-differences", release)
}

/// The entries for the commands that differ, without those that the default release has word for word.
pub fn known_differences(transcript: &Path, report: &Report, previous: &str) -> String {
    let common = fs::read_to_string(files::known_differences_of(transcript)).unwrap_or_default();
    let entries = |text: &str| -> Vec<String> {
        text.split_terminator("\n\n").map(|entry| entry.trim_end_matches('\n').to_owned() + "\n").collect()
    };
    let mut found =
        entries(&scenario::known_differences(report, format!("{previous}\n{common}").trim_start()));
    let common = entries(&common);
    found.retain(|entry| !common.contains(entry));
    found.join("\n")
}
