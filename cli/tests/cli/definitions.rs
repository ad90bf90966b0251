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
