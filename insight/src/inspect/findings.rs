//! The facts of a trace in plain words, with links to the lines that they are about.

use api::trace::{
    Mismatch, PolicyOutcome, PruneReason, RuleOutcome, RuleRun, SkipReason, Warning, WarningSubject,
    WebhookOutcome,
};
use api::{Cause, Fact, FieldError};
use messages::inspect::{Finding, Tone};
use serde_json::Value;
use text::json;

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
        for fact in facts {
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
                by_tone[Tone::Warning as usize].finding(Tone::Warning, &format!("The server warns: {text}"));
            }
        }
        out.some_of(by_tone.concat());
        if !quiet.is_empty() {
            let title = format!("{} passed or had no field to validate", wording::count(quiet.len(), "rule"));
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
                let error = error(ratcheted);
                (
                    Warning,
                    format!(
                        "{}. It is forgiven, as this update leaves the value alone.",
                        error.trim_end_matches('.')
                    ),
                )
            }
            Fact::Rule(run) => {
                (if run.outcome == RuleOutcome::Passed { Good } else { Warning }, describe_rule(run))
            }
            Fact::Pruned { path, reason: PruneReason::UnknownField, .. } => {
                (Warning, format!("The server does not keep `{path}`, which is not a known field."))
            }
            Fact::Pruned { path, reason: PruneReason::Null, .. } => {
                (Warning, format!("The server does not keep `{path}`, which is null but not nullable."))
            }
            Fact::UnknownField { path, .. } => (
                Bad,
                format!("`{path}` is not a known field, and the client asked for strict field validation."),
            ),
            Fact::DuplicateField { path } => {
                (Bad, format!("`{path}` is there twice, and the client asked for strict field validation."))
            }
            Fact::Undecodable { path, wanted: Some(wanted), .. } if !path.is_empty() => {
                (Bad, format!("`{path}` must be {}.", wording::article(wanted)))
            }
            Fact::Undecodable { message, .. } => (Bad, message.clone()),
            Fact::Defaulted { path, value, .. } => {
                (Plain, format!("`{path}` gets its default, `{}`.", wording::brief(&json::to_string(value))))
            }
            Fact::PatchFailed { index, pointer, message } if pointer.is_empty() => {
                (Bad, format!("Step {} of the patch failed: {message}.", index + 1))
            }
            Fact::PatchFailed { index, pointer, message } => {
                (Bad, format!("Step {} of the patch at `{pointer}` failed: {message}.", index + 1))
            }
            Fact::Policy { name, binding: None, outcome } => {
                (Plain, format!("Policy `{name}`: {}", describe_policy(outcome)))
            }
            Fact::Policy { name, binding: Some(binding), outcome } => {
                (Plain, format!("Policy `{name}`, binding `{binding}`: {}", describe_policy(outcome)))
            }
            Fact::Webhook { name, outcome, .. } => {
                (Plain, format!("Webhook `{name}`: {}", describe_webhook(outcome)))
            }
            Fact::Quota { name, entry, used, hard } => {
                (Plain, format!("Quota `{name}`: {entry}: {used} of {hard} used"))
            }
            Fact::Served { path } => (Good, format!("`{path}` is now served.")),
            Fact::Unserved { path } => (Warning, format!("`{path}` is no longer served.")),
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
        RuleOutcome::Passed => return format!("The rule `{rule}` at `{path}` passed."),
        RuleOutcome::Failed { message } | RuleOutcome::Errored { message } => {
            return format!("The rule `{rule}` at `{path}` failed: {message}");
        }
        RuleOutcome::OutOfBudget => {
            return format!("The rule `{rule}` at `{path}` used up the object's budget.");
        }
        RuleOutcome::Skipped(SkipReason::FieldAbsent) => "The field is absent or null.",
        RuleOutcome::Skipped(SkipReason::NoOldValue) => {
            "It is a transition rule, and the field has no old value."
        }
        RuleOutcome::Skipped(SkipReason::BlockingErrors) => {
            "The object has an error of type, size, enum or a required field."
        }
        RuleOutcome::Skipped(SkipReason::RuleCostLimit) => "An earlier rule passed the cost limit.",
        RuleOutcome::Skipped(SkipReason::MessageCostLimit) => {
            "An earlier messageExpression passed a cost limit."
        }
        RuleOutcome::Skipped(SkipReason::BudgetSpent) => {
            "The rules before it have used up the object's budget."
        }
    };
    format!("The rule `{rule}` at `{path}` did not run. {why_skipped}")
}

