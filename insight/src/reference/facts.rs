//! What a CRD says of a kind or a field, beside types and descriptions.

use messages::authoring::Fact;
use serde_json::{Value, json};
use text::json::{self, ValueExt};
use words::say;

use crate::schema_tree::{Field, Version};

type Label = fn() -> String;

/// The keywords whose value is shown under a label.
const LABELS: [(&str, Label); 20] = [
    ("default", || say!("reference-default")),
    ("enum", || say!("reference-enum")),
    ("format", || say!("reference-format")),
    ("pattern", || say!("reference-pattern")),
    ("minimum", || say!("reference-minimum")),
    ("maximum", || say!("reference-maximum")),
    ("multipleOf", || say!("reference-multiple")),
    ("minLength", || say!("reference-min-length")),
    ("maxLength", || say!("reference-max-length")),
    ("minItems", || say!("reference-min-items")),
    ("maxItems", || say!("reference-max-items")),
    ("minProperties", || say!("reference-min-entries")),
    ("maxProperties", || say!("reference-max-entries")),
    ("x-kubernetes-list-type", || say!("reference-list-type")),
    ("x-kubernetes-list-map-keys", || say!("reference-list-keys")),
    ("x-kubernetes-map-type", || say!("reference-map-type")),
    ("oneOf", || say!("reference-one-of")),
    ("anyOf", || say!("reference-any-of")),
    ("allOf", || say!("reference-all-of")),
    ("not", || say!("reference-not")),
];

/// The keywords that are mentioned if they are true.
const FLAGS: [(&str, Label); 3] = [
    ("nullable", || say!("reference-nullable")),
    ("x-kubernetes-preserve-unknown-fields", || say!("reference-preserves")),
    ("x-kubernetes-embedded-resource", || say!("reference-embedded")),
];

pub fn of_version(version: Version) -> Vec<Fact> {
    let (spec, entry) = (version.spec.value, version.entry.value);
    let listed = |list: &Value, key: &str| list.items().iter().map(|item| item[key].text().into()).collect();
    let mut facts = vec![
        fact(say!("reference-api-version"), vec![format!("{}/{}", spec["group"].text(), version.name())]),
        fact(say!("reference-kind"), vec![version.kind().into()]),
        fact(say!("reference-scope"), shown(&spec["scope"])),
        fact(say!("reference-plural"), shown(&spec["names"]["plural"])),
        fact(say!("reference-short-names"), shown(&spec["names"]["shortNames"])),
        fact(say!("reference-categories"), shown(&spec["names"]["categories"])),
        fact(
            say!("reference-subresources"),
            entry["subresources"].entries().map(|(name, _)| name.clone()).collect(),
        ),
        fact(say!("reference-columns"), listed(&entry["additionalPrinterColumns"], "name")),
        fact(say!("reference-field-selectors"), listed(&entry["selectableFields"], "jsonPath")),
    ];
    facts.retain(|fact| !fact.values.is_empty());
    if entry["storage"] == true {
        facts.push(fact(say!("reference-storage"), Vec::new()));
    }
    if entry["deprecated"] == true {
        facts.push(Fact {
            remark: entry["deprecationWarning"].text().into(),
            ..fact(say!("reference-deprecated"), Vec::new())
        });
    }
    facts
}

pub fn of_node(field: &Field) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (keyword, label) in LABELS.into_iter().filter(|(keyword, _)| field.has(keyword)) {
        let value = field.keyword(keyword);
        facts.push(match keyword {
            // The type says that already.
            "anyOf" if *value == json!([{ "type": "integer" }, { "type": "string" }]) => continue,
            "default" => fact(label(), vec![json::to_string(value)]),
            "minimum" if field.keyword("exclusiveMinimum") == true => {
                fact(say!("reference-above"), shown(value))
            }
            "maximum" if field.keyword("exclusiveMaximum") == true => {
                fact(say!("reference-below"), shown(value))
            }
            _ => fact(label(), shown(value)),
        });
    }
    for (_, label) in FLAGS.into_iter().filter(|(keyword, _)| field.keyword(keyword) == true) {
        facts.push(fact(label(), Vec::new()));
    }
    for rule in field.keyword("x-kubernetes-validations").items() {
        let text = rule["rule"].text().trim();
        facts.push(Fact {
            remark: rule["message"].text().into(),
            ..fact(say!("reference-rule"), vec![text.into()])
        });
    }
    facts
}

/// The facts of the items or values of `field`, at any depth. Each label names them: `ports[]`, `labels.*`.
pub fn of_element(field: &Field, element: &Field) -> Vec<Fact> {
    let steps = element.path.strip_prefix(&field.path).unwrap_or_default();
    let mut facts = of_node(element);
    for fact in &mut facts {
        fact.label = format!("{} ({}{steps})", fact.label, field.name().unwrap_or_default());
    }
    facts
}

fn fact(label: String, values: Vec<String>) -> Fact {
    Fact { label, values, remark: String::new() }
}

/// The items of a list, or the one value.
fn shown(value: &Value) -> Vec<String> {
    let one = |value: &Value| match value.as_str() {
        Some(text) if !text.is_empty() => text.into(),
        _ => json::to_string(value),
    };
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(one).collect(),
        _ => vec![one(value)],
    }
}
