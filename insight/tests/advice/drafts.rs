//! A CRD that is written for some objects must accept them, and keep all that they hold.

use std::collections::BTreeMap;

use messages::editor::Sequel;
use serde_json::{Value, json};
use text::json::ValueExt;

use crate::corpus::CORPUS;
use crate::generate::Generator;
use crate::written::yaml;
use crate::{EMPTY, cluster_with, cluster_with_text, create, fixed, labels, problems, seeds};

fn draft_for(objects: &[Value]) -> Result<String, String> {
    let texts: Vec<_> = objects.iter().map(|object| text::yaml::to_string(object).unwrap()).collect();
    let files: Vec<_> = texts.iter().map(|text| ("object.yaml", text.as_str())).collect();
    let draft = crd_playground_insight::new_definition(
        &EMPTY,
        &files,
        objects[0]["apiVersion"].text(),
        objects[0]["kind"].text(),
    );
    draft.map(|file| file.text)
}

fn assert_accepts(objects: &[Value]) {
    let text = draft_for(objects).unwrap_or_else(|why| panic!("{why}: {objects:?}"));
    assert_eq!(labels(&problems(&text)), [""; 0], "{text}");
    let cluster = cluster_with_text(&text);
    for object in objects {
        let mut object = object.clone();
        object["metadata"] = json!({"name": "a"});
        text::json::settle_numbers(&mut object);
        let mut stored =
            create(&cluster, &object).unwrap_or_else(|refusal| panic!("{refusal}\n{object}\n{text}"));
        stored["metadata"] = object["metadata"].clone();
        // A create drops the status, but has then validated none of it.
        if object["status"].is_object() {
            stored["status"] = object["status"].clone();
            let plain = cluster_with_text(&text.replace("      subresources:\n        status: {}\n", ""));
            assert_eq!(
                create(&plain, &object).map(|kept| kept["status"].clone()),
                Ok(object["status"].clone())
            );
        }
        assert_eq!(stored, object, "{text}");
    }
}

fn any_value(generator: &mut Generator, depth: u8) -> Value {
    const KEYS: [&str; 12] =
        ["a", "b", "type", "on", "1", "labels", "a.b/c", "", "名", "properties", "kind", "x: y"];
    match generator.0.u8(..if depth == 0 { 6 } else { 11 }) {
        0 => Value::Null,
        1 => generator.0.bool().into(),
        2 => generator.0.i64(-5..5).into(),
        3 => generator.pick(&[0.5, 1e30]).into(),
        4 | 5 => generator.pick(&["", "text", "no", "2024-01-02T03:04:05Z"]).into(),
        6 | 7 => (0..generator.0.u8(..4)).map(|_| any_value(generator, depth - 1)).collect(),
        _ => (0..generator.0.u8(..4))
            .map(|_| (generator.pick(&KEYS), any_value(generator, depth - 1)))
            .collect(),
    }
}

#[test]
fn a_draft_accepts_generated_objects() {
    for seed in seeds(200) {
        let mut generator = Generator::new(seed);
        let group = generator.pick(&["example.com", "things.k8s.io"]);
        let kind = generator.pick(&["Thing", "Policy", "ClusterClass", "No"]);
        let mut objects = Vec::new();
        for _ in 0..generator.0.u8(1..4) {
            let api_version = format!("{group}/{}", generator.pick(&["v1", "v1", "v2beta1"]));
            let mut object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}});
            object[generator.pick(&["spec", "spec", "data"])] = any_value(&mut generator, 4);
            objects.push(object);
        }
        assert_accepts(&objects);
    }
}

#[test]
fn a_draft_accepts_the_objects_of_the_corpus() {
    let mut by_kind: BTreeMap<_, Vec<Value>> = BTreeMap::new();
    for object in &CORPUS.objects {
        let group = api::split_api_version(object["apiVersion"].text()).0;
        by_kind.entry((group, object["kind"].text())).or_default().push(object.clone());
    }
    by_kind.retain(|(group, _), _| group.contains('.'));
    for objects in by_kind.values() {
        assert_accepts(&objects[..1]);
        assert_accepts(objects);
    }
    println!("{} objects of {} kinds", by_kind.values().map(Vec::len).sum::<usize>(), by_kind.len());
}

#[test]
fn an_object_that_no_crd_can_define_is_told_why() {
    let object = |api_version: &str, kind: &str| json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}});
    let is_offered = |object: &Value| {
        let marks = problems(&object.to_string());
        marks[0].fixes.iter().any(|fix| matches!(fix.sequel, Some(Sequel::WriteDefinition { .. })))
    };
    assert!(
        is_offered(&object("example.com/v1", "Thing"))
            && is_offered(&object("serving.knative.dev/v1", "Service"))
    );
    assert!(
        !is_offered(&object("apps/v1", "Deploymen"))
            && !is_offered(&object("rbac.authorization.k8s.io/v2", "Role"))
    );
    for (object, cause) in [
        (object("things/v1", "Thing"), "the group of a CRD has a dot"),
        (object("example.com/V1", "Thing"), "spec.versions[0].name"),
        (object("example.com/v1", "My_Thing"), "metadata.name"),
    ] {
        let why = draft_for(&[object]).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
}

#[test]
fn a_part_of_a_crd_is_wrapped_with_an_object_that_passes() {
    for seed in seeds(15) {
        let mut generator = Generator::new(seed);
        let definition = generator.definition();
        let version = &definition["spec"]["versions"][0];
        let root = &version["schema"]["openAPIV3Schema"];
        let spec = &root["properties"]["spec"];
        let objects: Vec<_> = (0..6).map(|_| generator.object(version, "a")).collect();
        let original = cluster_with(&definition).unwrap();
        let untyped = json!({"properties": spec["properties"]});
        let schema = json!({"schema": version["schema"]});
        for (part, is_whole) in [
            (&schema, true),
            (&version["schema"], true),
            (root, true),
            (&root["properties"], true),
            (spec, true),
            (&untyped, false),
            (&spec["properties"], false),
            (&json!({"type": "array", "items": spec, "maxItems": 3}), false),
        ] {
            let margin = " ".repeat(generator.pick(&[0, 0, 6]));
            let text: String =
                yaml(&mut generator, part).split_inclusive('\n').map(|line| margin.clone() + line).collect();
            let marks = problems(&text);
            assert_eq!(labels(&marks), ["a schema without a CRD"], "{text}");
            let fix = &marks[0].fixes[0];
            let wrapped = fixed(&text, fix);
            assert_eq!(wrapped.matches("# é").count(), text.matches("# é").count());
            let cluster = cluster_with_text(&wrapped);
            let Some(Sequel::AddFile(file)) = &fix.sequel else { panic!("no object for {text}") };
            create(&cluster, &text::yaml::parse(&file.text).unwrap())
                .unwrap_or_else(|why| panic!("{why}\n{wrapped}"));
            for object in objects.iter().filter(|_| is_whole) {
                let mut example = object.clone();
                example["kind"] = "Example".into();
                assert_eq!(
                    create(&cluster, &example).is_ok(),
                    create(&original, object).is_ok(),
                    "{wrapped}"
                );
            }
        }
    }
}
