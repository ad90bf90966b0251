//! The facts of a trace in plain words, with links to the lines that they are about.

use api::trace::{
    Mismatch, MutationOutcome, PolicyOutcome, PruneReason, RuleOutcome, RuleRun, SkipReason, Warning,
    WarningSubject, WebhookOutcome,
};
use api::{Cause, Fact, FieldError};
use messages::inspect::{Finding, Tone};
use serde_json::Value;
use text::json;
use words::say;

use super::blocks::{self, AddBlocks, Blocks};
use super::definitions::Version;
use crate::manifest::Manifest;
use crate::{paths, wording};

/// What the facts are about.
pub struct Subject<'a> {
    /// The object as it was validated.
    pub object: &'a Value,
    /// The text that was sent.
    pub manifest: Option<&'a Manifest<'a>>,
    /// Where the schema that validated the object is now written.
    pub version: Option<Version<'a>>,
}

impl Subject<'_> {
    /// What went wrong comes first, and the rules that had nothing to say are folded away.
    pub fn explain(&self, out: &mut Blocks, facts: &[&Fact], warnings: &[Warning]) {
        let mut by_tone = [const { Blocks::new() }; 4];
        let mut quiet = Blocks::new();
        // A conversion's pruning follows it at once.
        let mut converted_to = None;
        for fact in facts {
            converted_to = match fact {
                Fact::Converted { to, .. } => Some(to),
                Fact::Pruned { .. } => converted_to,
                _ => None,
            };
            if let (Some(version), Fact::Pruned { path, reason: PruneReason::UnknownField, .. }) =
                (converted_to, fact)
            {
                by_tone[Tone::Warning as usize]
                    .finding(Tone::Warning, &say!("finding-lost-in-conversion", path, version));
                continue;
            }
            let outcome = match fact {
                // It is shown as the evidence of its error.
                Fact::Rule(run) if errors_in(facts).any(|error| is_raised_by(error, run)) => continue,
                Fact::Rule(run) => Some(&run.outcome),
                _ => None,
            };
            let Some((tone, text)) = self.describe(fact) else { continue };
            let is_quiet =
                matches!(outcome, Some(RuleOutcome::Passed | RuleOutcome::Skipped(SkipReason::FieldAbsent)));
            let findings = if is_quiet { &mut quiet } else { &mut by_tone[tone as usize] };
            let finding = findings.finding(tone, &text);
            self.link(finding, fact);
            add_evidence(&mut finding.more, fact, facts);
        }
        for Warning { text, subject } in warnings {
            if !matches!(subject, WarningSubject::UnknownField(_) | WarningSubject::Ratcheted) {
                by_tone[Tone::Warning as usize].finding(Tone::Warning, &say!("finding-warning", text));
            }
        }
        out.some_of(by_tone.concat());
        if !quiet.is_empty() {
            let title = say!("finding-quiet-rules", count = quiet.len());
            out.fold(&title).some_of(quiet);
        }
    }

    /// `None` for the facts that the description of their stage already gives.
    fn describe(&self, fact: &Fact) -> Option<(Tone, String)> {
        use Tone::{Bad, Good, Plain, Warning};
        let error =
            |error: &FieldError| wording::error(error, paths::lookup(self.object, &error.field())).message;
        Some(match fact {
            Fact::Invalid(invalid) => (Bad, error(invalid)),
            Fact::Ratcheted(ratcheted) => {
                (Warning, say!("finding-forgiven", error = error(ratcheted).trim_end_matches(['.', '。'])))
            }
            Fact::Rule(run) => {
                (if run.outcome == RuleOutcome::Passed { Good } else { Warning }, describe_rule(run))
            }
            Fact::Pruned { path, reason: PruneReason::UnknownField, .. } => {
                (Warning, say!("finding-pruned", path))
            }
            Fact::Pruned { path, reason: PruneReason::Null, .. } => {
                (Warning, say!("finding-pruned-null", path))
            }
            Fact::UnknownField { path, .. } => (Bad, say!("finding-unknown-field", path)),
            Fact::DuplicateField { path } => (Bad, say!("finding-duplicate-field", path)),
            Fact::Undecodable { path, wanted: Some(wanted), .. } if !path.is_empty() => {
                (Bad, say!("error-type", path, wanted = wording::type_phrase(wanted)))
            }
            Fact::Undecodable { message, .. } => (Bad, message.clone()),
            Fact::Defaulted { path, value, .. } => {
                (Plain, say!("finding-defaulted", path, value = wording::brief(&json::to_string(value))))
            }
            Fact::PatchFailed { index, pointer, message } if pointer.is_empty() => {
                (Bad, say!("finding-patch-failed", number = index + 1, message))
            }
            Fact::PatchFailed { index, pointer, message } => {
                (Bad, say!("finding-patch-failed-at", number = index + 1, pointer, message))
            }
            Fact::Policy { name, binding: None, outcome } => {
                (Plain, say!("finding-policy", name, outcome = describe_policy(outcome)))
            }
            Fact::Policy { name, binding: Some(binding), outcome } => {
                (Plain, say!("finding-policy-binding", name, binding, outcome = describe_policy(outcome)))
            }
            Fact::NoSuchKey { policy, key } => (Warning, say!("finding-policy-no-such-key", policy, key)),
            Fact::Mutation { policy, binding, index, outcome } => (
                Plain,
                say!(
                    "finding-policy-binding",
                    name = policy,
                    binding,
                    outcome = describe_mutation(*index, *outcome)
                ),
            ),
            Fact::Webhook { name, outcome, .. } => {
                (Plain, say!("finding-webhook", name, outcome = describe_webhook(outcome)))
            }
            Fact::Quota { name, entry, used, hard } => {
                (Plain, say!("finding-quota", name, entry, used, hard))
            }
            Fact::Served { path } => (Good, say!("finding-served", path)),
            Fact::Unserved { path } => (Warning, say!("finding-unserved", path)),
            _ => return None,
        })
    }

    fn link(&self, finding: &mut Finding, fact: &Fact) {
        let (field, schema_path) = match fact {
            Fact::Invalid(error) | Fact::Ratcheted(error) => (Some(error.field()), &*error.schema_path),
            Fact::Pruned { path, schema_path, .. } | Fact::UnknownField { path, schema_path } => {
                (Some(path.clone()), &**schema_path)
            }
            Fact::Undecodable { path, .. } | Fact::DuplicateField { path } => (Some(path.clone()), ""),
            Fact::Defaulted { schema_path, .. } => (None, &**schema_path),
            Fact::Rule(run) => (None, &*run.schema_path),
            _ => return,
        };
        if let (Some(manifest), Some(field)) = (self.manifest, field) {
            let field = if manifest.is_definition() { paths::written_path(&field) } else { field };
            let spot = manifest.find(&field);
            // A field that the file lacks came from elsewhere, unless its absence is the fault.
            let is_absent = paths::lookup(self.object, &field).is_null()
                && matches!(fact, Fact::Invalid(_) | Fact::Ratcheted(_));
            if spot.missing.is_empty() || is_absent {
                finding.links.push(manifest.location(&field));
            }
        }
        if let Some(version) = self.version.as_ref().filter(|_| !schema_path.is_empty()) {
            finding.links.append(&mut version.schema_links(schema_path));
        }
    }
}

