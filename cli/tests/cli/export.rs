//! `schema` and `--schema-location`, against the server's own verdicts.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::{CRD, Folder, jar};

fn crd_with(spec: &Value) -> String {
    let mut crd: Value = serde_yaml::from_str(CRD).unwrap();
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"] =
        json!({ "type": "object", "properties": { "spec": spec } });
    crd.to_string()
}

#[test]
fn the_export_agrees_on_defaults_nulls_and_go_patterns() {
    let folder = Folder::new();
    let spec = json!({
        "type": "object",
        "properties": {
            "type": { "type": "string", "default": "IP", "enum": ["IP", "Host"] },
            "value": { "type": "string" },
            "mode": { "type": "string", "pattern": "^(?i)(abort|warn)?$" },
            "pattern": { "type": "string", "pattern": r"^\pL+\z" },
            "source": {
                "type": "object",
                "properties": { "git": { "type": "string" }, "image": { "type": "string" } },
                "oneOf": [{ "required": ["git"] }, { "required": ["image"] }],
            },
        },
        "oneOf": [
            { "properties": { "type": { "enum": ["IP"] }, "value": { "format": "ipv4" } } },
            { "properties": { "type": { "not": { "enum": ["IP"] } } } },
        ],
    });
    folder.write("crd.yaml", crd_with(&spec));
    folder.expect("$P schema crd.yaml --output-dir schemas", 0, &[]);
    for (spec, status) in [
        ("value: 192.0.2.1", 0),
        ("type: Host\nvalue: example.com", 0),
        ("type: Port", 1),
        ("type: null\nmode: null\nsource: null", 0),
        ("mode: WARN\npattern: é", 0),
        ("mode: panic", 1),
        ("pattern: '1'", 1),
        ("source: {git: a}", 0),
        ("source: {git: a, image: b}", 1),
    ] {
        folder.write("a.yaml", jar("a", spec));
        folder.expect("$P validate --crd crd.yaml a.yaml", status, &[]);
        folder.expect("$P validate --schema-location schemas a.yaml", status, &[]);
    }
}

#[test]
fn a_location_is_a_catalogs_root_or_a_template() {
    let folder = Folder::new();
    folder.write("a.yaml", jar("a", "count: 10"));
    folder.expect(
        "mkdir -p root/v1.31.0-standalone && $P schema crd.yaml > root/v1.31.0-standalone/jar-shop-v1.json",
        0,
        &[],
    );
    for location in ["root", "root/v1.31.0-standalone/{{ .ResourceKind }}{{ .KindSuffix }}.json"] {
        folder.expect(&format!("$P validate --schema-location '{location}' a.yaml"), 1, &["maximum of 9"]);
    }
    folder.expect("$P validate --schema-location '{{.Kind}}.json' a.yaml", 2, &["Kind"]);
    folder.expect(
        "$P validate --schema-location https://example.com/schemas a.yaml",
        2,
        &["nothing is downloaded"],
    );
}

/// Each CRD of a recording, with the objects that the real server created under it.
fn accepted_objects(recording: &str) -> Vec<(Value, Vec<Value>)> {
    let mut all: Vec<(Value, Vec<Value>)> = Vec::new();
    // By a CRD's name, where its present edition is in `all`.
    let mut present = BTreeMap::new();
    for line in recording.lines() {
        let call: Value = serde_json::from_str(line).unwrap();
        if !matches!(call["expect"]["status"].as_u64(), Some(200 | 201)) {
            continue;
        }
        let body = &call["body"];
        let address = call["path"].as_str().unwrap();
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let steps: Vec<_> = path.split('/').collect();
        if body["kind"] == "CustomResourceDefinition" {
            present.insert(body["metadata"]["name"].as_str().unwrap().to_owned(), all.len());
            all.push((body.clone(), Vec::new()));
        } else if let [.., "customresourcedefinitions", name] = steps[..] {
            // The recording does not hold the edition that a patch leads to.
            present.remove(name);
        } else if let ["", "apis", group, .., plural] = steps[..]
            && let Some(index) = present.get(&format!("{plural}.{group}"))
            && call["method"] == "POST"
        {
            let (crd, objects) = &mut all[*index];
            // A lax request may have unknown fields, which kubectl's requests may not.
            if query.contains("fieldValidation=Strict")
                || has_no_unknown_field(body, &call["expect"]["object"], crd)
            {
                objects.push(body.clone());
            }
        }
    }
    all.retain(|(_, objects)| !objects.is_empty());
    all
}

/// A null is pruned whether its field is known or not, so the CRD is searched for its name.
fn has_no_unknown_field(sent: &Value, stored: &Value, crd: &Value) -> bool {
    match sent {
        Value::Object(fields) => fields.iter().all(|(name, value)| match stored.get(name) {
            Some(kept) => has_no_unknown_field(value, kept, crd),
            None => value.is_null() && crd.to_string().contains(&format!("\"{name}\":")),
        }),
        Value::Array(items) => {
            items.iter().enumerate().all(|(index, item)| has_no_unknown_field(item, &stored[index], crd))
        }
        _ => true,
    }
}

#[test]
fn the_export_accepts_what_the_real_server_accepted() {
    let Some(corpus) = std::env::var_os("CRD_CORPUS") else {
        return eprintln!("CRD_CORPUS names no folder, so the export is not tried on public CRDs.");
    };
    let mut count = 0;
    let mut refusals = String::new();
    for entry in fs::read_dir(corpus).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "gz") {
            continue;
        }
        let mut recording = String::new();
        GzDecoder::new(fs::File::open(path).unwrap()).read_to_string(&mut recording).unwrap();
        for (crd, objects) in accepted_objects(&recording) {
            let folder = Folder::new();
            count += objects.len();
            folder.write("crd.json", crd.to_string());
            folder.write(
                "objects.json",
                json!({ "apiVersion": "v1", "kind": "List", "items": objects }).to_string(),
            );
            folder.expect("$P schema crd.json --output-dir schemas", 0, &[]);
            let (status, output) = folder.run("$P validate --schema-location schemas -o github objects.json");
            if status != 0 {
                refusals += &output;
            }
        }
    }
    eprintln!("{count} objects");
    assert!(count > 0 && refusals.is_empty(), "{refusals}");
}
