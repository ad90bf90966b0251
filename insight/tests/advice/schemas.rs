//! Schemas that the server accepts, and that then treat objects otherwise than their author meant.

use serde_json::json;

use super::*;
use crate::generate::{definition_with, text_with};

fn thing(spec: Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": spec})
}

/// All marks of a CRD, and of an object beside it.
fn marks_of(definition: &str, object: &Value) -> [Vec<Mark>; 2] {
    let object = text::yaml::to_string(object).unwrap();
    let files = [("crd.yaml", definition), ("thing.yaml", &object)];
    let mut reports = crd_playground_insight::check(&EMPTY, &files, &["crd.yaml", "thing.yaml"]);
    [reports.remove(0).marks, reports.remove(0).marks]
}

#[test]
fn an_object_without_fields_is_named_on_both_sides_and_can_be_opened() {
    let text = text_with("type: object\nproperties:\n  options:\n    type: object");
    let object = thing(json!({"options": {"level": 9}}));
    assert!(create(&cluster_with_text(&text), &object).is_err());

    let [in_definition, in_object] = marks_of(&text, &object);
    assert_eq!(labels(&in_definition), ["keeps no fields"]);
    assert!(in_object[0].message.contains("declares no fields"));
    for fix in [&in_definition[0].fixes[0], in_object[0].fixes.last().unwrap()] {
        assert_eq!(fix.file, "crd.yaml");
        let mended = fixed(&text, fix);
        assert_eq!(create(&cluster_with_text(&mended), &object).unwrap()["spec"], object["spec"]);
        assert_eq!(marks_of(&mended, &object), [[], []]);
    }
}

#[test]
fn selectable_fields_are_marked_on_just_the_releases_that_drop_them() {
    let mut definition =
        definition_with(&json!({"type": "object", "properties": {"tier": {"type": "string"}}}));
    definition["spec"]["versions"][0]["selectableFields"] = json!([{"jsonPath": ".spec.tier"}]);
    let text = text::yaml::to_string(&definition).unwrap();
    for release in ["1.30", "1.31", "1.37"] {
        let mut cluster = Shell::with_release(release.parse().unwrap(), Options::default()).cluster().clone();
        let marks =
            crd_playground_insight::check(&cluster, &[("a.yaml", &text)], &["a.yaml"]).remove(0).marks;
        let stored = send(&mut cluster, "POST", CRDS, &definition).json();
        let is_dropped = stored["spec"]["versions"][0]["selectableFields"].is_null();
        assert_eq!(
            (labels(&marks).contains(&"silently dropped"), is_dropped),
            (release == "1.30", release == "1.30")
        );
    }
}

#[test]
fn limits_that_cross_let_nothing_pass() {
    for (schema, least, values) in [
        ("type: integer\nminimum: 2\nmaximum: 1", "minimum: 2", json!([1, 2])),
        ("type: string\nminLength: 2\nmaxLength: 1", "minLength: 2", json!(["a", "ab"])),
        (
            "type: array\nitems: {type: integer}\nminItems: 2\nmaxItems: 1",
            "minItems: 2",
            json!([[1], [1, 2]]),
        ),
    ] {
        let text = text_with(schema);
        assert!(problems(&text)[0].message.ends_with("no value can pass."), "{schema}");
        let cluster = cluster_with_text(&text);
        assert!(values.items().iter().all(|value| create(&cluster, &thing(value.clone())).is_err()));
        assert!(problems(&text.replace(least, &least.replace('2', "1"))).is_empty());
    }
}

#[test]
fn a_rule_that_reads_an_absent_field_is_told_how_to_test_for_it() {
    let with_rule = |rule: &str| {
        text_with(&format!(
            "type: object\nproperties: {{days: {{type: integer}}}}\nx-kubernetes-validations: [{{rule: '{rule}'}}]"
        ))
    };
    let [_, marks] = marks_of(&with_rule("self.days > 0"), &thing(json!({})));
    assert_eq!(labels(&marks), ["a rule reads the absent days"]);
    assert!(marks[0].message.contains("`has()`"));
    assert!(marks[0].server.ends_with("no such key: days evaluating rule: self.days > 0"));
    assert_eq!(marks_of(&with_rule("!has(self.days) || self.days > 0"), &thing(json!({})))[1], []);
}

#[test]
fn a_default_that_breaks_its_schema_is_called_by_its_name() {
    for (schema, message) in [
        ("type: integer\nminimum: 5\ndefault: 0", "`default` must be at least 5."),
        ("type: integer\ndefault: '3'", "`default` must be an integer, but is a string."),
    ] {
        assert_eq!(problems(&text_with(schema))[0].message, message);
    }
}

#[test]
fn a_misspelt_path_of_scale_or_a_selectable_field_is_mended() {
    let mut definition =
        definition_with(&json!({"type": "object", "properties": {"workers": {"type": "integer"}}}));
    let version = &mut definition["spec"]["versions"][0];
    version["schema"]["openAPIV3Schema"]["properties"]["status"] =
        json!({"type": "object", "properties": {"ready": {"type": "integer"}}});
    version["subresources"] =
        json!({"scale": {"specReplicasPath": ".spec.workers", "statusReplicasPath": ".status.ready"}});
    version["selectableFields"] = json!([{"jsonPath": ".spec.workers"}]);
    let text = text::yaml::to_string(&definition).unwrap();
    for (right, wrong) in [
        ("jsonPath: .spec.workers", "jsonPath: .spec.wrokers"),
        ("sPath: .spec.workers", "sPath: .spec.worker"),
        (".ready", ".Ready"),
    ] {
        let slipped = text.replace(right, wrong);
        let marks = problems(&slipped);
        assert_eq!(marks.len(), 1, "{wrong}: {:?}", labels(&marks));
        assert_eq!(text::yaml::parse(&fixed(&slipped, &marks[0].fixes[0])).unwrap(), definition);
    }
}
