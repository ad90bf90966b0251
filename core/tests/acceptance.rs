//! Whether 1.30 to 1.33 accept a CRD or a policy, and why not, against the answers of their real servers.
//!
//! `tests/acceptance/record.py` records them.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use crd_playground_core::{Options, Playground, Release, Request};
use serde_json::Value;

/// How our answers compare with a recording.
#[derive(Default)]
struct Comparison {
    answers: usize,
    refusals: usize,
    wrong_verdicts: Vec<String>,
    other_reasons: Vec<String>,
}

fn reasons(playground: &mut Playground, case: &Value) -> Vec<String> {
    let path = format!("{}?dryRun=All", case["path"].as_str().unwrap());
    let response =
        playground.request(&Request::new("POST", &path).with_json("application/json", &case["body"]));
    if response.is_success() {
        return Vec::new();
    }
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let status = response.json();
    let Some(causes) = status["details"]["causes"].as_array() else { return vec![text(&status["message"])] };
    let mut reasons: Vec<String> = causes
        .iter()
        .map(|cause| format!("{}: {}", text(&cause["field"]), text(&cause["message"])))
        .collect();
    reasons.sort();
    reasons
}

fn compare(recording: &Path) -> Comparison {
    let mut playgrounds = BTreeMap::new();
    let mut comparison = Comparison::default();
    for line in fs::read_to_string(recording).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        for (version, real) in case["refusals"].as_object().unwrap() {
            let release: Release = version.parse().unwrap();
            let playground = playgrounds
                .entry(release)
                .or_insert_with(|| Playground::with_release(release, Options::default()));
            let real: Vec<String> = serde_json::from_value(real.clone()).unwrap();
            let ours = reasons(playground, &case);
            comparison.answers += 1;
            comparison.refusals += usize::from(!real.is_empty());
            let diff = text::diff::unified(&(real.join("\n") + "\n"), &(ours.join("\n") + "\n"));
            let difference = format!("{} on {release}\n{diff}", case["name"]);
            if ours.is_empty() != real.is_empty() {
                comparison.wrong_verdicts.push(difference);
            } else if ours != real {
                comparison.other_reasons.push(difference);
            }
        }
    }
    assert!(0 < comparison.refusals && comparison.refusals < comparison.answers);
    comparison
}

/// Before 1.33, a loop's variable could take the name of the hidden accumulator, and the checker mostly failed on that.
/// We refuse the name in every release, as 1.33 does.
const OTHER_VERDICT: &str = "__result__";
/// The real message goes on with a dump of the compiler's node.
const SHORTER_REASON: &str = "incompatible type already exists for expression";

#[test]
fn older_releases_answer_our_cases_as_recorded_but_for_the_known_differences() {
    let Comparison { mut wrong_verdicts, mut other_reasons, .. } =
        compare(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/acceptance/recorded.jsonl"));
    wrong_verdicts.retain(|difference| !difference.contains(OTHER_VERDICT));
    other_reasons.retain(|difference| {
        let is_shortened =
            difference.lines().any(|line| line.starts_with('+') && line.ends_with(SHORTER_REASON));
        !difference.contains(OTHER_VERDICT) && !is_shortened
    });
    let differences = [wrong_verdicts, other_reasons].concat();
    assert!(differences.is_empty(), "{} answers differ:\n{}", differences.len(), differences.join("\n"));
}

/// Only the verdicts must agree. With `--nocapture`, it shows the refusals that are worded differently.
#[test]
fn older_releases_accept_of_a_corpus_what_the_real_ones_do() {
    let Some(recording) = env::var_os("CRD_ACCEPTANCE") else {
        return eprintln!("CRD_ACCEPTANCE names no recording of a corpus, so none is played.");
    };
    let Comparison { answers, refusals, wrong_verdicts, other_reasons } = compare(Path::new(&recording));
    eprintln!("{}", other_reasons.join("\n"));
    eprintln!("{answers} answers; of {refusals} refusals, {} are worded differently", other_reasons.len());
    assert!(
        wrong_verdicts.is_empty(),
        "{} wrong verdicts:\n{}",
        wrong_verdicts.len(),
        wrong_verdicts.join("\n")
    );
}
