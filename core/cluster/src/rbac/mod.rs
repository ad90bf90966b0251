//! Role-based access control: who may do what, and why. It reads roles and bindings straight from the store.

pub mod bootstrap;
mod escalation;
mod grants;
mod rule;

pub use escalation::confirm_no_escalation;
pub use grants::Grants;
pub use rule::{regroup, uncovered};

use serde_json::Value;

use crate::store::Store;
use api::{GroupResource, Status, UserInfo, qualified};
use text::go::quote;
use text::json;

pub const GROUP: &str = "rbac.authorization.k8s.io";

/// What a user wants to do: to a resource or, if that is empty, to a `path`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Action<'a> {
    pub verb: &'a str,
    pub group: &'a str,
    pub resource: &'a str,
    pub subresource: &'a str,
    pub namespace: &'a str,
    pub name: &'a str,
    pub path: &'a str,
}

#[derive(Clone, Debug, Default)]
pub struct Decision {
    pub allowed: bool,
    /// Kubernetes' own reason, which is often empty.
    pub reason: String,
    /// Ours: the rule that allowed, or the nearest rule and what it lacks.
    pub explanation: String,
}

/// How a binding names its role, a user or a group.
pub fn reference(kind: &str, name: &str) -> Value {
    json::object([("apiGroup", GROUP.into()), ("kind", kind.into()), ("name", name.into())])
}

pub fn authorize(store: &Store, user: &UserInfo, action: &Action) -> Decision {
    if user.is_in(UserInfo::MASTERS) {
        let explanation = "Members of system:masters may do anything; no role is consulted.".into();
        return Decision { allowed: true, reason: String::new(), explanation };
    }
    let grants = Grants::of(store, user, action.namespace);
    let judged = grants.grants.iter().map(|grant| (grant, rule::lacks(grant.rule, action)));
    let nearest = judged.min_by_key(|(_, gaps)| gaps.iter().map(|gap| gap.weight).sum::<u32>());
    if let Some((grant, gaps)) = &nearest
        && gaps.is_empty()
    {
        let reason = format!("RBAC: allowed by {}", grant.source());
        let explanation =
            format!("Allowed by {}, through the rule {}.", grant.source(), rule::describe(grant.rule));
        return Decision { allowed: true, reason, explanation };
    }
    let explanation = match nearest.filter(|(_, gaps)| rule::is_near(gaps)) {
        Some((grant, gaps)) => {
            let gaps: Vec<&str> = gaps.iter().map(|gap| gap.text.as_str()).collect();
            let (rule, source) = (rule::describe(grant.rule), grant.source());
            format!("The nearest rule is {rule}, from {source}. It lacks {}.", gaps.join(" and "))
        }
        None => unrelated(store, user, action),
    };
    let missing = grants.missing_roles();
    let reason = if missing.is_empty() { missing } else { format!("RBAC: {missing}") };
    Decision { allowed: false, reason, explanation }
}

/// Explains a refusal that no rule comes near: perhaps one does in another namespace.
fn unrelated(store: &Store, user: &UserInfo, action: &Action) -> String {
    let everywhere = Grants::everywhere(store, user);
    match everywhere.grants.iter().find(|grant| rule::lacks(grant.rule, action).is_empty()) {
        Some(grant) => {
            format!("A rule would allow this, but {} holds in its own namespace only.", grant.source())
        }
        None => format!("No role that is bound to {} has a rule for {}.", quote(&user.name), action.target()),
    }
}

impl Action<'_> {
    /// The resource as a rule names it: `crontabs/status`.
    pub fn full_resource(&self) -> String {
        let separator = if self.subresource.is_empty() { "" } else { "/" };
        [self.resource, separator, self.subresource].concat()
    }

    /// The real server's refusal.
    pub fn forbidden(&self, user: &UserInfo, decision: &Decision) -> Status {
        let who = format!("User {} cannot {}", quote(&user.name), self.verb);
        let what =
            || format!("{who} resource {} in API group {}", quote(&self.full_resource()), quote(self.group));
        let mut why = match (self.resource, self.namespace) {
            ("", _) => format!("{who} path {}", quote(self.path)),
            (_, "") => format!("{} at the cluster scope", what()),
            _ => format!("{} in the namespace {}", what(), quote(self.namespace)),
        };
        if !decision.reason.is_empty() {
            why.extend([": ", &decision.reason]);
        }
        // The real server guards against browsers that take the message for HTML.
        let why = why.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        Status::forbidden(&GroupResource::new(self.group, self.resource), self.name, &why)
    }

    fn target(&self) -> String {
        if self.resource.is_empty() { self.path.into() } else { qualified(self.resource, self.group) }
    }
}
