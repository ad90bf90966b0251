//! `review`, `markers` and `reference`. What they find and write is tested in insight/tests.

use serde_json::Value;

use super::Folder;

const BOX: &str = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: boxes.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Box, plural: boxes}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: A <b>box</b>.
          type: object
          properties:
            tags:
              description: Its tags.
              type: array
              maxItems: 5
              items: {type: string}
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("box.yaml", BOX);
    folder
}

#[test]
fn review_has_the_formats_of_validate() {
    let folder = folder();
    let link = "api-conventions.md#list-fields";
    let text = ["warning: `tags` has no `x-kubernetes-list-type`. [list-type]", "box.yaml:17:13", link];
    folder.expect("$P review box.yaml", 1, &text);
    folder.expect("$P review box.yaml -o github", 1, &["::warning file=box.yaml,line=17,col=13", link]);
    folder.expect(
        "$P review box.yaml -o junit",
        1,
        &["failures=\"1\"", "<failure message=\"box.yaml:17: ", link],
    );
    let report: Value =
        serde_json::from_str(&folder.expect("$P review - -o json <box.yaml", 1, &[])).unwrap();
    let finding = &report["objects"][0]["findings"][1];
    assert_eq!((&finding["check"], &finding["field"]), (&"unbounded-strings".into(), &"tags[]".into()));
    assert_eq!((&finding["line"], &report["summary"]["invalid"]), (&21.into(), &1.into()));
}

#[test]
fn review_fixes_what_is_sure_and_leaves_out_what_is_turned_off() {
    let folder = folder();
    folder.write("box.yaml", BOX.replace('\n', "\r\n"));
    folder.expect(
        "$P review box.yaml --disable list-type,unbounded-strings --fix",
        0,
        &["1 CRD: 0 findings"],
    );
    assert_eq!(folder.read("box.yaml"), BOX.replace('\n', "\r\n"));
    folder.expect("$P review box.yaml --fix", 1, &["1 finding, 0 that"]);
    let fixed = BOX.replace("array\n", "array\n              x-kubernetes-list-type: atomic\n");
    assert_eq!(folder.read("box.yaml"), fixed.replace('\n', "\r\n"));
}

#[test]
fn what_cannot_be_done_is_an_error() {
    let folder = folder();
    folder.expect("$P review box.yaml --disable lists", 2, &["list-type"]);
    folder.expect("$P review - --fix <box.yaml", 2, &["standard input"]);
    folder.expect("$P markers box.yaml --field tag", 2, &["no CRD has the field tag"]);
    folder.write("box.yaml", BOX.replace("type: array", "type: list"));
    for command in ["review", "markers", "reference"] {
        folder.expect(&format!("$P {command} box.yaml"), 2, &["the CRD boxes.example.com is invalid"]);
    }
}

#[test]
fn markers_are_written_for_all_or_for_what_changed() {
    let folder = folder();
    folder.expect("$P markers box.yaml", 0, &["// +kubebuilder:resource:path=boxes,scope=Cluster\n"]);
    folder.expect("$P markers box.yaml --field tags -o json", 0, &["\"target\": \"field\""]);
    folder.write("new.yaml", BOX.replace("maxItems: 5", "maxItems: 9"));
    assert_eq!(
        folder.expect("$P markers new.yaml --since - <box.yaml", 0, &[]),
        "// Box v1: above the field tags\n// Remove: +kubebuilder:validation:MaxItems=5\n\
         // +kubebuilder:validation:MaxItems=9\n"
    );
}

#[test]
fn a_reference_is_markdown_or_html() {
    let folder = folder();
    folder.expect("$P reference .", 0, &["## Box v1", "## Jar v1", "- Maximum items: `5`"]);
    folder.expect("$P reference box.yaml -o html", 0, &["<!doctype html>", "A &lt;b&gt;box&lt;/b&gt;."]);
}
