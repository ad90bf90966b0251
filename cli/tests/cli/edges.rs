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
fn json_documents_keep_odd_text_without_obeying_it() {
    let folder = Folder::new();
    folder.write("odd.yaml", with_odd_field(&folder, ""));
    let schema: Value = serde_json::from_str(&assert_inert(&folder, "schema odd.yaml")).unwrap();
    assert!(schema["properties"]["spec"]["properties"][ODD].is_object());
    assert_inert(&folder, "markers -o json odd.yaml");
}

#[test]
fn a_printed_id_accepts_its_finding_however_odd() {
    let folder = Folder::new();
    folder.write("old.yaml", with_odd_field(&folder, ""));
    folder.write("new.yaml", with_odd_field(&folder, ", pattern: '^[^##[]+$'"));
    folder.expect("$P diff -o ids old.yaml new.yaml > ids", 1, &[]);
    folder.expect("$P diff --accept ids old.yaml new.yaml", 0, &[]);
}

/// The folder's CRD, with a string named [`ODD`] that has further `keywords`.
fn with_odd_field(folder: &Folder, keywords: &str) -> String {
    let crd = folder.read("crd.yaml");
    let count = crd.lines().find(|line| line.trim_start().starts_with("count:")).unwrap();
    let indent = &count[..count.len() - count.trim_start().len()];
    let name = serde_json::to_string(ODD).unwrap().replace('\u{9b}', "\\u009b");
    crd.replace(count, &format!("{indent}{name}: {{type: string, minLength: 1{keywords}}}\n{count}"))
}

#[test]
fn a_pipe_is_never_opened_for_writing() {
    let folder = Folder::new();
    folder.expect("mkdir -p out/shop.example.com; mkfifo pipe out/shop.example.com/jar_v1.json", 0, &[]);
    for (line, status) in [
        ("timeout -k 1 60 $P serve --kubeconfig pipe", 2),
        ("timeout 60 $P schema crd.yaml --output-dir out", 2),
        ("echo '$ echo hi' > pipe & timeout 60 $P test --update pipe", 1),
    ] {
        folder.expect(line, status, &["it is not a regular file"]);
    }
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
    folder.expect(": > k; chmod a-w k; timeout 60 $P serve --kubeconfig k", 2, &["it is read-only"]);
}
