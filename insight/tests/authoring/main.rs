//! The review, kubebuilder's markers and the reference, each tried on many CRDs.

mod collection;
mod go_source;
mod markers;
mod reference;
mod review;

use crd_playground_insight::validation::validate;
use messages::validation::{File, Settings, Status, Verdict};
use serde_json::{Value, json};

use self::collection::ACCEPTED;

fn verdicts(texts: &[&str]) -> Vec<Verdict> {
    let file = |(index, text): (usize, &&str)| File { name: format!("{index}.yaml"), text: text.to_string() };
    validate(&texts.iter().enumerate().map(file).collect::<Vec<_>>(), &[], Settings::default(), 0)
}

fn refusals(text: &str) -> Vec<String> {
    let invalid = verdicts(&[text]).into_iter().filter(|verdict| verdict.status != Status::Valid);
    invalid.flat_map(|verdict| verdict.findings).map(|finding| finding.message).collect()
}

/// A CRD whose one version has this schema.
fn definition(schema: Value) -> Value {
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": { "name": "pets.example.com" },
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": { "kind": "Pet", "plural": "pets" },
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": { "openAPIV3Schema": schema } }],
        },
    })
}

/// A generator whose seed is `SEED`, if that is set.
fn random() -> fastrand::Rng {
    fastrand::Rng::with_seed(std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap()))
}

/// A few of the pieces, joined.
fn jumble(random: &mut fastrand::Rng, pieces: &[&str]) -> String {
    (0..random.usize(1..6)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}
