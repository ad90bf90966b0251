//! The Authenticate stage. A caller is whom the host has authenticated, the service account of its token, or else
//! the administrator.
//!
//! Mirrors `apiserver/pkg/endpoints/filters`: `WithAuthentication`.

use super::Call;
use api::{Fact, Outcome, Status, UserInfo, percent_decode};

impl Call<'_> {
    pub(super) fn authenticate(&mut self, known: Option<&UserInfo>) -> Result<(), Status> {
        let authorization = self.request.header("Authorization");
        if let Some(user) = known {
            self.user = user.clone();
        } else if !authorization.is_empty() {
            self.user = UserInfo::default();
            self.user = self
                .server
                .bearer(authorization)
                .ok_or_else(|| Status::new(401, "Unauthorized", "Unauthorized".into()))?;
        }
        let mut extra = Vec::new();
        for (name, value) in &self.request.headers {
            if let Some(key) = name.to_ascii_lowercase().strip_prefix("impersonate-extra-") {
                extra.push((percent_decode(key), value.clone()));
            }
        }
        let mut user = UserInfo {
            name: self.request.header("Impersonate-User").into(),
            uid: self.request.header("Impersonate-Uid").into(),
            groups: self.request.header_values("Impersonate-Group").map(String::from).collect(),
            extra,
        };
        if user == UserInfo::default() {
            self.leave(Outcome::Passed);
            return Ok(());
        }
        if user.name.is_empty() {
            return Err(Status::internal("requested groups, a UID or extras without impersonating a user"));
        }
        self.authorize_impersonation(&mut user)?;
        user.add_implied_groups();
        self.pass(Fact::Impersonated { user: user.name.clone(), groups: user.groups.clone() });
        self.user = user;
        Ok(())
    }
}