fn describe_rule(run: &RuleRun) -> String {
    let rule = run.rule.trim();
    let path = if run.path.is_empty() { "." } else { &run.path };
    let why_skipped = match &run.outcome {
        RuleOutcome::Passed => return say!("rule-passed", rule, path),
        RuleOutcome::Failed { message } | RuleOutcome::Errored { message } => {
            return say!("rule-failed", rule, path, message);
        }
        RuleOutcome::OutOfBudget => {
            return say!("rule-out-of-budget", rule, path);
        }
        RuleOutcome::Skipped(SkipReason::FieldAbsent) => say!("rule-skipped-absent"),
        RuleOutcome::Skipped(SkipReason::NoOldValue) => {
            say!("rule-skipped-no-old-value")
        }
        RuleOutcome::Skipped(SkipReason::BlockingErrors) => {
            say!("rule-skipped-errors")
        }
        RuleOutcome::Skipped(SkipReason::RuleCostLimit) => say!("rule-skipped-rule-cost"),
        RuleOutcome::Skipped(SkipReason::MessageCostLimit) => {
            say!("rule-skipped-message-cost")
        }
        RuleOutcome::Skipped(SkipReason::BudgetSpent) => {
            say!("rule-skipped-budget")
        }
    };
    wording::sentences(&say!("rule-skipped", rule, path), &why_skipped)
}

fn describe_policy(outcome: &PolicyOutcome) -> String {
    match outcome {
        PolicyOutcome::Unbound => say!("policy-unbound"),
        PolicyOutcome::Unmatched(mismatch) => describe_mismatch(mismatch),
        PolicyOutcome::NoParams => say!("policy-no-params"),
        PolicyOutcome::Passed { params: None } => say!("policy-passed"),
        PolicyOutcome::Passed { params: Some(params) } => {
            say!("policy-passed-with-params", params)
        }
        PolicyOutcome::Denied { message } => say!("policy-denied", message),
        PolicyOutcome::Warned { message } => say!("policy-warned", message),
        PolicyOutcome::Audited { message } => say!("policy-audited", message),
        PolicyOutcome::ErrorIgnored { message } => {
            say!("policy-error-ignored", message)
        }
    }
}

