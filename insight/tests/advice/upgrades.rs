//! A CRD is changed, and the change applied. Each object is then read, labelled and patched through every
//! served version, and what happens is compared with the upgrade check.

use std::collections::{BTreeMap, BTreeSet};

use api::{Request, media};
use cluster::Cluster;
use crd_playground_insight::upgrade::{Fate, Outcome, Severity, Upgrade, upgrades};
use serde_json::{Value, json};
use shell::{Options, Shell};
use text::json::ValueExt;

use crate::generate::{Generator, LIST_TYPE, RULES, TOUCH, definition_with};
use crate::{cluster_with, create, seeds, send};

fn path(version: &str, name: &str) -> String {
    format!("/apis/example.com/{version}/namespaces/default/things/{name}").trim_end_matches('/').into()
}

fn versions(definition: &mut Value) -> &mut Vec<Value> {
    definition["spec"]["versions"].as_array_mut().unwrap()
}

fn add_version(generator: &mut Generator, definition: &mut Value) {
    let versions = versions(definition);
    let mut version = versions[0].clone();
    version["name"] = format!("v{}", versions.len() + 1).into();
    version["storage"] = generator.0.bool().into();
    if version["storage"] == true {
        for other in versions.iter_mut() {
            other["storage"] = false.into();
        }
    }
    versions.push(version);
}

fn field_names(node: &Value) -> Vec<String> {
    node["properties"].entries().map(|(name, _)| name.clone()).filter(|name| name != TOUCH).collect()
}

fn add_rule(node: &mut Value, rule: &str) {
    node[RULES] = [node[RULES].items(), &[json!({"rule": rule})]].concat().into();
}

/// A change that may break anything, the CRD included.
fn change(generator: &mut Generator, definition: &mut Value) {
    let pointer = generator.node(definition, &|_| true).unwrap();
    match generator.0.u8(..24) {
        0..=3 => return add_version(generator, definition),
        4 => return versions(definition)[0]["served"] = false.into(),
        5 => {
            return match generator.0.u8(..4) {
                0 => definition["spec"]["scope"] = "Cluster".into(),
                1 => definition["spec"]["names"]["shortnames"] = json!(["t"]),
                2 => definition["metadata"]["labels"] = json!({"a b": "c"}),
                _ => versions(definition)[0]["name"] = "v0".into(),
            };
        }
        _ => {}
    }
    let node = definition.pointer_mut(&pointer).unwrap();
    let names = field_names(node);
    match (node["type"].text(), generator.0.u8(..4)) {
        ("object", 0) if !names.is_empty() => {
            node["properties"].remove(&generator.pick(&names));
            node.remove("required");
            node.remove(RULES);
        }
        ("object", 1) if !names.is_empty() => node["required"] = json!([generator.pick(&names)]),
        ("object", _) if !names.is_empty() => {
            let one = generator.pick(&names);
            let other = generator.pick(&names);
            if generator.0.bool() {
                node["properties"]["added"] = json!({"type": "string"});
            }
            let other = if node["properties"]["added"].is_object() { "added" } else { &other };
            let pair = if generator.0.bool() { [&one, other] } else { [other, &one] };
            add_rule(node, &generator.rule(pair[0], pair[1]));
        }
        ("object", _) => node["minProperties"] = 2.into(),
        ("array", 0) => node["maxItems"] = 1.into(),
        ("array", 1) => node[LIST_TYPE] = "set".into(),
        ("array", _) => add_rule(node, "self.size() != 1"),
        ("string", 0) => *node = json!({"type": "integer"}),
        ("string", 1) => node["pattern"] = "^..$".into(),
        ("string", _) => node["maxLength"] = 2.into(),
        ("integer", 0) => add_rule(node, "self > oldSelf"),
        ("integer", _) => node["maximum"] = 2.into(),
        _ => node["enum"] = json!([true]),
    }
}

/// The JSON pointers of all that a value holds, each with its path as errors write it.
fn places(value: &Value, pointer: &str, path: &str, found: &mut Vec<(String, String)>) {
    found.push((pointer.into(), path.into()));
    for (name, field) in value.entries() {
        places(field, &format!("{pointer}/{name}"), &format!("{path}.{name}"), found);
    }
    for (index, item) in value.items().iter().enumerate() {
        places(item, &format!("{pointer}/{index}"), &format!("{path}[{index}]"), found);
    }
}

fn places_in_spec(object: &Value) -> Vec<(String, String)> {
    let mut found = Vec::new();
    places(&object["spec"], "/spec", "spec", &mut found);
    found
}

