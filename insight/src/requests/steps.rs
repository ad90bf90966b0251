//! Our words for what one stage did with a request.

use api::trace::{Access, EventType, Gap, Grant, MutationOutcome};
use api::{Fact, Outcome, Stage, Step, Trace, UserInfo, compare_versions, qualified};
use cluster::kinds::crd;
use text::json::ValueExt;
use words::say;

use crate::wording;

/// A few words, to fit in the stage's box.
pub fn label(trace: &Trace, step: &Step) -> String {
    if step.outcome == Outcome::Refused {
        return refusal_label(trace, step);
    }
    for fact in step.facts.iter().rev() {
        return match fact {
            Fact::Discovery => say!("step-discovery"),
            Fact::Reviewed => say!("step-answered"),
            Fact::Mutated { .. } | Fact::Mutation { outcome: MutationOutcome::Changed, .. } => {
                say!("step-patched")
            }
            Fact::Converted { to, .. } if step.stage == Stage::Convert => say!("step-converted", to),
            Fact::Read { .. } => say!("step-read"),
            Fact::Listed { count, .. } => say!("step-listed", count),
            Fact::Stored { event: EventType::Added, .. } => say!("step-created"),
            Fact::Stored { event: EventType::Modified, .. } => say!("step-updated"),
            Fact::Stored { event: EventType::Deleted, .. } => say!("step-deleted"),
            Fact::Unchanged => say!("step-unchanged"),
            Fact::DryRun => say!("step-dry-run"),
            Fact::Notified { event, .. } => event.as_str().into(),
            Fact::Watching { .. } => say!("step-watching"),
            _ => continue,
        };
    }
    match step.stage {
        Stage::Authenticate if trace.user == UserInfo::ADMIN => say!("step-admin"),
        Stage::Authenticate => trace.user.rsplit(':').next().unwrap_or_default().into(),
        Stage::Authorize => trace.verb.clone(),
        Stage::Route => format!("{} {}", trace.resource.split('/').next().unwrap_or_default(), trace.version),
        Stage::Decode => changed_fields(step),
        Stage::Mutate => say!("step-no-change"),
        Stage::Validate => say!("step-valid"),
        Stage::Admit => say!("step-admitted"),
        Stage::Convert => say!("step-not-needed"),
        Stage::Store | Stage::Notify => String::new(),
    }
}

fn refusal_label(trace: &Trace, step: &Step) -> String {
    match count(step, |fact| {
        matches!(fact, Fact::Invalid(_) | Fact::UnknownField { .. } | Fact::DuplicateField { .. })
    }) {
        0 if trace.reason.is_empty() => trace.status.to_string(),
        0 => trace.reason.clone(),
        errors => say!("step-errors", count = errors),
    }
}

fn changed_fields(step: &Step) -> String {
    let added = count(step, |fact| matches!(fact, Fact::Defaulted { .. }));
    let dropped = count(step, |fact| matches!(fact, Fact::Pruned { .. }));
    match (added, dropped) {
        (0, 0) => say!("step-decoded"),
        (_, 0) => say!("step-fields-added", count = added),
        (0, _) => say!("step-fields-dropped", count = dropped),
        _ => say!("step-fields-changed", added, dropped),
    }
}

fn count(step: &Step, is_wanted: fn(&Fact) -> bool) -> usize {
    step.facts.iter().filter(|fact| is_wanted(fact)).count()
}

/// A sentence or two. For a refusal that we can't explain better, it is the server's message.
pub fn detail(trace: &Trace, step: &Step) -> String {
    if step.outcome == Outcome::Refused {
        return refusal_detail(trace, step);
    }
    if let Some(sentence) = step.facts.iter().find_map(|fact| sums_up(step.stage, fact)) {
        return sentence;
    }
    match step.stage {
        Stage::Authenticate if trace.user != UserInfo::ADMIN => say!("stage-token", user = trace.user),
        Stage::Authenticate => say!("stage-admin"),
        Stage::Decode if trace.method == "GET" => {
            say!("stage-decoded-stored")
        }
        Stage::Decode => {
            say!("stage-decoded")
        }
        Stage::Mutate => who_mutated(step),
        Stage::Validate => say!("stage-valid"),
        Stage::Admit => say!("stage-admitted"),
        Stage::Convert => say!("stage-not-converted"),
        Stage::Authorize | Stage::Route | Stage::Store | Stage::Notify => String::new(),
    }
}

fn who_mutated(step: &Step) -> String {
    let has = |is_wanted| count(step, is_wanted) > 0;
    let by_policy = has(|fact| matches!(fact, Fact::Mutation { outcome: MutationOutcome::Changed, .. }));
    if by_policy && has(|fact| matches!(fact, Fact::Mutated { .. })) {
        say!("stage-mutated-by-both")
    } else if by_policy {
        say!("stage-mutated-by-policy")
    } else if step.outcome == Outcome::Changed {
        say!("stage-mutated")
    } else if has(|fact| matches!(fact, Fact::Mutation { .. } | Fact::Policy { .. })) {
        say!("stage-not-mutated-by-policy")
    } else {
        say!("stage-not-mutated")
    }
}

