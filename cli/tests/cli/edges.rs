//! Odd names and odd files.

use std::fs;

use serde_json::Value;

use crate::{Folder, jar};

const ODD: &str = "x\u{1b}]0;title\u{7}\u{9b}2J\r::error::a\n  ::error::b ##[error]c";

/// With colours on, so that nothing is stripped on the way. Only those of our own making may remain.
#[track_caller]
fn assert_inert(folder: &Folder, line: &str) -> String {
    let (_, output) = folder.run(&format!("CLICOLOR_FORCE=1 $P {line}"));
    let mut parts = output.split("\u{1b}[");
    let mut plain = parts.next().unwrap().to_owned();
    plain.extend(
        parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')).map(|part| {
            part.strip_prefix('m').unwrap_or_else(|| panic!("{line}: not a colour in {output:?}"))
        }),
    );
    assert!(plain.contains("]0;title"), "{line} does not name it: {plain}");
    assert!(
        !plain.contains(|c: char| c.is_control() && c != '\n') && !plain.contains("##["),
        "{line}: {plain:?}"
    );
    for command in plain.lines().filter(|line| line.trim_start().starts_with("::")) {
        let is_ours = command.starts_with("::error file=") || command.starts_with("::warning file=");
        assert!(is_ours && line.contains("github"), "{line}: {command}");
    }
    plain
}

#[test]
fn names_and_paths_stay_text_in_every_report() {
    let folder = Folder::new();
    let quoted = serde_json::to_string(ODD).unwrap().replace('\u{9b}', "\\u009b");
    folder.write(&format!("in/{ODD}.yaml"), jar(&quoted, &format!("{quoted}: 1")));
    folder.write(&format!("in/::error::{ODD}.json"), "{}");
    folder.write(&format!("crds/{ODD}.yaml"), folder.read("crd.yaml").replace("maximum: 9", "maximum: 8"));
    folder.write(&format!("tests/{ODD}.txt"), "$ echo '##[error]'\n");
    folder.write(&format!("tests/{ODD}-broken.txt"), "#! scenario 99\n");
    for format in ["text", "github", "junit", "json"] {
        assert_inert(&folder, &format!("validate --crd crd.yaml --show-skipped -o {format} in"));
        assert_inert(&folder, &format!("review -o {format} crds"));
    }
    for line in [
        "test tests",
        "diff crd.yaml crds",
        "diff -o json crd.yaml crds",
        r#"validate "$(printf %s in/x*)/absent""#,
    ] {
        assert_inert(&folder, line);
    }
    let report: Value = serde_json::from_str(&assert_inert(&folder, "validate -o json in")).unwrap();
    assert_eq!(report["objects"][0]["name"], ODD);
}

#[test]
fn a_finding_on_a_very_long_line_shows_its_surroundings_and_its_column() {
    let folder = Folder::new();
    let object = |count| {
        format!(
            r#"{{"apiVersion":"shop.example.com/v1","kind":"Jar","metadata":{{"name":"a"}},"spec":{{"note":"é","count":{count}}}}}"#
        )
    };
    let before = object(1).repeat(50) + object(10).split_once(r#""count""#).unwrap().0;
    folder.write("jars.json", object(1).repeat(50) + &object(10) + &object(1).repeat(50));
    let place = format!("--> jars.json:1:{}\n", before.chars().count() + 1);
    let report =
        folder.expect("$P validate crd.yaml jars.json", 1, &[&place, r#""count":10"#, "^^^^^^^^^^ Jar a"]);
    assert!(report.len() < 1000, "{report}");
}

#[test]
fn a_pipe_in_a_folder_is_skipped_and_one_that_is_named_is_read() {
    let folder = Folder::new();
    folder.write("a.txt", "$ echo hi\n| hi\n");
    folder.expect("mkfifo pipe.yaml pipe.txt kustomization.yaml", 0, &[]);
    folder.expect("timeout 60 $P validate --show-skipped .", 0, &["./pipe.yaml: a pipe", "1 valid"]);
    folder.expect("timeout 60 $P test .", 0, &["1 command"]);
    folder.expect("cat crd.yaml > pipe.yaml & timeout 60 $P validate pipe.yaml", 0, &["1 valid"]);
}

#[test]
fn a_read_only_file_is_left_alone() {
    let folder = Folder::new();
    folder.write("a.txt", "$ echo hi\n");
    folder.expect(
        "chmod a-w a.txt; $P test --update a.txt",
        1,
        &["a.txt: cannot update the file: it is read-only"],
    );
    assert_eq!(folder.read("a.txt"), "$ echo hi\n");
    assert!(fs::metadata(folder.path("a.txt")).unwrap().permissions().readonly());
}
