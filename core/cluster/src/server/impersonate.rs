//! Whether a user may act as another.
//!
//! Mirrors `apiserver/pkg/endpoints/filters/impersonation`: `WithImpersonation` and `WithConstrainedImpersonation`.

use super::Call;
use crate::rbac::Action;
use api::{Status, UserInfo};

const GROUP: &str = "authentication.k8s.io";

impl Call<'_> {
    /// Either way of impersonating will do, and a refusal is about the constrained one. A real server first tries the
    /// way that last worked for the user, and words the refusal after that.
    pub(super) fn authorize_impersonation(&self, wanted: &mut UserInfo) -> Result<(), Status> {
        let mode = constrained_mode(wanted).filter(|_| self.server.release().has_constrained_impersonation());
        let Some(mode) = mode else { return self.may_become(wanted, "impersonate", "") };
        let request = self.info.action();
        let constrained = self
            .require(&Action { verb: &format!("impersonate-on:{mode}:{}", request.verb), ..request })
            .and_then(|()| self.may_become(wanted, &format!("impersonate:{mode}"), GROUP));
        match constrained {
            Ok(()) if node_name(wanted).is_some() => wanted.groups.push("system:nodes".into()),
            Ok(()) => {}
            Err(refusal) => self.may_become(wanted, "impersonate", "").map_err(|_| refusal)?,
        }
        Ok(())
    }

    /// `group` is the API group of users and groups in rules, which only a constrained impersonation has.
    fn may_become(&self, wanted: &UserInfo, verb: &str, group: &str) -> Result<(), Status> {
        let is_constrained = !group.is_empty();
        let subject = Action { verb, group, ..Action::default() };
        self.require(&match (wanted.service_account(), node_name(wanted)) {
            (Some((namespace, name)), _) => {
                Action { resource: "serviceaccounts", namespace, name, ..subject }
            }
            (_, Some(name)) if is_constrained => Action { resource: "nodes", name, ..subject },
            _ => Action { resource: "users", name: &wanted.name, ..subject },
        })?;
        for name in &wanted.groups {
            let action = Action { resource: "groups", name, ..subject };
            if is_constrained && name == UserInfo::MASTERS {
                return Err(
                    action.forbidden(&self.user, "impersonating the system:masters group is not allowed")
                );
            }
            self.require(&action)?;
        }
        let detail = Action { group: GROUP, ..subject };
        for (subresource, name) in &wanted.extra {
            self.require(&Action { resource: "userextras", subresource, name, ..detail })?;
        }
        if !wanted.uid.is_empty() {
            self.require(&Action { resource: "uids", name: &wanted.uid, ..detail })?;
        }
        Ok(())
    }

    fn require(&self, action: &Action) -> Result<(), Status> {
        let decision = self.server.decide(&self.user, action);
        if decision.allowed { Ok(()) } else { Err(action.forbidden(&self.user, &decision.reason)) }
    }
}

/// A node or a service account can be impersonated in this way only by its name alone.
fn constrained_mode(wanted: &UserInfo) -> Option<&'static str> {
    let is_name_alone = wanted.uid.is_empty() && wanted.groups.is_empty() && wanted.extra.is_empty();
    match (wanted.service_account(), node_name(wanted)) {
        (Some(_), _) => is_name_alone.then_some("serviceaccount"),
        (_, Some(_)) => is_name_alone.then_some("arbitrary-node"),
        _ => Some("user-info"),
    }
}

fn node_name(user: &UserInfo) -> Option<&str> {
    user.name.strip_prefix("system:node:").filter(|name| api::names::dns1123_subdomain(name).is_empty())
}
