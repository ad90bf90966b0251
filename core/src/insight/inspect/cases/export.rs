//! Cases as a scenario. It expects what the cases say, not what the CRD does today.

use crd_playground_messages::inspect::Verdict;
use crd_playground_messages::scenario::{self, Command, Item, Scenario};
use serde_json::Value;

use super::super::bench::{Bench, PRISTINE, standalone};
use super::super::definitions::{Definitions, Version};
use super::super::say;
use super::marks::{self, Case};
use super::run::{self, Action, Run};
use crate::api::{Meta, names};
use crate::insight::workspace::File;
use crate::sorted::SortedSet;
use crate::text::json::ValueExt;

const SILENTLY: &str = " > /dev/null 2>&1";

pub fn export(definitions: &Definitions, files: &[File]) -> Result<String, String> {
    let (cases, problems) = marks::read(definitions, files);
    if cases.is_empty() || !problems.is_empty() {
        return Err(if problems.is_empty() {
            "There are no cases to export."
        } else {
            "First mend the cases that can't be tried."
        }
        .into());
    }
    let mut script = Script::default();
    let namespaces: SortedSet<&str> = cases.iter().map(|case| case.manifest.value.namespace()).collect();
    for name in namespaces.iter() {
        if names::dns1123_label(name).is_empty()
            && PRISTINE.store().find("", "namespaces", "", name).is_none()
        {
            script.command(&format!("kubectl create namespace {name}{SILENTLY}"), Vec::new());
        }
    }
    for definition in &definitions.0 {
        let (own, name) = (super::cases_of(definition, &cases), definition.crd().name());
        if own.is_empty() {
            continue;
        }
        let bench = Bench::new(definition)
            .map_err(|_| format!("First mend {name}, which the server would refuse."))?;
        let file = script.file(&format!("{name}.yaml"), &standalone(definition.crd()));
        script.command(&format!("kubectl create -f {file}{SILENTLY}"), Vec::new());
        script.command(&format!("kubectl wait --for=condition=Established crd/{name}{SILENTLY}"), Vec::new());
        for case in own {
            super::served(definition).iter().for_each(|version| script.case(&bench, version, case));
        }
    }
    Ok(Scenario { items: script.items, ..Scenario::default() }.to_string())
}

#[derive(Default)]
struct Script {
    items: Vec<Item>,
    cases: usize,
}

impl Script {
    fn case(&mut self, bench: &Bench, version: &Version, case: &Case) {
        let Some((writes, run)) = run::writes(version, case).zip(Run::new(bench, version, case)) else {
            return;
        };
        self.cases += 1;
        let title = format!(
            "In {}, this should {}: {}",
            version.value()["name"].text(),
            case.expectation(),
            case.title
        );
        self.items.push(Item::Prose(title));
        let (mut file, mut refused) = (String::new(), Vec::new());
        for (index, write) in writes.iter().enumerate() {
            if write.action != Action::ReplaceStatus {
                file = self.file(
                    &format!("case-{}{}.yaml", self.cases, if write.is_preparation { "-before" } else { "" }),
                    &write.object,
                );
            }
            let verb = match write.action {
                Action::Create => "create",
                Action::Replace => "replace",
                Action::ReplaceStatus => "replace --subresource=status",
            };
            let line = format!("kubectl {verb} -f {file}");
            if case.verdict == Verdict::Fail && !write.is_preparation {
                refused.push(line + SILENTLY);
            } else {
                // Standard error stays, so that a failure in CI says why.
                let warnings =
                    run.attempts.get(index).into_iter().flat_map(|attempt| &attempt.reply.warnings);
                self.command(
                    &(line + " > /dev/null"),
                    warnings.map(|warning| format!("! Warning: {warning}")).collect(),
                );
            }
        }
        if !refused.is_empty() {
            self.command(&refused.join(" && "), vec!["? 1".into()]);
        }
        if case.verdict == Verdict::Pass || writes.len() > 1 {
            if writes.iter().any(|write| !write.object.meta("finalizers").is_null()) {
                let patch = r#"--type=merge -p '{"metadata":{"finalizers":null}}'"#;
                self.command(&format!("kubectl patch -f {file} {patch}{SILENTLY} || true"), Vec::new());
            }
            self.command(&format!("kubectl delete -f {file} --ignore-not-found{SILENTLY}"), Vec::new());
        }
    }

    fn file(&mut self, name: &str, object: &Value) -> String {
        self.items.push(Item::File(scenario::File {
            name: name.into(),
            text: say::yaml(object),
            hidden: false,
        }));
        name.into()
    }

    fn command(&mut self, line: &str, expected: Vec<String>) {
        self.items.push(Item::Command(Command { expected, ..Command::new(line) }));
    }
}
