//! What a CRD says of a kind or a field, beside types and descriptions.

use messages::authoring::Fact;
use serde_json::{Value, json};
use text::json::{self, ValueExt};

use crate::schema_tree::{Field, Version};

/// The keywords whose value is shown under a label.
const LABELS: [(&str, &str); 20] = [
    ("default", "Default"),
    ("enum", "One of"),
    ("format", "Format"),
    ("pattern", "Pattern"),
    ("minimum", "Minimum"),
    ("maximum", "Maximum"),
    ("multipleOf", "Multiple of"),
    ("minLength", "Minimum length"),
    ("maxLength", "Maximum length"),
    ("minItems", "Minimum items"),
    ("maxItems", "Maximum items"),
    ("minProperties", "Minimum entries"),
    ("maxProperties", "Maximum entries"),
    ("x-kubernetes-list-type", "List type"),
    ("x-kubernetes-list-map-keys", "List keys"),
    ("x-kubernetes-map-type", "Map type"),
    ("oneOf", "Fits exactly one of"),
    ("anyOf", "Fits at least one of"),
    ("allOf", "Fits all of"),
    ("not", "Does not fit"),
];

/// The keywords that are mentioned if they are true.
const FLAGS: [(&str, &str); 3] = [
    ("nullable", "May be null"),
    ("x-kubernetes-preserve-unknown-fields", "Keeps unknown fields"),
    ("x-kubernetes-embedded-resource", "Is a whole Kubernetes object"),
];

pub fn of_version(version: Version) -> Vec<Fact> {
    let (spec, entry) = (version.spec.value, version.entry.value);
    let listed = |list: &Value, key: &str| list.items().iter().map(|item| item[key].text().into()).collect();
    let mut facts = vec![
        fact("API version", vec![format!("{}/{}", spec["group"].text(), version.name())]),
        fact("Kind", vec![version.kind().into()]),
        fact("Scope", shown(&spec["scope"])),
        fact("Plural", shown(&spec["names"]["plural"])),
        fact("Short names", shown(&spec["names"]["shortNames"])),
        fact("Categories", shown(&spec["names"]["categories"])),
        fact("Subresources", entry["subresources"].entries().map(|(name, _)| name.clone()).collect()),
        fact("Columns", listed(&entry["additionalPrinterColumns"], "name")),
        fact("Field selectors", listed(&entry["selectableFields"], "jsonPath")),
    ];
    facts.retain(|fact| !fact.values.is_empty());
    if entry["storage"] == true {
        facts.push(fact("Objects are stored in this version", Vec::new()));
    }
    if entry["deprecated"] == true {
        facts.push(Fact {
            remark: entry["deprecationWarning"].text().into(),
            ..fact("Deprecated", Vec::new())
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
            "default" => fact(label, vec![json::to_string(value)]),
            "minimum" if field.keyword("exclusiveMinimum") == true => fact("Greater than", shown(value)),
            "maximum" if field.keyword("exclusiveMaximum") == true => fact("Less than", shown(value)),
            _ => fact(label, shown(value)),
        });
    }
    for (_, label) in FLAGS.into_iter().filter(|(keyword, _)| field.keyword(keyword) == true) {
        facts.push(fact(label, Vec::new()));
    }
    for rule in field.keyword("x-kubernetes-validations").items() {
        let text = rule["rule"].text().trim();
        facts.push(Fact { remark: rule["message"].text().into(), ..fact("Rule", vec![text.into()]) });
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

fn fact(label: &str, values: Vec<String>) -> Fact {
    Fact { label: label.into(), values, remark: String::new() }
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