fn is_within(path: &str, outer: &[String]) -> bool {
    outer
        .iter()
        .filter_map(|outer| path.strip_prefix(outer))
        .any(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

fn in_etcd(cluster: &Cluster, name: &str) -> Value {
    Value::clone(cluster.store().find("example.com", "things", "default", name).unwrap())
}

/// Does to an object what its clients would, and holds the outcome to that.
fn compare(upgraded: &Cluster, original: &Value, version: &str, outcome: &Outcome, context: &str) {
    let name = original["metadata"]["name"].text();
    let patch = |media_type, patch: Value| {
        let mut cluster = upgraded.clone();
        let response =
            cluster.request(&Request::new("PATCH", &path(version, name)).with_json(media_type, &patch));
        (response.is_success(), in_etcd(&cluster, name))
    };
    let read = upgraded.clone().request(&Request::new("GET", &path(version, name))).json();
    let (is_labelled, stored) = patch(media::MERGE_PATCH, json!({"metadata": {"labels": {"a": "b"}}}));
    assert_eq!(is_labelled, outcome.fate != Fate::Invalid, "label: {context}");
    for (pointer, path) in places_in_spec(original) {
        let is_lost = read.pointer(&pointer).is_none() || stored.pointer(&pointer).is_none();
        assert_eq!(is_lost, is_within(&path, &outcome.lost), "loss of {path}: {context}");
    }
    for (pointer, path) in places_in_spec(&read) {
        let is_map = read.pointer(&pointer).unwrap().get("key").is_some();
        if is_labelled && !is_map && read.pointer(&pointer).unwrap().is_object() {
            let touch = json!([{"op": "add", "path": format!("{pointer}/{TOUCH}"), "value": "x"}]);
            let is_patched = patch(media::JSON_PATCH, touch).0;
            assert_eq!(is_patched, !is_within(&path, &outcome.frozen), "patch of {path}: {context}");
            assert!(path != "spec" || is_patched == (outcome.fate != Fate::Stuck), "fate: {context}");
        }
    }
}

fn apply(shell: &mut Shell, definition: &Value) -> bool {
    shell.write_file("crd.json", &definition.to_string());
    shell.run("kubectl apply -f crd.json").code == 0
}

#[test]
fn the_check_foretells_what_applying_does() {
    let mut met = BTreeMap::new();
    for seed in seeds(150) {
        let mut generator = Generator::new(seed);
        let mut old = generator.definition();
        if generator.0.bool() {
            add_version(&mut generator, &mut old);
        }
        let mut shell = Shell::new(Options::default());
        assert!(apply(&mut shell, &old));
        let mut objects = Vec::new();
        for name in ["a", "b", "c", "d", "e", "f"] {
            let version = generator.pick(versions(&mut old));
            let object = generator.object(&version, name);
            if shell
                .with_cluster(|cluster| send(cluster, "POST", &path(version["name"].text(), ""), &object))
                .is_success()
            {
                objects.push(object);
            }
        }
        let before = shell.cluster().clone();
        let mut new = old.clone();
        for _ in 0..generator.0.u8(1..4) {
            change(&mut generator, &mut new);
        }

        let upgrade = upgrades(&before, ("crd.json", &new.to_string())).remove(0);
        let context = format!("seed {seed}\n{old}\n{new}\n{upgrade:#?}");
        assert_eq!(apply(&mut shell, &new), upgrade.refusals.is_empty(), "{context}");
        if !upgrade.refusals.is_empty() {
            *met.entry("refused".into()).or_insert(0) += 1;
            continue;
        }
        let after = shell.cluster().clone();
        assert_eq!(upgrade.objects.len(), objects.len());
        for (object, fate) in objects.iter().zip(&upgrade.objects) {
            for version in versions(&mut new).iter().filter(|version| version["served"] == true) {
                let version = version["name"].text();
                let outcome =
                    fate.outcomes.iter().find(|outcome| outcome.versions.iter().any(|name| name == version));
                let outcome = outcome.unwrap_or_else(|| panic!("{version} is missing: {context}"));
                compare(
                    &after,
                    &in_etcd(&before, &fate.name),
                    version,
                    outcome,
                    &format!("{object} in {version}, {context}"),
                );
                *met.entry(format!("{:?}", outcome.fate)).or_insert(0) += 1;
                *met.entry("lost".into()).or_insert(0) += outcome.lost.len();
            }
            // What could be created can be again, and is stored whole, unless a change says otherwise.
            if breaking(&upgrade).is_empty() {
                let mut object = object.clone();
                object["metadata"]["name"] = "again".into();
                assert_eq!(create(&after, &object), create(&before, &object), "{context}");
            }
        }
    }
    assert!(met.len() == 6 && met.values().all(|count| *count >= 3), "{met:?}");
}

fn breaking(upgrade: &Upgrade) -> BTreeSet<&str> {
    let changes = upgrade.changes.iter().filter(|change| change.severity > Severity::Note);
    changes.map(|change| change.check.as_str()).collect()
}

/// The check of a change to a CRD that has one object.
fn upgrade_of(spec: &Value, object: &Value, change: impl FnOnce(&mut Value)) -> Upgrade {
    let mut definition = definition_with(spec);
    let mut cluster = cluster_with(&definition).unwrap();
    let object =
        json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": object});
    assert!(send(&mut cluster, "POST", &path("v1", ""), &object).is_success());
    change(&mut definition);
    upgrades(&cluster, ("crd.json", &definition.to_string())).remove(0)
}

fn spec_of(version: &mut Value) -> &mut Value {
    &mut version["schema"]["openAPIV3Schema"]["properties"]["spec"]
}

#[test]
fn other_versions_and_the_crd_itself_count() {
    let spec =
        json!({"type": "object", "properties": {"size": {"type": "integer"}, "note": {"type": "string"}}});
    let object = json!({"size": 5, "note": "x"});
    let with_v2 = |is_stored: bool, change: fn(&mut Value)| {
        let upgrade = upgrade_of(&spec, &object, |definition| {
            let mut second = versions(definition)[0].clone();
            second["name"] = "v2".into();
            second["storage"] = is_stored.into();
            change(spec_of(&mut second));
            versions(definition)[0]["storage"] = (!is_stored).into();
            versions(definition).push(second);
        });
        let show =
            |outcome: &Outcome| format!("{:?} {:?} {:?}", outcome.versions, outcome.fate, outcome.lost);
        let outcomes: Vec<_> = upgrade.objects[0].outcomes.iter().map(show).collect();
        format!("{:?} {}", breaking(&upgrade), outcomes.join("; ")).replace('"', "")
    };
    let without_note: fn(&mut Value) = |spec| drop(spec["properties"].remove("note"));
    assert_eq!(with_v2(true, without_note), "{not-stored} [v1, v2] Valid [spec.note]");
    assert_eq!(with_v2(false, without_note), "{} [v1] Valid []; [v2] Valid [spec.note]");
    assert_eq!(
        with_v2(false, |spec| add_rule(spec, "self.size > oldSelf.size")),
        "{} [v1] Valid []; [v2] Invalid []"
    );
    assert_eq!(with_v2(false, |spec| add_rule(spec, "self.size < 3")), "{} [v1] Valid []; [v2] Stuck []");
    assert_eq!(
        with_v2(false, |spec| spec["properties"]["size"]["maximum"] = 3.into()),
        "{} [v1] Valid []; [v2] Forgiven []"
    );

    let slips: [fn(&mut Value); 3] = [
        |definition| spec_of(&mut versions(definition)[0])["maximun"] = 3.into(),
        |definition| definition["metadata"]["labels"] = json!({"a b": "c"}),
        |definition| definition["apiVersion"] = "apiextensions.k8s.io/v1beta1".into(),
    ];
    for slip in slips {
        let upgrade = upgrade_of(&spec, &object, slip);
        assert!(!upgrade.refusals.is_empty() && upgrade.objects.is_empty(), "{upgrade:?}");
    }
}

#[test]
fn a_rule_about_only_what_is_new_breaks_nothing() {
    let filter = json!({"type": "object", "required": ["type"], "properties": {
        "type": {"type": "string", "enum": ["Mirror", "Rewrite"]},
        "mode": {"type": "string", "enum": ["Fast"]},
    }});
    let spec = json!({"type": "object", "properties": {"filters": {"type": "array", "maxItems": 8, "items": filter}}});
    for (rule, is_harmless) in [
        ("!has(self.cors) || self.cors != ''", true),
        ("!(has(self.cors) && has(self.filters))", true),
        ("self.?cors.orValue('a') == 'a'", true),
        ("(has(self.cors) ? 1 : 0) + (has(self.filters) ? 1 : 0) <= 1", true),
        ("[has(self.cors), has(self.filters)].filter(x, x == true).size() <= 1", true),
        ("!has(oldSelf.cors) || has(self.cors)", true),
        ("!has(self.filters) || self.filters.filter(f, f.type == 'CORS').size() <= 1", true),
        ("has(self.filters) ? self.filters.all(f, !has(f.mode) || f.mode != 'Slow') : true", true),
        ("has(self.cors)", false),
        ("self.cors != ''", false),
        ("has(self.cors) || has(self.filters)", false),
        ("!has(self.defaulted) || self.defaulted != 'x'", false),
        ("self.filters.all(f, f.type != 'CORS')", false),
        ("!has(self.filters) || self.filters.all(f, f.mode != 'Slow')", false),
        ("!has(self.filters) || self.filters.filter(f, f.type == 'Mirror').size() <= 1", false),
        ("!has(self.filters) || self.filters.exists(f, f.type != 'CORS')", false),
    ] {
        let upgrade = upgrade_of(&spec, &json!({}), |definition| {
            let spec = spec_of(&mut versions(definition)[0]);
            spec["properties"]["cors"] = json!({"type": "string", "maxLength": 8});
            spec["properties"]["defaulted"] = json!({"type": "string", "default": "x"});
            let filter = &mut spec["properties"]["filters"]["items"]["properties"];
            filter["type"]["enum"] = json!(["Mirror", "Rewrite", "CORS"]);
            filter["mode"]["enum"] = json!(["Fast", "Slow"]);
            add_rule(spec, rule);
        });
        assert!(upgrade.refusals.is_empty(), "{upgrade:?}");
        assert_eq!(breaking(&upgrade).is_empty(), is_harmless, "{rule}");
    }
}

#[test]
fn a_field_that_a_webhook_renames_is_lost_only_if_it_does_not_come_back() {
    let with_field = |name: &str| json!({"type": "object", "properties": {name: {"type": "string"}}});
    let old = definition_with(&with_field("picture"));
    let mut new = old.clone();
    let mut second = versions(&mut new)[0].clone();
    second["name"] = "v2".into();
    *spec_of(&mut second) = with_field("image");
    versions(&mut new)[0]["storage"] = false.into();
    versions(&mut new).push(second);
    let service = json!({"namespace": "default", "name": "hook", "path": "/convert"});
    let webhook = json!({"conversionReviewVersions": ["v1"], "clientConfig": {"service": service}});
    new["spec"]["conversion"] = json!({"strategy": "Webhook", "webhook": webhook});

    let up = json!({"from": "v1", "to": "v2", "patch": {"spec": {"image": "${ object.spec.picture }"}}});
    let down = |patch: Value| json!({"from": "v2", "to": "v1", "patch": patch});
    for (conversions, expected) in [
        (vec![up.clone(), down(json!({"spec": {"picture": "${ object.spec.image }"}}))], "Valid []"),
        (vec![up, down(json!({"spec": {}}))], "Valid [\"spec.picture\"]"),
        (Vec::new(), "Unconverted []"),
    ] {
        let mut cluster = cluster_with(&old).unwrap();
        let object = json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": {"picture": "x"}});
        assert!(send(&mut cluster, "POST", &path("v1", ""), &object).is_success());
        if !conversions.is_empty() {
            let spec = json!({"handlers": [{"path": "/convert", "convert": conversions}]});
            let hook = json!({"apiVersion": "crd-playground.local/v1", "kind": "Webhook", "metadata": {"name": "hook"}, "spec": spec});
            let path = cluster
                .registry()
                .find_kind("crd-playground.local/v1", "Webhook")
                .unwrap()
                .path("default", "");
            assert_eq!(send(&mut cluster, "POST", &path, &hook).status, 201);
        }
        let upgrade = upgrades(&cluster, ("crd.json", &new.to_string())).remove(0);
        let outcome = upgrade.objects[0].outcomes.last().unwrap();
        assert_eq!(format!("{:?} {:?}", outcome.fate, outcome.lost), expected, "{upgrade:#?}");
        assert!(breaking(&upgrade).is_empty());
    }
}

#[test]
fn a_refusal_does_not_quote_the_whole_crd() {
    let mut definition = crate::generate::definition_with(&json!({"type": "object"}));
    let cluster = crate::cluster_with(&definition).unwrap();
    definition["spec"]["versions"][0]["storage"] = false.into();
    let upgrades = crd_playground_insight::upgrade::upgrades(&cluster, ("crd.yaml", &definition.to_string()));
    assert_eq!(
        Vec::from_iter(upgrades[0].refusals.iter().map(|refusal| &refusal.reason)),
        ["spec.versions: Invalid value: must have exactly one version marked as storage version"]
    );
}
