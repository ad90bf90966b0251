//! Validation, pruning and defaulting of random objects under random schemas.
//!
//! Where Kubernetes is known to differ from JSON Schema (draft 4), nothing is generated for the
//! comparison: formats, `multipleOf` with fractions, bounds with fractions on integers, whole numbers
//! written as `1.0`, patterns that RE2 lacks, and `null`, which is pruned or defaulted before validation.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{Probe, pick};

const NAMES: [&str; 3] = ["a", "b", "c"];

#[test]
fn verdicts_are_those_of_json_schema() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let schema = schema(random, 3);
        let mut probe = Probe::new(&schema).unwrap();
        let other = jsonschema::draft4::new(&schema).unwrap();
        for _ in 0..15 {
            let value = value(random, &schema, &[json!(true), json!("odd"), json!(2.5), json!([])]);
            let ours = probe.create(&value);
            assert_eq!(ours.is_ok(), other.is_valid(&value), "seed {seed}: {value} under {schema}: {ours:?}");
            *if ours.is_ok() { &mut accepted } else { &mut refused } += 1;
        }
    }
    assert!(accepted > 600 && refused > 600, "{accepted} accepted and {refused} refused");
}

#[test]
fn pruning_and_defaulting_a_second_time_changes_nothing() {
    let mut changed = 0;
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut schema = schema(random, 3);
        loosen(random, &mut schema);
        // A default may break one of the limits.
        let Ok(mut probe) = Probe::new(&schema) else { continue };
        for _ in 0..10 {
            let value = value(random, &schema, &[Value::Null, json!({"unknown": {"a": null}})]);
            let Some(once) = probe.create(&value).ok().filter(|once| !once.is_null()) else { continue };
            assert_eq!(probe.create(&once).as_ref(), Ok(&once), "seed {seed}: {value} under {schema}");
            changed += usize::from(once != value);
        }
    }
    assert!(changed > 50, "only {changed} objects were pruned or defaulted");
}

fn schema(random: &mut Rng, depth: u32) -> Value {
    let mut node = match random.u32(..if depth == 0 { 3 } else { 8 }) {
        0 => json!({"type": "string"}),
        1 => json!({"type": "integer"}),
        2 => json!({"type": "number"}),
        3 => json!({"type": "array", "items": schema(random, depth - 1)}),
        4 => json!({"type": "object", "additionalProperties": schema(random, depth - 1)}),
        _ => {
            json!({"type": "object", "properties": NAMES.map(|name| (name, schema(random, depth - 1))).into_iter().collect::<Value>()})
        }
    };
    let addition = match random.u32(..14) {
        0..3 => limit(random, &node),
        3 => json!({"not": limit(random, &node)}),
        4 => {
            json!({*pick(random, &["allOf", "anyOf", "oneOf"]): [limit(random, &node), limit(random, &node)]})
        }
        5 if depth == 0 => json!({"enum": [value(random, &node, &[]), "other"]}),
        _ => json!({}),
    };
    for (keyword, value) in addition.as_object().unwrap().iter() {
        node[keyword] = value.clone();
    }
    node
}

fn limit(random: &mut Rng, node: &Value) -> Value {
    let count = random.u32(1..4);
    let choices = match node["type"].as_str() {
        Some("string") => {
            [json!({"minLength": count}), json!({"maxLength": count}), json!({"pattern": "^[a-z]*$"})]
        }
        Some("array") => [json!({"minItems": count}), json!({"maxItems": count}), json!({"maxItems": 0})],
        Some("object") => {
            [json!({"minProperties": count}), json!({"maxProperties": count}), json!({"required": ["a"]})]
        }
        _ => [
            json!({"minimum": count}),
            json!({"maximum": count, "exclusiveMaximum": random.bool()}),
            json!({"multipleOf": count}),
        ],
    };
    pick(random, &choices).clone()
}

/// Adds defaults, and lets some fields be null or hold unknown ones.
fn loosen(random: &mut Rng, node: &mut Value) {
    for property in node.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        loosen(random, property.1);
    }
    for keyword in ["items", "additionalProperties"] {
        if let Some(child) = node.get_mut(keyword) {
            loosen(random, child);
        }
    }
    match random.u32(..8) {
        0 | 1 => node["default"] = value(random, node, &[]),
        2 => node["nullable"] = true.into(),
        3 if node.get("properties").is_some() => node["x-kubernetes-preserve-unknown-fields"] = true.into(),
        _ => {}
    }
}

/// A value of the schema's type, with here and there one of the `oddities` in place of a part.
fn value(random: &mut Rng, schema: &Value, oddities: &[Value]) -> Value {
    match schema["type"].as_str() {
        _ if !oddities.is_empty() && random.u32(..12) == 0 => pick(random, oddities).clone(),
        Some("string") => (*pick(random, &["", "a", "ab", "A1", "été", "😀😀😀😀"])).into(),
        Some("number") if random.bool() => (f64::from(random.i32(-1..4)) + 0.5).into(),
        Some("array") => (0..random.u32(..4)).map(|_| value(random, &schema["items"], oddities)).collect(),
        Some("object") => {
            let field = |name| {
                let schema = schema.get("additionalProperties").unwrap_or(&schema["properties"][name]);
                (random.u32(..3) > 0).then(|| (name, value(random, schema, oddities)))
            };
            NAMES.into_iter().filter_map(field).collect()
        }
        _ => random.i32(-1..7).into(),
    }
}
