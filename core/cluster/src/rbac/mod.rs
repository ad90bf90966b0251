//! Role-based access control: who may do what, and why. It reads roles and bindings straight from the store.
//!
//! Mirrors `Authorize` of `k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac`.

pub mod bootstrap;
mod escalation;
mod grants;
mod roles;
mod rule;

pub use escalation::confirm_no_escalation;
pub use grants::Grants;
pub use rule::{regroup, uncovered};

use api::trace::Access;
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

#[derive(Clone, Debug)]
pub struct Decision {
    pub allowed: bool,
    /// Kubernetes' own reason, which is often empty.
    pub reason: String,
    /// The rule that allowed, or the nearest rule and what it lacks.
    pub access: Access,
}

/// How a binding names its role, a user or a group.
pub fn reference(kind: &str, name: &str) -> Value {
    json::object([("apiGroup", GROUP.into()), ("kind", kind.into()), ("name", name.into())])
}

pub fn authorize(store: &Store, user: &UserInfo, action: &Action) -> Decision {
    if user.is_in(UserInfo::MASTERS) {
        return Decision { allowed: true, reason: String::new(), access: Access::Privileged };
    }
    let grants = Grants::of(store, user, action.namespace);
    let judged = grants.grants.iter().map(|grant| (grant, rule::lacks(grant.rule, action)));
    let access = match judged.min_by_key(|(_, gaps)| rule::distance(gaps)) {
        Some((grant, gaps)) if gaps.is_empty() => {
            let reason = format!("RBAC: allowed by {}", grant.source());
            return Decision { allowed: true, reason, access: Access::Allowed(grant.for_trace()) };
        }
        Some((grant, gaps)) if rule::is_near(&gaps) => {
            Access::Nearest { grant: grant.for_trace(), lacks: gaps }
        }
        _ => unrelated(store, user, action),
    };
    let missing = grants.missing_roles();
    let reason = if missing.is_empty() { missing } else { format!("RBAC: {missing}") };
    Decision { allowed: false, reason, access }
}

/// RBAC's decision, as the union of a server's authorizers words it.
pub fn decide(store: &Store, user: &UserInfo, action: &Action, release: api::Release) -> Decision {
    let mut decision = authorize(store, user, action);
    if !decision.allowed && !decision.reason.is_empty() && release.names_authorizers_in_reasons() {
        decision.reason.insert_str(0, "rbac: ");
    }
    decision
}

/// The grounds of a refusal that no rule comes near: perhaps one does in another namespace.
fn unrelated(store: &Store, user: &UserInfo, action: &Action) -> Access {
    let everywhere = Grants::everywhere(store, user);
    match everywhere.grants.iter().find(|grant| rule::lacks(grant.rule, action).is_empty()) {
        Some(grant) => Access::OtherNamespace(grant.for_trace()),
        None => Access::NoRule { user: user.name.clone(), target: action.target() },
    }
}

impl Action<'_> {
    /// The resource as a rule names it: `crontabs/status`.
    pub fn full_resource(&self) -> String {
        let separator = if self.subresource.is_empty() { "" } else { "/" };
        [self.resource, separator, self.subresource].concat()
    }

    /// The real server's refusal.
    pub fn forbidden(&self, user: &UserInfo, reason: &str) -> Status {
        let who = format!("User {} cannot {}", quote(&user.name), self.verb);
        let what =
            || format!("{who} resource {} in API group {}", quote(&self.full_resource()), quote(self.group));
        let mut why = match (self.resource, self.namespace) {
            ("", _) => format!("{who} path {}", quote(self.path)),
            (_, "") => format!("{} at the cluster scope", what()),
            _ => format!("{} in the namespace {}", what(), quote(self.namespace)),
        };
        if !reason.is_empty() {
            why.extend([": ", reason]);
        }
        // The real server guards against browsers that take the message for HTML.
        let why = why.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        Status::forbidden(&GroupResource::new(self.group, self.resource), self.name, &why)
    }

    fn target(&self) -> String {
        if self.resource.is_empty() { self.path.into() } else { qualified(self.resource, self.group) }
    }
}
