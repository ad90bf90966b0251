//! A slip is planted in a valid CRD. Its fix must remove the marks, and bring back the original's verdicts.

use std::collections::BTreeMap;

use messages::editor::{Mark, MarkKind};
use serde_json::{Value, json};
use text::json::ValueExt;

use crate::generate::{Generator, LIST_TYPE, RULES, definition_with, text_with};
use crate::written::{raw, yaml};
use crate::{cluster_with, cluster_with_text, create, fixed, labels, problems, seeds};

struct Slip {
    name: &'static str,
    suits: fn(&Value) -> bool,
    plant: fn(&mut Generator, &mut Value),
}

fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// Writes a list without its brackets.
fn unlist(generator: &mut Generator, list: &mut Value) {
    let items: Vec<_> = list.items().iter().map(bare).collect();
    *list = raw(&items.join(generator.pick(&[", ", ",", " | ", " "])));
}

fn has(keyword: &'static str) -> impl Fn(&Value) -> bool {
    move |node| node.get(keyword).is_some()
}

fn rename(node: &mut Value, keyword: &str, wrong: &str) {
    node[wrong] = node.remove(keyword).unwrap();
}

/// A field with such a name would take the place of a keyword beside it.
fn can_spill(node: &Value) -> bool {
    has("properties")(node) && node["properties"].entries().all(|(name, _)| node.get(name).is_none())
}

fn mistype_rule(node: &mut Value, slips: &[(&str, &str)]) {
    let rule = &mut node[RULES][0]["rule"];
    *rule =
        slips.iter().fold(rule.text().to_owned(), |rule, (right, wrong)| rule.replace(right, wrong)).into();
}

