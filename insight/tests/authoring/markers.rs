//! A CRD becomes markers, and controller-gen must make the same CRD of them.

use std::collections::{BTreeMap, BTreeSet};

use crd_playground_insight::markers::{changed_markers, markers};
use messages::authoring::MarkerGroup;
use serde_json::{Value, json};
use text::json::{self, ValueExt};
use text::yaml;

use super::go_source::{Comments, generate, join, properties};
use super::{ACCEPTED, definition, jumble, random};

/// Every marker that is written. All of it can be said in markers.
const EVERY_MARKER: &str = include_str!("every_marker.yaml");

const AWKWARD: [&str; 24] = [
    "a", " ", "\"", "'", "''", "`", "``", "\\", "\\d", "\n", "\t", "\r", ",", ";", ":", "{", "}", "=", "//",
    "é😀", "true", "-1", "\u{feff}", "\u{1}",
];

fn groups_of(crd: &Value) -> Vec<MarkerGroup> {
    markers(&[("crd.json", &json::to_string(crd))])
}

fn apply(comments: &mut Comments, groups: &[MarkerGroup]) {
    for group in groups {
        let lines = comments.entry((group.version.clone(), group.field.clone(), group.target)).or_default();
        for removed in &group.removed {
            lines.remove(lines.iter().position(|line| line == removed).unwrap());
        }
        lines.extend(group.markers.iter().map(|marker| marker.text.clone()));
    }
}

fn comments_of(crd: &Value) -> Comments {
    let mut comments = Comments::new();
    apply(&mut comments, &groups_of(crd));
    comments
}

/// All that a CRD says, by version, field and keyword, in a form in which equal meanings are equal.
fn statements(crd: &Value) -> BTreeMap<(String, String, String), Value> {
    let mut all = BTreeMap::new();
    for version in crd["spec"]["versions"].items() {
        let mut say = |path: &str, keyword: &str, value: &Value| {
            let is_absent = value.is_null() || *value == false || *value == json!([]) || *value == "";
            if !is_absent || keyword == "default" {
                let mut value = value.clone();
                json::settle_numbers(&mut value);
                all.insert((version["name"].text().into(), path.into(), keyword.into()), value);
            }
        };
        for key in ["served", "storage", "deprecated", "deprecationWarning", "selectableFields"] {
            say("", key, &version[key]);
        }
        for (index, column) in version["additionalPrinterColumns"].items().iter().enumerate() {
            for (key, value) in column.entries().filter(|(_, value)| **value != 0) {
                say("", &format!("column {index} {key}"), value);
            }
        }
        for key in ["status", "scale"] {
            say("", key, &version["subresources"][key]);
        }
        for key in ["kind", "plural", "shortNames", "categories"] {
            say("", key, &crd["spec"]["names"][key]);
        }
        say("", "scope", &crd["spec"]["scope"]);
        let mut nodes = vec![(String::new(), &version["schema"]["openAPIV3Schema"])];
        while let Some((path, node)) = nodes.pop() {
            for (name, path, schema) in properties(&path, node) {
                say(&path, "required", &node["required"].texts().any(|required| required == name).into());
                nodes.push((path, schema));
            }
            for (keyword, value) in node.entries() {
                match keyword.as_str() {
                    "properties" | "required" | "description" => {}
                    "anyOf" if *value == json!([{ "type": "integer" }, { "type": "string" }]) => {}
                    "items" if node["type"] == "array" => nodes.push((format!("{path}[]"), value)),
                    "additionalProperties" if value.is_object() && node["type"] == "object" => {
                        nodes.push((join(&path, "*"), value))
                    }
                    // controller-gen keeps no order among them.
                    "x-kubernetes-validations" => {
                        let said = |(key, value): (&String, &Value)| {
                            (*value != "").then(|| format!("{key}={value}"))
                        };
                        let rules =
                            value.items().iter().map(|rule| rule.entries().filter_map(said).collect());
                        say(&path, keyword, &json!(rules.collect::<BTreeSet<Vec<String>>>()));
                    }
                    _ => say(&path, keyword, value),
                }
            }
        }
    }
    all
}

/// Where the two differ, and no note of the markers said that they would.
fn differences(wanted: &Value, generated: &Value) -> Vec<String> {
    let groups = groups_of(wanted);
    let wanted = statements(wanted);
    let generated = statements(generated);
    let mut found = Vec::new();
    for key @ (version, field, keyword) in wanted.keys().chain(generated.keys()).collect::<BTreeSet<_>>() {
        let here = groups.iter().filter(|group| (&group.version, &group.field) == (version, field));
        let is_noted = here.flat_map(|group| &group.notes).any(|note| note.contains(&format!("`{keyword}`")));
        if wanted.get(key) != generated.get(key) && !is_noted {
            found.push(format!("{key:?}: {:?} became {:?}", wanted.get(key), generated.get(key)));
        }
    }
    found
}

fn assert_round_trips(sources: &[(&Value, Comments)]) {
    let mut report = String::new();
    for ((crd, _), generated) in sources.iter().zip(generate(sources)) {
        for difference in differences(crd, &generated) {
            report += &format!("{}: {difference}\n", crd["metadata"]["name"]);
        }
    }
    assert!(report.is_empty(), "{report}");
}

