//! The Authorize stage.
//!
//! Mirrors `apiserver/pkg/endpoints/filters`: `WithAuthorization`.

use super::{Call, Server};
use crate::rbac::{self, Action, Decision};
use api::{Fact, Stage, Status, UserInfo};

impl Server {
    pub(super) fn decide(&self, user: &UserInfo, action: &Action) -> Decision {
        rbac::decide(&self.store, user, action, self.release())
    }
}

impl Call<'_> {
    pub(super) fn authorize(&mut self) -> Result<(), Status> {
        self.enter(Stage::Authorize);
        let decision = self.server.decide(&self.user, &self.info.action());
        let verdict = if decision.allowed { "allow" } else { "forbid" };
        self.notes.annotations.push(("authorization.k8s.io/decision".into(), verdict.into()));
        self.notes.annotations.push(("authorization.k8s.io/reason".into(), decision.reason.clone()));
        if !decision.allowed {
            let refusal = self.info.action().forbidden(&self.user, &decision.reason);
            self.record(Fact::Access(decision.access.into()));
            return Err(refusal);
        }
        self.pass(Fact::Access(decision.access.into()));
        Ok(())
    }

    /// An update or an apply that finds no object needs the right to create one.
    pub(super) fn authorize_create(&mut self) -> Result<(), Status> {
        let action = Action { verb: "create", ..self.info.action() };
        let decision = self.server.decide(&self.user, &action);
        if decision.allowed {
            return Ok(());
        }
        let refusal = action.forbidden(&self.user, &decision.reason);
        self.enter(Stage::Authorize);
        self.record(Fact::Access(decision.access.into()));
        Err(refusal)
    }
}
