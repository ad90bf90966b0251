//! Our words for what one stage did with a request.

use api::trace::{Access, EventType, Gap, Grant};
use api::{Fact, Outcome, Stage, Step, Trace, UserInfo, qualified};

use crate::wording;

/// A few words, to fit in the stage's box.
pub fn label(trace: &Trace, step: &Step) -> String {
    if step.outcome == Outcome::Refused {
        return refusal_label(trace, step);
    }
    for fact in step.facts.iter().rev() {
        return match fact {
            Fact::Discovery => "discovery".into(),
            Fact::Reviewed => "answered".into(),
            Fact::Mutated { .. } => "patched".into(),
            Fact::Converted { to, .. } if step.stage == Stage::Convert => format!("to {to}"),
            Fact::Read { .. } => "read".into(),
            Fact::Listed { count, .. } => format!("read {count}"),
            Fact::Stored { event: EventType::Added, .. } => "created".into(),
            Fact::Stored { event: EventType::Modified, .. } => "updated".into(),
            Fact::Stored { event: EventType::Deleted, .. } => "deleted".into(),
            Fact::Unchanged => "unchanged".into(),
            Fact::DryRun => "dry run".into(),
            Fact::Notified { event, .. } => event.as_str().into(),
            Fact::Watching { .. } => "watching".into(),
            _ => continue,
        };
    }
    match step.stage {
        Stage::Authenticate if trace.user == UserInfo::ADMIN => "admin".into(),
        Stage::Authenticate => trace.user.rsplit(':').next().unwrap_or_default().into(),
        Stage::Authorize => trace.verb.clone(),
        Stage::Route => format!("{} {}", trace.resource.split('/').next().unwrap_or_default(), trace.version),
        Stage::Decode => changed_fields(step),
        Stage::Mutate => "no change".into(),
        Stage::Validate => "valid".into(),
        Stage::Admit => "admitted".into(),
        Stage::Convert => "not needed".into(),
        Stage::Store | Stage::Notify => String::new(),
    }
}

fn refusal_label(trace: &Trace, step: &Step) -> String {
    match count(step, |fact| {
        matches!(fact, Fact::Invalid(_) | Fact::UnknownField { .. } | Fact::DuplicateField { .. })
    }) {
        0 if trace.reason.is_empty() => trace.status.to_string(),
        0 => trace.reason.clone(),
        errors => wording::count(errors, "error"),
    }
}

fn changed_fields(step: &Step) -> String {
    let added = count(step, |fact| matches!(fact, Fact::Defaulted { .. }));
    let dropped = count(step, |fact| matches!(fact, Fact::Pruned { .. }));
    match (added, dropped) {
        (0, 0) => "decoded".into(),
        (_, 0) => format!("+{}", wording::count(added, "field")),
        (0, _) => format!("−{}", wording::count(dropped, "field")),
        _ => format!("+{added} −{dropped} fields"),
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
    let sentence = match step.stage {
        Stage::Authenticate if trace.user != UserInfo::ADMIN => {
            return format!("The token is that of {}.", trace.user);
        }
        Stage::Authenticate => "The caller is kubernetes-admin, of the group system:masters.",
        Stage::Decode if trace.method == "GET" => {
            "What was stored is pruned and defaulted again, by the schema as it is now."
        }
        Stage::Decode => {
            "Unknown fields are dropped, defaults filled in, and the owner of each field recorded."
        }
        Stage::Mutate if step.outcome == Outcome::Changed => "A mutating webhook changed the object.",
        Stage::Mutate => "No mutating webhook changed the object.",
        Stage::Validate => "The object meets its schema and its rules.",
        Stage::Admit => "No policy, webhook or quota objected.",
        Stage::Convert => "The request is in the version that is stored.",
        Stage::Authorize | Stage::Route | Stage::Store | Stage::Notify => "",
    };
    sentence.into()
}

/// The sentence for a fact that says all about its stage.
fn sums_up(stage: Stage, fact: &Fact) -> Option<String> {
    Some(match fact {
        Fact::Impersonated { user, groups } => {
            format!("The caller acts as {user}, of the groups {}.", groups.join(", "))
        }
        Fact::Access(access) => describe_access(access),
        Fact::Discovery => "The server describes itself; nothing is read from etcd.".into(),
        Fact::Routed { kind, api_version, is_custom: true } => {
            format!("The path leads to {kind} in {api_version}, defined by a CRD.")
        }
        Fact::Routed { kind, api_version, is_custom: false } => {
            format!("The path leads to {kind} in {api_version}, defined by the server itself.")
        }
        Fact::Reviewed => "The server answers the question, and stores nothing.".into(),
        Fact::Converted { from, to } if stage == Stage::Convert => {
            format!("The object is converted from {from} to {to}.")
        }
        Fact::Read { key } | Fact::Stored { key, .. } => format!("The key in etcd is {key}."),
        Fact::Listed { prefix, .. } => format!("The keys in etcd begin with {prefix}."),
        Fact::Unchanged => "The object is as it was, so nothing is written.".into(),
        Fact::DryRun => "A dry run stops short of etcd.".into(),
        Fact::Notified { revision, .. } => format!("Watches and controllers hear of revision {revision}."),
        Fact::Watching { revision } => format!("The watch is open, from revision {revision}."),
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
                return format!("Nothing serves {resource} in {}: is its CRD established?", trace.version);
            }
            Fact::NoSuchSubresource { kind, subresource } => {
                return format!("{kind} has no subresource \"{subresource}\".");
            }
            Fact::PatchFailed { index, message, .. } => {
                return format!("Step {} of the patch failed: {message}.", index + 1);
            }
            // The server's message may quote the whole object before it gets to these.
            Fact::Undecodable { message, .. } => return message.clone(),
            Fact::UnknownField { path, .. } | Fact::DuplicateField { path } => {
                unwanted_fields.push(path.as_str())
            }
            _ => {}
        }
    }
    if unwanted_fields.is_empty() {
        return trace.message.clone();
    }
    format!("The client asked for strict field validation, which refuses: {}.", unwanted_fields.join(", "))
}

/// The grounds of RBAC's decision.
pub fn describe_access(access: &Access) -> String {
    match access {
        Access::Privileged => "Members of system:masters may do anything; no role is consulted.".into(),
        Access::Allowed(Grant { rule, source }) => format!("Allowed by {source}, through the rule {rule}."),
        Access::Nearest { grant: Grant { rule, source }, lacks } => {
            let gaps: Vec<String> = lacks.iter().map(describe_gap).collect();
            format!("The nearest rule is {rule}, from {source}. {}", gaps.join(" "))
        }
        Access::OtherNamespace(Grant { source, .. }) => {
            format!("A rule would allow this, but {source} holds in its own namespace only.")
        }
        Access::NoRule { user, target } => {
            format!("No role that is bound to \"{user}\" has a rule for {target}.")
        }
    }
}

fn describe_gap(gap: &Gap) -> String {
    match gap {
        Gap::Verb(verb) => format!("It lacks the verb \"{verb}\"."),
        Gap::ApiGroup(group) => format!("It lacks the API group \"{group}\"."),
        Gap::Resource(resource) => format!("It lacks the resource \"{resource}\"."),
        Gap::ResourceName(name) => format!("It lacks the resource name \"{name}\"."),
        Gap::Url(url) => format!("It lacks the URL \"{url}\"."),
    }
}