fn describe_mutation(index: usize, outcome: MutationOutcome) -> String {
    let number = index + 1;
    match outcome {
        MutationOutcome::Changed => say!("mutation-changed", number),
        MutationOutcome::Unchanged => say!("mutation-unchanged", number),
        MutationOutcome::TestFailed => say!("mutation-test-failed", number),
    }
}

fn describe_webhook(outcome: &WebhookOutcome) -> String {
    match outcome {
        WebhookOutcome::Unmatched(mismatch) => describe_mismatch(mismatch),
        WebhookOutcome::Allowed => say!("webhook-allowed"),
        WebhookOutcome::AllowedWithPatch => say!("webhook-patched"),
        WebhookOutcome::Denied => say!("webhook-denied"),
        WebhookOutcome::Converted => say!("webhook-converted"),
        WebhookOutcome::NotConverted => say!("webhook-not-converted"),
        WebhookOutcome::CallFailed { message } => say!("webhook-call-failed", message),
        WebhookOutcome::NoStandIn => say!("webhook-no-stand-in"),
        WebhookOutcome::Skipped => say!("webhook-skipped"),
        WebhookOutcome::ErrorIgnored { message } => {
            say!("webhook-error-ignored", message)
        }
    }
}

fn describe_mismatch(mismatch: &Mismatch) -> String {
    match mismatch {
        Mismatch::NoRule => say!("mismatch-no-rule"),
        Mismatch::Excluded => say!("mismatch-excluded"),
        Mismatch::NamespaceSelector => {
            say!("mismatch-namespace")
        }
        Mismatch::ObjectSelector => {
            say!("mismatch-object")
        }
        Mismatch::Condition(name) => say!("mismatch-condition", name),
    }
}

fn errors_in<'f>(facts: &[&'f Fact]) -> impl Iterator<Item = &'f FieldError> {
    facts.iter().filter_map(|fact| match fact {
        Fact::Invalid(error) | Fact::Ratcheted(error) => Some(&**error),
        _ => None,
    })
}

fn is_raised_by(error: &FieldError, run: &RuleRun) -> bool {
    !matches!(run.outcome, RuleOutcome::Passed | RuleOutcome::Skipped(_))
        && error.schema_path == run.schema_path
        && error.field().starts_with(&run.path)
}

fn add_evidence(out: &mut Blocks, fact: &Fact, all: &[&Fact]) {
    match fact {
        Fact::Invalid(error) | Fact::Ratcheted(error) => out.some_of(evidence_of_error(error, all)),
        Fact::Rule(run) if !matches!(run.outcome, RuleOutcome::Skipped(_)) => add_run(out, run),
        Fact::Webhook { review: Some(review), .. } => {
            add_sides(
                out,
                [
                    (&say!("evidence-sent"), Some(&review.request)),
                    (&say!("evidence-answered"), review.response.as_ref()),
                ],
            );
        }
        _ => {}
    }
}

fn evidence_of_error(error: &FieldError, all: &[&Fact]) -> Blocks {
    let mut evidence = Vec::new();
    if let Cause::Junctor { branches, .. } = &error.cause {
        for (index, branch) in branches.iter().enumerate() {
            let outcome =
                if branch.errors.is_empty() { say!("evidence-fits") } else { branch.errors.join("\n") };
            evidence.code(&say!("evidence-alternative", index), &outcome);
        }
    }
    for fact in all {
        if let Fact::Rule(run) = fact
            && is_raised_by(error, run)
        {
            evidence.code(&say!("evidence-rule"), &run.rule);
            add_run(&mut evidence, run);
        }
    }
    evidence.server_says(&error.to_string());
    evidence
}

fn add_run(out: &mut Blocks, run: &RuleRun) {
    add_sides(out, [("self", run.value.as_ref()), ("oldSelf", run.old_value.as_ref())]);
    out.text(&say!("rule-cost", cost = run.cost));
}

/// The values that there are, side by side under their titles.
fn add_sides(out: &mut Blocks, values: [(&str, Option<&Value>); 2]) {
    let mut sides = Vec::new();
    for (title, value) in values {
        if let Some(value) = value {
            sides.beside(title, &blocks::yaml(value));
        }
    }
    out.append(&mut sides);
}