/// The sentence for a fact that says all about its stage.
fn sums_up(stage: Stage, fact: &Fact) -> Option<String> {
    Some(match fact {
        Fact::Impersonated { user, groups } => {
            say!("stage-impersonated", user, groups = groups.join(", "))
        }
        Fact::Access(access) => describe_access(access),
        Fact::Discovery => say!("stage-discovery"),
        Fact::Routed { kind, api_version, is_custom: true } => {
            say!("stage-routed-custom", kind, api_version)
        }
        Fact::Routed { kind, api_version, is_custom: false } => {
            say!("stage-routed-built-in", kind, api_version)
        }
        Fact::Reviewed => say!("stage-reviewed"),
        Fact::Converted { from, to } if stage == Stage::Convert => {
            say!("stage-converted", from, to)
        }
        Fact::Read { key } | Fact::Stored { key, .. } => say!("stage-key", key),
        Fact::Listed { prefix, .. } => say!("stage-keys", prefix),
        Fact::Unchanged => say!("stage-unchanged"),
        Fact::DryRun => say!("stage-dry-run"),
        Fact::Notified { revision, .. } => say!("stage-notified", revision),
        Fact::Watching { revision } => say!("stage-watching", revision),
        _ => return None,
    })
}

fn refusal_detail(trace: &Trace, step: &Step) -> String {
    let mut unwanted_fields = Vec::new();
    for fact in &step.facts {
        match fact {
            Fact::Access(access) if !matches!(**access, Access::Privileged | Access::Allowed(_)) => {
                return describe_access(access);
            }
            Fact::NoSuchResource => {
                let resource = qualified(trace.resource.split('/').next().unwrap_or_default(), &trace.group);
                return match other_preferred_version(trace) {
                    Some(preferred) => say!("stage-no-version", resource, version = trace.version, preferred),
                    None => say!("stage-no-resource", resource, version = trace.version),
                };
            }
            Fact::NoSuchSubresource { kind, subresource } => {
                let lack = say!("stage-no-subresource", kind, subresource);
                if trace.definition.is_some() && matches!(subresource.as_str(), "status" | "scale") {
                    return wording::sentences(&lack, &say!("stage-add-subresource", subresource));
                }
                return lack;
            }
            Fact::UnselectableField { field } if trace.definition.is_some() => {
                return say!("stage-unselectable", field);
            }
            Fact::PatchFailed { index, message, .. } => {
                return say!("finding-patch-failed", number = index + 1, message);
            }
            // The server's message may quote the whole object before it gets to these.
            Fact::Undecodable { message, .. } => return message.clone(),
            Fact::UnknownField { path, .. } | Fact::DuplicateField { path } => {
                unwanted_fields.push(path.as_str())
            }
            _ => {}
        }
    }
    match trace.status {
        _ if !unwanted_fields.is_empty() => say!("stage-strict", fields = unwanted_fields.join(", ")),
        _ if is_ownership_conflict(trace, step) => format!("{}\n{}", trace.message, say!("stage-conflict")),
        415 if trace.method == "PATCH" && trace.definition.is_some() => say!("stage-patch-type"),
        _ => trace.message.clone(),
    }
}

/// The version that the request's CRD prefers, if kubectl took another from its discovery cache, or was told to.
pub fn other_preferred_version(trace: &Trace) -> Option<&str> {
    let definition =
        trace.definition.as_deref().filter(|_| trace.client == "kubectl" && trace.files.is_empty())?;
    let served = crd::versions(definition).iter().filter(|version| version["served"] == true);
    let preferred = served.map(|version| version["name"].text()).min_by(|a, b| compare_versions(a, b))?;
    (preferred != trace.version).then_some(preferred)
}

/// Field owners are tracked while the body is decoded.
pub fn is_ownership_conflict(trace: &Trace, step: &Step) -> bool {
    step.stage == Stage::Decode && step.outcome == Outcome::Refused && trace.status == 409
}

/// The grounds of RBAC's decision.
pub fn describe_access(access: &Access) -> String {
    match access {
        Access::Privileged => say!("rbac-privileged"),
        Access::Allowed(Grant { rule, source }) => say!("rbac-allowed", source, rule),
        Access::Nearest { grant: Grant { rule, source }, lacks } => {
            let mut text = say!("rbac-nearest", rule, source);
            for gap in lacks {
                text = wording::sentences(&text, &describe_gap(gap));
            }
            text
        }
        Access::OtherNamespace(Grant { source, .. }) => {
            say!("rbac-other-namespace", source)
        }
        Access::NoRule { user, target } => {
            say!("rbac-no-rule", user, target)
        }
    }
}

fn describe_gap(gap: &Gap) -> String {
    match gap {
        Gap::Verb(verb) => say!("rbac-lacks-verb", verb),
        Gap::ApiGroup(group) => say!("rbac-lacks-group", group),
        Gap::Resource(resource) => say!("rbac-lacks-resource", resource),
        Gap::ResourceName(name) => say!("rbac-lacks-name", name),
        Gap::Url(url) => say!("rbac-lacks-url", url),
    }
}