/// Whether Go can declare its kind, and name its fields in tags.
fn has_go_types(crd: &Value) -> bool {
    let kind = crd["spec"]["names"]["kind"].text();
    let is_plain = |text: &str| !text.contains([',', '"', '`', '\\', '\n']);
    kind.starts_with(char::is_uppercase)
        && kind.chars().all(char::is_alphanumeric)
        && statements(crd).keys().all(|(_, field, _)| is_plain(field) && !field.ends_with(['.', '-']))
        && crd["spec"]["versions"].items().iter().all(|version| {
            let root = &version["schema"]["openAPIV3Schema"];
            root["type"] == "object" && !root["additionalProperties"].is_object()
        })
}

#[test]
fn every_marker_and_awkward_text_survives_controller_gen() {
    let (mut random, mut fields) = (random(), json!({}));
    for index in 0..200 {
        let mut text = || jumble(&mut random, &AWKWARD);
        let rule = json!({ "rule": text(), "message": text(), "messageExpression": text() });
        let strings =
            json!({ "type": "string", "pattern": text(), "enum": [text(), text()], "default": text() });
        let defaults = [json!({ text(): text(), "n": 1.5 }), json!({ text(): [text()] })];
        fields[format!("f{index}")] = json!({
            "type": "object",
            "x-kubernetes-validations": [rule],
            "default": defaults[index % 2],
            "properties": {
                "text": strings,
                "list": { "type": "array", "items": { "type": "string", "pattern": text() }, "default": [text(), text()] },
                "map": { "type": "object", "additionalProperties": { "type": "string", "pattern": text(), "enum": [text()] } },
            },
        });
    }
    let crds =
        [yaml::parse(EVERY_MARKER).unwrap(), definition(json!({ "type": "object", "properties": fields }))];
    assert!(crds.iter().flat_map(groups_of).all(|group| group.notes.is_empty()));
    assert_round_trips(&crds.each_ref().map(|crd| (crd, comments_of(crd))));
}

#[test]
fn accepted_crds_survive_controller_gen() {
    let mut crds: Vec<Value> = ACCEPTED.iter().map(|file| yaml::parse(&file.text).unwrap()).collect();
    crds.retain(has_go_types);
    println!("{} of {} CRDs", crds.len(), ACCEPTED.len());
    assert!(crds.len() * 10 > ACCEPTED.len() * 9);
    assert_round_trips(&crds.iter().map(|crd| (crd, comments_of(crd))).collect::<Vec<_>>());
}

#[test]
fn the_changes_turn_the_old_source_into_that_of_the_new_crd() {
    let edits = [
        ("maximum: 10", "maximum: 20"),
        ("default: Small", "default: Large"),
        ("required: [size]", "required: [count]"),
        ("message: too few", "message: far too few"),
        ("minLength: 2", "pattern: ^a"),
        ("priority: 1", "priority: 2"),
        ("shortNames: [pt, pe]", "shortNames: [pt]"),
        ("tame: {", "wild: {nullable: true, "),
    ];
    let edited: Vec<String> = edits.iter().map(|(old, new)| EVERY_MARKER.replacen(old, new, 1)).collect();
    let crds: Vec<Value> = edited.iter().map(|text| yaml::parse(text).unwrap()).collect();
    let mut sources = Vec::new();
    for (text, crd) in edited.iter().zip(&crds) {
        let changes = changed_markers(&[("", EVERY_MARKER)], &[("", text)]);
        assert!((1..=3).contains(&changes.len()), "{changes:?}");
        let mut comments = comments_of(&yaml::parse(EVERY_MARKER).unwrap());
        apply(&mut comments, &changes);
        sources.push((crd, comments));
    }
    assert_round_trips(&sources);
    assert_eq!(changed_markers(&[("", EVERY_MARKER)], &[("", &format!("# Moved.\n{EVERY_MARKER}"))]), []);
}

#[test]
fn what_no_marker_says_is_told() {
    let inner = json!({ "type": "object", "properties": { "inner": { "type": "string" } } });
    let before = json!({ "gone": inner, "kept": { "type": "string" } });
    let after = json!({ "kept": { "type": "integer", "description": "x", "not": { "enum": [1] } }, "new": { "type": "boolean" } });
    let [before, after] = [before, after]
        .map(|fields| definition(json!({ "type": "object", "properties": fields })).to_string());
    let changes = changed_markers(&[("", &before)], &[("", &after)]);
    let notes: Vec<_> = changes.iter().map(|group| (group.field.as_str(), group.notes.len())).collect();
    assert_eq!(notes, [("kept", 3), ("new", 1), ("gone", 1)]);
}

#[test]
fn a_marker_knows_the_lines_that_it_stands_for() {
    let groups = markers(&[("", EVERY_MARKER)]);
    let marker = groups
        .iter()
        .flat_map(|group| &group.markers)
        .find(|marker| marker.text.contains("too few"))
        .unwrap();
    let lines: Vec<_> = EVERY_MARKER.lines().map(str::trim).collect();
    assert_eq!(lines[marker.lines.0 as usize - 1], "- rule: self.count > 1");
    assert_eq!(lines[marker.lines.1 as usize - 1], "fieldPath: .count");
}
