//! `schema`, `sample` and `diff`.

use crate::{CRD, Folder, jar};

#[test]
fn the_exported_schema_agrees_with_the_server() {
    let folder = Folder::new();
    folder.expect("$P schema crd.yaml --output-dir schemas", 0, &["schemas/shop.example.com/jar_v1.json"]);
    assert_eq!(folder.run("$P schema crd.yaml").1, folder.read("schemas/shop.example.com/jar_v1.json"));
    for (spec, status) in [
        ("count: 1", 0),
        ("count: 9\nsize: big\nnote: null\ntags: [a, b]", 0),
        ("count: 0", 1),
        ("count: 10", 1),
        ("size: 1", 1),
        ("count: 1\nsize: true", 1),
        ("count: 1\ntags: [a, a]", 1),
        ("count: 1\ncolour: red", 1),
    ] {
        folder.write("a.yaml", jar("a\n  labels: {a: b}", spec));
        folder.expect("$P validate --crd crd.yaml a.yaml", status, &[]);
        folder.expect("$P validate --schema-location schemas a.yaml", status, &[]);
    }
}

#[test]
fn a_sample_is_valid() {
    let folder = Folder::new();
    folder.expect("$P sample crd.yaml | $P validate --crd crd.yaml", 0, &["1 valid"]);
    folder.expect("$P sample crd.yaml --full | $P validate --crd crd.yaml", 0, &["1 valid"]);
    folder.expect("$P sample crd.yaml --full", 0, &["lid:"]);
    folder.expect("$P sample crd.yaml --kind Pot", 2, &["there are: Jar v1"]);
    folder.write("never.yaml", CRD.replace("maximum: 9", "maximum: 0"));
    folder.expect(
        "$P sample never.yaml",
        0,
        &["# Not valid yet: ", "warning: no valid object was found", "spec.count"],
    );
    folder.write("bad.yaml", CRD.replace("type: integer, minimum", "type: int, minimum"));
    folder.expect("$P sample bad.yaml", 2, &["bad.yaml:27: the CRD jars.shop.example.com is invalid"]);
}

#[test]
fn diff_names_the_changes_and_their_victims() {
    let folder = Folder::new();
    folder.expect("$P diff - crd.yaml < crd.yaml", 0, &["nothing breaks"]);
    folder.write("new.yaml", CRD.replace("maximum: 9", "maximum: 3").replace("note:", "remark:"));
    folder.write(
        "jars.yaml",
        [jar("few", "count: 1"), jar("many", "count: 5"), jar("noted", "count: 1\nnote: x")].join("---\n"),
    );
    let parts = [
        "new.yaml:27: v1 spec.count",
        "default/many becomes invalid, which ratcheting",
        "default/noted loses spec.note",
        "3 objects",
    ];
    assert!(!folder.expect("$P diff crd.yaml new.yaml --objects jars.yaml", 1, &parts).contains("few"));
    folder.expect("$P diff crd.yaml jars.yaml", 1, &["the CRD is gone"]);
}

#[test]
fn diff_has_severities_json_and_accepted_changes() {
    let folder = Folder::new();
    let warned = CRD.replace("maximum: 9", "maximum: 9, multipleOf: 1");
    folder.write("warned.yaml", &warned);
    folder.expect(
        "$P diff crd.yaml warned.yaml -o long",
        1,
        &["  warning: warned.yaml:27: v1", "0 errors, 1 warning"],
    );
    folder.expect("$P diff crd.yaml warned.yaml --fail-on error", 0, &["1 finding in 1 CRD\n"]);

    folder.write("new.yaml", warned.replace("maximum: 9", "maximum: 3"));
    let (status, output) = folder.run("$P diff crd.yaml new.yaml --fail-on error -o json");
    let report: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert_eq!(
        (status, &report["summary"]["errors"], &report["summary"]["warnings"]),
        (1, &1.into(), &1.into())
    );
    assert_eq!(report["findings"][0]["id"], "jars.shop.example.com v1 spec.count maximum 3");
    assert_eq!(report["findings"][0]["line"], 27);

    folder.expect("$P diff crd.yaml new.yaml -o ids > accepted.txt", 1, &[]);
    folder.expect("$P diff crd.yaml new.yaml --accept accepted.txt", 0, &["0 findings in 1 CRD; 2 accepted"]);
    folder.write("newer.yaml", warned.replace("maximum: 9", "maximum: 2"));
    let parts = ["`maximum` changes from `9` to `2`", "accepted.txt:1: this line accepts no finding"];
    folder.expect("$P diff crd.yaml newer.yaml --accept accepted.txt", 1, &parts);
    folder.write("wide.txt", "\u{feff}# Nobody uses it yet.\r\n\r\n*\tv1 spec.count");
    folder.expect("$P diff crd.yaml newer.yaml --accept wide.txt", 0, &["all findings are accepted"]);
    folder.expect("$P diff crd.yaml new.yaml --accept absent.txt", 2, &["cannot read absent.txt"]);
}
