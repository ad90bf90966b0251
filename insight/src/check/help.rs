//! Where the manual explains a mark.

use api::Cause;
use messages::editor::MarkKind;

pub const COST: &str = "manual/cel.html#cost";
pub const RELEASES: &str = "manual/choosing-a-release.html#which-releases-take-a-crd";
const REGISTRATION: &str = "manual/crds.html#registration";
const VALIDATION: &str = "manual/crds.html#an-objects-way-through-the-schema";

pub fn for_kind(kind: MarkKind) -> &'static str {
    match kind {
        MarkKind::Error | MarkKind::Note => "manual/editors.html#marks",
        MarkKind::Warning => "manual/editors.html#warnings",
        MarkKind::Pruned => VALIDATION,
    }
}

pub fn for_object(cause: &Cause) -> &'static str {
    for_cause(cause).unwrap_or(VALIDATION)
}

pub fn for_definition(cause: &Cause) -> &'static str {
    for_cause(cause).unwrap_or(REGISTRATION)
}

fn for_cause(cause: &Cause) -> Option<&'static str> {
    match cause {
        Cause::RuleFailed { .. }
        | Cause::NoSuchKey { .. }
        | Cause::RulesNotChecked
        | Cause::Uncorrelatable { .. } => Some("manual/cel.html#rules-in-a-schema"),
        Cause::RuleSyntax { .. } => Some("manual/cel.html#what-an-expression-can-use"),
        Cause::WrongFormat { .. } => Some("manual/crds.html#formats"),
        Cause::Pattern { .. } | Cause::PatternSyntax { .. } => Some("manual/crds.html#patterns"),
        _ => None,
    }
}