const SLIPS: [Slip; 28] = [
    Slip {
        name: "a list's key is optional",
        suits: |node| {
            node[LIST_TYPE] == "map" && node["items"]["required"] == node["x-kubernetes-list-map-keys"]
        },
        plant: |_, node| drop(node["items"]["required"].as_array_mut().unwrap().pop()),
    },
    Slip {
        name: "another language's operators",
        suits: |node| has(RULES)(node),
        plant: |_, node| mistype_rule(node, &[("||", "or"), ("&&", "AND"), ("!=", "!=="), ("true", "True")]),
    },
    Slip {
        name: "a negation in words",
        suits: |node| has(RULES)(node),
        plant: |_, node| mistype_rule(node, &[("!has", "not has"), ("!(", "not ("), ("! ", "NOT ")]),
    },
    Slip {
        name: "self and a macro misspelt",
        suits: |node| has(RULES)(node),
        plant: |_, node| mistype_rule(node, &[("self", "slef"), ("exists", "exist")]),
    },
    Slip {
        name: "a field misspelt in a rule",
        suits: |node| has(RULES)(node),
        plant: |_, node| {
            mistype_rule(node, &[(".mode", ".mdoe"), (".replicas", ".replica"), (".type", ".Type")])
        },
    },
    Slip {
        name: "a field not escaped in a rule",
        suits: |node| has(RULES)(node),
        plant: |_, node| mistype_rule(node, &[("__dash__", "-"), ("__dot__", ".")]),
    },
    Slip {
        name: "a required field misspelt",
        suits: |node| node["required"][0].text().len() > 4,
        plant: |_, node| node["required"][0] = format!("{}s", node["required"][0].text()).into(),
    },
    Slip {
        name: "enum without brackets",
        suits: |node| has("enum")(node),
        plant: |generator, node| unlist(generator, &mut node["enum"]),
    },
    Slip {
        name: "required without brackets",
        suits: |node| has("required")(node),
        plant: |generator, node| unlist(generator, &mut node["required"]),
    },
    Slip {
        name: "keys without brackets",
        suits: |node| node[LIST_TYPE] == "map",
        plant: |generator, node| unlist(generator, &mut node["x-kubernetes-list-map-keys"]),
    },
    Slip {
        name: "strings without quotes",
        suits: |node| ["on", "yes", "1.0"].contains(&node["enum"][0].text()),
        plant: |_, node| {
            node["enum"] = node["enum"].texts().map(raw).collect();
            if let Some(default) = node.get_mut("default") {
                *default = raw(default.text());
            }
        },
    },
    Slip {
        name: "numbers in quotes",
        suits: |node| node["enum"][0].is_number(),
        plant: |_, node| node["enum"] = node["enum"].items().iter().map(bare).collect(),
    },
    Slip {
        name: "a bound in quotes",
        suits: |node| has("maximum")(node),
        plant: |_, node| node["maximum"] = bare(&node["maximum"]).into(),
    },
    Slip {
        name: "uniqueItems",
        suits: |node| node[LIST_TYPE] == "set",
        plant: |_, node| {
            node.remove(LIST_TYPE);
            node["items"].remove("x-kubernetes-map-type");
            node["uniqueItems"] = true.into();
        },
    },
    Slip {
        name: "uniqueItems beside a list type",
        suits: |node| has(LIST_TYPE)(node),
        plant: |_, node| node["uniqueItems"] = true.into(),
    },
    Slip {
        name: "properties forgotten",
        suits: can_spill,
        plant: |generator, node| {
            for (name, field) in node.remove("properties").unwrap().entries() {
                node[name] = field.clone();
            }
            if generator.one_in(4) {
                node["properties"] = raw("");
            }
        },
    },
    Slip {
        name: "a field beside properties",
        suits: can_spill,
        plant: |_, node| {
            let name = node["properties"].entries().next().unwrap().0.clone();
            node[&name] = node["properties"].remove(&name).unwrap();
        },
    },
    Slip {
        name: "required on the field",
        suits: |node| {
            has("required")(node) && !has("required")(&node["properties"][node["required"][0].text()])
        },
        plant: |_, node| {
            let name = node["required"].as_array_mut().unwrap().remove(0);
            node["properties"][name.text()]["required"] = true.into();
            if node["required"].items().is_empty() {
                node.remove("required");
            }
        },
    },
    Slip {
        name: "a rule without quotes",
        suits: |node| has(RULES)(node),
        plant: |_, node| node[RULES][0]["rule"] = raw(node[RULES][0]["rule"].text()),
    },
    Slip {
        name: "a message without quotes",
        suits: |node| has(RULES)(node),
        plant: |_, node| node[RULES][0]["message"] = raw(node[RULES][0]["message"].text()),
    },
    Slip {
        name: "a rule without its dash",
        suits: |node| has(RULES)(node),
        plant: |_, node| node[RULES] = node[RULES][0].take(),
    },
    Slip {
        name: "a pattern in the wrong quotes",
        suits: |node| has("pattern")(node),
        plant: |_, node| {
            let pattern = node["pattern"].text();
            node["pattern"] =
                raw(&if pattern.contains('\\') { format!("\"{pattern}\"") } else { pattern.into() });
        },
    },
    Slip {
        name: "type forgotten",
        suits: |node| ["properties", "items", "pattern"].into_iter().any(|keyword| has(keyword)(node)),
        plant: |_, node| drop(node.remove("type")),
    },
    Slip {
        name: "another language's type",
        suits: |node| has("type")(node),
        plant: |generator, node| {
            let names: &[&str] = match node["type"].text() {
                "integer" => &["int", "int64", "Integer"],
                "string" => &["str", "String"],
                "boolean" => &["bool"],
                "array" => &["list"],
                _ => &["map", "Object"],
            };
            node["type"] = generator.pick(names).into();
        },
    },
    Slip {
        name: "a keyword in lower case",
        suits: |node| has("maxLength")(node),
        plant: |_, node| rename(node, "maxLength", "maxlength"),
    },
    Slip {
        name: "properties misspelt",
        suits: |node| has("properties")(node),
        plant: |_, node| rename(node, "properties", "propertis"),
    },
    Slip {
        name: "required misspelt",
        suits: |node| has("required")(node),
        plant: |_, node| rename(node, "required", "require"),
    },
    Slip {
        name: "closed as in JSON Schema",
        suits: |node| has("properties")(node),
        plant: |_, node| node["additionalProperties"] = false.into(),
    },
];

fn errors(marks: &[Mark]) -> usize {
    marks.iter().filter(|mark| mark.kind == MarkKind::Error).count()
}

