//! Plays the transcripts of real Kubernetes, the playground's own scenarios, and the lessons.

mod files;
mod releases;

use std::fs;
use std::path::{Path, PathBuf};

use crd_playground_core::Release;
use formats::scenario::{Item, Scenario};
use scenario::{Report, run_scenario};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn texts_in(folder: &str) -> Vec<(PathBuf, String)> {
    let paths = files::scenarios_in(&in_repository(folder)).unwrap();
    assert!(!paths.is_empty(), "{folder} has no scenario");
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each command that printed something else, by name, with the difference.
fn differences(path: &Path, report: &Report) -> Vec<(String, String)> {
    report
        .turns
        .iter()
        .filter(|turn| !turn.matches())
        .map(|turn| (files::name_of(path, turn), turn.diff()))
        .collect()
}

fn play_all(folder: &str) -> Vec<(String, String)> {
    let play = |(path, text): (PathBuf, String)| {
        let report = run_scenario(&text, files::RECORDED_MS);
        differences(&path, &report.unwrap_or_else(|error| panic!("{}: {error}", path.display())))
    };
    texts_in(folder).into_iter().flat_map(play).collect()
}

fn assert_none(differences: &[(String, String)]) {
    let text: String = differences.iter().flat_map(|(name, diff)| [name, "\n", diff]).collect();
    assert!(differences.is_empty(), "{} commands differ:\n{text}", differences.len());
}

#[test]
fn transcripts_print_the_recorded_answers_or_the_known_differences() {
    let mut changes = Vec::new();
    for (path, text) in texts_in("tests/transcripts") {
        let report = run_scenario(&text, files::RECORDED_MS).unwrap();
        let known = fs::read_to_string(files::known_differences_of(&path)).unwrap_or_default();
        let found = scenario::known_differences(&report, &known);
        if found != known {
            changes.push(format!("{}:\n{}", path.display(), text::diff::unified(&known, &found)));
        }
    }
    let advice =
        "`cargo run --example play -- TRANSCRIPT` compares with the recording; `--known` accepts the change";
    assert!(
        changes.is_empty(),
        "the differences from Kubernetes have changed:\n{}\n{advice}",
        changes.join("\n")
    );
}

#[test]
fn newer_releases_print_their_recorded_answers_or_the_known_differences() {
    let mut changes = Vec::new();
    let mut played = 0;
    for (path, text) in texts_in("tests/transcripts") {
        for &release in Release::ALL {
            let Some(report) = releases::play(&path, &text, release) else { continue };
            played += 1;
            let known =
                fs::read_to_string(releases::known_differences_of(&path, release)).unwrap_or_default();
            assert_eq!(
                scenario::unexplained(&known),
                [""; 0],
                "{} on {release} gives no reason",
                path.display()
            );
            let found = releases::known_differences(&path, &report, &known);
            if found != known {
                changes.push(format!(
                    "{} on {release}:\n{}",
                    path.display(),
                    text::diff::unified(&known, &found)
                ));
            }
        }
    }
    let recorded = texts_in("tests/releases/answers").len();
    assert_eq!(played, recorded, "some recorded answers have no transcript");
    let advice = "`cargo run --example play -- --kubernetes RELEASE TRANSCRIPT` compares; `--known` accepts the change";
    assert!(
        changes.is_empty(),
        "the differences from Kubernetes have changed:\n{}\n{advice}",
        changes.join("\n")
    );
}

#[test]
fn each_known_difference_has_a_transcript_and_a_reason() {
    for (path, known) in texts_in("tests/known-differences") {
        let transcript = in_repository("tests/transcripts").join(files::folder_of(&path));
        assert!(transcript.join(path.file_name().unwrap()).exists(), "{} has no transcript", path.display());
        assert_eq!(scenario::unexplained(&known), [""; 0], "{} gives no reason", path.display());
    }
}

#[test]
fn scenarios_print_what_they_say() {
    assert_none(&play_all("tests/scenarios"));
}

#[test]
fn recipes_print_what_they_say() {
    assert_none(&play_all("static/recipes"));
}

/// `tests/examples/NAME.txt` plays with the files of `static/examples/NAME`.
#[test]
fn examples_do_what_their_scenarios_say() {
    for (path, text) in texts_in("tests/examples") {
        let (settings, commands) = text.split_once('\n').unwrap();
        let mut scenario = format!("{settings}\n");
        for file in fs::read_dir(in_repository("static/examples").join(path.file_stem().unwrap())).unwrap() {
            let file = file.unwrap();
            scenario += &format!(
                "-- {} --\n{}",
                file.file_name().display(),
                fs::read_to_string(file.path()).unwrap()
            );
        }
        scenario.extend(["-- terminal --\n", commands]);
        assert_none(&differences(&path, &run_scenario(&scenario, files::RECORDED_MS).unwrap()));
    }
}

#[test]
fn lessons_print_what_they_say_and_their_tasks_need_doing() {
    for (path, text) in texts_in("static/lessons") {
        let scenario = Scenario::parse(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut shell = scenario::shell_for(&scenario.settings, files::RECORDED_MS);
        for item in &scenario.items {
            if let Item::Task(task) = item {
                assert!(
                    !scenario::passes(&shell, &task.check),
                    "{}: done before it began: {}",
                    path.display(),
                    task.goal
                );
            }
            assert_none(&differences(&path, &scenario::play(&mut shell, std::slice::from_ref(item))));
        }
    }
}

#[test]
fn writing_a_scenario_keeps_all_that_it_does() {
    for (path, text) in texts_in("tests/transcripts") {
        let written = Scenario::parse(&text).unwrap().to_string();
        let kept = |text: &str| {
            text.split('\n')
                .filter(|line| !line.is_empty() && !line.starts_with("#!") && *line != "-- terminal --")
                .map(String::from)
                .collect::<Vec<_>>()
        };
        assert_eq!(kept(&written), kept(&text), "{}", path.display());
    }
}

#[test]
fn updating_rewrites_only_what_differs() {
    let text = "# Kept.\r\n$ echo a\r\n| b\r\n| c\r\n$ echo d\r\n| d\r\n$ false";
    let updated = run_scenario(text, 0).unwrap().update(text);
    assert_eq!(updated, "# Kept.\r\n$ echo a\r\n| a\r\n$ echo d\r\n| d\r\n$ false\r\n? 1\r\n");
}

#[test]
fn lessons_hold_the_examples_as_they_are() {
    let items =
        texts_in("static/lessons").into_iter().flat_map(|(_, text)| Scenario::parse(&text).unwrap().items);
    let mut copies = 0;
    for item in items {
        if let Item::File(file) = item
            && file.name.contains('/')
        {
            let example = fs::read_to_string(in_repository("static/examples").join(&file.name)).unwrap();
            assert_eq!(file.text, example, "{}", file.name);
            copies += 1;
        }
    }
    assert!(copies > 0);
}
