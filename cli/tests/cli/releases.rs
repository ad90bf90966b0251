//! `--kubernetes`.

use serde_json::{Value, json};

use crate::{CRD, Folder, jar};

/// A folder whose CRD has a rule that 1.30 can't compile.
fn folder() -> Folder {
    let folder = Folder::new();
    let with_address = CRD.replacen("rule: ", "rule: isIP('::1') && ", 1);
    folder.write("crd.yaml", with_address);
    folder.write("jar.yaml", jar("jam", "count: 1"));
    folder
}

#[test]
fn a_range_is_reported_by_release_in_every_format() {
    let folder = folder();
    let validate = "$P validate --kubernetes 1.30-latest .";
    let lines = [
        "on Kubernetes 1.30: ",
        "undeclared reference to 'isIP'",
        "for Kubernetes 1.30-1.33, CRDs and policies are accepted or refused as there",
        "Kubernetes 1.30: 2 objects: 0 valid, 2 invalid, 0 skipped\nKubernetes 1.31-1.37: 2 objects: 2 valid,",
    ];
    folder.expect(validate, 1, &lines);
    folder.expect(&format!("{validate} -o github"), 1, &lines);
    let suites = [
        r#"crd.yaml on Kubernetes 1.30" tests="1" failures="1""#,
        r#"crd.yaml on Kubernetes 1.31" tests="1" failures="0""#,
    ];
    folder.expect(&format!("{validate} -o junit"), 1, &suites);

    let report: Value = serde_json::from_str(&folder.run(&format!("{validate} -o json")).1).unwrap();
    assert_eq!(report["summary"], json!({"valid": 0, "invalid": 2, "skipped": 0}));
    let second = &report["releases"][1];
    assert_eq!([&second["kubernetes"], &second["objectsValidatedAs"]], ["1.31", "1.34"]);
    assert_eq!(second["summary"]["valid"], 2);
}

#[test]
fn a_given_crd_is_reported_on_every_release_if_one_refuses_it() {
    let counts = ["Kubernetes 1.30: 2 objects", "Kubernetes 1.31: 2 objects: 2 valid"];
    folder().expect("$P validate --kubernetes 1.30-1.31 --crd crd.yaml jar.yaml", 1, &counts);
    folder().expect("$P validate --kubernetes 1.31 --crd crd.yaml jar.yaml", 0, &["1 object: 1 valid"]);
}

#[test]
fn a_report_names_no_release_unless_another_is_asked_for() {
    let folder = folder();
    assert_eq!(folder.run("$P validate ."), (0, "2 objects: 2 valid, 0 invalid, 0 skipped\n".into()));
    assert!(!folder.run("$P validate -o json .").1.contains("releases"));
}

#[test]
fn every_command_takes_a_release_and_lists_the_known_ones() {
    let folder = folder();
    for command in ["schema", "sample", "review", "markers", "reference", "diff crd.yaml"] {
        folder.expect(&format!("$P {command} crd.yaml --kubernetes 1.30"), 2, &["'isIP'"]);
        assert_ne!(folder.run(&format!("$P {command} crd.yaml --kubernetes 1.31")).0, 2, "{command}");
    }
    for command in ["validate .", "test .", "serve", "schema ."] {
        folder.expect(&format!("$P {command} --kubernetes 1.29"), 2, &["\"1.29\"", "1.30, 1.31", "latest"]);
    }
}

#[test]
fn the_flag_is_for_the_scenarios_that_name_no_release() {
    let folder = Folder::new();
    let version = |release| format!("$ kubectl version | grep -c 'Server Version: v{release}'\n| 1\n");
    folder.write("unnamed.txt", version("1.36"));
    folder.write("named.txt", format!("#! scenario 1 kubernetes=1.35\n{}", version("1.35")));
    folder.expect("$P test --kubernetes 1.36 unnamed.txt named.txt", 0, &["2 commands, 0 not as expected"]);
    folder.expect("$P test unnamed.txt", 1, &["1 not as expected"]);
}