#[test]
fn a_fix_undoes_a_planted_slip() {
    let mut planted = BTreeMap::new();
    for seed in seeds(30) {
        let mut generator = Generator::new(seed);
        let definition = generator.definition();
        let original = cluster_with(&definition).unwrap();
        let objects: Vec<_> =
            (0..12).map(|_| generator.object(&definition["spec"]["versions"][0], "a")).collect();
        let verdicts = |cluster| Vec::from_iter(objects.iter().map(|object| create(&cluster, object).ok()));
        let expected = verdicts(original);
        for Slip { name, suits, plant } in SLIPS {
            let Some(pointer) = generator.node(&definition, &suits) else { continue };
            let mut slipped = definition.clone();
            plant(&mut generator, slipped.pointer_mut(&pointer).unwrap());
            let text = yaml(&mut generator, &slipped);
            if text::yaml::parse(&text).is_ok_and(|read| read == definition) {
                continue;
            }
            *planted.entry(name).or_insert(0) += 1;
            let marks = problems(&text);
            let context = format!("seed {seed}, {name} at {pointer}: {:?}\n{text}", labels(&marks));
            assert!(marks.iter().any(|mark| !mark.fixes.is_empty()), "no fix for {context}");
            for (rank, fix) in marks.iter().flat_map(|mark| mark.fixes.iter().enumerate()) {
                let mended = fixed(&text, fix);
                let left = problems(&mended);
                let context = format!("{} leaves {:?} of {context}\n\n{mended}", fix.title, labels(&left));
                if rank > 0 {
                    assert!(errors(&left) <= errors(&marks), "{context}");
                    continue;
                }
                assert!(left.is_empty(), "{context}");
                assert!(verdicts(cluster_with_text(&mended)) == expected, "other verdicts: {context}");
            }
        }
    }
    assert_eq!(planted.len(), SLIPS.len(), "{planted:?}");
}

/// The schema of `spec` after each fix that the marks offer, which must all be the same.
fn mended_spec(spec: &str) -> Value {
    let text = text_with(spec);
    let marks = problems(&text);
    let mut results: Vec<_> =
        marks.iter().flat_map(|mark| &mark.fixes).map(|fix| fixed(&text, fix)).collect();
    results.dedup();
    assert_eq!(results.len(), 1, "{marks:#?}");
    assert_eq!(labels(&problems(&results[0])), [""; 0], "{}", results[0]);
    let mut definition = text::yaml::parse(&results[0]).unwrap();
    definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"].take()
}