fn describe_policy(outcome: &PolicyOutcome) -> String {
    match outcome {
        PolicyOutcome::Unbound => "No binding names this policy, so it does nothing.".into(),
        PolicyOutcome::Unmatched(mismatch) => describe_mismatch(mismatch),
        PolicyOutcome::NoParams => "No params were found, and the binding allows that.".into(),
        PolicyOutcome::Passed { params: None } => "Every validation passed.".into(),
        PolicyOutcome::Passed { params: Some(params) } => {
            format!("Every validation passed with the params {params}.")
        }
        PolicyOutcome::Denied { message } => format!("Denied: {message}"),
        PolicyOutcome::Warned { message } => format!("Let through with a warning: {message}"),
        PolicyOutcome::Audited { message } => format!("Recorded in the audit log: {message}"),
        PolicyOutcome::ErrorIgnored { message } => {
            format!("An error, which failurePolicy ignores: {message}")
        }
    }
}

fn describe_webhook(outcome: &WebhookOutcome) -> String {
    match outcome {
        WebhookOutcome::Unmatched(mismatch) => describe_mismatch(mismatch),
        WebhookOutcome::Allowed => "Allowed.".into(),
        WebhookOutcome::AllowedWithPatch => "Allowed, with a patch.".into(),
        WebhookOutcome::Denied => "Denied.".into(),
        WebhookOutcome::Converted => "Converted.".into(),
        WebhookOutcome::NotConverted => "The conversion failed.".into(),
        WebhookOutcome::CallFailed { message } => format!("The call failed: {message}"),
        WebhookOutcome::NoStandIn => "The playground runs no programs, so nothing answers for this webhook. Write a Webhook object in its place, or skip such webhooks with: kubectl annotate namespace kube-system crd-playground.local/skip-webhooks=true".into(),
        WebhookOutcome::Skipped => "Skipped, as the playground can't run it. A real cluster would call it.".into(),
        WebhookOutcome::ErrorIgnored { message } => {
            format!("Its failurePolicy is Ignore, so the request goes on after: {message}")
        }
    }
}

fn describe_mismatch(mismatch: &Mismatch) -> String {
    match mismatch {
        Mismatch::NoRule => "Not about this request: no rule names this operation on this resource.".into(),
        Mismatch::Excluded => "Not about this request: excludeResourceRules leaves it out.".into(),
        Mismatch::NamespaceSelector => {
            "Not about this request: namespaceSelector does not select its namespace.".into()
        }
        Mismatch::ObjectSelector => {
            "Not about this request: objectSelector selects neither the object nor its old self.".into()
        }
        Mismatch::Condition(name) => format!("Not about this request: the match condition {name} is false."),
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
            add_sides(out, [("Sent", Some(&review.request)), ("Answered", review.response.as_ref())]);
        }
        _ => {}
    }
}

fn evidence_of_error(error: &FieldError, all: &[&Fact]) -> Blocks {
    let mut evidence = Vec::new();
    if let Cause::Junctor { branches, .. } = &error.cause {
        for (index, branch) in branches.iter().enumerate() {
            let outcome = if branch.errors.is_empty() { "fits" } else { &branch.errors.join("\n") };
            evidence.code(&format!("Alternative [{index}]"), outcome);
        }
    }
    for fact in all {
        if let Fact::Rule(run) = fact
            && is_raised_by(error, run)
        {
            evidence.code("The rule", &run.rule);
            add_run(&mut evidence, run);
        }
    }
    evidence.server_says(&error.to_string());
    evidence
}

fn add_run(out: &mut Blocks, run: &RuleRun) {
    add_sides(out, [("self", run.value.as_ref()), ("oldSelf", run.old_value.as_ref())]);
    out.text(&format!("It cost {}.", run.cost));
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
