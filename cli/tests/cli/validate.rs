//! `validate`.

use serde_json::{Value, json};

use crate::{CRD, Folder, jar};

/// Each finding as `line:column message`.
fn findings(folder: &Folder, arguments: &str) -> Vec<String> {
    let (_, output) = folder.run(&format!("$P validate -o json {arguments}"));
    let report: Value = serde_json::from_str(&output).expect(&output);
    let all = report["objects"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|object| object["findings"].as_array().unwrap());
    all.map(|finding| {
        format!("{}:{} {}", finding["line"], finding["column"], finding["message"].as_str().unwrap())
    })
    .collect()
}

#[test]
fn every_finding_has_its_line_and_one_bad_document_stops_nothing() {
    let folder = Folder::new();
    let documents = [
        jar("a", "count: 10\ncolour: red"),
        "a: [\n".into(),
        jar("b", "count: 7"),
        jar("c", "count: 1\ntags: [é, é]"),
    ];
    folder.write("jars.yaml", documents.join("---\n"));
    let expected = [
        "6:3 spec.count: Invalid value: 10: spec.count in body should be less than or equal to 9",
        r#"7:3 unknown field "spec.colour""#,
        "10:1 yaml: did not find expected node content",
        r#"15:1 spec: Invalid value: "object": seven is unlucky"#,
        r#"24:13 spec.tags[1]: Duplicate value: "é""#,
    ];
    assert_eq!(findings(&folder, "."), expected);
    folder.expect(
        "$P validate .",
        1,
        &["--> ./jars.yaml:6:3", "6 |   count: 10", "5 objects: 1 valid, 4 invalid, 0 skipped"],
    );
    folder.expect(
        "$P validate -o github .",
        1,
        &["::error file=jars.yaml,line=7,col=3,title=Jar a::jars.yaml:7:3: unknown field"],
    );
    folder.expect(
        "$P validate -o junit .",
        1,
        &[r#"tests="4" failures="4""#, "unknown field &quot;spec.colour&quot;"],
    );
}

#[test]
fn the_items_of_a_list_have_their_own_lines() {
    let folder = Folder::new();
    let item = |spec| format!("- {}\n", jar("a", spec).trim_end().replace('\n', "\n  "));
    folder.write(
        "list.yaml",
        format!("apiVersion: v1\nkind: List\nitems:\n{}{}", item("count: 1"), item("count: 1\nhue: red")),
    );
    assert_eq!(findings(&folder, "."), [r#"16:5 unknown field "spec.hue""#]);
}

#[test]
fn reads_standard_input_and_needs_no_namespace_to_exist() {
    let folder = Folder::new();
    folder.write("a.yaml", jar("a\n  namespace: shop\n  resourceVersion: '12'", "count: 1"));
    assert_eq!(
        folder.run("$P validate --crd crd.yaml < a.yaml"),
        (0, "1 object: 1 valid, 0 invalid, 0 skipped\n".into())
    );
}

#[test]
fn old_objects_bring_transition_rules_and_ratcheting() {
    let folder = Folder::new();
    folder.write("old.yaml", jar("a", "count: 10\nlid: red"));
    folder.write("same.yaml", jar("a", "count: 10\nlid: red\nnote: new"));
    folder.write("new.yaml", jar("a", "count: 1\nlid: blue"));
    folder.expect("$P validate --crd crd.yaml new.yaml", 0, &[]);
    folder.expect("$P validate --crd crd.yaml --old old.yaml new.yaml", 1, &["the lid is sealed"]);
    folder.expect("$P validate --crd crd.yaml same.yaml", 1, &[]);
    folder.expect("$P validate --crd crd.yaml --old old.yaml same.yaml", 0, &[]);
    folder.write("cluster-wide.yaml", CRD.replace("Namespaced", "Cluster"));
    folder.expect("$P validate --old crd.yaml cluster-wide.yaml", 1, &["spec.scope", "field is immutable"]);
}

#[test]
fn all_versions_and_policies_judge_too() {
    let folder = Folder::new();
    let second = CRD
        .split_once("versions:\n")
        .unwrap()
        .1
        .replace("v1", "v2")
        .replace("storage: true", "storage: false");
    folder.write("crd.yaml", CRD.to_owned() + &second.replace("maximum: 9", "maximum: 3"));
    folder.write("a.yaml", jar("a", "count: 5"));
    folder.expect("$P validate .", 0, &[]);
    folder.expect("$P validate --all-versions .", 1, &["as v2: spec.count"]);
    folder.write(
        "policy.yaml",
        "apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: few}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints: {resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: [CREATE], resources: [jars]}]}
  validations: [{expression: object.spec.count <= int(params.data.most), message: too many}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: few}
spec: {policyName: few, validationActions: [Deny], paramRef: {name: few, namespace: default, parameterNotFoundAction: Deny}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: few}, data: {most: '4'}}
",
    );
    folder.expect("$P validate .", 1, &["too many", "4 valid, 1 invalid"]);
}

#[test]
fn an_unknown_kind_is_an_error_or_skipped_or_left_to_a_schema() {
    let folder = Folder::new();
    folder.write("a.yaml", jar("a", "count: 10"));
    folder.expect("$P validate a.yaml", 1, &[r#"no matches for kind "Jar""#]);
    folder.expect("$P validate --ignore-missing a.yaml", 0, &["1 skipped"]);
    folder.write(
        "catalog/jar-shop-v1.json",
        json!({ "$ref": "_definitions.json#/definitions/jar" }).to_string(),
    );
    let definition = json!({ "properties": { "spec": { "properties": { "count": { "maximum": 9 } } } } });
    folder.write("catalog/_definitions.json", json!({ "definitions": { "jar": definition } }).to_string());
    assert_eq!(
        findings(&folder, "--schema-location catalog a.yaml"),
        ["6:3 spec.count: 10 is greater than the maximum of 9"]
    );
    folder.write("up.yaml", "{apiVersion: ../v1, kind: Jar, metadata: {name: a}}");
    folder.write("jar_v1.json", "{}");
    folder.expect("$P validate --schema-location catalog up.yaml", 1, &["no matches for kind"]);
}

#[test]
fn files_saved_other_ways_are_read_alike_or_refused_with_the_cause() {
    let folder = Folder::new();
    let text = jar("a", "count: 1\nnote: café") + "---\n" + &jar("b", "count: 7");
    let wide = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let marked = format!("\u{feff}{text}");
    let unlucky = r#"13:1 spec: Invalid value: "object": seven is unlucky"#;
    for (bytes, expected) in [
        (text.replace('\n', "\r\n").into_bytes(), unlucky),
        (text.trim_end().into(), unlucky),
        (marked.clone().into_bytes(), unlucky),
        (wide(&marked, u16::to_le_bytes), unlucky),
        (wide(&marked, u16::to_be_bytes), unlucky),
        (wide(&text, u16::to_le_bytes), "UTF-16 without a byte order mark"),
        (text.chars().map(|c| c as u8).collect(), "line 7 has the byte 0xe9"),
        (text.replace('\n', "\r").into_bytes(), "bare CR"),
        (text.replace("\n  ", "\n\t").into_bytes(), "never with tabs"),
        (text.replace("café", "“café”").into_bytes(), "7:9 Curly quotes"),
        (text.replace("---\n", "").into_bytes(), "8:1 this key is repeated"),
    ] {
        folder.write("a.yaml", bytes);
        let found = findings(&folder, "--crd crd.yaml a.yaml");
        assert!(found.iter().any(|finding| finding.contains(expected)), "{expected}: {found:#?}");
    }
}

#[test]
fn a_pod_finds_its_classes_among_the_files() {
    let folder = Folder::new();
    folder.write(
        "a.yaml",
        "apiVersion: v1
kind: Pod
metadata: {name: a}
spec: {priorityClassName: high, runtimeClassName: safe, containers: [{name: a, image: a}]}
",
    );
    folder.expect("$P validate a.yaml", 1, &["no PriorityClass with name high"]);
    folder.write(
        "b.yaml",
        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 9}",
    );
    folder.write(
        "c.yaml",
        "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: safe}, handler: safe}",
    );
    folder.expect("$P validate a.yaml b.yaml c.yaml", 0, &["3 valid"]);
}