#[test]
fn known_slips_get_one_fix_and_the_right_one() {
    const OBJECT: &str = "type: object\nproperties: {min: {type: integer}, max: {type: integer}}\n";
    let rule = |written: &str| format!("{OBJECT}{RULES}:\n- {written}");
    let rule_pointer = "/x-kubernetes-validations/0/rule";
    for (spec, pointer, expected) in [
        ("type: string\nenum: Fast, Slow".into(), "/enum", json!(["Fast", "Slow"])),
        ("type: string\nenum: \"Very fast\", \"Slow\"".into(), "/enum", json!(["Very fast", "Slow"])),
        ("type: integer\nenum: 1".into(), "/enum", json!([1])),
        (format!("{OBJECT}required: min, max"), "/required", json!(["min", "max"])),
        ("type: string\nenum: [on, off]".into(), "/enum", json!(["on", "off"])),
        ("type: string\ndefault: no".into(), "/default", json!("no")),
        ("type: boolean\ndefault: no".into(), "/default", json!(false)),
        ("type: object\nproperties: {on: {type: string}}".into(), "/properties/on/type", json!("string")),
        (
            "type: array\nuniqueItems: true\nitems: {type: object}".into(),
            "/items/x-kubernetes-map-type",
            json!("atomic"),
        ),
        (
            "type: object\nsize: {type: integer}\nname:\n  type: string".into(),
            "/properties/name/type",
            json!("string"),
        ),
        (
            "type: object\ntype: {type: string}\nsize: {type: integer}".into(),
            "/properties/type/type",
            json!("string"),
        ),
        (
            "type: object\nproperties:\n  a:\n    type: string\n    b:\n      type: integer\n\n    # c\n    c: {type: string}\n  d: {type: string}".into(),
            "/properties",
            json!({"a": {"type": "string"}, "b": {"type": "integer"}, "c": {"type": "string"}, "d": {"type": "string"}}),
        ),
        (
            "type: object\nproperties:\n  a:\n    type: array\n    items: {type: string}\n    b: {type: integer}".into(),
            "/properties/b/type",
            json!("integer"),
        ),
        (rule("rule: 'true'\n  reason: Invalid"), "/x-kubernetes-validations/0/reason", json!("FieldValueInvalid")),
        (
            format!("type: number\n{RULES}:\n- rule: self == 100 || self * 2 > 0.5 && [true][0]"),
            rule_pointer,
            json!("self == 100.0 || self * 2.0 > 0.5 && [true][0]"),
        ),
        (rule("rule: !has(self.min)"), rule_pointer, json!("!has(self.min)")),
        (rule("rule: !has(self.min)  # why\n  message: m"), rule_pointer, json!("!has(self.min)")),
        (rule("rule: !has(self.min) && true"), rule_pointer, json!("!has(self.min) && true")),
        (rule("rule: \"self.min > 0"), rule_pointer, json!("self.min > 0")),
        (rule("rule: string(self.min) != 'a #b'"), rule_pointer, json!("string(self.min) != 'a #b'")),
        (rule("{rule: !has(self.min) || true, message: m}"), rule_pointer, json!("!has(self.min) || true")),
        (rule("{rule: self.min > 0 ? true : false}"), rule_pointer, json!("self.min > 0 ? true : false")),
        (rule("rule: not has(self.min) or not has(self.max)"), rule_pointer, json!("!has(self.min) || !has(self.max)")),
        (rule("rule: true and not  has(self.max)"), rule_pointer, json!("true && !has(self.max)")),
        (rule("rule: self.min = oldself.mni"), rule_pointer, json!("self.min == oldSelf.min")),
        (
            rule(r#"rule: "string(self.min) = \"a = b or c\"""#),
            rule_pointer,
            json!(r#"string(self.min) == "a = b or c""#),
        ),
        (
            rule("rule: |-\n    self.min > 0 and\n    [1].map(sel, sel)[0] = 1\n  message: m"),
            rule_pointer,
            json!("self.min > 0 &&\n[1].map(sel, sel)[0] == 1"),
        ),
        (format!("{OBJECT}{RULES}: self.min > 0"), rule_pointer, json!("self.min > 0")),
    ] {
        assert_eq!(mended_spec(&spec).pointer(pointer), Some(&expected), "{spec}");
    }
}

#[test]
fn a_rule_gets_cels_names_for_sizes_and_for_fields_with_signs() {
    const FIELDS: &str = "{max: {type: integer}, max-size: {type: integer}, max-size-2: {type: number}, in: {type: boolean}, \
        read-and-write: {type: boolean}, count: {type: integer}, namespace: {type: boolean}, name: {type: string, maxLength: 9}, \
        a/b: {type: array, maxItems: 3, items: {type: integer}}}";
    for (written, expected) in [
        ("self.name.length > 0", "self.name.size() > 0"),
        ("self.name.size > 0", "self.name.size() > 0"),
        ("self.nmae.length() > self.count", "self.name.size() > self.count"),
        ("len(self.name) > 0", "size(self.name) > 0"),
        ("self.max-size > self.max-self.count", "self.max__dash__size > self.max-self.count"),
        ("self.max-size-1 > 0", "self.max__dash__size-1 > 0"),
        ("self.max-size-2 * 2 > 0.5", "self.max__dash__size__dash__2 * 2.0 > 0.5"),
        (
            "self.read-and-write or self.a/b.length = 1",
            "self.read__dash__and__dash__write || self.a__slash__b.size() == 1",
        ),
        ("self.in", "self.__in__"),
        ("self.namespace && self.mxa > 0", "self.namespace && self.max > 0"),
    ] {
        let spec = format!("type: object\nproperties: {FIELDS}\n{RULES}:\n- rule: {written}");
        assert_eq!(mended_spec(&spec)[RULES][0]["rule"], expected);
    }
}

#[test]
fn the_fixes_for_an_optional_immutable_field_keep_it_from_being_removed() {
    for name in ["size", "storage-class", "namespace", "a.b/c", "2nd"] {
        for other_rules in ["", "\nx-kubernetes-validations:\n- rule: 'true'"] {
            let field = "{type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}";
            let text = text_with(&format!("type: object\nproperties:\n  {name}: {field}{other_rules}"));
            let marks = problems(&text);
            assert_eq!(labels(&marks), ["can be removed and set again"]);
            // No rule can name a field that begins with a digit.
            assert_eq!(marks[0].fixes.len(), if name == "2nd" { 1 } else { 2 });
            for fix in &marks[0].fixes {
                let mended = fixed(&text, fix);
                assert_eq!(labels(&problems(&mended)), [""; 0], "{mended}");
                let mut cluster = cluster_with_text(&mended);
                let path = "/apis/example.com/v1/namespaces/default/things";
                let object = json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": {name: "x"}});
                let mut stored = crate::send(&mut cluster, "POST", path, &object).json();
                stored["spec"] = json!({});
                assert_eq!(
                    crate::send(&mut cluster, "PUT", &format!("{path}/a"), &stored).status,
                    422,
                    "{mended}"
                );
            }
        }
    }
}

#[test]
fn an_immutable_field_without_an_old_self_gets_no_rule_that_would_be_refused_too() {
    let field = "{type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}";
    let marks = problems(&text_with(&format!(
        "type: array\nmaxItems: 4\nitems: {{type: object, properties: {{a: {field}}}}}"
    )));
    assert_eq!((marks.len(), marks[0].kind, marks[0].fixes.len()), (1, MarkKind::Error, 0));
}

#[test]
fn json_schemas_later_keywords_are_rewritten_to_the_same_effect() {
    for (spec, passes, fails) in [
        ("type: integer\nexclusiveMinimum: 0", json!(1), json!(0)),
        ("type: array\nitems: {type: number, exclusiveMaximum: 1.5}", json!([1.4]), json!([1.5])),
        ("type: string\nconst: \"on\"", json!("on"), json!("off")),
        ("type: array\nitems: {type: integer, const: 3}", json!([3]), json!([4])),
        ("type: array\nitems:\n  type: [string, \"null\"]", json!(["a", null]), json!([1])),
    ] {
        let text = text_with(spec);
        let cluster = cluster_with_text(&fixed(&text, &problems(&text)[0].fixes[0]));
        let accepts = |spec| {
            let object = json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": spec});
            create(&cluster, &object).is_ok()
        };
        assert_eq!((accepts(passes), accepts(fails)), (true, false), "{spec}");
    }
}

#[test]
fn a_slip_outside_the_schema_is_undone() {
    let mut definition =
        definition_with(&json!({"type": "object", "properties": {"tier": {"type": "integer"}}}));
    let first = &mut definition["spec"]["versions"][0];
    first["subresources"] = json!({"status": {}});
    first["additionalPrinterColumns"] =
        json!([{"name": "Tier", "type": "integer", "jsonPath": ".spec.tier"}]);
    let mut second = first.clone();
    (second["name"], second["storage"]) = ("v2".into(), false.into());
    definition["spec"]["versions"].as_array_mut().unwrap().push(second);

    for (pointer, slip) in [
        ("/0/storage", None),
        ("/0/storage", Some(json!(false))),
        ("/1/storage", Some(json!(true))),
        ("/0/subresources/status", Some(raw(""))),
        ("/1/additionalPrinterColumns/0/type", Some(json!("int"))),
        ("/1/additionalPrinterColumns/0/jsonPath", Some(json!(".spec.teir"))),
    ] {
        let mut slipped = definition.clone();
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let parent = slipped["spec"]["versions"].pointer_mut(parent).unwrap();
        match slip {
            Some(slip) => parent[key] = slip,
            None => drop(parent.remove(key)),
        }
        for seed in seeds(6) {
            let text = yaml(&mut Generator::new(seed), &slipped);
            let marks = problems(&text);
            assert_eq!(marks.len(), 1, "{:?}\n{text}", labels(&marks));
            assert_eq!(text::yaml::parse(&fixed(&text, &marks[0].fixes[0])).unwrap(), definition, "{text}");
            for fix in &marks[0].fixes {
                assert_eq!(labels(&problems(&fixed(&text, fix))), [""; 0], "{}\n{text}", fix.title);
            }
        }
    }
}

#[test]
fn a_missing_field_has_the_name_that_a_file_gives_it() {
    let mut definition = definition_with(&json!({"type": "array"}));
    definition["spec"]["versions"][0]["additionalPrinterColumns"] = json!([{"name": "A", "type": "string"}]);
    let marks = problems(&text::yaml::to_string(&definition).unwrap());
    assert_eq!(labels(&marks), ["needs jsonPath", "needs items"]);
}

#[test]
fn a_map_keeps_its_keys_once_its_type_is_fixed() {
    let kept = [
        ("{type: map}", json!("b")),
        ("\n            description: Tags.\n            type: Dict", json!("b")),
        ("{type: map, additionalProperties: {type: integer}}", json!(1)),
        ("{type: map, x-kubernetes-preserve-unknown-fields: true}", json!([1])),
    ];
    for (schema, value) in kept {
        let text = format!(
            "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: jobs.acme.io}}
spec:
  group: acme.io
  scope: Namespaced
  names: {{kind: Job, plural: jobs}}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          tags: {schema}
"
        );
        let fix = problems(&text).into_iter().flat_map(|mark| mark.fixes).next().unwrap();
        let cluster = cluster_with_text(&fixed(&text, &fix));
        let job = json!({"apiVersion": "acme.io/v1", "kind": "Job", "metadata": {"name": "a"}, "tags": {"a": value}});
        assert_eq!(create(&cluster, &job).unwrap()["tags"], job["tags"], "{schema}");
    }
}
