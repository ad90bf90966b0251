//! The Authorize stage.

use super::Call;
use crate::rbac::{self, Action};
use api::{Outcome, Stage, Status};

impl Call<'_> {
    pub(super) fn authorize(&mut self) -> Result<(), Status> {
        self.enter(Stage::Authorize);
        let decision = rbac::authorize(&self.server.store, &self.user, &self.info.action());
        self.notes.annotations.extend([
            (
                "authorization.k8s.io/decision".into(),
                if decision.allowed { "allow" } else { "forbid" }.into(),
            ),
            ("authorization.k8s.io/reason".into(), decision.reason.clone()),
        ]);
        if !decision.allowed {
            let refusal = self.info.action().forbidden(&self.user, &decision);
            self.explain_refusal(decision.explanation);
            return Err(refusal);
        }
        self.leave(Outcome::Passed, self.info.verb.clone(), decision.explanation);
        Ok(())
    }

    /// An update or an apply that finds no object needs the right to create one.
    pub(super) fn authorize_create(&mut self) -> Result<(), Status> {
        let action = Action { verb: "create", ..self.info.action() };
        let decision = rbac::authorize(&self.server.store, &self.user, &action);
        if decision.allowed {
            return Ok(());
        }
        let refusal = action.forbidden(&self.user, &decision);
        self.enter(Stage::Authorize);
        self.explain_refusal(decision.explanation);
        Err(refusal)
    }
}
