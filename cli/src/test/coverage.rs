//! Which CEL rules have been seen to fail. A rule that never has is a rule that nothing tests.

use std::collections::BTreeSet;

use api::trace::RuleOutcome;
use cluster::Cluster;
use serde_json::Value;

#[derive(Default)]
pub struct Coverage {
    defined: BTreeSet<Rule>,
    failed: BTreeSet<Rule>,
}

/// The same text at the same place in several versions is one rule.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rule {
    crd: String,
    /// Its node, as in `properties[spec].items.`
    place: String,
    text: String,
}

impl Coverage {
    /// Takes in the CRDs that there are now, and the requests since the trace `seen`.
    pub fn observe(&mut self, cluster: &Cluster, seen: u64) {
        for trace in cluster.traces_after(seen) {
            let plural = trace.resource.split('/').next().unwrap_or_default();
            for run in trace.rules().filter(|run| matches!(run.outcome, RuleOutcome::Failed { .. })) {
                if let Some((place, _)) = run.schema_path.rsplit_once("x-kubernetes-validations") {
                    let crd = format!("{plural}.{}", trace.group);
                    self.failed.insert(Rule { crd, place: place.into(), text: run.rule.clone() });
                }
            }
        }
        for crd in cluster.store().list("apiextensions.k8s.io", "customresourcedefinitions", "") {
            for version in crd["spec"]["versions"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|version| version["served"] == true)
            {
                self.define(
                    crd["metadata"]["name"].as_str().unwrap_or_default(),
                    "",
                    &version["schema"]["openAPIV3Schema"],
                );
            }
        }
    }

    fn define(&mut self, crd: &str, place: &str, schema: &Value) {
        let rules = schema["x-kubernetes-validations"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|rule| rule["rule"].as_str());
        self.defined.extend(rules.map(|text| Rule {
            crd: crd.into(),
            place: place.into(),
            text: text.into(),
        }));
        for (name, child) in schema["properties"].as_object().into_iter().flatten() {
            self.define(crd, &format!("{place}properties[{name}]."), child);
        }
        for keyword in
            ["items", "additionalProperties"].into_iter().filter(|keyword| schema[keyword].is_object())
        {
            self.define(crd, &format!("{place}{keyword}."), &schema[keyword]);
        }
    }

    pub fn add(&mut self, other: Coverage) {
        self.defined.extend(other.defined);
        self.failed.extend(other.failed);
    }

    /// Empty if there are no rules.
    pub fn summary(&self) -> String {
        let line = |Rule { crd, place, text }: &Rule| {
            let field = place
                .replace("properties[", "")
                .replace("].", ".")
                .replace(".items.", "[*].")
                .replace(".additionalProperties.", "[*].");
            format!(
                "  {crd} .{}: {}\n",
                field.trim_end_matches('.'),
                text.split_whitespace().collect::<Vec<_>>().join(" ")
            )
        };
        let untested: Vec<_> = self.defined.difference(&self.failed).map(line).collect();
        match (untested.len(), self.defined.len()) {
            (_, 0) => String::new(),
            (0, all) => format!("Each CEL rule has been made to fail ({all} of {all}).\n"),
            (count, all) => {
                format!("CEL rules that no case has made fail ({count} of {all}):\n{}\n", untested.concat())
            }
        }
    }
}
