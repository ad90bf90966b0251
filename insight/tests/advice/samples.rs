//! A sample must be one that the server creates.

use cluster::Cluster;
use messages::query::Fullness;
use serde_json::{Value, json};
use text::json::ValueExt;

use crate::corpus::CORPUS;
use crate::generate::{Generator, RULES, definition_with};
use crate::{cluster_with, create, seeds};

fn refusal(definition: &Value, fullness: Fullness) -> Option<String> {
    refusal_in(&cluster_with(definition).unwrap(), definition, fullness)
}

/// Why the server refuses a sample of some served version, if it does.
fn refusal_in(cluster: &Cluster, definition: &Value, fullness: Fullness) -> Option<String> {
    let spec = &definition["spec"];
    for version in spec["versions"].items().iter().filter(|version| version["served"] == true) {
        let api_version = format!("{}/{}", spec["group"].text(), version["name"].text());
        let sample =
            crd_playground_insight::sample(cluster, &api_version, spec["names"]["kind"].text(), fullness)
                .unwrap();
        let verdict = create(cluster, &text::yaml::parse(&sample.text).unwrap());
        assert_eq!(verdict.is_ok(), sample.problems.is_empty(), "{verdict:?}\n{}", sample.text);
        assert_eq!(verdict.is_ok(), !sample.text.contains("# Not valid yet"), "{}", sample.text);
        if verdict.is_err() {
            return Some(format!(
                "{}: {}",
                definition["metadata"]["name"].text(),
                sample.problems.join("; ")
            ));
        }
    }
    None
}

#[test]
fn samples_of_generated_crds_are_valid() {
    for seed in seeds(60) {
        let definition = Generator::new(seed).definition();
        for fullness in [Fullness::Minimal, Fullness::Full] {
            assert_eq!(refusal(&definition, fullness), None, "seed {seed}: {definition}");
        }
    }
}

#[test]
fn samples_of_the_corpus_are_valid() {
    // The CRDs that hold CEL's own tests have rules that are meant to fail.
    let mut real = Vec::new();
    for definition in
        CORPUS.definitions.iter().filter(|definition| definition["spec"]["group"] != "example.com")
    {
        let mut definition = definition.clone();
        definition["spec"].remove("conversion");
        real.push((cluster_with(&definition).unwrap(), definition));
    }
    for fullness in [Fullness::Minimal, Fullness::Full] {
        let refusals: Vec<_> = real
            .iter()
            .filter_map(|(cluster, definition)| refusal_in(cluster, definition, fullness))
            .collect();
        println!(
            "{fullness:?}: valid for {} of {} CRDs\n{}",
            real.len() - refusals.len(),
            real.len(),
            refusals.join("\n")
        );
        assert!(refusals.len() * 20 <= real.len(), "{refusals:#?}");
    }
}

#[test]
fn rules_are_solved_or_named() {
    let fields = json!({
        "min": {"type": "integer"},
        "max": {"type": "integer"},
        "url": {"type": "string", "maxLength": 99},
        "type": {"type": "string", "enum": ["A", "B"]},
        "hosts": {"type": "array", "maxItems": 9, "items": {"type": "string", "maxLength": 99}},
    });
    let with_rule = |rule: &str| {
        definition_with(&json!({"type": "object", "properties": fields, RULES: [{"rule": rule}]}))
    };
    for rule in [
        "self.min < self.max",
        "self.max > 100",
        "isURL(self.url) && url(self.url).getScheme() == 'https'",
        "self.url.matches(r'^arn:\\d{3}$')",
        "self.type == 'B' && !has(self.min)",
        "self.hosts.size() >= 2 && self.hosts.all(host, isIP(host))",
    ] {
        for fullness in [Fullness::Minimal, Fullness::Full] {
            assert_eq!(refusal(&with_rule(rule), fullness), None, "{rule}");
        }
    }
    let unsolvable = refusal(&with_rule("has(self.min) && !has(self.min)"), Fullness::Minimal).unwrap();
    assert!(unsolvable.contains("failed rule: has(self.min) && !has(self.min)"), "{unsolvable}");
}
