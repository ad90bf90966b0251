//! Cases as a scenario. It expects what the cases say, not what the CRD does today.
//!
//! Its only visible files are the CRDs and the cases, so that the page shows the same matrix on opening it.

use std::collections::BTreeSet;

use formats::scenario::{self, Command, Item, Scenario};
use messages::inspect::Verdict;
use serde_json::Value;

use super::marks::{self, Case};
use super::run::{Action, Write, run};
use crate::inspect::bench::{self, pristine, standalone};
use crate::inspect::blocks;
use crate::inspect::definitions::Definitions;
use api::{Meta, names};
use words::say;

const SILENTLY: &str = " > /dev/null 2>&1";

pub fn export(definitions: &Definitions) -> Result<String, String> {
    let mut problems = Vec::new();
    let cases = marks::read(&mut problems, definitions);
    if !problems.is_empty() {
        return Err(say!("export-mend-cases"));
    }
    if cases.is_empty() {
        return Err(say!("export-no-cases"));
    }
    let release = definitions.cluster.release();
    let mut script = Script::default();
    script.scenario.settings.kubernetes = Some(release);
    let written: Vec<String> = cases.iter().map(Case::written).collect();
    script.file("cases.yaml", written.join("---\n"));
    let namespaces: BTreeSet<&str> = cases.iter().map(|case| case.manifest.value.namespace()).collect();
    for name in namespaces.iter() {
        if names::dns1123_label(name).is_empty()
            && pristine(release).store().find("", "namespaces", "", name).is_none()
        {
            script.command(&["kubectl create namespace ", name, SILENTLY]);
        }
    }
    for &definition in &definitions.all() {
        let own = super::cases_of(definition, &cases);
        let name = definition.crd.name();
        if own.is_empty() {
            continue;
        }
        let Some(bench) = bench::with(&mut problems, release, definition) else {
            return Err(say!("export-mend-crd", name));
        };
        let file = format!("{name}.yaml");
        script.file(&file, blocks::yaml(&standalone(definition.crd)));
        script.command(&["kubectl create -f ", &file, SILENTLY]);
        script.command(&["kubectl wait --for=condition=Established crd/", name, SILENTLY]);
        for case in &own {
            for version in &definition.served() {
                script.case(version.short_name(), case, &run(&bench, version, case));
            }
        }
    }
    Ok(script.scenario.to_string())
}

fn introduction(version: &str, Case { title, verdict, before, .. }: &Case) -> String {
    match (verdict, before) {
        (Verdict::Pass, None) => say!("export-should-pass", version, title),
        (Verdict::Fail, None) => say!("export-should-fail", version, title),
        (Verdict::Pass, Some(_)) => say!("export-should-pass-update", version, title),
        (Verdict::Fail, Some(_)) => say!("export-should-fail-update", version, title),
    }
}

#[derive(Default)]
struct Script {
    scenario: Scenario,
    cases: usize,
}

impl Script {
    fn case(&mut self, version: &str, case: &Case, writes: &[Write]) {
        if writes.is_empty() {
            return;
        }
        self.cases += 1;
        self.scenario.items.push(Item::Prose(introduction(version, case)));
        let (mut file, mut refused) = (String::new(), Vec::new());
        for write in writes {
            if write.action != Action::ReplaceStatus {
                file =
                    format!("case-{}{}.yaml", self.cases, if write.is_preparation { "-before" } else { "" });
                self.hidden_file(&file, &write.object);
            }
            let verb = match write.action {
                Action::Create => "kubectl create -f ",
                Action::Replace => "kubectl replace -f ",
                Action::ReplaceStatus => "kubectl replace --subresource=status -f ",
            };
            if case.verdict == Verdict::Fail && !write.is_preparation {
                refused.push([verb, &file, SILENTLY].concat());
            } else {
                // Standard error stays, so that a failure in CI says why.
                let warnings = write.verdict.as_ref().map_or(&[][..], |verdict| &verdict.warnings);
                let expected = warnings.iter().map(|warning| format!("! Warning: {warning}")).collect();
                self.expect(&[verb, &file, " > /dev/null"], expected);
            }
        }
        if !refused.is_empty() {
            self.expect(&[&refused.join(" && ")], vec!["? 1".into()]);
        }
        if case.verdict == Verdict::Pass || writes.len() > 1 {
            if writes.iter().any(|write| !write.object.meta("finalizers").is_null()) {
                let patch = r#" --type=merge -p '{"metadata":{"finalizers":null}}'"#;
                self.command(&["kubectl patch -f ", &file, patch, SILENTLY, " || true"]);
            }
            self.command(&["kubectl delete -f ", &file, " --ignore-not-found", SILENTLY]);
        }
    }

    fn file(&mut self, name: &str, text: String) {
        self.scenario.items.push(Item::File(scenario::File { name: name.into(), text, hidden: false }));
    }

    fn hidden_file(&mut self, name: &str, object: &Value) {
        let file = scenario::File { name: name.into(), text: blocks::yaml(object), hidden: true };
        self.scenario.items.push(Item::File(file));
    }

    fn command(&mut self, parts: &[&str]) {
        self.expect(parts, Vec::new());
    }

    fn expect(&mut self, parts: &[&str], expected: Vec<String>) {
        self.scenario.items.push(Item::Command(Command { expected, ..Command::new(&parts.concat()) }));
    }
}
